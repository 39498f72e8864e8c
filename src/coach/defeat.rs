//! Finds the cause of a lost round of versus.
//!
//! A round is lost when the stack reaches the top, so each possible cause is measured in the rows that it
//! contributed to the final stack. The cause with the most rows is the one that is named.
//!
//! ```text
//!   ██▓▓██ ███   misdrops        what the stack gained while a misdrop was not repaired
//!   ████████ █   own stack       the rest of what the player built
//!   ▒▒▒ ▒▒▒▒▒▒   spike           the garbage that arrived within a few seconds
//!   ▒▒▒▒▒▒ ▒▒▒   other garbage
//! ```
//!
//! A [misdrop](super::misdrop) is charged with the rows that the player's own stack grew by during its
//! repair, and with the garbage that they would normally have cleared in that time. It is not charged if the
//! stack was low again after the repair. A few rows of the player's own stack are needed to attack at all, so
//! they are never a cause.
//!
//! Pieces are identified by their index, counted from 0.

use std::cmp::Reverse;

use super::misdrop::Misdrop;
use super::versus::{Spike, VersusPlayer, VersusRound, spikes};
use crate::game::{HEIGHT, QUAD_LINES};
use crate::round::{Outcome, Side};

/// The rows of a player's own stack that are not counted as a cause.
const WORKING_STACK_ROWS: u32 = QUAD_LINES;
/// Fewer rows than this are an ordinary attack, and not a spike.
const MIN_SPIKE_ROWS: u32 = 10;
/// A player whose stack is no higher than this has recovered from whatever happened before.
const SAFE_HEIGHT: u32 = HEIGHT as u32 / 2;
/// A stack that is lower than this cannot have topped out under any rules.
const MIN_TOP_OUT_HEIGHT: u32 = HEIGHT as u32 - 4;
/// A player with a high stack clears a row of garbage with about this many pieces, unless a misdrop is in
/// the way.
const PIECES_PER_GARBAGE_ROW: u32 = 3;
/// The opponent has outpaced the player if their attack per minute is at least this many times as high.
const MIN_OUTPACED_FACTOR: f64 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefeatCause {
    Forfeit,
    /// The player's connection was lost, which leaves the round without a winner.
    Disconnection,
    /// Another program ended the round before the player topped out. Its file does not say why.
    EndedEarly,
    /// Misdrops raised the stack, and that of this piece the most.
    Misdrop {
        piece: usize,
    },
    Spike(Spike),
    /// Garbage built up, and the opponent attacked clearly faster than the player.
    Outpaced,
    /// Garbage built up, although the player kept up with the opponent's attack.
    UnclearedGarbage,
    /// The player's own stack was high, and misdrops are not to blame.
    HighStack,
}

/// The rows of the stack that topped out, by where they came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinalStack {
    pub height: u32,
    pub spike_rows: u32,
    pub other_garbage_rows: u32,
    pub misdrop_rows: u32,
    /// The rest of the player's own stack, without its lowest [`WORKING_STACK_ROWS`].
    pub high_stack_rows: u32,
    /// The spike that `spike_rows` are left of, if there are any.
    pub spike: Option<Spike>,
    /// The pieces that `misdrop_rows` are charged to, starting with the one that added the most.
    pub misdropped_pieces: Vec<usize>,
}

impl FinalStack {
    /// Returns the name and the rows of each possible cause.
    pub fn parts(&self) -> [(&'static str, u32); 4] {
        [
            ("spike", self.spike_rows),
            ("other garbage", self.other_garbage_rows),
            ("misdrops", self.misdrop_rows),
            ("high stack", self.high_stack_rows),
        ]
    }
}

/// Why the first player lost a round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Defeat {
    pub cause: DefeatCause,
    /// This is `None` unless the player topped out.
    pub final_stack: Option<FinalStack>,
}

impl Defeat {
    /// Returns `None` unless the first player lost the round, or was disconnected from it.
    pub fn explain(round: &VersusRound, misdrops: &[Misdrop]) -> Option<Defeat> {
        let player = &round[Side::First];
        let without_top_out = |cause| Some(Defeat { cause, final_stack: None });
        if round.outcome.is_none() && player.is_disconnected {
            return without_top_out(DefeatCause::Disconnection);
        }
        if round.outcome != Some(Outcome::Won(Side::Second)) {
            return None;
        }
        if player.has_forfeited {
            return without_top_out(DefeatCause::Forfeit);
        }
        if player.final_board().height < MIN_TOP_OUT_HEIGHT {
            return without_top_out(DefeatCause::EndedEarly);
        }
        let final_stack = divide_final_stack(round, misdrops);
        Some(Defeat { cause: greatest_cause(round, &final_stack), final_stack: Some(final_stack) })
    }
}

/// The rows that one misdrop added to the stack.
#[derive(Clone, Copy)]
struct MisdropRows {
    own_rows: u32,
    garbage_rows: u32,
}

impl MisdropRows {
    fn measure(player: &VersusPlayer, misdrop: &Misdrop) -> MisdropRows {
        let before = player.board_before(misdrop.piece());
        let after = player.boards[*misdrop.pieces.end()];
        let own_rows = after.own_rows().saturating_sub(before.own_rows());

        let boards_before_pieces = misdrop.pieces.clone().map(|piece| player.board_before(piece));
        let digging_pieces = boards_before_pieces.filter(|board| board.garbage_rows > 0).count() as u32;
        // Garbage that only rose with the last piece could not have been cleared.
        let reachable_rows = player.board_before(*misdrop.pieces.end()).garbage_rows;
        let garbage_rows = (digging_pieces / PIECES_PER_GARBAGE_ROW)
            .saturating_sub(after.garbage_cleared - before.garbage_cleared)
            .min(reachable_rows);
        MisdropRows { own_rows, garbage_rows }
    }

    fn total(self) -> u32 {
        self.own_rows + self.garbage_rows
    }
}

/// Returns the piece and the rows of each misdrop that the stack did not recover from, starting with the one
/// that added the most.
fn lasting_misdrops(player: &VersusPlayer, misdrops: &[Misdrop]) -> Vec<(usize, MisdropRows)> {
    let last_safe_piece = player.boards.iter().rposition(|board| board.height <= SAFE_HEIGHT);
    let mut lasting: Vec<(usize, MisdropRows)> = misdrops
        .iter()
        .filter(|misdrop| last_safe_piece.is_none_or(|safe_piece| *misdrop.pieces.end() > safe_piece))
        .map(|misdrop| (misdrop.piece(), MisdropRows::measure(player, misdrop)))
        .filter(|(_, rows)| rows.total() > 0)
        .collect();
    lasting.sort_by_key(|(_, rows)| Reverse(rows.total()));
    lasting
}

fn divide_final_stack(round: &VersusRound, misdrops: &[Misdrop]) -> FinalStack {
    let player = &round[Side::First];
    let final_board = player.final_board();
    let misdrops = lasting_misdrops(player, misdrops);
    let high_rows = final_board.own_rows().saturating_sub(WORKING_STACK_ROWS);
    let added_rows = misdrops.iter().map(|(_, rows)| rows.own_rows).sum::<u32>().min(high_rows);
    let buried_rows =
        misdrops.iter().map(|(_, rows)| rows.garbage_rows).sum::<u32>().min(final_board.garbage_rows);
    let misdrop_rows = added_rows + buried_rows;

    // Garbage is cleared from the top, so the rows that are left are those which rose last.
    let garbage_rows = final_board.garbage_rows - buried_rows;
    let mut rows_left_by_attack = vec![0; player.received_attacks.len()];
    for &attack in player.risen_rows.iter().rev().take(garbage_rows as usize) {
        rows_left_by_attack[attack] += 1;
    }
    let (spike, spike_rows) = spikes(&player.received_attacks, &rows_left_by_attack, round.spike_ticks)
        .filter(|&(spike, rows_left)| spike.rows >= MIN_SPIKE_ROWS && rows_left > 0)
        .max_by_key(|&(spike, rows_left)| (rows_left, spike.rows))
        .unzip();
    let spike_rows = spike_rows.unwrap_or(0);
    FinalStack {
        height: final_board.height,
        spike_rows,
        other_garbage_rows: garbage_rows - spike_rows,
        misdrop_rows,
        high_stack_rows: high_rows - added_rows,
        spike,
        misdropped_pieces: misdrops.iter().filter(|_| misdrop_rows > 0).map(|&(piece, _)| piece).collect(),
    }
}

fn greatest_cause(round: &VersusRound, stack: &FinalStack) -> DefeatCause {
    let outpacing_rate = round[Side::First].attack_per_minute() * MIN_OUTPACED_FACTOR;
    let was_outpaced = round[Side::Second].attack_per_minute() > outpacing_rate;
    let garbage_cause = if was_outpaced { DefeatCause::Outpaced } else { DefeatCause::UnclearedGarbage };

    // `max_by_key` returns the last of equal elements, so the more specific causes come last.
    let candidates = [
        Some((DefeatCause::HighStack, stack.high_stack_rows)),
        Some((garbage_cause, stack.other_garbage_rows)),
        stack.spike.map(|spike| (DefeatCause::Spike(spike), stack.spike_rows)),
        stack.misdropped_pieces.first().map(|&piece| (DefeatCause::Misdrop { piece }, stack.misdrop_rows)),
    ];
    let greatest = candidates.into_iter().flatten().max_by_key(|&(_, rows)| rows);
    let (cause, _rows) = greatest.expect("the first two candidates are always present");
    cause
}
