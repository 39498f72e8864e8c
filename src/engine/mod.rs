//! The engine. It knows only what the player sees, and it presses ordinary keys.

mod aim;
pub mod arena;
mod bits;
pub mod clears;
mod das_pilot;
mod features;
mod foresight;
mod keys;
mod motion;
mod moves;
mod node;
mod perft;
mod pilot;
mod routes;
mod search;
mod shapes;
mod stack;
mod strength;
pub mod tbp;
#[cfg(test)]
pub mod tests;
mod timed;
pub mod tune;
mod weights;

pub use aim::{Aim, UNIT};
pub use bits::FULL_ROW;
pub use das_pilot::{DasPilot, key_to_hold_after};
pub use foresight::rank_routes;
pub use keys::{keys_by_steps, keys_to, keys_to_cells};
pub use node::{Node, Position};
pub use routes::{Fingering, Reach, Route, Sweep, TimedInput};
pub use search::{Budget, Search};
pub use shapes::{Placement, Shapes};
pub use stack::{Stack, rows_gone, without_row};
pub use strength::{OPPONENTS, Strength};
pub use {perft::perft, pilot::Pilot, timed::TimedSearch, weights::Weights};
