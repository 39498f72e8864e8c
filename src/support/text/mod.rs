//! Helpers for text that is read from files or shown to the user.
//!
//! - [`input`] decodes the bytes of a file and parses numbers in it.
//! - [`escape`] makes untrusted text safe to print on a terminal.
//! - [`invisible`] says which characters are unsafe.
//! - [`mod@clusters`] splits text into what a reader sees as characters.
//! - [`width`] measures text in terminal columns, and [`wrapping`] breaks it into lines.
//! - [`mod@format`] turns numbers, times and messages into text for the user.
//! - [`hash`] computes a short checksum of a text.

mod clusters;
mod escape;
mod format;
mod hash;
mod input;
mod invisible;
#[cfg(test)]
pub mod tests;
mod width;
mod wrapping;

pub use clusters::{clusters, count_clusters, erase_last, is_mark, is_simple, is_simple_text, push_bounded};
pub use escape::{printable, quoted};
pub use format::{
    capitalise, count_with_noun, format_clock, format_ratio, per_minute, per_second, percent, to_sentence,
    with_commas,
};
pub use hash::{checksum, long_checksum};
pub use input::{NumberError, decode, parse_milliseconds, parse_number_in_range};
pub use invisible::{is_control_code, is_printable_after};
pub use width::{DisplayedCluster, display_width, fitting_prefix, pad_to_width, without_disputed_parts};
pub use wrapping::wrap;
