//! The screen that adds the player's TETR.IO and Jstris games to History. It opens from the History screen.
//!
//! It explains how to get a replay, and takes the path of a file or a folder, or the text of a Jstris replay.
//!
//! ```text
//! Entering --> Importing --> Finished
//!                |    ^
//!                v    |
//!            AskingForPlayer      (if a match has no player with the name in the settings)
//! ```
//!
//! This file holds the state and the keys. [`job`] does the work, and [`draw`] draws each stage.

mod candidates;
mod draw;
pub mod job;
pub mod own_name;
mod paths;

use std::cell::Cell;
use std::time::Instant;

use super::list::{self, ListAction};
use super::selection::Selection;
use super::text_field::TextField;
use super::{Screen, ScreenHelp, Transition};
use crate::app::App;
use crate::import::looks_importable;
use crate::round::PlayerName;
use crate::store::ImportSummary;
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind, MAX_PASTE_BYTES, Paste};
use crate::view::{Canvas, Click};
use candidates::{Candidate, find_candidates};
use job::{ImportJob, ImportRequest};
use own_name::{REMEMBER_NAME_KEY, own_name, remember_name};

const TITLE: &str = "Import";
const PASTE_TOO_LONG: &str = "That is too long to paste. Save it in a file, and give the file's path.";

enum Stage {
    Entering,
    Importing(ImportJob),
    /// The selection has a row for each candidate, and a last one for none of them.
    AskingForPlayer {
        candidates: Vec<Candidate>,
        selection: Selection,
    },
    /// The summary is shown. Drawing keeps `first_failure_line` within the list of failures.
    Finished {
        was_stopped: bool,
        first_failure_line: Cell<usize>,
    },
}

impl Stage {
    fn finished(was_stopped: bool) -> Stage {
        Stage::Finished { was_stopped, first_failure_line: Cell::new(0) }
    }
}

pub struct ImportScreen {
    stage: Stage,
    /// The field can hold the whole text of a replay.
    field: TextField<MAX_PASTE_BYTES>,
    /// Whether the field ends with a paste, after which another paste is a further file.
    ends_with_paste: bool,
    /// The sentence that says why the text in the field could not be used, until that is changed.
    entry_error: Option<String>,
    /// What has been imported so far.
    summary: ImportSummary,
    /// The first name that the player has said is theirs, until it is saved in the settings.
    unsaved_name: Option<PlayerName>,
}

impl ImportScreen {
    pub fn new() -> ImportScreen {
        ImportScreen {
            stage: Stage::Entering,
            field: TextField { text: String::new() },
            ends_with_paste: false,
            entry_error: None,
            summary: ImportSummary::default(),
            unsaved_name: None,
        }
    }

    fn handle_entry_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let length_before = self.field.text.len();
        // A replay's text is too long to erase one character at a time.
        let erases_replay = event.key.code == KeyCode::Backspace && looks_importable(&self.field.text);
        if erases_replay {
            self.field.text.clear();
        }
        if self.field.handle_key(event) {
            if self.field.text.len() != length_before {
                self.ends_with_paste = false;
                self.entry_error = None;
            }
            return Transition::Stay;
        }
        if event.is_press() && event.key.code == KeyCode::Enter {
            if !self.field.text.trim().is_empty() {
                let request = ImportRequest::Text(self.field.text.clone());
                self.stage = Stage::Importing(ImportJob::start(request, own_name(app), app));
            }
            return Transition::Stay;
        }
        list::handle_back_or_quit(event, app)
    }

    /// Imports the matches of the selected candidate, or ends the import if the last row is selected.
    fn choose_player(&mut self, app: &App) {
        let Stage::AskingForPlayer { candidates, selection } = &self.stage else { return };
        let Some(Candidate { name, paths }) = candidates.get(selection.index) else {
            self.stage = Stage::finished(false);
            return;
        };
        self.summary.failures.retain(|failure| !paths.contains(&failure.path));
        self.unsaved_name.get_or_insert_with(|| name.clone());
        // A match that was pasted as text has no file to read again.
        let request = if looks_importable(&self.field.text) {
            ImportRequest::Text(self.field.text.clone())
        } else {
            ImportRequest::Paths(paths.clone())
        };
        self.stage = Stage::Importing(ImportJob::start(request, name.clone(), app));
    }

    fn handle_summary_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let Stage::Finished { first_failure_line, .. } = &mut self.stage else { return Transition::Stay };
        let line = first_failure_line.get_mut();
        if event.kind == KeyEventKind::Release {
            return Transition::Stay;
        }
        match event.key.code {
            KeyCode::Up => *line = line.saturating_sub(1),
            KeyCode::Down => *line += 1,
            KeyCode::PageUp => *line = line.saturating_sub(list::ROWS_PER_PAGE),
            KeyCode::PageDown => *line += list::ROWS_PER_PAGE,
            KeyCode::Enter if event.is_press() => return Transition::Back,
            REMEMBER_NAME_KEY => {
                let Some(name) = self.unsaved_name.take() else {
                    return list::handle_back_or_quit(event, app);
                };
                remember_name(name, app);
            }
            _ => return list::handle_back_or_quit(event, app),
        }
        Transition::Stay
    }
}

impl Screen for ImportScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let is_esc = event.is_press() && event.key.code == KeyCode::Esc;
        match &mut self.stage {
            Stage::Entering => return self.handle_entry_key(event, app),
            Stage::Importing(job) => {
                if !is_esc {
                    return list::handle_back_or_quit(event, app);
                }
                job.stop();
            }
            Stage::AskingForPlayer { candidates, selection } => {
                match selection.handle_key(event, candidates.len() + 1) {
                    ListAction::Enter => self.choose_player(app),
                    ListAction::OtherKey if is_esc => self.stage = Stage::finished(false),
                    ListAction::OtherKey => return list::handle_back_or_quit(event, app),
                    ListAction::Left | ListAction::Right | ListAction::NothingToDo => {}
                }
            }
            Stage::Finished { .. } => return self.handle_summary_key(event, app),
        }
        Transition::Stay
    }

    fn handle_click(&mut self, click: &Click, app: &mut App) -> Transition {
        if let Stage::AskingForPlayer { selection, .. } = &mut self.stage
            && let Click::Row { index, .. } = *click
            && selection.handle_click(index) == ListAction::Enter
        {
            self.choose_player(app);
        }
        Transition::Stay
    }

    fn handle_paste(&mut self, pasted: Paste, _app: &mut App) {
        if !matches!(self.stage, Stage::Entering) {
            return;
        }
        let Paste::Text(text) = pasted else {
            self.entry_error = Some(PASTE_TOO_LONG.to_owned());
            return;
        };
        // The text of a replay cannot be combined with anything else.
        if looks_importable(&text) || looks_importable(&self.field.text) {
            self.field.text.clear();
        }
        if self.ends_with_paste && !self.field.text.is_empty() {
            self.field.append_verbatim("\n");
        }
        self.field.append_verbatim(&text);
        self.ends_with_paste = true;
        self.entry_error = None;
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        draw::draw(self, canvas, app);
    }

    fn help(&self, _app: &App) -> Option<ScreenHelp> {
        let (summary, keys): (&str, &[(&str, &str)]) = match self.stage {
            // The help key may be part of a path.
            Stage::Entering if !self.field.text.is_empty() => return None,
            Stage::Entering => (
                "This adds your games from TETR.IO and Jstris to History, where you can watch, review and \
                drill them. Give one or more files or folders, or the text of a Jstris replay. A game is added \
                only once, and nothing connects to either site.",
                &[("enter", "import what is in the box"), ("delete", "empty the box"), ("esc", "go back")],
            ),
            Stage::Importing(_) => (
                "Each game is played again under its own site's rules, checked against the file, and saved.",
                &[("esc", "stop, and keep the games that have been added")],
            ),
            Stage::AskingForPlayer { .. } => (
                "Only your own side of a match is added to History. These matches have no player with the name \
                in your settings, so say which one you are.",
                &[
                    ("↑↓", "choose a name"),
                    ("enter", "import that player's side"),
                    ("esc", "skip these matches"),
                ],
            ),
            Stage::Finished { .. } => (
                "This says what was added to History. A game is refused if it has rules that modoki does not \
                support, or does not play back as its file says.",
                &[
                    ("↑↓", "scroll through the reasons"),
                    ("r", "remember the name that you chose, if you were asked"),
                    ("enter esc", "go back to History"),
                ],
            ),
        };
        Some(ScreenHelp::new(TITLE, summary, keys))
    }

    /// Leaves the mouse to the terminal while a path is wanted, so that a click can paste one.
    fn wants_mouse(&self) -> bool {
        !matches!(self.stage, Stage::Entering)
    }

    fn advance(&mut self, _now: Instant, app: &mut App) -> Transition {
        let Stage::Importing(job) = &self.stage else { return Transition::Stay };
        let was_stopped = job.was_stopped();
        match job.take_result(app) {
            Some(Ok(summary)) => {
                self.summary.merge(summary);
                let candidates = find_candidates(&self.summary);
                self.stage = if candidates.is_empty() || was_stopped {
                    Stage::finished(was_stopped)
                } else {
                    Stage::AskingForPlayer { candidates, selection: Selection::default() }
                };
            }
            Some(Err(error)) => {
                self.entry_error = Some(error.to_string());
                self.stage = Stage::Entering;
            }
            None => {}
        }
        Transition::Stay
    }
}
