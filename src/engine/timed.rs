//! Searching for a time instead of a budget.

use std::time::{Duration, Instant};

use super::search::Ranking;
use super::{Budget, Position, Search, Shapes};

/// Always finished, so that there is an answer however early it is asked for.
const FIRST_WIDTH: usize = 12;
const WIDEST: usize = 30_000;
/// The part of the expected time that the main search is sized for.
const SHARE: f64 = 0.85;

#[derive(Default)]
pub struct TimedSearch {
    /// What a unit of width has cost of late, in seconds.
    cost: Option<f64>,
}

impl TimedSearch {
    /// One search sized to the time expected, then wider ones for as long as `stop` lets it.
    pub fn think(
        &mut self,
        shapes: &Shapes,
        position: &Position,
        expected: Duration,
        stop: &dyn Fn() -> bool,
    ) -> Ranking {
        let began = Instant::now();
        let search = |width: usize| Search::new(shapes, position, Budget { width, ..Budget::nodes(0) });
        let mut best = search(FIRST_WIDTH).run(&|| false);
        let first_moves = search(FIRST_WIDTH).first_moves();
        let mut cost = self.cost.unwrap_or(began.elapsed().as_secs_f64() / FIRST_WIDTH as f64);
        let mut width = (expected.saturating_sub(began.elapsed()).as_secs_f64() * SHARE / cost) as usize;
        while !stop() {
            width = width.clamp(2 * FIRST_WIDTH, WIDEST);
            let started = Instant::now();
            let ranking = search(width).among(&first_moves, stop);
            let spent = started.elapsed().as_secs_f64() / width as f64;
            // A search that was cut short only shows that the cost is no lower.
            cost = if ranking.unseen == 0 {
                0.8 * cost + 0.2 * spent
            } else {
                cost.max(0.5 * cost + 0.7 * spent)
            };
            best.nodes += ranking.nodes;
            if ranking.unseen == 0 || ranking.unseen == 1 && started - began < expected / 2 {
                best = Ranking { nodes: best.nodes, ..ranking };
            }
            if width == WIDEST {
                break;
            }
            width *= 3;
        }
        self.cost = Some(cost);
        best
    }
}
