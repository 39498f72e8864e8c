//! Tests of replays, and helpers with which the tests of other modules make replays.

mod format;
mod playback;

use super::{Recording, Replay, parse};
use crate::game::tests::{any_input, dice};
use crate::game::{Personal, Rules, Setup};
use crate::round::{Event, Name, People, Series, Side, Venue};

/// Returns a replay, with no events yet, of a round between two humans called ann and bo. Ann is the host.
pub fn between_people(setup: Setup, second_player: Personal, match_kind: Venue) -> Replay {
    let human_match = People {
        venue: match_kind,
        host: Side::First,
        names: [Name::new("ann"), Name::new("bo")],
        // Going through a full setup applies the rule that both players of a race start at the same level.
        second: setup.with(second_player).personal(),
        series: Series::default(),
    };
    Replay { setup, people: Some(human_match), ..Replay::default() }
}

/// Records a round in which the players press random keys, which follow from the setup's seed.
///
/// Each step is a key of a player (one time in eight for each) or else a tick, the game's fixed time step.
pub fn any_recording(start: impl Into<Replay>, steps: usize) -> Recording {
    let mut recording = Recording::new(start);
    let mut random = dice(recording.replay.setup.seed);
    let has_second_player = recording.round.second().is_some();
    for _ in 0..steps {
        let roll = random.below(8);
        if roll == 0 {
            recording.apply(Side::First, Event::Key(any_input(&mut random)));
        } else if roll == 1 && has_second_player {
            recording.apply(Side::Second, Event::Key(any_input(&mut random)));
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

/// Parses a valid replay file, given without its first line.
pub fn parse_lines(lines: &str) -> Replay {
    parse(&format!("modoki replay 1\n{lines}")).unwrap()
}
