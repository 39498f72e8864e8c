//! Starting and ending another program that is the bot.

use std::io::{self, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::error::BotError;
use super::error_output::ErrorOutput;
use super::link::BotLink;
use super::messages::{self, ToBot};

/// How long it has to leave by itself, and how often that is looked for.
const LEAVING_TIME: Duration = Duration::from_secs(1);
const LOOK_EVERY: Duration = Duration::from_millis(5);

/// The process. Dropping it waits for its end, and ends all that it has started.
pub struct Guest {
    process: Child,
    outbox: Sender<ToBot>,
}

#[cfg(unix)]
fn shell(command_line: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut command = Command::new("sh");
    command.args(["-c", command_line]).process_group(0);
    command
}

/// `cmd` does not undo the quoting that `args` would add. With `/S` it drops only the outer quotes.
#[cfg(windows)]
fn shell(command_line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut command = Command::new("cmd");
    command.raw_arg(format!("/S /C \"{command_line}\""));
    command
}

impl Guest {
    pub fn launch(command_line: &str) -> Result<(Guest, BotLink), BotError> {
        if command_line.trim().is_empty() {
            return Err(BotError::EmptyCommand);
        }
        Guest::connect(shell(command_line)).map_err(BotError::Launch)
    }

    fn connect(mut command: Command) -> io::Result<(Guest, BotLink)> {
        let ((outbox, to_write), (read, inbox)) = (mpsc::channel(), mpsc::sync_channel(64));
        let mut process =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
        let pipes = (process.stdin.take(), process.stdout.take(), process.stderr.take());
        let guest = Guest { process, outbox: outbox.clone() };
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::Error::other("no pipes"));
        };
        thread::Builder::new().spawn(move || {
            for message in to_write {
                if messages::write(&mut stdin, &message).is_err() || matches!(message, ToBot::Quit) {
                    return;
                }
            }
        })?;
        thread::Builder::new()
            .spawn(move || messages::read(BufReader::new(stdout)).try_for_each(|heard| read.send(heard)))?;
        Ok((guest, BotLink::new(outbox, inbox, ErrorOutput::follow(stderr)?)))
    }
}

impl Drop for Guest {
    fn drop(&mut self) {
        for farewell in [ToBot::Stop, ToBot::Quit] {
            let _ = self.outbox.send(farewell);
        }
        let asked = Instant::now();
        while matches!(self.process.try_wait(), Ok(None)) && asked.elapsed() < LEAVING_TIME {
            thread::sleep(LOOK_EVERY);
        }
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.process), Signal::KILL);
        }
        #[cfg(windows)]
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.process.id().to_string()]).output();
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
