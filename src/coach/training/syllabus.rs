//! All that is built in.

use super::clearing::Clearing;
use super::course::course;
use super::exercise::{Exercise, Subject};
use super::opening::OpenerExercise;
use super::trial::start_on;
use crate::coach::book::BOOK;
use crate::game::board::row_from_text;
use crate::game::{Kind, Setup};

/// Each with its name in the book, its id and its words.
const OPENERS: [[&str; 3]; 4] = [
    [
        "TKI",
        "tki",
        "A T-spin double from the first bag, which is one of each piece. Hold the T with {hold} until its slot is ready.",
    ],
    [
        "DT cannon",
        "dt",
        "Two bags build one chimney for two spins: a double, then a triple with the third bag's T. Hold what has no place yet with {hold}.",
    ],
    [
        "MKO",
        "mko",
        "The first bag builds a cup while you hold the T with {hold}. An S or Z of the second roofs it for a T-spin double.",
    ],
    [
        "PCO",
        "pco",
        "The first bag builds two blocks, and {hold} holds the I if it can wait. Then the second bag empties the board.",
    ],
];

const PCO_BOARD: [&str; 4] = ["LLL.....SS", "LOO....SST", "JOO...ZZTT", "JJJ....ZZT"];

pub struct Section {
    pub title: &'static str,
    pub exercises: Vec<Exercise>,
}

fn openers() -> Vec<Exercise> {
    let mut exercises = Vec::new();
    for [name, id, words] in OPENERS {
        let opener = BOOK.iter().find(|opener| opener.name == name).expect("a test deals every opener");
        let both = [
            (id.to_owned(), opener.name.to_owned(), opener.clone()),
            (format!("{id}-mirrored"), format!("{}, mirrored", opener.name), opener.mirrored()),
        ];
        for (id, title, opener) in both {
            exercises.push(Exercise::new(
                &id,
                &title,
                words,
                Subject::Opener(OpenerExercise { opener, rows: Vec::new() }),
            ));
        }
    }
    exercises
}

fn perfect_clears() -> Vec<Exercise> {
    let solvable = |rows: &[&str], hold: Option<Kind>, queue: &str| {
        let rows = Vec::from_iter(rows.iter().flat_map(|row| row_from_text(row)));
        let queue = queue.chars().filter_map(Kind::from_letter).collect();
        Subject::PerfectClear(Clearing::of_four_rows(Setup { hold, queue, ..start_on(&rows, 0) }))
    };
    let after_pco = "The opener stands, and {hold} brings the I out of hold. Empty the board: every queue here can do it.";
    let from_nothing = "Ten pieces, four rows, and nothing left. Every queue here can do it; keep the empty cells in one patch.";
    vec![
        Exercise::new("clear-pco", "From PCO", after_pco, solvable(&PCO_BOARD, Some(Kind::I), "OZTSJLI")),
        Exercise::new("clear-empty", "From an empty board", from_nothing, solvable(&[], None, "JISZOLTZJOL")),
    ]
}

pub fn syllabus() -> Vec<Section> {
    let finesse = "Put each piece on its outline with the fewest keys. {leftmost} and {rightmost} count as one key each.";
    let combos = "The well never ends. Look ahead, and hold with {hold}, to keep the combo going; 10 counts as solved.";
    let skills = vec![
        Exercise::new("finesse", "Finesse", finesse, Subject::Finesse),
        Exercise::new("combos", "Combos", combos, Subject::Combo),
    ];
    vec![
        Section { title: "Course", exercises: course() },
        Section { title: "Openers", exercises: openers() },
        Section { title: "Perfect clears", exercises: perfect_clears() },
        Section { title: "Skills", exercises: skills },
    ]
}
