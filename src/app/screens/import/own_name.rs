//! Reads and saves the name by which the player is recognised in an imported match.

use crate::app::{App, MatchPlan};
use crate::config::SETTINGS;
use crate::round::{PlayerName, Side};
use crate::terminal::KeyCode;
use crate::view::Tone;

/// The key that saves the name that the player has said is theirs, and its entry in the row of keys.
pub const REMEMBER_NAME_KEY: KeyCode = KeyCode::Char('r');
pub const REMEMBER_NAME_HINT: (&str, &str) = ("r", "remember name");

pub fn own_name(app: &App) -> PlayerName {
    MatchPlan::from(&app.config).name(Side::First)
}

/// Saves `name` as the player's `name` setting.
pub fn remember_name(name: PlayerName, app: &mut App) {
    let setting = SETTINGS.iter().find(|setting| setting.name == "name");
    if let Some(change) = setting.and_then(|setting| app.config.change_from_text(setting, name.as_str())) {
        app.change_config(change);
        app.notify(format!("Your name is now {name}."), Tone::Good);
        app.match_plan.names[Side::First as usize] = name;
    }
}
