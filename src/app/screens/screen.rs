//! What the loop asks of a screen, and where a screen can lead.

use std::time::Instant;

use crate::app::{App, KeyUse};
use crate::replay::Replay;
use crate::terminal::{KeyEvent, MouseEvent, Pasted};
use crate::view::{Canvas, Rect, SMALLEST, Size, Tone};

pub trait Screen: Send + 'static {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next;
    fn draw(&self, canvas: &mut Canvas, app: &App);
    fn key_use(&self) -> KeyUse {
        KeyUse::Menu
    }
    /// The terminal reports the mouse only while this holds.
    fn wants_mouse(&self) -> bool {
        false
    }
    fn handle_mouse(&mut self, _: MouseEvent, _window: Rect) {}
    fn handle_paste(&mut self, _: Pasted, _: &mut App) {}
    fn min_size(&self) -> Size {
        SMALLEST
    }
    /// Runs what is due by `now`.
    fn advance(&mut self, _now: Instant, _: &mut App) -> Next {
        Next::Stay
    }
    /// Such a screen is advanced and woken even while another covers it.
    fn never_pauses(&self) -> bool {
        false
    }
    /// Follows every frame, for what a key must not wait for.
    fn after_frame(&mut self) {}
    /// When something next changes if no key comes.
    fn wake_at(&self) -> Option<Instant> {
        None
    }
    /// The player may not be looking: the focus is lost, the window too small or the process stopped.
    fn interrupt(&mut self, _: &mut App) {}
    /// The last chance to save.
    fn close(&mut self, _: &mut App) {}
}

pub enum Next {
    Stay,
    Push(Box<dyn Screen>),
    /// Opens a screen in this one's place.
    Replace(Box<dyn Screen>),
    /// Closes every screen, then opens this one. Only one game at a time has a journal.
    Only(Box<dyn Screen>),
    /// Closes every screen, then opens the menu over a new game.
    MainMenu,
    /// Opens a review in this screen's place.
    ReviewInstead(Box<Replay>),
    /// Calls a host with this address and code.
    Join(String),
    /// Each opens a game on record, by its id.
    Watch(String),
    Review(String),
    Share(String),
    /// Closes every screen, then goes on with a game on record.
    Resume(String),
    /// Closes every screen, then plays a position.
    Practise(Box<Replay>),
    /// To the screen before; out, if there is none.
    Back,
    Quit,
}

impl Next {
    /// Stays, and says why.
    pub fn refused(why: impl Into<String>, app: &mut App) -> Next {
        app.notify(why, Tone::Plain);
        Next::Stay
    }

    pub fn push(screen: impl Screen) -> Next {
        Next::Push(Box::new(screen))
    }
}
