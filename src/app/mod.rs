//! The one loop and the one clock. Screens only update and draw.

mod clock;
mod hands;
mod play;

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

pub use play::{Choice, Play};

use crate::files;
use crate::keys::{Key, KeyEvent, Keymap, Stroke};
use crate::replay::Replay;
use crate::store::{Keeper, Records, Report, Store};
use crate::terminal::{self, Event, Terminal};
use crate::text::in_file;
use crate::view::{self, Canvas, Line, Look, Size, Tone};
use clock::StallWatch;

const NOTICE_TIME: Duration = Duration::from_secs(8);
const PANIC_STATUS: u8 = 101;

pub trait Screen {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next;
    fn draw(&self, canvas: &mut Canvas, app: &App);
    fn needs(&self) -> Size;
    /// Runs what is due by `now`.
    fn advance(&mut self, now: Instant, app: &mut App);
    /// When something next changes if no key comes.
    fn wake_at(&self) -> Option<Instant>;
    /// The player may not be looking: time must stop.
    fn pause(&mut self, app: &mut App);
    /// The last chance to save.
    fn close(&mut self, app: &mut App);
}

pub enum Next {
    Stay,
    Quit,
}

enum Message {
    Terminal(Event),
    Disk(Report),
}

/// What all screens share.
pub struct App {
    pub keymap: Keymap,
    pub look: Look,
    /// Empty until the disk has answered.
    pub records: Records,
    pub keeper: Keeper,
    pub last_game: Option<Replay>,
    /// What the shell shows afterwards.
    pub summary: Option<String>,
    notice: Option<(Line, Instant)>,
}

impl App {
    pub fn notify(&mut self, text: String, tone: Tone) {
        self.notice = Some(((text, tone), Instant::now()));
    }
}

pub struct Farewell {
    pub status: u8,
    pub summary: Option<String>,
    pub troubles: Vec<String>,
}

/// Shows a screen until the player leaves. Whatever ends it, the games are saved and the terminal restored.
pub fn run(
    record_to: Option<PathBuf>,
    first: impl FnOnce(&mut App) -> Box<dyn Screen>,
) -> io::Result<Farewell> {
    let (sender, messages) = mpsc::channel();
    let from_disk = sender.clone();
    let from_terminal = move |event: Event| drop(sender.send(Message::Terminal(event)));
    terminal::watch_signals(from_terminal.clone())?;
    let print_panic = panic::take_hook();
    let on_panic = from_terminal.clone();
    panic::set_hook(Box::new(move |panic| {
        terminal::leave();
        print_panic(panic);
        on_panic(Event::Terminated(PANIC_STATUS));
    }));

    let mut app = App {
        keymap: Keymap::default(),
        look: Look { abilities: terminal::abilities() },
        records: Records::default(),
        keeper: Keeper::start(Store::open(), move |report| drop(from_disk.send(Message::Disk(report))))?,
        last_game: None,
        summary: None,
        notice: None,
    };
    let mut screen = first(&mut app);
    let shown = panic::catch_unwind(AssertUnwindSafe(|| {
        let terminal = Terminal::open()?;
        terminal::read_keys(from_terminal)?;
        Loop { terminal, size: terminal::size(), app: &mut app, screen: &mut *screen }.run(&messages)
    }));
    screen.close(&mut app);

    let mut troubles = Vec::new();
    if let Some((path, replay)) = record_to.zip(app.last_game) {
        troubles.extend(
            files::replace(&path, &replay.to_string()).err().map(|error| in_file(&path, None, error)),
        );
    }
    troubles.extend(app.keeper.finish());
    let status = shown.unwrap_or(Ok(PANIC_STATUS)).unwrap_or_else(|error| {
        troubles.push(format!("the terminal failed: {error}"));
        1
    });
    Ok(Farewell { status, summary: app.summary, troubles })
}

struct Loop<'a> {
    terminal: Terminal,
    size: Size,
    app: &'a mut App,
    screen: &'a mut dyn Screen,
}

impl Loop<'_> {
    fn run(&mut self, messages: &Receiver<Message>) -> io::Result<u8> {
        loop {
            let watch = StallWatch::start();
            self.draw()?;
            let deadline = self.screen.wake_at();
            let first = match deadline {
                Some(deadline) => {
                    messages.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok()
                }
                None => messages.recv().ok(),
            };
            if deadline.is_some_and(|deadline| watch.overslept(deadline)) {
                self.screen.pause(self.app);
            }
            // A burst of keys is drawn once.
            for message in first.into_iter().chain(messages.try_iter()) {
                if let Some(status) = self.handle(message)? {
                    return Ok(status);
                }
            }
            self.screen.advance(Instant::now(), self.app);
        }
    }

    fn fits(&self) -> bool {
        self.size.holds(self.screen.needs())
    }

    fn draw(&mut self) -> io::Result<()> {
        let mut canvas = Canvas::new(self.size, self.app.look.abilities.unicode);
        if self.fits() {
            self.screen.draw(&mut canvas, self.app);
            if let Some((notice, _)) =
                self.app.notice.as_ref().filter(|(_, since)| since.elapsed() < NOTICE_TIME)
            {
                view::draw_notice(&mut canvas, &self.app.look, notice);
            }
        } else {
            self.screen.pause(self.app);
            view::draw_too_small(&mut canvas, self.screen.needs());
        }
        self.terminal.show(&canvas)
    }

    /// Gives the exit status if this ends the program.
    fn handle(&mut self, message: Message) -> io::Result<Option<u8>> {
        match message {
            Message::Terminal(Event::Key(event)) => return Ok(self.key(event)),
            Message::Terminal(Event::Terminated(status)) => return Ok(Some(status)),
            Message::Terminal(Event::FocusLost) => self.screen.pause(self.app),
            Message::Terminal(Event::Resized) => {
                self.size = terminal::size();
                self.terminal.forget_screen();
            }
            Message::Terminal(Event::Stop) => {
                self.screen.pause(self.app);
                terminal::stop();
                self.terminal.enter()?;
            }
            Message::Terminal(Event::Continued) => {
                self.screen.pause(self.app);
                self.size = terminal::size();
                self.terminal.enter()?;
            }
            Message::Disk(Report::Loaded(records)) => {
                let meanwhile = std::mem::replace(&mut self.app.records, records);
                meanwhile.0.into_iter().for_each(|record| self.app.records.add(record));
            }
            Message::Disk(Report::Trouble(text)) => self.app.notify(text, Tone::Bad),
        }
        Ok(None)
    }

    fn key(&mut self, event: KeyEvent) -> Option<u8> {
        // Lets a test see what a panic leaves behind.
        #[cfg(debug_assertions)]
        assert!(
            std::env::var("MODOKI_PANIC_KEY").ok() != Some(event.key.name()),
            "a panic that a test asked for"
        );
        self.screen.advance(event.at, self.app);
        match event.key {
            Key::INTERRUPT if event.stroke != Stroke::Release => Some(0),
            Key::SUSPEND if event.is_fresh() => {
                self.screen.pause(self.app);
                terminal::suspend();
                None
            }
            _ => matches!(self.screen.key(event, self.app), Next::Quit).then_some(0),
        }
    }
}
