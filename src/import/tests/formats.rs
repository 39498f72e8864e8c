//! Tests of what all the formats share: how a file is recognised, the ways in which it can be saved or cut
//! short, the ids of its games, and the safety of its messages.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::jstris_builder::{FREE_PLAY, JstrisGame};
use super::mutation::pointers;
use super::tetrio_builder::{Container, TetrioGame, match_file};
use super::tetrio_files::against_bo;
use super::{first_game, first_game_in, samples};
use crate::import::limits::MAX_JSTRIS_BYTES;
use crate::import::{self, ImportError};
use crate::replay;
use crate::round::Side;
use crate::support::text::{decode, is_control_code};

fn tiny_jstris_game() -> JstrisGame {
    JstrisGame::new("s", FREE_PLAY).garbage(1, 3).place("c< h]")
}

/// Returns a very small file of each kind and layout.
pub fn tiny_files() -> Vec<Value> {
    let game = TetrioGame::league(3).attack_at(0, 2, 0).place("c");
    let mut files = vec![tiny_jstris_game().to_json()];
    for container in Container::BOTH {
        files.extend([game.to_solo_file(container, "40l"), against_bo(&game, container)]);
    }
    files
}

/// Returns the text with the members of its outermost object in reverse order.
fn with_reversed_keys(file: &Value) -> String {
    let members = file.as_object().unwrap().iter().rev().map(|(key, value)| format!("{key:?}:{value}"));
    format!("{{{}}}", members.collect::<Vec<_>>().join(","))
}

#[test]
fn a_file_gives_the_same_replay_however_it_is_saved() {
    for file in tiny_files() {
        let expected = first_game(&file).unwrap();
        let pretty = serde_json::to_string_pretty(&file).unwrap();
        let marked = format!("\u{feff}{pretty}");
        let variants: [Vec<u8>; 7] = [
            format!("\n  {pretty}\n\n").into(),
            pretty.replace('\n', "\r\n").into(),
            pretty.replace('/', "\\/").replace("ann", "\\u0061nn").into(),
            with_reversed_keys(&file).into(),
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into(),
        ];
        for (index, bytes) in variants.iter().enumerate() {
            assert!(first_game_in(&decode(bytes)).unwrap() == expected, "variant {index} of {file}");
        }
    }
}

#[test]
fn a_compressed_replay_can_be_wrapped_or_have_passed_through_a_web_address() {
    // Few texts of this size have a plus sign.
    let mut games =
        (0..1000).map(|count| samples::jstris_game().header(json!({"note": "é山😛".repeat(count)})));
    let game = games.find(|game| game.to_compressed().contains('+')).unwrap();
    let text = game.to_compressed();
    let lines: Vec<&str> = text.as_bytes().chunks(76).map(|line| str::from_utf8(line).unwrap()).collect();
    for variant in [format!(" {text}\r\n"), lines.join("\r\n"), text.replace('+', " ")] {
        assert!(first_game_in(&variant).unwrap() == first_game(&game.to_json()).unwrap());
    }
}

#[test]
fn a_file_that_is_cut_short_at_any_length_is_refused() {
    for file in tiny_files() {
        let text = file.to_string();
        for length in 0..text.len() {
            let start = &text[..length];
            let is_recognised = import::looks_importable(start);
            let expected = if is_recognised { ImportError::Truncated } else { ImportError::OtherKind };
            assert_eq!(import::read(start).err(), Some(expected), "{start}");
            assert!(is_recognised || length < 200, "{start}");
        }
    }
}

#[test]
fn a_compressed_replay_that_is_cut_short_is_refused_unless_only_its_padding_is_missing() {
    let text = tiny_jstris_game().to_compressed();
    let whole = first_game_in(&text).unwrap();
    for length in "N4Ig".len()..text.len() {
        match first_game_in(&text[..length]) {
            Ok(replay) => assert!(replay == whole && length + 4 >= text.len()),
            Err(error) => assert_eq!(error, ImportError::Truncated),
        }
    }
}

#[test]
fn files_of_other_programs_are_not_called_damaged() {
    let texts = [
        "",
        "modoki replay 1\n",
        "[1, 2]",
        r#"{"name": "a package"}"#,
        r#"{"replay": "game.replay"}"#,
        r#"{"data": {"events": [{"title": "a concert"}]}}"#,
        r#"{"data": [1], "events": 2}"#,
        r#"{"d": "an answer"}"#,
        r#"{"c": {"compiler": "cc"}}"#,
        &lz_str::compress_to_encoded_uri_component(r#"{"level": 3}"#),
    ];
    for text in texts {
        assert_eq!(import::read(text).err(), Some(ImportError::OtherKind), "{text}");
    }
}

#[test]
fn invalid_json_is_reported_with_its_position() {
    let error = import::read("{\"gamemode\": \"40l\",\n \"replay\": ?}").err().unwrap();
    assert_eq!(error.to_string(), "the replay is damaged at line 2, column 12: expected value");
}

#[test]
fn deep_nesting_does_not_overflow_the_stack() {
    let nested = "[".repeat(20_000) + &"]".repeat(20_000);
    for file in tiny_files() {
        let text = file.to_string().replace("\"seed\":", &format!("\"deep\":{nested},\"seed\":"));
        assert!(first_game_in(&text).unwrap() == first_game(&file).unwrap());
    }
}

#[test]
fn a_jstris_replay_has_a_smaller_limit_in_either_form() {
    let game = tiny_jstris_game();
    for text in [game.to_json().to_string(), game.to_compressed()] {
        let padded = text + &" ".repeat(MAX_JSTRIS_BYTES as usize);
        assert_eq!(import::read(&padded).err(), Some(ImportError::TooLarge { max_bytes: MAX_JSTRIS_BYTES }));
    }
}

#[test]
fn no_value_of_a_file_reaches_a_message_with_control_codes_or_at_full_length() {
    let harmful = json!("\x1b[2J\u{9b}\u{202e}\n".repeat(200));
    let choices = json!({"kickset": "SRS+", "roundmode": "down", "garbageentry": "instant"});
    let with_choices = TetrioGame::new(3).options(choices).handling(json!({"irs": "tap"}));
    let mut quoting_count = 0;
    for file in tiny_files().into_iter().chain([with_choices.to_solo_file(Container::New, "40l")]) {
        for pointer in pointers(&file) {
            let mut changed = file.clone();
            *changed.pointer_mut(&pointer).unwrap() = harmful.clone();
            let shown = match import::read(&changed.to_string()).map(|file| file.replay(0, Side::First)) {
                Ok(Ok(replay)) => replay.to_string().replace('\n', " "),
                Ok(Err(error)) => error.to_string(),
                Err(error) => error.to_string(),
            };
            assert!(!shown.chars().any(is_control_code) && shown.len() < 1000, "{pointer}: {shown:?}");
            quoting_count += usize::from(shown.contains("[2J"));
        }
    }
    assert!(quoting_count > 100, "{quoting_count}");
}

#[test]
fn the_ids_of_the_samples_never_change() {
    let files = [samples::imported_match(), samples::imported_solo_game(), samples::imported_jstris_game()];
    let ids = files.map(|file| file.replay(0, Side::First).unwrap().id.unwrap());
    assert_eq!(
        ids,
        [
            "tetrio-league-73baa545882020b3",
            "tetrio-custom-e71f9b81ec2b05fa",
            "jstris-sprint-101d759641c618d4"
        ]
    );
}

#[test]
fn each_side_of_each_round_has_its_own_id_whatever_the_players_are_called() {
    let ids = |file: &Value| {
        let file = import::read(&file.to_string()).unwrap();
        [0, 1].map(|index| Side::BOTH.map(|side| file.replay(index, side).unwrap().id.unwrap()))
    };
    let original = ids(&samples::match_json());
    assert_eq!(original.as_flattened().iter().collect::<HashSet<_>>().len(), 4);
    let [[ann_first, bo_first], [bo_second, ann_second]] = samples::match_rounds();
    let renamed = [[ann_first.named("cy"), bo_first], [bo_second, ann_second.named("cy")]];
    assert_eq!(ids(&match_file(Container::New, &renamed)), original);
}

#[test]
fn the_ids_that_are_listed_without_playing_are_those_of_the_replays() {
    for file in [samples::imported_match(), samples::imported_solo_game(), samples::imported_jstris_game()] {
        for side in Side::BOTH {
            let ids_of_replays: Vec<String> =
                (0..file.game_count()).map(|index| file.replay(index, side).unwrap().id.unwrap()).collect();
            assert_eq!(file.game_ids(side), ids_of_replays);
        }
    }
}

#[test]
fn every_sample_reads_the_same_after_it_is_saved() {
    for file in [samples::imported_match(), samples::imported_solo_game(), samples::imported_jstris_game()] {
        for side in Side::BOTH {
            let replay = file.replay(file.game_count() - 1, side).unwrap();
            assert!(replay::parse(&replay.to_string()).unwrap() == replay);
        }
    }
}
