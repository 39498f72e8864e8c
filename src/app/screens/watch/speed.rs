//! The speed at which a recorded game is played back, from a quarter of real time to 16 times real time.
//!
//! A game advances in whole *ticks*, which usually last 10 ms. The slowest speed plays a quarter of a tick
//! for each tick of real time, so playback is counted in quarters, and the remainder is carried over.

const QUARTERS_PER_TICK: u32 = 4;

/// One of the speeds that the player can choose.
struct SpeedStep {
    label: &'static str,
    /// The quarters of a tick that are played for each tick of real time.
    quarters_per_real_tick: u32,
}

const SPEED_STEPS: [SpeedStep; 7] = [
    SpeedStep { label: "1/4x", quarters_per_real_tick: 1 },
    SpeedStep { label: "1/2x", quarters_per_real_tick: 2 },
    SpeedStep { label: "1x", quarters_per_real_tick: 4 },
    SpeedStep { label: "2x", quarters_per_real_tick: 8 },
    SpeedStep { label: "4x", quarters_per_real_tick: 16 },
    SpeedStep { label: "8x", quarters_per_real_tick: 32 },
    SpeedStep { label: "16x", quarters_per_real_tick: 64 },
];
/// The index of `1x` in [`SPEED_STEPS`].
const REAL_TIME_INDEX: usize = 2;

pub struct PlaybackSpeed {
    /// The index of the chosen speed in [`SPEED_STEPS`].
    step_index: usize,
    /// The quarters that are due but do not add up to a whole tick yet.
    leftover_quarters: u32,
}

impl PlaybackSpeed {
    pub fn real_time() -> PlaybackSpeed {
        PlaybackSpeed { step_index: REAL_TIME_INDEX, leftover_quarters: 0 }
    }

    pub fn label(&self) -> &'static str {
        SPEED_STEPS[self.step_index].label
    }

    /// Doubles the speed, unless it is the fastest already.
    pub fn increase(&mut self) {
        self.step_index = (self.step_index + 1).min(SPEED_STEPS.len() - 1);
    }

    /// Halves the speed, unless it is the slowest already.
    pub fn decrease(&mut self) {
        self.step_index = self.step_index.saturating_sub(1);
    }

    /// Returns the number of whole ticks of the game to play, given that `real_ticks` of real time have
    /// passed since the last call.
    pub fn take_ticks_to_play(&mut self, real_ticks: u32) -> u32 {
        let new_quarters = real_ticks * SPEED_STEPS[self.step_index].quarters_per_real_tick;
        let due_quarters = self.leftover_quarters + new_quarters;
        self.leftover_quarters = due_quarters % QUARTERS_PER_TICK;
        due_quarters / QUARTERS_PER_TICK
    }
}
