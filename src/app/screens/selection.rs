//! The selected row of a list and the current tab of a screen, with the keys and clicks that change them.
//!
//! Up, Down, Page Up, Page Down, Home, End and the wheel move the selection. A click selects a row, and a
//! click on the selected row acts as Enter, unless the screen opens its rows on the first click, as the
//! menu's panels do. Tab and Shift+Tab change the tab, and so do Left and Right where they have no other job.

use super::list::{self, ListAction};
use crate::support::names::adjacent_index;
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind};
use crate::view::{List, Row, ScrollPosition};

/// The entry for changing the tab in a row of keys, which is the same on every screen that has tabs.
pub const NEXT_TAB_HINT: (&str, &str) = ("tab", "next tab");

/// The selected row of one list, and how far the list has scrolled.
#[derive(Clone, Default)]
pub struct Selection {
    /// The index of the selected row, among the rows that can be selected.
    pub index: usize,
    scroll_position: ScrollPosition,
}

impl Selection {
    pub fn at(index: usize) -> Selection {
        Selection { index, ..Selection::default() }
    }

    /// Applies a key to a list of `row_count` selectable rows, and returns what is left to do about it.
    pub fn handle_key(&mut self, event: KeyEvent, row_count: usize) -> ListAction {
        list::navigate(event, &mut self.index, row_count)
    }

    /// Selects the row that was clicked. Returns [`ListAction::Enter`] if it was selected already.
    pub fn handle_click(&mut self, clicked_index: usize) -> ListAction {
        let was_selected = self.index == clicked_index;
        self.index = clicked_index;
        if was_selected { ListAction::Enter } else { ListAction::NothingToDo }
    }

    /// Returns a list of `rows` that shows this selection.
    pub fn list(&self, rows: Vec<Row>) -> List<'_> {
        List::new(rows).with_selection(self.index, &self.scroll_position)
    }
}

/// Returns the index of the tab that Tab or Shift+Tab leads to, or `None` for any other key.
pub fn tab_after_key(event: KeyEvent, current: usize, tab_count: usize) -> Option<usize> {
    let is_tab_key = event.key.code == KeyCode::Tab && event.kind != KeyEventKind::Release;
    let forward = !event.key.shift;
    is_tab_key.then(|| adjacent_index(current, tab_count, forward))
}

/// Works like [`tab_after_key`], for a screen on which Left and Right also change the tab.
pub fn tab_after_key_or_arrow(event: KeyEvent, current: usize, tab_count: usize) -> Option<usize> {
    let is_arrow = matches!(event.key.code, KeyCode::Left | KeyCode::Right);
    if is_arrow && event.kind != KeyEventKind::Release {
        let forward = event.key.code == KeyCode::Right;
        return Some(adjacent_index(current, tab_count, forward));
    }
    tab_after_key(event, current, tab_count)
}
