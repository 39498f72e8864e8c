//! The `modern` rule set: hold, five previews, a lock delay, T-spins, attack, and the kicks of SRS (the
//! Super Rotation System, which most current falling-block games use).
//!
//! A kick is an offset that a piece tries when it has no room to rotate in place. Attack is the rows of
//! garbage that a clear sends to an opponent. A tick is 10 ms. [`Rules`] explains each field. Those that are
//! not set here come from [`CLASSIC`], which is this program's default rule set and not the NES game.

use std::time::Duration;

use super::classic::CLASSIC;
use super::rule_set::{Gating, PanelSet, Rules, SpawnRow};
use crate::game::Action::*;
use crate::game::attack::{AttackTable, ComboAttack};
use crate::game::kicks::{KicksByOrientation, PieceKicks};
use crate::game::scoring::Bonuses;
use crate::game::spin::{FullSpinKick, ImmobileSpins};
use crate::game::{AttackRule, KickTable, LockRule, RepeatTiming, Scoring, SpinRule};

/// The nanoseconds that a piece takes to fall one row, at each level from 1. They follow the formula
/// `(0.8 - 0.007 * (level - 1)) ^ (level - 1)` seconds.
#[rustfmt::skip]
const FALL_INTERVALS_NANOS: [u32; 20] = [
    1_000_000_000, 793_000_000, 617_796_000, 472_729_139, 355_196_928,
    262_003_550, 189_677_245, 134_734_731, 93_882_249, 64_151_585,
    42_976_258, 28_217_678, 18_153_329, 11_439_342, 7_058_616,
    4_263_557, 2_520_084, 1_457_139, 823_907, 455_398,
];

/// How held keys repeat, unless the player has tuned it.
const REPEAT_TIMING: RepeatTiming = RepeatTiming {
    move_delay_ticks: 15,
    move_interval: Duration::from_millis(20),
    soft_drop_interval: Duration::from_millis(20),
    rotate_interval: None,
};

/// The kicks of SRS, as (right, up). The four lists of a direction are for rotating out of the spawn
/// orientation and out of each one clockwise from it.
pub(super) const KICKS: KickTable = KickTable {
    i_piece: PieceKicks {
        clockwise: [
            &[(-2, 0), (1, 0), (-2, -1), (1, 2)],
            &[(-1, 0), (2, 0), (-1, 2), (2, -1)],
            &[(2, 0), (-1, 0), (2, 1), (-1, -2)],
            &[(1, 0), (-2, 0), (1, -2), (-2, 1)],
        ],
        counter_clockwise: [
            &[(-1, 0), (2, 0), (-1, 2), (2, -1)],
            &[(2, 0), (-1, 0), (2, 1), (-1, -2)],
            &[(1, 0), (-2, 0), (1, -2), (-2, 1)],
            &[(-2, 0), (1, 0), (-2, -1), (1, 2)],
        ],
        rotate_180: ROTATE_180_KICKS,
    },
    other_pieces: PieceKicks {
        clockwise: [
            &[(-1, 0), (-1, 1), (0, -2), (-1, -2)],
            &[(1, 0), (1, -1), (0, 2), (1, 2)],
            &[(1, 0), (1, 1), (0, -2), (1, -2)],
            &[(-1, 0), (-1, -1), (0, 2), (-1, 2)],
        ],
        counter_clockwise: [
            &[(1, 0), (1, 1), (0, -2), (1, -2)],
            &[(1, 0), (1, -1), (0, 2), (1, 2)],
            &[(-1, 0), (-1, 1), (0, -2), (-1, -2)],
            &[(-1, 0), (-1, -1), (0, 2), (-1, 2)],
        ],
        rotate_180: ROTATE_180_KICKS,
    },
};

/// SRS has no 180, so this game adds one kick for it, the same for every piece.
const ROTATE_180_KICKS: KicksByOrientation = [&[(0, 1)], &[(1, 0)], &[(0, -1)], &[(-1, 0)]];

/// T-spins follow the three-corner rule. One that would be a mini counts as full if it used the fourth and
/// last SRS kick, which is the kick that takes a T into the slot of a T-spin triple.
const SPIN_RULE: SpinRule = SpinRule::ThreeCorners {
    full_spin_kick: FullSpinKick { number: 4, only_from_flat: false },
    immobile: ImmobileSpins::None,
};

/// The columns of `points` are for 0 to 4 lines. Drops score per row.
pub(super) const SCORING: Scoring = Scoring {
    points: [
        [0, 100, 300, 500, 800],      // no spin
        [100, 200, 400, 400, 400],    // mini T-spin
        [400, 800, 1200, 1600, 1600], // full T-spin
    ],
    soft_drop: 1,
    hard_drop: 2,
    bonuses: Some(BONUSES),
};

/// A combo scores per step, and the columns of `perfect_clear` are for 0 to 4 lines.
pub(super) const BONUSES: Bonuses = Bonuses {
    combo: 50,
    perfect_clear: [0, 800, 1200, 1800, 2000],
    back_to_back_quad_perfect_clear: 3200,
    perfect_clear_extends_chain: false,
};

/// The rows of garbage that a clear sends. The columns of `clears` are for 0 to 4 lines. The other fields are
/// added to that for a combo (indexed by the combo count), a back-to-back clear and a perfect clear.
const ATTACK: AttackTable = AttackTable {
    clears: [
        [0, 0, 1, 2, 4], // no spin
        [0, 0, 1, 1, 1], // mini T-spin
        [0, 2, 4, 6, 6], // full T-spin
    ],
    back_to_back: 1,
    combos: ComboAttack::Added(&[0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5]),
    garbage_clear: 0,
    perfect_clear: 10,
    surge: None,
    growth: None,
    sends_separate_attacks: false,
};

pub static MODERN: Rules = Rules {
    name: "modern",
    // Replays store this number, so it must be raised if these rules ever play differently.
    revision: 1,
    title: "Modern",
    summary: "You see five pieces ahead and can hold one for later. Pieces rotate into gaps, and \
              combos score extra.",
    // A piece spawns just above row 0, the top visible row, and then drops one row if it can.
    spawn_row: SpawnRow::LowestCells(-1),
    drops_on_spawn: true,
    kicks: KICKS,
    spin_rule: SPIN_RULE,
    actions: &[
        Left,
        Right,
        SoftDrop,
        HardDrop,
        RotateCw,
        RotateCcw,
        Rotate180,
        Hold,
        ToLeftWall,
        ToRightWall,
        ToFloor,
    ],
    // Gating is when a key takes effect. Here it does so as soon as it is pressed.
    gating: Gating::Immediate(REPEAT_TIMING),
    fall_intervals: &FALL_INTERVALS_NANOS,
    // A move or a rotation restarts the lock delay, up to 15 times.
    lock_rule: LockRule::Delay { ticks: 50, restarts: 15 },
    scoring: SCORING,
    attack: AttackRule::Table(ATTACK),
    previews: 5,
    // Locked blocks are kept in this many rows above the visible board.
    hidden_rows: 20,
    line_clear_delay_ticks: 0,
    // The side panels also show the player's speed and finesse.
    side_panels: PanelSet::Technique,
    ..CLASSIC
};
