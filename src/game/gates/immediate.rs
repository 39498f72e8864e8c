//! The gates of most rule sets, under which a key acts as soon as it is pressed. *Gates* decide on which
//! *tick* (step of the game's clock) gravity and the keys act.
//!
//! Each held key has an [`IntervalCounter`] that makes it repeat. A move key first waits for a longer delay,
//! which players call DAS (delayed auto shift). A held key is *instant* if its repeat interval is zero and
//! any such delay is over. It then moves the piece all the way to the wall or the floor.
//!
//! The player's [`HandlingOptions`] are implemented here too:
//!
//! - The *DAS cut* pauses a held move after a rotation or a spawn.
//! - The *drop guard* ignores a hard drop just after a piece has locked by itself.
//! - With *initial keys*, a rotate or hold key that is already down acts on each new piece.
//! - With *soft drop first*, a fast sideways move falls into gaps while soft drop is held.

use std::time::Duration;

use super::counter::IntervalCounter;
use crate::game::{Action, Game, HandlingOptions, Input, LockRule, Phase, RepeatTiming, Rules};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImmediateGates {
    repeat_timing: RepeatTiming,
    options: HandlingOptions,
    /// How long a move key had already been held when the game began. That shortens the DAS of a press that
    /// is reported before the first tick. It is zero from the first tick on.
    initial_das_charge_ticks: u32,
    /// The counter of the move key that was pressed last, which is the one that moves the piece.
    active_move: Option<IntervalCounter>,
    /// The counter of the opposite move key, if that is held too. It keeps counting, and takes over when the
    /// active one is released.
    overridden_move: Option<IntervalCounter>,
    rotate_counter: Option<IntervalCounter>,
    soft_drop_counter: Option<IntervalCounter>,
    /// The rotate key that is down, for [`HandlingOptions::applies_held_keys_on_spawn`].
    held_rotation: Option<Action>,
    /// Whether the hold key is down, for the same option.
    is_hold_key_down: bool,
    /// The game's count of spawned pieces when it was last checked, by which a new piece is noticed.
    pieces_seen: u32,
    /// The first tick on which a held move key may repeat again after a DAS cut.
    das_cut_ends_at_tick: u32,
    /// The first tick on which a hard drop is accepted again after the drop guard has been triggered.
    drop_guard_ends_at_tick: u32,
}

impl ImmediateGates {
    pub fn new(
        repeat_timing: RepeatTiming,
        options: HandlingOptions,
        initial_das_charge_ticks: u32,
    ) -> ImmediateGates {
        // The first piece spawns before any key is pressed, so it does not need to be handled as a new piece.
        ImmediateGates {
            repeat_timing,
            options,
            initial_das_charge_ticks,
            pieces_seen: 1,
            ..ImmediateGates::default()
        }
    }

    /// Runs one tick: first gravity, then the repeats of held keys, and last the lock delay.
    pub fn tick(&mut self, game: &mut Game) {
        let pieces_locked_before = game.pieces_locked;
        self.initial_das_charge_ticks = 0;

        let has_gravity = !game.mode.is_practice;
        if matches!(game.phase, Phase::BetweenPieces { .. }) {
            // This counts down the pause after a line clear, and spawns the next piece at its end.
            game.tick_clear_delay();
        } else if has_gravity {
            apply_gravity(game);
        }
        self.handle_new_piece(game);

        self.repeat_held_keys(game);
        self.apply_instant_keys(game);

        let must_lock = game.tick_lock_delay();
        if must_lock {
            // A piece that kicks have moved upwards too often must lock even if it is in mid-air, so that
            // the player cannot keep it up for ever. It drops to the stack first.
            while game.fall() {}
            game.lock();
            self.handle_new_piece(game);
            self.apply_instant_keys(game);
        }

        let has_locked_by_itself = game.pieces_locked > pieces_locked_before;
        if has_locked_by_itself {
            self.drop_guard_ends_at_tick = game.ticks + self.options.drop_guard_ticks;
        }
    }

    pub fn handle_input(&mut self, game: &mut Game, input: Input) {
        match input {
            // A tap is a press for which no release will be reported, so it does not repeat.
            Input::Tap(action) => self.perform(game, action),
            Input::Press(action) => {
                self.start_holding(game.rules, action);
                self.perform(game, action);
            }
            Input::Release(action) => self.stop_holding(action),
        }
        self.handle_new_piece(game);
        self.apply_instant_keys(game);
    }

    fn start_holding(&mut self, rules: &Rules, action: Action) {
        // A second press without a release in between starts the key's timing again.
        self.stop_holding(action);
        let repeating_every = |interval: Duration| IntervalCounter { action, time_left: interval, interval };
        match action {
            Action::Left | Action::Right => self.start_holding_move(rules, action),
            Action::SoftDrop => {
                self.soft_drop_counter = Some(repeating_every(self.repeat_timing.soft_drop_interval))
            }
            Action::RotateCw | Action::RotateCcw => {
                self.rotate_counter = self.repeat_timing.rotate_interval.map(repeating_every);
                self.held_rotation = Some(action);
            }
            Action::Rotate180 => self.held_rotation = Some(action),
            Action::Hold => self.is_hold_key_down = true,
            Action::HardDrop | Action::ToLeftWall | Action::ToRightWall | Action::ToFloor => {}
        }
    }

    fn start_holding_move(&mut self, rules: &Rules, action: Action) {
        let interval = self.repeat_timing.move_interval;
        // Even if no DAS is left to wait for, the first repeat comes only on the next tick. With an interval
        // of zero, though, the piece may go to the wall at once.
        let min_delay_ticks = if interval.is_zero() { 0 } else { 1 };
        let delay_ticks = self.repeat_timing.move_delay_ticks.saturating_sub(self.initial_das_charge_ticks);
        let time_left = rules.duration_of(delay_ticks.max(min_delay_ticks));

        self.overridden_move = self.active_move;
        self.active_move = Some(IntervalCounter { action, time_left, interval });
        // A new press cancels any DAS cut.
        self.das_cut_ends_at_tick = 0;
    }

    fn stop_holding(&mut self, action: Action) {
        let counters = [
            &mut self.active_move,
            &mut self.overridden_move,
            &mut self.rotate_counter,
            &mut self.soft_drop_counter,
        ];
        for counter in counters {
            counter.take_if(|counter| counter.action == action);
        }
        if self.active_move.is_none() {
            self.active_move = self.overridden_move.take();
        }
        if self.held_rotation == Some(action) {
            self.held_rotation = None;
        }
        if action == Action::Hold {
            self.is_hold_key_down = false;
        }
    }

    fn is_das_cut_active(&self, game: &Game) -> bool {
        game.ticks < self.das_cut_ends_at_tick
    }

    fn start_das_cut(&mut self, game: &Game) {
        self.das_cut_ends_at_tick = game.ticks + self.options.das_cut_ticks;
    }

    /// Advances every interval counter by one tick, and performs the repeats that are due.
    fn repeat_held_keys(&mut self, game: &mut Game) {
        let tick_length = game.rules.duration_of(1);
        // The repeats of an overridden move, and of a move during a DAS cut, are counted but not performed.
        let _ = due_repeats(&mut self.overridden_move, tick_length);
        let moves = due_repeats(&mut self.active_move, tick_length);
        if !self.is_das_cut_active(game) {
            self.perform_all(game, moves);
        }
        let rotations = due_repeats(&mut self.rotate_counter, tick_length);
        self.perform_all(game, rotations);
        let soft_drops = due_repeats(&mut self.soft_drop_counter, tick_length);
        self.perform_all(game, soft_drops);
    }

    /// Moves the piece as far as it can go for each instant key.
    fn apply_instant_keys(&mut self, game: &mut Game) {
        let active_move = if self.is_das_cut_active(game) { None } else { self.active_move };
        let counters = [active_move, self.soft_drop_counter].into_iter().flatten();
        let instant_counters = counters.filter(IntervalCounter::is_instant);
        let actions = instant_counters.map(|counter| counter.action.to_wall_or_floor());
        let has_instant_key = actions.clone().next().is_some();
        if !has_instant_key {
            return;
        }
        // A drop can open the way for a sideways move, and the reverse, so both repeat until the piece is
        // stuck.
        loop {
            let piece_before = game.piece();
            self.perform_all(game, actions.clone());
            if game.piece() == piece_before {
                return;
            }
        }
    }

    fn perform_all(&mut self, game: &mut Game, actions: impl Iterator<Item = Action>) {
        for action in actions {
            self.perform(game, action);
        }
    }

    /// Performs an action, with the changes that the player's handling options make to it.
    fn perform(&mut self, game: &mut Game, action: Action) {
        if action == Action::HardDrop && game.ticks < self.drop_guard_ends_at_tick {
            return;
        }
        let piece_before = game.piece();
        let is_sideways = action.direction().is_some_and(|direction| direction.x != 0);
        if is_sideways && self.options.soft_drop_before_shift && self.soft_drop_counter.is_some() {
            self.move_with_soft_drop_first(game, action);
        } else {
            game.perform(action);
        }
        let has_rotated = action.rotation().is_some() && game.piece() != piece_before;
        if has_rotated {
            self.start_das_cut(game);
        }
    }

    /// Moves the piece sideways while soft drop is held. If the move is too fast for the piece to fall on the
    /// way, the piece follows the surface of the stack down into any gap.
    fn move_with_soft_drop_first(&self, game: &mut Game, action: Action) {
        if self.repeat_timing.soft_drop_interval.is_zero() {
            game.perform(Action::ToFloor);
        }
        if !game.is_resting() {
            game.perform(action);
        } else if action.goes_to_wall_or_floor()
            && let Some(direction) = action.direction()
        {
            // Each slide ends at an obstacle or over a gap. The loop ends when the piece cannot slide at all.
            while game.slide_until_unsupported(direction) {
                game.perform(Action::ToFloor);
            }
        } else {
            game.perform(action);
            let tick_length = game.rules.duration_of(1);
            let repeats_within_one_tick = self.repeat_timing.move_interval < tick_length;
            if repeats_within_one_tick {
                game.perform(Action::ToFloor);
            }
        }
    }

    /// If a piece has spawned since the last call, applies the initial keys to it and starts a DAS cut.
    fn handle_new_piece(&mut self, game: &mut Game) {
        if game.pieces_spawned == self.pieces_seen {
            return;
        }
        if self.options.applies_held_keys_on_spawn {
            if self.is_hold_key_down {
                game.perform(Action::Hold);
            }
            if let Some(rotation) = self.held_rotation {
                game.perform(rotation);
            }
            // The key's own repeat could otherwise rotate the piece a second time just afterwards.
            if let Some(counter) = &mut self.rotate_counter {
                counter.time_left = counter.interval;
            }
        }
        self.pieces_seen = game.pieces_spawned;
        self.start_das_cut(game);
    }
}

/// Advances the counter of a key, if that key is held, and returns its action once for each repeat that is
/// due.
fn due_repeats(
    counter: &mut Option<IntervalCounter>,
    elapsed: Duration,
) -> impl Iterator<Item = Action> + use<> {
    let repeats = counter.as_mut().map(|counter| {
        let repeat_count = counter.advance(elapsed) as usize;
        std::iter::repeat_n(counter.action, repeat_count)
    });
    repeats.into_iter().flatten()
}

/// Lets gravity act for one tick. Time that is left over counts towards the next row, so a row need not take
/// a whole number of ticks.
fn apply_gravity(game: &mut Game) {
    let nanos_per_row = game.fall_interval_nanos();
    game.fall_progress_nanos += game.rules.tick_nanos;
    while game.fall_progress_nanos >= nanos_per_row {
        game.fall_progress_nanos -= nanos_per_row;
        let has_fallen = game.fall();
        if !has_fallen {
            match game.rules.lock_rule {
                LockRule::WhenBlocked => game.lock(),
                // The piece rests, so any further whole rows of progress are discarded.
                LockRule::Delay { .. } => game.fall_progress_nanos %= nanos_per_row,
            }
            return;
        }
    }
}
