//! The bytes that a terminal sends for keys and other input, for tests to send to the program.
//!
//! The constants at the top level are what an ordinary terminal such as xterm sends. Such a terminal
//! reports only that a key was typed, which the game treats as a *tap*. Terminals with the kitty keyboard
//! protocol also report releases, so that the game can tell when a key is held; see [`kitty`].

// Keys that are named after the key.

pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";
/// The up arrow, which rotates the piece during a game.
pub const UP: &str = "\x1b[A";
/// The down arrow, which soft-drops the piece during a game.
pub const DOWN: &str = "\x1b[B";
/// Shift with the left arrow, which moves the piece all the way to the left wall.
pub const SHIFT_LEFT: &str = "\x1b[1;2D";
/// Shift with the right arrow, which moves the piece all the way to the right wall.
pub const SHIFT_RIGHT: &str = "\x1b[1;2C";
/// Shift with the down arrow, which moves the piece to the floor without locking it.
pub const SHIFT_DOWN: &str = "\x1b[1;2B";
pub const HOME_KEY: &str = "\x1b[H";
pub const END_KEY: &str = "\x1b[F";
pub const SPACE: &str = " ";
pub const ENTER: &str = "\r";
pub const TAB: &str = "\t";
pub const ESC: &str = "\x1b";
pub const BACKSPACE: &str = "\x7f";
pub const CTRL_C: &str = "\x03";
pub const CTRL_Z: &str = "\x1a";

// Keys that are named after what they do with the default key bindings.

/// Space, which hard-drops the piece, followed by `.`, which does nothing in a one-player game.
///
/// The game treats spaces that arrive in quick succession as the auto-repeat of a held key, and ignores all
/// but the first. Another key between them prevents that.
pub const HARD_DROP: &str = " .";
pub const ROTATE_CLOCKWISE: &str = "x";
pub const ROTATE_COUNTER_CLOCKWISE: &str = "z";
/// Swaps the falling piece with the one in the hold.
pub const HOLD: &str = "c";
/// Pauses the game and opens the menu, or closes the menu again.
pub const PAUSE: &str = "p";
pub const RESTART: &str = "r";
pub const QUIT: &str = "q";
/// Asks the coach, the part of the program that judges moves, where the current piece should go.
pub const HINT: &str = "h";
/// Takes back the last piece, in practice mode and in training exercises.
pub const UNDO: &str = "u";
/// Places an undone piece again, in practice mode.
pub const REDO: &str = "i";
/// Opens the board editor, in practice mode.
pub const OPEN_EDITOR: &str = "e";
/// Fills the cursor's row except for the cursor's own cell, in the board editor.
pub const EDITOR_FILL_ROW: &str = "f";
/// Opens the replay viewer, at the game-over prompt.
pub const WATCH: &str = "w";
/// Opens the coach's review, at the game-over prompt or in the list of games.
pub const REVIEW: &str = "v";
/// Steps to the next piece of a replay or review, or to the next page of a fumen.
pub const STEP_FORWARD: &str = ".";
/// Steps to the previous piece of a replay or review, or to the previous page of a fumen.
pub const STEP_BACK: &str = ",";
/// Answers a `[y/n]` prompt by playing again.
pub const YES: &str = "y";
/// Answers a `[y/n]` prompt by leaving the program.
pub const NO: &str = "n";

// Other input.

/// Makes the game treat later keys as held until they are released, and no longer as taps.
///
/// The game learns that the terminal reports releases from the first one that it sees. This is the
/// release of Enter, which has no other effect because Enter was never pressed.
pub const ENABLE_KEY_RELEASES: &str = "\x1b[13;1:3u";

/// The report that the terminal's window has lost the keyboard focus.
pub const FOCUS_LOST: &str = "\x1b[O";

/// Returns what a terminal sends when `text` is pasted: the text between bracketed-paste markers.
pub fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

/// Key events in the kitty keyboard protocol.
///
/// Most have the form `ESC [ key ; modifiers : event u`, where:
///
/// - `key` is a Unicode code point, optionally followed by `::` and the key at the same position on a US
///   keyboard;
/// - `modifiers` is 1 plus the sum of Shift (1), Alt (2), Ctrl (4) and Super (8);
/// - `event` is 1 for a press, 2 for an auto-repeat and 3 for a release.
///
/// Trailing parts may be left out, and then default to 1. The arrows have `key` 1, and end in `A` (up),
/// `B` (down), `C` (right) or `D` (left) in place of `u`.
pub mod kitty {
    pub const LEFT_PRESS: &str = "\x1b[1;1:1D";
    pub const LEFT_REPEAT: &str = "\x1b[1;1:2D";
    pub const LEFT_RELEASE: &str = "\x1b[1;1:3D";
    pub const LEFT_RELEASE_WITH_SHIFT: &str = "\x1b[1;2:3D";
    pub const RIGHT_PRESS: &str = "\x1b[1;1:1C";
    pub const RIGHT_RELEASE: &str = "\x1b[1;1:3C";
    pub const DOWN_PRESS_WITH_CTRL: &str = "\x1b[1;5B";

    pub const ENTER_PRESS: &str = "\x1b[13;1:1u";
    pub const ESC_PRESS: &str = "\x1b[27u";
    pub const SPACE_PRESS: &str = "\x1b[32u";
    /// The same event as [`SPACE_PRESS`], with the default parts spelt out.
    pub const SPACE_PRESS_LONG_FORM: &str = "\x1b[32;1:1u";
    pub const SPACE_RELEASE: &str = "\x1b[32;1:3u";

    pub const C_PRESS_WITH_CTRL: &str = "\x1b[99;5u";
    pub const C_RELEASE_WITH_CTRL: &str = "\x1b[99;5:3u";
    pub const G_PRESS: &str = "\x1b[103;1:1u";
    pub const P_PRESS_WITH_CTRL: &str = "\x1b[112;5u";
    pub const Q_PRESS_WITH_SUPER: &str = "\x1b[113;9u";
    pub const S_PRESS: &str = "\x1b[115;1:1u";
    pub const X_PRESS: &str = "\x1b[120u";
    pub const X_PRESS_WITH_ALT: &str = "\x1b[120;3u";
    pub const X_RELEASE: &str = "\x1b[120;1:3u";

    // The protocol numbers the modifier keys themselves in Unicode's private use area.
    pub const LEFT_SHIFT_PRESS: &str = "\x1b[57441;2u";
    pub const LEFT_SHIFT_RELEASE: &str = "\x1b[57441;1:3u";
    pub const LEFT_CTRL_PRESS: &str = "\x1b[57442;5u";
    pub const LEFT_CTRL_RELEASE: &str = "\x1b[57442;1:3u";
    pub const LEFT_ALT_PRESS: &str = "\x1b[57443;3u";
    pub const LEFT_ALT_RELEASE: &str = "\x1b[57443;1:3u";

    /// A press of the Cyrillic letter che, which a Russian keyboard has where a US keyboard has X.
    pub const RUSSIAN_X_PRESS: &str = "\x1b[1095::120u";
    /// Ctrl with the Cyrillic letter es, which a Russian keyboard has where a US keyboard has C.
    pub const RUSSIAN_C_PRESS_WITH_CTRL: &str = "\x1b[1089::99;5u";
}
