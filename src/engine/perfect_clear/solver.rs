//! The top level of the solver of perfect clears, which finds the queues of pieces that can empty a board.
//!
//! The *field* is the rows that must be cleared, and the *pattern* is the set of queues to try. They are kept
//! in a [`QueueTree`], in which each node is a *prefix*: the first few pieces of some queues. A *leaf* has as
//! many pieces as a solution can use, so it stands for all queues that differ only after those. All threads
//! share that tree, and mark solved queues in it with atomics. A piece kind is an index into
//! [`PieceKind::ALL`], and a set of kinds is a bit mask.
//!
//! A field that needs at most [`MAX_TILED_PIECES`] pieces is solved by tiling: the solver lists the ways to
//! divide its empty cells into piece shapes, and then finds the queues that can build each. [`TilingJobs`]
//! divides that work into jobs, which threads take one at a time.
//!
//! A larger field has far more tilings than any queue could build. Its first pieces are therefore played out
//! move by move, in a depth-first search, until what is left is small enough to tile. What is left after such
//! *opening moves* is a [`Subproblem`].

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::thread;
use std::time::{Duration, Instant};

use super::bit_set::set_bits;
use super::build_order::{MAX_TILED_PIECES, SolvedQueue};
use super::field::Field;
use super::jobs::{Subproblem, TilingJobs};
use super::pattern::Pattern;
use super::problem::{AllowedMoves, Answer, MAX_LISTED_UNSOLVABLE, Problem, QueueTooShort, SolverProgress};
use super::queue_tree::{EMPTY_HOLD, QueuePrefix, QueueTree};
use super::solution::Solution;
use crate::engine::Placement;
use crate::game::PieceKind;

/// The time for which a field is tiled on the caller's thread alone. Shorter work is not worth more threads.
const SINGLE_THREADED_TIME: Duration = Duration::from_millis(2);
/// The most subproblems that are remembered as visited. After that all are forgotten, to bound the memory.
const MAX_VISITED_SUBPROBLEMS: usize = 500_000;

impl Problem<'_> {
    /// Finds the queues that can clear the field.
    ///
    /// `should_continue` is called regularly on the caller's thread. If it returns `false` the search stops,
    /// and the answer treats every queue that has not been solved by then as unsolvable.
    pub fn solve(&self, should_continue: &dyn Fn(SolverProgress) -> bool) -> Result<Answer, QueueTooShort> {
        let needed = self.field.pieces_needed();
        let given = self.pattern.queue_length();
        if given < needed {
            return Err(QueueTooShort { given, needed });
        }
        // Hold lets the player reach one piece further into the queue.
        let relevant_piece_count = if self.allowed_moves.hold { needed + 1 } else { needed };
        let queues = QueueTree::new(self.pattern, relevant_piece_count);
        let mut solver = Solver {
            problem: self,
            queues: &queues,
            should_continue,
            opening_moves: Vec::new(),
            visited: HashSet::new(),
            fraction_searched: 0.0,
            first_solved: None,
        };
        let whole_problem = Subproblem { field: self.field, prefix: queues.root(), held_kind: EMPTY_HOLD };
        let whole_share = 1.0;
        // The answer is put together in the same way whether or not the search was stopped.
        let _ = solver.search(whole_problem, whole_share);

        let solution = solver.first_solved.map(|solved| Solution {
            queue: self.pattern.nth_queue(queues.first_queue_index(solved.leaf)),
            placements: solved.placements,
        });
        let unsolved_indices = queues.unsolved_queue_indices(MAX_LISTED_UNSOLVABLE);
        Ok(Answer {
            solvable_count: queues.solved_queue_count(),
            queue_count: self.pattern.queue_count(),
            unsolvable_queues: unsolved_indices
                .into_iter()
                .map(|index| self.pattern.nth_queue(index))
                .collect(),
            solution,
        })
    }
}

impl AllowedMoves {
    /// Returns the moves with which a single queue clears a field. Returns `None` if it cannot, or if
    /// `should_stop` returned `true` before a solution was found.
    pub fn solve_queue(
        self,
        field: Field,
        queue: &[PieceKind],
        should_stop: &dyn Fn() -> bool,
    ) -> Option<Vec<Placement>> {
        let problem =
            Problem { field, pattern: &Pattern::from_queue(queue), allowed_moves: self, threads: 1 };
        let answer = problem.solve(&|_| !should_stop()).ok()?;
        Some(answer.solution?.placements)
    }
}

/// The state of one call of [`Problem::solve`].
///
/// Its methods return a break when the caller has asked to stop. Their parameter `share` is the fraction of
/// the whole search that the call stands for, and only serves the progress reports.
struct Solver<'a> {
    problem: &'a Problem<'a>,
    queues: &'a QueueTree,
    should_continue: &'a dyn Fn(SolverProgress) -> bool,
    /// The moves that lead from the problem's field to that of the current subproblem.
    opening_moves: Vec<Placement>,
    /// The subproblems that have been searched. Different orders of moves often lead to the same one.
    visited: HashSet<Subproblem>,
    fraction_searched: f64,
    /// The first queue that was solved, with its moves. It becomes the answer's example of a solution.
    first_solved: Option<SolvedQueue>,
}

/// One of the first moves on a large field, and what it leaves to be solved.
struct OpeningMove {
    placement: Placement,
    remainder: Subproblem,
}

impl Solver<'_> {
    /// Marks as solved every queue that solves the subproblem.
    fn search(&mut self, subproblem: Subproblem, share: f64) -> ControlFlow<()> {
        if self.visited.len() == MAX_VISITED_SUBPROBLEMS {
            self.visited.clear();
        }
        self.report_progress(self.fraction_searched)?;
        let fraction_searched_after = self.fraction_searched + share;
        // An unfillable split is a wall of blocks with a number of empty cells beside it that is not a
        // multiple of four.
        let is_worth_searching =
            !self.queues.is_solved(subproblem.prefix) && !subproblem.field.has_unfillable_split();
        if is_worth_searching && self.visited.insert(subproblem) {
            if subproblem.field.pieces_needed() > MAX_TILED_PIECES {
                self.search_by_playing_a_piece(subproblem, share)?;
            } else {
                self.search_by_tiling(subproblem, share)?;
            }
        }
        self.fraction_searched = fraction_searched_after;
        ControlFlow::Continue(())
    }

    fn report_progress(&self, fraction_searched: f64) -> ControlFlow<()> {
        let progress = SolverProgress { solvable_count: self.queues.solved_queue_count(), fraction_searched };
        if (self.should_continue)(progress) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    /// Tries every move with every piece that can come next, and searches what each leaves.
    fn search_by_playing_a_piece(&mut self, subproblem: Subproblem, share: f64) -> ControlFlow<()> {
        let next_kinds = self.queues.unsolved_kinds(subproblem.prefix);
        let share_per_kind = share / f64::from(next_kinds.count_ones());
        for kind in set_bits(next_kinds) {
            let child = self.queues.child(subproblem.prefix, kind);
            if self.problem.allowed_moves.hold && subproblem.held_kind == EMPTY_HOLD {
                // The first piece of a queue always goes into hold, so that each move is a choice between the
                // held piece and the next. That loses no option, since the held piece can be played first.
                self.search(Subproblem { prefix: child, held_kind: kind, ..subproblem }, share_per_kind)?;
                continue;
            }
            let moves = self.list_opening_moves(subproblem, kind, child);
            for opening_move in &moves {
                self.opening_moves.push(opening_move.placement);
                self.search(opening_move.remainder, share_per_kind / moves.len() as f64)?;
                self.opening_moves.pop();
            }
        }
        // Tell the parent node about each child whose queues are now all solved.
        for kind in set_bits(next_kinds) {
            if self.queues.is_solved(self.queues.child(subproblem.prefix, kind)) {
                self.queues.mark_solved(subproblem.prefix, kind);
            }
        }
        ControlFlow::Continue(())
    }

    /// Lists the moves that are possible when `next_kind` comes from the queue, which extends the
    /// subproblem's prefix to `child`. The moves that leave the fewest holes and the lowest stack come first,
    /// since they are the likeliest to lead to a solution.
    fn list_opening_moves(
        &self,
        subproblem: Subproblem,
        next_kind: usize,
        child: QueuePrefix,
    ) -> Vec<OpeningMove> {
        let shapes = self.problem.allowed_moves.shapes();
        let mut moves = Vec::new();
        let mut placements = Vec::new();
        let mut add_moves = |placed_kind: usize, held_kind: usize| {
            subproblem.field.list_placements(shapes, PieceKind::ALL[placed_kind], &mut placements);
            for &placement in &placements {
                if let Some(field) = subproblem.field.after_placing(shapes, placement) {
                    moves.push(OpeningMove {
                        placement,
                        remainder: Subproblem { field, prefix: child, held_kind },
                    });
                }
            }
        };
        add_moves(next_kind, subproblem.held_kind);
        if self.problem.allowed_moves.hold && subproblem.held_kind != next_kind {
            add_moves(subproblem.held_kind, next_kind);
        }
        moves.sort_by_key(|OpeningMove { placement, remainder }| {
            let piece_top = placement.y + shapes.shape(*placement).height;
            (remainder.field.count_covered_cells(), remainder.field.height, piece_top)
        });
        moves
    }

    /// Tries every tiling of the subproblem's field. This thread does jobs too, and between them it reports
    /// the progress, and starts the other threads if the work turns out to take long enough.
    fn search_by_tiling(&mut self, subproblem: Subproblem, share: f64) -> ControlFlow<()> {
        let jobs = TilingJobs::new(subproblem, self.queues, self.problem.allowed_moves);
        let max_threads = self.problem.threads.min(jobs.count());
        let started_at = Instant::now();
        let mut flow = ControlFlow::Continue(());
        // `jobs.run` goes on for as long as its callback returns `true`. The workers' callback always does:
        // only this thread reports progress, and it stops the others by cancelling the jobs that are left.
        let run_worker = || jobs.run(&mut |_job_index| true);
        let solved = thread::scope(|scope| {
            let mut workers = Vec::new();
            let solved_here = jobs.run(&mut |job_index| {
                while workers.len() + 1 < max_threads && started_at.elapsed() > SINGLE_THREADED_TIME {
                    workers.push(scope.spawn(run_worker));
                }
                let share_done = share * job_index as f64 / jobs.count() as f64;
                let fraction_searched = self.fraction_searched + share_done;
                if self.report_progress(fraction_searched).is_break() {
                    jobs.cancel_remaining();
                    flow = ControlFlow::Break(());
                }
                flow.is_continue()
            });
            let solved_by_workers =
                workers.into_iter().map(|worker| worker.join().expect("no worker panics"));
            solved_by_workers.fold(solved_here, Option::or)
        });

        if self.first_solved.is_none()
            && let Some(solved) = solved
        {
            let placements = [self.opening_moves.as_slice(), &solved.placements].concat();
            self.first_solved = Some(SolvedQueue { leaf: solved.leaf, placements });
        }
        flow
    }
}
