//! The key handling that all lists and menus share.
//!
//! Lists are operated with the arrows, Page Up, Page Down, Home, End, Enter and Esc. These keys cannot be
//! rebound, and work on any keyboard layout. A screen passes each key to [`navigate`] and acts on the
//! [`ListAction`] that it returns. A key that the screen has no use for goes on to [`handle_back_or_quit`].

use super::Transition;
use crate::app::App;
use crate::config::Command;
use crate::support::names::adjacent_index;
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind};

/// The number of rows by which Page Up and Page Down move the selection.
pub const ROWS_PER_PAGE: usize = 10;

/// What is left for the screen to do about a key, after [`navigate`] has handled it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ListAction {
    /// There is nothing to do: the key moved the selection, or is to be ignored.
    NothingToDo,
    /// Left was pressed, or repeats because it is held.
    Left,
    /// Right was pressed, or repeats because it is held.
    Right,
    /// Enter was pressed.
    Enter,
    /// A key was pressed that means nothing to a list.
    OtherKey,
}

/// Applies a key to a list of `row_count` rows, in which `selected` is the index of the selected row. Up and
/// Down wrap around at the ends, while Page Up and Page Down stop there.
pub fn navigate(event: KeyEvent, selected: &mut usize, row_count: usize) -> ListAction {
    if event.kind == KeyEventKind::Release {
        return ListAction::NothingToDo;
    }
    if let Some(row) = row_after_key(event.key.code, *selected, row_count) {
        *selected = row;
        return ListAction::NothingToDo;
    }
    match event.key.code {
        KeyCode::Left => ListAction::Left,
        KeyCode::Right => ListAction::Right,
        code => {
            // The remaining keys act only once, however long they are held.
            if !event.is_press() {
                ListAction::NothingToDo
            } else if code == KeyCode::Enter {
                ListAction::Enter
            } else {
                ListAction::OtherKey
            }
        }
    }
}

/// Returns the row that a key moves the selection to, or `None` if it is not a key that moves the selection.
fn row_after_key(code: KeyCode, selected: usize, row_count: usize) -> Option<usize> {
    let last_row = row_count.saturating_sub(1);
    match code {
        KeyCode::Up | KeyCode::Down => {
            let forward = code == KeyCode::Down;
            Some(adjacent_index(selected, row_count, forward))
        }
        KeyCode::PageUp => Some(selected.saturating_sub(ROWS_PER_PAGE)),
        KeyCode::PageDown => Some((selected + ROWS_PER_PAGE).min(last_row)),
        KeyCode::Home => Some(0),
        KeyCode::End => Some(last_row),
        _ => None,
    }
}

/// Works like [`navigate`], but the selection is one of `items` and not an index. This suits a menu whose
/// rows come and go. If the selected item has gone, the first takes its place. `items` must not be empty.
pub fn navigate_items<T: Copy + PartialEq>(event: KeyEvent, selected: &mut T, items: &[T]) -> ListAction {
    let mut row = items.iter().position(|item| item == selected).unwrap_or(0);
    let action = navigate(event, &mut row, items.len());
    *selected = items[row];
    action
}

/// Handles the two keys that leave a screen: Esc goes back, and the player's quit key ends the program. Any
/// other key is ignored.
pub fn handle_back_or_quit(event: KeyEvent, app: &App) -> Transition {
    if !event.is_press() {
        Transition::Stay
    } else if event.key.code == KeyCode::Esc {
        Transition::Back
    } else if app.command_for(event.key) == Some(Command::Quit) {
        Transition::Quit
    } else {
        Transition::Stay
    }
}
