//! What one cell of a board can show, and the characters that show it at normal and at double size.
//!
//! A [`Tile`] says what a cell means. The methods here choose its characters and style, so that the tiles can
//! be told apart in every theme and on every terminal, even without colour. Half size is in `half_size.rs`.
//!
//! The choice depends on the [`Appearance`]: the player's theme, and whether the terminal has Unicode and
//! full (256), basic (16) or no colours. Each block colour has a bright [`Shade`] for the falling piece and a
//! dull one for locked blocks. A [`Tone`] is the role of a text, such as dim or bad, and decides its style.

use super::appearance::{Shade, basic, palette};
use super::{Appearance, ColourDepth, Style, TerminalColour, Theme, Tone};
use crate::game::{Block, BlockColour, PieceKind};

/// What one cell of a board shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// An empty cell with nothing in it.
    Blank,
    /// An empty cell with a dot of the background grid.
    GridDot,
    /// A block of the falling piece.
    Falling(Block),
    /// A block that has locked. The held piece, the next pieces and the blocks on offer in the board editor
    /// are drawn with it too.
    Locked(Block),
    /// A cell of the ghost, which marks where the falling piece would land.
    Ghost(BlockColour),
    /// A cell that a training exercise asks the player to fill. The block is grey if any piece may fill it.
    Outline(Block),
    /// A part of the animation that plays in a line that has just been cleared.
    Cleared,
    /// A cell of the placement that a hint suggests.
    Hint,
    /// A block of a piece that is highlighted among the locked blocks, such as the move that the review of a
    /// game is showing.
    Highlighted(Block),
    /// An empty cell that the highlighted piece has turned into a hole by covering it.
    NewHole,
    /// The cursor of the board editor. `filled` says whether there is a block in its cell.
    Cursor { filled: bool },
}

/// A tile as it is drawn at normal size.
#[derive(Clone, Copy, Debug)]
pub struct TileText {
    /// Two characters side by side, which together are roughly square.
    pub glyphs: &'static str,
    pub style: Style,
}

impl TileText {
    fn new(glyphs: &'static str, style: Style) -> TileText {
        TileText { glyphs, style }
    }
}

// `palette` has the indices of the 256 colours, and `basic` those of the 16 that every colour terminal has.
const BLACK: TerminalColour = TerminalColour::Indexed(palette::BLACK);
const BLACK_ON_GREY: Style = Style { fg: BLACK, ..Style::bg(TerminalColour::Indexed(palette::LIGHT_GREY)) };
const BOLD_REVERSED: Style = Style::PLAIN.bold().reversed();
/// The glyphs of a [`Tile::Outline`] that does not need a letter to say which piece belongs there.
const OUTLINE_BOX: &str = "[]";

impl Appearance {
    /// Returns the two characters and the style of a tile at normal size.
    pub(super) fn tile_text(&self, tile: Tile) -> TileText {
        match tile {
            Tile::Blank => TileText::new("  ", Style::PLAIN),
            Tile::GridDot => {
                let grey_for_this_terminal = self.best_colour(palette::DARK_GREY, basic::DARK_GREY);
                TileText::new(" ·", Style::fg(grey_for_this_terminal))
            }
            Tile::Falling(block) => self.falling_block_text(block.colour),
            Tile::Locked(block) => self.locked_block_text(block.colour),
            Tile::Ghost(colour) => TileText::new(self.ghost_glyphs(), self.ghost_style(colour)),
            Tile::Outline(block) => self.outline_text(block),
            Tile::Cleared => TileText::new("──", Style::PLAIN.bold()),
            Tile::Hint => TileText::new(self.hint_glyphs(), Style::PLAIN.bold()),
            Tile::Highlighted(block) => TileText::new("[]", self.highlight_style(block.colour)),
            Tile::NewHole => {
                TileText::new(if self.allows_unicode() { " ×" } else { " x" }, self.tone_style(Tone::Bad))
            }
            Tile::Cursor { filled } => TileText::new("<>", Style { reverse: filled, ..Style::PLAIN.bold() }),
        }
    }

    /// Returns the two rows of four characters that a tile has at double size, or `None` if it has no shape
    /// of its own there and just repeats its normal glyphs. The style is the same as at normal size.
    pub(super) fn double_size_shape(&self, tile: Tile) -> Option<[&'static str; 2]> {
        match tile {
            Tile::GridDot => Some(["    ", " ·  "]),
            Tile::Ghost(_) => Some(["┌──┐", "└──┘"]),
            Tile::Outline(block) => {
                let is_box = self.outline_text(block).glyphs == OUTLINE_BOX;
                is_box.then_some(["╔══╗", "╚══╝"])
            }
            Tile::Hint => {
                Some(if self.allows_unicode() { [" ▄▄ ", " ▀▀ "] } else { [r"/--\", r"\--/"] })
            }
            Tile::Blank
            | Tile::Falling(_)
            | Tile::Locked(_)
            | Tile::Cleared
            | Tile::Highlighted(_)
            | Tile::NewHole
            | Tile::Cursor { .. } => None,
        }
    }

    fn falling_block_text(&self, colour: BlockColour) -> TileText {
        let bright = self.block_colour(colour, Shade::Bright);
        match self.theme {
            Theme::Patterns => TileText::new(pattern(colour), BOLD_REVERSED),
            Theme::Ascii => TileText::new("@@", Style::fg(bright).bold()),
            Theme::Default | Theme::Colourblind => match self.capabilities.colour_depth {
                ColourDepth::Full => TileText::new("  ", Style::bg(bright)),
                // A basic background cannot be bright, so the bright shade needs a solid glyph.
                ColourDepth::Basic => {
                    let dull = self.block_colour(colour, Shade::Dull);
                    TileText::new("██", Style { bg: dull, ..Style::fg(bright) })
                }
                ColourDepth::Mono => TileText::new("██", Style::PLAIN),
            },
        }
    }

    fn locked_block_text(&self, colour: BlockColour) -> TileText {
        let dull = self.block_colour(colour, Shade::Dull);
        let depth = self.capabilities.colour_depth;
        match self.theme {
            Theme::Patterns => {
                let style = if depth == ColourDepth::Full { BLACK_ON_GREY } else { Style::PLAIN };
                TileText::new(pattern(colour), style)
            }
            Theme::Ascii => TileText::new("##", Style::fg(dull).bold()),
            Theme::Default | Theme::Colourblind => {
                let has_own_colour = match depth {
                    ColourDepth::Full => true,
                    // There is no basic orange, so orange blocks already use the basic grey.
                    ColourDepth::Basic => colour != BlockColour::Grey,
                    ColourDepth::Mono => false,
                };
                if has_own_colour {
                    TileText::new("  ", Style::bg(dull))
                } else {
                    TileText::new("▒▒", Style::PLAIN)
                }
            }
        }
    }

    fn ghost_glyphs(&self) -> &'static str {
        // A stippled ghost (`░░`) would be mistaken for a block where some blocks are stippled too (`▒▒`).
        let has_stippled_blocks =
            self.capabilities.colour_depth != ColourDepth::Full || self.theme == Theme::Patterns;
        if !self.allows_unicode() {
            "[]"
        } else if has_stippled_blocks {
            "└┘"
        } else {
            "░░"
        }
    }

    fn ghost_style(&self, colour: BlockColour) -> Style {
        if self.theme == Theme::Patterns {
            return self.tone_style(Tone::Dim);
        }
        // The ghost's glyphs are faint, and the terminal's background may be black or white. To be visible on
        // both, a dark colour takes its bright shade and a light colour takes its dull shade.
        let is_light = matches!(colour, BlockColour::Cyan | BlockColour::Yellow | BlockColour::Orange);
        let shade = if is_light { Shade::Dull } else { Shade::Bright };
        Style::fg(self.block_colour(colour, shade))
    }

    fn hint_glyphs(&self) -> &'static str {
        if !self.allows_unicode() {
            "{}"
        } else if self.capabilities.colour_depth == ColourDepth::Basic {
            // This is probably the Linux console, whose fonts have no quarter blocks.
            "▐▌"
        } else {
            "▗▖"
        }
    }

    /// Returns the text of a [`Tile::Outline`]. If a particular piece must fill the cell, it shows the letter
    /// of that piece, unless the colour is sure to identify the piece.
    fn outline_text(&self, block: Block) -> TileText {
        let Some(kind) = block.kind else {
            // In ASCII, the brackets already stand for the ghost.
            let glyphs = if self.allows_unicode() { OUTLINE_BOX } else { "::" };
            return TileText::new(glyphs, self.tone_style(Tone::Dim));
        };
        if self.theme == Theme::Default && self.has_full_colour_and_unicode() {
            TileText::new(OUTLINE_BOX, self.ghost_style(block.colour).bold())
        } else {
            TileText::new(outline_letters(kind), Style::fg(self.block_colour(block.colour, Shade::Dull)))
        }
    }

    /// Returns the style of a [`Tile::Highlighted`].
    fn highlight_style(&self, colour: BlockColour) -> Style {
        let has_solid_blocks = matches!(self.theme, Theme::Default | Theme::Colourblind);
        if has_solid_blocks && self.capabilities.colour_depth == ColourDepth::Full {
            Style { fg: BLACK, bg: self.block_colour(colour, Shade::Bright), ..Style::PLAIN.bold() }
        } else {
            BOLD_REVERSED
        }
    }
}

/// Returns the glyphs that replace a colour in [`Theme::Patterns`].
fn pattern(colour: BlockColour) -> &'static str {
    match colour {
        BlockColour::Cyan => "==",
        BlockColour::Yellow => "()",
        BlockColour::Purple => "><",
        BlockColour::Green => "//",
        BlockColour::Red => r"\\",
        BlockColour::Blue => "##",
        BlockColour::Orange => "++",
        BlockColour::Grey => "▒▒",
    }
}

fn outline_letters(kind: PieceKind) -> &'static str {
    match kind {
        PieceKind::I => "ii",
        PieceKind::O => "oo",
        PieceKind::T => "tt",
        PieceKind::S => "ss",
        PieceKind::Z => "zz",
        PieceKind::J => "jj",
        PieceKind::L => "ll",
    }
}
