//! Prints a subcommand's result on standard output, and its warnings on standard error.
//!
//! Printing the result is a subcommand's last step, so the functions that do it return a [`CommandResult`]:
//! the exit status, or the error to report.

use std::cell::Cell;
use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, IsTerminal, Write};

use serde::Serialize;

use super::{CliError, CommandResult};
use crate::app::SUCCESS_STATUS;
use crate::support::text::is_control_code;

/// Prints a value as one line of JSON. The keys of its objects are in alphabetical order.
pub fn print_json(value: &impl Serialize) -> CommandResult {
    // Converting to `serde_json::Value` first is what sorts the keys.
    let json = serde_json::to_value(value)?.to_string();
    // serde_json escapes only the control codes below U+0020, but a terminal also acts on others, such as
    // U+009B, which starts an escape sequence.
    let mut escaped = String::new();
    for character in json.chars() {
        if is_control_code(character) {
            for code_unit in character.encode_utf16(&mut [0; 2]) {
                escaped += &format!("\\u{code_unit:04x}");
            }
        } else {
            escaped.push(character);
        }
    }
    print(escaped)
}

/// Prints the text and a line ending.
pub fn print(text: impl Display) -> CommandResult {
    write_stdout(|stdout| writeln!(stdout, "{text}"))
}

/// Calls `write` with buffered standard output, and flushes it.
pub fn write_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> CommandResult {
    let mut stdout = BufWriter::new(io::stdout().lock());
    let result = write(&mut stdout).and_then(|()| stdout.flush());
    match result {
        Ok(()) => Ok(SUCCESS_STATUS),
        // A program such as `head` closes the pipe when it has read enough, which is not a failure.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(SUCCESS_STATUS),
        Err(error) => Err(CliError::CannotWriteOutput(error)),
    }
}

/// Prints a warning or an error message on standard error, after the program's name.
pub fn print_warning(message: impl Display) {
    // Unlike `eprintln!`, this does not panic if the terminal has closed.
    let _ = writeln!(io::stderr(), "modoki: {message}");
}

pub fn print_warnings(messages: impl IntoIterator<Item = impl Display>) {
    for message in messages {
        print_warning(message);
    }
}

/// A line on standard error that shows how far a long task has come. It is shown only on a terminal.
pub struct ProgressLine {
    is_terminal: bool,
    /// The width of the text that is on the line now.
    shown_width: Cell<usize>,
}

impl ProgressLine {
    pub fn new() -> ProgressLine {
        ProgressLine { is_terminal: io::stderr().is_terminal(), shown_width: Cell::new(0) }
    }

    /// Replaces the line with `text`, which must be ASCII.
    pub fn show(&self, text: &str) {
        let width = self.shown_width.replace(text.len()).max(text.len());
        if self.is_terminal && width > 0 {
            let _ = write!(io::stderr(), "\r{text:width$}\r");
        }
    }

    pub fn erase(&self) {
        self.show("");
    }
}
