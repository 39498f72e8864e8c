//! How the player has done, table by table, in words for the shell and the screen alike.

use super::{Record, Records, Table};
use crate::game::RankedBy;
use crate::game::rules::PanelSet;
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
    pub fn of(table: Table<'a>, games: &[&'a Record]) -> Summary<'a> {
        let ranked = games.iter().copied().filter(|game| game.merit().is_some()).collect();
        Summary { table, games: games.len() as u32, ranked }
    }

    pub fn all(records: &'a Records) -> Vec<Summary<'a>> {
        records.by_table().into_iter().map(|(table, games)| Summary::of(table, &games)).collect()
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

/// Where players go by their start level, that is shown and not their speed or finesse.
fn shows_levels(table: Table) -> bool {
    table.rule_set().panels == PanelSet::Counts
}

pub fn score_heading(table: Table) -> String {
    let is_race = table.ranked_by() == RankedBy::Time;
    let [result, other] = match is_race {
        true if shows_levels(table) => ["TIME", "SCORE"],
        true => ["TIME", "FAULTS"],
        false => ["SCORE", "TIME"],
    };
    let pace = if shows_levels(table) { "LEVEL" } else { "PPS" };
    format!("{:>3}{result:>10}{:>6}{other:>10}{pace:>6}  DATE", "#", "LINES")
}

pub fn score_row(rank: usize, game: &Record) -> String {
    let table = game.table();
    let other = match table.ranked_by() == RankedBy::Time {
        true if shows_levels(table) => game.score.to_string(),
        true => game.faults.to_string(),
        false => clock(game.time()),
    };
    let pace = match game.start_level.filter(|&start| start != game.level) {
        _ if !shows_levels(table) => per_second(game.pieces, game.time()),
        Some(start) => format!("{start}-{}", game.level),
        None => game.level.to_string(),
    };
    let (result, date) = (game.result(), game.local_date());
    let mark = if game.interrupted { " resumed" } else { "" };
    format!("{rank:>3}{result:>10}{:>6}{other:>10}{pace:>6}  {date}{mark}", game.lines)
}
