//! The glyphs and colours of everything, for what the terminal can show.

use crate::game::rules::Colouring;
use crate::game::{Block, Colour, Game, Kind, Piece};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    /// The terminal's own, which reads on its background whatever that is.
    #[default]
    Default,
    /// Of the 256 colours. The Linux console takes the first 16 as its own.
    Indexed(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    pub fg: Ink,
    pub bg: Ink,
    pub bold: bool,
    pub reverse: bool,
}

impl Style {
    pub const PLAIN: Style = Style { fg: Ink::Default, bg: Ink::Default, bold: false, reverse: false };

    pub const fn fg(fg: Ink) -> Style {
        Style { fg, ..Style::PLAIN }
    }

    pub const fn bg(bg: Ink) -> Style {
        Style { bg, ..Style::PLAIN }
    }

    pub const fn bold(self) -> Style {
        Style { bold: true, ..self }
    }
}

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
    Blank,
    /// An empty cell of the grid.
    Dot,
    Falling(Block),
    Stack(Block),
    Ghost(Colour),
    /// A cell that an exercise wants filled; grey if it does not say by which piece.
    Outline(Block),
    /// Part of a row that has just gone.
    Cleared,
    /// Where the coach would put the piece.
    Hint,
    /// The piece that a review speaks of, among a stack in colours.
    Placed(Block),
    /// A cell that it covers.
    Covered,
    /// The cell that the editor is at.
    Cursor {
        filled: bool,
    },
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    Default,
    Colourblind,
    Patterns,
    Ascii,
}

/// For each [`Colour`]: falling, then in the stack. Mid tones, which read on black and on white.
const SHADES: [(u8, u8); 8] =
    [(45, 38), (220, 178), (171, 134), (77, 71), (203, 167), (69, 62), (208, 172), (248, 244)];
/// Near Okabe and Ito's palette, spread further in lightness.
const COLOURBLIND_SHADES: [(u8, u8); 8] =
    [(117, 74), (226, 184), (218, 175), (36, 29), (166, 124), (27, 26), (214, 172), (252, 250)];
/// For half a character of a ghost beside half of a block, where it can only be a background.
const GHOST_TINTS: [u8; 8] = [23, 58, 53, 22, 52, 17, 94, 238];
const BASIC_COLOURS: [u8; 8] = [6, 3, 5, 2, 1, 4, 7, 7];
const BLACK_ON_GREY: Style = Style { fg: Ink::Indexed(16), ..Style::bg(Ink::Indexed(246)) };
const PATTERNS: [&str; 8] = ["==", "()", "><", "//", "\\\\", "##", "++", "▒▒"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Look {
    pub abilities: Abilities,
    pub theme: Theme,
    pub ghost: bool,
    pub grid: bool,
    /// How many show at most.
    pub previews: usize,
    pub effects: bool,
}

impl Look {
    /// One of the 256 colours, or one of the 16 where those are all.
    pub fn ink(&self, indexed: u8, basic: u8) -> Ink {
        match self.abilities.depth {
            Depth::Mono => Ink::Default,
            Depth::Basic => Ink::Indexed(basic),
            Depth::Full => Ink::Indexed(indexed),
        }
    }

    pub fn unicode(&self) -> bool {
        self.abilities.unicode && self.theme != Theme::Ascii
    }

    fn colour(&self, colour: Colour, bright: bool) -> Ink {
        let shades = if self.theme == Theme::Colourblind { COLOURBLIND_SHADES } else { SHADES };
        let ((falling, stack), basic) = (shades[colour as usize], BASIC_COLOURS[colour as usize]);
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

    /// A block as a game shows it now. Patterns stay those of each kind, since they have no colour to change.
    pub fn block_in(&self, game: &Game, block: Block) -> Block {
        let (Colouring::ByLevel(palettes), Some(kind)) = (game.rules.colouring, block.kind) else {
            return block;
        };
        let [first, second, third] = palettes[game.level() as usize % palettes.len()];
        let colour = match kind {
            _ if self.theme == Theme::Patterns => block.colour,
            Kind::I | Kind::O | Kind::T => first,
            Kind::S | Kind::J => second,
            Kind::Z | Kind::L => third,
        };
        Block { colour, ..block }
    }

    pub fn piece_in(&self, game: &Game, mut piece: Piece) -> Piece {
        let kind = Some(piece.kind);
        piece.sprite.colours =
            piece.sprite.colours.map(|colour| self.block_in(game, Block { kind, colour }).colour);
        piece
    }

    /// For a bar that stands for a block.
    pub fn bar(&self, block: Block) -> Style {
        if self.theme == Theme::Patterns { Style::PLAIN } else { Style::fg(self.colour(block.colour, false)) }
    }

    /// For the bars of a plot.
    pub fn chart(&self) -> Style {
        Style::fg(self.ink(32, 6))
    }

    /// A tile at normal size, which is two columns wide.
    pub fn tile(&self, tile: Tile) -> (&'static str, Style) {
        match tile {
            Tile::Blank => ("  ", Style::PLAIN),
            Tile::Dot => (" ·", Style::fg(self.ink(241, 8))),
            Tile::Cursor { filled } => ("<>", Style { reverse: filled, ..Style::PLAIN.bold() }),
            Tile::Hint => (self.hint_shape(), Style::PLAIN.bold()),
            Tile::Outline(block) => self.outline(block),
            Tile::Placed(block) => self.placed(block.colour),
            Tile::Covered => (if self.unicode() { " ×" } else { " x" }, self.tone(Tone::Bad)),
            Tile::Cleared => ("──", Style::PLAIN.bold()),
            Tile::Ghost(_) if self.theme == Theme::Patterns => (self.ghost_shape(), self.tone(Tone::Quiet)),
            // A shade is faint: the dark colours need their bright tone on black, the light ones their dull one on white.
            Tile::Ghost(colour) => {
                let is_light = matches!(colour, Colour::Cyan | Colour::Yellow | Colour::Orange);
                (self.ghost_shape(), Style::fg(self.colour(colour, !is_light)))
            }
            Tile::Falling(block) => self.block(block.colour, true),
            Tile::Stack(block) => self.block(block.colour, false),
        }
    }

    fn ghost_shape(&self) -> &'static str {
        match self.abilities.depth {
            _ if !self.unicode() => "[]",
            Depth::Full if self.theme != Theme::Patterns => "░░",
            // Here some blocks are shaded themselves.
            _ => "└┘",
        }
    }

    fn hint_shape(&self) -> &'static str {
        match self.abilities.depth {
            _ if !self.unicode() => "{}",
            // The fonts of the Linux console have no quarter blocks.
            Depth::Basic => "▐▌",
            _ => "▗▖",
        }
    }

    /// Where colours may not tell the pieces apart, their letters do.
    fn outline(&self, block: Block) -> (&'static str, Style) {
        const LETTERS: [&str; 7] = ["ii", "oo", "tt", "ss", "zz", "jj", "ll"];
        let has_colours =
            self.theme == Theme::Default && self.abilities.depth == Depth::Full && self.unicode();
        match block.kind {
            Some(_) if has_colours => ("[]", self.tile(Tile::Ghost(block.colour)).1.bold()),
            Some(kind) => (LETTERS[kind as usize], Style::fg(self.colour(block.colour, false))),
            None => (if self.unicode() { "[]" } else { "::" }, self.tone(Tone::Quiet)),
        }
    }

    fn placed(&self, colour: Colour) -> (&'static str, Style) {
        match (self.theme, self.abilities.depth) {
            (Theme::Default | Theme::Colourblind, Depth::Full) => {
                ("[]", Style { fg: Ink::Indexed(16), ..Style::bg(self.colour(colour, true)).bold() })
            }
            _ => ("[]", Style { reverse: true, ..Style::PLAIN.bold() }),
        }
    }

    fn block(&self, colour: Colour, falling: bool) -> (&'static str, Style) {
        let (ink, pattern) = (self.colour(colour, falling), PATTERNS[colour as usize]);
        match (self.theme, self.abilities.depth, falling) {
            (Theme::Patterns, _, true) => (pattern, Style { reverse: true, ..Style::PLAIN.bold() }),
            (Theme::Patterns, Depth::Full, false) => (pattern, BLACK_ON_GREY),
            (Theme::Patterns, _, false) => (pattern, Style::PLAIN),
            (Theme::Ascii, _, true) => ("@@", Style::fg(ink).bold()),
            (Theme::Ascii, _, false) => ("##", Style::fg(ink).bold()),
            (_, Depth::Full, _) => ("  ", Style::bg(ink)),
            (_, Depth::Mono, true) => ("██", Style::PLAIN),
            // Only letters can be bright here.
            (_, Depth::Basic, true) => ("██", Style { bg: self.colour(colour, false), ..Style::fg(ink) }),
            (_, Depth::Basic, false) if colour != Colour::Grey => ("  ", Style::bg(ink)),
            (_, _, false) => ("▒▒", Style::PLAIN),
        }
    }

    /// A tile at double size: four columns by two rows.
    pub fn large_tile(&self, tile: Tile) -> ([String; 2], Style) {
        let (glyphs, style) = self.tile(tile);
        let rows = match tile {
            Tile::Dot => ["", " ·"].map(|row| format!("{row:4}")),
            Tile::Ghost(_) => ["┌──┐", "└──┘"].map(str::to_owned),
            Tile::Outline(_) if glyphs == "[]" => ["╔══╗", "╚══╝"].map(str::to_owned),
            Tile::Hint if self.unicode() => [" ▄▄ ", " ▀▀ "].map(str::to_owned),
            Tile::Hint => ["/--\\", "\\--/"].map(str::to_owned),
            _ => [glyphs.repeat(2), glyphs.repeat(2)],
        };
        (rows, style)
    }

    /// Two tiles at half size, in one character.
    pub fn halves(&self, upper: Tile, lower: Tile) -> (char, Style) {
        let has_all_colours = self.abilities.depth == Depth::Full && self.unicode();
        let solid = |tile: Tile| match tile {
            Tile::Falling(block) => Some(self.colour(block.colour, true)),
            Tile::Stack(block) => Some(self.colour(block.colour, false)),
            Tile::Cursor { .. } => Some(Ink::Default),
            Tile::Placed(_) if has_all_colours => Some(Ink::Default),
            Tile::Outline(block) if has_all_colours => Some(Ink::Indexed(GHOST_TINTS[block.colour as usize])),
            // Half a character has no room for a shape that can be read, and no block is in the text's colour.
            Tile::Hint if has_all_colours => Some(Ink::Default),
            _ => None,
        };
        let is_marked = |tile: Tile| !matches!(tile, Tile::Blank | Tile::Dot | Tile::Covered);
        match (solid(upper), solid(lower)) {
            (Some(upper), Some(Ink::Default)) if upper != Ink::Default => ('▄', Style::bg(upper)),
            (Some(upper), Some(lower)) if upper != lower && self.unicode() => {
                ('▀', Style { bg: lower, ..Style::fg(upper) })
            }
            (Some(ink), Some(_)) => ('█', Style::fg(ink)),
            (Some(ink), None) | (None, Some(ink)) => {
                let (glyph, other_half) =
                    if solid(upper).is_some() { ('▀', lower) } else { ('▄', upper) };
                let bg = match other_half {
                    Tile::Ghost(colour) if has_all_colours => Ink::Indexed(GHOST_TINTS[colour as usize]),
                    _ if is_marked(other_half) && self.unicode() => self.ink(240, 7),
                    _ => Ink::Default,
                };
                (glyph, Style { bg, ..Style::fg(ink) })
            }
            (None, None) => {
                let mark = if lower == Tile::Hint || !is_marked(upper) { lower } else { upper };
                let [both, top, bottom] = match mark {
                    _ if !is_marked(mark) => return (' ', Style::PLAIN),
                    Tile::Outline(_) => ['+', '`', '_'],
                    Tile::Hint | Tile::Placed(_) => ['*', '^', ','],
                    _ if self.unicode() && self.abilities.depth != Depth::Basic => ['⣿', '⠛', '⣤'],
                    _ => [':', '\'', '.'],
                };
                let glyph = match (is_marked(upper), is_marked(lower)) {
                    (true, true) => both,
                    (true, false) => top,
                    (false, _) => bottom,
                };
                (glyph, self.tile(mark).1.bold())
            }
        }
    }
}
