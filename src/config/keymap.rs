//! The commands, and the keys that they are bound to.

use crate::game::{Action, Rules};
use crate::terminal::key::{Code, Key};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

pub const PRESETS: [&str; 3] = ["arrows", "wasd", "vi"];

pub struct Binding {
    pub command: Command,
    /// In the settings file.
    pub name: &'static str,
    pub meaning: &'static str,
    /// In each of the [`PRESETS`].
    keys: [&'static str; 3],
}

const fn binding(
    command: Command,
    name: &'static str,
    meaning: &'static str,
    keys: [&'static str; 3],
) -> Binding {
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
pub struct Keymap(pub Vec<Vec<Key>>);

impl Keymap {
    pub fn preset(preset: usize) -> Keymap {
        Keymap(
            BINDINGS.iter().map(|binding| Key::named(binding.keys[preset]).into_iter().collect()).collect(),
        )
    }

    /// These always lead to the menu or out, whatever the settings say.
    pub fn is_reserved(key: Key) -> bool {
        key.code == Code::Esc || key == Key::INTERRUPT || key == Key::SUSPEND
    }

    /// The number of the binding that has this key.
    pub fn owner(&self, key: Key) -> Option<usize> {
        self.0.iter().position(|keys| keys.contains(&key))
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        let owner = self.owner(key).or_else(|| self.owner(Key { shift: false, ..key }));
        if key.code == Code::Esc { Some(Command::Pause) } else { owner.map(|owner| BINDINGS[owner].command) }
    }

    pub fn key(&self, command: Command) -> Option<Key> {
        self.0[BINDINGS.iter().position(|binding| binding.command == command)?].first().copied()
    }

    /// If another binding is left with no key, it gets this one's old keys; its number is returned.
    pub fn bind(&mut self, binding: usize, key: Key) -> Option<usize> {
        let owner = self.owner(key).filter(|&owner| owner != binding);
        let old = std::mem::replace(&mut self.0[binding], vec![key]);
        let other = &mut self.0[owner?];
        other.retain(|&kept| kept != key);
        if other.is_empty() {
            *other = old;
            return owner;
        }
        None
    }
}
