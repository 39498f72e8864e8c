//! Tests of the [`Link`] that carries payloads (numbered messages about the match) between the host and the
//! guest of a network match, and of the handshake before it.
//!
//! Each end sends a ping every second, and the reply acknowledges all the payloads before it. A link is
//! *broken* while its connection is down, a period called an *outage*, and the guest then tries to reconnect.
//! It is *lost* once the outage has ended without success, which is final.
//!
//! The tests use real sockets on the loopback interface. A link is given the time by its caller, so they move
//! that clock forward and do not wait for timeouts. Where the content of a payload does not matter, they send
//! [`Payload::ReachedTick`] with a number that identifies it.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::sample_terms;
use crate::net::connection::{HandshakeStream, Waker};
use crate::net::{Address, JoinCode, Link, LinkError, LinkEvent, Listener, Payload, join};
use crate::round::PlayerName;

const SECOND: Duration = Duration::from_secs(1);

/// Port 0 makes the system choose a free port.
const FREE_LOOPBACK_PORT: &str = "127.0.0.1:0";

/// Repeats `attempt` until it returns a value, for results that come from a background thread. Panics after
/// about 20 seconds.
fn retry_until_some<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    const MAX_ATTEMPTS: u32 = 10_000;
    const PAUSE: Duration = Duration::from_millis(2);
    for _ in 0..MAX_ATTEMPTS {
        if let Some(result) = attempt() {
            return result;
        }
        thread::sleep(PAUSE);
    }
    panic!("timed out");
}

/// Returns a waker that does nothing, since these tests poll and have no main loop to wake.
fn no_op_waker() -> Waker {
    Arc::new(|| ())
}

fn listen_on_a_free_port() -> Listener {
    Listener::open(&FREE_LOOPBACK_PORT.parse().unwrap(), JoinCode::generate()).unwrap()
}

fn listening_address(listener: &Listener) -> Address {
    listener.addresses[0].to_string().parse().unwrap()
}

/// Both ends of a link.
struct LinkedPair {
    /// The host's port, through which the guest reconnects.
    listener: Listener,
    host: Link,
    guest: Link,
    /// The time that both ends are given. It stands still unless a test changes it.
    now: Instant,
}

impl LinkedPair {
    fn connect() -> LinkedPair {
        let listener = listen_on_a_free_port();
        let now = Instant::now();
        let address = listening_address(&listener);
        let code = listener.join_code().clone();
        let guest_name = PlayerName::new("bo");
        // Joining blocks until the host replies, so it needs a thread of its own.
        let joining_thread = thread::spawn(move || join(&address, code, guest_name));
        let peer = retry_until_some(|| listener.next_incoming_peer());
        let proposed_game = sample_terms();
        let host = Link::new_as_host(peer, proposed_game, no_op_waker(), now);
        let joined = joining_thread.join().unwrap().unwrap();
        let guest = Link::new_as_guest(joined, no_op_waker(), now);
        LinkedPair { listener, host, guest, now }
    }

    /// Does what the host's main loop would do in one pass: it answers a request to reconnect, reads what has
    /// arrived, and sends what is waiting. The host's events are discarded.
    fn run_host_once(&mut self) {
        if let Some(peer) = self.listener.next_incoming_peer() {
            self.host.answer_reconnection(peer, self.now);
        }
        while self.host.poll(self.now).is_some() {}
        self.host.flush(self.now);
    }

    /// Runs both ends until the guest gets `last_event`. Returns the guest's events up to and including that
    /// one, without the acknowledgements.
    fn run_until_guest_gets(&mut self, last_event: LinkEvent) -> Vec<LinkEvent> {
        let mut events = Vec::new();
        retry_until_some(|| {
            self.run_host_once();
            events.extend(self.guest.poll(self.now));
            self.guest.flush(self.now);
            events.contains(&last_event).then_some(())
        });
        events.retain(|event| !matches!(event, LinkEvent::Acknowledged(_)));
        events
    }
}

#[test]
fn payloads_sent_around_a_disconnection_arrive_once_and_in_order() {
    const NO_PAYLOAD_YET: u64 = 0;
    let mut pair = LinkedPair::connect();
    // The first pings are exchanged before any payload. The clock stands still, so no more follow, and
    // payload 1 stays unacknowledged. The host will therefore resend it, and the guest must skip it.
    pair.run_until_guest_gets(LinkEvent::Acknowledged(NO_PAYLOAD_YET));
    pair.host.send(Payload::ReachedTick(1));
    pair.run_until_guest_gets(LinkEvent::Received(Payload::ReachedTick(1)));

    pair.host.send(Payload::ReachedTick(2));
    let arbitrary_cause = LinkError::PeerTooFarBehind;
    pair.host.drop_connection(arbitrary_cause, pair.now);
    pair.host.send(Payload::ReachedTick(3));

    let events = pair.run_until_guest_gets(LinkEvent::Reconnected);
    assert_eq!(
        events,
        [
            LinkEvent::Broken,
            LinkEvent::Received(Payload::ReachedTick(2)),
            LinkEvent::Received(Payload::ReachedTick(3)),
            LinkEvent::Reconnected
        ]
    );
}

#[test]
fn payloads_over_the_rate_limit_break_the_link_and_arrive_after_it_reconnects() {
    // Each payload is one line of text. The receiver allows a burst of 2,000 lines, and then 200 per second.
    const PAYLOAD_COUNT: u32 = 2300;
    let mut pair = LinkedPair::connect();
    for number in 1..=PAYLOAD_COUNT {
        pair.host.send(Payload::ReachedTick(number));
    }
    pair.run_until_guest_gets(LinkEvent::Broken);
    assert_eq!(pair.guest.outage.unwrap().cause, LinkError::RateLimitExceeded);

    // Two seconds make room for the last 300 payloads, provided that the resent ones are not counted again.
    pair.now += 2 * SECOND;
    let events = pair.run_until_guest_gets(LinkEvent::Reconnected);
    assert!(events.contains(&LinkEvent::Received(Payload::ReachedTick(PAYLOAD_COUNT))));
}

#[test]
fn a_handshake_times_out_even_if_bytes_keep_arriving() {
    const TIMEOUT: Duration = Duration::from_millis(100);
    const PAUSE_BETWEEN_BYTES: Duration = Duration::from_millis(10);
    let listener = TcpListener::bind(FREE_LOOPBACK_PORT).unwrap();
    let mut slow_sender = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (socket, _) = listener.accept().unwrap();
    let mut stream = HandshakeStream::new(socket, TIMEOUT).unwrap();
    thread::spawn(move || {
        while slow_sender.write_all(b"m").is_ok() {
            thread::sleep(PAUSE_BETWEEN_BYTES);
        }
    });
    assert_eq!(stream.read_line(), Err(LinkError::TimedOut));
}

#[test]
fn three_seconds_of_silence_break_a_link_and_after_thirty_more_it_is_lost() {
    // The guest stays connected, but is never flushed, so it sends nothing.
    let mut pair = LinkedPair::connect();
    let mut events_by_second = Vec::new();
    for second in 0..40 {
        if let Some(event) = pair.host.poll(pair.now + second * SECOND) {
            events_by_second.push((second, event));
        }
    }
    assert_eq!(events_by_second, [(3, LinkEvent::Broken), (33, LinkEvent::Lost)]);
    // A lost link no longer asks to be polled at any time.
    assert_eq!(pair.host.wake_at(), None);
}

#[test]
fn a_link_that_was_not_polled_for_seconds_reports_its_own_stall_and_not_a_silent_peer() {
    let mut pair = LinkedPair::connect();
    assert_eq!(pair.host.poll(pair.now + 5 * SECOND), Some(LinkEvent::Broken));
    assert_eq!(pair.host.outage.unwrap().cause, LinkError::LocalStall);
}

#[test]
fn a_guest_who_reconnects_after_the_host_has_given_up_loses_the_link() {
    const RECONNECT_TIMEOUT: Duration = Duration::from_secs(30);
    let mut pair = LinkedPair::connect();
    pair.host.drop_connection(LinkError::Closed, pair.now);
    // Only the host's clock moves, so the guest cannot time out by itself and must be rejected by the host.
    while pair.host.poll(pair.now + RECONNECT_TIMEOUT).is_some() {}
    assert_eq!(pair.run_until_guest_gets(LinkEvent::Lost), [LinkEvent::Broken, LinkEvent::Lost]);
}

#[test]
fn a_port_is_in_use_until_its_listener_is_dropped() {
    let listener = listen_on_a_free_port();
    let address = listening_address(&listener);
    let error = Listener::open(&address, JoinCode::generate()).err().unwrap();
    assert!(error.to_string().contains("is in use"), "{error}");

    drop(listener);
    // A process that another test is starting may hold a copy of the socket for a moment.
    retry_until_some(|| Listener::open(&address, JoinCode::generate()).ok());
}
