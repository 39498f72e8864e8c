//! Tests of the coach, which is the part of the program that judges moves.
//!
//! It offers *hints* (where the current piece should go), *reviews* (a grade for every piece of a game,
//! and a list of mistakes), *retries* (playing the position of one mistake again), *drills* (a session of
//! such positions from recent games) and a *demo* in which the bot plays.
//!
//! Several tests write a replay, which is a text file with a game's setup and one `TICK ACTION` line for
//! each input, and check it with `modoki verify`, which plays it and reports the result.

use crate::fixtures::{assert_contains, board_cell, json_array};
use crate::home::{EXIT_BAD_INPUT, TestHome};
use crate::keys::{ENABLE_KEY_RELEASES, ENTER, ESC, HARD_DROP, HINT, LEFT, REVIEW, SPACE, UP, kitty};
use crate::steps::GAME_OVER_PROMPT;

/// The start of a replay whose first piece is a T, and whose board has a slot for a T-spin double:
/// rotating the T in under the overhang clears two lines. The `row` lines give the bottom of the board, top
/// row first.
const T_SPIN_SETUP: &str = "\
modoki replay 1
rules modern
queue TOSZLJ
row XXXX......
row XXX...XXXX
row XXXX.XXXXX
";

/// One cell of the marker that shows a hint's placement on the board.
const HINT_MARKER: &str = "▗▖";

#[test]
fn the_hint_command_lists_every_placement_best_first_with_keys_that_reach_it() {
    // The T has already moved when the replay ends at tick 7, so the keys must start from where it is.
    let game_so_far = format!("{T_SPIN_SETUP}7 left\n");
    let home = TestHome::new();
    let hint = home.write("game", &game_so_far).run_json(&["hint", "game"]);

    // A T has 34 placements by plain hard drop, and here 3 more that only a spin into the slot reaches.
    let placements = json_array(&hint["placements"]);
    assert_eq!(placements.len(), 37);
    assert_eq!(placements[0]["spin"], "full");
    assert_eq!(placements[0]["lines"], 2);

    for placement in placements {
        let keys = json_array(&placement["keys"]);
        let input_lines: String = keys.iter().map(|key| format!("7 {}\n", key.as_str().unwrap())).collect();
        let outcome =
            home.write("after", format!("{game_so_far}{input_lines}")).run_json(&["verify", "after"]);
        assert_eq!(outcome["pieces"], 1, "{placement}");
        assert_eq!(outcome["lines"], placement["lines"], "{placement}");
        // A line clear would have removed or moved the piece's cells.
        if placement["lines"] == 0 {
            for cell in json_array(&placement["cells"]) {
                assert_eq!(board_cell(&outcome["board"], cell), 'T', "{placement}");
            }
        }
    }
}

#[test]
fn the_coach_explains_that_it_does_not_support_the_console_rules() {
    // `console` is the name of the most minimal rule set.
    const MESSAGE: &str = "not available under console";
    let home = TestHome::new();
    home.write("game", "modoki replay 1\nrules console");
    home.run(&["hint", "game"]).assert_rejected(MESSAGE);
    home.run(&["review", "game"]).assert_rejected(MESSAGE);
    home.run(&["demo", "--rules", "console"]).assert_rejected(MESSAGE);
    home.start_game(&["--rules", "console"]).send(HINT).wait_for_text(MESSAGE);
}

#[test]
fn a_hint_marks_a_placement_and_makes_the_game_unranked() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&[]);
    terminal.send(HINT).wait_for_text(HINT_MARKER).wait_for_text("Hint:");
    terminal.send(HARD_DROP).wait_until_gone("Hint:");
    terminal.lose_game().wait_for_text("Not ranked");
    terminal.quit();

    assert_eq!(home.high_scores().len(), 0);
    assert_eq!(home.data_files("replays").len(), 1, "the game is still saved");
}

#[test]
fn in_a_timed_game_a_hint_needs_a_second_key_press() {
    // A hint keeps a game out of the high scores, and in a hurry its key is easily hit by accident.
    let home = TestHome::new();
    // Each case is the number of presses, the text that they bring up, and whether a hint was given.
    for (presses, expected_text, is_hint_given) in [(1, "Press h again", false), (2, "Hint:", true)] {
        let mut terminal = home.start_game(&["--mode", "ultra", "--record", "game"]);
        terminal.wait_for_countdown_to_end();
        terminal.send(&HINT.repeat(presses)).wait_for_text(expected_text);
        terminal.send(HARD_DROP).quit();
        // This line of the replay is what keeps the game out of the high scores.
        assert_eq!(home.read("game").contains("mark hints"), is_hint_given);
    }
}

#[test]
fn advice_to_keep_a_key_down_says_to_wall_so_that_it_is_not_mistaken_for_the_hold_action() {
    let home = TestHome::new();
    let mut terminal = home.start_game(&["--rules", "modern", "--mode", "practice"]);
    // The game can only tell that a key is kept down if the terminal reports releases, as the kitty keyboard
    // protocol does.
    terminal.send(ENABLE_KEY_RELEASES);
    // Practice mode points out that five taps are more than it takes to reach the wall.
    let tap_left = [LEFT, kitty::LEFT_RELEASE].concat();
    terminal.send(&tap_left.repeat(5)).send(SPACE);
    terminal.wait_for_text("Fewer keys:").wait_for_text("← to wall, space");
}

/// Returns a home whose file `game` is a replay that drops the T straight down and misses the T-spin.
fn home_with_missed_t_spin() -> TestHome {
    let home = TestHome::new();
    home.write("game", format!("{T_SPIN_SETUP}0 drop\n"));
    home
}

#[test]
fn a_review_names_the_mistake_and_the_better_move() {
    let home = home_with_missed_t_spin();
    let review = home.run_json(&["review", "game"]);
    let mistake = &review["mistakes"][0];
    // Pieces are numbered from 1, in the order in which they were played.
    assert_eq!(mistake["piece"], 1);
    assert_eq!(mistake["reason"], "misses a T-spin double, and covers the garbage hole in column 5");
    assert_eq!(mistake["better"]["spin"], "full");
    // Accuracy is a percentage that says how close the game's moves came to the best ones.
    assert!(review["accuracy"].as_u64().unwrap() < 50, "{review}");

    let text = home.run(&["review", "game"]).stdout;
    assert_contains(&text, "Piece 1 (T): misses a T-spin double");
    assert_contains(
        &text,
        "rotate right, soft drop to floor, rotate right, hard drop; T-spin; clears 2 lines",
    );
}

#[test]
fn a_review_grades_every_piece_and_opens_on_the_terminal() {
    let home = TestHome::new();
    // The T misses its spin, and then the O is dropped at the left wall.
    home.write("game", format!("{T_SPIN_SETUP}0 drop\n9 leftmost\n9 drop\n"));

    let review = home.run_json(&["review", "game"]);
    let moves = json_array(&review["moves"]);
    assert_eq!(moves.len(), 2);
    assert_eq!(moves[0]["grade"], "blunder");
    assert_eq!(moves[1]["piece"], 2);
    // A move's loss is how much worse it is than the best move.
    assert!(moves[1]["loss"].is_f64());

    let mut terminal = home.launch(&["review", "game"]);
    terminal.wait_for_text("Every piece");
    // This key shows the answer to the selected mistake.
    terminal.send("s").wait_for_text("Better move").wait_for_text("Better: this T piece scores");
    terminal.quit();
    assert!(!home.has_saved_data(), "the review of a file must not count towards the player's progress");
}

#[test]
fn a_game_is_reviewed_from_the_game_over_prompt_and_drilled_later() {
    let home = TestHome::new();
    assert_contains(&home.run(&["drill"]).stderr, "no mistakes to practise");

    // Piling every piece in the middle makes many holes, which the review groups into two mistakes. The
    // "turning point" is the one from which the game never recovered.
    let mut game = home.start_game(&["--seed", "1"]);
    game.lose_game();
    game.send(REVIEW).wait_for_text("Accuracy").wait_for_text("turning point").wait_for_text("2 mistakes");
    game.send(ESC).wait_for_text(GAME_OVER_PROMPT);
    game.quit();

    let mut drill = home.launch(&["drill"]);
    // The drill starts at the first of the two mistakes, and a hard drop repeats that mistake.
    drill.wait_for_text("1 of 2");
    drill.send(HARD_DROP).wait_for_text("The same place");
    // A failed position is repeated at the end, but is not counted twice.
    drill.send(ENTER).wait_for_text("2 of 2");
    drill.quit().wait_for_text("You solved 0 of 1 at the first attempt.");
}

#[test]
fn the_demo_plays_and_saves_nothing_but_the_requested_recording() {
    let home = TestHome::new();
    let mut terminal = home.launch(&["demo", "--mode", "dig", "--seed", "1", "--record", "game"]);
    terminal.wait_for_text("The computer is placing");
    // Up makes the bot play faster, so that it soon clears all the garbage.
    terminal.send(&UP.repeat(3)).wait_for_text("IT WINS!");
    terminal.quit();

    assert!(home.run_json(&["verify", "game"])["lines"].as_u64().unwrap() > 0);
    assert!(!home.has_saved_data());
}

#[test]
fn the_move_generator_benchmark_counts_placements() {
    // `--perft` counts the ways to place the given pieces in order on an empty board. The count for I, O
    // and L is the reference value that the engine's unit tests also check.
    let results = TestHome::new().run_json(&["bench", "--perft", "iol"]);
    assert_eq!(results["nodes"], 5266);
    assert!(results["seconds"].is_f64());

    // There is no Q piece.
    assert_eq!(TestHome::new().run(&["bench", "--perft", "IQ"]).exit_code, EXIT_BAD_INPUT);
}
