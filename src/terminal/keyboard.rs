//! Which keys a terminal can send.

use super::{Code, Key};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Keyboard {
    /// Known once a release or a repeat has come; until then keys are taps.
    pub reports_releases: bool,
    /// It sends a repeat as one more press, and no modifier alone.
    pub is_windows: bool,
    /// It sends an arrow the same whatever is held with it.
    pub is_linux_console: bool,
    /// `TERM` names one that has the kitty protocol, so the first legend can be right before any key comes.
    pub is_known_by_name: bool,
}

impl Keyboard {
    pub const WINDOWS: Keyboard = Keyboard {
        reports_releases: true,
        is_windows: true,
        is_linux_console: false,
        is_known_by_name: false,
    };

    /// Releases have come, or are sure to.
    pub fn has_releases(self) -> bool {
        self.reports_releases || self.is_known_by_name
    }

    pub fn sends_modifiers_alone(self) -> bool {
        self.has_releases() && !self.is_windows
    }

    /// Why a key cannot come, if it cannot.
    pub fn obstacle(self, Key { code, shift, ctrl }: Key) -> Option<&'static str> {
        let is_modified = shift || ctrl;
        match code {
            _ if code.modifier().is_some() && !self.sends_modifiers_alone() => {
                Some("this terminal does not report Shift, Ctrl or Alt alone")
            }
            _ if self.has_releases() => None,
            Code::Char('i' | 'm' | '[') if ctrl => Some("this terminal sends it as Tab, Enter or Esc"),
            Code::Char(_) => None,
            Code::Enter | Code::Backspace if is_modified => {
                Some("this terminal sends it without Shift or Ctrl")
            }
            _ if is_modified && self.is_linux_console => {
                Some("the Linux console sends it without Shift or Ctrl")
            }
            _ => None,
        }
    }
}
