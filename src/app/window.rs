//! The terminal that shows the screens, and what each message does to both.

use std::io;
use std::time::{Duration, Instant};

use super::keyboard::KeyUse;
use super::live::{STALL_THRESHOLD, StallWatch};
use super::screen_stack::ScreenStack;
use super::screens::Next;
use crate::store::Report;
use crate::terminal::{self, Key, MouseEvent, Painter, RawKey, TerminalEvent};
use crate::view::{self, Canvas, Tone};

/// Keys closer together than this are a burst, which is not drawn key by key.
const BURST: Duration = Duration::from_millis(2);
/// How soon a terminal that has stopped reading is tried again.
const RETRY: Duration = Duration::from_millis(50);

pub enum Alert {
    /// Nothing but a reason to look again.
    Wake,
    Terminal(TerminalEvent),
    Disk(Report),
}

pub struct Window {
    pub stack: ScreenStack,
    painter: Painter,
    canvas: Canvas,
    last_key: Option<Instant>,
    stall_watch: StallWatch,
    /// When something next changes by itself.
    pub deadline: Option<Instant>,
}

impl Window {
    pub fn open(stack: ScreenStack) -> Window {
        let mut window = Window {
            painter: Painter::default(),
            canvas: Canvas::new(terminal::size(), stack.app.appearance()),
            stack,
            last_key: None,
            stall_watch: StallWatch::start(),
            deadline: None,
        };
        window.end_on_failure(terminal::enter());
        window
    }

    pub fn is_closing(&self) -> bool {
        self.stack.top().is_none()
    }

    pub fn handle(&mut self, message: Alert) {
        use TerminalEvent::*;
        self.advance(Instant::now());
        match message {
            Alert::Disk(report) => self.stack.app.handle_disk_report(report),
            // Keys do not come this way, but at once.
            Alert::Wake | Alert::Terminal(Key(_)) => {}
            Alert::Terminal(Mouse(event)) => self.point(event),
            Alert::Terminal(Paste(pasted)) => {
                _ = self.stack.tell(|screen, app| screen.handle_paste(pasted, app))
            }
            Alert::Terminal(Terminated(status)) => self.stack.app.exit(status),
            Alert::Terminal(Resized) => self.redraw_whole(),
            Alert::Terminal(FocusLost) => self.interrupt(),
            Alert::Terminal(event @ (Stop | Continued)) => {
                self.interrupt();
                if event == Stop {
                    terminal::stop();
                }
                self.end_on_failure(terminal::enter());
                self.redraw_whole();
            }
        }
    }

    /// Handles what the reader of keys has read. True if the loop must look too.
    pub fn handle_at_once(&mut self, event: TerminalEvent) -> bool {
        let planned = self.deadline;
        let TerminalEvent::Key(key) = event else {
            self.handle(Alert::Terminal(event));
            return true;
        };
        let now = Instant::now();
        self.advance(now);
        let next = self.press(key, now);
        let in_burst = self.last_key.replace(now).is_some_and(|last| now - last < BURST);
        self.stack.go(next);
        if !in_burst {
            self.show();
        }
        let is_due_sooner =
            self.deadline.is_some_and(|deadline| planned.is_none_or(|planned| deadline < planned));
        in_burst || is_due_sooner || self.is_closing()
    }

    fn key_use(&self) -> KeyUse {
        self.stack.top().map_or(KeyUse::Menu, |screen| screen.key_use())
    }

    fn press(&mut self, raw: RawKey, now: Instant) -> Next {
        let key_use = self.key_use();
        let app = &mut self.stack.app;
        let event = app.keys.track(raw, now, app.config.keymap(key_use.key_set()), key_use);
        // Lets a test see what a panic leaves behind.
        if cfg!(debug_assertions) && std::env::var("MODOKI_PANIC_KEY") == Ok(event.key.name()) {
            panic!("a panic that a test asked for");
        }
        match event.key {
            Key::INTERRUPT if event.is_fresh() => Next::Quit,
            Key::SUSPEND if event.is_fresh() => {
                self.interrupt();
                terminal::suspend();
                Next::Stay
            }
            _ => self.stack.tell(|screen, app| screen.handle_key(event, app)).unwrap_or(Next::Stay),
        }
    }

    /// A window that is too small shows nothing to point at.
    fn point(&mut self, event: MouseEvent) {
        let window = self.canvas.area();
        if self.stack.top().is_some_and(|screen| window.size().holds(screen.min_size())) {
            self.stack.tell(|screen, _| screen.handle_mouse(event, window));
        }
    }

    /// Runs the ticks that are due by `now`. A stall counts as an interruption, and so does a screen that
    /// stands still, unless the player goes on pressing keys.
    fn advance(&mut self, now: Instant) {
        let has_overslept = self.deadline.take_if(|deadline| self.stall_watch.overslept(*deadline)).is_some();
        let unseen_since = terminal::stalled_since().map(|since| since.max(self.last_key.unwrap_or(since)));
        if has_overslept || unseen_since.is_some_and(|since| now > since + STALL_THRESHOLD) {
            self.interrupt();
        }
        self.stall_watch = StallWatch::start();
        self.stack.advance(now);
    }

    /// Releases may be missed meanwhile, so no key counts as down any more.
    fn interrupt(&mut self) {
        self.stack.tell(|screen, app| screen.interrupt(app));
        self.stack.app.keys.release_all();
    }

    fn redraw_whole(&mut self) {
        (self.canvas.size, self.painter) = (terminal::size(), Painter::default());
    }

    pub fn show(&mut self) {
        let Some(screen) = self.stack.top() else { return };
        let (needed, is_paused) = (screen.min_size(), !screen.never_pauses());
        self.canvas.clear(self.stack.app.appearance());
        if self.canvas.size.holds(needed) {
            screen.draw(&mut self.canvas, &self.stack.app);
        } else {
            self.interrupt();
            self.stack.app.clear_notice();
            view::draw_too_small(&mut self.canvas, needed, is_paused);
        }
        self.paint();
    }

    fn paint(&mut self) {
        if let Some(notice) = self.stack.app.current_notice(self.key_use()) {
            view::draw_notice(&mut self.canvas, notice);
        }
        if let Some(text) = self.stack.app.pending_clipboard_text.take()
            && let Err(error) = terminal::copy(&text)
        {
            self.stack.app.notify(format!("Nothing was copied: {error}"), Tone::Bad);
        }
        let wants_mouse = self.stack.top().is_some_and(|screen| screen.wants_mouse());
        self.end_on_failure(terminal::report_mouse(wants_mouse));
        self.end_on_failure(terminal::catch_up());
        if terminal::stalled_since().is_none() {
            let shown = terminal::show(self.painter.paint(&self.canvas));
            self.end_on_failure(shown);
        }
        let retry = terminal::stalled_since().map(|_| Instant::now() + RETRY);
        self.deadline = self.stack.after_frame().into_iter().chain(retry).min();
    }

    fn end_on_failure(&mut self, result: io::Result<()>) {
        if let Err(error) = result {
            self.stack.app.fail(1, format!("the terminal failed: {error}"));
        }
    }
}
