//! The features that the menu lists under Versus, Learn and History, and how each of them is opened.

use super::current_game::CurrentGame;
use crate::app::screens::demo::DemoScreen;
use crate::app::screens::friend::{MatchKind, MatchSetupScreen};
use crate::app::screens::history::{self, HistoryStart};
use crate::app::screens::{TrainingStart, Transition, saved_game, start_drill, start_training};
use crate::app::{App, GameChoice};
use crate::coach;
use crate::store::Record;
use crate::view::{Note, Tone};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    /// A match against a bot, which is set up inside the menu.
    Computer,
    FriendAtKeyboard,
    Host,
    Join,
    Course,
    Training,
    Review,
    Drill,
    Demo,
    Progress,
    BestScores,
    UnfinishedGames,
    AllGames,
}

impl Destination {
    pub fn label(self) -> &'static str {
        match self {
            Destination::Computer => "Play the computer",
            Destination::FriendAtKeyboard => "A friend at this keyboard",
            Destination::Host => "Host a match",
            Destination::Join => "Join a match",
            Destination::Course => "Course",
            Destination::Training => "Training",
            Destination::Review => "Review",
            Destination::Drill => "Drill",
            Destination::Demo => "Demo",
            Destination::Progress => "Progress",
            Destination::BestScores => "Best scores",
            Destination::AllGames => "All games",
            Destination::UnfinishedGames => "Unfinished games",
        }
    }

    /// Returns the sentence under the label. `solo_choice` is the game that the demo would play.
    pub fn sentence(self, solo_choice: GameChoice) -> String {
        let sentence = match self {
            Destination::Computer => "Choose the computer's level, from 1 to 10.",
            Destination::FriendAtKeyboard => "Play side by side, each with your own keys.",
            Destination::Host => "Invite a friend who is at another computer.",
            Destination::Join => "Enter the address and code that a friend sent.",
            Destination::Course => "Short lessons teach the game from the start.",
            Destination::Training => "Practise openers, perfect clears and other skills.",
            Destination::Review => "The coach grades every move of your last game.",
            Destination::Drill => "Retry the mistakes from your recent games.",
            Destination::Demo if !solo_choice.rules.has_coach() => {
                return format!("The computer cannot play {} rules.", solo_choice.rules.title);
            }
            Destination::Demo => return format!("Watch the computer play {}.", solo_choice.title()),
            Destination::Progress => "Charts show whether you are getting better.",
            Destination::BestScores => "See your top results in each kind of game.",
            Destination::AllGames => "Watch, review or share any game you played.",
            Destination::UnfinishedGames => "Carry on with a game that you left earlier.",
        };
        sentence.to_owned()
    }

    /// Returns the short text at the right of the label, such as a number of games. It is usually empty.
    pub fn remark(self, current_game: &CurrentGame, app: &App) -> Note {
        let text = if self == Destination::AllGames {
            format!("{} saved", app.store.records().games.len())
        } else if self == Destination::UnfinishedGames {
            format!("{} to resume", current_game.other_unfinished_game_count(app))
        } else {
            String::new()
        };
        Note::new(text, Tone::Dim)
    }

    /// Opens this destination's screen, or says why that is not possible. Returns `None` for
    /// [`Destination::Computer`], which has no screen of its own.
    pub fn open(
        self,
        current_game: &CurrentGame,
        solo_choice: GameChoice,
        app: &mut App,
    ) -> Option<Transition> {
        let open_history =
            |start, app: &mut App| history::open(start, current_game.table, &current_game.id, app);
        let transition = match self {
            Destination::Computer => return None,
            Destination::FriendAtKeyboard => set_up_match(MatchKind::OneKeyboard, solo_choice, app),
            Destination::Host => set_up_match(MatchKind::Host, solo_choice, app),
            Destination::Join => set_up_match(MatchKind::Join, solo_choice, app),
            Destination::Course => Transition::push(start_training(TrainingStart::Course, app)),
            Destination::Training => {
                let practice_position = current_game.practice_position.clone();
                let start = practice_position.map_or(TrainingStart::Skills, TrainingStart::ListWithBoard);
                Transition::push(start_training(start, app))
            }
            Destination::Review => review_latest_game(current_game, app),
            Destination::Drill => {
                // From here a drill is not limited to one category.
                let category_of_mistake = None;
                Transition::push(start_drill(category_of_mistake, app))
            }
            // The bot that plays the demo supports the same rules as the coach.
            Destination::Demo if !solo_choice.rules.has_coach() => {
                Transition::stay_with_notice("Choose other rules under New game to see a demo.", app)
            }
            Destination::Demo => Transition::push(DemoScreen::new(solo_choice, app)),
            Destination::Progress => open_history(HistoryStart::Progress, app),
            Destination::BestScores => open_history(HistoryStart::BestScores, app),
            Destination::AllGames => open_history(HistoryStart::AllGames, app),
            Destination::UnfinishedGames => open_history(HistoryStart::UnfinishedGames, app),
        };
        Some(transition)
    }
}

fn set_up_match(kind: MatchKind, solo_choice: GameChoice, app: &mut App) -> Transition {
    app.match_plan.adopt_solo_choice(solo_choice, &app.config);
    Transition::push(MatchSetupScreen::for_kind(kind))
}

fn review_latest_game(current_game: &CurrentGame, app: &mut App) -> Transition {
    // Reviewing the paused game would reveal its board and its next pieces, which the pause hides.
    let is_paused_game = |game: &Record| game.id == current_game.id && !current_game.is_over;
    let mut latest_first = app.store.records().games.iter().rev();
    match latest_first.find(|game| coach::is_reviewable_game(game) && !is_paused_game(game)) {
        Some(game) => saved_game::review(&game.id, app),
        None => Transition::stay_with_notice("There is no game to review yet.", app),
    }
}
