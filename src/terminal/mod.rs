//! Input from the terminal and output to it. This is the only module that uses crossterm.
//!
//! At start-up, [`check_usable`] makes sure that there is a usable terminal, and [`take_over`] switches it to
//! raw mode and the alternate screen. [`restore`] undoes that. It can be called from any thread, also after a
//! panic.
//!
//! Input arrives as [`TerminalEvent`]s. The main loop sleeps in [`Reader::wait`] until there is one. On Unix
//! the reader decodes the terminal's bytes itself, and on Windows crossterm does. A key is reported as a
//! [`RawKey`], which the application then resolves to the [`Key`] that the player's bindings refer to.
//! Signals arrive through [`watch_signals`].
//!
//! For output, the [`Painter`] compares each frame with the previous one, and produces the escape sequences
//! that redraw the changed cells. [`write_frame`] sends those without blocking.
//!
//! Start reading at [`event`] for the types, then at [`reader`] for input and [`paint`] for output.

#[cfg(unix)]
mod decode;
mod event;
mod key;
mod keyboard;
mod modes;
#[cfg(unix)]
mod mouse_report;
mod output;
mod paint;
#[cfg(unix)]
mod poll;
mod probe;
#[cfg_attr(not(unix), path = "reader_windows.rs")]
mod reader;
#[cfg(unix)]
mod sequence;
#[cfg_attr(not(unix), path = "signals_windows.rs")]
mod signals;
#[cfg(all(test, unix))]
pub mod tests;

pub use event::{
    KeyEvent, KeyEventKind, MAX_PASTE_BYTES, Modifiers, MouseAction, MouseButton, MouseEvent, Paste, RawKey,
    TerminalEvent,
};
pub use key::{Key, KeyCode};
pub use keyboard::KeyboardSupport;
pub use modes::{copy_to_clipboard, restore, set_mouse_reporting, take_over, write_frame};
pub use output::{output_stalled_since, wait_for_pending_output, write_pending_output};
pub use paint::Painter;
pub use probe::{UnusableTerminal, check_usable, display_capabilities, keyboard_support, size};
pub use reader::{Reader, Waker};
pub use signals::{request_suspend, suspend_process, watch_signals};
