//! Tests of replays, and helpers with which the tests of other modules make replays.
//!
//! A replay records a round: one game for a single player, or two games that are played against each other. A
//! [`Recording`] is a round in progress together with its replay so far.

mod format;
mod imported;
mod league;
mod playback;

use super::{Recording, Replay, parse};
use crate::game::tests::{random_input, seeded_rng};
use crate::game::{PlayerSetup, Rules, Setup};
use crate::round::{Event, HumanMatch, MatchScore, PlayerName, Side, Venue};

/// Returns a replay, with no events yet, of a round between two humans called ann and bo. Ann is the first
/// player and hosts the match. `setup` describes her game, and `second_player` has Bo's start level and key
/// handling. The `venue` says whether they share a keyboard or play over a network.
pub fn human_match_replay(setup: Setup, second_player: PlayerSetup, venue: Venue) -> Replay {
    let human_match = HumanMatch {
        venue,
        host: Side::First,
        names: [PlayerName::new("ann"), PlayerName::new("bo")],
        // Only versus allows different start levels. In other modes, `with_player_setup` replaces Bo's level
        // with Ann's.
        second_setup: setup.with_player_setup(second_player).player_setup(),
        score: MatchScore::default(),
    };
    Replay { setup, human_match: Some(human_match), ..Replay::default() }
}

/// Records a round in which the players press random keys. It starts from a [`Setup`], or from a [`Replay`]
/// with no events. The same seed in the setup always gives the same keys.
///
/// Each step is a key of a player (one time in eight for each) or else a tick, the game's fixed time step.
pub fn random_recording(start: impl Into<Replay>, steps: usize) -> Recording {
    let mut recording = Recording::new(start);
    let mut random = seeded_rng(recording.replay.setup.seed);
    let has_second_player = recording.round.second_player().is_some();
    for _ in 0..steps {
        let roll = random.next_below(8);
        if roll == 0 {
            recording.apply(Side::First, Event::Key(random_input(&mut random)));
        } else if roll == 1 && has_second_player {
            recording.apply(Side::Second, Event::Key(random_input(&mut random)));
        } else {
            recording.tick();
        }
    }
    recording
}

/// Returns every combination of a rule set and a seed below `seed_count`.
pub fn rules_and_seeds(seed_count: u64) -> impl Iterator<Item = (&'static Rules, u64)> {
    Rules::ALL.into_iter().flat_map(move |rules| (0..seed_count).map(move |seed| (rules, seed)))
}

/// Parses a valid replay file, given without the first line, which names the format and its version.
pub fn parse_lines(lines: &str) -> Replay {
    parse(&format!("modoki replay 1\n{lines}")).unwrap()
}
