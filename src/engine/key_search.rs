//! Finds the shortest sequence of key taps that locks the falling piece in a given placement.
//!
//! It is a breadth-first search over the positions of the piece, in which each key is one step. It moves the
//! piece with the game's own code and ignores gravity, so it suits the rule sets in which a key acts as soon
//! as it is pressed. It does not suit those that read the keys only at certain ticks, as the NES rules do.
//!
//! A [`Placement`] says where a piece locks, and whether it counts there as a full spin, a mini spin or none.

use std::collections::{HashSet, VecDeque};

use super::shapes::{Placement, ShapeTable};
use crate::game::{Action, Game, Piece, Point, Spin};

/// The keys that move a piece. Among equally short sequences, the search prefers keys that come first here.
/// `SoftDrop` moves the piece down by one row, and `ToFloor` as far as it goes without locking it.
pub const MOVEMENT_KEYS: [Action; 9] = [
    Action::RotateCw,
    Action::RotateCcw,
    Action::Rotate180,
    Action::Left,
    Action::Right,
    Action::ToLeftWall,
    Action::ToRightWall,
    Action::ToFloor,
    Action::SoftDrop,
];

/// Returns the fewest taps that lock a piece at `placement` with the kind of spin that it names. Returns
/// `None` if there is no way, or if no piece is falling.
///
/// The sequence ends with a hard drop. It starts with hold if the placement is not for the falling piece.
pub fn find_keys(game: &Game, placement: Placement) -> Option<Vec<Action>> {
    find_keys_for_target(game, Target { placement, accepts_any_spin: false, excluded_keys: &[] })
}

/// Does the same as [`find_keys`], but accepts any spin or none. The key that rotates by 180 degrees is only
/// used if `with_180` is true.
pub fn find_keys_ignoring_spin(game: &Game, placement: Placement, with_180: bool) -> Option<Vec<Action>> {
    let excluded_keys: &[Action] = if with_180 { &[] } else { &[Action::Rotate180] };
    find_keys_for_target(game, Target { placement, accepts_any_spin: true, excluded_keys })
}

/// Does the same as [`find_keys`], but moves by one column or one quarter rotation at a time, as a beginner
/// does. If the placement is not a spin, a sequence that happens to make one is accepted too.
pub fn find_single_step_keys(game: &Game, placement: Placement) -> Option<Vec<Action>> {
    let excluded_keys = &[Action::Rotate180, Action::ToLeftWall, Action::ToRightWall];
    let accepts_any_spin = placement.spin == Spin::None;
    find_keys_for_target(game, Target { placement, accepts_any_spin, excluded_keys })
}

/// What a sequence of keys must achieve, and what it may not use.
#[derive(Clone, Copy)]
struct Target {
    placement: Placement,
    /// Whether the piece only has to fill the placement's cells, whatever spin it locks as.
    accepts_any_spin: bool,
    excluded_keys: &'static [Action],
}

/// A position that the search has reached.
struct Reached {
    piece: Piece,
    /// The spin that the piece would lock as without moving again.
    spin: Spin,
    /// The keys that lead here.
    keys: Vec<Action>,
}

fn find_keys_for_target(game: &Game, target: Target) -> Option<Vec<Action>> {
    let piece = game.piece()?;
    if piece.kind == target.placement.kind {
        return search(game, Reached { piece, spin: game.spin, keys: Vec::new() }, target);
    }
    let mut after_hold = game.clone();
    after_hold.perform(Action::Hold);
    let piece = after_hold.piece()?;
    if piece.kind != target.placement.kind {
        return None;
    }
    search(&after_hold, Reached { piece, spin: after_hold.spin, keys: vec![Action::Hold] }, target)
}

fn search(game: &Game, start: Reached, target: Target) -> Option<Vec<Action>> {
    let piece_at_target = ShapeTable::for_rules(game.rules).to_piece(target.placement);
    let target_cells = piece_at_target.sorted_cells();
    let is_usable = |key: &Action| game.rules.allows(*key) && !target.excluded_keys.contains(key);
    let mut visited = HashSet::from([(start.piece.position, start.piece.orientation, start.spin)]);
    let mut frontier = VecDeque::from([start]);
    while let Some(mut current) = frontier.pop_front() {
        let dropped = game.board.slide_until_blocked(current.piece, Point::DOWN);
        // A piece loses its spin if the hard drop moves it.
        let locked_spin = if dropped == current.piece { current.spin } else { Spin::None };
        let is_spin_accepted = target.accepts_any_spin || locked_spin == target.placement.spin;
        if dropped.sorted_cells() == target_cells && is_spin_accepted {
            current.keys.push(Action::HardDrop);
            return Some(current.keys);
        }
        for key in MOVEMENT_KEYS.into_iter().filter(is_usable) {
            let Some((piece, spin)) = game.rules.apply_action(&game.board, current.piece, key) else {
                // The piece has no room for this move.
                continue;
            };
            let is_new = visited.insert((piece.position, piece.orientation, spin));
            if is_new {
                let keys = [current.keys.as_slice(), &[key]].concat();
                frontier.push_back(Reached { piece, spin, keys });
            }
        }
    }
    None
}
