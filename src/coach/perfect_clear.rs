//! Finds the *perfect clears* (ways to empty the board) that a player can make with the pieces that they can
//! see.
//!
//! The engine's solver does the search. This file decides whether to ask it, and picks the solution that is
//! easiest for a human to play. The solver works on a [`Field`], which is the bottom rows of the board, up to
//! the height that is to be filled and cleared.

use crate::engine::perfect_clear::{AllowedMoves, Field};
use crate::engine::{Placement, Position, ShapeTable};
use crate::game::{Game, PieceKind, Spin};

/// A position in which at least one perfect clear is possible.
pub struct PerfectClearFinder {
    shapes: &'static ShapeTable,
    /// What the engine's search sees of the game. Its `root_node` has the board, the piece in hold and the
    /// incoming garbage, and its `queue` has the previews.
    position: Position,
    /// The field for each height at which the board can be cleared, with the lowest first.
    solvable_fields: Vec<Field>,
    /// The rule set, and whether the player can be expected to use hold and the rotation by 180 degrees.
    allowed_moves: AllowedMoves,
}

fn solve(allowed: AllowedMoves, field: Field, queue: &[PieceKind]) -> Option<Vec<Placement>> {
    let never_stop = || false;
    allowed.solve_queue(field, queue, &never_stop)
}

impl PerfectClearFinder {
    /// Returns `None` if no perfect clear is possible. It is also `None` if the rules give no bonus for one,
    /// if garbage rows are still to rise, or if the game would reach its goal first.
    pub fn new(game: &Game, position: &Position, allows_180: bool) -> Option<PerfectClearFinder> {
        let node = position.root_node;
        // In the dig mode the player clears a set number of garbage rows, which may not all be there yet.
        let has_dig_rows_still_to_rise = game.dig_garbage.rows_left > game.dig_garbage.rows_on_board;
        let is_garbage_coming = node.incoming_garbage > 0 || has_dig_rows_still_to_rise;
        if !game.rules.scoring.rewards_perfect_clears() || is_garbage_coming {
            return None;
        }

        let allowed_moves =
            AllowedMoves { rules: game.rules, hold: position.uses_hold, rotate_180: allows_180 };
        let queue = game.visible_pieces(allowed_moves.hold);
        let solvable_fields: Vec<Field> = Field::at_every_height(&node.stack)
            .filter(|field| node.lines_to_goal.is_none_or(|lines| field.height <= lines))
            .filter(|&field| solve(allowed_moves, field, &queue).is_some())
            .collect();
        if solvable_fields.is_empty() {
            return None;
        }
        let shapes = ShapeTable::for_rules(game.rules);
        Some(PerfectClearFinder { shapes, position: position.clone(), solvable_fields, allowed_moves })
    }

    /// Returns the placements of the shortest perfect clear that begins with one of `first_placements`.
    pub fn shortest_sequence(&self, first_placements: &[Placement]) -> Option<Vec<Placement>> {
        for &field in &self.solvable_fields {
            for allowed in self.allowed_move_subsets() {
                for &first_placement in first_placements {
                    if let Some(sequence) = self.sequence_starting_with(first_placement, field, allowed) {
                        return Some(sequence);
                    }
                }
            }
        }
        None
    }

    /// Returns the subsets of the allowed moves, with the simplest first, so that a player is not told to
    /// hold or to rotate by 180 degrees if the clear can be made without.
    fn allowed_move_subsets(&self) -> Vec<AllowedMoves> {
        fn choices(is_allowed: bool) -> &'static [bool] {
            if is_allowed { &[false, true] } else { &[false] }
        }

        let mut sets = Vec::new();
        for &rotate_180 in choices(self.allowed_moves.rotate_180) {
            for &hold in choices(self.allowed_moves.hold) {
                sets.push(AllowedMoves { hold, rotate_180, ..self.allowed_moves });
            }
        }
        sets
    }

    /// Returns a perfect clear of `field` that begins with `first_placement`. It is `None` if there is none,
    /// as when that placement sticks out above the field.
    fn sequence_starting_with(
        &self,
        first_placement: Placement,
        field: Field,
        allowed: AllowedMoves,
    ) -> Option<Vec<Placement>> {
        let mut sequence = vec![first_placement];
        let remaining_field = field.after_placing(self.shapes, first_placement)?;
        if remaining_field.height == 0 {
            return Some(sequence);
        }
        let queue = self.queue_after(first_placement.kind, allowed.hold)?;
        sequence.extend(solve(allowed, remaining_field, &queue)?);
        self.is_reachable_despite_gravity(&sequence).then_some(sequence)
    }

    /// Returns the pieces that are left after one of kind `played` has been placed, beginning with the one in
    /// hold. It is `None` if playing that kind needs hold, and hold is not to be used.
    fn queue_after(&self, played: PieceKind, uses_hold: bool) -> Option<Vec<PieceKind>> {
        let position = &self.position;
        let falling_kind = position.falling_piece.kind;
        if played == falling_kind {
            let held_kind = if uses_hold { position.root_node.spare_piece } else { None };
            Some(held_kind.into_iter().chain(position.queue.iter().copied()).collect())
        } else if uses_hold {
            // The falling piece goes into hold. The piece played was the held piece or, if hold was empty,
            // the first preview, and `queue_after_spare_piece` returns the previews that this leaves.
            Some([&[falling_kind], position.queue_after_spare_piece()].concat())
        } else {
            None
        }
    }

    /// Checks the moves after the first. The solver ignores gravity, but at high speed a piece can fall too
    /// far before the player has steered it to its place.
    fn is_reachable_despite_gravity(&self, sequence: &[Placement]) -> bool {
        let mut node = self.position.root_node;
        for (&previous, &next) in sequence.iter().zip(&sequence[1..]) {
            node.place(self.shapes, previous);
            let Some(spawned) = node.spawn_placement(self.shapes, next.kind) else { return false };
            let mut reachable = Vec::new();
            node.list_placements(
                self.shapes,
                spawned,
                self.position.rows_fallen_before_input,
                &mut reachable,
            );
            // The solver's placements never count as spins.
            if !reachable.iter().any(|&placement| Placement { spin: Spin::None, ..placement } == next) {
                return false;
            }
        }
        true
    }
}
