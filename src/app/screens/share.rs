//! The screen that tells the player how to pass a saved game on to someone else.
//!
//! It shows the path of the game's replay file. It also copies the game to the clipboard as a *fumen*, which
//! is the text format in which players exchange boards and moves. It is opened by `s` in the list of games,
//! and Esc goes back there.

use std::path::PathBuf;

use super::loading::LoadingScreen;
use super::{Screen, Transition, list};
use crate::app::App;
use crate::fumen;
use crate::replay::Replay;
use crate::support::text::printable;
use crate::terminal::KeyEvent;
use crate::view::{self, Canvas, Note, Tone};

const FILE_MESSAGE: &str = "The whole game is this file, which `modoki watch FILE` plays:";
const CLIPBOARD_MESSAGE: &str = "Its fumen has been copied to the clipboard. \
    If your terminal does not allow that, `modoki export FILE` prints it.";

pub struct ShareScreen {
    replay_path: PathBuf,
}

impl ShareScreen {
    /// Returns a loading screen that encodes `replay` as a fumen on a worker thread. The closure that the
    /// worker returns then runs on the main loop, where it opens this screen and has the fumen copied to the
    /// clipboard with the next frame.
    pub fn open(replay: Replay, replay_path: PathBuf, app: &App) -> LoadingScreen {
        LoadingScreen::start("SHARE", "Reading the game.", app, move |_progress| {
            let fumen = fumen::export(&replay);
            Some(Box::new(move |app| {
                app.pending_clipboard_text = Some(fumen);
                Transition::replace(ShareScreen { replay_path })
            }))
        })
    }
}

impl Screen for ShareScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        list::handle_back_or_quit(event, app)
    }

    fn draw(&self, canvas: &mut Canvas, _app: &App) {
        let escaped_path = printable(&self.replay_path.to_string_lossy());
        // A tone selects the text's style: `Strong` is bold, `Good` is green and `Dim` is grey.
        let paragraphs = [
            Note::new("SHARE", Tone::Strong),
            Note::new(FILE_MESSAGE, Tone::Plain),
            Note::new(escaped_path, Tone::Good),
            Note::new(CLIPBOARD_MESSAGE, Tone::Plain),
            Note::new("esc back", Tone::Dim),
        ];
        view::draw_paragraphs(canvas, &paragraphs);
    }
}
