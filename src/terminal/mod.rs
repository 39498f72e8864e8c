//! The only crossterm: set-up and restore, keys in, changed cells out.

mod key;
mod keyboard;
mod modes;
mod paint;
mod probe;
#[cfg_attr(not(unix), path = "signals_windows.rs")]
mod signals;

pub use key::{Code, Key, KeyEvent, Stroke, TerminalEvent};
pub use modes::{enter, leave, show};
pub use probe::{abilities, check, size};
pub use signals::{stop, suspend, watch_hang_up, watch_signals};
pub use {keyboard::read_keys, paint::Painter};
