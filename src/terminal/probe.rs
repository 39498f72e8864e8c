//! What the terminal is and can do.

use std::env;
use std::io::{self, IsTerminal};

use crossterm::terminal::{self, window_size};

use super::Keyboard;
use crate::view::{Abilities, Depth, Size};

/// Says why the game cannot be shown here, if it cannot.
pub fn check() -> Result<(), String> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err("the game needs a terminal, but its input or output is redirected".to_owned());
    }
    if variable("TERM") == "dumb" {
        return Err("the game needs a terminal that can move its cursor, but TERM is dumb".to_owned());
    }
    #[cfg(windows)]
    if !crossterm::ansi_support::supports_ansi() {
        return Err("the game needs a terminal with escape sequences, such as Windows Terminal".to_owned());
    }
    Ok(())
}

fn variable(name: &str) -> String {
    env::var_os(name).unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn abilities() -> Abilities {
    let term = variable("TERM");
    let depth = if !variable("NO_COLOR").is_empty() || term.starts_with("vt") && !term.starts_with("vte") {
        Depth::Mono
    } else if ["linux", "ansi", "cons25"].iter().any(|basic| term.starts_with(basic)) {
        Depth::Basic
    } else {
        Depth::Full
    };
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"].map(variable).into_iter().find(|locale| !locale.is_empty());
    let unicode = cfg!(windows) || locale.is_some_and(|name| name.replace('-', "").contains("utf8"));
    Abilities { depth, unicode }
}

/// What is known before any key has come.
pub fn keyboard() -> Keyboard {
    let term = variable("TERM");
    let is_linux_console = term.starts_with("linux");
    let is_known_by_name = ["xterm-kitty", "xterm-ghostty", "foot"].contains(&term.as_str());
    if cfg!(windows) {
        Keyboard::WINDOWS
    } else {
        Keyboard { is_linux_console, is_known_by_name, ..Keyboard::default() }
    }
}

pub fn size() -> Size {
    // No screen is larger, and a canvas of 65,535 squared would not fit in memory.
    const LARGEST: u16 = 1000;
    // On Unix `size` would run `tput` for a window of 0x0.
    let asked =
        if cfg!(unix) { window_size().map(|size| (size.columns, size.rows)) } else { terminal::size() };
    match asked {
        Ok((width @ 1.., height @ 1..)) => Size::new(width.min(LARGEST).into(), height.min(LARGEST).into()),
        _ => Size::new(80, 24),
    }
}
