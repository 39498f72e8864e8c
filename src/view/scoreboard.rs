//! The column between the two boards of a match, with the score and both players' statistics.
//!
//! ```text
//!     modern      the title, in a tall window only
//!     versus
//!
//!     2 : 1       the score, which is the games that each player has won
//!   first to 3    details of the score
//!
//!     LINES       a statistic of each player
//!   12       9
//!
//!      TIME       a statistic that both players share
//!     0:41.3
//! ```

use super::{Canvas, Rect, StatKind, Tone, text_width};

/// The least height at which the *heading* (all that is above the statistics) has every detail of the score.
/// The title needs this height too, and also enough room for every statistic.
const MIN_ROWS_FOR_FULL_HEADING: i32 = 20;
/// The rows that the two lines of the title, the empty row after it, the score and one detail take.
const USUAL_HEADING_ROWS: i32 = 5;
/// The rows that a statistic usually takes: an empty row, its label and its values.
const ROWS_PER_SPACED_STAT: i32 = 3;
/// The width of the longest label of a statistic.
const MAX_LABEL_COLUMNS: i32 = 10;
/// The most empty columns on each side of the statistics.
const MAX_MARGIN_COLUMNS: i32 = 2;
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
        let value_style = canvas.tone_style(Tone::Strong);
        let label: &str = self.kind.into();
        canvas.draw_centred(area, 0, label, canvas.tone_style(Tone::Dim));
        if let [first, second] = &self.values[..] {
            canvas.draw_line(area, 1, first, value_style);
            let right_aligned = area.skip_columns((area.width - text_width(second)).max(0));
            let last_row = self.height(area.width) - 1;
            canvas.draw_line(right_aligned, last_row, second, value_style);
        } else {
            canvas.draw_centred(area, 1, &self.values.concat(), value_style);
        }
    }
}

/// The contents of the scoreboard.
pub struct Scoreboard {
    /// The names of the rules and of the mode.
    pub title: [&'static str; 2],
    /// The games of the match that each player has won, such as `2 : 1`, or `None` if that is not known.
    pub score: Option<String>,
    /// Lines that go under the score, such as `first to 3`. A short window shows only the first.
    pub score_details: Vec<String>,
    /// The statistics, with the most important first, since a short window leaves out the last.
    pub stats: Vec<ScoreboardStat>,
}

impl Scoreboard {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let below_heading = self.draw_heading(canvas, area);
        let margin = ((area.width - MAX_LABEL_COLUMNS) / 2).min(MAX_MARGIN_COLUMNS);
        self.draw_stats(canvas, below_heading.inset(margin, 0));
    }

    /// Draws the title, the score and its details, and returns the part of `area` below them.
    fn draw_heading(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let mut free = area;
        let mut draw_line = |text: &str, tone: Tone| {
            canvas.draw_centred(free, 0, text, canvas.tone_style(tone));
            free = free.skip_rows(1);
        };

        let is_tall = area.height >= MIN_ROWS_FOR_FULL_HEADING;
        let rows_for_title_and_stats = USUAL_HEADING_ROWS + ROWS_PER_SPACED_STAT * self.stats.len() as i32;
        if is_tall && area.height >= rows_for_title_and_stats {
            for name in self.title {
                draw_line(name, Tone::Dim);
            }
            draw_line("", Tone::Plain);
        }
        if let Some(score) = &self.score {
            // This tone is bold green, which makes the score stand out whoever is ahead.
            draw_line(score, Tone::Good);
        }
        let max_details = if is_tall { self.score_details.len() } else { 1 };
        for detail in self.score_details.iter().take(max_details) {
            draw_line(detail, Tone::Dim);
        }
        free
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
