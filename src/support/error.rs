//! Wrappers that add a file name, a line number or both to another error, which they call the `cause`.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use super::text::printable;

/// An error or a warning about one line of a text. The caller adds the file with [`LineError::in_file`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct LineError<E> {
    /// The number of the line, counted from 1.
    pub line: usize,
    pub cause: E,
}

impl<E> LineError<E> {
    pub fn new(line: usize, cause: impl Into<E>) -> LineError<E> {
        LineError { line, cause: cause.into() }
    }

    /// Adds the path of the file that the line is in.
    pub fn in_file(self, path: &Path) -> FileError<E> {
        FileError { path: path.to_owned(), line: Some(self.line), cause: self.cause }
    }
}

/// An error or a warning about a file.
///
/// It is displayed as `file: cause` or `file:line: cause`. Control codes in the path and in the cause are
/// escaped, so the message is safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FileError<E> {
    /// The path of the file. `-` stands for standard input.
    pub path: PathBuf,
    /// The number of the line, counted from 1, or `None` if the error is about the whole file.
    pub line: Option<usize>,
    pub cause: E,
}

impl<E> FileError<E> {
    /// Creates an error about a whole file.
    pub fn new(path: &Path, cause: impl Into<E>) -> FileError<E> {
        FileError { path: path.to_owned(), line: None, cause: cause.into() }
    }
}

impl<E: Display> Display for FileError<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_standard_input = self.path == Path::new("-");
        let name = if is_standard_input { "standard input".into() } else { self.path.to_string_lossy() };
        let message = match self.line {
            Some(line) => format!("{name}:{line}: {}", self.cause),
            None => format!("{name}: {}", self.cause),
        };
        formatter.write_str(&printable(&message))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_names_the_file_and_the_line_and_escapes_control_codes() {
        let error: FileError<&str> = LineError::new(3, "bad \x1b[2J").in_file(Path::new("a.replay"));
        assert_eq!(error.to_string(), r"a.replay:3: bad \u{1b}[2J");
    }

    #[test]
    fn a_dash_is_called_standard_input() {
        let error: FileError<&str> = FileError::new(Path::new("-"), "it is empty");
        assert_eq!(error.to_string(), "standard input: it is empty");
    }
}
