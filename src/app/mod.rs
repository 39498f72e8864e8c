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
//! [`main_loop`] holds the loop itself. It waits on the [`inbox`], and passes time and input through the
//! [`window`] to the top of the [`screen_stack`]. Each of the [`screens`] handles keys and draws itself. All
//! of them share one [`App`], which holds the config and gives access to the disk and to worker threads
//! ([`task`]).
//!
//! A screen on which pieces move owns a [`live`] round. That is the game of one player, or of two side by
//! side, with a clock that turns real time into ticks. [`keyboard`] turns the terminal's keys into that
//! round's inputs, and [`hud`] decides what is shown around the board.
//!
//! Start reading at [`main_loop`].

mod cast;
mod context;
mod game_choice;
mod hud;
mod inbox;
mod keyboard;
mod live;
mod main_loop;
mod match_plan;
mod player_history;
mod screen_stack;
pub mod screens;
mod store_handle;
mod task;
mod window;

pub use cast::write_cast;
use context::NOTICE_DURATION;
pub use context::{App, ERROR_STATUS, ExitReport};
pub use game_choice::GameChoice;
use keyboard::KeyContext;
pub use main_loop::{RunOptions, run};
pub use match_plan::MatchPlan;
use task::{Progress, Task, Workers};
