//! Tests of the file formats that the program reads and writes. None of them needs a terminal.
//!
//! - [`golden`] checks that replays and records saved by earlier releases still read the same.
//! - [`import_export`] checks the formats that are shared with other programs.

mod golden;
mod import_export;
