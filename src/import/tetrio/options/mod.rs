//! Parses the options that a TETR.IO game was played with.
//!
//! The new layout leaves out every option that has its default value. Times are in frames of 1/60 s, and
//! gravity is in rows per frame. [`unsupported`] refuses the options that the simulator lacks. Any other
//! option either has no effect on the board, or makes the playback differ from the recorded totals.

mod handling;
mod unsupported;

use std::time::Duration;

use serde_json::value::RawValue;

use crate::game::Rules;
use crate::game::attack::Surge;
use crate::game::rules::LEAGUE;
use crate::game::spin::ImmobileSpins;
use crate::import::ImportError;
use crate::import::members::Members;
use crate::support::names;
use crate::support::text::quoted;
pub use handling::Handling;

/// The options of a game that the simulator can play.
pub struct Options {
    /// Our rule set with the game's kicks and spin rule.
    pub rules: &'static Rules,
    pub objective: Objective,
    pub handling: Handling,
    pub seed: i64,
    /// Whether the first piece is never an S, a Z or an O.
    pub avoids_szo_start: bool,
    /// Whether the key for a 180 works, or `None` if the file does not say.
    pub allows_180: Option<bool>,
    pub allows_hold: bool,
    pub allows_hard_drop: bool,
    pub movement: MovementOptions,
    pub attack: AttackOptions,
    pub garbage: GarbageOptions,
    /// The key of an option for garbage that is in use, and that the simulator ignores.
    pub ignored_garbage_option: Option<&'static str>,
}

/// What ends a single-player game, besides topping out.
#[derive(Clone, Copy)]
pub enum Objective {
    None,
    Lines(u32),
    Time(Duration),
}

pub struct MovementOptions {
    pub gravity: f64,
    /// The rise of gravity in each second after the margin.
    pub gravity_increase: f64,
    pub gravity_margin: f64,
    /// Whether very high gravity keeps a piece on the stack between two sideways steps.
    pub has_instant_gravity: bool,
    pub lock_time: f64,
    pub lock_resets: u32,
    /// Whether a piece that has no room after a line clear spawns higher.
    pub has_clutch: bool,
    /// Whether gravity follows from a level, as in Blitz. The remaining options apply only then.
    pub has_levels: bool,
    pub first_level: u16,
    pub level_length_factor: f64,
    pub has_equal_levels: bool,
    pub lines_per_equal_level: f64,
    pub level_gravity_base: f64,
    pub level_gravity_step: f64,
}

pub struct AttackOptions {
    /// Whether the back-to-back bonus grows with the length of the chain.
    pub has_growing_bonus: bool,
    pub has_surge: bool,
    /// The back-to-back count from which a surge is stored.
    pub surge_start: u16,
    pub surge_base: u16,
    pub perfect_clear_rows: f64,
    /// What a perfect clear adds to the back-to-back count. With 0 it counts like any other clear.
    pub perfect_clear_chain: u16,
    /// Whether a quad or a spin sends one more row if it clears garbage.
    pub has_garbage_bonus: bool,
    pub rounding: Rounding,
    pub multiplier: f64,
    /// The rise of the multiplier in each second after the margin.
    pub multiplier_increase: f64,
    pub multiplier_margin: f64,
}

/// How an attack is rounded to whole rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rounding {
    Down,
    /// It is rounded up with a chance that equals its fraction.
    Random,
}

pub struct GarbageOptions {
    /// The frames from the confirmation of an attack until it can rise.
    pub wait: f64,
    /// The most rows that rise after one piece.
    pub cap: f64,
    /// The number of pieces in the opener phase, in which attacks can cancel twice their size.
    pub opener_pieces: u32,
    /// The chance that the hole is chosen again between two attacks.
    pub new_hole_between_attacks: f64,
    /// The chance that the hole is chosen again between two rows of an attack.
    pub new_hole_within_attack: f64,
}

impl Options {
    /// Parses the options. The old layout keeps the `handling` outside them.
    pub fn parse(object: &RawValue, handling: Option<&RawValue>) -> Result<Options, ImportError> {
        let options = Members::parse(object, "the options")?;
        unsupported::check(&options)?;
        let handling = handling.or(options.raw("handling")).ok_or_else(|| options.missing("handling"))?;
        Ok(Options {
            rules: parse_rules(&options)?,
            objective: Objective::parse(&options)?,
            handling: Handling::parse(handling)?,
            seed: options.required("seed", Members::whole)?,
            avoids_szo_start: options.flag("no_szo")?.unwrap_or(false),
            allows_180: options.flag("allow180")?,
            allows_hold: options.flag("display_hold")?.unwrap_or(true),
            allows_hard_drop: options.flag("allow_harddrop")?.unwrap_or(true),
            movement: MovementOptions::parse(&options)?,
            attack: AttackOptions::parse(&options)?,
            garbage: GarbageOptions::parse(&options)?,
            ignored_garbage_option: unsupported::find_ignored_garbage_option(&options),
        })
    }
}

fn parse_rules(options: &Members) -> Result<&'static Rules, ImportError> {
    let name = options.text("spinbonuses").unwrap_or_else(|| "T-spins".to_owned());
    let rules = names::find::<ImmobileSpins>(&name).and_then(|spins| LEAGUE.tetrio_variant(spins));
    rules.ok_or_else(|| ImportError::unsupported(format!("the spin rule {}", quoted(&name))))
}

impl Objective {
    fn parse(options: &Members) -> Result<Objective, ImportError> {
        // The old layout has an object where the new one has three options.
        match options.object("objective")? {
            Some(objective) => Objective::parse_with_prefix(&objective, ""),
            None => Objective::parse_with_prefix(options, "objective_"),
        }
    }

    fn parse_with_prefix(members: &Members, prefix: &str) -> Result<Objective, ImportError> {
        let key = |name: &str| format!("{prefix}{name}");
        let objective = match members.text(&key("type")).as_deref() {
            Some("lines") => members.whole(&key("count"))?.map(Objective::Lines),
            Some("timed") => members.whole(&key("time"))?.map(Duration::from_millis).map(Objective::Time),
            Some(_) | None => None,
        };
        Ok(objective.unwrap_or(Objective::None))
    }
}

impl MovementOptions {
    fn parse(options: &Members) -> Result<MovementOptions, ImportError> {
        Ok(MovementOptions {
            gravity: options.amount("g")?.unwrap_or(0.02),
            gravity_increase: options.number("gincrease")?.unwrap_or(0.0),
            gravity_margin: options.amount("gmargin")?.unwrap_or(0.0),
            has_instant_gravity: options.flag("gravitymay20g")?.unwrap_or(true),
            lock_time: options.amount("locktime")?.unwrap_or(30.0),
            lock_resets: options.whole("lockresets")?.unwrap_or(15),
            has_clutch: options.flag("clutch")?.unwrap_or(true),
            has_levels: options.flag("levels")?.unwrap_or(false),
            first_level: options.whole("startinglevel")?.unwrap_or(1),
            level_length_factor: options.amount("levelspeed")?.unwrap_or(1.0),
            has_equal_levels: options.flag("levelstatic")?.unwrap_or(false),
            lines_per_equal_level: options.amount("levelstaticspeed")?.unwrap_or(10.0),
            level_gravity_base: options.amount("levelgbase")?.or(options.amount("gbase")?).unwrap_or(0.8),
            level_gravity_step: options.number("levelgspeed")?.or(options.number("gspeed")?).unwrap_or(0.007),
        })
    }
}

impl AttackOptions {
    /// Returns the surge in the terms of our own rules, which count the first clear of a chain as 1.
    pub fn surge(&self) -> Option<Surge> {
        let min_chain = u32::from(self.surge_start) + 1;
        self.has_surge.then_some(Surge { min_chain, first_rows: u32::from(self.surge_base) + 1 })
    }

    fn parse(options: &Members) -> Result<AttackOptions, ImportError> {
        let rounding = match options.text("roundmode").as_deref() {
            Some("down") | None => Rounding::Down,
            Some("rng") => Rounding::Random,
            Some(other) => return Err(ImportError::unsupported(format!("the rounding {}", quoted(other)))),
        };
        Ok(AttackOptions {
            has_growing_bonus: options.flag("b2bchaining")?.unwrap_or(false),
            has_surge: options.flag("b2bcharging")?.unwrap_or(false),
            surge_start: options.whole("b2bcharge_at")?.unwrap_or(4),
            surge_base: options.whole("b2bcharge_base")?.unwrap_or(0),
            perfect_clear_rows: options.amount("allclear_garbage")?.unwrap_or(10.0),
            perfect_clear_chain: options.whole("allclear_b2b")?.unwrap_or(0),
            has_garbage_bonus: options.flag("garbagespecialbonus")?.unwrap_or(false),
            rounding,
            multiplier: options.amount("garbagemultiplier")?.unwrap_or(1.0),
            multiplier_increase: options.number("garbageincrease")?.unwrap_or(0.0),
            multiplier_margin: options.amount("garbagemargin")?.unwrap_or(0.0),
        })
    }
}

impl GarbageOptions {
    fn parse(options: &Members) -> Result<GarbageOptions, ImportError> {
        Ok(GarbageOptions {
            wait: options.amount("garbagespeed")?.unwrap_or(20.0),
            cap: options.amount("garbagecap")?.unwrap_or(8.0),
            opener_pieces: options.whole("openerphase")?.unwrap_or(0),
            new_hole_between_attacks: options.amount("messiness_change")?.unwrap_or(1.0),
            new_hole_within_attack: options.amount("messiness_inner")?.unwrap_or(0.0),
        })
    }
}
