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

pub use escape::{is_control_code, printable, quoted};
pub use format::{
    count_with_noun, format_clock, format_ratio, per_minute, per_second, percent, to_sentence, with_commas,
    wrap,
};
pub use hash::checksum;
pub use input::{NumberError, decode, parse_number_in_range};
