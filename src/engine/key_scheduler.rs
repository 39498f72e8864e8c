//! Decides when a bot taps each key, so that it plays at a steady pace that a person can follow.
//!
//! This is for rule sets in which a key acts as soon as it is pressed, unlike the NES rules, which read the
//! keys once per frame. For each piece, the caller
//!
//! 1. learns from [`KeyScheduler::begin_piece_if_new`] that a *plan*, a ranked list of placements, is needed,
//! 2. computes one, perhaps on another thread, and passes it to [`KeyScheduler::set_plan`], and
//! 3. taps whatever [`KeyScheduler::next_key`] returns, on every tick (a step of the game's clock) until the
//!    piece locks.

use std::time::Duration;

use super::key_search::find_keys;
use super::shapes::Placement;
use crate::game::{Action, Game, Point};

/// The longest pause between two keys that steer one piece.
const MAX_KEY_GAP: Duration = Duration::from_millis(120);
/// A piece is *hurried*, which means steered without pauses, if gravity would take it down by more rows than
/// this in the time that the bot spends on one piece.
const MAX_UNHURRIED_FALL_ROWS: u128 = 3;
/// The time that is set aside for each key after a soft drop is the time for one piece divided by this, but
/// no more than [`MAX_KEY_GAP`].
const GAP_DIVISOR_AFTER_DROP: u32 = 10;

#[derive(Default)]
pub struct KeyScheduler {
    /// The piece that is being steered, identified by the number of pieces that locked before it.
    piece_index: Option<u32>,
    /// The tick on which that piece was first seen.
    start_tick: u32,
    /// The placements to aim for, best first. There are several because gravity may put some out of reach.
    /// It is `None` until the plan arrives, and again after the hard drop.
    plan: Option<Vec<Placement>>,
    next_key_tick: u32,
}

impl KeyScheduler {
    /// Starts on the falling piece if it has not been seen before. Returns whether it did, in which case the
    /// piece needs a plan.
    pub fn begin_piece_if_new(&mut self, game: &Game) -> bool {
        let is_new = game.piece().is_some() && self.piece_index != Some(game.pieces_locked);
        if is_new {
            *self = KeyScheduler {
                piece_index: Some(game.pieces_locked),
                start_tick: game.ticks,
                ..KeyScheduler::default()
            };
        }
        is_new
    }

    /// Sets the placements to aim for with the current piece, best first.
    pub fn set_plan(&mut self, plan: Vec<Placement>) {
        self.plan = Some(plan);
    }

    /// Returns the number of ticks, at least 1, until a key may be due. Returns `None` while there is no
    /// plan.
    pub fn ticks_until_key(&self, game: &Game) -> Option<u32> {
        self.plan.is_some().then(|| self.next_key_tick.saturating_sub(game.ticks).max(1))
    }

    /// Returns the key to tap now, if one is due. The piece will lock about `time_per_piece` after it
    /// appeared.
    ///
    /// Several keys can be due on one tick, so call this again after each tap until it returns `None`.
    pub fn next_key(&mut self, game: &Game, time_per_piece: Duration) -> Option<Action> {
        let is_due = self.piece_index == Some(game.pieces_locked) && game.ticks >= self.next_key_tick;
        if !is_due {
            return None;
        }
        // The keys are worked out afresh each time, because the piece may have fallen since the last one.
        let plan = self.plan.as_ref()?;
        let keys_for_best_reachable = plan.iter().find_map(|&placement| find_keys(game, placement));
        // If no placement can be reached any more, the piece is dropped where it is.
        let keys = keys_for_best_reachable.unwrap_or(vec![Action::HardDrop]);
        let key = keys[0];
        let keys_left = keys.len() as u32;

        let nanos_per_row = u128::from(game.fall_interval_nanos());
        let is_hurried = time_per_piece.as_nanos() > MAX_UNHURRIED_FALL_ROWS * nanos_per_row;
        let ticks_per_piece = game.rules.ticks_in(time_per_piece);
        let max_gap_ticks = game.rules.ticks_in(MAX_KEY_GAP);
        let ticks_left = (self.start_tick + ticks_per_piece).saturating_sub(game.ticks);

        // Before a drop, wait until only the time for the keys after it is left. The bot cannot wait later,
        // because a piece that has landed locks by itself after a short delay.
        let is_soft_drop = key.direction() == Some(Point::DOWN);
        if key == Action::HardDrop || (is_soft_drop && !is_hurried) {
            let gap_after_drop = max_gap_ticks.min(ticks_per_piece / GAP_DIVISOR_AFTER_DROP);
            let spare_ticks = ticks_left.saturating_sub(gap_after_drop * (keys_left - 1));
            if spare_ticks > 0 {
                self.next_key_tick = game.ticks + spare_ticks;
                return None;
            }
        }

        let gap_ticks = if is_hurried { 0 } else { (ticks_left / keys_left).min(max_gap_ticks) };
        self.next_key_tick = game.ticks + gap_ticks;
        if key == Action::HardDrop {
            self.plan = None;
        }
        Some(key)
    }
}
