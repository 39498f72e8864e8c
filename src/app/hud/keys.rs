//! Commands and actions as the player's own keys.

use super::figures::shows_technique;
use crate::app::App;
use crate::config::Command::{self, Play};
use crate::engine::{Route, Sweep};
use crate::game::Action::{self, *};
use crate::game::{Game, Rules};
use crate::round::Side;
use crate::support::text::counted;
use crate::terminal::Key;
use crate::view::{KeyHelp, legend};

/// The first key of each command, such as `shift+← →`, where Shift is said once. Empty if they have no key.
pub fn label(commands: &[Command], app: &App) -> String {
    let first_key =
        |&command: &Command| app.config.keymap(command.key_set()).first_on(command, app.keys.keyboard);
    let mut keys: Vec<Key> = commands.iter().filter_map(first_key).collect();
    if let [Key { shift: true, ctrl: false, .. }, others @ ..] = &mut keys[..] {
        for key in others {
            key.shift &= key.ctrl;
        }
    }
    keys.iter().map(|key| key.label(app.appearance().unicode())).collect::<Vec<String>>().join(" ")
}

/// The key of an action, or its name if it has none.
pub fn name(action: Action, app: &App) -> String {
    Some(label(&[Play(action)], app)).filter(|label| !label.is_empty()).unwrap_or_else(|| action.to_string())
}

/// Where keys can be held, that is the way to the wall. "Hold ←" would read as the action hold.
pub fn spell(actions: &[Action], app: &App) -> String {
    Vec::from_iter(actions.iter().map(|&action| word(action, app.keys.keyboard.reports_releases, app)))
        .join(", ")
}

fn word(action: Action, can_be_held: bool, app: &App) -> String {
    match action {
        Leftmost if can_be_held => format!("{} to wall", name(Left, app)),
        Rightmost if can_be_held => format!("{} to wall", name(Right, app)),
        Floor if can_be_held => format!("{} to floor", name(Down, app)),
        _ => name(action, app),
    }
}

/// Where keys are timed it says how the piece is to be moved, since another way may be too slow.
pub fn spell_route(route: &Route, app: &App) -> String {
    let Route { keys, inputs, sweep, .. } = route;
    if inputs.is_empty() {
        return spell(keys, app);
    }
    let (turns, keys) = keys.split_at(keys.iter().take_while(|key| key.turn().is_some()).count());
    let columns = keys.iter().take_while(|key| matches!(key, Left | Right)).count();
    let (key, way) = (name(keys[0], app), counted(columns as u32, "column"));
    let sideways = match sweep {
        None => None,
        Some(Sweep::HeldOn) => Some(format!("keep {key} held for {way}")),
        Some(_) if columns == 1 => Some(key),
        Some(Sweep::HeldAfresh) => Some(format!("hold {key} for {way}")),
        Some(Sweep::Tapped) => Some(format!("tap {key} {columns} times")),
    };
    let mut words = Vec::from_iter(route.lets_go_of().map(|held| format!("let go of {}", name(held, app))));
    words.extend(turns.iter().map(|&turn| name(turn, app)));
    words.extend(sideways);
    words.extend(keys[columns..].iter().map(|&action| word(action, true, app)));
    words.join(", ")
}

/// A command's key in brackets, since a bare letter is lost among words.
pub fn in_a_sentence(command: Command, app: &App) -> String {
    let single_step = [Left, Right, Down].into_iter().find(|step| command == Play(step.all_the_way()));
    match single_step {
        Some(step) if app.keys.keyboard.reports_releases => format!("[{}] held", name(step, app)),
        _ => match label(&[command], app) {
            key if key.is_empty() => "[no key]".to_owned(),
            key => format!("[{key}]"),
        },
    }
}

/// The legend of the keys that play a piece under a game's rules.
pub fn of_play(game: &Game, app: &App) -> Vec<KeyHelp> {
    of_play_without(&[], game, app)
}

pub fn of_play_without(left_out: &[Action], game: &Game, app: &App) -> Vec<KeyHelp> {
    let is_offered =
        |action: Action| !left_out.contains(&action) && (shows_technique(game) || !action.goes_all_the_way());
    let keys = |commands: &[Command]| match commands[0].action(game.rules) {
        Some(action) if is_offered(action) => label(commands, app),
        _ => String::new(),
    };
    legend(&[
        (&keys(&[Play(Left), Play(Right)]), "move"),
        (&keys(&[Command::Turn, Play(game.rules.main_turn)]), "turn"),
        (&keys(&[Play(Drop)]), "drop"),
        (&keys(&[Play(Down)]), "down"),
        (&keys(&[Play(Hold)]), "hold"),
        (&keys(&[Play(Ccw)]), "turn back"),
        (&keys(&[Play(Half)]), "turn 180"),
        (&keys(&[Play(Leftmost), Play(Rightmost)]), "to wall"),
        (&keys(&[Play(Floor)]), "to floor"),
    ])
}

/// The legend of one of two players at a keyboard, in words that fit a panel.
pub fn of_seat(side: Side, rules: &Rules, app: &App) -> Vec<KeyHelp> {
    let keys = |actions: &[Action]| {
        let allowed = actions.iter().filter(|&&action| rules.allows(action));
        label(&Vec::from_iter(allowed.map(|&action| Command::Seat(side, action))), app)
    };
    legend(&[
        (&keys(&[Left, Right]), "move"),
        (&keys(&[Leftmost, Rightmost]), "wall"),
        (&keys(&[Cw]), "turn"),
        (&keys(&[Ccw]), "back"),
        (&keys(&[Down]), "down"),
        (&keys(&[Drop]), "drop"),
        (&keys(&[Hold]), "hold"),
    ])
}

/// The labels of Left and Right, and of Up and Down.
pub fn arrows(app: &App) -> [&'static str; 2] {
    if app.appearance().unicode() { ["← →", "↑ ↓"] } else { ["<- ->", "up down"] }
}
