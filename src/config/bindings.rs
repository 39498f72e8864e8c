//! The commands, and their keys in each preset.

use crate::game::{Action, Rules};
use crate::terminal::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Command {
    Play(Action),
    /// Whichever way the rule set turns.
    Turn,
    Pause,
    Restart,
    Quit,
    Undo,
    Redo,
    Edit,
    Watch,
    Hint,
    Review,
}

impl Command {
    /// What it does to a piece under these rules.
    pub fn action(self, rules: &Rules) -> Option<Action> {
        match self {
            Command::Play(action) => Some(action).filter(|&action| rules.allows(action)),
            Command::Turn => Some(rules.main_turn),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Preset {
    Arrows,
    Wasd,
    Vi,
    Guideline,
}

type Text = &'static str;

pub struct Binding {
    pub command: Command,
    /// Its name in the settings file.
    pub name: Text,
    pub meaning: Text,
    /// Its keys in each [`Preset`].
    keys: [Text; 4],
}

const fn binding(command: Command, name: Text, meaning: Text, keys: [Text; 4]) -> Binding {
    Binding { command, name, meaning, keys }
}

impl Binding {
    pub fn keys_in(&self, preset: Preset) -> impl Iterator<Item = Key> {
        self.keys[preset as usize].split(' ').map(|name| Key::named(name).expect("a test reads every preset"))
    }
}

pub const BINDINGS: &[Binding] = {
    use {Action::*, Command::*};
    &[
        binding(Play(Left), "left", "move left", ["left", "a", "h", "left"]),
        binding(Play(Right), "right", "move right", ["right", "d", "l", "right"]),
        binding(Play(Down), "down", "soft drop", ["down", "s", "j", "down"]),
        binding(Play(Drop), "drop", "hard drop", ["space"; 4]),
        binding(Turn, "turn", "turn", ["up", "w", "k", "up"]),
        binding(Play(Cw), "cw", "turn clockwise", ["x", "k", "x", "x"]),
        binding(Play(Ccw), "ccw", "turn back", ["z", "j", "z", "ctrl z"]),
        binding(Play(Half), "180", "turn 180", ["a", "l", "a", "a"]),
        binding(Play(Hold), "hold", "hold", ["c", "c", "c", "shift c"]),
        binding(Play(Leftmost), "leftmost", "to the left wall", ["shift+left", "z", "b", "shift+left"]),
        binding(Play(Rightmost), "rightmost", "to the right wall", ["shift+right", "x", "w", "shift+right"]),
        binding(Play(Floor), "floor", "to the floor", ["shift+down", "f", "g", "shift+down"]),
        binding(Pause, "pause", "pause and menu", ["p"; 4]),
        binding(Restart, "restart", "restart", ["r"; 4]),
        binding(Quit, "quit", "quit", ["q"; 4]),
        binding(Undo, "undo", "undo, in practice", ["u"; 4]),
        binding(Redo, "redo", "redo, in practice", ["i"; 4]),
        binding(Edit, "edit", "edit, in practice", ["e"; 4]),
        binding(Watch, "watch", "watch, at game over", ["w", "t", "t", "w"]),
        binding(Review, "review", "review, at game over", ["v"; 4]),
        binding(Hint, "hint", "hint; the game then does not rank", ["h", "h", "/", "h"]),
    ]
};
