//! The screens of the game: everything that fills the terminal and takes the player's keys.
//!
//! Each screen implements [`Screen`], and the open screens form a stack. The top one answers every key with a
//! [`Transition`], which may open another screen or close this one. A screen holds only the state of its own
//! interface. The rules of play, the coach (which grades moves and gives hints) and the saved files are in
//! lower layers, and what outlives a screen is in [`App`](super::App).
//!
//! A screen never waits for the disk or for a thread. Slow work runs on a worker thread, which hands back a
//! [`Continuation`]: a closure that the main loop runs to get the next screen. A
//! [`LoadingScreen`](loading::LoadingScreen) is shown during long work, and [`saved_game`] opens a game from
//! the disk.
//!
//! The command line chooses the first screen, which is usually [`play`]. Its pause menu is also the main
//! menu, and leads to the other modules here:
//!
//! ```text
//! play ─ menu ─┬─ New game
//!              ├─ Versus ──── friend (a match between two people)
//!              ├─ Learn ───┬─ train
//!              │           ├─ review ─── retry
//!              │           ├─ drill (a series of retries)
//!              │           └─ demo
//!              ├─ history ─── watch, review, share, drill, import
//!              ├─ settings
//!              └─ help (which `?` also opens from any screen)
//! ```
//!
//! Start reading at [`screen`], and then at [`share`] for a small example.

// The interface between the screens and the main loop.
mod screen;

// The screens.
mod demo; // The built-in bot plays while the player watches.
mod drill;
mod friend;
mod fumen_code; // Shows the text of a fumen, for the player to select.
mod fumen_viewer;
mod help;
mod history; // The player's progress, best scores and past games.
mod import; // Adds games from TETR.IO and Jstris to the history.
mod loading;
mod menu;
mod play;
mod question;
mod retry; // Another try at one piece that the player misplaced.
mod review; // The coach's grades for the moves of one game.
mod rounds; // Lists the rounds of an imported match.
mod settings;
mod share; // Copies a saved game as a fumen, and shows the path of its file.
mod train; // Exercises, such as openers and perfect clears.
mod watch; // Plays back a recorded game.

// Parts that several screens share.
mod coach_analysis; // Opens a review or a drill, after the coach has analysed the games for it.
mod comparison; // Shows the player's move beside the coach's.
mod game_option; // The menu rows that choose the rules, mode, level and so on.
mod list; // The key handling of lists and menus.
mod saved_game;
mod screen_help; // What the help key shows about a screen, and the explanations of terms.
mod selection; // The selected row of a list, and the keys and clicks that move it.
mod text_field;

#[cfg(test)]
mod tests;

pub use coach_analysis::{start_drill, start_review, start_review_with_notice};
pub use demo::DemoScreen;
pub use friend::{KeyboardMatchScreen, NetworkMatchScreen};
pub use fumen_viewer::FumenViewerScreen;
pub use help::HelpScreen;
pub use play::PlayScreen;
pub use rounds::{MatchToList, OpenAs, RoundsScreen};
pub use screen::{Continuation, Screen, Transition};
pub use screen_help::{ScreenHelp, Term, terms};
pub use train::{TrainingStart, start_training};
pub use watch::WatchScreen;
