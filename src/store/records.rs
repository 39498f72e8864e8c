//! Every game on record, and where one stands among the others.

use std::collections::{BTreeMap, HashSet};

use super::record::Record;
use super::table::Table;

/// Every game on record, oldest first.
#[derive(Debug, Default)]
pub struct Records {
    pub games: Vec<Record>,
}

impl Records {
    /// From the lines of the file, of which a game's last wins.
    pub fn of_lines(mut games: Vec<Record>) -> Records {
        let mut seen: HashSet<&str> = HashSet::with_capacity(games.len());
        let mut is_last: Vec<bool> = games.iter().rev().map(|game| seen.insert(&game.id)).collect();
        games.retain(|_| is_last.pop() == Some(true));
        Records { games }
    }

    /// Takes the place of an earlier record of the same game.
    pub fn add(&mut self, record: Record) {
        self.games.retain(|other| other.id != record.id);
        self.games.push(record);
    }

    /// Those that can be resumed, the latest first.
    pub fn unfinished(&self) -> impl Iterator<Item = &Record> {
        self.games.iter().rev().filter(|game| game.can_resume())
    }

    /// Within each table the oldest come first.
    pub fn by_table(&self) -> BTreeMap<Table<'_>, Vec<&Record>> {
        let mut tables: BTreeMap<Table, Vec<&Record>> = BTreeMap::new();
        for game in &self.games {
            tables.entry(game.table()).or_default().push(game);
        }
        tables
    }

    /// Where one game stands among the others of its table, without sorting them.
    pub fn standing(&self, table: Table, id: &str) -> Placing {
        let in_table = self.games.iter().filter(|game| game.table() == table);
        let ranked: Vec<(u64, &Record)> = in_table.filter_map(|game| Some((game.merit()?, game))).collect();
        let best = ranked.iter().filter(|(_, game)| game.id != id).min_by_key(|(merit, _)| merit);
        let own = ranked.iter().find(|(_, game)| game.id == id);
        Placing {
            best: best.map(|&(_, game)| game.clone()),
            rank: own.map(|(own, _)| ranked.iter().filter(|(merit, _)| merit <= own).count()),
            ranked: ranked.len(),
            why_unranked: self.games.iter().rfind(|game| game.id == id).and_then(Record::why_unranked),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Placing {
    /// The best of the other games.
    pub best: Option<Record>,
    /// None until the game is on record, and if it does not rank.
    pub rank: Option<usize>,
    /// How many games of the table rank.
    pub ranked: usize,
    pub why_unranked: Option<&'static str>,
}
