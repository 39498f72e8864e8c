//! Chooses the positions for a drill, in which the player retries mistakes from their recent games.
//!
//! The coach, which finds the mistakes, schedules each one like a flashcard: a [`DrillCard`] is *due* when it
//! is new, and again some time after each attempt. This module picks the cards, and rebuilds their positions
//! from the saved games.

use jiff::{SignedDuration, Timestamp};

use crate::app::player_history::{PlayerHistory, load_replay_for_coach};
use crate::coach::{self, DrillCard, Mistake};
use crate::store::{Store, Weakness};
use crate::support::text::count_with_noun;

const MAX_POSITIONS_PER_DRILL: usize = 10;

const SECONDS_PER_MINUTE: u64 = 60;
const MINUTES_PER_HOUR: u64 = 60;
const MINUTES_PER_DAY: u64 = 24 * MINUTES_PER_HOUR;

/// A mistake that is ready to be retried.
pub struct DrillPosition {
    /// The game and the piece that the mistake comes from, and when it is due.
    pub card: DrillCard,
    /// The board and the pieces at that moment, and the coach's verdict on the move that was made.
    pub mistake: Mistake,
}

/// Why a drill has no positions.
#[derive(Debug, thiserror::Error)]
pub enum NothingToDrill {
    #[error("There is no game to drill yet.")]
    NoGames,
    #[error("The coach found no mistakes left to drill in your recent games.")]
    NoMistakes,
    #[error("Nothing is due. The next position returns in {}.", format_delay(*.time_until_next))]
    NothingDue { time_until_next: SignedDuration },
}

/// Returns the positions for a drill that starts at `now`, of which there is at least one. This reads replays
/// from the disk, so it must run on a worker thread.
///
/// A `weakness` is a category of mistake that the player has asked to drill. Only mistakes of that category
/// are then chosen, and those that are not due may follow those that are. With `None`, only due positions are
/// chosen.
pub fn select_positions(
    history: &PlayerHistory,
    weakness: Option<Weakness>,
    now: Timestamp,
) -> Result<Vec<DrillPosition>, NothingToDrill> {
    // `records` lists the games played. `coach_history` holds the mistakes that the coach found in them, and
    // the results of earlier drills.
    let mut cards = coach::drill_cards(&history.records, &history.coach_history);
    if let Some(weakness) = weakness {
        cards.retain(|card| card.weakness == weakness);
    }
    // The due cards go first. The sort is stable, so the others stay in the order in which they become due.
    cards.sort_by_key(|card| !card.is_due(now));

    let takes_only_due_cards = weakness.is_none();
    let mut positions = Vec::new();
    for card in cards {
        let Some(mistake) = load_mistake(&history.store, &card) else { continue };
        // The first card that is not due ends the selection. It has a due time, which only new cards lack.
        if takes_only_due_cards
            && !card.is_due(now)
            && let Some(due_at) = card.due
        {
            if positions.is_empty() {
                return Err(NothingToDrill::NothingDue { time_until_next: due_at.duration_since(now) });
            }
            break;
        }
        positions.push(DrillPosition { card, mistake });
        if positions.len() == MAX_POSITIONS_PER_DRILL {
            break;
        }
    }

    if !positions.is_empty() {
        Ok(positions)
    } else if history.reviewable_games().next().is_none() {
        Err(NothingToDrill::NoGames)
    } else {
        Err(NothingToDrill::NoMistakes)
    }
}

/// Rebuilds the position of a card. Returns `None` if its game cannot be loaded, if the coach does not
/// grade the move as a mistake when it looks again, or if the stack is too high to play on.
fn load_mistake(store: &Store, card: &DrillCard) -> Option<Mistake> {
    let replay = load_replay_for_coach(store, &card.game_id).ok()?;
    Mistake::in_replay(&replay, card.piece_number)
}

/// Formats a delay in minutes, in hours or, from two days on, in days. It is rounded up.
fn format_delay(delay: SignedDuration) -> String {
    let seconds = delay.as_secs().unsigned_abs();
    let minutes = seconds.div_ceil(SECONDS_PER_MINUTE);
    if minutes < MINUTES_PER_HOUR {
        count_with_noun(minutes, "minute")
    } else if minutes < 2 * MINUTES_PER_DAY {
        count_with_noun(minutes.div_ceil(MINUTES_PER_HOUR), "hour")
    } else {
        count_with_noun(minutes.div_ceil(MINUTES_PER_DAY), "day")
    }
}
