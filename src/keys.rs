//! Keys by name, and the commands that they are bound to.

use std::time::Instant;

use crate::game::{Action, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    /// In lower case, so that Caps Lock changes nothing.
    Char(char),
    Left,
    Right,
    Up,
    Down,
    Enter,
    Esc,
    Tab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    Function(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: Code,
    /// Never set with a character, where it cannot be told from Caps Lock.
    pub shift: bool,
    pub ctrl: bool,
}

/// How a key arrived. Terminals that report no releases give only taps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stroke {
    Tap,
    Press,
    Repeat,
    Release,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyEvent {
    pub key: Key,
    pub stroke: Stroke,
    pub at: Instant,
}

impl KeyEvent {
    /// The key has just gone down.
    pub fn is_fresh(self) -> bool {
        matches!(self.stroke, Stroke::Tap | Stroke::Press)
    }
}

const NAMED: [(&str, Code); 15] = [
    ("space", Code::Char(' ')),
    ("left", Code::Left),
    ("right", Code::Right),
    ("up", Code::Up),
    ("down", Code::Down),
    ("enter", Code::Enter),
    ("esc", Code::Esc),
    ("tab", Code::Tab),
    ("backspace", Code::Backspace),
    ("delete", Code::Delete),
    ("insert", Code::Insert),
    ("home", Code::Home),
    ("end", Code::End),
    ("pageup", Code::PageUp),
    ("pagedown", Code::PageDown),
];

impl Key {
    pub const INTERRUPT: Key = Key { code: Code::Char('c'), shift: false, ctrl: true };
    pub const SUSPEND: Key = Key { code: Code::Char('z'), shift: false, ctrl: true };

    pub fn new(code: Code, shift: bool, ctrl: bool) -> Key {
        match code {
            Code::Char(c) => {
                Key { code: Code::Char(c.to_lowercase().next().unwrap_or(c)), shift: false, ctrl }
            }
            _ => Key { code, shift, ctrl },
        }
    }

    /// Reads names such as `x`, `space` and `shift+left`.
    pub fn named(name: &str) -> Option<Key> {
        let name = name.trim().to_lowercase();
        let (ctrl, name) = name.strip_prefix("ctrl+").map_or((false, &*name), |rest| (true, rest));
        let (shift, name) = name.strip_prefix("shift+").map_or((false, name), |rest| (true, rest));
        let code = match (NAMED.iter().find(|(known, _)| *known == name), name.parse::<char>()) {
            (Some(&(_, code)), _) => code,
            (None, Ok(c)) if !c.is_control() => Code::Char(c),
            _ => Code::Function(name.strip_prefix('f')?.parse().ok().filter(|n| (1..=24).contains(n))?),
        };
        Some(Key::new(code, shift, ctrl)).filter(|key| key.shift == shift)
    }

    pub fn name(self) -> String {
        let name = match (NAMED.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => name.to_string(),
            (_, Code::Function(number)) => format!("f{number}"),
            (_, Code::Char(c)) => c.to_string(),
            _ => String::new(),
        };
        format!("{}{}{name}", if self.ctrl { "ctrl+" } else { "" }, if self.shift { "shift+" } else { "" })
    }

    /// Its name, with arrows drawn if the terminal can.
    pub fn label(self, unicode: bool) -> String {
        let arrows = [("left", "←"), ("right", "→"), ("up", "↑"), ("down", "↓")];
        let is_arrow = matches!(self.code, Code::Left | Code::Right | Code::Up | Code::Down);
        let drawn = arrows.iter().filter(|_| unicode && is_arrow);
        drawn.fold(self.name(), |label, (word, arrow)| label.replace(word, arrow))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Play(Action),
    /// Whichever way the rule set turns.
    Turn,
    Pause,
    Restart,
    Quit,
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

const BINDINGS: [(Command, &str); 10] = [
    (Command::Play(Action::Left), "left"),
    (Command::Play(Action::Right), "right"),
    (Command::Turn, "up"),
    (Command::Play(Action::Down), "down"),
    (Command::Play(Action::Drop), "space"),
    (Command::Play(Action::Cw), "x"),
    (Command::Play(Action::Ccw), "z"),
    (Command::Pause, "p"),
    (Command::Restart, "r"),
    (Command::Quit, "q"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap(Vec<(Command, Key)>);

impl Default for Keymap {
    fn default() -> Keymap {
        Keymap(BINDINGS.iter().filter_map(|&(command, name)| Some((command, Key::named(name)?))).collect())
    }
}

impl Keymap {
    pub fn command(&self, key: Key) -> Option<Command> {
        let bound = |key: Key| self.0.iter().find(|binding| binding.1 == key).map(|binding| binding.0);
        if key.code == Code::Esc {
            Some(Command::Pause)
        } else {
            bound(key).or_else(|| bound(Key { shift: false, ..key }))
        }
    }

    pub fn keys(&self, command: Command) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |binding| binding.0 == command).map(|binding| binding.1)
    }
}
