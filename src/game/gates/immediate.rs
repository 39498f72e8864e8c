//! A fresh key acts at once, and a held one repeats by its interval counter.

use std::time::Duration;

use super::counter::IntervalCounter;
use crate::game::{Action, Game, Handling, HandlingOptions, Input, LockRule, Phase, Rules};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImmediateGates {
    handling: Handling,
    aids: HandlingOptions,
    /// Ticks of the move delay that passed before the game began.
    charged: u32,
    /// The later of Left and Right first. The other goes on counting, ready to take over.
    move_counters: [Option<IntervalCounter>; 2],
    rotate_counter: Option<IntervalCounter>,
    drop_counter: Option<IntervalCounter>,
    /// The keys that are down for [`HandlingOptions::initial_keys`].
    turn_key: Option<Action>,
    is_hold_down: bool,
    /// How many pieces had started when the gates last looked.
    pieces_started: u32,
    /// The ticks from which the DAS cut lets a held move, and the drop guard a hard drop, act again.
    moves_from: u32,
    drops_from: u32,
}

impl ImmediateGates {
    pub fn new(handling: Handling, aids: HandlingOptions, charged: u32) -> ImmediateGates {
        // The first piece is there before any key, so it is not met as a new one.
        ImmediateGates { handling, aids, charged, pieces_started: 1, ..ImmediateGates::default() }
    }

    /// The piece falls; held keys move it, rotate it and drop it; then the lock delay counts.
    pub fn tick(&mut self, game: &mut Game) {
        let pieces_before = game.pieces_locked;
        match game.phase {
            Phase::BetweenPieces { .. } => game.count_clear(),
            _ if game.mode.is_sandbox => {}
            _ => count_fall(game),
        }
        self.charged = 0;
        self.meet_new_piece(game);
        self.repeat_held_keys(game);
        self.slide(game);
        if game.count_lock_delay() {
            while game.fall() {}
            game.lock();
            self.meet_new_piece(game);
            self.slide(game);
        }
        if game.pieces_locked > pieces_before {
            self.drops_from = game.ticks + self.aids.drop_guard_ticks;
        }
    }

    pub fn input(&mut self, game: &mut Game, input: Input) {
        match input {
            Input::Tap(action) => self.act(game, action),
            Input::Press(action) => {
                self.press(game.rules, action);
                self.act(game, action);
            }
            Input::Release(action) => self.release(action),
        }
        self.meet_new_piece(game);
        self.slide(game);
    }

    fn press(&mut self, rules: &Rules, action: Action) {
        let Handling {
            move_delay_ticks: move_delay,
            move_interval,
            soft_drop_interval: drop_interval,
            rotate_interval,
        } = self.handling;
        let counter =
            |time_left: Duration, interval: Duration| IntervalCounter { action, time_left, interval };
        self.release(action);
        match action {
            Action::Left | Action::Right => {
                // With no delay left, repeats begin in the next tick, and an instant move at once.
                let least_delay = if move_interval.is_zero() { 0 } else { 1 };
                let delay = move_delay.saturating_sub(self.charged).max(least_delay);
                self.move_counters =
                    [Some(counter(rules.duration_of(delay), move_interval)), self.move_counters[0]];
                self.moves_from = 0;
            }
            Action::SoftDrop => self.drop_counter = Some(counter(drop_interval, drop_interval)),
            Action::RotateCw | Action::RotateCcw => {
                self.rotate_counter = rotate_interval.map(|time| counter(time, time))
            }
            Action::Hold => self.is_hold_down = true,
            _ => {}
        }
        if action.rotation().is_some() {
            self.turn_key = Some(action);
        }
    }

    fn release(&mut self, action: Action) {
        let [later, earlier] = &mut self.move_counters;
        for counter in [&mut *later, &mut *earlier, &mut self.rotate_counter, &mut self.drop_counter] {
            counter.take_if(|counter| counter.action == action);
        }
        if later.is_none() {
            *later = earlier.take();
        }
        self.turn_key.take_if(|key| *key == action);
        self.is_hold_down &= action != Action::Hold;
    }

    fn repeat_held_keys(&mut self, game: &mut Game) {
        let [later_move, earlier_move] = &mut self.move_counters;
        let tick = game.rules.duration_of(1);
        let due =
            |counter: &mut Option<IntervalCounter>| counter.as_mut().map(|it| (it.action, it.count(tick)));
        if let Some(counter) = earlier_move {
            counter.count(tick);
        }
        let moves = due(later_move).filter(|_| game.ticks >= self.moves_from);
        for (action, repeats) in
            [moves, due(&mut self.rotate_counter), due(&mut self.drop_counter)].into_iter().flatten()
        {
            for _ in 0..repeats {
                self.act(game, action);
            }
        }
    }

    /// Instant keys take the piece as far as it goes, whenever it can move.
    fn slide(&mut self, game: &mut Game) {
        let counters = [self.move_counters[0].filter(|_| game.ticks >= self.moves_from), self.drop_counter];
        let sliding = counters.into_iter().flatten().filter(IntervalCounter::is_instant);
        let mut before = None;
        while sliding.clone().next().is_some() && before != game.piece() {
            before = game.piece();
            for counter in sliding.clone() {
                self.act(game, counter.action.all_the_way());
            }
        }
    }

    /// Does what a key asks for, as the aids have it.
    fn act(&mut self, game: &mut Game, action: Action) {
        let (before, is_sideways) = (game.piece(), action.direction().is_some_and(|step| step.x != 0));
        match action {
            Action::HardDrop if game.ticks < self.drops_from => {}
            _ if is_sideways && self.aids.soft_drop_first && self.drop_counter.is_some() => {
                self.move_with_down_held(game, action)
            }
            _ => game.perform(action),
        }
        if action.rotation().is_some() && game.piece() != before {
            self.moves_from = game.ticks + self.aids.das_cut_ticks;
        }
    }

    /// A move that leaves a piece no time to fall would fly over gaps. So it follows the stack down instead.
    fn move_with_down_held(&self, game: &mut Game, action: Action) {
        if self.handling.soft_drop_interval.is_zero() {
            game.perform(Action::ToFloor);
        }
        let leaves_no_time = self.handling.move_interval < game.rules.duration_of(1);
        match action.direction() {
            Some(step) if game.is_resting() && action.is_all_the_way() => {
                while game.slide_to_an_edge(step) {
                    game.perform(Action::ToFloor);
                }
            }
            _ if game.is_resting() && leaves_no_time => {
                game.perform(action);
                game.perform(Action::ToFloor);
            }
            _ => game.perform(action),
        }
    }

    /// Cuts the held move for a piece that has just started, and gives it its initial hold and turn.
    fn meet_new_piece(&mut self, game: &mut Game) {
        if game.pieces_spawned == self.pieces_started {
            return;
        }
        if self.aids.initial_keys {
            for action in [self.is_hold_down.then_some(Action::Hold), self.turn_key].into_iter().flatten() {
                game.perform(action);
            }
            // A turn that repeats must not come twice in a moment.
            if let Some(counter) = &mut self.rotate_counter {
                counter.time_left = counter.interval;
            }
        }
        (self.pieces_started, self.moves_from) = (game.pieces_spawned, game.ticks + self.aids.das_cut_ticks);
    }
}

/// The fall gate. What is left of a tick carries over, so a row need not take a whole number of them.
fn count_fall(game: &mut Game) {
    let fall_interval = game.rules.fall_interval_nanos(game.level());
    game.fall_counter += game.rules.tick_nanos;
    while game.fall_counter >= fall_interval {
        game.fall_counter -= fall_interval;
        match (game.fall(), game.rules.lock_rule) {
            (true, _) => {}
            (false, LockRule::WhenBlocked) => return game.lock(),
            (false, LockRule::Delay { .. }) => game.fall_counter %= fall_interval,
        }
    }
}
