//! The progress screen, which shows how the player's results have changed over time.
//!
//! It has a tab for all games together, one for each high-score table (the games with the same rules, mode
//! and so on), and one for the rounds (single games of a match) won and lost against each opponent. A tab of
//! games lists metrics such as speed and accuracy, and charts the selected one. A note names the category of
//! mistake that the coach (which grades the moves of saved games) has found most often, which is called the
//! player's *weakness*.
//!
//! It is opened by Progress on the Coach page of the pause menu. Enter starts a *drill* of the weakness, in
//! which the player retries such mistakes, and Esc goes back to the menu.
//!
//! The screen opens before every game has a *review*, the coach's grading of its moves. [`backlog`] makes the
//! missing reviews in the background, and [`draw`] draws the tabs.

mod backlog;
mod draw;

use std::collections::BTreeMap;
use std::time::Instant;

use super::coach_analysis::start_drill;
use super::loading::LoadingScreen;
use super::tabs::Tabs;
use super::{Screen, Transition};
use crate::app::App;
use crate::app::player_history::PlayerHistory;
use crate::coach::{self, CommonestWeakness, GameHistory};
use crate::store::{Record, ScoreTable};
use crate::support::text::count_with_noun;
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{Canvas, ListPage};
use backlog::ReviewBacklog;

/// What one tab is about.
enum TabSubject {
    AllGames,
    /// The games of one high-score table.
    Table {
        /// The indices of those games in the list of *records*, which has a summary of each saved game. The
        /// oldest comes first. There is at least one.
        record_indices: Vec<usize>,
    },
    Opponents,
}

impl TabSubject {
    /// Returns the tabs that `player_history` has something to show in.
    fn all(player_history: &PlayerHistory) -> Vec<TabSubject> {
        let mut indices_by_table: BTreeMap<ScoreTable, Vec<usize>> = BTreeMap::new();
        for (index, game) in player_history.records.games.iter().enumerate() {
            // Games in a mode that is not ranked, such as practice, do not count towards progress.
            if coach::counts_towards_progress(game) {
                indices_by_table.entry(game.score_table()).or_default().push(index);
            }
        }

        let mut subjects = Vec::new();
        // With only one table, a tab of all games would repeat that table's.
        if indices_by_table.len() > 1 {
            subjects.push(TabSubject::AllGames);
        }
        for record_indices in indices_by_table.into_values() {
            subjects.push(TabSubject::Table { record_indices });
        }
        let results_by_opponent = TabSubject::Opponents.game_history(player_history).results_by_opponent();
        if !results_by_opponent.is_empty() {
            subjects.push(TabSubject::Opponents);
        }
        subjects
    }

    /// Returns the tab's games, in the form from which the coach works out their statistics.
    fn game_history<'a>(&self, player_history: &'a PlayerHistory) -> GameHistory<'a> {
        match self {
            TabSubject::AllGames | TabSubject::Opponents => {
                GameHistory::overall(&player_history.records, &player_history.coach_history)
            }
            TabSubject::Table { record_indices } => {
                let games: Vec<&Record> =
                    record_indices.iter().map(|&index| &player_history.records.games[index]).collect();
                GameHistory::for_table(games[0].score_table(), games, &player_history.coach_history)
            }
        }
    }

    /// Returns the number of rows that the tab lists: one for each metric, or one for each opponent.
    fn row_count(&self, player_history: &PlayerHistory) -> usize {
        let game_history = self.game_history(player_history);
        match self {
            TabSubject::AllGames | TabSubject::Table { .. } => game_history.metrics().len(),
            TabSubject::Opponents => game_history.results_by_opponent().len(),
        }
    }
}

pub struct ProgressScreen {
    /// The summaries of all saved games (`records`), and the coach's reviews of them (`coach_history`).
    player_history: PlayerHistory,
    /// The games that the coach is still reviewing in the background.
    backlog: ReviewBacklog,
    /// The subject of each tab. No game is added while the screen is open, so these are worked out once.
    subjects: Vec<TabSubject>,
    tabs: Tabs,
}

impl ProgressScreen {
    /// Reads the player's games on a worker thread, and then opens the screen. It opens on the tab of
    /// `preferred_table`, or on the first tab if that table has none.
    pub fn open(preferred_table: ScoreTable<'static>, app: &App) -> LoadingScreen {
        // The latest game may have only just ended, so the worker waits until it has been saved.
        let pending_store = app.store.after_queued_writes();
        LoadingScreen::start("PROGRESS", "Reading your games.", app, move |_progress_bar| {
            let mut screen = ProgressScreen::new(PlayerHistory::load(pending_store), preferred_table);
            // The main loop runs this closure once the worker has finished. There are no new reviews to save
            // yet, but loading may have found damaged files to warn about.
            Some(Box::new(|app| {
                screen.player_history.save_reviews_and_show_warnings(app);
                Transition::replace(screen)
            }))
        })
    }

    fn new(player_history: PlayerHistory, preferred_table: ScoreTable) -> ProgressScreen {
        let subjects = TabSubject::all(&player_history);
        let is_preferred =
            |subject: &TabSubject| subject.game_history(&player_history).table == Some(preferred_table);
        let preferred_tab = subjects.iter().position(is_preferred);
        let tabs = Tabs::new(subjects.len(), preferred_tab.unwrap_or(0));
        let backlog = ReviewBacklog::new(&player_history);
        ProgressScreen { player_history, backlog, subjects, tabs }
    }

    /// Returns `None` if there are no games to show.
    fn current_subject(&self) -> Option<&TabSubject> {
        self.subjects.get(self.tabs.current)
    }

    fn weakness(&self) -> Option<CommonestWeakness> {
        coach::commonest_weakness(&self.player_history.records, &self.player_history.coach_history)
    }

    /// Returns a page with the title, the notes and the keys that every tab has.
    fn page_with_notes(&self, canvas: &Canvas) -> ListPage {
        let mut page = ListPage::new("PROGRESS", &["arrows choose", "esc back"]);
        if let Some(progress) = self.backlog.progress() {
            let width = ListPage::inner_area(ListPage::default_area(canvas)).width;
            page.footnotes.push(draw::backlog_note(&progress, width));
        }
        if let Some(weakness) = self.weakness() {
            page.footnotes.push(format!("{} Enter drills it.", weakness.sentence));
            page.key_help = &["arrows choose", "enter drill", "esc back"];
        }
        if self.backlog.unreadable_count > 0 {
            let games = count_with_noun(self.backlog.unreadable_count, "game");
            page.footnotes.push(format!("No review of {games}: the replay cannot be read."));
        }
        page
    }
}

impl Screen for ProgressScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let is_enter_pressed = event.is_press() && event.key.code == KeyCode::Enter;
        if is_enter_pressed && let Some(weakness) = self.weakness() {
            // The drill runs reviews of its own, which should have the processor to themselves.
            self.backlog.cancel_current_review();
            return Transition::push(start_drill(Some(weakness.kind), app));
        }
        let row_count = self.current_subject().map_or(0, |subject| subject.row_count(&self.player_history));
        self.tabs.handle_key(event, row_count, app)
    }

    fn draw(&self, canvas: &mut Canvas, _app: &App) {
        let page = self.page_with_notes(canvas);
        let Some(subject) = self.current_subject() else {
            page.draw_empty(canvas, "No games yet.");
            return;
        };
        let game_history = subject.game_history(&self.player_history);
        match subject {
            TabSubject::AllGames | TabSubject::Table { .. } => {
                draw::draw_games_tab(&game_history, &self.tabs, page, canvas);
            }
            TabSubject::Opponents => draw::draw_opponents_tab(&game_history, &self.tabs, page, canvas),
        }
    }

    fn advance(&mut self, _now: Instant, app: &mut App) -> Transition {
        self.backlog.advance(&mut self.player_history, app);
        Transition::Stay
    }

    /// Asks the main loop to call `advance` at once if the next review is waiting to be started.
    fn wake_at(&self, _app: &App) -> Option<Instant> {
        if self.backlog.is_ready_to_start_review() { Some(Instant::now()) } else { None }
    }
}
