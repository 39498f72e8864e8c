//! How a new piece appears.

use super::Simulator;
use crate::game::imported::{PiecePosition, Step};
use crate::game::rotation::Rotation;
use crate::game::{Action, PieceKind};
use crate::import::tetrio::falling_piece::FallingPiece;

impl Simulator<'_> {
    pub(super) fn spawn_next_piece(&mut self) {
        let microseconds_per_row = self.gravity.microseconds_per_row();
        if self.logged_gravity.replace(microseconds_per_row) != Some(microseconds_per_row) {
            self.log.add_step(Step::Gravity { microseconds_per_row });
        }
        let kind = self.pieces.take_next();
        self.spawn(kind, Step::Spawn);
    }

    /// Spawns a piece, and logs it with `to_step`. If it has no room, the game is over.
    pub(super) fn spawn(&mut self, kind: PieceKind, to_step: fn(PiecePosition) -> Step) {
        if self.is_against_wall {
            self.auto_shift.cut();
        }
        self.is_against_wall = false;

        let mut falling = FallingPiece::new(kind, self.options.rules, self.options.movement.lock_resets);
        let has_just_cleared = self.streak.combo >= 0;
        if has_just_cleared && self.options.movement.has_clutch {
            falling.raise_until_it_fits(&self.board);
        }
        if !self.board.fits(&falling.piece) {
            self.falling = None;
            return;
        }
        self.log.add_step(to_step(PiecePosition::from_piece(&falling.as_shown(&self.board))));
        self.falling = Some(falling);

        let holds_at_once = self.options.handling.holds_on_spawn && self.held_keys.contains(&Action::Hold);
        // A hold spawns the other piece, and the rest of this function then runs for that one.
        if holds_at_once && self.hold() {
            return;
        }
        if self.options.handling.rotates_on_spawn
            && let Some(rotation) = self.sum_of_held_rotations()
        {
            self.rotate(rotation);
        }
        if self.is_at_20g()
            && let Some(falling) = &mut self.falling
        {
            falling.drop_to_floor(&self.board);
        }
    }

    /// Returns the rotation that all the rotate keys which are down make together, if they make any.
    fn sum_of_held_rotations(&self) -> Option<Rotation> {
        let rotations = self.held_keys.iter().filter_map(|action| action.rotation());
        let quarter_rotations: u8 = rotations.map(|rotation| rotation as u8).sum();
        let all_rotations = [Rotation::Clockwise, Rotation::By180, Rotation::CounterClockwise];
        all_rotations.into_iter().find(|&rotation| rotation as u8 == quarter_rotations % 4)
    }
}
