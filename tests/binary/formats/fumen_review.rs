//! Tests of `modoki review` for a fumen, which is the text in which players share pages of boards.

use serde_json::Value;

use crate::fixtures::assert_contains;
use crate::home::{EXIT_BAD_INPUT, TestHome};

/// A game that uses hold, and whose third piece is an I that is dropped flat on to an O.
const GAME: &str = "modoki replay 2\nrules modern\nqueue OTOIL\n\
    10 leftmost\n20 drop\n30 hold\n40 rightmost\n50 drop\n60 leftmost\n70 drop\n80 drop\nend 90\n";

fn cells_of_moves(review: &Value) -> Vec<&Value> {
    review["moves"].as_array().unwrap().iter().map(|played| &played["cells"]).collect()
}

#[test]
fn an_exported_game_is_reviewed_from_a_file_or_a_link_and_is_not_saved() {
    let home = TestHome::new();
    home.write("game.replay", GAME);
    let fumen = home.run(&["export", "game.replay"]).stdout;
    home.write("game.fumen", &fumen);
    let of_replay = home.run_json(&["review", "game.replay"]);

    for argument in ["game.fumen", &format!("https://fumen.zui.jp/?{}", fumen.trim())] {
        let review = home.run_json(&["review", argument]);
        assert_eq!(review["pieces"], 4);
        assert_eq!(cells_of_moves(&review), cells_of_moves(&of_replay));
        assert_eq!(review["moves"][2]["incident"], 3);
    }
    let output = home.run(&["review", "game.fumen"]);
    assert_contains(&output.stdout, "This fumen is judged as Modern Endless, without hold.");
    assert_eq!(output.stderr, "");
    assert!(!home.has_saved_data());
}

#[test]
fn a_fumen_that_is_not_a_game_says_why_and_gives_a_review_without_moves() {
    // The first page locks an I on the floor, the second shows it there, and the third has another I in it.
    let output = TestHome::new().run(&["review", "v115@vhCxOJAAAxOJ", "--json"]);
    assert_eq!(output.stderr, "modoki: the fumen is not a game: on page 3, the I overlaps other blocks\n");
    assert_eq!(output.exit_code, 0);
    assert_eq!(serde_json::from_str::<Value>(&output.stdout).unwrap()["pieces"], 0);
}

#[test]
fn a_damaged_fumen_is_rejected() {
    let output = TestHome::new().run(&["review", "v115@9gC8EeE8"]);
    assert_eq!(output.exit_code, EXIT_BAD_INPUT);
    assert_contains(&output.stderr, "page 1 of the fumen: it is cut short");
}
