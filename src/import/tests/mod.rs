//! Tests of whole files, and the builders and the [`samples`] with which any test can make a file to import.
//! The rules of each game are tested beside its simulator.

mod finding;
mod formats;
mod fuzz;
pub mod jstris_builder;
mod mutation;
mod real_files;
pub mod samples;
pub mod tetrio_builder;
mod tetrio_files;
mod tetrio_refusals;

use serde_json::Value;

use crate::game::Piece;
use crate::game::imported::Step;
use crate::import::{self, ImportError};
use crate::replay::Replay;
use crate::round::{Event, Side};

/// Returns the first game of a file's text from the first player's side, or the reason why it is refused.
pub fn first_game_in(text: &str) -> Result<Replay, ImportError> {
    import::read(text)?.replay(0, Side::First).map_err(|error| error.cause)
}

pub fn first_game(file: &Value) -> Result<Replay, ImportError> {
    first_game_in(&file.to_string())
}

/// Returns the message with which a file, or its first game, is refused.
pub fn refusal(file: &Value) -> String {
    first_game(file).expect_err("the game should be refused").to_string()
}

/// Returns the first player's steps.
pub fn steps(replay: &Replay) -> Vec<Step> {
    let events = replay.events.iter().filter(|timed| timed.side == Side::First);
    events.filter_map(|timed| if let Event::Step(step) = timed.event { Some(step) } else { None }).collect()
}

/// Returns each piece's letter and its cells, sorted by column and then by row, as in `O 0,18 0,19 1,18
/// 1,19`.
pub fn placements(replay: &Replay) -> Vec<String> {
    let describe = |piece: Piece| {
        let mut cells = piece.cells();
        cells.sort();
        format!("{} {}", piece.kind, cells.map(|cell| format!("{},{}", cell.x, cell.y)).join(" "))
    };
    replay.played_pieces().map(|played| describe(played.locked_piece.piece)).collect()
}
