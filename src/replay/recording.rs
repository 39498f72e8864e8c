//! Defines [`Recording`], a round that is being played together with the replay that reproduces it.
//!
//! A round is one game for a single player, or two games that are played against each other. Ticks (the
//! game's fixed time steps) and events (such as key presses) go through the recording, which passes them on
//! to the round and adds them to the replay. Playing the replay therefore always gives the current round.
//!
//! The *first player* is the one from whose point of view the round is recorded, and the second is their
//! opponent. A [`Playback`] is a round as it stands at one moment of a replay.

use super::claimed_result::ClaimedResult;
use super::contents::HeldKeys;
use super::{Playback, ProgressCallback, Replay, TimedEvent};
use crate::game::{Action, Game, Input};
use crate::round::{Event, MatchScore, Round, Side, Venue};

/// How often [`Recording::with_progress`] reports its progress.
const TICKS_BETWEEN_PROGRESS_REPORTS: u32 = 1 << 14;

/// A round in progress, and the replay of everything that has happened in it so far.
#[derive(Clone)]
pub struct Recording {
    pub replay: Replay,
    pub round: Round,
    pub(super) held_keys: HeldKeys,
}

impl From<Replay> for Recording {
    fn from(replay: Replay) -> Recording {
        Recording::new(replay)
    }
}

impl Recording {
    /// Starts a round from a setup, or continues one from the end of a replay. Any keys that are still held
    /// at the end of the replay are released.
    pub fn new(replay: impl Into<Replay>) -> Recording {
        let never_stop_early = |_: &Playback| false;
        Recording::from_playback_until(replay.into(), never_stop_early)
    }

    /// Continues from the end of a replay like [`Recording::new`], which can take long for a long game.
    ///
    /// `report_progress` is called with the ticks played so far and the total. If it returns `false`, the
    /// recording continues from that moment instead.
    pub fn with_progress(replay: Replay, report_progress: ProgressCallback) -> Recording {
        let total_ticks = replay.end_tick;
        Recording::from_playback_until(replay, |moment| {
            let ticks = moment.round.ticks;
            let is_report_due = ticks.is_multiple_of(TICKS_BETWEEN_PROGRESS_REPORTS);
            is_report_due && !report_progress(ticks, total_ticks)
        })
    }

    /// Continues from the first moment of a replay for which `should_stop` returns `true`, or else from its
    /// end. Later events are discarded, and any keys that are held at that moment are released.
    pub fn from_playback_until(replay: Replay, should_stop: impl Fn(&Playback) -> bool) -> Recording {
        let moment = Playback::new(&replay).run_until(&replay, should_stop);
        Recording::from_moment(replay, moment)
    }

    /// Works like [`Recording::from_playback_until`], for a moment of the replay that is known already.
    pub fn from_moment(mut replay: Replay, moment: Playback) -> Recording {
        replay.events.truncate(moment.events_played);
        replay.end_tick = moment.round.ticks;
        // A replay file may state its final score and board, which stop being true once play continues.
        replay.claimed_result = ClaimedResult::default();
        let mut recording = Recording { replay, round: moment.round, held_keys: moment.held_keys };
        recording.release_keys();
        recording
    }

    /// Returns the first player's game.
    pub fn game(&self) -> &Game {
        &self.round.first_player().game
    }

    /// Returns whether any tick has run or any event has happened.
    pub fn has_begun(&self) -> bool {
        self.replay.end_tick > 0 || !self.replay.events.is_empty()
    }

    /// Returns how many pieces of the setup's fixed queue have not spawned yet. Returns `None` once the game
    /// has gone past that queue, to the random pieces that follow it.
    pub fn unspawned_queue_length(&self) -> Option<usize> {
        let setup = &self.replay.setup;
        let game = self.game();
        // The queue has supplied every locked piece and the falling one.
        let mut pieces_taken = game.pieces_locked as usize + 1;
        // The first use of an empty hold takes one more piece from the queue.
        let was_empty_hold_filled = setup.hold.is_none() && game.hold.is_some();
        if was_empty_hold_filled {
            pieces_taken += 1;
        }
        setup.queue.len().checked_sub(pieces_taken)
    }

    /// Taps the hold key if the setup's fixed queue has run out.
    ///
    /// This is for puzzles that may use only the pieces of their setup. When the queue has run out, a random
    /// piece has spawned and the puzzle's last piece may still be in hold, so the two are swapped.
    pub fn take_last_from_hold(&mut self) {
        if self.unspawned_queue_length().is_none() {
            self.tap(Action::Hold);
        }
    }

    /// Records that a player has been holding a left or right key for this many ticks when the round starts.
    /// That time counts towards DAS, the delay before a held key begins to repeat.
    ///
    /// It changes the setup and starts the player's game afresh, so call it only before the round has begun.
    pub fn set_das_charge(&mut self, side: Side, ticks: u32) {
        let setup = &mut self.replay.setup;
        // `human_match` holds the second player's settings. It is `None` unless both players are human.
        let Some(human_match) = &mut self.replay.human_match else {
            setup.das_charge_ticks = ticks;
            // A bot's game is made from the same setup, so it has to be created again too.
            self.round = Round::new(setup);
            return;
        };
        match side {
            Side::First => {
                setup.das_charge_ticks = ticks;
                self.round.reset_player(side, setup);
            }
            Side::Second => {
                human_match.second_setup.das_charge_ticks = ticks;
                let second_player_setup = setup.with_player_setup(human_match.second_setup);
                self.round.reset_player(side, &second_player_setup);
            }
        }
    }

    /// Runs the next tick. A round between humans is first checked for a result, since that can be decided
    /// only when all the events of the current tick have been applied.
    pub fn tick(&mut self) {
        self.round.finish_tick();
        self.round.tick();
        self.replay.end_tick = self.round.ticks;
        self.deliver_garbage_at_shared_keyboard();
    }

    /// Applies an event to the round and records it. An event that can have no effect is not recorded.
    ///
    /// Unless the round is between two humans, the event must be a key or the bot's forfeit, because the file
    /// format cannot hold any other.
    pub fn apply(&mut self, side: Side, event: Event) {
        debug_assert!(self.can_record(side, event));
        if self.round.is_over() || !self.round[side].accepts(event) {
            return;
        }
        let timed_event = TimedEvent { tick: self.round.ticks, side, event };
        self.replay.events.push(timed_event);
        self.held_keys.update(timed_event);
        self.round.apply(side, event);
        self.deliver_garbage_at_shared_keyboard();
    }

    /// Returns whether the file format can hold the event in this kind of round.
    fn can_record(&self, side: Side, event: Event) -> bool {
        let is_between_humans = self.replay.human_match.is_some();
        match event {
            Event::Key(_) => true,
            Event::Forfeit => is_between_humans || side == Side::Second,
            Event::Garbage(_) | Event::Disconnected => is_between_humans,
            Event::Step(_) => self.replay.origin.is_some(),
        }
    }

    /// Taps a key for the first player.
    pub fn tap(&mut self, action: Action) {
        self.apply(Side::First, Event::Key(Input::Tap(action)));
    }

    /// Delivers each player's new attack to the other as garbage rows, if the two share a keyboard. There is
    /// no network delay then, so garbage arrives in the tick in which it is sent.
    fn deliver_garbage_at_shared_keyboard(&mut self) {
        if self.replay.venue() != Some(Venue::Keyboard) {
            return;
        }
        for receiver in Side::BOTH {
            let sender = receiver.other();
            if let Some(garbage) = self.round[receiver].garbage_from(&self.round[sender]) {
                self.apply(receiver, garbage);
            }
        }
    }

    /// Releases every key that either player is holding, without moving a piece.
    pub fn release_keys(&mut self) {
        for side in Side::BOTH {
            // Of several held keys, one has priority. It must be released last, or another would take over
            // and move the piece. The oldest press has priority under rules that read the keys only on a
            // tick, and the newest under rules whose keys act at once. The held keys are listed with
            // the newest press first.
            let mut release_order = self.held_keys.keys(side);
            if self.game().rules.applies_keys_on_arrival() {
                release_order.reverse();
            }
            for action in release_order {
                self.apply(side, Event::Key(Input::Release(action)));
            }
        }
    }

    /// Returns the score of a match between two humans, including this round if it has been decided.
    pub fn match_score(&self) -> MatchScore {
        let score_before = match &self.replay.human_match {
            Some(human_match) => human_match.score,
            None => MatchScore::default(),
        };
        score_before.after_round(self.round.outcome())
    }

    /// Returns a copy of the replay that also states the round's current result, ready to be saved.
    pub fn to_replay_with_result(&self) -> Replay {
        Replay { claimed_result: ClaimedResult::from_round(&self.round), ..self.replay.clone() }
    }
}
