//! The one loop, and the threads that feed it.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};
use std::{io, thread};

use super::screen_stack::ScreenStack;
use super::screens::Screen;
use super::store_handle::StoreHandle;
use super::window::{Alert, Window};
use super::{App, ExitReport, Workers};
use crate::config::Config;
use crate::store::{DiskWorker, LastGameFile, Store};
use crate::support::sync::lock;
use crate::terminal::{self, TerminalEvent};

const PANIC_STATUS: u8 = 101;

pub struct RunOptions {
    pub config: Config,
    pub config_path: PathBuf,
    pub store: Store,
    pub record_file: Option<LastGameFile>,
}

/// Makes the first screen.
pub type FirstScreen<'a> = Box<dyn FnOnce(&mut App) -> Box<dyn Screen> + 'a>;
/// The loop and the reader of keys use it in turn. It is empty once the program is ending.
type SharedWindow = Arc<Mutex<Option<Window>>>;

/// Runs the ticks that are due, draws, and sleeps until a message or the next tick that changes something.
fn run_loop(window: &SharedWindow, messages: &Receiver<Alert>) {
    let mut woken_by = None;
    loop {
        let mut guard = lock(window);
        let Some(window) = guard.as_mut() else { return };
        for message in woken_by.into_iter().chain(messages.try_iter()) {
            window.handle(message);
        }
        window.show();
        if window.is_closing() {
            return;
        }
        let sleep = window.deadline.map_or(Duration::MAX, |at| at.saturating_duration_since(Instant::now()));
        drop(guard);
        woken_by = Some(messages.recv_timeout(sleep).unwrap_or(Alert::Wake));
    }
}

/// Shows a screen until the player leaves. Whatever ends it, the games are saved and the terminal restored.
pub fn run(options: RunOptions, first: FirstScreen) -> io::Result<ExitReport> {
    let RunOptions { config, config_path, store, record_file: record } = options;
    let (sender, messages) = mpsc::channel();
    let send = move |message: Alert| drop(sender.send(message));
    let [on_signal, on_panic, on_report, on_answer] = [(); 4].map(|()| send.clone());
    terminal::watch_signals(move |event| on_signal(Alert::Terminal(event)))?;
    let print_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        terminal::leave();
        print_panic(panic);
        on_panic(Alert::Terminal(TerminalEvent::Terminated(PANIC_STATUS)));
    }));
    let (jobs, queue) = mpsc::channel();
    let handle = StoreHandle::new(store.clone(), jobs);
    let disk = thread::Builder::new()
        .spawn(move || DiskWorker::run(&store, queue, |report| on_report(Alert::Disk(report))))?;

    let workers = Workers::on_threads(move || on_answer(Alert::Wake));
    let mut app = App::new(config, config_path, terminal::abilities(), handle, workers);
    let first = first(&mut app);
    let window = Arc::new(Mutex::new(Some(Window::open(ScreenStack::new(app, first)))));
    let for_keys = window.clone();
    // A key is played and drawn on the thread that read it, which spares it a wait for the loop's.
    terminal::read_keys(move |event| {
        if lock(&for_keys).as_mut().is_some_and(|window| window.handle_at_once(event)) {
            send(Alert::Wake);
        }
    })
    .inspect_err(|_| terminal::leave())?;

    let _ = panic::catch_unwind(AssertUnwindSafe(|| run_loop(&window, &messages)));
    let mut exit_report = lock(&window).take().expect("only this takes it").stack.close(record);
    // The disk has its jobs by now, so a terminal that is slow to be put back holds up no saving.
    terminal::leave();
    exit_report.status.get_or_insert(PANIC_STATUS);
    exit_report.errors.extend(disk.join().unwrap_or(vec!["The game may not have been saved.".into()]));
    for guest in exit_report.bot_shutdowns.drain(..) {
        let _ = guest.join();
    }
    terminal::drain();
    Ok(exit_report)
}
