//! Tests of a retry whose point takes several pieces, and of how a retry keeps its answer hidden.

use std::time::Duration;

use jiff::Timestamp;

use super::harness::{Session, TestHome};
use super::puzzles::assert_answer_is_hidden;
use crate::app::player_history::PlayerHistory;
use crate::app::screens::comparison::AnswerVisibility;
use crate::app::screens::drill::{DrillScreen, select_positions};
use crate::app::screens::retry::RetryScreen;
use crate::coach::Mistake;
use crate::config::tests::parse_config;
use crate::engine::ShapeTable;
use crate::game::mode::VERSUS;
use crate::game::rules::LEAGUE;
use crate::replay::{self, Recording, Replay};

/// A position in which two O pieces, in either order, prepare a quad in the last column.
const QUAD_SETUP: &str = "\
modoki replay 1
rules modern
queue OOIJLTSZ
row XXX.......
row XXXXX.....
row XXXXX.....
row XXXXXXXXX.
row XXXXXXXXX.
";
/// The move of the game, in which the O covers two cells.
const MISDROP: &str = "0 drop\n";
/// The coach's answer. The test supplies it, because another order would be just as good.
const ANSWER: &str = "0 right\n1 drop\n2 rightmost\n3 left\n4 drop\n5 cw\n6 rightmost\n7 drop\n";

const LEFT_O: &str = "right space";
const RIGHT_O: &str = "right right right space";
const O_OVER_WELL: &str = "shift+right space";
const I_IN_WELL: &str = "x shift+right space";

fn game_with(events: &str) -> Replay {
    replay::parse(&format!("{QUAD_SETUP}{events}")).unwrap()
}

fn missed_quad_setup() -> Mistake {
    let first_piece = 1;
    let mut mistake = Mistake::in_replay(&game_with(MISDROP), first_piece).unwrap();
    let shapes = ShapeTable::for_rules(mistake.game_before.rules);
    let answer = game_with(ANSWER);
    let locked_pieces = answer.played_pieces().map(|played| played.locked_piece);
    let advice = &mut mistake.verdict.advice;
    advice.placements =
        locked_pieces.map(|locked| shapes.canonical_placement(&locked.piece, locked.clear.spin)).collect();
    advice.pieces_until_payoff = advice.placements.len();
    mistake
}

fn open_retry(home: &TestHome, mistake: Mistake) -> Session {
    let is_hidden = true;
    home.open(|app| RetryScreen::new(mistake, AnswerVisibility::new(is_hidden), app))
}

/// Starts a drill whose only position is the missed quad.
fn open_drill(home: &TestHome) -> Session {
    home.save_game(&Recording::new(Replay { id: Some("game".to_owned()), ..game_with(MISDROP) }));
    home.open(|app| {
        let mut history = PlayerHistory::load(app.store.after_queued_writes());
        history.review_recent_games(&|_done, _total| true);
        let mut positions = select_positions(&history, None, Timestamp::now()).unwrap();
        positions[0].mistake = missed_quad_setup();
        DrillScreen::new(positions, app).unwrap()
    })
}

fn play(session: &mut Session, moves: &[&str]) {
    for keys in moves {
        session.press(keys);
    }
}

#[test]
fn a_retry_goes_on_for_the_pieces_of_its_point_and_accepts_another_order() {
    let home = TestHome::new();
    let mut session = open_retry(&home, missed_quad_setup());
    session.assert_shows("Aim: score a quad.");
    session.assert_shows("1 of 3");
    session.press(RIGHT_O);
    session.check_screen("retry_second_piece");
    play(&mut session, &[LEFT_O, I_IN_WELL]);
    session.assert_shows("That is as good as the coach's plan.");
    session.assert_shows("Your move 3");
    session.press("up up");
    session.assert_shows("Your move 1");

    play(&mut session, &["r", LEFT_O, RIGHT_O, I_IN_WELL]);
    session.assert_shows("You found the coach's plan.");
}

#[test]
fn a_wrong_try_names_its_piece_and_hides_the_answer_until_it_is_asked_for() {
    let home = TestHome::new();
    let mut session = open_retry(&home, missed_quad_setup());
    play(&mut session, &[RIGHT_O, O_OVER_WELL, "down up"]);
    session.assert_shows("Piece 2 of 3, the O, is a mistake.");
    session.assert_shows("Your O piece");
    session.assert_shows("× 4 new holes");
    assert_answer_is_hidden(&session);
    session.check_screen("retry_wrong_second_piece");

    session.press("r space");
    assert_answer_is_hidden(&session);

    // The answer opens at the first piece, which is where this attempt left it.
    play(&mut session, &["r", RIGHT_O, O_OVER_WELL, "s"]);
    session.assert_shows("Your move 1");
    session.assert_shows("Keys:");
    session.press("r space");
    session.assert_shows("Better move");
}

#[test]
fn a_piece_from_hold_keeps_the_queue_of_an_attempt_in_step() {
    let home = TestHome::new();
    let mut session = open_retry(&home, missed_quad_setup());
    // The first O goes into hold, and comes out again in place of the I, which then follows from hold.
    play(&mut session, &["c", LEFT_O, "c", RIGHT_O, "c", I_IN_WELL]);
    session.assert_shows("You found the coach's plan.");
    // The first hold took a piece from the queue, so the J is falling when the I comes out of hold.
    session.assert_shows("NOW █▄▄ HOLD ▀▀▀▀");
}

#[test]
fn a_retry_shows_the_waiting_garbage_and_the_back_to_back_chain() {
    let home = TestHome::new();
    let session = open_retry(&home, missed_quad_setup());
    session.assert_does_not_show("Garbage");
    session.assert_does_not_show("Back-to-back");

    let mut mistake = missed_quad_setup();
    mistake.game_before.rules = &LEAGUE;
    mistake.game_before.mode = &VERSUS;
    mistake.game_before.streak.difficult_clears = 3;
    let hole_column = 0;
    mistake.game_before.receive_attack(5, hole_column);
    let mut session = open_retry(&home, mistake);
    session.check_screen("retry_garbage_and_chain");
    for keys in [RIGHT_O, O_OVER_WELL] {
        session.press(keys);
        session.assert_shows("Garbage waiting: 5");
        session.assert_shows("Back-to-back: ×2");
    }
}

#[test]
fn a_key_that_moves_the_piece_does_not_ask_for_the_answer() {
    let home = TestHome::new();
    let mut session = open_retry(&home, missed_quad_setup());
    session.app().config = parse_config("[keys]\nright = [\"s\"]\n");
    session.assert_does_not_show("answer");
    session.press("s space");
    session.assert_shows("2 of 3");
}

#[test]
fn a_drill_counts_a_position_only_if_the_first_attempt_solves_all_of_it_without_asking() {
    let whole_line = [LEFT_O, RIGHT_O, I_IN_WELL];
    let cases: [(&[&str], bool); 5] = [
        (&[], true),
        (&["right r"], true),
        (&[LEFT_O, "r"], false),
        (&["s", "r"], false),
        (&[RIGHT_O, O_OVER_WELL, "r"], false),
    ];
    for (keys_before, is_solved) in cases {
        let home = TestHome::new();
        let mut session = open_drill(&home);
        play(&mut session, keys_before);
        play(&mut session, &whole_line);
        session.assert_shows("You found the coach's plan.");
        let results = home.store.coach_history().value.drill_results;
        assert_eq!(
            results.iter().map(|result| result.solved).collect::<Vec<_>>(),
            [is_solved],
            "{keys_before:?}"
        );
    }
}

#[test]
fn an_nes_retry_goes_on_through_the_delay_between_two_pieces() {
    let nes_setup = QUAD_SETUP.replace("replay 1\nrules modern", "replay 4\nrules nes\nlevel 9");
    // The O is only rotated, so it falls where it spawns.
    let game = replay::parse(&format!("{nes_setup}5 +cw\n6 -cw\nend 250\n")).unwrap();
    let first_piece = 1;
    let mut mistake = Mistake::in_replay(&game, first_piece).unwrap();
    let two_o_pieces = missed_quad_setup().verdict.advice.placements[..2].to_vec();
    mistake.verdict.advice.pieces_until_payoff = two_o_pieces.len();
    mistake.verdict.advice.placements = two_o_pieces;

    let home = TestHome::new();
    let mut session = open_retry(&home, mistake);
    session.assert_shows("Aim: place them all");
    for (counter, columns_right) in [("1 of 2", 1), ("2 of 2", 3)] {
        let more_than_rows_to_floor = 20;
        let keys = [vec!["right"; columns_right], vec!["down"; more_than_rows_to_floor]].concat();
        for key in keys {
            if session.screen_text().contains(counter) {
                session.press(key);
                session.wait(Duration::from_millis(100));
            }
        }
        session.wait(Duration::from_secs(1));
    }
    session.assert_shows("You found the coach's plan.");
}

#[test]
fn a_later_move_of_the_answer_says_when_it_needs_hold() {
    let home = TestHome::new();
    let mut session = open_retry(&home, missed_quad_setup());
    session.press("s down");
    session.assert_shows("Then the coach's O piece");

    // The second O and the I have changed places in the queue, so that O must come through hold.
    let mut mistake = missed_quad_setup();
    let other_order = replay::parse(&QUAD_SETUP.replace("OOI", "OIO")).unwrap();
    mistake.game_before = other_order.play_to_end().first_player().game.clone();
    let mut session = open_retry(&home, mistake);
    session.press("s down");
    session.assert_shows("Then the coach presses hold");
}
