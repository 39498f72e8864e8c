//! The seats of a round, and what passes between them.

use std::ops::Index;

use super::{Event, Outcome, Seat, Side};
use crate::game::random::{Purpose, Stream};
use crate::game::{Aids, Personal, Phase, Setup, WIDTH};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    seats: Vec<Seat>,
    referee: Referee,
    /// They go on while either seat's game does.
    pub ticks: u32,
}

/// How garbage crosses, and who wins.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Referee {
    Nobody,
    /// Attack crosses by itself, with one stream for the holes in both directions. A loss ends it at once.
    AgainstBot {
        holes: Stream,
    },
    /// Garbage is an event of the seat that receives it. An end counts once its tick is complete.
    BetweenPeople {
        outcome: Option<Outcome>,
    },
}

impl Index<Side> for Round {
    type Output = Seat;

    fn index(&self, side: Side) -> &Seat {
        &self.seats[side as usize]
    }
}

impl Round {
    /// In a match both seats get the same pieces. The second is a bot's, whose drop no guard may swallow.
    pub fn new(setup: &Setup) -> Round {
        let mut round = Round { seats: vec![Seat::new(setup)], referee: Referee::Nobody, ticks: 0 };
        if setup.mode.has_rival() {
            round.seats.push(Seat::new(&Setup { aids: Aids::default(), ..setup.clone() }));
            round.referee = Referee::AgainstBot { holes: Stream::new(setup.seed, Purpose::Garbage) };
        }
        round
    }

    pub fn between_people(setup: &Setup, second: Personal) -> Round {
        let seats = vec![Seat::new(setup), Seat::new(&setup.with(second))];
        Round { seats, referee: Referee::BetweenPeople { outcome: None }, ticks: 0 }
    }

    /// Gives a seat another setup, before the round has begun.
    pub fn reseat(&mut self, side: Side, setup: &Setup) {
        self.seats[side as usize] = Seat::new(setup);
    }

    pub fn first(&self) -> &Seat {
        &self.seats[0]
    }

    pub fn second(&self) -> Option<&Seat> {
        self.seats.get(1)
    }

    pub fn seats(&self) -> &[Seat] {
        &self.seats
    }

    /// None while it is open, and for a game alone.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.referee {
            Referee::Nobody => None,
            Referee::AgainstBot { .. } => {
                Side::BOTH.into_iter().find(|&side| self[side].game.phase == Phase::Won).map(Outcome::Won)
            }
            Referee::BetweenPeople { outcome } => outcome,
        }
    }

    pub fn is_over(&self) -> bool {
        match self.referee {
            Referee::BetweenPeople { outcome } => outcome.is_some(),
            _ => self.seats.iter().all(|seat| seat.game.is_over()),
        }
    }

    /// How it has ended for the first seat. A game alone is lost or won against its goal.
    pub fn result(&self) -> Option<Outcome> {
        match (&self.referee, self.first().game.phase) {
            (Referee::Nobody, Phase::Won) => Some(Outcome::Won(Side::First)),
            (Referee::Nobody, Phase::Lost) => Some(Outcome::Won(Side::Second)),
            _ => self.outcome(),
        }
    }

    /// Whether a person has placed a piece.
    pub fn is_played(&self) -> bool {
        let people = if let Referee::BetweenPeople { .. } = self.referee { 2 } else { 1 };
        self.seats.iter().take(people).any(|seat| seat.game.pieces > 0)
    }

    pub fn apply(&mut self, side: Side, event: Event) {
        if !self.is_over() {
            self.seats[side as usize].apply(event);
            self.pass_on(side);
        }
    }

    pub fn tick(&mut self) {
        if self.is_over() {
            return;
        }
        self.ticks += 1;
        for side in Side::BOTH.into_iter().take(self.seats.len()) {
            self.seats[side as usize].tick();
            self.pass_on(side);
        }
    }

    /// Takes note that no more events come in this tick, which may decide a round between people.
    pub fn close_tick(&mut self) {
        if let Some(decided) = self.pending_outcome() {
            self.referee = Referee::BetweenPeople { outcome: Some(decided) };
        }
    }

    fn pending_outcome(&self) -> Option<Outcome> {
        let Referee::BetweenPeople { outcome: None } = self.referee else { return None };
        Outcome::between(&self.seats[0], &self.seats[1])
    }

    /// How many ticks, up to `limit`, until one changes what a board shows or ends the round if no key comes.
    pub fn ticks_until_change(&self, limit: u32) -> u32 {
        let limit = if self.pending_outcome().is_some() { 1 } else { limit };
        self.seats.iter().fold(limit, |limit, seat| seat.ticks_until_change(limit))
    }

    /// Against a bot, a seat's attack becomes the other's garbage, and its loss the other's win.
    fn pass_on(&mut self, side: Side) {
        let Referee::AgainstBot { holes } = &mut self.referee else { return };
        let Ok([from, to]) = self.seats.get_disjoint_mut([side as usize, side.other() as usize]) else {
            return;
        };
        if let rows @ 1.. = from.game.outgoing - to.received {
            to.game.incoming.add(rows, holes.below(WIDTH as usize));
            to.received += rows;
        }
        if from.game.phase == Phase::Lost && !to.game.is_over() {
            to.game.phase = Phase::Won;
        }
    }
}
