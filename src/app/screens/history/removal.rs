//! The question that is asked before an imported game is removed from History.

use super::dates::format_day_and_time;
use crate::app::App;
use crate::app::screens::question::Question;
use crate::app::screens::selection::Selection;
use crate::store::Record;
use crate::support::text::{count_with_noun, printable};
use crate::view::Tone;

/// A question whose answers are the games to remove.
pub type RemovalQuestion = Question<Vec<Record>>;

/// Returns the question whether to remove `game`, which must be imported. For a round it also offers the
/// whole match.
pub fn ask_about(game: &Record, app: &App) -> RemovalQuestion {
    let mut description = game.score_table().title();
    if let Some(round) = game.round {
        description += &format!(", round {round}");
    }
    if let Some(opponent) = &game.human_opponent {
        description += &format!(" vs {}", printable(opponent));
    }
    let date = format_day_and_time(game.date, &(app.local_time)());

    let noun = if game.round.is_some() { "round" } else { "game" };
    let mut answers =
        vec![("Keep it".to_owned(), None), (format!("Remove this {noun}"), Some(vec![game.clone()]))];
    let rounds = app.store.records().rounds_of_same_match(game);
    if rounds.len() > 1 {
        answers.push((format!("Remove the whole match ({} rounds)", rounds.len()), Some(rounds)));
    }
    Question {
        title: "Remove",
        prompt: format!("Remove {description} ({date})?"),
        explanation:
            "It will no longer count in Progress or supply drills. Your own file is not touched, and \
            importing it again brings the game back."
                .to_owned(),
        answers,
        selection: Selection::default(),
    }
}

/// Removes imported games, and says so.
pub fn remove(games: Vec<Record>, app: &mut App) {
    app.notify(format!("Removed {} from History.", count_with_noun(games.len() as u32, "game")), Tone::Good);
    app.store.remove_imported_games(games);
}
