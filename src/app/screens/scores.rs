//! The high-score screen, which has a tab for each table of scores.
//!
//! Games are ranked against each other only if they have the same rules, mode, number of lines to clear,
//! opponent and chosen seed. A [`ScoreTable`] identifies one such group, and a [`TableSummary`] has its
//! games. The screen is opened by Scores in the pause menu. Enter plays back the selected game, and Esc goes
//! back to the menu.

use super::tabs::Tabs;
use super::{Screen, Transition, saved_game};
use crate::app::App;
use crate::store::{MAX_HIGH_SCORES, Record, ScoreTable, TableSummary, score_heading, score_row};
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{Canvas, ListPage, ListRow, Tone};

struct RankedGame {
    /// The game's position in its table, where 1 is the best.
    rank: usize,
    /// The saved summary of the game.
    record: Record,
}

/// What is shown of one table.
struct ScoreTab {
    /// The [`MAX_HIGH_SCORES`] best games, and the player's latest game however low it ranks. This is never
    /// empty.
    games: Vec<RankedGame>,
}

impl ScoreTab {
    /// Returns `None` if none of the table's games counts for the high scores. A practice game or a game
    /// with hints, for example, does not.
    fn new(summary: &TableSummary, app: &App) -> Option<ScoreTab> {
        let mut games = Vec::new();
        for (rank, record) in (1..).zip(summary.best_first()) {
            if rank <= MAX_HIGH_SCORES || is_latest_game(record, app) {
                games.push(RankedGame { rank, record: record.clone() });
            }
        }
        if games.is_empty() { None } else { Some(ScoreTab { games }) }
    }

    fn table(&self) -> ScoreTable<'_> {
        self.games[0].record.score_table()
    }
}

fn is_latest_game(game: &Record, app: &App) -> bool {
    app.store.records().games.last().is_some_and(|latest| latest.id == game.id)
}

fn game_row(game: &RankedGame, app: &App) -> ListRow {
    let text = score_row(game.rank, &game.record);
    if is_latest_game(&game.record, app) {
        let right_edge_text = "latest";
        ListRow { tone: Tone::Good, ..ListRow::new(text, right_edge_text) }
    } else {
        ListRow::text(text, Tone::Plain)
    }
}

pub struct ScoresScreen {
    /// The contents of each tab.
    score_tabs: Vec<ScoreTab>,
    /// The current tab, and the selected row in it.
    selection: Tabs,
}

impl ScoresScreen {
    /// Opens on the tab of `preferred_table`, or on the first tab if that table has no scores.
    pub fn new(preferred_table: ScoreTable, app: &App) -> ScoresScreen {
        let summaries = TableSummary::all(app.store.records());
        let score_tabs: Vec<ScoreTab> =
            summaries.iter().filter_map(|summary| ScoreTab::new(summary, app)).collect();
        let preferred_tab = score_tabs.iter().position(|tab| tab.table() == preferred_table);
        let selection = Tabs::new(score_tabs.len(), preferred_tab.unwrap_or(0));
        ScoresScreen { score_tabs, selection }
    }

    /// Returns `None` if there are no scores at all.
    fn current_tab(&self) -> Option<&ScoreTab> {
        self.score_tabs.get(self.selection.current)
    }

    fn selected_game(&self) -> Option<&RankedGame> {
        self.current_tab()?.games.get(self.selection.selected_row)
    }
}

impl Screen for ScoresScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let is_enter_pressed = event.is_press() && event.key.code == KeyCode::Enter;
        if is_enter_pressed && let Some(game) = self.selected_game() {
            return saved_game::watch(&game.record.id, app);
        }
        // The arrows change the tab or the row, and Esc leaves the screen.
        let row_count = self.current_tab().map_or(0, |tab| tab.games.len());
        self.selection.handle_key(event, row_count, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let mut page = ListPage::new("SCORES", &["arrows choose", "enter watch", "esc back"]);
        let Some(tab) = self.current_tab() else {
            page.draw_empty(canvas, "No scores yet.");
            return;
        };
        let title_rows = self.selection.heading(&tab.table().title());
        let column_headings = ListRow::text(score_heading(tab.table()), Tone::Dim);
        page.heading = title_rows;
        page.heading.push(column_headings);
        page.rows = tab.games.iter().map(|game| game_row(game, app)).collect();
        page.selected = Some(self.selection.selected_row);
        page.draw(canvas, ListPage::default_area(canvas));
    }
}
