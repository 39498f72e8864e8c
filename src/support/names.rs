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

/// A name is not in the list of the names that are allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} {}: use one of {}", quoted(.name), .allowed.join(", "))]
pub struct UnknownName {
    /// What the name should stand for, such as "mode".
    what: String,
    name: String,
    allowed: Vec<&'static str>,
}

// TRANSITIONAL: remove when no caller returns `Result<_, String>`.
impl From<UnknownName> for String {
    fn from(error: UnknownName) -> String {
        error.to_string()
    }
}

/// Looks a value up like [`find`], but fails with an error that lists the allowed names. `what` says in
/// that message what kind of value was expected.
pub fn read<T: Named>(what: &str, name: &str) -> Result<T, UnknownName> {
    find(name).ok_or_else(|| UnknownName {
        what: what.to_owned(),
        name: name.to_owned(),
        allowed: all::<T>(),
    })
}
