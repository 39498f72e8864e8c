//! Defines [`ReplayUpdate`], with which a copy of a growing replay is kept up to date.

use std::mem;

use super::claimed_result::ClaimedResult;
use super::{Recording, Replay};

/// A replay without the first events, which the receiver has already. Making one takes no longer in a long
/// game than in a short one.
pub struct ReplayUpdate {
    /// The number of events at the start that are the same as after the previous update.
    pub unchanged_event_count: usize,
    /// The replay, in which `events` has only those that follow the unchanged ones.
    pub rest: Replay,
}

/// Creates an update that holds the whole replay.
impl From<Replay> for ReplayUpdate {
    fn from(replay: Replay) -> ReplayUpdate {
        ReplayUpdate { unchanged_event_count: 0, rest: replay }
    }
}

impl ReplayUpdate {
    /// Creates the update for a receiver that has the first `unchanged_event_count` events of the recording.
    /// It also states the round's current result.
    pub fn new(recording: &Recording, unchanged_event_count: usize) -> ReplayUpdate {
        let replay = &recording.replay;
        let rest = Replay {
            id: replay.id.clone(),
            flags: replay.flags.clone(),
            setup: replay.setup.clone(),
            opponent: replay.opponent,
            human_match: replay.human_match.clone(),
            origin: replay.origin.clone(),
            move_positions: replay.move_positions.clone(),
            events: replay.events[unchanged_event_count..].to_vec(),
            end_tick: replay.end_tick,
            claimed_result: ClaimedResult::from_round(&recording.round),
        };
        ReplayUpdate { unchanged_event_count, rest }
    }

    /// Brings `replay`, the result of the previous updates, up to date.
    pub fn apply_to(self, replay: &mut Replay) {
        debug_assert!(self.unchanged_event_count <= replay.events.len(), "an earlier update is missing");
        let mut events = mem::replace(replay, self.rest).events;
        if self.unchanged_event_count > 0 {
            events.truncate(self.unchanged_event_count);
            events.append(&mut replay.events);
            replay.events = events;
        }
    }
}
