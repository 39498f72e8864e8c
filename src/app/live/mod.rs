//! A round in real time: its clock, who plays its seats, and its saving.

mod bot;
mod clock;
mod remote_match;
mod remote_round;
mod round;
mod saver;
#[cfg(test)]
mod tests;
mod undo;

pub use bot::{Player, seated};
pub use clock::{Clock, STALL_THRESHOLD, StallWatch};
pub use remote_match::{DisconnectReason, RemoteMatch};
pub use round::{Begins, LiveRound, Policy};
pub use saver::{Fate, Switch};
pub use undo::History;
