//! How the player has done, table by table, in words for the shell and the screen alike.

use std::collections::BTreeMap;

use super::{Record, Records, Table};
use crate::game::RankedBy;
use crate::support::text::{clock, per_second};

/// How many games a table of scores shows.
pub const TOP: usize = 10;

/// The games of one table.
pub struct Summary<'a> {
    pub table: Table<'a>,
    pub games: u32,
    /// Those that rank, oldest first.
    pub ranked: Vec<&'a Record>,
}

pub fn median(mut figures: Vec<u64>) -> Option<u64> {
    figures.sort_unstable();
    Some(figures.get(figures.len().checked_sub(1)? / 2)?.midpoint(figures[figures.len() / 2]))
}

/// At most so many figures: each the median of a stretch of them.
pub fn thinned(figures: &[u64], points: usize) -> Vec<u64> {
    let stretches = figures.chunks(figures.len().div_ceil(points.max(1)).max(1));
    stretches.filter_map(|stretch| median(stretch.to_vec())).collect()
}

impl<'a> Summary<'a> {
    pub fn all(records: &'a Records) -> Vec<Summary<'a>> {
        let mut summaries: BTreeMap<Table, Summary> = BTreeMap::new();
        for game in &records.games {
            let table = game.table();
            let summary = summaries.entry(table).or_insert(Summary { table, games: 0, ranked: Vec::new() });
            summary.games += 1;
            summary.ranked.extend(game.merit().map(|_| game));
        }
        summaries.into_values().collect()
    }

    /// The games that rank; of two equal ones the earlier comes first.
    pub fn best_first(&self) -> Vec<&'a Record> {
        let mut games = self.ranked.clone();
        games.sort_by_cached_key(|game| game.merit());
        games
    }

    pub fn best(&self) -> Option<u64> {
        self.ranked.iter().min_by_key(|game| game.merit()).map(|game| game.figure())
    }

    pub fn median(&self) -> Option<u64> {
        median(self.ranked.iter().map(|game| game.figure()).collect())
    }

    pub fn progress(&self, points: usize) -> Vec<u64> {
        thinned(&Vec::from_iter(self.ranked.iter().map(|game| game.figure())), points)
    }
}

pub fn score_heading(table: Table) -> String {
    let is_race = table.ranked_by() == RankedBy::Time;
    let [result, other] = if is_race { ["TIME", "FAULTS"] } else { ["SCORE", "TIME"] };
    format!("{:>3}{result:>10}{:>6}{other:>10}{:>6}  DATE", "#", "LINES", "PPS")
}

pub fn score_row(rank: usize, game: &Record) -> String {
    let (time, is_race) = (game.time(), game.table().ranked_by() == RankedBy::Time);
    let other = if is_race { game.faults.to_string() } else { clock(time) };
    let (result, speed, date) = (game.result(), per_second(game.pieces, time), game.local_date());
    let mark = if game.interrupted { " resumed" } else { "" };
    format!("{rank:>3}{result:>10}{:>6}{other:>10}{speed:>6}  {date}{mark}", game.lines)
}
