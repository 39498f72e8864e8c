//! The statistics that are shown beside a board, such as the score and the time: their labels, and how a list
//! of them is drawn. The screens work out the values.

use super::layout::WIDE_PANEL_COLUMNS;
use super::{BigText, Canvas, DigitSize, Rect, Size, Tone, draw_progress_bar, text_width};

/// Which statistic a value belongs to. Converting it into a `&str` gives its label on screen, which is the
/// variant's name in capitals unless an attribute says otherwise.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum StatKind {
    Score,
    Level,
    /// The number of lines that have been cleared.
    Lines,
    /// The number of lines that remain to be cleared, or dug out, to reach the goal.
    #[strum(serialize = "LINES LEFT")]
    LinesLeft,
    /// The number of pieces that have been placed.
    Pieces,
    /// The share of the lines that were cleared four at a time.
    #[strum(serialize = "QUAD RATE")]
    Quads,
    /// The number of pieces that have spawned since the last I piece.
    #[strum(serialize = "SINCE I")]
    Drought,
    /// The charge of the delayed auto shift (DAS), which makes a held move key repeat.
    #[strum(serialize = "DAS CHARGE")]
    Das,
    Time,
    #[strum(serialize = "PIECES/S")]
    Speed,
    #[strum(serialize = "KEYS/PIECE")]
    KeysPerPiece,
    /// The finesse faults, which count the key presses beyond the fewest that the placements needed.
    Finesse,
    /// The garbage rows that are sent to the opponent per minute.
    #[strum(serialize = "ATTACK/MIN")]
    AttackRate,
    /// The number of garbage rows that are waiting to rise into the board.
    #[strum(serialize = "INCOMING")]
    Garbage,
    /// The round-trip time of the network connection to the opponent.
    #[strum(serialize = "PING")]
    RoundTrip,
    /// The player's best result in this mode.
    Best,
    /// How far this game is ahead of the player's best one at the same point.
    Ahead,
    /// How far this game is behind the player's best one at the same point.
    Behind,
    /// Which position of a drill is being played, such as `3 of 10`. A drill is a series of positions in
    /// which the player has made a mistake, to be tried again.
    Position,
    /// Which of the pieces of a retry is being placed, such as `2 of 3`.
    Piece,
    /// Which of the failed positions of a drill is being repeated.
    Repeat,
}

/// A statistic with its value, formatted for the screen.
#[derive(Clone)]
pub struct Stat {
    pub kind: StatKind,
    pub value: String,
    /// The colour of the value, and of the bar.
    pub tone: Tone,
    /// The bar that is drawn under the statistic, if any.
    pub bar: Option<StatBar>,
}

/// How full the bar under a statistic is.
#[derive(Clone, Copy)]
pub struct StatBar {
    pub done: u32,
    pub total: u32,
}

impl StatKind {
    /// Pairs this kind of statistic with a value.
    pub fn with_value(self, value: impl ToString) -> Stat {
        Stat { kind: self, value: value.to_string(), tone: Tone::Strong, bar: None }
    }
}

impl Stat {
    pub fn with_tone(self, tone: Tone) -> Stat {
        Stat { tone, ..self }
    }

    pub fn with_bar(self, done: u32, total: u32) -> Stat {
        Stat { bar: Some(StatBar { done, total }), ..self }
    }

    /// Returns whether the label and the value fit in one row of an area that is `width` columns wide. In a
    /// narrow panel no statistic does, so that they all look alike.
    fn fits_in_one_row(&self, width: i32) -> bool {
        width >= WIDE_PANEL_COLUMNS && text_width(self.kind.into()) + text_width(&self.value) < width
    }

    fn text_rows(&self, width: i32) -> i32 {
        if self.fits_in_one_row(width) { 1 } else { 2 }
    }

    /// Draws the label and the value at the top of `area`, and returns the part of the area below them.
    fn draw_text(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        canvas.draw_line(area, 0, self.kind.into(), canvas.tone_style(Tone::Dim));
        let value_style = canvas.tone_style(self.tone);
        if self.fits_in_one_row(area.width) {
            canvas.draw_right_aligned(area, 0, &self.value, value_style);
        } else {
            canvas.draw_line(area, 1, &self.value, value_style);
        }
        area.skip_rows(self.text_rows(area.width))
    }

    /// Draws the value in large digits under its label, and returns the part of `area` below it. Returns
    /// `None`, and draws nothing, if the terminal cannot show them.
    ///
    /// The fraction of a second stays small, so that it does not flicker at the edge of the player's vision.
    /// A value that is too long is written in ordinary bold, in the same rows, so that nothing else moves.
    fn draw_large(&self, canvas: &mut Canvas, area: Rect, max_size: DigitSize) -> Option<Rect> {
        if !canvas.appearance.allows_unicode() {
            return None;
        }
        let (value_area, below) = area.skip_rows(1).split_top(max_size.rows());
        canvas.draw_line(area, 0, self.kind.into(), canvas.tone_style(Tone::Dim));

        let (whole, fraction) = self.value.split_at(self.value.find('.').unwrap_or(self.value.len()));
        let (digit_area, _) = value_area.split_right(text_width(fraction));
        if let Some(big) = BigText::fit(whole, max_size, digit_area, canvas) {
            big.draw(canvas, value_area.x, value_area.y, self.tone);
            let after_digits = value_area.skip_columns(big.width);
            canvas.draw_line(after_digits, big.size.rows() - 1, fraction, canvas.tone_style(self.tone));
        } else {
            canvas.draw_line(value_area, 0, &self.value, canvas.tone_style(self.tone));
        }
        Some(below)
    }
}

/// Draws statistics from the top of `area`, and returns the part of the area below them.
///
/// If the first is a score or a time, it is drawn in large digits of up to `digit_size`, provided that the
/// area is wide and leaves room for a few others. The rest are spaced out if there is room, and left out from
/// the end of the list if there is not.
pub fn draw_stats(
    canvas: &mut Canvas,
    mut area: Rect,
    mut stats: &[Stat],
    digit_size: Option<DigitSize>,
) -> Rect {
    /// The rows that large digits must leave for their label and for other statistics.
    const MIN_ROWS_BESIDE_DIGITS: i32 = 5;

    if let [headline, rest @ ..] = stats
        && matches!(headline.kind, StatKind::Score | StatKind::Time)
        && let Some(size) = digit_size
        && area.size().is_at_least(Size::new(WIDE_PANEL_COLUMNS, size.rows() + MIN_ROWS_BESIDE_DIGITS))
        && let Some(below) = headline.draw_large(canvas, area, size)
    {
        stats = rest;
        // A gap follows the digits, unless a statistic or its bar needs that row.
        let rows_needed = stats.len() + stats.iter().filter(|stat| stat.bar.is_some()).count();
        area = if below.height > rows_needed as i32 { below.skip_rows(1) } else { below };
    }

    let text_rows: i32 = stats.iter().map(|stat| stat.text_rows(area.width)).sum();
    let bar_rows = stats.iter().filter(|stat| stat.bar.is_some()).count() as i32;
    let has_room_for_bars = text_rows + bar_rows <= area.height;
    let has_room_for_gaps = text_rows + stats.len() as i32 <= area.height;
    for stat in stats {
        if stat.text_rows(area.width) > area.height {
            break;
        }
        area = stat.draw_text(canvas, area);
        // A bar takes the place of the gap after its statistic.
        if let Some(StatBar { done, total }) = stat.bar.filter(|_| has_room_for_bars) {
            draw_progress_bar(canvas, area, done.into(), total.into(), stat.tone);
            area = area.skip_rows(1);
        } else if has_room_for_gaps {
            area = area.skip_rows(1);
        }
    }
    area
}
