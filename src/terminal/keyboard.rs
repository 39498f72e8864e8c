//! crossterm's events as the game's own.

use std::time::{Duration, Instant};
use std::{io, thread};

use crossterm::event::{self, Event as Raw, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{Code, Key, Stroke, TerminalEvent};

/// How long a lone Esc waits for the rest of a sequence that came in two reads.
const ESCAPE_WAIT: Duration = Duration::from_millis(50);
const HANG_UP_STATUS: u8 = 129;

/// Reads on a thread that is never joined: it spins once the window has closed.
pub fn read_keys(report: impl Fn(TerminalEvent) + Send + 'static) -> io::Result<()> {
    // Lets a test send the two parts of a sequence at any pace.
    let is_tested = cfg!(debug_assertions) && std::env::var_os("MODOKI_SLOW_ESCAPE").is_some();
    let wait = if is_tested { 400 * ESCAPE_WAIT } else { ESCAPE_WAIT };
    let soon = move || event::poll(wait).unwrap_or(false).then(event::read).and_then(Result::ok);
    // crossterm listens for resizes only from its first poll on.
    event::poll(Duration::ZERO)?;
    thread::Builder::new().spawn(move || {
        let mut early = None;
        while let Ok(raw) = early.take().map_or_else(event::read, Ok) {
            let raw =
                if raw == Raw::Key(KeyCode::Esc.into()) { join_escape(soon, &mut early) } else { Some(raw) };
            if let Some(event) = raw.and_then(translate) {
                report(event);
            }
        }
        report(TerminalEvent::Terminated(HANG_UP_STATUS));
    })?;
    Ok(())
}

/// What an Esc turns out to be. An event that is no part of it is left in `early`.
fn join_escape(mut soon: impl FnMut() -> Option<Raw>, early: &mut Option<Raw>) -> Option<Raw> {
    let mut next_char = |wanted: fn(char) -> bool| match soon()? {
        Raw::Key(KeyEvent { code: KeyCode::Char(c), kind: KeyEventKind::Press, .. }) if wanted(c) => Some(c),
        other => {
            *early = Some(other);
            None
        }
    };
    if next_char(|c| c == '[' || c == 'O').is_none() {
        return Some(Raw::Key(KeyCode::Esc.into()));
    }
    let mut parameters = String::new();
    let last = loop {
        match next_char(|c| c.is_ascii_graphic())? {
            last @ '@'..='~' => break last,
            c => parameters.push(c),
        }
    };
    if (parameters.as_str(), last) == ("200", '~') {
        // The start of a paste: its end is a sequence that crossterm drops, so a pause ends it.
        while soon().is_some() {}
    }
    decode_sequence(&parameters, last)
}

fn decode_sequence(parameters: &str, last: char) -> Option<Raw> {
    let field =
        |n: usize, part: usize| parameters.split(';').nth(n)?.split(':').nth(part)?.parse::<u32>().ok();
    let code = match (last, field(0, 0).and_then(char::from_u32)) {
        ('A', _) => KeyCode::Up,
        ('B', _) => KeyCode::Down,
        ('C', _) => KeyCode::Right,
        ('D', _) => KeyCode::Left,
        ('O', None) => return Some(Raw::FocusLost),
        ('u', Some('\r')) => KeyCode::Enter,
        ('u', Some('\x1b')) => KeyCode::Esc,
        ('u', Some(c @ ' '..'\u{E000}')) => KeyCode::Char(c),
        _ => return None,
    };
    let held = field(1, 0).unwrap_or(1).saturating_sub(1);
    let mut modifiers = KeyModifiers::NONE;
    modifiers.set(KeyModifiers::SHIFT, held & 1 != 0);
    modifiers.set(KeyModifiers::CONTROL, held & 4 != 0);
    let kind = match field(1, 1) {
        Some(2) => KeyEventKind::Repeat,
        Some(3) => KeyEventKind::Release,
        _ => KeyEventKind::Press,
    };
    Some(Raw::Key(KeyEvent::new_with_kind(code, modifiers, kind)))
}

fn translate(raw: Raw) -> Option<TerminalEvent> {
    let event = match raw {
        Raw::Key(event) => event,
        Raw::Resize(..) => return Some(TerminalEvent::Resized),
        Raw::FocusLost => return Some(TerminalEvent::FocusLost),
        _ => return None,
    };
    let stroke = match event.kind {
        KeyEventKind::Press => Stroke::Press,
        KeyEventKind::Repeat => Stroke::Repeat,
        KeyEventKind::Release => Stroke::Release,
    };
    let Some(code) = code(event.code) else {
        return (stroke != Stroke::Press).then_some(TerminalEvent::OtherKeyReleased);
    };
    let held = |modifier: KeyModifiers| event.modifiers.contains(modifier);
    let key = Key::new(code, held(KeyModifiers::SHIFT), held(KeyModifiers::CONTROL));
    Some(TerminalEvent::Key(super::KeyEvent { key, stroke, at: Instant::now() }))
}

fn code(code: KeyCode) -> Option<Code> {
    Some(match code {
        KeyCode::Char(c) if !c.is_control() => Code::Char(c),
        KeyCode::Left => Code::Left,
        KeyCode::Right => Code::Right,
        KeyCode::Up => Code::Up,
        KeyCode::Down => Code::Down,
        KeyCode::Enter => Code::Enter,
        KeyCode::Esc => Code::Esc,
        KeyCode::Tab | KeyCode::BackTab => Code::Tab,
        KeyCode::Backspace => Code::Backspace,
        KeyCode::Delete => Code::Delete,
        KeyCode::Insert => Code::Insert,
        KeyCode::Home => Code::Home,
        KeyCode::End => Code::End,
        KeyCode::PageUp => Code::PageUp,
        KeyCode::PageDown => Code::PageDown,
        KeyCode::F(number @ 1..=24) => Code::Function(number),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use KeyEventKind::{Press, Release};

    fn after_escape(typed: &str) -> (Option<Raw>, Option<Raw>) {
        let mut events = typed.chars().map(|c| Raw::Key(KeyCode::Char(c).into()));
        let mut early = None;
        (join_escape(|| events.next(), &mut early), early.or(events.next()))
    }

    #[test]
    fn a_sequence_in_two_reads_is_joined_and_a_lone_escape_keeps_the_key_after_it() {
        let key = |code, modifiers, kind| Some(Raw::Key(KeyEvent::new_with_kind(code, modifiers, kind)));
        assert_eq!(after_escape("[D"), (key(KeyCode::Left, KeyModifiers::NONE, Press), None));
        assert_eq!(after_escape("OA"), (key(KeyCode::Up, KeyModifiers::NONE, Press), None));
        assert_eq!(after_escape("[1;2:3C"), (key(KeyCode::Right, KeyModifiers::SHIFT, Release), None));
        assert_eq!(after_escape("[200~quit"), (None, None));
        let [escape, q] = [KeyCode::Esc, KeyCode::Char('q')].map(|code| key(code, KeyModifiers::NONE, Press));
        assert_eq!(after_escape("q"), (escape, q));
    }
}
