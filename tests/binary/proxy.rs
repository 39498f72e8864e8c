//! A relay on loopback that delays, splits and cuts what passes through it.

use std::io::{Read, Write};
use std::net::{Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// What happens to the bytes, each way.
#[derive(Clone, Copy, Default)]
pub struct Weather {
    pub delay: Duration,
    /// Up to so much more, for each write.
    pub jitter: Duration,
    pub splits_writes: bool,
    pub seed: u64,
}

#[derive(Default)]
struct Relay {
    weather: Weather,
    streams: Mutex<Vec<TcpStream>>,
    is_cut: AtomicBool,
    /// To the host, and to the guest.
    bytes: [AtomicU64; 2],
}

pub struct Proxy {
    pub address: SocketAddr,
    relay: Arc<Relay>,
}

impl Relay {
    fn pass_on(self: &Arc<Relay>, way: usize, from: &TcpStream, to: &TcpStream) {
        let (mut from, mut to) = (from.try_clone().unwrap(), to.try_clone().unwrap());
        to.set_nodelay(true).unwrap();
        let (relay, (sender, receiver)) = (self.clone(), mpsc::channel());
        thread::spawn(move || {
            let Weather { delay, jitter, splits_writes, seed } = relay.weather;
            let (mut dice, mut bytes) = (Xoshiro256PlusPlus::seed_from_u64(seed + way as u64), [0; 4096]);
            while let Ok(length @ 1..) = from.read(&mut bytes) {
                relay.bytes[way].fetch_add(length as u64, SeqCst);
                for part in
                    bytes[..length].chunks(if splits_writes { dice.random_range(1..=length) } else { length })
                {
                    let due = Instant::now() + delay + jitter.mul_f64(dice.random());
                    let _ = sender.send((due, part.to_vec()));
                }
            }
        });
        thread::spawn(move || {
            for (due, part) in receiver {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                let _ = to.write_all(&part);
            }
            let _ = to.shutdown(Shutdown::Write);
        });
    }
}

impl Proxy {
    pub fn new(host: SocketAddr, weather: Weather) -> Proxy {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let relay = Arc::new(Relay { weather, ..Relay::default() });
        let proxy = Proxy { address: listener.local_addr().unwrap(), relay: relay.clone() };
        thread::spawn(move || {
            for guest in listener.incoming().flatten().filter(|_| !relay.is_cut.load(SeqCst)) {
                let Ok(host) = TcpStream::connect(host) else { continue };
                relay.pass_on(0, &guest, &host);
                relay.pass_on(1, &host, &guest);
                relay.streams.lock().unwrap().extend([guest, host]);
            }
        });
        proxy
    }

    /// What is on its way is lost, and nobody gets through until [`Proxy::mend`].
    pub fn cut(&self) {
        self.relay.is_cut.store(true, SeqCst);
        for stream in self.relay.streams.lock().unwrap().drain(..) {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }

    pub fn mend(&self) {
        self.relay.is_cut.store(false, SeqCst);
    }

    /// All so far to the host, and to the guest.
    pub fn bytes(&self) -> [u64; 2] {
        self.relay.bytes.each_ref().map(|count| count.load(SeqCst))
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.cut();
    }
}
