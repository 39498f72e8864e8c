//! The display settings, and the colours that follow from them.
//!
//! [`Look`] combines what the player has chosen with what the terminal can display. This file has its methods
//! that choose colours. Those that choose the characters for the cells of a board are in `tile.rs` and
//! `half_size.rs`.

use super::{Ink, Style, Tone};
use crate::game::rules::Colouring;
use crate::game::{Block, Colour, Game, Kind, Piece};

/// How many colours the terminal can display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// No colours, only bold and reverse video.
    Mono,
    /// The 16 basic colours, as on the Linux console. Only the 8 dull ones can be backgrounds.
    Basic,
    /// The standard palette of 256 colours.
    Full,
}

/// What the terminal can display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub depth: Depth,
    /// Whether characters outside ASCII can be displayed.
    pub unicode: bool,
}

/// The player's choice of how blocks look. The variants' names are the values of the `theme` setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    /// Solid blocks in the usual colours.
    Default,
    /// Solid blocks in colours that colour-blind players can tell apart.
    Colourblind,
    /// A pattern of characters in place of each colour.
    Patterns,
    /// Nothing but ASCII characters, even if the terminal can display more.
    Ascii,
}

/// Everything that decides how a frame looks: the player's settings and the terminal's capabilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub abilities: Abilities,
    pub theme: Theme,
    /// Whether to show the ghost, which marks where the falling piece would land.
    pub ghost: bool,
    /// Whether to show a dot in each empty cell of the board.
    pub grid: bool,
    /// The greatest number of next pieces to show. The rules of the game may allow fewer.
    pub previews: usize,
    /// Whether to animate line clears.
    pub effects: bool,
}

/// Which of its two shades a block's colour is drawn in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shade {
    /// The shade of the falling piece.
    Bright,
    /// The shade of the blocks that have locked.
    Dull,
}

/// Indices of the basic colours, which every colour terminal has.
pub mod basic {
    pub const BLACK: u8 = 0;
    pub const RED: u8 = 1;
    pub const GREEN: u8 = 2;
    pub const YELLOW: u8 = 3;
    pub const BLUE: u8 = 4;
    pub const MAGENTA: u8 = 5;
    pub const CYAN: u8 = 6;
    pub const LIGHT_GREY: u8 = 7;
    pub const DARK_GREY: u8 = 8;
    /// Adding this to one of the first eight colours gives its bright version.
    pub const BRIGHT_OFFSET: u8 = 8;
}

/// Indices into the palette of 256 colours, for everything except the blocks of the themes.
pub mod palette {
    pub const BLACK: u8 = 16;
    pub const DEEP_BLUE: u8 = 27;
    pub const STEEL_BLUE: u8 = 32;
    pub const DEEP_GREEN: u8 = 34;
    pub const GREEN: u8 = 35;
    pub const RED: u8 = 167;
    pub const DARKER_GREY: u8 = 240;
    pub const DARK_GREY: u8 = 241;
    pub const GREY: u8 = 244;
    pub const LIGHT_GREY: u8 = 246;
}

/// The two shades of a block's colour, as indices into the palette of 256 colours.
struct Shades {
    bright: u8,
    dull: u8,
}

/// Returns the usual shades of a colour. They are mid tones, which are visible on black and on white.
fn default_shades(colour: Colour) -> Shades {
    match colour {
        Colour::Cyan => Shades { bright: 45, dull: 38 },
        Colour::Yellow => Shades { bright: 220, dull: 178 },
        Colour::Purple => Shades { bright: 171, dull: 134 },
        Colour::Green => Shades { bright: 77, dull: 71 },
        Colour::Red => Shades { bright: 203, dull: 167 },
        Colour::Blue => Shades { bright: 69, dull: 62 },
        Colour::Orange => Shades { bright: 208, dull: 172 },
        Colour::Grey => Shades { bright: 248, dull: 244 },
    }
}

/// Returns the shades of a colour in the colour-blind theme. They are close to Okabe and Ito's palette for
/// colour-blind readers, but differ more in lightness.
fn colourblind_shades(colour: Colour) -> Shades {
    match colour {
        Colour::Cyan => Shades { bright: 117, dull: 74 },
        Colour::Yellow => Shades { bright: 226, dull: 184 },
        Colour::Purple => Shades { bright: 218, dull: 175 },
        Colour::Green => Shades { bright: 36, dull: 29 },
        Colour::Red => Shades { bright: 166, dull: 124 },
        Colour::Blue => Shades { bright: 27, dull: 26 },
        Colour::Orange => Shades { bright: 214, dull: 172 },
        Colour::Grey => Shades { bright: 252, dull: 250 },
    }
}

/// Returns the basic colour that stands for a block's colour. There is no basic orange.
fn basic_index(colour: Colour) -> u8 {
    match colour {
        Colour::Cyan => basic::CYAN,
        Colour::Yellow => basic::YELLOW,
        Colour::Purple => basic::MAGENTA,
        Colour::Green => basic::GREEN,
        Colour::Red => basic::RED,
        Colour::Blue => basic::BLUE,
        Colour::Orange | Colour::Grey => basic::LIGHT_GREY,
    }
}

impl Look {
    /// Returns whether characters outside ASCII may be drawn.
    pub fn unicode(&self) -> bool {
        self.abilities.unicode && self.theme != Theme::Ascii
    }

    /// Returns whether both the 256 colours and characters outside ASCII may be drawn.
    pub(super) fn has_full_colour_and_unicode(&self) -> bool {
        self.abilities.depth == Depth::Full && self.unicode()
    }

    /// Returns the best colour that the terminal has: `palette_index` among the 256 colours, `basic_index`
    /// among the 16 basic ones, or else its default.
    pub(super) fn best_colour(&self, palette_index: u8, basic_index: u8) -> Ink {
        match self.abilities.depth {
            Depth::Mono => Ink::Default,
            Depth::Basic => Ink::Indexed(basic_index),
            Depth::Full => Ink::Indexed(palette_index),
        }
    }

    /// Returns the terminal colour for a block's colour in the current theme.
    pub(super) fn block_colour(&self, colour: Colour, shade: Shade) -> Ink {
        let shades = if self.theme == Theme::Colourblind {
            colourblind_shades(colour)
        } else {
            default_shades(colour)
        };
        match shade {
            Shade::Bright => self.best_colour(shades.bright, basic_index(colour) + basic::BRIGHT_OFFSET),
            Shade::Dull => self.best_colour(shades.dull, basic_index(colour)),
        }
    }

    /// Returns the style for text that has the given role.
    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::PLAIN,
            Tone::Quiet => match self.abilities.depth {
                Depth::Full => Style::fg(Ink::Indexed(palette::GREY)),
                Depth::Basic | Depth::Mono => Style::PLAIN,
            },
            Tone::Strong => Style::PLAIN.bold(),
            Tone::Good => Style::fg(self.best_colour(palette::GREEN, basic::GREEN)).bold(),
            Tone::Bad => Style::fg(self.best_colour(palette::RED, basic::RED)).bold(),
        }
    }

    /// Returns `block` in the colour that it has at the game's current level. This changes the block only
    /// under rules that recolour the whole board at each level.
    pub(super) fn recolour_block(&self, game: &Game, block: Block) -> Block {
        let Colouring::ByLevel(palettes) = game.rules.colouring else { return block };
        let Some(kind) = block.kind else { return block };
        // This theme shows no colours, so each piece kind keeps its own pattern at every level.
        if self.theme == Theme::Patterns {
            return block;
        }
        let level_colours = palettes[game.level() as usize % palettes.len()];
        let colour = match kind {
            Kind::I | Kind::O | Kind::T => level_colours[0],
            Kind::S | Kind::J => level_colours[1],
            Kind::Z | Kind::L => level_colours[2],
        };
        Block { colour, ..block }
    }

    /// Returns `piece` with each of its blocks recoloured by [`Look::recolour_block`].
    pub fn piece_in(&self, game: &Game, mut piece: Piece) -> Piece {
        let kind = Some(piece.kind);
        for colour in &mut piece.sprite.colours {
            *colour = self.recolour_block(game, Block { kind, colour: *colour }).colour;
        }
        piece
    }

    /// Returns the style of the bar that shows how many pieces of a block's kind have spawned.
    pub(super) fn piece_count_style(&self, block: Block) -> Style {
        if self.theme == Theme::Patterns {
            Style::PLAIN
        } else {
            Style::fg(self.block_colour(block.colour, Shade::Dull))
        }
    }

    /// Returns the style of the bars of a chart.
    pub fn chart(&self) -> Style {
        Style::fg(self.best_colour(palette::STEEL_BLUE, basic::CYAN))
    }
}
