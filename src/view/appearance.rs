//! The display settings, and the colours that follow from them.
//!
//! [`Appearance`] combines what the player has chosen with what the terminal can display. This file has its
//! methods that choose colours. Those that choose the characters for the cells of a board are in `tile.rs`
//! and `half_size.rs`.

use super::{Style, TerminalColour, Tone};
use crate::game::rules::Colouring;
use crate::game::{Block, BlockColour, Game, Piece, PieceKind};

/// How many colours the terminal can display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColourDepth {
    /// No colours, only bold and reverse video.
    Mono,
    /// The 16 basic colours, as on the Linux console. Only the 8 dull ones can be backgrounds.
    Basic,
    /// The standard palette of 256 colours.
    Full,
}

/// What the terminal can display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DisplayCapabilities {
    pub colour_depth: ColourDepth,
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

/// Everything that decides how the screen looks: the player's settings and the terminal's capabilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub capabilities: DisplayCapabilities,
    pub theme: Theme,
    /// Whether to show the ghost, which marks where the falling piece would land.
    pub shows_ghost: bool,
    /// Whether to show a dot in each empty cell of the board.
    pub shows_grid: bool,
    /// The greatest number of next pieces to show. The rules of the game may allow fewer.
    pub max_previews: usize,
    /// Whether to animate line clears.
    pub animates_line_clears: bool,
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
fn default_shades(colour: BlockColour) -> Shades {
    match colour {
        BlockColour::Cyan => Shades { bright: 45, dull: 38 },
        BlockColour::Yellow => Shades { bright: 220, dull: 178 },
        BlockColour::Purple => Shades { bright: 171, dull: 134 },
        BlockColour::Green => Shades { bright: 77, dull: 71 },
        BlockColour::Red => Shades { bright: 203, dull: 167 },
        BlockColour::Blue => Shades { bright: 69, dull: 62 },
        BlockColour::Orange => Shades { bright: 208, dull: 172 },
        BlockColour::Grey => Shades { bright: 248, dull: 244 },
    }
}

/// Returns the shades of a colour in the colour-blind theme. They are close to Okabe and Ito's palette for
/// colour-blind readers, but differ more in lightness.
fn colourblind_shades(colour: BlockColour) -> Shades {
    match colour {
        BlockColour::Cyan => Shades { bright: 117, dull: 74 },
        BlockColour::Yellow => Shades { bright: 226, dull: 184 },
        BlockColour::Purple => Shades { bright: 218, dull: 175 },
        BlockColour::Green => Shades { bright: 36, dull: 29 },
        BlockColour::Red => Shades { bright: 166, dull: 124 },
        BlockColour::Blue => Shades { bright: 27, dull: 26 },
        BlockColour::Orange => Shades { bright: 214, dull: 172 },
        BlockColour::Grey => Shades { bright: 252, dull: 250 },
    }
}

/// Returns the basic colour that stands for a block's colour. There is no basic orange.
fn basic_index(colour: BlockColour) -> u8 {
    match colour {
        BlockColour::Cyan => basic::CYAN,
        BlockColour::Yellow => basic::YELLOW,
        BlockColour::Purple => basic::MAGENTA,
        BlockColour::Green => basic::GREEN,
        BlockColour::Red => basic::RED,
        BlockColour::Blue => basic::BLUE,
        BlockColour::Orange | BlockColour::Grey => basic::LIGHT_GREY,
    }
}

impl Appearance {
    /// Returns whether characters outside ASCII may be drawn.
    pub fn allows_unicode(&self) -> bool {
        self.capabilities.unicode && self.theme != Theme::Ascii
    }

    /// Returns whether both the 256 colours and characters outside ASCII may be drawn.
    pub(super) fn has_full_colour_and_unicode(&self) -> bool {
        self.capabilities.colour_depth == ColourDepth::Full && self.allows_unicode()
    }

    /// Returns the best colour that the terminal has: `palette_index` among the 256 colours, `basic_index`
    /// among the 16 basic ones, or else its default.
    pub(super) fn best_colour(&self, palette_index: u8, basic_index: u8) -> TerminalColour {
        match self.capabilities.colour_depth {
            ColourDepth::Mono => TerminalColour::Default,
            ColourDepth::Basic => TerminalColour::Indexed(basic_index),
            ColourDepth::Full => TerminalColour::Indexed(palette_index),
        }
    }

    /// Returns the terminal colour for a block's colour in the current theme.
    pub(super) fn block_colour(&self, colour: BlockColour, shade: Shade) -> TerminalColour {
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

    /// Returns the style for text in a [`Tone`], which is its role, such as good news or a minor detail.
    pub fn tone_style(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => Style::PLAIN,
            Tone::Dim => match self.capabilities.colour_depth {
                ColourDepth::Full => Style::fg(TerminalColour::Indexed(palette::GREY)),
                ColourDepth::Basic | ColourDepth::Mono => Style::PLAIN,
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
        // A grey block, such as garbage, came from no piece. It has no kind and stays grey.
        let Some(kind) = block.kind else { return block };
        // This theme shows no colours, so each piece kind keeps its own pattern at every level.
        if self.theme == Theme::Patterns {
            return block;
        }
        let level_colours = palettes[game.level() as usize % palettes.len()];
        // As on the NES, a level has only three colours, which the seven kinds share.
        let colour = match kind {
            PieceKind::I | PieceKind::O | PieceKind::T => level_colours[0],
            PieceKind::S | PieceKind::J => level_colours[1],
            PieceKind::Z | PieceKind::L => level_colours[2],
        };
        Block { colour, ..block }
    }

    /// Returns `piece` with each of its blocks recoloured by [`Appearance::recolour_block`].
    pub fn recolour_piece(&self, game: &Game, mut piece: Piece) -> Piece {
        let kind = Some(piece.kind);
        for colour in &mut piece.sprite.colours {
            *colour = self.recolour_block(game, Block { kind, colour: *colour }).colour;
        }
        piece
    }

    /// Returns the style of a bar in the panel that counts the pieces of each kind that have spawned. `block`
    /// is a block of the kind that the bar counts.
    pub(super) fn piece_count_style(&self, block: Block) -> Style {
        if self.theme == Theme::Patterns {
            Style::PLAIN
        } else {
            Style::fg(self.block_colour(block.colour, Shade::Dull))
        }
    }

    /// Returns the style of the bars of a chart.
    pub fn chart_style(&self) -> Style {
        Style::fg(self.best_colour(palette::STEEL_BLUE, basic::CYAN))
    }
}
