//! Writes the sentence that gives the cause of a lost round of versus, which [`defeat`](super::defeat) finds.

use std::time::Duration;

use super::defeat::{Defeat, DefeatCause};
use super::summary::GameFacts;
use super::time_text::format_moment;
use super::versus::{Spike, VersusRound};
use crate::round::Side;
use crate::support::text::{count_with_noun, per_minute};

/// A player who survives a spike for this long had time to dig it out.
const TIME_TO_DIG_OUT_SPIKE: Duration = Duration::from_secs(8);

impl GameFacts<'_> {
    pub(super) fn describe_defeat(&self, round: &VersusRound, defeat: &Defeat) -> String {
        let player = &round[Side::First];
        let end = format_moment(self.game().time());
        let final_board = player.final_board();
        let height = count_with_noun(final_board.height, "row");
        match defeat.cause {
            DefeatCause::Forfeit => format!("You lost by giving up at {end}, with your stack at {height}."),
            DefeatCause::Disconnection => {
                format!("You were disconnected at {end}, so the round has no winner.")
            }
            DefeatCause::EndedEarly => format!(
                "You lost at {end} with your stack at only {height}, so you probably left or disconnected."
            ),
            DefeatCause::Misdrop { piece } => {
                let piece = self.describe_piece(piece);
                match defeat.final_stack.as_ref().map_or(1, |stack| stack.misdropped_pieces.len()) {
                    1 => format!("You lost to a misdrop at {piece}."),
                    count => format!("You lost to {count} misdrops, the worst at {piece}."),
                }
            }
            DefeatCause::Spike(spike) => self.describe_spike(round, spike),
            DefeatCause::Outpaced => describe_outpacing(round),
            DefeatCause::UnclearedGarbage => format!(
                "You lost to garbage that built up: {} rose, and you cleared {} of them.",
                count_with_noun(player.garbage_risen(), "line"),
                player.garbage_cleared
            ),
            DefeatCause::HighStack => {
                format!(
                    "You lost by stacking too high: you had built {} of your last {height}.",
                    final_board.own_rows()
                )
            }
        }
    }

    fn describe_spike(&self, round: &VersusRound, spike: Spike) -> String {
        let rules = self.game().rules;
        let start = format_moment(rules.duration_of(spike.first_tick));
        let height = count_with_noun(round[Side::First].height_before(spike.first_tick), "row");
        let time_survived = rules.duration_of(round.end_tick - spike.last_tick);
        let spike = format!("You lost to a spike of {} at {start}", count_with_noun(spike.rows, "line"));
        if time_survived >= TIME_TO_DIG_OUT_SPIKE {
            format!("{spike}, which you did not dig out in the {} s that followed.", time_survived.as_secs())
        } else {
            format!("{spike}, with your stack at {height}.")
        }
    }
}

/// Returns a phrase such as "63.3 APM to 19.7", which starts with the first player's attack per minute.
pub fn compare_attack_rates(round: &VersusRound) -> String {
    let [own_rate, other_rate] = Side::BOTH.map(|side| per_minute(round[side].attack, round[side].time));
    format!("{own_rate} APM to {other_rate}")
}

/// Says how far the player was outpaced, and gives the speed or the attack per piece, whichever made
/// more of the difference.
fn describe_outpacing(round: &VersusRound) -> String {
    let player = &round[Side::First];
    let opponent = &round[Side::Second];
    // Attack per minute is the product of the two, so the one with the greater ratio matters more.
    let is_speed_the_gap = opponent.pieces_per_second() * player.attack_per_piece()
        > opponent.attack_per_piece() * player.pieces_per_second();
    let gap = if is_speed_the_gap || player.piece_count() == 0 {
        format!("{:.2} pieces per second to {:.2}", player.pieces_per_second(), opponent.pieces_per_second())
    } else {
        format!("{:.2} attack per piece to {:.2}", player.attack_per_piece(), opponent.attack_per_piece())
    };
    format!("You were outpaced, {}, with {gap}.", compare_attack_rates(round))
}
