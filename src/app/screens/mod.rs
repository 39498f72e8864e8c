//! Each screen takes keys, follows the clock and draws.

mod comparison;
mod demo;
mod drill;
mod friend;
mod games;
mod help;
mod list;
mod options;
mod pages;
mod play;
mod progress;
mod retry;
mod review;
mod saved_game;
mod scores;
mod screen;
mod settings;
mod share;
mod text_field;
mod thinking;
mod train;
mod wait;
mod watch;

pub use friend::{KeyboardMatch, NetworkMatch};
pub use screen::{Continuation, Next, Screen};
pub use thinking::{start_drill, start_review};
pub use train::{Entrance, start_training};
pub use {demo::Demo, pages::Pages, play::Play, watch::Watch};
