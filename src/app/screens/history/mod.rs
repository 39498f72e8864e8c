//! The History screen, which shows the player's progress, their best scores and all their games.

use super::Transition;
use super::games::GamesScreen;
pub use super::games::resumable_games;
use super::progress::ProgressScreen;
use super::scores::ScoresScreen;
use crate::app::App;
use crate::store::ScoreTable;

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
    match start {
        HistoryStart::Progress => Transition::push(ProgressScreen::open(table, app)),
        HistoryStart::BestScores => Transition::push(ScoresScreen::new(table, app)),
        HistoryStart::AllGames => Transition::push(GamesScreen::all(open_game_id)),
        HistoryStart::UnfinishedGames => Transition::push(GamesScreen::unfinished(open_game_id)),
    }
}
