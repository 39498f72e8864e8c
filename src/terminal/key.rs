//! The keyboard's keys, and their names.

use std::time::Instant;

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
        let (word, arrow) = match self.code {
            Code::Left => ("left", if unicode { "←" } else { "<-" }),
            Code::Right => ("right", if unicode { "→" } else { "->" }),
            Code::Up if unicode => ("up", "↑"),
            Code::Down if unicode => ("down", "↓"),
            _ => return self.name(),
        };
        self.name().replace(word, arrow)
    }
}
