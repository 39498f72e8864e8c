//! The gates of the rule set named `console`, whose only keys are left, right, soft drop and one rotation.
//! *Gates* decide on which *tick* (step of the game's clock) gravity and the keys act.
//!
//! Here a key does not act when it is pressed. It becomes *pending*, and waits for a tick whose number is a
//! multiple of its interval. There is one interval for moves and one for rotations. Only one key is pending
//! at a time, so a newer one replaces it. Held keys do not repeat.

use crate::game::{Action, Game, Input, KeyPollingIntervals};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PeriodicGates {
    intervals: KeyPollingIntervals,
    pending: Option<Action>,
    /// The key that last became pending, for as long as it is held. No other key can become pending until its
    /// release.
    blocking_key: Option<Action>,
    /// The keys that were pressed while another was blocking and are still down, oldest first.
    blocked_keys: Vec<Action>,
}

impl PeriodicGates {
    pub fn new(intervals: KeyPollingIntervals) -> PeriodicGates {
        PeriodicGates { intervals, pending: None, blocking_key: None, blocked_keys: Vec::new() }
    }

    pub fn tick(&mut self, game: &mut Game) {
        // `ticks_per_row` is `None` in a mode without gravity.
        let is_gravity_due = game.ticks_per_row().is_some_and(|interval| game.ticks.is_multiple_of(interval));
        // A soft drop stays pending, so it moves the piece down on every tick until another key replaces it.
        let is_soft_dropping = self.pending == Some(Action::SoftDrop);
        if is_gravity_due || is_soft_dropping {
            let has_fallen = game.fall();
            if !has_fallen {
                self.pending = None;
                game.lock();
                return;
            }
        }
        if !is_soft_dropping
            && let Some(action) = self.pending
            && game.ticks.is_multiple_of(self.interval_ticks_for(action))
        {
            self.pending = None;
            game.perform(action);
        }
    }

    fn interval_ticks_for(&self, action: Action) -> u32 {
        if matches!(action, Action::Left | Action::Right) {
            self.intervals.move_ticks
        } else {
            self.intervals.rotation_ticks
        }
    }

    pub fn handle_input(&mut self, input: Input) {
        // Any input for a key takes it off the list. A press that is blocked puts it back, as the newest.
        self.blocked_keys.retain(|&blocked| blocked != input.action());
        match input {
            // A tap is a press that no release will follow, so it must not block other keys.
            Input::Tap(action) => {
                if self.blocking_key.is_none() {
                    self.pending = Some(action);
                }
            }
            Input::Press(action) => {
                if self.blocking_key.is_none() {
                    self.accept_held_key(action);
                } else if self.blocking_key != Some(action) {
                    self.blocked_keys.push(action);
                }
            }
            Input::Release(action) => {
                if self.blocking_key == Some(action) {
                    self.blocking_key = None;
                    if let Some(newest_blocked) = self.blocked_keys.pop() {
                        self.accept_held_key(newest_blocked);
                    }
                }
            }
        }
    }

    fn accept_held_key(&mut self, action: Action) {
        self.pending = Some(action);
        self.blocking_key = Some(action);
    }
}
