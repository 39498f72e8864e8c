//! A replay in which any moment is near.

use super::{GoesOn, Playback, Replay};

/// Bounds the memory; a longer game gets longer stretches between them.
const MOST_SNAPSHOTS: usize = 2000;
const SHORTEST_STRETCH: usize = 2000;

pub struct Timeline {
    pub replay: Replay,
    /// In order; the last is the end.
    snapshots: Vec<Playback>,
}

impl Timeline {
    /// `goes_on` hears how many ticks of how many are done. The timeline ends where it says to stop.
    pub fn new(replay: Replay, goes_on: GoesOn) -> Timeline {
        let stretch = ((replay.end as usize + replay.events.len()) / MOST_SNAPSHOTS).max(SHORTEST_STRETCH);
        let mut playback = Playback::new(&replay);
        let mut snapshots = vec![playback.clone()];
        while (0..stretch).all(|_| playback.step(&replay)) && goes_on(playback.round.ticks, replay.end) {
            snapshots.push(playback.clone());
        }
        snapshots.push(playback);
        Timeline { replay, snapshots }
    }

    pub fn end(&self) -> &Playback {
        &self.snapshots[self.snapshots.len() - 1]
    }

    pub fn at_tick(&self, tick: u32) -> Playback {
        self.before(|playback| playback.round.ticks < tick)
            .run(&self.replay, |playback| playback.is_at_tick(&self.replay, tick))
    }

    pub fn at_piece(&self, pieces: u32) -> Playback {
        self.before(|playback| playback.game().pieces < pieces)
            .run(&self.replay, |playback| playback.is_at_piece(pieces))
    }

    fn before(&self, is_before: impl Fn(&Playback) -> bool) -> Playback {
        self.snapshots[self.snapshots.partition_point(is_before).saturating_sub(1)].clone()
    }
}
