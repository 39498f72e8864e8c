//! Moves the falling piece in a frame that has been drawn already.
//!
//! Most keys only move or rotate the piece. Drawing a whole frame for that takes about as long as everything
//! else between the key and the screen together. So the piece is first moved in the previous frame, which
//! touches at most 16 cells, and that is written at once. The whole frame follows a moment later, and usually
//! finds nothing left to change.

use super::board::draw_cells;
use super::tile_grid::{empty_tile, piece_and_ghost};
use super::{Appearance, Canvas, Layout, Tile};
use crate::game::{Game, Piece, Point};

/// Where a frame shows a board, and what was falling on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawnBoard {
    layout: Layout,
    /// The falling piece and its ghost, as far as they were shown.
    pieces: [Option<Piece>; 2],
    pieces_locked: u32,
}

impl DrawnBoard {
    pub(super) fn new(layout: Layout, game: &Game, appearance: &Appearance) -> DrawnBoard {
        DrawnBoard { layout, pieces: piece_and_ghost(game, appearance), pieces_locked: game.pieces_locked }
    }
}

/// Draws the falling piece of `game` where it is now, on the board that was drawn with this index, counting
/// from 0.
///
/// Returns `false`, and draws nothing, if the piece has not moved, if a piece has locked, or if
/// the frame does not show that board in full.
pub fn redraw_piece(canvas: &mut Canvas, board_index: usize, game: &Game) -> bool {
    let Some(&Some(drawn)) = canvas.drawn_boards.get(board_index) else { return false };
    let appearance = canvas.appearance;
    let current = DrawnBoard::new(drawn.layout, game, &appearance);
    let [Some(piece), ghost] = current.pieces else { return false };
    if current.pieces == drawn.pieces
        || current.pieces_locked != drawn.pieces_locked
        || drawn.pieces[0].is_none()
    {
        return false;
    }

    let tile_at = |cell: Point| {
        let block_in =
            |piece: Piece| piece.blocks().find(|&(block_cell, _)| block_cell == cell).map(|(_, block)| block);
        if let Some(block) = block_in(piece) {
            Tile::Falling(block)
        } else if let Some(block) = ghost.and_then(block_in) {
            Tile::Ghost(block.colour)
        } else if let Some(block) = game.board.block_at(cell) {
            Tile::Locked(appearance.recolour_block(game, block))
        } else {
            empty_tile(cell, &appearance)
        }
    };
    let layout = drawn.layout;
    let old_and_new_cells =
        drawn.pieces.into_iter().chain(current.pieces).flatten().flat_map(|piece| piece.cells());
    let visible_cells = old_and_new_cells.filter(|cell| cell.y >= -layout.spawn_rows);
    let playfield = layout.playfield();
    draw_cells(canvas, layout.scale, Point::new(playfield.x, playfield.y), visible_cells, tile_at);
    canvas.drawn_boards[board_index] = Some(current);
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;
    use crate::game::tests::{random_input, random_setup, seeded_rng};
    use crate::round::{Event, Player};
    use crate::view::tests::default_appearance;
    use crate::view::{Scene, Size};

    fn draw_frame(player: &Player, size: Size) -> Canvas {
        let appearance = Appearance { shows_effects: false, ..default_appearance() };
        let mut canvas = Canvas::new(size, appearance);
        let area = canvas.area();
        Scene::for_player(player, None, &appearance).draw(&mut canvas, area);
        canvas
    }

    fn playfield_of(canvas: &Canvas) -> Vec<u64> {
        let area = canvas.drawn_boards[0].unwrap().layout.board_area.inset(1, 0);
        let rows = canvas.packed_cells().chunks(canvas.size.width as usize).skip(area.y as usize);
        rows.take(area.height as usize)
            .flat_map(|row| &row[area.x as usize..area.right() as usize])
            .copied()
            .collect()
    }

    #[test]
    fn moving_the_piece_in_the_previous_frame_gives_the_same_board_as_a_new_frame() {
        let sizes = [Size::new(40, 12), Size::new(80, 24), Size::new(100, 46)];
        let mut redraw_count = 0;
        for (seed, (rules, size)) in
            (0..15).zip(Rules::ALL.into_iter().cycle().zip(sizes.into_iter().cycle()))
        {
            let mut random = seeded_rng(seed);
            let mut player = Player::new(&random_setup(rules, seed));
            for _ in 0..60 {
                let mut canvas = draw_frame(&player, size);
                player.apply(Event::Key(random_input(&mut random)));
                player.tick();
                if redraw_piece(&mut canvas, 0, &player.game) {
                    redraw_count += 1;
                    assert!(playfield_of(&canvas) == playfield_of(&draw_frame(&player, size)), "seed {seed}");
                }
            }
        }
        assert!(redraw_count > 100, "{redraw_count}");
    }
}
