//! How `modoki review` prints a round of versus, as JSON and as text.
//!
//! The output counts pieces from 1, and its JSON gives every time in milliseconds.

use serde::Serialize;

use super::review_speed::to_hundredths;
use crate::coach::{Defeat, DefeatCause, FinalStack, Spike, VersusRound, VersusStatistic};
use crate::game::Rules;
use crate::round::{Outcome, Side};

#[derive(Serialize)]
pub struct VersusJson {
    /// One of `won`, `lost`, `drawn` and `undecided`.
    result: &'static str,
    /// The reviewed player.
    player: PlayerJson,
    opponent: PlayerJson,
    /// Why the reviewed player lost.
    cause: Option<CauseJson>,
    /// A sentence about what these numbers leave out.
    note: Option<String>,
}

#[derive(Serialize)]
struct PlayerJson {
    name: String,
    /// The time over which the rates are taken.
    milliseconds: u64,
    pieces: u32,
    attack: u32,
    pieces_per_second: f64,
    attack_per_minute: f64,
    attack_per_piece: f64,
    garbage: GarbageJson,
    /// The largest spike that this player received.
    largest_spike: Option<SpikeJson>,
    /// The time at which each piece locked, and the height of the stack after it.
    heights: Vec<(u64, u32)>,
}

/// Rows of garbage. Each row that was `received` was `cancelled`, has `risen`, or is still `waiting`.
#[derive(Serialize)]
struct GarbageJson {
    received: u32,
    cancelled: u32,
    risen: u32,
    waiting: u32,
    cleared: u32,
}

#[derive(Serialize)]
struct SpikeJson {
    lines: u32,
    /// When its first attack arrived.
    milliseconds: u64,
}

#[derive(Serialize)]
struct CauseJson {
    kind: &'static str,
    /// The piece to blame, if the kind is `misdrop`.
    piece: Option<usize>,
    /// The spike to blame, if the kind is `spike`.
    spike: Option<SpikeJson>,
    /// Where the rows of the final stack came from, if the player topped out.
    rows: Option<RowsJson>,
}

#[derive(Serialize)]
struct RowsJson {
    /// The height of the stack. Up to four of the player's own rows are in none of the other fields.
    total: u32,
    spike: u32,
    other_garbage: u32,
    misdrops: u32,
    high_stack: u32,
}

fn milliseconds(ticks: u32, rules: &Rules) -> u64 {
    rules.duration_of(ticks).as_millis() as u64
}

impl VersusJson {
    pub fn new(round: &VersusRound, defeat: Option<&Defeat>, rules: &Rules) -> VersusJson {
        let result = match round.outcome {
            Some(Outcome::Won(Side::First)) => "won",
            Some(Outcome::Won(Side::Second)) => "lost",
            Some(Outcome::Drawn) => "drawn",
            None => "undecided",
        };
        VersusJson {
            result,
            player: PlayerJson::new(round, Side::First, rules),
            opponent: PlayerJson::new(round, Side::Second, rules),
            cause: defeat.map(|defeat| CauseJson::new(defeat, rules)),
            note: round.caveat(),
        }
    }
}

impl PlayerJson {
    fn new(round: &VersusRound, side: Side, rules: &Rules) -> PlayerJson {
        let player = &round[side];
        PlayerJson {
            name: player.name.clone(),
            milliseconds: player.time.as_millis() as u64,
            pieces: player.piece_count(),
            attack: player.attack,
            pieces_per_second: to_hundredths(player.pieces_per_second()),
            attack_per_minute: to_hundredths(player.attack_per_minute()),
            attack_per_piece: to_hundredths(player.attack_per_piece()),
            garbage: GarbageJson {
                received: player.garbage_received,
                cancelled: player.garbage_cancelled,
                risen: player.garbage_risen(),
                waiting: player.garbage_waiting,
                cleared: player.garbage_cleared,
            },
            largest_spike: player.largest_spike.map(|spike| SpikeJson::new(spike, rules)),
            heights: player
                .boards
                .iter()
                .map(|board| (milliseconds(board.tick, rules), board.height))
                .collect(),
        }
    }
}

impl SpikeJson {
    fn new(spike: Spike, rules: &Rules) -> SpikeJson {
        SpikeJson { lines: spike.rows, milliseconds: milliseconds(spike.first_tick, rules) }
    }
}

impl CauseJson {
    fn new(defeat: &Defeat, rules: &Rules) -> CauseJson {
        let rows = defeat.final_stack.as_ref().map(|stack| RowsJson {
            total: stack.height,
            spike: stack.spike_rows,
            other_garbage: stack.other_garbage_rows,
            misdrops: stack.misdrop_rows,
            high_stack: stack.high_stack_rows,
        });
        let of_kind = |kind| CauseJson { kind, piece: None, spike: None, rows };
        match defeat.cause {
            DefeatCause::Forfeit => of_kind("forfeit"),
            DefeatCause::Disconnection => of_kind("disconnection"),
            DefeatCause::EndedEarly => of_kind("ended_early"),
            DefeatCause::Misdrop { piece } => CauseJson { piece: Some(piece + 1), ..of_kind("misdrop") },
            DefeatCause::Spike(spike) => {
                CauseJson { spike: Some(SpikeJson::new(spike, rules)), ..of_kind("spike") }
            }
            DefeatCause::Outpaced => of_kind("outpaced"),
            DefeatCause::UnclearedGarbage => of_kind("uncleared_garbage"),
            DefeatCause::HighStack => of_kind("high_stack"),
        }
    }
}

/// Returns the lines of text about a round: one for each player, and then the evidence for a defeat's cause.
pub fn versus_lines(round: &VersusRound, defeat: Option<&Defeat>) -> Vec<String> {
    let describe_player = |side: Side| {
        let value = |statistic: VersusStatistic| statistic.format(&round[side]);
        format!(
            "{}: {} PPS, {} APM, {} attack per piece; garbage {} received, {} cancelled, {} cleared",
            round[side].name,
            value(VersusStatistic::PiecesPerSecond),
            value(VersusStatistic::AttackPerMinute),
            value(VersusStatistic::AttackPerPiece),
            value(VersusStatistic::Received),
            value(VersusStatistic::Cancelled),
            value(VersusStatistic::Cleared)
        )
    };
    let mut lines = Vec::from(Side::BOTH.map(describe_player));
    lines.extend(defeat.and_then(|defeat| defeat.final_stack.as_ref()).map(describe_final_stack));
    lines.extend(round.caveat());
    lines
}

fn describe_final_stack(stack: &FinalStack) -> String {
    let parts = stack.parts().map(|(name, rows)| format!("{name} {rows}"));
    format!("Rows that topped you out: {}", parts.join(", "))
}
