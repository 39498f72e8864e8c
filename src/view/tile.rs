//! What one cell of a board can show, and the characters that show it at normal and at double size.
//!
//! A [`Tile`] says what a cell means. The methods here choose its characters and style, so that the tiles can
//! be told apart in every theme and on every terminal, even without colour. Half size is in `half_size.rs`.
//!
//! The choice depends on the [`Appearance`]: the player's theme, and whether the terminal has Unicode and
//! full (256), basic (16) or no colours. A [`Tone`] is the role of a text, such as dim or bad, and decides
//! its style.

use super::colours::{self, Background, ByBackground, palette};
use super::theme::BlockFill;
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
    /// A cell of the ghost that lies on a grey [`Tile::Outline`].
    GhostOnOutline(BlockColour),
    /// A block of a stack that has been greyed out, because the game is lost.
    Greyed,
    /// A cell of the trail above a piece that has just been hard dropped.
    Trail(BlockColour),
    /// A cell of a line that has just been cleared, and is filled with light.
    Flash(Tone),
    /// An empty cell in a line that has just been cleared, with a thin line through it.
    Streak(Tone),
    /// A locked block that has moved into a line that has just been cleared, and is brighter for a moment.
    Glowing(Block),
    /// A spark that rises from a clear.
    Spark { tone: Tone, is_fading: bool },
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

const BLACK: TerminalColour = TerminalColour::Indexed(palette::BLACK);
const BLACK_ON_GREY: Style = Style { fg: BLACK, ..Style::bg(TerminalColour::Indexed(palette::LIGHT_GREY)) };
const BOLD_REVERSED: Style = Style::PLAIN.bold().reversed();
/// The glyphs of a [`Tile::Outline`] that does not need a letter to say which piece belongs there, on a
/// terminal that cannot tint it.
const OUTLINE_BOX: &str = "[]";
const STIPPLED_GHOST: &str = "░░";
/// The glyphs of a block that has edges. The second is a thin line at the right of its character.
const BLOCK_WITH_EDGE: &str = " ▕";
const GREYED_BLOCK: ByBackground = ByBackground { dark: 239, light: 250, unknown: 243 };
/// The background of the cells that any piece may fill. No theme has a block of this colour.
const OUTLINE_TINT: ByBackground = ByBackground { dark: 18, light: 153, unknown: 18 };
// These are palette indices in the order of `BlockColour`.
const DARK_TINTS: [u8; 8] = [23, 58, 53, 22, 52, 17, 94, 238];
const LIGHT_TINTS: [u8; 8] = [195, 230, 225, 194, 224, 189, 223, 254];

impl Appearance {
    /// Returns the two characters and the style of a tile at normal size.
    pub(super) fn tile_text(&self, tile: Tile) -> TileText {
        match tile {
            Tile::Blank => TileText::new("  ", Style::PLAIN),
            Tile::GridDot => TileText::new(" ·", self.tone_style(Tone::Faint)),
            Tile::Falling(block) => self.falling_block_text(block.colour),
            Tile::Locked(block) => self.locked_block_text(block.colour),
            Tile::Ghost(colour) => TileText::new(self.ghost_glyphs(), self.ghost_style(colour)),
            Tile::Outline(block) => self.outline_text(block),
            Tile::GhostOnOutline(colour) => {
                let bg = self.outline_tint().unwrap_or(TerminalColour::Default);
                TileText::new(self.ghost_glyphs(), Style { bg, ..self.ghost_style(colour) })
            }
            Tile::Greyed => self.greyed_block_text(),
            Tile::Trail(colour) => self.trail_text(colour),
            Tile::Flash(tone) => TileText::new("  ", self.line_style(tone).reversed()),
            Tile::Streak(tone) => TileText::new("━━", self.line_style(tone)),
            Tile::Glowing(block) => self.glowing_block_text(block.colour),
            Tile::Spark { tone, is_fading } => {
                TileText::new(if is_fading { " ·" } else { " ✦" }, self.line_style(tone))
            }
            Tile::Hint => TileText::new(self.hint_glyphs(), Style::PLAIN.bold()),
            Tile::Highlighted(block) => TileText::new("[]", self.highlight_style(block.colour)),
            Tile::NewHole => {
                TileText::new(if self.allows_unicode() { " ×" } else { " x" }, self.tone_style(Tone::Bad))
            }
            Tile::Cursor { filled } => TileText::new("<>", Style { reverse: filled, ..Style::PLAIN.bold() }),
        }
    }

    /// Returns the two rows of four characters that a tile has at double size, or `None` if it has no shape
    /// of its own there and just repeats its normal glyphs. The style is the same as at normal size,
    /// except that only the lower row is underlined.
    pub(super) fn double_size_shape(&self, tile: Tile) -> Option<[&'static str; 2]> {
        match tile {
            Tile::GridDot | Tile::Spark { is_fading: true, .. } => Some(["    ", " ·  "]),
            Tile::Spark { is_fading: false, .. } => Some(["    ", " ▀  "]),
            Tile::Ghost(_) | Tile::GhostOnOutline(_) => {
                (self.ghost_glyphs() != STIPPLED_GHOST).then_some(["┌──┐", "└──┘"])
            }
            Tile::Outline(Block { kind: None, .. }) if self.outline_tint().is_some() => {
                self.double_size_shape(Tile::GridDot)
            }
            Tile::Outline(block) => {
                let is_box = self.outline_text(block).glyphs == OUTLINE_BOX;
                is_box.then_some(["╔══╗", "╚══╝"])
            }
            Tile::Hint => {
                Some(if self.allows_unicode() { [" ▄▄ ", " ▀▀ "] } else { [r"/--\", r"\--/"] })
            }
            Tile::Falling(_) | Tile::Locked(_) | Tile::Greyed | Tile::Glowing(_) => {
                let has_edges = self.tile_text(tile).glyphs == BLOCK_WITH_EDGE;
                has_edges.then_some(["   ▕"; 2])
            }
            Tile::Trail(_) => self.has_full_colour_and_unicode().then_some([" ││ "; 2]),
            Tile::NewHole => Some(["    ", " ×  "]),
            Tile::Blank | Tile::Flash(_) | Tile::Streak(_) | Tile::Highlighted(_) | Tile::Cursor { .. } => {
                None
            }
        }
    }

    /// Returns a block that is filled with one of the 256 colours. Its right edge is a thin glyph and its
    /// bottom edge is an underline, both in a darker shade.
    pub(super) fn solid_block_text(&self, palette_index: u8) -> TileText {
        let fill = Style::bg(TerminalColour::Indexed(palette_index));
        if !self.shows_block_edges || !self.can_draw_block_edges() {
            return TileText::new("  ", fill);
        }
        let edge_colour = TerminalColour::Indexed(colours::darker(palette_index));
        TileText::new(BLOCK_WITH_EDGE, Style { fg: edge_colour, underline: true, ..fill })
    }

    fn falling_block_text(&self, colour: BlockColour) -> TileText {
        let bright = self.falling_block_colour(colour);
        match self.theme.block_fill() {
            BlockFill::Pattern => TileText::new(pattern(colour), BOLD_REVERSED),
            BlockFill::Ascii => TileText::new("@@", self.tone_style(Tone::Block(colour))),
            BlockFill::Solid => match self.capabilities.colour_depth {
                ColourDepth::Full => self.solid_block_text(self.block_palette_index(colour)),
                // A basic background cannot be bright, so the bright colour needs a solid glyph.
                ColourDepth::Basic => {
                    TileText::new("██", Style { bg: self.block_colour(colour), ..Style::fg(bright) })
                }
                ColourDepth::Mono => TileText::new("██", Style::PLAIN),
            },
        }
    }

    fn locked_block_text(&self, colour: BlockColour) -> TileText {
        let depth = self.capabilities.colour_depth;
        match self.theme.block_fill() {
            BlockFill::Pattern => {
                let style = if depth == ColourDepth::Full { BLACK_ON_GREY } else { Style::PLAIN };
                TileText::new(pattern(colour), style)
            }
            BlockFill::Ascii => TileText::new("##", self.tone_style(Tone::Block(colour))),
            BlockFill::Solid => {
                if depth == ColourDepth::Full {
                    self.solid_block_text(self.block_palette_index(colour))
                } else if depth == ColourDepth::Basic && colour != BlockColour::Grey {
                    // There is no basic orange, so orange blocks take the basic grey from grey blocks.
                    TileText::new("  ", Style::bg(self.block_colour(colour)))
                } else {
                    TileText::new("▒▒", Style::PLAIN)
                }
            }
        }
    }

    fn has_solid_blocks_in_full_colour(&self) -> bool {
        self.theme.block_fill() == BlockFill::Solid && self.capabilities.colour_depth == ColourDepth::Full
    }

    fn greyed_block_text(&self) -> TileText {
        if self.has_solid_blocks_in_full_colour() {
            self.solid_block_text(GREYED_BLOCK.on(self.capabilities.background))
        } else {
            self.locked_block_text(BlockColour::Grey)
        }
    }

    fn glowing_block_text(&self, colour: BlockColour) -> TileText {
        if self.has_solid_blocks_in_full_colour() {
            let lighter = colours::lighter(self.block_palette_index(colour));
            self.solid_block_text(colours::lighter(colours::lighter(lighter)))
        } else {
            self.falling_block_text(colour)
        }
    }

    fn trail_text(&self, colour: BlockColour) -> TileText {
        if self.has_full_colour_and_unicode() {
            TileText::new("││", Style::fg(self.tint(colour)))
        } else {
            TileText::new(" :", self.line_style(Tone::Block(colour)))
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
            STIPPLED_GHOST
        }
    }

    fn ghost_style(&self, colour: BlockColour) -> Style {
        if self.theme == Theme::Patterns {
            return self.tone_style(Tone::Dim);
        }
        self.line_style(Tone::Block(colour))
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
    /// of that piece. With 256 colours the letter is on a tint of the piece's colour, so that neighbouring
    /// pieces stand apart.
    fn outline_text(&self, block: Block) -> TileText {
        let Some(kind) = block.kind else {
            if let Some(bg) = self.outline_tint() {
                // The dot shows that the cell is empty, and lets the player count the cells.
                return TileText::new(" ·", Style { bg, ..self.line_style(Tone::Accent) });
            }
            // In ASCII, the brackets already stand for the ghost.
            let glyphs = if self.allows_unicode() { OUTLINE_BOX } else { "::" };
            return TileText::new(glyphs, self.line_style(Tone::Accent));
        };
        if !self.has_full_colour_and_unicode() {
            return TileText::new(outline_letters(kind), self.line_style(Tone::Block(block.colour)));
        }
        // A tint is dark unless the background is known to be light.
        let is_tint_light = self.capabilities.background == Background::Light;
        let tint_background = if is_tint_light { Background::Light } else { Background::Dark };
        let letter_colour = tint_background.legible_shade(self.theme.block_colour(block.colour));
        let style =
            Style { bg: self.tint(block.colour), ..Style::fg(TerminalColour::Indexed(letter_colour)) };
        TileText::new(outline_capital(kind), style.bold())
    }

    /// Returns the background that joins the cells which any piece may fill into one area, or `None` if the
    /// terminal or the theme cannot show it.
    pub fn outline_tint(&self) -> Option<TerminalColour> {
        let tint = TerminalColour::Indexed(OUTLINE_TINT.on(self.capabilities.background));
        self.has_full_colour_and_unicode().then_some(tint)
    }

    /// Returns a version of a block's colour that is too close to the background to be mistaken for a block.
    /// It needs a terminal with 256 colours.
    pub(super) fn tint(&self, colour: BlockColour) -> TerminalColour {
        let is_light = self.capabilities.background == Background::Light;
        let tints = if is_light { LIGHT_TINTS } else { DARK_TINTS };
        TerminalColour::Indexed(tints[colour as usize])
    }

    /// Returns the style of a [`Tile::Highlighted`].
    fn highlight_style(&self, colour: BlockColour) -> Style {
        if self.has_solid_blocks_in_full_colour() {
            Style { fg: BLACK, bg: self.block_colour(colour), ..Style::PLAIN.bold() }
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

fn outline_capital(kind: PieceKind) -> &'static str {
    match kind {
        PieceKind::I => "I ",
        PieceKind::O => "O ",
        PieceKind::T => "T ",
        PieceKind::S => "S ",
        PieceKind::Z => "Z ",
        PieceKind::J => "J ",
        PieceKind::L => "L ",
    }
}
