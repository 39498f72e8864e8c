//! A move of a game that can be tried again.

use super::pace::{Habits, Steering};
use super::review::placement_of;
use super::verdict::{Hindsight, Judge, Verdict};
use crate::game::{Game, Locked};
use crate::replay::{Move, Replay};

#[derive(Clone)]
pub struct Mistake {
    pub before: Game,
    pub seed: u64,
    pub habits: Habits,
    pub verdict: Verdict,
}

impl Mistake {
    /// One that a review has listed, by its piece counted from 1. None if the game has no such mistake.
    pub fn in_replay(replay: &Replay, piece: u32) -> Option<Mistake> {
        let number = piece.checked_sub(1)? as usize;
        let Move { before, pad, locked, .. } = replay.moves().nth(number)?;
        let steering = Steering::all(replay);
        let habits = Habits::at(
            number,
            &steering,
            &replay.setup,
            pad.as_ref(),
            replay.play().first().game.hold.is_some(),
        );
        let judge = Judge::new(&before, &habits)?;
        let verdict = judge.verdict(placement_of(&before, &locked), Hindsight::WORST);
        verdict.is_mistake().then_some(Mistake { before, seed: replay.setup.seed, habits, verdict })
    }

    /// Judges another try at the same position.
    pub fn judge(&self, locked: &Locked) -> Option<Verdict> {
        let judge = Judge::new(&self.before, &self.habits)?;
        Some(judge.verdict_alone(placement_of(&self.before, locked)))
    }

    /// A try has no gravity. Where keys are sampled, it counts only if the game's would have allowed it.
    pub fn is_out_of_reach(&self, verdict: &Verdict) -> bool {
        let routes = self.habits.reach.as_ref().map(|reach| reach.routes(&self.before));
        routes.is_some_and(|routes| routes.iter().all(|route| route.placement != verdict.played))
    }

    pub fn is_mended_by(&self, verdict: &Verdict) -> bool {
        let is_better = verdict.grade < self.verdict.grade && verdict.played != self.verdict.played;
        is_better
            && !verdict.is_mistake()
            && !verdict.ends_game
            && !verdict.was_lost
            && !self.is_out_of_reach(verdict)
    }
}
