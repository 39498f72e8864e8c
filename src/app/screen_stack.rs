//! The open screens, and the ways from one to another.

use std::time::Instant;

use super::context::{App, ERROR_STATUS, ExitReport};
use super::screens::{MatchSetup, Next, Play, Screen, Share, Watch, start_review};
use super::study::coached_replay;
use crate::replay::Replay;
use crate::store::{LastGameFile, Store};
use crate::view::Tone;

pub struct ScreenStack {
    pub app: App,
    /// The last one shows and takes the keys.
    screens: Vec<Box<dyn Screen>>,
}

impl ScreenStack {
    pub fn new(app: App, first: Box<dyn Screen>) -> ScreenStack {
        ScreenStack { app, screens: vec![first] }
    }

    /// None once the program is ending.
    pub fn top(&self) -> Option<&dyn Screen> {
        self.screens.last().filter(|_| !self.app.is_exiting()).map(Box::as_ref)
    }

    /// Lets the top screen react. None once the program is ending.
    pub fn tell<T>(&mut self, react: impl FnOnce(&mut dyn Screen, &mut App) -> T) -> Option<T> {
        let screen = self.screens.last_mut().filter(|_| !self.app.is_exiting())?;
        Some(react(screen.as_mut(), &mut self.app))
    }

    /// Runs what is due on the top screen, and on those below that never pause.
    pub fn advance(&mut self, now: Instant) {
        let covered = self.screens.len().saturating_sub(1);
        for screen in self.screens[..covered].iter_mut().filter(|screen| screen.never_pauses()) {
            screen.advance(now, &mut self.app);
        }
        if let Some(next) = self.tell(|screen, app| screen.advance(now, app)) {
            self.go(next);
        }
    }

    /// Tells the screens that a frame has been shown. Gives the time at which one next changes.
    pub fn after_frame(&mut self) -> Option<Instant> {
        for screen in &mut self.screens {
            screen.after_frame();
        }
        let unpaused =
            self.screens.iter().rev().skip(1).map(Box::as_ref).filter(|screen| screen.never_pauses());
        unpaused.chain(self.top()).filter_map(Screen::wake_at).min()
    }

    pub fn go(&mut self, next: Next) {
        let opened: Result<Box<dyn Screen>, String> = match next {
            Next::Stay => return,
            Next::Back if self.screens.len() > 1 => return self.close_from(self.screens.len() - 1),
            Next::Back | Next::Quit => return self.app.exit(0),
            Next::Push(screen) => Ok(screen),
            Next::Replace(screen) => {
                self.close_from(self.screens.len() - 1);
                Ok(screen)
            }
            Next::Only(screen) => {
                self.close_from(0);
                Ok(screen)
            }
            Next::MainMenu => {
                self.close_from(0);
                Ok(Box::new(Play::in_menu(&mut self.app)))
            }
            Next::ReviewInstead(replay) => {
                self.close_from(self.screens.len() - 1);
                Ok(Box::new(start_review(*replay, &self.app)))
            }
            Next::Practise(position) => {
                self.close_from(0);
                self.app.choice.follow(&position);
                Ok(Box::new(Play::new(*position, &mut self.app)))
            }
            Next::Join(line) => Ok(Box::new(MatchSetup::calling(&line, &self.app))),
            Next::Watch(id) => self.stored(&id).map(|replay| Watch::open(replay, &mut self.app)),
            Next::Review(id) => self.review(&id),
            Next::Share(id) => self
                .stored(&id)
                .map(|replay| Share::open(replay, self.app.store.for_worker().replay_path(&id), &self.app)),
            Next::Resume(id) => self.resume(&self.app.store.for_worker(), &id),
        };
        match opened {
            Ok(screen) => self.screens.push(screen),
            Err(cause) if !self.screens.is_empty() => self.app.notify(cause, Tone::Bad),
            Err(cause) => self.app.fail(ERROR_STATUS, cause),
        }
    }

    /// It may be a game that has just ended, and is still being saved.
    fn stored(&self, id: &str) -> Result<Replay, String> {
        self.app.store.after_queued_writes().wait();
        self.app.store.for_worker().replay(id)
    }

    fn review(&self, id: &str) -> Result<Box<dyn Screen>, String> {
        self.app.store.after_queued_writes().wait();
        Ok(Box::new(start_review(coached_replay(&self.app.store.for_worker(), id)?, &self.app)))
    }

    fn resume(&mut self, store: &Store, id: &str) -> Result<Box<dyn Screen>, String> {
        // It may be the game that has just been left, and is still being saved.
        self.app.store.after_queued_writes().wait();
        if store.is_open(id) {
            return Err("That game is open in another window.".to_owned());
        }
        let replay = store.replay(id)?;
        self.close_from(0);
        Ok(Play::resume(store.prepare_to_resume(replay), &mut self.app))
    }

    fn close_from(&mut self, first: usize) {
        for mut screen in self.screens.drain(first..) {
            screen.close(&mut self.app);
        }
    }

    /// Lets every screen save. The disk's thread ends once it has done that.
    pub fn close(mut self, record: Option<LastGameFile>) -> ExitReport {
        self.close_from(0);
        if let Some(file) = record {
            self.app.store.write_last_game(file);
        }
        self.app.exit_report
    }
}
