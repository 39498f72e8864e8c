//! Starts and ends the process of an external bot: another program that plays through TBP, the community's
//! bot protocol, on its standard input and output.
//!
//! Each of the bot's three pipes gets a thread of its own, so that a bot that hangs never blocks the game.

use std::io::{self, BufReader};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::connection::BotConnection;
use super::error::BotError;
use super::error_output::ErrorOutput;
use super::messages::{self, FromBot, MAX_QUEUED_MESSAGES, ToBot};

/// The time that a bot has to exit after it has been asked to, before it is killed.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);
const EXIT_POLL_INTERVAL: Duration = Duration::from_millis(5);

/// A running external bot. Dropping it asks the bot to quit, waits for up to [`EXIT_TIMEOUT`], and then kills
/// whatever is left of it and of the processes that it has started.
pub struct BotProcess {
    child: Child,
    /// The queue of messages for the thread that writes to the bot.
    outbox: Sender<ToBot>,
}

impl BotProcess {
    /// Runs a command line in the system's shell. Returns the process, and the connection for talking to it.
    pub fn launch(command_line: &str) -> Result<(BotProcess, BotConnection), BotError> {
        if command_line.trim().is_empty() {
            return Err(BotError::EmptyCommand);
        }
        BotProcess::spawn(shell_command(command_line)).map_err(BotError::Launch)
    }

    fn spawn(mut command: Command) -> io::Result<(BotProcess, BotConnection)> {
        let (outbox, outbox_receiver) = mpsc::channel();
        let (inbox_sender, inbox) = mpsc::sync_channel(MAX_QUEUED_MESSAGES);
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        // From here on, an early return drops this and so ends the child.
        let mut process = BotProcess { child, outbox: outbox.clone() };

        let missing_pipe = || io::Error::other("its input and output could not be connected");
        let stdin = process.child.stdin.take().ok_or_else(missing_pipe)?;
        let stdout = process.child.stdout.take().ok_or_else(missing_pipe)?;
        let stderr = process.child.stderr.take().ok_or_else(missing_pipe)?;
        thread::Builder::new().spawn(move || write_messages(outbox_receiver, stdin))?;
        thread::Builder::new().spawn(move || read_messages(stdout, inbox_sender))?;
        // This starts the third thread, which keeps the last part of the bot's standard error.
        let error_output = ErrorOutput::capture(stderr)?;
        Ok((process, BotConnection::new(outbox, inbox, error_output)))
    }

    fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        // `Stop` ends the bot's thinking, and `Quit` asks it to exit. Any of the steps here fails if the bot
        // has exited already, which is fine.
        let _ = self.outbox.send(ToBot::Stop);
        let _ = self.outbox.send(ToBot::Quit);
        let asked_at = Instant::now();
        while self.is_running() && asked_at.elapsed() < EXIT_TIMEOUT {
            thread::sleep(EXIT_POLL_INTERVAL);
        }
        kill_process_tree(&self.child);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Writes messages to the bot until the pipe breaks or `quit` has been sent. Then the pipe is closed.
fn write_messages(outbox: Receiver<ToBot>, mut stdin: ChildStdin) {
    for message in outbox {
        let result = messages::write(&mut stdin, &message);
        if result.is_err() || matches!(message, ToBot::Quit) {
            return;
        }
    }
}

/// Passes on the bot's messages until its output ends or nobody receives them any more.
fn read_messages(stdout: ChildStdout, inbox: SyncSender<FromBot>) {
    for message in messages::read(BufReader::new(stdout)) {
        if inbox.send(message).is_err() {
            return;
        }
    }
}

/// The shell gets a process group of its own, so that everything that it starts can be killed together.
#[cfg(unix)]
fn shell_command(command_line: &str) -> Command {
    use std::os::unix::process::CommandExt;
    const NEW_PROCESS_GROUP: i32 = 0;
    let mut command = Command::new("sh");
    command.args(["-c", command_line]).process_group(NEW_PROCESS_GROUP);
    command
}

/// The command line is passed raw, because `cmd` does not undo the quoting that [`Command::args`] would add.
/// With `/S`, it removes only the outer quotes.
#[cfg(windows)]
fn shell_command(command_line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/S /C \"{command_line}\""));
    command
}

#[cfg(unix)]
fn kill_process_tree(child: &Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
}

#[cfg(windows)]
fn kill_process_tree(child: &Child) {
    // `/T` includes the processes that the child has started, and `/F` forces them to end.
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
}
