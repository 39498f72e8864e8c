//! The tests of the solver of perfect clears, and their helpers.
//!
//! A perfect clear fills and clears the lowest rows of a board, the *field*, so that nothing is left. A
//! *pattern* is a text that stands for a set of queues of pieces. For example, `T,*p4` is a T followed by any
//! four different pieces.

mod brute_force; // Compares the solver with a brute-force search.
mod known_answers; // Compares it with the answers of other programs.
mod patterns; // Checks the parsing of patterns.
mod solver; // Checks special cases, such as hold and large fields.

use super::problem::MAX_LISTED_UNSOLVABLE;
use super::{AllowedMoves, Answer, Field, Problem, Solution, SolverProgress};
use crate::engine::Stack;
use crate::game::rules::MODERN;
use crate::game::{Action, Board, Input, Row};
use crate::round::Event;

/// The moves that other solvers allow by default: the modern rules with hold, but no rotation by 180 degrees.
const STANDARD_MOVES: AllowedMoves = AllowedMoves { rules: &MODERN, hold: true, rotate_180: false };

/// A progress callback that never stops the solver.
fn always_continue(_: SolverProgress) -> bool {
    true
}

/// A problem in the form in which the tests write it.
struct TestProblem<'a> {
    /// The blocks on the board, top row first.
    rows: &'a [Row],
    /// The number of lines to clear.
    height: u32,
    pattern: &'a str,
    allowed_moves: AllowedMoves,
    threads: usize,
}

impl<'a> TestProblem<'a> {
    /// Returns a problem with the standard moves and one thread.
    fn new(rows: &'a [Row], height: u32, pattern: &'a str) -> TestProblem<'a> {
        TestProblem { rows, height, pattern, allowed_moves: STANDARD_MOVES, threads: 1 }
    }

    fn solve(&self) -> Answer {
        let field = Field::new(&Stack::from_board(&Board::new(self.rows)), self.height).unwrap();
        let pattern = self.pattern.parse().unwrap();
        let problem =
            Problem { field, pattern: &pattern, allowed_moves: self.allowed_moves, threads: self.threads };
        problem.solve(&always_continue).unwrap()
    }

    /// Solves the problem, and checks that the answer is consistent. It also plays the solution in the real
    /// game, unless the rules read keys only on a tick, because a solution does not time its key presses.
    fn solve_and_verify(&self) -> Answer {
        let answer = self.solve();
        assert_eq!(answer.solution.is_some(), answer.solvable_count > 0);
        let unsolvable_count = (answer.queue_count - answer.solvable_count) as usize;
        assert_eq!(answer.unsolvable_queues.len(), unsolvable_count.min(MAX_LISTED_UNSOLVABLE));
        if let Some(solution) = &answer.solution {
            assert!(!answer.unsolvable_queues.contains(&solution.queue));
            if self.allowed_moves.rules.applies_keys_on_arrival() {
                self.verify_in_game(solution);
            }
        }
        answer
    }

    /// Checks that a solution empties the board in the real game, and uses only the allowed keys.
    fn verify_in_game(&self, solution: &Solution) {
        let mut replay = solution.to_recording(self.rows.to_vec(), self.allowed_moves).replay;
        // The seed decides which pieces follow the queue, and that must not matter.
        for seed in 0..3 {
            replay.setup.seed = seed;
            let game = replay.play_to_end().first_player().game.clone();
            // The cleared rows may still be on the board, during the line clear delay.
            assert!(game.board_after_clear().stack().is_empty(), "{}", self.pattern);
            assert_eq!(game.lines, self.height, "{}", self.pattern);
        }
        let uses_key = |key| replay.events.iter().any(|timed| timed.event == Event::Key(Input::Tap(key)));
        assert!(self.allowed_moves.hold || !uses_key(Action::Hold));
        assert!(self.allowed_moves.rotate_180 || !uses_key(Action::Rotate180));
    }
}
