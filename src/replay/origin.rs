//! Defines [`Origin`], which says where an imported game was played, and holds what only such a game needs.
//!
//! The replay of an imported game holds the [steps](crate::game::imported::Step) that the other program took,
//! so it plays back without the original file and without a simulation of that program.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use super::{Replay, Source};
use crate::game::imported::{ImportedRules, ImpossibleStep};
use crate::game::{Game, PieceKind};
use crate::round::{Event, Side};

/// Where and when an imported game was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub source: Source,
    /// When the game, or the match that it belongs to, was played. It is `None` if the file did not say.
    pub date: Option<Timestamp>,
    /// The number of the round in its match, counted from 1, or `None` for a single-player game.
    pub round: Option<u32>,
    /// Whether the match had the same surge as the `league` rules, so that the stored rows can be shown.
    pub has_surge: bool,
    /// The players, indexed by [`Side`]. The second is not used in a single-player game.
    pub players: [ImportedPlayer; 2],
}

/// The facts about one player's game that its steps do not hold.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportedPlayer {
    /// The pieces in the order in which they were dealt, including the previews at the end.
    pub pieces: Arc<[PieceKind]>,
    /// The length of the game as the other program recorded it, which need not be a whole number of ticks.
    pub length: Duration,
}

impl Origin {
    pub(super) fn rules(&self) -> ImportedRules {
        ImportedRules { hidden_rows: self.source.hidden_rows(), has_surge: self.has_surge }
    }

    /// Returns the name that people see, such as "TETR.IO Tetra League, round 2".
    pub fn title(&self) -> String {
        match self.round {
            Some(round) => format!("{}, round {round}", self.source.title()),
            None => self.source.title().to_owned(),
        }
    }

    pub fn player(&self, side: Side) -> &ImportedPlayer {
        &self.players[side as usize]
    }
}

impl Replay {
    /// Tries all the steps of an imported game. Returns the index among them of the first that is impossible,
    /// with the reason, or `None` if all are possible. No step depends on the time, so no ticks are run.
    pub fn first_impossible_step(&self) -> Option<(usize, ImpossibleStep)> {
        self.origin.as_ref()?;
        let round = self.initial_round();
        let mut games: Vec<Game> = round.players().iter().map(|player| player.game.clone()).collect();
        let steps = self.events.iter().filter_map(|timed| match timed.event {
            Event::Step(step) => Some((timed.side, step)),
            Event::Key(_) | Event::Garbage(_) | Event::Forfeit | Event::Disconnected => None,
        });
        for (index, (side, step)) in steps.enumerate() {
            if let Err(cause) = games[side as usize].take_step(step) {
                return Some((index, cause));
            }
        }
        None
    }
}
