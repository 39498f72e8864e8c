//! The rule sets. Each is a value: no code asks which one it is playing.

mod classic;
mod console;
mod modern;
mod nes;
mod rule_set;
mod space;

pub use rule_set::{Colouring, Face, Gating, MAX_LEVEL, MAX_TICKS, PanelSet, Randomizer, Rules, USUAL_TICK};
pub use {classic::CLASSIC, console::CONSOLE, modern::MODERN, nes::NES, space::SPACE};

impl Rules {
    pub const ALL: [&'static Rules; 5] = [&CLASSIC, &CONSOLE, &SPACE, &NES, &MODERN];

    /// Its place in [`Rules::ALL`], for tables that are built once for each rule set.
    pub fn number(&self) -> usize {
        Rules::ALL
            .iter()
            .position(|rules| (rules.name, rules.revision) == (self.name, self.revision))
            .unwrap_or(0)
    }
}

impl strum::VariantArray for &'static Rules {
    const VARIANTS: &'static [Self] = &Rules::ALL;
}

impl From<&Rules> for &'static str {
    fn from(rules: &Rules) -> &'static str {
        rules.name
    }
}
