//! TETR.IO's points for a lock, which give the running score while an imported game is watched.
//!
//! No placement depends on them. They can be a few points short, because a soft drop during a sideways move
//! is not counted here. The final score is always the one that the file records.

use super::attack::Streak;
use crate::game::LockFacts;

pub const SOFT_DROP_POINTS_PER_ROW: u32 = 1;
pub const HARD_DROP_POINTS_PER_ROW: u32 = 2;

/// The points for 0 to 4 lines without a spin, with a mini spin and with a full spin.
const CLEAR_POINTS: [[u32; 5]; 3] =
    [[0, 100, 300, 500, 800], [100, 200, 400, 800, 1600], [400, 800, 1200, 1600, 2600]];
const POINTS_PER_COMBO_STEP: u32 = 50;
const PERFECT_CLEAR_POINTS: u32 = 3500;

/// Returns the points for a lock that leads to `streak`, before the level multiplies them.
pub fn points(lock: &LockFacts, streak: Streak) -> u32 {
    let mut points = CLEAR_POINTS[lock.spin as usize][lock.lines as usize];
    if lock.lines == 0 {
        return points;
    }
    if streak.back_to_back > 0 {
        points += points / 2;
    }
    if lock.empties_board {
        points += PERFECT_CLEAR_POINTS;
    }
    points + POINTS_PER_COMBO_STEP * streak.combo as u32
}
