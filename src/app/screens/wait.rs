//! The screen that shows the progress of long work, and then gives way to what the work was for.

use std::time::Instant;

use super::{Continuation, Next, Screen, list};
use crate::app::{App, Progress, Task};
use crate::replay::{GoesOn, Replay};
use crate::terminal::KeyEvent;
use crate::view::{Canvas, ListRow, Page, Size, Tone, progress_bar};

/// A replay of fewer ticks and keys is played through too quickly to be waited for.
const LONG_REPLAY: usize = 1_000_000;

pub struct Wait {
    title: &'static str,
    sentence: &'static str,
    task: Task<Option<Continuation>>,
}

impl Wait {
    /// Work that has been abandoned gives no continuation.
    pub fn start(
        title: &'static str,
        sentence: &'static str,
        app: &App,
        work: impl FnOnce(&Progress) -> Option<Continuation> + Send + 'static,
    ) -> Wait {
        Wait { title, sentence, task: app.workers.start(work) }
    }

    /// The screen for a replay that must first be played through, or a wait for it if that takes long.
    pub fn for_replay<T: Send + 'static, S: Screen>(
        replay: Replay,
        app: &mut App,
        play_through: fn(Replay, GoesOn) -> T,
        open: fn(T, &mut App) -> S,
    ) -> Box<dyn Screen> {
        if replay.end as usize + replay.events.len() < LONG_REPLAY {
            return Box::new(open(play_through(replay, &|_, _| true), app));
        }
        Box::new(Wait::start("REPLAY", "Reading a long game.", app, move |task| {
            let played = play_through(replay, &|done, all| task.report(done, all));
            let continuation: Continuation = Box::new(move |app| Next::Replace(Box::new(open(played, app))));
            (!task.is_cancelled()).then_some(continuation)
        }))
    }
}

impl Screen for Wait {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        list::leave(event, app)
    }

    fn draw(&self, canvas: &mut Canvas, _: &App) {
        let area = canvas.area().centre(Size::new(canvas.size.width.min(50), 6));
        let percent = self.task.percent();
        let bar = ListRow::new(progress_bar(percent, 100, area.width - 9), format!("{percent}%"));
        let rows = vec![ListRow::text(self.sentence, Tone::Plain), ListRow::blank(), bar];
        Page { rows, ..Page::new(self.title, &["esc back"]) }.draw(canvas, area);
    }

    fn advance(&mut self, _: Instant, app: &mut App) -> Next {
        self.task.take_result().flatten().map_or(Next::Stay, |continuation| continuation(app))
    }
}
