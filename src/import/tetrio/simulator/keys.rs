//! What each key does.

use super::Simulator;
use super::locking::LockCause;
use crate::game::imported::Step;
use crate::game::rotation::Rotation;
use crate::game::{Action, Input};
use crate::import::tetrio::events::KeyEvent;
use crate::import::tetrio::score;
use crate::import::tetrio::shift::Direction;

impl Simulator<'_> {
    pub(super) fn handle_key(&mut self, key: &KeyEvent) {
        if key.subframe > self.subframe {
            let frames = key.subframe - self.subframe;
            self.subframe = key.subframe;
            self.pass_time(frames);
        }
        let Some(action) = key.action else { return };
        if self.falling.is_none() {
            return;
        }
        self.log.add_key(if key.is_down { Input::Press(action) } else { Input::Release(action) });

        let direction = match action {
            Action::Left => Some(Direction::Left),
            Action::Right => Some(Direction::Right),
            _ => None,
        };
        match direction {
            Some(direction) if key.is_down => {
                self.auto_shift.press(direction, key.was_held_at_start);
                self.step(direction);
            }
            Some(direction) => self.auto_shift.release(direction),
            None => self.handle_other_key(action, key.is_down),
        }
        self.log_position();
    }

    fn handle_other_key(&mut self, action: Action, is_down: bool) {
        self.held_keys.retain(|&held| held != action);
        if !is_down {
            return;
        }
        self.held_keys.push(action);
        if let Some(rotation) = action.rotation() {
            self.rotate(rotation);
        } else if action == Action::Hold {
            self.hold();
        } else if action == Action::HardDrop {
            self.hard_drop();
        }
    }

    pub(super) fn is_soft_dropping(&self) -> bool {
        self.held_keys.contains(&Action::SoftDrop)
    }

    pub(super) fn step(&mut self, direction: Direction) {
        let is_at_20g = self.is_at_20g();
        if let Some(falling) = &mut self.falling {
            self.is_against_wall = !falling.shift(&self.board, direction.offset(), is_at_20g);
        }
    }

    pub(super) fn rotate(&mut self, rotation: Rotation) {
        let is_allowed = rotation != Rotation::By180 || self.conditions.allows_180;
        if is_allowed
            && let Some(falling) = &mut self.falling
            && falling.rotate(&self.board, self.options.rules, rotation)
            && self.is_against_wall
        {
            self.auto_shift.cut();
        }
    }

    /// Swaps the piece with the one in hold. Returns `false` if that is not allowed now.
    pub(super) fn hold(&mut self) -> bool {
        if !self.options.allows_hold {
            return false;
        }
        let Some(falling) = &self.falling else { return false };
        let Some(other_kind) = self.pieces.swap_with_hold(falling.piece.kind) else { return false };
        self.spawn(other_kind, Step::Hold);
        true
    }

    fn hard_drop(&mut self) {
        if self.safe_lock_counter > 0 || !self.options.allows_hard_drop {
            return;
        }
        let Some(falling) = &mut self.falling else { return };
        let rows = falling.drop_to_floor(&self.board);
        self.add_points(rows * score::HARD_DROP_POINTS_PER_ROW);
        self.lock(LockCause::HardDrop);
    }
}
