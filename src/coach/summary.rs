//! Writes the sentence with which a review begins. It names the one thing that cost the player the most.
//!
//! What counts as a cost depends on the game. In a lost round of versus it is the rows of the final stack
//! (see [`defeat`](super::defeat)), and in a race it is time (see [`time_loss`](super::time_loss)). In any
//! other game it is the loss by which the coach grades moves.
//!
//! Pieces are identified by their index, counted from 0. The sentences number them from 1.

use std::cmp::Reverse;

use strum::VariantArray;

use super::defeat::Defeat;
use super::defeat_text::compare_attack_rates;
use super::grade::Grade;
use super::incident::Incident;
use super::review::Review;
use super::speed::{GameSpeed, race_length};
use super::speed_text::MIN_NOTABLE_PERCENT;
use super::time_text::format_moment;
use super::versus::VersusRound;
use super::weakness::describe_weakness;
use crate::game::{Game, Goal, Phase};
use crate::round::{Outcome, Side};
use crate::store::Weakness;
use crate::support::text::{capitalise, count_with_noun};

/// In a game for points with a time limit, lost time is named instead of a mistake from this share on.
const MIN_PERCENT_TO_OUTWEIGH_MISTAKES: u32 = 10;
/// The fewest mistakes of one category that make that category worth naming.
const MIN_REPEATED_MISTAKES: usize = 2;

/// Everything that the summary of a game is chosen from.
pub struct GameFacts<'a> {
    pub review: &'a Review,
    pub speed: Option<&'a GameSpeed>,
    pub versus: Option<&'a VersusRound>,
    pub defeat: Option<&'a Defeat>,
    /// How the round ended, or `None` if it had only one player or was not decided.
    pub outcome: Option<Outcome>,
}

impl GameFacts<'_> {
    pub fn summarise(&self) -> String {
        if let Some((round, defeat)) = self.versus.zip(self.defeat) {
            let was_absent = self.speed.is_some() && self.review.final_state.stats.key_presses == 0;
            if was_absent && defeat.final_stack.is_some() {
                return "You lost without pressing any key.".to_owned();
            }
            return self.describe_defeat(round, defeat);
        }
        if self.review.verdicts.is_empty() {
            return "No pieces were placed.".to_owned();
        }
        if self.review.final_state.has_forfeited {
            return format!("You gave up at {}.", format_moment(self.game().time()));
        }
        if let Some(piece) = self.review.first_abandoned_piece {
            return format!("You stopped steering at piece {}, so the stack reached the top.", piece + 1);
        }
        if let Some(piece) = self.review.turning_point {
            return format!("The game turned at {}.", self.describe_piece(piece));
        }
        let result = self.describe_result();
        match (self.describe_greatest_cost(), result) {
            (Some(cost), Some(result)) => format!("{result}; {cost}."),
            (Some(cost), None) => format!("{}.", capitalise(&cost)),
            (None, Some(result)) => format!("{result}, and the coach found no mistake."),
            (None, None) => self.describe_clean_game(),
        }
    }

    pub(super) fn game(&self) -> &Game {
        &self.review.final_state.game
    }

    /// Returns the clause that says how a round for two players ended, if there is anything to say.
    fn describe_result(&self) -> Option<String> {
        if let Some(round) = self.versus {
            let opponent = &round[Side::Second];
            if self.outcome.is_none() && opponent.is_disconnected {
                return Some("Your opponent was disconnected".to_owned());
            }
            if self.outcome == Some(Outcome::Won(Side::First)) {
                let result = if opponent.has_forfeited {
                    "Your opponent gave up".to_owned()
                } else {
                    format!("You won with {}", compare_attack_rates(round))
                };
                return Some(result);
            }
        }
        let result = match self.outcome? {
            Outcome::Won(Side::First) => "You won",
            Outcome::Won(Side::Second) => "You lost",
            Outcome::Drawn => "The round was drawn",
        };
        Some(result.to_owned())
    }

    /// Returns the clause that names what cost the most, or `None` if nothing did.
    fn describe_greatest_cost(&self) -> Option<String> {
        let game = self.game();
        if let Some(speed) = self.speed {
            let lost_percent = speed.greatest_loss_percent(game);
            let is_race = race_length(game).is_some() && game.phase != Phase::Lost;
            let is_about_time = if is_race {
                game.phase == Phase::Won || lost_percent >= MIN_NOTABLE_PERCENT
            } else {
                matches!(game.goal, Goal::Time(_)) && lost_percent >= MIN_PERCENT_TO_OUTWEIGH_MISTAKES
            };
            if is_about_time {
                return Some(speed.describe_greatest_loss(game));
            }
        }
        let mistake_count = self.review.verdicts.iter().filter(|verdict| verdict.is_mistake()).count();
        self.describe_repeated_weakness().or_else(|| match &self.review.incidents[..] {
            [] => None,
            [only] if mistake_count == 1 => {
                Some(format!("your only mistake was {}", self.describe_piece(only.blamed_piece)))
            }
            [worst, ..] => {
                Some(format!("your biggest mistake was {}", self.describe_piece(worst.blamed_piece)))
            }
        })
    }

    /// Describes a move, as in "piece 26: your S piece makes two holes".
    pub(super) fn describe_piece(&self, piece: usize) -> String {
        let verdict = &self.review.verdicts[piece];
        match verdict.reason() {
            Some(reason) => format!("piece {}: your {} piece {reason}", piece + 1, verdict.played_move.kind),
            None => format!("piece {}", piece + 1),
        }
    }

    /// Names the category of mistake with the greatest total loss, if that mistake was repeated.
    fn describe_repeated_weakness(&self) -> Option<String> {
        let incidents = &self.review.incidents;
        let incidents_of = |weakness: Weakness| {
            incidents.iter().filter(move |incident: &&Incident| {
                let flaw = self.review.verdicts[incident.blamed_piece].flaw.as_ref();
                flaw.is_some_and(|flaw| flaw.weakness == weakness)
            })
        };
        let total_loss =
            |weakness| incidents_of(weakness).map(|incident| i64::from(incident.loss)).sum::<i64>();
        let weakness = Weakness::VARIANTS.iter().copied().min_by_key(|&kind| Reverse(total_loss(kind)))?;
        let count = incidents_of(weakness).count();
        let worst = incidents_of(weakness).min_by_key(|incident| Reverse(incident.loss))?;
        (count >= MIN_REPEATED_MISTAKES).then(|| {
            let description = describe_weakness(weakness);
            format!(
                "{description} cost the most: {count} mistakes, the worst at piece {}",
                worst.blamed_piece + 1
            )
        })
    }

    fn describe_clean_game(&self) -> String {
        let game = self.game();
        if game.phase == Phase::Lost {
            let lines = count_with_noun(game.lines, "line");
            return format!(
                "You topped out after {lines}, with no mistake while the game could still be saved."
            );
        }
        if let Some(piece) = self.review.missed_perfect_clear() {
            return format!(
                "You made no mistakes, but piece {} missed a chance to empty the board.",
                piece + 1
            );
        }
        let verdicts = &self.review.verdicts;
        if verdicts.iter().any(|verdict| verdict.was_already_lost) {
            return "You made no mistakes while the game could still be saved.".to_owned();
        }
        let best_count =
            verdicts.iter().filter(|verdict| matches!(verdict.grade, Grade::Best | Grade::Book)).count();
        if best_count == verdicts.len() {
            "Perfect! The coach found no better move for any piece.".to_owned()
        } else if best_count == 0 {
            "Well played! You made no mistakes.".to_owned()
        } else {
            let total = verdicts.len();
            format!(
                "Well played! You made no mistakes, and found the best move {best_count} of {total} times."
            )
        }
    }
}
