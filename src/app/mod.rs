//! The interactive program: the main loop, and the screens that it shows.
//!
//! The layers below this one can simulate a game, search for moves, draw a board and save a file, but none of
//! them knows the time or reads a key. This module connects them to a terminal and a clock.
//!
//! ```text
//!   terminal, other threads --> inbox --> window --> screen stack --> top screen --> live round
//!                                           |                             |
//!   terminal <------ changed cells -------- canvas <------- draw ---------+
//! ```
//!
//! [`main_loop`] holds the loop itself. It waits on the [`inbox`], which gathers the terminal's input and the
//! events of other threads. [`window`] has a method for each step of the loop: it passes time and input to
//! the top of the [`screen_stack`], and has that screen draw on the *canvas*, a grid of character cells.
//!
//! Each of the [`screens`] handles keys and draws itself. All of them share one [`App`], which [`context`]
//! defines. It holds the config, and gives access to the saved games ([`store_handle`]) and to worker threads
//! ([`task`]). [`player_history`] loads past games and the grades of their moves, for the screens that chart
//! the player's progress or let them retry their mistakes.
//!
//! A new game is made from a [`GameChoice`], the rules, mode and options that the player has picked. A
//! [`MatchPlan`] holds the settings of a match between two humans.
//!
//! A screen on which pieces move owns a [`live`] round. That is the game of one player, or of two side by
//! side, with a clock that turns real time into ticks. [`keyboard`] turns the terminal's keys into that
//! round's inputs, and [`hud`] decides what is shown around the board.
//!
//! Start reading at [`main_loop`].

mod cast; // Exports a replay as an asciicast, the terminal recording that asciinema plays.
mod context;
mod game_choice;
mod hud;
mod inbox;
mod keyboard;
mod live;
mod main_loop;
mod match_plan;
pub mod missing_reviews;
mod player_history;
mod screen_stack;
pub mod screens;
mod store_handle;
mod task;
mod trend_chart;
mod window;

pub use cast::write_cast;
use context::NOTICE_DURATION; // The time after which a temporary message expires.
// `ExitReport` holds the exit status, such as `ERROR_STATUS`, and the messages to print after quitting.
pub use context::{App, ERROR_STATUS, ExitReport, SUCCESS_STATUS};
pub use game_choice::GameChoice;
use keyboard::KeyContext; // Whether keys now play a game, operate a menu or choose a binding.
pub use main_loop::{RunOptions, run};
pub use match_plan::MatchPlan;
pub use trend_chart::TrendChart;
// `Workers` starts a `Task`, which reports how far it has got through its `Progress`.
use task::{Progress, Task, Workers};
