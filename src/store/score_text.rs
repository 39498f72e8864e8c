//! Formats the lines of a high-score table, for the `modoki scores` command and the Best scores tab.
//!
//! ```text
//!   #      TIME LINES    FAULTS  PIECES/S  DATE
//!   1   1:05.20    40         3      1.55  2025-01-31 23:59
//! ```
//!
//! PIECES/S is pieces per second. Faults are key presses beyond the fewest that would have placed the same
//! pieces.
//!
//! A [`ScoreTable`] identifies a table by its rules, mode and so on. A [`Record`] is one game's saved result.

use std::fmt::Display;

use super::{Record, ScoreTable};
use crate::game::RankedBy;
use crate::game::rules::PanelSet;
use crate::support::text::{format_clock, per_second};

/// The statistic in the fourth column, which complements the one that the games are ranked by.
enum SecondaryColumn {
    Time,
    Score,
    Faults,
}

fn secondary_column(table: ScoreTable) -> SecondaryColumn {
    if !is_ranked_by_time(table) {
        SecondaryColumn::Time
    } else if has_nes_columns(table) {
        SecondaryColumn::Score
    } else {
        SecondaryColumn::Faults
    }
}

fn is_ranked_by_time(table: ScoreTable) -> bool {
    table.ranked_by() == RankedBy::Time
}

/// Returns whether the table shows levels and scores in place of speed and faults. That is so for rules that
/// show NES-style statistics beside the board, whose players compare games by the level that they started at.
fn has_nes_columns(table: ScoreTable) -> bool {
    table.rule_set().side_panels == PanelSet::Nes
}

/// Returns the headings of the columns between a game's rank and its date. The first is what the games are
/// ranked by.
pub fn score_column_headings(table: ScoreTable) -> [&'static str; 4] {
    let time_or_score = if is_ranked_by_time(table) { "TIME" } else { "SCORE" };
    let secondary = match secondary_column(table) {
        SecondaryColumn::Time => "TIME",
        SecondaryColumn::Score => "SCORE",
        SecondaryColumn::Faults => "FAULTS",
    };
    let pps_or_level = if has_nes_columns(table) { "LEVEL" } else { "PIECES/S" };
    [time_or_score, "LINES", secondary, pps_or_level]
}

/// Returns what a game has under each of the [`score_column_headings`].
pub fn score_column_values(game: &Record) -> [String; 4] {
    let table = game.score_table();
    let secondary = match secondary_column(table) {
        SecondaryColumn::Time => format_clock(game.time()),
        SecondaryColumn::Score => game.score.to_string(),
        SecondaryColumn::Faults => game.faults.to_string(),
    };
    let pps_or_level =
        if has_nes_columns(table) { level_range(game) } else { per_second(game.pieces, game.time()) };
    [game.format_result(), game.lines.to_string(), secondary, pps_or_level]
}

/// Returns the line with the column headings of a table.
pub fn score_heading(table: ScoreTable) -> String {
    align_columns("#", score_column_headings(table), "DATE")
}

/// Returns the line for one saved game. `rank` is its position in the table, where 1 is the best.
pub fn score_row(rank: usize, game: &Record) -> String {
    let mut date = game.local_date_and_time();
    // `interrupted` means that a game in a timed mode, such as sprint or ultra, was left and later resumed,
    // not played in one go.
    if game.interrupted {
        date += " resumed";
    }
    align_columns(&rank.to_string(), score_column_values(game), &date)
}

/// Formats the first and the last level of a game as `18-21`, or only the last if the first is the same or
/// unknown.
fn level_range(game: &Record) -> String {
    match game.start_level {
        Some(start_level) if start_level != game.level => format!("{start_level}-{}", game.level),
        Some(_) | None => game.level.to_string(),
    }
}

fn align_columns(rank: &str, statistics: [impl Display; 4], date: &str) -> String {
    let [time_or_score, lines, secondary, pps_or_level] = statistics;
    format!("{rank:>3} {time_or_score:>9} {lines:>5} {secondary:>9} {pps_or_level:>9}  {date}")
}
