//! The commands, and the keys that they are bound to.

use std::collections::HashMap;

use crate::game::{Action, Rules};
use crate::terminal::{Code, Key};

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
}

type Text = &'static str;

pub struct Binding {
    pub command: Command,
    /// Its name in the settings file.
    pub name: Text,
    pub meaning: Text,
    /// Its key in each [`Preset`].
    keys: [Text; 3],
}

const fn binding(command: Command, name: Text, meaning: Text, keys: [Text; 3]) -> Binding {
    Binding { command, name, meaning, keys }
}

pub const BINDINGS: &[Binding] = {
    use {Action::*, Command::*};
    &[
        binding(Play(Left), "left", "move left", ["left", "a", "h"]),
        binding(Play(Right), "right", "move right", ["right", "d", "l"]),
        binding(Play(Down), "down", "soft drop", ["down", "s", "j"]),
        binding(Play(Drop), "drop", "hard drop", ["space"; 3]),
        binding(Turn, "turn", "turn", ["up", "w", "k"]),
        binding(Play(Cw), "cw", "turn clockwise", ["x", "k", "x"]),
        binding(Play(Ccw), "ccw", "turn back", ["z", "j", "z"]),
        binding(Play(Half), "180", "turn 180", ["a", "l", "a"]),
        binding(Play(Hold), "hold", "hold", ["c"; 3]),
        binding(Play(Leftmost), "leftmost", "to the left wall", ["shift+left", "z", "b"]),
        binding(Play(Rightmost), "rightmost", "to the right wall", ["shift+right", "x", "w"]),
        binding(Play(Floor), "floor", "to the floor", ["shift+down", "f", "g"]),
        binding(Pause, "pause", "pause and menu", ["p"; 3]),
        binding(Restart, "restart", "restart", ["r"; 3]),
        binding(Quit, "quit", "quit", ["q"; 3]),
        binding(Undo, "undo", "undo, in practice", ["u"; 3]),
        binding(Redo, "redo", "redo, in practice", ["i"; 3]),
        binding(Edit, "edit", "edit, in practice", ["e"; 3]),
        binding(Watch, "watch", "watch, at game over", ["w", "t", "t"]),
        binding(Review, "review", "review, at game over", ["v"; 3]),
        binding(Hint, "hint", "hint; the game then does not rank", ["h", "h", "/"]),
    ]
};

/// The keys of each of the [`BINDINGS`]. No key is there twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(HashMap<Command, Vec<Key>>);

impl From<Preset> for Keymap {
    fn from(preset: Preset) -> Keymap {
        let keys = |binding: &Binding| Vec::from_iter(Key::named(binding.keys[preset as usize]));
        Keymap(BINDINGS.iter().map(|binding| (binding.command, keys(binding))).collect())
    }
}

impl Keymap {
    /// These always lead to the menu or out, whatever the settings say.
    pub fn is_reserved(key: Key) -> bool {
        key.code == Code::Esc || key == Key::INTERRUPT || key == Key::SUSPEND
    }

    pub fn of(&self, command: Command) -> &[Key] {
        &self.0[&command]
    }

    pub(super) fn of_mut(&mut self, command: Command) -> &mut Vec<Key> {
        self.0.entry(command).or_default()
    }

    pub fn owner(&self, key: Key) -> Option<&'static Binding> {
        BINDINGS.iter().find(|binding| self.of(binding.command).contains(&key))
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        // Left Shift is Shift too, and Shift with an arrow that arrow.
        let wider = Key { code: key.code.modifier().unwrap_or(key.code), shift: false, ..key };
        let owner = self.owner(key).or_else(|| self.owner(wider));
        if key.code == Code::Esc { Some(Command::Pause) } else { owner.map(|owner| owner.command) }
    }

    /// If another binding is left with no key, it gets this one's old keys and is returned.
    pub fn bind(&mut self, command: Command, key: Key) -> Option<&'static Binding> {
        let owner = self.owner(key).filter(|owner| owner.command != command);
        let old = std::mem::replace(self.of_mut(command), vec![key]);
        let other = self.of_mut(owner?.command);
        other.retain(|&kept| kept != key);
        if other.is_empty() {
            *other = old;
            return owner;
        }
        None
    }
}
