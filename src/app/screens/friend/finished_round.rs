//! What the players of a match can do with a round that is over: watch its replay, or have the coach review it.

use crate::app::context::App;
use crate::app::hud::keys::label;
use crate::app::screens::screen::Next;
use crate::app::screens::thinking::start_review;
use crate::app::screens::watch::Watch;
use crate::config::Command;
use crate::replay::Recording;
use crate::view::{KeyHelp, legend};

/// Opens the replay or the review of `round` if `command` asks for one, and ignores any other command.
pub fn handle_command(command: Command, round: &Recording, app: &mut App) -> Next {
    if command == Command::Watch {
        Next::Push(Watch::only(round.sealed(), app))
    } else if command == Command::Review {
        Next::push(start_review(round.sealed(), app))
    } else {
        Next::Stay
    }
}

/// Returns the keys to list beside the board, with what each of them does.
pub fn key_legend(app: &App) -> Vec<KeyHelp> {
    let review_key = label(&[Command::Review], app);
    let watch_key = label(&[Command::Watch], app);
    legend(&[(&review_key, "review"), (&watch_key, "watch"), ("esc", "menu")])
}
