//! Works out what each cell of the board shows during an attempt at a training exercise.
//!
//! Besides the stack and the falling piece, the board may show three things. The *outline* is the shape that
//! the exercise asks the player to fill. The *ghost* is where the falling piece would land. The *hint* is the
//! next placement of a solution.

use super::attempt::Attempt;
use crate::app::App;
use crate::coach::training::{AttemptOutcome, Guidance};
use crate::engine::perfect_clear::cells_on_original_board;
use crate::engine::{Placement, ShapeTable};
use crate::game::{Block, Game, Piece, PieceKind, Point};
use crate::view::{Tile, TileGrid};

/// A cell of the outline, with the block that belongs there. That is grey if any piece may fill the cell.
type OutlineCell = (Point, Block);

/// The picture on the board of an attempt that has been solved and counts.
#[rustfmt::skip]
const CHECK_MARK: [&str; 6] = [
    "........#.",
    ".......##.",
    ".#....##..",
    ".##..##...",
    "..####....",
    "...##.....",
];
const CHECK_MARK_TOP_ROW: i32 = 4;

pub fn board_tiles(attempt: &Attempt, app: &App) -> TileGrid {
    let game = attempt.live_round.game();
    // `from_game` draws the stack, the falling piece and its ghost. `from_board` draws only the stack.
    let mut tiles = if attempt.is_in_progress() {
        TileGrid::from_game(game, &app.appearance())
    } else {
        TileGrid::from_board(&game.board, &app.appearance())
    };
    let ghost = game.piece().map(|piece| game.board.slide_until_blocked(piece, Point::DOWN));

    add_outline(&mut tiles, visible_outline(attempt), ghost);
    if attempt.is_hint_shown
        && let Some(&next_placement) = attempt.status.hint_placements.first()
    {
        // A `Placement` is in the move search's coordinates, and `to_piece` converts it to the game's.
        let hinted_piece = ShapeTable::for_rules(game.rules).to_piece(next_placement);
        add_hint(&mut tiles, hinted_piece, ghost);
    }
    if attempt.status.outcome == AttemptOutcome::Failed {
        // An attempt is judged after every piece, so the last one is the piece that made it fail.
        highlight_last_piece(&mut tiles, game);
    }
    if attempt.status.outcome == AttemptOutcome::Solved && !attempt.has_used_help() {
        add_check_mark(&mut tiles);
    }
    tiles
}

/// Draws a large check mark of green blocks in the upper half of the board, if that is empty.
fn add_check_mark(tiles: &mut TileGrid) {
    let mut cells = Vec::new();
    for (y, row) in (CHECK_MARK_TOP_ROW..).zip(CHECK_MARK) {
        cells.extend(row.match_indices('#').map(|(x, _)| Point::new(x as i32, y)));
    }
    // One empty row must separate the check mark from the stack.
    let row_below = CHECK_MARK_TOP_ROW + CHECK_MARK.len() as i32;
    let mut upper_cells = TileGrid::cells().filter(|cell| cell.y <= row_below);
    if upper_cells.all(|cell| matches!(tiles.get(cell), Tile::Blank | Tile::GridDot)) {
        for cell in cells {
            tiles.set(cell, Tile::Locked(Block::from_kind(PieceKind::S)));
        }
    }
}

/// Returns as much of the outline as the player is to see.
fn visible_outline(attempt: &Attempt) -> Vec<OutlineCell> {
    let outline = &attempt.status.target_outline;
    if attempt.is_hint_shown {
        // In a perfect clear exercise the hint holds all the remaining placements, and the outline shows them
        // all. In any other exercise it holds only the next one.
        let solution = &attempt.status.hint_placements;
        return if solution.len() > 1 {
            solution_outline(attempt.live_round.game(), solution)
        } else {
            outline.clone()
        };
    }
    // As the player learns a shape, its outline loses its letters and colours, and then disappears.
    match attempt.guidance {
        Guidance::Colours => outline.clone(),
        Guidance::Silhouette => {
            // The T keeps its colour, because the point of most shapes is to leave a slot for it.
            let fade = |block: Block| if block.kind == Some(PieceKind::T) { block } else { Block::GREY };
            outline.iter().map(|&(cell, block)| (cell, fade(block))).collect()
        }
        Guidance::Nothing => Vec::new(),
    }
}

/// Returns the cells of every piece of `solution`, as they lie on the board before any more lines are
/// cleared.
fn solution_outline(game: &Game, solution: &[Placement]) -> Vec<OutlineCell> {
    let cells_by_piece = cells_on_original_board(game.rules, &game.board, solution);
    let mut outline = Vec::new();
    for (cells, placement) in cells_by_piece.into_iter().zip(solution) {
        outline.extend(cells.map(|cell| (cell, Block::from_kind(placement.kind))));
    }
    outline
}

/// Draws the outline in the empty cells. The ghost stays visible over cells that its piece may fill, so that
/// the player can see a fit, but not over cells that are meant for another piece.
fn add_outline(tiles: &mut TileGrid, outline: Vec<OutlineCell>, ghost: Option<Piece>) {
    let falling_kind = ghost.map(|ghost| ghost.kind);
    for (cell, block) in outline {
        let is_grey = block.kind.is_none();
        let is_for_another_piece = !is_grey && block.kind != falling_kind;
        let tile = tiles.get(cell);
        let is_empty = matches!(tile, Tile::Blank | Tile::GridDot);
        let is_ghost = matches!(tile, Tile::Ghost(_));
        if is_empty || (is_ghost && is_for_another_piece) {
            tiles.set(cell, Tile::Outline(block));
        } else if is_grey && let Tile::Ghost(colour) = tile {
            tiles.set(cell, Tile::GhostOnOutline(colour));
        }
    }
}

/// Marks the cells of `hinted_piece`, unless the ghost is exactly there and shows that the piece is lined up.
fn add_hint(tiles: &mut TileGrid, hinted_piece: Piece, ghost: Option<Piece>) {
    let is_lined_up = ghost.is_some_and(|ghost| ghost.sorted_cells() == hinted_piece.sorted_cells());
    if is_lined_up {
        return;
    }
    for cell in hinted_piece.cells() {
        if !matches!(tiles.get(cell), Tile::Falling(_)) {
            tiles.set(cell, Tile::Hint);
        }
    }
}

/// Highlights the piece that locked last, if it is still where it locked.
fn highlight_last_piece(tiles: &mut TileGrid, game: &Game) {
    let Some(locked) = game.last_locked else { return };
    let has_cleared_lines = locked.clear.lines > 0;
    // A training game empties its board when the stack reaches the top, and the piece's cells are then free.
    let was_board_emptied = game.board.fits(&locked.piece);
    if !has_cleared_lines && !was_board_emptied {
        tiles.add_piece(&locked.piece, Tile::Highlighted);
    }
}
