//! The exercise of making a *perfect clear*, which empties the board.
//!
//! Every attempt gets a queue with which the board can be cleared, and the player is told as soon as a move
//! has made that impossible. Both rely on the perfect clear solver, whose work is limited so that the player
//! never has to wait. The solver works on a [`Field`], which is the bottom rows of the board, up to the
//! height that is to be filled and cleared. It is cut from a [`Stack`], which is the whole board as bitmasks.
//!
//! A [`Setup`] is what a game starts from: a board, a hold piece, a fixed queue, and a seed for the random
//! pieces that follow that queue.

use std::cell::Cell;

use super::attempt::{ARBITRARY_SEED, AttemptOutcome, AttemptStatus, training_setup};
use crate::engine::perfect_clear::{AllowedMoves, Field, FieldError, MAX_TILED_PIECES};
use crate::engine::{Placement, Stack};
use crate::game::random::{RandomStream, StreamPurpose};
use crate::game::rules::MODERN;
use crate::game::{Board, Game, PieceKind, Row, Setup};
use crate::support::text::count_with_noun;

/// An attempt can always be solved with these moves, because many players never rotate by 180 degrees.
pub const WITHOUT_180: AllowedMoves = AllowedMoves { rules: &MODERN, hold: true, rotate_180: false };
/// An attempt has only failed once it cannot be solved even with these moves.
pub const ALL_MODERN_MOVES: AllowedMoves = AllowedMoves { rules: &MODERN, hold: true, rotate_180: true };

pub const NO_PERFECT_CLEAR_MESSAGE: &str = "The remaining pieces cannot make a perfect clear.";

/// The number of random queues that are tried for a board.
const MAX_QUEUES_TO_TRY: u64 = 5000;
/// This many of those come first, and are made of *bags* of seven different pieces, as in a real game. The
/// rest are unrestricted, because a board may need something that bags cannot give, such as three pieces of
/// one kind.
const BAG_QUEUES_TO_TRY: u64 = 300;

/// The [`SolverBudget`] while the player is waiting for the next attempt or the next piece.
const INTERACTIVE_BUDGET: u32 = 5000;
/// The [`SolverBudget`] for checking the player's own board when it is loaded.
const LOADING_BUDGET: u32 = 60_000;

/// The reason why a board cannot be used to practise perfect clears.
#[derive(Debug, thiserror::Error)]
pub enum UnclearableBoard {
    #[error(transparent)]
    UnsuitableBoard(#[from] FieldError),
    #[error("no order of pieces was found that clears this board in {}", count_with_noun(*.height, "line"))]
    NoQueue { height: u32 },
}

/// A limit on the solver's work. It counts how often the solver asks whether to stop, and not time, so the
/// results are the same on every machine.
struct SolverBudget {
    checks_left: Cell<u32>,
}

impl SolverBudget {
    fn new(checks: u32) -> SolverBudget {
        SolverBudget { checks_left: Cell::new(checks) }
    }

    fn is_spent(&self) -> bool {
        self.checks_left.get() == 0
    }

    /// Returns placements that clear `field` with the pieces of `game`. It is `None` if there are none, and
    /// also if the budget runs out first.
    fn solve(&self, game: &Game, field: Field, moves: AllowedMoves) -> Option<Vec<Placement>> {
        let should_stop = || {
            self.checks_left.set(self.checks_left.get().saturating_sub(1));
            self.is_spent()
        };
        // With hold, one more piece is available than is placed.
        let queue = game.upcoming_pieces(field.pieces_needed() + 1);
        moves.solve_queue(field, &queue, &should_stop)
    }

    fn can_solve(&self, setup: &Setup, field: Field) -> bool {
        self.solve(&Game::new(setup), field, WITHOUT_180).is_some()
    }
}

/// Tries random queues with the board and the hold piece of `base`, and returns the first setup in which
/// `field` can be cleared.
fn find_solvable_setup(base: &Setup, field: Field, seed: u64, budget: SolverBudget) -> Option<Setup> {
    let mut random = RandomStream::new(seed, StreamPurpose::Pieces);
    for queue_number in 0..MAX_QUEUES_TO_TRY {
        if budget.is_spent() {
            return None;
        }
        // A setup with an empty fixed queue gets bags from its seed.
        let fixed_length = if queue_number < BAG_QUEUES_TO_TRY { 0 } else { field.pieces_needed() };
        let mut random_kind = || PieceKind::ALL[random.next_below(PieceKind::ALL.len())];
        let queue = (0..fixed_length).map(|_| random_kind()).collect();
        let setup = Setup { queue, seed: seed.wrapping_add(queue_number), ..base.clone() };
        if budget.can_solve(&setup, field) {
            return Some(setup);
        }
    }
    None
}

pub struct PerfectClearExercise {
    /// The board with a queue that is known to clear it. It is used when no new queue is found within the
    /// budget.
    solvable_setup: Setup,
    /// Whether that queue came with the board, from the player's own file or game.
    is_queue_given: bool,
    /// The piece that starts in hold when a new queue is drawn. It is `None` for the player's own board,
    /// whose hold piece is used only together with the queue that came with it.
    hold: Option<PieceKind>,
    /// The number of lines to clear.
    pub height: u32,
}

impl PerfectClearExercise {
    /// Creates a built-in exercise from a setup that is known to allow a perfect clear of four lines.
    pub fn with_four_lines(solvable_setup: Setup) -> PerfectClearExercise {
        PerfectClearExercise { hold: solvable_setup.hold, solvable_setup, is_queue_given: false, height: 4 }
    }

    /// Creates an exercise on the board of `position`. The position's own pieces are kept if they can clear
    /// it.
    pub fn from_position(position: &Setup) -> Result<PerfectClearExercise, UnclearableBoard> {
        // A board from a file or from the editor can have full rows, which are removed.
        let rows = Board::new(&position.rows).stack_without_full_rows();
        let stack = Stack::from_board(&Board::new(&rows));
        // This is the lowest height, of four rows or more, that whole pieces can fill.
        let field = Field::at_default_height(&stack)?;
        let base = training_setup(&rows, ARBITRARY_SEED);

        let given_setup = Setup { queue: position.queue.clone(), hold: position.hold, ..base.clone() };
        let has_enough_pieces = given_setup.given_piece_count() >= field.pieces_needed();
        let is_queue_given =
            has_enough_pieces && SolverBudget::new(LOADING_BUDGET).can_solve(&given_setup, field);
        let solvable_setup = if is_queue_given {
            given_setup
        } else {
            let found = find_solvable_setup(&base, field, ARBITRARY_SEED, SolverBudget::new(LOADING_BUDGET));
            found.ok_or(UnclearableBoard::NoQueue { height: field.height })?
        };
        Ok(PerfectClearExercise { solvable_setup, is_queue_given, hold: None, height: field.height })
    }

    /// Returns the rows of the board that is to be cleared, from the top down.
    pub fn rows(&self) -> &[Row] {
        &self.solvable_setup.rows
    }

    /// Returns the board as one word of `X` and `.`, which identifies it whatever the colours of its blocks.
    pub fn board_as_text(&self) -> String {
        let cells = self.solvable_setup.rows.as_flattened();
        cells.iter().map(|cell| if cell.is_some() { 'X' } else { '.' }).collect()
    }

    /// Returns the setup with the pieces that came with the board, if there were any that can clear it.
    pub fn given_setup(&self) -> Option<Setup> {
        self.is_queue_given.then(|| self.solvable_setup.clone())
    }

    /// Returns the setup of an attempt, with a new queue if one is found quickly.
    pub fn new_setup(&self, seed: u64) -> Setup {
        let base = Setup { hold: self.hold, ..training_setup(&self.solvable_setup.rows, ARBITRARY_SEED) };
        let stack = Stack::from_board(&Board::new(&base.rows));
        if let Ok(field) = Field::new(&stack, self.height)
            && let Some(setup) =
                find_solvable_setup(&base, field, seed, SolverBudget::new(INTERACTIVE_BUDGET))
        {
            return setup;
        }
        self.solvable_setup.clone()
    }

    pub fn status(&self, game: &Game) -> AttemptStatus {
        attempt_status(game, self.height)
    }
}

/// Judges an attempt to empty the board within `total_lines` lines from the start of `game`.
pub fn attempt_status(game: &Game, total_lines: u32) -> AttemptStatus {
    if game.last_locked.is_some_and(|locked| locked.clear.is_perfect_clear) {
        return AttemptStatus::new(AttemptOutcome::Solved, "You made a perfect clear.");
    }
    let stack = Stack::from_board(&game.board);
    let lines_left = total_lines.saturating_sub(game.lines);
    let lines_text = count_with_noun(lines_left, "line");
    let Ok(tallest_field) = Field::new(&stack, lines_left) else {
        let message = format!("That piece sticks out above the {lines_text} that you have to clear.");
        return AttemptStatus::new(AttemptOutcome::Failed, message);
    };

    // A field is small if the solver can list the ways to tile it with pieces. It then searches the field
    // completely in a few hundredths of a second, so that needs no limit.
    let is_small = tallest_field.pieces_needed() <= MAX_TILED_PIECES;
    let budget = SolverBudget::new(if is_small { u32::MAX } else { INTERACTIVE_BUDGET });
    // A perfect clear of fewer lines than are left solves the attempt too.
    let solve_at_any_height = |moves: AllowedMoves| {
        let mut fields = Field::at_every_height(&stack).take_while(|field| field.height <= lines_left);
        fields.find_map(|field| budget.solve(game, field, moves))
    };
    let solution = solve_at_any_height(WITHOUT_180).or_else(|| solve_at_any_height(ALL_MODERN_MOVES));
    // If the budget ran out, a solution may still exist, so the attempt goes on without a hint.
    if solution.is_none() && !budget.is_spent() {
        return AttemptStatus::new(AttemptOutcome::Failed, NO_PERFECT_CLEAR_MESSAGE);
    }

    let message = format!(
        "Clear {lines_text} with {}.",
        count_with_noun(tallest_field.pieces_needed() as u32, "piece")
    );
    AttemptStatus {
        hint_placements: solution.unwrap_or_default(),
        ..AttemptStatus::new(AttemptOutcome::InProgress, message)
    }
}
