//! Draws the Speed tab: the pace and the splits of the game, what held the player up, and what that cost.

use super::bars::{Bar, draw_bars};
use super::dashboard::{Dashboard, Figures, PerPieceChart, TABLE_ID, split_off_side_panel};
use super::delays::{Delay, DelayKind};
use super::report::GameReport;
use super::tiles::speed_tiles;
use crate::app::screens::selection::Selection;
use crate::coach::{GameSpeed, Split};
use crate::support::text::{capitalise, format_clock};
use crate::view::{Canvas, Column, List, Note, Rect, Row, Tone};

/// The most rows that the list asks for.
const MAX_LIST_ROWS: i32 = 12;
/// The most pauses and misdrops that the chart marks.
const MAX_MARKERS: usize = 8;
/// The rows of the table of how the time was spent, including its title.
const TIME_SPENT_ROWS: i32 = 4;
/// The smallest step of the charts' axes, and the least range that they cover.
const CHART_UNIT: f64 = 0.1;
const MIN_CHART_RANGE: f64 = 1.0;

const COLUMNS: [Column; 3] =
    [Column::left("Piece"), Column::flexible("Delay"), Column::right("Lost").optional()];
const SPLIT_COLUMNS: [Column; 4] =
    [Column::right("Lines"), Column::right("Time"), Column::right("PPS"), Column::right("On best")];

/// What the chart shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SpeedChart {
    Pace,
    SecondsPerPiece,
}

impl SpeedChart {
    pub fn other(self) -> SpeedChart {
        match self {
            SpeedChart::Pace => SpeedChart::SecondsPerPiece,
            SpeedChart::SecondsPerPiece => SpeedChart::Pace,
        }
    }
}

pub struct SpeedTab<'a> {
    pub report: &'a GameReport,
    pub speed: &'a GameSpeed,
    /// The rows of the list.
    pub delays: &'a [Delay],
    pub selection: &'a Selection,
}

impl SpeedTab<'_> {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, chart: SpeedChart) {
        let loss_bars = self.loss_bars();
        // Both the list and the bars beside it have a row of headings.
        let bar_rows = loss_bars.len() as i32 + 1;
        let dashboard = Dashboard {
            headline: self.speed.summarise(self.report.final_game()),
            explanation: Some(self.explanation()),
            figures: Figures::Tiles(speed_tiles(self.report, self.speed)),
            list_rows: (self.delays.len() as i32 + 1).clamp(bar_rows, MAX_LIST_ROWS),
            essential_list_rows: bar_rows,
        };
        let areas = dashboard.draw(canvas, area);
        if let Some(chart_area) = areas.chart {
            let (chart_area, side_panel) = split_off_side_panel(chart_area);
            self.chart(chart).draw(canvas, chart_area.inset(1, 0));
            if let Some(side_panel) = side_panel {
                self.draw_splits_and_time_spent(canvas, side_panel);
            }
        }

        let (list_area, side_panel) = split_off_side_panel(areas.list);
        if let Some(side_panel) = side_panel {
            let total_ticks = loss_bars.iter().map(|bar| bar.amount).sum();
            let title = format!("Time lost: {}", self.report.format_ticks(total_ticks));
            draw_bars(canvas, side_panel, &title, &loss_bars, total_ticks);
        }
        if self.delays.is_empty() {
            List::new(vec![Row::Text(Note::new("✓ No piece held you up.", Tone::Good))])
                .draw(canvas, list_area);
        } else {
            let rows = self.delays.iter().map(|delay| self.row(delay)).collect();
            self.selection.list(rows).with_columns(&COLUMNS).draw(canvas, list_area);
        }
    }

    fn row(&self, delay: &Delay) -> Row {
        Row::Item(vec![
            Note::new((delay.piece + 1).to_string(), Tone::Plain),
            Note::new(delay.describe(self.report, self.speed), delay.tone()),
            Note::new(delay.format_cost(self.report), Tone::Strong),
        ])
    }

    /// Returns the line under the headline, which explains the selected row.
    fn explanation(&self) -> String {
        match self.delays.get(self.selection.index) {
            Some(delay) => delay.explain(self.report, self.speed),
            None => "A pause is a wait before a key that is much longer than your usual one.".to_owned(),
        }
    }

    fn chart(&self, chart: SpeedChart) -> PerPieceChart {
        let (title, values) = match chart {
            SpeedChart::Pace => ("Pace in pieces per second", self.speed.pace.clone()),
            SpeedChart::SecondsPerPiece => {
                let seconds = |ticks: u32| self.report.rules().duration_of(ticks).as_secs_f64();
                let pieces = self.speed.timing.pieces.iter();
                ("Seconds per piece", pieces.map(|piece| seconds(piece.total_ticks())).collect())
            }
        };
        let selected = self.delays.get(self.selection.index);
        let is_notable =
            |delay: &&Delay| matches!(delay.kind, DelayKind::Pause { .. } | DelayKind::Misdrop(_));
        let marked = selected.into_iter().chain(self.delays.iter().filter(is_notable).take(MAX_MARKERS));
        PerPieceChart {
            title,
            values,
            shows_peaks: chart == SpeedChart::SecondsPerPiece,
            unit: CHART_UNIT,
            min_range: MIN_CHART_RANGE,
            format_value: |value| format!("{value:.1}"),
            marked_pieces: marked.map(|delay| (delay.piece, delay.tone())).collect(),
            selected_piece: selected.map(|delay| delay.piece),
            marker_meaning: "delays",
        }
    }

    fn loss_bars(&self) -> Vec<Bar> {
        let losses = &self.speed.losses;
        let greatest_cause = losses.greatest_cause();
        let causes = self.speed.possible_causes(self.report.final_game()).into_iter();
        causes
            .map(|cause| {
                let tone = if greatest_cause == Some(cause) { Tone::Warning } else { Tone::Accent };
                self.time_bar(&capitalise(cause.name()), losses.lost_ticks(cause), tone)
            })
            .collect()
    }

    fn time_bar(&self, label: &str, ticks: u32, tone: Tone) -> Bar {
        Bar { label: label.to_owned(), amount: ticks, value: self.report.format_ticks(ticks), tone }
    }

    fn draw_splits_and_time_spent(&self, canvas: &mut Canvas, mut area: Rect) {
        let splits = &self.speed.splits;
        if !splits.is_empty() {
            let has_best = splits.iter().any(|split| split.best_end_tick.is_some());
            let column_count = if has_best { SPLIT_COLUMNS.len() } else { SPLIT_COLUMNS.len() - 1 };
            let rows = splits.iter().map(|split| self.split_row(split)).collect();
            // A list has margins of its own.
            let list_area = area.inset(-1, 0);
            let below = List::new(rows)
                .with_columns(&SPLIT_COLUMNS[..column_count])
                .with_id(TABLE_ID)
                .draw(canvas, list_area);
            area = below.inset(1, 0).skip_rows(1);
        }
        if area.height >= TIME_SPENT_ROWS {
            self.draw_time_spent(canvas, area);
        }
    }

    fn split_row(&self, split: &Split) -> Row {
        let rules = self.report.rules();
        let mut cells = vec![
            Note::new(split.lines.to_string(), Tone::Plain),
            Note::new(format_clock(rules.duration_of(split.end_tick)), Tone::Strong),
            Note::new(format!("{:.2}", split.pieces_per_second), Tone::Plain),
        ];
        if let Some(seconds) = split.seconds_behind_best(rules) {
            cells.push(Note::new(
                format!("{seconds:+.2}"),
                if seconds > 0.0 { Tone::Bad } else { Tone::Good },
            ));
        }
        Row::Item(cells)
    }

    /// Draws a bar for each of the things that the time up to the last lock was spent on.
    fn draw_time_spent(&self, canvas: &mut Canvas, area: Rect) {
        let pieces = &self.speed.timing.pieces;
        let total_ticks = self.report.review.final_state.stats.last_lock_tick;
        let deciding_ticks: u32 = pieces.iter().map(|piece| piece.deciding_ticks).sum();
        let moving_ticks: u32 = pieces.iter().map(|piece| piece.moving_ticks).sum();
        let waiting_ticks = total_ticks.saturating_sub(deciding_ticks + moving_ticks);
        let mut bars = vec![
            self.time_bar("Deciding", deciding_ticks, Tone::Accent),
            self.time_bar("Moving", moving_ticks, Tone::Accent),
        ];
        // Under most rules the next piece spawns at once, and a row that reads "0.0 s" would only puzzle.
        if self.report.format_ticks(waiting_ticks) != self.report.format_ticks(0) {
            bars.push(self.time_bar("Game's delays", waiting_ticks, Tone::Accent));
        }
        draw_bars(canvas, area, "Where the time went", &bars, total_ticks);
    }
}
