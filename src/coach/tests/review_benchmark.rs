//! Measures how long the review of a game takes, and how that time grows with the length of the game.

use std::time::{Duration, Instant};

use super::review_replay;
use super::scripted_players::{CAREFUL_PLAYER, ScriptedPlayer, Style};
use crate::coach::GameAnalysis;
use crate::game::Setup;
use crate::game::mode::PRACTICE;
use crate::game::rules::{CLASSIC, LEAGUE, MODERN};
use crate::replay::Replay;

const SHORT_GAME_PIECES: u32 = 300;
const LONG_GAME_PIECES: u32 = 3000;
const RUN_COUNT: usize = 5;

/// Returns the median time of a review with its speed analysis and its summary.
fn median_review_time(replay: &Replay) -> Duration {
    let time_one_review = |_run: usize| {
        let start = Instant::now();
        let review = review_replay(replay);
        std::hint::black_box(GameAnalysis::with_best_run(replay, &review, &[]));
        start.elapsed()
    };
    let mut times: Vec<Duration> = (0..RUN_COUNT).map(time_one_review).collect();
    times.sort();
    times[RUN_COUNT / 2]
}

#[test]
#[ignore = "it prints benchmark results for the docs"]
fn benchmark_review_time() {
    let player = ScriptedPlayer { style: Style::Engine, misdrop_percent: 3, ..CAREFUL_PLAYER };
    for rules in [&CLASSIC, &MODERN, &LEAGUE] {
        let [short_time, long_time] = [SHORT_GAME_PIECES, LONG_GAME_PIECES].map(|piece_count| {
            // Practice has no gravity, which would end a long game of this player.
            let setup = Setup { rules, mode: &PRACTICE, seed: 1000, ..Setup::default() };
            let recording = player.play(setup, piece_count).recording;
            assert_eq!(recording.game().pieces_locked, piece_count);
            median_review_time(&recording.replay).as_secs_f64()
        });
        println!(
            "{}: {SHORT_GAME_PIECES} pieces in {short_time:.2} s, {LONG_GAME_PIECES} in {long_time:.2} s, \
             which is {:.1} times as long",
            rules.name,
            long_time / short_time
        );
    }
}
