//! Records as rows of text, for the shell and the screen alike.

use super::{Record, Table};
use crate::game::RankedBy;
use crate::support::text::{clock, per_second};

/// How many games a table of scores shows.
pub const TOP: usize = 10;

pub fn score_heading(table: Table) -> String {
    let is_race = table.ranked_by() == RankedBy::Time;
    let [result, other] = if is_race { ["TIME", "FAULTS"] } else { ["SCORE", "TIME"] };
    format!("{:>3}{result:>10}{:>6}{other:>10}{:>6}  DATE", "#", "LINES", "PPS")
}

pub fn score_row(rank: usize, game: &Record) -> String {
    let (time, is_race) = (game.table().time_of(game.ticks), game.table().ranked_by() == RankedBy::Time);
    let other = if is_race { game.faults.to_string() } else { clock(time) };
    let (result, speed, date) = (game.result(), per_second(game.pieces, time), game.local_date());
    let mark = if game.interrupted { " resumed" } else { "" };
    format!("{rank:>3}{result:>10}{:>6}{other:>10}{speed:>6}  {date}{mark}", game.lines)
}
