//! Records rounds, plays them back, and reads and writes them as text.
//!
//! A round is one game for a single player, or two games that are played against each other. It is
//! deterministic, so a [`Replay`] stores no boards. It holds only the round's setup (rules, mode, random seed
//! and so on) and its events (mostly keys), each with the tick at which it happened. A tick is the game's
//! fixed time step. Saving, resuming, seeking, undo and the analysis of mistakes all work by playing the
//! events again.
//!
//! ```text
//!  keys and ticks ──> Recording ──> Replay ──> Playback ──> the round at any moment
//!                                    │  ^
//!                          to_string v  │ parse
//!                                 replay file
//! ```
//!
//! - [`Replay`], in [`contents`], is the data. Start reading there. A [`ReplayFlag`] is a fact that the
//!   events do not show, such as the use of hints.
//! - [`Origin`] marks a game that was played in another program. Its events are the steps that that program
//!   took, which [`step_text`] reads and writes.
//! - [`untimed`] builds the replay of a game of which only the moves are known, from an [`UntimedMove`] for
//!   each and an [`UntimedEnding`].
//! - [`Recording`] is a round that is being played, together with the replay that reproduces it.
//! - [`ReplayUpdate`] is the part of a replay that has changed, which is sent to the thread that saves it.
//! - [`Playback`] steps through a replay, and [`Snapshots`] of it make seeking and undo fast. A [`Timeline`]
//!   is a finished replay with its snapshots.
//! - [`parse()`] reads the text format, which [`mod@parse`] describes, and [`mod@write`] writes it.
//! - [`lines`] splits a file into lines and words, and reads the format's version from the first line.
//! - [`claimed_result`] handles the line in which a file states how its round ended. Playing the events back
//!   checks that claim, and a difference is a [`ResultMismatch`].

mod claimed_result;
mod contents;
mod error;
mod lines;
mod origin;
mod parse;
mod playback;
mod recording;
mod snapshots;
mod source;
mod step_text;
#[cfg(test)]
pub mod tests;
mod timeline;
mod untimed;
mod update;
mod write;

pub use claimed_result::ResultMismatch;
pub use contents::{FORMAT_VERSION, Replay, ReplayFlag, TimedEvent, keys_held_after};
pub use error::ParseError;
pub use lines::{is_replay, meaningful_lines, stated_version, unparsed_version};
pub use origin::{ImportedPlayer, Origin};
pub use source::Source;
// Handling is the settings for held keys, such as DAS.
pub use parse::{MAX_FILE_BYTES, MAX_HANDLING_VALUE, parse};
pub use playback::{Playback, PlayedPiece, ProgressCallback};
pub use recording::Recording;
pub use snapshots::Snapshots;
pub use timeline::Timeline;
pub use untimed::{MovePosition, UntimedEnding, UntimedMove};
pub use update::ReplayUpdate;
