//! Tests of the TETR.IO files that are accepted, in both layouts.

use std::time::Duration;

use serde_json::{Value, json};

use super::tetrio_builder::{Container, TetrioGame, match_file};
use super::{first_game, placements, samples, steps};
use crate::game::imported::Step;
use crate::game::spin::ImmobileSpins;
use crate::import::{self, ImportedFile};
use crate::replay::{Replay, Source};
use crate::round::{Outcome, Side};

/// This seed starts with a T and a J.
const SEED: i64 = 3;
const T_ON_THE_FLOOR: &str = "T 3,19 4,18 4,19 5,19";

fn solo(game: &TetrioGame, container: Container) -> Replay {
    first_game(&game.to_solo_file(container, "custom")).unwrap()
}

/// Returns a match in which `game` loses to `bo`, who does nothing.
pub fn against_bo(game: &TetrioGame, container: Container) -> Value {
    match_file(container, &[[game.clone(), TetrioGame::new(SEED).named("bo").ends_with("winner")]])
}

fn holes(file: &Value) -> Vec<u8> {
    let to_hole = |step: Step| if let Step::Rise { hole_column } = step { Some(hole_column) } else { None };
    steps(&first_game(file).unwrap()).into_iter().filter_map(to_hole).collect()
}

fn read(file: &Value) -> ImportedFile {
    import::read(&file.to_string()).unwrap()
}

#[test]
fn both_layouts_give_the_same_single_player_game() {
    let [old, new] = Container::BOTH.map(|container| solo(&samples::solo_game(), container));
    assert_eq!(old.events, new.events);
    assert_eq!(old.id, new.id);
    assert_eq!(placements(&old)[..2], ["O 0,18 0,19 1,18 1,19", "I 2,19 3,19 4,19 5,19"]);
    assert_eq!(old.play_to_end().outcome_including_single_player(), Some(Outcome::Won(Side::First)));
}

#[test]
fn the_mode_and_the_objective_choose_the_source_and_our_mode() {
    let cases = [
        ("40l", json!({"objective_type": "lines", "objective_count": 40}), Source::TetrioSprint, "sprint"),
        ("blitz", json!({"objective": {"type": "timed", "time": 120_000}}), Source::TetrioBlitz, "ultra"),
        (
            "custom",
            json!({"objective_type": "timed", "objective_time": 5000}),
            Source::TetrioCustom,
            "endless",
        ),
        ("custom", json!({"objective_type": "lines", "objective_count": 0}), Source::TetrioCustom, "endless"),
    ];
    for (mode, options, source, our_mode) in cases {
        let game = TetrioGame::new(SEED).options(options).place(".");
        let replay = first_game(&game.to_solo_file(Container::New, mode)).unwrap();
        assert_eq!((replay.origin.unwrap().source, replay.setup.mode.name), (source, our_mode));
    }
    let mut room = against_bo(&TetrioGame::new(SEED), Container::New);
    room["gamemode"] = Value::Null;
    assert_eq!(first_game(&room).unwrap().origin.unwrap().source, Source::TetrioRoom);
}

#[test]
fn a_replay_has_the_spin_rule_the_handling_and_the_score_of_its_file() {
    let game = TetrioGame::new(SEED).options(json!({"spinbonuses": "all-mini"}));
    let game = game.handling(json!({"das": 6, "arr": 1.5})).place(".").totals(json!({"score": 77}));
    for container in Container::BOTH {
        let replay = solo(&game, container);
        assert_eq!(replay.setup.rules.spin_rule.immobile_spins(), ImmobileSpins::AllButT);
        assert_eq!(replay.setup.repeat_timing_overrides.move_delay_ticks, Some(10));
        assert_eq!(replay.setup.repeat_timing_overrides.move_interval, Some(Duration::from_millis(25)));
        assert_eq!(replay.play_to_end().first_player().game.score, 77);
    }
}

#[test]
fn the_old_layout_takes_the_handling_from_the_state_of_the_game() {
    let game = TetrioGame::new(SEED).press("moveLeft").place(".");
    let mut file = game.to_solo_file(Container::Old, "custom");
    file["data"]["events"][0]["data"]["options"]["handling"]["das"] = json!(100);
    assert_eq!(placements(&first_game(&file).unwrap()), ["T 0,19 1,18 1,19 2,19"]);
}

#[test]
fn the_length_is_the_stated_time_or_else_that_of_the_last_frame() {
    let length =
        |file: &Value| first_game(file).unwrap().origin.unwrap().player(Side::First).length.as_millis();
    let game = TetrioGame::new(SEED).place(".").at(31.0);
    assert_eq!(length(&against_bo(&game, Container::Old)), 517);
    assert_eq!(length(&against_bo(&game.clone().totals(json!({"finaltime": 523.4})), Container::New)), 523);
    let mut old_solo = game.to_solo_file(Container::Old, "custom");
    old_solo["endcontext"]["finalTime"] = json!(530.6);
    assert_eq!(length(&old_solo), 531);
    old_solo["endcontext"] = json!([]);
    assert_eq!(length(&old_solo), 517);
}

#[test]
fn a_file_of_2022_names_an_attack_by_its_cid_and_gives_its_hole() {
    let message = |kind: &str, cid: u32, column: u32| {
        let payload = json!({"type": "garbage", "amt": 2, "column": column});
        json!({"type": kind, "cid": cid, "data": payload})
    };
    let game = TetrioGame::new(SEED)
        .options(json!({"passthrough": false}))
        .event("ige", message("interaction", 1, 7))
        .event("ige", message("interaction", 2, 4))
        .event("ige", message("interaction_confirm", 2, 4))
        .place(".");
    assert_eq!(holes(&against_bo(&game, Container::Old)), [4, 4]);
}

#[test]
fn the_date_of_the_file_chooses_the_rule_for_the_holes() {
    // The holes come from the numbers 0.007, 0.800, 0.116, 0.567 and 0.832.
    let game =
        TetrioGame::new(1002).options(json!({"messiness_inner": 1})).attack_at(0, 1, 0).attack_at(0, 1, 0);
    let holes_on = |container: Container, date: Value| {
        let mut file = against_bo(&game.clone().place("."), container);
        file["ts"] = date;
        holes(&file)
    };
    assert_eq!(holes_on(Container::New, json!("2025-05-06T18:59:00.000Z")), [0, 8]);
    assert_eq!(holes_on(Container::New, json!("2025-05-06T19:00:00.000Z")), [0, 1]);
    assert_eq!(holes_on(Container::New, Value::Null), [0, 1]);
    assert_eq!(holes_on(Container::Old, Value::Null), [0, 8]);
}

#[test]
fn events_that_are_not_about_keys_or_garbage_are_ignored() {
    let messages = [
        json!({"type": "target", "data": {"targets": [7]}}),
        json!({"type": "interaction", "cid": "x", "data": {"type": "zenith.climb_pts", "amt": 1.5}}),
        json!({"type": "interaction", "data": null}),
        json!({"type": "interaction_confirm", "data": [1]}),
        json!({"type": 5}),
        json!([]),
        Value::Null,
    ];
    let game = messages.into_iter().fold(TetrioGame::new(SEED), |game, message| game.event("ige", message));
    let game = game.event("targets", json!(["bo"])).tap("chat").tap("exit").release("retry").place(".");
    for container in Container::BOTH {
        assert_eq!(placements(&solo(&game, container)), [T_ON_THE_FLOOR]);
    }
}

#[test]
fn keys_after_the_end_event_are_ignored() {
    let mut file = TetrioGame::new(SEED).place(".").to_solo_file(Container::New, "custom");
    let late_drop = json!({"frame": 30, "type": "keydown", "data": {"key": "hardDrop", "subframe": 0.5}});
    file["replay"]["events"].as_array_mut().unwrap().push(late_drop);
    assert_eq!(placements(&first_game(&file).unwrap()), [T_ON_THE_FLOOR]);
}

#[test]
fn values_can_have_the_other_types_that_javascript_allows() {
    let options = json!({
        "seed": "3", "g": "0.02", "are": false, "openerphase": false, "lockresets": 15.0, "boardwidth": "10",
        "clutch": 1, "map": "", "survivalmode": null, "kickset": null, "garbagecap": null, "objective": false,
        "username": null, "bagtype": "7bag", "an_option_of_the_future": {"x": [1]},
    });
    let handling = json!({"das": "8", "dcd": null, "safelock": 0, "irs": false, "ihs": null});
    let key = json!({"key": "softDrop", "subframe": null, "hoisted": null});
    let game = TetrioGame::new(SEED).options(options).handling(handling).event("keydown", key).place(".");
    let game = game.totals(json!({"piecesplaced": 1.0, "score": null, "garbage": null}));
    for container in Container::BOTH {
        assert_eq!(placements(&solo(&game, container)), [T_ON_THE_FLOOR]);
    }
}

#[test]
fn a_player_who_disconnected_loses_and_needs_no_end_event_in_the_new_layout() {
    let game = TetrioGame::new(SEED).place(".").ends_with("disconnect");
    for end_event in [json!({"frame": 30, "type": "end"}), json!({"frame": 30, "type": "targets"})] {
        let mut file = against_bo(&game, Container::New);
        *file["replay"]["rounds"][0][0]["replay"]["events"].as_array_mut().unwrap().last_mut().unwrap() =
            end_event;
        let replay = first_game(&file).unwrap();
        assert_eq!(placements(&replay), [T_ON_THE_FLOOR]);
        assert_eq!(replay.play_to_end().outcome(), Some(Outcome::Won(Side::Second)));
    }
}

#[test]
fn without_allow180_the_layout_decides_unless_the_file_matches_only_the_other_way() {
    let orientation = |game: &TetrioGame, container| {
        solo(game, container).played_pieces().next().unwrap().locked_piece.piece.orientation
    };
    let game = TetrioGame::new(SEED).without_option("allow180").place("f");
    assert_eq!(orientation(&game, Container::Old), 2);
    assert_eq!(orientation(&game, Container::New), 0);
    let rotated = game.final_board(&["...ttt....", "....t....."]);
    assert_eq!(orientation(&rotated, Container::New), 2);
    let forbidden = rotated.options(json!({"allow180": false}));
    assert!(first_game(&forbidden.to_solo_file(Container::New, "custom")).is_err());
}

#[test]
fn the_players_keep_their_sides_and_each_round_has_the_score_before_it() {
    let round = |winner: &str, loser: &str| {
        [TetrioGame::new(SEED).named(winner).ends_with("winner"), TetrioGame::new(SEED).named(loser)]
    };
    for container in Container::BOTH {
        let file =
            read(&match_file(container, &[round("ann", "bo"), round("bo", "ann"), round("bo", "ann")]));
        let last_round = file.replay(2, Side::First).unwrap();
        assert_eq!(last_round.play_to_end().outcome(), Some(Outcome::Won(Side::Second)));
        assert_eq!(last_round.origin.unwrap().round, Some(3));
        let human_match = last_round.human_match.unwrap();
        assert_eq!(human_match.names.map(|name| name.to_string()), ["ann", "bo"]);
        assert_eq!(human_match.score.rounds_won, [1, 1]);
    }
}

#[test]
fn names_are_safe_to_show_and_differ() {
    let names = |usernames: [&str; 2]| {
        let file =
            read(&match_file(Container::New, &[usernames.map(|name| TetrioGame::new(SEED).named(name))]));
        file.names.unwrap().map(|name| name.to_string())
    };
    assert_eq!(names(["a\x1b[2Jb\n", "\u{9b}\u{202e}c"]), ["a2Jb", "c"]);
    assert_eq!(names(["", &"x".repeat(99)]), ["player 1", &"x".repeat(16)]);
    assert_eq!(names(["ann", "Ann\x07"]), ["player 1", "player 2"]);
}

#[test]
fn an_unknown_name_is_answered_with_the_names_of_the_match() {
    let error = samples::imported_match().side_of("c\x1b").unwrap_err();
    assert_eq!(error.to_string(), "the players of this match are ann and bo");
    assert_eq!(samples::imported_solo_game().side_of("anyone"), Ok(Side::First));
}

#[test]
fn each_round_has_the_score_before_it_even_if_the_leader_loses_the_last() {
    let [won_by_ann, won_by_bo] = samples::match_rounds();
    let file = match_file(Container::New, &[won_by_ann.clone(), won_by_ann, won_by_bo]);
    let file = import::read(&file.to_string()).unwrap();
    let scores = [0, 1, 2].map(|index| file.replay(index, Side::First).unwrap().human_match.unwrap().score);
    assert_eq!(scores.map(|score| score.rounds_won), [[0, 0], [1, 0], [2, 0]]);
    assert!(scores.iter().all(|score| score.first_to == 3));
}

#[test]
fn a_round_has_a_surge_only_if_it_is_that_of_league() {
    for (options, has_surge) in
        [(json!({}), true), (json!({"b2bcharge_base": 1}), false), (json!({"b2bcharging": false}), false)]
    {
        let player = |name| TetrioGame::league(SEED).options(options.clone()).named(name).place(".");
        let replay = first_game(&match_file(Container::New, &[[player("ann"), player("bo")]])).unwrap();
        assert_eq!(replay.origin.unwrap().has_surge, has_surge, "{options}");
    }
}
