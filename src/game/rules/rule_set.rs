//! What a rule set is made of.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::game::piece::Colour;
use crate::game::rotation::{Pivot, kicks, spin};
use crate::game::{Action, Board, Handling, Intervals, Kind, Locking, Piece, Point, Scoring, Spin, Sprite};

/// A tick is 10 ms unless a rule set says otherwise.
pub const USUAL_TICK_NANOS: u32 = 10_000_000;
pub const USUAL_TICK: Duration = Duration::from_nanos(USUAL_TICK_NANOS as u64);
/// The longest game: over eleven days.
pub const MAX_TICKS: u32 = 100_000_000;
pub const MAX_LEVEL: u32 = 1000;

#[derive(Debug, PartialEq, Eq)]
pub struct Rules {
    pub name: &'static str,
    /// Replays name it. Rules that play differently need a new revision beside the old.
    pub revision: u32,
    /// The oldest version of the replay and records formats whose readers know it.
    pub format_version: u32,
    pub summary: &'static str,
    pub tick_nanos: u32,
    pub randomizer: Randomizer,
    pub pivot: Pivot,
    /// A turn that has no room tries the SRS kicks.
    pub kicks: bool,
    /// A T that turns into a slot is a spin.
    pub spins: bool,
    pub start: StartRow,
    /// A new piece drops one row if it can.
    pub drops_at_start: bool,
    /// A piece with no room to start ends the game only if it still has none where it locks.
    pub may_start_blocked: bool,
    /// Any other action does nothing.
    pub actions: &'static [Action],
    /// What Up does.
    pub main_turn: Action,
    pub gating: Gating,
    /// Nanoseconds for a row, from the first level. The last holds from there on.
    pub fall_intervals: &'static [u32],
    pub locking: Locking,
    pub first_level: u32,
    pub highest_start: u32,
    /// None if every game stays at the first level, whichever was asked for.
    pub lines_a_level: Option<u32>,
    /// For each start level, the lines at which the next comes. Empty if it comes as the later ones do.
    pub first_rises: &'static [u32],
    pub scoring: Scoring,
    pub previews: usize,
    pub ghost: bool,
    /// Rows above the top in which locked cells stay.
    pub hidden_rows: i32,
    /// How long cleared rows show empty, unless the gates time that.
    pub clear_ticks: u32,
    pub colouring: Colouring,
    pub panels: PanelSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Randomizer {
    Bags,
    Uniform,
    /// A repeat, or one roll in eight, is rolled again with the last piece's id added.
    SecondRoll(&'static [Face; 7]),
}

/// What a roll stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    pub kind: Kind,
    /// The console's own number for the piece.
    pub id: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    ByKind,
    /// Each cell of a piece has a colour of its own.
    Mixed,
    /// The whole board takes each level's three colours in turn: for I, O and T; S and J; Z and L.
    ByLevel(&'static [[Colour; 3]]),
}

/// What part of a new piece is in which row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartRow {
    Sprite(i32),
    TopCells(i32),
    LowestCells(i32),
}

/// When a key takes effect. Each has its file in `gates/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gating {
    Open(Handling),
    Timed(Intervals),
    Nes,
}

/// What is shown beside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelSet {
    /// Only a score, in fixed colours.
    Bare,
    Plain,
    /// Also speed, finesse, the names of clears and the keys that go to a wall.
    Technique,
    /// Also the share of quads, the wait for an I, a count of each piece and the charge of a held move.
    Counts,
}

pub const fn ticks_as_nanos<const N: usize>(tick_nanos: u32, mut ticks: [u32; N]) -> [u32; N] {
    let mut level = 0;
    while level < N {
        ticks[level] *= tick_nanos;
        level += 1;
    }
    ticks
}

impl Rules {
    pub fn time_of(&self, ticks: u32) -> Duration {
        Duration::from_nanos(self.tick_nanos.into()) * ticks
    }

    /// The nearest whole number of ticks.
    pub fn ticks_in(&self, time: Duration) -> u32 {
        ((time + self.time_of(1) / 2).as_nanos() / u128::from(self.tick_nanos)) as u32
    }

    /// Whether a fresh key acts without waiting for a tick, as handling and finesse assume.
    pub fn has_instant_keys(&self) -> bool {
        matches!(self.gating, Gating::Open(_))
    }

    /// Whether keys are read once a tick, so that what a piece can reach depends on their timing.
    pub fn samples_keys(&self) -> bool {
        self.gating == Gating::Nes
    }

    /// Whether the engine can steer a piece.
    pub fn has_coach(&self) -> bool {
        self.has_instant_keys() || self.samples_keys()
    }

    /// The bare game has a fixed look, with no room for a second board.
    pub fn seats_two(&self) -> bool {
        self.panels != PanelSet::Bare
    }

    pub fn allows(&self, action: Action) -> bool {
        self.actions.contains(&action)
    }

    pub fn fall_interval(&self, level: u32) -> u32 {
        self.fall_intervals
            [(level.saturating_sub(self.first_level) as usize).min(self.fall_intervals.len() - 1)]
    }

    pub fn start_levels(&self) -> RangeInclusive<u32> {
        self.first_level..=self.highest_start
    }

    /// The nearest level that a game can start at.
    pub fn start_level_near(&self, level: u32) -> u32 {
        level.clamp(self.first_level, self.highest_start)
    }

    /// The next start level, or the one before.
    pub fn start_level_beside(&self, level: u32, forward: bool) -> u32 {
        self.start_level_near(if forward { level + 1 } else { level.saturating_sub(1) })
    }

    pub fn level_after(&self, start_level: u32, lines: u32) -> u32 {
        let Some(each) = self.lines_a_level else { return self.first_level };
        let first_rise =
            self.first_rises.get(start_level.saturating_sub(self.first_level) as usize).unwrap_or(&each);
        start_level + (lines + each).saturating_sub(*first_rise) / each
    }

    pub fn fastest_level(&self) -> u32 {
        self.first_level + self.fall_intervals.len() as u32 - 1
    }

    /// Above the fastest level only the score grows.
    pub fn is_too_high_to_rank(&self, start_level: u32) -> bool {
        self.lines_a_level.is_some() && (self.fastest_level() + 1..=self.highest_start).contains(&start_level)
    }

    /// A piece where it starts.
    pub fn new_piece(&self, kind: Kind) -> Piece {
        let sprite = Sprite { cells: self.pivot.start_cells(kind), colours: [kind.colour(); 4] };
        let piece = Piece { kind, sprite, position: Point::new(3, 0), orientation: 0 };
        let y = match self.start {
            StartRow::Sprite(row) => row,
            StartRow::TopCells(row) => row - piece.bounds().top,
            StartRow::LowestCells(row) => row - piece.bounds().bottom,
        };
        piece.moved(Point::new(0, y))
    }

    /// Where a move or a turn takes a piece, if it has room, and what it would lock as there.
    pub fn apply(&self, board: &Board, piece: Piece, action: Action) -> Option<(Piece, Spin)> {
        if let Some(turn) = action.turn() {
            let turned = self.pivot.turn(piece, turn);
            let tries =
                kicks(piece.kind, piece.orientation, turn).take(if self.kicks { usize::MAX } else { 1 });
            let (kick, kicked) =
                tries.enumerate().find_map(|(n, kick)| Some((n, board.step(turned, kick)?)))?;
            return Some((kicked, if self.spins { spin(board, &kicked, kick) } else { Spin::None }));
        }
        let step = action.step()?;
        let moved = board.step(piece, step)?;
        Some((if action.goes_all_the_way() { board.slide(moved, step) } else { moved }, Spin::None))
    }
}
