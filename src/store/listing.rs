//! Records as rows of text, for the shell and the screen alike.

use super::{Record, Table};
use crate::game::RankedBy;
use crate::support::text::{clock, per_second};

/// How many games a table of scores shows.
pub const TOP: usize = 10;

pub fn score_heading(table: Table) -> String {
    let [result, other] =
        if table.ranked_by() == RankedBy::Time { ["TIME", "FAULTS"] } else { ["SCORE", "TIME"] };
    format!("{:>3}{result:>10}{:>6}{other:>10}{:>6}  DATE", "#", "LINES", "PPS")
}

pub fn score_row(rank: usize, game: &Record) -> String {
    let time = game.table().time_of(game.ticks);
    let other =
        if game.table().ranked_by() == RankedBy::Time { game.faults.to_string() } else { clock(time) };
    let speed = per_second(game.pieces, time);
    let mark = if game.interrupted { " resumed" } else { "" };
    format!(
        "{rank:>3}{:>10}{:>6}{other:>10}{speed:>6}  {}{mark}",
        game.result(),
        game.lines,
        game.local_date()
    )
}
