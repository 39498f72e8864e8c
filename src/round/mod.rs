//! A round is its setup plus its events. It has one seat or two, and the seats are equal.

mod event;
mod finesse;
mod seat;
mod seats;
mod tally;
#[cfg(test)]
mod tests;

pub use event::{Event, Opponent, Side};
pub use {seat::Seat, seats::Round};
