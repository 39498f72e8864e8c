use std::time::Duration;

use super::classic::CLASSIC;
use super::rule_set::{Gating, PanelSet, Rules, StartRow};
use crate::game::scoring::{Attack, Bonuses};
use crate::game::{Action::*, Handling, Locking, Scoring};

/// (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds, in nanoseconds.
#[rustfmt::skip]
const FALL_INTERVALS: [u32; 20] = [
    1_000_000_000, 793_000_000, 617_796_000, 472_729_139, 355_196_928,
    262_003_550, 189_677_245, 134_734_731, 93_882_249, 64_151_585,
    42_976_258, 28_217_678, 18_153_329, 11_439_342, 7_058_616,
    4_263_557, 2_520_084, 1_457_139, 823_907, 455_398,
];
const HANDLING: Handling = Handling {
    move_delay: 15,
    move_interval: Duration::from_millis(20),
    drop_interval: Duration::from_millis(20),
    rotate_interval: None,
};

pub const MODERN: Rules = Rules {
    name: "modern",
    revision: 1,
    summary: "kicks, hold, spins and five previews",
    start: StartRow::LowestCells(-1),
    drops_at_start: true,
    kicks: true,
    spins: true,
    actions: &[Left, Right, Down, Drop, Cw, Ccw, Half, Hold, Leftmost, Rightmost, Floor],
    gating: Gating::Open(HANDLING),
    fall_intervals: &FALL_INTERVALS,
    locking: Locking::Delay { ticks: 50, restarts: 15 },
    scoring: Scoring {
        points: [[0, 100, 300, 500, 800], [100, 200, 400, 400, 400], [400, 800, 1200, 1600, 1600]],
        soft_drop: 1,
        hard_drop: 2,
        bonuses: Some(Bonuses { combo: 50, perfect: [0, 800, 1200, 1800, 2000], perfect_back_to_back: 3200 }),
        attack: Some(Attack {
            clears: [[0, 0, 1, 2, 4], [0, 0, 1, 1, 1], [0, 2, 4, 6, 6]],
            combos: [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
            back_to_back: 1,
            perfect: 10,
        }),
    },
    previews: 5,
    hidden_rows: 20,
    clear_ticks: 0,
    panels: PanelSet::Technique,
    ..CLASSIC
};
