//! Checks special cases of the solver of perfect clears: hold, large fields, stopping, and the default
//! height.
//!
//! The *field* is the rows that must be cleared. Boards are drawn top row first, with `X` for a block. A
//! pattern such as `*p7,*p3` stands for a set of queues: here all seven kinds in any order, and then any
//! three of them. `[OT]` is either of those two pieces.
//!
//! The solver *tiles* a field: it divides the empty cells into the shapes of pieces. It can only do that for
//! up to ten pieces, so in a larger field it first plays pieces one at a time until ten are left.
//!
//! [`STANDARD_MOVES`] allows hold and the kicks of the modern rules, but no rotation by 180 degrees.
//! [`TestProblem::solve_and_verify`] also plays the solution in a real game, to check that it works.

use std::cell::Cell;

use super::{STANDARD_MOVES, TestProblem};
use crate::engine::Stack;
use crate::engine::perfect_clear::{Field, FieldError, Problem};
use crate::game::tests::parse_rows;
use crate::game::{Board, PieceKind};

fn stack_from_text(rows: &[&str]) -> Stack {
    Stack::from_board(&Board::new(&parse_rows(rows)))
}

fn default_height(rows: &[&str]) -> Result<u32, FieldError> {
    Field::at_default_height(&stack_from_text(rows)).map(|field| field.height)
}

#[test]
fn the_last_piece_can_come_out_of_hold_after_the_queue_has_ended() {
    let rows = parse_rows(&["XXXXXX...."; 4]);
    let field_height = 4;
    // The field needs all four pieces. The T comes second, so it can only be placed last by waiting in hold.
    let answer = TestProblem::new(&rows, field_height, "ITLL").solve_and_verify();
    assert_eq!(answer.solution.unwrap().placements[3].kind, PieceKind::T);
}

#[test]
fn a_field_of_more_than_ten_pieces_is_solved() {
    for (field_height, queue) in [(6, "SJITZOLJITZOLSTI"), (8, "SJITZOLJITZOLSTILOSZJ")] {
        let problem = TestProblem { threads: 2, ..TestProblem::new(&[], field_height, queue) };
        assert_eq!(problem.solve_and_verify().solvable_count, 1, "{queue}");
    }
}

#[test]
fn an_unsolvable_queue_is_reported_for_a_field_of_more_than_ten_pieces() {
    // Twelve Os fill this field of six by eight cells. Eleven Os and a T cannot.
    let rows = parse_rows(&["XXXX......"; 8]);
    let field_height = 8;
    let mut problem = TestProblem::new(&rows, field_height, "OOOOOOOOOOO,[OT]");
    problem.allowed_moves.hold = false;
    let answer = problem.solve_and_verify();
    assert_eq!(answer.queue_count, 2);
    assert_eq!(answer.solvable_count, 1);
    assert_eq!(answer.unsolvable_queues[0][11], PieceKind::T);
}

#[test]
fn the_solver_stops_when_its_callback_says_so() {
    let field_height = 4;
    let field = Field::new(&stack_from_text(&[]), field_height).unwrap();
    // Most of these queues are solvable, so a count of less than half shows that the solver stopped early.
    let pattern = "*p7,*p3".parse().unwrap();
    let problem = Problem { field, pattern: &pattern, allowed_moves: STANDARD_MOVES, threads: 1 };
    // The callback returns whether the solver should continue.
    let stop_at_once = |_progress| false;
    let answer = problem.solve(&stop_at_once).unwrap();
    assert!(answer.solvable_count < answer.queue_count / 2, "{}", answer.solvable_count);
}

#[test]
fn the_callback_can_stop_a_search_that_never_gets_to_a_tiling() {
    /// The number of times that the callback lets the solver continue.
    const ALLOWED_CALLS: u32 = 100;

    // Only an I could fill the left column, and the queue has none. The field needs more than ten pieces, so
    // the solver is still playing them one at a time when it is stopped.
    let rows = [[".X........"; 4], ["XX........"; 4]].concat();
    let field_height = 8;
    let field = Field::new(&stack_from_text(&rows), field_height).unwrap();
    let pattern = "TOSZJLTOSZJLTOSZJL".parse().unwrap();
    let problem = Problem { field, pattern: &pattern, allowed_moves: STANDARD_MOVES, threads: 1 };
    let call_count = Cell::new(0);
    let should_continue = |_| {
        call_count.set(call_count.get() + 1);
        call_count.get() <= ALLOWED_CALLS
    };
    let answer = problem.solve(&should_continue).unwrap();
    assert_eq!(answer.solvable_count, 0);
    assert_eq!(call_count.get(), ALLOWED_CALLS + 1);
}

#[test]
fn the_default_height_is_the_lowest_from_four_up_that_whole_pieces_can_fill() {
    assert_eq!(default_height(&[]), Ok(4));
    // Four rows would have 38 empty cells, which is not a multiple of 4. Five rows have 48.
    assert_eq!(default_height(&["XX........"]), Ok(5));
    assert_eq!(default_height(&["XXXX......"; 6]), Ok(6));
}

#[test]
fn there_is_no_default_height_for_an_odd_number_of_blocks() {
    let message = default_height(&["X........."]).unwrap_err().to_string();
    assert!(message.contains("multiple of 4"), "{message}");
}

#[test]
fn there_is_no_default_height_for_a_stack_of_more_than_eight_rows() {
    let message = default_height(&["XXXX......"; 9]).unwrap_err().to_string();
    assert!(message.contains("the limit is 8"), "{message}");
}
