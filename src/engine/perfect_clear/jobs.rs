//! Divides the search for a perfect clear's tilings into jobs that any number of threads can share.
//!
//! The *field* is the rows to be cleared. The search tries many queues of pieces on it at once. They are held
//! in a [`QueueTree`], which marks a queue as *solved* once a perfect clear has been found for it.
//!
//! A *tiling* is a division of the field's empty cells into piece shapes, or *tiles*. A job consists of all
//! tilings that begin with the same two tiles. Each thread takes the next job that is free, lists its tilings
//! with a [`Tiler`], and passes each to a [`BuildOrderSearch`]. That solves every queue which deals its
//! pieces in an order in which the tiles can be placed.

use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::build_order::{BuildOrderSearch, SolvedQueue};
use super::field::Field;
use super::piece_supply::PieceSupply;
use super::problem::AllowedMoves;
use super::queue_tree::{QueuePrefix, QueueTree};
use super::tiler::{PositionedTile, Tiler, TilingState};

/// The number of tiles that all tilings of one job have in common.
const FIXED_TILES_PER_JOB: usize = 2;
/// The number of tilings after which a thread asks whether to continue, even in the middle of a job.
const TILINGS_PER_CHECK: u64 = 256;

/// A field that is still to be cleared, by the queues that begin with `prefix`.
///
/// If the original field is too large to tile, the solver first places some pieces move by move, and each
/// field that results is a subproblem.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subproblem {
    pub field: Field,
    /// The pieces at the front of those queues that have already been placed or put in hold.
    pub prefix: QueuePrefix,
    /// The piece in hold, as an index into [`PieceKind::ALL`](crate::game::PieceKind::ALL), or
    /// [`EMPTY_HOLD`](super::queue_tree::EMPTY_HOLD).
    pub held_kind: usize,
}

/// The partial tiling from which a job starts.
struct Job {
    fixed_tiles: Vec<PositionedTile>,
    /// What the fixed tiles leave for the others, such as the cells that are still empty.
    state: TilingState,
}

/// All jobs for one subproblem.
pub struct TilingJobs<'a> {
    subproblem: Subproblem,
    queues: &'a QueueTree,
    /// The rule set, and whether hold and 180-degree rotations may be used.
    moves: AllowedMoves,
    /// The combinations of pieces that the unsolved queues offer. Tilings that need any other are skipped.
    supply: PieceSupply,
    jobs: Vec<Job>,
    /// The index of the first job that no thread has taken.
    next_job_index: AtomicUsize,
}

impl<'a> TilingJobs<'a> {
    pub fn new(subproblem: Subproblem, queues: &'a QueueTree, moves: AllowedMoves) -> TilingJobs<'a> {
        let field = subproblem.field;
        let supply = PieceSupply::new(queues, subproblem.prefix, subproblem.held_kind);
        let fixed_tile_count = FIXED_TILES_PER_JOB.min(field.pieces_needed());
        let mut jobs = Vec::new();
        let mut add_job = |tiles: &[PositionedTile], state: TilingState| {
            jobs.push(Job { fixed_tiles: tiles.to_vec(), state });
            ControlFlow::Continue(())
        };
        let mut tiler = Tiler::new(moves.shapes(), field, &supply);
        // Each way to add `fixed_tile_count` tiles to an empty tiling becomes a job. `add_job` never breaks
        // off the listing, so the result says nothing.
        let _ = tiler.for_each_extension(TilingState::new(field), fixed_tile_count, &mut add_job);
        TilingJobs { subproblem, queues, moves, supply, jobs, next_job_index: AtomicUsize::new(0) }
    }

    pub fn count(&self) -> usize {
        self.jobs.len()
    }

    /// Keeps all threads from starting another job.
    pub fn cancel_remaining(&self) {
        self.next_job_index.store(self.jobs.len(), Relaxed);
    }

    /// Does jobs on this thread until none is left, every queue with the subproblem's prefix is solved, or
    /// `should_continue` returns `false`. That is called with the index of the current job. Returns the first
    /// queue that this thread solved.
    pub fn run(&self, should_continue: &mut dyn FnMut(usize) -> bool) -> Option<SolvedQueue> {
        let Subproblem { field, prefix, held_kind } = self.subproblem;
        let shape_table = self.moves.shapes();
        let mut build_order_search = BuildOrderSearch::new(shape_table, self.queues, self.moves.hold, field);
        let mut tiler = Tiler::new(shape_table, field, &self.supply);
        let mut tiling_count: u64 = 0;
        loop {
            let job_index = self.next_job_index.fetch_add(1, Relaxed);
            let Some(job) = self.jobs.get(job_index) else { break };
            tiler.partial_tiling.clone_from(&job.fixed_tiles);
            let missing_tile_count = field.pieces_needed() - job.fixed_tiles.len();
            let flow = tiler.for_each_extension(job.state, missing_tile_count, &mut |tiling, _| {
                build_order_search.solve_queues_with(tiling, prefix, held_kind);
                tiling_count += 1;
                let is_check_due = tiling_count.is_multiple_of(TILINGS_PER_CHECK);
                if self.queues.is_solved(prefix) || (is_check_due && !should_continue(job_index)) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            });
            if flow.is_break() || !should_continue(job_index) {
                break;
            }
        }
        build_order_search.first_solved
    }
}
