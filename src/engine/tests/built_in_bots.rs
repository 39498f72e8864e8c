//! Checks the built-in bots with the clock running: the opponents of versus mode, and the bots of the demo,
//! a screen on which the player watches a bot play.
//!
//! Under the NES rules the demo moves pieces only with DAS, the auto-repeat of a held left or right key, and
//! one tick of the game's clock is one frame.
//!
//! [`CLASSIC`] is this program's own default rule set, with one preview and no hold. It is not the NES rules.
//! [`SPACE`] is like it, but pieces come purely at random and only rotate clockwise.

use std::ops::Range;
use std::time::Duration;

use super::{play_in_real_time, play_nes_with_das};
use crate::engine::bot_match::{Contender, play_match};
use crate::engine::{BuiltInBot, OPPONENTS};
use crate::game::mode::VERSUS;
use crate::game::rules::{CLASSIC, LEAGUE, MODERN, SPACE};
use crate::game::{Action, Input, Rules, Setup};
use crate::replay::{Playback, Replay};
use crate::round::{Event, Side};

/// The seeds for the benchmarks, which the tests do not use.
const BENCHMARK_SEEDS: Range<u64> = 1000..1100;
const NES_START_LEVEL: u32 = 18;
/// The number of lines after which an NES game that started on level 18 reaches level 19.
const LINES_TO_LEVEL_19: u32 = 130;
/// The number of frames between two steps of a held key under the NES rules.
const DAS_REPEAT_FRAMES: u32 = 6;

/// Returns in how many games the demo's bot survives 1000 pieces from level 10.
fn count_survived_games(rules: &'static Rules, seeds: Range<u64>) -> usize {
    let time_per_piece = Duration::from_millis(400);
    let bot = BuiltInBot::for_demo(time_per_piece);
    let ticks_before_first_key = 5;
    let piece_count = 1000;
    let survives = |&seed: &u64| {
        let setup = Setup { rules, seed, level: 10, ..Setup::default() };
        !play_in_real_time(&setup, &bot, ticks_before_first_key, piece_count).is_over()
    };
    seeds.filter(survives).count()
}

/// Returns how many seconds the weakest opponent lasts in each game if it is left alone, shortest first. Also
/// checks that it never sends garbage.
fn weakest_opponent_survival_seconds(rules: &'static Rules, seeds: Range<u64>) -> Vec<u64> {
    let ticks_before_first_key = 1;
    let max_pieces = 500;
    let weakest_opponent = &OPPONENTS[0];
    let mut seconds = Vec::new();
    for seed in seeds {
        let setup = Setup::new(rules, &VERSUS, seed);
        let player = play_in_real_time(&setup, weakest_opponent, ticks_before_first_key, max_pieces);
        assert_eq!(player.attack, 0);
        seconds.push(player.time().as_secs());
    }
    seconds.sort_unstable();
    seconds
}

/// Returns each tick of a replay on which the falling piece moved to another column.
fn ticks_of_sideways_steps(replay: &Replay) -> Vec<u32> {
    let piece_column = |playback: &Playback| playback.game().piece().map(|piece| piece.position.x);
    let mut playback = Playback::new(replay);
    let mut previous_column = piece_column(&playback);
    let mut ticks = Vec::new();
    while playback.step(replay) {
        let column = piece_column(&playback);
        if previous_column.is_some() && column.is_some() && column != previous_column {
            ticks.push(playback.round.ticks);
        }
        previous_column = column;
    }
    ticks
}

#[test]
fn a_stronger_opponent_beats_a_weaker_one_and_keeps_to_its_time_per_piece() {
    // Opponents are numbered by strength, from 1 to 10.
    let stronger = BuiltInBot::opponent(6);
    let weaker = BuiltInBot::opponent(2);
    // These bots search a fixed number of boards, and ignore any time that they are given.
    let thinking_time = Duration::ZERO;
    for (seed, rules) in (0..).zip([&MODERN, &MODERN, &MODERN, &MODERN, &LEAGUE, &LEAGUE]) {
        let contenders = [Contender::Opponent(&stronger), Contender::Opponent(&weaker)];
        let result = play_match(rules, contenders, seed, thinking_time);
        assert_eq!(result.winner(), Some(Side::First));

        let game = &result.round.first_player().game;
        let expected_pieces = game.ticks / rules.ticks_in(stronger.time_per_piece);
        assert!(game.pieces_locked.abs_diff(expected_pieces) <= 1);
    }
}

#[test]
fn the_weakest_opponent_sends_no_garbage_and_tops_out_in_about_two_minutes() {
    for rules in [&MODERN, &LEAGUE] {
        let seeds = 0..20;
        let seconds = weakest_opponent_survival_seconds(rules, seeds);
        let shortest = seconds[0];
        let median = seconds[10];
        let longest = seconds[19];
        assert!(shortest >= 80, "{seconds:?}");
        assert!((100..=125).contains(&median), "{seconds:?}");
        assert!(longest <= 150, "{seconds:?}");
    }
}

#[test]
fn under_rules_with_one_preview_the_demo_survives_a_thousand_pieces_from_level_10() {
    let classic_seeds = 0..1;
    assert_eq!(count_survived_games(&CLASSIC, classic_seeds), 1);
    let space_seeds = 0..2;
    assert_eq!(count_survived_games(&SPACE, space_seeds), 2);
}

#[test]
fn the_nes_demo_usually_gets_from_level_18_to_19() {
    let reaches_level_19 =
        |&seed: &u64| play_nes_with_das(NES_START_LEVEL, seed, LINES_TO_LEVEL_19).game().level() == 19;
    let seeds = 0..10;
    assert!(seeds.filter(reaches_level_19).count() >= 8);
}

#[test]
fn the_nes_demo_moves_pieces_by_holding_keys_and_never_faster_than_das() {
    let seed = 0;
    let replay = play_nes_with_das(NES_START_LEVEL, seed, LINES_TO_LEVEL_19).replay;
    let step_ticks = ticks_of_sideways_steps(&replay);
    assert!(step_ticks.len() > 500, "the game is too short to tell");

    let is_sideways_press =
        |event: &Event| matches!(event, Event::Key(Input::Press(Action::Left | Action::Right)));
    let press_count = replay.events.iter().filter(|timed| is_sideways_press(&timed.event)).count();
    assert!(press_count < step_ticks.len() / 2, "the bot taps keys instead of holding them");
    assert!(step_ticks.windows(2).all(|pair| pair[1] - pair[0] >= DAS_REPEAT_FRAMES));
}

#[test]
#[ignore = "a benchmark for the docs"]
fn benchmark_bot_survival() {
    let seconds = weakest_opponent_survival_seconds(&MODERN, BENCHMARK_SEEDS);
    let shortest = seconds[0];
    let median = seconds[50];
    let longest = seconds[99];
    println!("opponent 1 alone: {median} s, from {shortest} to {longest}");
    let classic_survivors = count_survived_games(&CLASSIC, BENCHMARK_SEEDS);
    let space_survivors = count_survived_games(&SPACE, BENCHMARK_SEEDS);
    println!("of 100 survive: classic {classic_survivors}, space {space_survivors}");
}

#[test]
#[ignore = "a benchmark for the docs"]
fn benchmark_nes_demo() {
    let games = BENCHMARK_SEEDS
        .map(|seed| play_nes_with_das(NES_START_LEVEL, seed, LINES_TO_LEVEL_19).game().clone());
    let mut scores: Vec<u64> = games.filter(|game| game.level() == 19).map(|game| game.score).collect();
    scores.sort_unstable();
    let median_score = scores[scores.len() / 2];
    println!("of 100 from level 18, {} reach 19, with {median_score} points at the median", scores.len());
}
