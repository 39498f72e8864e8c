//! Reads the `.ttr` files of TETR.IO's single-player games, and the `.ttrm` files of its matches.
//!
//! A file holds each player's key presses and the garbage that they were sent. [`container`] finds those in
//! the two layouts that TETR.IO has used, [`events`] and [`options`] parse them, and the [`Simulator`] plays
//! them. It is made of these parts:
//!
//! - [`random`] deals the pieces;
//! - [`falling_piece`] moves and rotates one of them, [`gravity`] pulls it down, and [`shift`] repeats a held move key;
//! - [`attack`] and [`score`] work out what a line clear is worth;
//! - [`garbage`] queues, cancels and raises the opponent's attacks.
//!
//! [`ending`] then compares the playback with the totals and the board that the file records.

mod attack;
mod container;
mod ending;
mod events;
mod falling_piece;
mod garbage;
mod gravity;
mod options;
mod random;
mod score;
mod shift;
mod simulator;

use std::time::Duration;

use super::assemble::{GameKind, RoundInMatch, round_replay, solo_replay};
use super::game_log::PlayedGame;
use super::limits::MAX_TOTAL_TIME;
use super::{GameError, ImportError, ImportedFile};
use crate::game::mode::{ENDLESS, MAX_GOAL, SPRINT, ULTRA, VERSUS};
use crate::game::{Goal, Mode};
use crate::replay::{Replay, Source};
use crate::round::{MatchScore, Outcome, PlayerName, Side};
use attack::MiniQuad;
use container::{Container, Games, RecordedGame};
use options::{Objective, Options};
use simulator::Simulator;

const FRAMES_PER_SECOND: f64 = 60.0;

/// Some of the keys near the start of every file, whichever way its keys are sorted.
const TELLING_KEYS: [&str; 5] =
    ["\"gamemode\"", "\"gametype\"", "\"endcontext\"", "\"events\"", "\"replay\""];

/// Returns whether the start of a JSON object looks like that of a TETR.IO replay.
pub fn looks_like_replay(members: &str) -> bool {
    TELLING_KEYS.iter().any(|key| members.contains(key))
}

/// Converts a number of frames, which may have a fraction, to a time.
fn frames_to_time(frames: f64) -> Duration {
    Duration::try_from_secs_f64(frames / FRAMES_PER_SECOND).unwrap_or_default()
}

pub fn read(text: &str) -> Result<ImportedFile, ImportError> {
    let container = Container::parse(text)?;
    if container.mode_name == "zenith" {
        return Err(ImportError::unsupported("Quick Play"));
    }
    if frames_to_time(container.total_frames() as f64) > MAX_TOTAL_TIME {
        return Err(ImportError::TooLong);
    }
    match &container.games {
        Games::Solo(recorded) => {
            let game = read_solo_game(&container, recorded);
            let game = game.map_err(|cause| GameError { round: None, player: None, cause });
            Ok(ImportedFile { names: None, games: vec![game] })
        }
        Games::Match(rounds) => read_match(&container, rounds),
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
    let kind = GameKind { source, date: container.date, rules: options.rules, mode, goal };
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

fn read_match(container: &Container, rounds: &[[RecordedGame; 2]]) -> Result<ImportedFile, ImportError> {
    let first_round = rounds.first().ok_or(ImportError::damaged("the match has no rounds"))?;
    let usernames = first_round.each_ref().map(|recorded| recorded.username.as_str());
    let names = player_names(usernames);

    // The order of the players changes from round to round.
    let mut ordered_rounds = Vec::new();
    for [first, second] in rounds {
        if [first.username.as_str(), second.username.as_str()] == usernames {
            ordered_rounds.push([first, second]);
        } else if [second.username.as_str(), first.username.as_str()] == usernames {
            ordered_rounds.push([second, first]);
        } else {
            return Err(ImportError::unsupported("a match whose players change between rounds"));
        }
    }

    let mut games = Vec::new();
    for (number, (recorded, score)) in (1..).zip(ordered_rounds.iter().zip(scores_before(&ordered_rounds))) {
        games.push(read_round(container, *recorded, RoundInMatch { number, names: names.clone(), score }));
    }
    Ok(ImportedFile { names: Some(names), games })
}

/// Makes two names that are safe to show, and that differ in more than letter case.
fn player_names(usernames: [&str; 2]) -> [PlayerName; 2] {
    let fallbacks = ["player 1", "player 2"];
    let names = [0, 1].map(|index| PlayerName::new(usernames[index]).or_fallback(fallbacks[index]));
    let are_alike = names[0].as_str().to_lowercase() == names[1].as_str().to_lowercase();
    if are_alike { fallbacks.map(PlayerName::new) } else { names }
}

/// Returns how the match stood before each round. A file does not say how many wins the match was played to,
/// so that is taken to be the number that its winner has at the end.
fn scores_before(rounds: &[[&RecordedGame; 2]]) -> Vec<MatchScore> {
    let winner_of =
        |round: &[&RecordedGame; 2]| Side::BOTH.into_iter().find(|&side| round[side as usize].is_winner());
    let wins_of = |side: Side| rounds.iter().filter(|round| winner_of(round) == Some(side)).count() as u32;
    let first_to = wins_of(Side::First).max(wins_of(Side::Second)).clamp(1, MatchScore::MAX_FIRST_TO);

    let mut scores = Vec::new();
    let mut score = MatchScore::new(first_to);
    for round in rounds {
        scores.push(score);
        score = score.after_round(winner_of(round).map(Outcome::Won));
        // A replay cannot start from a match that is already won.
        score.matches_won = [0; 2];
        score.rounds_won = score.rounds_won.map(|wins| wins.min(first_to - 1));
    }
    scores
}

fn read_round(
    container: &Container,
    recorded: [&RecordedGame; 2],
    round: RoundInMatch,
) -> Result<Replay, GameError> {
    let number = Some(round.number);
    let play_side = |side: Side| {
        let recorded = recorded[side as usize];
        let is_match = true;
        let played = recorded
            .options()
            .and_then(|options| Ok((options.rules, play(container, recorded, &options, is_match)?)));
        played.map_err(|cause| {
            // Both players have the same rules, so such a refusal is not about one of them.
            let is_about_rules = matches!(cause, ImportError::Unsupported(_));
            let player = (!is_about_rules).then(|| round.names[side as usize].clone());
            GameError { round: number, player, cause }
        })
    };
    let (rules, first_game) = play_side(Side::First)?;
    let (_, second_game) = play_side(Side::Second)?;

    let source = if container.mode_name == "league" { Source::TetrioLeague } else { Source::TetrioRoom };
    let kind = GameKind { source, date: container.date, rules, mode: &VERSUS, goal: None };
    round_replay(kind, [first_game, second_game], round).map_err(|cause| GameError {
        round: number,
        player: None,
        cause,
    })
}

/// Plays one player's game, and checks it against the file.
fn play(
    container: &Container,
    recorded: &RecordedGame,
    options: &Options,
    is_match: bool,
) -> Result<PlayedGame, ImportError> {
    let events = recorded.events()?;
    let ending = recorded.ending()?;
    let play_with = |mini_quad: MiniQuad| {
        let mut simulator = Simulator::new(options, container.date, is_match, mini_quad);
        simulator.play(&events, &ending)?;
        ending.check(&simulator, is_match)?;
        Ok(simulator.into_played_game(&ending))
    };
    // It is not known for certain what TETR.IO makes of a mini spin that clears four lines. The recorded
    // attack tells, since only one of the two values can give it.
    play_with(MiniQuad::LikeQuad)
        .or_else(|error: ImportError| play_with(MiniQuad::LikeFullSpin).map_err(|_| error))
}
