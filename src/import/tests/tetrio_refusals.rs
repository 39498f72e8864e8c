//! Tests of the TETR.IO files that are refused: those with other rules, those that do not match their own
//! totals, those that are damaged, and those beyond the limits.

use serde_json::{Value, json};

use super::tetrio_builder::{Container, TetrioGame, match_file};
use super::tetrio_files::against_bo;
use super::{first_game, refusal, samples};
use crate::import::json::MAX_MEMBERS;
use crate::import::limits::{MAX_FILE_BYTES, MAX_PIECES, MAX_ROUNDS};
use crate::import::members::MAX_OBJECT_BYTES;
use crate::import::{self, ImportError};
use crate::round::Side;

const FRAMES_PER_HOUR: f64 = 216_000.0;

/// Returns a game in which a T is dropped in the middle.
fn game() -> TetrioGame {
    TetrioGame::new(3).place(".")
}

/// Checks that the game is refused in both layouts, alone and in a match, with a message that has this end.
#[track_caller]
fn assert_refused(game: &TetrioGame, end_of_message: &str) {
    for container in Container::BOTH {
        for file in [game.to_solo_file(container, "custom"), against_bo(game, container)] {
            let message = refusal(&file);
            assert!(message.ends_with(end_of_message), "{message}");
        }
    }
}

fn errors_by_round(file: &Value) -> Vec<Option<String>> {
    let file = import::read(&file.to_string()).unwrap();
    (0..file.game_count()).map(|index| Some(file.replay(index, Side::First).err()?.to_string())).collect()
}

#[test]
fn other_rules_are_refused_with_their_cause() {
    let cases = [
        (json!({"bagtype": "zenith"}), "cannot play back Quick Play"),
        (json!({"boardwidth": 4}), "a board of 4 columns and 20 rows"),
        (json!({"boardheight": 50}), "a board of 10 columns and 50 rows"),
        (json!({"boardbuffer": 4}), "a board with 4 hidden rows"),
        (json!({"map": "__##"}), "starts on a map"),
        (json!({"survivalmode": "timer"}), "survival mode `timer`"),
        (json!({"garbageentry": "continuous"}), "the garbage entry `continuous`"),
        (json!({"bagtype": "14-bag"}), "the bag type `14-bag`"),
        (json!({"kickset": "SRS"}), "the kick table `SRS`"),
        (json!({"combotable": "none"}), "the combo table `none`"),
        (json!({"spinbonuses": "all"}), "the spin rule `all`"),
        (json!({"roundmode": "up"}), "the rounding `up`"),
        (json!({"are": 7}), "between pieces (ARE)"),
        (json!({"lineclear_are": "35"}), "between pieces (ARE)"),
        (json!({"infinite_movement": true}), "infinite movement"),
        (json!({"infinitemovement": true}), "infinite movement"),
        (json!({"infinite_hold": true}), "infinite hold"),
        (json!({"inverted": true}), "inverted controls"),
    ];
    for (options, cause) in cases {
        assert_refused(&game().options(options), cause);
    }
    assert_refused(&game().handling(json!({"irs": "always"})), "the `irs` setting `always`");
    for key in ["undo", "redo", "retry"] {
        assert_refused(&game().tap(key), &format!("a game in which the {key} key was used"));
    }
    assert_eq!(refusal(&game().to_solo_file(Container::New, "zenith")), "modoki cannot play back Quick Play");
}

#[test]
fn a_garbage_option_that_is_not_simulated_is_refused_unless_it_cannot_have_mattered() {
    // The first hole of this seed is in column 0.
    let attacked = TetrioGame::new(3).attack_at(0, 1, 0).place(".");
    let changes = [
        ("garbageholesize", json!(2)),
        ("messiness_nosame", json!(true)),
        ("usebombs", json!(true)),
        ("garbagecapincrease", json!(0.033)),
        ("passthrough", json!("limited")),
        ("garbageblocking", json!("none")),
    ];
    for (key, value) in changes {
        let options = json!({key: value});
        let cause = format!("a game with the garbage option `{key}`");
        let changed = attacked.clone().options(options.clone());
        assert_refused(&changed, &cause);
        assert_refused(&changed.clone().final_board(&["....t.....", "...ttt....", "..########"]), &cause);
        let confirmed = changed.final_board(&["....t.....", "...ttt....", ".#########"]);
        assert!(first_game(&against_bo(&confirmed, Container::New)).is_ok());
        assert!(first_game(&against_bo(&game().options(options), Container::New)).is_ok());
    }
}

#[test]
fn a_game_that_misses_a_total_is_refused() {
    assert_refused(&game().totals(json!({"piecesplaced": 2})), "has 2 pieces, but the playback has 1");
    assert_refused(&game().totals(json!({"piecesplaced": 0})), "has 0 pieces, but the playback has 1");
    assert_refused(&game().cleared(1, 0, 0), "has 1 lines, but the playback has 0");
    assert_refused(&game().cleared(0, 0, 2), "has 2 cleared rows of garbage, but the playback has 0");
    assert_refused(&game().place(&". ".repeat(20)), "has 21 pieces, but the playback has 12");
}

#[test]
fn attack_is_checked_only_in_a_match() {
    let game = game().cleared(0, 3, 0);
    for container in Container::BOTH {
        assert!(refusal(&against_bo(&game, container)).ends_with("3 rows of attack, but the playback has 0"));
        assert!(first_game(&game.to_solo_file(container, "custom")).is_ok());
    }
}

#[test]
fn a_game_that_misses_its_final_board_is_refused() {
    for lowest_row in ["....ttt...", "...tts....", "...tt#...."] {
        assert_refused(&game().final_board(&["....t.....", lowest_row]), "differs from the one in the file");
    }
    assert_refused(&game().final_board(&["....t.....", "...ttt....."]), "the final board has the wrong size");
}

#[test]
fn a_round_that_is_refused_names_its_player_and_leaves_the_other_rounds() {
    let [first_round, [bo, ann]] = samples::match_rounds();
    let file = match_file(Container::New, &[first_round, [bo.cleared(11, 15, 4), ann]]);
    let message = "round 2, bo: the game does not play back as recorded: the file has 11 lines, but the \
                   playback has 12";
    assert_eq!(errors_by_round(&file), [None, Some(message.to_owned())]);
    assert_eq!(import::read(&file.to_string()).unwrap().common_error(), None);
}

#[test]
fn a_round_that_cannot_be_read_leaves_the_other_rounds() {
    let round = |name: &str| [game(), game().named(name)];
    let mut file = match_file(Container::New, &[round("bo"), round("bo"), round("cy"), round("bo")]);
    file["replay"]["rounds"][0].as_array_mut().unwrap().pop();
    file["replay"]["rounds"][3][1]["replay"]["results"] = Value::Null;
    let errors = errors_by_round(&file);
    assert_eq!(
        errors[0].as_deref(),
        Some("round 1: the replay is damaged: a round has fewer than two players")
    );
    assert_eq!(errors[1], None);
    assert!(errors[2].as_ref().unwrap().contains("a round between other players"));
    assert_eq!(errors[3].as_deref(), Some("round 4, bo: the replay is damaged: a game has no results"));

    let mut old_file = match_file(Container::Old, &[round("bo"), round("bo")]);
    old_file["data"][1]["replays"][0]["events"] = json!([]);
    assert_eq!(
        errors_by_round(&old_file),
        [None, Some("round 2: the replay is damaged: a game has no `full` event".to_owned())]
    );
}

#[test]
fn rules_that_refuse_every_round_refuse_the_file() {
    let round = ["ann", "bo"].map(|name| game().named(name).options(json!({"kickset": "ARS"})));
    let file = import::read(&match_file(Container::New, &[round.clone(), round]).to_string()).unwrap();
    assert_eq!(file.common_error(), Some(ImportError::unsupported("the kick table `ARS`")));
}

#[test]
fn a_match_needs_rounds_between_two_players() {
    assert!(refusal(&match_file(Container::Old, &[])).ends_with("the match has no rounds"));
    let mut file = against_bo(&game(), Container::New);
    let players = file["replay"]["rounds"][0].as_array_mut().unwrap();
    players.push(players[0].clone());
    assert_eq!(refusal(&file), "modoki cannot play back a match between 3 players");
}

#[test]
fn impossible_values_are_reported_as_damage() {
    let attack = |payload: Value| game().garbage_message(0, "interaction", payload);
    let cases = [
        (game().without_option("seed"), "`seed` is missing from the options"),
        (game().options(json!({"seed": 1e300})), "which is not a whole number in the allowed range"),
        (game().options(json!({"g": "NaN"})), "`g` is `\"NaN\"`, which is not a number"),
        (game().options(json!({"clutch": "yes"})), "which is not true or false"),
        (game().handling(json!({"arr": -1})), "`arr` is `-1`, which is not 0 or more"),
        (game().handling(json!({"das": null})), "`das` is missing from the handling"),
        (game().totals(json!({"lines": null})), "`lines` is missing from the totals"),
        (game().event("keydown", json!({"key": "hold", "subframe": 2})), "not between 0 and 1"),
        (game().event("keyup", Value::Null), "the `keyup` event at frame 30 has no data"),
        (attack(json!({"amt": 1})), "has no id"),
        (attack(json!({"iid": 1, "amt": 1001})), "has no possible number of rows"),
        (attack(json!({"iid": 1, "amt": 1, "column": 10})), "has a hole outside the board"),
    ];
    for (game, cause) in cases {
        assert_refused(&game, cause);
    }
    let mut without_end = game().to_solo_file(Container::Old, "40l");
    without_end["data"]["events"].as_array_mut().unwrap().pop();
    assert!(refusal(&without_end).ends_with("a game has no `end` event"));
}

#[test]
fn a_match_can_have_only_so_many_rounds() {
    let file = |round_count: usize| {
        match_file(Container::New, &vec![[TetrioGame::new(3), TetrioGame::new(3).named("bo")]; round_count])
    };
    assert!(first_game(&file(MAX_ROUNDS)).is_ok());
    assert_eq!(first_game(&file(MAX_ROUNDS + 1)).err(), Some(ImportError::TooManyRounds));
}

#[test]
fn the_games_of_a_file_can_last_only_so_long_by_their_frames_or_their_stated_times() {
    let too_long = Some(ImportError::TooLong);
    for container in Container::BOTH {
        assert_eq!(
            first_game(&game().at(25.0 * FRAMES_PER_HOUR).to_solo_file(container, "40l")).err(),
            too_long
        );
        let round = ["ann", "bo"].map(|name| game().named(name).at(7.0 * FRAMES_PER_HOUR));
        assert_eq!(first_game(&match_file(container, &[round.clone(), round])).err(), too_long);
    }
    for milliseconds in [13.0 * 3_600_000.0, 1e300] {
        let round = ["ann", "bo"].map(|name| game().named(name).totals(json!({"finaltime": milliseconds})));
        assert_eq!(first_game(&match_file(Container::New, &[round])).err(), too_long);
    }
}

#[test]
fn the_games_of_a_file_can_have_only_so_many_pieces() {
    let round =
        ["ann", "bo"].map(|name| game().named(name).totals(json!({"piecesplaced": MAX_PIECES / 2 + 1})));
    assert_eq!(first_game(&match_file(Container::New, &[round])).err(), Some(ImportError::TooManyPieces));
}

#[test]
fn endless_waiting_garbage_and_huge_attacks_are_refused() {
    assert_refused(&game().attack_at(0, 1000, 0).attack_at(1, 1, 0), "1000 rows of garbage would be waiting");
    let [[ann, bo], _] = samples::match_rounds();
    let file = match_file(Container::New, &[[ann.options(json!({"garbagemultiplier": 100})), bo]]);
    assert!(refusal(&file).ends_with("a line clear that sends or cancels more than 255 rows"));
}

#[test]
fn a_huge_file_or_a_huge_part_of_one_is_refused() {
    let many_options = (0..MAX_MEMBERS).map(|index| (index.to_string(), index)).collect();
    assert_refused(&game().options(many_options), "in the options, there are far too many values");
    let padded =
        game().to_solo_file(Container::New, "40l").to_string() + &" ".repeat(MAX_FILE_BYTES as usize);
    assert_eq!(import::read(&padded).err(), Some(ImportError::TooLarge { max_bytes: MAX_FILE_BYTES }));
    assert_refused(
        &game().options(json!({"song": "x".repeat(MAX_OBJECT_BYTES)})),
        "too much text in the options",
    );
}
