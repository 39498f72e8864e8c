//! The Best scores tab, which shows one high-score table at a time.
//!
//! Games are ranked against each other only if they have the same rules, mode, number of lines to clear,
//! opponent and chosen seed. Left and Right change the table, and Enter plays back the selected game.

use std::cell::Cell;

use jiff::Zoned;

use super::dates::{format_day, format_day_and_time};
use super::game_details::{DetailsPane, format_result};
use super::layout::{draw_empty_state, draw_no_games};
use super::{
    EMPTY_TAB_KEYS, IMPORT_HELP, IMPORTED, LOADING_MESSAGE, NEXT_CHOICE_KEY, NEXT_MODE_HINT, TYPICAL, Tab,
    handle_game_key, show_game,
};
use crate::app::hud::SCORED_BY_OUR_RULES;
use crate::app::screens::list::{self, ListAction};
use crate::app::screens::selection::{NEXT_TAB_HINT, Selection};
use crate::app::screens::{ScreenHelp, Term, Transition, saved_game, terms};
use crate::app::{App, Task};
use crate::replay::Source;
use crate::store::{
    MAX_HIGH_SCORES, Record, Records, ScoreTable, TableSummary, median, score_column_headings,
    score_column_values,
};
use crate::support::names::adjacent_index;
use crate::support::text::count_with_noun;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, Click, Column, Note, Rect, Row, StatTile, Tone, draw_notes, draw_stat_tiles};

/// The least size of the tab that has tiles above the table, and the explanation of its columns below it.
const MIN_ROWS_FOR_EXTRAS: i32 = 17;
const MIN_COLUMNS_FOR_EXTRAS: i32 = 48;
/// The rows that the table needs besides its best games: its headings and the latest game.
const ROWS_BESIDE_BEST_GAMES: i32 = 2;
/// The number of best games that are listed is a multiple of this.
const LIST_LENGTH_STEP: usize = 5;
/// The marks and colours of the first three places, which stand for gold, silver and bronze.
const MEDALS: [(char, Tone); 3] = [('★', Tone::Gold), ('●', Tone::Strong), ('●', Tone::Warning)];

const RESUMED: Term = Term { name: "Resumed", meaning: "A timed game that you left and came back to." };

/// The games of one table that count for the high scores.
struct RankedGames {
    title: String,
    /// The games, the best first. There is at least one.
    best_first: Vec<Record>,
    /// The game that was played last, of those whose results count.
    latest: Record,
    /// The index of that game in `best_first`, or `None` if it scored no points.
    latest_index: Option<usize>,
    /// The median of the games that were not restarted, or `None` if all were.
    typical_result: Option<u64>,
    /// The number of those games.
    typical_game_count: usize,
}

impl RankedGames {
    /// Returns `None` if none of the table's games counts for the high scores. A practice game or a game
    /// with hints, for example, does not.
    fn new(summary: &TableSummary) -> Option<RankedGames> {
        let latest = *summary.counted_games.last()?;
        let best_first: Vec<Record> = summary.best_first().into_iter().cloned().collect();
        if best_first.is_empty() {
            return None;
        }
        let typical_results = summary.typical_results();
        Some(RankedGames {
            title: summary.table.title(),
            latest: latest.clone(),
            latest_index: best_first.iter().position(|game| game.id == latest.id),
            typical_game_count: typical_results.len(),
            typical_result: median(typical_results),
            best_first,
        })
    }

    fn table(&self) -> ScoreTable<'_> {
        self.best_first[0].score_table()
    }

    fn tiles(&self, now: &Zoned) -> [StatTile; 3] {
        let tile = |label: &str, value, remark| StatTile { label: label.to_owned(), value, unit: "", remark };
        let best = &self.best_first[0];
        let game_count = self.best_first.len();
        let best_day = format_day(best.date, now);
        let best_remark = Note::new(format!("★ {best_day}"), Tone::Gold);
        let latest_rank = match self.latest_index {
            None => Note::new("no points", Tone::Dim),
            Some(0) => Note::new("your best", Tone::Good),
            Some(index) => Note::new(format!("rank {} of {game_count}", index + 1), Tone::Dim),
        };
        let typical = self.typical_result.map(|result| self.table().format_result_with_commas(result));
        let typical_games = format!("over {}", count_with_noun(self.typical_game_count as u64, "game"));
        [
            tile("BEST", format_result(best), best_remark),
            tile("LATEST", format_result(&self.latest), latest_rank),
            tile("TYPICAL", typical.unwrap_or_else(|| "-".to_owned()), Note::new(typical_games, Tone::Dim)),
        ]
    }

    fn row(&self, index: usize, now: &Zoned) -> Row {
        let game = &self.best_first[index];
        let (medal, tone) = MEDALS.get(index).copied().unwrap_or((' ', Tone::Plain));
        let [_, other_statistics @ ..] = score_column_values(game);
        let mut cells =
            vec![Note::new(format!("{medal} {:>2}", index + 1), tone), Note::new(format_result(game), tone)];

        let is_latest = Some(index) == self.latest_index;
        let remarks = [(is_latest, "‹ latest"), (game.interrupted, "resumed")];
        let remarks: Vec<&str> =
            remarks.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect();
        // The column takes the spare width only if it has some text.
        let remark = format!("{:1}", remarks.join(", "));
        cells.push(Note::new(remark, if is_latest { Tone::Good } else { Tone::Dim }));

        cells.extend(other_statistics.map(|value| Note::new(value, Tone::Plain)));
        cells.push(Note::new(format!("  {}", format_day_and_time(game.date, now)), Tone::Dim));
        Row::Item(cells)
    }
}

/// The tables that a worker thread has built.
struct LoadedTables {
    tables: Vec<RankedGames>,
    /// The index of the table that was played last, or `None` if there are no tables.
    last_played_index: Option<usize>,
}

impl LoadedTables {
    fn new(records: &Records) -> LoadedTables {
        let tables: Vec<RankedGames> =
            TableSummary::all(records).iter().filter_map(RankedGames::new).collect();
        let table_ending_with = |game: &Record| tables.iter().position(|table| table.latest.id == game.id);
        let last_played_index = records.games.iter().rev().find_map(table_ending_with);
        LoadedTables { tables, last_played_index }
    }
}

pub struct BestScoresTab {
    tables: Vec<RankedGames>,
    /// The work of building the tables, while it is in progress.
    loading: Option<Task<LoadedTables>>,
    /// The number of records that the tables were built from, or are being built from.
    record_count: usize,
    /// The title of the table to show first.
    preferred_title: String,
    table_index: usize,
    /// How many of the best games are listed. Drawing raises it above [`MAX_HIGH_SCORES`] in a tall window.
    listed_best_count: Cell<usize>,
    selection: Selection,
    /// The id of the game from whose menu the screen was opened.
    open_game_id: String,
    pub details: DetailsPane,
}

impl BestScoresTab {
    /// Creates the tab without any tables. [`BestScoresTab::update_tables`] adds them.
    pub fn new(preferred_title: String, open_game_id: &str) -> BestScoresTab {
        BestScoresTab {
            tables: Vec::new(),
            loading: None,
            record_count: 0,
            preferred_title,
            table_index: 0,
            listed_best_count: Cell::new(MAX_HIGH_SCORES),
            selection: Selection::default(),
            open_game_id: open_game_id.to_owned(),
            details: DetailsPane::default(),
        }
    }

    /// Returns whether records have arrived since the tables were built.
    pub fn is_outdated(&self, app: &App) -> bool {
        self.record_count != app.store.records().games.len()
    }

    /// Has a worker thread build the tables if they are outdated. Once they are ready, this returns `true`
    /// and shows the preferred one, or the one that was played last if that has no scores.
    pub fn update_tables(&mut self, app: &App) -> bool {
        if self.is_outdated(app) {
            let records = app.store.shared_records();
            self.record_count = records.games.len();
            self.loading = Some(app.workers.start_urgent(move || LoadedTables::new(&records)));
        }
        let Some(loaded) = self.loading.as_ref().and_then(Task::take_result) else { return false };
        self.loading = None;
        self.tables = loaded.tables;
        let preferred_index = self.tables.iter().position(|table| table.title == self.preferred_title);
        self.table_index = preferred_index.or(loaded.last_played_index).unwrap_or(0);
        self.selection = Selection::default();
        true
    }

    /// Returns `None` if there are no scores at all.
    fn current_table(&self) -> Option<&RankedGames> {
        self.tables.get(self.table_index)
    }

    pub fn table_title(&self) -> Option<&str> {
        self.current_table().map(|table| table.title.as_str())
    }

    /// Changes to the table with this title, if it has scores.
    pub fn show_table(&mut self, title: &str) {
        if let Some(index) = self.tables.iter().position(|table| table.title == title) {
            self.select_table(index);
        }
    }

    fn select_table(&mut self, index: usize) {
        if index != self.table_index {
            self.table_index = index;
            self.selection = Selection::default();
        }
    }

    fn step_table(&mut self, forward: bool) {
        self.select_table(adjacent_index(self.table_index, self.tables.len(), forward));
    }

    /// Returns the index in [`RankedGames::best_first`] of the game in each row. The rows are the best games,
    /// and the latest one however low it ranks.
    fn listed_indices(&self) -> Vec<usize> {
        let Some(table) = self.current_table() else { return Vec::new() };
        let best_count = self.listed_best_count.get().min(table.best_first.len());
        let latest_if_lower = table.latest_index.filter(|&index| index >= best_count);
        (0..best_count).chain(latest_if_lower).collect()
    }

    /// Sets the number of listed games for a table with room for `row_count` rows.
    fn fit_list_to(&self, row_count: i32) {
        let fitting_count = (row_count - ROWS_BESIDE_BEST_GAMES).max(0) as usize;
        let round_count = fitting_count - fitting_count % LIST_LENGTH_STEP;
        self.listed_best_count.set(round_count.max(MAX_HIGH_SCORES));
        // The selected row must still exist after the window has shrunk.
        if self.selection.index >= self.listed_indices().len() {
            self.listed_best_count.set(self.selection.index + 1);
        }
    }

    fn selected_game(&self) -> Option<&Record> {
        let index = *self.listed_indices().get(self.selection.index)?;
        self.current_table()?.best_first.get(index)
    }

    fn watch_selected_game(&self, app: &mut App) -> Transition {
        self.selected_game()
            .map_or(Transition::Stay, |game| show_game(saved_game::watch, game, &self.open_game_id, app))
    }

    pub fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let row_count = self.listed_indices().len();
        match self.selection.handle_key(event, row_count) {
            ListAction::NothingToDo => {}
            ListAction::Left => self.step_table(false),
            ListAction::Right => self.step_table(true),
            ListAction::Enter => return self.watch_selected_game(app),
            ListAction::OtherKey if event.key.code == NEXT_CHOICE_KEY => self.step_table(true),
            ListAction::OtherKey => {
                let transition = self
                    .selected_game()
                    .and_then(|game| handle_game_key(event.key.code, game, &self.open_game_id, app));
                return transition.unwrap_or_else(|| list::handle_back_or_quit(event, app));
            }
        }
        Transition::Stay
    }

    pub fn handle_click(&mut self, click: &Click, app: &mut App) -> Transition {
        if let Click::Row { index, .. } = *click
            && self.selection.handle_click(index) == ListAction::Enter
        {
            return self.watch_selected_game(app);
        }
        Transition::Stay
    }

    pub fn draw(&self, canvas: &mut Canvas, app: &App) {
        let Some(table) = self.current_table() else {
            let body = Tab::BestScores.page(&EMPTY_TAB_KEYS, None, app).draw(canvas);
            if self.loading.is_some() {
                draw_notes(canvas, body.inset(1, 0), &[Note::new(LOADING_MESSAGE, Tone::Dim)]);
                return;
            }
            if app.store.records().games.iter().any(|game| game.source.is_some_and(Source::is_match)) {
                let advice = "Your imported matches are under Progress and All games. Only games that are played \
                    for a score or a time are ranked here.";
                draw_empty_state(canvas, body, "Matches have no best scores", advice);
                return;
            }
            let advice = "Score some points without hints to set your first score. In a race such as \
                Sprint, you must reach the goal.";
            draw_no_games(canvas, body, "No scores yet", advice);
            return;
        };
        let keys = [("enter", "watch"), NEXT_MODE_HINT, NEXT_TAB_HINT, ("v", "review"), ("s", "share")];
        let body = Tab::BestScores.page(&keys, Some(&table.title), app).draw(canvas);
        let (mut free, pane) = DetailsPane::split(body);
        let now = (app.local_time)();
        let headings = score_column_headings(table.table());

        if free.height >= MIN_ROWS_FOR_EXTRAS && free.width >= MIN_COLUMNS_FOR_EXTRAS {
            let below_tiles = draw_stat_tiles(canvas, free, &table.tiles(&now), None);
            let (table_area, last_row) = below_tiles.split_bottom(1);
            draw_explanation(canvas, last_row.inset(1, 0), table.table());
            free = table_area;
        }
        self.fit_list_to(free.height);

        let [result, lines, secondary, pps_or_level] = headings.map(Column::right);
        let columns = [
            Column::right("#"),
            result,
            Column::flexible(""),
            lines.optional(),
            secondary.optional(),
            pps_or_level.optional(),
            Column::right("DATE").optional(),
        ];
        let rows = self.listed_indices().into_iter().map(|index| table.row(index, &now)).collect();
        self.selection.list(rows).with_columns(&columns).draw(canvas, free);
        if let Some(pane) = pane
            && let Some(game) = self.selected_game()
        {
            self.details.draw(canvas, pane, game, &self.open_game_id, app);
        }
    }
}

/// Explains the column of faults, or a score that is not the one which the other program gave the game.
fn draw_explanation(canvas: &mut Canvas, row: Rect, table: ScoreTable) {
    let explanation = if score_column_headings(table).contains(&"FAULTS") {
        "Faults are needless key presses.".to_owned()
    } else if table.ranks_by_substitute_score() {
        format!("{SCORED_BY_OUR_RULES}, not the site's.")
    } else {
        return;
    };
    canvas.draw_right_aligned(row, 0, &explanation, canvas.tone_style(Tone::Dim));
}

pub fn help() -> ScreenHelp {
    let summary = "Your best games for each combination of rules and mode. A race is ranked by time, and \
        other games by score. Games with hints, with no points, on a board that you chose or against another \
        person do not count.";
    let keys = [
        ("↑↓", "choose a game"),
        ("m ←→", "change the rules and mode"),
        ("enter", "watch the game"),
        ("v", "have the coach review its moves"),
        ("s", "share it"),
        IMPORT_HELP,
        ("tab", "go to the next tab"),
        ("esc", "go back"),
    ];
    ScreenHelp::new(Tab::BestScores.title(), summary, &keys).with_terms(&[
        TYPICAL,
        terms::PPS,
        terms::FINESSE,
        RESUMED,
        IMPORTED,
    ])
}
