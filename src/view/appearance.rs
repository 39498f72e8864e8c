//! The display settings, and the colours that follow from them.
//!
//! [`Appearance`] combines what the player has chosen with what the terminal can display. This file has its
//! methods that choose colours. Those that choose the characters for the cells of a board are in `tile.rs`
//! and `half_size.rs`.

use super::colours::{self, Background, ByBackground, basic};
use super::theme::{BlockFill, basic_block_colour};
use super::{Style, TerminalColour, Theme, Tone};
use crate::game::rules::Colouring;
use crate::game::{Block, BlockColour, Game, Piece, PieceKind};

// These are the colours of text, as indices into the palette of 256 colours. Gold and pale colours cannot be
// read on white, so each has a second shade for light backgrounds and a third that suits both.
const DIM_TEXT: ByBackground = ByBackground { dark: 246, light: 241, unknown: 244 };
const FAINT_LINES: ByBackground = ByBackground { dark: 239, light: 250, unknown: 242 };
const GOOD_TEXT: ByBackground = ByBackground { dark: 77, light: 28, unknown: 28 };
const BAD_TEXT: ByBackground = ByBackground { dark: 203, light: 160, unknown: 167 };
const WARNING_TEXT: ByBackground = ByBackground { dark: 208, light: 166, unknown: 166 };
const GOLD_TEXT: ByBackground = ByBackground { dark: 220, light: 136, unknown: 136 };

/// A block that is brighter than this would be lost on a light background, so it is drawn a shade darker.
const MAX_BLOCK_LUMINANCE_ON_LIGHT: f32 = 0.78;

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
    pub background: Background,
}

/// Everything that decides how the screen looks: the player's settings and the terminal's capabilities.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub capabilities: DisplayCapabilities,
    pub theme: Theme,
    /// Whether the player wants each block to have edges. See also [`Appearance::can_draw_block_edges`].
    pub shows_block_edges: bool,
    /// Whether to show the ghost, which marks where the falling piece would land.
    pub shows_ghost: bool,
    /// Whether to show a dot in each empty cell of the board.
    pub shows_grid: bool,
    /// The greatest number of next pieces to show. The rules of the game may allow fewer.
    pub max_previews: usize,
    /// Whether to animate line clears, hard drops and celebrations.
    pub shows_effects: bool,
    /// Whether to show the player's speed and finesse in every game, and not only in timed modes and matches.
    pub shows_live_statistics: bool,
}

impl Appearance {
    /// Returns whether characters outside ASCII may be drawn.
    pub fn allows_unicode(&self) -> bool {
        self.capabilities.unicode && self.theme != Theme::Ascii
    }

    /// Returns whether rounded corners, braille and similar characters may be drawn. A terminal with only the
    /// basic colours is probably the Linux console, whose fonts lack them.
    pub fn allows_all_glyphs(&self) -> bool {
        self.allows_unicode() && self.capabilities.colour_depth != ColourDepth::Basic
    }

    /// Returns whether both the 256 colours and characters outside ASCII may be drawn.
    pub(super) fn has_full_colour_and_unicode(&self) -> bool {
        self.capabilities.colour_depth == ColourDepth::Full && self.allows_unicode()
    }

    /// Returns whether this terminal and theme can show the edges of blocks.
    pub fn can_draw_block_edges(&self) -> bool {
        self.has_full_colour_and_unicode() && self.theme.block_fill() == BlockFill::Solid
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

    /// Returns the index, among the 256 colours, of a block's colour in the current theme.
    pub(super) fn block_palette_index(&self, colour: BlockColour) -> u8 {
        let index = self.theme.block_colour(colour);
        let is_too_pale = self.capabilities.background == Background::Light
            && colours::luminance(index) > MAX_BLOCK_LUMINANCE_ON_LIGHT;
        if is_too_pale { colours::darker(index) } else { index }
    }

    /// Returns the terminal colour of a block. Among the basic colours it is a dull one, which can also be a
    /// background.
    pub(super) fn block_colour(&self, colour: BlockColour) -> TerminalColour {
        self.best_colour(self.block_palette_index(colour), basic_block_colour(colour))
    }

    /// Returns the terminal colour of a block of the falling piece. It differs from that of a locked block
    /// only among the basic colours, where it is the bright version.
    pub(super) fn falling_block_colour(&self, colour: BlockColour) -> TerminalColour {
        self.best_colour(self.block_palette_index(colour), basic_block_colour(colour) + basic::BRIGHT_OFFSET)
    }

    /// Returns the style for text in a [`Tone`], which is its role, such as good news or a minor detail.
    pub fn tone_style(&self, tone: Tone) -> Style {
        let background = self.capabilities.background;
        let coloured = |shades: ByBackground, basic_index: u8| {
            Style::fg(self.best_colour(shades.on(background), basic_index))
        };
        let from_theme = |palette_index: u8, basic_index: u8| {
            Style::fg(self.best_colour(background.legible_shade(palette_index), basic_index))
        };
        match tone {
            Tone::Plain => Style::PLAIN,
            Tone::Dim => match self.capabilities.colour_depth {
                ColourDepth::Full => Style::fg(TerminalColour::Indexed(DIM_TEXT.on(background))),
                ColourDepth::Basic | ColourDepth::Mono => Style::PLAIN,
            },
            Tone::Faint => coloured(FAINT_LINES, basic::DARK_GREY),
            Tone::Strong => Style::PLAIN.bold(),
            Tone::Accent => from_theme(self.theme.accent_colour(), basic::CYAN).bold(),
            Tone::Good => coloured(GOOD_TEXT, basic::GREEN).bold(),
            Tone::Bad => coloured(BAD_TEXT, basic::RED).bold(),
            Tone::Warning => coloured(WARNING_TEXT, basic::YELLOW).bold(),
            Tone::Gold => coloured(GOLD_TEXT, basic::YELLOW).bold(),
            // The basic blue is too dark to be read on black.
            Tone::Block(BlockColour::Blue) => {
                from_theme(self.theme.block_colour(BlockColour::Blue), basic::BLUE + basic::BRIGHT_OFFSET)
                    .bold()
            }
            Tone::Block(colour) => {
                from_theme(self.theme.block_colour(colour), basic_block_colour(colour)).bold()
            }
        }
    }

    /// Returns the style for lines and large digits in a [`Tone`]. It is not bold, because some terminals
    /// leave gaps between bold drawing characters.
    pub fn line_style(&self, tone: Tone) -> Style {
        Style { bold: false, ..self.tone_style(tone) }
    }

    /// Returns the style for text on a bar in the colour of `tone`, such as the selected row of a list.
    pub fn filled_style(&self, tone: Tone) -> Style {
        let text_style = self.tone_style(tone);
        let TerminalColour::Indexed(bar_colour) = text_style.fg else { return text_style.reversed() };
        if self.capabilities.colour_depth == ColourDepth::Full {
            let text_colour = TerminalColour::Indexed(colours::text_colour_on(bar_colour));
            Style { fg: text_colour, bg: text_style.fg, ..Style::PLAIN.bold() }
        } else {
            // The Linux console shows bold black as grey.
            self.line_style(tone).reversed()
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
}
