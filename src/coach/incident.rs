//! An *incident*, which is one mistake together with the bad moves that followed from it.
//!
//! Pieces are identified by their index, counted from 0.

use std::ops::RangeInclusive;

/// One mistake and its consequences. A review lists it as a single entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Incident {
    /// The piece that is blamed, which is the first of `pieces`.
    pub blamed_piece: usize,
    /// The pieces from the blamed one to the last that was played before its damage was repaired.
    pub pieces: RangeInclusive<usize>,
    /// What the whole incident cost, in hundredths of a point.
    pub loss: i32,
}
