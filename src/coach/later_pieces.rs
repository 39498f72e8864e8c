//! Lists the placements that the coach expects a person to find for the pieces after the falling one.
//!
//! The *coach* is the part of the program that judges a player's moves. Its [lookahead](super::lookahead)
//! plays these placements to see what a move leads to. They are limited to straight drops, T-spins, and
//! *tucks* of one column, in which a piece that has landed slides sideways under an overhang.
//!
//! A player's *habits* are their speed and their way of using the keys, as measured from the pieces played
//! around the same time. They limit the placements that the player can reach.

use super::habits::PlayerHabits;
use crate::engine::{InputStyle, Placement, SearchNode, ShapeTable};
use crate::game::{Game, LockRule, PieceKind, Spin};

/// A generator of placements for later pieces, set up for one player and one speed of gravity.
pub struct LaterPieces {
    shapes: &'static ShapeTable,
    /// The number of rows that each piece falls before the player has steered it.
    fall_rows: u8,
    /// Whether tucks and T-spins are expected. The player must have the time to press another key after a
    /// piece has landed, and must be used to soft drop unless gravity is slow.
    can_tuck: bool,
    /// The simulation for rules that read the keys once per frame, as the NES does. It is `None` under other
    /// rules.
    frame_simulation: Option<FrameSimulation>,
}

/// What is needed to play a piece frame by frame, to find out where the player can get it in time.
struct FrameSimulation {
    /// The game, which supplies the rules and the speed of gravity.
    game: Game,
    /// The way in which the player moves a piece sideways: by holding a key or by tapping it.
    input_style: InputStyle,
}

impl FrameSimulation {
    fn placements(&self, node: &SearchNode, kind: PieceKind) -> Vec<Placement> {
        self.input_style.placements_of_later_piece(&self.game, &node.stack, kind)
    }
}

impl LaterPieces {
    pub fn new(game: &Game, habits: &PlayerHabits) -> LaterPieces {
        // Without a lock delay, a piece that has landed locks as soon as gravity next acts on it.
        let has_lock_delay = game.rules.lock_rule != LockRule::WhenBlocked;
        let rows_fallen_between_key_presses = game.rows_fallen_in(habits.pace.key_gap_ticks);
        let is_faster_than_gravity = rows_fallen_between_key_presses == 0;
        let has_time_after_landing = has_lock_delay || is_faster_than_gravity;

        // The habits have an input context, which includes the input style, only under the NES rules. A piece
        // that is simulated is only expected to be steered and dropped, and not tucked.
        let frame_simulation = habits.nes_input_context.as_ref().map(|context| FrameSimulation {
            game: game.clone(),
            input_style: InputStyle { can_tuck: false, ..context.input_style },
        });
        LaterPieces {
            shapes: ShapeTable::for_rules(game.rules),
            fall_rows: habits.rows_fallen_while_steering(game),
            can_tuck: has_time_after_landing && habits.pace.allows_tucks(game),
            frame_simulation,
        }
    }

    /// Returns whether a piece that spawns overlapping the stack can still be steered clear of it. Only rules
    /// that are simulated frame by frame allow that.
    pub fn can_escape_blocked_spawn(&self, node: &SearchNode, kind: PieceKind) -> bool {
        let Some(simulation) = &self.frame_simulation else { return false };
        !simulation.placements(node, kind).is_empty()
    }

    /// Lists the placements on the board of `node` for the piece `next`, and for the piece that hold would
    /// swap in for it.
    pub fn placements(&self, node: &SearchNode, next: PieceKind) -> Vec<Placement> {
        if let Some(simulation) = &self.frame_simulation {
            // If the piece has room to spawn and gravity is slow, the engine's move generator finds the same
            // placements faster than the simulation does, and finds the tucks as well.
            let is_unhurried = self.fall_rows == 0 && node.spawn_placement(self.shapes, next).is_some();
            if !is_unhurried {
                return simulation.placements(node, next);
            }
        }
        let mut placements = Vec::new();
        node.list_placements_with_hold(self.shapes, next, self.fall_rows, &mut placements);
        let heights = node.stack.column_heights();
        placements.retain(|&placement| self.is_easy_to_find(placement, &heights));
        placements
    }

    /// Returns whether `placement` is a straight drop or, if the player has time, a T-spin or a short tuck.
    fn is_easy_to_find(&self, placement: Placement, column_heights: &[u32]) -> bool {
        let is_drop_if_shifted_by = |columns: i32| self.rests_on_surface(placement, columns, column_heights);
        if is_drop_if_shifted_by(0) {
            return true;
        }
        let is_short_tuck = || is_drop_if_shifted_by(-1) || is_drop_if_shifted_by(1);
        self.can_tuck && (placement.spin == Spin::Full || is_short_tuck())
    }

    /// Returns whether the piece, moved `shift` columns to the right, is exactly where a straight drop would
    /// leave it: inside the walls, above the top of each of its columns, and touching one of them.
    fn rests_on_surface(&self, placement: Placement, shift: i32, column_heights: &[u32]) -> bool {
        let mut smallest_clearance = i32::MAX;
        for cell in self.shapes.shape(placement).cells {
            let Ok(x) = usize::try_from(i32::from(placement.x) + cell.x + shift) else { return false };
            let Some(&height) = column_heights.get(x) else { return false };
            let clearance = i32::from(placement.y) + cell.y - height as i32;
            smallest_clearance = smallest_clearance.min(clearance);
        }
        smallest_clearance == 0
    }
}
