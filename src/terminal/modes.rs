//! Taking the terminal over, and putting it back as it was.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use crossterm::event::{self, KeyboardEnhancementFlags as Flags};
use crossterm::{clipboard, cursor, queue, style, terminal};

use super::output;

/// How long leaving waits for a terminal that has stopped reading. The rest is for [`output::drain_backlog`].
const LEAVING_WAIT: Duration = Duration::from_secs(2);
/// Buttons, drags and the SGR form. crossterm would also ask for every movement, and for rxvt's form.
const MOUSE_ON: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const MOUSE_OFF: &str = "\x1b[?1006l\x1b[?1002l\x1b[?1000l";

/// Global, so that a panic on any thread can put the terminal back.
static ENTERED: AtomicBool = AtomicBool::new(false);
static REPORTS_MOUSE: AtomicBool = AtomicBool::new(false);

/// Also needed after a stop, when the shell has reset modes that crossterm believes are still set.
pub fn take_over() -> io::Result<()> {
    restore();
    terminal::enable_raw_mode()?;
    ENTERED.store(true, SeqCst);
    let mut out = Vec::new();
    queue!(out, terminal::EnterAlternateScreen)?;
    if cfg!(unix) {
        // Pushed blind: asking blocks for 2 s on a silent terminal. With fewer flags Enter comes twice,
        // and no shifted symbol, base layout or lone modifier comes.
        let flags =
            Flags::DISAMBIGUATE_ESCAPE_CODES | Flags::REPORT_EVENT_TYPES | Flags::REPORT_ALTERNATE_KEYS;
        queue!(out, event::PushKeyboardEnhancementFlags(flags | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES))?;
    }
    queue!(out, terminal::DisableLineWrap, event::EnableFocusChange, event::EnableBracketedPaste)?;
    output::send(&out)
}

/// The terminal may be gone, so failures are of no use to anyone.
pub fn restore() {
    if ENTERED.swap(false, SeqCst) {
        let _ = reset_modes().and_then(|out| output::send_with_timeout(&out, LEAVING_WAIT));
        let _ = terminal::disable_raw_mode();
    }
}

fn reset_modes() -> io::Result<Vec<u8>> {
    let mut out = Vec::new();
    // Whatever becomes of this, the rest is still to be put back.
    let _ = switch_mouse(&mut out, false);
    if cfg!(unix) {
        // The alternate screen has its own stack of keyboard flags: pop before leaving it.
        queue!(out, event::PopKeyboardEnhancementFlags)?;
    }
    queue!(out, event::DisableBracketedPaste, event::DisableFocusChange, style::ResetColor)?;
    // Where there is no alternate screen, the shell goes on below the board.
    queue!(out, terminal::EnableLineWrap, cursor::MoveTo(0, super::size().height as u16 - 1))?;
    queue!(out, style::Print("\r\n"), terminal::LeaveAlternateScreen, cursor::Show)?;
    Ok(out)
}

/// While the mouse is reported, the terminal does not select text with it. [`restore`] ends that too.
pub fn report_mouse(is_wanted: bool) -> io::Result<()> {
    let mut out = Vec::new();
    switch_mouse(&mut out, is_wanted && ENTERED.load(SeqCst))?;
    if out.is_empty() { Ok(()) } else { output::send(&out) }
}

fn switch_mouse(out: &mut Vec<u8>, is_wanted: bool) -> io::Result<()> {
    match is_wanted {
        _ if REPORTS_MOUSE.swap(is_wanted, SeqCst) == is_wanted => Ok(()),
        true if cfg!(unix) => queue!(out, style::Print(MOUSE_ON)),
        false if cfg!(unix) => queue!(out, style::Print(MOUSE_OFF)),
        true => queue!(out, event::EnableMouseCapture),
        false => queue!(out, event::DisableMouseCapture),
    }
}

pub fn write_frame(frame: &str) -> io::Result<()> {
    if ENTERED.load(SeqCst) { output::send(frame.as_bytes()) } else { Ok(()) }
}

/// Asks the terminal to put text on the clipboard, which works over ssh too. It does not answer.
pub fn copy(text: &str) -> io::Result<()> {
    let mut out = Vec::new();
    queue!(out, clipboard::CopyToClipboard::to_clipboard_from(text))?;
    output::send(&out)
}
