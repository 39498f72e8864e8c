//! The rule sets. Each is a value: the engine never asks which one it is playing.

use super::input::Action::{self, *};
use super::input::{Handling, Tuning};
use super::lock::Locking;
use super::rotation::{Pivot, kicks, spin};
use super::scoring::Scoring;
use super::{Board, Kind, Piece, Point, Spin, Sprite};

/// A tick is 10 ms.
pub const TICK_NANOS: u32 = 10_000_000;

pub const TICKS_PER_SECOND: u32 = 100;
/// The longest game: over eleven days.
pub const MAX_TICKS: u32 = 100_000_000;
pub const MAX_LEVEL: u32 = 1000;
/// Replays name this revision. Rules that play differently need a new one beside it.
pub const REVISION: u32 = 1;

#[derive(Debug, PartialEq, Eq)]
pub struct Rules {
    pub name: &'static str,
    pub summary: &'static str,
    pub deal: Deal,
    pub pivot: Pivot,
    /// A turn that has no room tries the SRS kicks.
    pub kicks: bool,
    pub start: Start,
    /// A new piece drops one row if it can.
    pub drops_at_start: bool,
    /// Any other action does nothing.
    pub actions: &'static [Action],
    /// What Up does.
    pub main_turn: Action,
    pub gates: Gates,
    /// Nanoseconds for a row, from level 1. The last holds from there on.
    pub fall_intervals: &'static [u32],
    pub locking: Locking,
    pub has_levels: bool,
    pub scoring: Scoring,
    pub previews: usize,
    pub ghost: bool,
    /// Rows above the top in which locked cells stay.
    pub hidden_rows: i32,
    /// How long cleared rows show empty.
    pub clear_ticks: u32,
    /// Each cell of a piece has a colour of its own.
    pub mixed_colours: bool,
    /// Drawn as a bare board and a score.
    pub plain_look: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deal {
    Bags,
    Uniform,
}

/// What part of a new piece is in which row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Sprite(i32),
    TopCells(i32),
    LowestCells(i32),
}

/// When a key takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gates {
    /// A fresh key acts at once, and a held one repeats by its interval counter.
    Open(Handling),
    /// One pending key waits for a tick whose number its interval divides.
    Timed { move_interval: u32, rotate_interval: u32 },
}

pub const CLASSIC: Rules = Rules {
    name: "classic",
    summary: "the plain game, with a ghost and a preview",
    deal: Deal::Bags,
    pivot: Pivot::Centre,
    kicks: false,
    start: Start::TopCells(0),
    drops_at_start: false,
    actions: &[Left, Right, Down, Drop, Cw, Ccw, Leftmost, Rightmost, Floor],
    main_turn: Cw,
    gates: Gates::Open(Handling {
        move_delay: 15,
        move_interval: 4,
        drop_interval: 3,
        rotate_interval: Some(25),
    }),
    fall_intervals: &in_nanos([30, 26, 22, 19, 16, 14, 12, 10, 9, 8, 7, 6, 5, 4, 3]),
    locking: Locking::WhenBlocked,
    has_levels: true,
    scoring: Scoring::SQUARES,
    previews: 1,
    ghost: true,
    hidden_rows: 0,
    clear_ticks: 20,
    mixed_colours: false,
    plain_look: false,
};

pub const CONSOLE: Rules = Rules {
    name: "console",
    summary: "the bare game: every key waits for its tick",
    deal: Deal::Uniform,
    pivot: Pivot::TwoStateBar,
    start: Start::Sprite(0),
    actions: &[Left, Right, Down, Ccw],
    main_turn: Ccw,
    gates: Gates::Timed { move_interval: 15, rotate_interval: 15 },
    fall_intervals: &in_nanos([30]),
    has_levels: false,
    previews: 0,
    ghost: false,
    clear_ticks: 0,
    plain_look: true,
    ..CLASSIC
};

pub const SPACE: Rules = Rules {
    name: "space",
    summary: "pieces of many colours that turn as a box",
    deal: Deal::Uniform,
    pivot: Pivot::WholeBox,
    start: Start::LowestCells(0),
    actions: &[Left, Right, Down, Drop, Cw, Leftmost, Rightmost, Floor],
    ghost: false,
    mixed_colours: true,
    ..CLASSIC
};

pub const MODERN: Rules = Rules {
    name: "modern",
    summary: "kicks, hold, spins and five previews",
    start: Start::LowestCells(-1),
    drops_at_start: true,
    kicks: true,
    actions: <Action as strum::VariantArray>::VARIANTS,
    gates: Gates::Open(Handling {
        move_delay: 15,
        move_interval: 2,
        drop_interval: 2,
        rotate_interval: None,
    }),
    // (0.8 - 0.007 (level - 1)) ^ (level - 1) seconds.
    fall_intervals: &[
        1_000_000_000,
        793_000_000,
        617_796_000,
        472_729_139,
        355_196_928,
        262_003_550,
        189_677_245,
        134_734_731,
        93_882_249,
        64_151_585,
        42_976_258,
        28_217_678,
        18_153_329,
        11_439_342,
        7_058_616,
        4_263_557,
        2_520_084,
        1_457_139,
        823_907,
        455_398,
    ],
    locking: Locking::Delay { ticks: 50, restarts: 15 },
    scoring: Scoring::MODERN,
    previews: 5,
    hidden_rows: 20,
    clear_ticks: 0,
    ..CLASSIC
};

const fn in_nanos<const N: usize>(mut ticks: [u32; N]) -> [u32; N] {
    let mut level = 0;
    while level < N {
        ticks[level] *= TICK_NANOS;
        level += 1;
    }
    ticks
}

impl strum::VariantArray for &'static Rules {
    const VARIANTS: &'static [Self] = &Rules::ALL;
}

impl From<&Rules> for &'static str {
    fn from(rules: &Rules) -> &'static str {
        rules.name
    }
}

impl Rules {
    pub const ALL: [&'static Rules; 4] = [&CLASSIC, &CONSOLE, &SPACE, &MODERN];

    /// How held keys repeat for a player with this tuning.
    pub fn handling(&self, tuning: Tuning) -> Handling {
        let own = if let Gates::Open(handling) = self.gates { handling } else { Handling::default() };
        Handling {
            move_delay: tuning.move_delay.unwrap_or(own.move_delay),
            move_interval: tuning.move_interval.unwrap_or(own.move_interval),
            drop_interval: tuning.drop_interval.unwrap_or(own.drop_interval),
            ..own
        }
    }

    /// Its place in [`Rules::ALL`].
    pub fn number(&self) -> usize {
        Rules::ALL.iter().position(|rules| rules.name == self.name).unwrap_or(0)
    }

    pub fn allows(&self, action: Action) -> bool {
        self.actions.contains(&action)
    }

    pub fn fall_interval(&self, level: u32) -> u32 {
        self.fall_intervals[(level as usize).clamp(1, self.fall_intervals.len()) - 1]
    }

    /// A piece where it starts.
    pub fn new_piece(&self, kind: Kind) -> Piece {
        let sprite = Sprite { cells: self.pivot.start_cells(kind), colours: [kind.colour(); 4] };
        let y = match self.start {
            Start::Sprite(row) => row,
            Start::TopCells(row) => row - sprite.top(),
            Start::LowestCells(row) => row - sprite.bottom(),
        };
        Piece { kind, sprite, position: Point::new(3, y), orientation: 0 }
    }

    /// Where a move or a turn takes a piece, if it has room, and what it would lock as there.
    pub fn apply(&self, board: &Board, piece: Piece, action: Action) -> Option<(Piece, Spin)> {
        if let Some(turn) = action.turn() {
            let turned = self.pivot.turn(piece, turn);
            let mut tries = kicks(piece.kind, piece.orientation, turn)
                .take(if self.kicks { usize::MAX } else { 1 })
                .enumerate();
            let (kick, kicked) =
                tries.find_map(|(kick, offset)| Some((kick, board.step(turned, offset)?)))?;
            return Some((
                kicked,
                if self.scoring.bonuses { spin(board, &kicked, kick) } else { Spin::None },
            ));
        }
        let step = action.step()?;
        let moved = board.step(piece, step)?;
        Some((if action.goes_all_the_way() { board.slide(moved, step) } else { moved }, Spin::None))
    }
}
