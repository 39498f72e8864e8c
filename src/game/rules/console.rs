//! The `console` rule set: the barest form of the game, with one speed, one direction of rotation, and no
//! preview, ghost or hard drop.
//!
//! A key does not act when it is pressed. It waits for the next tick (a 10 ms step of the game's clock) on
//! which keys of its kind are allowed to act. [`Rules`] explains each field.

use super::classic::CLASSIC;
use super::rule_set::{DEFAULT_TICK_NANOS, Gating, PanelSet, Randomiser, Rules, SpawnRow, ticks_as_nanos};
use crate::game::Action::*;
use crate::game::{KeyPollingIntervals, Pivot};

/// The ticks that a piece takes to fall one row.
const TICKS_PER_ROW: u32 = 30;
/// A move or a rotation can act once in this many ticks.
const KEY_INTERVAL_TICKS: u32 = 15;

pub static CONSOLE: Rules = Rules {
    name: "console",
    // This is the version of the gameplay, which replays name. It goes up whenever the gameplay changes.
    revision: 1,
    title: "Console",
    summary: "This is a bare game with one speed, slow keys and no preview. Down drops the piece to the \
              floor.",
    randomiser: Randomiser::Uniform,
    // The I is either upright or flat, and has no other orientations.
    pivot: Pivot::TwoStateI,
    // The top edge of a piece's 4x4 box spawns in row 0, the top visible row.
    spawn_row: SpawnRow::Sprite(0),
    actions: &[Left, Right, SoftDrop, RotateCcw],
    // This is the direction of the main rotate key, which is Up by default.
    default_rotation: RotateCcw,
    gating: Gating::Periodic(KeyPollingIntervals {
        move_ticks: KEY_INTERVAL_TICKS,
        rotation_ticks: KEY_INTERVAL_TICKS,
    }),
    // This table has an entry for each level, and there is only one level.
    fall_intervals: &ticks_as_nanos(DEFAULT_TICK_NANOS, [TICKS_PER_ROW]),
    lines_per_level: None,
    previews: 0,
    has_ghost: false,
    line_clear_delay_ticks: 0,
    // There are no side panels, only a score beside the board.
    side_panels: PanelSet::Bare,
    // The rest is as in this program's own default rule set, which has no hold, kicks or spins.
    ..CLASSIC
};
