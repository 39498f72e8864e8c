//! Draws the first page of the review screen, which sums up how the coach (the built-in adviser) has graded a
//! game.
//!
//! Its chart shows the game's *standing* from the first piece to the last. That is the coach's rating of the
//! position, from 0 (lost) to 100. The list under it has the *key moments*, which are the few moves that are
//! most worth looking at, and their numbers also mark them on the chart:
//!
//! ```text
//! Accuracy 71% over 48 pieces
//! ▇▇██▇▇▅▅▅▆▆▇▇▃▃▂▂▁
//!       2      1
//! 1  Piece 35 (S): ...          turning point
//! 2  Piece 17 (L): ...                mistake
//!    Every piece, step by step
//! ```
//!
//! The *turning point* is the mistake from which a lost game did not recover.

use std::ops::RangeInclusive;

use crate::coach::Review;
use crate::replay::Replay;
use crate::view::{Canvas, ListPage, ListRow, Rect, Tone, bar_chart};

const MAX_CHART_HEIGHT: i32 = 7;
/// The rows of the page that go to its frame, its headline and the list. The chart gets what remains.
const ROWS_RESERVED_FOR_TEXT: i32 = 14;
/// The further rows that a tall page spends on the caption above the chart.
const ROWS_FOR_CAPTION: i32 = 2;
/// The least difference in standing between the bottom and the top of the chart. With less, small changes in
/// an even game would look dramatic.
const MIN_CHART_RANGE: u64 = 30;
/// The least width of a page whose list gives each move's piece and grade, and not only what was wrong with
/// it.
const MIN_WIDTH_FOR_GRADES: i32 = 64;

pub struct Overview<'a> {
    pub review: &'a Review,
    /// The game that was reviewed.
    pub replay: &'a Replay,
    /// The index of the piece of each key moment.
    pub key_moments: &'a [usize],
    /// The highlighted row of the list: a key moment's index, or one more than the last for `Every piece`.
    pub selected_row: usize,
}

impl Overview<'_> {
    pub fn draw(&self, canvas: &mut Canvas) {
        let mut page = ListPage::new("REVIEW", &["arrows choose", "enter look", "esc back"]);
        if let Some(human_match) = &self.replay.human_match {
            // In a match between two people the first is reviewed, and Tab swaps the two.
            let [reviewed_name, other_name] = &human_match.names;
            page.heading
                .push(ListRow::new(format!("The play of {reviewed_name}"), format!("tab: {other_name}")));
        }
        // There is a verdict for each piece that was placed.
        if self.review.verdicts.is_empty() {
            page.key_help = &["esc back"];
            page.draw_empty(canvas, &self.review.headline());
            return;
        }

        let area = ListPage::default_area(canvas);
        page.heading.extend(ListRow::wrapped(&self.review.headline(), Tone::Strong, area));
        let chart_columns = ListPage::inner_area(area).width as usize;
        let standing_by_column = self.review.resampled_standings(chart_columns);
        let range = chart_range(&standing_by_column);
        let chart_area = reserve_chart_area(&mut page, area, &range);

        // The key moments are the listed mistakes and then any missed perfect clear, so there can be one even
        // if there are no mistakes.
        if self.review.listed_mistakes.is_empty() {
            page.heading.push(ListRow::text("No mistakes worth a look.", Tone::Good));
        }
        for (number, &piece_index) in (1..).zip(self.key_moments) {
            page.rows.push(self.key_moment_row(number, piece_index, area.width));
        }
        page.rows.push(ListRow::new("   Every piece, step by step", ""));
        page.selected = Some(self.selected_row);
        page.draw(canvas, area);

        for (row, text) in (0..).zip(bar_chart(&standing_by_column, range, chart_area.size())) {
            canvas.draw_line(chart_area, row, &text, canvas.line_style(crate::view::Tone::Accent));
        }
        self.draw_key_moment_numbers(chart_area, canvas);
    }

    fn key_moment_row(&self, number: usize, piece_index: usize, page_width: i32) -> ListRow {
        if page_width >= MIN_WIDTH_FOR_GRADES {
            let description = self.review.describe_move(piece_index);
            let grade_label = self.review.grade_label(piece_index);
            ListRow::new(format!("{number}  {description}"), grade_label)
        } else {
            let reason = self.review.verdicts[piece_index].reason().unwrap_or_default();
            ListRow::new(format!("{number}  {reason}"), "")
        }
    }

    /// Draws the number of each key moment in the row under the chart, at the point where it happened.
    fn draw_key_moment_numbers(&self, chart_area: Rect, canvas: &mut Canvas) {
        let piece_count = self.review.verdicts.len();
        let chart_columns = chart_area.width as usize;
        // Where two numbers share a column, the lower is more important, so it is drawn last.
        for (index, &piece_index) in self.key_moments.iter().enumerate().rev() {
            // This is the middle of the piece's share of the width: (piece_index + 1/2) / piece_count.
            let column = (2 * piece_index + 1) * chart_columns / (2 * piece_count);
            let number = (index + 1).to_string();
            canvas.draw_text(
                chart_area.x + column as i32,
                chart_area.bottom(),
                &number,
                canvas.tone_style(Tone::Bad),
            );
        }
    }
}

/// Returns the standings that the bottom and the top of the chart represent.
fn chart_range(standings: &[u64]) -> RangeInclusive<u64> {
    let lowest = standings.iter().copied().min().unwrap_or(0);
    let highest = standings.iter().copied().max().unwrap_or(0);
    let bottom = lowest.min(highest.saturating_sub(MIN_CHART_RANGE));
    bottom..=highest
}

/// Adds empty rows for the chart to the heading of `page`, and returns the area that the chart is to be drawn
/// in. On a tall page it also adds a caption that gives the chart's `range`.
fn reserve_chart_area(page: &mut ListPage, page_area: Rect, range: &RangeInclusive<u64>) -> Rect {
    let is_tall = ListPage::has_room_for_margins(page_area);
    let mut available_height = page_area.height - ROWS_RESERVED_FOR_TEXT;
    if is_tall {
        let caption = format!("How the game went, from {} up to {} of 100", range.start(), range.end());
        page.heading.extend([ListRow::blank(), ListRow::text(caption, Tone::Dim)]);
        available_height -= ROWS_FOR_CAPTION;
    }

    let inside = ListPage::inner_area(page_area);
    let chart_area = Rect {
        y: inside.y + page.heading.len() as i32,
        height: available_height.clamp(1, MAX_CHART_HEIGHT),
        ..inside
    };
    // One more row is for the numbers of the key moments.
    for _ in 0..chart_area.height + 1 {
        page.heading.push(ListRow::blank());
    }
    if is_tall {
        page.heading.push(ListRow::blank());
    }
    chart_area
}
