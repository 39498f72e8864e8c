//! Sums up how well the player has done at a training exercise, from the saved results of their attempts.

use crate::store::TrainingAttempt;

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
}

impl SuccessRate {
    /// Sums up all attempts at one exercise, which are given from the oldest to the newest.
    pub fn from_attempts(attempts: &[TrainingAttempt]) -> SuccessRate {
        let recent = &attempts[attempts.len().saturating_sub(RECENT_ATTEMPT_COUNT)..];
        SuccessRate {
            recent_solved: recent.iter().filter(|attempt| attempt.solved).count() as u32,
            recent_attempts: recent.len() as u32,
            best_combo: attempts.iter().filter_map(|attempt| attempt.combo).max(),
        }
    }

    /// Returns a sentence such as "You solved 3 of your last 4 tries.", or `None` if there has been no
    /// attempt.
    pub fn summary(self) -> Option<String> {
        let mut summary = match (self.recent_solved, self.recent_attempts) {
            (_, 0) => return None,
            (0, 1) => "You have tried this once.".to_owned(),
            (0, tries) => format!("You have not solved this in your last {tries} tries."),
            (_, 1) => "You solved this on your first try.".to_owned(),
            (solved, tries) => format!("You solved {solved} of your last {tries} tries."),
        };
        if let Some(combo) = self.best_combo {
            summary += &format!(" Your best combo is {combo}.");
        }
        Some(summary)
    }
}
