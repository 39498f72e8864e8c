//! Parses the options that a TETR.IO game was played with, and refuses those that the simulator lacks.
//!
//! The new layout leaves out every option that has its default value. Times are in frames of 1/60 s, and
//! gravity is in rows per frame. An option that is not read here either has no effect on the board, or makes
//! the playback differ from the recorded totals, so that the game is refused for that reason.

use std::time::Duration;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::events::Layout;
use super::frames_to_time;
use crate::game::rules::LEAGUE;
use crate::game::spin::ImmobileSpins;
use crate::game::{BUFFER_ROWS, HEIGHT, RepeatTimingOverrides, Rules, WIDTH};
use crate::import::ImportError;
use crate::import::json::parse_part;
use crate::replay::MAX_HANDLING_VALUE;
use crate::support::names;
use crate::support::text::quoted;

/// The soft drop factor that stands for an instant soft drop.
pub const INSTANT_SOFT_DROP: f64 = 41.0;

/// The options of a game that the simulator can play.
pub struct Options {
    /// Our rule set with the game's kicks and spin rule.
    pub rules: &'static Rules,
    pub objective: Objective,
    pub handling: Handling,
    pub seed: i64,
    /// Whether the first piece is never an S, a Z or an O.
    pub avoids_szo_start: bool,
    pub allows_180: bool,
    pub movement: MovementOptions,
    pub attack: AttackOptions,
    pub garbage: GarbageOptions,
}

/// What ends a single-player game, besides topping out.
#[derive(Clone, Copy)]
pub enum Objective {
    None,
    Lines(u32),
    Time(Duration),
}

/// The player's own settings for the keys.
#[derive(Clone, Copy, Deserialize)]
pub struct Handling {
    pub das: f64,
    pub arr: f64,
    /// The *DAS cut delay*, by which a held move is set back after a rotation or a spawn.
    #[serde(default)]
    pub dcd: f64,
    #[serde(rename = "sdf")]
    pub soft_drop_factor: f64,
    /// Whether a hard drop is ignored just after a piece has locked by itself.
    #[serde(rename = "safelock", default)]
    pub has_safe_lock: bool,
    /// Whether releasing one move key discharges the other.
    #[serde(rename = "cancel", default)]
    pub cancels_das: bool,
    /// Whether a fast soft drop keeps a piece on the stack between two sideways steps.
    #[serde(rename = "may20g", default)]
    pub prefers_soft_drop: bool,
    #[serde(rename = "irs", default)]
    pub initial_rotation: InitialKey,
    #[serde(rename = "ihs", default)]
    pub initial_hold: InitialKey,
}

/// Whether a rotate or hold key acts on a piece that spawns after it was pressed.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InitialKey {
    #[default]
    Off,
    /// It does if it was pressed between two pieces. No supported game has any time there.
    Tap,
    /// It does for as long as it is held down.
    Hold,
}

#[derive(Deserialize)]
#[serde(default)]
pub struct MovementOptions {
    #[serde(rename = "g")]
    pub gravity: f64,
    /// The rise of gravity in each second after the margin.
    #[serde(rename = "gincrease")]
    pub gravity_increase: f64,
    #[serde(rename = "gmargin")]
    pub gravity_margin: f64,
    /// Whether very high gravity keeps a piece on the stack between two sideways steps.
    #[serde(rename = "gravitymay20g")]
    pub has_instant_gravity: bool,
    #[serde(rename = "locktime")]
    pub lock_time: f64,
    #[serde(rename = "lockresets")]
    pub lock_resets: u32,
    /// Whether a piece that has no room after a line clear spawns higher.
    #[serde(rename = "clutch")]
    pub has_clutch: bool,
    /// Whether gravity follows from a level, as in Blitz. The remaining options apply only then.
    #[serde(rename = "levels")]
    pub has_levels: bool,
    #[serde(rename = "startinglevel")]
    pub first_level: u16,
    #[serde(rename = "levelspeed")]
    pub level_length_factor: f64,
    #[serde(rename = "levelstatic")]
    pub has_equal_levels: bool,
    #[serde(rename = "levelstaticspeed")]
    pub lines_per_equal_level: f64,
    #[serde(rename = "levelgbase", alias = "gbase")]
    pub level_gravity_base: f64,
    #[serde(rename = "levelgspeed", alias = "gspeed")]
    pub level_gravity_step: f64,
}

impl Default for MovementOptions {
    fn default() -> MovementOptions {
        MovementOptions {
            gravity: 0.02,
            gravity_increase: 0.0,
            gravity_margin: 0.0,
            has_instant_gravity: true,
            lock_time: 30.0,
            lock_resets: 15,
            has_clutch: true,
            has_levels: false,
            first_level: 1,
            level_length_factor: 1.0,
            has_equal_levels: false,
            lines_per_equal_level: 10.0,
            level_gravity_base: 0.8,
            level_gravity_step: 0.007,
        }
    }
}

#[derive(Deserialize)]
#[serde(default)]
pub struct AttackOptions {
    /// Whether the back-to-back bonus grows with the length of the chain.
    #[serde(rename = "b2bchaining")]
    pub has_growing_bonus: bool,
    #[serde(rename = "b2bcharging")]
    pub has_surge: bool,
    /// The back-to-back count from which a surge is stored.
    #[serde(rename = "b2bcharge_at")]
    pub surge_start: u16,
    #[serde(rename = "b2bcharge_base")]
    pub surge_base: u16,
    #[serde(rename = "allclear_garbage")]
    pub perfect_clear_rows: f64,
    /// What a perfect clear adds to the back-to-back count. With 0 it counts like any other clear.
    #[serde(rename = "allclear_b2b")]
    pub perfect_clear_chain: u16,
    /// Whether a quad or a spin sends one more row if it clears garbage.
    #[serde(rename = "garbagespecialbonus")]
    pub has_garbage_bonus: bool,
    #[serde(rename = "roundmode")]
    pub rounding: Rounding,
    #[serde(rename = "garbagemultiplier")]
    pub multiplier: f64,
    /// The rise of the multiplier in each second after the margin.
    #[serde(rename = "garbageincrease")]
    pub multiplier_increase: f64,
    #[serde(rename = "garbagemargin")]
    pub multiplier_margin: f64,
}

/// How an attack is rounded to whole rows.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Rounding {
    #[serde(rename = "down")]
    Down,
    /// It is rounded up with a chance that equals its fraction.
    #[serde(rename = "rng")]
    Random,
}

impl Default for AttackOptions {
    fn default() -> AttackOptions {
        AttackOptions {
            has_growing_bonus: false,
            has_surge: false,
            surge_start: 4,
            surge_base: 0,
            perfect_clear_rows: 10.0,
            perfect_clear_chain: 0,
            has_garbage_bonus: false,
            rounding: Rounding::Down,
            multiplier: 1.0,
            multiplier_increase: 0.0,
            multiplier_margin: 0.0,
        }
    }
}

#[derive(Deserialize)]
#[serde(default)]
pub struct GarbageOptions {
    /// The frames from the confirmation of an attack until it can rise.
    #[serde(rename = "garbagespeed")]
    pub wait: f64,
    /// The most rows that rise after one piece.
    #[serde(rename = "garbagecap")]
    pub cap: f64,
    /// The number of pieces in the opener phase, in which attacks can cancel twice their size.
    #[serde(rename = "openerphase")]
    pub opener_pieces: u32,
    /// The chance that the hole is chosen again between two attacks.
    #[serde(rename = "messiness_change")]
    pub new_hole_between_attacks: f64,
    /// The chance that the hole is chosen again between two rows of an attack.
    #[serde(rename = "messiness_inner")]
    pub new_hole_within_attack: f64,
}

impl Default for GarbageOptions {
    fn default() -> GarbageOptions {
        GarbageOptions {
            wait: 20.0,
            cap: 8.0,
            opener_pieces: 0,
            new_hole_between_attacks: 1.0,
            new_hole_within_attack: 0.0,
        }
    }
}

/// The options that say what kind of game it is.
#[derive(Deserialize)]
struct GeneralOptions<'a> {
    seed: i64,
    #[serde(borrow)]
    handling: Option<&'a RawValue>,
    #[serde(default)]
    no_szo: bool,
    allow180: Option<bool>,
    /// The old layout has this in place of the next three.
    objective: Option<OldObjective>,
    objective_type: Option<String>,
    objective_count: Option<u32>,
    objective_time: Option<u64>,

    // Only certain values of the rest are supported.
    boardwidth: Option<i32>,
    boardheight: Option<i32>,
    boardbuffer: Option<i32>,
    map: Option<String>,
    survivalmode: Option<String>,
    garbageentry: Option<String>,
    bagtype: Option<String>,
    kickset: Option<String>,
    combotable: Option<String>,
    spinbonuses: Option<String>,
    #[serde(default)]
    are: f64,
    #[serde(default)]
    lineclear_are: f64,
    #[serde(default)]
    infinite_movement: bool,
    #[serde(default)]
    infinitemovement: bool,
    #[serde(default)]
    infinite_hold: bool,
}

#[derive(Deserialize)]
struct OldObjective {
    #[serde(rename = "type")]
    kind: Option<String>,
    count: Option<u32>,
    time: Option<u64>,
}

impl Options {
    /// Parses the options. The old layout keeps the `handling` outside them.
    pub fn parse(
        raw: &RawValue,
        handling: Option<&RawValue>,
        layout: Layout,
    ) -> Result<Options, ImportError> {
        let general: GeneralOptions = parse_part(raw, "the options")?;
        general.check_supported()?;
        let handling = handling.or(general.handling).ok_or(ImportError::damaged("a game has no handling"))?;
        Ok(Options {
            rules: general.rules()?,
            objective: general.objective(),
            handling: parse_part(handling, "the handling")?,
            seed: general.seed,
            avoids_szo_start: general.no_szo,
            // The new layout writes this option whenever it is on, so there its default is off.
            allows_180: general.allow180.unwrap_or(layout == Layout::Old),
            movement: parse_part(raw, "the options")?,
            attack: parse_part(raw, "the options")?,
            garbage: parse_part(raw, "the options")?,
        })
    }
}

impl GeneralOptions<'_> {
    fn check_supported(&self) -> Result<(), ImportError> {
        if self.bagtype.as_deref() == Some("zenith") {
            return Err(ImportError::unsupported("Quick Play"));
        }
        let width = self.boardwidth.unwrap_or(WIDTH);
        let height = self.boardheight.unwrap_or(HEIGHT);
        if width != WIDTH || height != HEIGHT {
            return Err(ImportError::unsupported(format!("a board of {width} columns and {height} rows")));
        }
        if let Some(rows) = self.boardbuffer.filter(|&rows| rows != BUFFER_ROWS) {
            return Err(ImportError::unsupported(format!("a board with {rows} hidden rows")));
        }
        if self.map.as_ref().is_some_and(|map| !map.is_empty()) {
            return Err(ImportError::unsupported("a game that starts on a map"));
        }
        check_choice(
            "garbage that the game makes itself, in the survival mode",
            &self.survivalmode,
            &["none"],
        )?;
        check_choice("the garbage entry", &self.garbageentry, &["instant"])?;
        check_choice("the bag type", &self.bagtype, &["7-bag", "7bag"])?;
        check_choice("the kick table", &self.kickset, &["SRS+"])?;
        check_choice("the combo table", &self.combotable, &["multiplier"])?;
        if self.are != 0.0 || self.lineclear_are != 0.0 {
            return Err(ImportError::unsupported("a game with a delay between pieces (ARE)"));
        }
        if self.infinite_movement || self.infinitemovement {
            return Err(ImportError::unsupported("a game with infinite movement"));
        }
        if self.infinite_hold {
            return Err(ImportError::unsupported("a game with infinite hold"));
        }
        Ok(())
    }

    fn rules(&self) -> Result<&'static Rules, ImportError> {
        let name = self.spinbonuses.as_deref().unwrap_or("T-spins");
        let rules = names::find::<ImmobileSpins>(name).and_then(|spins| LEAGUE.with_immobile_spins(spins));
        rules.ok_or_else(|| ImportError::unsupported(format!("the spin rule {}", quoted(name))))
    }

    fn objective(&self) -> Objective {
        let old = self.objective.as_ref();
        let kind = self.objective_type.as_deref().or(old.and_then(|old| old.kind.as_deref()));
        let lines = self.objective_count.or(old.and_then(|old| old.count));
        let milliseconds = self.objective_time.or(old.and_then(|old| old.time));
        let objective = match kind {
            Some("lines") => lines.map(Objective::Lines),
            Some("timed") => milliseconds.map(Duration::from_millis).map(Objective::Time),
            Some(_) | None => None,
        };
        objective.unwrap_or(Objective::None)
    }
}

/// Refuses an option that is present and has none of the `supported` values.
fn check_choice(what: &str, value: &Option<String>, supported: &[&str]) -> Result<(), ImportError> {
    match value {
        Some(value) if !supported.contains(&value.as_str()) => {
            Err(ImportError::unsupported(format!("{what} {}", quoted(value))))
        }
        Some(_) | None => Ok(()),
    }
}

impl Handling {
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
