//! Helpers for text that is read from files or shown to the user.
//!
//! - [`input`] decodes the bytes of a file and parses numbers in it.
//! - [`escape`] makes untrusted text safe to print on a terminal.
//! - [`mod@format`] turns numbers, times and messages into text for the user.
//! - [`hash`] computes a short checksum of a text.

mod escape;
mod format;
mod hash;
mod input;

pub use escape::{is_code, printable, quoted};
pub use format::{clock, counted, per_minute, per_second, percent, ratio, sentence, wrap};
pub use hash::fingerprint;
pub use input::{NumberError, decode, whole_number};
