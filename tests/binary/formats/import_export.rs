//! Tests of the two formats that the program shares with other tools.
//!
//! A *fumen* is the community's format for sharing boards, as a string that starts with `v115@`. Any
//! command that takes a replay also takes a fumen, and these tests use `modoki verify` to see what was
//! read. A *cast* is a terminal recording for the asciinema player, which `modoki export` can write.
//!
//! A *replay* is this program's own text format for a game. After the header `modoki replay VERSION` come
//! lines that set the game up, such as `level 3`, `queue L` (the first pieces) and `row ...` (a row of the
//! starting board). A line such as `0 drop` is an action at a tick, here a hard drop at tick 0. `#` starts a
//! comment. In a row, `X` is a grey block, `.` is empty, and another letter is a block of that piece.

use std::num::NonZero;

use serde_json::{Value, json};

use crate::fixtures::{BYTE_ORDER_MARK, SPRINT_REPLAY, assert_contains};
use crate::home::TestHome;
use crate::large_digits::shows_large_digits;

/// A fumen of a T piece and a three-row board with a slot for it.
const T_SLOT_FUMEN: &str = "v115@HhD8FeC8CeH8AeE8JeFLJvhBpoBAAA";

/// Asserts that the output of `verify --json` shows the position in [`T_SLOT_FUMEN`].
#[track_caller]
fn assert_is_t_slot_position(outcome: &Value, source: &str) {
    let middle_row = &outcome["board"][1];
    assert_eq!(middle_row, "XXX...XXXX", "{source}");
    assert_eq!(outcome["piece"]["kind"], "T", "{source}");
}

#[test]
fn a_fumen_is_read_from_an_argument_a_link_or_a_file_as_a_practice_position() {
    let home = TestHome::new();
    home.write("board.txt", format!("{BYTE_ORDER_MARK}\r\n{T_SLOT_FUMEN}\r\n"));
    let link = format!("https://example.org/?{T_SLOT_FUMEN}");
    for source in [T_SLOT_FUMEN, &link, "board.txt"] {
        let outcome = home.run_json(&["verify", source]);
        assert_eq!(outcome["rules"], "modern");
        assert_eq!(outcome["mode"], "practice");
        assert_is_t_slot_position(&outcome, source);
    }
}

#[test]
fn a_truncated_fumen_is_rejected_with_its_page_number() {
    // This is the fumen of an empty board, `v115@vhAAgH`, without its last character.
    TestHome::new().run(&["verify", "v115@vhAAg"]).assert_rejected("page 1");
}

#[test]
fn a_fumen_is_found_among_other_text_in_a_file() {
    let wrap_column = 12;
    let (first_part, second_part) = T_SLOT_FUMEN.split_at(wrap_column);
    for text in [
        format!("My board:\n{T_SLOT_FUMEN}\n"),
        // A `#` in the middle of a line does not hide the fumen.
        format!("Puzzle #3: {T_SLOT_FUMEN}\nFind the spin.\nIt is easy\n"),
        // A fumen on a comment line is skipped, and one that is wrapped over two lines is joined.
        format!("# was v115@vhAAgH\nMy board:\r\n{first_part}\r\n{second_part}\r\nGood luck!"),
        // The first line would also be valid in a replay, so in this file a `#` can start a comment in the
        // middle of a line. One that is part of a link does not.
        format!("level 3\nhttps://example.org/#?d={T_SLOT_FUMEN}&a=1\n"),
    ] {
        let outcome = TestHome::new().write("board.txt", &text).run_json(&["verify", "board.txt"]);
        assert_is_t_slot_position(&outcome, &text);
    }
}

#[test]
fn an_invalid_character_in_a_fumen_is_reported_with_its_file_and_line() {
    let home = TestHome::new();
    home.write("board.txt", "My board:\n\nv115@vh\x1bAAgH");
    home.run(&["verify", "board.txt"])
        .assert_rejected(r"board.txt:3: a fumen (a board shared as text) cannot contain `\u{1b}`");
}

#[test]
fn a_broken_replay_that_mentions_a_fumen_reports_its_own_error() {
    for (text, expected_error) in [
        // The errors start with the file's name and the line's number. `jump` is not an action.
        (format!("modoki replay 1\n# {T_SLOT_FUMEN}\n0 jump"), "game:3: "),
        (format!("modoki replay 1\n0 jump # {T_SLOT_FUMEN}"), "game:2: "),
        (format!("modoki replay 1\n{T_SLOT_FUMEN}"), "game:2: unknown line"),
        (format!("modoki replay 9 # {T_SLOT_FUMEN}"), "game:1: replay version 9"),
        // The header is misspelt, and then missing.
        (format!("modoki reply 1 # {T_SLOT_FUMEN}"), "game:1: this is not a replay"),
        (format!("# {T_SLOT_FUMEN}\nrules modern\n0 drop#{T_SLOT_FUMEN}"), "game:2: this is not a replay"),
    ] {
        TestHome::new().write("game", text).run(&["verify", "game"]).assert_rejected(expected_error);
    }
}

#[test]
fn a_quiz_comment_with_trailing_words_sets_the_hold_and_the_current_piece() {
    // A quiz is a fumen comment of the form `#Q=[hold](current)next`. This one is `#Q=[L](S)IZ find it`.
    let fumen = "v115@vhAAgWjAFLDmClcJSAVzbSAVG88A4c88A5d7SAS414?DO388Awt+CA";
    let outcome = TestHome::new().run_json(&["verify", fumen]);
    assert_eq!(outcome["hold"], "L");
    assert_eq!(outcome["piece"]["kind"], "S");
}

#[test]
fn an_exported_fumen_opens_at_the_start_of_the_game() {
    let home = TestHome::new();
    home.write("game", "modoki replay 1\nqueue L\nrow XXX....XXZ\n0 drop");
    let fumen = home.run(&["export", "game", "--to", "fumen"]).stdout;

    let outcome = home.run_json(&["verify", fumen.trim()]);
    assert_eq!(outcome["board"], json!(["XXX....XXZ"]));
    assert_eq!(outcome["piece"]["kind"], "L");
}

#[test]
fn an_exported_cast_plays_to_the_last_frame_of_the_game() {
    const COLUMNS: u16 = 80;
    const ROWS: u16 = 24;
    let cast = TestHome::new().write("game", SPRINT_REPLAY).run(&["export", "game", "--to", "cast"]).stdout;

    // A cast is a header, followed by one event a line in the form `[seconds, "o", output]`.
    let lines: Vec<Value> = cast.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let (header, events) = lines.split_first().unwrap();
    assert_eq!(header["version"], 2);
    assert_eq!(header["width"], COLUMNS);
    assert_eq!(header["height"], ROWS);
    assert!(events.is_sorted_by_key(|event| event[0].as_f64()));
    assert!(events.len() >= 400, "a game of 37 seconds has hundreds of frames");

    let scrollback_rows = 0;
    let mut emulator =
        vt100::Parser::new(NonZero::new(ROWS).unwrap(), NonZero::new(COLUMNS).unwrap(), scrollback_rows);
    for event in events {
        emulator.process(event[2].as_str().unwrap().as_bytes());
    }
    // The last frame shows the sprint's final time, its 40 lines and its ending.
    let last_frame = emulator.screen().contents();
    assert!(shows_large_digits(&last_frame, "0:37.20"), "{last_frame}");
    for text in ["40/40", "Goal reached"] {
        assert_contains(&last_frame, text);
    }
}
