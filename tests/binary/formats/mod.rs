//! Tests of the file formats that the program reads and writes. None of them needs a terminal.
//!
//! - [`fumen_review`] checks the review of a game that is given as a fumen.
//! - [`golden`] checks that files saved by earlier releases still read the same. These are replays, which
//!   hold a game's inputs, and records, which hold its result.
//! - [`import_export`] checks the formats that are shared with other programs.

mod fumen_review;
mod golden;
mod import_export;
