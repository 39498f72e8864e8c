//! The screen that lists the rounds of a TETR.IO match, which `modoki watch` and `modoki review` open.
//!
//! The player chooses a round, and with the two tabs whose side of it to see. They can then watch or review
//! that round, or add that side of the whole match to History.
//!
//! This file holds the state and the keys. [`summary`] has the numbers, and [`draw`] draws them.

mod draw;
mod summary;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::import::job::{ImportJob, ImportRequest};
use super::list::{self, ListAction};
use super::selection::{Selection, tab_after_key_or_arrow};
use super::{Continuation, Screen, ScreenHelp, Transition, WatchScreen, start_review, terms};
use crate::app::App;
use crate::import::ImportedFile;
use crate::replay::Replay;
use crate::round::{PlayerName, Side};
use crate::store::{ImportFailure, ImportSummary};
use crate::support::text::to_sentence;
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{Canvas, Click, Tone};
use summary::MatchSummary;

const TITLE: &str = "Rounds";

/// The two ways to open a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OpenAs {
    Watch,
    Review,
}

impl OpenAs {
    /// Opens `replay`. A review is saved if the replay has an id, so only a saved game may have one.
    pub fn open(self, replay: Replay, app: &mut App) -> Box<dyn Screen> {
        match self {
            OpenAs::Watch => WatchScreen::open(replay, app),
            OpenAs::Review => Box::new(start_review(replay, app)),
        }
    }
}

/// A match to list, and what is selected at first.
pub struct MatchToList {
    pub file: ImportedFile,
    /// The players, indexed by [`Side`].
    pub names: [PlayerName; 2],
    pub path: PathBuf,
    /// The index of the round, counted from 0.
    pub round_index: usize,
    pub side: Side,
}

pub struct RoundsScreen {
    file: Arc<ImportedFile>,
    path: PathBuf,
    names: [PlayerName; 2],
    summary: MatchSummary,
    /// The player whose side is shown and opened.
    side: Side,
    selection: Selection,
    /// What Enter does.
    default_action: OpenAs,
    /// The work of adding the match to History, while it is in progress.
    import_job: Option<ImportJob>,
}

impl RoundsScreen {
    pub fn new(listed: MatchToList, default_action: OpenAs) -> RoundsScreen {
        RoundsScreen {
            summary: MatchSummary::new(&listed.file),
            file: Arc::new(listed.file),
            path: listed.path,
            names: listed.names,
            side: listed.side,
            selection: Selection::at(listed.round_index),
            default_action,
            import_job: None,
        }
    }

    fn name(&self, side: Side) -> &PlayerName {
        &self.names[side as usize]
    }

    /// Opens the selected round, unless it is refused.
    fn open_round(&self, action: OpenAs, app: &App) -> Transition {
        let file = self.file.clone();
        let round_index = self.selection.index;
        let side = self.side;
        let pending_store = app.store.after_queued_writes();
        Transition::AwaitTask(app.workers.start_urgent(move || -> Continuation {
            let Ok(replay) = file.replay(round_index, side) else {
                return Box::new(|app| Transition::stay_with_notice("That round cannot be opened.", app));
            };
            let replay = pending_store.wait().without_id_unless_saved(replay);
            Box::new(move |app| Transition::Push(action.open(replay, app)))
        }))
    }

    fn add_to_history(&mut self, app: &App) {
        if self.import_job.is_none() {
            let request = ImportRequest::File(self.file.clone(), self.path.clone());
            self.import_job = Some(ImportJob::start(request, self.name(self.side).clone(), app));
        }
    }
}

/// Says what has been added to History. The list already shows why any round is refused.
fn announce_import(summary: &ImportSummary, app: &mut App) {
    match summary.failures.iter().find(|failure| matches!(failure.cause, ImportFailure::Saving(_))) {
        Some(failure) => app.notify(to_sentence(&failure.cause.to_string()), Tone::Bad),
        None => app.notify(summary.to_text(), Tone::Good),
    }
}

impl Screen for RoundsScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if let Some(index) = tab_after_key_or_arrow(event, self.side as usize, Side::BOTH.len()) {
            self.side = Side::BOTH[index];
            return Transition::Stay;
        }
        match self.selection.handle_key(event, self.summary.rounds.len()) {
            ListAction::Enter => return self.open_round(self.default_action, app),
            ListAction::OtherKey => match event.key.code {
                KeyCode::Char('w') => return self.open_round(OpenAs::Watch, app),
                KeyCode::Char('v') => return self.open_round(OpenAs::Review, app),
                KeyCode::Char('o') => self.side = self.side.other(),
                KeyCode::Char('i') => self.add_to_history(app),
                _ => return list::handle_back_or_quit(event, app),
            },
            ListAction::Left | ListAction::Right | ListAction::NothingToDo => {}
        }
        Transition::Stay
    }

    fn handle_click(&mut self, click: &Click, app: &mut App) -> Transition {
        match *click {
            Click::Tab(index) => self.side = Side::BOTH[index],
            Click::Row { index, .. } => {
                if self.selection.handle_click(index) == ListAction::Enter {
                    return self.open_round(self.default_action, app);
                }
            }
            Click::Key(_) | Click::StatTile(_) => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        draw::draw(self, canvas, app);
    }

    fn help(&self, _app: &App) -> Option<ScreenHelp> {
        let summary = "These are the rounds of a match, from the side of the player whose tab is open. A round \
            is refused if it has rules that modoki does not support, or does not play back as its file says.";
        let enter_action = match self.default_action {
            OpenAs::Watch => "watch the round",
            OpenAs::Review => "review the round",
        };
        let keys = [
            ("↑↓", "choose a round"),
            ("←→ tab o", "see the other player's side"),
            ("enter", enter_action),
            ("w", "watch the round"),
            ("v", "have the coach review this player's moves in it"),
            ("i", "import this player's side of every round into History"),
            ("esc", "leave"),
        ];
        Some(ScreenHelp::new(TITLE, summary, &keys).with_terms(&[terms::PPS, terms::APM]))
    }

    fn advance(&mut self, _now: Instant, app: &mut App) -> Transition {
        if let Some(result) = self.import_job.as_ref().and_then(|job| job.take_result(app)) {
            self.import_job = None;
            match result {
                Ok(summary) => announce_import(&summary, app),
                Err(error) => app.notify(error.to_string(), Tone::Bad),
            }
        }
        Transition::Stay
    }
}
