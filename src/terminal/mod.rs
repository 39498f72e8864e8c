//! The only crossterm: set-up and restore, keys in, changed cells out.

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
    Button, Gesture, KeyEvent, LONGEST_PASTE, Modifiers, MouseEvent, Pasted, RawKey, Stroke, TerminalEvent,
};
pub use key::{Code, Key};
pub use modes::{copy, report_mouse, restore, take_over, write_frame};
pub use output::{drain_backlog, flush_backlog, stalled_since};
pub use probe::{abilities, check, keyboard, size};
pub use reader::{Reader, Waker};
pub use signals::{request_suspend, stop_process, watch_signals};
pub use {keyboard::Keyboard, paint::Painter};
