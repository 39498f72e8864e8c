//! Chooses the characters for a board at half size, which small windows use.
//!
//! At half size, one character shows two cells of the board, one above the other. A character has only a
//! foreground and a background colour, so each [`Tile`] (what one cell shows) is simplified to one of three
//! things:
//!
//! - A *solid* tile, such as a block, fills its half of the character with one colour, using `▀`, `▄` or `█`.
//! - A *mark*, such as the ghost, is a small symbol. If the other half is solid there is no room for the
//!   symbol, and the mark becomes the character's background colour.
//! - An *invisible* tile, such as a dot of the grid, is left out.
//!
//! A [`Cell`] is a character of the terminal with its style, not a cell of the board. Where Unicode is not
//! allowed, the glyphs chosen here are replaced by ASCII lookalikes when they are drawn.

use super::colours::{basic, palette};
use super::{Appearance, Cell, ColourDepth, Style, TerminalColour, Tile};

/// The symbols for a mark, by which halves of the character it is in.
struct MarkGlyphs {
    both: char,
    upper: char,
    lower: char,
}

impl Appearance {
    /// Returns the one character that shows the tile `upper` above the tile `lower`.
    pub(super) fn half_size_character(&self, upper: Tile, lower: Tile) -> Cell {
        // Half a character has no room for both the ghost and the tint under it.
        let [upper, lower] = [upper, lower]
            .map(|tile| if let Tile::GhostOnOutline(colour) = tile { Tile::Ghost(colour) } else { tile });
        match (self.solid_colour(upper), self.solid_colour(lower)) {
            (Some(upper_colour), Some(lower_colour)) => self.two_solid_halves(upper_colour, lower_colour),
            (Some(fg), None) => {
                Cell { glyph: '▀', style: Style { bg: self.mark_background(lower), ..Style::fg(fg) } }
            }
            (None, Some(fg)) => {
                Cell { glyph: '▄', style: Style { bg: self.mark_background(upper), ..Style::fg(fg) } }
            }
            (None, None) => self.no_solid_half(upper, lower),
        }
    }

    /// Returns the foreground colour that a solid tile fills its half with, or `None` if it is not solid.
    fn solid_colour(&self, tile: Tile) -> Option<TerminalColour> {
        // With 256 colours and Unicode, some marks are drawn solid, since a symbol in half a character is
        // hard to read.
        let draws_marks_solid = self.has_full_colour_and_unicode();
        match tile {
            Tile::Falling(block) => Some(self.falling_block_colour(block.colour)),
            Tile::Locked(block) => Some(self.block_colour(block.colour)),
            // This is the cursor of the board editor.
            Tile::Cursor { .. } => Some(TerminalColour::Default),
            // A highlighted block belongs to a move that is being reviewed, and a hint marks a suggested
            // placement. Both stand out in the default text colour, which no block has.
            Tile::Highlighted(_) | Tile::Hint => draws_marks_solid.then_some(TerminalColour::Default),
            // An outline is a cell that a training exercise asks the player to fill.
            Tile::Outline(block) if block.kind.is_none() => self.outline_tint(),
            Tile::Outline(block) => draws_marks_solid.then_some(self.tint(block.colour)),
            Tile::Greyed => Some(self.best_colour(palette::GREY, basic::LIGHT_GREY)),
            Tile::Flash(tone) => Some(self.line_style(tone).fg),
            Tile::Glowing(_) => Some(TerminalColour::Default),
            Tile::Blank | Tile::GridDot | Tile::Ghost(_) | Tile::GhostOnOutline(_) | Tile::NewHole => None,
            Tile::Trail(_) | Tile::Streak(_) | Tile::Spark { .. } => None,
        }
    }

    fn two_solid_halves(&self, upper: TerminalColour, lower: TerminalColour) -> Cell {
        if lower == TerminalColour::Default && upper != TerminalColour::Default {
            // The default text colour cannot be a background, so the lower half has to be the glyph.
            Cell { glyph: '▄', style: Style::bg(upper) }
        } else if upper != lower && self.allows_unicode() {
            Cell { glyph: '▀', style: Style { bg: lower, ..Style::fg(upper) } }
        } else {
            Cell { glyph: '█', style: Style::fg(upper) }
        }
    }

    /// Returns the background colour that shows `tile` when the other half of its character is solid.
    fn mark_background(&self, tile: Tile) -> TerminalColour {
        if is_invisible(tile) || !self.allows_unicode() {
            return TerminalColour::Default;
        }
        if let Tile::Ghost(colour) = tile
            && self.capabilities.colour_depth == ColourDepth::Full
        {
            return self.tint(colour);
        }
        // The first grey is for a terminal with 256 colours, and the second for one with the 16 basic ones.
        self.best_colour(palette::DARKER_GREY, basic::LIGHT_GREY)
    }

    /// Returns the character for two tiles that are each a mark or invisible.
    fn no_solid_half(&self, upper: Tile, lower: Tile) -> Cell {
        if is_invisible(upper) && is_invisible(lower) {
            return Cell::BLANK;
        }
        // Two different marks must share a symbol. The upper one decides it, unless the lower is a hint.
        let mark = if lower == Tile::Hint || is_invisible(upper) { lower } else { upper };
        let glyphs = self.mark_glyphs(mark);
        let glyph = if is_invisible(upper) {
            glyphs.lower
        } else if is_invisible(lower) {
            glyphs.upper
        } else {
            glyphs.both
        };
        let normal_size_style = self.tile_text(mark).style;
        Cell { glyph, style: normal_size_style.bold() }
    }

    fn mark_glyphs(&self, mark: Tile) -> MarkGlyphs {
        if matches!(mark, Tile::Outline(_)) {
            MarkGlyphs { both: '+', upper: '`', lower: '_' }
        } else if matches!(mark, Tile::Hint | Tile::Highlighted(_)) {
            MarkGlyphs { both: '*', upper: '^', lower: ',' }
        } else if self.allows_all_glyphs() {
            MarkGlyphs { both: '⣿', upper: '⠛', lower: '⣤' }
        } else {
            MarkGlyphs { both: ':', upper: '\'', lower: '.' }
        }
    }
}

/// Returns whether a tile is left out at half size. [`Tile::NewHole`] is the cross on an empty cell that
/// the move under review has covered. A trail or a spark could be mistaken for the ghost.
fn is_invisible(tile: Tile) -> bool {
    matches!(tile, Tile::Blank | Tile::GridDot | Tile::NewHole | Tile::Trail(_) | Tile::Spark { .. })
}
