//! A round is its setup plus its events. It has one seat or two, and the seats are equal.

mod event;
mod finesse;
mod name;
mod outcome;
mod people;
mod seat;
mod seats;
mod series;
mod tally;
#[cfg(test)]
mod tests;

pub use event::{Event, Opponent, Side};
pub use people::{People, Venue};
pub use {name::Name, outcome::Outcome, seat::Seat, seats::Round, series::Series};
