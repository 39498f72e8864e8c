//! The one loop and the one clock. Screens only update and draw.

mod cast;
mod clock;
mod demo;
mod drill;
mod driver;
mod editor;
mod games;
mod hands;
mod help;
mod hint;
mod hud;
mod list;
mod menu;
mod play;
mod retry;
mod review;
mod scores;
mod session;
mod settings;
mod stage;
mod stats;
mod task;
mod undo;
mod watch;

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

pub use cast::write_cast;
pub use demo::Demo;
pub use drill::Drill;
pub use play::Play;
pub use review::ReviewScreen;
pub use session::Choice;
pub use watch::Watch;

use crate::config::{self, Command, Config};
use crate::replay::Replay;
use crate::store::{DiskWorker, Job, Records, Report, Store};
use crate::support::files;
use crate::support::text::in_file;
use crate::terminal::KeyEvent;
use crate::terminal::{self, TerminalEvent};
use crate::view::{Canvas, Line, Look, SMALLEST, Size, Tone};
use stage::Stage;

const NOTICE_TIME: Duration = Duration::from_secs(8);
const PANIC_STATUS: u8 = 101;

pub trait Screen: Send {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next;
    fn draw(&self, canvas: &mut Canvas, app: &App);
    /// Brings the last frame up to date after [`Next::Moved`].
    fn draw_move(&self, _: &mut Canvas, _: &App) {}
    fn needs(&self) -> Size {
        SMALLEST
    }
    /// Runs what is due by `now`.
    fn advance(&mut self, _now: Instant, _: &mut App) -> Next {
        Next::Stay
    }
    /// When something next changes if no key comes.
    fn wake_at(&self, _: &App) -> Option<Instant> {
        None
    }
    /// The player may not be looking: time must stop.
    fn pause(&mut self, _: &mut App) -> Next {
        Next::Stay
    }
    /// The last chance to save.
    fn close(&mut self, _: &mut App) {}
}

/// Makes a screen, or says why it cannot.
pub type Opener = Box<dyn FnOnce(&mut App) -> Result<Box<dyn Screen>, String>>;

pub enum Next {
    Stay,
    /// As `Stay`, and nothing has changed but the place of the piece.
    Moved,
    Push(Box<dyn Screen>),
    /// Closes every screen, then opens this one.
    Replace(Opener),
    /// To the screen before; out, if there is none.
    Back,
    Quit,
}

enum Message {
    /// Nothing but a reason to look again.
    Wake,
    Terminal(TerminalEvent),
    Disk(Report),
}

/// What all screens share.
pub struct App {
    pub config: Config,
    pub look: Look,
    /// The terminal has reported a key's release.
    pub releases: bool,
    pub tells_of_waiting_game: bool,
    /// Starts the other program of a match.
    pub opponent_command: Option<String>,
    wake: task::Waker,
    /// Empty until the disk has answered.
    pub records: Records,
    pub keeper: mpsc::Sender<Job>,
    pub last_game: Option<Replay>,
    /// What the shell shows afterwards.
    pub summary: Option<String>,
    troubles: Vec<String>,
    notice: Option<(Line, Instant)>,
}

impl App {
    /// The first key of each command, such as `shift+← →`. None if they have no key.
    pub fn label(&self, commands: &[Command]) -> Option<String> {
        let keys = commands.iter().filter_map(|&command| self.config.keys.of(command).first());
        let label = keys.map(|key| key.label(self.look.unicode())).collect::<Vec<String>>().join(" ");
        let label = if label.starts_with("shift+") { label.replace(" shift+", " ") } else { label };
        Some(label).filter(|label| !label.is_empty())
    }

    /// Saves the change at once.
    pub fn change_config<T>(&mut self, change: impl FnOnce(&mut Config) -> T) -> T {
        let old = self.config.clone();
        let result = change(&mut self.config);
        let new = self.config.clone();
        self.look = new.look(self.look.abilities);
        let _ = self.keeper.send(Job::Write(Box::new(move || {
            config::save(&config::path(), &old, &new)
                .map_err(|cause| format!("The setting was not saved: {cause}"))
        })));
        result
    }

    pub fn notify(&mut self, text: String, tone: Tone) {
        self.notice = Some(((text, tone), Instant::now()));
    }

    /// On the screen, and again in the shell.
    fn tell_of_forfeit(&mut self, cause: &str) {
        let message = format!("The other bot forfeits: {cause}.");
        self.troubles.push(message.clone());
        self.notify(message, Tone::Bad);
    }

    fn notice(&self) -> Option<&Line> {
        self.notice.as_ref().filter(|(_, since)| since.elapsed() < NOTICE_TIME).map(|(line, _)| line)
    }

    fn hear(&mut self, report: Report) {
        match report {
            Report::Loaded { records, is_game_waiting } => {
                self.records.prepend(records);
                if is_game_waiting && self.tells_of_waiting_game && self.notice.is_none() {
                    self.notify("A game is waiting: modoki resume".to_owned(), Tone::Quiet);
                }
            }
            Report::Trouble(text) => self.notify(text, Tone::Bad),
        }
    }
}

pub struct Farewell {
    pub status: u8,
    pub summary: Option<String>,
    pub troubles: Vec<String>,
}

/// The stage, for the loop and the reader of keys in turn. Empty once the program is ending.
#[derive(Clone)]
struct SharedStage(Arc<Mutex<Option<Stage>>>);

impl SharedStage {
    fn lock(&self) -> MutexGuard<'_, Option<Stage>> {
        // After a panic the game is still worth saving.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Shows a screen until the player leaves. Whatever ends it, the games are saved and the terminal restored.
pub fn run(
    config: Config,
    record_to: Option<PathBuf>,
    first: impl FnOnce(&mut App) -> Box<dyn Screen>,
) -> io::Result<Farewell> {
    let (sender, messages) = mpsc::channel();
    let send = move |message: Message| drop(sender.send(message));
    let [on_signal, on_hang_up, on_panic, on_report, on_thought] = [(); 5].map(|()| send.clone());
    terminal::watch_signals(move |event| on_signal(Message::Terminal(event)))?;
    terminal::watch_hang_up(move |event| on_hang_up(Message::Terminal(event)))?;
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        terminal::leave();
        print_panic(panic);
        on_panic(Message::Terminal(TerminalEvent::Terminated(PANIC_STATUS)));
    }));

    let (jobs, queue) = mpsc::channel();
    let disk = std::thread::Builder::new()
        .spawn(move || DiskWorker::run(&Store::open(), queue, |report| on_report(Message::Disk(report))))?;
    let mut app = App {
        look: config.look(terminal::abilities()),
        config,
        releases: cfg!(windows),
        tells_of_waiting_game: false,
        opponent_command: None,
        wake: Arc::new(move || on_thought(Message::Wake)),
        records: Records::default(),
        keeper: jobs,
        last_game: None,
        summary: None,
        troubles: Vec::new(),
        notice: None,
    };
    let first = first(&mut app);
    let mut stage = Stage::new(app, first);
    stage.enter();
    let stage = SharedStage(Arc::new(Mutex::new(Some(stage))));
    let for_keys = stage.clone();
    terminal::read_keys(move |event| match event {
        TerminalEvent::Key(key) if for_keys.lock().as_mut().is_some_and(|stage| stage.key(key)) => {
            send(Message::Wake)
        }
        TerminalEvent::Key(_) => {}
        _ => send(Message::Terminal(event)),
    })
    .inspect_err(|_| terminal::leave())?;

    let status = panic::catch_unwind(AssertUnwindSafe(|| run_loop(&stage, &messages))).ok().flatten();
    let mut app = stage.lock().take().expect("only this takes the stage").close();
    if let Some((path, replay)) = record_to.zip(app.last_game) {
        app.troubles
            .extend(files::replace(&path, &replay.to_string()).err().map(|error| in_file(&path, error)));
    }
    drop(app.keeper);
    app.troubles.extend(disk.join().unwrap_or_else(|_| vec!["The game may not have been saved.".to_owned()]));
    Ok(Farewell { status: status.unwrap_or(PANIC_STATUS), summary: app.summary, troubles: app.troubles })
}

/// Sleeps until a message or the next tick that changes something. Gives the exit status.
fn run_loop(stage: &SharedStage, messages: &Receiver<Message>) -> Option<u8> {
    let mut first = None;
    loop {
        let deadline = {
            let mut stage = stage.lock();
            let stage = stage.as_mut()?;
            first.take().into_iter().chain(messages.try_iter()).for_each(|message| stage.take(message));
            if stage.status.is_none() {
                stage.show();
            }
            if stage.status.is_some() {
                return stage.status;
            }
            stage.deadline
        };
        let patience =
            deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now()));
        first = Some(messages.recv_timeout(patience).unwrap_or(Message::Wake));
    }
}
