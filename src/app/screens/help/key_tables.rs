//! Lists the player's keys with what each of them does under a given rule set.

use crate::app::App;
use crate::config::{Command, ONE_PLAYER_BINDINGS};
use crate::game::rules::Gating;
use crate::game::{Action, Rules};

/// Returns the keys that control a piece under `rules`, each with its effect. Keys for actions that the rules
/// lack, such as hold, are left out.
pub fn piece_keys(rules: &Rules, app: &App) -> Vec<(String, String)> {
    let mut rows = Vec::new();
    for binding in ONE_PLAYER_BINDINGS {
        let Command::Piece(action) = binding.command else { continue };
        if !rules.allows(action) {
            continue;
        }
        let mut labels = key_labels(binding.command, app);
        if action == rules.default_rotation {
            labels.splice(0..0, key_labels(Command::RotateInDefaultDirection, app));
        }
        rows.extend(row(&labels, describe_action(action, rules)));
    }
    rows
}

/// Returns the keys that do something else in a game under `rules`, such as pausing it.
pub fn other_keys(rules: &Rules, app: &App) -> Vec<(String, String)> {
    let mut pause_labels = key_labels(Command::Pause, app);
    pause_labels.push("esc".to_owned());
    let mut rows = Vec::from_iter(row(&pause_labels, "pause and open the menu"));

    let commands = [
        (Command::Restart, "restart"),
        (Command::ShowHint, "hint: show a good placement (the game then sets no best score)"),
        (Command::Quit, "quit"),
        (Command::Undo, "in Practice: undo"),
        (Command::Redo, "in Practice: redo"),
        (Command::EditBoard, "in Practice: edit the board"),
        (Command::WatchReplay, "after a game: watch it again"),
        (Command::ReviewGame, "after a game: have the coach review it"),
    ];
    for (command, description) in commands {
        let needs_coach = matches!(command, Command::ShowHint | Command::ReviewGame);
        if rules.has_coach() || !needs_coach {
            rows.extend(row(&key_labels(command, app), description));
        }
    }
    rows
}

/// Returns the row for a command, or `None` if it has no key.
fn row(key_labels: &[String], description: &str) -> Option<(String, String)> {
    (!key_labels.is_empty()).then(|| (key_labels.join(" or "), description.to_owned()))
}

/// Returns the label of every key of `command` that works in this terminal.
fn key_labels(command: Command, app: &App) -> Vec<String> {
    let keymap = &app.config.keys;
    let keyboard = app.key_tracker.keyboard_support;
    let mut keys = keymap.keys_for(command).to_vec();
    keys.retain(|&key| keymap.why_unusable(key, keyboard).is_none());
    if keys.is_empty() {
        // A key may stand in for those that the terminal cannot send.
        keys.extend(keymap.key_to_show(command, keyboard));
    }
    keys.into_iter().map(|key| key.label(app.appearance().allows_unicode())).collect()
}

fn describe_action(action: Action, rules: &Rules) -> &'static str {
    match action {
        Action::Left => "move left",
        Action::Right => "move right",
        Action::SoftDrop => match rules.gating {
            Gating::Periodic(_) => "drop the piece to the floor",
            Gating::Immediate(_) | Gating::Nes => "soft drop: move down faster",
        },
        Action::HardDrop => "hard drop: drop to the floor and lock at once",
        Action::RotateCw => "rotate right (clockwise)",
        Action::RotateCcw => "rotate left (counter-clockwise)",
        Action::Rotate180 => "rotate 180 degrees",
        Action::Hold => "hold: put the piece aside for later",
        Action::ToLeftWall => "move to the left wall",
        Action::ToRightWall => "move to the right wall",
        Action::ToFloor => "move to the floor without locking",
    }
}
