//! The stack of open screens, and the moves from one screen to another.
//!
//! Only the top screen is drawn and receives input. It answers each key, and each passing of time, with a
//! [`Transition`] that says which screen is to be on top afterwards, and [`ScreenStack`] carries that out.

use std::time::Instant;

use super::context::{App, ExitReport, SUCCESS_STATUS};
use super::screens::{Continuation, Screen, Transition};
use super::task::Task;
use crate::store::LastGameFile;
use crate::terminal::{KeyEvent, MouseEvent, Paste};
use crate::view::Rect;

pub struct ScreenStack {
    /// The state that all screens share, such as the settings and the access to saved games.
    pub app: App,
    /// The open screens, with the top one last. There is always at least one.
    screens: Vec<Box<dyn Screen>>,
    /// The background work of a [`Transition::AwaitTask`], while it has not finished. Its result is a closure
    /// that is run on the main loop, and that returns the next transition.
    awaited_task: Option<Task<Continuation>>,
}

impl ScreenStack {
    pub fn new(app: App, first_screen: Box<dyn Screen>) -> ScreenStack {
        ScreenStack { app, screens: vec![first_screen], awaited_task: None }
    }

    /// Returns the top screen, or `None` once the program is ending.
    pub fn top(&self) -> Option<&dyn Screen> {
        if self.app.is_exiting() {
            return None;
        }
        self.screens.last().map(Box::as_ref)
    }

    /// Calls `action` on the top screen. Once the program is ending, it does nothing and returns `None`.
    fn with_top<T>(&mut self, action: impl FnOnce(&mut dyn Screen, &mut App) -> T) -> Option<T> {
        if self.app.is_exiting() {
            return None;
        }
        let screen = self.screens.last_mut()?;
        Some(action(screen.as_mut(), &mut self.app))
    }

    /// Returns whether the top screen is briefly waiting for something that decides which screen comes next,
    /// such as a background task. The caller must queue input meanwhile, so that it reaches the right screen.
    pub fn is_busy(&self) -> bool {
        self.awaited_task.is_some() || self.top().is_some_and(Screen::is_busy)
    }

    pub fn handle_key(&mut self, event: KeyEvent) {
        if let Some(next) = self.with_top(|screen, app| screen.handle_key(event, app)) {
            self.navigate(next);
        }
    }

    /// Passes a mouse event to the top screen. `window` is the area that the screen is drawn in.
    pub fn handle_mouse(&mut self, event: MouseEvent, window: Rect) {
        self.with_top(|screen, _| screen.handle_mouse(event, window));
    }

    pub fn handle_paste(&mut self, pasted: Paste) {
        self.with_top(|screen, app| screen.handle_paste(pasted, app));
    }

    /// Tells the top screen to pause its game, because the terminal has lost the focus, is too small or has
    /// frozen, or the process is being suspended.
    pub fn pause_for_interruption(&mut self) {
        self.with_top(|screen, app| screen.pause_for_interruption(app));
    }

    /// Runs what is due by `now` on the top screen, and on any covered screen that never pauses, such as a
    /// network match.
    pub fn advance(&mut self, now: Instant) {
        self.finish_awaited_task();
        let top_index = self.top_index();
        for covered_screen in &mut self.screens[..top_index] {
            if covered_screen.runs_while_covered() {
                // A covered screen has no say in which screen comes next.
                covered_screen.advance(now, &mut self.app);
            }
        }
        if let Some(next) = self.with_top(|screen, app| screen.advance(now, app)) {
            self.navigate(next);
        }
    }

    /// Carries out the result of the awaited task, if there is one and it has finished.
    fn finish_awaited_task(&mut self) {
        if self.app.is_exiting() {
            return;
        }
        if let Some(continuation) = self.awaited_task.as_ref().and_then(Task::take_result) {
            self.awaited_task = None;
            let next = continuation(&mut self.app);
            self.navigate(next);
        }
    }

    /// Lets every screen do the work that it has put off so as not to delay the frame, such as sending keys
    /// over the network. It is called once a frame has been written to the terminal.
    pub fn after_frame(&mut self) {
        for screen in &mut self.screens {
            screen.after_frame();
        }
    }

    /// Returns when [`ScreenStack::advance`] next has something to do, or `None` if only an event can change
    /// anything.
    pub fn next_change_at(&self) -> Option<Instant> {
        let covered_screens = self.screens[..self.top_index()].iter().map(Box::as_ref);
        let running_screens = covered_screens.filter(|screen| screen.runs_while_covered()).chain(self.top());
        running_screens.filter_map(Screen::wake_at).min()
    }

    fn navigate(&mut self, next: Transition) {
        match next {
            Transition::Stay => {}
            Transition::Push(screen) => self.screens.push(screen),
            Transition::Replace(screen) => {
                self.close_from(self.top_index());
                self.screens.push(screen);
            }
            Transition::ReplaceAll(create_screen) => {
                self.close_from(0);
                self.screens.push(create_screen(&mut self.app));
            }
            Transition::AwaitTask(task) => self.awaited_task = Some(task),
            Transition::Back if self.screens.len() > 1 => self.close_from(self.top_index()),
            Transition::Back | Transition::Quit => self.app.exit(SUCCESS_STATUS),
        }
    }

    fn top_index(&self) -> usize {
        self.screens.len().saturating_sub(1)
    }

    /// Closes the screen at `first_index`, counted from the bottom, and every screen above it.
    fn close_from(&mut self, first_index: usize) {
        for mut screen in self.screens.drain(first_index..) {
            screen.close(&mut self.app);
        }
    }

    /// Closes every screen at the end of the program, and returns the exit status and the messages to print.
    ///
    /// Files are written by a background thread. Each screen queues its game for that thread to save, and the
    /// most recent game is also queued for `record_file`, which the `--record` flag names. The [`App`] is
    /// then dropped, which lets the thread end once it has emptied its queue.
    pub fn close(mut self, record_file: Option<LastGameFile>) -> ExitReport {
        self.close_from(0);
        if let Some(file) = record_file {
            self.app.store.write_last_game(file);
        }
        self.app.exit_report
    }
}
