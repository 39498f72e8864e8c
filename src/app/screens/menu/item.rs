//! The items of the pause menu, with their labels and descriptions.
//!
//! The menu has two pages. On the main one the player chooses the rules, mode and level of the next game, or
//! opens another screen. The Coach page has the screens that help the player to improve.

use crate::app::screens::game_option::GameOption;
use crate::game::Mode;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuPage {
    Main,
    Coach,
}

/// One row of the menu.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuItem {
    /// Continues the paused game.
    Resume,
    Restart,
    /// Opens the list of earlier games that were left before their end, and can still be continued.
    UnfinishedGames,
    /// Shows a property of the next game, such as its mode, which Left and Right change.
    GameOption(GameOption),
    /// Opens the screen that sets up a match between two humans.
    PlayFriend,
    /// Leads to the Coach page.
    OpenCoachPage,
    /// Opens the high-score tables.
    Scores,
    /// Opens the list of all past games.
    Games,
    Settings,
    Help,
    Quit,

    // The items of the Coach page.
    /// Opens the lessons and other exercises.
    Train,
    /// Grades the moves of the latest game.
    Review,
    /// Has the player retry mistakes from their recent games.
    Drill,
    /// Charts the player's results over time.
    Progress,
    /// Has the built-in bot play a game.
    Demo,
    BackToMainPage,
}

impl MenuItem {
    pub const COACH_PAGE: [MenuItem; 6] = [
        MenuItem::Train,
        MenuItem::Review,
        MenuItem::Drill,
        MenuItem::Progress,
        MenuItem::Demo,
        MenuItem::BackToMainPage,
    ];

    /// Returns the items of the main page, whose options depend on the `mode` that is chosen for the next
    /// game.
    pub fn main_page(mode: &Mode, has_unfinished_games: bool) -> Vec<MenuItem> {
        let mut items = vec![MenuItem::Resume, MenuItem::Restart];
        if has_unfinished_games {
            items.push(MenuItem::UnfinishedGames);
        }
        let mut options = GameOption::for_mode(mode);
        if mode.is_versus() {
            // These choose the bot to play against, and the number of games that it takes to win the match.
            options.extend([GameOption::Opponent, GameOption::FirstTo]);
        }
        items.extend(options.into_iter().map(MenuItem::GameOption));
        items.extend([
            MenuItem::PlayFriend,
            MenuItem::OpenCoachPage,
            MenuItem::Scores,
            MenuItem::Games,
            MenuItem::Settings,
            MenuItem::Help,
            MenuItem::Quit,
        ]);
        items
    }

    /// Returns the page that this item is on.
    pub fn page(self) -> MenuPage {
        if MenuItem::COACH_PAGE.contains(&self) { MenuPage::Coach } else { MenuPage::Main }
    }

    /// Returns whether this item begins a group of related items, and so has an empty row above it if the
    /// window is tall enough. The game options form a group, of which `Rules` is the first.
    pub fn starts_group(self) -> bool {
        matches!(
            self,
            MenuItem::GameOption(GameOption::Rules) | MenuItem::PlayFriend | MenuItem::BackToMainPage
        )
    }

    pub fn label(self) -> &'static str {
        match self {
            MenuItem::Resume => "Resume",
            MenuItem::Restart => "Restart",
            MenuItem::UnfinishedGames => "Unfinished",
            MenuItem::GameOption(option) => option.into(),
            MenuItem::PlayFriend => "Play a friend",
            MenuItem::OpenCoachPage => "Coach",
            MenuItem::Scores => "Scores",
            MenuItem::Games => "Games",
            MenuItem::Settings => "Settings",
            MenuItem::Help => "Help",
            MenuItem::Quit => "Quit",
            MenuItem::Train => "Train",
            MenuItem::Review => "Review",
            MenuItem::Drill => "Drill",
            MenuItem::Progress => "Progress",
            MenuItem::Demo => "Demo",
            MenuItem::BackToMainPage => "Back",
        }
    }

    /// Returns the phrase that is shown under the menu while this item is selected, if it has one. A game
    /// option has none here, because its description depends on its value.
    pub fn description(self) -> Option<&'static str> {
        match self {
            MenuItem::UnfinishedGames => Some("go on with a game that you left"),
            MenuItem::PlayFriend => Some("here, or over a network"),
            MenuItem::OpenCoachPage => Some("train, review, drill, progress and demo"),
            MenuItem::Games => Some("watch, review or share any game"),
            MenuItem::Settings => Some("keys, handling and colours"),
            MenuItem::Train => Some("lessons, openers and more"),
            MenuItem::Review => Some("the mistakes of your last game"),
            MenuItem::Drill => Some("play your mistakes again"),
            MenuItem::Progress => Some("your games over time"),
            MenuItem::Demo => Some("watch the bot play the game that you have chosen"),
            MenuItem::Resume
            | MenuItem::Restart
            | MenuItem::GameOption(_)
            | MenuItem::Scores
            | MenuItem::Help
            | MenuItem::Quit
            | MenuItem::BackToMainPage => None,
        }
    }
}
