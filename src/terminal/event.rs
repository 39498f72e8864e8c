//! What comes from the terminal.

use std::time::Instant;

use super::{Code, Key};
use crate::game::Point;
use crate::support::text;

/// In bytes: the fumen of a game of some 80,000 pieces.
pub const LONGEST_PASTE: usize = 256 * 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
pub enum TerminalEvent {
    Key(RawKey),
    Mouse(MouseEvent),
    Paste(Pasted),
    Resized,
    FocusLost,
    /// The process is asked to stop until the shell brings it back.
    Stop,
    Continued,
    /// A signal or a closed window ends the program, with this exit status.
    Terminated(u8),
}

impl TerminalEvent {
    /// The status is that of SIGHUP, which a closed window need not send.
    pub const HANG_UP: TerminalEvent = TerminalEvent::Terminated(129);
}

/// How a key arrived. A tap is a press whose release will not be reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Tap,
    Press,
    Repeat,
    Release,
}

/// What was held with a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    pub ctrl: bool,
    pub alt: bool,
    /// Super, Hyper or Meta.
    pub system: bool,
}

/// A key as the terminal tells it. What it stands for depends on what the player has bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawKey {
    /// The same for a press and its release, whatever is held meanwhile.
    pub code: Code,
    /// What it types with Shift.
    pub shifted: Option<char>,
    /// What the key in its place types on a US keyboard.
    pub base: Option<char>,
    pub held: Modifiers,
    pub stroke: Stroke,
}

impl RawKey {
    pub fn pressed(code: Code, held: Modifiers) -> RawKey {
        RawKey { code, shifted: None, base: None, held, stroke: Stroke::Press }
    }
}

/// A key as a screen gets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyEvent {
    pub key: Key,
    /// What it adds to a text, in its own case.
    pub typed: Option<char>,
    pub stroke: Stroke,
    pub at: Instant,
}

impl KeyEvent {
    /// The key has just gone down.
    pub fn is_fresh(self) -> bool {
        matches!(self.stroke, Stroke::Tap | Stroke::Press)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Press(Button),
    Drag,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MouseEvent {
    pub gesture: Gesture,
    /// The character under the pointer, counted from 0 at the window's top left.
    pub at: Point,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pasted {
    /// It may hold control codes.
    Text(String),
    TooLong,
}

impl Pasted {
    pub fn of(bytes: &[u8]) -> Pasted {
        if bytes.len() > LONGEST_PASTE {
            Pasted::TooLong
        } else {
            Pasted::Text(text::decode(bytes).into_owned())
        }
    }
}
