//! Each screen updates and draws, and does nothing else.

mod demo;
mod games;
mod help;
mod list;
mod play;
mod retry;
mod review;
mod scores;
mod screen;
mod settings;
mod stats;
mod thinking;
mod watch;

pub use screen::{Next, Screen};
pub use {demo::Demo, play::Play, thinking::Thinking, watch::Watch};
