//! Runs screens in a unit test, without a terminal or a main loop.
//!
//! A test creates a [`TestHome`], saves some games in it, and opens a screen there. That gives a [`Session`],
//! which presses keys and returns the text on the screen. Files are really written and read, in a temporary
//! directory. Background work runs to its end at once, so a test never has to wait or poll.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Instant;

use jiff::Timestamp;
use tempfile::TempDir;

use crate::app::screen_stack::ScreenStack;
use crate::app::screens::Screen;
use crate::app::store_handle::StoreHandle;
use crate::app::{App, Workers};
use crate::config::Config;
use crate::game::rules::MODERN;
use crate::game::{Action, Input, Mode, Setup};
use crate::replay::{Recording, Replay};
use crate::round::{Event, Side};
use crate::store::{DiskJob, DiskReport, DiskWorker, Ending, Record, Store};
use crate::terminal::{Key, KeyEvent, KeyEventKind};
use crate::view::{self, Canvas, Size};

const WINDOW_SIZE: Size = Size::new(80, 25);
/// How often the screens are advanced after each key. Each time, one screen can give way to the next. The
/// longest such chain is a list that loads the chosen game, a progress bar, and the screen that was asked
/// for.
const MAX_SCREEN_CHANGES: usize = 3;

/// The length of a game that has begun, but is far from being lost.
pub const PIECES_IN_SHORT_GAME: u32 = 3;

/// Plays a game under the modern rules in which `piece_count` pieces are hard dropped where they spawn. Fewer
/// are dropped if the game is lost first, which takes about ten.
pub fn play_game(game_id: &str, mode: &'static Mode, piece_count: u32) -> Recording {
    let setup = Setup { rules: &MODERN, mode, ..Setup::default() };
    let mut recording = Recording::new(Replay { id: Some(game_id.to_owned()), ..Replay::from(setup) });
    while recording.game().pieces_locked < piece_count && !recording.round.is_over() {
        recording.apply(Side::First, Event::Key(Input::Tap(Action::HardDrop)));
        recording.tick();
    }
    recording
}

/// Plays a game like [`play_game`] until it is lost.
pub fn play_lost_game(game_id: &str, mode: &'static Mode) -> Recording {
    let unlimited_pieces = u32::MAX;
    play_game(game_id, mode, unlimited_pieces)
}

/// Returns the record (the one-line summary) of a game. A game that is not over counts as quit, which means
/// that it can be resumed.
pub fn record_for(recording: &Recording) -> Record {
    let ending_if_unfinished = Ending::Quit;
    Record::from_recording(recording, ending_if_unfinished, Timestamp::now())
}

/// A temporary directory for a player's saved games and settings. It is deleted when this is dropped.
pub struct TestHome {
    pub store: Store,
    directory: TempDir,
}

impl TestHome {
    pub fn new() -> TestHome {
        let directory = TempDir::new().unwrap();
        TestHome { store: Store::in_directory(directory.path().join("data")), directory }
    }

    /// Writes a game to the store, as an earlier run of the program would have.
    pub fn save_game(&self, recording: &Recording) {
        self.save_game_with_record(recording, record_for(recording));
    }

    /// Works like [`TestHome::save_game`], for a test that needs a particular score or ending in the record.
    pub fn save_game_with_record(&self, recording: &Recording, record: Record) {
        let (jobs, job_queue) = mpsc::channel();
        let job = DiskJob::SaveGame {
            record: Box::new(record),
            replay: recording.to_replay_with_result(),
            // Old replays are deleted when all of them together exceed this size.
            replay_limit_bytes: u64::MAX,
        };
        jobs.send(job).unwrap();
        // The worker returns once the channel is closed and the job is done.
        drop(jobs);
        let errors = DiskWorker::run(&self.store, job_queue, |_report| {});
        assert!(errors.is_empty(), "{errors:?}");
    }

    /// Starts the program with the default settings, on the screen that `create_screen` returns. The saved
    /// games have been loaded by then.
    pub fn open<S: Screen>(&self, create_screen: impl FnOnce(&mut App) -> S) -> Session {
        let (jobs, job_queue) = mpsc::channel();
        let (report_sender, disk_reports) = mpsc::channel();
        let store = self.store.clone();
        // Sending fails only once the test has dropped its session, when the report no longer matters.
        let forward_report = move |report| drop(report_sender.send(report));
        thread::spawn(move || DiskWorker::run(&store, job_queue, forward_report));

        let run_at_once = Workers {
            spawn: Arc::new(|work, _priority| work()),
            // There is no main loop to wake.
            wake_loop: Arc::new(|| {}),
        };
        let mut app = App::new(
            Config::default(),
            self.directory.path().join("config.toml"),
            view::tests::default_appearance().capabilities,
            StoreHandle::new(self.store.clone(), jobs),
            run_at_once,
        );
        // The disk worker begins by reading the saved games, so that is its first report.
        let records_loaded = disk_reports.recv().unwrap();
        app.handle_disk_report(records_loaded);

        let screen = Box::new(create_screen(&mut app));
        let mut session = Session { screens: ScreenStack::new(app, screen), disk_reports };
        session.finish_background_work();
        session
    }
}

/// A running program, with its stack of open screens.
pub struct Session {
    screens: ScreenStack,
    disk_reports: Receiver<DiskReport>,
}

impl Session {
    /// Taps keys one after another. They are named as in the config file, and separated by spaces.
    pub fn press(&mut self, key_names: &str) {
        for name in key_names.split(' ') {
            let key = Key::from_name(name).unwrap();
            self.screens.handle_key(KeyEvent {
                key,
                typed_character: None,
                kind: KeyEventKind::Tap,
                received_at: Instant::now(),
            });
            self.finish_background_work();
        }
    }

    /// Lets the screens collect the results of their tasks, and waits until everything has been saved.
    fn finish_background_work(&mut self) {
        for _ in 0..MAX_SCREEN_CHANGES {
            self.screens.advance(Instant::now());
        }
        self.screens.app.store.after_queued_writes().wait();
        for report in self.disk_reports.try_iter() {
            self.screens.app.handle_disk_report(report);
        }
    }

    /// Returns whether the last screen has been closed.
    pub fn has_exited(&self) -> bool {
        self.screens.app.is_exiting()
    }

    /// Returns the text that a screen has asked to copy to the clipboard, if any.
    pub fn clipboard_text(&self) -> Option<&str> {
        self.screens.app.pending_clipboard_text.as_deref()
    }

    /// Draws the top screen and any notice (a short-lived message) over it, and returns the characters with a
    /// line for each row.
    pub fn screen_text(&self) -> String {
        let app = &self.screens.app;
        let screen = self.screens.top().expect("the program has exited");
        let mut canvas = Canvas::new(WINDOW_SIZE, app.appearance());
        screen.draw(&mut canvas, app);
        if let Some(notice) = app.current_notice(screen.key_context()) {
            view::draw_notice(&mut canvas, notice);
        }
        let cells = canvas.cells();
        let rows = cells.chunks(WINDOW_SIZE.width as usize);
        let mut lines: Vec<String> = Vec::new();
        for row in rows {
            lines.push(row.iter().map(|cell| cell.glyph).collect());
        }
        lines.join("\n")
    }

    /// Returns the index of the first row of the screen that contains `text`. Panics if none does.
    #[track_caller]
    pub fn row_with(&self, text: &str) -> usize {
        let screen_text = self.screen_text();
        let Some(row) = screen_text.lines().position(|line| line.contains(text)) else {
            panic!("{text:?} is not on the screen:\n{screen_text}");
        };
        row
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        self.row_with(text);
    }

    #[track_caller]
    pub fn assert_does_not_show(&self, text: &str) {
        let screen_text = self.screen_text();
        assert!(!screen_text.contains(text), "{text:?} is on the screen:\n{screen_text}");
    }
}
