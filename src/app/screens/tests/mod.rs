//! Tests that open screens on a temporary directory of saved games, press keys, and read what is drawn.
//!
//! They need no terminal, so they run on every platform. [`harness`] has what a new test needs, and
//! [`snapshot`] checks how a screen looks.

mod copying; // The ways to copy a fumen without the clipboard.
mod fumen_viewer;
mod games; // The list of saved games, and the screens that it leads to.
mod harness;
mod help;
mod import; // Adding games from TETR.IO and Jstris to the history.
mod imported_games; // How such games are listed, watched, reviewed and retried.
// These tests decode the bytes of Unix terminals.
#[cfg(unix)]
mod key_test;
mod league;
mod menu; // The pause menu, which is also the main menu.
mod network_match;
mod outdated_reviews;
mod past_games; // Saved games for the tests of the History screen.
mod play;
mod progress;
mod puzzles; // Hidden answers and incidents in the review.
mod reachability; // The ways from a running game to every feature.
mod retry; // Another try at a position, alone or in a drill.
mod retry_plans; // Retries of several pieces.
mod review;
mod review_speed;
mod review_versus;
mod rounds; // The list of an imported match's rounds.
mod scores; // The high-score tables.
mod session;
mod settings;
mod snapshot;
mod train_attempts;
mod train_list;
mod two_players;
mod watch;
