//! Tests of `modoki bot`, which lets other programs use the game's bot.
//!
//! The command speaks TBP, the standard protocol between falling-block games and bots: one JSON message
//! a line, on standard input and output. The game announces its `rules`, to which the bot answers `ready`. It
//! then sends a position (`start`), asks for moves (`suggest`), and reports the move that it made (`play`)
//! and each piece that joins the queue (`new_piece`). A move gives the position of the piece's centre,
//! counted from the bottom left of the board, and `north` is the spawn orientation.

use serde_json::{Value, json};

use crate::fixtures::json_array;
use crate::home::{MODOKI, TestHome};

const TBP_BOARD_ROWS: usize = 40;
const TBP_BOARD_COLUMNS: usize = 10;

/// Returns a board that is indexed by row from the bottom, and then by column. An empty cell is null.
fn empty_board() -> Vec<Vec<Value>> {
    vec![vec![Value::Null; TBP_BOARD_COLUMNS]; TBP_BOARD_ROWS]
}

fn suggest_message() -> Value {
    json!({"type": "suggest"})
}

fn play_message(piece_move: &Value) -> Value {
    json!({"type": "play", "move": piece_move})
}

fn to_json_lines(messages: &[Value]) -> String {
    messages.iter().map(|message| format!("{message}\n")).collect()
}

/// Runs the bot on `input`, asserts that it exits successfully, and returns the messages that it sent.
/// The first is always its `info` greeting.
fn run_bot(input: &str) -> Vec<Value> {
    let output = TestHome::new().run_with_stdin(&["bot"], input);
    assert_eq!(output.exit_code, 0, "{output:?}");
    output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Returns the letter of the piece that the best move of a `suggestion` message places.
fn suggested_piece(suggestion: &Value) -> &Value {
    &suggestion["moves"][0]["location"]["type"]
}

#[test]
fn the_bot_plays_a_match_as_an_external_bot_whose_command_is_quoted() {
    // `MODOKI` is the path of the program under test.
    let command = format!("\"{MODOKI}\" \"bot\"");
    // `bench --against` plays the built-in bot against the command, here with 1 ms to think per move.
    let results = TestHome::new().run_json(&["bench", "--against", &command, "--matches", "1", "--ms", "1"]);
    // An external bot forfeits a match if it exits, answers too late or offers no legal move.
    assert_eq!(results["forfeits"], 0, "{results}");
    assert!(results["pieces"].as_u64().unwrap() > 10, "{results}");
}

#[test]
fn the_bot_suggests_moves_and_ignores_messages_that_it_cannot_use() {
    // The bottom two rows are full of garbage (`G`), except for a gap at the right that fits an O.
    let mut board = empty_board();
    for row in &mut board[..2] {
        row[..8].fill(json!("G"));
    }
    let start = json!({
        "type": "start", "hold": null, "queue": ["S", "O", "I"], "combo": 0, "back_to_back": false,
        "board": board,
    });
    let o_into_the_gap =
        json!({"location": {"type": "O", "orientation": "north", "x": 8, "y": 0}, "spin": "none"});
    let s_off_the_board = json!({"location": {"type": "S", "orientation": "north", "x": 1e18, "y": -3}});
    let message_of_unknown_type = json!({"type": "chat"});
    let messages = to_json_lines(&[
        json!({"type": "rules"}),
        message_of_unknown_type,
        start,
        suggest_message(),
        play_message(&o_into_the_gap),
        suggest_message(),
        play_message(&s_off_the_board),
        suggest_message(),
    ]);

    let replies = run_bot(&format!("not json\n{messages}"));
    assert_eq!(replies[0]["type"], "info");
    assert_eq!(replies[1]["type"], "ready");
    assert_eq!(replies[2]["moves"][0], o_into_the_gap);

    // Playing the O put the S in the hold and emptied the board. The bot suggests up to five moves, so each
    // of those must place the S or the I, with its centre in the bottom three rows.
    let moves = json_array(&replies[3]["moves"]);
    assert_eq!(moves.len(), 5, "{moves:?}");
    for piece_move in moves {
        let location = &piece_move["location"];
        assert!(location["type"] == "I" || location["type"] == "S", "{moves:?}");
        assert!(location["y"].as_u64().unwrap() <= 2, "{moves:?}");
    }

    // After an impossible move the bot does not know the position, and has nothing to suggest.
    assert_eq!(replies[4]["moves"], json!([]));
}

#[test]
fn the_bot_tolerates_invalid_values_in_inessential_fields() {
    // The filled cell, the hold, the lower-case piece, the combo, the back-to-back flag and the spin all
    // have values that TBP does not allow.
    let mut board = empty_board();
    board[0][0] = json!("garbage");
    let start = json!({
        "type": "start", "hold": "", "queue": ["o", "I"], "combo": -1, "back_to_back": 0, "board": board,
    });
    let o_on_the_filled_cell =
        json!({"location": {"type": "O", "orientation": "north", "x": 0, "y": 1}, "spin": "odd"});

    let replies = run_bot(&to_json_lines(&[start, play_message(&o_on_the_filled_cell), suggest_message()]));
    // The bot moves on to the I only if it has accepted both the position and the move of the O.
    assert_eq!(suggested_piece(replies.last().unwrap()), "I");
}

#[test]
fn with_an_empty_queue_the_bot_plays_the_held_piece_and_continues() {
    let o_in_the_corner = json!({"location": {"type": "O", "orientation": "north", "x": 0, "y": 0}});
    let replies = run_bot(&to_json_lines(&[
        json!({"type": "start", "hold": "O", "queue": [], "board": empty_board()}),
        suggest_message(),
        play_message(&o_in_the_corner),
        json!({"type": "new_piece", "piece": "T"}),
        suggest_message(),
    ]));
    let suggested_pieces: Vec<&Value> = replies[1..].iter().map(suggested_piece).collect();
    assert_eq!(suggested_pieces, ["O", "T"]);
}
