//! The pause menu, which is also the program's main menu.
//!
//! It opens over the game when the player presses the pause key or Esc, or when the game is interrupted. From
//! it the player resumes, chooses the rules and the mode of a new game, or opens another screen. Those screens
//! come back to the menu when they close. A second page has the features of the *coach*, which grades moves
//! and sets exercises.

mod item;

use crate::app::screens::demo::Demo;
use crate::app::screens::friend::MatchSetup;
use crate::app::screens::games::{GamesScreen, resumable_games};
use crate::app::screens::help::HelpScreen;
use crate::app::screens::list::{self, Nav};
use crate::app::screens::options::GameOption;
use crate::app::screens::progress::ProgressScreen;
use crate::app::screens::scores::ScoresScreen;
use crate::app::screens::settings::Settings;
use crate::app::screens::{Entrance, Next, saved_game, start_drill, start_training};
use crate::app::{App, Choice};
use crate::coach;
use crate::config::{Command, KeySet};
use crate::game::Setup;
use crate::replay::Recording;
use crate::store::{Record, Table};
use crate::terminal::{Code, KeyEvent};
use crate::view::{Canvas, ListRow, Page, Rect};
use item::{MenuItem, MenuPage};

/// The least height of a menu that has empty rows between its groups of items.
const MIN_HEIGHT_FOR_GAPS: i32 = 20;

/// What the play screen is to do after the menu has handled a key.
pub enum MenuAction {
    /// Close the menu and continue the game.
    Resume,
    /// Close the menu and start a new game.
    StartGame(Choice),
    /// Keep the menu open, and stay on it, open another screen over it, or quit.
    Navigate(Next),
}

/// What the menu needs to know about the game behind it.
struct OpenGame {
    id: String,
    /// The game's high-score table, on which the screens for scores and progress open.
    table: Table<'static>,
    is_over: bool,
    /// The position of a practice game whose board is not empty. Training offers it as a board to clear.
    practice_position: Option<Box<Setup>>,
}

impl OpenGame {
    fn new(recording: &Recording) -> OpenGame {
        let game = recording.game();
        let is_practice = game.mode.sandbox;
        let practice_position = if is_practice && !game.board.stack().is_empty() {
            Some(Box::new(game.position(recording.replay.setup.seed)))
        } else {
            None
        };
        OpenGame {
            id: recording.replay.id.clone().unwrap_or_default(),
            table: Table::without_friend(&recording.replay),
            is_over: recording.round.is_over(),
            practice_position,
        }
    }
}

pub struct PauseMenu {
    /// The options that the player has chosen for the next game. They take effect only if that game is started.
    /// Its rules may not support its mode: see [`PauseMenu::shown_choice`].
    pending_choice: Choice,
    open_game: OpenGame,
    /// The selected item, which also determines the page. It is not an index, because an item may be added above
    /// it when the list of saved games has finished loading.
    selected: MenuItem,
}

impl PauseMenu {
    /// Creates the menu over the game in `recording`, with its options set to `choice`.
    pub fn new(choice: Choice, recording: &Recording) -> PauseMenu {
        PauseMenu { pending_choice: choice, open_game: OpenGame::new(recording), selected: MenuItem::Resume }
    }

    /// Returns the game that would be started. If the chosen rules do not support the chosen mode, it has others
    /// that do. The chosen ones are remembered, so that they come back when the player steps to another mode.
    fn shown_choice(&self) -> Choice {
        self.pending_choice.suited()
    }

    fn unfinished_game_count(&self, app: &App) -> usize {
        resumable_games(&self.open_game.id, app).count()
    }

    /// Returns the items of the current page.
    fn items(&self, app: &App) -> Vec<MenuItem> {
        match self.selected.page() {
            MenuPage::Main => {
                let has_unfinished_games = self.unfinished_game_count(app) > 0;
                MenuItem::main_page(self.pending_choice.mode, has_unfinished_games)
            }
            MenuPage::Coach => MenuItem::COACH_PAGE.to_vec(),
        }
    }

    pub fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> MenuAction {
        let items = self.items(app);
        let action = list::navigate_among(event, &mut self.selected, &items);
        match action {
            Nav::Enter => self.activate_selected(app),
            Nav::Left | Nav::Right => {
                if let MenuItem::GameOption(option) = self.selected {
                    self.step_option(option, action == Nav::Right);
                }
                MenuAction::Navigate(Next::Stay)
            }
            Nav::Other => self.handle_shortcut(event, app),
            Nav::Nothing => MenuAction::Navigate(Next::Stay),
        }
    }

    /// Changes an option to its next value if `forward` is true, or else to its previous value.
    fn step_option(&mut self, option: GameOption, forward: bool) {
        if option == GameOption::Level {
            // The range of levels depends on the rules, so those that are shown must become the chosen ones.
            self.pending_choice = self.shown_choice();
        }
        option.step(&mut self.pending_choice, forward);
    }

    /// Handles a key that acts in the same way whichever item of the page is selected.
    fn handle_shortcut(&mut self, event: KeyEvent, app: &App) -> MenuAction {
        let command = app.command(event.key);
        if self.selected.page() == MenuPage::Coach && event.key.code == Code::Esc {
            self.selected = MenuItem::OpenCoachPage;
            MenuAction::Navigate(Next::Stay)
        } else if command == Some(Command::Pause) {
            MenuAction::Resume
        } else if command == Some(Command::Restart) {
            MenuAction::StartGame(self.pending_choice)
        } else {
            MenuAction::Navigate(list::leave(event, app))
        }
    }

    /// Handles Enter.
    fn activate_selected(&mut self, app: &mut App) -> MenuAction {
        let choice = self.shown_choice();
        let open_game = &self.open_game;
        let transition = match self.selected {
            MenuItem::Resume => return MenuAction::Resume,
            MenuItem::Restart | MenuItem::GameOption(_) => return MenuAction::StartGame(self.pending_choice),
            MenuItem::UnfinishedGames => Next::push(GamesScreen::unfinished(&open_game.id)),
            MenuItem::PlayFriend => {
                app.match_plan.follow(choice, &app.config);
                Next::push(MatchSetup::new())
            }
            MenuItem::OpenCoachPage => {
                self.selected = MenuItem::Train;
                Next::Stay
            }
            MenuItem::Scores => Next::push(ScoresScreen::new(open_game.table, app)),
            MenuItem::Games => Next::push(GamesScreen::all(&open_game.id)),
            MenuItem::Settings => Next::push(Settings::new(KeySet::OnePlayer, choice.rules)),
            MenuItem::Help => Next::push(HelpScreen::new(choice.rules)),
            MenuItem::Quit => Next::Quit,
            MenuItem::Train => {
                let start = match open_game.practice_position.clone() {
                    Some(position) => Entrance::ListWithBoard(position),
                    None => Entrance::List,
                };
                Next::push(start_training(start, app))
            }
            MenuItem::Review => self.review_latest_game(app),
            MenuItem::Drill => Next::push(start_drill(None, app)),
            MenuItem::Progress => Next::push(ProgressScreen::open(open_game.table, app)),
            MenuItem::Demo => match coach::check(choice.rules) {
                Ok(()) => Next::push(Demo::new(choice, app)),
                Err(error) => Next::refused(error.to_string(), app),
            },
            MenuItem::BackToMainPage => {
                self.selected = MenuItem::OpenCoachPage;
                Next::Stay
            }
        };
        MenuAction::Navigate(transition)
    }

    fn review_latest_game(&self, app: &mut App) -> Next {
        // Reviewing the paused game would reveal its board and its next pieces, which the pause hides.
        let is_paused_game = |game: &Record| game.id == self.open_game.id && !self.open_game.is_over;
        let mut latest_first = app.store.records().games.iter().rev();
        match latest_first.find(|game| coach::can_review(game) && !is_paused_game(game)) {
            Some(game) => saved_game::review(&game.id, app),
            None => Next::refused("There is no game to review yet.", app),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, app: &App) {
        let mut page = Page::new(self.title(), &[]);
        for item in self.items(app) {
            if item.starts_group() && area.height >= MIN_HEIGHT_FOR_GAPS {
                page.rows.push(ListRow::blank());
            }
            page.add(self.item_row(item, app), item == self.selected);
        }
        page.notes = self.notes();
        page.draw(canvas, area);
    }

    fn title(&self) -> &'static str {
        match self.selected.page() {
            MenuPage::Coach => "COACH",
            MenuPage::Main if self.open_game.is_over => "MENU",
            MenuPage::Main => "PAUSED",
        }
    }

    fn item_row(&self, item: MenuItem, app: &App) -> ListRow {
        if let MenuItem::GameOption(option) = item {
            let is_selected = item == self.selected;
            list::choice_row(item.label(), &option.value(self.shown_choice()), is_selected)
        } else if item == MenuItem::UnfinishedGames {
            // The number lines up with the values of the options, but cannot be changed.
            let shows_arrows = false;
            list::choice_row(item.label(), &self.unfinished_game_count(app).to_string(), shows_arrows)
        } else if item == MenuItem::Resume && self.open_game.is_over {
            ListRow::new("Back", "")
        } else {
            ListRow::new(item.label(), "")
        }
    }

    /// Returns the lines under the items, which describe the selected one.
    fn notes(&self) -> Vec<String> {
        if let MenuItem::GameOption(option) = self.selected
            && let Some(description) = option.description(self.shown_choice())
        {
            return vec![description, "Enter starts it.".to_owned()];
        }
        self.selected.description().into_iter().map(str::to_owned).collect()
    }
}
