//! The definition of [`Rules`], which holds everything in which the variants of the game differ, and the
//! questions that the rest of the program asks of it.
//!
//! A tick is one step of the game's clock. A sprite is the 4x4 box that holds a piece's cells. Row 0 is the
//! top visible row of the board, and the rows above it are negative.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::game::garbage::GarbageRule;
use crate::game::rotation::Rotation;
use crate::game::{
    Action, AttackRule, BlockColour, Board, Clear, ClearStreak, KeyPollingIntervals, KickTable, LockFacts,
    LockRule, Piece, PieceKind, Pivot, Point, RepeatTiming, Scoring, Spin, SpinRule, Sprite,
};

/// The length of a tick, 10 ms, unless a rule set says otherwise.
pub const DEFAULT_TICK_NANOS: u32 = 10_000_000;
/// [`DEFAULT_TICK_NANOS`] as a duration.
pub const DEFAULT_TICK: Duration = Duration::from_nanos(DEFAULT_TICK_NANOS as u64);
/// The length of the longest game, which is over eleven days of 10 ms ticks.
pub const MAX_TICKS: u32 = 100_000_000;
/// The highest start level that any rule set allows.
pub const MAX_LEVEL: u32 = 1000;

/// The column of the left edge of a piece's sprite when it spawns.
const SPAWN_COLUMN: i32 = 3;

/// A rule set: one variant of the game, such as `classic` (this program's plain default), `modern` or `nes`.
#[derive(Debug, PartialEq, Eq)]
pub struct Rules {
    /// The name by which flags, settings and saved files refer to the rule set.
    pub name: &'static str,
    /// The version of the rule set's gameplay. Any change to how it plays needs a new revision. A replay
    /// names the revision that it was played under, so that it always plays back in the same way.
    pub revision: u32,
    /// The lowest file format version that a replay or a saved result under this rule set may declare. It is
    /// the version that introduced the rule set, so an older program can tell that the file is too new.
    pub min_format_version: u32,
    /// The name that people see, such as "Classic".
    pub title: &'static str,
    /// One or two sentences that tell a beginner what the rule set is like, for the menu and the help.
    pub summary: &'static str,
    /// The length of a tick.
    pub tick_nanos: u32,
    pub randomiser: Randomiser,
    /// How a piece rotates in place.
    pub pivot: Pivot,
    /// The offsets that a piece tries when it has no room to rotate in place.
    pub kicks: KickTable,
    pub spin_rule: SpinRule,
    /// The row in which a piece spawns.
    pub spawn_row: SpawnRow,
    /// Whether a piece drops one row as soon as it has spawned, if there is room.
    pub drops_on_spawn: bool,
    /// Whether a piece may spawn overlapping the stack. The game then ends only if it still overlaps when it
    /// locks.
    pub can_spawn_overlapping: bool,
    pub top_out: TopOutRule,
    /// The actions that the player has. Any other does nothing.
    pub actions: &'static [Action],
    /// The rotation that the main rotate key (Up by default) performs. Other keys name their direction.
    pub default_rotation: Action,
    pub gating: Gating,
    /// The nanoseconds that a piece takes to fall one row, at each level from the first. The last entry also
    /// applies to all higher levels.
    pub fall_intervals: &'static [u32],
    /// When a piece that has landed locks.
    pub lock_rule: LockRule,
    /// The number of the lowest level.
    pub first_level: u32,
    /// The highest level at which a game may start.
    pub max_start_level: u32,
    /// The lines that it takes to go up a level. With `None` every game stays at the first level, whichever
    /// start level was asked for.
    pub lines_per_level: Option<u32>,
    /// The lines that it takes to go up a level for the first time, for each start level from the first.
    /// If the list is empty, the first time takes as many lines as the later ones.
    pub lines_to_first_level_up: &'static [u32],
    pub scoring: Scoring,
    /// The garbage that line clears send to an opponent.
    pub attack: AttackRule,
    /// How garbage from an opponent waits and is cancelled.
    pub garbage: GarbageRule,
    /// The number of upcoming pieces that are shown.
    pub previews: usize,
    /// Whether a ghost shows where the piece would land.
    pub has_ghost: bool,
    /// The number of rows above the visible board in which locked cells stay. Higher cells vanish.
    pub hidden_rows: i32,
    /// The ticks for which cleared lines show as empty rows before the stack closes over them.
    /// [`Gating::Nes`] times this itself.
    pub line_clear_delay_ticks: u32,
    pub colouring: Colouring,
    pub side_panels: PanelSet,
}

/// What ends a game at the top of the board, and what does not, besides a new piece that has no room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TopOutRule {
    /// Whether the game ends if a piece locks wholly in the hidden rows, and clears no line.
    pub has_lock_out: bool,
    /// Whether a new piece that has no room after a line clear spawns as much higher as it needs to.
    pub has_clutch: bool,
}

/// How the order of the pieces is chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Randomiser {
    /// The pieces come in shuffled bags that hold each of the seven kinds once.
    Bags,
    /// Every piece is chosen independently, with all kinds equally likely.
    Uniform,
    /// The method of the NES console, which makes repeats rare. It rolls a die with these seven faces and a
    /// blank one. On the blank, or on the previous piece's kind, it rolls once more. That roll plus the
    /// previous piece's [`DieFace::id`], modulo 7, is the index of the face that is chosen.
    SecondRoll(&'static [DieFace; 7]),
}

/// One face of the die that [`Randomiser::SecondRoll`] rolls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DieFace {
    pub kind: PieceKind,
    /// The number by which the NES console's own code knows the piece.
    pub id: usize,
}

/// How blocks get their colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colouring {
    /// Each piece kind has a fixed colour.
    ByKind,
    /// Each cell of a piece has a random colour of its own.
    Mixed,
    /// The whole board is recoloured at each level, cycling through these palettes. A palette's three colours
    /// are for I, O and T; for S and J; and for Z and L.
    ByLevel(&'static [[BlockColour; 3]]),
}

/// The row of the board in which a piece spawns. The variant says which part of the piece is in that row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpawnRow {
    /// The top edge of its sprite, whether or not the piece has a cell there.
    Sprite(i32),
    TopCells(i32),
    LowestCells(i32),
}

/// When a key takes effect. The code that lets a key through or holds it back is called a gate, and each
/// variant has its file in `game/gates/`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gating {
    /// A key acts at once, and repeats with this timing while it is held.
    Immediate(RepeatTiming),
    /// Keys are polled only on every nth tick, with one n for moves and another for rotations. A key waits
    /// for the next such tick.
    Periodic(KeyPollingIntervals),
    /// The keys are sampled once per tick, as the NES console samples its controller once per frame.
    Nes,
}

/// The panels that are shown beside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelSet {
    /// Only the score, in a fixed layout and fixed colours.
    Bare,
    /// The usual panels, such as the score, level, lines and next piece.
    Plain,
    /// The usual panels, and also the player's speed, their finesse faults, the names of clears, and help on
    /// the keys that move a piece all the way to a wall.
    Technique,
    /// The usual panels, and also the share of lines cleared by quads (four at once), the pieces since the
    /// last I, a count of each piece kind, and how close a held move key is to repeating.
    Nes,
}

/// Converts a table of durations from ticks to nanoseconds, at compile time.
pub const fn ticks_as_nanos<const N: usize>(tick_nanos: u32, ticks: [u32; N]) -> [u32; N] {
    let mut nanos = [0; N];
    let mut index = 0;
    while index < N {
        nanos[index] = ticks[index] * tick_nanos;
        index += 1;
    }
    nanos
}

/// How many of the lines that lead to the next level have been cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LevelProgress {
    pub lines_done: u32,
    pub lines_needed: u32,
}

// Time and keys.
impl Rules {
    /// Returns how long a number of ticks lasts.
    pub fn duration_of(&self, ticks: u32) -> Duration {
        Duration::from_nanos(self.tick_nanos.into()) * ticks
    }

    /// Converts a duration to the nearest whole number of ticks.
    pub fn ticks_in(&self, time: Duration) -> u32 {
        let half_tick = self.duration_of(1) / 2;
        ((time + half_tick).as_nanos() / u128::from(self.tick_nanos)) as u32
    }

    /// Returns whether a key acts as soon as it is pressed, without waiting for a tick. The player's DAS and
    /// ARR settings and the count of finesse faults apply only to such rule sets.
    pub fn applies_keys_on_arrival(&self) -> bool {
        matches!(self.gating, Gating::Immediate(_))
    }

    /// Returns whether the keys are sampled once per tick, so that where a piece can go depends on their
    /// timing.
    pub fn samples_keys_per_tick(&self) -> bool {
        self.gating == Gating::Nes
    }

    /// Returns whether the coach, which gives hints and reviews games, is available. It has to work out the
    /// keys that steer a piece, and cannot do that under [`Gating::Periodic`].
    pub fn has_coach(&self) -> bool {
        self.applies_keys_on_arrival() || self.samples_keys_per_tick()
    }

    /// Returns whether two people can play a match. The layout of [`PanelSet::Bare`] has no room for a second
    /// board.
    pub fn allows_two_players(&self) -> bool {
        self.side_panels != PanelSet::Bare
    }

    pub fn allows(&self, action: Action) -> bool {
        self.actions.contains(&action)
    }
}

// Levels.
impl Rules {
    /// Returns the nanoseconds that a piece takes to fall one row at this level.
    pub fn fall_interval_nanos(&self, level: u32) -> u32 {
        let index = level.saturating_sub(self.first_level) as usize;
        self.fall_intervals[index.min(self.fall_intervals.len() - 1)]
    }

    /// Returns the levels at which a game may start.
    pub fn start_levels(&self) -> RangeInclusive<u32> {
        self.first_level..=self.max_start_level
    }

    /// Returns the level nearest to `level` at which a game may start.
    pub fn nearest_start_level(&self, level: u32) -> u32 {
        level.clamp(self.first_level, self.max_start_level)
    }

    /// Returns the start level above `level` if `forward` is true, and otherwise the one below. It stops at
    /// either end of the range.
    pub fn adjacent_start_level(&self, level: u32, forward: bool) -> u32 {
        self.nearest_start_level(if forward { level + 1 } else { level.saturating_sub(1) })
    }

    /// Returns the level of a game that began at `start_level` and has cleared this many lines.
    pub fn level_after(&self, start_level: u32, lines: u32) -> u32 {
        let Some(lines_per_level) = self.lines_per_level else { return self.first_level };
        let lines_to_first_level_up = self.lines_to_leave_start_level(start_level).unwrap_or(lines_per_level);
        if lines < lines_to_first_level_up {
            return start_level;
        }
        start_level + 1 + (lines - lines_to_first_level_up) / lines_per_level
    }

    /// Returns how far a game that began at `start_level` and has cleared this many lines is on the way to
    /// its next level, or `None` if the rules have no levels.
    pub fn level_progress(&self, start_level: u32, lines: u32) -> Option<LevelProgress> {
        let lines_per_level = self.lines_per_level?;
        let lines_to_first_level_up = self.lines_to_leave_start_level(start_level).unwrap_or(lines_per_level);
        Some(match lines.checked_sub(lines_to_first_level_up) {
            Some(later_lines) => {
                LevelProgress { lines_done: later_lines % lines_per_level, lines_needed: lines_per_level }
            }
            None => LevelProgress { lines_done: lines, lines_needed: lines_to_first_level_up },
        })
    }

    /// Returns the lines after which a game first rises from `start_level`, or `None` if the rules have no
    /// special number for that.
    fn lines_to_leave_start_level(&self, start_level: u32) -> Option<u32> {
        let start_index = start_level.saturating_sub(self.first_level) as usize;
        self.lines_to_first_level_up.get(start_index).copied()
    }

    /// Returns the level from which pieces fall no faster.
    pub fn fastest_level(&self) -> u32 {
        self.first_level + self.fall_intervals.len() as u32 - 1
    }

    /// Returns whether a game from this start level is left out of the high scores. Above the fastest level
    /// the points keep growing although the game gets no harder.
    pub fn is_too_high_to_rank(&self, start_level: u32) -> bool {
        let above_fastest = self.fastest_level() + 1..=self.max_start_level;
        // Without levels the start level is ignored, so it cannot inflate the points.
        let has_levels = self.lines_per_level.is_some();
        has_levels && above_fastest.contains(&start_level)
    }
}

// Pieces.
impl Rules {
    /// Returns a piece in the position and orientation in which it spawns.
    pub fn spawn_piece(&self, kind: PieceKind) -> Piece {
        let sprite = Sprite { cells: self.pivot.spawn_cells(kind), colours: [kind.colour(); 4] };
        let piece = Piece { kind, sprite, position: Point::new(SPAWN_COLUMN, 0), orientation: 0 };
        let sprite_row = match self.spawn_row {
            SpawnRow::Sprite(row) => row,
            SpawnRow::TopCells(row) => row - piece.bounds().top,
            SpawnRow::LowestCells(row) => row - piece.bounds().bottom,
        };
        piece.moved_by(Point::new(0, sprite_row))
    }

    /// Returns the piece after a move, a soft drop or a rotation, and the spin that it would lock as there.
    ///
    /// Returns `None` if the piece has no room, and for a hard drop or a hold. It does not check that the
    /// rule set [allows](Rules::allows) the action.
    pub fn apply_action(&self, board: &Board, piece: Piece, action: Action) -> Option<(Piece, Spin)> {
        if let Some(rotation) = action.rotation() {
            return self.rotate(board, piece, rotation);
        }
        let step = action.direction()?;
        let mut moved = board.try_move(piece, step)?;
        if action.goes_to_wall_or_floor() {
            moved = board.slide_until_blocked(moved, step);
        }
        Some((moved, Spin::None))
    }

    /// Rotates a piece in place, or else with the first kick that has room.
    fn rotate(&self, board: &Board, piece: Piece, rotation: Rotation) -> Option<(Piece, Spin)> {
        let in_place = self.pivot.rotate(piece, rotation);
        // The first offset, kick number 0, is always zero. The number of the kick can decide whether a T-spin
        // is a mini.
        for (kick_number, offset) in self.kicks.offsets(piece.kind, piece.orientation, rotation).enumerate() {
            if let Some(rotated) = board.try_move(in_place, offset) {
                return Some((rotated, self.spin_rule.classify(board, &rotated, rotation, kick_number)));
            }
        }
        None
    }

    /// Works out the points and the attack of one lock, and updates the `streak`, which tracks combos and
    /// back-to-back clears.
    ///
    /// Under [`AttackRule::VersusOnly`], where clears send garbage only in versus mode, the attack is left at
    /// 0. In that mode the caller fills it in.
    #[inline]
    pub fn score_lock(&self, streak: &mut ClearStreak, lock: LockFacts) -> Clear {
        let mut clear = self.scoring.score_lock(streak, lock);
        if self.attack.surge().is_none() {
            // The length of the chain then makes no difference, and states that play alike should be equal.
            streak.difficult_clears = streak.difficult_clears.min(1);
        }
        if let AttackRule::Table(table) = &self.attack {
            clear.attack = table.rows_sent(&clear);
        }
        clear
    }
}
