//! Tests of what `modoki review` prints about a game as a whole: its summary, its speed and its versus.

use serde_json::json;

use crate::home::TestHome;

const LOST_ROUND: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/lost-without-a-reason.replay");

/// A sprint of two lines. The second piece is tapped to the wall, and the third waits for three seconds.
const SPRINT: &str = "modoki replay 3\nrules modern\nmode sprint\ngoal 2\nqueue OOOOOOOOOOOO\n\
    20 leftmost\n30 drop\n50 right\n60 right\n70 right\n80 right\n90 drop\n410 drop\n\
    430 left\n440 left\n450 drop\n470 right\n480 right\n490 drop\n";

#[test]
fn a_sprint_is_summarised_by_where_its_time_went() {
    let home = TestHome::new();
    home.write("game", SPRINT);
    let review = home.run_json(&["review", "game"]);
    assert_eq!(review["summary"], "A pause at piece 3 cost the most time: 3.0 s, or 61% of the game.");
    assert!(review["versus"].is_null());
    let speed = &review["speed"];
    assert_eq!(
        speed["lost_milliseconds"],
        json!({"pauses": 3000, "finesse": 300, "misdrops": 0, "spare_pieces": 0})
    );
    assert_eq!(speed["faults"][0]["shorter_keys"], json!(["rightmost"]));
    assert_eq!(speed["splits"][1]["milliseconds"], 4900);

    let text = home.run(&["review", "game"]).stdout;
    assert_eq!(text.lines().next(), review["summary"].as_str());
    assert!(text.contains("Time lost: 3.0 s to pauses, 0.3 s to finesse faults"), "{text}");
}

#[test]
fn a_lost_round_has_both_players_and_a_cause() {
    let review = TestHome::new().run_json(&["review", LOST_ROUND]);
    let versus = &review["versus"];
    assert_eq!(versus["result"], "lost");
    assert_eq!(versus["cause"]["kind"], "spike");
    assert_eq!(versus["cause"]["spike"]["lines"], 10);
    assert_eq!(versus["opponent"]["name"], "computer level 8");
    assert_eq!(
        versus["player"]["garbage"],
        json!({"received": 27, "cancelled": 1, "risen": 23, "waiting": 3, "cleared": 10})
    );
    assert_eq!(versus["player"]["heights"][53], json!([18900, 22]));
}
