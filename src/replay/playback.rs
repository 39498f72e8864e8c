//! Playing a replay, a step at a time.

use std::ops::Range;

use super::Replay;
use crate::game::{Game, Locked, Pad};
use crate::round::Round;

/// Hears how much of how much long work is done, and says whether to go on.
pub type GoesOn<'a> = &'a dyn Fn(u32, u32) -> bool;

/// One piece of the first seat's game.
pub struct Move {
    /// The game when the piece had just started.
    pub before: Game,
    /// How the keys stood then, where they are sampled.
    pub pad: Option<Pad>,
    pub locked: Locked,
    /// Which of the replay's events came meanwhile.
    pub events: Range<usize>,
}

impl Replay {
    pub fn play(&self) -> Round {
        Playback::new(self).run(self, |_| false).round
    }

    /// Each piece that locks, in order.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let mut playback = Playback::new(self);
        std::iter::from_fn(move || {
            while playback.game().piece().is_none() && playback.step(self) {}
            let (before, first_event) = (playback.game().clone(), playback.played);
            let pad = playback.round.first().pad().cloned();
            while playback.game().pieces == before.pieces && playback.step(self) {}
            let after = playback.game();
            let locked = after.last_locked.filter(|_| after.pieces > before.pieces)?;
            Some(Move { before, pad, locked, events: first_event..playback.played })
        })
    }
}

/// A moment in a replay.
#[derive(Clone)]
pub struct Playback {
    pub round: Round,
    /// How many events have been played.
    pub played: usize,
}

impl Playback {
    pub fn new(replay: &Replay) -> Playback {
        let mut start = Playback { round: replay.round(), played: 0 };
        start.close_tick_if_complete(replay);
        start
    }

    /// The first seat's game.
    pub fn game(&self) -> &Game {
        &self.round.first().game
    }

    /// Plays one event or one tick; false at the end.
    pub fn step(&mut self, replay: &Replay) -> bool {
        match replay.events.get(self.played) {
            _ if self.round.is_over() => return false,
            Some(next) if next.tick <= self.round.ticks => {
                self.round.apply(next.side, next.event);
                self.played += 1;
            }
            _ if self.round.ticks < replay.end => self.round.tick(),
            _ => return false,
        }
        self.close_tick_if_complete(replay);
        true
    }

    fn close_tick_if_complete(&mut self, replay: &Replay) {
        if self.is_at_tick(replay, self.round.ticks) {
            self.round.close_tick();
        }
    }

    /// Plays until something holds, or to the end.
    pub fn run(mut self, replay: &Replay, until: impl Fn(&Playback) -> bool) -> Playback {
        while !until(&self) && self.step(replay) {}
        self
    }

    /// This many ticks have run, and the events of that tick too.
    pub fn is_at_tick(&self, replay: &Replay, tick: u32) -> bool {
        self.round.ticks >= tick && replay.events.get(self.played).is_none_or(|next| next.tick > tick)
    }

    /// This many pieces have locked, and the next has started.
    pub fn is_at_piece(&self, pieces: u32) -> bool {
        self.game().pieces >= pieces && self.game().piece().is_some()
    }
}
