//! How great a clear is, and the colours in which clears and levels are announced. Call-outs and effects
//! share these.

use super::Tone;
use crate::game::{BlockColour, Spin};
use crate::round::RecentClear;

/// The colours that the frame takes at successive levels. Red is left out, because it warns of a high stack.
const LEVEL_COLOURS: [BlockColour; 6] = [
    BlockColour::Orange,
    BlockColour::Blue,
    BlockColour::Cyan,
    BlockColour::Green,
    BlockColour::Purple,
    BlockColour::Yellow,
];

/// Returns the colour of the frame at a level.
pub fn level_tone(level: u32) -> Tone {
    Tone::Block(LEVEL_COLOURS[level as usize % LEVEL_COLOURS.len()])
}

/// How much of an achievement a clear is, which decides the size of its call-out and of its effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Achievement {
    Single,
    Double,
    /// A triple, or a spin that cleared no lines.
    Triple,
    /// A quad, or a spin that cleared lines.
    Difficult,
    PerfectClear,
}

impl Achievement {
    pub fn from_clear(recent: &RecentClear) -> Achievement {
        let clear = recent.clear;
        if clear.is_perfect_clear {
            return Achievement::PerfectClear;
        }
        match (clear.spin, clear.lines) {
            (Spin::None, 1) => Achievement::Single,
            (Spin::None, 2) => Achievement::Double,
            (Spin::None, 3) | (_, 0) => Achievement::Triple,
            _ => Achievement::Difficult,
        }
    }
}

/// Returns the colour of a clear's call-out and of its effect. A spin has the colour of its piece.
pub fn clear_tone(recent: &RecentClear) -> Tone {
    if recent.clear.spin != Spin::None {
        return Tone::Block(recent.clear.kind.colour());
    }
    match Achievement::from_clear(recent) {
        Achievement::Single => Tone::Strong,
        Achievement::Double => Tone::Good,
        Achievement::Triple => Tone::Block(BlockColour::Cyan),
        Achievement::Difficult | Achievement::PerfectClear => Tone::Gold,
    }
}
