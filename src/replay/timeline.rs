//! Defines [`Timeline`], which makes it fast to jump to any moment of a replay.
//!
//! A replay can only be played forwards, in steps of one event or one tick (the game's fixed time step). A
//! [`Playback`] is the state at one moment of it. A timeline plays the replay once, and keeps a snapshot of
//! the playback at regular intervals. To seek, it copies the last snapshot before the target and plays on
//! from there.

use super::{Playback, ProgressCallback, Replay};

/// The approximate limit on the number of snapshots, which bounds the memory used. A longer game gets
/// longer intervals instead of more snapshots.
const MAX_SNAPSHOTS: usize = 2000;
const MIN_STEPS_BETWEEN_SNAPSHOTS: usize = 2000;

/// A replay with snapshots of its playback.
pub struct Timeline {
    pub replay: Replay,
    /// The snapshots in order of time. The first is the start of the replay, and the last is its end.
    snapshots: Vec<Playback>,
}

impl Timeline {
    /// Plays the whole replay to take the snapshots.
    ///
    /// `report_progress` is called with the ticks played so far and the total. If it returns `false`, the
    /// timeline ends at that moment.
    pub fn new(replay: Replay, report_progress: ProgressCallback) -> Timeline {
        let total_steps = replay.end_tick as usize + replay.events.len();
        let steps_between_snapshots = (total_steps / MAX_SNAPSHOTS).max(MIN_STEPS_BETWEEN_SNAPSHOTS);
        let mut playback = Playback::new(&replay);
        let mut snapshots = vec![playback.clone()];
        loop {
            // `step` returns `false` at the end of the replay.
            let has_more_steps = (0..steps_between_snapshots).all(|_| playback.step(&replay));
            snapshots.push(playback.clone());
            let ticks_played = playback.round.ticks;
            if !has_more_steps || !report_progress(ticks_played, replay.end_tick) {
                return Timeline { replay, snapshots };
            }
        }
    }

    /// Returns the last moment of the timeline.
    pub fn end(&self) -> &Playback {
        self.snapshots.last().expect("a timeline has at least the snapshot of its start")
    }

    /// Returns the moment at which this many ticks have run and all events before the next tick have been
    /// applied, or the end if that is sooner.
    pub fn at_tick(&self, tick: u32) -> Playback {
        let snapshot = self.last_snapshot_where(|moment| moment.round.ticks < tick);
        snapshot.run_until(&self.replay, |moment| moment.is_at_tick(&self.replay, tick))
    }

    /// Returns the moment at which the first player has locked this many pieces and the next has spawned, or
    /// the end if that is sooner.
    pub fn at_piece(&self, locked_pieces: u32) -> Playback {
        let snapshot = self.last_snapshot_where(|moment| moment.game().pieces_locked < locked_pieces);
        snapshot.run_until(&self.replay, |moment| moment.is_at_spawn_of_piece(locked_pieces))
    }

    /// Returns a copy of the last snapshot that is before the target, or of the first if none is.
    fn last_snapshot_where(&self, is_before_target: impl Fn(&Playback) -> bool) -> Playback {
        let count_before_target = self.snapshots.partition_point(is_before_target);
        self.snapshots[count_before_target.saturating_sub(1)].clone()
    }
}
