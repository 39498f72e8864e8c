//! The reports that a terminal sends for the mouse, and the means to aim them at a text on the screen.

use vt100::MouseProtocolMode;

use crate::pty_session::PtySession;

// The codes of the buttons in a mouse report.
pub const LEFT_BUTTON: usize = 0;
pub const RIGHT_BUTTON: usize = 2;
/// The number that is added to a button's code when the mouse moves with that button down.
const MOTION_FLAG: usize = 32;

/// A position on the screen as a mouse report gives it, counted from 1 at the top left.
#[derive(Clone, Copy)]
pub struct ScreenPosition {
    pub column: usize,
    pub row: usize,
}

/// Returns where `text` starts, in the lowest row of the screen that contains it.
pub fn find_on_screen(terminal: &PtySession, text: &str) -> ScreenPosition {
    let screen = terminal.text();
    let matching_lines = screen.lines().enumerate().filter(|(_, line)| line.contains(text));
    let (row_index, line) = matching_lines.last().unwrap();
    let (before_text, _) = line.split_once(text).unwrap();
    ScreenPosition { column: before_text.chars().count() + 1, row: row_index + 1 }
}

/// Returns what a terminal sends when a button is pressed at the start of `path`, dragged through the
/// rest of it, and released.
pub fn mouse_drag(button: usize, path: &[ScreenPosition]) -> String {
    // In the SGR mouse encoding, a press or a move ends in `M` and a release ends in `m`.
    let report = |code: usize, position: ScreenPosition, ending: char| {
        format!("\x1b[<{code};{};{}{ending}", position.column, position.row)
    };
    let mut reports = report(button, path[0], 'M');
    for &position in &path[1..] {
        reports += &report(button + MOTION_FLAG, position, 'M');
    }
    reports + &report(button, *path.last().unwrap(), 'm')
}

pub fn left_click(position: ScreenPosition) -> String {
    mouse_drag(LEFT_BUTTON, &[position])
}

/// Returns whether the program has asked the terminal to report the mouse. While it has, the player
/// cannot select text in the usual way.
pub fn is_mouse_captured(terminal: &PtySession) -> bool {
    terminal.screen().mouse_protocol_mode() != MouseProtocolMode::None
}
