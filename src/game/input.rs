//! Keys as the game knows them, and the interval counters that gate them.

use strum::{Display, IntoStaticStr, VariantArray};

use super::Point;
use super::rotation::Turn;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Action {
    Left,
    Right,
    Down,
    Drop,
    Cw,
    Ccw,
    #[strum(serialize = "180")]
    Half,
    Hold,
    Leftmost,
    Rightmost,
    Floor,
}

impl Action {
    /// Which way it moves the piece.
    pub fn step(self) -> Option<Point> {
        match self {
            Action::Left | Action::Leftmost => Some(Point::LEFT),
            Action::Right | Action::Rightmost => Some(Point::RIGHT),
            Action::Down | Action::Floor => Some(Point::DOWN),
            _ => None,
        }
    }

    pub fn goes_all_the_way(self) -> bool {
        matches!(self, Action::Leftmost | Action::Rightmost | Action::Floor)
    }

    pub fn turn(self) -> Option<Turn> {
        match self {
            Action::Cw => Some(Turn::Clockwise),
            Action::Ccw => Some(Turn::CounterClockwise),
            Action::Half => Some(Turn::Half),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Tap(Action),
    Press(Action),
    Release(Action),
}

impl Input {
    pub fn action(self) -> Action {
        let (Input::Tap(action) | Input::Press(action) | Input::Release(action)) = self;
        action
    }
}

/// How held keys repeat, in ticks. An interval of 0 goes all the way at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Handling {
    pub move_delay: u32,
    pub move_interval: u32,
    pub drop_interval: u32,
    pub rotate_interval: Option<u32>,
}

impl Handling {
    pub fn tuned(self, tuning: Tuning) -> Handling {
        Handling {
            move_delay: tuning.move_delay.unwrap_or(self.move_delay),
            move_interval: tuning.move_interval.unwrap_or(self.move_interval),
            drop_interval: tuning.drop_interval.unwrap_or(self.drop_interval),
            ..self
        }
    }
}

/// The parts of a rule set's [`Handling`] that a player has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tuning {
    pub move_delay: Option<u32>,
    pub move_interval: Option<u32>,
    pub drop_interval: Option<u32>,
}

/// A key waits for a tick whose number its interval divides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Intervals {
    pub moves: u32,
    pub rotations: u32,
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

/// The keys that are down under [`super::rules::Gates::Open`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HeldKeys {
    handling: Handling,
    /// Ticks of the move delay that passed before the game began.
    charged: u32,
    /// The later of Left and Right first. The other goes on counting, ready to take over.
    move_counters: [Option<IntervalCounter>; 2],
    rotate_counter: Option<IntervalCounter>,
    drop_counter: Option<IntervalCounter>,
}

impl HeldKeys {
    pub fn new(handling: Handling, charged: u32) -> HeldKeys {
        HeldKeys { handling, charged, ..HeldKeys::default() }
    }

    pub fn press(&mut self, action: Action) {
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
                self.rotate_counter =
                    handling.rotate_interval.and_then(|interval| counter(interval, interval));
            }
            _ => {}
        }
    }

    pub fn release(&mut self, action: Action) {
        let [later, earlier] = &mut self.move_counters;
        for counter in [&mut *later, &mut *earlier, &mut self.rotate_counter, &mut self.drop_counter] {
            counter.take_if(|counter| counter.action == action);
        }
        if later.is_none() {
            *later = earlier.take();
        }
    }

    /// What the keys that have charged and have no interval do.
    pub fn sliding(&self) -> impl Iterator<Item = Action> + use<> {
        let counters = [self.move_counters[0], self.drop_counter].into_iter().flatten();
        counters.filter(|counter| counter.ticks_left == 0 && counter.interval == 0).map(|counter| {
            match counter.action {
                Action::Left => Action::Leftmost,
                Action::Right => Action::Rightmost,
                _ => Action::Floor,
            }
        })
    }

    /// Counts one tick, and gives the move, turn and soft drop that repeat in it.
    pub fn tick(&mut self) -> [Option<Action>; 3] {
        let tick = |counter: &mut Option<IntervalCounter>| counter.as_mut().and_then(IntervalCounter::tick);
        self.charged = 0;
        tick(&mut self.move_counters[1]);
        [tick(&mut self.move_counters[0]), tick(&mut self.rotate_counter), tick(&mut self.drop_counter)]
    }
}

/// The one key that waits under [`super::rules::Gates::Timed`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PendingKey {
    pub action: Option<Action>,
    /// The key last taken, while it is held.
    blocking: Option<Action>,
    /// Keys that went down meanwhile and still are, oldest first.
    waiting: Vec<Action>,
}

impl PendingKey {
    pub fn offer(&mut self, input: Input) {
        self.waiting.retain(|&waiting| waiting != input.action());
        match (input, self.blocking) {
            (Input::Tap(action), None) => self.action = Some(action),
            (Input::Press(action), None) => (self.action, self.blocking) = (Some(action), Some(action)),
            (Input::Press(action), Some(held)) if action != held => self.waiting.push(action),
            (Input::Release(action), Some(held)) if action == held => {
                self.blocking = self.waiting.pop();
                self.action = self.blocking.or(self.action);
            }
            _ => {}
        }
    }
}
