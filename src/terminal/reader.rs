//! Reading keys on Unix.

use std::time::Duration;
use std::{io, thread};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::{Errno, read};
use rustix::stdio::stdin;

use super::TerminalEvent;
use super::decode::Decoder;

/// Lets a test send the two parts of a sequence at any pace.
const TESTED_PATIENCE: Duration = Duration::from_secs(20);

/// Reads on a thread that is never joined, until the window closes.
pub fn read_keys(report: impl Fn(TerminalEvent) + Send + 'static) -> io::Result<()> {
    let is_tested = cfg!(debug_assertions) && std::env::var_os("MODOKI_SLOW_ESCAPE").is_some();
    thread::Builder::new().spawn(move || {
        let (mut decoder, mut bytes) = (Decoder::default(), [0; 4096]);
        loop {
            let patience = decoder.patience().map(|usual| if is_tested { TESTED_PATIENCE } else { usual });
            let patience = patience.and_then(|time| Timespec::try_from(time).ok());
            let events =
                match poll(&mut [PollFd::from_borrowed_fd(stdin(), PollFlags::IN)], patience.as_ref()) {
                    Ok(0) => decoder.time_out(),
                    ready => match ready.and_then(|_| read(stdin(), &mut bytes)) {
                        Ok(length @ 1..) => decoder.feed(&bytes[..length]),
                        Err(Errno::INTR | Errno::AGAIN) => continue,
                        _ => return report(TerminalEvent::HANG_UP),
                    },
                };
            for event in events {
                report(event);
            }
        }
    })?;
    Ok(())
}
