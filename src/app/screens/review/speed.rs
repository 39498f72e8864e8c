//! Draws the Speed tab: the player's pauses, their wasted keys, and where the time of the game went.

use std::cmp::Reverse;

use super::dashboard::{Dashboard, PerPieceChart};
use super::headline::speed_headline;
use super::report::GameReport;
use super::tiles::speed_tiles;
use crate::app::screens::selection::Selection;
use crate::support::text::count_with_noun;
use crate::view::{Canvas, Column, Note, Rect, Row, Tone, draw_progress_bar};

/// The most pieces that are listed for their wasted keys.
const MAX_LISTED_FAULTS: usize = 20;
/// The rows of the table of where the time went, including its heading.
const BREAKDOWN_ROWS: i32 = 4;
/// The most rows that the list asks for.
const MAX_LIST_ROWS: i32 = 10;
/// The least width at which that table is beside the list. In a narrower area it is left out.
const MIN_COLUMNS_FOR_BREAKDOWN: i32 = 66;
const BREAKDOWN_LABEL_COLUMNS: i32 = 15;
const BREAKDOWN_TIME_COLUMNS: i32 = 9;
/// The smallest step of the chart's axis, and the least range that it covers.
const CHART_UNIT_SECONDS: f64 = 0.1;
const MIN_CHART_RANGE_SECONDS: f64 = 1.0;

const COLUMNS: [Column; 2] = [Column::left(""), Column::flexible("")];

/// Why a piece is listed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Problem {
    Pause,
    /// The piece took unusually long, although it had no pause.
    Slow,
    ExtraKeys,
}

/// Returns the rows of the list: every pause from the longest down, then the other slow pieces, and then
/// those pieces with a finesse fault that wasted the most keys.
fn find_problems(report: &GameReport) -> Vec<(usize, Problem)> {
    let timing = &report.timing;
    let has_only_fault = |piece: &usize| {
        timing.pieces[*piece].shorter_sequence.is_some()
            && !timing.pauses.contains(piece)
            && !timing.slow_pieces.contains(piece)
    };
    let mut faults: Vec<usize> = (0..timing.pieces.len()).filter(has_only_fault).collect();
    faults.sort_by_key(|&piece| Reverse(timing.pieces[piece].extra_key_presses));
    faults.truncate(MAX_LISTED_FAULTS);

    let mut problems = Vec::new();
    problems.extend(timing.pauses.iter().map(|&piece| (piece, Problem::Pause)));
    problems.extend(timing.slow_pieces.iter().map(|&piece| (piece, Problem::Slow)));
    problems.extend(faults.into_iter().map(|piece| (piece, Problem::ExtraKeys)));
    problems
}

/// Returns the piece in each row of the list.
pub fn listed_pieces(report: &GameReport) -> Vec<usize> {
    find_problems(report).into_iter().map(|(piece, _)| piece).collect()
}

fn describe_problem(report: &GameReport, piece: usize, problem: Problem) -> Note {
    let timing = &report.timing.pieces[piece];
    match problem {
        Problem::Pause => {
            Note::new(format!("paused for {}", report.format_ticks(timing.hesitation_ticks)), Tone::Gold)
        }
        Problem::Slow => {
            Note::new(format!("took {} in all", report.format_ticks(timing.total_ticks())), Tone::Plain)
        }
        Problem::ExtraKeys => Note::new(count_with_noun(timing.extra_key_presses, "extra key"), Tone::Plain),
    }
}

/// Returns the line under the headline, which explains the selected row. `problem` is `None` if the list is
/// empty.
fn explain(report: &GameReport, problem: Option<Problem>) -> String {
    const FINESSE: &str = "Finesse is placing a piece with the fewest keys. Each extra is a fault.";
    match problem {
        Some(Problem::Pause) => {
            let usual_wait = report.format_ticks(report.timing.usual_hesitation_ticks);
            format!("You usually wait {usual_wait} before a key, so only the rest of a pause is lost.")
        }
        Some(Problem::Slow) => {
            "This is not a pause: the time went on moving the piece or letting it fall.".to_owned()
        }
        Some(Problem::ExtraKeys) => FINESSE.to_owned(),
        None if report.rules().applies_keys_on_arrival() => FINESSE.to_owned(),
        None => "A pause is a wait before a key that is much longer than your usual one.".to_owned(),
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, report: &GameReport, selection: &Selection) {
    let timing = &report.timing;
    let problems = find_problems(report);
    let (selected_piece, selected_problem) = problems.get(selection.index).copied().unzip();
    let mut rows = Vec::new();
    let mut marked_pieces = Vec::new();
    for (piece, problem) in problems {
        let is_pause = problem == Problem::Pause;
        if is_pause || selected_piece == Some(piece) {
            marked_pieces.push((piece, if is_pause { Tone::Gold } else { Tone::Accent }));
        }
        let name = Note::new(format!("Piece {}", piece + 1), Tone::Plain);
        rows.push(Row::Item(vec![name, describe_problem(report, piece, problem)]));
    }
    if rows.is_empty() {
        rows.push(Row::Text(Note::new("✓ No piece held you up.", Tone::Good)));
    }

    let seconds = |ticks: u32| report.rules().duration_of(ticks).as_secs_f64();
    let dashboard = Dashboard {
        headline: speed_headline(report),
        explanation: explain(report, selected_problem),
        tiles: speed_tiles(report),
        chart: PerPieceChart {
            title: "Seconds per piece",
            values: timing.pieces.iter().map(|piece| seconds(piece.total_ticks())).collect(),
            unit: CHART_UNIT_SECONDS,
            min_range: MIN_CHART_RANGE_SECONDS,
            format_value: |value| format!("{value:.1}"),
            marked_pieces,
            selected_piece,
            marker_meaning: "a pause, or the selected piece",
        },
        list_rows: (rows.len() as i32).clamp(BREAKDOWN_ROWS, MAX_LIST_ROWS),
    };
    let mut list_area = dashboard.draw(canvas, area);
    if list_area.width >= MIN_COLUMNS_FOR_BREAKDOWN && list_area.height >= BREAKDOWN_ROWS {
        let (left, right) = list_area.split_left(list_area.width * 2 / 5);
        draw_time_breakdown(canvas, right.skip_columns(2).inset(1, 0), report);
        list_area = left;
    }
    selection.list(rows).with_columns(&COLUMNS).draw(canvas, list_area);
}

/// Draws a bar for each of the things that the time up to the last lock was spent on.
fn draw_time_breakdown(canvas: &mut Canvas, area: Rect, report: &GameReport) {
    let pieces = &report.timing.pieces;
    let total_ticks = report.review.final_state.stats.last_lock_tick;
    let deciding_ticks: u32 = pieces.iter().map(|piece| piece.deciding_ticks).sum();
    let moving_ticks: u32 = pieces.iter().map(|piece| piece.moving_ticks).sum();
    let waiting_ticks = total_ticks.saturating_sub(deciding_ticks + moving_ticks);
    let mut shares = vec![("Deciding", deciding_ticks), ("Moving", moving_ticks)];
    // Under most rules the next piece spawns at once, and a row that reads "0.0 s" would only puzzle.
    if report.format_ticks(waiting_ticks) != report.format_ticks(0) {
        shares.push(("Game's delays", waiting_ticks));
    }

    canvas.draw_line(area, 0, "Where the time went", canvas.tone_style(Tone::Dim));
    for (row, (label, ticks)) in (1..).zip(shares) {
        let (label_area, rest) = area.skip_rows(row).first_rows(1).split_left(BREAKDOWN_LABEL_COLUMNS);
        let (bar_area, time_area) = rest.split_right(BREAKDOWN_TIME_COLUMNS);
        canvas.draw_line(label_area, 0, label, canvas.tone_style(Tone::Plain));
        draw_progress_bar(canvas, bar_area, ticks.into(), total_ticks.into(), Tone::Accent);
        canvas.draw_right_aligned(time_area, 0, &report.format_ticks(ticks), canvas.tone_style(Tone::Strong));
    }
}
