//! What a TETR.IO file says about the end of a game, and the check of a playback against that.
//!
//! One misplaced piece changes all that follow, so a wrong playback almost always tops out early or misses
//! one of the totals.

use std::time::Duration;

use serde_json::value::RawValue;

use super::options::Objective;
use super::simulator::Simulator;
use super::{FRAMES_PER_SECOND, frames_to_time};
use crate::game::{BUFFER_ROWS, Block, Board, HEIGHT, PieceKind, Row, WIDTH};
use crate::import::ImportError;
use crate::import::json::BoundedList;
use crate::import::members::Members;

/// By how much the stated length of a game may differ from its frames. Real files are within a few frames.
const MAX_LENGTH_ERROR: Duration = Duration::from_secs(5);

const BOARD_ROWS: usize = (BUFFER_ROWS + HEIGHT) as usize;
const BOARD_COLUMNS: usize = WIDTH as usize;

/// The rows of a board from the top down. A cell is null, a piece's letter, or `gb` for garbage.
pub type RecordedBoard = BoundedList<BoundedList<Option<String>, BOARD_COLUMNS>, BOARD_ROWS>;

pub struct Ending {
    /// The frame in which the game ended.
    pub frame: u32,
    /// The length of the game as TETR.IO shows it, to the nearest millisecond.
    pub length: Duration,
    /// Whether the player won the round, or reached the objective.
    pub has_won: bool,
    pub totals: Totals,
    /// The final board. Not every file has one.
    pub board: Option<RecordedBoard>,
}

pub struct Totals {
    pub pieces: u32,
    lines: u32,
    pub score: Option<f64>,
    attack: Option<u32>,
    /// The number of rows of garbage that were cleared.
    garbage_rows: Option<u32>,
    /// The length of the game in milliseconds, if the file states it.
    pub final_time: Option<f64>,
}

impl Totals {
    pub fn parse(object: &RawValue) -> Result<Totals, ImportError> {
        let totals = Members::parse(object, "the totals")?;
        let garbage = totals.object("garbage")?;
        let garbage_total = |key: &str| garbage.as_ref().map_or(Ok(None), |garbage| garbage.whole(key));
        Ok(Totals {
            pieces: totals.required("piecesplaced", Members::whole)?,
            lines: totals.required("lines", Members::whole)?,
            score: totals.number("score")?,
            attack: garbage_total("attack")?,
            garbage_rows: garbage_total("cleared")?,
            final_time: totals.amount("finaltime")?,
        })
    }
}

impl Ending {
    /// Creates the ending of a game that ended in this frame, for a reason such as `topout`.
    pub fn new(frame: u32, reason: Option<String>, totals: Totals, board: Option<RecordedBoard>) -> Ending {
        let milliseconds = totals.final_time.unwrap_or(f64::from(frame) * 1000.0 / FRAMES_PER_SECOND);
        let length = Duration::from_millis(milliseconds.round() as u64);
        let has_won = matches!(reason.as_deref(), Some("winner" | "clear"));
        Ending { frame, length, has_won, totals, board }
    }

    /// Checks a finished playback. Attack counts only in a match.
    pub fn check(&self, simulator: &Simulator, is_match: bool) -> Result<(), ImportError> {
        let played = &simulator.totals;
        ImportError::check_total("pieces", self.totals.pieces, played.pieces)?;
        ImportError::check_total("lines", self.totals.lines, played.lines)?;
        if let Some(rows) = self.totals.garbage_rows {
            ImportError::check_total("cleared rows of garbage", rows, played.garbage_rows)?;
        }
        if is_match && let Some(attack) = self.totals.attack {
            ImportError::check_total("rows of attack", attack, played.attack)?;
        }
        self.check_length()?;
        match &self.board {
            Some(board) if to_board(board)? != simulator.board => {
                Err(ImportError::Mismatch("the final board differs from the one in the file".to_owned()))
            }
            Some(_) | None => Ok(()),
        }
    }

    fn check_length(&self) -> Result<(), ImportError> {
        let played = frames_to_time(self.frame.into());
        if played.abs_diff(self.length) <= MAX_LENGTH_ERROR {
            return Ok(());
        }
        Err(ImportError::wrong_length(self.length, played))
    }

    /// Checks that a single-player game which counts as won has cleared the lines that were its objective.
    pub fn check_objective(&self, objective: Objective) -> Result<(), ImportError> {
        match objective {
            Objective::Lines(goal) if self.has_won && self.totals.lines < goal => {
                let lines = self.totals.lines;
                Err(ImportError::Mismatch(format!("it counts as won with {lines} of its {goal} lines")))
            }
            Objective::Lines(_) | Objective::Time(_) | Objective::None => Ok(()),
        }
    }
}

fn to_board(recorded: &RecordedBoard) -> Result<Board, ImportError> {
    let wrong_size = || ImportError::damaged("the final board has the wrong size");
    if recorded.length != BOARD_ROWS || recorded.items.iter().any(|row| row.length != BOARD_COLUMNS) {
        return Err(wrong_size());
    }
    let mut rows: Vec<Row> = Vec::new();
    for row in &recorded.items {
        let cells: Vec<Option<Block>> = row.items.iter().map(|cell| cell.as_deref().map(to_block)).collect();
        rows.push(cells.try_into().map_err(|_| wrong_size())?);
    }
    Ok(Board::new(&rows))
}

fn to_block(name: &str) -> Block {
    let kind = name.parse().ok().and_then(PieceKind::from_letter);
    kind.map_or(Block::GREY, Block::from_kind)
}
