//! One game that the engine plays alone. *Tuning* learns from its positions how to evaluate a board.
//!
//! The engine would never learn what a bad board is worth if it only played its best moves. So an episode
//! sometimes plays a worse move, and one episode in three is *disrupted*: it also gets random moves and, when
//! playing for attack, garbage (grey rows with one hole each that rise from the floor).
//!
//! A *node* is the state of the game between two pieces. Its spare piece is the one in hold. A [`Position`]
//! is the input to a search: the node that it starts from (the root), the falling piece, the previews, and
//! the [`Objective`] to play for. The search returns a *ranking* of the falling piece's moves.

use std::iter;

use crate::engine::ranking::RankedMoves;
use crate::engine::stack::COLUMNS;
use crate::engine::{FULL_ROW, Objective, Placement, Position, SearchNode, ShapeTable, Stack};
use crate::game::random::{PieceQueue, RandomStream};
use crate::game::{Action, Setup};

/// An episode ends once it has supplied this many positions.
const MAX_POSITIONS: u32 = 300;
/// What each hole takes off a board's value under [`Objective::LineScore`], the objective for rules that only
/// give points for lines. Clearing four lines is worth 1024. With no penalty, the engine settles for a layer
/// of holes at the bottom and plays on top of it.
const LINE_SCORE_HOLE_PENALTY: i32 = 12;
/// The most rows of garbage that an episode for [`Objective::Dig`] starts with.
const MAX_DIG_ROWS: usize = 10;
/// The most rows of garbage that a disrupted episode receives at once.
const MAX_ATTACK_ROWS: usize = 5;
/// One episode in so many is disrupted.
const EPISODES_PER_DISRUPTED: usize = 3;

// One random number from 0 to 99, the roll, decides how an episode goes on from each position.
/// A roll below this plays the whole of the best sequence of moves that the search found.
const SKIP_AHEAD_ROLL: usize = 8;
/// Otherwise, a roll below this plays one of the [`GOOD_MOVE_COUNT`] best moves.
const GOOD_MOVE_ROLL: usize = 11;
const GOOD_MOVE_COUNT: usize = 4;
/// In a disrupted episode, a roll below this plays any move at all instead.
const RANDOM_MOVE_ROLL: usize = 20;
/// In a disrupted episode, a roll of at least this adds garbage after the move.
const GARBAGE_ROLL: usize = 93;

pub struct Episode<'a> {
    shapes: &'a ShapeTable,
    pub position: Position,
    piece_source: PieceQueue,
    /// The number of positions so far, including the current one.
    position_count: u32,
    pub is_disrupted: bool,
}

impl<'a> Episode<'a> {
    /// Starts an episode. Its position has no valid piece until [`Episode::spawn_next_piece`] is called.
    pub fn new(shapes: &'a ShapeTable, objective: Objective, random: &mut RandomStream) -> Episode<'a> {
        let seed = random.next_below(usize::MAX) as u64;
        let mut piece_source = PieceQueue::new(&Setup { rules: shapes.rules, seed, ..Setup::default() });

        let dig_rows = if objective == Objective::Dig { 1 + random.next_below(MAX_DIG_ROWS) } else { 0 };
        let mut hole_column = random.next_below(COLUMNS);
        let hole_columns = (0..dig_rows).map(|_| {
            // Each hole is in a different column from the one below it.
            hole_column = (hole_column + 1 + random.next_below(COLUMNS - 1)) % COLUMNS;
            hole_column
        });
        let mut node = SearchNode::new(with_garbage(&Stack::from_rows([]), hole_columns));
        node.rows_to_dig = dig_rows as u32;
        let has_hold = shapes.rules.allows(Action::Hold);
        if has_hold {
            // Starting with a piece in hold means that every move takes exactly one piece from the queue.
            node.spare_piece = Some(piece_source.take_next().kind);
        }

        let placeholder_piece = shapes.spawns[0];
        let mut position = Position::new(objective, node, placeholder_piece);
        position.uses_hold = has_hold;
        position.hole_penalty = if objective == Objective::LineScore { LINE_SCORE_HOLE_PENALTY } else { 0 };
        let is_disrupted = random.next_below(EPISODES_PER_DISRUPTED) == 0;
        Episode { shapes, position, piece_source, position_count: 0, is_disrupted }
    }

    /// Takes the next piece from the queue. Returns `false` if it has no room to spawn.
    pub fn spawn_next_piece(&mut self) -> bool {
        let kind = self.piece_source.take_next().kind;
        self.position.queue = self.piece_source.previews().map(|piece| piece.kind).collect();
        self.position_count += 1;
        let Some(spawn) = self.position.root_node.spawn_placement(self.shapes, kind) else { return false };
        self.position.falling_piece = spawn;
        true
    }

    /// Returns whether the objective is to dig, and no garbage is left.
    pub fn has_dug_out_all_garbage(&self) -> bool {
        self.position.objective == Objective::Dig && self.position.root_node.rows_to_dig == 0
    }

    /// Returns whether the episode is lost, won or long enough. `ranking` is the search of its position.
    pub fn is_finished(&self, ranking: &RankedMoves) -> bool {
        // There is no best final node if every sequence of moves tops out.
        let is_lost = ranking.best_final_node.is_none();
        is_lost || self.has_dug_out_all_garbage() || self.position_count >= MAX_POSITIONS
    }

    /// Plays on from the current position, which `ranking` has searched. Returns the move's reward, for the
    /// average that tuning reports. Returns `None` after skipping ahead, and in a disrupted episode.
    pub fn advance(&mut self, ranking: &RankedMoves, random: &mut RandomStream) -> Option<i32> {
        let roll = random.next_below(100);
        if roll < SKIP_AHEAD_ROLL {
            self.skip_to_end_of_best_sequence(ranking);
            return None;
        }

        let choice_count = if self.is_disrupted && roll < RANDOM_MOVE_ROLL {
            ranking.moves.len()
        } else if roll < GOOD_MOVE_ROLL {
            GOOD_MOVE_COUNT.min(ranking.moves.len())
        } else {
            1
        };
        let chosen_rank = random.next_below(choice_count);
        let reward = self.play(ranking.moves[chosen_rank].placement);
        if !self.is_disrupted {
            return Some(reward);
        }

        if roll >= GARBAGE_ROLL && self.position.objective == Objective::Attack {
            let hole_column = random.next_below(COLUMNS);
            let row_count = 1 + random.next_below(MAX_ATTACK_ROWS);
            let stack = &mut self.position.root_node.stack;
            *stack = with_garbage(stack, iter::repeat_n(hole_column, row_count));
        }
        None
    }

    /// Jumps to the board at the end of the best sequence that the search found.
    ///
    /// The search chooses its moves by evaluating such boards, but tuning only corrects the evaluation of
    /// boards that an episode visits. Without these jumps, an overrated board might never be corrected.
    fn skip_to_end_of_best_sequence(&mut self, ranking: &RankedMoves) {
        let Some(final_node) = ranking.best_final_node else { return };
        self.position.root_node = final_node;
        let pieces_in_sequence = ranking.moves[0].depth;
        // The sequence's first piece has been taken from the queue already.
        for _ in 1..pieces_in_sequence {
            self.piece_source.take_next();
        }
    }

    /// Plays one move, and returns its reward.
    fn play(&mut self, placement: Placement) -> i32 {
        let falling_kind = self.position.falling_piece.kind;
        let node = &mut self.position.root_node;
        if placement.kind != falling_kind {
            node.spare_piece = Some(falling_kind);
        }
        let rows_to_dig_before = node.rows_to_dig;
        let clear = node.place(self.shapes, placement);
        self.position.objective.reward(&clear, rows_to_dig_before - node.rows_to_dig)
    }
}

/// Returns `stack` on top of one row of garbage for each of `hole_columns`, which start at the floor.
fn with_garbage(stack: &Stack, hole_columns: impl Iterator<Item = usize>) -> Stack {
    let garbage_rows = hole_columns.map(|column| FULL_ROW ^ (1 << column));
    Stack::from_rows(garbage_rows.chain(stack.rows))
}
