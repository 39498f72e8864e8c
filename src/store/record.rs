//! What is remembered of each game, and how games rank.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Lost,
    Quit,
    Restarted,
}

/// One line of the records file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub version: u32,
    pub id: String,
    pub date: Timestamp,
    #[serde(flatten)]
    pub table: Table,
    pub ending: Ending,
    pub score: u64,
    pub lines: u32,
    pub level: u32,
    pub pieces: u32,
    pub ticks: u32,
}

/// Games compete only within one table.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Table {
    pub rules: String,
    /// Only if the player chose it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
}

impl Table {
    pub fn title(&self) -> String {
        let seed = self.seed.map(|seed| format!(", seed {seed}")).unwrap_or_default();
        crate::text::printable(&format!("{}{seed}", self.rules))
    }
}

/// Every game on record, oldest first.
#[derive(Debug, Default)]
pub struct Records(pub Vec<Record>);

impl Records {
    pub fn into_games(self) -> impl Iterator<Item = Record> {
        self.0.into_iter()
    }
    /// Takes the place of an earlier record of the same game.
    pub fn add(&mut self, record: Record) {
        self.0.retain(|other| other.id != record.id);
        self.0.push(record);
    }

    /// Best first; of two equal games the earlier.
    pub fn tables(&self) -> BTreeMap<&Table, Vec<&Record>> {
        let mut tables: BTreeMap<&Table, Vec<&Record>> = BTreeMap::new();
        for record in &self.0 {
            tables.entry(&record.table).or_default().push(record);
        }
        tables.values_mut().for_each(|games| games.sort_by_key(|record| Reverse(record.score)));
        tables
    }
}
