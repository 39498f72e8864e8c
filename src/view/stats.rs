//! The statistics that are shown beside a board, such as the score and the time: their labels, and how a list
//! of them is drawn. The screens work out the values.

use super::layout::WIDE_PANEL_COLUMNS;
use super::{Canvas, Rect, Tone, text_width};

/// Which statistic a value belongs to. Converting it into a `&str` gives its label on screen, which is the
/// variant's name in capitals unless an attribute says otherwise.
#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum StatKind {
    Score,
    #[strum(serialize = "HIGH SCORE")]
    HighScore,
    Level,
    /// The number of lines that have been cleared.
    Lines,
    /// The number of garbage rows that remain to be dug out.
    #[strum(serialize = "ROWS LEFT")]
    RowsLeft,
    /// The number of lines that remain to be cleared to reach the goal.
    #[strum(serialize = "LINES LEFT")]
    LinesLeft,
    /// The number of pieces that have been placed.
    Pieces,
    /// The share of the lines that were cleared four at a time.
    Quads,
    /// The number of pieces that have spawned since the last I piece.
    #[strum(serialize = "SINCE I")]
    Drought,
    /// The charge of the delayed auto shift (DAS), which makes a held move key repeat.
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
    Garbage,
    /// The round-trip time of the network connection to the opponent.
    #[strum(serialize = "ROUND TRIP")]
    RoundTrip,
    /// The player's best result in this mode.
    Best,
    /// How far this game is ahead of the player's best one at the same point.
    Ahead,
    /// How far this game is behind the player's best one at the same point.
    Behind,
    /// Which position of a drill is being played, such as `3/10`. A drill is a series of positions in which
    /// the player has made a mistake, to be tried again.
    Position,
}

/// A statistic with its value, formatted for the screen.
#[derive(Clone)]
pub struct Stat {
    pub kind: StatKind,
    pub value: String,
}

impl StatKind {
    /// Pairs this kind of statistic with a value.
    pub fn with_value(self, value: impl ToString) -> Stat {
        Stat { kind: self, value: value.to_string() }
    }
}

/// Draws statistics from the top of `area`, and returns the part of the area below them.
///
/// The last `reserved_rows` rows of the area are kept free. Statistics are spaced out if there is room, and
/// left out from the end of the list if there is not, but the first is always drawn. A wide area has each
/// value beside its label, and a narrow one has it underneath.
pub fn draw_stats(canvas: &mut Canvas, area: Rect, stats: &[Stat], reserved_rows: i32) -> Rect {
    let available_rows = area.height - reserved_rows;
    let is_value_beside_label = area.width >= WIDE_PANEL_COLUMNS;
    let text_rows = if is_value_beside_label { 1 } else { 2 };
    let stat_count = stats.len() as i32;
    let even_share = available_rows / stat_count.max(1);
    let rows_per_stat = even_share.clamp(text_rows, text_rows + 1);
    let max_stats = (available_rows / rows_per_stat).max(1);

    let mut row = 0;
    for stat in stats.iter().take(max_stats as usize) {
        canvas.draw_line(area, row, stat.kind.into(), canvas.tone_style(Tone::Dim));
        let value_style = canvas.tone_style(Tone::Strong);
        if is_value_beside_label {
            let right_aligned = Rect { x: area.right() - text_width(&stat.value), ..area };
            canvas.draw_line(right_aligned, row, &stat.value, value_style);
        } else {
            canvas.draw_line(area, row + 1, &stat.value, value_style);
        }
        row += rows_per_stat;
    }

    // A list with one row for each statistic gets an empty row after it, if there is one to spare.
    if rows_per_stat == 1 && row < available_rows {
        row += 1;
    }
    area.skip_rows(row)
}
