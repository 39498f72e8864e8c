//! Signals and job control on Unix.

use std::time::Duration;
use std::{io, process, thread};

use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
use signal_hook::consts::signal::*;
use signal_hook::iterator::Signals;

use super::TerminalEvent;

/// How long the program is given to end by itself, in case it hangs.
const PATIENCE: Duration = Duration::from_secs(5);

/// Reports signals from a thread of their own.
pub fn watch_signals(report: impl Fn(TerminalEvent) + Send + 'static) -> io::Result<()> {
    let endings = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM, SIGXCPU];
    let mut signals = Signals::new(endings.into_iter().chain([SIGTSTP, SIGCONT, SIGWINCH, SIGXFSZ]))?;

    thread::Builder::new().spawn(move || {
        for signal in &mut signals {
            match signal {
                SIGTSTP => report(TerminalEvent::Stop),
                SIGCONT => report(TerminalEvent::Continued),
                SIGWINCH => report(TerminalEvent::Resized),
                // Caught so that a write past the file size limit fails instead of killing.
                SIGXFSZ => {}
                _ => terminate(signal, &report),
            }
        }
    })?;
    Ok(())
}

fn terminate(signal: i32, report: &impl Fn(TerminalEvent)) {
    report(TerminalEvent::Terminated(128 + signal as u8));
    thread::sleep(PATIENCE);
    super::leave();
    process::exit(128 + signal);
}

/// Does what Ctrl-Z does outside raw mode, unless there is no shell that could bring the game back.
pub fn suspend() {
    if getsid(None).is_ok_and(|session| session != getpgrp()) {
        super::leave();
        let _ = kill_current_process_group(Signal::TSTP);
    }
}

/// Answers [`TerminalEvent::Stop`].
pub fn stop() {
    super::leave();
    let _ = signal_hook::low_level::emulate_default_handler(SIGTSTP);
}
