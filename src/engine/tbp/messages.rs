//! The messages of TBP, the community's protocol between a falling-block game and a bot, and their encoding.
//! This program can take either role: it runs external bots, and it offers its own bot, the *engine*.
//!
//! Each message is one line of JSON. The names of the variants and fields here are the protocol's spelling,
//! so they must not be changed.

use std::io::{self, BufRead, Read, Write};
use std::iter;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::engine::{Placement, ShapeTable};
use crate::game::srs_location::SrsLocation;
use crate::game::{PieceKind, Spin, WIDTH};
use crate::support::text::decode;

/// The most bytes that are read as one line. A longer line is cut into parts, each taken as a line.
const MAX_LINE_BYTES: u64 = 1 << 20;
/// The most messages that are read ahead of being handled, so that a flood of them cannot fill the memory.
pub const MAX_QUEUED_MESSAGES: usize = 64;
/// The number of rows of a board in the protocol.
pub const BOARD_ROWS: usize = 40;
/// The letter for a cell of garbage on a board. Other blocks have the letter of their piece.
pub const GARBAGE_LETTER: char = 'G';

/// A message from the game to the bot.
#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    /// Names the randomiser, such as `seven_bag`. The bot answers with `ready`, or with `error` if it cannot
    /// play under those rules.
    Rules { randomizer: Option<Lenient<String>> },
    /// Tells the bot to begin thinking about a position.
    Start(Lenient<GameState>),
    /// Tells the bot which move has been made.
    Play { r#move: Lenient<Move> },
    /// Adds a piece to the end of the queue.
    NewPiece { piece: Lenient<PieceKind> },
    /// Asks for the bot's best moves so far.
    Suggest,
    /// Tells the bot to forget its position and stop thinking.
    Stop,
    /// Tells the bot to exit.
    Quit,
}

/// A message from the bot to the game. The derived enum [`ReplyKind`] has the same variants without their
/// data.
#[derive(Serialize, Deserialize, strum::EnumDiscriminants)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum_discriminants(name(ReplyKind), derive(strum::Display), strum(serialize_all = "snake_case"))]
pub enum FromBot {
    /// Introduces the bot, as soon as it has started.
    Info(Lenient<BotInfo>),
    /// Accepts the rules.
    Ready,
    /// Lists the bot's moves, best first.
    Suggestion { moves: Option<Vec<Lenient<Move>>>, move_info: Option<Lenient<SearchStats>> },
    /// Reports that the bot cannot go on.
    Error { reason: Option<String> },
}

/// A part of a message that may be malformed without making the whole message unreadable.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Lenient<T> {
    Valid(T),
    #[serde(skip_serializing)]
    Malformed(IgnoredAny),
}

impl<T> Lenient<T> {
    /// Returns the value, or `None` if it was malformed.
    pub fn valid(self) -> Option<T> {
        match self {
            Lenient::Valid(value) => Some(value),
            Lenient::Malformed(_) => None,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct BotInfo {
    pub name: String,
    pub version: String,
    pub author: String,
    /// The extensions of the protocol that the bot supports.
    pub features: Vec<String>,
}

/// Statistics about the search behind a suggestion.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct SearchStats {
    /// The number of positions that were evaluated.
    pub nodes: u64,
    /// The number of those nodes per second.
    pub nps: f64,
}

/// The position that a `start` message describes.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct GameState {
    pub hold: Option<Lenient<PieceKind>>,
    /// The falling piece, followed by the previews.
    pub queue: Vec<PieceKind>,
    /// The number of pieces in a row that have just cleared lines. It is 0 if the last piece cleared none.
    pub combo: Option<Lenient<u64>>,
    pub back_to_back: Option<Lenient<bool>>,
    /// The rows, starting at the floor. A cell is a letter, or `None` if it is empty.
    pub board: Vec<[Option<Lenient<char>>; WIDTH as usize]>,
    /// This is sent to external bots. The engine has no use for it, so it is never read.
    #[serde(skip_deserializing)]
    pub randomizer: SevenBag,
}

/// The state of a randomiser that deals the seven kinds in shuffled sets, or bags.
#[derive(Default, PartialEq, Serialize)]
#[serde(tag = "type", rename = "seven_bag")]
pub struct SevenBag {
    /// The pieces that are left in the bag after the last preview.
    pub bag_state: Vec<PieceKind>,
}

/// The position in which a piece locks, as the protocol writes it.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Move {
    /// The piece's kind, its orientation, and the cell that it rotates around.
    location: SrsLocation,
    pub spin: Option<Lenient<Spin>>,
}

impl Move {
    pub fn from_placement(shapes: &ShapeTable, placement: Placement) -> Move {
        Move {
            location: SrsLocation::from_piece(&shapes.to_piece(placement)),
            spin: Some(Lenient::Valid(placement.spin)),
        }
    }

    /// Converts the move to the engine's form, or returns `None` if it is outside the board. A spin that is
    /// missing, malformed or claimed for another piece than the T counts as no spin.
    pub fn to_placement(self, shapes: &ShapeTable) -> Option<Placement> {
        let location = self.location;
        // This rough check only keeps the arithmetic on the cells from overflowing. The exact one follows.
        let plausible_coordinates = 0..BOARD_ROWS as i32;
        if !plausible_coordinates.contains(&location.x) || !plausible_coordinates.contains(&location.y) {
            return None;
        }
        let claimed_spin = self.spin.and_then(Lenient::valid).unwrap_or(Spin::None);
        let spin = if location.kind == PieceKind::T { claimed_spin } else { Spin::None };
        shapes.placement_with_cells(location.kind, location.sorted_cells(), spin)
    }
}

/// Reads messages until the source ends or fails. Any line that is not a known message is skipped, as the
/// protocol requires.
pub fn read<T: DeserializeOwned>(mut source: impl BufRead) -> impl Iterator<Item = T> {
    let lines = iter::from_fn(move || {
        let mut line = Vec::new();
        (&mut source).take(MAX_LINE_BYTES).read_until(b'\n', &mut line).ok()?;
        if line.is_empty() { None } else { Some(line) }
    });
    lines.filter_map(|line| {
        // Decoding drops a byte order mark and replaces any bytes that are not valid text.
        let text = decode(&line);
        serde_json::from_str(&text).ok()
    })
}

/// Writes one message and flushes it.
pub fn write(output: &mut dyn Write, message: &impl Serialize) -> io::Result<()> {
    let line = serde_json::to_string(message)? + "\n";
    output.write_all(line.as_bytes())?;
    output.flush()
}
