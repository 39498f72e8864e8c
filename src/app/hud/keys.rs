//! Names the keys that the player has bound, for *legends*: the lists of keys and their meanings on a screen.
//!
//! A key's *label* is the text that stands for it. A [`Command`] is anything that a key can be bound to,
//! including pause and restart. An [`Action`] is something that is done to the falling piece, and
//! `Piece(action)` is the command for it.

use crate::app::App;
use crate::config::Command::{self, Piece};
use crate::config::KeySet;
use crate::game::Action::{self, HardDrop, Hold, Left, Right, SoftDrop};
use crate::game::rules::PanelSet;
use crate::game::{Game, Rules};
use crate::terminal::Key;
use crate::view::{LegendEntry, legend};

/// Returns the label of one key for each command, separated by spaces. That is the command's first key that
/// works in this terminal. Commands without such a key are left out.
///
/// If the first key needs Shift, that is not repeated for the others: `shift+← →`.
pub fn key_label(commands: &[Command], app: &App) -> String {
    let key_to_show = |&command: &Command| {
        // The keys of one player and those of two at a shared keyboard are separate sets of bindings.
        app.config.keymap(command.key_set()).key_to_show(command, app.key_tracker.keyboard_support)
    };
    let mut keys = commands.iter().filter_map(key_to_show);
    let Some(first_key) = keys.next() else { return String::new() };

    let allows_unicode = app.appearance().allows_unicode();
    let starts_with_shift = first_key.shift && !first_key.ctrl;
    let mut text = first_key.label(allows_unicode);
    for mut key in keys {
        if starts_with_shift && !key.ctrl {
            key.shift = false;
        }
        text.push(' ');
        text.push_str(&key.label(allows_unicode));
    }
    text
}

/// Returns the label of the key that opens the help for one player, or an empty string if there is none.
pub fn help_key_label(app: &App) -> String {
    app.help_key(KeySet::OnePlayer).map(Key::name).unwrap_or_default()
}

/// Returns the label of the key that hides the card with a result, or an empty string if there is none.
pub fn result_card_key_label(app: &App) -> String {
    app.result_card_key().map(Key::name).unwrap_or_default()
}

/// Returns the legend of a screen: its own `entries`, and then the keys for help and for going back.
pub fn screen_legend(entries: &[(&str, &'static str)], app: &App) -> Vec<LegendEntry> {
    [legend(entries), legend(&[(&help_key_label(app), "help"), ("esc", "back")])].concat()
}

/// Returns the label of an action's key, or the action's own name if it has no key.
pub fn key_label_or_action_name(action: Action, app: &App) -> String {
    let key_label = key_label(&[Piece(action)], app);
    if key_label.is_empty() { action.to_string() } else { key_label }
}

/// Returns the legend of the few keys that a beginner needs to control a piece in `game`. The help lists the
/// rest.
pub fn piece_legend(game: &Game, app: &App) -> Vec<LegendEntry> {
    let rules = game.rules;
    // The legend leaves out an entry whose keys are an empty string.
    let keys_for = |action: Action| {
        if rules.allows(action) { key_label(&[Piece(action)], app) } else { String::new() }
    };
    let mut rotate_key = key_label(&[Command::RotateInDefaultDirection], app);
    if rotate_key.is_empty() {
        rotate_key = keys_for(rules.default_rotation);
    }
    legend(&[
        (&key_label(&[Piece(Left), Piece(Right)], app), "move"),
        (&rotate_key, "rotate"),
        (&keys_for(SoftDrop), soft_drop_description(rules)),
        (&keys_for(HardDrop), "hard drop"),
        (&keys_for(Hold), "hold"),
    ])
}

/// Returns what the soft drop key does. Under the `console` rules it takes the piece all the way down.
fn soft_drop_description(rules: &Rules) -> &'static str {
    if rules.side_panels == PanelSet::Bare { "to the floor" } else { "soft drop" }
}
