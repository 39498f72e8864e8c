//! What the help key shows about one screen, and the explanations of the terms that screens use.

use crate::coach::training::Term as GlossaryTerm;
use crate::game::Rules;
use crate::view::{LegendEntry, legend};

/// A word that a new player may not know, with its meaning in one sentence.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Term {
    pub name: &'static str,
    pub meaning: &'static str,
}

impl Term {
    /// Returns a term that training teaches, so that the help explains it in the same words.
    pub const fn from_glossary(term: GlossaryTerm) -> Term {
        Term { name: term.name(), meaning: term.definition() }
    }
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
    /// The rules of the game that is being played on the screen, if any. The help then also lists the keys
    /// that control a piece under those rules.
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
    use super::{GlossaryTerm, Term};

    const fn term(name: &'static str, meaning: &'static str) -> Term {
        Term { name, meaning }
    }

    pub const ACCURACY: Term =
        term("Accuracy", "How close your placements came to the coach's best ones, from 0% to 100%.");
    pub const APM: Term =
        term("Attack/min", "Attack per minute, or APM: the lines of garbage that you send.");
    pub const ARR: Term =
        term("ARR", "Auto repeat rate: the time between the steps of a move key that you hold down.");
    pub const ALL_SPIN: Term = term(
        "All-spin",
        "Under League rules, any piece spins if you rotate it to where it cannot move. That keeps back-to-back.",
    );
    pub const BACK_TO_BACK: Term = Term::from_glossary(GlossaryTerm::BackToBack);
    pub const COMBO: Term = Term::from_glossary(GlossaryTerm::Combo);
    pub const DAS: Term =
        term("DAS", "Delayed auto shift: how long you hold a move key before it starts to repeat.");
    pub const FINESSE: Term =
        term("Finesse", "Placing a piece with the fewest key presses. Each extra press is a fault.");
    pub const FUMEN: Term = Term::from_glossary(GlossaryTerm::Fumen);
    pub const GARBAGE: Term = Term::from_glossary(GlossaryTerm::Garbage);
    pub const GHOST: Term = Term::from_glossary(GlossaryTerm::Ghost);
    pub const HARD_DROP: Term = Term::from_glossary(GlossaryTerm::HardDrop);
    pub const HOLD: Term = Term::from_glossary(GlossaryTerm::Hold);
    pub const HOLE: Term = Term::from_glossary(GlossaryTerm::Hole);
    pub const INCOMING: Term =
        term("Incoming", "Garbage that is about to rise, shown as a bar. Clearing lines cancels it.");
    pub const LEVEL: Term =
        term("Level", "Rises as you clear lines. Pieces then fall faster, and clears score more.");
    pub const TIMED_LEVEL: Term =
        term("Level", "Rises for both players every 30 seconds. Pieces then fall faster.");
    pub const LOCK: Term =
        term("Lock", "A piece locks when it becomes fixed in place, and you can no longer move it.");
    pub const OPENER: Term = Term::from_glossary(GlossaryTerm::Opener);
    pub const PERFECT_CLEAR: Term = Term::from_glossary(GlossaryTerm::PerfectClear);
    pub const PPS: Term = term("Pieces/s", "Pieces per second, or PPS: how fast you place pieces.");
    pub const QUAD: Term = Term::from_glossary(GlossaryTerm::Quad);
    pub const SOFT_DROP: Term = Term::from_glossary(GlossaryTerm::SoftDrop);
    pub const STACK: Term = Term::from_glossary(GlossaryTerm::Stack);
    pub const SURGE: Term = term(
        "Surge",
        "Under League rules, four or more back-to-back clears (B2B) store garbage. The next ordinary clear sends it.",
    );
    pub const T_SPIN: Term = Term::from_glossary(GlossaryTerm::TSpin);
    pub const WALL_KICK: Term = Term::from_glossary(GlossaryTerm::WallKick);
    pub const WELL: Term = Term::from_glossary(GlossaryTerm::Well);

    /// Every term, in alphabetical order.
    pub const ALL: [Term; 27] = [
        ACCURACY,
        ALL_SPIN,
        ARR,
        APM,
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
        INCOMING,
        LEVEL,
        LOCK,
        OPENER,
        PERFECT_CLEAR,
        PPS,
        QUAD,
        SOFT_DROP,
        STACK,
        SURGE,
        T_SPIN,
        WALL_KICK,
        WELL,
    ];
}
