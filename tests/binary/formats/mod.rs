//! Tests of the file formats that the program reads and writes. None of them needs a terminal.
//!
//! - [`golden`] checks that files saved by earlier releases still read the same. These are replays, which
//!   hold a game's inputs, and records, which hold its result.
//! - [`import_export`] checks the formats that are shared with other programs.

mod golden;
mod import_export;
