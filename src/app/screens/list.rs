//! The key handling that all lists and menus share.
//!
//! Lists are operated with the arrows, Page Up, Page Down, Home, End, Enter and Esc. These keys cannot be
//! rebound, and work on any keyboard layout. A screen passes each key to [`navigate`] and acts on the [`Nav`]
//! that it returns. A key that the screen has no use for goes on to [`leave`].

use super::Next;
use crate::app::App;
use crate::config::Command;
use crate::support::names::neighbour;
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::ListRow;

/// The number of rows by which Page Up and Page Down move the selection.
pub const ROWS_PER_PAGE: usize = 10;

/// What is left for the screen to do about a key, after the list has had it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nav {
    /// There is nothing to do: the key moved the selection, or is to be ignored.
    Nothing,
    /// Left was pressed, or repeats because it is held.
    Left,
    /// Right was pressed, or repeats because it is held.
    Right,
    /// Enter was pressed.
    Enter,
    /// A key was pressed that means nothing to a list.
    Other,
}

/// Applies a key to a list of `row_count` rows, in which `selected` is the index of the selected row. Up and
/// Down wrap around at the ends, while Page Up and Page Down stop there.
pub fn navigate(event: KeyEvent, selected: &mut usize, row_count: usize) -> Nav {
    if event.stroke == Stroke::Release {
        return Nav::Nothing;
    }
    if let Some(row) = row_after_key(event.key.code, *selected, row_count) {
        *selected = row;
        return Nav::Nothing;
    }
    match event.key.code {
        Code::Left => Nav::Left,
        Code::Right => Nav::Right,
        code => {
            // The remaining keys act only once, however long they are held.
            if !event.is_fresh() {
                Nav::Nothing
            } else if code == Code::Enter {
                Nav::Enter
            } else {
                Nav::Other
            }
        }
    }
}

/// Returns the row that a key moves the selection to, or `None` if it is not a key that moves the selection.
fn row_after_key(code: Code, selected: usize, row_count: usize) -> Option<usize> {
    let last_row = row_count.saturating_sub(1);
    match code {
        Code::Up | Code::Down => {
            let forward = code == Code::Down;
            Some(neighbour(selected, row_count, forward))
        }
        Code::PageUp => Some(selected.saturating_sub(ROWS_PER_PAGE)),
        Code::PageDown => Some((selected + ROWS_PER_PAGE).min(last_row)),
        Code::Home => Some(0),
        Code::End => Some(last_row),
        _ => None,
    }
}

/// Works like [`navigate`], but the selection is one of `items` and not an index. This suits a menu whose rows
/// come and go. If the selected item has gone, the first takes its place. `items` must not be empty.
pub fn navigate_among<T: Copy + PartialEq>(event: KeyEvent, selected: &mut T, items: &[T]) -> Nav {
    let mut row = items.iter().position(|item| item == selected).unwrap_or(0);
    let action = navigate(event, &mut row, items.len());
    *selected = items[row];
    action
}

/// Handles the two keys that leave a screen: Esc goes back, and the player's quit key ends the program. Any
/// other key is ignored.
pub fn leave(event: KeyEvent, app: &App) -> Next {
    if !event.is_fresh() {
        Next::Stay
    } else if event.key.code == Code::Esc {
        Next::Back
    } else if app.command(event.key) == Some(Command::Quit) {
        Next::Quit
    } else {
        Next::Stay
    }
}

/// Creates a row with a value at its right edge. With `shows_arrows` the value reads `< value >`, to say that
/// Left and Right change it. Without, it is padded to stay in the same columns.
pub fn choice_row(label: &str, value: &str, shows_arrows: bool) -> ListRow {
    let value = if shows_arrows { format!("< {value} >") } else { format!("{value}  ") };
    ListRow::new(label, value)
}
