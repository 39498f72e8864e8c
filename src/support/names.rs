//! Looks up the values that a user chooses by name in a file, a flag or a menu, such as modes and themes.

use strum::VariantArray;

use super::text::quoted;

/// A type with a fixed list of values, each of which converts into its name.
///
/// An enum gets this trait by deriving `strum::VariantArray` and `strum::IntoStaticStr`.
pub trait Named: VariantArray + Copy + PartialEq + Into<&'static str> {}

impl<T: VariantArray + Copy + PartialEq + Into<&'static str>> Named for T {}

/// Returns the names of all values of `T`, in the order of their list.
pub fn all<T: Named>() -> Vec<&'static str> {
    T::VARIANTS.iter().map(|&value| value.into()).collect()
}

/// Returns the value of `T` with this name, or `None` if there is none. The lookup ignores letter case.
pub fn find<T: Named>(name: &str) -> Option<T> {
    T::VARIANTS.iter().copied().find(|&value| value.into().eq_ignore_ascii_case(name))
}

/// Returns the index after `index` if `forward` is true, or else the one before it, in a list of `length`
/// items that wraps around at both ends. Returns 0 for an empty list.
pub fn adjacent_index(index: usize, length: usize, forward: bool) -> usize {
    if length == 0 {
        return 0;
    }
    if forward { (index + 1) % length } else { (index + length - 1) % length }
}

/// The error for a name that is not in the list of allowed names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} {}: use one of {}", quoted(.name), .allowed.join(", "))]
pub struct UnknownName {
    /// The kind of value that was expected, such as "mode".
    what: String,
    name: String,
    allowed: Vec<&'static str>,
}

/// Looks a value up like [`find`], but fails with an error that lists the allowed names. `what` says in
/// that message what kind of value was expected.
pub fn parse<T: Named>(what: &str, name: &str) -> Result<T, UnknownName> {
    find(name).ok_or_else(|| UnknownName {
        what: what.to_owned(),
        name: name.to_owned(),
        allowed: all::<T>(),
    })
}
