//! The player's settings.

mod file;
mod keymap;
mod settings;
#[cfg(test)]
mod tests;

pub use file::{describe, load, path, save};
pub use keymap::{BINDINGS, Command, Keymap};
pub use settings::{Allowed, Setting};

use crate::game::Tuning;
use crate::game::{Mode, Rules};
use settings::AUTO;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Config {
    values: [u32; Setting::ALL.len()],
    pub keymap: Keymap,
}

impl Default for Config {
    fn default() -> Config {
        Config { values: Setting::ALL.map(Setting::default_value), keymap: Keymap::preset(0) }
    }
}

impl Config {
    pub fn get(&self, setting: Setting) -> u32 {
        self.values[setting as usize]
    }

    pub fn set(&mut self, setting: Setting, value: u32) {
        self.values[setting as usize] = value;
        if setting == Setting::Preset {
            self.keymap = Keymap::preset(value as usize);
        }
    }

    pub fn is_on(&self, setting: Setting) -> bool {
        self.get(setting) == 1
    }

    pub fn rules(&self) -> &'static Rules {
        Rules::ALL[self.get(Setting::Rules) as usize]
    }

    pub fn mode(&self) -> &'static Mode {
        Mode::ALL[self.get(Setting::Mode) as usize]
    }

    /// Rounded to the tick.
    pub fn tuning(&self, rules: &Rules) -> Tuning {
        let ticks = |setting: Setting| {
            Some(self.get(setting))
                .filter(|&millis| millis != AUTO)
                .map(|millis| rules.ticks_in(std::time::Duration::from_millis(millis.into())))
        };
        Tuning {
            move_delay: ticks(Setting::Das),
            move_interval: ticks(Setting::Arr),
            drop_interval: ticks(Setting::SoftDrop),
        }
    }
}
