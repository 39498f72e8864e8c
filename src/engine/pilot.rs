//! Presses the keys for a chosen place, at a pace.

use std::time::Duration;

use super::keys::keys_to;
use super::shapes::Placement;
use crate::game::{Action, Game, Point};

/// The longest wait between two keys for one piece.
const LONGEST_GAP: Duration = Duration::from_millis(120);
/// A piece that would fall further than this in its time is steered at once.
const SAFE_FALL: u128 = 3;

#[derive(Default)]
pub struct Pilot {
    /// How many pieces had locked when the one that it steers came.
    piece: Option<u32>,
    started_at: u32,
    /// Best first: gravity may put a place out of reach.
    plan: Option<Vec<Placement>>,
    next_key_at: u32,
}

impl Pilot {
    /// True once for each piece: it needs a plan.
    pub fn notices_new_piece(&mut self, game: &Game) -> bool {
        let is_new = game.piece().is_some() && self.piece != Some(game.pieces);
        if is_new {
            *self = Pilot { piece: Some(game.pieces), started_at: game.ticks, ..Pilot::default() };
        }
        is_new
    }

    pub fn follow(&mut self, plan: Vec<Placement>) {
        self.plan = Some(plan);
    }

    /// None while there is no plan.
    pub fn ticks_until_key(&self, game: &Game) -> Option<u32> {
        self.plan.as_ref().map(|_| self.next_key_at.saturating_sub(game.ticks).max(1))
    }

    /// The key that is due now, for a piece that should take as long as `pace`.
    pub fn key(&mut self, game: &Game, pace: Duration) -> Option<Action> {
        let is_due = self.piece == Some(game.pieces) && game.ticks >= self.next_key_at;
        let plan = self.plan.as_ref().filter(|_| is_due)?;
        let keys = plan.iter().find_map(|&place| keys_to(game, place)).unwrap_or(vec![Action::Drop]);
        let is_hurried = pace.as_nanos() > SAFE_FALL * u128::from(game.rules.fall_interval(game.level()));
        let [pace, longest_gap] = [pace, LONGEST_GAP].map(|time| game.rules.ticks_in(time));
        let ticks_left = (self.started_at + pace).saturating_sub(game.ticks);
        let keys_left = keys.len() as u32;
        let gap = if is_hurried { 0 } else { (ticks_left / keys_left).min(longest_gap) };
        // Going down starts the lock delay, so the wait comes before that.
        let wait = ticks_left.saturating_sub(longest_gap.min(pace / 10) * (keys_left - 1));
        let goes_down = keys[0] == Action::Drop || !is_hurried && keys[0].step() == Some(Point::DOWN);
        if wait > 0 && goes_down {
            self.next_key_at = game.ticks + wait;
            return None;
        }
        self.next_key_at = game.ticks + gap;
        self.plan = self.plan.take().filter(|_| keys[0] != Action::Drop);
        Some(keys[0])
    }
}
