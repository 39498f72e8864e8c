//! The themes that the player can choose from, and the colours of each.

use super::colours::basic;
use crate::game::BlockColour;

/// The player's choice of how blocks look. The variants' names are the values of the `theme` setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Theme {
    /// The colours that most falling-block games give the pieces.
    Default,
    /// Soft, pale versions of the usual colours.
    Pastel,
    /// The usual colours at their most vivid.
    Neon,
    /// Yellows, reds and violets.
    Sunset,
    /// Blues and sea green, with sand and coral.
    Ocean,
    /// Greens, with the colours of autumn leaves and heather.
    Forest,
    /// Colours that colour-blind players can tell apart. They are close to Okabe and Ito's palette, but
    /// differ more in lightness.
    Colourblind,
    /// A pattern of characters in place of each colour.
    Patterns,
    /// Nothing but ASCII characters, even if the terminal can display more.
    Ascii,
}

/// How a theme fills a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BlockFill {
    /// With a solid colour, where the terminal has colours.
    Solid,
    /// With a pattern of characters that stands for its colour.
    Pattern,
    /// With coloured ASCII characters.
    Ascii,
}

/// A theme's colours, as indices into the palette of 256 colours.
struct ThemeColours {
    /// The blocks of the I, O, T, S, Z, J and L pieces and grey blocks, which is the order of
    /// [`BlockColour`].
    blocks: [u8; 8],
    /// The colour of selections, keys and charts.
    accent: u8,
}

impl Theme {
    fn colours(self) -> &'static ThemeColours {
        match self {
            Theme::Default | Theme::Patterns | Theme::Ascii => {
                &ThemeColours { blocks: [45, 220, 171, 77, 203, 69, 208, 245], accent: 75 }
            }
            Theme::Pastel => &ThemeColours { blocks: [123, 229, 177, 120, 211, 111, 215, 247], accent: 183 },
            Theme::Neon => &ThemeColours { blocks: [51, 220, 165, 82, 198, 33, 202, 242], accent: 213 },
            Theme::Sunset => &ThemeColours { blocks: [223, 220, 127, 211, 197, 62, 208, 95], accent: 215 },
            Theme::Ocean => &ThemeColours { blocks: [87, 229, 141, 36, 204, 26, 215, 60], accent: 44 },
            Theme::Forest => &ThemeColours { blocks: [151, 221, 139, 106, 124, 29, 172, 240], accent: 113 },
            Theme::Colourblind => {
                &ThemeColours { blocks: [117, 226, 218, 36, 166, 27, 214, 250], accent: 117 }
            }
        }
    }

    /// Returns the palette index of a block's colour.
    pub(super) fn block_colour(self, colour: BlockColour) -> u8 {
        self.colours().blocks[colour as usize]
    }

    /// Returns the palette index of the colour of selections, keys and charts.
    pub(super) fn accent_colour(self) -> u8 {
        self.colours().accent
    }

    pub fn block_fill(self) -> BlockFill {
        match self {
            Theme::Default
            | Theme::Pastel
            | Theme::Neon
            | Theme::Sunset
            | Theme::Ocean
            | Theme::Forest
            | Theme::Colourblind => BlockFill::Solid,
            Theme::Patterns => BlockFill::Pattern,
            Theme::Ascii => BlockFill::Ascii,
        }
    }
}

/// Returns the basic colour that stands for a block's colour, in every theme. There is no basic orange.
pub fn basic_block_colour(colour: BlockColour) -> u8 {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::view::colours::rgb;

    /// Returns the angle of a colour on the colour wheel, in degrees.
    fn hue(colour: u8) -> f32 {
        let [red, green, blue] = rgb(colour).map(f32::from);
        (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees()
    }

    #[test]
    fn the_z_l_o_and_j_pieces_of_the_soft_themes_have_clearly_different_hues() {
        use BlockColour::*;
        const MIN_DEGREES: f32 = 28.0;
        for theme in [Theme::Pastel, Theme::Ocean] {
            for (first, second) in [(Red, Orange), (Orange, Yellow), (Red, Yellow), (Blue, Orange)] {
                let angle = (hue(theme.block_colour(first)) - hue(theme.block_colour(second))).abs();
                assert!(angle.min(360.0 - angle) >= MIN_DEGREES, "{first:?} and {second:?} in {theme:?}");
            }
        }
    }
}
