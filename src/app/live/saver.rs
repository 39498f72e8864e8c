//! When a live round is saved, and what becomes of it when another takes its place.

use std::time::Duration;

use jiff::Timestamp;

use crate::app::App;
use crate::game::Setup;
use crate::replay::Recording;
use crate::store::{Ending, Job, Record};

/// With the longest sleep and the disk's time, a crash loses well under five seconds.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(3);
/// An untimed game with so many pieces is not given up by a restart, which may be a slip.
const WORTH_RESUMING: u32 = 5;

/// Why another game takes the place of one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Switch {
    Restart,
    /// An edit, or its undo or redo.
    Edit,
}

/// What becomes of the game that is left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    GivenUp,
    Resumable,
    /// The player left it, and no game takes its place.
    Left,
    /// It was only a board, and the next board takes its place on record.
    Replaced,
}

pub struct Saver {
    is_kept: bool,
    /// The tick of the last checkpoint. Once there is one, the game stays on record whatever is undone.
    saved_at: Option<u32>,
    pub is_finished: bool,
}

/// A board that someone made to practise on.
fn is_board(setup: &Setup) -> bool {
    setup.mode.sandbox && setup.is_custom()
}

impl Saver {
    /// A game that comes with an id is on record already, or is to be.
    pub fn new(is_kept: bool, Recording { replay, round }: &Recording) -> Saver {
        Saver { is_kept, saved_at: replay.id.as_ref().map(|_| replay.end), is_finished: round.is_over() }
    }

    fn is_worth_saving(&self, recording: &Recording) -> bool {
        self.is_kept && (recording.round.is_played() || self.saved_at.is_some())
    }

    /// Whether the next game is a board that the player has worked on, and so is saved before any piece.
    pub fn keeps_board(&self, left: &Recording, next: &Setup, switch: Switch) -> bool {
        is_board(next) && (switch == Switch::Edit || self.is_worth_saving(left))
    }

    pub fn fate(&self, left: &Recording, next: &Setup, switch: Switch) -> Fate {
        let game = left.game();
        match game.pieces {
            _ if !self.is_worth_saving(left) || game.mode.timed || game.is_over() => Fate::GivenUp,
            0 if is_board(next) => Fate::Replaced,
            WORTH_RESUMING.. if switch == Switch::Restart => Fate::Resumable,
            _ if is_board(&left.replay.setup) && !is_board(next) => Fate::Resumable,
            _ => Fate::GivenUp,
        }
    }

    pub fn checkpoint_if_due(&mut self, recording: &Recording, app: &App) {
        let (ticks, every) = (recording.round.ticks, recording.game().rules.ticks_in(CHECKPOINT_EVERY));
        if self.saved_at.is_none_or(|saved_at| ticks.abs_diff(saved_at) >= every) {
            self.checkpoint(recording, app);
        }
    }

    pub fn checkpoint(&mut self, recording: &Recording, app: &App) {
        if self.is_worth_saving(recording) && !recording.round.is_over() {
            self.saved_at = Some(recording.round.ticks);
            app.store.send(Job::Checkpoint(recording.replay.clone()));
        }
    }

    /// Records the game, once. Its fate matters only if it is not over.
    pub fn finish(&mut self, recording: &Recording, fate: Fate, app: &mut App) {
        app.store.remember_last_game(recording);
        if self.is_worth_saving(recording) && !self.is_finished {
            let unfinished = if fate == Fate::GivenUp { Ending::Restarted } else { Ending::Quit };
            let record = Record {
                restarted: fate == Fate::Resumable,
                ..Record::of(recording, unfinished, Timestamp::now())
            };
            app.store.save_game(recording, record, app.config.replay_limit.0);
        }
        self.is_finished = true;
    }
}
