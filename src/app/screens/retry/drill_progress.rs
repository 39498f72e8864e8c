//! What the retry screen needs to know about the drill that it is part of.

/// How far a drill has got.
#[derive(Clone, Copy)]
pub struct DrillProgress {
    /// Whether every position has been shown once, and the failed ones are now being repeated.
    pub is_repeating: bool,
    /// The number of the current position, counted from 1. The repeated positions are counted afresh.
    pub position_number: usize,
    /// The number of positions in the drill, or of the failed ones while those are repeated.
    pub position_count: usize,
    pub has_more_positions: bool,
    /// Whether the current position has been failed, and comes again at the end of the drill.
    pub will_repeat_position: bool,
}

impl DrillProgress {
    /// Returns the counter, such as `3 of 10`.
    pub(super) fn counter(self) -> String {
        format!("{} of {}", self.position_number, self.position_count)
    }
}
