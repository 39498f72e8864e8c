//! A question about perfect clears, and the threads that answer it.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use super::builder::{Builder, Found, MOST_TILES};
use super::field::Field;
use super::pattern::{Pattern, bits};
use super::queues::{Branch, NO_PIECE, Queues};
use super::supply::Supply;
use super::tiler::{Laid, Rest, Tiler};
use crate::engine::{Placement, Shapes};
use crate::game::rules::RulesCache;
use crate::game::{Kind, Rules};
use crate::support::text::counted;

/// The tilings that begin with the same tiles, so many, are one job for one thread.
const JOB_TILES: usize = 2;
/// Shorter work is not worth starting threads for.
const ALONE: Duration = Duration::from_millis(2);
const TILINGS_A_REPORT: u64 = 256;
const UNSOLVABLE_LISTED: usize = 100;

/// The moves that a solution may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AllowedMoves {
    /// The rule set that says how pieces spawn, rotate and kick.
    pub rules: &'static Rules,
    /// Whether hold may be used. The caller must not set this under a rule set that has no hold.
    pub hold: bool,
    /// Whether the 180 may be used, if the rule set has it.
    pub half_turns: bool,
}

pub struct Problem<'a> {
    pub field: Field,
    pub pattern: &'a Pattern,
    pub moves: AllowedMoves,
    pub threads: usize,
}

#[derive(Debug)]
pub struct Solution {
    pub queue: Vec<Kind>,
    /// Each on the board that the one before has left. None of them tells of a spin.
    pub placements: Vec<Placement>,
}

#[derive(Debug)]
pub struct Answer {
    pub solvable: u32,
    pub total: u32,
    /// The first hundred.
    pub unsolvable: Vec<Vec<Kind>>,
    pub solution: Option<Solution>,
}

/// The queues of a problem hold fewer pieces than it takes to fill the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "the queue is too short: it has {}, and the clear takes {}",
    counted(*.given as u64, "piece"),
    counted(*.needed as u64, "piece")
)]
pub struct QueueTooShort {
    given: usize,
    needed: usize,
}

/// How far a search has got.
#[derive(Clone, Copy)]
pub struct Headway {
    pub solvable: u32,
    /// The share that has been searched, from 0 to 1.
    pub searched: f64,
}

impl AllowedMoves {
    pub fn shapes(self) -> &'static Shapes {
        static WITH_180: RulesCache<Shapes> = RulesCache::new();
        static WITHOUT_180: RulesCache<Shapes> = RulesCache::new();
        let cache = if self.half_turns { &WITH_180 } else { &WITHOUT_180 };
        cache.get_or_init(self.rules, || Shapes::new(self.rules, self.half_turns).without_spins())
    }

    /// How one queue clears a field. None if it cannot, or if `stop` has said so.
    pub fn clear(self, field: Field, queue: &[Kind], stop: &dyn Fn() -> bool) -> Option<Vec<Placement>> {
        let problem = Problem { field, pattern: &Pattern::of(queue), moves: self, threads: 1 };
        Some(problem.solve(&|_| !stop()).ok()?.solution?.placements)
    }
}

impl Problem<'_> {
    /// `goes_on` may stop it early, and the answer then counts only what has been found.
    pub fn solve(&self, goes_on: &dyn Fn(Headway) -> bool) -> Result<Answer, QueueTooShort> {
        let (needed, given) = (self.field.pieces_needed(), self.pattern.length());
        if given < needed {
            return Err(QueueTooShort { given, needed });
        }
        let queues = Queues::new(self.pattern, needed + usize::from(self.moves.hold));
        let mut search = Solving {
            problem: self,
            queues: &queues,
            goes_on,
            lead: Vec::new(),
            met: HashSet::new(),
            searched: 0.0,
            found: None,
        };
        let _ = search.go_on(Subproblem { field: self.field, branch: queues.root(), held: NO_PIECE }, 1.0);
        let solution = search.found.map(|Found { branch, placements }| Solution {
            queue: self.pattern.queue(branch.number * queues.alike),
            placements,
        });
        let unsolvable =
            queues.unsolved(UNSOLVABLE_LISTED).into_iter().map(|number| self.pattern.queue(number)).collect();
        Ok(Answer { solvable: queues.solved(), total: self.pattern.count(), unsolvable, solution })
    }
}

/// A field, with the queues that may be left for it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Subproblem {
    field: Field,
    branch: Branch,
    held: usize,
}

struct Solving<'a> {
    problem: &'a Problem<'a>,
    queues: &'a Queues,
    goes_on: &'a dyn Fn(Headway) -> bool,
    /// The pieces that were placed before the field that is being tiled.
    lead: Vec<Placement>,
    met: HashSet<Subproblem>,
    searched: f64,
    found: Option<Found>,
}

impl Solving<'_> {
    /// `share` is this start's part of the whole search. A break is a stop that was asked for.
    fn go_on(&mut self, start: Subproblem, share: f64) -> ControlFlow<()> {
        const MOST_REMEMBERED: usize = 500_000;
        if self.met.len() == MOST_REMEMBERED {
            self.met.clear();
        }
        if !(self.goes_on)(Headway { solvable: self.queues.solved(), searched: self.searched }) {
            return ControlFlow::Break(());
        }
        let searched = self.searched + share;
        if self.queues.open(start.branch) != 0 && !start.field.has_uneven_parts() && self.met.insert(start) {
            if start.field.pieces_needed() > MOST_TILES {
                self.place_one(start, share)
            } else {
                self.tile(start, share)
            }?;
        }
        self.searched = searched;
        ControlFlow::Continue(())
    }

    /// A large field has far more tilings than any queue can build, so its first pieces are simply played,
    /// the tidiest places first.
    fn place_one(&mut self, Subproblem { field, branch, held }: Subproblem, share: f64) -> ControlFlow<()> {
        let (moves, open) = (self.problem.moves, self.queues.open(branch));
        let shapes = moves.shapes();
        let share = share / f64::from(open.count_ones());
        for kind in bits(open) {
            let child = self.queues.child(branch, kind);
            if moves.hold && held == NO_PIECE {
                self.go_on(Subproblem { field, branch: child, held: kind }, share)?;
                continue;
            }
            let (mut steps, mut places) = (Vec::new(), Vec::new());
            for (played, held) in
                [(kind, held), (held, kind)].into_iter().take(1 + usize::from(moves.hold && held != kind))
            {
                field.list_places(shapes, Kind::ALL[played], &mut places);
                for &place in &places {
                    steps.extend(
                        field
                            .after(shapes, place)
                            .map(|field| (place, Subproblem { field, branch: child, held })),
                    );
                }
            }
            steps.sort_by_key(|(place, next)| {
                (next.field.covered_cells(), next.field.height, place.y + shapes.shape(*place).height)
            });
            for &(place, next) in &steps {
                self.lead.push(place);
                self.go_on(next, share / steps.len() as f64)?;
                self.lead.pop();
            }
        }
        for kind in bits(open).filter(|&kind| self.queues.open(self.queues.child(branch, kind)) == 0) {
            self.queues.settle(branch, kind);
        }
        ControlFlow::Continue(())
    }

    fn tile(&mut self, start: Subproblem, share: f64) -> ControlFlow<()> {
        let work = TilingJobs::new(start, self.queues, self.problem.moves);
        let (began, mut flow) = (Instant::now(), ControlFlow::Continue(()));
        let found = thread::scope(|scope| {
            let mut helpers = Vec::new();
            let own = work.carry_out(&mut |job| {
                while helpers.len() + 1 < self.problem.threads.min(work.jobs.len()) && began.elapsed() > ALONE
                {
                    helpers.push(scope.spawn(|| work.carry_out(&mut |_| true)));
                }
                let searched = self.searched + share * job as f64 / work.jobs.len() as f64;
                if !(self.goes_on)(Headway { solvable: self.queues.solved(), searched }) {
                    work.next_job.store(work.jobs.len(), Relaxed);
                    flow = ControlFlow::Break(());
                }
                flow.is_continue()
            });
            let others = helpers.into_iter().map(|helper| helper.join().expect("no helper panics"));
            others.fold(own, Option::or)
        });
        if let (None, Some(Found { branch, placements })) = (&self.found, found) {
            self.found = Some(Found { branch, placements: [&self.lead[..], &placements].concat() });
        }
        flow
    }
}

/// The tilings of one field, in jobs that threads take in turn.
struct TilingJobs<'a> {
    start: Subproblem,
    queues: &'a Queues,
    moves: AllowedMoves,
    supply: Supply,
    jobs: Vec<(Vec<Laid>, Rest)>,
    next_job: AtomicUsize,
}

impl TilingJobs<'_> {
    fn new(start: Subproblem, queues: &Queues, moves: AllowedMoves) -> TilingJobs<'_> {
        let (supply, mut jobs) = (Supply::new(queues, start.branch, start.held), Vec::new());
        let tiles = JOB_TILES.min(start.field.pieces_needed());
        let _ = Tiler::new(moves.shapes(), start.field, &supply).lay(
            Rest::of(start.field),
            tiles,
            &mut |laid, rest| {
                jobs.push((laid.to_vec(), rest));
                ControlFlow::Continue(())
            },
        );
        TilingJobs { start, queues, moves, supply, jobs, next_job: AtomicUsize::new(0) }
    }

    /// Does jobs until none is left or every queue is solved. Now and then it tells which job it is at, and hears whether to go on.
    fn carry_out(&self, goes_on: &mut dyn FnMut(usize) -> bool) -> Option<Found> {
        let Subproblem { field, branch, held } = self.start;
        let mut builder = Builder::new(self.moves.shapes(), self.queues, self.moves.hold, field);
        let (mut tiler, mut tilings) = (Tiler::new(self.moves.shapes(), field, &self.supply), 0_u64);
        while let number = self.next_job.fetch_add(1, Relaxed)
            && let Some((laid, rest)) = self.jobs.get(number)
        {
            tiler.laid.clone_from(laid);
            let flow = tiler.lay(*rest, field.pieces_needed() - laid.len(), &mut |laid, _| {
                builder.build(laid, branch, held);
                tilings += 1;
                let is_over = self.queues.open(branch) == 0
                    || tilings.is_multiple_of(TILINGS_A_REPORT) && !goes_on(number);
                if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
            if flow.is_break() || !goes_on(number) {
                break;
            }
        }
        builder.first_found
    }
}
