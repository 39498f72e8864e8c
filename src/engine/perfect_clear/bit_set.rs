//! Iteration over small sets that are stored as the bits of an integer.
//!
//! The perfect-clear solver stores many of its sets in that way, such as sets of piece kinds and of rows.

use std::iter;

/// Returns the indices of the bits that are set, lowest first.
#[inline(always)]
pub fn set_bits(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut remaining: u64 = set.into();
    iter::from_fn(move || {
        if remaining == 0 {
            return None;
        }
        let lowest = remaining.trailing_zeros() as usize;
        // This clears the lowest bit that is set.
        remaining &= remaining - 1;
        Some(lowest)
    })
}
