//! Decides how much help the player gets with an opener, which is a shape to build from the first pieces of a
//! game. The help is an *outline*, which marks the shape's cells on the board. It fades as the player learns
//! the shape, and comes back after a failure.

use crate::store::TrainingAttempt;

/// How the outline of an opener is shown on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guidance {
    /// Each cell has the colour of the piece that belongs there.
    Colours,
    /// The shape is shown in one colour. Only the T keeps its colour, because the point of most openers is to
    /// leave a slot for it.
    Silhouette,
    /// No outline is shown.
    Nothing,
}

/// The levels of guidance, from the most help to the least.
const LEVELS: [Guidance; 3] = [Guidance::Colours, Guidance::Silhouette, Guidance::Nothing];
/// The number of solved attempts that it takes to reach the next level.
const SUCCESSES_PER_LEVEL: usize = 2;

impl Guidance {
    /// Returns the guidance for the next attempt, given all earlier ones from the oldest to the newest. Two
    /// successes lead to the next level, and one failure leads back to the level before.
    pub fn for_next_attempt(attempts: &[TrainingAttempt]) -> Guidance {
        // Successes stop counting just short of a further level, so that one failure always leads out of the
        // last level.
        let max_successes = SUCCESSES_PER_LEVEL * LEVELS.len() - 1;
        let mut net_successes = 0;
        for attempt in attempts {
            if attempt.solved {
                net_successes = max_successes.min(net_successes + 1);
            } else {
                net_successes = net_successes.saturating_sub(SUCCESSES_PER_LEVEL);
            }
        }
        LEVELS[net_successes / SUCCESSES_PER_LEVEL]
    }
}
