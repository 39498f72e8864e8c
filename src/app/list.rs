//! The keys of every list: arrows, Enter and Esc, which work on any keyboard layout.

use super::{App, Next};
use crate::config::Command;
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::{Row, Tone};

pub use crate::support::names::neighbour;

const PAGE: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Nav {
    Nothing,
    Side {
        forward: bool,
    },
    Enter,
    Back,
    /// A fresh key that lists have no use for.
    Other,
}

/// Moves the selection, or says what else the key asks for.
pub fn navigate(event: KeyEvent, selected: &mut usize, length: usize) -> Nav {
    let (length, last) = (length.max(1), length.saturating_sub(1));
    *selected = match event.key.code {
        _ if event.stroke == Stroke::Release => return Nav::Nothing,
        Code::Up => (*selected + last) % length,
        Code::Down => (*selected + 1) % length,
        Code::PageUp => selected.saturating_sub(PAGE),
        Code::PageDown => (*selected + PAGE).min(last),
        Code::Home => 0,
        Code::End => last,
        Code::Left | Code::Right => return Nav::Side { forward: event.key.code == Code::Right },
        _ if !event.is_fresh() => return Nav::Nothing,
        Code::Enter => return Nav::Enter,
        Code::Esc => return Nav::Back,
        _ => return Nav::Other,
    };
    Nav::Nothing
}

/// What a key does that a list screen has left over.
pub fn leave(nav: Nav, event: KeyEvent, app: &App) -> Next {
    match nav {
        Nav::Back => Next::Back,
        Nav::Other if app.config.keys.command(event.key) == Some(Command::Quit) => Next::Quit,
        _ => Next::Stay,
    }
}

/// The same for a fresh key on a screen that is no list.
pub fn leave_by(event: KeyEvent, app: &App) -> Next {
    leave(if event.key.code == Code::Esc { Nav::Back } else { Nav::Other }, event, app)
}

/// The labels of Left and Right, and of Up and Down.
pub fn arrows(app: &App) -> (&'static str, &'static str) {
    if app.look.unicode() { ("← →", "↑ ↓") } else { ("<- ->", "up down") }
}

/// The top of one of several sheets, between which Left and Right turn.
pub fn sheet_heading(title: &str, shown: usize, sheets: usize) -> Vec<Row> {
    vec![
        Row { tone: Tone::Strong, ..Row::new(title, format!("< {}/{sheets} >", shown + 1)) },
        Row::new("", ""),
    ]
}

/// A row whose value Left and Right change.
pub fn choice_row(label: &str, value: String, is_selected: bool) -> Row {
    Row::new(label, if is_selected { format!("< {value} >") } else { format!("{value}  ") })
}
