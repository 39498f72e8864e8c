//! A Unix terminal's bytes as keys. crossterm's own reader drops a key's base layout, knows no rxvt
//! arrows and splits a sequence that comes in two reads.

use std::time::Duration;

use super::sequence::{self, Sequence};
use super::{Code, LONGEST_PASTE, Modifiers, Pasted, RawKey, TerminalEvent, mouse_report};

const ESC: u8 = 0x1b;
/// How long a lone Esc waits for the rest of a sequence.
const ESCAPE_WAIT: Duration = Duration::from_millis(50);
/// `ESC [` and `ESC O` are also keys with Alt, which must not take the player's next key with them.
const INTRODUCER_WAIT: Duration = Duration::from_millis(250);
/// How long anything else that has begun waits for its rest.
const REST_WAIT: Duration = Duration::from_secs(2);
/// Longer than the parameters of any key.
const LONGEST_PARAMETERS: usize = 64;
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Between,
    AfterEscape,
    /// Within a character of several bytes.
    Character,
    /// After `ESC [` or `ESC O`, whose second byte this is.
    Sequence(u8),
    /// After `ESC [ [`, with which the Linux console starts F1 to F5.
    ConsoleFunction,
    /// After `ESC [ M`, which three bytes about the mouse follow. They would read as letters.
    MouseReport,
    /// So much of [`PASTE_END`] has come. Nothing that is pasted is a key.
    Paste(usize),
}

#[derive(Debug, Default)]
pub struct Decoder {
    state: State,
    /// The character, the parameters or the paste so far.
    bytes: Vec<u8>,
    /// An Esc came right before this key, which is how Alt is sent without the kitty protocol.
    has_alt: bool,
    events: Vec<TerminalEvent>,
}

impl Decoder {
    /// Takes the bytes of one read.
    pub fn feed(&mut self, read: &[u8]) -> Vec<TerminalEvent> {
        // Alt and its key come in one write, so a key that comes later is a key of its own.
        if self.state == State::AfterEscape && !matches!(read.first(), Some(b'[' | b'O')) {
            self.events = self.time_out();
        }
        for &byte in read {
            self.take(byte);
        }
        std::mem::take(&mut self.events)
    }

    /// How long to wait for more before [`Decoder::time_out`]. None between keys.
    pub fn patience(&self) -> Option<Duration> {
        match self.state {
            State::Between => None,
            State::AfterEscape => Some(ESCAPE_WAIT),
            State::Sequence(_) if self.bytes.is_empty() => Some(INTRODUCER_WAIT),
            _ => Some(REST_WAIT),
        }
    }

    /// Nothing more has come: a lone Esc is the key, and any other beginning is dropped.
    pub fn time_out(&mut self) -> Vec<TerminalEvent> {
        let escape = TerminalEvent::Key(RawKey::pressed(Code::Esc, Modifiers::default()));
        Vec::from_iter((std::mem::take(self).state == State::AfterEscape).then_some(escape))
    }

    fn take(&mut self, byte: u8) {
        match (&self.state, byte) {
            (&State::Paste(matched), _) => self.add_to_paste(matched, byte),
            (State::MouseReport, _) => self.add_to_mouse_report(byte),
            (State::Between, ESC) => self.state = State::AfterEscape,
            (State::AfterEscape, ESC) => self.has_alt = true,
            (State::AfterEscape, b'[' | b'O') => self.state = State::Sequence(byte),
            (State::AfterEscape, _) => {
                (self.state, self.has_alt) = (State::Between, true);
                self.take(byte);
            }
            (State::Between, 0..=0x7f) => self.finish(Some(TerminalEvent::Key(ascii_key(byte)))),
            (State::Between, _) | (State::Character, 0x80..=0xbf) => self.add_to_character(byte),
            (State::Sequence(b'['), b'[') if self.bytes.is_empty() => self.state = State::ConsoleFunction,
            (State::Sequence(b'['), b'M') if self.bytes.is_empty() => self.state = State::MouseReport,
            (State::Sequence(_), b'0'..=b'?') if self.bytes.len() > LONGEST_PARAMETERS => {}
            (State::Sequence(_), b'0'..=b'?') => self.bytes.push(byte),
            (State::Sequence(b'['), b'~') if self.bytes == b"200" => {
                self.bytes.clear();
                self.state = State::Paste(0);
            }
            // rxvt ends a key with `$`, which by the standard ends nothing.
            (&State::Sequence(introducer), b'$' | b'@'..=b'~') => {
                let parameters =
                    str::from_utf8(&self.bytes).ok().filter(|all| all.len() <= LONGEST_PARAMETERS);
                let sequence = parameters.map(|parameters| Sequence { introducer, parameters, last: byte });
                self.finish(sequence.and_then(sequence::meaning));
            }
            (State::ConsoleFunction, b'A'..=b'E') => self.finish_key(Code::Function(1 + byte - b'A')),
            // What was cut short is dropped, and does not take the next key with it.
            _ => {
                self.finish(None);
                self.take(byte);
            }
        }
    }

    fn add_to_paste(&mut self, matched: usize, byte: u8) {
        // No more is kept than shows that it is too long, even without its end.
        if self.bytes.len() <= LONGEST_PASTE + PASTE_END.len() {
            self.bytes.push(byte);
        }
        match if byte == PASTE_END[matched] { matched + 1 } else { usize::from(byte == ESC) } {
            all if all == PASTE_END.len() => {
                let bytes = std::mem::take(&mut self.bytes);
                self.finish(Some(TerminalEvent::Paste(Pasted::of(&bytes[..bytes.len() - all]))));
            }
            part => self.state = State::Paste(part),
        }
    }

    fn add_to_mouse_report(&mut self, byte: u8) {
        match self.bytes[..] {
            [code, column] => self.finish(mouse_report::from_bytes([code, column, byte])),
            _ => self.bytes.push(byte),
        }
    }

    fn add_to_character(&mut self, byte: u8) {
        self.bytes.push(byte);
        match str::from_utf8(&self.bytes).map(|text| text.chars().next()) {
            Ok(Some(character)) if !character.is_control() => {
                self.finish(Some(TerminalEvent::Key(key_that_types(character))))
            }
            Err(error) if error.error_len().is_none() => self.state = State::Character,
            _ => self.finish(None),
        }
    }

    fn finish_key(&mut self, code: Code) {
        self.finish(Some(TerminalEvent::Key(RawKey::pressed(code, Modifiers::default()))));
    }

    fn finish(&mut self, mut event: Option<TerminalEvent>) {
        if let Some(TerminalEvent::Key(key)) = &mut event {
            key.held.alt |= self.has_alt;
        }
        self.events.extend(event);
        (self.state, self.has_alt) = (State::Between, false);
        self.bytes.clear();
    }
}

fn ascii_key(byte: u8) -> RawKey {
    let code = match byte {
        b'\r' => Code::Enter,
        b'\t' => Code::Tab,
        0x7f => Code::Backspace,
        0 => Code::Char(' '),
        1..=0x1a => Code::Char((b'a' + byte - 1).into()),
        0x1c..=0x1f => Code::Char((b'4' + byte - 0x1c).into()),
        _ => return key_that_types(byte.into()),
    };
    let ctrl = byte < b' ' && matches!(code, Code::Char(_));
    RawKey::pressed(code, Modifiers { ctrl, ..Modifiers::default() })
}

/// From a terminal that tells only the character.
fn key_that_types(character: char) -> RawKey {
    let shifted = character.is_uppercase().then_some(character);
    RawKey { shifted, ..RawKey::pressed(Code::typed(character), Modifiers::default()) }
}
