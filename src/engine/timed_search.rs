//! Runs the beam search, which ranks the falling piece's moves, for a given time instead of at a fixed width.
//!
//! The *width* of a beam search is the number of sequences of moves that it keeps after each piece. A search
//! cannot be widened once it has begun, and one that is stopped early has not seen the later pieces. Its time
//! is roughly proportional to its width, though. [`TimedSearch`] therefore learns from earlier moves what a
//! unit of width costs. After a quick search as a fallback, it runs the *main search* with a width that
//! should finish just in time.

use std::time::{Duration, Instant};

use super::ranking::RankedMoves;
use super::search::MAX_DEPTH;
use super::{Position, Search, SearchBudget, ShapeTable};

/// The width of a first, quick search. It is never stopped, so that there is always an answer.
const QUICK_WIDTH: usize = 12;
/// The limits on the width of the later searches.
const MIN_WIDTH: usize = 2 * QUICK_WIDTH;
const MAX_WIDTH: usize = 30_000;
/// The fraction of the remaining time that the main search is sized for.
const TIME_FRACTION: f64 = 0.85;
/// The factor by which each further search is wider than the last, if there turns out to be time for it.
const WIDTH_GROWTH: usize = 3;

#[derive(Default)]
pub struct TimedSearch {
    /// A running estimate of a search's time divided by its width, or `None` before the first search.
    seconds_per_width: Option<f64>,
}

impl TimedSearch {
    /// Ranks the moves in a position. The main search is sized to end within `expected_time`, and ever wider
    /// ones follow until `should_stop` returns `true` or the maximum width has been searched.
    pub fn run(
        &mut self,
        shapes: &ShapeTable,
        position: &Position,
        expected_time: Duration,
        should_stop: &dyn Fn() -> bool,
    ) -> RankedMoves {
        let started_at = Instant::now();
        let search_with_width = |width: usize| {
            Search::new(shapes, position, SearchBudget { beam_width: width, depth: MAX_DEPTH })
        };
        let quick_search = search_with_width(QUICK_WIDTH);
        // These are the moves to rank: every placement of the falling piece, or of the one that hold brings.
        let first_placements = quick_search.first_placements();
        let never_stop = || false;
        let mut best = quick_search.rank_moves(&first_placements, &never_stop);

        let quick_seconds_per_width = started_at.elapsed().as_secs_f64() / QUICK_WIDTH as f64;
        let mut seconds_per_width = self.seconds_per_width.unwrap_or(quick_seconds_per_width);
        let seconds_left = expected_time.saturating_sub(started_at.elapsed()).as_secs_f64();
        let mut width = (seconds_left * TIME_FRACTION / seconds_per_width) as usize;
        while !should_stop() {
            width = width.clamp(MIN_WIDTH, MAX_WIDTH);
            let search_started_at = Instant::now();
            let ranking = search_with_width(width).rank_moves(&first_placements, should_stop);
            let unsearched_pieces = ranking.remaining_depth;
            let has_finished = unsearched_pieces == 0;
            let measured_seconds_per_width = search_started_at.elapsed().as_secs_f64() / width as f64;
            seconds_per_width = updated_estimate(seconds_per_width, measured_seconds_per_width, has_finished);

            // `node_count`, the number of boards evaluated, covers all searches, whichever ranking is kept.
            best.node_count += ranking.node_count;
            // A search that began in the first half of the time is much wider than the one before. Its
            // ranking is therefore preferred even if it was stopped with one piece left to search.
            let began_in_first_half = search_started_at - started_at < expected_time / 2;
            if has_finished || (unsearched_pieces == 1 && began_in_first_half) {
                best = RankedMoves { node_count: best.node_count, ..ranking };
            }
            if width == MAX_WIDTH {
                break;
            }
            width *= WIDTH_GROWTH;
        }
        self.seconds_per_width = Some(seconds_per_width);
        best
    }
}

/// Blends a new measurement into the estimate of the seconds per unit of width.
fn updated_estimate(estimate: f64, measured: f64, has_finished: bool) -> f64 {
    if has_finished {
        0.8 * estimate + 0.2 * measured
    } else {
        // A search that was stopped would have taken longer than was measured. So the factors add up to more
        // than one, and the estimate never falls.
        estimate.max(0.5 * estimate + 0.7 * measured)
    }
}
