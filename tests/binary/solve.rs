//! `modoki solve`

use serde_json::json;

use crate::home::Home;

const OPENER: &str =
    "modoki replay 1\nrules modern\nrow XXXXX.....\nrow XXXXXX....\nrow XXXXXXX...\nrow XXXXXX....\n";

#[test]
fn it_counts_the_queues_and_its_keys_and_fumen_empty_the_board() {
    let home = Home::new();
    let answer = home.write("board", OPENER).json(&["solve", "board", "--queue", "i, *P4"]);
    assert_eq!(
        json!([answer["solvable"], answer["total"], answer["unsolvable"].as_array().unwrap().len()]),
        json!([711, 840, 100])
    );
    let solution = &answer["solution"];
    let keys: String = solution["keys"]
        .as_array()
        .unwrap()
        .iter()
        .map(|key| format!("0 {}\n", key.as_str().unwrap()))
        .collect();
    home.write(
        "played",
        format!("{OPENER}mode practice\nqueue {}\n{keys}", solution["queue"].as_str().unwrap()),
    );
    let played = home.json(&["verify", "played"]);
    assert_eq!(json!([played["lines"], played["board"]]), json!([4, []]));
    let fumen = solution["fumen"].as_str().unwrap();
    assert_eq!(home.json(&["solve", fumen, "--queue", "I,*p4", "--threads", "1"])["solvable"], 711);
    let text = home.run(&["solve", "board", "--queue", "I,*p4"]).out;
    assert!(
        text.starts_with("711 of 840 queues can clear 4 rows: 84.64%")
            && text.contains(fumen)
            && text.contains("\n  # # # # # "),
        "{text}"
    );
}

#[test]
fn without_a_pattern_it_takes_the_files_own_pieces() {
    let home = Home::new();
    home.write("board", format!("{OPENER}hold I\nqueue OZTSSS\n"));
    assert_eq!(home.json(&["solve", "board"])["solution"]["queue"], "IOZTSSS");
    let without_hold = home.json(&["solve", "board", "--no-hold"]);
    assert_eq!(json!([without_hold["solution"], without_hold["unsolvable"]]), json!([null, ["OZTSSS"]]));
    let hint = home.json(&["hint", "board"]);
    assert_eq!(
        json!([
            hint["perfect_clear"]["first"]["reason"],
            hint["perfect_clear"]["line"].as_array().unwrap().len()
        ]),
        json!(["leads to a perfect clear in four pieces", 3])
    );
}

#[test]
fn what_cannot_be_asked_is_refused_with_its_cause() {
    let home = Home::new();
    home.write("board", OPENER).write("odd", "modoki replay 1\nrow X.........");
    for (args, cause) in [
        (&["odd", "--queue", "*p7"][..], "multiple of 4"),
        (&["board", "--height", "5", "--queue", "*p7"], "26 cells to fill"),
        (&["board", "--height", "2"], "4 rows high"),
        (&["board", "--queue", "*p3"], "it has 3 pieces, and the clear takes 4"),
        (&["--queue", "*p7,*p9"], "part 2"),
        (&["--queue", "*!,*!"], "limit of 5000000"),
        (&["--queue", "T", "--height", "9"], "1..=8"),
        (&[], "--queue"),
    ] {
        let output = home.run(&[&["solve"], args].concat());
        assert!(output.status == 2 && output.err.contains(cause) && output.out.is_empty(), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn long_work_shows_its_progress_and_stops_on_ctrl_c() {
    // Tests run with `&` ignore SIGINT, and children inherit that. They do not inherit a handler.
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always).unwrap();
    let home = Home::new();
    let mut window = home.open(&["solve", "--queue", "*p7,*p4", "--no-hold", "--threads", "1"]);
    assert_eq!(window.until("of 4233600 solvable so far").send("\x03").status(), -2);
}

#[test]
fn full_rows_go_before_the_height_is_reckoned() {
    let home = Home::new();
    let answer = |open_rows: usize, full_rows: usize, flags: &[&str]| {
        let rows = "row XXXXXX....\n".repeat(open_rows) + &"row XXXXXXXXXX\n".repeat(full_rows);
        home.write("board", format!("modoki replay 1\nrules modern\n{rows}"));
        let answer = home.json(&[&["solve", "board", "--queue", "IIIIIII"], flags].concat());
        json!([answer["height"], answer["solvable"]])
    };
    assert_eq!([answer(4, 1, &["--height", "4"]), answer(2, 2, &[])], [json!([4, 1]), json!([4, 0])]);
}

#[test]
fn a_fumen_is_solved_only_with_the_pieces_that_it_names() {
    let home = Home::new();
    let bare = home.run(&["solve", "v115@9gilEeR4glRpDeR4wwg0RpCeBtxwi0DeBtwwJeAgH"]);
    assert!(bare.status == 2 && bare.err.contains("give --queue"), "{bare:?}");
    // The quiz `#Q=[](T)IOSZ` on an empty board.
    let quiz = "v115@vhIxOY9AFLDmClcJSAVDEHBEooRBUoAVBJ3jFDl8ES?AysmSATGEHBCYP6BFbWVCFrwRATj0qDMD98AQWDKEFBAAAT?rfTrB1xB2pBUhB3iByfBAAA";
    assert!(home.run(&["solve", quiz]).err.contains("it has 5 pieces, and the clear takes 10"));
    assert_eq!(home.json(&["solve", quiz, "--height", "2"])["unsolvable"], json!(["TIOSZ"]));
}
