//! What is said arrives once and in order, over as many connections as it takes.
//!
//! The caller passes the time. It takes all the news, says what follows from that, and then flushes.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use super::code::Token;
use super::connection::{Connection, Trouble, Waker, Wire};
use super::dial::{Admission, Redial, Redialled};
use super::door::Caller;
use super::greeting::{Greeting, Reply};
use super::message::{Message, Said};
use super::terms::Terms;

const PING_EVERY: Duration = Duration::from_secs(1);
const LONGEST_SILENCE: Duration = Duration::from_secs(3);
/// A little less, so that a side that may have been taken for silent knows it.
const LONGEST_STALL: Duration = Duration::from_millis(2500);
/// After a stall, the reading thread needs a moment to hand over what came meanwhile.
const TIME_TO_CATCH_UP: Duration = Duration::from_millis(200);
const LONGEST_ROUND_TRIP: Duration = Duration::from_secs(6);
const TIME_TO_MEND: Duration = Duration::from_secs(30);
/// 200 lines a second, after a burst of 2000.
const TIME_PER_LINE: Duration = Duration::from_millis(5);
const LONGEST_BURST: Duration = Duration::from_secs(10);

#[derive(Debug, PartialEq, Eq)]
pub enum News {
    Said(Said),
    /// The other side has read all up to the line of this number.
    Acknowledged(u64),
    Broke,
    /// Each side has all that the other said before.
    Mended,
    /// For good.
    Lost,
}

struct Ping {
    sent: Instant,
    /// The number of the last line before it.
    covers: u64,
}

/// One connection, and how it is doing.
struct Leg {
    wire: Wire,
    /// The number of the last line written.
    written: u64,
    /// The number of the last line read.
    read: u64,
    unanswered: VecDeque<Ping>,
    next_ping: Instant,
    pongs_owed: usize,
    last_heard: Instant,
}

#[derive(Clone, Copy)]
pub struct Outage {
    pub trouble: Trouble,
    pub lost_at: Instant,
}

pub struct Link {
    token: Token,
    /// Whom a guest calls again. A host waits to be called.
    host: Option<SocketAddr>,
    wake: Waker,
    leg: Option<Leg>,
    redial: Option<Redial>,
    /// What has been said after the line `acknowledged`.
    unacknowledged: VecDeque<Said>,
    acknowledged: u64,
    /// The number of the other side's last line.
    heard: u64,
    /// When the lines so far would have come at the rate allowed. A new connection does not clear it.
    paid_until: Instant,
    last_polled: Instant,
    news: VecDeque<News>,
    has_ended: bool,
    pub outage: Option<Outage>,
    pub round_trip: Option<Duration>,
}

impl Link {
    /// The host's end.
    pub fn welcome(mut caller: Caller, terms: Terms, wake: Waker, now: Instant) -> Link {
        let token = Token::fresh();
        caller.connection.write_line(Reply::Welcome { token, terms: Box::new(terms) });
        Link::new(caller.connection, token, None, wake, now)
    }

    /// The guest's end.
    pub fn admitted(admission: Admission, wake: Waker, now: Instant) -> Link {
        Link::new(admission.connection, admission.token, Some(admission.host), wake, now)
    }

    fn new(
        connection: Connection,
        token: Token,
        host: Option<SocketAddr>,
        wake: Waker,
        now: Instant,
    ) -> Link {
        let mut link = Link {
            token,
            host,
            wake,
            leg: None,
            redial: None,
            unacknowledged: VecDeque::new(),
            acknowledged: 0,
            heard: 0,
            paid_until: now,
            last_polled: now,
            news: VecDeque::new(),
            has_ended: false,
            outage: None,
            round_trip: None,
        };
        link.connect(connection, now);
        link
    }

    fn connect(&mut self, connection: Connection, now: Instant) {
        let Ok(wire) = connection.into_wire(self.wake.clone()) else { return self.cut(Trouble::Closed, now) };
        self.redial = None;
        self.leg = Some(Leg {
            wire,
            written: self.acknowledged,
            read: 0,
            unanswered: VecDeque::new(),
            next_ping: now,
            pongs_owed: 0,
            last_heard: now,
        });
    }

    /// Lets the guest back in, who may have noticed a break before the host has. Anyone else is refused.
    pub fn answer(&mut self, mut caller: Caller, now: Instant) {
        if self.has_ended || caller.greeting != Greeting::Back(self.token) {
            return caller.turn_away();
        }
        self.cut(Trouble::Closed, now);
        caller.connection.write_line(Reply::Again);
        self.connect(caller.connection, now);
    }

    /// Breaks the link, which may then be mended.
    pub fn cut(&mut self, trouble: Trouble, now: Instant) {
        self.leg = None;
        self.redial = self.host.map(|host| Redial::start(host, self.token, self.wake.clone()));
        if self.outage.is_none() {
            self.outage = Some(Outage { trouble, lost_at: now + TIME_TO_MEND });
            self.news.push_back(News::Broke);
        }
    }

    /// Nothing more is read or written. The connection stays, so that the last lines arrive.
    pub fn end(&mut self, now: Instant) {
        self.flush(now);
        (self.redial, self.outage, self.has_ended) = (None, None, true);
    }

    /// Even in an outage, what is said now may arrive.
    pub fn is_connected(&self) -> bool {
        self.leg.is_some()
    }

    /// Gives the line's number.
    pub fn say(&mut self, said: Said) -> u64 {
        self.unacknowledged.push_back(said);
        self.last_said()
    }

    fn last_said(&self) -> u64 {
        self.acknowledged + self.unacknowledged.len() as u64
    }

    pub fn poll(&mut self, now: Instant) -> Option<News> {
        if self.has_ended {
            return None;
        }
        let has_stalled = now > self.last_polled + LONGEST_STALL;
        self.last_polled = self.last_polled.max(now);
        // What came before a stall is still read: it may be the other side's last word.
        let patience = if has_stalled { TIME_TO_CATCH_UP } else { Duration::ZERO };
        if let Err(trouble) = self.read(now, patience).and_then(|()| self.check(has_stalled, now)) {
            self.cut(if has_stalled { Trouble::Stalled } else { trouble }, now);
        }
        let answer = self.redial.as_ref().and_then(Redial::answer);
        let is_late = self.outage.is_some_and(|outage| now >= outage.lost_at);
        match answer {
            Some(Redialled::Through(connection)) => self.connect(connection, now),
            None if !is_late => {}
            _ => {
                (self.leg, self.redial) = (None, None);
                self.news.push_back(News::Lost);
            }
        }
        let news = self.news.pop_front();
        self.has_ended = news == Some(News::Lost);
        news
    }

    fn read(&mut self, now: Instant, patience: Duration) -> Result<(), Trouble> {
        let Some(leg) = &mut self.leg else { return Ok(()) };
        let until = Instant::now() + patience;
        while let Some(message) = leg.wire.take(until) {
            leg.last_heard = now;
            // What is sent again after a break has been paid for, or a flood could never be mended.
            if let Ok(Message::Numbered(number, _)) = message
                && number > leg.read
                && number <= self.heard
            {
                leg.read = number;
                continue;
            }
            self.paid_until = self.paid_until.max(now) + TIME_PER_LINE;
            if self.paid_until > now + LONGEST_BURST {
                return Err(Trouble::Flood);
            }
            match message? {
                Message::Numbered(number, said) if number == self.heard + 1 => {
                    (self.heard, leg.read) = (number, number);
                    self.news.push_back(News::Said(said));
                }
                Message::Numbered(..) => return Err(Trouble::Nonsense),
                Message::Ping => leg.pongs_owed += 1,
                Message::Pong => {
                    let Ping { sent, covers } = leg.unanswered.pop_front().ok_or(Trouble::Nonsense)?;
                    self.unacknowledged.drain(..(covers - self.acknowledged) as usize);
                    (self.acknowledged, self.round_trip) =
                        (covers, Some(now.saturating_duration_since(sent)));
                    self.news.push_back(News::Acknowledged(covers));
                    if self.outage.is_some() {
                        self.outage = None;
                        self.news.push_back(News::Mended);
                    }
                }
            }
        }
        Ok(())
    }

    fn check(&self, has_stalled: bool, now: Instant) -> Result<(), Trouble> {
        match &self.leg {
            Some(_) if has_stalled => Err(Trouble::Stalled),
            Some(leg) if now >= leg.last_heard + LONGEST_SILENCE => Err(Trouble::Silence),
            Some(leg) if leg.unanswered.front().is_some_and(|ping| now >= ping.sent + LONGEST_ROUND_TRIP) => {
                Err(Trouble::Deaf)
            }
            _ => Ok(()),
        }
    }

    /// Pongs go last, so that what follows from the lines that they acknowledge arrives before them.
    pub fn flush(&mut self, now: Instant) {
        let last_said = self.last_said();
        let (Some(leg), false) = (&mut self.leg, self.has_ended) else { return };
        let mut messages = Vec::new();
        for said in self.unacknowledged.range((leg.written - self.acknowledged) as usize..) {
            leg.written += 1;
            messages.push(Message::Numbered(leg.written, said.clone()));
        }
        if now >= leg.next_ping {
            leg.next_ping = now + PING_EVERY;
            leg.unanswered.push_back(Ping { sent: now, covers: last_said });
            messages.push(Message::Ping);
        }
        messages.extend(vec![Message::Pong; std::mem::take(&mut leg.pongs_owed)]);
        let lines: String = messages.iter().map(|message| format!("{message}\n")).collect();
        if let Err(trouble) = leg.wire.write(&lines) {
            self.cut(trouble, now);
        }
    }

    /// When it must be polled and flushed, if nothing arrives before.
    pub fn wake_at(&self) -> Option<Instant> {
        if self.has_ended {
            return None;
        }
        if !self.news.is_empty() {
            return Some(self.last_polled);
        }
        let upkeep = self.leg.as_ref().map(|leg| leg.next_ping.min(leg.last_heard + LONGEST_SILENCE));
        // Each whole second of an outage, for a screen that counts them.
        let next_second = self.outage.map(|Outage { lost_at, .. }| {
            lost_at - Duration::from_secs(lost_at.saturating_duration_since(self.last_polled).as_secs())
        });
        upkeep.into_iter().chain(next_second).min()
    }
}
