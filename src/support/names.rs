//! Values that a file, a flag or a menu picks from a list by name.

use strum::VariantArray;

use super::text::quoted;

pub trait Named: VariantArray + Copy + PartialEq + Into<&'static str> {}

impl<T: VariantArray + Copy + PartialEq + Into<&'static str>> Named for T {}

pub fn all<T: Named>() -> Vec<&'static str> {
    T::VARIANTS.iter().map(|&value| value.into()).collect()
}

/// Letter case makes no other name.
pub fn find<T: Named>(name: &str) -> Option<T> {
    T::VARIANTS.iter().copied().find(|&value| value.into().eq_ignore_ascii_case(name))
}

/// The next place or the one before, in a list that goes round.
pub fn neighbour(at: usize, length: usize, forward: bool) -> usize {
    (at + if forward { 1 } else { length.saturating_sub(1) }) % length.max(1)
}

/// As [`find`], with an error that lists the names of `what` was asked for.
pub fn read<T: Named>(what: &str, name: &str) -> Result<T, String> {
    find(name).ok_or_else(|| format!("unknown {what} {}: use one of {}", quoted(name), all::<T>().join(", ")))
}
