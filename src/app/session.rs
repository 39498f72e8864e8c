//! One game of the player's, from the choice of it to its record.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::App;
use crate::game::{Game, Mode, Phase, Rules, Setup};
use crate::replay::Recording;
use crate::store::{Ending, Job, Record, Standing, Table, VERSION};

/// What the player asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    pub level: u32,
    pub seed: Option<u64>,
}

impl Choice {
    pub fn table(&self) -> Table<'static> {
        Table { seed: self.seed.filter(|_| !self.mode.daily), rules: self.rules.name, mode: self.mode.name }
    }
}

/// The UTC date as the number YYYYMMDD.
fn daily_seed(now: Timestamp) -> u64 {
    let date = now.to_zoned(TimeZone::UTC).date();
    date.year() as u64 * 10_000 + date.month() as u64 * 100 + date.day() as u64
}

pub struct Session {
    pub choice: Choice,
    pub recording: Recording,
    pub standing: Standing,
    id: String,
    /// The revision of the records that the standing was drawn from.
    revision: Option<u64>,
}

impl Session {
    pub fn new(choice: Choice, app: &App) -> Session {
        let Choice { rules, mode, level, .. } = choice;
        let seed =
            if mode.daily { daily_seed(Timestamp::now()) } else { choice.seed.unwrap_or_else(rand::random) };
        let setup = Setup { rules, mode, level, seed, tuning: app.config.tuning(), ..Setup::default() };
        let id = format!("{:016x}", rand::random::<u64>());
        Session {
            choice,
            recording: Recording::new(setup),
            standing: Standing::default(),
            id,
            revision: None,
        }
    }

    pub fn game(&self) -> &Game {
        &self.recording.round.game
    }

    /// Lets time or keys act on the game, and records it if that ends it.
    pub fn change(&mut self, app: &mut App, change: impl FnOnce(&mut Recording)) {
        if !self.game().is_over() {
            change(&mut self.recording);
            match self.game().phase {
                Phase::Lost => self.keep(Ending::Lost, app),
                Phase::Won => self.keep(Ending::Won, app),
                _ => {}
            }
        }
        self.follow_records(app);
    }

    pub fn follow_records(&mut self, app: &App) {
        if self.revision.replace(app.records.revision) != Some(app.records.revision) {
            self.standing = app.records.standing(self.choice.table(), &self.id);
        }
    }

    /// Records a game that is left before its end.
    pub fn leave(&self, ending: Ending, app: &mut App) {
        if !self.game().is_over() {
            self.keep(ending, app);
        }
    }

    fn keep(&self, ending: Ending, app: &mut App) {
        let (round, game, table) = (&self.recording.round, self.game(), self.choice.table());
        if game.pieces == 0 {
            return;
        }
        let mut record = Record {
            version: VERSION,
            id: self.id.clone(),
            date: Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default(),
            rules: table.rules.to_owned(),
            mode: table.mode.to_owned(),
            seed: table.seed,
            ending,
            score: game.score,
            lines: game.lines,
            level: game.level(),
            pieces: game.pieces,
            ticks: game.ticks,
            keys: round.keys,
            faults: round.faults,
            custom: self.recording.replay.setup.is_custom(),
            splits: Vec::new(),
        };
        let best = self.standing.best.as_ref().and_then(Record::merit);
        if record.merit().is_some_and(|merit| best.is_none_or(|best| merit < best)) {
            record.splits = round.splits.clone();
        }
        app.records.add(record.clone());
        app.keeper.send(Job::Keep(record));
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_daily_seed_is_the_date_in_utc() {
        assert_eq!(super::daily_seed("2027-03-01T01:00:00+09:00".parse().unwrap()), 20270228);
    }
}
