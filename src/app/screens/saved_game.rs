//! Opens a saved game, by its id, to watch, review, share or resume it.
//!
//! The game's replay (its setup and every input) is read on a worker thread, so that the main loop does not
//! wait for the disk. The screen that asked stays open meanwhile, and shows a notice if the replay cannot be
//! used. Each function returns a [`Transition`], which tells the main loop how to change its stack of
//! screens.

use std::error::Error;

use super::coach_analysis::start_review;
use super::play::PlayScreen;
use super::share::ShareScreen;
use super::watch::WatchScreen;
use super::{Continuation, Transition};
use crate::app::App;
use crate::app::player_history::load_replay_for_coach;
use crate::replay::Replay;
use crate::store::{Store, StoreError};
use crate::view::Tone;

/// Why an unfinished game cannot be continued.
#[derive(Debug, thiserror::Error)]
enum ResumeError {
    #[error("That game is open in another window.")]
    OpenInAnotherProcess,
    #[error(transparent)]
    Store(#[from] StoreError),
}

/// Plays the game back.
pub fn watch(game_id: &str, app: &App) -> Transition {
    load_then_open(game_id, app, Store::load_replay, |replay, app| {
        Transition::Push(WatchScreen::open(replay, app))
    })
}

/// Has the coach (the built-in adviser) grade the game's moves, and shows the result. It fails under a rule
/// set that the coach does not support.
pub fn review(game_id: &str, app: &App) -> Transition {
    load_then_open(game_id, app, load_replay_for_coach, |replay, app| {
        Transition::push(start_review(replay, app))
    })
}

/// Shows where the game's file is, and copies its moves to the clipboard.
pub fn share(game_id: &str, app: &App) -> Transition {
    // The `Store` (the saved files) is normally only used on worker threads, because it waits for the disk.
    // Building a path does not, so it is safe here on the main loop.
    let path = app.store.without_waiting_for_writes().replay_path(game_id);
    load_then_open(game_id, app, Store::load_replay, |replay, app| {
        Transition::push(ShareScreen::open(replay, path, app))
    })
}

/// Closes every screen, and opens an unfinished game where it was left, paused.
pub fn resume(game_id: &str, app: &App) -> Transition {
    load_then_open(game_id, app, load_for_resuming, |replay, _| {
        Transition::ReplaceAll(Box::new(|app| PlayScreen::resume(replay, app)))
    })
}

fn load_for_resuming(store: &Store, game_id: &str) -> Result<Replay, ResumeError> {
    if store.is_in_play(game_id) {
        return Err(ResumeError::OpenInAnotherProcess);
    }
    let replay = store.load_replay(game_id)?;
    // A replay keeps its id only if it is identical to the one saved under that id. Otherwise it continues as
    // a new game, which is ranked separately because the player may already know its pieces.
    Ok(store.prepare_to_resume(replay))
}

/// Calls `load` on a worker thread, and then passes the replay to `open` on the main loop.
fn load_then_open<E: Error + Send + 'static>(
    game_id: &str,
    app: &App,
    load: fn(&Store, &str) -> Result<Replay, E>,
    open: impl FnOnce(Replay, &mut App) -> Transition + Send + 'static,
) -> Transition {
    let game_id = game_id.to_owned();
    // The game may have only just ended, so the worker first waits for all queued writes, which may include
    // its replay.
    let pending_store = app.store.after_queued_writes();
    // An urgent task runs at normal priority, since the player is waiting. It returns a `Continuation`, a
    // closure that the main loop then runs.
    let task = app.workers.start_urgent(move || -> Continuation {
        let loaded = load(&pending_store.wait(), &game_id);
        Box::new(|app| match loaded {
            Ok(replay) => open(replay, app),
            Err(error) => {
                app.notify(error.to_string(), Tone::Bad);
                Transition::Stay
            }
        })
    });
    Transition::AwaitTask(task)
}
