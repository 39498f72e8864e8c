//! The view of a training exercise: a board with a column of text beside it.
//!
//! A large window shows the board with its usual side panels. A smaller one uses a compact layout, where the
//! held and next pieces are drawn small above the text. The text consists of [`Note`]s, which are coloured
//! messages that each start a new row. The [`Scale`] is the size of a board's cell: two columns by one row at
//! normal size, or half or double that.
//!
//! ```text
//!               with panels                             compact
//!
//!   HOLD │       │ NEXT   title               │       │ HOLD ██
//!        │       │        instructions        │       │ NEXT ▀█▄  ▄▄█
//!        │ board │        status              │ board │ title
//!        │       │                            │       │ instructions
//!        │       │        keys for play       │       │ status
//!        └───────┘                            └───────┘ keys for play
//!               other keys                          other keys
//! ```

use super::board::{draw_border, draw_cells, draw_tiles};
use super::geometry::cells_of_rectangle;
use super::layout::{MAX_SPAWN_ROWS, Scale};
use super::legend::{draw_legend_if_it_fits, draw_legend_row};
use super::notes::{draw_notes, notes_height};
use super::piece_panels::PieceList;
use super::{Canvas, Layout, LegendEntry, Note, Rect, Scene, Size, Tile};
use crate::game::{HEIGHT, Piece, Point, WIDTH};

/// The smallest window that an exercise can be shown in.
pub const MIN_TRAINING_SIZE: Size = Size::new(44, 12);
const MIN_TEXT_COLUMNS: i32 = 28;
const MAX_TEXT_COLUMNS: i32 = 44;
/// The rows that the compact layout's text needs for the pieces, the title, the instructions and the status,
/// with empty rows between them.
const COMFORTABLE_TEXT_ROWS: i32 = 15;
/// The empty columns between the right panel and the text.
const GAP_AFTER_PANEL_COLUMNS: i32 = 2;
/// The empty columns between the board and the text in the compact layout.
const GAP_AFTER_BOARD_COLUMNS: i32 = 1;
/// A board that is too tall for the window may be *shortened* by leaving out empty rows. This many rows at
/// the top of the playfield are never left out, because a piece reaches into them when it rotates where it
/// spawned, and that should not make other rows come and go.
const TOP_ROWS_ALWAYS_SHOWN: i32 = 2;

/// Everything that is shown of a training exercise.
pub struct TrainingView<'a> {
    /// The board, its pieces and its side panels. The panels should have no statistics or messages, because
    /// the compact layout does not show them.
    pub scene: Scene<'a>,
    /// The name of the exercise, and how the player has done at it. A small window leaves this out.
    pub title: Vec<Note>,
    /// What the player is asked to do.
    pub instructions: Vec<Note>,
    /// How far the attempt has got, or how it ended.
    pub status: Vec<Note>,
    /// Whether the status is the result of an attempt. In a small window it then goes before the
    /// instructions.
    pub is_over: bool,
    /// The keys that move the piece. They are shown only if all of them fit under the text.
    pub play_keys: Vec<LegendEntry>,
    /// The keys for hints, undo and leaving, which are shown in the last row.
    pub other_keys: Vec<LegendEntry>,
}

/// The room that is left for text once the board has been drawn.
struct TextSpace {
    /// The column beside the board.
    column: Rect,
    /// Whether the board leaves the last row of the window free.
    is_last_row_free: bool,
}

impl TrainingView<'_> {
    /// Draws the exercise over the whole window.
    pub fn draw(&self, canvas: &mut Canvas) {
        let space = match self.width_with_panels(canvas.area()) {
            Some(scene_width) => self.draw_board_with_panels(canvas, scene_width),
            None => self.draw_compact_board(canvas),
        };

        let mut column = space.column;
        let mut footer = canvas.area().last_row();
        if !space.is_last_row_free {
            footer = column.last_row();
            column.height -= 1;
        }
        let below_text = self.draw_paragraphs(canvas, column);
        // These keys are at the bottom, so that they do not move when the status gets longer.
        draw_legend_if_it_fits(canvas, below_text.last_rows(self.play_keys.len() as i32), &self.play_keys);
        draw_legend_row(canvas, footer, &self.other_keys);
        // This moves the program's pop-up notices from the last row to the top, so that they do not cover
        // those keys.
        canvas.has_footer = true;
    }

    /// Draws the title, the instructions and the status as far as they fit, and returns the part of `area`
    /// below them.
    fn draw_paragraphs(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let rows_without_title =
            notes_height(&self.instructions, area.width) + notes_height(&self.status, area.width);
        let rows_for_all = notes_height(&self.title, area.width) + rows_without_title;

        let paragraphs: &[&[Note]] = if rows_for_all <= area.height {
            &[&self.title, &self.instructions, &self.status]
        } else if rows_without_title <= area.height && !self.is_over {
            &[&self.instructions, &self.status]
        } else {
            // The end may be cut off, so the status goes first.
            &[&self.status, &self.instructions]
        };
        // Three paragraphs have two gaps between them.
        let gap_rows = if rows_for_all + 2 <= area.height { 1 } else { 0 };

        let mut free = area;
        for paragraph in paragraphs {
            free = draw_notes(canvas, free, paragraph).skip_rows(gap_rows);
        }
        free
    }

    /// Returns the width of the largest board that fits in `window` with both of its panels and still leaves
    /// room for the text. Returns `None` if not even a board of normal size does.
    fn width_with_panels(&self, window: Rect) -> Option<i32> {
        for scale in [Scale::Double, Scale::Normal] {
            let scene_width = scale.board_area_width() + 2 * scale.panel_width();
            let total_width = scene_width + GAP_AFTER_PANEL_COLUMNS + MIN_TEXT_COLUMNS;
            let min_height = scale.min_window_height(self.scene.game.rules);
            if window.size().is_at_least(Size::new(total_width, min_height)) {
                return Some(scene_width);
            }
        }
        None
    }

    /// Draws the board and its panels, `scene_width` columns wide, so that they and the text are centred.
    fn draw_board_with_panels(&self, canvas: &mut Canvas, scene_width: i32) -> TextSpace {
        let window = canvas.area();
        let columns_before_text = scene_width + GAP_AFTER_PANEL_COLUMNS;
        let total_width = window.width.min(columns_before_text + MAX_TEXT_COLUMNS);
        let content = window.centred(Size::new(total_width, window.height));

        let scene_area = Rect { width: scene_width, ..content };
        self.scene.draw(canvas, scene_area);

        let board_area = Layout::fit(scene_area, self.scene.game.rules).board_area;
        let level_with_board = Rect { y: board_area.y, height: board_area.height, ..content };
        TextSpace {
            column: level_with_board.skip_columns(columns_before_text),
            is_last_row_free: board_area.bottom() < window.bottom(),
        }
    }

    /// Draws the board without panels, and its held and next pieces at the top of the text column.
    fn draw_compact_board(&self, canvas: &mut Canvas) -> TextSpace {
        let window = canvas.area();
        let board_area = self.draw_board_alone(canvas);

        let is_last_row_free = board_area.bottom() < window.bottom();
        let bottom = if is_last_row_free { window.height - 1 } else { window.height };
        // The text starts level with the board, or as far above it as it needs.
        let top = board_area.y.min(bottom - COMFORTABLE_TEXT_ROWS).max(0);
        let x = board_area.right() + GAP_AFTER_BOARD_COLUMNS;
        let column = Rect::new(x, top, (window.width - x).min(MAX_TEXT_COLUMNS), bottom - top);
        TextSpace { column: self.draw_small_pieces(canvas, column), is_last_row_free }
    }

    /// Draws just the board, to the left of the room for the text, and returns its area, including the
    /// border.
    fn draw_board_alone(&self, canvas: &mut Canvas) -> Rect {
        let window = canvas.area();
        let max_board_width = window.width - GAP_AFTER_BOARD_COLUMNS - MIN_TEXT_COLUMNS;
        // `Layout::fit` picks a scale that leaves room for at least one side panel. None is drawn here, so it
        // is offered a panel's width more than the board may take.
        let layout_width =
            max_board_width.min(Scale::Normal.board_area_width()) + Scale::Normal.panel_width();
        let mut layout = Layout::fit(Rect { width: layout_width, ..window }, self.scene.game.rules);

        // An exercise marks the cells that the player must fill, and those marks are hard to read at half
        // size. If only the window's height forces that size, it is better to leave out some empty rows.
        let prefers_shortened_board = layout.scale == Scale::Half
            && max_board_width >= Scale::Normal.board_area_width()
            && window.height >= COMFORTABLE_TEXT_ROWS;
        // The floor and the footer take a row each.
        let max_board_rows = window.height - 2;
        let kept_rows =
            if prefers_shortened_board { self.rows_of_shortened_board(max_board_rows) } else { None };
        if let Some(rows) = &kept_rows {
            layout.scale = Scale::Normal;
            let height_with_floor = rows.len() as i32 + 1;
            layout.board_area = Rect::new(0, 0, Scale::Normal.board_area_width(), height_with_floor);
        }

        let total_width = layout.board_area.width + GAP_AFTER_BOARD_COLUMNS + MAX_TEXT_COLUMNS;
        layout.board_area.x = ((window.width - total_width) / 2).max(0);
        draw_border(canvas, &layout, &[&self.scene.title]);
        match kept_rows {
            Some(rows) => self.draw_board_rows(canvas, layout.board_area, &rows),
            None => draw_tiles(canvas, &layout, &self.scene.tiles),
        }
        layout.board_area
    }

    /// Chooses at most `max_rows` rows of the board by leaving out the highest empty ones. Returns their `y`
    /// coordinates from the top, or `None` if too few rows are empty.
    fn rows_of_shortened_board(&self, max_rows: i32) -> Option<Vec<i32>> {
        let is_empty = |cell: Point| matches!(self.scene.tiles.get(cell), Tile::Blank | Tile::GridDot);
        let is_row_empty = |y: i32| (0..WIDTH).all(|x| is_empty(Point::new(x, y)));
        // Row 0 is the top of the playfield, and `y` counts down. Some rules spawn pieces above it.
        let mut rows: Vec<i32> = (-MAX_SPAWN_ROWS..HEIGHT).collect();
        while rows.len() as i32 > max_rows {
            let index = rows.iter().position(|&y| y >= TOP_ROWS_ALWAYS_SHOWN && is_row_empty(y))?;
            rows.remove(index);
        }
        Some(rows)
    }

    /// Draws the given rows of the board one under the other, at normal size, from the top of `board_area`.
    fn draw_board_rows(&self, canvas: &mut Canvas, board_area: Rect, board_rows: &[i32]) {
        let inside_left_wall = Point::new(board_area.x + 1, board_area.y);
        let cells = cells_of_rectangle(0..WIDTH, 0..board_rows.len() as i32);
        let tile_at = |cell: Point| self.scene.tiles.get(Point::new(cell.x, board_rows[cell.y as usize]));
        draw_cells(canvas, Scale::Normal, inside_left_wall, cells, tile_at);
    }

    /// Draws the held and next pieces at half size in the first two rows of `area`, and returns the part of
    /// the area below them.
    fn draw_small_pieces(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let game = self.scene.game;
        let held = game.hold.map(|kind| game.rules.spawn_piece(kind));
        let next: Vec<Piece> = game.queue.previews().take(canvas.appearance.max_previews).copied().collect();
        PieceList { title: "HOLD", slots: 1, pieces: held.as_slice() }.draw(canvas, area, Scale::Half);
        let next_list = PieceList { title: "NEXT", slots: next.len(), pieces: &next };
        next_list.draw(canvas, area.skip_rows(1), Scale::Half);

        let below_pieces = area.skip_rows(2);
        let has_row_to_spare = canvas.size.height > MIN_TRAINING_SIZE.height;
        if has_row_to_spare { below_pieces.skip_rows(1) } else { below_pieces }
    }
}
