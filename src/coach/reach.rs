//! Finds the placements that a human can reach, given gravity and the speed at which they press keys.
//!
//! The engine, which searches for the best move, assumes that keys take no time. The coach, which grades a
//! player's moves, must not blame a player for missing a placement that was too far away for them, so it
//! searches here again at the player's own [`PlayerPace`]: their measured time from a spawn to the first key
//! and between keys, and which of the optional keys they use.
//!
//! The search is breadth first over sequences of keys. Each sequence is simulated twice, at that pace and
//! with no time between the keys. It is only accepted if both end in the same placement, so that the advised
//! keys also work if the player is faster, or retries the move without gravity.
//!
//! A *tuck* soft-drops a piece and then slides it under an overhang. A *spin* rotates it there. In this file
//! a soft drop is always [`Action::ToFloor`], which takes the piece all the way down without locking it.

use std::collections::{HashSet, VecDeque};

use super::pace::PlayerPace;
use crate::engine::{InputSequence, MOVEMENT_KEYS, Placement, Position, ShapeTable};
use crate::game::{Action, Game, LockRule, Piece, Point, Spin};

/// The most keys up to and including the soft drop. A lock delay only allows 15 move resets, but the search
/// need not count them, because a whole sequence has fewer keys than that.
const MAX_KEYS_UP_TO_SOFT_DROP: usize = 8;
/// The most keys that may follow the soft drop of a tuck.
const MAX_TUCK_KEYS: usize = 2;
/// The most keys that may follow the soft drop of a spin.
const MAX_SPIN_KEYS: usize = 4;

/// A falling piece in the simulation.
#[derive(Clone, Copy)]
struct SimulatedPiece {
    piece: Piece,
    /// The spin that the piece would score if it locked where it is.
    spin: Spin,
    /// The time for which gravity has acted since the piece last moved down.
    fall_progress_nanos: u64,
}

impl SimulatedPiece {
    fn new(piece: Piece, spin: Spin) -> SimulatedPiece {
        SimulatedPiece { piece, spin, fall_progress_nanos: 0 }
    }

    /// Lets gravity act for `ticks`. Returns `None` if the piece locks in that time.
    fn wait(self, game: &Game, ticks: u32) -> Option<SimulatedPiece> {
        let nanos_per_tick = u64::from(game.rules.tick_nanos);
        let nanos_per_row = u64::from(game.fall_interval_nanos());
        let has_gravity = !game.mode.is_practice;
        let fall_nanos =
            if has_gravity { self.fall_progress_nanos + u64::from(ticks) * nanos_per_tick } else { 0 };
        let rows_due = fall_nanos / nanos_per_row;
        let landed = game.board.slide_until_blocked(self.piece, Point::DOWN);
        let rows_until_landing = (landed.position.y - self.piece.position.y) as u64;

        let locks = match game.rules.lock_rule {
            LockRule::WhenBlocked => rows_due > rows_until_landing,
            LockRule::Delay { ticks: delay_ticks, .. } => {
                if rows_until_landing == 0 {
                    ticks >= delay_ticks
                } else {
                    let nanos_until_landing = rows_until_landing * nanos_per_row;
                    // The tick on which the piece lands is the first of the delay.
                    let nanos_from_landing_to_lock = u64::from(delay_ticks - 1) * nanos_per_tick;
                    fall_nanos >= nanos_until_landing + nanos_from_landing_to_lock
                }
            }
        };
        if locks {
            return None;
        }
        let rows_fallen = rows_due.min(rows_until_landing) as i32;
        Some(SimulatedPiece {
            piece: self.piece.moved_by(Point::new(0, rows_fallen)),
            spin: if rows_fallen > 0 { Spin::None } else { self.spin },
            fall_progress_nanos: fall_nanos % nanos_per_row,
        })
    }

    /// Performs an action in no time. Returns `None` if it does not move the piece.
    fn perform_instantly(self, game: &Game, action: Action) -> Option<SimulatedPiece> {
        let (piece, spin) = game.rules.apply_action(&game.board, self.piece, action)?;
        let fall_progress_nanos = if action == Action::ToFloor { 0 } else { self.fall_progress_nanos };
        Some(SimulatedPiece { piece, spin, fall_progress_nanos })
    }

    /// Performs an action as the player would. Returns `None` if it does nothing, or the piece locks on the
    /// way.
    fn perform_at_pace(self, game: &Game, action: Action, pace: &PlayerPace) -> Option<SimulatedPiece> {
        match action {
            Action::ToLeftWall => self.move_to_wall(game, Action::Left, pace),
            Action::ToRightWall => self.move_to_wall(game, Action::Right, pace),
            // Gravity may already have taken the piece to the floor.
            Action::ToFloor => Some(self.perform_instantly(game, action).unwrap_or(self)),
            Action::Left
            | Action::Right
            | Action::SoftDrop
            | Action::HardDrop
            | Action::RotateCw
            | Action::RotateCcw
            | Action::Rotate180
            | Action::Hold => self.perform_instantly(game, action),
        }
    }

    /// Repeats a sideways `step` until the piece is blocked, while the piece keeps falling. Returns `None` if
    /// the player only moves pieces by tapping, or if the piece cannot move or locks on the way.
    fn move_to_wall(self, game: &Game, step: Action, pace: &PlayerPace) -> Option<SimulatedPiece> {
        let das_timing = pace.wall_move?;
        let mut current = self.perform_instantly(game, step)?.wait(game, das_timing.delay_ticks)?;
        while let Some(moved) = current.perform_instantly(game, step) {
            current = moved.wait(game, das_timing.interval_ticks)?;
        }
        Some(current)
    }

    fn placement_after_hard_drop(self, game: &Game) -> Placement {
        let landed = game.board.slide_until_blocked(self.piece, Point::DOWN);
        let spin = if landed == self.piece { self.spin } else { Spin::None };
        // Orientations that fill the same cells, such as the two upright ones of an I, give one placement.
        ShapeTable::for_rules(game.rules).canonical_placement(&landed, spin)
    }
}

/// A sequence of keys, with the piece that it leads to in each of the two simulations.
struct KeyPath {
    keys: Vec<Action>,
    at_pace: SimulatedPiece,
    instant: SimulatedPiece,
}

impl KeyPath {
    /// Returns the keys after the first soft drop, or `None` if there is no soft drop.
    fn keys_after_soft_drop(&self) -> Option<&[Action]> {
        let soft_drop_index = self.keys.iter().position(|&key| key == Action::ToFloor)?;
        Some(&self.keys[soft_drop_index + 1..])
    }

    /// Returns whether these keys are easy enough to recommend. After a soft drop there may only be the few
    /// sideways moves of a tuck, unless the placement is a spin that clears lines.
    fn is_reasonable_for(&self, placement: Placement, game: &Game) -> bool {
        let final_keys = self.keys_after_soft_drop().unwrap_or_default();
        let is_at_most_a_tuck =
            final_keys.len() <= MAX_TUCK_KEYS && final_keys.iter().all(|key| key.rotation().is_none());
        is_at_most_a_tuck || (placement.spin != Spin::None && clears_lines(game, placement))
    }

    fn can_continue_with(&self, action: Action, game: &Game, pace: &PlayerPace) -> bool {
        let is_within_key_limit = match self.keys_after_soft_drop() {
            None => self.keys.len() < MAX_KEYS_UP_TO_SOFT_DROP,
            Some(final_keys) => {
                if game.rules.spin_rule.can_spin(self.at_pace.piece.kind) {
                    final_keys.len() < MAX_SPIN_KEYS
                } else {
                    final_keys.len() < MAX_TUCK_KEYS && matches!(action, Action::Left | Action::Right)
                }
            }
        };
        let does_player_use_key = match action {
            Action::Rotate180 => pace.uses_180,
            // A player who never soft-drops is only expected to while gravity is slow.
            Action::ToFloor => pace.allows_tucks(game),
            // Stopping a soft drop part of the way down is too hard to recommend.
            Action::SoftDrop => false,
            Action::Left
            | Action::Right
            | Action::HardDrop
            | Action::RotateCw
            | Action::RotateCcw
            | Action::Hold
            | Action::ToLeftWall
            | Action::ToRightWall => true,
        };
        is_within_key_limit && does_player_use_key && game.rules.allows(action)
    }

    fn keys_followed_by(&self, action: Action) -> Vec<Action> {
        [&self.keys[..], &[action]].concat()
    }
}

/// Returns whether `placement` completes a line in `game`. It is `false` if no piece is falling.
fn clears_lines(game: &Game, placement: Placement) -> bool {
    let Some(mut position) = Position::from_game(game) else { return false };
    // The root node is the engine's copy of the board as it is now.
    position.root_node.place(ShapeTable::for_rules(game.rules), placement).lines > 0
}

/// Returns the shortest input sequence for each placement that the player can reach with the falling piece.
/// If `uses_hold` is set, the placements of the piece that hold would bring are included.
pub fn reachable_placements(game: &Game, pace: &PlayerPace, uses_hold: bool) -> Vec<InputSequence> {
    let mut sequences = Vec::new();
    let Some(piece) = game.piece() else { return sequences };
    // The piece may already have been rotated into a spin.
    let start = SimulatedPiece::new(piece, game.spin);
    search(game, pace, start, Vec::new(), &mut sequences);

    let can_hold_before_lock = start.wait(game, pace.reaction_ticks).is_some();
    if uses_hold && can_hold_before_lock {
        let mut game_after_hold = game.clone();
        game_after_hold.perform(Action::Hold);
        // A piece of the same kind is not searched a second time.
        if let Some(other_piece) = game_after_hold.piece()
            && other_piece.kind != piece.kind
        {
            let start = SimulatedPiece::new(other_piece, Spin::None);
            search(&game_after_hold, pace, start, vec![Action::Hold], &mut sequences);
        }
    }
    sequences
}

/// Adds to `sequences` each new placement that can be reached from `start`, which `initial_keys` have led to.
fn search(
    game: &Game,
    pace: &PlayerPace,
    start: SimulatedPiece,
    initial_keys: Vec<Action>,
    sequences: &mut Vec<InputSequence>,
) {
    let mut visited = HashSet::new();
    let mut frontier = VecDeque::from([KeyPath { keys: initial_keys, at_pace: start, instant: start }]);
    while let Some(path) = frontier.pop_front() {
        let placement = path.at_pace.placement_after_hard_drop(game);
        let instant_placement = path.instant.placement_after_hard_drop(game);
        let has_soft_dropped = path.keys_after_soft_drop().is_some();
        // Paths count as the same if they agree in where a hard drop would land, in the orientation and in
        // having soft-dropped. Only the first, which is the shortest, is continued.
        let is_new_state =
            visited.insert((placement, instant_placement, path.at_pace.piece.orientation, has_soft_dropped));
        if !is_new_state {
            continue;
        }

        let is_new_placement = sequences.iter().all(|sequence| sequence.placement != placement);
        if placement == instant_placement && is_new_placement && path.is_reasonable_for(placement, game) {
            // The sequence is untimed because its keys work both at the player's pace and at once.
            sequences.push(InputSequence::untimed(placement, path.keys_followed_by(Action::HardDrop)));
        }

        let ticks_until_next_key =
            if path.keys.is_empty() { pace.reaction_ticks } else { pace.key_gap_ticks };
        let Some(fallen) = path.at_pace.wait(game, ticks_until_next_key) else { continue };
        for action in MOVEMENT_KEYS {
            if path.can_continue_with(action, game, pace)
                && let Some(at_pace) = fallen.perform_at_pace(game, action, pace)
                && let Some(instant) = path.instant.perform_instantly(game, action)
            {
                frontier.push_back(KeyPath { keys: path.keys_followed_by(action), at_pace, instant });
            }
        }
    }
}
