//! What comes from the terminal: keys with their names, and other events.

use std::time::Instant;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has job control"))]
pub enum TerminalEvent {
    Key(KeyEvent),
    /// A key that the game has no name for, such as Shift, came up: so releases are reported here.
    OtherKeyReleased,
    Resized,
    FocusLost,
    /// The process is asked to stop until the shell brings it back.
    Stop,
    Continued,
    /// A signal or a closed window ends the program, with this exit status.
    Terminated(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Code {
    /// In lower case, so that Caps Lock changes nothing.
    #[strum(disabled)]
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
    #[strum(disabled)]
    Function(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: Code,
    /// Never set with a character, where it cannot be told from Caps Lock.
    pub shift: bool,
    pub ctrl: bool,
}

/// How a key arrived. A tap is a press whose release will not be reported.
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

impl Key {
    pub const INTERRUPT: Key = Key { code: Code::Char('c'), shift: false, ctrl: true };
    pub const SUSPEND: Key = Key { code: Code::Char('z'), shift: false, ctrl: true };

    pub fn new(code: Code, shift: bool, ctrl: bool) -> Key {
        let Code::Char(c) = code else { return Key { code, shift, ctrl } };
        Key { code: Code::Char(c.to_lowercase().next().unwrap_or(c)), shift: false, ctrl }
    }

    /// Reads names such as `x`, `space` and `shift+left`.
    pub fn named(name: &str) -> Option<Key> {
        let name = name.trim().to_lowercase();
        let (ctrl, name) = name.strip_prefix("ctrl+").map_or((false, &*name), |rest| (true, rest));
        let (shift, name) = name.strip_prefix("shift+").map_or((false, name), |rest| (true, rest));
        let code = match (name.parse::<Code>(), name.parse::<char>()) {
            (Ok(code), _) => code,
            (_, Ok(c)) if !c.is_control() => Code::Char(c),
            _ if name == "space" => Code::Char(' '),
            _ => Code::Function(name.strip_prefix('f')?.parse().ok().filter(|n| (1..=24).contains(n))?),
        };
        Some(Key::new(code, shift, ctrl)).filter(|key| key.shift == shift)
    }

    pub fn name(self) -> String {
        self.with_modifiers(&match self.code {
            Code::Char(' ') => "space".to_owned(),
            Code::Char(c) => c.to_string(),
            Code::Function(number) => format!("f{number}"),
            named => <&str>::from(named).to_owned(),
        })
    }

    /// Its name, with arrows drawn if the terminal can.
    pub fn label(self, unicode: bool) -> String {
        self.with_modifiers(match self.code {
            Code::Left if unicode => "←",
            Code::Right if unicode => "→",
            Code::Up if unicode => "↑",
            Code::Down if unicode => "↓",
            Code::Left => "<-",
            Code::Right => "->",
            _ => return self.name(),
        })
    }

    fn with_modifiers(self, name: &str) -> String {
        format!("{}{}{name}", if self.ctrl { "ctrl+" } else { "" }, if self.shift { "shift+" } else { "" })
    }
}
