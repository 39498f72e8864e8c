//! [`Game`], the state of one board, and the questions that can be asked about it.
//!
//! The steps that change a game, such as moving and locking a piece, are in [`steps`](super::steps). The
//! [`Gates`](super::Gates) are the timers that decide when gravity and the keys cause each step. A *tick* is
//! one step of the game's clock. *Attack* is the rows of grey *garbage* that a line clear sends to an
//! opponent's board.
//!
//! A game starts from a [`Setup`], which gives its rules, mode, random seed and initial position. In
//! *practice* mode there is no gravity, and a board that tops out is emptied instead of ending the game.

use std::time::Duration;

use super::garbage::{AttackBoundaries, DigGarbage, GarbageQueue};
use super::imported::{ImportedRules, ImportedState};
use super::lock::LockCounter;
use super::mode::PRACTICE;
use super::random::PieceQueue;
use super::rules::LevelProgress;
use super::versus::TIME_PER_LEVEL;
use super::{
    Action, Board, Clear, ClearStreak, Goal, Mode, Piece, PieceKind, Point, RowSet, Rules, Setup, Spin,
    VersusRevision,
};

/// The stage that a game is at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Falling(Piece),
    /// A piece has locked, and the next has not spawned yet.
    BetweenPieces {
        /// The rows that are being cleared, if any. The stack moves down over them when this phase ends.
        cleared_rows: RowSet,
        ticks_left: u32,
    },
    Lost,
    Won,
}

/// A piece at the moment when it locked, with what it achieved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockedPiece {
    pub piece: Piece,
    pub clear: Clear,
    /// Whether nothing was in the piece's way, so that the keys which put it there on an empty board would
    /// have worked. Finesse is judged only for such a piece; see [`Board::is_unobstructed`].
    pub was_unobstructed: bool,
    /// The rows that the piece completed, where they were before the stack moved down.
    pub cleared_rows: RowSet,
    /// The number of rows that the piece fell in a hard drop, or 0 if it locked in another way.
    pub hard_drop_rows: u32,
    /// The points for the clear, multiplied by the level. Under the NES rules this is 0 until the animation
    /// of the clear has ended.
    pub points_scored: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    /// The mode's goal, with any number of lines or rows that the player has chosen in place of its default.
    pub goal: Goal,
    pub versus_revision: VersusRevision,
    pub board: Board,
    pub phase: Phase,
    pub queue: PieceQueue,
    /// The piece that the player has put aside.
    pub hold: Option<PieceKind>,
    /// Whether hold has been used since the last lock. It can be used only once for each piece.
    pub has_used_hold: bool,
    /// The number of ticks that have run.
    pub ticks: u32,
    pub score: u64,
    /// The number of lines that have been cleared.
    pub lines: u32,
    /// The total attack of all line clears, in rows.
    pub attack: u32,
    pub pieces_locked: u32,
    /// The number of pieces that have spawned. A piece that comes out of hold counts again.
    pub pieces_spawned: u32,
    /// The combo and the back-to-back chain that are under way.
    pub streak: ClearStreak,
    pub last_locked: Option<LockedPiece>,
    /// The spin that the falling piece would score if it locked where it is.
    pub spin: Spin,
    /// The garbage of the dig mode, in which the goal is to clear a set number of garbage rows.
    pub dig_garbage: DigGarbage,
    /// The garbage that the opponent has sent, and that has not risen yet.
    pub incoming_garbage: GarbageQueue,
    /// The total rows sent to the opponent: the attack that was not used up in cancelling incoming garbage.
    pub garbage_sent: u32,
    pub(super) attack_boundaries: AttackBoundaries,
    /// The level and the gravity of a game that was played in another program, or `None` for any other game.
    pub(super) imported: Option<ImportedState>,
    start_level: u32,
    /// The time for which gravity has acted since the piece last moved down.
    pub(super) fall_progress_nanos: u32,
    /// The state of the falling piece's lock delay.
    pub(super) lock_counter: LockCounter,
}

impl Game {
    /// Creates a game, and spawns its first piece.
    pub fn new(setup: &Setup) -> Game {
        let mut game = Game::before_first_piece(setup);
        game.spawn_next_piece();
        game
    }

    /// Creates a game that is [told each step](Game::take_step) which another program took.
    pub fn new_imported(setup: &Setup, rules: ImportedRules) -> Game {
        let fall_interval_nanos = setup.rules.fall_interval_nanos(setup.level);
        let imported = Some(ImportedState { level: setup.level, fall_interval_nanos, rules });
        Game { imported, ..Game::before_first_piece(setup) }
    }

    fn before_first_piece(setup: &Setup) -> Game {
        let goal = setup.goal();
        let rows_to_dig = if let Goal::Garbage(rows) = goal { rows } else { 0 };
        Game {
            rules: setup.rules,
            mode: setup.mode,
            goal,
            versus_revision: setup.versus_revision,
            board: Board::new(&setup.rows),
            phase: Phase::BetweenPieces { cleared_rows: RowSet::default(), ticks_left: 0 },
            queue: PieceQueue::new(setup),
            hold: if setup.rules.allows(Action::Hold) { setup.hold } else { None },
            has_used_hold: false,
            ticks: 0,
            score: 0,
            lines: 0,
            attack: 0,
            pieces_locked: 0,
            pieces_spawned: 0,
            streak: setup.streak,
            last_locked: None,
            spin: Spin::None,
            dig_garbage: DigGarbage::new(setup.seed, rows_to_dig),
            incoming_garbage: GarbageQueue::default(),
            garbage_sent: 0,
            attack_boundaries: AttackBoundaries::default(),
            imported: None,
            start_level: setup.level,
            fall_progress_nanos: 0,
            lock_counter: LockCounter::NEW,
        }
    }

    /// Returns whether the first piece of a practice game has room on the setup's board. If it has none,
    /// practice mode empties the board: at once or, under rules that let a piece spawn overlapping the stack,
    /// when that piece locks.
    pub fn can_start_from(setup: &Setup) -> bool {
        let game = Game::new(setup);
        let was_board_kept = game.board == Board::new(&setup.rows);
        was_board_kept && game.piece().is_none_or(|piece| game.board.fits(&piece))
    }

    /// Returns the falling piece, if there is one.
    pub fn piece(&self) -> Option<Piece> {
        match self.phase {
            Phase::Falling(piece) => Some(piece),
            Phase::BetweenPieces { .. } | Phase::Lost | Phase::Won => None,
        }
    }

    /// Returns whether there is a falling piece that cannot fall any further.
    pub(super) fn is_resting(&self) -> bool {
        self.piece().is_some_and(|piece| self.board.try_move(piece, Point::DOWN).is_none())
    }

    /// Returns the piece in hold (if `include_hold` is set), the falling piece and the previews, in that
    /// order.
    pub fn visible_pieces(&self, include_hold: bool) -> Vec<PieceKind> {
        let mut kinds = Vec::new();
        if include_hold {
            kinds.extend(self.hold);
        }
        kinds.extend(self.piece().map(|piece| piece.kind));
        kinds.extend(self.queue.previews().map(|piece| piece.kind));
        kinds
    }

    /// Returns `count` pieces: the one in hold, the falling one, and then those of the queue, even beyond the
    /// previews that the player can see.
    pub fn upcoming_pieces(&self, count: usize) -> Vec<PieceKind> {
        let mut queue = self.queue.clone();
        let falling_kind = self.piece().map(|piece| piece.kind);
        let queued_kinds = std::iter::repeat_with(|| queue.take_next().kind);
        self.hold.into_iter().chain(falling_kind).chain(queued_kinds).take(count).collect()
    }

    /// Returns whether the game was played in another program.
    pub fn is_imported(&self) -> bool {
        self.imported.is_some()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Lost | Phase::Won)
    }

    /// Returns whether attack is counted. Some rule sets have an attack table that applies in every mode,
    /// even with no opponent. The others count attack only in versus.
    pub fn tracks_attack(&self) -> bool {
        self.mode.is_versus() || self.rules.attack.has_table()
    }

    /// Returns the time for which the game has run.
    pub fn time(&self) -> Duration {
        self.rules.duration_of(self.ticks)
    }

    /// Returns whether the level rises with the time, and not with the lines that are cleared.
    pub fn has_timed_levels(&self) -> bool {
        self.versus_revision.raises_levels_with_time() && self.rules.lines_per_level.is_some()
    }

    /// Returns whether the tick that has just run has raised a level that rises with the time.
    pub fn has_time_just_raised_level(&self) -> bool {
        self.has_timed_levels() && self.ticks > 0 && self.ticks.is_multiple_of(self.ticks_per_level())
    }

    fn ticks_per_level(&self) -> u32 {
        self.rules.ticks_in(TIME_PER_LEVEL)
    }

    pub fn level(&self) -> u32 {
        if let Some(imported) = self.imported {
            return imported.level;
        }
        if self.has_timed_levels() {
            return self.start_level + self.ticks / self.ticks_per_level();
        }
        let lines_that_count = if self.mode.has_level_ups { self.lines } else { 0 };
        self.rules.level_after(self.start_level, lines_that_count)
    }

    /// Returns how far the game is on the way to its next level, or `None` if lines do not raise its level.
    pub fn level_progress(&self) -> Option<LevelProgress> {
        if !self.mode.has_level_ups || self.has_timed_levels() || self.is_imported() {
            return None;
        }
        self.rules.level_progress(self.start_level, self.lines)
    }

    /// Returns the nanoseconds that a piece now takes to fall one row, if the mode has gravity.
    pub fn fall_interval_nanos(&self) -> u32 {
        match self.imported {
            Some(imported) => imported.fall_interval_nanos,
            None => self.rules.fall_interval_nanos(self.level()),
        }
    }

    /// Returns the whole ticks that a piece takes to fall one row, or `None` if the mode has no gravity.
    pub fn ticks_per_row(&self) -> Option<u32> {
        if self.mode.is_practice {
            return None;
        }
        Some(self.fall_interval_nanos() / self.rules.tick_nanos)
    }

    /// Returns the whole rows that a new piece falls in `ticks`, if nothing is in its way.
    pub fn rows_fallen_in(&self, ticks: u32) -> u8 {
        if self.mode.is_practice {
            return 0;
        }
        let nanos_per_row = u128::from(self.fall_interval_nanos());
        let rows = self.rules.duration_of(ticks).as_nanos() / nanos_per_row;
        rows.try_into().unwrap_or(u8::MAX)
    }

    /// Returns the lines, garbage rows or ticks that remain until the goal is reached, or `None` if the goal
    /// is not a number.
    pub fn remaining_to_goal(&self) -> Option<u32> {
        match self.goal {
            Goal::None | Goal::OutlastOpponent => None,
            Goal::Lines(lines) => Some(lines.saturating_sub(self.lines)),
            Goal::Time(time) => Some(self.rules.ticks_in(time).saturating_sub(self.ticks)),
            Goal::Garbage(_) => Some(self.dig_garbage.rows_left),
        }
    }

    /// Returns the board as it will be once the stack has moved down over any rows that are being cleared.
    pub fn board_after_clear(&self) -> Board {
        let mut board = self.board.clone();
        if let Phase::BetweenPieces { cleared_rows, .. } = self.phase {
            board.remove_rows(cleared_rows);
        }
        board
    }

    /// Returns the setup of a practice game that starts from this moment, with the falling piece back at the
    /// top. If `seed` is this game's seed, the same pieces follow.
    pub fn to_practice_setup(&self, seed: u64) -> Setup {
        let falling_kind = self.piece().map(|piece| piece.kind);
        let setup = Setup {
            rules: self.rules,
            mode: &PRACTICE,
            level: self.level(),
            seed,
            queue: falling_kind.into_iter().chain(self.queue.known_pieces()).collect(),
            // The new game must not draw the random pieces that this one has drawn, because they have been
            // played or are already in `hold` or `queue`.
            skipped_pieces: self.queue.drawn_count,
            hold: self.hold,
            streak: self.streak,
            rows: self.board_after_clear().stack().to_vec(),
            ..Setup::default()
        };
        // A very long game can reach values, such as its level, that a replay file may not start from.
        setup.clamped_to_file_limits()
    }
}
