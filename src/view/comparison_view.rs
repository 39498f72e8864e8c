//! The view of two boards side by side, which compares the player's move with the one that the coach advises.
//!
//! ```text
//!  NOW ▄█▄ HOLD ██ NEXT ▀█▄ ▄▄█ ▀▀▀▀
//! ╭──── Your move ─────╮ ╭─── Better move ────╮
//! │        ██████      │ │                  ██│
//! │▒▒▒▒▒▒▒▒ ×██ ×▒▒    │ │▒▒▒▒▒▒▒▒  ▒▒▒▒  ████│
//! ╰── × 2 new holes ───╯ ╰─── no new holes ───╯
//! ```
//!
//! The boards are as large as the area allows. If it is too short for all their rows, they show the rows
//! around the two moves, and a board whose floor is left out has a dotted bottom edge. The meter of any
//! waiting garbage is drawn on the left edge.

use std::collections::VecDeque;

use super::board::draw_cells;
use super::garbage_meter::draw_garbage_meter;
use super::geometry::cells_of_rectangle;
use super::layout::Scale;
use super::piece_panels::draw_piece;
use super::{
    Canvas, Click, MIN_WINDOW_SIZE, Note, Rect, Size, TITLE_MARGIN_COLUMNS, Tile, TileGrid, Tone, draw_panel,
    first_that_fits, text_width,
};
use crate::game::{Game, HEIGHT, PieceKind, Point, WIDTH};

/// The smallest window that a comparison can be shown in.
pub const MIN_COMPARISON_SIZE: Size = Size::new(2 * MIN_WINDOW_SIZE.width, MIN_WINDOW_SIZE.height);
/// The least width of the text beside boards that are larger than half size.
const MIN_TEXT_COLUMNS: i32 = 24;
/// The empty columns between the two boards, and between them and the text.
const GAP_COLUMNS: i32 = 1;
/// The rows that are not part of a board's cells: the row of pieces, and the top and the bottom of the frame.
const ROWS_BESIDE_CELLS: i32 = 3;
/// The fewest rows of a board for which each of the larger scales is used, starting with the largest.
const MIN_BOARD_ROWS: [(Scale, i32); 2] = [(Scale::Double, 16), (Scale::Normal, 10)];

/// The pieces that the player can see in a position.
pub struct VisiblePieces {
    /// The piece to be placed, or `None` once all of the visible pieces have been used.
    pub current: Option<PieceKind>,
    pub hold: Option<PieceKind>,
    pub next: VecDeque<PieceKind>,
}

/// One of the two boards.
pub struct ComparedBoard {
    pub title: String,
    /// The title of a board that is too narrow for the full one.
    pub short_title: &'static str,
    /// The colour of the frame.
    pub tone: Tone,
    /// What each cell shows. The cells of the move are [`Tile::Highlighted`].
    pub tiles: TileGrid,
    /// What the move does, which is written in the bottom edge.
    pub caption: Note,
    /// The caption of a board that is too narrow for the full one.
    pub short_caption: String,
    /// Whether the board has the meter of the waiting garbage.
    pub shows_garbage: bool,
    /// What a click on the board means, if anything.
    pub click: Option<Click>,
}

/// Everything that is shown of a comparison between two boards.
pub struct ComparisonView<'a> {
    /// The position before both moves, which gives the rules and the waiting garbage.
    pub game: &'a Game,
    pub visible_pieces: VisiblePieces,
    pub boards: [ComparedBoard; 2],
}

impl ComparisonView<'_> {
    /// Draws the boards at the right of `area`, and returns the part of the area to their left, which is for
    /// text.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let scale = choose_scale(area);
        let (text_area, boards_area) = area.split_right(width_of_both_boards(scale));
        let (pieces_row, mut free) = boards_area.split_top(1);
        self.draw_pieces(canvas, pieces_row.inset(1, 0));

        let top_of_stacks = self.boards.iter().map(ComparedBoard::top_of_stack).fold(HEIGHT, i32::min);
        let bottom_of_moves = self.boards.iter().flat_map(ComparedBoard::rows_of_move).max().unwrap_or(0) + 1;
        // At half size a character shows two rows, so their number must be even.
        let rows_with_blocks = (HEIGHT - top_of_stacks + 1) / 2 * 2;
        let row_count = board_rows_that_fit(area, scale).min(rows_with_blocks.max(HEIGHT));
        // The floor is shown unless the top of the stack needs the room, and the moves matter more than
        // either.
        let shared_first_row = top_of_stacks.min(HEIGHT - row_count).max(bottom_of_moves - row_count);
        for board in &self.boards {
            let first_row = board.rows_of_move().fold(shared_first_row, i32::min);
            let (column, rest) = free.split_left(scale.board_area_width());
            let frame = board.draw(canvas, column, scale, first_row, row_count);
            if board.shows_garbage {
                let (left_edge, _) = frame.inset(0, 1).split_left(1);
                draw_garbage_meter(canvas, left_edge, self.game, scale);
            }
            free = rest.skip_columns(GAP_COLUMNS);
        }
        text_area.split_right(GAP_COLUMNS).0
    }

    /// Draws the current, held and next pieces at half size, as far as they fit in `row`. They are packed
    /// closely, because a plan can need every one of them.
    fn draw_pieces(&self, canvas: &mut Canvas, mut row: Rect) {
        let VisiblePieces { current, hold, next } = &self.visible_pieces;
        let groups: [(&str, Vec<PieceKind>); 3] = [
            ("NOW ", current.iter().copied().collect()),
            ("HOLD ", hold.iter().copied().collect()),
            ("NEXT ", next.iter().copied().collect()),
        ];
        for (title, kinds) in groups {
            let mut pending_title = title;
            for kind in kinds {
                let piece = self.game.rules.spawn_piece(kind);
                let bounds = piece.bounds();
                let piece_columns = Scale::Half.columns(bounds.right - bounds.left + 1);
                if text_width(pending_title) + piece_columns > row.width {
                    return;
                }
                canvas.draw_line(row, 0, pending_title, canvas.tone_style(Tone::Dim));
                let (slot, rest) = row.skip_columns(text_width(pending_title)).split_left(piece_columns);
                draw_piece(canvas, slot, Scale::Half, &piece);
                row = rest.skip_columns(GAP_COLUMNS);
                pending_title = "";
            }
        }
    }
}

impl ComparedBoard {
    /// Returns the highest row that has a block. Rows are numbered downwards.
    fn top_of_stack(&self) -> i32 {
        let has_block =
            |cell: &Point| matches!(self.tiles.get(*cell), Tile::Locked(_) | Tile::Highlighted(_));
        TileGrid::cells().find(has_block).map_or(HEIGHT, |cell| cell.y)
    }

    /// Returns the row of each cell of the move.
    fn rows_of_move(&self) -> impl Iterator<Item = i32> {
        let is_part_of_move = |cell: &Point| matches!(self.tiles.get(*cell), Tile::Highlighted(_));
        TileGrid::cells().filter(is_part_of_move).map(|cell| cell.y)
    }

    /// Draws `row_count` rows of the board from `first_row` downwards, in a frame at the top of `area`.
    /// Returns the area of the frame.
    fn draw(&self, canvas: &mut Canvas, area: Rect, scale: Scale, first_row: i32, row_count: i32) -> Rect {
        let frame = Rect { height: scale.rows(row_count), ..area.skip_rows(1) }.inset(0, -1);
        let text_columns = frame.width - TITLE_MARGIN_COLUMNS;
        let inside = draw_panel(canvas, frame, "", self.tone);
        let title = first_that_fits(&[&self.title, self.short_title], text_columns);
        canvas.draw_centred(frame, 0, &format!(" {title} "), canvas.tone_style(self.tone));

        let bottom_edge = frame.last_row().inset(1, 0);
        if first_row + row_count < HEIGHT {
            canvas.fill(bottom_edge, '·', canvas.line_style(self.tone));
        }
        let caption = first_that_fits(&[&self.caption.text, &self.short_caption], text_columns);
        canvas.draw_centred(bottom_edge, 0, &format!(" {caption} "), canvas.tone_style(self.caption.tone));

        let tile_at = |cell: Point| match self.tiles.get(cell + Point::new(0, first_row)) {
            // A falling block stands out from grey ones on every terminal, except at half size.
            Tile::Highlighted(block) if scale != Scale::Half => Tile::Falling(block),
            tile => tile,
        };
        let cells = cells_of_rectangle(0..WIDTH, 0..row_count);
        draw_cells(canvas, scale, Point::new(inside.x, inside.y), cells, tile_at);
        if let Some(click) = &self.click {
            canvas.add_click_target(frame, click.clone());
        }
        frame
    }
}

fn width_of_both_boards(scale: Scale) -> i32 {
    2 * scale.board_area_width() + GAP_COLUMNS
}

/// Returns how many rows of a board fit in `area` at this scale.
fn board_rows_that_fit(area: Rect, scale: Scale) -> i32 {
    // A cell is square, and a character is twice as high as it is wide.
    2 * (area.height - ROWS_BESIDE_CELLS).max(0) / scale.columns(1)
}

fn choose_scale(area: Rect) -> Scale {
    let fits = |&(scale, min_rows): &(Scale, i32)| {
        let min_width = width_of_both_boards(scale) + GAP_COLUMNS + MIN_TEXT_COLUMNS;
        area.width >= min_width && board_rows_that_fit(area, scale) >= min_rows
    };
    MIN_BOARD_ROWS.into_iter().find(fits).map_or(Scale::Half, |(scale, _)| scale)
}
