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
use super::exercise::{Description, Exercise, ExerciseKind};
use super::glossary::Term;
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

/// The id and the description of the exercise for one opener.
struct OpenerEntry {
    /// The id that the player's results are saved under.
    id: &'static str,
    /// What the opener is for, in plain words, because its name does not say.
    heading: &'static str,
    /// Its title is the name of the opener in [`OPENERS`], the *opener book*, which has its shapes.
    description: Description<'static>,
}

const OPENER_ENTRIES: [OpenerEntry; 4] = [
    OpenerEntry {
        id: "tki",
        heading: "A quick first attack",
        description: Description {
            title: "TKI",
            summary: "Start with this one. It needs a T-spin, which lesson 15 of the course teaches.",
            terms: &[Term::Opener, Term::Bag, Term::Tki],
            instructions: "Put each piece on the cells with its letter. Hold the T with {hold} until its gap \
                           is ready, then rotate it in.",
        },
    },
    OpenerEntry {
        id: "dt",
        heading: "Two big attacks in a row",
        description: Description {
            title: "DT cannon",
            summary: "This one takes longer to build, and hits much harder.",
            terms: &[Term::Opener, Term::Bag, Term::DtCannon],
            instructions: "Build the shape from two bags, then rotate a T into each gap. Hold a piece with \
                           {hold} if its cells are not ready yet.",
        },
    },
    OpenerEntry {
        id: "mko",
        heading: "For when the I comes late",
        description: Description {
            title: "MKO",
            summary: "This one is useful when the I does not come early.",
            terms: &[Term::Opener, Term::Bag, Term::Mko],
            instructions: "Hold the T with {hold} while you build the first bag. An S or a Z from the second \
                           makes the overhang for it.",
        },
    },
    OpenerEntry {
        id: "pco",
        heading: "Empty the whole board",
        description: Description {
            title: "PCO",
            summary: "Build two blocks of pieces, and then fill the gap between them.",
            terms: &[Term::Opener, Term::Bag, Term::Pco],
            instructions: "Build the first bag, and hold the I with {hold} if it has no cells of its own. \
                           Then empty the board with the second bag.",
        },
    },
];

/// Returns the heading that the list has above `exercise`. Only the usual form of an opener has one, and its
/// mirror image follows under the same heading.
pub fn heading_above(exercise: &Exercise) -> Option<&'static str> {
    OPENER_ENTRIES.iter().find(|entry| entry.id == exercise.id).map(|entry| entry.heading)
}

/// Returns two exercises for each opener: its usual form, and its mirror image.
fn opener_exercises() -> Vec<Exercise> {
    let on_empty_board =
        |opener: Opener| ExerciseKind::Opener(OpenerExercise { opener, starting_rows: Vec::new() });
    let mut exercises = Vec::new();
    for OpenerEntry { id, description, .. } in OPENER_ENTRIES {
        let name = description.title;
        let opener = OPENERS.iter().find(|opener| opener.name == name).expect("the book has every opener");
        exercises.push(Exercise::new(id, description, on_empty_board(opener.clone())));

        let mirrored = Description {
            title: &format!("{name}, mirrored"),
            summary: "The mirror image suits pieces that come in another order.",
            ..description
        };
        exercises.push(Exercise::new(&format!("{id}-mirrored"), mirrored, on_empty_board(opener.mirrored())));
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
    let from_opener = Description {
        title: "Finish the PCO",
        summary: "The first pieces are placed for you, so start here.",
        terms: &[Term::PerfectClear, Term::Opener, Term::Pco],
        instructions: "Fill the gap exactly. The pieces that you get here can always do it, and {hold} \
                       brings the I out of hold.",
    };
    let from_nothing = Description {
        title: "From an empty board",
        summary: "Fill four lines with ten pieces, and plan every one yourself.",
        terms: &[Term::PerfectClear],
        instructions: "Keep the empty cells together in one area. The pieces that you get here can always \
                       make a perfect clear.",
    };
    vec![
        Exercise::new("clear-pco", from_opener, four_line_clear(&PCO_BOARD, Some(PieceKind::I), "OZTSJLI")),
        Exercise::new("clear-empty", from_nothing, four_line_clear(&[], None, "JISZOLTZJOL")),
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
    let finesse = Description {
        title: "Finesse",
        summary: "Place one piece at a time. The placements that you miss come back more often.",
        terms: &[Term::Finesse],
        instructions: "Put each piece on its marked cells. {leftmost} and {rightmost} go all the way to a \
                       wall, and count as one key press each.",
    };
    let combos = Description {
        title: "Combos",
        summary: "See how long you can keep clearing lines in a gap that never ends.",
        terms: &[Term::Combo],
        instructions: "Reach combo 10, and go on as long as you can. Look at NEXT, and hold a piece that \
                       does not fit with {hold}.",
    };
    vec![
        Exercise::new("finesse", finesse, ExerciseKind::Finesse),
        Exercise::new("combos", combos, ExerciseKind::Combo),
    ]
}
