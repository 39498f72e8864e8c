//! The keys of every list: arrows, Enter and Esc, which work on any keyboard layout.

use super::Next;
use crate::app::context::App;
use crate::config::Command;
use crate::support::names::neighbour;
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::{ListRow, Tone};

const PAGE: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nav {
    /// The key moved the selection, or is none that a screen should act on.
    Nothing,
    Sideways {
        forward: bool,
    },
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
        Code::Left | Code::Right => return Nav::Sideways { forward: event.key.code == Code::Right },
        _ if !event.is_fresh() => return Nav::Nothing,
        Code::Enter => return Nav::Enter,
        _ => return Nav::Other,
    };
    Nav::Nothing
}

/// What a key does that a screen has no other use for: Esc goes back, and the key to quit quits.
pub fn leave(event: KeyEvent, app: &App) -> Next {
    match app.config.keys.command(event.key) {
        _ if !event.is_fresh() => Next::Stay,
        _ if event.key.code == Code::Esc => Next::Back,
        Some(Command::Quit) => Next::Quit,
        _ => Next::Stay,
    }
}

/// The top of one of several sheets, between which Left and Right turn.
pub fn sheet_heading(title: &str, shown: usize, sheets: usize) -> Vec<ListRow> {
    let title = ListRow::new(title, format!("< {}/{sheets} >", shown + 1));
    vec![ListRow { tone: Tone::Strong, ..title }, ListRow::new("", "")]
}

/// A row whose value Left and Right change.
pub fn choice_row(label: &str, value: &str, is_selected: bool) -> ListRow {
    ListRow::new(label, if is_selected { format!("< {value} >") } else { format!("{value}  ") })
}
