//! Tests of what the `league` rules add to the replay format: the `tetrio` line, the length of the
//! back-to-back chain, and version 6.

use super::parse_lines;
use crate::game::rules::{LEAGUE, MODERN, TETRIO_ALL_MINI, TETRIO_ALL_MINI_PLUS, TETRIO_T_SPINS};
use crate::game::{ClearStreak, Game, Rules, Setup};
use crate::replay::{Replay, parse};

/// Returns a practice game that starts within a chain of this many difficult clears.
fn practice(rules: &'static Rules, difficult_clears: u32) -> Replay {
    let streak = ClearStreak { consecutive_clears: 0, difficult_clears };
    Replay::from(Game::new(&Setup { rules, streak, ..Setup::default() }).to_practice_setup(0))
}

fn error_message(lines: &str) -> String {
    parse(&format!("modoki replay 6\n{lines}")).unwrap_err().cause.to_string()
}

#[test]
fn a_league_replay_has_version_6_and_keeps_its_spin_rule_and_its_chain() {
    for (rules, spins_line) in [
        (&LEAGUE, None),
        (&TETRIO_T_SPINS, Some("tetrio t-spins")),
        (&TETRIO_ALL_MINI, Some("tetrio all-mini")),
        (&TETRIO_ALL_MINI_PLUS, Some("tetrio all-mini+")),
    ] {
        let replay = practice(rules, 7);
        let text = replay.to_string();
        assert!(text.starts_with("modoki replay 6\n") && text.contains("\nback-to-back 7\n"), "{text}");
        assert_eq!(text.lines().find(|line| line.starts_with("tetrio")), spins_line);
        assert_eq!(parse(&text).unwrap().setup, replay.setup);
    }
}

#[test]
fn a_modern_replay_in_a_chain_keeps_its_old_version() {
    let text = practice(&MODERN, 1).to_string();
    assert!(text.starts_with("modoki replay 1\n") && text.contains("\nback-to-back 1\n"), "{text}");
}

#[test]
fn the_tetrio_line_may_come_before_the_rules() {
    assert_eq!(parse_lines("tetrio all-mini\nrules league\nmode practice").setup.rules, &TETRIO_ALL_MINI);
}

#[test]
fn other_rules_have_neither_another_spin_rule_nor_a_long_chain() {
    assert!(
        error_message("rules modern\nmode practice\ntetrio all-mini").contains("cannot have a `tetrio` line")
    );
    assert!(error_message("rules modern\nback-to-back 2").contains("must be 0 or 1"));
}

#[test]
fn a_game_that_could_be_ranked_cannot_have_another_spin_rule() {
    assert!(error_message("rules league\nmode sprint\ntetrio t-spins").starts_with("only an imported game"));
}
