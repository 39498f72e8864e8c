//! What a replay holds.

use super::claim::Claim;
use crate::game::{Action, Input, Setup};
use crate::round::{Event, Opponent, People, Round, Side, Venue};

/// The newest that is read. A file is written in the oldest version that has all its lines.
pub const VERSION: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedEvent {
    /// It happens once this many ticks have run.
    pub tick: u32,
    pub side: Side,
    pub event: Event,
}

impl TimedEvent {
    /// None unless it is a key of that seat.
    pub fn key_of(self, side: Side) -> Option<Input> {
        if let Event::Key(input) = self.event { Some(input).filter(|_| self.side == side) } else { None }
    }
}

/// What is known of a game besides its events.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Mark {
    ChosenSeed,
    Interrupted,
    Hints,
    /// Only in a file, where it stands for a bot's [`Event::Forfeit`] at the end.
    Forfeit,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// Ties it to its record. Only small letters, digits and hyphens, as it names a file too.
    pub id: Option<String>,
    pub marks: Vec<Mark>,
    pub setup: Setup,
    /// A match has one of these two.
    pub opponent: Option<Opponent>,
    pub people: Option<People>,
    /// Against a bot garbage is not among them, because the round works it out from the keys.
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
    /// The round before its first event.
    pub fn round(&self) -> Round {
        match &self.people {
            Some(people) => Round::between_people(&self.setup, people.second),
            None => Round::new(&self.setup),
        }
    }

    pub fn venue(&self) -> Option<Venue> {
        self.people.as_ref().map(|people| people.venue)
    }

    /// A round between people as the second seat would have kept it. It is no game on record.
    pub fn for_other_seat(&self) -> Option<Replay> {
        let mut people = self.people.clone()?;
        let setup = self.setup.with(people.second);
        (people.second, people.host) = (self.setup.personal(), people.host.other());
        people.names.reverse();
        people.series.wins.reverse();
        people.series.matches.reverse();
        let events =
            self.events.iter().map(|&timed| TimedEvent { side: timed.side.other(), ..timed }).collect();
        let (marks, end) = (self.marks.clone(), self.end);
        Some(Replay { setup, people: Some(people), events, marks, end, ..Replay::default() })
    }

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
    for input in events.iter().filter_map(|timed| timed.key_of(side)) {
        if let Input::Press(action) | Input::Release(action) = input {
            held.retain(|&other| other != action);
        }
        if let Input::Press(action) = input {
            held.insert(0, action);
        }
    }
    held
}
