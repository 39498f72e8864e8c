//! Real sockets on loopback, and a clock that the test moves.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use super::terms;
use crate::net::connection::Connection;
use crate::net::*;
use crate::round::Name;

const SECOND: Duration = Duration::from_secs(1);

/// Only a failing test waits to the end.
fn eventually<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    for _ in 0..10_000 {
        if let Some(result) = attempt() {
            return result;
        }
        thread::sleep(Duration::from_millis(2));
    }
    panic!("waited in vain");
}

struct Pair {
    door: Door,
    host: Link,
    guest: Link,
    now: Instant,
}

impl Pair {
    fn new() -> Pair {
        let (door, now) =
            (Door::open(&"127.0.0.1:0".parse().unwrap(), JoinCode::fresh()).unwrap(), Instant::now());
        let (address, code) = (door.addresses[0].to_string().parse().unwrap(), door.code().clone());
        let call = thread::spawn(move || join(&address, code, Name::new("bo")));
        let host = Link::welcome(eventually(|| door.caller()), terms(), Arc::new(|| ()), now);
        let guest = Link::admitted(call.join().unwrap().unwrap(), Arc::new(|| ()), now);
        Pair { door, host, guest, now }
    }

    /// Runs both sides, and gives the guest's news up to this one.
    fn until_guest_hears(&mut self, last: News) -> Vec<News> {
        let mut all = Vec::new();
        eventually(|| {
            if let Some(caller) = self.door.caller() {
                self.host.answer(caller, self.now);
            }
            while self.host.poll(self.now).is_some() {}
            self.host.flush(self.now);
            all.extend(self.guest.poll(self.now));
            self.guest.flush(self.now);
            all.contains(&last).then_some(())
        });
        all.retain(|news| !matches!(news, News::Acknowledged(_)));
        all
    }
}

#[test]
fn what_is_said_around_a_break_arrives_once_and_in_order() {
    let mut pair = Pair::new();
    pair.until_guest_hears(News::Acknowledged(0));
    pair.host.say(Said::At(1));
    pair.until_guest_hears(News::Said(Said::At(1)));
    pair.host.say(Said::At(2));
    pair.host.cut(Trouble::Behind, pair.now);
    pair.host.say(Said::At(3));
    let heard = pair.until_guest_hears(News::Mended);
    assert_eq!(heard, [News::Broke, News::Said(Said::At(2)), News::Said(Said::At(3)), News::Mended]);
}

#[test]
fn a_flood_is_mended_at_the_rate_allowed() {
    let mut pair = Pair::new();
    for tick in 1..=2300 {
        pair.host.say(Said::At(tick));
    }
    pair.until_guest_hears(News::Broke);
    assert_eq!(pair.guest.outage.unwrap().trouble, Trouble::Flood);
    pair.now += 2 * SECOND;
    assert!(pair.until_guest_hears(News::Mended).contains(&News::Said(Said::At(2300))));
}

#[test]
fn a_greeting_that_comes_byte_by_byte_gets_no_more_time() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut caller = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let mut connection = Connection::new(listener.accept().unwrap().0, SECOND / 10).unwrap();
    thread::spawn(move || {
        while caller.write_all(b"m").is_ok() {
            thread::sleep(SECOND / 100);
        }
    });
    assert_eq!(connection.read_line(), Err(Trouble::Silence));
}

#[test]
fn three_seconds_of_silence_break_a_link_and_thirty_more_lose_it() {
    let Pair { mut host, now, guest: _silent, door: _open } = Pair::new();
    let mut news = Vec::new();
    for second in 0..40 {
        news.extend(host.poll(now + second * SECOND).map(|news| (second, news)));
    }
    assert_eq!(news, [(3, News::Broke), (33, News::Lost)]);
    assert_eq!(host.wake_at(), None);
}

#[test]
fn a_side_that_stood_still_blames_itself() {
    let mut pair = Pair::new();
    assert_eq!(pair.host.poll(pair.now + 5 * SECOND), Some(News::Broke));
    assert_eq!(pair.host.outage.unwrap().trouble, Trouble::Stalled);
}

#[test]
fn a_guest_who_comes_back_too_late_is_told_so() {
    let mut pair = Pair::new();
    pair.host.cut(Trouble::Closed, pair.now);
    while pair.host.poll(pair.now + 30 * SECOND).is_some() {}
    assert_eq!(pair.until_guest_hears(News::Lost), [News::Broke, News::Lost]);
}

#[test]
fn the_port_is_free_again_once_the_door_is_gone() {
    let first = Door::open(&"127.0.0.1:0".parse().unwrap(), JoinCode::fresh()).unwrap();
    let address: Address = first.addresses[0].to_string().parse().unwrap();
    assert!(Door::open(&address, JoinCode::fresh()).err().unwrap().contains("is in use"));
    drop(first);
    // A process that another test is starting may hold a copy of the socket for a moment.
    eventually(|| Door::open(&address, JoinCode::fresh()).ok());
}
