//! A fresh key acts at once, and a held one repeats by its interval counter.

use crate::game::{Action, Game, Handling, Input, Locking, Phase};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct OpenGates {
    handling: Handling,
    /// Ticks of the move delay that passed before the game began.
    charged: u32,
    /// The later of Left and Right first. The other goes on counting, ready to take over.
    move_counters: [Option<IntervalCounter>; 2],
    rotate_counter: Option<IntervalCounter>,
    drop_counter: Option<IntervalCounter>,
}

impl OpenGates {
    pub fn new(handling: Handling, charged: u32) -> OpenGates {
        OpenGates { handling, charged, ..OpenGates::default() }
    }

    /// The piece falls; held keys move it, rotate it and drop it; then the lock delay counts.
    pub fn tick(&mut self, game: &mut Game) {
        match game.phase {
            Phase::Clearing { .. } => game.count_clear(),
            _ if game.mode.sandbox => {}
            _ => count_fall(game),
        }
        self.charged = 0;
        let [later_move, earlier_move] = &mut self.move_counters;
        if let Some(counter) = earlier_move {
            counter.tick();
        }
        for counter in [later_move, &mut self.rotate_counter, &mut self.drop_counter].into_iter().flatten() {
            if let Some(action) = counter.tick() {
                game.act(action);
            }
        }
        self.slide(game);
        if game.count_lock_delay() {
            while game.fall() {}
            game.lock();
            self.slide(game);
        }
    }

    pub fn input(&mut self, game: &mut Game, input: Input) {
        match input {
            Input::Tap(action) => game.act(action),
            Input::Press(action) => {
                self.press(action);
                game.act(action);
            }
            Input::Release(action) => self.release(action),
        }
        self.slide(game);
    }

    fn press(&mut self, action: Action) {
        let handling = self.handling;
        let counter = |ticks_left: u32, interval: u32| Some(IntervalCounter { action, ticks_left, interval });
        self.release(action);
        match action {
            Action::Left | Action::Right => {
                let delay = handling.move_delay.saturating_sub(self.charged);
                self.move_counters = [counter(delay, handling.move_interval), self.move_counters[0]];
            }
            Action::Down => self.drop_counter = counter(handling.drop_interval, handling.drop_interval),
            Action::Cw | Action::Ccw => {
                self.rotate_counter = handling.rotate_interval.and_then(|n| counter(n, n))
            }
            _ => {}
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
    }

    /// Charged keys with an interval of 0 take the piece as far as it goes, whenever it can move.
    fn slide(&self, game: &mut Game) {
        let counters = [self.move_counters[0], self.drop_counter].into_iter().flatten();
        let sliding = counters.filter(|counter| counter.ticks_left == 0 && counter.interval == 0);
        let mut before = None;
        while sliding.clone().next().is_some() && before != game.piece() {
            before = game.piece();
            for counter in sliding.clone() {
                game.act(match counter.action {
                    Action::Left => Action::Leftmost,
                    Action::Right => Action::Rightmost,
                    _ => Action::Floor,
                });
            }
        }
    }
}

/// The fall gate. What is left of a tick carries over, so a row need not take a whole number of them.
fn count_fall(game: &mut Game) {
    let fall_interval = game.rules.fall_interval(game.level());
    game.fall_counter += game.rules.tick_nanos;
    while game.fall_counter >= fall_interval {
        game.fall_counter -= fall_interval;
        match (game.fall(), game.rules.locking) {
            (true, _) => {}
            (false, Locking::WhenBlocked) => return game.lock(),
            (false, Locking::Delay { .. }) => game.fall_counter %= fall_interval,
        }
    }
}

/// The ticks until a held key acts again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct IntervalCounter {
    action: Action,
    ticks_left: u32,
    interval: u32,
}

impl IntervalCounter {
    fn tick(&mut self) -> Option<Action> {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        if self.ticks_left > 0 {
            return None;
        }
        self.ticks_left = self.interval;
        (self.interval > 0).then_some(self.action)
    }
}
