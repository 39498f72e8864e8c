//! A TCP proxy on the loopback interface that imitates a poor network between the two players of a match: the
//! *host*, who listens, and the *guest*, who connects. It can delay the bytes, deliver them in small parts,
//! and cut the connection.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// What the proxy does to the bytes in each direction. The default is a perfect network.
#[derive(Clone, Copy, Default)]
pub struct NetworkConditions {
    pub delay: Duration,
    /// The longest random time that is added to `delay`. It is drawn anew for each write that the proxy
    /// makes.
    pub jitter: Duration,
    /// Whether what is sent in one write arrives in parts of a random size.
    pub splits_writes: bool,
    /// The seed for the jitter and for the sizes of the parts.
    pub seed: u64,
}

#[derive(Clone, Copy)]
pub enum Direction {
    ToHost,
    ToGuest,
}

/// The state that the proxy's threads share.
#[derive(Default)]
struct SharedState {
    conditions: NetworkConditions,
    /// Both ends of every open connection, so that they can be cut.
    streams: Mutex<Vec<TcpStream>>,
    is_cut: AtomicBool,
    /// The number of bytes that the proxy has read so far, indexed by [`Direction`].
    byte_counts: [AtomicU64; 2],
}

struct DelayedBytes {
    due_at: Instant,
    bytes: Vec<u8>,
}

pub struct Proxy {
    /// The address that a guest connects to in place of the host's.
    pub address: SocketAddr,
    state: Arc<SharedState>,
}

impl Proxy {
    pub fn start(host_address: SocketAddr, conditions: NetworkConditions) -> Proxy {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let state = Arc::new(SharedState { conditions, ..SharedState::default() });
        let proxy = Proxy { address: listener.local_addr().unwrap(), state: Arc::clone(&state) };
        thread::spawn(move || accept_guests(&listener, host_address, &state));
        proxy
    }

    /// Closes all connections, which loses the bytes on their way. New ones are closed too, until
    /// [`Proxy::restore`].
    pub fn cut(&self) {
        self.state.is_cut.store(true, SeqCst);
        for stream in self.state.streams.lock().unwrap().drain(..) {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    pub fn restore(&self) {
        self.state.is_cut.store(false, SeqCst);
    }

    pub fn bytes_sent(&self, direction: Direction) -> u64 {
        self.state.byte_counts[direction as usize].load(SeqCst)
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.cut();
    }
}

fn accept_guests(listener: &TcpListener, host_address: SocketAddr, state: &Arc<SharedState>) {
    for guest in listener.incoming().flatten() {
        if state.is_cut.load(SeqCst) {
            // Dropping the new connection closes it.
            continue;
        }
        let Ok(host) = TcpStream::connect(host_address) else { continue };
        start_forwarding(&guest, &host, Direction::ToHost, state);
        start_forwarding(&host, &guest, Direction::ToGuest, state);
        state.streams.lock().unwrap().extend([guest, host]);
    }
}

/// Starts one thread that reads and another that writes, so that a delay does not hold up the reading.
fn start_forwarding(
    source: &TcpStream,
    destination: &TcpStream,
    direction: Direction,
    state: &Arc<SharedState>,
) {
    let source = source.try_clone().unwrap();
    let destination = destination.try_clone().unwrap();
    destination.set_nodelay(true).unwrap();
    let state = Arc::clone(state);
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || read_and_schedule(source, direction, &state, &sender));
    thread::spawn(move || write_when_due(destination, receiver));
}

fn read_and_schedule(
    mut source: TcpStream,
    direction: Direction,
    state: &SharedState,
    queue: &Sender<DelayedBytes>,
) {
    let conditions = state.conditions;
    // Each direction has its own random sequence.
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(conditions.seed + direction as u64);
    let mut buffer = [0; 4096];
    while let Ok(length) = source.read(&mut buffer)
        && length > 0
    {
        state.byte_counts[direction as usize].fetch_add(length as u64, SeqCst);
        let part_length = if conditions.splits_writes { rng.random_range(1..=length) } else { length };
        for part in buffer[..length].chunks(part_length) {
            let extra_delay = conditions.jitter.mul_f64(rng.random());
            let due_at = Instant::now() + conditions.delay + extra_delay;
            let _ = queue.send(DelayedBytes { due_at, bytes: part.to_vec() });
        }
    }
}

fn write_when_due(mut destination: TcpStream, queue: Receiver<DelayedBytes>) {
    for part in queue {
        thread::sleep(part.due_at.saturating_duration_since(Instant::now()));
        let _ = destination.write_all(&part.bytes);
    }
    let _ = destination.shutdown(Shutdown::Write);
}
