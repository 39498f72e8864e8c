//! Each screen updates and draws, and does nothing else.

mod demo;
mod drill;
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
mod verdict;
mod watch;

pub use screen::{Next, Screen};
pub use {demo::Demo, drill::Drill, play::Play, review::ReviewScreen, watch::Watch};
