//! What two people can do with a round that is over.

use crate::app::context::App;
use crate::app::hud::keys::label;
use crate::app::screens::screen::Next;
use crate::app::screens::thinking::start_review;
use crate::app::screens::watch::Watch;
use crate::config::Command;
use crate::replay::Recording;
use crate::view::{KeyHelp, legend};

pub fn open(command: Command, round: &Recording, app: &mut App) -> Next {
    match command {
        Command::Watch => Next::Push(Watch::only(round.sealed(), app)),
        Command::Review => Next::push(start_review(round.sealed(), app)),
        _ => Next::Stay,
    }
}

pub fn keys_offered(app: &App) -> Vec<KeyHelp> {
    let [review, watch] = [Command::Review, Command::Watch].map(|command| label(&[command], app));
    legend(&[(&review, "review"), (&watch, "watch"), ("esc", "menu")])
}
