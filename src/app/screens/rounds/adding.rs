//! Adds one side of the listed match to History, after making sure that it is the player's own.
//!
//! ```text
//! Idle --> Asking which player --> Asking whether to add both sides --> Importing --> Idle
//! ```
//!
//! Each question is skipped if there is no need for it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::app::App;
use crate::app::screens::import::job::{ImportJob, ImportRequest};
use crate::app::screens::import::own_name::{own_name, remember_name};
use crate::app::screens::question::{Question, Response};
use crate::app::screens::selection::Selection;
use crate::import::ImportedFile;
use crate::round::{PlayerName, Side};
use crate::store::{ImportFailure, ImportSummary};
use crate::support::text::{count_with_noun, to_sentence};
use crate::view::Tone;

const TITLE: &str = "Add to History";

#[derive(Clone, Copy)]
pub enum Answer {
    /// This side is the player's own.
    OwnSide(Side),
    /// This side is to be added although the other is in History.
    AddAnyway(Side),
}

enum Stage {
    Idle,
    Asking(Question<Answer>),
    Importing(Side, ImportJob),
}

/// The state of adding a match to History. Its arrays are indexed by [`Side`].
pub struct MatchAdder {
    file: Arc<ImportedFile>,
    path: PathBuf,
    names: [PlayerName; 2],
    /// The ids that each player's rounds have in History.
    game_ids: [Vec<String>; 2],
    /// The side that the player has named as theirs, on the command line or in an answer.
    own_side: Option<Side>,
    /// The name that the player has said is theirs, until it is saved in the settings.
    unsaved_name: Option<PlayerName>,
    stage: Stage,
}

impl MatchAdder {
    pub fn new(
        file: Arc<ImportedFile>,
        path: PathBuf,
        names: [PlayerName; 2],
        own_side: Option<Side>,
    ) -> MatchAdder {
        let game_ids = Side::BOTH.map(|side| file.game_ids(side));
        MatchAdder { file, path, names, game_ids, own_side, unsaved_name: None, stage: Stage::Idle }
    }

    fn name(&self, side: Side) -> &PlayerName {
        &self.names[side as usize]
    }

    pub fn question(&self) -> Option<&Question<Answer>> {
        if let Stage::Asking(question) = &self.stage { Some(question) } else { None }
    }

    pub fn question_mut(&mut self) -> Option<&mut Question<Answer>> {
        if let Stage::Asking(question) = &mut self.stage { Some(question) } else { None }
    }

    pub fn can_remember_name(&self) -> bool {
        self.unsaved_name.is_some()
    }

    pub fn remember_name(&mut self, app: &mut App) {
        if let Some(name) = self.unsaved_name.take() {
            remember_name(name, app);
        }
    }

    /// Adds `shown_side` if it is known to be the player's, and otherwise asks which side is.
    pub fn begin(&mut self, shown_side: Side, app: &mut App) {
        if !matches!(self.stage, Stage::Idle) {
            return;
        }
        app.clear_notice();
        let named_side = self.file.side_of(own_name(app).as_str()).ok();
        if [self.own_side, named_side].contains(&Some(shown_side)) {
            return self.import_unless_other_side_is_saved(shown_side, app);
        }
        let mut answers =
            Vec::from(Side::BOTH.map(|side| (self.name(side).to_string(), Some(Answer::OwnSide(side)))));
        answers.push(("Neither of these".to_owned(), None));
        let likely_side = self.own_side.or(named_side).unwrap_or(shown_side);
        self.stage = Stage::Asking(Question {
            title: TITLE,
            prompt: "Which player are you?".to_owned(),
            explanation: "Only your own side of a match is added, as Progress counts it as yours.".to_owned(),
            answers,
            selection: Selection::at(likely_side as usize),
        });
    }

    /// Acts on what the player has done to the open question. Returns the side that they have chosen, if any.
    pub fn respond(&mut self, response: Response<Answer>, app: &App) -> Option<Side> {
        match response {
            Response::Chosen(Answer::OwnSide(side)) => {
                self.own_side = Some(side);
                self.unsaved_name =
                    Some(self.name(side).clone()).filter(|name| !name.matches(&own_name(app)));
                self.import_unless_other_side_is_saved(side, app);
                return Some(side);
            }
            Response::Chosen(Answer::AddAnyway(side)) => self.start_import(side, app),
            Response::Cancelled => {
                self.unsaved_name = None;
                self.stage = Stage::Idle;
            }
            Response::Undecided | Response::OtherKey => {}
        }
        None
    }

    fn count_saved_rounds(&self, side: Side, app: &App) -> usize {
        let ids = &self.game_ids[side as usize];
        app.store.records().games.iter().filter(|game| game.is_imported() && ids.contains(&game.id)).count()
    }

    fn import_unless_other_side_is_saved(&mut self, side: Side, app: &App) {
        let has_new_rounds = self.count_saved_rounds(side, app) < self.game_ids[side as usize].len();
        if !has_new_rounds || self.count_saved_rounds(side.other(), app) == 0 {
            return self.start_import(side, app);
        }
        let name = self.name(side);
        let other_name = self.name(side.other());
        self.stage = Stage::Asking(Question {
            title: TITLE,
            prompt: format!("{other_name}'s side of this match is in History already."),
            explanation: format!(
                "If you add {name}'s side too, Progress counts both as yours. You can remove a match under All \
                games in History."
            ),
            answers: vec![
                ("Add nothing".to_owned(), None),
                (format!("Add {name}'s side too"), Some(Answer::AddAnyway(side))),
            ],
            selection: Selection::default(),
        });
    }

    fn start_import(&mut self, side: Side, app: &App) {
        let request = ImportRequest::File(self.file.clone(), self.path.clone());
        self.stage = Stage::Importing(side, ImportJob::start(request, self.name(side).clone(), app));
    }

    /// Announces the result of the import once it has ended.
    pub fn advance(&mut self, app: &mut App) {
        let Stage::Importing(side, job) = &self.stage else { return };
        let Some(result) = job.take_result(app) else { return };
        match result {
            Ok(summary) => self.announce(&summary, *side, app),
            Err(error) => app.notify(error.to_string(), Tone::Bad),
        }
        self.stage = Stage::Idle;
    }

    /// Says whose rounds have been added to History. The list already shows why any round is refused.
    fn announce(&self, summary: &ImportSummary, side: Side, app: &mut App) {
        let failures = &summary.failures;
        if let Some(failure) =
            failures.iter().find(|failure| matches!(failure.cause, ImportFailure::Saving(_)))
        {
            return app.notify(to_sentence(&failure.cause.to_string()), Tone::Bad);
        }
        let name = self.name(side);
        let added_count = summary.added_ids.len() as u32;
        let mut text = if added_count > 0 {
            format!("Added {name}'s side of {} to History.", count_with_noun(added_count, "round"))
        } else if summary.known_count > 0 {
            format!("{name}'s side is in History already.")
        } else {
            return app.notify(summary.to_text(), Tone::Warning);
        };
        if self.can_remember_name() {
            text += " Press r to save the name.";
        }
        app.notify(text, Tone::Good);
    }
}
