//! How `modoki review` prints the speed of a game, as JSON and as text.
//!
//! The output counts pieces from 1, and its JSON gives every time in milliseconds.

use serde::Serialize;

use crate::coach::{GameSpeed, Split, TimeLossCause, format_seconds};
use crate::game::{Action, Game};
use crate::support::text::{format_clock, percent};

#[derive(Serialize)]
pub struct SpeedJson {
    /// The length of the game.
    milliseconds: u64,
    pieces_per_second: f64,
    keys_per_piece: f64,
    /// The number of pieces for which hold was used.
    holds: u32,
    /// The pieces per second around each piece.
    pace: Vec<f64>,
    splits: Vec<SplitJson>,
    lost_milliseconds: LostTimeJson,
    /// The pieces of a finished sprint beyond the fewest that fill its lines.
    spare_pieces: Option<u32>,
    pauses: Vec<PauseJson>,
    faults: Vec<FaultJson>,
    misdrops: Vec<MisdropJson>,
}

#[derive(Serialize)]
struct SplitJson {
    lines: u32,
    /// The time since the start of the game.
    milliseconds: u64,
    /// The pace within this split alone.
    pieces_per_second: f64,
    /// The time of the best other run at the same number of lines.
    best_milliseconds: Option<u64>,
}

/// The time that each cause cost. No time is in two of these fields.
#[derive(Serialize)]
struct LostTimeJson {
    pauses: u64,
    finesse: u64,
    misdrops: u64,
    spare_pieces: u64,
}

#[derive(Serialize)]
struct PauseJson {
    piece: usize,
    /// The length of the wait.
    milliseconds: u64,
    lost_milliseconds: u64,
    /// The misdropped piece whose cost includes this pause.
    after_misdrop: Option<usize>,
}

#[derive(Serialize)]
struct FaultJson {
    piece: usize,
    extra_keys: u32,
    lost_milliseconds: u64,
    /// The moves and rotations that were pressed, by their names in replay files.
    keys: Vec<String>,
    shorter_keys: Vec<String>,
}

#[derive(Serialize)]
struct MisdropJson {
    piece: usize,
    /// Whether the damage was gone before the game ended.
    fixed: bool,
    /// The number of later pieces that the repair took, and their whole time.
    pieces_to_fix: u32,
    milliseconds_to_fix: u64,
    lost_milliseconds: u64,
}

impl SpeedJson {
    /// Describes the `speed` of a game that ended as `game`.
    pub fn new(speed: &GameSpeed, game: &Game) -> SpeedJson {
        let milliseconds = |ticks: u32| game.rules.duration_of(ticks).as_millis() as u64;
        let key_names = |keys: &[Action]| keys.iter().map(Action::to_string).collect();
        let GameSpeed { timing, losses, .. } = speed;
        let splits = speed.splits.iter().map(|split| SplitJson {
            lines: split.lines,
            milliseconds: milliseconds(split.end_tick),
            pieces_per_second: to_hundredths(split.pieces_per_second),
            best_milliseconds: split.best_end_tick.map(milliseconds),
        });
        let pauses = losses.pauses.iter().map(|pause| PauseJson {
            piece: pause.piece + 1,
            milliseconds: milliseconds(timing.pieces[pause.piece].hesitation_ticks),
            lost_milliseconds: milliseconds(pause.lost_ticks),
            after_misdrop: pause.after_misdrop.map(|piece| piece + 1),
        });
        let faults = losses.faults.iter().filter_map(|cost| {
            let fault = timing.pieces[cost.piece].fault.as_ref()?;
            Some(FaultJson {
                piece: cost.piece + 1,
                extra_keys: fault.extra_key_presses,
                lost_milliseconds: milliseconds(cost.lost_ticks),
                keys: key_names(&fault.pressed),
                shorter_keys: key_names(fault.shorter),
            })
        });
        let misdrops = losses.repairs.iter().map(|repair| MisdropJson {
            piece: repair.misdropped_piece() + 1,
            fixed: repair.is_complete,
            pieces_to_fix: repair.later_piece_count(),
            milliseconds_to_fix: milliseconds(repair.ticks),
            lost_milliseconds: milliseconds(repair.lost_ticks),
        });
        SpeedJson {
            milliseconds: milliseconds(game.ticks),
            pieces_per_second: to_hundredths(speed.pieces_per_second),
            keys_per_piece: to_hundredths(timing.keys_per_piece()),
            holds: timing.hold_count(),
            pace: speed.pace.iter().copied().map(to_hundredths).collect(),
            splits: splits.collect(),
            lost_milliseconds: LostTimeJson {
                pauses: milliseconds(losses.lost_ticks(TimeLossCause::Pauses)),
                finesse: milliseconds(losses.lost_ticks(TimeLossCause::FinesseFaults)),
                misdrops: milliseconds(losses.lost_ticks(TimeLossCause::Misdrops)),
                spare_pieces: milliseconds(losses.lost_ticks(TimeLossCause::SparePieces)),
            },
            spare_pieces: losses.spare_pieces.map(|spare| spare.count),
            pauses: pauses.collect(),
            faults: faults.collect(),
            misdrops: misdrops.collect(),
        }
    }
}

/// Returns the lines of text about the `speed` of a game that ended as `game`.
pub fn speed_lines(speed: &GameSpeed, game: &Game) -> Vec<String> {
    let timing = &speed.timing;
    let mut pace = format!(
        "Speed: {} at {:.2} PPS, {:.2} keys per piece",
        format_clock(game.time()),
        speed.pieces_per_second,
        timing.keys_per_piece()
    );
    if game.rules.allows(Action::Hold) {
        pace += &format!(", hold on {}% of pieces", percent(timing.hold_count(), game.pieces_locked));
    }
    let mut lines = vec![pace];
    if !speed.splits.is_empty() {
        let splits: Vec<String> = speed.splits.iter().map(|split| describe_split(split, game)).collect();
        lines.push(format!("Splits: {}", splits.join(", ")));
    }
    let describe_loss = |cause: TimeLossCause| {
        let time = format_seconds(game.rules.duration_of(speed.losses.lost_ticks(cause)));
        format!("{time} to {}", cause.name())
    };
    let causes = speed.possible_causes(game).into_iter();
    lines.push(format!("Time lost: {}", causes.map(describe_loss).collect::<Vec<String>>().join(", ")));
    lines
}

/// Rounds a rate to the two decimal places with which it is shown.
pub fn to_hundredths(rate: f64) -> f64 {
    (rate * 100.0).round() / 100.0
}

/// Describes a split, as in "10 in 0:12.40 (+0.35 on your best)".
fn describe_split(split: &Split, game: &Game) -> String {
    let time = format!("{} in {}", split.lines, format_clock(game.rules.duration_of(split.end_tick)));
    match split.seconds_behind_best(game.rules) {
        Some(seconds) => format!("{time} ({seconds:+.2} on your best)"),
        None => time,
    }
}
