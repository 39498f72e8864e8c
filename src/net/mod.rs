//! A match over a network: who gets in, what the two sides say, and the round that both then keep.

mod address;
mod code;
mod connection;
mod dial;
mod door;
mod greeting;
mod ledger;
mod link;
mod message;
mod terms;
#[cfg(test)]
mod tests;

pub use address::{Address, USUAL_PORT};
pub use code::JoinCode;
pub use connection::Trouble;
pub use dial::{Admission, join};
pub use door::{Caller, Door};
pub use ledger::{Foul, Ledger};
pub use link::{Link, News, Outage};
pub use message::Said;
pub use terms::Terms;
