//! Looks up rule sets by name and revision in [`Rules::REGISTERED`], the list of all that are built in.
//!
//! A revision is a numbered version of a rule set. Older revisions stay registered so that their replays
//! still load, but a player who chooses a rule set by name gets the latest. Names ignore letter case.

use super::Rules;
use crate::game::spin::ImmobileSpins;

impl Rules {
    /// The latest revision of each rule set. These are the rule sets that a player can choose.
    pub const ALL: [&'static Rules; count_latest(Rules::REGISTERED)] = collect_latest(Rules::REGISTERED);

    /// Returns the rule set with this name and revision, or its latest revision if `revision` is `None`.
    pub fn find(name: &str, revision: Option<u32>) -> Option<&'static Rules> {
        find_in(Rules::REGISTERED, name, revision)
    }

    /// Returns the one of the [`Rules::TETRIO_VARIANTS`] that belongs to this rule set and has these spins.
    pub fn tetrio_variant(&self, spins: ImmobileSpins) -> Option<&'static Rules> {
        Rules::TETRIO_VARIANTS.iter().copied().find(|rules| {
            let is_same_rule_set = rules.name == self.name && rules.revision == self.revision;
            is_same_rule_set && rules.spin_rule.immobile_spins() == spins
        })
    }

    /// Returns the rule set of which this is one of the [`Rules::TETRIO_VARIANTS`], or else this rule set.
    pub fn without_variant(&'static self) -> &'static Rules {
        if !self.is_tetrio_variant() {
            return self;
        }
        Rules::find(self.name, Some(self.revision)).unwrap_or(self)
    }

    /// Returns whether this is one of the [`Rules::TETRIO_VARIANTS`].
    pub fn is_tetrio_variant(&self) -> bool {
        Rules::TETRIO_VARIANTS.contains(&self)
    }
}

// These two traits let flags, settings and menus list the rule sets and parse their names, as they do for
// the variants of an enum.
impl strum::VariantArray for &'static Rules {
    const VARIANTS: &'static [Self] = &Rules::ALL;
}

impl From<&Rules> for &'static str {
    fn from(rules: &Rules) -> &'static str {
        rules.name
    }
}

fn find_in<'a>(list: &[&'a Rules], name: &str, revision: Option<u32>) -> Option<&'a Rules> {
    let mut revisions = list.iter().copied().filter(|rules| rules.name.eq_ignore_ascii_case(name));
    match revision {
        Some(revision) => revisions.find(|rules| rules.revision == revision),
        None => revisions.max_by_key(|rules| rules.revision),
    }
}

// The next three functions run at compile time, where iterators and `for` loops are not available.

/// Returns whether the list holds no later revision of this rule set.
const fn is_latest(list: &[&Rules], rules: &Rules) -> bool {
    let mut index = 0;
    while index < list.len() {
        let other = list[index];
        if other.name.eq_ignore_ascii_case(rules.name) && other.revision > rules.revision {
            return false;
        }
        index += 1;
    }
    true
}

/// Counts the rule sets in the list that are the latest revision of their name.
const fn count_latest(list: &[&Rules]) -> usize {
    let mut count = 0;
    let mut index = 0;
    while index < list.len() {
        if is_latest(list, list[index]) {
            count += 1;
        }
        index += 1;
    }
    count
}

/// Returns the latest revision of each name, in the order of the list. `COUNT` must be the number that
/// [`count_latest`] returns for the list.
const fn collect_latest<'a, const COUNT: usize>(list: &[&'a Rules]) -> [&'a Rules; COUNT] {
    let mut latest = [list[0]; COUNT];
    let mut count = 0;
    let mut index = 0;
    while index < list.len() {
        if is_latest(list, list[index]) {
            latest[count] = list[index];
            count += 1;
        }
        index += 1;
    }
    latest
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::rules::{CLASSIC, MODERN};

    /// An invented second revision of `modern`, which differs from the first in its number of previews.
    static MODERN_2: Rules = Rules { revision: 2, previews: 6, ..MODERN };
    /// Two lists that have the revisions of `modern` in opposite orders. `classic`, this program's default
    /// rule set, has only one revision.
    const LISTS: [&[&Rules]; 2] = [&[&CLASSIC, &MODERN, &MODERN_2], &[&CLASSIC, &MODERN_2, &MODERN]];

    #[test]
    fn each_revision_of_a_name_is_found_by_its_number() {
        for list in LISTS {
            assert_eq!(find_in(list, "modern", Some(1)), Some(&MODERN));
            assert_eq!(find_in(list, "modern", Some(2)), Some(&MODERN_2));
        }
    }

    #[test]
    fn a_name_without_a_revision_means_the_latest() {
        for list in LISTS {
            assert_eq!(find_in(list, "modern", None), Some(&MODERN_2));
            assert_eq!(find_in(list, "classic", None), Some(&CLASSIC));
        }
    }

    #[test]
    fn an_unknown_name_or_revision_is_not_found() {
        assert_eq!(find_in(LISTS[0], "ancient", None), None);
        assert_eq!(find_in(LISTS[0], "modern", Some(3)), None);
        assert_eq!(find_in(LISTS[0], "classic", Some(2)), None);
    }

    #[test]
    fn names_ignore_letter_case() {
        assert_eq!(Rules::find("Modern", Some(1)), Some(&MODERN));
    }

    #[test]
    fn a_player_is_offered_only_the_latest_revision_of_each_name() {
        for list in LISTS {
            assert_eq!(count_latest(list), 2);
            assert_eq!(collect_latest(list), [&CLASSIC, &MODERN_2]);
        }
    }

    #[test]
    fn no_two_registered_rule_sets_share_a_name_and_a_revision() {
        for rules in Rules::REGISTERED {
            let with_same_name = Rules::REGISTERED.iter().filter(|other| other.name == rules.name);
            let with_same_revision = with_same_name.filter(|other| other.revision == rules.revision);
            assert_eq!(with_same_revision.count(), 1, "{}", rules.name);
        }
    }
}
