//! One key is pending at a time, and waits for a tick whose number its interval divides.

use crate::game::{Action, Game, Input, KeyIntervals};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PeriodicGates {
    intervals: KeyIntervals,
    pending: Option<Action>,
    /// The key last taken, while it is held.
    blocking: Option<Action>,
    /// Keys that went down meanwhile and still are, oldest first.
    waiting: Vec<Action>,
}

impl PeriodicGates {
    pub fn new(intervals: KeyIntervals) -> PeriodicGates {
        PeriodicGates { intervals, pending: None, blocking: None, waiting: Vec::new() }
    }

    pub fn tick(&mut self, game: &mut Game) {
        let is_due = game.ticks_per_row().is_some_and(|interval| game.ticks.is_multiple_of(interval));
        if is_due || self.pending == Some(Action::SoftDrop) {
            let has_fallen = game.fall();
            if !has_fallen {
                self.pending = None;
                return game.lock();
            }
        }
        let gate_opens = |action: &mut Action| match action {
            Action::SoftDrop => false,
            Action::Left | Action::Right => game.ticks.is_multiple_of(self.intervals.moves),
            _ => game.ticks.is_multiple_of(self.intervals.rotations),
        };
        if let Some(action) = self.pending.take_if(gate_opens) {
            game.perform(action);
        }
    }

    pub fn input(&mut self, input: Input) {
        self.waiting.retain(|&waiting| waiting != input.action());
        match (input, self.blocking) {
            (Input::Tap(action), None) => self.pending = Some(action),
            (Input::Press(action), None) => (self.pending, self.blocking) = (Some(action), Some(action)),
            (Input::Press(action), Some(held)) if action != held => self.waiting.push(action),
            (Input::Release(action), Some(held)) if action == held => {
                self.blocking = self.waiting.pop();
                self.pending = self.blocking.or(self.pending);
            }
            _ => {}
        }
    }
}
