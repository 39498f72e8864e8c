//! The types that a setting can have.

use std::time::Duration;

use crate::round::Name;
use crate::support::names::{self, Named};

/// In the menu a short time changes by its smallest step, and a longer one by this many milliseconds.
const COARSE_STEP: u64 = 10;
const FINE_STEPS_BELOW: u64 = 50;

/// What the file and the menu need of a setting's type.
pub trait Value {
    /// What it may be, in words.
    fn allowed(&self) -> String;
    /// Becomes what a word stands for. None if that is not allowed.
    fn read(&mut self, word: &str) -> Option<()>;
    /// Becomes the next value, or the one before.
    fn step(&mut self, forward: bool);
    fn label(&self) -> String;
    fn to_toml(&self) -> toml_edit::Value {
        self.label().into()
    }
}

/// Marks the types that are set by name.
pub trait SetByName: Named {}

impl<T: SetByName> Value for T {
    fn allowed(&self) -> String {
        format!("one of \"{}\"", names::all::<T>().join("\", \""))
    }

    fn read(&mut self, word: &str) -> Option<()> {
        names::find(word).map(|value| *self = value)
    }

    fn step(&mut self, forward: bool) {
        let at = T::VARIANTS.iter().position(|value| value == self).unwrap_or(0);
        *self = T::VARIANTS[names::neighbour(at, T::VARIANTS.len(), forward)];
    }

    fn label(&self) -> String {
        (*self).into().to_owned()
    }
}

impl Value for bool {
    fn allowed(&self) -> String {
        "true or false".to_owned()
    }

    fn read(&mut self, word: &str) -> Option<()> {
        let is_among = |words: [&str; 3]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
        *self = is_among(["true", "on", "yes"]);
        (*self || is_among(["false", "off", "no"])).then_some(())
    }

    fn step(&mut self, _: bool) {
        *self = !*self;
    }

    fn label(&self) -> String {
        if *self { "on" } else { "off" }.to_owned()
    }

    fn to_toml(&self) -> toml_edit::Value {
        (*self).into()
    }
}

impl Value for Name {
    fn allowed(&self) -> String {
        format!("a name in quotes, {}", Name::rule())
    }

    fn read(&mut self, word: &str) -> Option<()> {
        *self = Name::exactly(word)?;
        Some(())
    }

    /// It is typed instead.
    fn step(&mut self, _: bool) {}

    fn label(&self) -> String {
        self.to_string()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounded<const MIN: u32, const MAX: u32, const STEP: u32 = 1>(pub u32);

impl<const MIN: u32, const MAX: u32, const STEP: u32> Bounded<MIN, MAX, STEP> {
    pub fn stepped(number: u32, forward: bool) -> u32 {
        if forward { number + STEP } else { number.saturating_sub(STEP) }.clamp(MIN, MAX)
    }
}

impl<const MIN: u32, const MAX: u32, const STEP: u32> Value for Bounded<MIN, MAX, STEP> {
    fn allowed(&self) -> String {
        format!("a whole number from {MIN} to {MAX}")
    }

    fn read(&mut self, word: &str) -> Option<()> {
        self.0 = word.parse().ok()?;
        (MIN..=MAX).contains(&self.0).then_some(())
    }

    fn step(&mut self, forward: bool) {
        self.0 = Self::stepped(self.0, forward);
    }

    fn label(&self) -> String {
        self.0.to_string()
    }

    fn to_toml(&self) -> toml_edit::Value {
        i64::from(self.0).into()
    }
}

/// A time in milliseconds. One that the game counts in whole ticks is rounded to them as it is read,
/// so that what is shown is what is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Millis<const MAX: u64, const GRAIN: u64>(pub Duration);

impl<const MAX: u64, const GRAIN: u64> Millis<MAX, GRAIN> {
    pub const fn new(millis: u64) -> Self {
        Millis(Duration::from_millis(millis))
    }
}

impl<const MAX: u64, const GRAIN: u64> Value for Millis<MAX, GRAIN> {
    fn allowed(&self) -> String {
        format!("a whole number from 0 to {MAX}")
    }

    fn read(&mut self, word: &str) -> Option<()> {
        let millis: u64 = word.parse().ok().filter(|&millis| millis <= MAX)?;
        *self = Millis::new((millis + GRAIN / 2) / GRAIN * GRAIN);
        Some(())
    }

    fn step(&mut self, forward: bool) {
        let millis = self.0.as_millis() as u64;
        let lower = if forward { millis } else { millis.saturating_sub(1) };
        let step = if lower < FINE_STEPS_BELOW { GRAIN } else { GRAIN.max(COARSE_STEP) };
        *self = Millis::new((lower / step * step + if forward { step } else { 0 }).min(MAX));
    }

    fn label(&self) -> String {
        format!("{} ms", self.0.as_millis())
    }

    fn to_toml(&self) -> toml_edit::Value {
        (self.0.as_millis() as i64).into()
    }
}

/// None is `auto`, the rule set's own. In the menu it steps on from `USUAL` milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OrAuto<T, const USUAL: u64>(pub Option<T>);

impl<const MAX: u64, const GRAIN: u64, const USUAL: u64> Value for OrAuto<Millis<MAX, GRAIN>, USUAL> {
    fn allowed(&self) -> String {
        format!("{}, or \"auto\"", Millis::<MAX, GRAIN>::new(0).allowed())
    }

    fn read(&mut self, word: &str) -> Option<()> {
        self.0 = (!word.eq_ignore_ascii_case("auto")).then_some(Millis::new(0));
        self.0.as_mut().map_or(Some(()), |time| time.read(word))
    }

    fn step(&mut self, forward: bool) {
        self.0.get_or_insert(Millis::new(USUAL)).step(forward);
    }

    fn label(&self) -> String {
        self.0.map_or("auto".to_owned(), |time| time.label())
    }

    fn to_toml(&self) -> toml_edit::Value {
        self.0.map_or("auto".into(), |time| time.to_toml())
    }
}

/// A count up to `MAX`, for which `true` stands for all and `false` for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UpTo<const MAX: u32>(pub Bounded<0, MAX>);

impl<const MAX: u32> Value for UpTo<MAX> {
    fn allowed(&self) -> String {
        format!("{}, true or false", self.0.allowed())
    }

    fn read(&mut self, word: &str) -> Option<()> {
        let mut is_all = false;
        if is_all.read(word).is_none() {
            return self.0.read(word);
        }
        self.0 = Bounded(if is_all { MAX } else { 0 });
        Some(())
    }

    fn step(&mut self, forward: bool) {
        self.0.step(forward);
    }

    fn label(&self) -> String {
        self.0.label()
    }

    fn to_toml(&self) -> toml_edit::Value {
        self.0.to_toml()
    }
}
