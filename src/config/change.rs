//! Describes the changes that the player makes in the settings menu, and applies them to a [`Config`].
//!
//! A [`Binding`] is one command that keys can be given to, such as hold. Its keys come from the *preset*, the
//! built-in layout that the player has picked, unless the player has chosen *custom* keys for it. There are
//! two *key sets*, each with its own keymap: one for a single player, and one for two who share the keyboard.

use super::{Binding, Config, Setting};
use crate::terminal::Key;

/// One change to the settings.
///
/// It is applied twice: to the [`Config`] in memory, and to a fresh reading of `config.toml`. Saving the
/// whole `Config` instead would undo whatever an editor or another running game has written to the file in
/// the meantime.
pub enum ConfigChange {
    /// Gives the setting the value that it has in the boxed config, whose other fields are ignored.
    Set(&'static Setting, Box<Config>),
    /// Makes the key the only one for the binding's command.
    Bind(&'static Binding, Key),
    /// Removes the binding's custom keys, so that it has those of the preset again.
    Reset(&'static Binding),
    /// Resets each single-player binding whose custom keys are exactly its keys in one of the presets. Custom
    /// keys override the preset, so these would keep a change of preset from having any effect.
    ResetPresetDuplicates,
}

impl Config {
    /// Returns the change that sets `setting` to text which the player has typed, or `None` if the text is
    /// not a valid value for it.
    pub fn change_from_text(&self, setting: &'static Setting, text: &str) -> Option<ConfigChange> {
        let mut changed = Box::new(self.clone());
        setting.value_mut(&mut changed).set_from_text(text.trim()).ok()?;
        Some(ConfigChange::Set(setting, changed))
    }

    /// Returns the change that moves `setting` to its next value if `forward` is true, or else to its
    /// previous value.
    pub fn stepped_change(&self, setting: &'static Setting, forward: bool) -> ConfigChange {
        let mut changed = Box::new(self.clone());
        setting.value_mut(&mut changed).step(forward);
        ConfigChange::Set(setting, changed)
    }

    /// Applies a change.
    ///
    /// No key may belong to two commands, so changing one binding can affect a second. If `Bind` takes the
    /// only key of another binding, the two swap keys. If `Reset` finds all of a binding's preset keys in
    /// use, it takes the first from the binding that has it. In both cases the second binding is returned, so
    /// that the menu can tell the player.
    pub fn apply(&mut self, change: &ConfigChange) -> Option<&'static Binding> {
        match change {
            ConfigChange::Set(setting, source) => {
                setting.copy_value(source, self);
                // The setting may have been the preset, on which the single-player keymap depends.
                self.keys.set_preset(self.preset);
                None
            }
            ConfigChange::Bind(binding, key) => {
                let keymap = self.keymap_mut(binding.command.key_set());
                keymap.bind(binding.command, *key)
            }
            ConfigChange::Reset(binding) => {
                let keymap = self.keymap_mut(binding.command.key_set());
                keymap.reset(binding)
            }
            ConfigChange::ResetPresetDuplicates => {
                self.keys.reset_preset_duplicates();
                None
            }
        }
    }
}
