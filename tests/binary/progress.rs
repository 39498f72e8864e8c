//! What the coach remembers: reviews, progress and drills, and the list of games that leads to them.

use serde_json::{Value, json};

use crate::home::{Home, RECORDS};
use crate::scores::record;
use crate::window::*;

const REVIEWS: &str = ".local/share/modoki/reviews.jsonl";
const DRILLS: &str = ".local/share/modoki/drills.jsonl";

/// One piece, which covers two cells.
fn with_a_mistake() -> Home {
    let home = Home::new();
    let replay = "modoki replay 1\nid 1\nqueue TO\n0 cw\n0 cw\n0 drop\n";
    let record = record(1, 0).replace("30,\"ticks\":900", "1,\"ticks\":0");
    home.write(RECORDS, record).write(".local/share/modoki/replays/1.replay", replay);
    home
}

fn attempt(date: &str, solved: bool) -> String {
    format!("{}\n", json!({"version": 1, "id": "1", "piece": 1, "date": date, "solved": solved}))
}

#[test]
fn games_are_caught_up_when_progress_is_opened_and_not_before() {
    let home = Home::new();
    let mut window = home.play(&["--seed", "1"]);
    window
        .lose()
        .send("y")
        .until_gone(PROMPT)
        .lose()
        .send("y")
        .until_gone(PROMPT)
        .send(&DROP.repeat(6))
        .send("r");
    window.until("is kept").send(DROP).send("r").send("p").until("PAUSED");
    assert!(!home.path(REVIEWS).exists());
    window
        .ask_coach("Progress")
        .until("2 games")
        .until("2 of 4 runs finished (50%)")
        .until("your last 2 games");
    window.until_gone("Reviewing").send("\r").until("drill").until("Find a better").quit();

    let stats = home.json(&["stats"]);
    let (table, overall) = (&stats["stats"][0], &stats["overall"]);
    assert_eq!(
        json!([table["games"], table["played"], overall["reviewed"], overall["finished_share"]]),
        json!([4, 2, 2, 0.5])
    );
    for measure in ["accuracy", "pieces_per_second", "finesse"] {
        assert!(
            overall[measure]["recent"].is_f64()
                && overall[measure]["over_time"].as_array().unwrap().len() == 2,
            "{overall}"
        );
    }
    assert!(stats["weakness"]["sentence"].as_str().unwrap().starts_with("Your commonest weakness is"));
}

#[test]
fn wins_and_losses_are_counted_for_each_opponent() {
    let home = Home::new();
    let game = |id, opponent, ending: &str| {
        let table = format!(r#""modern","mode":"versus","opponent":{opponent},"ending":"{ending}""#);
        record(id, 0).replace(r#""classic","mode":"endless","ending":"lost""#, &table)
    };
    home.write(
        RECORDS,
        [
            game(1, 1, "won"),
            game(2, 1, "lost"),
            game(3, 1, "won"),
            game(4, 7, "lost"),
            game(5, 7, "restarted"),
        ]
        .concat(),
    );
    let expected = json!([{"opponent": 1, "wins": 2, "losses": 1}, {"opponent": 7, "wins": 0, "losses": 1}]);
    assert_eq!(home.json(&["stats"])["opponents"], expected);
    home.play(&[])
        .send("p")
        .ask_coach("Progress")
        .until("All games")
        .send(LEFT)
        .until("opponent 7")
        .until("2     1")
        .quit();
}

#[test]
fn a_failed_position_returns_soon_a_solved_one_later_and_then_it_retires() {
    let home = with_a_mistake();
    let mut window = home.open(&["drill"]);
    window.until("1/1").send("xx ").until("The same place").send("\r").until("2/2");
    window.send("\x1b[1;2D ").until("Better:").send("\r").until("0 of 1").status();
    let solved = |line: &str| serde_json::from_str::<Value>(line).unwrap()["solved"].clone();
    assert_eq!(Vec::from_iter(home.read(DRILLS).lines().map(solved)), [false]);
    home.open(&["drill"]).until("returns in 10 minutes");

    home.write(DRILLS, attempt("2020-01-01T00:00:00Z", false));
    home.open(&["drill"]).until("1/1").send("\x1b[1;2D ").until("Better:").quit();
    home.open(&["drill"]).until("returns in 20 hours");

    let twice = attempt("2020-01-01T00:00:00Z", true) + &attempt("2020-01-02T00:00:00Z", true);
    let too_soon = attempt("2020-01-03T00:00:00Z", true);
    home.write(DRILLS, twice + &too_soon)
        .open(&["drill"])
        .until("1/1")
        .send("\x1b[1;2D ")
        .until("Better:")
        .quit();
    home.open(&["drill"]).until("no mistakes left");
}

#[test]
fn a_damaged_notebook_costs_no_game_and_is_only_added_to() {
    for damage in [&b"{\"version\":1,\"id\":"[..], b"\xFF\0\n", b"{\"version\":9}\n"] {
        let home = with_a_mistake();
        home.write(REVIEWS, damage).write(DRILLS, damage);
        home.open(&["drill"])
            .until("reviews.jsonl:1")
            .until("Find a better")
            .send(DROP)
            .until("again")
            .quit();
        let output = home.run(&["stats", "--json"]);
        assert!(output.status == 0 && output.err.contains("drills.jsonl:1"), "{output:?}");
        assert_eq!(home.json(&["stats"])["overall"]["reviewed"], 1);
        assert!(
            [REVIEWS, DRILLS].iter().all(|file| std::fs::read(home.path(file)).unwrap().starts_with(damage))
        );
    }
}

#[test]
fn the_golden_reviews_and_drills_are_read() {
    let home = with_a_mistake();
    home.write(REVIEWS, include_str!("../golden/reviews.jsonl"))
        .write(DRILLS, include_str!("../golden/drills.jsonl"));
    let stats = home.json(&["stats"]);
    assert_eq!(
        json!([stats["overall"]["accuracy"]["recent"], stats["weakness"]["kind"]]),
        json!([12.0, "holes"])
    );
    home.open(&["drill"]).until("no mistakes left");
}

#[test]
fn a_resumed_game_needs_a_new_review() {
    let home = Home::new();
    let reviewed = || home.json(&["stats"])["overall"]["reviewed"].clone();
    home.play(&[]).send(DROP).quit();
    assert_eq!(home.json(&["review"]), home.json(&["review"]));
    assert_eq!((reviewed(), home.read(REVIEWS).lines().count()), (json!(1), 1));
    home.open(&["resume"]).until("PAUSED").send("\r").send(DROP).quit();
    assert_eq!(reviewed(), 0);
}

#[test]
fn the_list_of_games_filters_reviews_and_shares() {
    let home = with_a_mistake();
    let others = record(2, 22).replace("lost", "restarted") + &record(3, 33).replace("endless", "ultra");
    home.write(RECORDS, others + &home.read(RECORDS));
    let mut window = home.play(&[]);
    window.send("p").choose("Games").until("given up").send("r").until_gone("given up");
    window.until("classic ultra").send("m").until("mode: endless").until_gone("classic ultra");
    window.send("v").until("Piece 1 (T): covers two cells").send("\x1b").until("GAMES");
    window.send("s").until("replays/1.replay").until("clipboard").quit();
    // "v115@" in base 64, as far as it does not depend on what follows.
    assert!(String::from_utf8_lossy(&window.output).contains("\x1b]52;c;djExNU"));
    assert_eq!(
        home.run(&["export"]).out,
        home.run(&["export", ".local/share/modoki/replays/1.replay", "--to", "fumen"]).out
    );
}

#[test]
fn review_and_drill_are_in_the_menu_and_lead_back_to_it() {
    Home::new()
        .play(&[])
        .send("p")
        .ask_coach("Review")
        .until("no game to review")
        .choose("Drill")
        .until("no game to drill")
        .quit();
    let home = with_a_mistake();
    let mut window = home.play(&[]);
    window.send("p").ask_coach("Drill").until("Find a better").send("\x1b").until("COACH");
    window.choose("Review").until("Accuracy").send("\x1b").until("COACH").send("\x1b").until("PAUSED").quit();
}
