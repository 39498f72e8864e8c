//! The screens of the game: everything that fills the terminal and takes the player's keys.
//!
//! Each screen implements [`Screen`], and the open screens form a stack. The top one answers every key with a
//! [`Transition`], which may open another screen or close this one. A screen holds only the state of its own
//! interface. The rules of play, the coach (which grades moves and gives hints) and the saved files are in
//! lower layers, and what outlives a screen is in [`App`](super::App).
//!
//! A screen never waits for the disk or for a thread. One that needs slow work before it can open is
//! preceded by a [`LoadingScreen`](loading::LoadingScreen), and [`saved_game`] opens a game from the disk.
//!
//! The command line chooses the first screen, which is usually [`play`]. Its pause menu is also the main
//! menu, and leads to the other modules here:
//!
//! ```text
//! play ─ pause menu ─┬─ friend (a match between two people)
//!                    ├─ scores ── watch
//!                    ├─ games ─── watch, review, share
//!                    ├─ settings
//!                    ├─ help
//!                    └─ coach page ─┬─ train
//!                                   ├─ review ─── retry
//!                                   ├─ drill (a series of retries)
//!                                   ├─ progress ─ drill
//!                                   └─ demo
//! ```
//!
//! Start reading at [`screen`], and then at [`scores`] for a small example.

// The interface between the screens and the main loop.
mod screen;

// The screens.
mod demo;
mod drill;
mod friend;
mod fumen_viewer;
mod games;
mod help;
mod loading;
mod play;
mod progress;
mod retry;
mod review;
mod scores;
mod settings;
mod share;
mod train;
mod watch;

// Parts that several screens share.
mod coach_analysis;
mod comparison;
mod game_option;
mod list;
mod saved_game;
mod tabs;
mod text_field;

#[cfg(test)]
mod tests;

pub use coach_analysis::{start_drill, start_review};
pub use demo::DemoScreen;
pub use friend::{KeyboardMatchScreen, NetworkMatchScreen};
pub use fumen_viewer::FumenViewerScreen;
pub use play::PlayScreen;
pub use screen::{Continuation, Screen, Transition};
pub use train::{TrainingStart, start_training};
pub use watch::WatchScreen;
