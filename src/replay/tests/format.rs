//! Tests of the text format of replays: what is written reads back, and mistakes are reported.
//!
//! A replay holds one round: a single player's game, or two games played against each other. These are the
//! less obvious lines of the format:
//!
//! - `41 drop` is an event: a tap of the hard drop key at tick 41. `+right` is a press and `-right` a
//!   release.
//! - `rival` marks an event or a setting as the second player's.
//! - `people keyboard` or `people network` marks a round between two humans, and says how they are connected.
//!   `seat` is then 0 if the file was saved by the host or the player on the left, and otherwise 1.
//! - `rules classic/2` names revision 2 of a rule set. Any change to how a rule set plays is a new revision.
//! - `result` states how the round ended. This *claimed result* can be checked by playing the events.
//!
//! A *recording* is a round in progress together with its replay. The length of a random one is given in
//! steps, each of which is a tick or a key.

use super::{human_match_replay, parse_lines, random_recording, rules_and_seeds};
use crate::game::VersusRevision;
use crate::game::rules::MODERN;
use crate::game::tests::{random_setup, seeded_rng, with_random_handling};
use crate::game::{Mode, Setup};
use crate::replay::{Replay, parse};
use crate::round::{Side, Venue};

/// A game in which an O piece is moved to the right wall and clears two lines, for 40 points.
const SAMPLE: &str = "\
modoki replay 1
# Two rows wait for an O.
rules classic
seed 42
queue OT
row XXXXXXXX..
row XXXXXXXX..
0 right
0 right
3 +right
40 -right
41 drop
end 100
";

/// Returns the first line of the file that is written for a replay, which declares the format version.
fn version_line(replay: &Replay) -> String {
    replay.to_string().lines().next().unwrap().to_owned()
}

/// Returns the message, without its line number, with which a text is rejected.
fn error_message(text: &str) -> String {
    parse(text).unwrap_err().cause.to_string()
}

#[test]
fn a_recorded_game_reads_back_and_plays_the_same() {
    const SEED_COUNT: u64 = 60;
    // Higher seeds get longer games, so that many lengths are covered.
    const STEPS_PER_SEED: usize = 40;
    for (rules, seed) in rules_and_seeds(SEED_COUNT) {
        // The seed picks a mode, or the next one that the rules can play.
        let mut modes = Mode::ALL.into_iter().cycle().skip(seed as usize);
        let mode = modes.find(|mode| mode.check_rules_for_one_human(rules).is_ok()).unwrap();
        let setup = with_random_handling(Setup { mode, ..random_setup(rules, seed) });
        let recording = random_recording(setup, seed as usize * STEPS_PER_SEED);
        let saved = recording.to_replay_with_result();

        let parsed = parse(&saved.to_string()).unwrap();

        assert_eq!(parsed, saved);
        assert_eq!(parsed.claimed_result.check(&recording.round), Ok(()));
        assert_eq!(parsed.play_to_end(), recording.round, "{} {seed}", rules.name);
    }
}

#[test]
fn a_round_at_a_shared_keyboard_reads_back_and_plays_the_same_from_either_side() {
    const SEED_COUNT: u64 = 40;
    const STEPS_PER_SEED: usize = 100;
    const VERSION_WITH_HUMAN_MATCHES: u32 = 3;
    for (rules, seed) in rules_and_seeds(SEED_COUNT) {
        let mode = Mode::ALL[seed as usize % Mode::ALL.len()];
        if mode.check_rules_for_two_humans(rules).is_err() {
            continue;
        }
        let setup = with_random_handling(Setup { mode, ..random_setup(rules, seed) });
        let other_seed = !seed;
        let second_player = with_random_handling(random_setup(rules, other_seed)).player_setup();
        let start = human_match_replay(setup, second_player, Venue::Keyboard);
        let mut recording = random_recording(start, seed as usize * STEPS_PER_SEED);
        // The winner is only decided once all the events of a tick are in. Playing a replay does that for its
        // last tick, so the recording must too, or the two rounds could differ.
        recording.round.finish_tick();
        let saved = recording.to_replay_with_result();

        let parsed = parse(&saved.to_string()).unwrap();

        let version_that_introduced_rules = rules.min_format_version;
        let expected_version = version_that_introduced_rules.max(VERSION_WITH_HUMAN_MATCHES);
        assert_eq!(version_line(&saved), format!("modoki replay {expected_version}"));
        assert_eq!(parsed, saved);
        assert_eq!(parsed.play_to_end(), recording.round, "{} {seed}", rules.name);
        let swapped_round = parsed.with_players_swapped().unwrap().play_to_end();
        assert_eq!(swapped_round[Side::Second], recording.round[Side::First]);
        assert_eq!(swapped_round[Side::First], recording.round[Side::Second]);
    }
}

#[test]
fn the_sample_plays_to_its_score() {
    assert_eq!(parse(SAMPLE).unwrap().play_to_end().first_player().game.score, 40);
}

#[test]
fn letter_case_spacing_and_comments_make_no_difference() {
    let untidy_lines = SAMPLE.to_uppercase().replace(' ', " \t ").replace('\n', " # note\n\n");
    assert_eq!(parse(&format!("\n# first\n{untidy_lines}")), parse(SAMPLE));
}

#[test]
fn every_setting_has_a_default() {
    assert_eq!(parse("modoki replay 1"), Ok(Replay::default()));
}

#[test]
fn a_replay_without_an_end_line_ends_at_its_last_event() {
    assert_eq!(parse_lines("7 left").end_tick, 7);
}

#[test]
fn a_file_is_written_as_version_2_only_if_it_has_a_line_that_version_1_lacks() {
    let written_version = |lines: &str| {
        let replay = parse(&format!("modoki replay 2\n{lines}")).unwrap();
        version_line(&replay)
    };
    // Version 2 added custom goals, repeat intervals in milliseconds, and four handling options.
    for lines in [
        "mode dig\ngoal 9",
        "arr 17ms",
        "soft-drop 4MS",
        "das-cut 1",
        "drop-guard 10",
        "soft-drop-first 1",
        "initial-keys 1",
    ] {
        assert_eq!(written_version(lines), "modoki replay 2", "{lines}");
    }
    // 20 ms is a whole number of ticks, and `drop-guard 0` and `goal 40` are the defaults.
    let version_1_lines = "das 8\narr 20ms\nsoft-drop 0\ndrop-guard 0\nmode sprint\ngoal 40";
    assert_eq!(written_version(version_1_lines), "modoki replay 1");
}

#[test]
fn the_phase_line_sets_the_nes_frame_counter_and_is_written_as_version_4() {
    // The length of a line clear on the NES depends on its frame counter, modulo 4.
    let replay = parse_lines("rules nes\nphase 3");
    assert_eq!(replay.setup.initial_frame_counter, 3);
    assert_eq!(version_line(&replay), "modoki replay 4");
    assert_eq!(parse(&replay.to_string()), Ok(replay));
    assert!(error_message("modoki replay 4\nphase 4").contains("from 0 to 3"));
}

#[test]
fn only_the_second_revision_of_versus_is_written_and_it_needs_version_5() {
    let first_revision = parse_lines("rules modern\nmode versus");
    assert_eq!(first_revision.setup.versus_revision, VersusRevision::First);
    assert_eq!(version_line(&first_revision), "modoki replay 1");

    let second_revision = parse_lines("rules modern\nmode versus\nversus 2");
    assert_eq!(second_revision.setup.versus_revision, VersusRevision::Second);
    assert_eq!(version_line(&second_revision), "modoki replay 5");
    assert_eq!(parse(&second_revision.to_string()), Ok(second_revision));
}

#[test]
fn the_default_level_and_the_valid_levels_depend_on_the_rules() {
    assert_eq!(parse_lines("rules nes\nphase 3").setup.level, 0);
    assert!(error_message("modoki replay 4\nlevel 30\nrules nes").contains("from 0 to 29"));
}

#[test]
fn an_error_names_its_line_and_its_cause() {
    // The columns are the text after the version line, the number of the line at fault and a part of the
    // message.
    let cases = [
        ("rules chess", 2, "unknown rules `chess`"),
        ("rules classic/2", 2, "unknown version of the rules"),
        ("mode fast", 2, "`fast`"),
        ("mode versus", 2, "needs modern rules"),
        ("versus 2", 2, "only `mode versus`"),
        ("mode versus\nversus 3", 3, "from 1 to 2"),
        ("3 rival drop", 2, "only `mode versus`"),
        ("people pigeon", 2, "`pigeon`"),
        ("people network\nrules console", 3, "one player"),
        ("people network\nseat 2", 3, "from 0 to 1"),
        ("3 garbage 4", 2, "people"),
        ("rival level 4", 2, "people"),
        ("arr 1.5ms", 2, "whole number"),
        ("mode daily\ngoal 20", 3, "can have a goal"),
        ("mode dig\ngoal 0", 3, "from 1 to 1000"),
        ("level 0", 2, "from 1 to 1000"),
        ("seed -1", 2, "whole number"),
        ("seed 1\n\nseed 2", 4, "already given on line 2"),
        ("queue IQ", 2, "`Q` is not a piece"),
        ("row XXX", 2, "a row must have 10 cells"),
        (&"row X.........\n".repeat(21), 22, "too many rows"),
        ("5 left\n4 left", 3, "must be in order"),
        ("5 jump", 2, "unknown action `jump`"),
        ("5", 2, "must be followed by an action"),
        ("5 left left", 2, "unexpected `left`"),
        ("end 4\n5 left", 2, "before the last action"),
        ("end 100000001", 2, "to 100000000"),
        ("\x1b[2J", 2, r"`\u{1b}[2J`"),
    ];
    for (lines, line_number, message_part) in cases {
        let error = parse(&format!("modoki replay 1\n{lines}")).unwrap_err();
        let message = error.cause.to_string();
        assert_eq!(error.line, line_number, "{lines}: {message}");
        assert!(message.contains(message_part), "{lines}: {message}");
        assert!(!message.contains('\x1b'), "a control code is not escaped in {message:?}");
    }
}

#[test]
fn a_newer_version_is_rejected() {
    assert!(error_message("modoki replay 7").contains("version 7 needs a newer modoki"));
}

#[test]
fn an_empty_file_is_rejected() {
    assert!(error_message("").contains("empty"));
}

/// Any moment of a game can be saved as a *practice position*: the setup of a new game that starts from
/// there.
#[test]
fn a_practice_position_reads_back_even_if_its_game_went_past_a_limit_of_the_format() {
    const ANY_SEED: u64 = 0;
    let rows = |row: &str, count| format!("row {row}\n").repeat(count);
    let games = [
        // `skip` discards this many random pieces at the start, which is the most that a file allows. The
        // saved position also has to skip the pieces that the game has drawn since.
        "skip 10000000".to_owned(),
        // The line clear takes the game past the highest level and the longest combo.
        format!(
            "rules modern\nlevel 1000\ncombo 1000000\nqueue I\n{}{}0 drop",
            rows("XXX....XXX", 1),
            rows("XXXXXXXXXX", 9)
        ),
        // The queue is as long as it can be.
        format!("rules modern\nhold T\nqueue {}\n0 hold", "I".repeat(100_000)),
        // The dig mode adds garbage rows under a board that is already as high as it can be.
        format!("mode dig\n{}", rows("X.........", 20)),
    ];
    for lines in games {
        let round = parse_lines(&lines).play_to_end();
        let position = Replay::from(round.first_player().game.to_practice_setup(ANY_SEED));
        assert_eq!(parse(&position.to_string()), Ok(position));
    }
}

#[test]
fn a_corrupted_byte_never_causes_a_panic_and_is_nearly_always_detected() {
    const GAME_SEED: u64 = 1;
    const CORRUPTION_SEED: u64 = 2;
    const STEPS: usize = 300;
    const ATTEMPTS: usize = 3000;
    let text = random_recording(random_setup(&MODERN, GAME_SEED), STEPS).to_replay_with_result().to_string();
    let mut random = seeded_rng(CORRUPTION_SEED);
    let mut detected = 0;
    for _ in 0..ATTEMPTS {
        let mut bytes = text.clone().into_bytes();
        let new_byte = random.next_below(256) as u8;
        bytes[random.next_below(text.len())] = new_byte;
        let parsed = parse(&String::from_utf8_lossy(&bytes));
        let passes_verification =
            parsed.is_ok_and(|replay| replay.claimed_result.check(&replay.play_to_end()).is_ok());
        if !passes_verification {
            detected += 1;
        }
    }
    // A few changes are harmless, such as one of letter case or of a tick by a small amount.
    assert!(detected > 2800, "only {detected} of {ATTEMPTS} changes were detected");
}
