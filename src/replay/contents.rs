//! Defines [`Replay`], the data from which a round can be played again, and the types of its parts.
//!
//! A round is one game for a single player, or two games that are played against each other. Times are
//! counted in ticks, the fixed time steps in which a game advances.

use std::sync::Arc;
use std::time::Duration;

use super::claimed_result::ClaimedResult;
use super::{MovePosition, Origin};
use crate::game::{Action, Input, Setup};
use crate::round::{Event, HumanMatch, Opponent, Player, Round, Side, Venue};

/// The newest version of the replay file format, which is the newest that this program can read.
///
/// A file declares the lowest version that supports all of its lines, so that older programs can read as
/// many files as possible.
pub const FORMAT_VERSION: u32 = 6;

/// The opponent in a match against a bot if the replay names none: the built-in bot at its weakest.
pub(super) const DEFAULT_OPPONENT: Opponent = Opponent::Bot(1);

/// An event, with the time at which it happens and the player to whom it happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimedEvent {
    /// The number of ticks that have run when the event happens. Events come between ticks.
    pub tick: u32,
    pub side: Side,
    pub event: Event,
}

impl TimedEvent {
    /// Returns the key input, or `None` if this is another kind of event or does not belong to `side`.
    pub fn key_input(self, side: Side) -> Option<Input> {
        if self.side != side {
            return None;
        }
        match self.event {
            Event::Key(input) => Some(input),
            Event::Garbage(_) | Event::Forfeit | Event::Disconnected | Event::Step(_) => None,
        }
    }
}

/// A fact about how a game was played that its events do not show. A file holds it as a `mark` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ReplayFlag {
    /// The seed was chosen or reused, not drawn at random, so the player may have known the pieces to come.
    ChosenSeed,
    /// The player left a timed game and later resumed it, so its time cannot be compared with others.
    Interrupted,
    /// The player asked for a hint.
    Hints,
    /// The game was recovered after a crash from a damaged file, which may have lost key presses or flags.
    Damaged,
    /// The round ended because the opposing bot forfeited. This flag exists only in files: the parser turns
    /// it into an [`Event::Forfeit`], and the writer turns that event back into the flag.
    Forfeit,
}

/// Everything that is needed to play a round again: its setup and its events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay {
    /// The identifier that links the replay to its entry in the list of saved games, or `None` if it has no
    /// entry. It is also used as a file name, so it holds only lower-case letters, digits and hyphens.
    pub id: Option<String>,
    pub flags: Vec<ReplayFlag>,
    /// What the first player's game starts from: its rules, mode, seed, board and so on.
    pub setup: Setup,
    /// The bot that is the second player, or `None` unless the round is against a bot.
    pub opponent: Option<Opponent>,
    /// The players' names, who hosts, the second player's settings, and the score of the match (a series of
    /// rounds) so far. It is `None` unless the round is between two humans.
    pub human_match: Option<HumanMatch>,
    /// Where the round was played, or `None` unless it was imported from another program.
    pub origin: Option<Origin>,
    /// The position at the start of each move, or `None` unless the replay is [untimed](super::untimed).
    pub move_positions: Option<Arc<[MovePosition]>>,
    /// The events of both players, in order. A round against a bot has no [`Event::Garbage`], because the
    /// round works the attacks out from the keys.
    pub events: Vec<TimedEvent>,
    /// The tick at which the replay ends. The game may be unfinished at that point.
    pub end_tick: u32,
    /// The outcome, score and so on that the replay's file states, against which a playback can be verified.
    pub claimed_result: ClaimedResult,
}

/// Creates a replay with no events yet. If the mode needs an opponent, it is the [`DEFAULT_OPPONENT`].
impl From<Setup> for Replay {
    fn from(setup: Setup) -> Replay {
        let opponent = setup.mode.is_versus().then_some(DEFAULT_OPPONENT);
        Replay { opponent, setup, ..Replay::default() }
    }
}

impl Replay {
    /// Returns the round as it is before the first event and the first tick.
    pub fn initial_round(&self) -> Round {
        if let Some(origin) = &self.origin {
            return self.initial_imported_round(origin);
        }
        if !self.has_timing() {
            return self.initial_untimed_round();
        }
        match &self.human_match {
            Some(human_match) => Round::between_humans(&self.setup, human_match.second_setup),
            None => Round::new(&self.setup),
        }
    }

    fn initial_imported_round(&self, origin: &Origin) -> Round {
        let player_count = if self.human_match.is_some() { 2 } else { 1 };
        let mut players = Vec::new();
        for imported in &origin.players[..player_count] {
            let setup = Setup { queue: imported.pieces.clone(), ..self.setup.clone() };
            players.push(Player::new_imported(&setup, origin.rules()));
        }
        Round::imported(players)
    }

    /// Returns for how long the first player's game lasted, given the round at the end of this replay. For
    /// an imported game that is the length which the other program recorded.
    pub fn length(&self, final_round: &Round) -> Duration {
        self.imported_length().unwrap_or_else(|| self.setup.rules.duration_of(final_round.ticks))
    }

    /// Returns the length that the other program recorded for the first player's game, or `None` unless the
    /// game is imported.
    pub fn imported_length(&self) -> Option<Duration> {
        self.origin.as_ref().map(|origin| origin.player(Side::First).length)
    }

    /// Returns whether two humans play at one keyboard or over a network, or `None` unless the round is
    /// between two humans.
    pub fn venue(&self) -> Option<Venue> {
        self.human_match.as_ref().map(|human_match| human_match.venue)
    }

    /// Returns the same round from the second player's point of view, so that they are [`Side::First`].
    /// Returns `None` unless the round is between two humans.
    ///
    /// The copy has no id and claims no result, since it is not the game that was saved.
    pub fn with_players_swapped(&self) -> Option<Replay> {
        let mut human_match = self.human_match.clone()?;
        // The players exchange their personal settings, such as the start level and the key handling.
        let setup = self.setup.with_player_setup(human_match.second_setup);
        human_match.second_setup = self.setup.player_setup();
        human_match.host = human_match.host.other();
        // These three arrays are indexed by side.
        human_match.names.reverse();
        human_match.score.rounds_won.reverse();
        human_match.score.matches_won.reverse();
        let mut origin = self.origin.clone();
        if let Some(origin) = &mut origin {
            origin.players.reverse();
        }
        let swap_side = |&event: &TimedEvent| TimedEvent { side: event.side.other(), ..event };
        Some(Replay {
            setup,
            human_match: Some(human_match),
            origin,
            events: self.events.iter().map(swap_side).collect(),
            flags: self.flags.clone(),
            end_tick: self.end_tick,
            ..Replay::default()
        })
    }

    /// Adds a flag, unless the replay already has it.
    pub fn add_flag(&mut self, flag: ReplayFlag) {
        if !self.flags.contains(&flag) {
            self.flags.push(flag);
        }
    }

    /// Returns the random seed if it was chosen, or `None` if it was drawn at random.
    pub fn chosen_seed(&self) -> Option<u64> {
        self.flags.contains(&ReplayFlag::ChosenSeed).then_some(self.setup.seed)
    }
}

/// The keys that each player is holding down, as far as the events so far show.
#[derive(Clone, Default)]
pub struct HeldKeys {
    /// The keys of each [`Side`], the most recently pressed first.
    by_side: [Vec<Action>; 2],
}

impl HeldKeys {
    /// Takes the next event into account.
    pub fn update(&mut self, timed_event: TimedEvent) {
        let held_keys = &mut self.by_side[timed_event.side as usize];
        match timed_event.key_input(timed_event.side) {
            Some(Input::Press(action)) => {
                held_keys.retain(|&other| other != action);
                held_keys.insert(0, action);
            }
            Some(Input::Release(action)) => held_keys.retain(|&other| other != action),
            // A tap is a press with its release, so it leaves nothing held.
            Some(Input::Tap(_)) | None => {}
        }
    }

    /// Returns the keys of one player, the most recently pressed first.
    pub fn keys(&self, side: Side) -> Vec<Action> {
        self.by_side[side as usize].clone()
    }
}

/// Returns the keys that a player is still holding down after these events, the most recently pressed first.
pub fn keys_held_after(events: &[TimedEvent], side: Side) -> Vec<Action> {
    let mut held_keys = HeldKeys::default();
    for &event in events {
        held_keys.update(event);
    }
    held_keys.keys(side)
}
