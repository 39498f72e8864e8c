//! The open screens, and the ways from one to another.

use super::context::{App, Farewell};
use super::screens::{Next, Play, Screen, Watch};
use crate::store::Store;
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
        self.screens.last().filter(|_| self.app.farewell.status.is_none()).map(Box::as_ref)
    }

    /// Lets the top screen react. None once the program is ending.
    pub fn tell<T>(&mut self, react: impl FnOnce(&mut dyn Screen, &mut App) -> T) -> Option<T> {
        let screen = self.screens.last_mut().filter(|_| self.app.farewell.status.is_none())?;
        Some(react(screen.as_mut(), &mut self.app))
    }

    pub fn go(&mut self, next: Next) {
        if let Err(cause) = self.try_to_go(next) {
            self.app.notify(cause.clone(), Tone::Bad);
            if self.screens.is_empty() {
                self.app.farewell.troubles.push(cause);
                self.app.exit(2);
            }
        }
    }

    fn try_to_go(&mut self, next: Next) -> Result<(), String> {
        match next {
            Next::Stay | Next::Moved => {}
            Next::Push(screen) => self.screens.push(screen),
            Next::Replace(screen) => {
                self.close_from(self.screens.len() - 1);
                self.screens.push(screen);
            }
            Next::Watch(id) => {
                self.screens.push(Box::new(Watch::new(self.app.library.load(id, |_, kept| kept)?)))
            }
            Next::Resume(id) => {
                self.app.library.load(id.clone(), |_, kept| kept)?;
                // It is read again once the game under the list is saved, which may be the same one.
                self.close_from(0);
                let replay = self.app.library.load(id, Store::prepare_to_resume)?;
                self.screens.push(Box::new(Play::resume(replay, &mut self.app)));
            }
            Next::Practise(position) => {
                self.close_from(0);
                self.screens.push(Box::new(Play::position(*position, &mut self.app)));
            }
            Next::Back if self.screens.len() > 1 => self.close_from(self.screens.len() - 1),
            Next::Back | Next::Quit => self.app.exit(0),
        }
        Ok(())
    }

    fn close_from(&mut self, first: usize) {
        for mut screen in self.screens.drain(first..) {
            screen.close(&mut self.app);
        }
    }

    /// Lets every screen save. The disk's thread ends once it has done that.
    pub fn close(mut self) -> Farewell {
        self.close_from(0);
        self.app.farewell
    }
}
