//! Parses the escape sequences in which a Unix terminal reports the mouse.
//!
//! A report has three numbers: a code for the button, a column and a row. The column and the row start
//! at 1. There are two formats. The extended one (xterm's "SGR" mode) writes the numbers in decimal, and the
//! legacy one uses a byte for each.

use super::{MouseAction, MouseButton, MouseEvent, TerminalEvent};
use crate::game::Point;

/// The bits of a button code that stand for Shift, Alt and Ctrl. The game ignores them.
const MODIFIER_BITS: u16 = 0b1_1100;
const LEFT_PRESS_CODE: u16 = 0;
const RIGHT_PRESS_CODE: u16 = 2;
/// The button code for the release of any button in the legacy format.
const RELEASE_CODE: u16 = 3;
const LEFT_DRAG_CODE: u16 = 32;
const RIGHT_DRAG_CODE: u16 = 34;
const WHEEL_UP_CODE: u16 = 64;
const WHEEL_DOWN_CODE: u16 = 65;
/// The legacy format adds this to each number, to make it a printable character.
const LEGACY_OFFSET: u8 = 32;

/// Parses a report in the extended format, `ESC [ < code;column;row M`, in which a final `m` instead of `M`
/// means a release. `parameters` is the text between the `<` and the final byte.
pub fn parse_extended(parameters: &str, final_byte: u8) -> Option<TerminalEvent> {
    let numbers: Vec<u16> = parameters.split(';').map(str::parse).collect::<Result<_, _>>().ok()?;
    let [button_code, column, row] = numbers[..] else { return None };
    match final_byte {
        b'M' => to_event(button_code, column, row),
        b'm' => to_event(RELEASE_CODE, column, row),
        _ => None,
    }
}

/// Parses the three bytes that follow `ESC [ M` in the legacy format.
pub fn parse_legacy(bytes: [u8; 3]) -> Option<TerminalEvent> {
    let [button_code, column, row] = bytes.map(|byte| byte.checked_sub(LEGACY_OFFSET).map(u16::from));
    to_event(button_code?, column?, row?)
}

/// Returns `None` for buttons other than the left one, the right one and the wheel.
fn to_event(button_code: u16, column: u16, row: u16) -> Option<TerminalEvent> {
    let action = match button_code & !MODIFIER_BITS {
        LEFT_PRESS_CODE => MouseAction::Press(MouseButton::Left),
        RIGHT_PRESS_CODE => MouseAction::Press(MouseButton::Right),
        LEFT_DRAG_CODE | RIGHT_DRAG_CODE => MouseAction::Drag,
        RELEASE_CODE => MouseAction::Release,
        WHEEL_UP_CODE => MouseAction::WheelUp,
        WHEEL_DOWN_CODE => MouseAction::WheelDown,
        _ => return None,
    };
    let position = Point::new(i32::from(column) - 1, i32::from(row) - 1);
    Some(TerminalEvent::Mouse(MouseEvent { action, position }))
}
