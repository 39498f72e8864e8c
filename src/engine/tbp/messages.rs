//! The messages, one on each line as JSON.

use std::io::{self, BufRead, Read, Write};

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::engine::{Placement, Shapes};
use crate::game::location::Location;
use crate::game::{Kind, Spin, WIDTH};
use crate::support::text::decode;

const LONGEST_LINE: u64 = 1 << 20;
/// How a board spells a cell of garbage.
pub const GARBAGE: char = 'G';

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    Rules { randomizer: Optional<String> },
    Start(Lenient<Start>),
    Play { r#move: Lenient<TbpMove> },
    NewPiece { piece: Lenient<Kind> },
    Suggest,
    Stop,
    Quit,
}

#[derive(Serialize, Deserialize, strum::EnumDiscriminants)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum_discriminants(name(Reply), derive(strum::Display), strum(serialize_all = "snake_case"))]
pub enum FromBot {
    Info(Lenient<Info>),
    Ready,
    Suggestion { moves: Option<Vec<Lenient<TbpMove>>>, move_info: Optional<MoveInfo> },
    Error { reason: Option<String> },
}

/// A part that may be malformed without the whole message being passed over.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Lenient<T> {
    Valid(T),
    #[serde(skip_serializing)]
    Malformed(IgnoredAny),
}

/// A part that may be missing too.
pub type Optional<T> = Option<Lenient<T>>;

impl<T> Lenient<T> {
    pub fn valid(self) -> Option<T> {
        if let Lenient::Valid(part) = self { Some(part) } else { None }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Info {
    pub name: String,
    pub version: String,
    pub author: String,
    pub features: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MoveInfo {
    pub nodes: u64,
    pub nps: f64,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Start {
    pub hold: Optional<Kind>,
    /// The current piece first.
    pub queue: Vec<Kind>,
    pub combo: Optional<u64>,
    pub back_to_back: Optional<bool>,
    /// The floor's row first.
    pub board: Vec<[Optional<char>; WIDTH as usize]>,
    #[serde(skip_deserializing)]
    pub randomizer: SevenBag,
}

#[derive(Default, PartialEq, Serialize)]
#[serde(tag = "type", rename = "seven_bag")]
pub struct SevenBag {
    pub bag_state: Vec<Kind>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TbpMove {
    location: Location,
    pub spin: Optional<Spin>,
}

impl TbpMove {
    pub fn of(shapes: &Shapes, placement: Placement) -> TbpMove {
        TbpMove {
            location: Location::of(&shapes.piece(placement)),
            spin: Some(Lenient::Valid(placement.spin)),
        }
    }

    /// None if it is outside the board.
    pub fn placement(self, shapes: &Shapes) -> Option<Placement> {
        let at = Some(self.location).filter(|at| (0..40).contains(&at.x) && (0..40).contains(&at.y))?;
        let spin = self.spin.and_then(Lenient::valid).filter(|_| at.kind == Kind::T);
        shapes.covering(at.kind, at.place(), spin.unwrap_or(Spin::None))
    }
}

/// Lines that are no message are passed over, as the protocol asks of unknown ones.
pub fn read<T: DeserializeOwned>(mut source: impl BufRead) -> impl Iterator<Item = T> {
    let lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        (&mut source).take(LONGEST_LINE).read_until(b'\n', &mut line).ok()?;
        Some(line).filter(|line| !line.is_empty())
    });
    lines.filter_map(|line| serde_json::from_str(&decode(&line)).ok())
}

pub fn write(out: &mut dyn Write, message: &impl Serialize) -> io::Result<()> {
    out.write_all((serde_json::to_string(message)? + "\n").as_bytes())?;
    out.flush()
}
