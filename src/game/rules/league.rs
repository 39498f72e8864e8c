//! The `league` rule set: [`MODERN`] with the kicks, spins, attack and garbage of TETR.IO's Tetra League in
//! 2026. The tick, the handling, the gravity and the lock delay are those of `modern`.
//!
//! A kick is an offset that a piece tries when it has no room to rotate in place. Attack is the rows of
//! garbage that a clear sends to an opponent. [`Rules`] explains each field.

use std::time::Duration;

use super::modern::{self, MODERN};
use super::rule_set::{Rules, SpawnRow, TopOutRule};
use crate::game::attack::{AttackGrowth, AttackTable, ComboAttack, Surge};
use crate::game::garbage::GarbageRule;
use crate::game::kicks::PieceKicks;
use crate::game::scoring::Bonuses;
use crate::game::spin::{FullSpinKick, ImmobileSpins};
use crate::game::{AttackRule, KickTable, Scoring, SpinRule};

/// The kicks of SRS+, as (right, up). They differ from those of SRS in that the I kicks alike to the left and
/// to the right, and that the other pieces have five kicks for a 180. The four lists of a direction are for
/// rotating out of the spawn orientation and out of each one clockwise from it.
const KICKS: KickTable = KickTable {
    i_piece: PieceKicks {
        clockwise: [
            &[(1, 0), (-2, 0), (-2, -1), (1, 2)],
            &[(-1, 0), (2, 0), (-1, 2), (2, -1)],
            &[(2, 0), (-1, 0), (2, 1), (-1, -2)],
            &[(1, 0), (-2, 0), (1, -2), (-2, 1)],
        ],
        counter_clockwise: [
            &[(-1, 0), (2, 0), (2, -1), (-1, 2)],
            &[(-1, 0), (2, 0), (-1, -2), (2, 1)],
            &[(-2, 0), (1, 0), (-2, 1), (1, -2)],
            &[(1, 0), (-2, 0), (1, 2), (-2, -1)],
        ],
        ..modern::KICKS.i_piece
    },
    other_pieces: PieceKicks {
        rotate_180: [
            &[(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
            &[(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
            &[(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
            &[(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
        ],
        ..modern::KICKS.other_pieces
    },
};

/// The last kick makes a T-spin full only when it takes a flat T two rows down, as into a T-spin triple.
const FULL_SPIN_KICK: FullSpinKick = FullSpinKick { number: 4, only_from_flat: true };

/// Returns the three-corner rule for the T, together with these spins of immobile pieces.
const fn spin_rule(immobile: ImmobileSpins) -> SpinRule {
    SpinRule::ThreeCorners { full_spin_kick: FULL_SPIN_KICK, immobile }
}

/// The points are those of `modern`, but a perfect clear always extends the back-to-back chain.
const SCORING: Scoring = Scoring {
    points: [
        modern::SCORING.points[0],
        [100, 200, 400, 800, 1600], // a mini, which pieces other than the T can make with any number of lines
        modern::SCORING.points[2],
    ],
    bonuses: Some(Bonuses { perfect_clear_extends_chain: true, ..modern::BONUSES }),
    ..modern::SCORING
};

/// The least that a clear sends at each step of a combo, in millionths of a row. From the third clear on it
/// is `ln(1 + 1.25 * combo)`. The list ends where that reaches 4 rows, since it only reaches 5 at combo 118.
#[rustfmt::skip]
const MINIMUM_COMBO_MILLIONTHS: [u32; 44] = [
    0, 0, 1_252_763, 1_558_145, 1_791_759, 1_981_001, 2_140_066, 2_277_267,
    2_397_895, 2_505_526, 2_602_690, 2_691_243, 2_772_589, 2_847_812, 2_917_771, 2_983_153,
    3_044_522, 3_102_342, 3_157_000, 3_208_825, 3_258_097, 3_305_054, 3_349_904, 3_392_829,
    3_433_987, 3_473_518, 3_511_545, 3_548_180, 3_583_519, 3_617_652, 3_650_658, 3_682_610,
    3_713_572, 3_743_604, 3_772_761, 3_801_091, 3_828_641, 3_855_453, 3_881_564, 3_907_010,
    3_931_826, 3_956_040, 3_979_682, 4_002_777,
];

/// The columns of `clears` are for 0 to 4 lines.
const ATTACK: AttackTable = AttackTable {
    clears: [
        [0, 0, 1, 2, 4],  // no spin
        [0, 0, 1, 2, 4],  // mini
        [0, 2, 4, 6, 10], // full T-spin
    ],
    back_to_back: 1,
    combos: ComboAttack::Multiplied { percent_per_step: 25, minimum_millionths: &MINIMUM_COMBO_MILLIONTHS },
    garbage_clear: 1,
    perfect_clear: 5,
    surge: Some(Surge { min_chain: 5, first_rows: 4 }),
    growth: Some(AttackGrowth { starts_after: Duration::from_secs(180), millionths_per_second: 8000 }),
    sends_separate_attacks: true,
};

/// The wait is 20 frames of 1/60 s, to the nearest tick.
const GARBAGE: GarbageRule = GarbageRule { wait_ticks: 33, opener_pieces: 14 };

pub static LEAGUE: Rules = Rules {
    name: "league",
    revision: 1,
    min_format_version: 6,
    title: "League",
    summary: "This is Modern with the competitive rules of TETR.IO: any piece can spin, and combos \
              multiply your attack.",
    kicks: KICKS,
    spin_rule: spin_rule(ImmobileSpins::AllPieces),
    scoring: SCORING,
    attack: AttackRule::Table(ATTACK),
    garbage: GARBAGE,
    ..MODERN
};

/// The variant of `league` for games that were imported from TETR.IO, which lets a stack grow higher. A piece
/// spawns one row higher than under `modern`, and then drops one row as it would within two frames there.
pub static TETRIO_ALL_MINI_PLUS: Rules = Rules {
    spawn_row: SpawnRow::LowestCells(-2),
    top_out: TopOutRule { has_lock_out: false, has_clutch: true },
    ..LEAGUE
};

/// This is [`TETRIO_ALL_MINI_PLUS`] with the spin rule that TETR.IO calls `T-spins`.
pub static TETRIO_T_SPINS: Rules =
    Rules { spin_rule: spin_rule(ImmobileSpins::None), ..TETRIO_ALL_MINI_PLUS };

/// This is [`TETRIO_ALL_MINI_PLUS`] with the spin rule that TETR.IO calls `all-mini`.
pub static TETRIO_ALL_MINI: Rules =
    Rules { spin_rule: spin_rule(ImmobileSpins::AllButT), ..TETRIO_ALL_MINI_PLUS };
