//! The `classic` rule set: the plain game, with one preview and a ghost, but no hold, kicks or spins.
//!
//! It is the default, and the other rule sets are written as their differences from it. [`Rules`] explains
//! each field. A tick is one step of the game's clock, here 10 ms.

use std::time::Duration;

use super::rule_set::{
    Colouring, Gating, MAX_LEVEL, PanelSet, Randomizer, Rules, StartRow, USUAL_TICK_NANOS, ticks_as_nanos,
};
use crate::game::Action::*;
use crate::game::{AttackRule, Handling, KickTable, Locking, Pivot, Scoring, SpinRule};

/// How held keys repeat, unless the player has tuned it. The delay is in ticks.
const HANDLING: Handling = Handling {
    move_delay: 15,
    move_interval: Duration::from_millis(40),
    drop_interval: Duration::from_millis(30),
    rotate_interval: Some(Duration::from_millis(250)),
};

/// The ticks that a piece takes to fall one row, at each level from 1.
const TICKS_PER_ROW: [u32; 15] = [30, 26, 22, 19, 16, 14, 12, 10, 9, 8, 7, 6, 5, 4, 3];

pub static CLASSIC: Rules = Rules {
    name: "classic",
    revision: 1,
    format_version: 1,
    summary: "the plain game, with a ghost and a preview",
    tick_nanos: USUAL_TICK_NANOS,
    randomizer: Randomizer::Bags,
    pivot: Pivot::Centre,
    kicks: KickTable::NONE,
    spin_rule: SpinRule::NoSpins,
    start: StartRow::TopCells(0),
    drops_at_start: false,
    may_start_blocked: false,
    actions: &[Left, Right, Down, Drop, Cw, Ccw, Leftmost, Rightmost, Floor],
    main_turn: Cw,
    gating: Gating::Open(HANDLING),
    fall_intervals: &ticks_as_nanos(USUAL_TICK_NANOS, TICKS_PER_ROW),
    locking: Locking::WhenBlocked,
    first_level: 1,
    highest_start: MAX_LEVEL,
    lines_a_level: Some(10),
    first_rises: &[],
    scoring: Scoring::by_rows([0, 10, 40, 90, 160]),
    attack: AttackRule::VersusOnly([0, 0, 1, 2, 4]),
    previews: 1,
    ghost: true,
    hidden_rows: 0,
    clear_ticks: 20,
    colouring: Colouring::ByKind,
    panels: PanelSet::Plain,
};
