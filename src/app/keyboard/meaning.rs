//! Which key the player means, on any layout and whatever is held with it.

use crate::config::{KeySet, Keymap};
use crate::terminal::{Code, Key, RawKey};

/// What the screen that shows wants keys for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyUse {
    /// A modifier that is bound is a key like any other, and modifies nothing.
    Play,
    /// As `Play`, with the keys of two players.
    PlayForTwo,
    Menu,
    /// Ctrl with a key counts though it is not bound yet.
    Rebinding,
}

impl KeyUse {
    pub fn is_play(self) -> bool {
        matches!(self, KeyUse::Play | KeyUse::PlayForTwo)
    }

    pub fn key_set(self) -> KeySet {
        if self == KeyUse::PlayForTwo { KeySet::TwoPlayers } else { KeySet::OnePlayer }
    }
}

/// `down` is every key that is down. What should do nothing comes out as [`Code::Unnamed`].
pub fn meant_key(raw: RawKey, down: &[Code], keys: &Keymap, key_use: KeyUse) -> Key {
    if raw.code.modifier().is_some() {
        return raw.code.into();
    }
    let only_plays = |modifier: Code| {
        let mut sides = down.iter().filter(|side| side.modifier() == Some(modifier)).peekable();
        key_use.is_play() && sides.peek().is_some() && sides.all(|&side| keys.command(side.into()).is_some())
    };
    let shift = raw.held.shift && !only_plays(Code::Shift);
    let ctrl = raw.held.ctrl && !only_plays(Code::Ctrl);
    let alt = raw.held.alt && !only_plays(Code::Alt);

    let mut key = Key::new(raw.shifted.filter(|_| shift).map_or(raw.code, Code::Char), shift, ctrl);
    if let (Code::Char(letter), Some(base)) = (key.code, raw.base)
        && is_of_another_script(letter)
        && keys.command(key).is_none()
    {
        key = Key::new(Code::Char(base), shift, ctrl);
    }
    let is_unbound_chord = ctrl && key_use != KeyUse::Rebinding && keys.command(key).is_none();
    // An Esc just before Ctrl-C looks like Alt, and the way out must work all the same.
    let does_nothing =
        key != Key::INTERRUPT && (alt || raw.held.system || is_unbound_chord && key != Key::SUSPEND);
    if does_nothing { Code::Unnamed.into() } else { key }
}

/// Latin letters end where the Greek begin, but for one block of accented ones.
fn is_of_another_script(letter: char) -> bool {
    letter.is_alphabetic() && letter >= '\u{370}' && !('\u{1E00}'..='\u{1EFF}').contains(&letter)
}
