//! Finds the placements that a player can reach in time under the NES rules, and the inputs for each.
//!
//! Those rules read the keys once per frame while the piece keeps falling, so what can be reached depends on
//! gravity and on how the player moves a piece: by tapping, or with DAS, the auto-repeat of a held key.
//!
//! Searching every input on every frame would find sequences that nobody can play. This search instead
//! simulates a short list of plans of the kind that people use, with one choice from each column:
//!
//! ```text
//! rotate             shift left or right, by each distance     after landing
//! -----------------  ----------------------------------------  -------------
//! not at all         not at all                                nothing
//! clockwise          keep holding a key that is already down   shift once
//! counter-clockwise  press a key and hold it                   rotate once
//! clockwise twice    tap a key
//! ```
//!
//! Rotating and shifting happen at the same time. A move after landing is called a *tuck*. The plans are
//! tried from the simplest on, with all tucks last, and each placement keeps the first plan that reaches it.

use super::frame_simulation::{Conditions, Simulation};
use super::input_sequence::{InputSequence, InputStyle, ShiftMethod};
use super::shapes::{Placement, ShapeTable};
use super::stack::Stack;
use crate::game::{Action, Game, NesController, Piece, PieceKind, Spin};

/// The presses that lead to each of the four orientations.
const ROTATION_PLANS: [&[Action]; 4] =
    [&[], &[Action::RotateCw], &[Action::RotateCcw], &[Action::RotateCw, Action::RotateCw]];
const SHIFT_METHODS: [ShiftMethod; 3] =
    [ShiftMethod::KeepHolding, ShiftMethod::PressAndHold, ShiftMethod::Tap];
const SHIFT_KEYS: [Action; 2] = [Action::Left, Action::Right];
const TUCK_KEYS: [Action; 4] = [Action::Left, Action::Right, Action::RotateCw, Action::RotateCcw];

/// What decides, together with the game, where the player can get the falling piece to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputContext {
    /// The state of the controller: the keys that are down, and how far DAS has charged.
    pub controller: NesController,
    /// What the player is able to do: use DAS, tap at a certain speed, or tuck.
    pub input_style: InputStyle,
}

impl InputContext {
    /// Returns the simplest input sequence for each placement that the falling piece can reach. The list is
    /// empty while no piece is falling.
    pub fn input_sequences(&self, game: &Game) -> Vec<InputSequence> {
        let Some(piece) = game.piece() else { return Vec::new() };
        let conditions = Conditions::new(game, &game.board, self.input_style);
        find_input_sequences(&Simulation::new(&conditions, self.controller.clone(), piece, game.ticks))
    }
}

impl InputStyle {
    /// Returns the placements that a piece of this kind which has yet to spawn could reach, at the game's
    /// speed. `stack` holds the blocks that will be on the board by then.
    ///
    /// The state of the controller at that time is unknown. So this assumes that the player is already
    /// holding left or right, whichever the placement needs, and that DAS has just repeated that key.
    pub fn placements_of_later_piece(self, game: &Game, stack: &Stack, kind: PieceKind) -> Vec<Placement> {
        let board = stack.to_board();
        let conditions = Conditions::new(game, &board, self);
        let piece = game.rules.spawn_piece(kind);
        // Only the placements are kept, so the times of the inputs do not matter.
        let start_tick = 0;
        let mut placements = Vec::new();
        for held_key in SHIFT_KEYS {
            let controller = NesController::with_key_held(held_key, NesController::DAS_CHARGE_AFTER_REPEAT);
            let sequences =
                find_input_sequences(&Simulation::new(&conditions, controller, piece, start_tick));
            placements.extend(sequences.iter().map(|sequence| sequence.placement));
        }
        placements.sort_unstable();
        placements.dedup();
        placements
    }
}

fn find_input_sequences(start: &Simulation) -> Vec<InputSequence> {
    let conditions = start.conditions;
    let mut found = FoundSequences { conditions, sequences: Vec::new() };

    let steered = steer_in_every_way(start);
    for simulation in &steered {
        found.drop_and_add_if_new(simulation);
    }
    if !conditions.input_style.can_tuck {
        return found.sequences;
    }

    for simulation in steered.iter().filter(|simulation| !simulation.is_locked) {
        for key in TUCK_KEYS {
            // Simulating the fall is slow, so first check that the tuck would lead somewhere new.
            let landed = conditions.landed(simulation.piece);
            let Some((tucked_piece, _spin)) = conditions.rules.apply_action(conditions.board, landed, key)
            else {
                continue;
            };
            if found.is_new_placement(tucked_piece) {
                let mut tucked = simulation.clone();
                tucked.tuck(key);
                found.drop_and_add_if_new(&tucked);
            }
        }
    }
    found.sequences
}

/// Returns a simulation for each way to rotate and shift the piece, played up to its last shift or rotation.
fn steer_in_every_way<'a>(start: &Simulation<'a>) -> Vec<Simulation<'a>> {
    let mut steered = Vec::new();
    for rotations in ROTATION_PLANS {
        let rotating = start.with_rotations(rotations);
        steered.push(rotating.clone());
        for method in SHIFT_METHODS {
            for direction in SHIFT_KEYS {
                rotating.clone().shift_through_each_column(direction, method, &mut steered);
            }
        }
    }
    for simulation in &mut steered {
        simulation.finish_rotations();
        simulation.list_rotations_first();
    }
    steered
}

/// The input sequences that have been found so far, each for a different placement.
struct FoundSequences<'a> {
    conditions: &'a Conditions<'a>,
    sequences: Vec<InputSequence>,
}

impl FoundSequences<'_> {
    /// Returns where a piece would lock if it fell straight down.
    fn placement_below(&self, piece: Piece) -> Placement {
        // The canonical form is the same for all orientations that fill the same cells. These rules have no
        // spins.
        let shapes = ShapeTable::for_rules(self.conditions.rules);
        shapes.canonical_placement(&self.conditions.landed(piece), Spin::None)
    }

    /// Returns whether a piece that fell straight down would lock in a placement that has no sequence yet.
    fn is_new_placement(&self, piece: Piece) -> bool {
        // Under these rules a piece can spawn overlapping the stack. Locking it there ends the game.
        if !self.conditions.board.fits(&self.conditions.landed(piece)) {
            return false;
        }
        let placement = self.placement_below(piece);
        self.sequences.iter().all(|sequence| sequence.placement != placement)
    }

    /// Completes a simulation with a soft drop, and keeps its inputs if they lead to a new placement.
    fn drop_and_add_if_new(&mut self, simulation: &Simulation) {
        if !self.is_new_placement(simulation.piece) {
            return;
        }
        let mut dropped = simulation.clone();
        dropped.soft_drop_until_locked();
        // The controller queues key presses that come too fast for one per frame. One that was left from
        // before the search may have moved the piece on its way down, so the placement is checked again.
        if self.is_new_placement(dropped.piece) {
            let placement = self.placement_below(dropped.piece);
            self.sequences.push(dropped.into_input_sequence(placement));
        }
    }
}
