//! The colours and attributes that a character on screen can have.

use crate::game::BlockColour;

/// A foreground or background colour, as the terminal understands it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum TerminalColour {
    /// The terminal's default colour. Text in it is legible whether the background is dark or light.
    #[default]
    Default,
    /// An index into the standard palette of 256 colours. The Linux console has only the first 16.
    Indexed(u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Style {
    /// The foreground colour.
    pub fg: TerminalColour,
    /// The background colour.
    pub bg: TerminalColour,
    pub bold: bool,
    /// Whether a line in the foreground colour runs along the bottom of the character.
    pub underline: bool,
    /// Whether the foreground and the background are swapped (reverse video).
    pub reverse: bool,
}

impl Style {
    /// The terminal's default colours, with no attributes.
    pub const PLAIN: Style = Style {
        fg: TerminalColour::Default,
        bg: TerminalColour::Default,
        bold: false,
        underline: false,
        reverse: false,
    };

    /// Returns a style that sets only the foreground colour.
    pub const fn fg(fg: TerminalColour) -> Style {
        Style { fg, ..Style::PLAIN }
    }

    /// Returns a style that sets only the background colour.
    pub const fn bg(bg: TerminalColour) -> Style {
        Style { bg, ..Style::PLAIN }
    }

    /// Returns this style in bold.
    pub const fn bold(self) -> Style {
        Style { bold: true, ..self }
    }

    /// Returns this style in reverse video.
    pub const fn reversed(self) -> Style {
        Style { reverse: true, ..self }
    }
}

/// The role of a text. Screens choose a role rather than a colour, and
/// [`Appearance::tone_style`](super::Appearance::tone_style) turns it into a [`Style`] that the terminal can
/// display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    /// Ordinary text.
    Plain,
    /// Text of secondary importance, such as labels. It is grey.
    Dim,
    /// Frames, rules and other lines that should not draw the eye. It is too faint for sentences.
    Faint,
    /// Text that stands out, such as titles and values. It is bold.
    Strong,
    /// Keys, selections and charts. It has the theme's main colour.
    Accent,
    /// A success. It is green.
    Good,
    /// A failure or an error. It is red.
    Bad,
    /// Something that needs care, but is not a failure. It is orange.
    Warning,
    /// A best result or another achievement.
    Gold,
    /// Text in the colour that the theme gives to a block.
    Block(BlockColour),
}
