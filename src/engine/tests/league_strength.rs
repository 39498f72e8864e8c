//! Measures how well the built-in bots play under the `league` rules, for which their weights were not tuned.
//!
//! The *baseline* is the same bot, but it believes that the attack table and the spins are those of `modern`.

use crate::engine::{BuiltInBot, find_keys, find_keys_ignoring_spin};
use crate::game::mode::VERSUS;
use crate::game::rules::{LEAGUE, MODERN};
use crate::game::{Action, Game, Input, Rules, Setup, Spin};
use crate::round::{Event, Round, Side};

/// The rules that the baseline believes in. It knows the real kicks, so that its moves can be played.
static BASELINE_RULES: Rules = Rules { kicks: LEAGUE.kicks, ..MODERN };

/// A round is a draw once each player has placed this many pieces.
const MAX_PIECES: u32 = 1000;

/// Returns the keys with which `bot` plays the falling piece if it believes in these rules.
fn choose_keys(bot: &BuiltInBot, believed_rules: &'static Rules, game: &Game) -> Vec<Action> {
    let mut believed_game = game.clone();
    believed_game.rules = believed_rules;
    let never_stop = || false;
    let plan = bot.plan(&believed_game, &never_stop);
    let keys = plan.into_iter().find_map(|placement| {
        // The baseline may not know that a placement is a spin.
        let with_180 = true;
        match placement.spin {
            Spin::None => find_keys_ignoring_spin(game, placement, with_180),
            Spin::Mini | Spin::Full => find_keys(game, placement),
        }
    });
    keys.unwrap_or(vec![Action::HardDrop])
}

/// Plays a round at the bot's pace, in which the second player is the baseline.
fn play_against_baseline(bot: &BuiltInBot, seed: u64) -> Round {
    let mut round = Round::new(&Setup::new(&LEAGUE, &VERSUS, seed));
    let first_to_move = Side::BOTH[seed as usize % 2];
    while !round.is_over() && round.first_player().game.pieces_locked < MAX_PIECES {
        for side in [first_to_move, first_to_move.other()] {
            let believed_rules = if side == Side::First { &LEAGUE } else { &BASELINE_RULES };
            for key in choose_keys(bot, believed_rules, &round[side].game) {
                round.apply(side, Event::Key(Input::Tap(key)));
            }
        }
        for _ in 0..LEAGUE.ticks_in(bot.time_per_piece) {
            round.tick();
        }
    }
    round
}

#[test]
#[ignore = "a benchmark for the docs"]
fn benchmark_league_strength() {
    for (strength, round_count) in [(6, 100), (8, 20)] {
        let bot = BuiltInBot::opponent(strength);
        let rounds: Vec<Round> = (0..round_count).map(|seed| play_against_baseline(&bot, seed)).collect();
        for (side, name) in Side::BOTH.into_iter().zip(["the bot", "the baseline"]) {
            let is_won = |round: &&Round| round.outcome().and_then(|outcome| outcome.winner()) == Some(side);
            let wins = rounds.iter().filter(is_won).count();
            let attack: u32 = rounds.iter().map(|round| round[side].game.attack).sum();
            let pieces: u32 = rounds.iter().map(|round| round[side].game.pieces_locked).sum();
            println!(
                "level {strength}, {name}: {wins} of {round_count} won, {attack} rows with {pieces} pieces"
            );
        }
    }
}
