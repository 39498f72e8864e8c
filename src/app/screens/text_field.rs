//! A line that is being typed.

use crate::support::text::is_code;
use crate::terminal::{Code, KeyEvent, Pasted, Stroke};

/// In characters: a line to join with, with room to spare.
const LONGEST: usize = 200;

pub struct TextField {
    pub text: String,
}

impl TextField {
    /// False for a key that is not for typing, which is then free for the screen.
    pub fn key(&mut self, event: KeyEvent) -> bool {
        match (event.typed, event.key.code) {
            _ if event.stroke == Stroke::Release => {}
            (Some(character), _) => self.add([character].into_iter()),
            (_, Code::Backspace) => _ = self.text.pop(),
            (_, Code::Delete) => self.text.clear(),
            _ => return false,
        }
        true
    }

    pub fn paste(&mut self, pasted: Pasted) {
        if let Pasted::Text(text) = pasted {
            self.add(
                text.trim().chars().map(|character| if character.is_whitespace() { ' ' } else { character }),
            );
        }
    }

    fn add(&mut self, characters: impl Iterator<Item = char>) {
        let room = LONGEST.saturating_sub(self.text.chars().count());
        self.text.extend(characters.filter(|&character| !is_code(character)).take(room));
    }

    /// Its end, with a cursor, in at most so many characters.
    pub fn shown(&self, room: usize) -> String {
        let hidden = (self.text.chars().count() + 1).saturating_sub(room);
        self.text.chars().chain(['_']).skip(hidden).collect()
    }
}
