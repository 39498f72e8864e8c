//! The History screen, which shows the player's progress, their best scores and all their games.
//!
//! Each of those is a tab, in [`progress`], [`best_scores`] and [`all_games`]. The first two show one
//! [`ScoreTable`] at a time, which is the games that have the same rules, mode, goal, opponent and chosen
//! seed. When the player changes tab, the new tab shows the same table if it can.
//!
//! On any tab, a key or a dropped file opens the [`ImportScreen`], which adds games from other programs.
//!
//! The screen is opened from the menu, and Esc goes back there. The *open* game is the one behind that menu.

mod all_games;
mod backlog; // Reviews old games in the background.
mod best_scores;
pub mod dates;
mod game_details; // The pane that describes the selected game in a large window.
pub mod layout;
mod progress;
mod progress_report; // What the Progress tab says about one set of games, and how that is drawn.
mod removal;

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use super::import::ImportScreen;
use super::list;
use super::question::Response;
use super::selection::{NEXT_TAB_HINT, tab_after_key};
use super::{Screen, ScreenHelp, Term, Transition, saved_game};
use crate::app::App;
use crate::app::hud::keys::screen_legend;
use crate::store::{Ending, Record, Records, ScoreTable};
use crate::terminal::{KeyCode, KeyEvent, Paste};
use crate::view::{Canvas, Click, Page, TabBar, legend};
use all_games::AllGamesTab;
pub use all_games::resumable_games;
use best_scores::BestScoresTab;
use progress::ProgressTab;
use removal::RemovalQuestion;

/// The key that steps to the next choice in the header of any tab, and its name.
const NEXT_CHOICE_KEY: KeyCode = KeyCode::Char('m');
const NEXT_CHOICE_KEY_NAME: &str = "m";
/// The entry for that key in the row of keys.
const NEXT_MODE_HINT: (&str, &str) = (NEXT_CHOICE_KEY_NAME, "mode");

/// The key that opens the import screen from any tab, and its entries beside the tabs and in the help.
const IMPORT_KEY: KeyCode = KeyCode::Char('i');
const IMPORT_HINT: (&str, &str) = ("i", "import games");
const IMPORT_HELP: (&str, &str) = ("i", "import your games from TETR.IO or Jstris");
/// The keys that remove the selected game on the All games tab.
const REMOVE_KEYS: [KeyCode; 2] = [KeyCode::Char('x'), KeyCode::Delete];
/// The keys of a tab that has nothing to show.
const EMPTY_TAB_KEYS: [(&str, &str); 1] = [NEXT_TAB_HINT];

/// What a tab shows until a worker thread has prepared its content.
const LOADING_MESSAGE: &str = "Reading your games.";

const TYPICAL: Term = Term {
    name: "Typical",
    meaning: "The middle result: half of your games were better, and half were worse. Restarted games are \
        left out.",
};

const IMPORTED: Term = Term {
    name: "Imported",
    meaning: "A game that you played on TETR.IO or Jstris. Download its replay there, and drop the file on this \
        screen. Each mode of each site has a table of its own.",
};

/// What the History screen shows first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HistoryStart {
    Progress,
    BestScores,
    AllGames,
    /// The list of games, filtered to those that can be resumed.
    UnfinishedGames,
}

/// Opens the History screen. `table` selects the rules and mode that it shows first, and `open_game_id` is
/// the id of the game behind the menu.
pub fn open(
    start: HistoryStart,
    table: ScoreTable<'static>,
    open_game_id: &str,
    app: &mut App,
) -> Transition {
    Transition::push(HistoryScreen::new(start, table, open_game_id, app))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Progress,
    BestScores,
    AllGames,
}

impl Tab {
    /// The tabs from left to right, which is the order of the variants.
    const ALL: [Tab; 3] = [Tab::Progress, Tab::BestScores, Tab::AllGames];

    fn title(self) -> &'static str {
        match self {
            Tab::Progress => "Progress",
            Tab::BestScores => "Best scores",
            Tab::AllGames => "All games",
        }
    }

    /// Returns the page around this tab. `keys` are the tab's own, and `choice` is what its header shows.
    fn page(self, keys: &[(&str, &'static str)], choice: Option<&str>, app: &App) -> Page {
        let tabs = TabBar::new(Tab::ALL.map(Tab::title), self as usize);
        // The row of keys under a list has no room for this key in a window of the usual width.
        let import_key = legend(&[IMPORT_HINT]);
        let page =
            Page::new("History", screen_legend(keys, app)).with_tabs(tabs).with_keys_beside_tabs(import_key);
        match choice {
            Some(choice) => page.with_choice(choice, NEXT_CHOICE_KEY_NAME),
            None => page,
        }
    }
}

pub struct HistoryScreen {
    tab: Tab,
    progress: ProgressTab,
    best_scores: BestScoresTab,
    all_games: AllGamesTab,
    /// The text that has just been pasted or dropped, until the import screen is opened with it.
    pasted: Option<Paste>,
    /// The games as they were when the import screen was opened, until the player returns from it.
    records_before_import: Option<Arc<Records>>,
    /// The question that is shown in place of the tabs before a game is removed.
    removal_question: Option<RemovalQuestion>,
}

impl HistoryScreen {
    pub fn new(start: HistoryStart, table: ScoreTable, open_game_id: &str, app: &App) -> HistoryScreen {
        let tab = match start {
            HistoryStart::Progress => Tab::Progress,
            HistoryStart::BestScores => Tab::BestScores,
            HistoryStart::AllGames | HistoryStart::UnfinishedGames => Tab::AllGames,
        };
        let mut screen = HistoryScreen {
            tab,
            progress: ProgressTab::new(table.title()),
            best_scores: BestScoresTab::new(table.title(), open_game_id),
            all_games: AllGamesTab::new(open_game_id),
            pasted: None,
            records_before_import: None,
            removal_question: None,
        };
        if start == HistoryStart::UnfinishedGames {
            screen.all_games.show_only_unfinished();
        }
        screen.load_scores_if_outdated(app);
        screen
    }

    /// Builds the tables of scores from the records, which may arrive only after the screen has opened. The
    /// Progress tab then starts on the same table as Best scores.
    fn load_scores_if_outdated(&mut self, app: &App) {
        let are_tables_new = self.best_scores.update_tables(app);
        if are_tables_new && let Some(title) = self.best_scores.table_title() {
            self.progress.show_table(title);
        }
    }

    fn change_tab(&mut self, tab_index: usize) {
        match self.tab {
            Tab::Progress => {
                self.progress.pause_reviews();
                if let Some(title) = self.progress.table_title() {
                    self.best_scores.show_table(title);
                }
            }
            Tab::BestScores => {
                if let Some(title) = self.best_scores.table_title() {
                    self.progress.show_table(title);
                }
            }
            Tab::AllGames => {}
        }
        self.tab = Tab::ALL[tab_index];
    }

    fn open_import(&mut self, app: &mut App) -> Transition {
        let mut screen = ImportScreen::new();
        if let Some(pasted) = self.pasted.take() {
            screen.handle_paste(pasted, app);
        }
        self.records_before_import = Some(app.store.shared_records());
        self.prepare_for(Transition::push(screen))
    }

    /// Selects the latest of the games that an import has just added, if there are any. They are listed by
    /// the date on which they were played, and so may be far down the list.
    fn show_imported_games(&mut self, app: &App) {
        let Some(records_before) = self.records_before_import.take() else { return };
        let known_ids: HashSet<&str> = records_before.games.iter().map(|game| game.id.as_str()).collect();
        let is_new = |game: &&Record| game.is_imported() && !known_ids.contains(game.id.as_str());
        if let Some(game) = app.store.records().games.iter().rfind(is_new) {
            self.tab = Tab::AllGames;
            self.all_games.show_game(&game.id, app);
        }
    }

    fn ask_to_remove_selected_game(&mut self, app: &mut App) -> Transition {
        let Some(game) = self.all_games.selected_game(app) else { return Transition::Stay };
        if !game.is_imported() {
            return Transition::stay_with_notice("Only an imported game can be removed.", app);
        }
        app.clear_notice();
        self.removal_question = Some(removal::ask_about(&game, app));
        Transition::Stay
    }

    fn respond_to_removal(&mut self, response: Response<Vec<Record>>, app: &mut App) {
        match response {
            Response::Chosen(games) => {
                self.removal_question = None;
                removal::remove(games, app);
                self.all_games.adjust_to_removal(app);
                self.progress.unload();
            }
            Response::Cancelled => self.removal_question = None,
            Response::Undecided | Response::OtherKey => {}
        }
    }

    /// Returns `transition`, and prepares for the other screen that it may open. A review or a drill saves
    /// reviews of its own and should have the processor to itself, so the Progress tab starts afresh
    /// afterwards.
    fn prepare_for(&mut self, transition: Transition) -> Transition {
        if !matches!(transition, Transition::Stay) {
            self.progress.unload();
        }
        transition
    }
}

impl Screen for HistoryScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if let Some(question) = &mut self.removal_question {
            match question.handle_key(event) {
                Response::OtherKey => return list::handle_back_or_quit(event, app),
                response => self.respond_to_removal(response, app),
            }
            return Transition::Stay;
        }
        if self.tab == Tab::AllGames && event.is_press() && REMOVE_KEYS.contains(&event.key.code) {
            return self.ask_to_remove_selected_game(app);
        }
        if let Some(tab_index) = tab_after_key(event, self.tab as usize, Tab::ALL.len()) {
            self.change_tab(tab_index);
            return Transition::Stay;
        }
        if event.is_press() && event.key.code == IMPORT_KEY {
            return self.open_import(app);
        }
        let transition = match self.tab {
            Tab::Progress => self.progress.handle_key(event, app),
            Tab::BestScores => self.best_scores.handle_key(event, app),
            Tab::AllGames => self.all_games.handle_key(event, app),
        };
        self.prepare_for(transition)
    }

    fn handle_click(&mut self, click: &Click, app: &mut App) -> Transition {
        if let Some(question) = &mut self.removal_question {
            let response = question.handle_click(click);
            self.respond_to_removal(response, app);
            return Transition::Stay;
        }
        if let Click::Tab(tab_index) = *click {
            self.change_tab(tab_index);
            return Transition::Stay;
        }
        let transition = match self.tab {
            Tab::Progress => {
                self.progress.handle_click(click);
                Transition::Stay
            }
            Tab::BestScores => self.best_scores.handle_click(click, app),
            Tab::AllGames => self.all_games.handle_click(click, app),
        };
        self.prepare_for(transition)
    }

    fn handle_paste(&mut self, pasted: Paste, _app: &mut App) {
        self.removal_question = None;
        self.pasted = Some(pasted);
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        if let Some(question) = &self.removal_question {
            return question.draw(canvas, app);
        }
        match self.tab {
            Tab::Progress => self.progress.draw(canvas, app),
            Tab::BestScores => self.best_scores.draw(canvas, app),
            Tab::AllGames => self.all_games.draw(canvas, app),
        }
    }

    fn help(&self, _app: &App) -> Option<ScreenHelp> {
        if let Some(question) = &self.removal_question {
            return Some(question.help());
        }
        Some(match self.tab {
            Tab::Progress => progress::help(),
            Tab::BestScores => best_scores::help(),
            Tab::AllGames => all_games::help(),
        })
    }

    fn advance(&mut self, _now: Instant, app: &mut App) -> Transition {
        if self.pasted.is_some() {
            return self.open_import(app);
        }
        self.show_imported_games(app);
        self.load_scores_if_outdated(app);
        match self.tab {
            Tab::Progress => self.progress.advance(app),
            Tab::BestScores => self.best_scores.details.advance(app),
            Tab::AllGames => self.all_games.details.advance(app),
        }
        Transition::Stay
    }

    /// Asks the main loop to call `advance` at once if background work is waiting to be started.
    fn wake_at(&self, app: &App) -> Option<Instant> {
        let has_work_to_start = match self.tab {
            Tab::Progress => self.progress.has_work_to_start(),
            Tab::BestScores => self.best_scores.details.has_work_to_start(),
            Tab::AllGames => self.all_games.details.has_work_to_start(),
        };
        let is_import_due = self.pasted.is_some() || self.records_before_import.is_some();
        (has_work_to_start || is_import_due || self.best_scores.is_outdated(app)).then(Instant::now)
    }
}

/// Returns whether `game` is paused behind the menu. Its board must not be shown, or else a pause could be
/// used to plan a move.
fn is_being_played(game: &Record, open_game_id: &str) -> bool {
    game.id == open_game_id && game.ending == Ending::Quit
}

/// Opens a screen that shows the board of `game`, unless that game is being played.
fn show_game(
    open_screen: fn(&str, &App) -> Transition,
    game: &Record,
    open_game_id: &str,
    app: &mut App,
) -> Transition {
    if is_being_played(game, open_game_id) {
        Transition::stay_with_notice("That game is still being played.", app)
    } else {
        open_screen(&game.id, app)
    }
}

/// Handles the keys that watch, review or share the selected game in a list. Returns `None` for any other
/// key.
fn handle_game_key(code: KeyCode, game: &Record, open_game_id: &str, app: &mut App) -> Option<Transition> {
    match code {
        KeyCode::Char('w') => Some(show_game(saved_game::watch, game, open_game_id, app)),
        KeyCode::Char('v') => Some(show_game(saved_game::review, game, open_game_id, app)),
        KeyCode::Char('s') => Some(saved_game::share(&game.id, app)),
        _ => None,
    }
}
