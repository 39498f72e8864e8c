//! TBP, the community's bot protocol.

mod guest;
mod messages;
mod serve;

pub use guest::{Guest, Link};
pub use serve::serve;
