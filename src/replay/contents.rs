//! What a replay holds.

use super::claim::Claim;
use crate::game::{Action, Input, Setup};
use crate::round::{Event, Opponent, Side};

/// The newest that is read. A file is written in the oldest version that has all its lines.
pub const VERSION: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedEvent {
    /// It happens once this many ticks have run.
    pub tick: u32,
    pub side: Side,
    pub event: Event,
}

/// What is known of a game besides its events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mark {
    ChosenSeed,
    Interrupted,
    Hints,
    /// Only in a file, where it stands for the second seat's [`Event::Forfeit`] at the end.
    Forfeit,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// Ties it to its record. Only small letters, digits and hyphens, as it names a file too.
    pub id: Option<String>,
    pub marks: Vec<Mark>,
    pub setup: Setup,
    pub opponent: Option<Opponent>,
    /// Garbage is not among them, because the round works it out from the keys.
    pub events: Vec<TimedEvent>,
    /// The game runs until this many ticks have run.
    pub end: u32,
    pub claim: Claim,
}

impl From<Setup> for Replay {
    fn from(setup: Setup) -> Replay {
        Replay { opponent: setup.mode.has_rival().then_some(Opponent::Bot(1)), setup, ..Replay::default() }
    }
}

impl Replay {
    pub fn mark(&mut self, mark: Mark) {
        if !self.marks.contains(&mark) {
            self.marks.push(mark);
        }
    }

    pub fn chosen_seed(&self) -> Option<u64> {
        self.marks.contains(&Mark::ChosenSeed).then_some(self.setup.seed)
    }
}

/// A seat's keys that are down after these events, the latest first.
pub fn held(events: &[TimedEvent], side: Side) -> Vec<Action> {
    let mut held = Vec::new();
    for timed in events.iter().filter(|timed| timed.side == side) {
        if let Event::Key(input @ (Input::Press(action) | Input::Release(action))) = timed.event {
            held.retain(|&other| other != action);
            if input == Input::Press(action) {
                held.insert(0, action);
            }
        }
    }
    held
}
