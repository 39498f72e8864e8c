//! Reads the key that the player presses to bind it to a command.

use crate::terminal::{Key, KeyEvent, KeyEventKind};

/// Works out which key the player has chosen for a binding.
///
/// An ordinary key is chosen as soon as it is pressed. A modifier such as Shift may be the start of a
/// combination, so it is chosen only if it is released before any other key is pressed.
#[derive(Default)]
pub struct KeyCapture {
    /// The last key that was pressed, if that was a modifier.
    pressed_modifier: Option<Key>,
}

impl KeyCapture {
    /// Returns the chosen key, or `None` if `event` does not complete a choice.
    pub fn handle_key(&mut self, event: KeyEvent) -> Option<Key> {
        if event.is_press() {
            let is_modifier = event.key.code.as_modifier().is_some();
            self.pressed_modifier = if is_modifier { Some(event.key) } else { None };
        }
        let is_chosen = if self.pressed_modifier == Some(event.key) {
            event.kind == KeyEventKind::Release
        } else {
            event.is_press()
        };
        is_chosen.then_some(event.key)
    }
}

/// Returns whether a key has a name under which it can be written to the config file and read back.
pub fn can_be_saved(key: Key) -> bool {
    Key::from_name(&key.name()) == Some(key)
}
