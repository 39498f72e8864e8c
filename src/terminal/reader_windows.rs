//! Reading keys on Windows, where they come as records of the console and not as bytes.

use std::{io, thread};

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};

use super::{Button, Code, Gesture, Modifiers, MouseEvent, Pasted, RawKey, Stroke, TerminalEvent};
use crate::game::Point;

/// Reads on a thread that is never joined, until the window closes.
pub fn read_keys(report: impl Fn(TerminalEvent) + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(move || {
        while let Ok(event) = event::read() {
            match event {
                Event::Key(key) => report(TerminalEvent::Key(raw_key(key))),
                Event::Mouse(mouse) => {
                    if let Some(gesture) = gesture(mouse.kind) {
                        let at = Point::new(mouse.column.into(), mouse.row.into());
                        report(TerminalEvent::Mouse(MouseEvent { gesture, at }));
                    }
                }
                // As of 0.29 crossterm gives none here, and the text comes as keys.
                Event::Paste(text) => report(TerminalEvent::Paste(Pasted::of(text.as_bytes()))),
                Event::Resize(..) => report(TerminalEvent::Resized),
                Event::FocusLost => report(TerminalEvent::FocusLost),
                _ => {}
            }
        }
        report(TerminalEvent::HANG_UP);
    })?;
    Ok(())
}

fn gesture(kind: MouseEventKind) -> Option<Gesture> {
    match kind {
        MouseEventKind::Down(MouseButton::Left) => Some(Gesture::Press(Button::Left)),
        MouseEventKind::Down(MouseButton::Right) => Some(Gesture::Press(Button::Right)),
        MouseEventKind::Drag(MouseButton::Left | MouseButton::Right) => Some(Gesture::Drag),
        MouseEventKind::Up(_) => Some(Gesture::Release),
        _ => None,
    }
}

fn raw_key(event: event::KeyEvent) -> RawKey {
    let [shift, ctrl, alt] = [KeyModifiers::SHIFT, KeyModifiers::CONTROL, KeyModifiers::ALT]
        .map(|it| event.modifiers.contains(it));
    // AltGr comes as Ctrl and Alt, with the character that it types.
    let is_alt_gr = ctrl && alt && matches!(event.code, KeyCode::Char(c) if !c.is_ascii_alphanumeric());
    let held = Modifiers { shift, ctrl: ctrl && !is_alt_gr, alt: alt && !is_alt_gr, system: false };
    let stroke = if event.kind == KeyEventKind::Release { Stroke::Release } else { Stroke::Press };
    let shifted = event.code.as_char().filter(|character| character.is_uppercase());
    RawKey { stroke, shifted, ..RawKey::pressed(code(event.code), held) }
}

fn code(code: KeyCode) -> Code {
    match code {
        KeyCode::Char(c) if !c.is_control() => Code::typed(c),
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
        _ => Code::Unnamed,
    }
}
