//! Everything that decides a game but its inputs.

use super::input::Tuning;
use super::mode::ENDLESS;
use super::rules::CLASSIC;
use super::{Kind, Mode, Row, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    pub level: u32,
    pub seed: u64,
    pub tuning: Tuning,
    /// How many ticks a move pressed at tick 0 has been held already.
    pub charged: u32,
    /// Dealt before the seed's pieces.
    pub queue: Vec<Kind>,
    /// The start board, top first, the last on the floor.
    pub rows: Vec<Row>,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup {
            rules: &CLASSIC,
            mode: &ENDLESS,
            level: 1,
            seed: 0,
            tuning: Tuning::default(),
            charged: 0,
            queue: Vec::new(),
            rows: Vec::new(),
        }
    }
}

impl Setup {
    /// It starts from a position that someone chose.
    pub fn is_custom(&self) -> bool {
        !self.queue.is_empty() || !self.rows.is_empty()
    }
}
