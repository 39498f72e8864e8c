//! TBP, the community's bot protocol.

mod error;
mod error_output;
mod guest;
mod link;
mod messages;
mod serve;

pub use {error::BotError, guest::Guest, link::BotLink, serve::serve};
