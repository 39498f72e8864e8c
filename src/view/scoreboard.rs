//! The column between the two boards of a match, with the score and both players' statistics.
//!
//! ```text
//!   ▄█  ▄ █▀█      the score, which is the rounds that each player has won
//!    █  ▄ █ █
//!   ▀▀▀   ▀▀▀
//!   first to 3     details of the score
//!
//!     LINES        a statistic of each player
//!   12       9
//!
//!      TIME        a statistic that both players share
//!     0:41.3
//! ```

use super::{BigText, Canvas, DigitSize, PLAYER_TONES, Rect, StatKind, Tone, text_width, truncate};

/// The least height at which the score has large digits and all its details.
const MIN_ROWS_FOR_FULL_HEADING: i32 = 12;
/// The width of the longest label of a statistic.
const MAX_LABEL_COLUMNS: i32 = 10;
/// The width of the statistics in a wide scoreboard.
const MAX_STAT_COLUMNS: i32 = 16;
/// The most empty rows above each statistic.
const MAX_GAP_ROWS: i32 = 2;

/// A statistic on the scoreboard.
pub struct ScoreboardStat {
    pub kind: StatKind,
    /// Either one value that both players share, or the first player's value and then the second's.
    pub values: Vec<String>,
}

impl ScoreboardStat {
    /// Returns the rows that the statistic takes in `width` columns: one for its label and one for its
    /// values, or two for values that do not fit side by side.
    fn height(&self, width: i32) -> i32 {
        let values_width: i32 = self.values.iter().map(|value| text_width(value)).sum();
        let spaces = self.values.len() as i32 - 1;
        if values_width + spaces > width { 3 } else { 2 }
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let label: &str = self.kind.into();
        canvas.draw_centred(area, 0, label, canvas.tone_style(Tone::Dim));
        if let [first, second] = &self.values[..] {
            canvas.draw_line(area, 1, first, canvas.tone_style(PLAYER_TONES[0]));
            let last_row = self.height(area.width) - 1;
            canvas.draw_right_aligned(area, last_row, second, canvas.tone_style(PLAYER_TONES[1]));
        } else {
            canvas.draw_centred(area, 1, &self.values.concat(), canvas.tone_style(Tone::Strong));
        }
    }
}

/// The contents of the scoreboard.
pub struct Scoreboard {
    /// The rounds of the match that each player has won, or `None` if that is not known.
    pub rounds_won: Option<[u32; 2]>,
    /// Lines that go under the score, such as `first to 3`. A short window shows only the first.
    pub score_details: Vec<String>,
    /// The statistics, with the most important first, since a short window leaves out the last.
    pub stats: Vec<ScoreboardStat>,
}

impl Scoreboard {
    /// Draws the scoreboard in `area`. The score has large digits of up to `digit_size`, if that is given.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, digit_size: Option<DigitSize>) {
        let is_tall = area.height >= MIN_ROWS_FOR_FULL_HEADING;
        let mut free = area;
        if let Some(rounds_won) = self.rounds_won {
            free = draw_score(canvas, free, rounds_won, digit_size.filter(|_| is_tall));
        }
        let max_details = if is_tall { self.score_details.len() } else { 1 };
        for detail in self.score_details.iter().take(max_details) {
            canvas.draw_centred(free, 0, &truncate(detail, free.width), canvas.tone_style(Tone::Dim));
            free = free.skip_rows(1);
        }
        // A margin keeps the values away from the pieces on both sides, unless the labels need it.
        let stat_columns = (area.width - 2).clamp(MAX_LABEL_COLUMNS, MAX_STAT_COLUMNS);
        self.draw_stats(canvas, free.inset((area.width - stat_columns) / 2, 0));
    }

    /// Draws the statistics that fit, with a gap above each for as long as there are rows to spare.
    fn draw_stats(&self, canvas: &mut Canvas, mut free: Rect) {
        let text_rows: i32 = self.stats.iter().map(|stat| stat.height(free.width)).sum();
        let mut spare_rows = (free.height - text_rows).max(0);
        let even_share = spare_rows / self.stats.len().max(1) as i32;
        let wanted_gap = even_share.clamp(1, MAX_GAP_ROWS);

        for stat in &self.stats {
            let gap = wanted_gap.min(spare_rows);
            spare_rows -= gap;
            free = free.skip_rows(gap);

            let height = stat.height(free.width);
            if height <= free.height {
                stat.draw(canvas, free);
            }
            free = free.skip_rows(height);
        }
    }
}

/// Draws each player's wins in their colour, on either side of a colon. Returns the part of `area` below
/// them.
fn draw_score(canvas: &mut Canvas, area: Rect, rounds_won: [u32; 2], digit_size: Option<DigitSize>) -> Rect {
    let [first, second] = rounds_won.map(|count| count.to_string());
    let spans = [(first.as_str(), PLAYER_TONES[0]), (" : ", Tone::Dim), (second.as_str(), PLAYER_TONES[1])];
    let whole_text = format!("{first} : {second}");

    if let Some(whole) = digit_size.and_then(|size| BigText::fit(&whole_text, size, area, canvas)) {
        let mut x = area.x + (area.width - whole.width) / 2;
        for (text, tone) in spans {
            let Some(span) = BigText::fit(text, whole.size, area, canvas) else { continue };
            span.draw(canvas, x, area.y, tone);
            x += span.width + whole.size.columns_per_pixel();
        }
        return area.skip_rows(whole.size.rows());
    }
    let mut free = area.skip_columns((area.width - text_width(&whole_text)) / 2);
    for (text, tone) in spans {
        canvas.draw_line(free, 0, text, canvas.tone_style(tone));
        free = free.skip_columns(text_width(text));
    }
    area.skip_rows(1)
}
