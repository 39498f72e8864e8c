//! The background threads that check who has connected to the host of a network match.
//!
//! Anyone on the network can connect, so a connection only reaches the main loop, as an [`IncomingPeer`],
//! once it has sent a valid handshake request. Each request is read on a thread of its own, so that a slow or
//! silent connection cannot delay the real guest.
//!
//! A request to join must carry the *join code*, a password that the host passes on to their guest.

use std::collections::VecDeque;
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, OnceLock, Weak};
use std::thread;
use std::time::Duration;

use super::connection::{HandshakeStream, Waker};
use super::handshake::{HandshakeError, HandshakeLine, RejectReason, Reply, Request};
use super::join_code::JoinCode;
use super::version::ProtocolVersion;
use crate::round::PlayerName;

/// The time that a new connection has to send its request.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(5);

/// The wait before a wrong join code is rejected, which slows down guessing.
const WRONG_CODE_DELAY: Duration = Duration::from_millis(500);

/// The number of connections that may be waiting to send their request. A further one closes the oldest.
const MAX_PENDING_CONNECTIONS: usize = 64;

/// The number of peers that can wait for the main loop. Any further one is disconnected.
const MAX_QUEUED_PEERS: usize = 64;

/// Someone who has connected and sent a valid request, and is waiting for the host's reply.
///
/// If the request is to join, its join code has been checked. A request to reconnect instead has a token, the
/// secret that the guest was given on joining, and that has not been checked yet.
pub struct IncomingPeer {
    /// The version of the protocol that the peer has asked for, and in which it is answered.
    pub version: ProtocolVersion,
    pub(super) request: Request,
    pub(super) stream: HandshakeStream,
}

impl IncomingPeer {
    /// Returns the name of a player who asks to join, or `None` if the request is to reconnect.
    pub fn joining_player_name(&self) -> Option<&PlayerName> {
        match &self.request {
            Request::Join { name, .. } => Some(name),
            Request::Reconnect(_) => None,
        }
    }

    /// Turns the peer away and closes the connection. A new player is told that the match is full, and a
    /// returning one that it is over.
    pub fn reject(mut self) {
        let reason = match self.request {
            Request::Join { .. } => RejectReason::MatchFull,
            Request::Reconnect(_) => RejectReason::MatchOver,
        };
        self.reply(Reply::Rejected(reason));
    }

    /// Turns away a peer whose program is too old for the match, and closes the connection. The refusal is
    /// in the latest version of the protocol, so that every older program tells its player to update.
    pub fn reject_as_too_old(mut self) {
        let refusal = Reply::Rejected(RejectReason::VersionMismatch);
        self.stream.write_line(HandshakeLine { version: ProtocolVersion::LATEST, content: refusal });
    }

    pub(super) fn reply(&mut self, reply: Reply) {
        self.stream.write_line(HandshakeLine { version: self.version, content: reply });
    }
}

/// The state that the accepting thread and the handshake threads share.
pub struct Acceptor {
    /// The code that a guest must send in order to join.
    join_code: JoinCode,
    /// The channel that passes peers on to the main loop.
    peer_sender: SyncSender<IncomingPeer>,
    /// The callback that wakes the main loop. It is unset until that loop has started.
    waker: OnceLock<Waker>,
}

impl Acceptor {
    /// Creates an acceptor, and the channel on which it delivers the peers that sent a valid request.
    pub fn new(join_code: JoinCode) -> (Arc<Acceptor>, Receiver<IncomingPeer>) {
        let (peer_sender, peer_receiver) = mpsc::sync_channel(MAX_QUEUED_PEERS);
        let acceptor = Acceptor { join_code, peer_sender, waker: OnceLock::new() };
        (Arc::new(acceptor), peer_receiver)
    }

    pub fn join_code(&self) -> &JoinCode {
        &self.join_code
    }

    /// Sets the callback that runs after each peer is delivered. Only the first call has an effect.
    pub fn set_waker(&self, waker: Waker) {
        self.waker.get_or_init(|| waker);
    }

    /// Starts a thread that reads the request of a connection which has just been accepted.
    pub fn start_handshake(self: &Arc<Acceptor>, socket: TcpStream, pending: &mut PendingConnections) {
        pending.close_oldest_if_full();
        let socket = pending.add(socket);
        let acceptor = self.clone();
        // If no thread can be started, the socket is dropped, which closes the connection.
        let _ = thread::Builder::new().spawn(move || acceptor.handle_connection(socket));
    }

    /// Reads the request of a new connection, and either delivers the peer or closes the connection.
    fn handle_connection(&self, socket: Arc<TcpStream>) {
        let Ok(socket_copy) = socket.try_clone() else { return };
        let Ok(mut stream) = HandshakeStream::new(socket_copy, REQUEST_TIMEOUT) else { return };
        let Ok(line) = stream.read_line() else { return };
        // This takes the connection out of `PendingConnections`, so that newer ones can no longer close it.
        drop(socket);

        match HandshakeLine::parse(&line) {
            Ok(HandshakeLine { version, content: request }) => {
                self.check_code_and_deliver(IncomingPeer { version, request, stream });
            }
            Err(HandshakeError::VersionMismatch { .. }) => {
                // This tells a newer program which version to ask for instead.
                let refusal = Reply::Rejected(RejectReason::VersionMismatch);
                stream.write_line(HandshakeLine { version: ProtocolVersion::LATEST, content: refusal });
            }
            // Whatever has connected does not speak this protocol, so it gets no reply. `UnsupportedTerms`
            // cannot occur here: it means that a guest cannot play the match that a host's reply describes.
            Err(HandshakeError::Malformed | HandshakeError::UnsupportedTerms(_)) => {}
        }
    }

    /// Queues a peer for the main loop and wakes the loop, unless the peer has sent a wrong join code. The
    /// peer is dropped if the queue is full.
    fn check_code_and_deliver(&self, mut peer: IncomingPeer) {
        if matches!(&peer.request, Request::Join { code, .. } if *code != self.join_code) {
            thread::sleep(WRONG_CODE_DELAY);
            peer.reply(Reply::Rejected(RejectReason::WrongCode));
            return;
        }
        let is_queued = self.peer_sender.try_send(peer).is_ok();
        if is_queued && let Some(waker) = self.waker.get() {
            waker();
        }
    }
}

/// The connections that have not sent their request yet, oldest first.
///
/// A connection's handshake thread holds the only strong reference to its socket, so the connection counts as
/// pending until that thread drops the reference.
#[derive(Default)]
pub struct PendingConnections {
    sockets: VecDeque<Weak<TcpStream>>,
}

impl PendingConnections {
    /// Adds a connection, and returns the reference that keeps it pending.
    fn add(&mut self, socket: TcpStream) -> Arc<TcpStream> {
        let socket = Arc::new(socket);
        self.sockets.push_back(Arc::downgrade(&socket));
        socket
    }

    /// Makes room for one more connection. Closing the oldest, and not refusing the newest, means that idle
    /// connections cannot lock the real guest out.
    fn close_oldest_if_full(&mut self) {
        self.sockets.retain(|socket| socket.strong_count() > 0);
        if self.sockets.len() < MAX_PENDING_CONNECTIONS {
            return;
        }
        if let Some(oldest) = self.sockets.pop_front().and_then(|socket| socket.upgrade()) {
            let _ = oldest.shutdown(Shutdown::Both);
        }
    }
}
