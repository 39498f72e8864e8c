//! The seats of a round, and what passes between them.

use std::ops::Index;

use super::{Event, Seat, Side};
use crate::game::random::{Purpose, Stream};
use crate::game::{Aids, Phase, Setup, WIDTH};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    seats: Vec<Seat>,
    /// One stream gives the holes of the attacks in both directions.
    holes: Stream,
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
        let mut seats = vec![Seat::new(setup)];
        if setup.mode.has_rival() {
            seats.push(Seat::new(&Setup { aids: Aids::default(), ..setup.clone() }));
        }
        Round { seats, holes: Stream::new(setup.seed, Purpose::Garbage) }
    }

    pub fn first(&self) -> &Seat {
        &self.seats[0]
    }

    pub fn second(&self) -> Option<&Seat> {
        self.seats.get(1)
    }

    pub fn is_over(&self) -> bool {
        self.seats.iter().all(|seat| seat.game.is_over())
    }

    pub fn apply(&mut self, side: Side, event: Event) {
        if !self.is_over() {
            self.seats[side as usize].apply(event);
            self.pass_on(side);
        }
    }

    pub fn tick(&mut self) {
        for side in Side::BOTH.into_iter().take(self.seats.len()) {
            self.seats[side as usize].tick();
            self.pass_on(side);
        }
    }

    /// How many ticks, up to `limit`, until one moves or locks a piece if no key comes.
    pub fn ticks_until_change(&self, limit: u32) -> u32 {
        self.seats.iter().fold(limit, |limit, seat| seat.ticks_until_change(limit))
    }

    /// A seat's attack becomes the other's garbage, and its loss the other's win.
    fn pass_on(&mut self, side: Side) {
        let Ok([from, to]) = self.seats.get_disjoint_mut([side as usize, side.other() as usize]) else {
            return;
        };
        if let rows @ 1.. = std::mem::take(&mut from.game.outgoing) {
            to.apply(Event::Garbage { rows: rows as u8, hole: self.holes.below(WIDTH as usize) as u8 });
        }
        if from.game.phase == Phase::Lost && !to.game.is_over() {
            to.game.phase = Phase::Won;
        }
    }
}
