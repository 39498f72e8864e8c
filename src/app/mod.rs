//! The game on a terminal. It starts in `main_loop.rs`.

mod cast;
mod choice;
mod context;
mod hud;
mod inbox;
mod keyboard;
mod live;
mod main_loop;
mod match_plan;
mod screen_stack;
pub mod screens;
mod store_handle;
mod study;
mod task;
mod window;

use context::NOTICE_DURATION;
pub use context::{App, ERROR_STATUS, ExitReport};
use keyboard::KeyUse;
use task::{Progress, Task, Workers};
pub use {cast::write_cast, choice::Choice, main_loop::RunOptions, main_loop::run, match_plan::MatchPlan};
