//! Keys, with their names.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString, strum::IntoStaticStr)]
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
    /// Only in a binding, where it stands for both sides. So do `Ctrl` and `Alt`.
    Shift,
    Ctrl,
    Alt,
    #[strum(to_string = "lshift", serialize = "leftshift")]
    LeftShift,
    #[strum(to_string = "rshift", serialize = "rightshift")]
    RightShift,
    #[strum(to_string = "lctrl", serialize = "leftctrl")]
    LeftCtrl,
    #[strum(to_string = "rctrl", serialize = "rightctrl")]
    RightCtrl,
    #[strum(to_string = "lalt", serialize = "leftalt")]
    LeftAlt,
    #[strum(to_string = "ralt", serialize = "rightalt")]
    RightAlt,
    /// Caps Lock, a key with Super, or another that does nothing in the game.
    #[strum(disabled)]
    Unnamed,
}

impl Code {
    /// `Shift`, `Ctrl` or `Alt`, if it is such a key on either side.
    pub fn modifier(self) -> Option<Code> {
        match self {
            Code::Shift | Code::LeftShift | Code::RightShift => Some(Code::Shift),
            Code::Ctrl | Code::LeftCtrl | Code::RightCtrl => Some(Code::Ctrl),
            Code::Alt | Code::LeftAlt | Code::RightAlt => Some(Code::Alt),
            _ => None,
        }
    }

    pub fn typed(character: char) -> Code {
        Code::Char(character.to_lowercase().next().unwrap_or(character))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    pub code: Code,
    /// Never set with a character, where it cannot be told from Caps Lock.
    pub shift: bool,
    pub ctrl: bool,
}

impl From<Code> for Key {
    fn from(code: Code) -> Key {
        Key { code, shift: false, ctrl: false }
    }
}

impl Key {
    pub const INTERRUPT: Key = Key { code: Code::Char('c'), shift: false, ctrl: true };
    pub const SUSPEND: Key = Key { code: Code::Char('z'), shift: false, ctrl: true };

    pub fn new(code: Code, shift: bool, ctrl: bool) -> Key {
        match code {
            Code::Char(c) => Key { code: Code::typed(c), shift: false, ctrl },
            _ if code.modifier().is_some() => code.into(),
            _ => Key { code, shift, ctrl },
        }
    }

    /// Reads names such as `x`, `space` and `shift+left`.
    pub fn named(name: &str) -> Option<Key> {
        let name = name.trim().to_lowercase();
        let (ctrl, name) = name.strip_prefix("ctrl+").map_or((false, &*name), |rest| (true, rest));
        let (shift, name) = name.strip_prefix("shift+").map_or((false, name), |rest| (true, rest));
        let code = match (name.replace(['_', '-', ' '], "").parse::<Code>(), name.parse::<char>()) {
            (Ok(code), _) => code,
            (_, Ok(c)) if !c.is_control() => Code::Char(c),
            _ if name == "space" => Code::Char(' '),
            _ => Code::Function(name.strip_prefix('f')?.parse().ok().filter(|n| (1..=24).contains(n))?),
        };
        Some(Key::new(code, shift, ctrl)).filter(|key| (key.shift, key.ctrl) == (shift, ctrl))
    }

    pub fn name(self) -> String {
        self.with_modifiers(&match self.code {
            Code::Char(' ') => "space".to_owned(),
            Code::Char(c) => c.to_string(),
            Code::Function(number) => format!("f{number}"),
            Code::Unnamed => String::new(),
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
