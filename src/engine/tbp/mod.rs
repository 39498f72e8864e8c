//! TBP, the community's bot protocol.

mod error_output;
mod guest;
mod link;
mod messages;
mod serve;

pub use {guest::Guest, link::BotLink, serve::serve};
