//! Draws the Summary tab: a sentence about the game, its main numbers, a chart and the most important
//! moments.

use super::dashboard::{Dashboard, Figures, PerPieceChart};
use super::move_description::{UNLIMITED_WIDTH, describe_move};
use super::report::GameReport;
use super::tiles::summary_tiles;
use crate::app::screens::comparison::grade_tone;
use crate::app::screens::selection::Selection;
use crate::support::text::count_with_noun;
use crate::view::{Canvas, Column, List, Note, Rect, Row, Tone};

/// Pauses are added to the moments until there are this many.
const WANTED_MOMENT_COUNT: usize = 5;
/// The least ranges of the two charts. With less, small changes in an even game would look dramatic.
const MIN_HEIGHT_RANGE_ROWS: f64 = 10.0;
const MIN_RATING_RANGE: f64 = 30.0;

/// The columns of a list of pieces: which piece it is, what happened, and how bad that was.
const COLUMNS: [Column; 3] = [Column::left(""), Column::flexible(""), Column::right("").optional()];

/// What the chart shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SummaryChart {
    StackHeight,
    /// The coach's rating of the position, from 0 (lost) to 100.
    Rating,
}

impl SummaryChart {
    pub fn other(self) -> SummaryChart {
        match self {
            SummaryChart::StackHeight => SummaryChart::Rating,
            SummaryChart::Rating => SummaryChart::StackHeight,
        }
    }
}

/// Returns the pieces that the tab lists: the worst mistakes, a missed perfect clear, and the longest pauses
/// if there is room for them.
pub fn important_moments(report: &GameReport) -> Vec<usize> {
    let key_moments = report.review.key_moments();
    let room = WANTED_MOMENT_COUNT.saturating_sub(key_moments.len());
    let pauses = report.pauses().iter().filter(|piece| !key_moments.contains(piece)).take(room);
    key_moments.iter().chain(pauses).copied().collect()
}

pub fn draw(
    canvas: &mut Canvas,
    area: Rect,
    report: &GameReport,
    chart: SummaryChart,
    selection: &Selection,
) {
    let moments = important_moments(report);
    let key_moment_count = report.review.key_moments().len();
    let describe = |index: usize, width: i32| {
        if index < key_moment_count {
            describe_mistake(report, moments[index], width)
        } else {
            describe_pause(report, moments[index])
        }
    };
    let mut marked_pieces = Vec::new();
    for (index, &piece) in moments.iter().enumerate() {
        let (_, label) = describe(index, UNLIMITED_WIDTH);
        marked_pieces.push((piece, label.tone));
    }
    let rows_for = |description_width: i32| {
        let to_row = |(index, piece): (usize, &usize)| {
            let (description, label) = describe(index, description_width);
            let name = Note::new(format!("Piece {}", piece + 1), Tone::Plain);
            Row::Item(vec![name, Note::new(description, Tone::Plain), label])
        };
        moments.iter().enumerate().map(to_row).collect::<Vec<Row>>()
    };
    let unshortened_list = List::new(rows_for(UNLIMITED_WIDTH)).with_columns(&COLUMNS);
    let mut rows = rows_for(unshortened_list.flexible_column_width(area.width));
    if rows.is_empty() {
        let subjects = if report.speed().is_some() { "mistakes or pauses" } else { "mistakes" };
        rows.push(Row::Text(Note::new(format!("✓ There are no {subjects} to look at."), Tone::Good)));
    }

    let (title, values, min_range) = match chart {
        SummaryChart::StackHeight => {
            let heights = report.stack_heights.iter().copied().map(f64::from).collect();
            ("Stack height in rows", heights, MIN_HEIGHT_RANGE_ROWS)
        }
        SummaryChart::Rating => {
            let ratings = report.review.standings.iter().map(|&rating| rating as f64).collect();
            ("The coach's rating of your position (0 is lost, 100 is ideal)", ratings, MIN_RATING_RANGE)
        }
    };
    let pieces = count_with_noun(report.piece_count() as u64, "piece");
    let dashboard = Dashboard {
        headline: report.analysis.summary.clone(),
        explanation: Some(format!("Accuracy over {pieces}: how close you came to the coach's best moves.")),
        figures: Figures::Tiles(summary_tiles(report)),
        list_rows: rows.len() as i32,
        essential_list_rows: 0,
    };
    let areas = dashboard.draw(canvas, area);
    if let Some(chart_area) = areas.chart {
        let chart = PerPieceChart {
            title,
            values,
            shows_peaks: true,
            unit: 1.0,
            min_range,
            format_value: |value| format!("{value:.0}"),
            marked_pieces,
            selected_piece: moments.get(selection.index).copied(),
            marker_meaning: "the pieces listed below",
        };
        chart.draw(canvas, chart_area.inset(1, 0));
    }
    selection.list(rows).with_columns(&COLUMNS).draw(canvas, areas.list);
}

/// Returns what is wrong with a move, in at most `width` columns, and its grade.
fn describe_mistake(report: &GameReport, piece: usize, width: i32) -> (String, Note) {
    let verdict = &report.review.verdicts[piece];
    let description = describe_move(verdict, width);
    (description, Note::new(report.review.grade_label(piece), grade_tone(verdict.grade)))
}

/// Returns how long a pause was, and the label that takes the place of a grade.
fn describe_pause(report: &GameReport, piece: usize) -> (String, Note) {
    let length = report.format_ticks(report.timing_of(piece).map_or(0, |timing| timing.hesitation_ticks));
    (format!("You paused for {length}"), Note::new("slow", Tone::Gold))
}
