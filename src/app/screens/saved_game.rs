//! Opens a saved game, by its id, to watch, review, share or resume it.
//!
//! The game's replay (its setup and every input) is read on a worker thread, so that the main loop does not
//! wait for the disk. The screen that asked stays open meanwhile, and shows a notice if the replay cannot be used.

use super::play::Play;
use super::share::Share;
use super::thinking::start_review;
use super::watch::Watch;
use super::{Continuation, Next};
use crate::app::App;
use crate::app::study::coached_replay;
use crate::replay::Replay;
use crate::store::Store;
use crate::view::Tone;

/// Plays the game back.
pub fn watch(id: &str, app: &App) -> Next {
    load_then_open(
        id,
        app,
        |store, id| Ok(store.replay(id)?),
        |replay, app| Next::Push(Watch::open(replay, app)),
    )
}

/// Has the coach grade the game's moves, and shows the result.
pub fn review(id: &str, app: &App) -> Next {
    load_then_open(id, app, coached_replay, |replay, app| Next::push(start_review(replay, app)))
}

/// Shows where the game's file is, and copies its moves to the clipboard.
pub fn share(id: &str, app: &App) -> Next {
    let path = app.store.for_worker().replay_path(id);
    load_then_open(
        id,
        app,
        |store, id| Ok(store.replay(id)?),
        |replay, app| Next::Push(Share::open(replay, path, app)),
    )
}

/// Closes every screen, and continues an unfinished game from a pause.
pub fn resume(id: &str, app: &App) -> Next {
    let load = |store: &Store, id: &str| {
        if store.is_open(id) {
            return Err("That game is open in another window.".to_owned());
        }
        let replay = store.replay(id)?;
        Ok(store.prepare_to_resume(replay))
    };
    load_then_open(id, app, load, |replay, _| Next::ReplaceAll(Box::new(|app| Play::resume(replay, app))))
}

/// Calls `load` on a worker thread, and then passes the replay to `open` on the main loop.
fn load_then_open(
    id: &str,
    app: &App,
    load: fn(&Store, &str) -> Result<Replay, String>,
    open: impl FnOnce(Replay, &mut App) -> Next + Send + 'static,
) -> Next {
    let id = id.to_owned();
    // The game may have only just ended, so that its replay has yet to be written.
    let pending_store = app.store.after_queued_writes();
    let task = app.workers.start_urgent(move || -> Continuation {
        let loaded = load(&pending_store.wait(), &id);
        Box::new(|app| match loaded {
            Ok(replay) => open(replay, app),
            Err(error) => {
                app.notify(error.to_string(), Tone::Bad);
                Next::Stay
            }
        })
    });
    Next::Await(task)
}
