//! One game of the player's, from the choice of it to its record.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::App;
use crate::game::rules::MODERN;
use crate::game::{Game, Mode, Rules, Setup};
use crate::replay::{Mark, Recording, Replay};
use crate::store::{self, Ending, Job, Record, Standing, Store, Table};

/// With the longest sleep of a game and the disk's time, well under five seconds.
const CHECKPOINT_TICKS: u32 = 300;

/// What the player asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Choice {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    pub level: u32,
    pub seed: Option<u64>,
    /// 0 for another program.
    pub opponent: u32,
}

impl Choice {
    /// With the rules that the mode needs, if these do not suit it.
    pub fn suited(self) -> Choice {
        Choice { rules: if self.mode.check(self.rules).is_ok() { self.rules } else { &MODERN }, ..self }
    }

    pub fn replay(self) -> Replay {
        let Choice { rules, mode, level, seed, opponent } = self.suited();
        let seed = if mode.daily { daily_seed(Timestamp::now()) } else { seed.unwrap_or_else(rand::random) };
        let setup = Setup { rules, mode, level, seed, ..Setup::default() };
        Replay { opponent: mode.has_rival().then_some(opponent.into()), ..setup.into() }
    }
}

/// The UTC date as the number YYYYMMDD.
fn daily_seed(now: Timestamp) -> u64 {
    let date = now.to_zoned(TimeZone::UTC).date();
    date.year() as u64 * 10_000 + date.month() as u64 * 100 + date.day() as u64
}

pub struct Session {
    pub recording: Recording,
    pub standing: Standing,
    /// What was chosen for it, and is chosen again by a restart.
    pub choice: Choice,
    /// The tick of the last checkpoint. Once there is one, the game stays on record whatever is undone.
    saved_at: Option<u32>,
    /// The revision of the records that the standing was drawn from.
    revision: Option<u64>,
}

impl Session {
    pub fn new(choice: Choice, app: &App) -> Session {
        let Replay { setup, opponent, .. } = choice.replay();
        let mut session = Session::start(setup, app);
        session.recording.replay.opponent = opponent;
        session.choice = choice.suited();
        session
            .recording
            .replay
            .marks
            .extend(choice.seed.filter(|_| !choice.mode.daily).map(|_| Mark::ChosenSeed));
        session
    }

    /// A new game from this setup, with the player's handling.
    pub fn start(setup: Setup, app: &App) -> Session {
        Session::of(Recording::new(Setup { tuning: app.config.tuning(setup.rules), ..setup }))
    }

    fn of(mut recording: Recording) -> Session {
        recording.replay.id.get_or_insert_with(store::new_id);
        let Setup { rules, mode, level, .. } = recording.replay.setup;
        let opponent = recording.replay.opponent.map_or(1, u32::from);
        let choice = Choice { rules, mode, level, opponent, seed: Table::of(&recording.replay).seed };
        Session { recording, standing: Standing::default(), choice, saved_at: None, revision: None }
    }

    pub fn resume(replay: Replay, app: &App) -> Session {
        let replay = Store::open().prepare_to_resume(replay);
        let mut session = Session::of(Recording::from_moment(replay, |_| false));
        if session.game().mode.timed && session.recording.has_begun() && !session.game().is_over() {
            session.recording.replay.mark(Mark::Interrupted);
        }
        session.checkpoint(app);
        session
    }

    /// A copy of a game that the player has left, to go on with.
    pub fn fork(recording: &Recording) -> Session {
        Session::of(Recording {
            replay: Replay { id: None, ..recording.replay.clone() },
            round: recording.round.clone(),
        })
    }

    pub fn game(&self) -> &Game {
        self.recording.game()
    }

    /// Lets time or keys act on the game, and saves it when that is due.
    pub fn change(&mut self, app: &mut App, change: impl FnOnce(&mut Recording, &App)) {
        if !self.game().is_over() {
            change(&mut self.recording, app);
            if self.game().is_over() {
                self.keep(Ending::Lost, app);
            } else if self.saved_at.is_none_or(|tick| self.game().ticks.abs_diff(tick) >= CHECKPOINT_TICKS) {
                self.checkpoint(app);
            }
        }
        if self.revision.replace(app.records.revision) != Some(app.records.revision) {
            let replay = &self.recording.replay;
            self.standing = app.records.standing(Table::of(replay), replay.id.as_deref().unwrap_or_default());
        }
    }

    fn is_worth_saving(&self) -> bool {
        self.game().pieces > 0 || self.saved_at.is_some()
    }

    pub fn checkpoint(&mut self, app: &App) {
        if self.is_worth_saving() && !self.game().is_over() {
            self.saved_at = Some(self.game().ticks);
            let _ = app.keeper.send(Job::Checkpoint(self.recording.replay.clone()));
        }
    }

    /// Records a game that is left before its end.
    pub fn leave(&mut self, ending: Ending, app: &mut App) {
        self.recording.let_go();
        if !self.game().is_over() {
            self.keep(ending, app);
        }
    }

    fn keep(&self, ending: Ending, app: &mut App) {
        if !self.is_worth_saving() {
            return;
        }
        let mut record = Record::of(&self.recording, ending, Timestamp::now());
        let best = self.standing.best.as_ref().and_then(Record::merit);
        if record.merit().is_none_or(|merit| best.is_some_and(|best| best <= merit)) {
            record.splits.clear();
        }
        app.records.add(record.clone());
        let _ = app.keeper.send(Job::Keep {
            record,
            replay: self.recording.sealed(),
            limit: u64::from(app.config.replay_limit.0) << 20,
        });
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_daily_seed_is_the_date_in_utc() {
        assert_eq!(super::daily_seed("2027-03-01T01:00:00+09:00".parse().unwrap()), 20270228);
    }
}
