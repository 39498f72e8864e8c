//! The All games tab, which lists the saved games with the latest first.
//!
//! Enter resumes the selected game if it is unfinished, and otherwise plays it back. The game can also be
//! reviewed (to have its moves graded) or shared, and an imported one can be removed. Left and Right narrow
//! the list to the unfinished games or to one mode, which may be a mode of another program that games were
//! imported from.

use std::collections::HashSet;

use jiff::Zoned;
use strum::VariantArray;

use super::dates::format_day_and_time;
use super::game_details::{DetailsPane, describe_ending, describe_result};
use super::layout::{draw_empty_state, draw_no_games};
use super::{
    EMPTY_TAB_KEYS, IMPORT_HELP, IMPORTED, NEXT_CHOICE_KEY, NEXT_MODE_HINT, Tab, handle_game_key,
    is_being_played,
};
use crate::app::App;
use crate::app::screens::list::{self, ListAction};
use crate::app::screens::selection::{NEXT_TAB_HINT, Selection};
use crate::app::screens::{ScreenHelp, Term, Transition, saved_game, terms};
use crate::game::Mode;
use crate::replay::Source;
use crate::store::{PROTECTED_UNFINISHED_GAME_COUNT, Record};
use crate::support::names::adjacent_index;
use crate::support::text::{count_with_noun, printable};
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{
    Canvas, Click, Column, Note, Rect, Row, RowAlignment, Tone, draw_key_row, first_that_fits, legend,
    text_width, truncate,
};

/// The headings are padded to the usual width of their columns, so that those do not move as the list
/// scrolls.
const COLUMNS: [Column; 5] = [
    Column::flexible("GAME"),
    Column::right("  RESULT"),
    Column::left("ENDING      ").optional(),
    Column::right("           DATE").optional(),
    Column::right("LINES").optional(),
];
/// The number of [`COLUMNS`] in a narrow list, and in one of the usual width.
const NARROW_COLUMN_COUNT: usize = 2;
const USUAL_COLUMN_COUNT: usize = 4;
/// The least width of a list that has the column of endings, and of one that has every column.
const MIN_COLUMNS_FOR_ENDINGS: i32 = 44;
const MIN_COLUMNS_FOR_LINES: i32 = 90;
/// The least height of the tab that has an empty row between the summary and the list.
const MIN_ROWS_FOR_GAP: i32 = 14;

const UNFINISHED: Term =
    Term { name: "Unfinished", meaning: "You left the game before it was over, and can carry on with it." };
const RESTARTED: Term = Term {
    name: "Restarted, given up",
    meaning: "You left the game to start another. One that is marked as restarted can still be resumed.",
};

/// Which games are listed.
#[derive(Clone, Copy, PartialEq)]
enum Filter {
    All,
    /// The games that can be resumed.
    Unfinished,
    /// The games of one mode that were played here.
    Mode(&'static Mode),
    /// The games of one mode of another program.
    Imported(Source),
}

impl Filter {
    /// Returns the filters that the player can step through, which leave out the modes that have no games.
    fn choices(games: &[Record]) -> Vec<Filter> {
        let own_modes = Mode::ALL.into_iter().map(Filter::Mode);
        let imported_modes = Source::VARIANTS.iter().copied().map(Filter::Imported);
        let played_modes =
            own_modes.chain(imported_modes).filter(|mode| games.iter().any(|game| mode.admits(game)));
        [Filter::All].into_iter().chain(played_modes).chain([Filter::Unfinished]).collect()
    }

    fn admits(self, game: &Record) -> bool {
        match self {
            Filter::All => true,
            Filter::Unfinished => game.can_resume(),
            Filter::Mode(mode) => game.mode == mode.name && !game.is_imported(),
            Filter::Imported(source) => game.source == Some(source),
        }
    }

    fn title(self) -> String {
        match self {
            Filter::All => "all modes".to_owned(),
            Filter::Unfinished => "only unfinished".to_owned(),
            Filter::Mode(mode) => format!("only {}", mode.name),
            Filter::Imported(source) => format!("only {}", source.title()),
        }
    }
}

/// Returns the unfinished games that can be resumed, the latest first, apart from the one that is open.
pub fn resumable_games<'a>(open_game_id: &'a str, app: &'a App) -> impl Iterator<Item = &'a Record> {
    // Resuming a game needs its replay. Old replays are deleted to save space, except for those of the latest
    // `PROTECTED_UNFINISHED_GAME_COUNT` unfinished games, so only those games are offered.
    let latest_unfinished = app.store.records().unfinished().take(PROTECTED_UNFINISHED_GAME_COUNT);
    latest_unfinished.filter(move |game| game.id != open_game_id)
}

pub struct AllGamesTab {
    filter: Filter,
    /// Whether to leave out the games that the player left by restarting.
    hides_restarts: bool,
    /// The id of the game from whose menu the screen was opened.
    open_game_id: String,
    selection: Selection,
    pub details: DetailsPane,
}

impl AllGamesTab {
    pub fn new(open_game_id: &str) -> AllGamesTab {
        AllGamesTab {
            filter: Filter::All,
            hides_restarts: false,
            open_game_id: open_game_id.to_owned(),
            selection: Selection::default(),
            details: DetailsPane::default(),
        }
    }

    pub fn show_only_unfinished(&mut self) {
        self.set_filter(Filter::Unfinished);
    }

    /// Lists every mode, and selects the game with this id.
    pub fn show_game(&mut self, game_id: &str, app: &App) {
        self.set_filter(Filter::All);
        let index = self.listed_games(app).iter().position(|game| game.id == game_id);
        self.selection = Selection::at(index.unwrap_or(0));
    }

    fn set_filter(&mut self, filter: Filter) {
        self.filter = filter;
        self.selection = Selection::default();
    }

    fn step_filter(&mut self, forward: bool, app: &App) {
        let choices = Filter::choices(&app.store.records().games);
        let index = choices.iter().position(|&choice| choice == self.filter).unwrap_or(0);
        self.set_filter(choices[adjacent_index(index, choices.len(), forward)]);
    }

    /// Returns the games that pass the filter, with any restarted ones, the latest first.
    fn filtered_games<'a>(&'a self, app: &'a App) -> Vec<&'a Record> {
        if self.filter == Filter::Unfinished {
            return resumable_games(&self.open_game_id, app).collect();
        }
        app.store.records().games.iter().rev().filter(|game| self.filter.admits(game)).collect()
    }

    /// Returns the games in the list, the latest first.
    fn listed_games<'a>(&'a self, app: &'a App) -> Vec<&'a Record> {
        let mut games = self.filtered_games(app);
        if self.hides_restarts {
            games.retain(|game| !game.was_ended_by_restart());
        }
        games
    }

    /// Keeps the selection within the list after games have been removed, and lists every mode if the chosen
    /// one has no games left.
    pub fn adjust_to_removal(&mut self, app: &App) {
        if !Filter::choices(&app.store.records().games).contains(&self.filter) {
            self.set_filter(Filter::All);
        }
        let last_index = self.listed_games(app).len().saturating_sub(1);
        self.selection.index = self.selection.index.min(last_index);
    }

    pub fn selected_game(&self, app: &App) -> Option<Record> {
        self.listed_games(app).get(self.selection.index).copied().cloned()
    }

    pub fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let game_count = self.listed_games(app).len();
        match self.selection.handle_key(event, game_count) {
            ListAction::NothingToDo => {}
            ListAction::Left => self.step_filter(false, app),
            ListAction::Right => self.step_filter(true, app),
            ListAction::Enter => return self.resume_or_watch(app),
            ListAction::OtherKey => return self.handle_other_key(event, app),
        }
        Transition::Stay
    }

    fn handle_other_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        match event.key.code {
            NEXT_CHOICE_KEY => self.step_filter(true, app),
            KeyCode::Char('u') => {
                self.set_filter(if self.filter == Filter::Unfinished {
                    Filter::All
                } else {
                    Filter::Unfinished
                });
            }
            KeyCode::Char('r') => {
                self.hides_restarts = !self.hides_restarts;
                self.selection = Selection::default();
            }
            code => {
                let selected_game = self.selected_game(app);
                let transition =
                    selected_game.and_then(|game| handle_game_key(code, &game, &self.open_game_id, app));
                return transition.unwrap_or_else(|| list::handle_back_or_quit(event, app));
            }
        }
        Transition::Stay
    }

    pub fn handle_click(&mut self, click: &Click, app: &App) -> Transition {
        if let Click::Row { index, .. } = *click
            && self.selection.handle_click(index) == ListAction::Enter
        {
            return self.resume_or_watch(app);
        }
        Transition::Stay
    }

    fn resume_or_watch(&self, app: &App) -> Transition {
        let Some(game) = self.selected_game(app) else { return Transition::Stay };
        if !game.can_resume() {
            saved_game::watch(&game.id, app)
        } else if game.id == self.open_game_id {
            // This game is already loaded, and its menu is the previous screen.
            Transition::Back
        } else {
            saved_game::resume(&game.id, app)
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, app: &App) {
        if app.store.records().games.is_empty() {
            let body = Tab::AllGames.page(&EMPTY_TAB_KEYS, None, app).draw(canvas);
            let advice = "Every game that you play is saved here, to watch again, review or share.";
            draw_no_games(canvas, body, "No games yet", advice);
            return;
        }
        let games = self.listed_games(app);
        let selected_game = games.get(self.selection.index);
        let body = Tab::AllGames
            .page(&keys(selected_game.copied(), &self.open_game_id), Some(&self.filter.title()), app)
            .draw(canvas);
        let (main_area, pane) = DetailsPane::split(body);
        let (summary_row, list_area) =
            main_area.split_top(if body.height >= MIN_ROWS_FOR_GAP { 2 } else { 1 });
        self.draw_summary(canvas, summary_row.inset(1, 0), &games, app);

        let Some(selected_game) = selected_game else {
            self.draw_no_matching_games(canvas, body.skip_rows(summary_row.height), app);
            return;
        };
        self.draw_list(canvas, list_area, &games, app);
        if let Some(pane) = pane {
            self.details.draw(canvas, pane, selected_game, &self.open_game_id, app);
        }
    }

    /// Draws the number of listed games, and the keys that filter them if there is room.
    fn draw_summary(&self, canvas: &mut Canvas, row: Rect, games: &[&Record], app: &App) {
        /// The columns that the keys take when their descriptions are longest.
        const FILTER_KEY_COLUMNS: i32 = 35;
        let mut summary = count_with_noun(games.len() as u64, "game");
        let resumable_ids: HashSet<&str> =
            resumable_games(&self.open_game_id, app).map(|game| game.id.as_str()).collect();
        let resumable_count = games.iter().filter(|game| resumable_ids.contains(game.id.as_str())).count();
        if self.filter == Filter::Unfinished {
            summary += " to resume";
        } else if resumable_count > 0 {
            summary += &format!(", {resumable_count} to resume");
        }
        canvas.draw_line(row, 0, &truncate(&summary, row.width), canvas.tone_style(Tone::Strong));

        let filter_keys = legend(&[
            ("u", if self.filter == Filter::Unfinished { "show every game" } else { "only unfinished" }),
            ("r", if self.hides_restarts { "show restarts" } else { "hide restarts" }),
        ]);
        let (summary_area, key_area) = row.split_right(FILTER_KEY_COLUMNS);
        if text_width(&summary) < summary_area.width {
            draw_key_row(canvas, key_area, &filter_keys, RowAlignment::Left);
        }
    }

    fn draw_no_matching_games(&self, canvas: &mut Canvas, area: Rect, app: &App) {
        let are_games_hidden = !self.filtered_games(app).is_empty();
        if are_games_hidden {
            draw_empty_state(
                canvas,
                area,
                "No games match",
                "Restarted games are hidden. Press r to show them.",
            );
        } else {
            // Only the modes that have games can be chosen, so this is the list of unfinished games.
            let advice = "A game that you leave before it is over waits here for you to resume it.";
            draw_empty_state(canvas, area, "No unfinished games", advice);
        }
    }

    fn draw_list(&self, canvas: &mut Canvas, area: Rect, games: &[&Record], app: &App) {
        let now = (app.local_time)();
        let is_narrow = area.width < MIN_COLUMNS_FOR_ENDINGS;
        let columns = if is_narrow {
            &COLUMNS[..NARROW_COLUMN_COUNT]
        } else if area.width < MIN_COLUMNS_FOR_LINES {
            &COLUMNS[..USUAL_COLUMN_COUNT]
        } else {
            &COLUMNS[..]
        };
        let list_for = |title_columns: i32| {
            let mut rows = Vec::with_capacity(games.len());
            for (index, game) in games.iter().enumerate() {
                // There may be thousands of games, so the rows that cannot be in view are left empty.
                let may_be_visible = index.abs_diff(self.selection.index) < area.height.max(0) as usize;
                let row = may_be_visible.then(|| game_row(game, title_columns, is_narrow, &now));
                rows.push(row.unwrap_or(Row::Item(Vec::new())));
            }
            self.selection.list(rows).with_columns(columns)
        };
        let title_columns = list_for(area.width).flexible_column_width(area.width);
        list_for(title_columns).draw(canvas, area);
    }
}

/// Returns what kind of game it is. An imported round also names the opponent, and leaves out the
/// mode if the text would otherwise be wider than `max_columns`.
fn game_title(game: &Record, max_columns: i32) -> String {
    // The title of a game's high-score table names its rules and mode.
    let table_title = game.score_table().title();
    let Some((source, opponent)) = game.source.zip(game.human_opponent.as_deref()) else {
        return table_title;
    };
    let (program, _mode) = source.program_and_mode();
    let against = format!("vs {}", printable(opponent));
    let titles = [format!("{table_title} {against}"), format!("{program} {against}"), against];
    first_that_fits(&titles.each_ref().map(String::as_str), max_columns).to_owned()
}

fn game_row(game: &Record, title_columns: i32, is_narrow: bool, now: &Zoned) -> Row {
    let mut title = game_title(game, title_columns);
    if is_narrow && game.can_resume() {
        title.insert_str(0, "▸ ");
    }
    Row::Item(vec![
        Note::new(title, if game.can_resume() { Tone::Warning } else { Tone::Plain }),
        describe_result(game),
        describe_ending(game),
        Note::new(format_day_and_time(game.date, now), Tone::Dim),
        Note::new(game.lines.to_string(), Tone::Dim),
    ])
}

fn keys(selected_game: Option<&Record>, open_game_id: &str) -> Vec<(&'static str, &'static str)> {
    let navigation = [NEXT_MODE_HINT, NEXT_TAB_HINT];
    let Some(game) = selected_game else { return navigation.to_vec() };
    if is_being_played(game, open_game_id) {
        return [&[("enter", "resume"), ("s", "share")][..], &navigation].concat();
    }
    let mut keys =
        vec![("enter", if game.can_resume() { "resume" } else { "watch" }), ("v", "review"), ("s", "share")];
    if game.is_imported() {
        keys.push(("x", "remove"));
    }
    keys.extend(navigation);
    if game.can_resume() {
        keys.push(("w", "watch"));
    }
    keys
}

pub fn help() -> ScreenHelp {
    let summary = "Every game that you have played or imported, with the latest first. You can resume an unfinished \
        game, and watch, review or share any game.";
    let keys = [
        ("↑↓", "choose a game"),
        ("enter", "resume it if it is unfinished, or else watch it"),
        ("w", "watch it"),
        ("v", "have the coach review its moves"),
        ("s", "share it as a file or a fumen"),
        ("x delete", "remove it from History, if it is imported"),
        ("m ←→", "list only one mode, or only unfinished games"),
        ("u", "list only unfinished games, or all again"),
        ("r", "hide or show restarted games"),
        IMPORT_HELP,
        ("tab", "go to the next tab"),
        ("esc", "go back"),
    ];
    ScreenHelp::new(Tab::AllGames.title(), summary, &keys).with_terms(&[
        UNFINISHED,
        RESTARTED,
        IMPORTED,
        terms::FUMEN,
    ])
}
