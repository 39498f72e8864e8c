//! The screen that lists past games, the latest first, each with its date, rules, mode and result.
//!
//! Two items of the pause menu open it: "Games" lists all games and can filter them, and "Unfinished" lists
//! those that can be resumed. The selected game can be watched, resumed, reviewed (to have its moves graded)
//! or shared (copied as a fumen), each on a screen of its own. Esc goes back to the menu.
//!
//! A [`Record`] is the saved summary of one game. Its ending is [`Ending::Quit`] if the game is unfinished.
//! The *open* game is the one that the player paused in order to get here.

use super::list::{self, ListAction};
use super::{Screen, Transition, saved_game};
use crate::app::App;
use crate::game::Mode;
use crate::store::{Ending, PROTECTED_UNFINISHED_GAME_COUNT, Record};
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{Canvas, ListPage, ListRow, Tone};

/// The number of rows that are formatted on each side of the selected one. It is more than a page can show,
/// and saves formatting thousands of games for every frame.
const ROWS_AROUND_SELECTION: usize = 40;

/// Which games the screen lists.
enum Listing {
    All(Filter),
    /// The games that can be resumed.
    Unfinished,
}

/// The player's choice of which games to leave out of the list of all games.
#[derive(Default)]
struct Filter {
    /// The only mode that is listed, or `None` to list every mode.
    mode: Option<&'static Mode>,
    /// Whether to leave out the games that the player left by restarting.
    hides_restarts: bool,
}

impl Filter {
    fn is_active(&self) -> bool {
        self.mode.is_some() || self.hides_restarts
    }

    fn accepts(&self, game: &Record) -> bool {
        let has_wanted_mode = self.mode.is_none_or(|mode| mode.name == game.mode);
        let is_hidden_restart = self.hides_restarts && game.was_ended_by_restart();
        has_wanted_mode && !is_hidden_restart
    }

    /// Moves on to the next mode that occurs in `games`. After the last, every mode is listed again.
    fn select_next_mode(&mut self, games: &[Record]) {
        let current_index = Mode::ALL.iter().position(|&mode| Some(mode) == self.mode);
        let next_index = current_index.map_or(0, |index| index + 1);
        let mut later_modes = Mode::ALL.into_iter().skip(next_index);
        self.mode = later_modes.find(|mode| games.iter().any(|game| game.mode == mode.name));
    }

    /// Returns the rows above the list, which show each setting after the key that changes it.
    fn heading(&self) -> Vec<ListRow> {
        let mode = format!("m mode: {}", self.mode.map_or("all", |mode| mode.name));
        let restarts = format!("r restarts: {}", if self.hides_restarts { "hidden" } else { "shown" });
        vec![ListRow::text(format!("{mode:20}{restarts}"), Tone::Dim), ListRow::blank()]
    }
}

/// Returns the unfinished games that can be resumed, the latest first, apart from the one that is open.
pub fn resumable_games<'a>(open_game_id: &'a str, app: &'a App) -> impl Iterator<Item = &'a Record> {
    // Resuming a game needs its replay. Old replays are deleted to save space, except for those of the latest
    // `PROTECTED_UNFINISHED_GAME_COUNT` unfinished games, so only those games are offered.
    let latest_unfinished = app.store.records().unfinished().take(PROTECTED_UNFINISHED_GAME_COUNT);
    latest_unfinished.filter(move |game| game.id != open_game_id)
}

fn game_row(game: &Record) -> ListRow {
    // The title of a game's high-score table names its rules and mode.
    let label = format!("{}  {}", game.local_date_and_time(), game.score_table().title());
    // If the player restarts during a long game, it is saved as unfinished in case the key was pressed by
    // accident. Only the `restarted` flag then tells it from a game that they quit.
    let ending = if game.restarted { "restarted".to_owned() } else { game.ending.to_string() };
    ListRow::new(label, format!("{}  {ending:10}", game.format_result()))
}

pub struct GamesScreen {
    listing: Listing,
    /// The id of the game from whose pause menu this screen was opened.
    open_game_id: String,
    selected_row: usize,
}

impl GamesScreen {
    /// Creates the list of all games. `open_game_id` is the id of the game behind the pause menu.
    pub fn all(open_game_id: &str) -> GamesScreen {
        GamesScreen::new(Listing::All(Filter::default()), open_game_id)
    }

    /// Creates the list of games that can be resumed, apart from the one behind the pause menu.
    pub fn unfinished(open_game_id: &str) -> GamesScreen {
        GamesScreen::new(Listing::Unfinished, open_game_id)
    }

    fn new(listing: Listing, open_game_id: &str) -> GamesScreen {
        GamesScreen { listing, open_game_id: open_game_id.to_owned(), selected_row: 0 }
    }

    /// Returns the games in the list, the latest first.
    fn listed_games<'a>(&'a self, app: &'a App) -> Box<dyn Iterator<Item = &'a Record> + 'a> {
        match &self.listing {
            Listing::All(filter) => {
                let latest_first = app.store.records().games.iter().rev();
                Box::new(latest_first.filter(|game| filter.accepts(game)))
            }
            Listing::Unfinished => Box::new(resumable_games(&self.open_game_id, app)),
        }
    }

    fn resume(&self, game: &Record, app: &mut App) -> Transition {
        if game.id == self.open_game_id {
            // This game is already loaded, and its pause menu is the previous screen.
            Transition::Back
        } else if game.can_resume() {
            saved_game::resume(&game.id, app)
        } else if game.ending == Ending::Quit {
            // Only a network game can be unfinished and yet not resumable.
            Transition::stay_with_notice("A round over a network cannot be resumed.", app)
        } else {
            Transition::stay_with_notice("That game is over.", app)
        }
    }

    fn review(&self, game: &Record, app: &mut App) -> Transition {
        let is_unfinished = game.ending == Ending::Quit;
        if game.id == self.open_game_id && is_unfinished {
            return Transition::stay_with_notice("That game is still being played.", app);
        }
        saved_game::review(&game.id, app)
    }

    /// Applies a key that changes the filter. Returns `false` for any other key, or if the list has no
    /// filter.
    fn handle_filter_key(&mut self, code: KeyCode, app: &App) -> bool {
        let Listing::All(filter) = &mut self.listing else { return false };
        match code {
            KeyCode::Char('m') => filter.select_next_mode(&app.store.records().games),
            KeyCode::Char('r') => filter.hides_restarts = !filter.hides_restarts,
            _ => return false,
        }
        self.selected_row = 0;
        true
    }
}

impl Screen for GamesScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let game_count = self.listed_games(app).count();
        let action = list::navigate(event, &mut self.selected_row, game_count);
        if action == ListAction::OtherKey && self.handle_filter_key(event.key.code, app) {
            return Transition::Stay;
        }
        let Some(game) = self.listed_games(app).nth(self.selected_row).cloned() else {
            // The list is empty, so only the keys that leave the screen do anything.
            return if action == ListAction::OtherKey {
                list::handle_back_or_quit(event, app)
            } else {
                Transition::Stay
            };
        };
        match action {
            ListAction::Enter => match self.listing {
                Listing::All(_) => saved_game::watch(&game.id, app),
                Listing::Unfinished => self.resume(&game, app),
            },
            ListAction::Right => self.resume(&game, app),
            ListAction::OtherKey => match event.key.code {
                KeyCode::Char('v') => self.review(&game, app),
                KeyCode::Char('s') => saved_game::share(&game.id, app),
                _ => list::handle_back_or_quit(event, app),
            },
            ListAction::Left | ListAction::NothingToDo => Transition::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let mut page = match &self.listing {
            Listing::All(filter) => ListPage {
                heading: filter.heading(),
                ..ListPage::new("GAMES", &["enter watch", "right resume", "v review", "s share", "esc back"])
            },
            Listing::Unfinished => {
                ListPage::new("UNFINISHED", &["enter resume", "v review", "s share", "esc back"])
            }
        };
        let first_row = self.selected_row.saturating_sub(ROWS_AROUND_SELECTION);
        let nearby_games = self.listed_games(app).skip(first_row).take(2 * ROWS_AROUND_SELECTION);
        page.rows = nearby_games.map(game_row).collect();

        if page.rows.is_empty() {
            let is_filtered = matches!(&self.listing, Listing::All(filter) if filter.is_active());
            page.draw_empty(canvas, if is_filtered { "No such game." } else { "No games yet." });
        } else {
            page.selected = Some(self.selected_row - first_row);
            page.draw(canvas, ListPage::default_area(canvas));
        }
    }
}
