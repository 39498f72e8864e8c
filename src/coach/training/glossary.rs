//! The words that training explains to the player, each in one sentence.
//!
//! An exercise lists the terms that the screen explains above its instructions. A lesson of the course lists
//! those that no earlier lesson has introduced.

use strum::VariantArray;

/// A word that someone who has never played would not know. The variants are in the order in which training
/// introduces them, and a definition uses only terms that come before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Term {
    Line,
    Ghost,
    HardDrop,
    Hole,
    Stack,
    Well,
    Quad,
    Skim,
    Hold,
    Finesse,
    SoftDrop,
    Overhang,
    Tuck,
    TSpin,
    WallKick,
    BackToBack,
    Garbage,
    Combo,
    PerfectClear,
    Opener,
    Bag,
    Tki,
    DtCannon,
    Mko,
    Pco,
    Fumen,
}

impl Term {
    /// Returns the terms that occur in `text` at the start of a word, so that "holes" counts and "whole" does
    /// not. The search ignores letter case.
    pub fn find_in(text: &str) -> Vec<Term> {
        let text = text.to_lowercase();
        let occurs = |term: &Term| {
            let name = term.name().to_lowercase();
            text.match_indices(&name).any(|(index, _)| !text[..index].ends_with(char::is_alphabetic))
        };
        Term::VARIANTS.iter().copied().filter(occurs).collect()
    }

    /// Returns the term as it is written at the start of a sentence.
    pub const fn name(self) -> &'static str {
        match self {
            Term::Line => "Line",
            Term::Ghost => "Ghost",
            Term::HardDrop => "Hard drop",
            Term::Hole => "Hole",
            Term::Stack => "Stack",
            Term::Well => "Well",
            Term::Quad => "Quad",
            Term::Skim => "Skim",
            Term::Hold => "Hold",
            Term::Finesse => "Finesse",
            Term::SoftDrop => "Soft drop",
            Term::Overhang => "Overhang",
            Term::Tuck => "Tuck",
            Term::TSpin => "T-spin",
            Term::WallKick => "Wall kick",
            Term::BackToBack => "Back-to-back",
            Term::Garbage => "Garbage",
            Term::Combo => "Combo",
            Term::PerfectClear => "Perfect clear",
            Term::Opener => "Opener",
            Term::Bag => "Bag",
            Term::Tki => "TKI",
            Term::DtCannon => "DT cannon",
            Term::Mko => "MKO",
            Term::Pco => "PCO",
            Term::Fumen => "Fumen",
        }
    }

    /// Returns what the term means.
    pub const fn definition(self) -> &'static str {
        match self {
            Term::Line => "A row that clears when it is full.",
            Term::Ghost => "The shadow that shows where the piece will land.",
            Term::HardDrop => "Dropping the piece straight down, where it stays.",
            Term::Hole => "An empty cell with a block above it. Its line cannot clear.",
            Term::Stack => "All the blocks on the board.",
            Term::Well => "A column that you keep empty for the long I piece.",
            Term::Quad => "Four lines cleared at once. It scores far more than four single lines.",
            Term::Skim => "To clear lines off the top of the stack and leave the well open.",
            Term::Hold => "To put a piece aside, and swap it back in later.",
            Term::Finesse => "Placing a piece with the fewest key presses.",
            Term::SoftDrop => "Lowering the piece so that you can still move it.",
            Term::Overhang => "A block above a gap.",
            Term::Tuck => "To slide under an overhang.",
            Term::TSpin => "Rotating a T into a tight gap. A double clears two lines, and a triple three.",
            Term::WallKick => "The jump that a piece makes when it has no room to rotate.",
            Term::BackToBack => "A bonus for two quads or T-spins with no ordinary clear between them.",
            Term::Garbage => "Grey lines with a hole, which an opponent sends you.",
            Term::Combo => "Line clears by several pieces in a row. The second one is combo 1.",
            Term::PerfectClear => "A clear that leaves the board empty. It earns a large bonus.",
            Term::Opener => "A plan for the first pieces.",
            Term::Bag => "Seven pieces, one of each shape. Pieces come bag by bag.",
            Term::Tki => "An opener that makes a T-spin double with the first bag.",
            Term::DtCannon => "An opener that makes a T-spin double (D) and then a triple (T).",
            Term::Mko => "An opener that makes a T-spin double early in the second bag.",
            Term::Pco => "The perfect clear opener, which empties the board with ten pieces.",
            Term::Fumen => "A text code for boards, which players share as links.",
        }
    }
}
