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
    /// Returns the term as it is written at the start of a sentence.
    pub fn name(self) -> &'static str {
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

    /// Returns what the term means, in words that follow its name and a colon.
    pub fn definition(self) -> &'static str {
        match self {
            Term::Line => "a row that clears when it is full.",
            Term::Ghost => "the shadow that shows where the piece will land.",
            Term::HardDrop => "dropping the piece at once, for good.",
            Term::Hole => "an empty cell with a block above it. Its line cannot clear.",
            Term::Stack => "all the blocks that lie on the board.",
            Term::Well => "a column that you keep empty for the long I piece.",
            Term::Quad => "four lines cleared at once. It scores far more than four single lines.",
            Term::Skim => "to clear lines off the top of the stack and leave the well open.",
            Term::Hold => "to put a piece aside, and swap it back in later.",
            Term::Finesse => "placing a piece with the fewest key presses.",
            Term::SoftDrop => "lowering the piece so that you can still move it.",
            Term::Overhang => "a block that juts out over a gap.",
            Term::Tuck => "to slide a piece under an overhang.",
            Term::TSpin => "rotating a T into a tight gap. A double clears two lines, and a triple three.",
            Term::WallKick => "the jump that a piece makes when it has no room to rotate.",
            Term::BackToBack => "a bonus for two quads or T-spins with no ordinary clear between them.",
            Term::Garbage => "grey lines with a hole, which an opponent sends you.",
            Term::Combo => "clearing lines with one piece after another. The second clear is combo 1.",
            Term::PerfectClear => "a clear that leaves the board empty. It earns a large bonus.",
            Term::Opener => "a plan for the first pieces of a game.",
            Term::Bag => "seven pieces, one of each shape. Pieces come bag by bag.",
            Term::Tki => "an opener that makes a T-spin double with the first bag.",
            Term::DtCannon => "an opener that makes a T-spin double (D) and then a triple (T).",
            Term::Mko => "an opener that makes a T-spin double early in the second bag.",
            Term::Pco => "the perfect clear opener, which empties the board with ten pieces.",
            Term::Fumen => "a text code for boards, which players share as links.",
        }
    }
}
