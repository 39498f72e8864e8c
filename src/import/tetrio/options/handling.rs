//! Parses a player's handling, which is their own settings for the keys. Its times are in frames.

use std::time::Duration;

use serde_json::value::RawValue;

use crate::game::RepeatTimingOverrides;
use crate::game::rules::LEAGUE;
use crate::import::ImportError;
use crate::import::members::Members;
use crate::import::tetrio::frames_to_time;
use crate::replay::MAX_HANDLING_VALUE;
use crate::support::text::quoted;

/// The soft drop factor that stands for an instant soft drop.
const INSTANT_SOFT_DROP_FACTOR: f64 = 41.0;

#[derive(Clone, Copy)]
pub struct Handling {
    pub das: f64,
    pub arr: f64,
    /// The *DAS cut delay*, by which a held move is set back after a rotation or a spawn.
    pub dcd: f64,
    pub soft_drop_factor: f64,
    /// Whether a hard drop is ignored just after a piece has locked by itself.
    pub has_safe_lock: bool,
    /// Whether releasing one move key discharges the other.
    pub cancels_das: bool,
    /// Whether a fast soft drop keeps a piece on the stack between two sideways steps.
    pub prefers_soft_drop: bool,
    /// Whether the rotate keys that are down act on each new piece.
    pub rotates_on_spawn: bool,
    /// Whether the hold key acts on each new piece while it is down.
    pub holds_on_spawn: bool,
}

impl Handling {
    pub fn parse(object: &RawValue) -> Result<Handling, ImportError> {
        let handling = Members::parse(object, "the handling")?;
        Ok(Handling {
            das: handling.required("das", Members::amount)?,
            arr: handling.required("arr", Members::amount)?,
            dcd: handling.amount("dcd")?.unwrap_or(0.0),
            soft_drop_factor: handling.required("sdf", Members::amount)?,
            has_safe_lock: handling.flag("safelock")?.unwrap_or(false),
            cancels_das: handling.flag("cancel")?.unwrap_or(false),
            prefers_soft_drop: handling.flag("may20g")?.unwrap_or(false),
            rotates_on_spawn: acts_on_spawn(&handling, "irs")?,
            holds_on_spawn: acts_on_spawn(&handling, "ihs")?,
        })
    }

    pub fn has_instant_soft_drop(self) -> bool {
        self.soft_drop_factor == INSTANT_SOFT_DROP_FACTOR
    }

    /// Returns our nearest settings for a held move key.
    pub fn to_repeat_timing(self) -> RepeatTimingOverrides {
        let max_milliseconds = u128::from(MAX_HANDLING_VALUE);
        let interval_milliseconds = frames_to_time(self.arr).as_millis().min(max_milliseconds);
        let delay = frames_to_time(self.das).min(LEAGUE.duration_of(MAX_HANDLING_VALUE));
        RepeatTimingOverrides {
            move_delay_ticks: Some(LEAGUE.ticks_in(delay)),
            move_interval: Some(Duration::from_millis(interval_milliseconds as u64)),
            soft_drop_interval: None,
        }
    }
}

/// Reads the setting for the initial rotation or the initial hold.
fn acts_on_spawn(handling: &Members, key: &str) -> Result<bool, ImportError> {
    match handling.text(key).as_deref() {
        Some("hold") => Ok(true),
        // `tap` keeps a key that is pressed between two pieces, and no supported game has any time there.
        Some("off" | "tap") | None => Ok(false),
        Some(other) => Err(ImportError::unsupported(format!("the `{key}` setting {}", quoted(other)))),
    }
}
