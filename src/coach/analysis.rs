//! Gathers what a review says about a game as a whole: its speed, its round of versus, and its summary.
//!
//! The [`Review`] grades the single moves. [`speed`](super::speed) and [`defeat`](super::defeat) work out
//! what its [misdrops](super::misdrop) cost in comparison with everything else, and
//! [`summary`](super::summary) names the greatest cost. Each step takes time in proportion to the length of
//! the replay.

use super::defeat::Defeat;
use super::misdrop::Misdrop;
use super::review::Review;
use super::speed::{GameSpeed, line_ticks_of_best_run};
use super::summary::GameFacts;
use super::versus::VersusRound;
use crate::replay::Replay;
use crate::store::Store;

pub struct GameAnalysis {
    /// One sentence that names what cost the player the most.
    pub summary: String,
    /// This is `None` if the replay has no timing, or no piece was placed.
    pub speed: Option<GameSpeed>,
    /// This is `None` unless the game is a round of versus.
    pub versus: Option<VersusRound>,
    /// This is `None` unless the player lost a round of versus, or was disconnected from one.
    pub defeat: Option<Defeat>,
}

impl GameAnalysis {
    /// Analyses the first player's game in `replay`. If that is one of the games in `store`, a race is
    /// compared with the best of the others.
    pub fn new(replay: &Replay, review: &Review, store: &Store) -> GameAnalysis {
        let best_line_ticks = line_ticks_of_best_run(store, replay, &review.final_state.game);
        GameAnalysis::with_best_run(replay, review, &best_line_ticks)
    }

    /// Analyses a game, given the tick at which each line was cleared in the player's best run.
    pub(super) fn with_best_run(replay: &Replay, review: &Review, best_line_ticks: &[u64]) -> GameAnalysis {
        let misdrops = Misdrop::list(&review.incidents, review.verdicts.len());
        let has_speed = replay.has_timing() && !review.verdicts.is_empty();
        let speed =
            has_speed.then(|| GameSpeed::measure(replay, &review.final_state, &misdrops, best_line_ticks));
        let versus = VersusRound::measure(replay);
        let defeat = versus.as_ref().and_then(|round| Defeat::explain(round, &misdrops));
        let outcome = match &versus {
            Some(round) => round.outcome,
            None => replay.human_match.as_ref().and_then(|_| replay.play_to_end().outcome()),
        };
        let facts = GameFacts {
            review,
            speed: speed.as_ref(),
            versus: versus.as_ref(),
            defeat: defeat.as_ref(),
            outcome,
        };
        GameAnalysis { summary: facts.summarise(), speed, versus, defeat }
    }
}
