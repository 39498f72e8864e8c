//! Schedules the player's past mistakes for practice, like flashcards in spaced repetition.
//!
//! A *drill* shows the player positions in which they made a mistake, and asks for a better move. Each such
//! position is a [`DrillCard`]. A card that the player fails comes back soon. One that they solve comes back
//! after longer and longer delays, and is then retired.
//!
//! The schedule is not stored. It is computed from the saved results of drills and from the saved *reviews*,
//! each of which lists the mistakes that were found by analysing one game.
//!
//! A card is identified by its game and its piece, so it keeps its schedule when the game is reviewed again,
//! provided that the move is still a mistake. If it is not, there is no card, but its results stay saved.

use std::collections::{HashMap, HashSet};

use jiff::{SignedDuration, Timestamp};

use super::progress::RECENT_GAME_COUNT;
use crate::store::{CoachHistory, DrillResult, Record, Records, Weakness};

const DELAY_AFTER_FAILURE: SignedDuration = SignedDuration::from_mins(10);
/// The delays after the first and the second success in a row. The third success retires the card.
///
/// They are four hours short of one day and of four days, so that a card is due for a player who comes back
/// at about the same time of day.
const DELAYS_AFTER_SUCCESS: [SignedDuration; 2] =
    [SignedDuration::from_hours(24 - 4), SignedDuration::from_hours(4 * 24 - 4)];

/// A position to drill, and its place in the schedule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DrillCard {
    /// The id of the game in which the mistake was made.
    pub game_id: String,
    /// The number of the piece in that game, counted from 1.
    pub piece_number: u32,
    /// The category of the mistake.
    pub weakness: Weakness,
    /// The time from which the card should be shown again, or `None` if it has never been attempted.
    pub due: Option<Timestamp>,
}

impl DrillCard {
    /// Returns whether the card should be shown at the time `now`. A new card is always due.
    pub fn is_due(&self, now: Timestamp) -> bool {
        self.due.is_none_or(|due| due <= now)
    }
}

/// What the attempts at one position so far mean for its next showing.
#[derive(Clone, Copy, Default)]
struct Schedule {
    /// The time from which the position should be shown again, or `None` if it has never been attempted.
    due: Option<Timestamp>,
    successes_in_a_row: usize,
}

impl Schedule {
    fn is_retired(self) -> bool {
        self.successes_in_a_row > DELAYS_AFTER_SUCCESS.len()
    }

    /// Updates the schedule with an attempt. Attempts must be applied from the oldest to the newest.
    fn apply_attempt(&mut self, attempt: &DrillResult) {
        // Solving a card before it is due only shows that the answer is still fresh in the player's mind.
        if attempt.solved && self.due.is_some_and(|due| attempt.date < due) {
            return;
        }
        let delay = if attempt.solved {
            // The success that retires the card has no delay of its own.
            DELAYS_AFTER_SUCCESS.get(self.successes_in_a_row).copied().unwrap_or(SignedDuration::ZERO)
        } else {
            DELAY_AFTER_FAILURE
        };
        self.due = attempt.date.checked_add(delay).ok();
        self.successes_in_a_row = if attempt.solved { self.successes_in_a_row + 1 } else { 0 };
    }
}

/// Returns the schedule of each position that has been attempted. The key is the id of its game and the
/// number of its piece.
fn schedules_by_position(coach_history: &CoachHistory) -> HashMap<(&str, u32), Schedule> {
    let mut schedules: HashMap<(&str, u32), Schedule> = HashMap::new();
    for attempt in &coach_history.drill_results {
        schedules.entry((&attempt.id, attempt.piece)).or_default().apply_attempt(attempt);
    }
    schedules
}

/// Returns the ids of the games that have a position which has been attempted and is not retired.
pub fn ids_of_games_being_drilled(coach_history: &CoachHistory) -> HashSet<&str> {
    let unretired =
        schedules_by_position(coach_history).into_iter().filter(|(_, schedule)| !schedule.is_retired());
    unretired.map(|((game_id, _piece), _)| game_id).collect()
}

/// Takes games with the oldest first, and returns each with the number of later games of the same origin:
/// played here, or imported. The two origins take turns, starting with their latest games.
///
/// A game is *recent* if that number is less than [`RECENT_GAME_COUNT`]. So imported games supply drills even
/// if they are older than many that were played here, and a large import does not crowd those out.
fn latest_own_and_imported_in_turn<'a>(
    games: impl DoubleEndedIterator<Item = &'a Record>,
) -> Vec<(usize, &'a Record)> {
    let mut own_count = 0;
    let mut imported_count = 0;
    let mut numbered = Vec::new();
    for game in games.rev() {
        let later_games = if game.is_imported() { &mut imported_count } else { &mut own_count };
        numbered.push((*later_games, game));
        *later_games += 1;
    }
    numbered.sort_by_key(|&(later_games, _)| later_games);
    numbered
}

/// Returns every card that is not retired. `records` lists the games that have been played, and
/// `coach_history` holds the saved reviews and drill results.
///
/// The cards that have been attempted come first, ordered by when they are due. They are followed by new
/// cards for the worst mistakes of the [`RECENT_GAME_COUNT`] latest reviewed games that were played here, and
/// of as many imported ones, starting with the latest.
pub fn drill_cards(records: &Records, coach_history: &CoachHistory) -> Vec<DrillCard> {
    let schedules = schedules_by_position(coach_history);
    let mut cards = Vec::new();
    let reviewed_games = records.games.iter().filter(|game| coach_history.review_of(game).is_some());
    for (games_ago, game) in latest_own_and_imported_in_turn(reviewed_games) {
        let Some(review) = coach_history.review_of(game) else { continue };
        let is_recent = games_ago < RECENT_GAME_COUNT;
        for mistake in review.mistakes.iter().chain(&review.other_mistakes) {
            let schedule = schedules.get(&(&review.id, mistake.piece));
            let is_drilled = match schedule {
                Some(schedule) => !schedule.is_retired(),
                None => is_recent && review.mistakes.contains(mistake),
            };
            if is_drilled {
                cards.push(DrillCard {
                    game_id: review.id.clone(),
                    piece_number: mistake.piece,
                    weakness: mistake.weakness,
                    due: schedule.and_then(|schedule| schedule.due),
                });
            }
        }
    }
    // The sort is stable, so the new cards keep their order at the end.
    cards.sort_by_key(|card| card.due.unwrap_or(Timestamp::MAX));
    cards
}
