//! The opener exercise. An opener is a known shape for the first pieces of a game, which leads to a T-spin or
//! to a perfect clear (an empty board).
//!
//! An opener has several forms, called variations, each of which says which cells every piece must fill. One
//! such piece with its cells is a [`PlannedPiece`]. Pieces come in bags of seven, one of each kind in a
//! random order, and not every order can build an opener. So this module picks a queue that can, and ends the
//! attempt as soon as the player's moves fit no variation that the remaining pieces can finish.
//!
//! A [`Setup`] is what a game starts from, including the seed of its bags. A [`SearchNode`] is a position in
//! the form that searches use, and a [`MoveEffect`] is one placement together with what it did to the board.

use super::attempt::{
    ARBITRARY_SEED, AttemptOutcome, AttemptStatus, PLAYABLE_PIECE_COUNT, outline_cells, training_setup,
};
use super::perfect_clear;
use crate::coach::effect::MoveEffect;
use crate::coach::opener_book::Opener;
use crate::coach::opener_variation::{
    AllowedTechnique, BuildProgress, MAX_PLANNED_PIECES, OpenerVariation, PlannedPiece, is_under_overhang,
    queue_after_playing,
};
use crate::engine::SearchNode;
use crate::engine::perfect_clear::Field;
use crate::game::{Block, Game, PieceKind, Point, Row, Setup};
use crate::support::text::count_with_noun;

/// The most seeds that are tried in the search for a queue that can build the opener.
const MAX_SEEDS: u64 = 3000;
/// The techniques in the order that they are tried, so that the player is asked to slide or spin a piece
/// under an overhang only where plain drops cannot build the shape.
const TECHNIQUES_EASIEST_FIRST: [AllowedTechnique; 2] =
    [AllowedTechnique::HardDropsOnly, AllowedTechnique::TucksAndSpins];
/// The number of lines in the perfect clear that an opener can lead to.
const PERFECT_CLEAR_LINES: u32 = 4;
/// The number of pieces that a search looks ahead. It is enough for the largest variation and a piece in
/// hold.
const LOOKAHEAD_PIECES: usize = MAX_PLANNED_PIECES + 1;

/// The task of building one opener.
pub struct OpenerExercise {
    pub opener: Opener,
    /// The rows that are on the board before the first piece. The built-in openers have none.
    pub starting_rows: Vec<Row>,
}

/// An order of pieces that builds an opener without using hold.
pub struct BuildOrder {
    queue: Vec<PieceKind>,
    /// The easiest technique with which any order builds the opener.
    technique: AllowedTechnique,
}

/// A variation that all of the player's moves so far belong to.
struct Candidate<'a> {
    variation: &'a OpenerVariation,
    /// The pieces of the variation that those moves have placed.
    built: BuildProgress,
}

impl OpenerExercise {
    /// Finds an order of pieces that builds the opener, without regard to bags. Returns `None` if there is
    /// none, as when the cells of some piece can never be reached.
    pub fn find_build_order(&self) -> Option<BuildOrder> {
        // Only the board of this game is used, and not its pieces.
        let setup = training_setup(&self.starting_rows, ARBITRARY_SEED);
        let start = SearchNode::from_game(&Game::new(&setup));
        for technique in TECHNIQUES_EASIEST_FIRST {
            if let Some(moves) = self.complete_builds(&start, None, technique).next() {
                let queue = moves.iter().map(|effect| effect.placement.kind).collect();
                return Some(BuildOrder { queue, technique });
            }
        }
        None
    }

    /// Returns, for each variation that can be built from `start`, one sequence of moves that builds it. If
    /// `queue` is `None`, the pieces may come in any order.
    fn complete_builds(
        &self,
        start: &SearchNode,
        queue: Option<&[PieceKind]>,
        technique: AllowedTechnique,
    ) -> impl Iterator<Item = Vec<MoveEffect>> {
        let variations = self.opener.variations.iter();
        variations.filter_map(move |variation| {
            variation.find_completion(BuildProgress::default(), start, queue, technique)
        })
    }

    /// Sets up an attempt, with the first seed from `seed` onwards whose bags can build the opener.
    pub fn new_setup(&self, seed: u64) -> Setup {
        let Some(build_order) = self.find_build_order() else {
            // No order of pieces builds the opener, so no seed is better than another.
            return training_setup(&self.starting_rows, seed);
        };
        for offset in 0..MAX_SEEDS {
            let setup = training_setup(&self.starting_rows, seed.wrapping_add(offset));
            if self.can_be_solved(&setup, build_order.technique) {
                return setup;
            }
        }
        // A player's own shape may need pieces that bags never bring, such as five O pieces in a row.
        Setup { queue: build_order.queue.into(), ..training_setup(&self.starting_rows, seed) }
    }

    /// Returns whether the pieces of `setup` can build the opener with `technique`, and then complete its
    /// perfect clear if it has one.
    fn can_be_solved(&self, setup: &Setup, technique: AllowedTechnique) -> bool {
        let game = Game::new(setup);
        let start = SearchNode::from_game(&game);
        let queue = game.upcoming_pieces(LOOKAHEAD_PIECES);
        if self.complete_builds(&start, Some(&queue), technique).next().is_none() {
            return false;
        }
        if !self.opener.ends_in_perfect_clear {
            return true;
        }
        // The player chooses a variation before the second bag is visible, so every choice has to work.
        let mut all_builds = self.complete_builds(&start, Some(&queue), AllowedTechnique::TucksAndSpins);
        all_builds.all(|moves| is_perfect_clear_possible_after(&moves, &queue))
    }

    /// Judges an attempt that has reached `game` by playing `moves`.
    pub fn status(&self, game: &Game, moves: &[MoveEffect]) -> AttemptStatus {
        let mut candidates = Vec::new();
        for variation in &self.opener.variations {
            // The count stops at the first move that is not part of the variation.
            let (matching_count, built) = variation.match_moves(BuildProgress::default(), moves);
            if matching_count == variation.pieces.len() {
                return self.status_after_building(game, moves);
            }
            if matching_count == moves.len() {
                candidates.push(Candidate { variation, built });
            }
        }

        let position = SearchNode::from_game(game);
        let queue = game.upcoming_pieces(LOOKAHEAD_PIECES);
        for technique in TECHNIQUES_EASIEST_FIRST {
            for candidate in &candidates {
                if let Some(remaining_moves) =
                    candidate.variation.find_completion(candidate.built, &position, Some(&queue), technique)
                {
                    let message = candidate.progress_message(&position, &remaining_moves);
                    let mut status = AttemptStatus::new(AttemptOutcome::InProgress, message);
                    status.target_outline = candidate.target_outline(&queue);
                    status.hint_placements = vec![remaining_moves[0].placement];
                    return status;
                }
            }
        }
        AttemptStatus::new(AttemptOutcome::Failed, self.failure_message(moves, &candidates))
    }

    /// Judges an attempt that has placed every piece of a variation.
    fn status_after_building(&self, game: &Game, moves: &[MoveEffect]) -> AttemptStatus {
        if self.opener.ends_in_perfect_clear {
            return perfect_clear::attempt_status(game, PERFECT_CLEAR_LINES);
        }
        let message = match moves.iter().rfind(|effect| effect.is_t_spin_clear()) {
            Some(last_spin) => format!("You built the opener and made its {}.", last_spin.clear.title()),
            None => "You built the whole shape.".to_owned(),
        };
        AttemptStatus::new(AttemptOutcome::Solved, message)
    }

    /// Explains what was wrong with the last move. None of `candidates` can be finished any more.
    fn failure_message(&self, moves: &[MoveEffect], candidates: &[Candidate]) -> String {
        let Some((last_move, earlier_moves)) = moves.split_last() else {
            return "These pieces cannot build the shape.".to_owned();
        };
        let last_move_fills_planned_cells = |variation: &OpenerVariation| {
            let (matching_count, built) = variation.match_moves(BuildProgress::default(), earlier_moves);
            matching_count == earlier_moves.len() && variation.planned_piece_for(built, last_move).is_some()
        };

        let kind = last_move.placement.kind;
        if !candidates.is_empty() {
            format!("The {kind} belongs there, but not yet: the next pieces cannot finish the shape.")
        } else if self.opener.variations.iter().any(last_move_fills_planned_cells) {
            // The move filled the cells of a planned piece and still did not match, so it lacked the planned
            // spin.
            format!("The {kind} must wait until its lines are ready, and then rotate in.")
        } else {
            format!("The {kind} does not go there.")
        }
    }
}

impl Candidate<'_> {
    /// Returns the message for a player who is at `position`, from where `remaining_moves` finish the
    /// variation.
    fn progress_message(&self, position: &SearchNode, remaining_moves: &[MoveEffect]) -> String {
        let next_move = &remaining_moves[0];
        let pieces_to_go = count_with_noun(remaining_moves.len() as u32, "piece");
        // `spin_lines` is the number of lines that the piece must clear with a T-spin, if any.
        let is_t_spin_next = self
            .variation
            .planned_piece_for(self.built, next_move)
            .is_some_and(|(_, planned)| planned.spin_lines > 0);
        if is_t_spin_next {
            format!("Now make the {}.", next_move.clear.title())
        } else if is_under_overhang(next_move.cells, &position.stack) {
            let kind = next_move.placement.kind;
            format!("You have {pieces_to_go} to go. The {kind} must slide or rotate under an overhang.")
        } else {
            format!("You have {pieces_to_go} to go.")
        }
    }

    /// Returns the cells to mark on the board as still to be filled, each with the block that belongs there.
    ///
    /// The whole of a large opener would be confusing, so it is revealed bag by bag. The earliest unfinished
    /// bag is always shown. A later bag is shown once one of its pieces can be played, unless that piece is a
    /// T that has to wait for its spin.
    fn target_outline(&self, queue: &[PieceKind]) -> Vec<(Point, Block)> {
        let unplaced_pieces: Vec<PlannedPiece> =
            self.variation.remaining_pieces(self.built).map(|(_, planned)| planned).collect();
        let mut last_bag_shown = unplaced_pieces[0].bag;
        let current_and_hold_pieces = &queue[..PLAYABLE_PIECE_COUNT];
        for planned in &unplaced_pieces {
            let is_playable = current_and_hold_pieces.contains(&planned.kind);
            let needs_t_spin = planned.spin_lines > 0;
            if is_playable && !needs_t_spin {
                last_bag_shown = last_bag_shown.max(planned.bag);
            }
        }
        let shown_pieces = unplaced_pieces.iter().filter(|planned| planned.bag <= last_bag_shown);
        shown_pieces
            .flat_map(|planned| outline_cells(planned.cells, Block::from_kind(planned.kind)))
            .collect()
    }
}

/// Returns whether the pieces that are left of `queue` after `moves` can empty the board.
fn is_perfect_clear_possible_after(moves: &[MoveEffect], queue: &[PieceKind]) -> bool {
    let mut remaining_queue = queue.to_vec();
    for effect in moves {
        let Some(shorter_queue) = queue_after_playing(&remaining_queue, effect.placement.kind) else {
            return false;
        };
        remaining_queue = shorter_queue;
    }
    let Some(last_move) = moves.last() else { return false };
    // This fails if the stack is higher than those lines, or if whole pieces cannot fill their empty cells.
    let Ok(lines_to_fill) = Field::new(&last_move.node_after.stack, PERFECT_CLEAR_LINES) else {
        return false;
    };
    let never_cancel = || false;
    // The solution must not need a rotation by 180 degrees, which many players never use.
    perfect_clear::WITHOUT_180.solve_queue(lines_to_fill, &remaining_queue, &never_cancel).is_some()
}
