//! `modoki bot`, with no terminal.

use serde_json::{Value, json};

use crate::home::{Home, MODOKI};

#[test]
fn it_plays_a_match_as_a_guest_whose_path_is_quoted() {
    let command = format!("\"{MODOKI}\" \"bot\"");
    let figures = Home::new().json(&["bench", "--against", &command, "--matches", "1", "--ms", "1"]);
    assert!(figures["forfeits"] == 0 && figures["pieces"].as_u64() > Some(10), "{figures}");
}

#[test]
fn the_bot_speaks_tbp_and_passes_over_what_it_cannot_use() {
    let mut board = vec![vec![Value::Null; 10]; 40];
    (0..8).for_each(|x| (board[0][x], board[1][x]) = (json!("G"), json!("G")));
    let start = json!({"type": "start", "hold": null, "queue": ["S", "O", "I"], "combo": 0, "back_to_back": false, "board": board});
    let clear = json!({"location": {"type": "O", "orientation": "north", "x": 8, "y": 0}, "spin": "none"});
    let far = json!({"location": {"type": "S", "orientation": "north", "x": 1e18, "y": -3}});
    let (suggest, play) = (json!({"type": "suggest"}), |to: &Value| json!({"type": "play", "move": to}));
    let lines = [
        json!({"type": "rules"}),
        json!({"type": "chat"}),
        start,
        suggest.clone(),
        play(&clear),
        suggest.clone(),
        play(&far),
        suggest,
    ];
    let output =
        Home::new().feed(&["bot"], &format!("not json\n{}\n", lines.map(|line| line.to_string()).join("\n")));
    let replies: Vec<Value> = output.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        json!([
            replies[0]["type"],
            replies[1]["type"],
            replies[2]["moves"][0],
            replies[4]["moves"],
            output.status
        ]),
        json!(["info", "ready", clear, [], 0])
    );
    // The O came out of the queue and the S went into hold, which leaves the S or the I on an empty board.
    let moves = replies[3]["moves"].as_array().unwrap();
    let is_possible = |at: &Value| (at["type"] == "I" || at["type"] == "S") && at["y"].as_u64().unwrap() <= 2;
    assert!(moves.len() == 5 && moves.iter().all(|to| is_possible(&to["location"])), "{moves:?}");
}

#[test]
fn the_bot_makes_do_with_odd_values_in_parts_that_it_can_do_without() {
    let mut board = vec![vec![Value::Null; 10]; 40];
    board[0][0] = json!("garbage");
    let start = json!({"type": "start", "hold": "", "queue": ["o", "I"], "combo": -1, "back_to_back": 0, "board": board});
    let on_it = json!({"location": {"type": "O", "orientation": "north", "x": 0, "y": 1}, "spin": "odd"});
    let lines = [start, json!({"type": "play", "move": on_it}), json!({"type": "suggest"})];
    let output = Home::new().feed(&["bot"], &lines.map(|line| format!("{line}\n")).concat()).out;
    let suggestion: Value = serde_json::from_str(output.lines().last().unwrap()).unwrap();
    assert_eq!(suggestion["moves"][0]["location"]["type"], "I");
}

#[test]
fn with_an_empty_queue_the_bot_plays_the_held_piece_and_goes_on() {
    let start = json!({"type": "start", "hold": "O", "queue": [], "board": vec![vec![Value::Null; 10]; 40]});
    let corner = json!({"location": {"type": "O", "orientation": "north", "x": 0, "y": 0}});
    let suggest = json!({"type": "suggest"});
    let lines = [
        start,
        suggest.clone(),
        json!({"type": "play", "move": corner}),
        json!({"type": "new_piece", "piece": "T"}),
        suggest,
    ];
    let output = Home::new().feed(&["bot"], &lines.map(|line| format!("{line}\n")).concat()).out;
    let piece = |line| serde_json::from_str::<Value>(line).unwrap()["moves"][0]["location"]["type"].clone();
    assert_eq!(output.lines().skip(1).map(piece).collect::<Vec<_>>(), ["O", "T"]);
}
