//! A round as its setup plus its events. Saving, resuming, seeking and undoing all play those again.

mod claim;
mod contents;
mod parse;
mod playback;
mod recording;
#[cfg(test)]
pub mod tests;
mod timeline;
mod values;
mod write;

pub use contents::{Mark, Replay, TimedEvent, VERSION, held};
pub use parse::{MAX_BYTES, is_replay, meaningful_lines, parse, stated_version, version_word};
pub use playback::{GoesOn, Move, Playback};
pub use {recording::Recording, timeline::Timeline, values::MAX_HANDLING};
