//! Tests of TETR.IO's rules. The expected values are worked out from those rules, and the random numbers with
//! a separate script. Whole files are tested in [`crate::import::tests`].

mod attack;
mod garbage;
mod movement;
mod pieces;

use serde_json::{Value, json};

use super::attack::MiniQuad;
use super::container::{Container, Games};
use super::options::Options;
use super::simulator::{Conditions, Simulator};
use crate::game::Board;
use crate::game::imported::{LockStep, Step};
use crate::game::tests::parse_rows;
use crate::import::ImportError;
use crate::import::tests::tetrio_builder::{self, TetrioGame, merge};
use crate::round::Event;

// Each of these seeds is named after the pieces that it starts with.
const SEED_OJI: i64 = 1;
const SEED_JIT: i64 = 2;
const SEED_TJS: i64 = 3;
const SEED_ITS: i64 = 14;

/// Returns the default options with these changes.
fn options(changes: Value) -> Options {
    let mut members = json!({"seed": 1, "handling": {"das": 8, "arr": 0, "sdf": 41}});
    merge(&mut members, changes);
    Options::parse(&serde_json::value::to_raw_value(&members).unwrap(), None).unwrap()
}

/// The steps of a game, each with its tick of 10 ms.
struct Steps(Vec<(u32, Step)>);

/// Plays a game as one side of a match, after `prepare` has changed the simulator. Its totals are not
/// checked.
fn try_simulate(game: &TetrioGame, prepare: impl FnOnce(&mut Simulator)) -> Result<Steps, ImportError> {
    let text = game.to_solo_file(tetrio_builder::Container::New, "custom").to_string();
    let Games::Solo(recorded) = Container::parse(&text)?.games else { panic!("the game is a match") };
    let options = recorded.options()?;
    let ending = recorded.ending.as_ref().unwrap();
    let conditions =
        Conditions { date: None, is_match: true, allows_180: true, mini_quad: MiniQuad::LikeQuad };
    let mut simulator = Simulator::new(&options, conditions);
    prepare(&mut simulator);
    simulator.play(&recorded.events()?, ending)?;

    let mut steps = Vec::new();
    for (tick, event) in simulator.into_played_game(ending).events {
        if let Event::Step(step) = event {
            steps.push((tick, step));
        }
    }
    Ok(Steps(steps))
}

fn simulate_on(rows: &[&str], game: TetrioGame) -> Steps {
    try_simulate(&game, |simulator| simulator.board = Board::new(&parse_rows(rows))).unwrap()
}

fn simulate(game: TetrioGame) -> Steps {
    simulate_on(&[], game)
}

impl Steps {
    fn timed_locks(&self) -> Vec<(u32, LockStep)> {
        let to_lock =
            |&(tick, step): &(u32, Step)| if let Step::Lock(lock) = step { Some((tick, lock)) } else { None };
        self.0.iter().filter_map(to_lock).collect()
    }

    fn last_lock(&self) -> LockStep {
        self.timed_locks().last().unwrap().1
    }

    fn count(&self, is_wanted: fn(&Step) -> bool) -> usize {
        self.0.iter().filter(|(_, step)| is_wanted(step)).count()
    }

    /// Returns the row of the top of the last piece's box, counted upwards from 0 as TETR.IO does.
    fn last_height(&self) -> i8 {
        let to_row = |(_, step): &(u32, Step)| match step {
            Step::Spawn(position) | Step::Move(position) => Some(position.y),
            _ => None,
        };
        19 - self.0.iter().rev().find_map(to_row).unwrap()
    }
}
