//! Starts, questions and stops an *external bot* without ever making the main loop wait.
//!
//! An external bot is another program that chooses where to place pieces. Everything about it can be slow:
//! starting its process, the handshake, each answer, and waiting for it to exit. So one thread owns the
//! process from start to end, and each exchange with it is a [`Task`]: a closure that [`Workers`] runs on a
//! low-priority thread, and whose result the main loop collects later.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::bot::PlanResult;
use crate::app::{Task, Workers};
use crate::engine::tbp::{BotConnection, BotError, BotProcess};
use crate::game::Game;
use crate::support::sync::lock;

/// The time that the bot gets between being sent a position and being asked for its moves.
const THINKING_TIME: Duration = Duration::from_millis(100);

/// The connection to the bot's standard input and output, or the reason why there is none.
type ConnectionResult = Result<BotConnection, BotError>;

enum State {
    /// The task waits for the process to start, and then for the handshake. A bot that has failed to start
    /// stays in this state.
    Starting(Task<ConnectionResult>),
    /// The bot can be asked for moves. Only worker threads lock the connection.
    Ready(Arc<Mutex<BotConnection>>),
}

/// A handle to an external bot. Dropping it stops the bot in the background.
pub struct ExternalBot {
    state: State,
    /// The thread that runs [`run_process`].
    process_thread: JoinHandle<()>,
    /// Nothing is sent on this channel. The process is stopped when the sender is dropped.
    _stop_on_drop: Sender<()>,
}

impl ExternalBot {
    /// Runs the shell `command` that starts the bot, without waiting for it. [`ExternalBot::poll_startup`]
    /// reports how that went.
    pub fn start(command: String, workers: &Workers) -> ExternalBot {
        let (connection_sender, connection_receiver) = mpsc::channel();
        let (stop_sender, stop_receiver) = mpsc::channel();
        // This is a plain thread and not a task, because the process would inherit a task's low priority.
        let process_thread = thread::spawn(move || run_process(&command, connection_sender, stop_receiver));
        let startup = workers.start(move |_progress| {
            let mut connection = connection_receiver.recv().expect("the process thread sends a result")?;
            connection.handshake()?;
            Ok(connection)
        });
        ExternalBot { state: State::Starting(startup), process_thread, _stop_on_drop: stop_sender }
    }

    /// Checks whether the bot has finished starting. An error is returned only once, and means that the bot
    /// will never be ready.
    pub fn poll_startup(&mut self) -> Result<(), BotError> {
        if let State::Starting(startup) = &self.state
            && let Some(connection) = startup.take_result()
        {
            self.state = State::Ready(Arc::new(Mutex::new(connection?)));
        }
        Ok(())
    }

    pub fn is_ready(&self) -> bool {
        matches!(self.state, State::Ready(_))
    }

    /// Starts a task that asks the bot for its *plan*, the places where the falling piece could go, best
    /// first. Returns `None` if it is not ready.
    pub fn request_plan(&self, game: Game, workers: &Workers) -> Option<Task<PlanResult>> {
        let State::Ready(connection) = &self.state else { return None };
        let connection = Arc::clone(connection);
        Some(workers.start(move |_progress| {
            let mut connection = lock(&connection);
            connection.send_game(&game)?;
            thread::sleep(THINKING_TIME);
            connection.request_moves(&game)
        }))
    }

    /// Stops the bot, and returns a thread that ends when the bot's process has exited.
    pub fn shut_down(self) -> JoinHandle<()> {
        // The other fields are dropped here, and `_stop_on_drop` then stops the process.
        self.process_thread
    }
}

/// Starts the bot's process, hands over its connection, and stops the process when the `stop` channel closes.
fn run_process(command: &str, connection_sender: Sender<ConnectionResult>, stop: Receiver<()>) {
    // Sending fails only if nobody is waiting for the bot any more.
    match BotProcess::launch(command) {
        Ok((process, connection)) => {
            let _ = connection_sender.send(Ok(connection));
            let _ = stop.recv();
            // This asks the bot to quit, and waits until it has exited or been killed.
            drop(process);
        }
        Err(error) => {
            let _ = connection_sender.send(Err(error));
        }
    }
}
