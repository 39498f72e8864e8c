//! Finds the category of mistake that the player has made most often in their recent games.
//!
//! Such a category is a [`Weakness`]. The mistakes come from the saved *reviews*, each of which lists the few
//! worst moves of one game. The History screen and the `stats` command report the commonest category, and
//! the player can then retry just those mistakes.

use serde::Serialize;
use strum::VariantArray;

use super::progress::RECENT_GAME_COUNT;
use crate::store::{CoachHistory, Records, Weakness};
use crate::support::text::count_with_noun;

/// The most frequent category among the mistakes that recent reviews list. It is part of `stats --json`.
#[derive(Serialize)]
pub struct CommonestWeakness {
    pub kind: Weakness,
    /// A sentence for the player that names the weakness and says how often it occurred.
    pub sentence: String,
}

impl CommonestWeakness {
    /// Returns a shorter sentence that only names the weakness.
    pub fn short_sentence(&self) -> String {
        format!("Your most common mistake is {}.", describe_weakness(self.kind))
    }
}

/// Returns the commonest weakness in the [`RECENT_GAME_COUNT`] latest of the `saved_games` that have a review
/// in `coach_history`. Returns `None` if those reviews list no mistake. An outdated review counts too, as
/// it is all that is left of a game whose replay has been deleted.
pub fn commonest_weakness(saved_games: &Records, coach_history: &CoachHistory) -> Option<CommonestWeakness> {
    let reviews: Vec<_> = coach_history.latest_reviews(saved_games).take(RECENT_GAME_COUNT).collect();
    let mistakes: Vec<_> = reviews.iter().flat_map(|review| &review.mistakes).collect();
    if mistakes.is_empty() {
        return None;
    }
    let occurrences = |kind: Weakness| mistakes.iter().filter(|mistake| mistake.weakness == kind).count();
    // `max_by_key` returns the last of equal elements, so reversing lets the earlier variant win a tie.
    let kind = Weakness::VARIANTS.iter().rev().copied().max_by_key(|&kind| occurrences(kind))?;

    let games = if reviews.len() == 1 { "game".to_owned() } else { format!("{} games", reviews.len()) };
    let sentence = format!(
        "Your most common mistake is {} ({} of {} in your last {games}).",
        describe_weakness(kind),
        occurrences(kind),
        count_with_noun(mistakes.len() as u64, "big mistake")
    );
    Some(CommonestWeakness { kind, sentence })
}

/// Names a category of mistake with a phrase such as "making holes".
pub fn describe_weakness(weakness: Weakness) -> &'static str {
    match weakness {
        Weakness::Holes => "making holes",
        Weakness::Well => "blocking the column left open for an I",
        Weakness::Digging => "leaving holes buried",
        Weakness::Height => "stacking too high",
        Weakness::Surface => "leaving the stack uneven",
        Weakness::MissedClears => "missing big clears such as quads and T-spins",
    }
}
