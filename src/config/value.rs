//! The types that a setting can have.

use std::time::Duration;

use crate::support::names::{self, Named};

const LONGEST_REPEAT: Duration = Duration::from_secs(1);
const REPEAT_STEP: Duration = Duration::from_millis(10);

/// What the file and the menu need of a setting's type.
pub trait Value {
    /// What it may be, in words.
    fn allowed(&self) -> String;
    /// Becomes what a word in lower case stands for. None if that is not allowed.
    fn read(&mut self, word: &str) -> Option<()>;
    /// Becomes the next value, or the one before.
    fn step(&mut self, forward: bool);
    fn label(&self) -> String;
    fn to_toml(&self) -> toml_edit::Value {
        self.label().into()
    }
}

/// Marks the types that are set by name.
pub trait Listed: Named {}

impl<T: Listed> Value for T {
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
        *self = matches!(word, "true" | "on" | "yes");
        (*self || matches!(word, "false" | "off" | "no")).then_some(())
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

/// The time of a key's repeat. None is `auto`, the rule set's own, which comes before 0 in the menu.
impl Value for Option<Duration> {
    fn allowed(&self) -> String {
        format!("a whole number from 0 to {}, or \"auto\"", LONGEST_REPEAT.as_millis())
    }

    fn read(&mut self, word: &str) -> Option<()> {
        *self = if word == "auto" { None } else { Some(Duration::from_millis(word.parse().ok()?)) };
        (*self <= Some(LONGEST_REPEAT)).then_some(())
    }

    fn step(&mut self, forward: bool) {
        *self = match (*self, forward) {
            (None, true) => Some(Duration::ZERO),
            (None | Some(Duration::ZERO), false) => None,
            (Some(time), true) => Some((time + REPEAT_STEP).min(LONGEST_REPEAT)),
            (Some(time), false) => Some(time.saturating_sub(REPEAT_STEP)),
        };
    }

    fn label(&self) -> String {
        self.map_or("auto".to_owned(), |time| format!("{} ms", time.as_millis()))
    }

    fn to_toml(&self) -> toml_edit::Value {
        self.map_or("auto".into(), |time| (time.as_millis() as i64).into())
    }
}
