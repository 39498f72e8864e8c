//! Reads and writes the [`Step`]s of an imported game, which are event lines of a replay file.
//!
//! A position is three numbers: the column and the row of the top left corner of the piece's 4x4 sprite, and
//! the number of clockwise quarter rotations.
//!
//! | after the tick | meaning |
//! |---|---|
//! | `spawn 3 -3 0` | The next piece appears at this position. |
//! | `swap 3 -3 0` | The piece goes into hold, and the other one appears at this position. |
//! | `move 2 -1 1` | The piece is now at this position. |
//! | `lock 2 17 2 spin=full attack=4 cancels=3` | The piece locks. Each named value can be left out. |
//! | `incoming 4` | An attack of 4 rows begins to wait. |
//! | `rise 7` | One row of garbage rises, with its hole in column 7. |
//! | `gravity 833333` | A piece now takes this many microseconds to fall one row. |
//! | `level 3`, `score 1200` | The level or the score is now this. |
//! | `win`, `lose` | The game ends. |

use std::fmt::{self, Formatter};
use std::str::SplitWhitespace;

use super::ParseError;
use crate::game::imported::{LockStep, PiecePosition, Step};
use crate::game::{BUFFER_ROWS, HEIGHT, SPRITE_SIZE, Spin, WIDTH};
use crate::support::names;
use crate::support::text::parse_number_in_range;

/// Parses a step, given its first word and an iterator over the others. Returns `None`, and reads no further
/// word, if the first word does not name a step.
pub(super) fn parse_step(first_word: &str, words: &mut SplitWhitespace) -> Result<Option<Step>, ParseError> {
    let name = first_word.to_ascii_lowercase();
    let step = match name.as_str() {
        "spawn" => Step::Spawn(parse_position(words)?),
        "swap" => Step::Hold(parse_position(words)?),
        "move" => Step::Move(parse_position(words)?),
        "lock" => Step::Lock(parse_lock(words)?),
        "incoming" => Step::Incoming(parse_number_in_range(&name, next_word(words), 1..=u8::MAX)?),
        "rise" => {
            let columns = 0..=WIDTH as u8 - 1;
            Step::Rise { hole_column: parse_number_in_range("a hole's column", next_word(words), columns)? }
        }
        "gravity" => {
            let microseconds_per_row = parse_number_in_range(&name, next_word(words), 1..=u32::MAX)?;
            Step::Gravity { microseconds_per_row }
        }
        "level" => Step::Level(parse_number_in_range(&name, next_word(words), 1..=u16::MAX)?),
        "score" => Step::Score(parse_number_in_range(&name, next_word(words), 0..=u32::MAX)?),
        "win" => Step::Win,
        "lose" => Step::Lose,
        _ => return Ok(None),
    };
    Ok(Some(step))
}

/// Returns the next word, or an empty one, for which the error then says what number was expected.
fn next_word<'a>(words: &mut SplitWhitespace<'a>) -> &'a str {
    words.next().unwrap_or_default()
}

fn parse_position(words: &mut SplitWhitespace) -> Result<PiecePosition, ParseError> {
    // A sprite can reach into the walls with the part that has no cells.
    let columns = -SPRITE_SIZE as i8..=WIDTH as i8;
    let rows = -(BUFFER_ROWS + SPRITE_SIZE) as i8..=HEIGHT as i8;
    let x = parse_number_in_range("a piece's column", next_word(words), columns)?;
    let y = parse_number_in_range("a piece's row", next_word(words), rows)?;
    let orientation = parse_number_in_range("a piece's rotation", next_word(words), 0..=3)?;
    Ok(PiecePosition { x, y, orientation })
}

fn parse_lock(words: &mut SplitWhitespace) -> Result<LockStep, ParseError> {
    let position = parse_position(words)?;
    let mut lock = LockStep { position, spin: Spin::None, attack: None, cancelled_rows: 0 };
    for word in words {
        let (name, value) = word.split_once('=').unwrap_or_default();
        match name.to_ascii_lowercase().as_str() {
            "spin" => lock.spin = names::parse("spin", value)?,
            "attack" => lock.attack = Some(parse_number_in_range(name, value, 0..=u8::MAX)?),
            "cancels" => lock.cancelled_rows = parse_number_in_range(name, value, 0..=u8::MAX)?,
            _ => return Err(ParseError::ExtraWord { word: word.to_owned() }),
        }
    }
    Ok(lock)
}

/// Writes a step as [`parse_step`] reads it.
pub(super) fn write_step(step: Step, formatter: &mut Formatter) -> fmt::Result {
    match step {
        Step::Spawn(position) => write_position("spawn", position, formatter),
        Step::Hold(position) => write_position("swap", position, formatter),
        Step::Move(position) => write_position("move", position, formatter),
        Step::Lock(lock) => write_lock(lock, formatter),
        Step::Incoming(rows) => write!(formatter, "incoming {rows}"),
        Step::Rise { hole_column } => write!(formatter, "rise {hole_column}"),
        Step::Gravity { microseconds_per_row } => write!(formatter, "gravity {microseconds_per_row}"),
        Step::Level(level) => write!(formatter, "level {level}"),
        Step::Score(score) => write!(formatter, "score {score}"),
        Step::Win => formatter.write_str("win"),
        Step::Lose => formatter.write_str("lose"),
    }
}

fn write_position(name: &str, position: PiecePosition, formatter: &mut Formatter) -> fmt::Result {
    write!(formatter, "{name} {} {} {}", position.x, position.y, position.orientation)
}

fn write_lock(lock: LockStep, formatter: &mut Formatter) -> fmt::Result {
    write_position("lock", lock.position, formatter)?;
    if lock.spin != Spin::None {
        write!(formatter, " spin={}", <&str>::from(lock.spin))?;
    }
    if let Some(attack) = lock.attack {
        write!(formatter, " attack={attack}")?;
    }
    if lock.cancelled_rows > 0 {
        write!(formatter, " cancels={}", lock.cancelled_rows)?;
    }
    Ok(())
}
