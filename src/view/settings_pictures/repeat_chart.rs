//! A time line of a held move key, with the time that a piece then takes to cross the board.
//!
//! ```text
//! ●━━━━━━━━●━●━━●━●━━●━●──────────      Each dot is a step of one column.
//! 0             250         500 ms
//! Wait to repeat (DAS)      150 ms
//! Each further step (ARR)    40 ms
//!     350 ms from wall to wall
//! ```

use std::time::Duration;

use crate::game::rules::MODERN;
use crate::game::{Block, BlockColour, PieceKind, Point, WIDTH};
use crate::view::board::draw_cells;
use crate::view::geometry::cells_of_rectangle;
use crate::view::layout::Scale;
use crate::view::piece_panels::PIECE_HEIGHT_CELLS;
use crate::view::{BigText, Canvas, DigitSize, Rect, Size, Tile, Tone, draw_panel, text_width};

/// The steps that take a T from one wall to the other. The first is made as the key goes down.
const STEPS_ACROSS_BOARD: u32 = 7;
/// The time line has the first of these lengths that is enough, so that it keeps its scale through small
/// changes.
const AXIS_LENGTHS_MS: [u128; 4] = [500, 1000, 2000, 6000];
const DELAY_TONE: Tone = Tone::Block(BlockColour::Orange);
const REPEAT_TONE: Tone = Tone::Block(BlockColour::Cyan);
/// The time line, the numbers under it and the two rows that explain its colours.
const TIME_LINE_ROWS: i32 = 4;
/// The size of the frame around only the time line and one row for the result.
const MIN_SIZE: Size = Size::new(super::MIN_PICTURE_COLUMNS, TIME_LINE_ROWS + 3);
/// The heights of the frames that also have large digits, and a picture of the board as well.
const ROWS_WITH_LARGE_DIGITS: i32 = 11;
const ROWS_WITH_BOARD: i32 = 15;
/// The size of the frame in which the board and the digits are at double size.
const LARGE_SIZE: Size = Size::new(68, 23);

pub struct RepeatChart<'a> {
    pub title: &'a str,
    /// The time from the first step to the second (DAS).
    pub delay: Duration,
    /// The time between the later steps (ARR).
    pub interval: Duration,
    /// Whether the timing applies to the player's games. If it does not, the chart is grey.
    pub is_in_effect: bool,
}

impl RepeatChart<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if !area.size().is_at_least(MIN_SIZE) {
            return;
        }
        let is_large = area.size().is_at_least(LARGE_SIZE);
        let heights = [ROWS_WITH_BOARD, ROWS_WITH_LARGE_DIGITS];
        let normal_height = heights.into_iter().find(|&rows| rows <= area.height).unwrap_or(MIN_SIZE.height);
        let size = if is_large { LARGE_SIZE } else { Size { height: normal_height, ..MIN_SIZE } };
        let frame = Rect { y: area.y, ..area.centred(size) };
        let mut free = draw_panel(canvas, frame, self.title, Tone::Faint).inset(1, 0);

        if is_large {
            free = draw_crossing(canvas, free.inset(1, 1), Scale::Double).skip_rows(2);
        } else if size.height == ROWS_WITH_BOARD {
            free = draw_crossing(canvas, free.skip_rows(1), Scale::Normal).skip_rows(1);
        }
        self.draw_time_line(canvas, free);
        let digit_size = if is_large { DigitSize::Double } else { DigitSize::Normal };
        self.draw_result(canvas, free.skip_rows(TIME_LINE_ROWS), digit_size);
    }

    /// Returns the time of each step after the first, counted from when the key goes down.
    fn repeat_times(&self) -> impl Iterator<Item = Duration> {
        (0..STEPS_ACROSS_BOARD - 1).map(|repeat| self.delay + self.interval * repeat)
    }

    fn time_to_cross_board(&self) -> Duration {
        self.repeat_times().last().unwrap_or_default()
    }

    fn tone(&self, tone_in_effect: Tone) -> Tone {
        if self.is_in_effect { tone_in_effect } else { Tone::Dim }
    }

    fn draw_time_line(&self, canvas: &mut Canvas, area: Rect) {
        let total = self.time_to_cross_board();
        let total_ms = total.as_millis();
        let axis_ms = AXIS_LENGTHS_MS.into_iter().find(|&length| length >= total_ms).unwrap_or(total_ms);
        let column_at = |time: Duration| (time.as_millis() * (area.width - 1) as u128 / axis_ms) as i32;
        let delay_style = canvas.line_style(self.tone(DELAY_TONE));
        let repeat_style = canvas.line_style(self.tone(REPEAT_TONE));

        let line = area.first_rows(1);
        canvas.fill(line, '─', canvas.line_style(Tone::Faint));
        canvas.fill(Rect { width: column_at(total), ..line }, '━', repeat_style);
        canvas.fill(Rect { width: column_at(self.delay), ..line }, '━', delay_style);
        canvas.draw_char(line.x, line.y, '●', delay_style);
        for time in self.repeat_times() {
            canvas.draw_char(line.x + column_at(time), line.y, '●', repeat_style);
        }
        let dim_style = canvas.tone_style(Tone::Dim);
        canvas.draw_line(area, 1, "0", dim_style);
        canvas.draw_centred(area, 1, &(axis_ms / 2).to_string(), dim_style);
        canvas.draw_right_aligned(area, 1, &format!("{axis_ms} ms"), dim_style);

        let parts = [
            ("Wait to repeat (DAS)", self.delay, delay_style),
            ("Each further step (ARR)", self.interval, repeat_style),
        ];
        for (row, (name, time, style)) in (2..).zip(parts) {
            canvas.draw_line(area, row, name, style);
            canvas.draw_right_aligned(area, row, &format!("{} ms", time.as_millis()), style);
        }
    }

    /// Draws the time to cross the board at the bottom of `area`, in large digits if they fit.
    fn draw_result(&self, canvas: &mut Canvas, area: Rect, digit_size: DigitSize) {
        const UNIT: &str = " ms";
        const CAPTION: &str = "from wall to wall";
        let tone = self.tone(Tone::Accent);
        let number = self.time_to_cross_board().as_millis().to_string();
        let (above_caption, caption_row) = area.split_bottom(1);
        let Some(digits) = BigText::fit(&number, digit_size, above_caption, canvas) else {
            let text = format!("{number}{UNIT} {CAPTION}");
            canvas.draw_centred(area, area.height / 2, &text, canvas.tone_style(tone));
            return;
        };
        // Digits at normal size end half a row above the caption, and larger ones need an empty row.
        let gap_rows = if digits.size == DigitSize::Double { 1 } else { 0 };
        let (above_gap, _) = above_caption.split_bottom(gap_rows);
        let rows = above_gap.last_rows(digits.size.rows());
        let text_area = rows.centred(Size::new(digits.width + text_width(UNIT), rows.height));
        digits.draw(canvas, text_area.x, text_area.y, tone);
        canvas.draw_line(text_area.skip_columns(digits.width).last_row(), 0, UNIT, canvas.tone_style(tone));
        canvas.draw_centred(caption_row, 0, CAPTION, canvas.tone_style(Tone::Dim));
    }
}

/// Draws a T that has moved from the left wall to the right one, and returns the part of `area` below them.
fn draw_crossing(canvas: &mut Canvas, area: Rect, scale: Scale) -> Rect {
    let spawned = MODERN.spawn_piece(PieceKind::T);
    let bounds = spawned.bounds();
    let at_left_wall = spawned.moved_by(Point::new(-bounds.left, -bounds.top));
    let at_right_wall = at_left_wall.moved_by(Point::new(STEPS_ACROSS_BOARD as i32, 0));
    let tile_at = |cell: Point| {
        if at_left_wall.cells().contains(&cell) {
            Tile::Ghost(PieceKind::T.colour())
        } else if at_right_wall.cells().contains(&cell) {
            Tile::Falling(Block::from_kind(PieceKind::T))
        } else {
            Tile::GridDot
        }
    };

    let (rows, below) = area.split_top(scale.rows(PIECE_HEIGHT_CELLS));
    let strip = rows.centred(Size::new(scale.columns(WIDTH), rows.height));
    let cells = cells_of_rectangle(0..WIDTH, 0..PIECE_HEIGHT_CELLS);
    draw_cells(canvas, scale, Point::new(strip.x, strip.y), cells, tile_at);
    for wall_x in [strip.x - 1, strip.right()] {
        canvas.fill(Rect { x: wall_x, width: 1, ..strip }, '┃', canvas.line_style(Tone::Dim));
    }
    below
}
