//! The keys of every list: arrows, Enter and Esc, which work on any keyboard layout.

use super::Next;
use crate::app::App;
use crate::config::Command;
use crate::support::names::neighbour;
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::{ListRow, Tone};

pub const PAGE: usize = 10;

/// What a key asks of a list, beyond moving the selection.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nav {
    Nothing,
    Left,
    Right,
    Enter,
    Other,
}

/// Moves the selection, or says what else the key asks for.
pub fn navigate(event: KeyEvent, selected: &mut usize, length: usize) -> Nav {
    let last = length.saturating_sub(1);
    *selected = match event.key.code {
        _ if event.stroke == Stroke::Release => return Nav::Nothing,
        Code::Up | Code::Down => neighbour(*selected, length, event.key.code == Code::Down),
        Code::PageUp => selected.saturating_sub(PAGE),
        Code::PageDown => (*selected + PAGE).min(last),
        Code::Home => 0,
        Code::End => last,
        Code::Left => return Nav::Left,
        Code::Right => return Nav::Right,
        _ if !event.is_fresh() => return Nav::Nothing,
        Code::Enter => return Nav::Enter,
        _ => return Nav::Other,
    };
    Nav::Nothing
}

/// As [`navigate`], for a list whose rows come and go, and whose selection is therefore an item.
pub fn navigate_among<T: Copy + PartialEq>(event: KeyEvent, selected: &mut T, items: &[T]) -> Nav {
    let mut row = items.iter().position(|item| item == selected).unwrap_or(0);
    let nav = navigate(event, &mut row, items.len());
    *selected = items[row];
    nav
}

/// What a key does that a screen has no other use for: Esc goes back, and the key to quit quits.
pub fn leave(event: KeyEvent, app: &App) -> Next {
    match app.command(event.key) {
        _ if !event.is_fresh() => Next::Stay,
        _ if event.key.code == Code::Esc => Next::Back,
        Some(Command::Quit) => Next::Quit,
        _ => Next::Stay,
    }
}

/// Several lists, between which Left and Right turn.
pub struct Sheets {
    pub count: usize,
    pub shown: usize,
    pub selected: usize,
}

impl Sheets {
    pub fn new(count: usize, shown: Option<usize>) -> Sheets {
        Sheets { count, shown: shown.unwrap_or(0), selected: 0 }
    }

    /// Takes a key on a sheet of so many rows.
    pub fn key(&mut self, event: KeyEvent, rows: usize, app: &App) -> Next {
        let nav = navigate(event, &mut self.selected, rows);
        if let Nav::Left | Nav::Right = nav {
            (self.shown, self.selected) = (neighbour(self.shown, self.count, nav == Nav::Right), 0);
        }
        if nav == Nav::Other { leave(event, app) } else { Next::Stay }
    }

    pub fn heading(&self, title: &str) -> Vec<ListRow> {
        let title = ListRow::new(title, format!("< {}/{} >", self.shown + 1, self.count));
        vec![ListRow { tone: Tone::Strong, ..title }, ListRow::blank()]
    }
}

/// A row whose value Left and Right change.
pub fn choice_row(label: &str, value: &str, is_selected: bool) -> ListRow {
    ListRow::new(label, if is_selected { format!("< {value} >") } else { format!("{value}  ") })
}
