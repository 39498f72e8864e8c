//! The help about the review screen.

use super::report::GameReport;
use crate::app::screens::{ScreenHelp, Term, terms};

const SUMMARY: &str = "The coach compares each of your moves with the best one that you could have made at \
    your own speed. Each mistake is a puzzle, whose answer is hidden until you try it again or ask.";

const GRADES: Term = Term {
    name: "Grades",
    meaning: "From the best to the worst, a move is best, good, an inaccuracy, a mistake or a blunder.",
};
const TURNING_POINT: Term =
    Term { name: "Turning point", meaning: "The mistake from which a lost game never recovered." };
const INCIDENT: Term = Term {
    name: "Incident",
    meaning: "A mistake and the pieces that it took to fix, which are joined by a line under Every piece.",
};
const USUALLY: Term = Term {
    name: "Usually",
    meaning: "Your average over your last ten other games with the same rules and mode.",
};
const PAUSE: Term = Term {
    name: "Pause",
    meaning: "A wait before a key press that is much longer than your usual one in this game.",
};
const DECIDING: Term = Term {
    name: "Deciding",
    meaning: "The time from when a piece spawns to your first key. The rest is moving.",
};
const DELAYS: Term = Term {
    name: "Game's delays",
    meaning: "The time in which you had no piece to move, as while lines were being cleared.",
};
const MISDROP: Term =
    Term { name: "Misdrop", meaning: "A mistake that damages the board, so that later pieces must fix it." };
const SPARE_PIECES: Term = Term {
    name: "Spare pieces",
    meaning: "The pieces of a sprint beyond the fewest that fill its lines, which is 100 for 40 lines.",
};
const ON_BEST: Term = Term {
    name: "On best",
    meaning: "The seconds by which you were behind (+) or ahead of (-) your best other run at that line.",
};
const APP: Term =
    Term { name: "APP", meaning: "Attack per piece: how much garbage each of your pieces makes." };
const SPIKE: Term = Term { name: "Spike", meaning: "A lot of garbage that arrives within four seconds." };
const HIGH_STACK: Term = Term {
    name: "High stack",
    meaning: "The rows that you built yourself, without the lowest four and those that misdrops added.",
};
const DOTTED_EDGE: Term = Term {
    name: "Dotted edge",
    meaning: "A board with a dotted bottom edge has more rows below the ones shown.",
};

/// Returns the help, with the keys and the terms that apply to the game of `report`.
pub fn review_help(report: &GameReport) -> ScreenHelp {
    let has_other_player = report.timeline.replay.human_match.is_some();
    let keys = [
        ("↑↓", "choose a piece"),
        ("enter", "show the move on its board, and from there try the position again"),
        ("s", "show the answer, and then each move that follows it"),
        ("a", "on a tab with boards, show the answers to all mistakes"),
        ("backspace", "go back one move of the answer"),
        (", .", "show the previous or the next piece of the game"),
        ("pageup pagedown", "skip ten rows"),
        ("home end", "go to the first or the last row"),
        ("tab ←→", "go to the next or the previous tab"),
        ("c", "change the chart"),
        (if has_other_player { "o" } else { "" }, "review the other player"),
        ("esc", "back"),
    ];
    let mut terms = vec![
        terms::ACCURACY,
        GRADES,
        TURNING_POINT,
        INCIDENT,
        USUALLY,
        terms::STACK,
        terms::HOLE,
        DOTTED_EDGE,
        terms::OPENER,
        terms::PERFECT_CLEAR,
        terms::QUAD,
        terms::T_SPIN,
        terms::WELL,
    ];
    if report.analysis.versus.is_some() {
        terms.extend([terms::APM, APP, terms::GARBAGE, SPIKE, HIGH_STACK]);
    }
    if report.speed().is_some() {
        terms.extend([terms::PPS, PAUSE, terms::FINESSE, MISDROP, SPARE_PIECES, ON_BEST, DECIDING, DELAYS]);
    }
    ScreenHelp::new("Review", SUMMARY, &keys).with_terms(&terms)
}
