//! The types and helpers that all kinds of training exercise share: how an attempt at an exercise starts, and
//! what its status is after each piece.

use crate::coach::cell_set::CellSet;
use crate::coach::effect::MoveEffect;
use crate::coach::review::placement_of;
use crate::engine::{Placement, SearchNode, ShapeTable};
use crate::game::mode::TRAINING;
use crate::game::rules::MODERN;
use crate::game::{Action, Block, Point, Row, Setup};
use crate::replay::Replay;

/// The number of pieces that a player can choose between: the falling one, and the one that hold would bring.
pub const PLAYABLE_PIECE_COUNT: usize = 2;
/// The seed for a setup in which it does not matter which random pieces come.
pub const ARBITRARY_SEED: u64 = 0;

/// The start of one attempt at an exercise. Playing from it again gives the same board and the same pieces.
#[derive(Clone)]
pub struct AttemptStart {
    pub setup: Setup,
    /// In the finesse exercise, the placement that the player must reach with the fewest keys. It is `None`
    /// for every other exercise.
    pub target: Option<Placement>,
}

impl From<Setup> for AttemptStart {
    fn from(setup: Setup) -> AttemptStart {
        AttemptStart { setup, target: None }
    }
}

/// Whether an attempt has ended, and how.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AttemptOutcome {
    #[default]
    InProgress,
    Solved,
    Failed,
}

/// One of a lesson's goals, as the player sees it during an attempt.
#[derive(Clone, Debug)]
pub struct GoalStatus {
    /// The goal as an instruction, such as "clear 2 lines".
    pub description: String,
    pub is_achieved: bool,
}

/// The status of an attempt between two pieces, with everything that the screen shows about it.
#[derive(Clone, Debug, Default)]
pub struct AttemptStatus {
    pub outcome: AttemptOutcome,
    /// A message for the player about what is left to do, or about how the attempt ended.
    pub message: String,
    /// The goals of a lesson. This is empty in every other exercise.
    pub goals: Vec<GoalStatus>,
    /// The keys that the player should have pressed, to be shown after the message. This is empty unless the
    /// attempt failed on finesse, which is the skill of using the fewest keys.
    pub suggested_keys: Vec<Action>,
    /// The cells that the screen marks as still to be filled, each with the block that belongs there. The
    /// block is grey if any piece may fill the cell.
    pub target_outline: Vec<(Point, Block)>,
    /// The placements that a hint shows: the next one of a solution, or all that remain of a perfect clear.
    /// This is empty if no solution is known.
    pub hint_placements: Vec<Placement>,
    /// The length of the combo so far. It is `None` except in the combo exercise.
    pub combo: Option<u32>,
}

impl AttemptStatus {
    /// Creates a status that has a message, but no keys, outline or hint.
    pub fn new(outcome: AttemptOutcome, message: impl Into<String>) -> AttemptStatus {
        AttemptStatus { outcome, message: message.into(), ..AttemptStatus::default() }
    }
}

/// How many pieces an attempt has left, apart from the falling piece and the one in hold.
///
/// The game itself never runs out of pieces: after an exercise's own queue, it goes on with random ones. The
/// screen uses this value to hide those.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PiecesLeft {
    /// The exercise has no limit on its pieces.
    Unlimited,
    /// This many of the exercise's pieces have not spawned yet.
    Remaining(usize),
    /// The game has already spawned a piece from beyond the exercise's queue.
    PastEndOfQueue,
}

/// Returns the setup of a training game on a board with the given rows. It has the modern rules (hold, kicks
/// and spins), but pieces do not fall, and they lock only on a hard drop. `seed` decides their order.
pub fn training_setup(rows: &[Row], seed: u64) -> Setup {
    Setup { rules: &MODERN, mode: &TRAINING, seed, rows: rows.to_vec(), ..Setup::default() }
}

/// Returns the entries for [`AttemptStatus::target_outline`] that mark each of `cells` with `block`.
pub fn outline_cells(cells: CellSet, block: Block) -> impl Iterator<Item = (Point, Block)> {
    cells.points().map(move |point| (point, block))
}

/// Returns what each piece that was placed in an attempt did to the board, in order.
pub fn played_moves(replay: &Replay) -> Vec<MoveEffect> {
    let shapes = ShapeTable::for_rules(&MODERN);
    let mut effects = Vec::new();
    for played in replay.played_pieces() {
        let placement = placement_of(&played.game_before, &played.locked_piece);
        let board_before = SearchNode::from_game(&played.game_before);
        effects.push(MoveEffect::new(shapes, &board_before, placement));
    }
    effects
}
