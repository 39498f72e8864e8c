//! The sentences at the bottom of the settings screen, which explain the selected setting or key binding.
//!
//! They also warn of anything that will not work, because the rule set ignores a setting or the terminal
//! cannot send a key. *Handling* settings control how fast a held key repeats. A *preset* is a complete set
//! of key bindings. *Custom keys* are those that the player has chosen for a command, and override the
//! preset.

use crate::app::App;
use crate::config::{Binding, KeySet, Setting, SettingGroup};
use crate::game::Rules;
use crate::terminal::Key;

const NO_RELEASES_WARNING: &str = "This terminal does not report key releases, so this does nothing here; \
    kitty, foot, Ghostty, Alacritty and Windows Terminal do.";
/// The warning for a player who has bound the Ctrl and Shift keys themselves to commands, and so will
/// sometimes hold both.
const KITTY_SHORTCUTS_WARNING: &str = "kitty keeps keys for itself while Ctrl and Shift are both down. \
    To free them, put `kitty_mod super` in kitty.conf.";

/// An example of each kind of key that only some terminals can send: a modifier alone, and a modified arrow.
const KEYS_THAT_SOME_TERMINALS_LACK: [&str; 2] = ["shift", "shift+left"];

/// Explains a setting. `rules` are the rules that the player is about to play.
pub fn for_setting(setting: &Setting, rules: &Rules, app: &App) -> Vec<String> {
    let mut notes = vec![setting.description.to_owned()];
    match setting.group {
        Some(group @ (SettingGroup::Handling | SettingGroup::HeldKeys | SettingGroup::SecondPlayer)) => {
            // All three groups are handling settings, but those in `HeldKeys` and `SecondPlayer` (the second
            // player at a shared keyboard) only work in a terminal that reports key releases.
            let needs_key_releases = group != SettingGroup::Handling;
            // Rules that read the keys only on certain ticks, as the NES rules do, ignore handling settings.
            let has_fixed_timing = !rules.applies_keys_on_arrival();
            if has_fixed_timing {
                let warning =
                    format!("Handling does not apply to {} rules, whose timing is fixed.", rules.name);
                notes.insert(0, warning);
            } else if needs_key_releases && !app.key_tracker.keyboard_support.reports_releases {
                notes.push(NO_RELEASES_WARNING.to_owned());
            } else {
                notes[0] += " From the next game.";
            }
        }
        Some(SettingGroup::KeyPreset) => {
            // This setting chooses the preset, which has no effect on a command with custom keys (marked `*`
            // in the list). Custom keys that are just a copy of some preset's are therefore worth resetting.
            let keymap = &app.config.keys;
            let redundant_count = keymap.preset_duplicates().len();
            if redundant_count > 0 {
                notes.push(format!(
                    "Backspace resets those (*) that only repeat a preset: {redundant_count} here."
                ));
            }
            if keymap.binds_ctrl_and_shift(app.key_tracker.keyboard_support) {
                notes.push(KITTY_SHORTCUTS_WARNING.to_owned());
            }
        }
        Some(SettingGroup::Ghost) => {
            if !rules.has_ghost {
                notes.push(format!("The {} rules have none.", rules.name));
            }
        }
        // A player's name needs no more than its description, like a setting that is in no group.
        Some(SettingGroup::Name) | None => {}
    }
    notes
}

/// Says how to change a binding, and warns of any of its keys that do not work in this terminal.
/// `key_set` says whether the binding is for one player or for two who share the keyboard.
pub fn for_binding(binding: &Binding, key_set: KeySet, app: &App) -> Vec<String> {
    let keymap = app.config.keymap(key_set);
    let keyboard = app.key_tracker.keyboard_support;
    let has_custom_keys = keymap.custom_keys(binding.command).is_some();
    let instructions = if !has_custom_keys {
        "Enter, then the new key."
    } else if key_set == KeySet::TwoPlayers {
        "Enter changes it; Backspace resets it."
    } else {
        "Your own, in every preset. Enter changes it; Backspace goes back to the preset's."
    };
    let mut notes = vec![instructions.to_owned()];

    let keys = keymap.keys_for(binding.command);
    for &key in keys {
        // A key is unusable if the terminal cannot send it, or if it needs a modifier that is itself bound to
        // a command.
        if let Some(reason) = keymap.why_unusable(key, keyboard) {
            notes.push(unavailable_key_warning(key, reason, app));
        }
    }
    let is_bound_to_modifier = keys.iter().any(|key| key.code.as_modifier().is_some());
    if is_bound_to_modifier && keymap.binds_ctrl_and_shift(keyboard) {
        notes.push(KITTY_SHORTCUTS_WARNING.to_owned());
    }
    // If the terminal can send none of the binding's keys, another key may be used in their place.
    if let Some(fallback_key) = keymap.fallback_key(binding, keyboard) {
        notes.push(format!("Here {} stands in.", fallback_key.name()));
    }
    notes
}

/// Asks for the new key of a binding, and warns of the kinds of key that this terminal cannot send.
pub fn while_awaiting_new_key(app: &App) -> Vec<String> {
    let mut notes = vec!["Press the new key, or Esc to keep the old one.".to_owned()];
    for key in KEYS_THAT_SOME_TERMINALS_LACK.into_iter().filter_map(Key::from_name) {
        if let Some(reason) = app.key_tracker.keyboard_support.why_unsupported(key) {
            notes.push(unavailable_key_warning(key, reason, app));
        }
    }
    notes
}

fn unavailable_key_warning(key: Key, reason: &str, app: &App) -> String {
    format!("{} does not work here: {reason}.", key.label(app.appearance().allows_unicode()))
}
