//! Tests of the key *presets*, which are the built-in layouts, and of *fallback* keys, which stand in for
//! keys that the terminal cannot send.
//!
//! A [`KeySet`] is the commands of either one player or two players at one keyboard. In the text of a config
//! file, `keys.hold = 'f'` binds a custom key to hold in place of the preset's.

use strum::VariantArray;

use super::{key_named, parse_config};
use crate::config::bindings::Preset;
use crate::config::{Command, KeySet, Keymap};
use crate::game::Action;
use crate::terminal::KeyboardSupport;

/// A plain terminal, which does not report Shift or Ctrl when they are pressed alone.
fn xterm() -> KeyboardSupport {
    KeyboardSupport::default()
}

/// A terminal with the kitty keyboard protocol, which can send every key.
fn kitty() -> KeyboardSupport {
    // The program recognises that protocol by its reports of key releases.
    KeyboardSupport { reports_releases: true, ..xterm() }
}

/// The Linux console, which has xterm's limits and also cannot send Shift with an arrow.
fn linux_console() -> KeyboardSupport {
    KeyboardSupport { is_linux_console: true, ..xterm() }
}

/// Returns the name of the key that the player is shown for an action, or an empty string if there is none.
/// It also checks that pressing the key performs the action.
fn shown_key(config_text: &str, action: Action, keyboard: KeyboardSupport) -> String {
    let keymap = parse_config(config_text).keys;
    let command = Command::Piece(action);
    let Some(key) = keymap.key_to_show(command, keyboard) else { return String::new() };
    assert_eq!(keymap.command_with_fallbacks(key, keyboard), Some(command));
    key.name()
}

#[test]
fn in_every_preset_each_command_has_a_key_that_no_other_command_takes() {
    for set in KeySet::ALL {
        for &preset in Preset::VARIANTS {
            let no_custom_keys = Default::default();
            let keymap = Keymap::new(set, preset, no_custom_keys);
            for binding in set.bindings() {
                let first_key = keymap.keys_for(binding.command)[0];
                assert_eq!(keymap.command(first_key), Some(binding.command), "{preset:?}");
            }
        }
    }
}

#[test]
fn the_player_is_shown_a_key_that_works_in_their_terminal() {
    let windows_console = KeyboardSupport::WINDOWS;
    let terminals = [kitty(), xterm(), linux_console(), windows_console];
    // The columns are the config file, an action, and the key that is shown in each of the terminals above.
    let cases = [
        ("", Action::ToLeftWall, ["shift+left", "shift+left", "s", "shift+left"]),
        // In kitty this preset uses Shift alone for the hold action, so Shift cannot modify an arrow there.
        ("preset = 'guideline'", Action::ToRightWall, ["", "shift+right", "d", "shift+right"]),
        ("preset = 'guideline'", Action::RotateCcw, ["ctrl", "z", "z", "z"]),
        // Where the custom key cannot be sent, the preset's key is the fallback.
        ("keys.hold = 'shift'", Action::Hold, ["shift", "c", "c", "c"]),
    ];
    for (config_text, action, expected) in cases {
        let shown = terminals.map(|keyboard| shown_key(config_text, action, keyboard));
        assert_eq!(shown, expected, "{config_text}: {action:?}");
    }
}

#[test]
fn shift_is_shown_before_any_key_is_pressed_if_the_name_of_the_terminal_implies_the_kitty_protocol() {
    let keyboard = KeyboardSupport { is_kitty_protocol_expected: true, ..xterm() };
    assert_eq!(shown_key("preset = 'guideline'", Action::Hold, keyboard), "shift");
}

#[test]
fn a_key_that_is_already_bound_is_not_used_as_a_fallback() {
    // On the Linux console `f` would otherwise move the piece to the floor.
    assert_eq!(shown_key("keys.hold = 'f'", Action::ToFloor, linux_console()), "");
}

#[test]
fn a_fallback_key_does_nothing_in_a_terminal_that_does_not_need_it() {
    // On the Linux console `s` would move the piece to the left wall.
    assert_eq!(parse_config("").keys.command_with_fallbacks(key_named("s"), xterm()), None);
}
