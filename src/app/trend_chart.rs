//! The chart of one measure over the player's games, for the History screen and the `stats` command.
//!
//! Each game is a dot, and a moving average is a line. The games are evenly spaced, the oldest on the left.

use std::ops::Range;

use crate::coach::{GameHistory, Metric};
use crate::support::text::with_commas;
use crate::view::{Canvas, Chart, ChartLine, ChartPoint, Rect};

/// The fewest games that have a line through them.
const MIN_GAMES_FOR_AVERAGE: usize = 3;
/// Dots that were closer together than this would hide the line.
const MIN_COLUMNS_PER_DOT: i32 = 2;
/// The vertical axis covers at least this fraction of the highest value, so that a small difference looks
/// small.
const MIN_RANGE_FRACTION: f64 = 0.25;
/// The vertical axis also covers at least this many of its units.
const MIN_RANGE_UNITS: f64 = 4.0;
const SECONDS_PER_MINUTE: u64 = 60;

/// What the values of a chart are.
#[derive(Clone, Copy)]
enum Unit {
    Seconds,
    Percent,
    Tenths,
    Hundredths,
    Count,
}

impl Unit {
    fn format(self, value: f64) -> String {
        let value = value.round() as u64;
        match self {
            Unit::Seconds => format!("{}:{:02}", value / SECONDS_PER_MINUTE, value % SECONDS_PER_MINUTE),
            Unit::Percent => format!("{value}%"),
            Unit::Tenths => format!("{}.{}", value / 10, value % 10),
            Unit::Hundredths => format!("{}.{:02}", value / 100, value % 100),
            Unit::Count => with_commas(value),
        }
    }
}

pub struct TrendChart {
    /// The value in each game, the oldest first.
    values: Vec<f64>,
    unit: Unit,
}

impl TrendChart {
    pub fn new(history: &GameHistory, metric: Metric) -> TrendChart {
        let trend = history.trend(metric);
        let unit = match metric {
            Metric::Result if history.is_race() => Unit::Seconds,
            Metric::Result | Metric::Finesse => Unit::Count,
            Metric::WinRate | Metric::Accuracy => Unit::Percent,
            Metric::Attack => Unit::Tenths,
            Metric::AttackPerPiece | Metric::Speed => Unit::Hundredths,
        };
        let values = match unit {
            Unit::Seconds => trend.games.iter().map(|game| game.time().as_secs_f64()).collect(),
            Unit::Percent | Unit::Tenths | Unit::Hundredths | Unit::Count => {
                trend.values.iter().map(|&value| value as f64).collect()
            }
        };
        TrendChart { values, unit }
    }

    /// Draws the chart in `area`. `end_labels` are the dates of its first and its last game.
    ///
    /// If there are too many games, only evenly spaced ones get a dot, starting from the latest. The line
    /// still takes every game into account.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, end_labels: [String; 2]) {
        let game_count = self.values.len();
        let max_dot_count = (area.width / MIN_COLUMNS_PER_DOT).max(1) as usize;
        let games_per_dot = game_count.div_ceil(max_dot_count).max(1);
        let mut indices: Vec<usize> = (0..game_count).rev().step_by(games_per_dot).collect();
        indices.reverse();

        let dot = |&index: &usize| ChartPoint { x: index as f64, y: self.values[index] };
        let average = |&index: &usize| {
            let nearby = &self.values[averaged_games(index, game_count)];
            ChartPoint { x: index as f64, y: nearby.iter().sum::<f64>() / nearby.len() as f64 }
        };
        let has_line = game_count >= MIN_GAMES_FOR_AVERAGE;
        let highest = indices.iter().map(|&index| self.values[index]).fold(0.0, f64::max);
        let chart = Chart {
            lines: Vec::from_iter(has_line.then(|| ChartLine::new(indices.iter().map(average).collect()))),
            points: indices.iter().map(dot).collect(),
            markers: Vec::new(),
            unit: 1.0,
            can_start_at_half_step: false,
            min_range: (highest * MIN_RANGE_FRACTION).max(MIN_RANGE_UNITS),
            format_value: &|value| self.unit.format(value),
            end_labels,
            caption: has_line.then_some(["one game", "average"]),
        };
        chart.draw(canvas, area);
    }
}

/// Returns the indices of the games that the line averages at the game `index`. They lie on both sides of it,
/// and a longer history has more of them, so that its line stays smooth.
fn averaged_games(index: usize, game_count: usize) -> Range<usize> {
    /// A short history has a third of its games on each side, up to this many.
    const USUAL_GAMES_PER_SIDE: usize = 4;
    /// A long history has one in this many of its games on each side.
    const LONG_HISTORY_DIVISOR: usize = 20;
    let games_per_side = (game_count / 3).min(USUAL_GAMES_PER_SIDE).max(game_count / LONG_HISTORY_DIVISOR);
    index.saturating_sub(games_per_side)..(index + games_per_side + 1).min(game_count)
}
