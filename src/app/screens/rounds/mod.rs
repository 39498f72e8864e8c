//! The screen that lists the rounds of a TETR.IO match, which `modoki watch` and `modoki review` open.
//!
//! The player chooses a round, and with the two tabs whose side of it to see. They can then watch or review
//! that round, or add their own side of the whole match to History.
//!
//! This file holds the state and the keys. [`summary`] has the numbers, [`draw`] draws them, and [`adding`]
//! adds the match to History.

mod adding;
mod draw;
mod summary;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use super::import::own_name::REMEMBER_NAME_KEY;
use super::list::{self, ListAction};
use super::question::Response;
use super::selection::{Selection, tab_after_key_or_arrow};
use super::{Continuation, Screen, ScreenHelp, Transition, WatchScreen, start_review, terms};
use crate::app::App;
use crate::import::ImportedFile;
use crate::replay::Replay;
use crate::round::{PlayerName, Side};
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{Canvas, Click};
use adding::{Answer, MatchAdder};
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
    /// The player's own side, if the command line or their name says which that is. It is shown first.
    pub own_side: Option<Side>,
}

pub struct RoundsScreen {
    file: Arc<ImportedFile>,
    names: [PlayerName; 2],
    summary: MatchSummary,
    /// The player whose side is shown and opened.
    side: Side,
    selection: Selection,
    /// What Enter does.
    default_action: OpenAs,
    adder: MatchAdder,
}

impl RoundsScreen {
    pub fn new(listed: MatchToList, default_action: OpenAs) -> RoundsScreen {
        let file = Arc::new(listed.file);
        RoundsScreen {
            summary: MatchSummary::new(&file),
            adder: MatchAdder::new(file.clone(), listed.path, listed.names.clone(), listed.own_side),
            file,
            names: listed.names,
            side: listed.own_side.unwrap_or(Side::First),
            selection: Selection::at(listed.round_index),
            default_action,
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

    fn respond(&mut self, response: Response<Answer>, app: &App) {
        if let Some(own_side) = self.adder.respond(response, app) {
            self.side = own_side;
        }
    }
}

impl Screen for RoundsScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if let Some(question) = self.adder.question_mut() {
            match question.handle_key(event) {
                Response::OtherKey => return list::handle_back_or_quit(event, app),
                response => self.respond(response, app),
            }
            return Transition::Stay;
        }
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
                KeyCode::Char('i') => self.adder.begin(self.side, app),
                REMEMBER_NAME_KEY if self.adder.can_remember_name() => self.adder.remember_name(app),
                _ => return list::handle_back_or_quit(event, app),
            },
            ListAction::Left | ListAction::Right | ListAction::NothingToDo => {}
        }
        Transition::Stay
    }

    fn handle_click(&mut self, click: &Click, app: &mut App) -> Transition {
        if let Some(question) = self.adder.question_mut() {
            let response = question.handle_click(click);
            self.respond(response, app);
            return Transition::Stay;
        }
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
        match self.adder.question() {
            Some(question) => question.draw(canvas, app),
            None => draw::draw(self, canvas, app),
        }
    }

    fn help(&self, _app: &App) -> Option<ScreenHelp> {
        if let Some(question) = self.adder.question() {
            return Some(question.help());
        }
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
            ("i", "add your own side of every round to History"),
            ("r", "remember the name that you chose, if you were asked"),
            ("esc", "leave"),
        ];
        Some(ScreenHelp::new(TITLE, summary, &keys).with_terms(&[terms::PPS, terms::APM]))
    }

    fn advance(&mut self, _now: Instant, app: &mut App) -> Transition {
        self.adder.advance(app);
        Transition::Stay
    }
}
