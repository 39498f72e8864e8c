//! Reads the `.ttr` files of TETR.IO's single-player games, and the `.ttrm` files of its matches.
//!
//! A file holds each player's key presses and the garbage that they were sent. [`container`] and
//! [`recorded_game`] find those in the two layouts that TETR.IO has used, [`events`] and [`options`] parse
//! them, and the [`simulator`] plays them. It uses these parts:
//!
//! - [`random`] deals the pieces;
//! - [`falling_piece`] moves and rotates one of them, and [`gravity`] gives the speed at which it falls;
//! - [`shift`] repeats a held move key;
//! - [`attack`] and [`score`] work out what a line clear is worth;
//! - [`garbage`] queues, cancels and raises the opponent's attacks.
//!
//! [`playback`] runs the simulator, and compares the result with the [`ending`] that the file records.
//! [`match_rounds`] does so for both players in each round of a match.

mod attack;
mod container;
mod ending;
mod events;
mod falling_piece;
mod garbage;
mod gravity;
mod match_rounds;
mod options;
mod playback;
mod random;
mod recorded_game;
mod score;
mod shift;
mod simulator;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::assemble::{GameKind, solo_replay};
use super::{GameError, ImportError, ImportedFile};
use crate::game::mode::{ENDLESS, MAX_GOAL, SPRINT, ULTRA};
use crate::game::{Goal, Mode};
use crate::replay::{Replay, Source};
use container::{Container, Games};
use options::Objective;
use playback::play;
use recorded_game::RecordedGame;

const FRAMES_PER_SECOND: f64 = 60.0;

/// The start of every file has all the keys of one of these groups, whichever way its keys are sorted. A key
/// alone, such as `events`, is common in other programs' files.
const IDENTIFYING_KEYS: [&[&str]; 6] = [
    &["\"events\"", "\"frame\""],
    &["\"events\"", "\"handling\""],
    &["\"gamemode\"", "\"users\""],
    &["\"gamemode\"", "\"replay\""],
    &["\"gametype\"", "\"ts\""],
    &["\"endcontext\""],
];

/// Returns whether the start of a JSON object looks like that of a TETR.IO replay.
pub fn looks_like_replay(members: &str) -> bool {
    IDENTIFYING_KEYS.iter().any(|group| group.iter().all(|key| members.contains(key)))
}

/// Converts a number of frames, which may have a fraction but is not negative, to a time.
fn frames_to_time(frames: f64) -> Duration {
    Duration::try_from_secs_f64(frames / FRAMES_PER_SECOND).unwrap_or(Duration::MAX)
}

pub fn read(text: &str) -> Result<ImportedFile, ImportError> {
    let container = Container::parse(text)?;
    container.check_limits()?;
    match &container.games {
        Games::Solo(recorded) => {
            let game = read_solo_game(&container, recorded);
            let game = game.map_err(|cause| GameError { round: None, player: None, cause });
            Ok(ImportedFile { names: None, games: vec![game] })
        }
        Games::Match(rounds) => Ok(match_rounds::read(&container, rounds)),
    }
}

fn read_solo_game(container: &Container, recorded: &RecordedGame) -> Result<Replay, ImportError> {
    let options = recorded.options()?;
    let (mode, goal) = solo_mode(options.objective);
    let source = match container.mode_name.as_str() {
        "40l" => Source::TetrioSprint,
        "blitz" => Source::TetrioBlitz,
        _ => Source::TetrioCustom,
    };
    let kind = GameKind { source, date: container.date, rules: options.rules, mode, goal, has_surge: false };
    let is_match = false;
    solo_replay(kind, play(container, recorded, &options, is_match)?)
}

/// Returns our mode that is nearest to a single-player game's objective, and the size of its goal.
fn solo_mode(objective: Objective) -> (&'static Mode, Option<u32>) {
    match objective {
        Objective::Lines(lines) if (1..=MAX_GOAL).contains(&lines) => (&SPRINT, Some(lines)),
        Objective::Time(time) if ULTRA.goal == Goal::Time(time) => (&ULTRA, None),
        Objective::Lines(_) | Objective::Time(_) | Objective::None => (&ENDLESS, None),
    }
}
