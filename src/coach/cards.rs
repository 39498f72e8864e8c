//! Which positions a drill deals. A failed one returns soon, a solved one later, and then it retires.

use std::collections::HashMap;

use jiff::{SignedDuration, Timestamp};

use super::progress::RECENT;
use crate::store::{DrillResult, Notebook, Records, Weakness};

const AFTER_A_FAILURE: SignedDuration = SignedDuration::from_mins(10);
/// After each success in a row; the next retires it. A little under whole days, so that it is there at the same hour.
const AFTER_A_SUCCESS: [SignedDuration; 2] =
    [SignedDuration::from_hours(20), SignedDuration::from_hours(4 * 24 - 4)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Card {
    /// The game, and its piece counted from 1.
    pub id: String,
    pub piece: u32,
    pub weakness: Weakness,
    /// None if it has never been dealt.
    pub due: Option<Timestamp>,
    successes: usize,
}

impl Card {
    fn follow(&mut self, attempt: &DrillResult) {
        // Solving it again before its time shows only that the answer is still fresh.
        if attempt.solved && !self.is_due(attempt.date) {
            return;
        }
        let wait =
            if attempt.solved { AFTER_A_SUCCESS.get(self.successes).copied() } else { Some(AFTER_A_FAILURE) };
        self.due = attempt.date.checked_add(wait.unwrap_or_default()).ok();
        self.successes = if attempt.solved { self.successes + 1 } else { 0 };
    }

    pub fn is_due(&self, now: Timestamp) -> bool {
        self.due.is_none_or(|due| due <= now)
    }
}

/// The positions that have been dealt and not retired, the soonest due first, then the other listed
/// mistakes of recent games, the latest first.
pub fn cards(records: &Records, notebook: &Notebook) -> Vec<Card> {
    let mut attempts: HashMap<(&str, u32), Vec<&DrillResult>> = HashMap::new();
    for attempt in &notebook.attempts {
        attempts.entry((&attempt.id, attempt.piece)).or_default().push(attempt);
    }
    let mut cards = Vec::new();
    for (age, review) in notebook.latest_reviews(records).enumerate() {
        for mistake in &review.mistakes {
            let tries = attempts.get(&(&review.id, mistake.piece));
            if tries.is_some() || age < RECENT {
                let (id, piece, weakness) = (review.id.clone(), mistake.piece, mistake.weakness);
                let mut card = Card { id, piece, weakness, due: None, successes: 0 };
                for attempt in tries.into_iter().flatten() {
                    card.follow(attempt);
                }
                cards.push(card);
            }
        }
    }
    cards.retain(|card| card.successes <= AFTER_A_SUCCESS.len());
    cards.sort_by_key(|card| card.due.unwrap_or(Timestamp::MAX));
    cards
}
