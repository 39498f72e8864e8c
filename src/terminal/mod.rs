//! The only crossterm: set-up and restore, events in, changed cells out.

mod key;
mod keyboard;
mod paint;
#[cfg_attr(not(unix), path = "signals_windows.rs")]
mod signals;

use std::env;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use crossterm::event::{
    DisableBracketedPaste, DisableFocusChange, EnableBracketedPaste, EnableFocusChange,
    KeyboardEnhancementFlags as Flags, PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{Command, cursor};

pub use key::{Code, Key, KeyEvent, Stroke};
pub use keyboard::read_keys;
pub use paint::Painter;
pub use signals::{stop, suspend, watch_hang_up, watch_signals};

use crate::view::{Abilities, Canvas, Depth, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
pub enum Event {
    Key(KeyEvent),
    Resized,
    FocusLost,
    /// The process is asked to stop until the shell brings it back.
    Stop,
    Continued,
    /// A signal or a closed window ends the program, with this exit status.
    Terminated(u8),
}

/// Global, so that a panic on any thread can put the terminal back.
static ENTERED: AtomicBool = AtomicBool::new(false);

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
    Abilities {
        depth,
        unicode: cfg!(windows) || locale.is_some_and(|name| name.replace('-', "").contains("utf8")),
    }
}

pub fn size() -> Size {
    // No screen is larger, and a canvas of 65,535 squared would not fit in memory.
    const LARGEST: u16 = 1000;
    // On Unix `size` would run `tput` for a window of 0x0.
    let asked = if cfg!(unix) {
        terminal::window_size().map(|size| (size.columns, size.rows))
    } else {
        terminal::size()
    };
    match asked {
        Ok((width @ 1.., height @ 1..)) => {
            Size { width: width.min(LARGEST).into(), height: height.min(LARGEST).into() }
        }
        _ => Size { width: 80, height: 24 },
    }
}

fn ansi(command: impl Command) -> String {
    let mut text = String::new();
    command.write_ansi(&mut text).map_or_else(|_| String::new(), |()| text)
}

/// Frames hold no line break, so the line buffer passes each on in one write.
fn send(text: &str) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_bytes()).and_then(|()| out.flush())
}

/// Puts the terminal back as it was. It may be gone, so failures are of no use to anyone.
pub fn leave() {
    if ENTERED.swap(false, Ordering::SeqCst) {
        // The alternate screen has its own stack of keyboard flags: pop before leaving it.
        let modes = [
            if cfg!(unix) { ansi(PopKeyboardEnhancementFlags) } else { String::new() },
            ansi(DisableBracketedPaste),
            ansi(DisableFocusChange),
            paint::RESET.to_owned(),
            ansi(EnableLineWrap),
            // Where there is no alternate screen, the shell goes on below the board.
            ansi(cursor::MoveTo(0, size().height as u16 - 1)) + "\r\n",
            ansi(LeaveAlternateScreen),
            ansi(cursor::Show),
        ];
        let _ = send(&modes.concat());
        let _ = terminal::disable_raw_mode();
    }
}

/// The game's hold on the terminal, which ends when this is dropped.
#[derive(Default)]
pub struct Terminal {
    painter: Painter,
}

impl Terminal {
    /// Also after a stop, when the shell has reset modes that crossterm believes are still set.
    pub fn enter(&mut self) -> io::Result<()> {
        leave();
        terminal::enable_raw_mode()?;
        ENTERED.store(true, Ordering::SeqCst);
        self.forget_screen();
        // Pushed blind: asking blocks for 2 s on a silent terminal. Without the last flag Enter comes twice.
        let flags = Flags::DISAMBIGUATE_ESCAPE_CODES
            | Flags::REPORT_EVENT_TYPES
            | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
        let modes = [
            ansi(EnterAlternateScreen),
            if cfg!(unix) { ansi(PushKeyboardEnhancementFlags(flags)) } else { String::new() },
            ansi(DisableLineWrap),
            ansi(EnableFocusChange),
            ansi(EnableBracketedPaste),
        ];
        send(&modes.concat())
    }

    /// The next frame is drawn whole.
    pub fn forget_screen(&mut self) {
        self.painter = Painter::default();
    }

    pub fn show(&mut self, canvas: &Canvas) -> io::Result<()> {
        match self.painter.paint(canvas) {
            frame if frame.is_empty() || !ENTERED.load(Ordering::SeqCst) => Ok(()),
            frame => send(frame),
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        leave();
    }
}
