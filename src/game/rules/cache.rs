//! A cache for tables that are derived from a rule set, such as the bots' table of piece shapes.

use std::ptr;
use std::sync::OnceLock;

use super::Rules;

/// Holds one lazily built value for each distinct [`Rules`] that it is asked about.
///
/// It is meant for a `static`. The key is the whole rule set and not its name, so two different rule sets
/// never share a table, even if they share a name. The entries form a linked list that only grows, so
/// reading takes no lock; a run of the program meets only a few rule sets.
pub struct RulesCache<T> {
    first: OnceLock<Box<Entry<T>>>,
}

struct Entry<T> {
    rules: &'static Rules,
    value: OnceLock<T>,
    next: OnceLock<Box<Entry<T>>>,
}

impl<T> RulesCache<T> {
    pub const fn new() -> RulesCache<T> {
        RulesCache { first: OnceLock::new() }
    }

    /// Returns the value for these rules, and calls `build` to make it if this is the first request for it.
    pub fn get_or_init(&self, rules: &'static Rules, build: impl FnOnce() -> T) -> &T {
        let new_entry = || Box::new(Entry { rules, value: OnceLock::new(), next: OnceLock::new() });
        let mut entry = self.first.get_or_init(new_entry);
        // Comparing the addresses first spares the usual case a comparison of every field.
        while !ptr::eq(entry.rules, rules) && entry.rules != rules {
            entry = entry.next.get_or_init(new_entry);
        }
        entry.value.get_or_init(build)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::{CLASSIC, MODERN};

    #[test]
    fn rule_sets_that_differ_get_their_own_values_even_if_they_share_a_name() {
        static THREE_PREVIEWS: Rules = Rules { previews: 3, ..CLASSIC };
        let cache = RulesCache::new();
        for rules in [&CLASSIC, &MODERN, &THREE_PREVIEWS, &CLASSIC] {
            assert_eq!(*cache.get_or_init(rules, || rules.previews), rules.previews);
        }
    }

    #[test]
    fn equal_rule_sets_share_one_value() {
        // This equals `CLASSIC` in every field, but has another address.
        static COPY: Rules = Rules { name: "classic", ..CLASSIC };
        let cache = RulesCache::new();
        cache.get_or_init(&CLASSIC, || "first");
        assert_eq!(*cache.get_or_init(&COPY, || "second"), "first");
    }
}
