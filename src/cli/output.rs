//! What a command prints, and how it ends.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Write};

use serde::Serialize;

use crate::game::{Kind, Piece};
use crate::support::text::is_code;

/// The exit status, or why the command could not be carried out.
pub type CommandResult = Result<u8, String>;

#[derive(clap::Args)]
pub struct Json {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Serialize)]
pub struct PieceJson {
    kind: Kind,
    /// Each is a column and a row.
    cells: [[i32; 2]; 4],
}

impl From<Piece> for PieceJson {
    fn from(piece: Piece) -> PieceJson {
        PieceJson { kind: piece.kind, cells: piece.place().map(|cell| [cell.x, cell.y]) }
    }
}

/// The keys of its objects come in alphabetical order.
pub fn print_json(value: &impl Serialize) -> CommandResult {
    let json = serde_json::to_value(value).map_err(|error| error.to_string())?.to_string();
    // JSON itself escapes only the first 32 control codes.
    let spell = |c: char| if is_code(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    print(json.chars().map(spell).collect::<String>())
}

pub fn print(text: impl Display) -> CommandResult {
    write_out(|out| writeln!(out, "{text}"))
}

/// A reader that has seen enough and left, like `head`, is no failure.
pub fn write_out(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> CommandResult {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(0),
        result => result.map(|()| 0).map_err(|error| format!("cannot write the output: {error}")),
    }
}

pub fn warn(troubles: impl IntoIterator<Item = impl Display>) {
    for trouble in troubles {
        let _ = writeln!(io::stderr(), "modoki: {trouble}");
    }
}
