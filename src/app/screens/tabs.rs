//! The selection in a screen that has several lists, called tabs, and shows one of them at a time.
//!
//! Left and Right cycle through the tabs, and Up and Down move within the current one. The screens for the
//! high scores, the player's progress, training and help all work in this way.

use super::Transition;
use super::list::{self, ListAction};
use crate::app::App;
use crate::support::names::adjacent_index;
use crate::terminal::KeyEvent;
use crate::view::{ListRow, Tone};

pub struct Tabs {
    tab_count: usize,
    /// The index of the tab that is shown.
    pub current: usize,
    /// The index of the selected row in that tab.
    pub selected_row: usize,
}

impl Tabs {
    /// Selects the first row of the tab with the index `current`.
    pub fn new(tab_count: usize, current: usize) -> Tabs {
        Tabs { tab_count, current, selected_row: 0 }
    }

    /// Handles the keys that move the selection or leave the screen, and returns whether to stay, go back or
    /// quit. `row_count` is the number of rows in the current tab. Enter is ignored, so a screen that uses it
    /// must check for it first.
    pub fn handle_key(&mut self, event: KeyEvent, row_count: usize, app: &App) -> Transition {
        // This moves the selection for keys such as Up and Down, and returns what is left to do for the
        // others.
        let action = list::navigate(event, &mut self.selected_row, row_count);
        match action {
            ListAction::Left | ListAction::Right => {
                let forward = action == ListAction::Right;
                self.current = adjacent_index(self.current, self.tab_count, forward);
                self.selected_row = 0;
                Transition::Stay
            }
            ListAction::OtherKey => list::handle_back_or_quit(event, app),
            ListAction::Enter | ListAction::NothingToDo => Transition::Stay,
        }
    }

    /// Returns a row with the title of the current tab and its number, such as `< 2/3 >`.
    pub fn title_row(&self, title: &str) -> ListRow {
        let number = format!("< {}/{} >", self.current + 1, self.tab_count);
        ListRow { tone: Tone::Strong, ..ListRow::new(title, number) }
    }

    /// Returns the [title row](Tabs::title_row), and an empty row to go under it.
    pub fn heading(&self, title: &str) -> Vec<ListRow> {
        vec![self.title_row(title), ListRow::blank()]
    }
}
