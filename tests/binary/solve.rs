//! Tests of `modoki solve`, which finds perfect clears: ways to place pieces that leave the board empty.
//!
//! The command takes a board, and a pattern that stands for a set of piece queues. In a pattern, a letter
//! is that piece, `*p4` is every ordering of four different pieces, and `*!` is every ordering of all
//! seven. It reports how many of those queues can clear the board, and shows one solution.
//!
//! The board comes from a replay file, in which each `row` line is one row with `X` for a block, or from
//! a fumen, which is the community's format for sharing boards as a string that starts with `v115@`.
//! `--height` is the number of rows that the clear must fill. Each test writes its files to a [`TestHome`], a
//! temporary directory in which the command is run.

use serde_json::{Value, json};

use crate::fixtures::{assert_contains, json_array};
use crate::home::TestHome;

/// The board of the well-known perfect clear opener, after six pieces. Four more pieces clear it.
const OPENER_BOARD: &str = "\
modoki replay 1
rules modern
row XXXXX.....
row XXXXXX....
row XXXXXXX...
row XXXXXX....
";

#[test]
fn solve_counts_the_solvable_queues_and_gives_a_working_solution() {
    let home = TestHome::new();
    home.write("board", OPENER_BOARD);

    // Letter case and spaces in a pattern do not matter. There are 7 * 6 * 5 * 4 = 840 queues, and 711
    // of them is this opener's published success rate with an I in hand.
    let answer = home.run_json(&["solve", "board", "--queue", "i, *P4"]);
    assert_eq!(answer["solvable"], 711);
    assert_eq!(answer["total"], 840);
    assert_eq!(json_array(&answer["unsolvable"]).len(), 100, "the list is cut off at 100");

    // The solution empties the board when `verify` plays it as a replay. An input line is a tick and a key,
    // and practice mode has no gravity.
    let solution = &answer["solution"];
    let queue = solution["queue"].as_str().unwrap();
    let input_lines: String =
        json_array(&solution["keys"]).iter().map(|key| format!("0 {}\n", key.as_str().unwrap())).collect();
    home.write("played", format!("{OPENER_BOARD}mode practice\nqueue {queue}\n{input_lines}"));
    let outcome = home.run_json(&["verify", "played"]);
    assert_eq!(outcome["lines"], 4);
    assert_eq!(outcome["board"], json!([]));

    // The solution's fumen starts from the same board, and so has the same count.
    let fumen = solution["fumen"].as_str().unwrap();
    assert_eq!(home.run_json(&["solve", fumen, "--queue", "I,*p4", "--threads", "1"])["solvable"], 711);

    // Without `--json`, the command prints the count, the fumen and a drawing with `#` for a block.
    let text = home.run(&["solve", "board", "--queue", "I,*p4"]).stdout;
    assert!(text.starts_with("711 of 840 queues can make a perfect clear of 4 lines: 84.64%"), "{text}");
    assert_contains(&text, fumen);
    assert_contains(&text, "\n  # # # # # ");
}

/// Returns a home whose file `board` is [`OPENER_BOARD`] with a queue that clears it only by using the
/// held piece.
fn home_with_opener_and_queue() -> TestHome {
    let home = TestHome::new();
    home.write("board", format!("{OPENER_BOARD}hold I\nqueue OZTSSS\n"));
    home
}

#[test]
fn without_a_pattern_solve_uses_the_hold_and_queue_in_the_file() {
    let home = home_with_opener_and_queue();
    // The held piece is put at the front of the queue.
    assert_eq!(home.run_json(&["solve", "board"])["solution"]["queue"], "IOZTSSS");

    let without_hold = home.run_json(&["solve", "board", "--no-hold"]);
    assert_eq!(without_hold["solution"], Value::Null);
    assert_eq!(without_hold["unsolvable"], json!(["OZTSSS"]));
}

#[test]
fn a_hint_reports_an_available_perfect_clear() {
    let hint = home_with_opener_and_queue().run_json(&["hint", "board"]);
    let perfect_clear = &hint["perfect_clear"];
    assert_eq!(perfect_clear["first"]["reason"], "leads to a perfect clear in four pieces");
    // `line` is the sequence of moves that follows the first, as in chess.
    let later_moves = json_array(&perfect_clear["line"]);
    assert_eq!(later_moves.len(), 3);
}

#[test]
fn an_impossible_request_is_rejected_with_its_cause() {
    let home = TestHome::new();
    home.write("board", OPENER_BOARD);
    home.write("one_block", "modoki replay 1\nrow X.........");
    // Each case is the arguments after `solve`, and a part of the expected error.
    let cases: [(&[&str], &str); 8] = [
        // Pieces have four cells, so they can fill only a multiple of four.
        (&["one_block", "--queue", "*p7"], "multiple of 4"),
        (&["board", "--height", "5", "--queue", "*p7"], "26 cells to fill"),
        // The stack is taller than the clear.
        (&["board", "--height", "2"], "4 rows high"),
        (&["board", "--queue", "*p3"], "it has 3 pieces, but the perfect clear needs 4"),
        // The second part of this pattern asks for nine different pieces.
        (&["--queue", "*p7,*p9"], "part 2"),
        // This pattern stands for 5040 * 5040 queues.
        (&["--queue", "*!,*!"], "limit of 5000000"),
        // The height is outside the allowed range.
        (&["--queue", "T", "--height", "9"], "1..=8"),
        // Without a file or a pattern, there are no pieces to place.
        (&[], "--queue"),
    ];
    for (args, expected_error) in cases {
        let output = home.run(&[&["solve"], args].concat());
        output.assert_rejected(expected_error);
        assert_eq!(output.stdout, "");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_search_shows_its_progress_and_stops_on_ctrl_c() {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use signal_hook::consts::SIGINT;

    // If the tests were started in the background by a shell, they ignore SIGINT, and the program would
    // inherit that. A handler is not inherited, so installing one that acts like the default gives the
    // program the real default.
    let always_true = Arc::new(AtomicBool::new(true));
    signal_hook::flag::register_conditional_default(SIGINT, always_true).unwrap();

    let home = TestHome::new();
    let mut terminal = home.launch(&["solve", "--queue", "*p7,*p4", "--no-hold", "--threads", "1"]);
    // The pattern stands for 5040 * 840 queues.
    terminal.wait_for_text("of 4233600 solvable so far");
    let killed_by_sigint = -SIGINT;
    assert_eq!(terminal.send(crate::keys::CTRL_C).wait_for_exit(), killed_by_sigint);
}

#[test]
fn full_rows_are_removed_before_the_height_is_applied() {
    const ROW_WITH_GAP: &str = "row XXXXXX....\n";
    const FULL_ROW: &str = "row XXXXXXXXXX\n";
    let home = TestHome::new();
    let solve_with_i_pieces = |rows: String, flags: &[&str]| {
        home.write("board", format!("modoki replay 1\nrules modern\n{rows}"));
        home.run_json(&[&["solve", "board", "--queue", "IIIIIII"], flags].concat())
    };

    // This stack is five rows high, but only four count.
    let answer = solve_with_i_pieces(ROW_WITH_GAP.repeat(4) + FULL_ROW, &["--height", "4"]);
    assert_eq!(answer["height"], 4);
    assert_eq!(answer["solvable"], 1);

    // The default height of 4 leaves two empty rows above the gap, and I pieces cannot fill that shape.
    // If the full rows counted towards the height, two I pieces would be enough.
    let answer = solve_with_i_pieces(ROW_WITH_GAP.repeat(2) + &FULL_ROW.repeat(2), &[]);
    assert_eq!(answer["height"], 4);
    assert_eq!(answer["solvable"], 0);
}

#[test]
fn a_fumen_is_solved_only_with_the_pieces_that_it_names() {
    const FUMEN_WITHOUT_PIECES: &str = "v115@9gilEeR4glRpDeR4wwg0RpCeBtxwi0DeBtwwJeAgH";
    // This is an empty board whose comment, `#Q=[](T)IOSZ`, gives the current piece and the queue.
    const FUMEN_WITH_FIVE_PIECES: &str = "v115@vhIxOY9AFLDmClcJSAVDEHBEooRBUoAVBJ3jFDl8ES?AysmSATGEHBCYP6BFbWVCFrwRATj0qDMD98AQWDKEFBAAAT?rfTrB1xB2pBUhB3iByfBAAA";
    let home = TestHome::new();
    home.run(&["solve", FUMEN_WITHOUT_PIECES]).assert_rejected("add an option such as --queue");

    // Five pieces are too few for the default four rows. They have enough cells for two rows, but these five
    // shapes cannot fill them.
    let output = home.run(&["solve", FUMEN_WITH_FIVE_PIECES]);
    assert_contains(&output.stderr, "it has 5 pieces, but the perfect clear needs 10");
    let answer = home.run_json(&["solve", FUMEN_WITH_FIVE_PIECES, "--height", "2"]);
    assert_eq!(answer["unsolvable"], json!(["TIOSZ"]));
}
