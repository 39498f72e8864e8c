//! The table of the course's lessons, with what the screen says about each apart from its instructions.
//!
//! A lesson's first board is the file `lessons/NAME.lesson`, and its second is `lessons/second/NAME.lesson`.
//! The files are compiled into the program, and have the same format as a lesson that a player writes.

use super::glossary::Term;

/// The sources of one lesson of the course.
pub struct LessonSource {
    /// The name of the lesson's files without their extension. It is part of the exercise id under which the
    /// player's results are saved, so it must not change.
    pub name: &'static str,
    /// The lesson file whose instructions name the keys.
    pub first_board: &'static str,
    /// The lesson file that states only a goal. The first three lessons only teach keys, and have none.
    pub second_board: Option<&'static str>,
    /// The sentence that describes the lesson in the list.
    pub summary: &'static str,
    /// The terms that this lesson is the first to use.
    pub new_terms: &'static [Term],
    /// The sentence for a player who has completed the lesson.
    pub praise: &'static str,
    /// What the lesson teaches that the default rules lack, in words that follow "has no".
    pub missing_in_classic: Option<&'static str>,
}

/// The lessons, in the order in which a new player needs them.
pub const LESSONS: &[LessonSource] = &[
    LessonSource {
        name: "moving",
        first_board: include_str!("lessons/moving.lesson"),
        second_board: None,
        summary: "Move a piece, drop it, and clear your first lines.",
        new_terms: &[Term::Line, Term::Ghost, Term::HardDrop],
        praise: "You can move and drop a piece, and you have cleared your first lines.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "turning",
        first_board: include_str!("lessons/turning.lesson"),
        second_board: None,
        summary: "Rotate a piece so that it fits a gap.",
        new_terms: &[],
        praise: "You can rotate a piece to make it fit.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "turning-back",
        first_board: include_str!("lessons/turning-back.lesson"),
        second_board: None,
        summary: "Rotate the other way, and save two key presses.",
        new_terms: &[],
        praise: "You can rotate both ways, so you know all the basic moves.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "steps",
        first_board: include_str!("lessons/steps.lesson"),
        second_board: Some(include_str!("lessons/second/steps.lesson")),
        summary: "Find a safe home for the two most awkward pieces.",
        new_terms: &[Term::Hole],
        praise: "You found the right step for each piece by yourself.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "flat",
        first_board: include_str!("lessons/flat.lesson"),
        second_board: Some(include_str!("lessons/second/flat.lesson")),
        summary: "Give every piece somewhere to go.",
        new_terms: &[Term::Stack],
        praise: "You kept the stack flat, which is the habit that makes games last.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "well",
        first_board: include_str!("lessons/well.lesson"),
        second_board: Some(include_str!("lessons/second/well.lesson")),
        summary: "Build solidly on one side, and leave one column free.",
        new_terms: &[Term::Well],
        praise: "You kept the well open until the I came.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "quad",
        first_board: include_str!("lessons/quad.lesson"),
        second_board: Some(include_str!("lessons/second/quad.lesson")),
        summary: "Make the clear behind every high score.",
        new_terms: &[Term::Quad],
        praise: "You set up a quad and scored it, all by yourself.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "skimming",
        first_board: include_str!("lessons/skimming.lesson"),
        second_board: Some(include_str!("lessons/second/skimming.lesson")),
        summary: "Bring a dangerously high stack down.",
        new_terms: &[Term::Skim],
        praise: "You made the stack safer, and the well is still open.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "mending",
        first_board: include_str!("lessons/mending.lesson"),
        second_board: Some(include_str!("lessons/second/mending.lesson")),
        summary: "Recover from a piece that went wrong.",
        new_terms: &[],
        praise: "You opened the hole and filled it, so a slip need not cost you the game.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "hold",
        first_board: include_str!("lessons/hold.lesson"),
        second_board: Some(include_str!("lessons/second/hold.lesson")),
        summary: "Put aside a piece that does not fit.",
        new_terms: &[Term::Hold],
        praise: "You saw which piece did not fit, and held it.",
        missing_in_classic: Some("hold"),
    },
    LessonSource {
        name: "saving",
        first_board: include_str!("lessons/saving.lesson"),
        second_board: Some(include_str!("lessons/second/saving.lesson")),
        summary: "Keep the best piece until you need it.",
        new_terms: &[],
        praise: "You saved the I for just the right moment.",
        missing_in_classic: Some("hold"),
    },
    LessonSource {
        name: "walls",
        first_board: include_str!("lessons/walls.lesson"),
        second_board: Some(include_str!("lessons/second/walls.lesson")),
        summary: "Play faster by pressing fewer keys.",
        new_terms: &[Term::Finesse],
        praise: "You reached both walls without wasting a key.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "tap-back",
        first_board: include_str!("lessons/tap-back.lesson"),
        second_board: Some(include_str!("lessons/second/tap-back.lesson")),
        summary: "Reach the column beside a wall in two key presses.",
        new_terms: &[],
        praise: "You took the shortest way with both pieces.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "tuck",
        first_board: include_str!("lessons/tuck.lesson"),
        second_board: Some(include_str!("lessons/second/tuck.lesson")),
        summary: "Fill a gap that a piece cannot drop into.",
        new_terms: &[Term::SoftDrop, Term::Overhang, Term::Tuck],
        praise: "You tucked a piece into a gap that no hard drop could reach.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "spin-double",
        first_board: include_str!("lessons/spin-double.lesson"),
        second_board: Some(include_str!("lessons/second/spin-double.lesson")),
        summary: "Make two lines score more than a quad.",
        new_terms: &[Term::TSpin],
        praise: "You found the T-spin by yourself. Many players never learn that move.",
        missing_in_classic: Some("T-spins"),
    },
    LessonSource {
        name: "roof",
        first_board: include_str!("lessons/roof.lesson"),
        second_board: Some(include_str!("lessons/second/roof.lesson")),
        summary: "Make your own gap for a T-spin.",
        new_terms: &[],
        praise: "You built a T-spin from scratch and scored it.",
        missing_in_classic: Some("T-spins"),
    },
    LessonSource {
        name: "spin-triple",
        first_board: include_str!("lessons/spin-triple.lesson"),
        second_board: Some(include_str!("lessons/second/spin-triple.lesson")),
        summary: "Rotate a T into a gap that looks impossible.",
        new_terms: &[Term::WallKick],
        praise: "You made a T-spin triple, the hardest move in this course.",
        missing_in_classic: Some("wall kicks"),
    },
    LessonSource {
        name: "back-to-back",
        first_board: include_str!("lessons/back-to-back.lesson"),
        second_board: Some(include_str!("lessons/second/back-to-back.lesson")),
        summary: "Follow one big clear with another for a bonus.",
        new_terms: &[Term::BackToBack],
        praise: "You chained two big clears, and the second scored half as much again.",
        missing_in_classic: Some("back-to-back bonus"),
    },
    LessonSource {
        name: "digging",
        first_board: include_str!("lessons/digging.lesson"),
        second_board: Some(include_str!("lessons/second/digging.lesson")),
        summary: "Clear away what an opponent sends you in a match.",
        new_terms: &[Term::Garbage],
        praise: "You dug all the way to the floor without wasting a piece.",
        missing_in_classic: None,
    },
    LessonSource {
        name: "combos",
        first_board: include_str!("lessons/combos.lesson"),
        second_board: Some(include_str!("lessons/second/combos.lesson")),
        summary: "Keep clearing lines, piece after piece.",
        new_terms: &[Term::Combo],
        praise: "You cleared a line with four pieces in a row.",
        missing_in_classic: Some("combo bonus"),
    },
    LessonSource {
        name: "perfect",
        first_board: include_str!("lessons/perfect.lesson"),
        second_board: Some(include_str!("lessons/second/perfect.lesson")),
        summary: "Leave nothing at all on the board.",
        new_terms: &[Term::PerfectClear],
        praise: "You emptied the board, which is the rarest clear of all.",
        missing_in_classic: Some("perfect clear bonus"),
    },
];
