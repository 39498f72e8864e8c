//! The pause menu, which is also the program's main menu.
//!
//! It opens over the game when the player presses the pause key or Esc, or when the game pauses by itself, as
//! on a loss of focus. From it the player resumes, chooses the rules, mode and options of a new game (a
//! [`GameChoice`]), or opens another screen. Those screens come back to the menu when they close. A second
//! page has the features of the *coach*, which grades moves and sets exercises.
//!
//! The `item` module lists the items of both pages, with their labels and descriptions.

mod item;

use crate::app::screens::demo::DemoScreen;
use crate::app::screens::friend::MatchSetupScreen;
use crate::app::screens::game_option::GameOption;
use crate::app::screens::games::{GamesScreen, resumable_games};
use crate::app::screens::help::HelpScreen;
use crate::app::screens::list::{self, ListAction};
use crate::app::screens::progress::ProgressScreen;
use crate::app::screens::scores::ScoresScreen;
use crate::app::screens::settings::SettingsScreen;
use crate::app::screens::{ScreenHelp, TrainingStart, Transition, saved_game, start_drill, start_training};
use crate::app::{App, GameChoice};
use crate::coach;
use crate::config::{Command, KeySet};
use crate::game::Setup;
use crate::replay::Recording;
use crate::store::{Record, ScoreTable};
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{Canvas, Click, ListPage, ListRow};
use item::{MenuItem, MenuPage};

/// The least height of a menu that has empty rows between its groups of items.
const MIN_HEIGHT_FOR_GAPS: i32 = 20;

/// What the play screen is to do after the menu has handled a key.
pub enum MenuAction {
    /// Close the menu and continue the game.
    Resume,
    /// Close the menu and start a new game.
    StartGame(GameChoice),
    /// Follow the [`Transition`]: stay on the menu, open another screen over it, go back, or quit.
    Navigate(Transition),
}

/// What the menu needs to know about the game behind it.
struct CurrentGame {
    /// The id under which the game is saved, or an empty string if it has none. The lists of saved games use
    /// it to tell this game from the others.
    id: String,
    /// The game's high-score table, on which the screens for scores and progress open.
    table: ScoreTable<'static>,
    is_over: bool,
    /// The position of a practice game whose board is not empty. Training offers it as a board to clear.
    practice_position: Option<Box<Setup>>,
}

impl CurrentGame {
    fn new(recording: &Recording) -> CurrentGame {
        let game = recording.game();
        let is_practice = game.mode.is_practice;
        let practice_position = if is_practice && !game.board.stack().is_empty() {
            Some(Box::new(game.to_practice_setup(recording.replay.setup.seed)))
        } else {
            None
        };
        CurrentGame {
            id: recording.replay.id.clone().unwrap_or_default(),
            // A game against a human has a table for that opponent, but this menu never opens over one.
            table: ScoreTable::without_human_opponent(&recording.replay),
            is_over: recording.round.is_over(),
            practice_position,
        }
    }
}

pub struct PauseMenu {
    /// The options that the player has chosen for the next game. They take effect only if that game is
    /// started. The chosen rules might not support the chosen mode: see [`PauseMenu::shown_choice`].
    pending_choice: GameChoice,
    current_game: CurrentGame,
    /// The selected item, which also determines the page. It is not an index, because an item may be added
    /// above it when the list of saved games has finished loading.
    selected: MenuItem,
}

impl PauseMenu {
    /// Creates the menu over the game in `recording`, with its options set to `choice`.
    pub fn new(choice: GameChoice, recording: &Recording) -> PauseMenu {
        PauseMenu {
            pending_choice: choice,
            current_game: CurrentGame::new(recording),
            selected: MenuItem::Resume,
        }
    }

    /// Returns the game that would be started. If the chosen rules do not support the chosen mode, rules that
    /// do are substituted. `pending_choice` keeps the chosen rules, so that they come back when the player
    /// steps to another mode.
    fn shown_choice(&self) -> GameChoice {
        self.pending_choice.with_compatible_rules()
    }

    fn unfinished_game_count(&self, app: &App) -> usize {
        resumable_games(&self.current_game.id, app).count()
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
        // This moves the selection, and returns what is left to do about any other key.
        let action = list::navigate_items(event, &mut self.selected, &items);
        match action {
            ListAction::Enter => self.activate_selected(app),
            ListAction::Left | ListAction::Right => {
                if let MenuItem::GameOption(option) = self.selected {
                    let forward = action == ListAction::Right;
                    self.step_option(option, forward);
                }
                MenuAction::Navigate(Transition::Stay)
            }
            ListAction::OtherKey => self.handle_shortcut(event, app),
            ListAction::NothingToDo => MenuAction::Navigate(Transition::Stay),
        }
    }

    /// Changes an option to its next value if `forward` is true, or else to its previous value.
    fn step_option(&mut self, option: GameOption, forward: bool) {
        if option == GameOption::Level {
            // The range of levels depends on the rules, so any substituted rules must become the chosen ones.
            self.pending_choice = self.shown_choice();
        }
        option.step(&mut self.pending_choice, forward);
    }

    /// Handles a key that acts in the same way whichever item of the page is selected.
    fn handle_shortcut(&mut self, event: KeyEvent, app: &App) -> MenuAction {
        let command = app.command_for(event.key);
        if self.selected.page() == MenuPage::Coach && event.key.code == KeyCode::Esc {
            self.selected = MenuItem::OpenCoachPage;
            MenuAction::Navigate(Transition::Stay)
        } else if command == Some(Command::Pause) {
            MenuAction::Resume
        } else if command == Some(Command::Restart) {
            MenuAction::StartGame(self.pending_choice)
        } else {
            MenuAction::Navigate(list::handle_back_or_quit(event, app))
        }
    }

    /// Handles Enter.
    fn activate_selected(&mut self, app: &mut App) -> MenuAction {
        let choice = self.shown_choice();
        let current_game = &self.current_game;
        let transition = match self.selected {
            MenuItem::Resume => return MenuAction::Resume,
            MenuItem::Restart | MenuItem::GameOption(_) => return MenuAction::StartGame(self.pending_choice),
            MenuItem::UnfinishedGames => Transition::push(GamesScreen::unfinished(&current_game.id)),
            MenuItem::PlayFriend => {
                // `match_plan` holds the options for a match against another person. Unless the player has
                // changed them, they take this menu's rules and level, if those rules suit a match.
                app.match_plan.adopt_solo_choice(choice, &app.config);
                Transition::push(MatchSetupScreen::new())
            }
            MenuItem::OpenCoachPage => {
                self.selected = MenuItem::Train;
                Transition::Stay
            }
            MenuItem::Scores => Transition::push(ScoresScreen::new(current_game.table, app)),
            MenuItem::Games => Transition::push(GamesScreen::all(&current_game.id)),
            MenuItem::Settings => Transition::push(SettingsScreen::new(KeySet::OnePlayer, choice.rules)),
            MenuItem::Help => Transition::push(HelpScreen::new(choice.rules)),
            MenuItem::Quit => Transition::Quit,
            MenuItem::Train => {
                let start = match current_game.practice_position.clone() {
                    Some(position) => TrainingStart::ListWithBoard(position),
                    None => TrainingStart::List,
                };
                Transition::push(start_training(start, app))
            }
            MenuItem::Review => self.review_latest_game(app),
            MenuItem::Drill => {
                // A drill has the player retry past mistakes. From here it is not limited to one category.
                let category_of_mistake = None;
                Transition::push(start_drill(category_of_mistake, app))
            }
            MenuItem::Progress => Transition::push(ProgressScreen::open(current_game.table, app)),
            // The bot that plays the demo supports the same rules as the coach.
            MenuItem::Demo => match coach::check_rules_are_supported(choice.rules) {
                Ok(()) => Transition::push(DemoScreen::new(choice, app)),
                Err(error) => Transition::stay_with_notice(error.to_string(), app),
            },
            MenuItem::BackToMainPage => {
                self.selected = MenuItem::OpenCoachPage;
                Transition::Stay
            }
        };
        MenuAction::Navigate(transition)
    }

    fn review_latest_game(&self, app: &mut App) -> Transition {
        // Reviewing the paused game would reveal its board and its next pieces, which the pause hides.
        let is_paused_game = |game: &Record| game.id == self.current_game.id && !self.current_game.is_over;
        let mut latest_first = app.store.records().games.iter().rev();
        match latest_first.find(|game| coach::is_reviewable_game(game) && !is_paused_game(game)) {
            Some(game) => saved_game::review(&game.id, app),
            None => Transition::stay_with_notice("There is no game to review yet.", app),
        }
    }

    pub fn handle_click(&mut self, _click: &Click, _app: &mut App) -> MenuAction {
        MenuAction::Navigate(Transition::Stay)
    }

    pub fn help(&self, _app: &App) -> ScreenHelp {
        ScreenHelp::new("Menu", "Starts a game, or opens another screen.", &[("enter", "select")])
    }

    pub fn draw(&self, canvas: &mut Canvas, app: &App) {
        let area = ListPage::default_area(canvas);
        let no_key_help = &[];
        let mut page = ListPage::new(self.title(), no_key_help);
        for item in self.items(app) {
            if item.starts_group() && area.height >= MIN_HEIGHT_FOR_GAPS {
                page.rows.push(ListRow::blank());
            }
            page.add(self.item_row(item, app), item == self.selected);
        }
        page.footnotes = self.notes();
        page.draw(canvas, area);
    }

    fn title(&self) -> &'static str {
        match self.selected.page() {
            MenuPage::Coach => "COACH",
            MenuPage::Main if self.current_game.is_over => "MENU",
            MenuPage::Main => "PAUSED",
        }
    }

    fn item_row(&self, item: MenuItem, app: &App) -> ListRow {
        if let MenuItem::GameOption(option) = item {
            // The selected option reads `< value >`, to show that Left and Right change it.
            let shows_arrows = item == self.selected;
            list::value_row(item.label(), &option.value_text(self.shown_choice()), shows_arrows)
        } else if item == MenuItem::UnfinishedGames {
            // The number lines up with the values of the options, but cannot be changed.
            let shows_arrows = false;
            list::value_row(item.label(), &self.unfinished_game_count(app).to_string(), shows_arrows)
        } else if item == MenuItem::Resume && self.current_game.is_over {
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
