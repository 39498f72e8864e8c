//! What the help key shows about one screen, and the explanations of the terms that screens use.

use crate::game::Rules;
use crate::view::{LegendEntry, legend};

/// A word that a new player may not know, with its meaning in one sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Term {
    pub name: &'static str,
    pub meaning: &'static str,
}

/// The help about one screen.
pub struct ScreenHelp {
    /// The name of the screen.
    pub title: String,
    /// A sentence or two about what the screen is for.
    pub summary: String,
    /// Every key of the screen, including those that its own legend has no room for.
    pub keys: Vec<LegendEntry>,
    /// The terms that appear on the screen.
    pub terms: Vec<Term>,
    /// The rules of the game that is being played on the screen, if any. The help then also lists the keys that
    /// control a piece under those rules.
    pub rules: Option<&'static Rules>,
}

impl ScreenHelp {
    /// Creates the help about a screen from its name, its purpose, and pairs of keys and what they do.
    pub fn new(
        title: impl Into<String>,
        summary: impl Into<String>,
        keys: &[(&str, &'static str)],
    ) -> ScreenHelp {
        ScreenHelp {
            title: title.into(),
            summary: summary.into(),
            keys: legend(keys),
            terms: Vec::new(),
            rules: None,
        }
    }

    pub fn with_terms(self, terms: &[Term]) -> ScreenHelp {
        ScreenHelp { terms: terms.to_vec(), ..self }
    }

    pub fn with_piece_keys(self, rules: &'static Rules) -> ScreenHelp {
        ScreenHelp { rules: Some(rules), ..self }
    }
}

/// The terms that several screens use.
pub mod terms {
    use super::Term;

    const fn term(name: &'static str, meaning: &'static str) -> Term {
        Term { name, meaning }
    }

    pub const ACCURACY: Term =
        term("Accuracy", "How close your placements came to the coach's best ones, from 0% to 100%.");
    pub const APM: Term = term("APM", "Attack per minute: how many lines of garbage you send in a minute.");
    pub const ARR: Term =
        term("ARR", "Auto repeat rate: the time between the steps of a move key that you hold down.");
    pub const BACK_TO_BACK: Term = term(
        "Back-to-back (B2B)",
        "A quad or a T-spin that follows another, with no easier clear between them.",
    );
    pub const COMBO: Term = term("Combo", "Clearing lines with several pieces in a row.");
    pub const DAS: Term =
        term("DAS", "Delayed auto shift: how long you hold a move key before it starts to repeat.");
    pub const FINESSE: Term =
        term("Finesse", "Placing a piece with the fewest key presses. Each extra press is a fault.");
    pub const FUMEN: Term = term("Fumen", "A text code for boards, which players share as links.");
    pub const GARBAGE: Term = term(
        "Garbage",
        "Grey lines with one gap, which rise from the floor. Your clears send them to your opponent.",
    );
    pub const GHOST: Term =
        term("Ghost piece", "The faint copy of your piece that shows where it will land.");
    pub const HARD_DROP: Term =
        term("Hard drop", "Drops the piece to the bottom and locks it there at once.");
    pub const HOLD: Term =
        term("Hold", "Puts the piece aside for later, in exchange for the one that you put aside before.");
    pub const HOLE: Term =
        term("Hole", "An empty cell with a block above it, which keeps its line from clearing.");
    pub const LEVEL: Term =
        term("Level", "Rises as you clear lines. Pieces then fall faster, and clears score more.");
    pub const OPENER: Term = term("Opener", "A well-known way to place the first pieces of a game.");
    pub const PERFECT_CLEAR: Term = term("Perfect clear", "A line clear that leaves the board empty.");
    pub const PPS: Term = term("PPS", "Pieces per second: how fast you place pieces.");
    pub const QUAD: Term = term("Quad", "Four lines cleared at once, which only the long I piece can do.");
    pub const SOFT_DROP: Term = term("Soft drop", "Moves the piece down faster, without locking it.");
    pub const STACK: Term =
        term("Stack", "The blocks that have landed. The game is over when they reach the top.");
    pub const T_SPIN: Term =
        term("T-spin", "Rotating a T piece into a tight gap, which scores more than an ordinary clear.");
    pub const WALL_KICK: Term =
        term("Wall kick", "A small sideways step that lets a piece rotate beside a wall or the stack.");
    pub const WELL: Term =
        term("Well", "A column that you leave empty, so that an I piece can clear four lines.");

    /// Every term, in alphabetical order.
    pub const ALL: [Term; 23] = [
        ACCURACY,
        APM,
        ARR,
        BACK_TO_BACK,
        COMBO,
        DAS,
        FINESSE,
        FUMEN,
        GARBAGE,
        GHOST,
        HARD_DROP,
        HOLD,
        HOLE,
        LEVEL,
        OPENER,
        PERFECT_CLEAR,
        PPS,
        QUAD,
        SOFT_DROP,
        STACK,
        T_SPIN,
        WALL_KICK,
        WELL,
    ];
}
