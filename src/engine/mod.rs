//! The engine finds, rates and plays moves. It powers the bots of versus mode ([`OPPONENTS`]), the demo in
//! which a bot plays alone, and the hints that suggest a move to the player. The coach, which reviews a
//! player's games, builds on its move generator. The engine knows only what a player can see, and it plays by
//! pressing ordinary keys.
//!
//! # Choosing a move
//!
//! A move is a [`Placement`]: a position in which a piece can lock. The engine does not search on the game's
//! own types, but on compact copies of them, in which y counts up from the floor. A [`Stack`] is the locked
//! blocks, and a [`ShapeTable`] is the pieces of one rule set.
//!
//! ```text
//! Game -> Position -> Search -> placements, best first -> keys -> Game
//! ```
//!
//! A [`Position`] is the question: the board (a [`SearchNode`], which holds a [`Stack`]), the pieces in sight
//! and what to play for (an [`Objective`]). A [`Search`] answers it with a beam search. That gets each
//! piece's placements from [`movegen`], and rates the boards that they lead to by adding up [`Weights`] for
//! their [`features`]. The weights are learnt by self-play in [`tune`]. Start reading at [`search`].
//!
//! A [`SearchBudget`] limits the width and depth of a search, and a [`TimedSearch`] limits its time instead.
//! Ratings are integers, in which [`VALUE_UNIT`] is the worth of sending one row of garbage.
//!
//! # Playing it
//!
//! Under most rule sets a key acts at once. [`find_keys`] finds the taps for a placement, and a
//! [`KeyScheduler`] spreads them over the time that a [`BuiltInBot`] takes for each piece.
//!
//! The NES rules read the keys once per frame, and gravity limits where a piece can get to. There
//! [`frame_search`] simulates the frames to find a timed [`InputSequence`] for each placement. It starts from
//! an [`InputContext`], which includes the keys that are down and the player's [`InputStyle`] (DAS, tapping
//! or both). [`rank_input_sequences`] orders the results, and a [`DasBot`], which moves pieces only with DAS,
//! plays the best.
//!
//! # Other parts
//!
//! - [`perfect_clear`] is an exact solver for perfect clears, which leave the board empty.
//! - [`tbp`] speaks TBP, the community's protocol between falling-block games and bots, either as the game or
//!   as the bot.
//! - [`bot_match`] plays matches between bots. [`perft()`], named after the "performance test" of chess
//!   programs, counts the ways to place a sequence of pieces. Both are benchmarks.

mod bitboard;
// This operates on four bitboards at once, one for each orientation of a piece.
mod bitboard_x4;
pub mod bot_match;
mod built_in_bot;
mod das_bot;
mod evaluation;
mod features;
mod frame_search;
mod frame_simulation;
mod input_sequence;
mod key_scheduler;
mod key_search;
mod movegen;
// This expresses a piece's moves and kicks as shifts of a bitboard, for `movegen`.
mod movement;
mod node;
mod objective;
pub mod perfect_clear;
mod perft;
mod position;
// This is the result of a search: the placements, best first.
mod ranking;
mod search;
mod sequence_ranking;
mod shapes;
mod stack;
// This recognises the gaps in which a T-spin can be made.
mod t_slots;
pub mod tbp;
#[cfg(test)]
pub mod tests;
mod timed_search;
pub mod tune;
mod weights;

pub use bitboard::FULL_ROW;
pub use built_in_bot::{BuiltInBot, OPPONENTS};
// `key_to_hold_after` says which key to hold after a piece has locked, to charge DAS for the next one.
pub use das_bot::{DasBot, key_to_hold_after};
pub use frame_search::InputContext;
// A `ShiftMethod` is how one sequence moves its piece sideways, and a `TimedInput` is one press or release.
pub use input_sequence::{InputSequence, InputStyle, ShiftMethod, TimedInput};
pub use key_scheduler::KeyScheduler;
// `find_single_step_keys` avoids the keys that rotate by 180 degrees or move all the way to a wall.
pub use key_search::{MOVEMENT_KEYS, find_keys, find_keys_ignoring_spin, find_single_step_keys};
pub use node::SearchNode;
pub use objective::{Objective, VALUE_UNIT};
pub use perft::perft;
pub use position::Position;
pub use search::{Search, SearchBudget};
pub use sequence_ranking::rank_input_sequences;
pub use shapes::{Placement, ShapeTable};
// The two functions follow line clears in row masks, which have one bit for each row of the board.
pub use stack::{Stack, merge_cleared_row_masks, without_row};
pub use timed_search::TimedSearch;
pub use weights::Weights;
