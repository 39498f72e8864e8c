//! The TCP port on which the host of a network match waits for a guest.
//!
//! A [`Listener`] binds the sockets and runs an [`Acceptor`] on each, in a background thread. The acceptor
//! reads each connection's request to join or to reconnect, and passes a valid one on as an [`IncomingPeer`],
//! which waits for the main loop to reply. The listener stays open for the whole match, because the guest
//! reconnects through it if the connection breaks.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::Receiver;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::acceptor::{Acceptor, IncomingPeer};
use super::address::{Address, reachable_addresses};
use super::connection::Waker;
use super::join_code::JoinCode;

/// The time allowed for the connection that unblocks an accepting thread so that it can stop.
const UNBLOCK_TIMEOUT: Duration = Duration::from_millis(200);

/// The host's listening port. Dropping it closes the port.
pub struct Listener {
    /// The addresses at which a guest may reach the port, with the one most likely to work first. There is
    /// always at least one.
    pub addresses: Vec<SocketAddr>,
    acceptor: Arc<Acceptor>,
    incoming_peers: Receiver<IncomingPeer>,
    /// One thread for each socket. There are two if IPv4 and IPv6 need separate sockets.
    accept_threads: Vec<AcceptThread>,
}

/// The reason why the host's port could not be opened. Each message says what the player can do about it.
#[derive(Debug, thiserror::Error)]
pub enum ListenError {
    #[error("port {port} is in use, perhaps by another match: choose port 0 to get any free port")]
    PortInUse { port: u16 },
    #[error("port {port} is not allowed: choose a port above 1023")]
    PortNotAllowed { port: u16 },
    #[error("port {port} cannot be opened ({cause}): try another port")]
    CannotOpenPort { port: u16, cause: io::Error },
    #[error("{host} is not an address of this machine: leave it out to listen on all addresses")]
    NotALocalAddress { host: String },
}

impl ListenError {
    /// Works out the most likely reason why listening on `address` failed with `cause`.
    fn from_io_error(address: &Address, cause: io::Error) -> ListenError {
        let port = address.port;
        if cause.kind() == ErrorKind::AddrInUse {
            ListenError::PortInUse { port }
        } else if cause.kind() == ErrorKind::PermissionDenied {
            ListenError::PortNotAllowed { port }
        } else if address.host.is_empty() {
            // The player named no IP address or host name, so only the port can be at fault.
            ListenError::CannotOpenPort { port, cause }
        } else {
            ListenError::NotALocalAddress { host: address.host.clone() }
        }
    }
}

impl Listener {
    /// Starts to listen on `address` for a guest who knows `join_code`, the secret that the host shares
    /// with them. If the address has an empty host, it listens on every network interface.
    pub fn open(address: &Address, join_code: JoinCode) -> Result<Listener, ListenError> {
        Listener::bind_and_start(address, join_code)
            .map_err(|cause| ListenError::from_io_error(address, cause))
    }

    fn bind_and_start(address: &Address, join_code: JoinCode) -> io::Result<Listener> {
        let sockets = if address.host.is_empty() {
            bind_every_interface(address.port)?
        } else {
            vec![TcpListener::bind(address.resolve()?.as_slice())?]
        };
        let addresses = reachable_addresses(sockets[0].local_addr()?, active_interface_ips());
        let (acceptor, incoming_peers) = Acceptor::new(join_code);
        // The listener is created first, so that if the second thread fails to start, dropping the listener
        // stops the first.
        let mut listener = Listener { addresses, acceptor, incoming_peers, accept_threads: Vec::new() };
        for socket in sockets {
            let accept_thread = AcceptThread::start(socket, listener.acceptor.clone())?;
            listener.accept_threads.push(accept_thread);
        }
        Ok(listener)
    }

    /// Sets the callback that wakes the main loop when a peer is waiting for a reply.
    ///
    /// It is not a parameter of [`Listener::open`] because `modoki host` opens the port before the main loop
    /// exists. That way an error is printed in the shell, before the game takes over the terminal.
    pub fn set_waker(&self, waker: Waker) {
        self.acceptor.set_waker(waker);
    }

    /// Returns the code that a guest must send in order to join.
    pub fn join_code(&self) -> &JoinCode {
        self.acceptor.join_code()
    }

    /// Returns the next peer that is waiting for a reply, or `None` if there is none. It does not block.
    pub fn next_incoming_peer(&self) -> Option<IncomingPeer> {
        self.incoming_peers.try_recv().ok()
    }
}

/// Closes the port before it returns, so that the player can host on it again at once. That takes one
/// connection within this machine for each socket, which is given up after [`UNBLOCK_TIMEOUT`].
impl Drop for Listener {
    fn drop(&mut self) {
        self.acceptor.request_stop();
        for accept_thread in self.accept_threads.drain(..) {
            accept_thread.unblock_and_join();
        }
    }
}

/// Binds `port` on every network interface, for IPv4 and, if the machine has it, for IPv6. Returns one socket
/// or two.
fn bind_every_interface(port: u16) -> io::Result<Vec<TcpListener>> {
    // Some systems grant a port on IPv6 even though another program has it on IPv4, where guests would then
    // reach the wrong program. A trial bind on IPv4 detects that.
    drop(TcpListener::bind((Ipv4Addr::UNSPECIFIED, port))?);

    let ipv6_socket = match TcpListener::bind((Ipv6Addr::UNSPECIFIED, port)) {
        Ok(socket) => socket,
        Err(error) if error.kind() == ErrorKind::AddrInUse => return Err(error),
        // Any other error is taken to mean that the machine has no IPv6.
        Err(_) => return Ok(vec![TcpListener::bind((Ipv4Addr::UNSPECIFIED, port))?]),
    };
    // If `port` is 0, the system has chosen a free one, and IPv4 must use the same.
    let bound_port = ipv6_socket.local_addr()?.port();
    let mut sockets = vec![ipv6_socket];
    // On most systems the IPv6 socket accepts IPv4 too. This bind then fails, and is not needed.
    if let Ok(ipv4_socket) = TcpListener::bind((Ipv4Addr::UNSPECIFIED, bound_port)) {
        sockets.push(ipv4_socket);
    }
    Ok(sockets)
}

/// Returns the IP addresses of this machine's network interfaces that are up.
fn active_interface_ips() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    interfaces.iter().filter(|interface| interface.is_oper_up()).map(|interface| interface.ip()).collect()
}

/// A thread that accepts the connections of one socket.
struct AcceptThread {
    bound_address: SocketAddr,
    handle: JoinHandle<()>,
}

impl AcceptThread {
    fn start(socket: TcpListener, acceptor: Arc<Acceptor>) -> io::Result<AcceptThread> {
        let bound_address = socket.local_addr()?;
        let handle = thread::Builder::new().spawn(move || acceptor.run(socket))?;
        Ok(AcceptThread { bound_address, handle })
    }

    /// Waits for the thread to end, after its acceptor has been asked to stop.
    ///
    /// The thread is blocked in `accept`, which only returns when someone connects, so this connects to our
    /// own port. If that fails, the thread is left running, because joining it would never return.
    fn unblock_and_join(self) {
        let mut address = self.bound_address;
        if address.ip() == Ipv4Addr::UNSPECIFIED {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        } else if address.ip() == Ipv6Addr::UNSPECIFIED {
            address.set_ip(Ipv6Addr::LOCALHOST.into());
        }
        if TcpStream::connect_timeout(&address, UNBLOCK_TIMEOUT).is_ok() {
            let _ = self.handle.join();
        }
    }
}
