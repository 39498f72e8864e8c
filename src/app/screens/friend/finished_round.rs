//! What the two people in a match can do with a round (one game of the match) that is over: watch its replay,
//! or open a review, which grades its moves.

use crate::app::context::App;
use crate::app::hud::{MatchHud, keys};
use crate::app::screens::coach_analysis::start_review;
use crate::app::screens::screen::Transition;
use crate::app::screens::watch::WatchScreen;
use crate::config::Command;
use crate::replay::Recording;
use crate::view::{LegendEntry, LocalPlayers, legend};

/// Opens the replay or the review of `round` if `command` asks for one, and ignores any other command.
pub fn handle_command(command: Command, round: &Recording, app: &mut App) -> Transition {
    if command == Command::WatchReplay {
        // The viewer of a replay can normally *take over*, which starts a practice game from the moment
        // shown. That closes every screen and so would end the match.
        Transition::Push(WatchScreen::open_without_takeover(round.to_replay_with_result(), app))
    } else if command == Command::ReviewGame {
        Transition::push(start_review(round.to_replay_with_result(), app))
    } else {
        Transition::Stay
    }
}

/// Returns whether `round` has won the match for one of the `local_players`.
pub fn is_celebrated(round: &Recording, local_players: LocalPlayers) -> bool {
    let Some(mut match_hud) = MatchHud::new(&round.replay, &round.round) else { return false };
    match_hud.local_players = local_players;
    match_hud.is_celebrated()
}

/// Returns the answers to the question whether to go on, so that nobody is surprised that "no" quits the
/// program.
pub fn answer_legend() -> Vec<LegendEntry> {
    legend(&[("y", "go on"), ("n", "quit")])
}

/// Returns the other keys to list with the round's result, with what each of them does.
pub fn key_legend(app: &App) -> Vec<LegendEntry> {
    let review_key = keys::key_label(&[Command::ReviewGame], app);
    let watch_key = keys::key_label(&[Command::WatchReplay], app);
    legend(&[(&review_key, "review"), (&watch_key, "watch"), ("esc", "menu")])
}
