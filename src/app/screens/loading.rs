//! The screen with a title, a sentence and a progress bar, which shows while another screen is prepared.
//!
//! The player sees it on the way to any screen that needs slow work first, such as reading files or analysing
//! a game. The work runs on a worker thread, and its result usually replaces this screen with the one that
//! was asked for. Esc cancels the work and goes back.

use std::time::Instant;

use super::{Continuation, Screen, ScreenHelp, Transition, list};
use crate::app::hud::keys::screen_legend;
use crate::app::{App, Progress, Task};
use crate::replay::{ProgressCallback, Replay};
use crate::support::text::wrap;
use crate::terminal::KeyEvent;
use crate::view::{Canvas, Page, Rect, Size, Tone, draw_progress_bar};

/// A replay with at least this many steps takes too long to simulate on the main loop, which would delay a
/// frame. Each tick of the game's clock and each input counts as one step.
const LONG_REPLAY_STEPS: usize = 100_000;

/// The greatest width of the sentence and the bar.
const MAX_CONTENT_COLUMNS: i32 = 44;
/// The rows for a sentence of up to two lines, an empty row, the bar and the percentage.
const CONTENT_ROWS: i32 = 5;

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
    open: impl FnOnce(T, &mut App) -> S + Send + 'static,
) -> Box<dyn Screen> {
    let steps = replay.end_tick as usize + replay.events.len();
    if steps < LONG_REPLAY_STEPS {
        let always_continue = |_done, _total| true;
        let simulated = simulate(replay, &always_continue);
        return Box::new(open(simulated, app));
    }
    Box::new(LoadingScreen::start("Replay", "Reading a long game.", app, move |progress| {
        let simulated = simulate(replay, &|done, total| progress.report(done, total));
        if progress.is_cancelled() {
            return None;
        }
        Some(Box::new(move |app| Transition::replace(open(simulated, app))))
    }))
}

/// Draws a sentence and a progress bar in the middle of `body`.
pub fn draw_progress(canvas: &mut Canvas, body: Rect, message: &str, percent: u32) {
    let area = body.centred(Size::new(body.width.min(MAX_CONTENT_COLUMNS), CONTENT_ROWS.min(body.height)));
    let mut free = area;
    for line in wrap(message, area.width as usize) {
        canvas.draw_centred(free, 0, &line, canvas.tone_style(Tone::Strong));
        free = free.skip_rows(1);
    }

    let (bar_area, below_bar) = free.skip_rows(1).split_top(1);
    draw_progress_bar(canvas, bar_area, percent.into(), 100, Tone::Accent);
    canvas.draw_centred(below_bar, 0, &format!("{percent}%"), canvas.tone_style(Tone::Dim));
}

impl Screen for LoadingScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        list::handle_back_or_quit(event, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let body = Page::new(self.title, screen_legend(&[], app)).draw(canvas);
        draw_progress(canvas, body, self.message, self.task.percent());
    }

    fn help(&self, _app: &App) -> Option<ScreenHelp> {
        let summary = format!("{} The next screen opens by itself when that is done.", self.message);
        Some(ScreenHelp::new(self.title, summary, &[("esc", "cancel and go back")]))
    }

    /// Moves on to the next screen if the work has finished.
    fn advance(&mut self, _now: Instant, app: &mut App) -> Transition {
        match self.task.take_result().flatten() {
            Some(continuation) => continuation(app),
            None => Transition::Stay,
        }
    }
}
