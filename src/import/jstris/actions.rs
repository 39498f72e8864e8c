//! Parses the actions of a Jstris replay.
//!
//! They are a stream of bits in base64. Each action is a time of 12 bits and a code of 4 bits, and some codes
//! are followed by further bits.

use std::time::Duration;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::bit_reader::BitReader;
use crate::game::rotation::Rotation;
use crate::game::{Point, WIDTH};
use crate::import::ImportError;
use crate::import::limits::MAX_TOTAL_TIME;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

const TIME_BITS: u32 = 12;
const CODE_BITS: u32 = 4;
const IDLE_TIME_BITS: u32 = 16;
/// An action's time is in milliseconds modulo this number.
pub const TIME_MODULUS: u64 = 4094;
/// This time marks the end of the stream.
const END_OF_STREAM: u32 = 4095;
/// The only kind of auxiliary action that a supported game has.
const IDLE_KIND: u32 = 0;

pub struct TimedAction {
    pub time: Duration,
    pub action: Action,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    /// A move key is pressed, and moves the piece by one column in this direction.
    Tap(Point),
    /// A held key moves the piece by one column.
    Repeat(Point),
    /// A held key moves the piece as far as it can go.
    RepeatToWall(Point),
    Rotate(Rotation),
    HardDrop,
    /// The soft drop key is pressed or released.
    ToggleSoftDrop,
    /// Gravity lowers the piece.
    Fall,
    Hold,
    Garbage {
        rows: u32,
        hole_column: usize,
    },
    /// The bar that shows waiting garbage changes, which has no effect on the board.
    GarbageBar,
    /// A long time passes without any action.
    Idle,
}

pub fn parse(encoded: &str) -> Result<Vec<TimedAction>, ImportError> {
    let bytes =
        BASE64.decode(encoded).map_err(|_| ImportError::damaged("its actions are not valid base64"))?;
    let mut bits = BitReader::new(&bytes, u8::BITS as usize);
    let mut actions = Vec::new();
    let mut milliseconds: u64 = 0;
    while bits.remaining_bits() >= (TIME_BITS + CODE_BITS) as usize {
        let short_time = read(&mut bits, TIME_BITS)?;
        if short_time == END_OF_STREAM {
            break;
        }
        // The action happens at the next moment that has this short time.
        milliseconds += (u64::from(short_time) + TIME_MODULUS - milliseconds % TIME_MODULUS) % TIME_MODULUS;

        let action = read_action(&mut bits)?;
        if action == Action::Idle {
            milliseconds += u64::from(read(&mut bits, IDLE_TIME_BITS)?);
        }
        let time = Duration::from_millis(milliseconds);
        if time > MAX_TOTAL_TIME {
            return Err(ImportError::TooLong);
        }
        actions.push(TimedAction { time, action });
    }
    Ok(actions)
}

fn read(bits: &mut BitReader, bit_count: u32) -> Result<u32, ImportError> {
    bits.read(bit_count).ok_or(ImportError::Truncated)
}

/// Reads an action's code and the bits that follow it, apart from the length of idle time.
fn read_action(bits: &mut BitReader) -> Result<Action, ImportError> {
    Ok(match read(bits, CODE_BITS)? {
        0 => Action::Tap(Point::LEFT),
        1 => Action::Tap(Point::RIGHT),
        2 => Action::RepeatToWall(Point::LEFT),
        3 => Action::RepeatToWall(Point::RIGHT),
        4 => Action::Rotate(Rotation::CounterClockwise),
        5 => Action::Rotate(Rotation::Clockwise),
        6 => Action::Rotate(Rotation::By180),
        7 => Action::HardDrop,
        8 => Action::ToggleSoftDrop,
        9 => Action::Fall,
        10 => Action::Hold,
        11 => {
            let rows = read(bits, 5)?;
            let hole_column = read(bits, 4)? as usize;
            if hole_column >= WIDTH as usize {
                return Err(ImportError::damaged("a row of garbage has its hole outside the board"));
            }
            Action::Garbage { rows, hole_column }
        }
        12 => return Err(ImportError::unsupported("a game with solid rows of garbage")),
        13 => {
            let _waiting_rows = read(bits, 5)?;
            Action::GarbageBar
        }
        14 => Action::Repeat(if read(bits, 1)? == 1 { Point::RIGHT } else { Point::LEFT }),
        _ => {
            if read(bits, 4)? != IDLE_KIND {
                return Err(ImportError::unsupported(
                    "a game whose pieces or board were changed during play",
                ));
            }
            Action::Idle
        }
    })
}
