//! The screen that hands a game on: its file, and its fumen on the clipboard.

use std::path::PathBuf;

use super::wait::Wait;
use super::{Next, Screen, list};
use crate::app::App;
use crate::fumen;
use crate::replay::Replay;
use crate::support::text::printable;
use crate::terminal::KeyEvent;
use crate::view::{self, Canvas, Note, Tone};

pub struct Share {
    path: String,
}

impl Share {
    pub fn open(replay: Replay, path: PathBuf, app: &App) -> Box<dyn Screen> {
        Box::new(Wait::start("SHARE", "Reading the game.", app, move |_| {
            let fumen = fumen::export(&replay);
            Some(Box::new(move |app| {
                app.pending_clipboard_text = Some(fumen);
                Next::Replace(Box::new(Share { path: printable(&path.to_string_lossy()) }))
            }))
        }))
    }
}

impl Screen for Share {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        list::leave(event, app)
    }

    fn draw(&self, canvas: &mut Canvas, _: &App) {
        let paragraphs = [
            ("SHARE", Tone::Strong),
            ("The whole game is this file, which `modoki watch FILE` plays:", Tone::Plain),
            (&self.path, Tone::Good),
            (
                "Its fumen has been copied to the clipboard. If your terminal does not allow that, `modoki export FILE` prints it.",
                Tone::Plain,
            ),
            ("esc back", Tone::Quiet),
        ];
        view::draw_paragraphs(canvas, &paragraphs.map(|(text, tone)| Note::new(text, tone)));
    }
}
