//! The screens, the terminal that shows them, and what each message does to both.

use std::io;
use std::time::{Duration, Instant};

use super::clock::StallWatch;
use super::{App, Message, Next, Screen};
use crate::terminal::{self, Painter, TerminalEvent};
use crate::terminal::{Key, KeyEvent, Stroke};
use crate::view::{self, Canvas};

/// Keys closer together than this are a burst, which is not drawn key by key.
const BURST: Duration = Duration::from_millis(2);

pub struct Stage {
    pub app: App,
    /// The last one shows and takes the keys.
    screens: Vec<Box<dyn Screen>>,
    painter: Painter,
    canvas: Canvas,
    /// No key has come since the canvas was drawn.
    is_shown: bool,
    last_key: Option<Instant>,
    watch: StallWatch,
    /// When something next changes by itself.
    pub deadline: Option<Instant>,
    /// Set when the program is to end.
    pub status: Option<u8>,
}

impl Stage {
    pub fn new(app: App, first: Box<dyn Screen>) -> Stage {
        Stage {
            canvas: Canvas::new(terminal::size(), false),
            app,
            screens: vec![first],
            painter: Painter::default(),
            is_shown: false,
            last_key: None,
            watch: StallWatch::start(),
            deadline: None,
            status: None,
        }
    }

    pub fn enter(&mut self) {
        let entered = terminal::enter();
        self.check(entered);
        self.resize();
    }

    fn resize(&mut self) {
        self.canvas.size = terminal::size();
        self.painter = Painter::default();
    }

    fn check(&mut self, result: io::Result<()>) {
        if let Err(error) = result {
            self.app.troubles.push(format!("the terminal failed: {error}"));
            self.status.get_or_insert(1);
        }
    }

    /// Lets the top screen react, and follows where it leads.
    fn tell(&mut self, react: impl FnOnce(&mut dyn Screen, &mut App) -> Next) {
        let Some(screen) = self.screens.last_mut().filter(|_| self.status.is_none()) else { return };
        match react(&mut **screen, &mut self.app) {
            Next::Stay | Next::Moved => {}
            Next::Push(screen) => self.screens.push(screen),
            Next::Replace(open) => {
                self.screens.drain(..).for_each(|mut screen| screen.close(&mut self.app));
                match open(&mut self.app) {
                    Ok(screen) => self.screens.push(screen),
                    Err(cause) => {
                        self.app.troubles.push(cause);
                        self.status = Some(2);
                    }
                }
            }
            Next::Back if self.screens.len() > 1 => {
                self.screens.pop().into_iter().for_each(|mut screen| screen.close(&mut self.app))
            }
            Next::Back | Next::Quit => self.status = Some(0),
        }
    }

    fn pause(&mut self) {
        self.tell(|screen, app| screen.pause(app));
    }

    pub fn show(&mut self) {
        let Some(needed) = self.screens.last().map(|screen| screen.needs()) else { return };
        self.canvas.clear(self.app.look.unicode());
        if self.canvas.size.holds(needed) {
            self.screens.last().inspect(|screen| screen.draw(&mut self.canvas, &self.app));
        } else {
            self.pause();
            self.app.notice = None;
            view::draw_too_small(&mut self.canvas, needed);
        }
        self.paint();
    }

    fn paint(&mut self) {
        self.app.notice().inspect(|notice| view::draw_notice(&mut self.canvas, &self.app.look, notice));
        self.is_shown = true;
        let shown = terminal::show(self.painter.paint(&self.canvas));
        self.check(shown);
        self.deadline = self.screens.last().and_then(|screen| screen.wake_at(&self.app));
    }

    /// Runs the ticks that are due by `now`; after a stall it pauses instead.
    fn advance(&mut self, now: Instant) {
        if self.deadline.take_if(|deadline| self.watch.overslept(*deadline)).is_some() {
            self.pause();
        }
        self.watch = StallWatch::start();
        self.tell(|screen, app| screen.advance(now, app));
    }

    /// Takes a key on the reader's thread, which spares it a wait for the loop's. True if the loop must look too.
    pub fn key(&mut self, event: KeyEvent) -> bool {
        // Lets a test see what a panic leaves behind.
        #[cfg(debug_assertions)]
        assert!(
            std::env::var("MODOKI_PANIC_KEY").ok() != Some(event.key.name()),
            "a panic that a test asked for"
        );
        self.advance(event.at);
        self.app.releases |= event.stroke != Stroke::Tap;
        let mut moved = false;
        match event.key {
            Key::INTERRUPT if event.stroke != Stroke::Release => self.status = self.status.or(Some(0)),
            Key::SUSPEND if event.is_fresh() => {
                self.pause();
                terminal::suspend();
            }
            _ => self.tell(|screen, app| {
                let next = screen.key(event, app);
                moved = matches!(next, Next::Moved);
                next
            }),
        }
        let in_burst = self.last_key.replace(event.at).is_some_and(|last| event.at - last < BURST);
        let was_shown = std::mem::take(&mut self.is_shown);
        if in_burst || self.status.is_some() {
            return true;
        }
        let planned = self.deadline;
        match self.screens.last() {
            // Drawing the panels too would take longer than all the rest of a key's way.
            Some(screen) if moved && was_shown && planned.is_some_and(|planned| event.at < planned) => {
                self.canvas.touched = Some(Vec::with_capacity(64));
                screen.draw_move(&mut self.canvas, &self.app);
                self.paint();
            }
            _ => self.show(),
        }
        self.deadline != planned || self.status.is_some()
    }

    pub fn take(&mut self, message: Message) {
        self.advance(Instant::now());
        match message {
            Message::Wake => {}
            Message::Disk(report) => {
                self.app.hear(report);
                self.advance(Instant::now());
            }
            Message::Terminal(TerminalEvent::Key(event)) => _ = self.key(event),
            Message::Terminal(TerminalEvent::Terminated(status)) => {
                self.status = self.status.or(Some(status))
            }
            Message::Terminal(TerminalEvent::FocusLost) => self.pause(),
            Message::Terminal(TerminalEvent::Resized) => self.resize(),
            Message::Terminal(event @ (TerminalEvent::Stop | TerminalEvent::Continued)) => {
                self.pause();
                if event == TerminalEvent::Stop {
                    terminal::stop();
                }
                self.enter();
            }
        }
    }

    /// Lets every screen save, and gives the terminal back.
    pub fn close(mut self) -> App {
        self.screens.iter_mut().for_each(|screen| screen.close(&mut self.app));
        terminal::leave();
        self.app
    }
}
