//! Writes the sentence that names the greatest of a game's [losses of time](super::time_loss).

use super::speed::{GameSpeed, race_length};
use super::time_loss::TimeLossCause;
use super::time_text::format_seconds;
use crate::game::Game;
use crate::support::text::{capitalise, count_with_noun, per_second, percent};

/// A cause that cost less than this share of a game's time is not worth working on.
pub const MIN_NOTABLE_PERCENT: u32 = 2;

impl GameSpeed {
    /// Returns a sentence that names what cost the most time in `game`, which is the game at its end.
    pub fn summarise(&self, game: &Game) -> String {
        format!("{}.", capitalise(&self.describe_greatest_loss(game)))
    }

    /// Returns the share of the game's time that the greatest cause cost.
    pub(super) fn greatest_loss_percent(&self, game: &Game) -> u32 {
        self.losses.greatest_cause().map_or(0, |cause| percent(self.losses.lost_ticks(cause), game.ticks))
    }

    /// Returns the clause that names the greatest cause.
    pub(super) fn describe_greatest_loss(&self, game: &Game) -> String {
        let losses = &self.losses;
        let lost_percent = self.greatest_loss_percent(game);
        let Some(cause) = losses.greatest_cause().filter(|_| lost_percent >= MIN_NOTABLE_PERCENT) else {
            let pace = per_second(game.pieces_locked, game.time());
            return if race_length(game).is_some() {
                format!("you wasted almost no time, so what limits you is your pace of {pace} PPS")
            } else {
                format!("you kept a pace of {pace} PPS, and wasted almost no time")
            };
        };
        let subject = match cause {
            TimeLossCause::Pauses => match losses.own_pauses().collect::<Vec<_>>()[..] {
                [only] => format!("a pause at piece {}", only.piece + 1),
                ref pauses => format!("your {} pauses", pauses.len()),
            },
            TimeLossCause::FinesseFaults => {
                let faults = self.timing.pieces.iter().filter_map(|piece| piece.fault.as_ref());
                let extra_keys: u32 = faults.map(|fault| fault.extra_key_presses).sum();
                format!("your {}", count_with_noun(extra_keys, "finesse fault"))
            }
            TimeLossCause::Misdrops => match &losses.repairs[..] {
                [only] => format!("the misdrop at piece {}", only.misdropped_piece() + 1),
                repairs => format!("your {} misdrops", repairs.len()),
            },
            TimeLossCause::SparePieces => {
                let spare_count = losses.spare_pieces.map_or(0, |spare| spare.count);
                format!(
                    "placing {} where {} are enough",
                    count_with_noun(game.pieces_locked, "piece"),
                    game.pieces_locked - spare_count
                )
            }
        };
        let cost = format_seconds(game.rules.duration_of(losses.lost_ticks(cause)));
        format!("{subject} cost the most time: {cost}, or {lost_percent}% of the game")
    }
}
