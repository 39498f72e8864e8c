//! Tests of Jstris's rules and of its two encodings. The pieces of each seed were worked out with a separate
//! script.

use std::time::Duration;

use serde_json::json;

use super::{lz_string, random};
use crate::game::imported::Step;
use crate::game::tests::seeded_rng;
use crate::game::{Action, Input, PieceKind, Spin};
use crate::import::limits::{MAX_JSTRIS_BYTES, MAX_PIECES};
use crate::import::tests::jstris_builder::*;
use crate::import::tests::{first_game, placements, refusal, samples, steps};
use crate::import::{self, ImportError};
use crate::replay::{Replay, Source};
use crate::round::{Event, Outcome, Side};

/// This seed starts with T, S, J, I, L, O and Z.
const SEED_TSJ: &str = "s";
/// This seed starts with I, S, T, J, O, Z and L.
const SEED_IST: &str = "l";

fn free_play() -> JstrisGame {
    JstrisGame::new(SEED_TSJ, FREE_PLAY)
}

fn play(game: JstrisGame) -> Replay {
    first_game(&game.to_json()).unwrap()
}

fn last_placement(game: JstrisGame) -> String {
    placements(&play(game)).pop().unwrap()
}

fn length(game: JstrisGame) -> u128 {
    play(game).origin.unwrap().player(Side::First).length.as_millis()
}

fn pieces(seed: &str, source: Source, version: f64) -> String {
    random::bags(seed, source, version).take(2).map(|bag| PieceKind::letters(&bag)).collect()
}

#[test]
fn the_pieces_follow_from_the_utf_16_of_the_seed() {
    assert_eq!(pieces("modoki", Source::JstrisFreePlay, 3.3), "JTLSZOITSZIOJL");
    assert_eq!(pieces("é😛", Source::JstrisFreePlay, 3.3), "LSOJZTISZOITLJ");
}

#[test]
fn an_s_or_a_z_at_the_start_is_swapped_by_mode_and_version() {
    let starts =
        |source: Source, version: f64| ["n", "12"].map(|seed| pieces(seed, source, version)[..3].to_owned());
    assert_eq!(starts(Source::JstrisSprint, 3.3), ["JZI", "JSZ"]);
    assert_eq!(starts(Source::JstrisCheese, 3.3), ["ZJI", "ZSJ"]);
    assert_eq!(starts(Source::JstrisCheese, 3.2), ["ZJI", "JSZ"]);
    assert_eq!(starts(Source::JstrisFreePlay, 3.2), ["ZJI", "ZSJ"]);
}

#[test]
fn each_action_moves_the_piece() {
    let cases = [
        (".", "T 3,19 4,18 4,19 5,19"),
        ("<", "T 2,19 3,18 3,19 4,19"),
        (">", "T 4,19 5,18 5,19 6,19"),
        ("[<", "T 0,19 1,18 1,19 2,19"),
        ("]", "T 7,19 8,18 8,19 9,19"),
        ("c", "T 4,17 4,18 4,19 5,18"),
        ("a", "T 3,18 4,17 4,18 4,19"),
        ("f", "T 3,18 4,18 4,19 5,18"),
        ("hh", "S 3,19 4,18 4,19 5,18"),
        ("c[f", "T 0,18 1,17 1,18 1,19"),
    ];
    for (letters, expected) in cases {
        assert_eq!(last_placement(free_play().place(letters)), expected, "{letters}");
    }
}

#[test]
fn the_i_has_the_kicks_of_srs() {
    // On a flat stack only the last kick has room, which is one column to the right and two rows up.
    let game = JstrisGame::new(SEED_IST, FREE_PLAY).garbage(1, 0);
    assert_eq!(last_placement(game.place("svc")), "I 6,15 6,16 6,17 6,18");
    let at_wall = JstrisGame::new(SEED_IST, FREE_PLAY).place("c[a");
    assert_eq!(last_placement(at_wall), "I 0,19 1,19 2,19 3,19");
}

#[test]
fn an_auto_repeat_step_moves_one_column_and_makes_its_tap_a_held_key() {
    let game = free_play().act(">").code(REPEAT).bits(1, 1).code(REPEAT).bits(1, 1).act(".");
    assert_eq!(last_placement(game.clone()), "T 6,19 7,18 7,19 8,19");
    assert!(play(game).events.iter().any(|timed| timed.event == Event::Key(Input::Press(Action::Right))));
    assert_eq!(last_placement(free_play().code(REPEAT).bits(0, 1).act(".")), "T 2,19 3,18 3,19 4,19");
}

#[test]
fn the_garbage_bar_has_no_effect() {
    assert_eq!(last_placement(free_play().code(GARBAGE_BAR).bits(31, 5).place("<")), "T 2,19 3,18 3,19 4,19");
}

#[test]
fn a_fall_is_longer_during_soft_drop_by_its_speed() {
    let rows_fallen = |speed: u32, letters: &str| {
        let steps = steps(&play(free_play().header(json!({"softDropId": speed})).place(letters)));
        let [Step::Spawn(start), .., Step::Move(end), Step::Lock(_), _] = steps[..] else {
            panic!("{steps:?}")
        };
        end.y - start.y
    };
    assert_eq!([0, 1, 2, 3, 4].map(|speed| rows_fallen(speed, "sv")), [1, 1, 2, 3, 19]);
    assert_eq!(rows_fallen(4, "ssv"), 1);
}

#[test]
fn a_t_spin_is_recorded() {
    // The T is kicked against the wall, and into the hole of the garbage.
    let game = free_play().garbage(1, 0).place("[svc");
    let is_mini = |step: &Step| matches!(step, Step::Lock(lock) if lock.spin == Spin::Mini);
    assert!(steps(&play(game)).iter().any(is_mini));
}

#[test]
fn garbage_in_the_middle_of_a_move_pushes_the_piece_up_and_is_logged_before_it() {
    let replay = play(free_play().act("sv").garbage(2, 9).act("<."));
    assert_eq!(placements(&replay), ["T 2,17 3,16 3,17 4,17"]);
    let rise = Step::Rise { hole_column: 9 };
    assert!(
        matches!(steps(&replay)[..], [first, second, Step::Spawn(_), ..] if first == rise && second == rise)
    );
}

#[test]
fn a_piece_spawns_a_row_higher_if_the_top_row_is_blocked() {
    let replay = play(free_play().garbage(19, 0).place("<< ]"));
    assert_eq!(placements(&replay), ["T 1,0 2,-1 2,0 3,0", "S 7,0 8,-1 8,0 9,-1"]);
    let heights: Vec<i8> = steps(&replay)
        .iter()
        .filter_map(|step| if let Step::Spawn(at) = step { Some(at.y) } else { None })
        .collect();
    assert_eq!(heights[1], heights[0] - 1);
}

#[test]
fn only_one_hidden_row_is_kept() {
    let replay = play(JstrisGame::new(SEED_IST, FREE_PLAY).garbage(19, 0).place("c]"));
    assert_eq!(placements(&replay), ["I 9,-3 9,-2 9,-1 9,0"]);
    assert_eq!(replay.play_to_end().first_player().game.board.stack().len(), 21);
}

#[test]
fn a_game_that_goes_on_after_it_has_topped_out_is_refused() {
    let topped_out = free_play().garbage(20, 0).place("]");
    assert_eq!(
        play(topped_out.clone()).play_to_end().outcome_including_single_player(),
        Some(Outcome::Won(Side::Second))
    );
    assert!(refusal(&topped_out.place("[").to_json()).ends_with("ends after piece 1, but the file goes on"));
}

#[test]
fn a_piece_that_locks_inside_a_hidden_block_is_refused() {
    // The garbage lifts the T into the hidden row and the S above the board, where nothing blocks its move.
    let game = free_play().garbage(19, 9).place("[").garbage(1, 9).place("[");
    assert!(refusal(&game.to_json()).ends_with("a piece locks inside a block above the board"));
}

#[test]
fn a_piece_that_clears_a_line_and_reaches_above_the_hidden_row_loses_those_blocks_first() {
    let replay = play(JstrisGame::new(SEED_IST, FREE_PLAY).garbage(1, 9).garbage(19, 0).place("c]"));
    let rows = replay.play_to_end().first_player().game.board.to_text_rows();
    assert_eq!(rows.len(), 20);
    assert_eq!(rows[0], ".........I");
}

#[test]
fn a_race_must_reach_its_goal_with_its_last_piece() {
    let too_short = JstrisGame::new(SEED_TSJ, SPRINT_20).place(".");
    assert!(refusal(&too_short.to_json()).ends_with("ends 20 short of the goal of the race"));
    assert!(
        refusal(&samples::jstris_game().place(".").to_json())
            .ends_with("after piece 53, but the file goes on")
    );
}

#[test]
fn a_cheese_race_counts_only_rows_of_garbage() {
    let race = JstrisGame::new(SEED_IST, CHEESE_10).garbage(9, 9).place("c]");
    assert!(refusal(&race.to_json()).ends_with("ends 6 short of the goal of the race"));
    let lines_only = samples::jstris_game().header(json!({"m": CHEESE_10}));
    assert!(refusal(&lines_only.to_json()).contains("10 short"));
}

#[test]
fn each_mode_has_its_source_and_its_goal() {
    let modes = [
        (2, Source::JstrisFreePlay),
        (4, Source::JstrisSurvival),
        (5, Source::JstrisUltra),
        (7, Source::JstrisTsd),
        (8, Source::JstrisPcMode),
    ];
    for (number, source) in modes {
        assert_eq!(
            play(JstrisGame::new(SEED_TSJ, number << 16 | 1).place(".")).origin.unwrap().source,
            source
        );
    }
    for (mode, goal) in [(1, 40), (0x1_0001, 40), (3, 100), (4, 1000), (0x3_0002, 18), (0x3_0003, 100)] {
        let message = refusal(&JstrisGame::new(SEED_TSJ, mode).place(".").to_json());
        assert!(message.contains(&format!("ends {goal} short")), "{message}");
    }
}

#[test]
fn times_wrap_around_at_4094_milliseconds() {
    assert_eq!(length(free_play().wait(3900).act("<").wait(3900).act(">").wait(3900).act(".")), 12_000);
}

#[test]
fn idle_time_is_added_to_the_clock() {
    let idle = free_play().act("<").code(AUXILIARY).bits(0, 4).bits(50_000, 16).wait(50_000).act(".");
    assert_eq!(length(idle.clone()), 50_200);
    assert!(
        refusal(&idle.wait(60_000).to_json()).contains("lasted 110.2 seconds, but its actions last 50.2")
    );
}

#[test]
fn the_actions_must_last_as_long_as_the_header_says() {
    let pc_mode = JstrisGame::new(SEED_TSJ, 0x8_0001).place(".");
    assert_eq!(length(pc_mode.clone().wait(900)), 100);
    assert!(refusal(&pc_mode.wait(2000).to_json()).contains("lasted 2.1 seconds, but its actions last 0.1"));
    assert_eq!(length(free_play().place(".").wait(2000)), 100);
    let too_early = free_play().wait(3000).place(".").header(json!({"gameEnd": START_MILLISECONDS}));
    assert!(refusal(&too_early.to_json()).contains("lasted 0.0 seconds"));
}

#[test]
fn the_stream_ends_at_its_marker() {
    let game = free_play().place(".").bits(4095, 12).bits(0, 4).place(".");
    assert_eq!(placements(&play(game)).len(), 1);
}

#[test]
fn the_header_gives_the_date_and_the_handling() {
    let replay = play(free_play().header(json!({"das": 83})).place("["));
    assert_eq!(replay.origin.unwrap().date.unwrap().to_string(), "2026-05-06T12:00:00Z");
    assert_eq!(replay.setup.repeat_timing_overrides.move_delay_ticks, Some(8));
    assert_eq!(replay.setup.repeat_timing_overrides.move_interval, Some(Duration::ZERO));
}

#[test]
fn the_values_of_the_header_can_have_other_types() {
    let expected = placements(&play(JstrisGame::new("123456", FREE_PLAY).place("sv . .")));
    let header = json!({
        "v": "3.3", "seed": 123_456, "m": FREE_PLAY.to_string(), "softDropId": "4", "r": null, "das": 83.5,
        "gameStart": null, "map": null,
    });
    assert_eq!(placements(&play(free_play().header(header).place("sv . ."))), expected);
}

#[test]
fn a_game_with_other_rules_is_refused_with_its_cause() {
    let cases = [
        (json!({"r": 1}), "Jstris rule set 1"),
        (json!({"bbs": 0}), "other pieces than the usual seven"),
        (json!({"rnd": 2}), "do not come in bags of seven"),
        (json!({"map": 17}), "on a map"),
        (json!({"m": 0x6_0001}), "on a map"),
        (json!({"m": 0x9_0001}), "mode 9, variant 1"),
        (json!({"m": 5}), "mode 0, variant 5"),
        (json!({"m": 0x3_0064}), "mode 3, variant 100"),
        (json!({"softDropId": 5}), "soft drop speed 5"),
        (json!({"v": 2.5, "softDropId": null, "m": null}), "older than version 3"),
    ];
    for (header, cause) in cases {
        let message = refusal(&free_play().header(header).place(".").to_json());
        assert!(message.starts_with("modoki cannot play back") && message.ends_with(cause), "{message}");
    }
    assert!(refusal(&free_play().code(12).place(".").to_json()).ends_with("solid rows of garbage"));
    for kind in 1..=5 {
        let changed = free_play().code(AUXILIARY).bits(kind, 4).bits(0, 13).place(".");
        assert!(refusal(&changed.to_json()).ends_with("changed during play"));
    }
}

#[test]
fn a_damaged_game_is_refused_with_its_cause() {
    let header = &free_play().to_json()["c"];
    let cases = [
        (json!({"c": header}), "it has no actions"),
        (json!({"c": header, "d": "A*=="}), "not valid base64"),
        (json!({"c": header, "d": ""}), "no piece is placed in it"),
        (json!({"c": header, "d": "AAs="}), "cut short; download or copy it again"),
        (free_play().garbage(1, 10).place(".").to_json(), "hole outside the board"),
        (free_play().header(json!({"seed": null})).to_json(), "`seed` is missing from the header"),
        (
            free_play().header(json!({"m": -1})).to_json(),
            "`m` is `-1`, which is not a whole number in the allowed range",
        ),
    ];
    for (file, cause) in cases {
        assert!(refusal(&file).ends_with(cause), "{}", refusal(&file));
    }
}

#[test]
fn a_game_that_is_too_long_or_has_too_many_pieces_is_refused() {
    let add_idle_minute = |game: JstrisGame, _| game.code(AUXILIARY).bits(0, 4).bits(60_000, 16).wait(60_000);
    let over_a_day = (0..=24 * 60).fold(free_play(), add_idle_minute).place(".");
    assert_eq!(first_game(&over_a_day.to_json()).err(), Some(ImportError::TooLong));
    let endless = free_play().act(&".".repeat(MAX_PIECES as usize + 1));
    assert_eq!(first_game(&endless.to_json()).err(), Some(ImportError::TooManyPieces));
}

#[test]
fn decompression_undoes_what_another_implementation_compresses() {
    let alphabet: Vec<char> = "aaab{\"é山😛\0".chars().collect();
    for seed in 0..200 {
        let mut random = seeded_rng(seed);
        let letter_count = 1 + random.next_below(alphabet.len());
        let text: String =
            (0..random.next_below(600)).map(|_| alphabet[random.next_below(letter_count)]).collect();
        let compressed = lz_str::compress_to_encoded_uri_component(text.as_str());
        assert_eq!(lz_string::decompress(&compressed, MAX_JSTRIS_BYTES), Ok(text));
    }
}

#[test]
fn decompression_stops_at_its_limit() {
    let compressed = lz_str::compress_to_encoded_uri_component("a".repeat(1000).as_str());
    assert_eq!(lz_string::decompress(&compressed, 1000).unwrap().len(), 1000);
    assert_eq!(lz_string::decompress(&compressed, 999), Err(ImportError::TooLarge { max_bytes: 999 }));
}

/// Returns a text that stands for `{"` and then for runs of `c`, each longer by one than the last.
fn decompression_bomb(run_count: u32) -> String {
    const ALPHABET: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-";
    let new_characters =
        [(0, 2), (u32::from(b'{'), 8), (0, 3), (u32::from(b'"'), 8), (0, 3), (u32::from(b'c'), 8)];
    let runs = (8..8 + run_count).map(|code| (code, code.ilog2() + 1));
    let to_bits = |(code, bit_count): (u32, u32)| (0..bit_count).map(move |index| code as usize >> index & 1);
    let bits: Vec<usize> = new_characters.into_iter().chain(runs).flat_map(to_bits).collect();
    let to_letter = |bits: &[usize]| char::from(ALPHABET[bits.iter().fold(0, |value, bit| value << 1 | bit)]);
    bits.chunks_exact(6).map(to_letter).collect()
}

#[test]
fn a_small_text_that_stands_for_gigabytes_is_refused() {
    let bomb = decompression_bomb(100_000);
    assert!(bomb.len() < 300_000);
    assert_eq!(import::read(&bomb).err(), Some(ImportError::TooLarge { max_bytes: MAX_JSTRIS_BYTES }));
}

#[test]
fn a_text_with_a_wrong_character_or_code_is_damaged() {
    let message = |text: &str| import::read(text).err().unwrap().to_string();
    assert!(message("N4Ig\x1b[2J").ends_with(r"cannot contain `\u{1b}`"));
    assert!(message("N4Ig----").ends_with("cannot be decompressed; copy it again"));
}
