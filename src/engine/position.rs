//! The input to a search for the best move: all that the player can see, and what they are playing for.
//!
//! The search rates a board by adding up a machine-learnt *weight* for each of its features. A [`Position`]
//! also sets two fixed penalties, for dangers that the weights do not capture. They are on the scale of
//! [`VALUE_UNIT`], the value of sending one line of garbage.
//!
//! An [`Objective`] selects the weights. `Attack` sends garbage to an opponent, and `Dig` clears the garbage
//! on the player's own board. `Score` plays for points under rules that reward T-spins. `LineScore` is for
//! rules that only give points for lines, so it saves up for quads (clears of four lines). `Sprint` clears
//! any line as soon as it can.

use super::{Objective, Placement, SearchNode, VALUE_UNIT};
use crate::game::rules::Randomiser;
use crate::game::{Action, Game, PieceKind};

/// The [`Position::height_penalty`] against an opponent, who may send garbage at any time.
pub const VERSUS_HEIGHT_PENALTY: i32 = 12;
/// The height penalty when playing alone for points, where the only danger is fast gravity.
const SCORE_HEIGHT_PENALTY: i32 = 6;
/// The height penalty for [`Objective::LineScore`], whose rule sets show a single preview.
const ONE_PREVIEW_HEIGHT_PENALTY: i32 = 16;
/// The height penalty for [`Objective::LineScore`] when pieces are not dealt in bags of all seven kinds, so
/// that the wait for an I has no limit.
const NO_BAG_HEIGHT_PENALTY: i32 = 4 * ONE_PREVIEW_HEIGHT_PENALTY;

/// The [`Position::hole_penalty`] for the objectives that have one.
const HOLE_PENALTY: i32 = VALUE_UNIT / 4;

/// The highest stack, in rows, on which [`Objective::LineScore`] keeps building for a quad.
const MAX_QUAD_HEIGHT_WITH_BAGS: usize = 9;
const MAX_QUAD_HEIGHT_WITHOUT_BAGS: usize = 4;
/// The most covered cells, which are empty cells under a block, with which it keeps building for a quad.
const MAX_QUAD_COVERED_CELLS: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub objective: Objective,
    /// The state from which the search starts: the board, the combo, incoming garbage and so on. Its
    /// [`SearchNode::spare_piece`] is the piece in hold, or `None` if hold is empty. Unlike
    /// [`Position::spare_piece`], it is never taken from the queue.
    pub root_node: SearchNode,
    /// The falling piece, where it is now.
    pub falling_piece: Placement,
    /// Whether hold has not been used yet for the falling piece.
    pub can_hold_now: bool,
    /// Whether the search may put a piece into an empty hold.
    pub uses_hold: bool,
    /// The pieces that the previews show, in order.
    pub queue: Vec<PieceKind>,
    /// The number of rows that each piece falls before it can be steered. This is how a search allows for
    /// gravity.
    pub rows_fallen_before_input: u8,
    /// The cost of a high stack, which is multiplied by the square of the number of rows above a safe height.
    /// The weights are learnt without gravity or an opponent, so they fear height too little.
    pub height_penalty: i32,
    /// The cost of each covered cell. Twice this cost is charged for each cell that lies so deep in a well (a
    /// gap one column wide) that only an I can fill it, except in the deepest well. The weights underrate
    /// both faults, because their harm comes many pieces later.
    pub hole_penalty: i32,
}

impl Position {
    /// Returns a position with hold available, and with no previews, gravity or penalties.
    pub fn new(objective: Objective, node: SearchNode, piece: Placement) -> Position {
        Position {
            objective,
            root_node: node,
            falling_piece: piece,
            can_hold_now: true,
            uses_hold: true,
            queue: Vec::new(),
            rows_fallen_before_input: 0,
            height_penalty: 0,
            hole_penalty: 0,
        }
    }

    /// Returns the position in a game, ignoring gravity, or `None` while no piece is falling.
    pub fn from_game(game: &Game) -> Option<Position> {
        let objective = Objective::for_game(game);
        let node = SearchNode::from_game(game);
        let has_bags = game.rules.randomiser == Randomiser::Bags;
        // Saving up for a quad is risky with a single preview. While the stack is too high or has too many
        // holes, the search uses the weights of `Sprint` instead, but keeps the penalties of `LineScore`.
        let must_recover = objective == Objective::LineScore && !is_safe_to_build_for_quad(&node, has_bags);
        Some(Position {
            objective: if must_recover { Objective::Sprint } else { objective },
            root_node: node,
            falling_piece: Placement::from_piece(&game.piece()?, game.spin),
            can_hold_now: !game.has_used_hold,
            uses_hold: game.rules.allows(Action::Hold),
            queue: game.queue.previews().map(|piece| piece.kind).collect(),
            rows_fallen_before_input: 0,
            height_penalty: match objective {
                Objective::Attack => VERSUS_HEIGHT_PENALTY,
                Objective::Score => SCORE_HEIGHT_PENALTY,
                Objective::LineScore if has_bags => ONE_PREVIEW_HEIGHT_PENALTY,
                Objective::LineScore => NO_BAG_HEIGHT_PENALTY,
                // These clear lines as soon as they can, which keeps the stack low anyway.
                Objective::Sprint | Objective::Dig => 0,
            },
            hole_penalty: match objective {
                Objective::LineScore | Objective::Sprint => HOLE_PENALTY,
                Objective::Attack | Objective::Score | Objective::Dig => 0,
            },
        })
    }

    /// Returns the spare piece, which pressing hold would bring: the one in hold, or else the first preview.
    pub fn spare_piece(&self) -> Option<PieceKind> {
        if self.is_spare_piece_in_queue() { Some(self.queue[0]) } else { self.root_node.spare_piece }
    }

    /// Returns the previews, without the first one if that is the spare piece.
    pub fn queue_after_spare_piece(&self) -> &[PieceKind] {
        if self.is_spare_piece_in_queue() { &self.queue[1..] } else { &self.queue }
    }

    fn is_spare_piece_in_queue(&self) -> bool {
        self.uses_hold && self.root_node.spare_piece.is_none() && !self.queue.is_empty()
    }
}

fn is_safe_to_build_for_quad(node: &SearchNode, has_bags: bool) -> bool {
    let max_height = if has_bags { MAX_QUAD_HEIGHT_WITH_BAGS } else { MAX_QUAD_HEIGHT_WITHOUT_BAGS };
    node.stack.height <= max_height && node.stack.count_covered_cells() <= MAX_QUAD_COVERED_CELLS
}
