//! The screen with a title, a sentence and a progress bar, which shows while another screen is prepared.
//!
//! The player sees it on the way to any screen that needs slow work first, such as reading files or analysing
//! a game. The work runs on a worker thread, and its result usually replaces this screen with the one that
//! was asked for. Esc cancels the work and goes back.

use std::time::Instant;

use super::{Continuation, Screen, Transition, list};
use crate::app::{App, Progress, Task};
use crate::replay::{ProgressCallback, Replay};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListPage, ListRow, Size, Tone, progress_bar};

/// A replay with at least this many steps takes long enough to simulate that it needs a progress bar. Each
/// tick of the game's clock and each input counts as one step.
const LONG_REPLAY_STEPS: usize = 1_000_000;

const MAX_BOX_WIDTH: i32 = 50;
const BOX_HEIGHT: i32 = 6;
/// The columns of the box that its frame, its margins and the percentage take from the bar.
const COLUMNS_BESIDE_BAR: i32 = 9;

pub struct LoadingScreen {
    title: &'static str,
    /// A sentence that says what the player is waiting for.
    message: &'static str,
    /// The work in progress, as [`LoadingScreen::start`] describes it. Dropping the screen cancels it.
    task: Task<Option<Continuation>>,
}

impl LoadingScreen {
    /// Starts `work` on a worker thread. `work` returns a [`Continuation`], a closure that runs on the main
    /// loop and says which screen comes next. If the player leaves this screen first, `work` may stop early
    /// and return `None`.
    pub fn start(
        title: &'static str,
        message: &'static str,
        app: &App,
        work: impl FnOnce(&Progress) -> Option<Continuation> + Send + 'static,
    ) -> LoadingScreen {
        LoadingScreen { title, message, task: app.workers.start(work) }
    }
}

/// Opens a screen that needs a replay (a game's setup and inputs) to be simulated to its end first.
///
/// `simulate` does that, and `open` builds the screen from its result. For a short replay both are called at
/// once. For a long one this returns a [`LoadingScreen`], which gives way to the screen when it is ready.
/// `simulate` reports its progress to the callback, which returns `false` if it should stop.
pub fn simulate_then_open<T: Send + 'static, S: Screen>(
    replay: Replay,
    app: &mut App,
    simulate: fn(Replay, ProgressCallback) -> T,
    open: fn(T, &mut App) -> S,
) -> Box<dyn Screen> {
    let steps = replay.end_tick as usize + replay.events.len();
    if steps < LONG_REPLAY_STEPS {
        let always_continue = |_done, _total| true;
        let simulated = simulate(replay, &always_continue);
        return Box::new(open(simulated, app));
    }
    Box::new(LoadingScreen::start("REPLAY", "Reading a long game.", app, move |progress| {
        let simulated = simulate(replay, &|done, total| progress.report(done, total));
        if progress.is_cancelled() {
            return None;
        }
        Some(Box::new(move |app| Transition::replace(open(simulated, app))))
    }))
}

impl Screen for LoadingScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        list::handle_back_or_quit(event, app)
    }

    fn draw(&self, canvas: &mut Canvas, _app: &App) {
        let box_size = Size::new(canvas.size.width.min(MAX_BOX_WIDTH), BOX_HEIGHT);
        let area = canvas.area().centred(box_size);
        let percent = self.task.percent();
        let bar = progress_bar(percent, 100, area.width - COLUMNS_BESIDE_BAR);

        let key_help = &["esc back"];
        let mut page = ListPage::new(self.title, key_help);
        page.rows = vec![
            ListRow::text(self.message, Tone::Plain),
            ListRow::blank(),
            ListRow::new(bar, format!("{percent}%")),
        ];
        page.draw(canvas, area);
    }

    /// Moves on to the next screen if the work has finished.
    fn advance(&mut self, _now: Instant, app: &mut App) -> Transition {
        match self.task.take_result().flatten() {
            Some(continuation) => continuation(app),
            None => Transition::Stay,
        }
    }
}
