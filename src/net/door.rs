//! The host's open port. Each caller is greeted on a thread of its own, so none holds up another.

use std::collections::VecDeque;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, OnceLock, Weak};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::address::{Address, ways_to};
use super::code::JoinCode;
use super::connection::{Connection, Waker};
use super::greeting::{Denial, Foreign, Greeting, Reply};
use crate::round::Name;

const TIME_TO_GREET: Duration = Duration::from_secs(5);
const WRONG_CODE_DELAY: Duration = Duration::from_millis(500);
/// Beyond so many, the caller who has waited longest makes room.
const MOST_GREETED: usize = 64;
/// Bounds both the guesses at a code and the threads.
const BETWEEN_CALLERS: Duration = Duration::from_millis(5);
const TIME_TO_CLOSE: Duration = Duration::from_millis(200);

/// Someone who has given the right code, or some token.
pub struct Caller {
    pub(super) greeting: Greeting,
    pub(super) connection: Connection,
}

impl Caller {
    /// None for one who asks to come back.
    pub fn newcomer(&self) -> Option<&Name> {
        if let Greeting::Join { name, .. } = &self.greeting { Some(name) } else { None }
    }

    pub fn turn_away(mut self) {
        let why = if self.newcomer().is_some() { Denial::Full } else { Denial::Over };
        self.connection.write_line(Reply::Refused(why));
    }
}

/// What the door's threads share.
struct Porter {
    code: JoinCode,
    callers: SyncSender<Caller>,
    wake: OnceLock<Waker>,
    is_closed: AtomicBool,
}

impl Porter {
    fn accept_all(self: Arc<Porter>, listener: TcpListener) {
        let mut greeted: VecDeque<Weak<TcpStream>> = VecDeque::new();
        for stream in listener.incoming().take_while(|_| !self.is_closed.load(Ordering::SeqCst)) {
            greeted.retain(|stream| stream.strong_count() > 0);
            if greeted.len() >= MOST_GREETED
                && let Some(oldest) = greeted.pop_front().and_then(|stream| stream.upgrade())
            {
                let _ = oldest.shutdown(Shutdown::Both);
            }
            if let Ok(stream) = stream.map(Arc::new) {
                greeted.push_back(Arc::downgrade(&stream));
                let porter = self.clone();
                let _ = thread::Builder::new().spawn(move || porter.greet(stream));
            }
            thread::sleep(BETWEEN_CALLERS);
        }
    }

    fn greet(&self, stream: Arc<TcpStream>) -> Option<()> {
        let mut connection = Connection::new(stream.try_clone().ok()?, TIME_TO_GREET).ok()?;
        let line = connection.read_line().ok()?;
        // From here on it cannot be made to give way.
        drop(stream);
        match Greeting::read(&line) {
            Ok(Greeting::Join { code, .. }) if code != self.code => {
                thread::sleep(WRONG_CODE_DELAY);
                connection.write_line(Reply::Refused(Denial::Code));
            }
            Ok(greeting) => {
                self.callers.try_send(Caller { greeting, connection }).ok()?;
                self.wake.get()?();
            }
            Err(Foreign::Version(_)) => connection.write_line(Reply::Refused(Denial::Version)),
            Err(_) => {}
        }
        Some(())
    }
}

struct Listening {
    at: SocketAddr,
    thread: JoinHandle<()>,
}

/// The port is open for as long as this lives.
pub struct Door {
    /// Where a friend may reach it, the likeliest first. Never empty.
    pub addresses: Vec<SocketAddr>,
    porter: Arc<Porter>,
    callers: Receiver<Caller>,
    listening: Vec<Listening>,
}

fn bind(address: &Address) -> io::Result<Vec<TcpListener>> {
    if !address.host.is_empty() {
        return Ok(vec![TcpListener::bind(&address.resolve()?[..])?]);
    }
    // On some systems IPv6 gets a port that another program has on IPv4.
    drop(TcpListener::bind((Ipv4Addr::UNSPECIFIED, address.port))?);
    match TcpListener::bind((Ipv6Addr::UNSPECIFIED, address.port)) {
        // On most systems it takes IPv4 as well, and then the second is refused.
        Ok(first) => {
            let second = TcpListener::bind((Ipv4Addr::UNSPECIFIED, first.local_addr()?.port()));
            Ok([first].into_iter().chain(second).collect())
        }
        Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
        Err(_) => Ok(vec![TcpListener::bind((Ipv4Addr::UNSPECIFIED, address.port))?]),
    }
}

fn why_not_open(Address { host, port }: &Address, error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::AddrInUse => {
            format!("port {port} is in use, perhaps by another match: listen on port 0 to take a free one")
        }
        ErrorKind::PermissionDenied => format!("port {port} is not allowed: listen on one above 1023"),
        _ if host.is_empty() => format!("port {port} cannot be opened ({error}): try another"),
        _ => format!("this machine has no address {host}: leave it out to listen on all that it has"),
    }
}

impl Door {
    pub fn open(address: &Address, code: JoinCode) -> Result<Door, String> {
        Door::try_open(address, code).map_err(|error| why_not_open(address, &error))
    }

    fn try_open(address: &Address, code: JoinCode) -> io::Result<Door> {
        let listeners = bind(address)?;
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let own =
            interfaces.iter().filter(|interface| interface.is_oper_up()).map(|interface| interface.ip());
        let addresses = ways_to(listeners[0].local_addr()?, own);
        let (sender, callers) = mpsc::sync_channel(MOST_GREETED);
        let porter = Porter { code, callers: sender, wake: OnceLock::new(), is_closed: false.into() };
        let mut door = Door { addresses, porter: Arc::new(porter), callers, listening: Vec::new() };
        for listener in listeners {
            let (at, porter) = (listener.local_addr()?, door.porter.clone());
            let thread = thread::Builder::new().spawn(move || porter.accept_all(listener))?;
            door.listening.push(Listening { at, thread });
        }
        Ok(door)
    }

    /// A door is opened before there is a loop to wake, so that a port in use is told in the shell.
    pub fn wake_with(&self, wake: Waker) {
        self.porter.wake.get_or_init(|| wake);
    }

    pub fn code(&self) -> &JoinCode {
        &self.porter.code
    }

    pub fn caller(&self) -> Option<Caller> {
        self.callers.try_recv().ok()
    }
}

impl Drop for Door {
    /// Only a caller ends a thread's wait for one, so the door calls itself.
    fn drop(&mut self) {
        self.porter.is_closed.store(true, Ordering::SeqCst);
        for Listening { mut at, thread } in self.listening.drain(..) {
            match at.ip() {
                IpAddr::V4(Ipv4Addr::UNSPECIFIED) => at.set_ip(Ipv4Addr::LOCALHOST.into()),
                IpAddr::V6(Ipv6Addr::UNSPECIFIED) => at.set_ip(Ipv6Addr::LOCALHOST.into()),
                _ => {}
            }
            if TcpStream::connect_timeout(&at, TIME_TO_CLOSE).is_ok() {
                let _ = thread.join();
            }
        }
    }
}
