//! One player's part of a round, whose board plays out the same from its own events alone.

use super::Event;
use super::tally::Tally;
use crate::game::random::{Purpose, Stream};
use crate::game::{Game, Gates, Pad, Phase, Setup, WIDTH};
use crate::support::text::percent;

/// More rows than a game lives to see rise. It bounds what a file can make a seat hold.
const MOST_WAITING: u32 = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub game: Game,
    pub tally: Tally,
    /// Which keys repeat and when, by this player's handling.
    gates: Gates,
    holes: Stream,
    /// All the rows of garbage that have come.
    pub received: u32,
    pub has_forfeited: bool,
    pub is_gone: bool,
}

impl Seat {
    pub fn new(setup: &Setup) -> Seat {
        let (game, mut tally) = (Game::new(setup), Tally::default());
        tally.follow(&game);
        Seat {
            game,
            tally,
            gates: Gates::new(setup),
            holes: Stream::new(setup.seed, Purpose::Garbage),
            received: 0,
            has_forfeited: false,
            is_gone: false,
        }
    }

    /// None unless the rules sample keys.
    pub fn pad(&self) -> Option<&Pad> {
        self.gates.pad()
    }

    /// Of its lines, in per cent.
    pub fn quad_share(&self) -> u32 {
        percent(self.tally.quad_lines, self.game.lines)
    }

    /// Whether an event can change anything. A player whose game has ended can still leave the round.
    pub fn heeds(&self, event: Event) -> bool {
        match event {
            _ if self.is_gone || self.has_forfeited => false,
            Event::Key(input) => !self.game.is_over() && self.game.rules.allows(input.action()),
            Event::Garbage(_) => !self.game.is_over(),
            Event::Forfeit | Event::Gone => true,
        }
    }

    pub fn apply(&mut self, event: Event) {
        match event {
            _ if !self.heeds(event) => {}
            Event::Key(input) => {
                self.tally.count_key(&self.game, input);
                self.gates.input(&mut self.game, input);
                self.tally.follow(&self.game);
            }
            Event::Garbage(rows) => {
                let hole = self.holes.below(WIDTH as usize);
                self.game
                    .incoming
                    .add(u32::from(rows).min(MOST_WAITING.saturating_sub(self.game.incoming.rows())), hole);
                self.received = self.received.saturating_add(rows.into());
            }
            Event::Forfeit => (self.game.phase, self.has_forfeited) = (Phase::Lost, true),
            Event::Gone => self.is_gone = true,
        }
    }

    /// The garbage that another seat has sent and this one has not taken yet.
    pub fn garbage_from(&self, other: &Seat) -> Option<Event> {
        let rows = other.game.outgoing.saturating_sub(self.received).min(u8::MAX.into());
        (rows > 0 && self.game.mode.has_rival()).then_some(Event::Garbage(rows as u8))
    }

    pub fn tick(&mut self) {
        if !self.game.is_over() && !self.is_gone {
            self.gates.tick(&mut self.game);
            self.tally.follow(&self.game);
        }
    }

    pub(super) fn ticks_until_change(&self, limit: u32) -> u32 {
        let mut ahead = self.clone();
        for ticks in 1..limit {
            ahead.tick();
            if !ahead.looks_like(self) {
                return ticks;
            }
        }
        limit
    }

    fn looks_like(&self, other: &Seat) -> bool {
        let figures = |seat: &Seat| {
            (seat.game.piece(), seat.game.pieces, seat.game.score, seat.pad().map(|pad| pad.charge))
        };
        // While a piece falls the board stands still, and comparing it would slow every key.
        figures(self) == figures(other)
            && (self.game.piece().is_some() || self.game.board == other.game.board)
    }
}
