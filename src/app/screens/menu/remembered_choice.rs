//! The two games that the menu remembers: the one that the player chose last, and the default one.
//!
//! The default is the game that a bare `modoki` starts, and is kept in the settings file. The last choice has
//! no file of its own. After the program has been started again, it is worked out from the saved games.

use super::form::FormKind;
use crate::app::{App, GameChoice};
use crate::config::SETTINGS;
use crate::game::Rules;
use crate::game::mode::{ENDLESS, MAX_GOAL, VERSUS};
use crate::game::rules::NES;
use crate::round::Opponent;
use crate::store::Record;
use crate::support::names;

/// The default game starts by itself, so it shows what the player wanted only once they have placed this many
/// pieces in it.
const MIN_PIECES_IN_WANTED_DEFAULT_GAME: u32 = 20;

/// Returns the game that a form of this `kind` offers at first. `current` is the game behind the menu.
pub fn last_choice(kind: FormKind, current: GameChoice, app: &App) -> GameChoice {
    let from_command_line = Some(current).filter(|&choice| !is_default(choice, app) || choice.goal.is_some());
    let saved_games = app.store.records().games.iter().rev();
    let from_saved_games = saved_games.filter_map(|game| choice_of_saved_game(game, current, app));
    let mut latest_first = app.last_menu_choice.into_iter().chain(from_command_line).chain(from_saved_games);

    let is_versus = kind == FormKind::Computer;
    if let Some(choice) = latest_first.find(|choice| choice.mode.is_versus() == is_versus) {
        choice
    } else if current.mode.is_versus() == is_versus {
        current
    } else {
        let mode = if is_versus { &VERSUS } else { &ENDLESS };
        GameChoice { mode, goal: None, ..current }.with_compatible_rules()
    }
}

/// Returns what the player chose for a saved game, or `None` if the game does not show a choice that this
/// menu offers. What a record does not hold is taken from `current`.
fn choice_of_saved_game(game: &Record, current: GameChoice, app: &App) -> Option<GameChoice> {
    if game.human_opponent.is_some() || game.custom {
        return None;
    }
    let rules: &Rules = names::find(&game.rules)?;
    let choice = current.with_rules(rules);
    // An external bot needs a command, which a record does not hold.
    let built_in_bots = Opponent::Bot(Opponent::MIN_BOT_STRENGTH)..=Opponent::Bot(Opponent::MAX_BOT_STRENGTH);
    let choice = GameChoice {
        mode: names::find(&game.mode)?,
        goal: game.goal.map(|goal| goal.clamp(1, MAX_GOAL)),
        level: rules.nearest_start_level(game.start_level.unwrap_or(choice.level)),
        opponent: game
            .opponent
            .filter(|opponent| built_in_bots.contains(opponent))
            .unwrap_or(current.opponent),
        ..choice
    };
    let may_have_started_by_itself =
        is_default(choice, app) && choice.goal.is_none() && game.pieces < MIN_PIECES_IN_WANTED_DEFAULT_GAME;
    (!may_have_started_by_itself).then(|| choice.with_compatible_rules())
}

/// Returns whether the settings already have everything of `choice` that [`make_default`] would save.
pub fn is_default(choice: GameChoice, app: &App) -> bool {
    let default = GameChoice::from(&app.config).with_compatible_rules();
    settings_of(choice) == settings_of(default)
}

/// Makes `choice` the game that a bare `modoki` starts. The settings have no place for its goal.
pub fn make_default(choice: GameChoice, app: &mut App) {
    for (name, value) in settings_of(choice) {
        let setting = SETTINGS.iter().find(|setting| setting.name == name);
        if let Some(change) = setting.and_then(|setting| app.config.change_from_text(setting, &value)) {
            app.change_config(change);
        }
    }
    app.last_menu_choice = Some(choice);
}

/// Returns the names and the values of the settings that describe `choice`.
fn settings_of(choice: GameChoice) -> Vec<(&'static str, String)> {
    let has_nes_levels = choice.rules.start_levels() == NES.start_levels();
    let level_setting = if has_nes_levels { "nes_level" } else { "level" };
    let mut settings = vec![
        ("rules", choice.rules.name.to_owned()),
        ("mode", choice.mode.name.to_owned()),
        (level_setting, choice.level.to_string()),
    ];
    if choice.mode.is_versus()
        && let Opponent::Bot(strength) = choice.opponent
    {
        settings.push(("opponent", strength.to_string()));
    }
    settings
}
