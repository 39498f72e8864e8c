// TRANSITIONAL: `Remark` is the old form of `LineError`, and `in_file` that of `FileError`. Remove this file
// when nothing uses them.
#![allow(dead_code)]

use std::fmt::Display;
use std::path::Path;

use crate::support::error::{FileError, LineError};

/// Returns `file: cause`, with control codes escaped.
pub fn in_file(path: &Path, cause: impl Display) -> String {
    FileError::<String>::new(path, cause.to_string()).to_string()
}

/// An error or a warning about one line of a file.
#[derive(Debug, PartialEq, Eq)]
pub struct Remark {
    pub line: usize,
    pub cause: String,
}

impl Remark {
    pub fn new(line: usize, cause: impl Into<String>) -> Remark {
        Remark { line, cause: cause.into() }
    }

    /// Returns `file:line: cause`, with control codes escaped.
    pub fn in_file(&self, path: &Path) -> String {
        LineError::<&str>::new(self.line, self.cause.as_str()).in_file(path).to_string()
    }
}

impl<E: Display> From<LineError<E>> for Remark {
    fn from(error: LineError<E>) -> Remark {
        Remark::new(error.line, error.cause.to_string())
    }
}
