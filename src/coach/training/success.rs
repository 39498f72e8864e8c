//! Sums up how well the player has done at a training exercise, from the saved results of their attempts.

use crate::store::TrainingAttempt;
use crate::support::text::percent;

/// The number of latest attempts that the success rate is based on.
const RECENT_ATTEMPT_COUNT: usize = 20;

/// The player's results at one exercise.
#[derive(Clone, Copy)]
pub struct SuccessRate {
    /// How many of the recent attempts were solved.
    pub recent_solved: u32,
    /// The number of recent attempts, which is at most [`RECENT_ATTEMPT_COUNT`].
    pub recent_attempts: u32,
    /// The longest combo of all attempts. It is `None` except for the combo exercise, once that has been
    /// tried.
    pub best_combo: Option<u32>,
    pub was_ever_solved: bool,
}

impl SuccessRate {
    /// Sums up all attempts at one exercise, which are given from the oldest to the newest.
    pub fn from_attempts(attempts: &[TrainingAttempt]) -> SuccessRate {
        let recent = &attempts[attempts.len().saturating_sub(RECENT_ATTEMPT_COUNT)..];
        SuccessRate {
            recent_solved: recent.iter().filter(|attempt| attempt.solved).count() as u32,
            recent_attempts: recent.len() as u32,
            best_combo: attempts.iter().filter_map(|attempt| attempt.combo).max(),
            was_ever_solved: attempts.iter().any(|attempt| attempt.solved),
        }
    }

    /// Returns a summary such as `3 of 4 (75%), best 12`, or `None` if there has been no attempt.
    pub fn summary(self) -> Option<String> {
        if self.recent_attempts == 0 {
            return None;
        }
        let percent_solved = percent(self.recent_solved, self.recent_attempts);
        let mut summary = format!("{} of {} ({percent_solved}%)", self.recent_solved, self.recent_attempts);
        if let Some(combo) = self.best_combo {
            summary += &format!(", best {combo}");
        }
        Some(summary)
    }
}
