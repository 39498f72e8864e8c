//! Everything that decides a game but its inputs.

use super::rules::CLASSIC;
use super::{Kind, Row, Rules};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: &'static Rules,
    pub level: u32,
    pub seed: u64,
    /// Dealt before the seed's pieces.
    pub queue: Vec<Kind>,
    /// The start board, top first, the last on the floor.
    pub rows: Vec<Row>,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup { rules: &CLASSIC, level: 1, seed: 0, queue: Vec::new(), rows: Vec::new() }
    }
}
