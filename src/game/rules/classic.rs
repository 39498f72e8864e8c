//! The `classic` rule set: the plain game, with one preview and a ghost, but no hold, kicks or spins.
//!
//! It is this program's own default, and not the NES rules. The other rule sets are written as their
//! differences from it. [`Rules`] explains each field. A tick is one step of the game's clock, here 10 ms.

use std::time::Duration;

use super::rule_set::{
    Colouring, DEFAULT_TICK_NANOS, Gating, MAX_LEVEL, PanelSet, Randomiser, Rules, SpawnRow, TopOutRule,
    ticks_as_nanos,
};
use crate::game::Action::*;
use crate::game::garbage::GarbageRule;
use crate::game::{AttackRule, KickTable, LockRule, Pivot, RepeatTiming, Scoring, SpinRule};

/// How held keys repeat, unless the player has tuned it.
const REPEAT_TIMING: RepeatTiming = RepeatTiming {
    move_delay_ticks: 15,
    move_interval: Duration::from_millis(40),
    soft_drop_interval: Duration::from_millis(30),
    rotate_interval: Some(Duration::from_millis(250)),
};

/// The ticks that a piece takes to fall one row, at each level from 1.
const TICKS_PER_ROW: [u32; 15] = [30, 26, 22, 19, 16, 14, 12, 10, 9, 8, 7, 6, 5, 4, 3];

pub static CLASSIC: Rules = Rules {
    name: "classic",
    // Any change to how the rule set plays needs a new revision, so that old replays still play the same.
    revision: 1,
    // This is the oldest version of the replay and result files that can name this rule set.
    min_format_version: 1,
    title: "Classic",
    summary: "This is the simple game: you see the next piece and where yours will land. It has no hold \
              and no wall kicks.",
    tick_nanos: DEFAULT_TICK_NANOS,
    randomiser: Randomiser::Bags,
    // The I rotates within a 4x4 box, and the T, S, Z, J and L within a 3x3 box.
    pivot: Pivot::Centre,
    kicks: KickTable::NONE,
    spin_rule: SpinRule::NoSpins,
    // A piece spawns with its top cells in row 0, the top visible row.
    spawn_row: SpawnRow::TopCells(0),
    drops_on_spawn: false,
    can_spawn_overlapping: false,
    top_out: TopOutRule { has_lock_out: true, has_clutch: false },
    actions: &[Left, Right, SoftDrop, HardDrop, RotateCw, RotateCcw, ToLeftWall, ToRightWall, ToFloor],
    // This is what the main rotate key, Up by default, does.
    default_rotation: RotateCw,
    // A key acts as soon as it is pressed.
    gating: Gating::Immediate(REPEAT_TIMING),
    fall_intervals: &ticks_as_nanos(DEFAULT_TICK_NANOS, TICKS_PER_ROW),
    // There is no lock delay: a piece locks as soon as gravity cannot move it down.
    lock_rule: LockRule::WhenBlocked,
    first_level: 1,
    max_start_level: MAX_LEVEL,
    lines_per_level: Some(10),
    // The list is empty, so from any start level the first level-up takes as many lines as the later ones.
    lines_to_first_level_up: &[],
    // These are the points and the rows of garbage for clearing 0 to 4 lines. Garbage is only counted in
    // versus mode.
    scoring: Scoring::by_lines([0, 10, 40, 90, 160]),
    attack: AttackRule::VersusOnly([0, 0, 1, 2, 4]),
    garbage: GarbageRule { wait_ticks: 0, opener_pieces: 0 },
    previews: 1,
    has_ghost: true,
    // Cells that lock above the visible board vanish.
    hidden_rows: 0,
    line_clear_delay_ticks: 20,
    colouring: Colouring::ByKind,
    // The panels show the basics, such as the score, level, lines and next piece.
    side_panels: PanelSet::Plain,
};
