//! The coach, which gives hints, reviews games, schedules drills, tracks progress and provides training.
//!
//! This module only computes. It reads replays and *records* (the saved one-line summaries of games), and
//! returns values and phrases that the screens and the command line present. Its entry points are:
//!
//! - [`review()`], which grades every move of a replay and returns a [`Review`];
//! - [`GameAnalysis`], which adds the game's speed, the statistics of a round of versus, and the sentence
//!   that names what cost the most;
//! - [`hint()`], which suggests a placement for the falling piece. The [`HintRequester`] says whether
//!   the suggestion may use hold and held keys;
//! - [`RetryAttempt`], which judges another attempt at the position of a [`Mistake`];
//! - [`drill_cards()`], which treats each such position as a flashcard, and decides which of them a *drill*
//!   (a session of attempts) shows next;
//! - [`GameHistory`] and [`commonest_weakness`], which summarise the player's games over time. A [`Metric`]
//!   is a quantity that is tracked from game to game, and [`RoundsAgainst`] counts the wins and losses
//!   against one [`VersusOpponent`];
//! - [`training`], which holds the lessons and exercises.
//!
//! # How a move is graded
//!
//! A move is compared with the best move that this player could have made, and not with the bot's choice.
//!
//! 1. [`piece_inputs`], [`pace`] and [`habits`] measure from the replay how fast the player is and which keys
//!    they use. From that, [`reach`] lists the placements that they can get to before gravity intervenes.
//! 2. The [`beam_search`] follows each placement through the next two pieces, placed as [`later_pieces`]
//!    expects a person to place them. The [`lookahead`] rates the boards on the way with [`board_cost`], and
//!    their line clears with [`clear_value`]. That gives the best line, and the extra cost of the played move
//!    that the player could have foreseen.
//! 3. [`consequences`] measures what that move really cost over the pieces that followed. [`plans`] looks
//!    further, for a spin or an *opener* (a fixed way to stack the first pieces) that justifies an overhang.
//!    [`perfect_clear`] looks for a *perfect clear*, which empties the board.
//! 4. The [`judge`] collects those facts, and [`grading`] turns them into the move's *loss* (how much worse
//!    it counts than the best move) and its [`Grade`]. What followed never raises the loss above what
//!    the player could have foreseen, so hindsight can only excuse a move.
//! 5. [`flaw`] puts into words what is wrong with the move, and [`purpose`] what the better move is good for.
//!    The result is a [`Verdict`].
//!
//! A review does this for every piece of the [`game_moves`]. It then groups the mistakes into
//! [incidents](incident), finds the [`turning_point`] of a lost game, and rates the [`standing`] of the game
//! after each piece, for a chart.
//!
//! Start reading at [`judge`], and then [`grading`]. `docs/grading.md` describes the behaviour for players.

mod abandonment; // The last pieces of a game, if the player had stopped playing.
mod advice; // A recommended move, with its keys and the reason for it.
mod analysis; // What a review adds to the grades: the speed, the versus statistics and the summary.
mod beam_search;
mod board_cost;
mod cell_set; // A set of a board's cells.
mod clear_value;
mod consequences;
mod defeat; // Why a round of versus was lost.
mod defeat_text;
mod drill_cards;
mod effect; // What one move does to a board: the lines that it clears and the holes that it makes.
pub mod error;
mod flaw;
mod fumen_replay; // Makes a replay from the pages of a fumen.
mod game_moves;
mod grade;
mod grading;
mod habits;
mod hint;
mod hole_cost; // The part of a board's cost that is due to its covered cells.
mod incident;
mod judge;
mod later_moves; // The moves that followed a judged move.
mod later_pieces;
mod line_rating; // How a series of moves stands after each of them.
mod lookahead;
mod misdrop; // A mistake that damages the board, with the pieces that its repair took.
mod mistake;
mod next_hole; // The topmost covered cell, which the player has to dig out first.
mod opener_book;
mod opener_variation; // One exact way to build an opener.
mod pace;
mod perfect_clear;
mod piece_inputs;
mod plans;
mod played_move; // One move of a game, with the garbage that rose before it.
mod progress; // Statistics over the player's saved games.
mod progress_text; // The sentences that describe those statistics.
mod purpose;
mod reach;
mod retry_aim;
mod retry_attempt;
mod review;
#[cfg(test)]
pub mod sample_games;
mod saved_review;
mod speed; // The pace and the splits of a game.
mod speed_text;
mod standing;
mod summary; // The sentence that names what cost the most in a game.
mod surface_cost; // The part of a board's cost that is due to the shape of its top.
#[cfg(test)]
mod tests;
mod time_loss; // The time that pauses, finesse faults and misdrops cost.
mod time_text;
mod timing; // Where the time and the key presses of a game went.
pub mod training;
mod turning_point;
mod verdict;
mod versus; // What both players did in a round of versus.
mod versus_statistic;
mod weakness; // The category of mistake that the player makes most often.
mod wording; // Phrases that several of the coach's explanations share.

pub use advice::Advice;
pub use analysis::GameAnalysis;
pub use defeat::{Defeat, DefeatCause, FinalStack};
pub use drill_cards::{DrillCard, drill_cards, ids_of_games_being_drilled};
pub use error::{check_rules_are_supported, unsupported_message};
pub use fumen_replay::FumenReplay;
pub use grade::Grade;
pub use hint::{Hint, HintRequester, hint};
pub use incident::Damage;
pub use mistake::Mistake;
pub use progress::{
    Comparison, GameHistory, Metric, RECENT_GAME_COUNT, RoundsAgainst, VersusOpponent,
    counts_towards_progress, is_reviewable_game,
};
pub use retry_aim::Aim;
pub use retry_attempt::{AttemptOutcome, Failure, JudgedMove, RetryAttempt, Solution};
pub use review::{Review, review};
pub use speed::{GameSpeed, Split};
pub use time_loss::{Repair, TimeLossCause};
pub use time_text::{format_moment, format_seconds};
pub use timing::PieceTiming;
pub use verdict::Verdict;
pub use versus::{Spike, VersusPlayer, VersusRound};
pub use versus_statistic::VersusStatistic;
pub use weakness::{CommonestWeakness, commonest_weakness};
