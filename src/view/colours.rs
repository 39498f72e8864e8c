//! The terminal's palette of 256 colours, and how to find a darker or a lighter shade in it.
//!
//! The palette starts with 16 basic colours, which depend on the terminal's own theme. Then comes a cube with
//! six levels each of red, green and blue, and last a ramp of 24 greys. Only the cube and the ramp look the
//! same everywhere, so the functions here expect a colour from one of those.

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

/// Indices into the palette of 256 colours, for what belongs neither to a theme nor to a tone of text.
pub mod palette {
    pub const BLACK: u8 = 16;
    pub const DEEP_BLUE: u8 = 27;
    pub const DEEP_GREEN: u8 = 34;
    pub const WHITE: u8 = 231;
    pub const DARKER_GREY: u8 = 240;
    pub const GREY: u8 = 244;
    pub const LIGHT_GREY: u8 = 246;
}

const FIRST_CUBE_INDEX: u8 = 16;
const FIRST_GREY_INDEX: u8 = 232;
/// The intensity, from 0 to 255, of each level of a channel in the cube.
const CUBE_INTENSITIES: [u8; 6] = [0, 95, 135, 175, 215, 255];
const CUBE_SIDE: u8 = CUBE_INTENSITIES.len() as u8;
/// This many steps on the ramp of greys change the lightness about as much as one level in the cube.
const GREY_STEPS_PER_SHADE: u8 = 3;

/// Text with a relative luminance below this has a contrast of less than 3 to 1 on black.
const MIN_LUMINANCE_ON_DARK: f32 = 0.10;
/// Text with a relative luminance above this has a contrast of less than 3 to 1 on white.
const MAX_LUMINANCE_ON_LIGHT: f32 = 0.30;
/// On a colour with a relative luminance above this, black text is clearer than white.
const MAX_LUMINANCE_UNDER_WHITE_TEXT: f32 = 0.25;
/// A background with a relative luminance above this is closer in contrast to white than to black.
const MIDDLE_LUMINANCE: f32 = 0.18;

/// Whether the terminal's own background is dark or light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Background {
    Dark,
    Light,
    /// The terminal has not said, so text must be legible on both.
    Unknown,
}

impl Background {
    /// Classifies a colour whose red, green and blue are each from 0 to 255.
    pub fn from_rgb(channels: [u8; 3]) -> Background {
        if luminance_of_rgb(channels) > MIDDLE_LUMINANCE { Background::Light } else { Background::Dark }
    }

    /// Returns the shade of `colour` that is closest to it and can be read as text on this background.
    pub fn legible_shade(self, mut colour: u8) -> u8 {
        if self != Background::Light {
            while luminance(colour) < MIN_LUMINANCE_ON_DARK {
                colour = lighter(colour);
            }
        }
        if self != Background::Dark {
            while luminance(colour) > MAX_LUMINANCE_ON_LIGHT {
                colour = darker(colour);
            }
        }
        colour
    }
}

/// One colour for each kind of background, as indices into the palette.
#[derive(Clone, Copy)]
pub struct ByBackground {
    pub dark: u8,
    pub light: u8,
    pub unknown: u8,
}

impl ByBackground {
    pub fn on(self, background: Background) -> u8 {
        match background {
            Background::Dark => self.dark,
            Background::Light => self.light,
            Background::Unknown => self.unknown,
        }
    }
}

fn cube_levels(colour: u8) -> [u8; 3] {
    let offset = colour - FIRST_CUBE_INDEX;
    [offset / (CUBE_SIDE * CUBE_SIDE), offset / CUBE_SIDE % CUBE_SIDE, offset % CUBE_SIDE]
}

fn cube_colour([red, green, blue]: [u8; 3]) -> u8 {
    FIRST_CUBE_INDEX + (red * CUBE_SIDE + green) * CUBE_SIDE + blue
}

/// Returns the next darker shade of a colour.
pub fn darker(colour: u8) -> u8 {
    if colour >= FIRST_GREY_INDEX {
        return (colour - GREY_STEPS_PER_SHADE).max(FIRST_GREY_INDEX);
    }
    cube_colour(cube_levels(colour).map(|level| level.saturating_sub(1)))
}

/// Returns the next lighter shade of a colour.
pub fn lighter(colour: u8) -> u8 {
    if colour >= FIRST_GREY_INDEX {
        return colour.saturating_add(GREY_STEPS_PER_SHADE);
    }
    cube_colour(cube_levels(colour).map(|level| (level + 1).min(CUBE_SIDE - 1)))
}

/// Returns black or white, whichever is clearer on `background_colour`.
pub fn text_colour_on(background_colour: u8) -> u8 {
    if luminance(background_colour) > MAX_LUMINANCE_UNDER_WHITE_TEXT {
        palette::BLACK
    } else {
        palette::WHITE
    }
}

/// Returns the red, green and blue of a colour, each from 0 to 255.
pub fn rgb(colour: u8) -> [u8; 3] {
    const DARKEST_GREY_INTENSITY: u8 = 8;
    const INTENSITY_PER_GREY_STEP: u8 = 10;
    if colour >= FIRST_GREY_INDEX {
        return [DARKEST_GREY_INTENSITY + INTENSITY_PER_GREY_STEP * (colour - FIRST_GREY_INDEX); 3];
    }
    cube_levels(colour).map(|level| CUBE_INTENSITIES[usize::from(level)])
}

/// Returns how bright a colour looks, from 0 for black to 1 for white. This is WCAG's relative luminance.
pub fn luminance(colour: u8) -> f32 {
    luminance_of_rgb(rgb(colour))
}

fn luminance_of_rgb(channels: [u8; 3]) -> f32 {
    // This polynomial is within 0.02 of the sRGB transfer function, and much faster than its power.
    let [red, green, blue] = channels.map(|channel| {
        let intensity = f32::from(channel) / 255.0;
        intensity * intensity * (0.7 + 0.3 * intensity)
    });
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}
