//! The list of all saved games, as it is loaded from `records.jsonl`.
//!
//! Each line of that file is a [`Record`]: the summary of one game, whether or not it set a high score.

use std::collections::{BTreeMap, HashSet};

use super::{Record, ScoreTable, Store, WithWarnings};

/// The results of all saved games, with one [`Record`] for each game.
#[derive(Clone, Debug, Default)]
pub struct Records {
    /// The games in the order in which they were last saved, the oldest first. An imported game is at the
    /// place of its date, since it may have been played long before it was saved.
    pub games: Vec<Record>,
}

impl Store {
    /// Loads the records of all games, with a warning if the file or some of its lines cannot be read.
    pub fn records(&self) -> WithWarnings<Records> {
        let lines: WithWarnings<Vec<Record>> = self.load_entries();
        WithWarnings { value: Records::from_lines(lines.value), warnings: lines.warnings }
    }
}

impl Records {
    /// Builds the list from the lines of the file. A game that was resumed has several lines, of which only
    /// the last counts. A game whose last line marks it as removed is left out.
    pub fn from_lines(mut lines: Vec<Record>) -> Records {
        // Going backwards, the first line with an id is that game's last. The file can be very long, so the
        // lines are then filtered in place, without copying them or their ids.
        let mut seen_ids: HashSet<&str> = HashSet::with_capacity(lines.len());
        let mut is_last_of_game = vec![false; lines.len()];
        for (index, line) in lines.iter().enumerate().rev() {
            is_last_of_game[index] = seen_ids.insert(&line.id);
        }
        let mut should_keep = is_last_of_game.into_iter();
        lines.retain(|line| should_keep.next() == Some(true) && !line.removed);
        Records { games: with_imported_games_by_date(lines) }
    }

    /// Adds a record at the end, and removes any earlier record of the same game.
    pub fn add(&mut self, record: Record) {
        self.games.retain(|other| other.id != record.id);
        self.games.push(record);
    }

    /// Returns the saved rounds of the imported match that `game` is a round of, including itself. There are
    /// none if it is not such a round, or if its match cannot be told from another.
    pub fn rounds_of_same_match(&self, game: &Record) -> Vec<Record> {
        // The rounds of a match share its date.
        let is_of_same_match = |other: &&Record| {
            other.round.is_some()
                && other.source == game.source
                && other.date == game.date
                && other.human_opponent == game.human_opponent
        };
        let rounds: Vec<Record> = self.games.iter().filter(is_of_same_match).cloned().collect();
        let round_numbers: HashSet<Option<u32>> = rounds.iter().map(|game| game.round).collect();
        if round_numbers.len() == rounds.len() { rounds } else { Vec::new() }
    }

    /// Returns the games that can be resumed, the latest first.
    pub fn unfinished(&self) -> impl Iterator<Item = &Record> {
        self.games.iter().rev().filter(|game| game.can_resume())
    }

    /// Groups the games by the high-score table that they belong to, which depends on their rules, mode,
    /// opponent and so on. Within a group the oldest comes first.
    pub fn by_table(&self) -> BTreeMap<ScoreTable<'_>, Vec<&Record>> {
        let mut groups: BTreeMap<ScoreTable, Vec<&Record>> = BTreeMap::new();
        for game in &self.games {
            groups.entry(game.score_table()).or_default().push(game);
        }
        groups
    }
}

/// Moves each imported game to just before the first game of our own that is later. Our own games keep their
/// order, which is right even if the clock has been changed between them.
fn with_imported_games_by_date(mut games: Vec<Record>) -> Vec<Record> {
    let mut imported: Vec<Record> = games.extract_if(.., |game| game.is_imported()).collect();
    if imported.is_empty() {
        return games;
    }
    // The sort is stable, so the rounds of a match stay in order.
    imported.sort_by_key(|game| game.date);
    let mut merged = Vec::with_capacity(games.len() + imported.len());
    let mut imported = imported.into_iter().peekable();
    for own_game in games {
        merged.extend(std::iter::from_fn(|| imported.next_if(|game| game.date <= own_game.date)));
        merged.push(own_game);
    }
    merged.extend(imported);
    merged
}
