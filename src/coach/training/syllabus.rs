//! The list of all built-in training exercises, in the sections that the training screen shows as tabs.
//!
//! An opener is a known shape for the first pieces of a game. TKI, the DT cannon, MKO and PCO (the perfect
//! clear opener) are the names that players know four of them by. A bag is a run of seven pieces, one of each
//! kind.
//!
//! In an exercise's instructions, a name in braces, such as `{hold}`, is shown as the player's key for that
//! command. `{leftmost}` and `{rightmost}` move the piece all the way to a wall.

use super::attempt::{ARBITRARY_SEED, training_setup};
use super::course::course;
use super::exercise::{Exercise, ExerciseKind};
use super::opener::OpenerExercise;
use super::perfect_clear::PerfectClearExercise;
use crate::coach::opener_book::{OPENERS, Opener};
use crate::game::board::row_from_text;
use crate::game::{PieceKind, Row};

/// The index of the course among the sections of the [`syllabus`].
pub const COURSE_SECTION: usize = 0;

/// A titled group of exercises.
pub struct Section {
    pub title: &'static str,
    pub exercises: Vec<Exercise>,
}

/// Returns all built-in exercises.
pub fn syllabus() -> Vec<Section> {
    vec![
        // The course is the built-in lessons, in the order in which a new player needs them.
        Section { title: "Course", exercises: course() },
        Section { title: "Openers", exercises: opener_exercises() },
        Section { title: "Perfect clears", exercises: perfect_clear_exercises() },
        Section { title: "Skills", exercises: skill_exercises() },
    ]
}

/// The id and the instructions of the exercise for one opener.
struct OpenerEntry {
    /// The name of the opener in [`OPENERS`], the *opener book*, which has its shapes.
    name: &'static str,
    /// The id that the player's results are saved under.
    id: &'static str,
    instructions: &'static str,
}

const OPENER_ENTRIES: [OpenerEntry; 4] = [
    OpenerEntry {
        name: "TKI",
        id: "tki",
        instructions: "A T-spin double from the first bag, which is one of each piece. \
                       Hold the T with {hold} until its slot is ready.",
    },
    OpenerEntry {
        name: "DT cannon",
        id: "dt",
        instructions: "Two bags build one chimney for two spins: a double, then a triple with the third \
                       bag's T. Hold what has no place yet with {hold}.",
    },
    OpenerEntry {
        name: "MKO",
        id: "mko",
        instructions: "The first bag builds a cup while you hold the T with {hold}. \
                       An S or Z of the second roofs it for a T-spin double.",
    },
    OpenerEntry {
        name: "PCO",
        id: "pco",
        instructions: "The first bag builds two blocks, and {hold} holds the I if it can wait. \
                       Then the second bag empties the board.",
    },
];

/// Returns two exercises for each opener: its usual form, and its mirror image.
fn opener_exercises() -> Vec<Exercise> {
    let on_empty_board =
        |opener: Opener| ExerciseKind::Opener(OpenerExercise { opener, starting_rows: Vec::new() });
    let mut exercises = Vec::new();
    for OpenerEntry { name, id, instructions } in OPENER_ENTRIES {
        let opener = OPENERS.iter().find(|opener| opener.name == name).expect("the book has every opener");
        exercises.push(Exercise::new(id, name, instructions, on_empty_board(opener.clone())));

        let mirrored_id = format!("{id}-mirrored");
        let mirrored_title = format!("{name}, mirrored");
        let mirrored = on_empty_board(opener.mirrored());
        exercises.push(Exercise::new(&mirrored_id, &mirrored_title, instructions, mirrored));
    }
    exercises
}

/// The board after the first bag of the perfect clear opener, whose I piece is still in hold.
#[rustfmt::skip]
const PCO_BOARD: [&str; 4] = [
    "LLL.....SS",
    "LOO....SST",
    "JOO...ZZTT",
    "JJJ....ZZT",
];

fn perfect_clear_exercises() -> Vec<Exercise> {
    vec![
        Exercise::new(
            "clear-pco",
            "From PCO",
            "The opener stands, and {hold} brings the I out of hold. \
             Empty the board: every queue here can do it.",
            four_line_clear(&PCO_BOARD, Some(PieceKind::I), "OZTSJLI"),
        ),
        Exercise::new(
            "clear-empty",
            "From an empty board",
            "Ten pieces, four rows, and nothing left. \
             Every queue here can do it; keep the empty cells in one patch.",
            four_line_clear(&[], None, "JISZOLTZJOL"),
        ),
    ]
}

/// Returns the task of emptying a board by clearing four lines. `fallback_queue` has the letters of a queue
/// that is known to do it, which an attempt uses if no random queue that does is found in time.
fn four_line_clear(board: &[&str], hold: Option<PieceKind>, fallback_queue: &str) -> ExerciseKind {
    let rows: Vec<Row> = board.iter().map(|row| row_from_text(row).expect("the row is valid")).collect();
    // The seed decides only the random pieces that follow the queue, which are not needed.
    let mut setup = training_setup(&rows, ARBITRARY_SEED);
    setup.hold = hold;
    setup.queue = fallback_queue.chars().filter_map(PieceKind::from_letter).collect();
    ExerciseKind::PerfectClear(PerfectClearExercise::with_four_lines(setup))
}

fn skill_exercises() -> Vec<Exercise> {
    vec![
        Exercise::new(
            "finesse",
            "Finesse",
            "Put each piece on its outline with the fewest keys. \
             {leftmost} and {rightmost} count as one key each.",
            ExerciseKind::Finesse,
        ),
        Exercise::new(
            "combos",
            "Combos",
            "The well never ends. Look ahead, and hold with {hold}, to keep the combo going; \
             10 counts as solved.",
            ExerciseKind::Combo,
        ),
    ]
}
