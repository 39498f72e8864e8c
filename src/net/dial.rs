//! The guest's calls to the host: the first, and those that mend a link.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use super::address::Address;
use super::code::{JoinCode, Token};
use super::connection::{Connection, Trouble, Waker};
use super::greeting::{Denial, Foreign, Greeting, PROTOCOL, Reply};
use super::terms::Terms;
use crate::round::Name;
use crate::support::text::printable;

const TIME_TO_ANSWER: Duration = Duration::from_secs(5);
/// Shorter, since the system waits ever longer between the tries of one call.
const TIME_TO_ANSWER_AGAIN: Duration = Duration::from_secs(3);
const BETWEEN_CALLS: Duration = Duration::from_millis(300);

/// A seat at a host's match.
pub struct Admission {
    pub terms: Terms,
    /// The address and code that led here, as a player would type them.
    pub line: String,
    pub(super) host: SocketAddr,
    pub(super) token: Token,
    pub(super) connection: Connection,
}

fn call(host: SocketAddr, greeting: &Greeting, patience: Duration) -> io::Result<Connection> {
    let mut connection = Connection::new(TcpStream::connect_timeout(&host, patience)?, patience)?;
    connection.write_line(greeting);
    Ok(connection)
}

/// Waits for the host's answer. An error is a sentence that says what to do.
pub fn join(address: &Address, code: JoinCode, name: Name) -> Result<Admission, String> {
    let line = format!("{address} {code}");
    let greeting = Greeting::Join { code, name };
    let mut cause = format!("no machine is called {}: check the spelling, or give its address", address.host);
    for host in address.resolve().unwrap_or_default() {
        cause = match call(host, &greeting, TIME_TO_ANSWER) {
            Ok(connection) => return hear_reply(address, host, connection, line),
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => nobody_hosts(address),
            Err(_) => format!(
                "{address} cannot be reached: check that you are on one network, and that your friend's \
                 firewall lets port {} in",
                address.port
            ),
        };
    }
    Err(cause)
}

fn nobody_hosts(address: &Address) -> String {
    format!("nobody is hosting at {address}: ask your friend to run `modoki host`, and check the address")
}

fn hear_reply(
    address: &Address,
    host: SocketAddr,
    mut connection: Connection,
    line: String,
) -> Result<Admission, String> {
    Err(match connection.read_line().map(|line| Reply::read(&line)) {
        Ok(Ok(Reply::Welcome { token, terms })) => {
            return Ok(Admission { terms: *terms, line, host, token, connection });
        }
        Ok(Ok(Reply::Refused(Denial::Code))) => {
            "that is not the host's code: check it against your friend's screen".to_owned()
        }
        Ok(Ok(Reply::Refused(Denial::Full))) => {
            "that match has its two players: if you were one of them, try again in half a minute".to_owned()
        }
        Ok(Err(Foreign::Version(theirs))) => format!(
            "the host speaks version {theirs} of the protocol, and this modoki version {PROTOCOL}: {}",
            if theirs > PROTOCOL { "update yours" } else { "ask your friend to update" }
        ),
        Ok(Err(Foreign::Game(cause))) => {
            format!("this modoki cannot play the host's game ({}): update both", printable(&cause))
        }
        Err(Trouble::Silence) => {
            format!("{address} does not answer: check that your friend's game is running")
        }
        // As a tunnel does that finds nobody at its other end.
        Err(Trouble::Closed) => nobody_hosts(address),
        _ => format!("what answers at {address} is not modoki: check the address and the port"),
    })
}

pub enum Redialled {
    Through(Connection),
    Refused,
}

/// Calls the host again and again, until it answers or this is dropped.
pub struct Redial {
    answer: Receiver<Redialled>,
    _still_wanted: Sender<()>,
}

impl Redial {
    pub fn start(host: SocketAddr, token: Token, wake: Waker) -> Redial {
        let ((sender, answer), (_still_wanted, wish)) = (mpsc::channel(), mpsc::channel());
        thread::spawn(move || {
            while wish.recv_timeout(BETWEEN_CALLS) == Err(RecvTimeoutError::Timeout) {
                if let Some(answer) = call_back(host, token) {
                    let _ = sender.send(answer);
                    return wake();
                }
            }
        });
        Redial { answer, _still_wanted }
    }

    pub fn answer(&self) -> Option<Redialled> {
        self.answer.try_recv().ok()
    }
}

fn call_back(host: SocketAddr, token: Token) -> Option<Redialled> {
    let mut connection = call(host, &Greeting::Back(token), TIME_TO_ANSWER_AGAIN).ok()?;
    match Reply::read(&connection.read_line().ok()?).ok()? {
        Reply::Again => Some(Redialled::Through(connection)),
        _ => Some(Redialled::Refused),
    }
}
