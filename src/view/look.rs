//! The glyphs and colours of everything, for what the terminal can show.

use super::{Ink, Style};
use crate::game::{Block, Colour};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Mono,
    /// Eight backgrounds, as on the Linux console.
    Basic,
    /// The 256 colours.
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub depth: Depth,
    pub unicode: bool,
}

/// What a cell of the board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Empty,
    Falling(Block),
    Stack(Block),
    Ghost(Colour),
    /// Part of a row that has just gone.
    Cleared,
}

/// The part that a piece of text plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Quiet,
    Strong,
    Good,
    Bad,
}

/// For each [`Colour`]: falling, then in the stack. Mid tones, which read on black and on white.
const SHADES: [(u8, u8); 8] =
    [(45, 38), (220, 178), (171, 134), (77, 71), (203, 167), (69, 62), (208, 172), (248, 244)];
const BASIC_COLOURS: [u8; 8] = [6, 3, 5, 2, 1, 4, 7, 7];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub abilities: Abilities,
}

impl Look {
    /// One of the 256 colours, or one of the 16 where those are all.
    pub fn ink(&self, indexed: u8, basic: u8) -> Ink {
        match self.abilities.depth {
            Depth::Mono => Ink::Default,
            Depth::Basic => Ink::Basic(basic),
            Depth::Full => Ink::Indexed(indexed),
        }
    }

    pub fn colour(&self, colour: Colour, bright: bool) -> Ink {
        let ((falling, stack), basic) = (SHADES[colour as usize], BASIC_COLOURS[colour as usize]);
        if bright { self.ink(falling, basic + 8) } else { self.ink(stack, basic) }
    }

    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::PLAIN,
            Tone::Quiet if self.abilities.depth == Depth::Full => Style::fg(Ink::Indexed(244)),
            Tone::Quiet => Style::PLAIN,
            Tone::Strong => Style::PLAIN.bold(),
            Tone::Good => Style::fg(self.ink(35, 2)).bold(),
            Tone::Bad => Style::fg(self.ink(167, 1)).bold(),
        }
    }

    /// Two columns.
    pub fn tile(&self, tile: Tile) -> (&'static str, Style) {
        match (tile, self.abilities.depth) {
            (Tile::Empty, _) => (" ·", Style::fg(self.ink(241, 8))),
            (Tile::Cleared, _) => ("──", Style::PLAIN.bold()),
            (Tile::Ghost(colour), _) => ("[]", Style::fg(self.colour(colour, false))),
            (Tile::Falling(block), Depth::Full) => ("  ", Style::bg(self.colour(block.colour, true))),
            // Only letters can be bright here.
            (Tile::Falling(block), _) => ("██", Style::fg(self.colour(block.colour, true))),
            (Tile::Stack(_), Depth::Mono) | (Tile::Stack(Block::GREY), Depth::Basic) => ("▒▒", Style::PLAIN),
            (Tile::Stack(block), _) => ("  ", Style::bg(self.colour(block.colour, false))),
        }
    }
}
