//! What the Progress tab says about one set of games, and how it is drawn.
//!
//! ```text
//! Your last 10 times averaged 7.4 s faster than the previous 10.            the headline
//! 35 games (32 completed, 3 lost). Best 1:00.74, typical 1:09.72.           the totals
//! ╭─── TIME ───╮╭─ ACCURACY ─╮╭─ PIECES/S ─╮                                a tile for each measure
//! The average time of your last 10 completed games. Lower is better.        the selected measure
//! 1:30 ┤ •⠢⢄⡀  •                                                            and its chart
//! ```
//!
//! The report on opponents has a table of wins and losses in place of the tiles and the chart.

use std::cmp::Ordering;

use jiff::{Timestamp, Zoned};

use super::dates::format_day;
use super::layout::draw_empty_state;
use crate::app::TrendChart;
use crate::app::screens::selection::Selection;
use crate::coach::{Comparison, GameHistory, Metric, RoundsAgainst};
use crate::support::names::adjacent_index;
use crate::support::text::percent;
use crate::view::{
    Canvas, Column, Note, Rect, Row, StatTile, Tone, draw_notes, draw_stat_tiles, first_that_fits, text_width,
};

/// The least height of a report that has the totals under its headline.
const MIN_ROWS_FOR_TOTALS: i32 = 15;
/// The least height of a report that has an empty row above its tiles.
const MIN_ROWS_FOR_GAP_ABOVE_TILES: i32 = 16;
/// The least height of a report that has empty rows between all its parts.
const MIN_ROWS_FOR_GAPS: i32 = 22;
/// The most tiles that have room for their full wording in a window of the usual width.
const MAX_WIDE_TILE_COUNT: usize = 4;
/// The columns for a remark in each of the six tiles of a versus table, in a window of the usual width.
const NARROW_REMARK_COLUMNS: i32 = 10;
const WIN_RATE_BAR_COLUMNS: usize = 24;

pub struct Report {
    /// The one sentence that says how the player is doing.
    headline: String,
    /// The number of games and how they ended, and then the best and the typical result if there are any.
    totals: Vec<String>,
    details: Details,
}

enum Details {
    /// There is a tile for each measure, in the same order.
    Measures {
        tiles: Vec<StatTile>,
        measures: Vec<Measure>,
    },
    Opponents {
        rows: Vec<Row>,
        selection: Selection,
    },
}

/// What is shown below the tiles while one of them is selected.
struct Measure {
    explanation: String,
    chart: TrendChart,
    /// When the first and the last game in the chart were played, or `None` if there are none.
    dates: Option<[Timestamp; 2]>,
}

impl Report {
    pub fn on_games(history: &GameHistory) -> Report {
        let mut tiles = Vec::new();
        let mut measures = Vec::new();
        let metrics = history.metrics();
        let is_narrow = metrics.len() > MAX_WIDE_TILE_COUNT;
        for metric in metrics {
            let trend = history.trend(metric);
            let comparison = trend.comparison();
            tiles.push(tile(history, metric, comparison, is_narrow));
            let mut explanation = history.explain(metric, comparison);
            if metric == Metric::Accuracy
                && let Some(omission) = history.describe_outdated_reviews()
            {
                explanation = format!("{explanation} {omission}");
            }
            measures.push(Measure {
                explanation,
                chart: TrendChart::new(history, metric),
                dates: trend
                    .games
                    .first()
                    .zip(trend.games.last())
                    .map(|(first, last)| [first.date, last.date]),
            });
        }
        Report {
            headline: history.headline(),
            totals: [Some(history.totals()), history.describe_best_and_median()]
                .into_iter()
                .flatten()
                .collect(),
            details: Details::Measures { tiles, measures },
        }
    }

    pub fn on_opponents(history: &GameHistory) -> Report {
        let results = history.results_by_opponent();
        let rows =
            results.iter().map(|(opponent, rounds)| opponent_row(opponent.to_string(), *rounds)).collect();
        Report {
            headline: history.describe_rounds().unwrap_or_default(),
            totals: Vec::new(),
            details: Details::Opponents { rows, selection: Selection::default() },
        }
    }

    /// Returns what Left and Right choose, or `None` if there is nothing to choose from.
    pub fn arrow_key_hint(&self) -> Option<&'static str> {
        match &self.details {
            Details::Measures { .. } => Some("measure"),
            Details::Opponents { rows, .. } => (rows.len() > 1).then_some("opponent"),
        }
    }

    /// Moves `measure_index` to the next or the previous measure. A report on opponents moves through its
    /// table instead, which may be too long for the window.
    pub fn step(&mut self, measure_index: &mut usize, forward: bool) {
        match &mut self.details {
            Details::Measures { measures, .. } => {
                let shown_index = (*measure_index).min(measures.len() - 1);
                *measure_index = adjacent_index(shown_index, measures.len(), forward);
            }
            Details::Opponents { rows, selection } => {
                selection.index = adjacent_index(selection.index, rows.len(), forward);
            }
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, measure_index: usize, now: &Zoned) {
        let gap_rows = if area.height >= MIN_ROWS_FOR_GAPS { 1 } else { 0 };
        let mut sentences = vec![Note::new(&self.headline, Tone::Strong)];
        if area.height >= MIN_ROWS_FOR_TOTALS
            && let Some(game_counts) = self.totals.first()
        {
            let all_totals = self.totals.join(" ");
            let totals = first_that_fits(&[&all_totals, game_counts], area.inset(1, 0).width);
            sentences.push(Note::new(totals, Tone::Dim));
        }
        let free = draw_text(canvas, area.skip_rows(gap_rows), &sentences);

        match &self.details {
            Details::Measures { tiles, measures } => {
                let rows_above_tiles = if area.height >= MIN_ROWS_FOR_GAP_ABOVE_TILES { 1 } else { 0 };
                let selected = measure_index.min(measures.len() - 1);
                let below_tiles =
                    draw_stat_tiles(canvas, free.skip_rows(rows_above_tiles), tiles, Some(selected));
                measures[selected].draw(canvas, below_tiles, gap_rows, now);
            }
            Details::Opponents { rows, selection } => {
                const COLUMNS: [Column; 5] = [
                    Column::flexible("OPPONENT"),
                    Column::right("WON"),
                    Column::right("LOST"),
                    Column::right("WIN RATE").optional(),
                    Column::left("").optional(),
                ];
                let list = selection.list(rows.clone());
                list.with_columns(&COLUMNS).with_focus(false).draw(canvas, free.skip_rows(1));
            }
        }
    }
}

impl Measure {
    fn draw(&self, canvas: &mut Canvas, area: Rect, gap_rows: i32, now: &Zoned) {
        let Some(dates) = self.dates else {
            draw_empty_state(canvas, area, "Nothing to chart yet", &self.explanation);
            return;
        };
        let below_explanation = draw_text(canvas, area, &[Note::new(&self.explanation, Tone::Dim)]);
        let chart_area = below_explanation.inset(1, gap_rows);
        self.chart.draw(canvas, chart_area, dates.map(|date| format_day(date, now)));
    }
}

/// Draws sentences in line with the titles of the tabs, and returns the part of `area` below them.
fn draw_text(canvas: &mut Canvas, area: Rect, notes: &[Note]) -> Rect {
    draw_notes(canvas, area.inset(1, 0), notes).inset(-1, 0)
}

fn tile(history: &GameHistory, metric: Metric, comparison: Option<Comparison>, is_narrow: bool) -> StatTile {
    let label = match metric {
        Metric::Result | Metric::WinRate | Metric::Accuracy => history.metric_name(metric).to_uppercase(),
        Metric::Attack => "APM".to_owned(),
        Metric::AttackPerPiece => "APP".to_owned(),
        Metric::Speed => "PIECES/S".to_owned(),
        Metric::Finesse if is_narrow => "FAULTS".to_owned(),
        Metric::Finesse => "EXTRA KEYS".to_owned(),
    };
    let unit = match metric {
        Metric::Finesse if is_narrow => "per 100",
        Metric::Finesse => "per 100 pieces",
        Metric::Result
        | Metric::WinRate
        | Metric::Attack
        | Metric::AttackPerPiece
        | Metric::Accuracy
        | Metric::Speed => "",
    };
    let Some(comparison) = comparison else {
        return StatTile { label, value: "-".to_owned(), unit, remark: Note::new("none yet", Tone::Dim) };
    };
    let remark = match comparison.earlier {
        Some(earlier) => {
            let earlier = history.format_value(metric, earlier);
            let earlier = if is_narrow { describe_briefly(&earlier) } else { format!("from {earlier}") };
            let is_lower_better = history.is_lower_better(metric);
            let tone = |is_better: bool| if is_better { Tone::Good } else { Tone::Bad };
            match comparison.direction() {
                Ordering::Greater => Note::new(format!("▲ {earlier}"), tone(!is_lower_better)),
                Ordering::Less => Note::new(format!("▼ {earlier}"), tone(is_lower_better)),
                Ordering::Equal => Note::new("steady", Tone::Dim),
            }
        }
        None => Note::new("one game", Tone::Dim),
    };
    StatTile { label, value: history.format_value(metric, comparison.recent), unit, remark }
}

/// Describes an earlier value for a narrow tile, as in "was 45.3". A long value loses its decimals.
fn describe_briefly(earlier: &str) -> String {
    let columns_after_arrow = NARROW_REMARK_COLUMNS - text_width("▲ ");
    let (whole_part, _decimals) = earlier.split_once('.').unwrap_or((earlier, ""));
    first_that_fits(&[&format!("was {earlier}"), &format!("was {whole_part}")], columns_after_arrow)
        .to_owned()
}

fn opponent_row(name: String, rounds: RoundsAgainst) -> Row {
    let win_percent = percent(rounds.wins, rounds.wins + rounds.losses);
    let won_columns = win_percent as usize * WIN_RATE_BAR_COLUMNS / 100;
    let bar = "━".repeat(won_columns) + &"·".repeat(WIN_RATE_BAR_COLUMNS - won_columns);
    Row::Item(vec![
        Note::new(name, Tone::Plain),
        Note::new(rounds.wins.to_string(), Tone::Good),
        Note::new(rounds.losses.to_string(), Tone::Bad),
        Note::new(format!("{win_percent}%"), Tone::Strong),
        Note::new(bar, Tone::Good),
    ])
}
