//! Tests of the replays of imported games, which hold the steps that another program took.

use std::time::Duration;

use super::parse_lines;
use crate::game::imported::ImpossibleStep;
use crate::game::{Game, Phase, PieceKind, Spin};
use crate::replay::{ParseError, Playback, Replay, parse};
use crate::round::{Outcome, Side};

/// The header of a single-player game. With the line that names the format, it has four lines.
const SOLO: &str = "rules modern\nsource jstris-free-play\npieces IOTSZJL\n";

/// The header of a round between ann and bo, who have different pieces.
const MATCH: &str = "\
rules league
mode versus
people imported
name ann
rival name bo
source tetrio-league
date 2026-04-29T18:30:00Z
round 2
pieces IOTSZJL
milliseconds 1234
rival pieces OITSZJL
rival milliseconds 1005
";

/// Bo sends four rows. One of them rises, ann's I clears it, and her attack cancels two more.
const ROUND: &str = "\
0 spawn 3 -3 0
0 rival spawn 3 -3 0
10 incoming 4
20 +hold
20 swap 3 -3 0
30 lock 3 18 0
30 rise 0
30 gravity 50000
30 spawn 3 -3 0
40 swap 3 -3 0
45 move -2 -3 1
50 lock -2 16 1 spin=mini attack=3 cancels=2
50 score 777
101 rival lose
123 win
";

fn match_replay() -> Replay {
    parse_lines(&format!("{MATCH}{ROUND}"))
}

fn game_at_tick(replay: &Replay, tick: u32) -> Game {
    Playback::new(replay).run_until(replay, |moment| moment.is_at_tick(replay, tick)).game().clone()
}

/// Returns the line and the cause of the error in a file with these lines after its first.
fn error_in(lines: &str) -> (usize, ParseError) {
    let error = parse(&format!("modoki replay 6\n{lines}")).unwrap_err();
    (error.line, error.cause)
}

#[test]
fn an_imported_round_is_written_as_version_6_and_reads_back_the_same() {
    let replay = match_replay();
    let text = replay.to_string();
    assert!(text.starts_with("modoki replay 6\n"), "{text}");
    assert!(text.contains(ROUND), "{text}");
    assert_eq!(parse(&text).unwrap(), replay);
    assert!(parse_lines(SOLO).to_string().starts_with("modoki replay 6\n"));
}

#[test]
fn the_steps_give_the_board_the_garbage_and_the_totals() {
    let round = match_replay().play_to_end();
    let ann = &round[Side::First];
    assert_eq!(ann.game.board.to_text_rows(), ["I.........", "I...OO....", "I...OO...."]);
    assert_eq!((ann.game.pieces_locked, ann.game.lines, ann.game.score), (2, 1, 777));
    assert_eq!((ann.game.attack, ann.game.garbage_sent, ann.garbage_received), (3, 1, 4));
    assert_eq!(ann.game.incoming_garbage.row_count(), 1);
    assert_eq!(ann.game.last_locked.unwrap().clear.spin, Spin::Mini);
    assert_eq!(ann.game.hold, Some(PieceKind::T));
}

#[test]
fn a_round_goes_on_until_both_games_have_ended() {
    let replay = match_replay();
    let after_defeat =
        Playback::new(&replay).run_until(&replay, |moment| moment.is_at_tick(&replay, 110)).round;
    assert_eq!(after_defeat[Side::Second].game.phase, Phase::Lost);
    assert_eq!(after_defeat.outcome(), None);

    let end = replay.play_to_end();
    assert_eq!(end.outcome(), Some(Outcome::Won(Side::First)));
    assert_eq!(Side::BOTH.map(|side| end[side].game.ticks), [123, 101]);
}

#[test]
fn from_the_other_side_each_player_keeps_their_pieces_and_their_length() {
    let swapped = match_replay().with_players_swapped().unwrap();
    assert_eq!(game_at_tick(&swapped, 0).piece().unwrap().kind, PieceKind::O);
    let end = swapped.play_to_end();
    assert_eq!(swapped.length(&end), Duration::from_millis(1005));
    assert_eq!(end.outcome(), Some(Outcome::Won(Side::Second)));
    assert_eq!(end[Side::Second].game.lines, 1);
}

#[test]
fn keys_are_counted_but_neither_they_nor_the_time_move_a_piece() {
    let replay = parse_lines(&format!("{SOLO}0 spawn 3 -1 0\n1 left\n2 right\n3 drop\n5000 lock 3 18 0\n"));
    let waiting = game_at_tick(&replay, 4999);
    assert_eq!(waiting.piece(), game_at_tick(&replay, 0).piece());
    assert_eq!(waiting.pieces_locked, 0);
    let stats = replay.play_to_end().first_player().stats.clone();
    assert_eq!((stats.key_presses, stats.finesse_faults), (3, 2));
}

#[test]
fn a_move_is_judged_with_the_garbage_and_the_gravity_that_it_began_with() {
    let second_move = match_replay().played_pieces().nth(1).unwrap().game_before;
    assert_eq!(second_move.board.to_text_rows().last().unwrap(), ".XXXXXXXXX");
    assert_eq!(second_move.rows_fallen_in(20), 4);
}

#[test]
fn practice_from_an_imported_position_has_its_pieces_and_its_spin_rule() {
    let replay = parse_lines(&format!("{MATCH}tetrio t-spins\n{ROUND}"));
    let setup = game_at_tick(&replay, 30).to_practice_setup(0);
    let practice = parse(&Replay::from(setup).to_string()).unwrap().play_to_end().first_player().game.clone();
    assert_eq!(PieceKind::letters(&practice.upcoming_pieces(6)), "ITSZJL");
    assert!(!practice.rules.spin_rule.can_spin(PieceKind::S));
    assert!(!practice.is_imported());
}

#[test]
fn jstris_keeps_blocks_in_only_one_hidden_row() {
    let rises = "0 rise 0\n".repeat(25);
    let height =
        |header: &str| game_at_tick(&parse_lines(&format!("{header}{rises}")), 0).board.stack().len();
    assert_eq!(height(SOLO), 21);
    assert_eq!(height(MATCH), 25);
}

#[test]
fn an_impossible_step_is_an_error_on_its_line() {
    let too_much_garbage = "0 incoming 255\n".repeat(4);
    let cases = [
        ("0 lock 3 18 0", ImpossibleStep::NoPiece),
        ("0 spawn 3 0 0\n0 spawn 3 0 0", ImpossibleStep::PieceIsFalling),
        ("0 spawn 3 0 0\n0 rise 1", ImpossibleStep::PieceIsFalling),
        ("0 spawn 7 0 0", ImpossibleStep::NoRoom),
        ("0 rise 0\n0 spawn 3 0 0\n0 left\n0 move 3 18 0", ImpossibleStep::NoRoom),
        ("0 spawn 3 0 0\n0 lock 3 17 0", ImpossibleStep::InMidAir),
        ("0 spawn 3 0 0\n0 swap 3 0 0\n0 swap 3 0 0", ImpossibleStep::HoldUsed),
        ("0 spawn 3 0 0\n0 lock 3 18 0 cancels=1", ImpossibleStep::NothingToCancel),
        (too_much_garbage.trim_end(), ImpossibleStep::TooMuchGarbage),
        ("0 lose\n0 spawn 3 0 0", ImpossibleStep::GameOver),
    ];
    for (steps, cause) in cases {
        let last_line = 4 + steps.lines().count();
        assert_eq!(error_in(&format!("{SOLO}{steps}")), (last_line, cause.into()), "{steps}");
    }
}

#[test]
fn the_lines_of_imported_games_and_of_our_own_cannot_be_mixed() {
    let cases = [
        ("0 spawn 3 0 0".to_owned(), 2, ParseError::NeedsSource),
        ("pieces IO".to_owned(), 2, ParseError::NeedsSource),
        ("mode versus\npeople imported".to_owned(), 3, ParseError::NeedsSource),
        (format!("{SOLO}queue T"), 5, ParseError::NotForImportedGame),
        (format!("{MATCH}0 garbage 4"), 14, ParseError::NotForImportedGame),
        (format!("{SOLO}mode versus"), 3, ParseError::ImportedMatchIsIncomplete),
        (format!("{SOLO}people keyboard"), 3, ParseError::ImportedMatchIsIncomplete),
        (format!("{SOLO}0 rival lose"), 5, ParseError::OpponentNotAllowed),
        (format!("{SOLO}mode practice"), 3, ParseError::UnsuitableForImport),
        ("source jstris-sprint\nrules nes".to_owned(), 2, ParseError::UnsuitableForImport),
    ];
    for (lines, line, cause) in cases {
        assert_eq!(error_in(&lines), (line, cause), "{lines}");
    }
}

#[test]
fn a_step_with_a_bad_value_says_what_is_wrong() {
    let cases = [
        ("0 spawn 3 0", "a piece's rotation must be a whole number from 0 to 3"),
        ("0 spawn 99 0 0", "a piece's column must be"),
        ("0 rise 10", "a hole's column must be a whole number from 0 to 9, not `10`"),
        ("0 lock 3 18 0 spin=half", "unknown spin `half`"),
        ("0 lock 3 18 0 fast", "unexpected `fast`"),
        ("date yesterday", "a date must look like"),
    ];
    for (line, message) in cases {
        let (_, cause) = error_in(&format!("{SOLO}{line}"));
        assert!(cause.to_string().starts_with(message), "{line}: {cause}");
    }
}
