//! The lines that follow the greeting.

use std::fmt::{self, Display, Formatter};

use super::greeting::first_word;
use super::terms::Terms;
use crate::replay::{MAX_HANDLING, TimedEvent};
use crate::round::{Event, Side};

/// What must arrive once and in order, however often the link breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Said {
    /// For the next round, whose seed is the host's.
    Ready(Box<Terms>),
    /// The sender's clock has started, with a move that has been held for so many ticks.
    Go {
        charged: u32,
    },
    /// A key or garbage on the sender's board.
    Played {
        tick: u32,
        event: Event,
    },
    /// All before this tick has been sent.
    At(u32),
    Quit,
    /// Answers a quit: nothing follows.
    Bye,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    /// Counted from 1 through a whole match.
    Numbered(u64, Said),
    Ping,
    /// Answers one ping, and so acknowledges every line before that.
    Pong,
}

impl Said {
    fn read(text: &str) -> Option<Said> {
        match first_word(text) {
            ("ready", terms) => Terms::read(terms).ok().map(|terms| Said::Ready(Box::new(terms))),
            ("go", ticks) => ticks
                .parse()
                .ok()
                .filter(|&charged| charged <= MAX_HANDLING)
                .map(|charged| Said::Go { charged }),
            ("at", tick) => tick.parse().ok().map(Said::At),
            ("quit", "") => Some(Said::Quit),
            ("bye", "") => Some(Said::Bye),
            (tick, rest) => {
                let mut words = rest.split_whitespace();
                let TimedEvent { tick, side, event } = TimedEvent::read(tick, &mut words).ok()?;
                let is_own = side == Side::First && matches!(event, Event::Key(_) | Event::Garbage(_));
                (is_own && words.next().is_none()).then_some(Said::Played { tick, event })
            }
        }
    }
}

impl Message {
    /// None for nonsense.
    pub fn read(line: &str) -> Option<Message> {
        match line.split_once(' ') {
            Some((number, said)) => Some(Message::Numbered(number.parse().ok()?, Said::read(said)?)),
            None if line == "ping" => Some(Message::Ping),
            None if line == "pong" => Some(Message::Pong),
            None => None,
        }
    }
}

impl Display for Said {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match *self {
            Said::Ready(ref terms) => write!(out, "ready {terms}"),
            Said::Go { charged } => write!(out, "go {charged}"),
            Said::Played { tick, event } => TimedEvent { tick, side: Side::First, event }.fmt(out),
            Said::At(tick) => write!(out, "at {tick}"),
            Said::Quit => out.write_str("quit"),
            Said::Bye => out.write_str("bye"),
        }
    }
}

impl Display for Message {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Message::Numbered(number, said) => write!(out, "{number} {said}"),
            Message::Ping => out.write_str("ping"),
            Message::Pong => out.write_str("pong"),
        }
    }
}
