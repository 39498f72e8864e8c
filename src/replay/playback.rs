//! Plays a replay back, one step at a time.
//!
//! A replay records a round: one game for a single player, or two games that are played against each other.
//! A step is either one event (such as a key press or incoming garbage) or one tick (the game's fixed time
//! step). All the events with tick number `n` are applied after `n` ticks have run, and before the next tick
//! runs.

use std::iter;
use std::ops::Range;

use super::Replay;
use super::contents::HeldKeys;
use crate::game::{Game, LockedPiece, NesController};
use crate::round::Round;

/// A function that a long computation calls from time to time, with the amount of work done and the total
/// amount. It returns `true` to let the computation go on, and `false` to stop it early.
pub type ProgressCallback<'a> = &'a dyn Fn(u32, u32) -> bool;

/// One move of the first player's game, which lasts from the spawn of a piece until a piece locks.
pub struct PlayedPiece {
    /// The game just after the piece spawned.
    pub game_before: Game,
    /// The state of the emulated NES controller at that moment: its buttons, and its counters for DAS and
    /// falling. It is `None` under rules that do not read their input as the NES does.
    pub controller: Option<NesController>,
    /// The piece that locked. After a hold it is not the one that spawned.
    pub locked_piece: LockedPiece,
    /// The indices in [`Replay::events`] of the events that happened during the move.
    pub events: Range<usize>,
}

impl Replay {
    /// Plays the whole replay, and returns the round at its end.
    pub fn play_to_end(&self) -> Round {
        let never_stop_early = |_: &Playback| false;
        Playback::new(self).run_until(self, never_stop_early).round
    }

    /// Plays the replay lazily, and yields a move for each piece that the first player locks.
    pub fn played_pieces(&self) -> impl Iterator<Item = PlayedPiece> {
        let mut playback = Playback::new(self);
        iter::from_fn(move || playback.play_move(self))
    }
}

/// A moment in a replay: the round as it is then, and the position in the list of events.
///
/// It does not borrow the replay, so that both can be stored in one struct. Every method must be given the
/// replay that the playback was created from.
#[derive(Clone)]
pub struct Playback {
    pub round: Round,
    /// The number of events that have been applied, which is also the index of the next one.
    pub events_played: usize,
    pub(super) held_keys: HeldKeys,
}

impl Playback {
    /// Returns the moment at the start of a replay.
    pub fn new(replay: &Replay) -> Playback {
        let mut playback =
            Playback { round: replay.initial_round(), events_played: 0, held_keys: HeldKeys::default() };
        playback.finish_tick_if_complete(replay);
        playback
    }

    /// Returns the first player's game.
    pub fn game(&self) -> &Game {
        &self.round.first_player().game
    }

    /// Applies the next event if it is due, and otherwise runs one tick. Returns `false`, and does nothing,
    /// if the round is over or the replay has ended.
    pub fn step(&mut self, replay: &Replay) -> bool {
        if self.round.is_over() {
            return false;
        }
        let due_event = replay.events.get(self.events_played).filter(|next| next.tick <= self.round.ticks);
        if let Some(due) = due_event {
            replay.set_up_move_before(due.event, &mut self.round);
            self.round.apply(due.side, due.event);
            self.held_keys.update(*due);
            self.events_played += 1;
        } else if self.round.ticks < replay.end_tick {
            self.round.tick();
        } else {
            return false;
        }
        self.finish_tick_if_complete(replay);
        true
    }

    /// Tells the round if the current tick has no more events. A round between two humans looks for a winner
    /// only then, so that both players' events of that tick count.
    fn finish_tick_if_complete(&mut self, replay: &Replay) {
        if self.is_at_tick(replay, self.round.ticks) {
            self.round.finish_tick();
        }
    }

    /// Steps until `should_stop` returns `true` or the replay ends, and returns that moment.
    pub fn run_until(mut self, replay: &Replay, should_stop: impl Fn(&Playback) -> bool) -> Playback {
        self.step_until(replay, should_stop);
        self
    }

    /// Steps until `condition` holds. Returns `false` if the replay ends first.
    fn step_until(&mut self, replay: &Replay, condition: impl Fn(&Playback) -> bool) -> bool {
        while !condition(self) {
            if !self.step(replay) {
                return false;
            }
        }
        true
    }

    /// Plays until the first player's next piece has locked. Returns `None` if the replay ends first.
    fn play_move(&mut self, replay: &Replay) -> Option<PlayedPiece> {
        let has_spawned = self.step_until(replay, |moment| moment.game().piece().is_some());
        if !has_spawned {
            return None;
        }
        let game_before = self.game().clone();
        let controller = self.round.first_player().nes_controller().cloned();
        let first_event = self.events_played;

        let has_locked =
            self.step_until(replay, |moment| moment.game().pieces_locked > game_before.pieces_locked);
        if !has_locked {
            return None;
        }
        let locked_piece = self.game().last_locked?;
        Some(PlayedPiece { game_before, controller, locked_piece, events: first_event..self.events_played })
    }

    /// Returns whether at least `tick` ticks have run, and all the events up to that tick have been applied.
    pub fn is_at_tick(&self, replay: &Replay, tick: u32) -> bool {
        let next_event = replay.events.get(self.events_played);
        self.round.ticks >= tick && next_event.is_none_or(|next| next.tick > tick)
    }

    /// Returns whether the first player has locked at least this many pieces, and the next has spawned.
    pub fn is_at_spawn_of_piece(&self, locked_pieces: u32) -> bool {
        self.game().pieces_locked >= locked_pieces && self.game().piece().is_some()
    }
}
