//! How a [`Game`] follows a game that was played in another program.
//!
//! Another program times its keys, gravity and garbage in its own way, so its key presses would not give the
//! same game here. An *imported* game therefore has no [`Gates`](super::Gates). It is told each [`Step`] that
//! the other program took, and works out only what follows from them, such as the lines that are cleared.
//!
//! ```text
//!   Spawn --> Move, Hold ... --> Lock --> Rise ... --> Spawn --> ... --> Win or Lose
//! ```
//!
//! The other steps can come at any time.

use super::garbage::MAX_WAITING_ROWS;
use super::rotation::Rotation;
use super::{BUFFER_ROWS, Game, Goal, HEIGHT, Phase, Piece, PieceKind, Point, RowSet, Rules, Spin};

/// Where a piece is: the column and row of its sprite's top left corner, and its number of clockwise quarter
/// rotations from the spawn orientation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PiecePosition {
    pub x: i8,
    pub y: i8,
    pub orientation: u8,
}

/// One thing that happened in an imported game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The next piece of the queue appears.
    Spawn(PiecePosition),
    /// The falling piece goes into hold, and the piece that replaces it appears.
    Hold(PiecePosition),
    /// The falling piece has moved, rotated or fallen.
    Move(PiecePosition),
    Lock(LockStep),
    /// An attack of this many rows joins the waiting garbage.
    Incoming(u8),
    /// A row of garbage rises. It leaves the waiting garbage, if any is waiting.
    Rise {
        hole_column: u8,
    },
    /// From now on, a piece takes this long to fall one row. Only the coach uses it, to tell which placements
    /// were within reach.
    Gravity {
        microseconds_per_row: u32,
    },
    Level(u16),
    /// The score has become this, as the other program counts it.
    Score(u32),
    /// The player has reached the goal or beaten the opponent.
    Win,
    Lose,
}

/// The lock of a piece in an imported game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockStep {
    pub position: PiecePosition,
    pub spin: Spin,
    /// The attack as the other program counted it, or `None` to work it out from this game's rules.
    pub attack: Option<u8>,
    /// The number of waiting rows that the attack cancels.
    pub cancelled_rows: u8,
}

/// The reason why a step cannot be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ImpossibleStep {
    #[error("the game is already over")]
    GameOver,
    #[error("no piece is falling")]
    NoPiece,
    #[error("the falling piece has not locked yet")]
    PieceIsFalling,
    #[error("hold has already been used for this piece")]
    HoldUsed,
    #[error("the piece has no room there")]
    NoRoom,
    #[error("the piece would lock in mid-air")]
    InMidAir,
    #[error("fewer rows of garbage are waiting than the piece cancels")]
    NothingToCancel,
    #[error("more than {MAX_WAITING_ROWS} rows of garbage would be waiting")]
    TooMuchGarbage,
}

/// The state of an imported game that its rules do not determine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImportedState {
    pub level: u32,
    pub fall_interval_nanos: u32,
    pub rules: ImportedRules,
}

/// What has to be known about the other program's rules, besides the steps that it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImportedRules {
    /// The number of rows above the visible board in which it keeps blocks.
    pub hidden_rows: i32,
    /// Whether its surge is that of this game's rules.
    pub has_surge: bool,
}

impl PiecePosition {
    pub fn from_piece(piece: &Piece) -> PiecePosition {
        PiecePosition { x: piece.position.x as i8, y: piece.position.y as i8, orientation: piece.orientation }
    }

    fn to_piece(self, kind: PieceKind, rules: &Rules) -> Piece {
        let mut piece = rules.spawn_piece(kind);
        for _ in 0..self.orientation {
            piece = rules.pivot.rotate(piece, Rotation::Clockwise);
        }
        Piece { position: Point::new(self.x.into(), self.y.into()), ..piece }
    }
}

impl Game {
    /// Takes one step of an imported game. A step that is impossible changes nothing.
    pub fn take_step(&mut self, step: Step) -> Result<(), ImpossibleStep> {
        if self.is_over() {
            return Err(ImpossibleStep::GameOver);
        }
        match step {
            Step::Spawn(position) => self.spawn_at(position)?,
            Step::Hold(position) => self.hold_and_spawn_at(position)?,
            Step::Move(position) => {
                let moved = self.piece_with_room(self.falling_piece()?.kind, position)?;
                self.set_piece(moved, Spin::None);
            }
            Step::Lock(lock) => self.lock_at(lock)?,
            Step::Incoming(rows) => {
                if self.incoming_garbage.row_count() + u32::from(rows) > MAX_WAITING_ROWS {
                    return Err(ImpossibleStep::TooMuchGarbage);
                }
                // The hole is not known until a row rises.
                let hole_column = 0;
                self.receive_attack(rows.into(), hole_column);
            }
            Step::Rise { hole_column } => self.raise_row(hole_column.into())?,
            Step::Gravity { microseconds_per_row } => {
                if let Some(state) = &mut self.imported {
                    state.fall_interval_nanos = microseconds_per_row.max(1).saturating_mul(1000);
                }
            }
            Step::Level(level) => {
                if let Some(state) = &mut self.imported {
                    state.level = u32::from(level).max(self.rules.first_level);
                }
            }
            Step::Score(score) => self.score = score.into(),
            Step::Win => self.phase = Phase::Won,
            Step::Lose => self.phase = Phase::Lost,
        }
        Ok(())
    }

    fn falling_piece(&self) -> Result<Piece, ImpossibleStep> {
        self.piece().ok_or(ImpossibleStep::NoPiece)
    }

    fn check_no_piece_is_falling(&self) -> Result<(), ImpossibleStep> {
        if self.piece().is_some() { Err(ImpossibleStep::PieceIsFalling) } else { Ok(()) }
    }

    fn piece_with_room(&self, kind: PieceKind, position: PiecePosition) -> Result<Piece, ImpossibleStep> {
        let piece = position.to_piece(kind, self.rules);
        if self.board.fits(&piece) { Ok(piece) } else { Err(ImpossibleStep::NoRoom) }
    }

    /// Takes the next piece from the queue, provided that it has room at `position`.
    fn take_next_piece_at(&mut self, position: PiecePosition) -> Result<Piece, ImpossibleStep> {
        let mut queue = self.queue.clone();
        let piece = self.piece_with_room(queue.take_next().kind, position)?;
        self.queue = queue;
        Ok(piece)
    }

    fn spawn_at(&mut self, position: PiecePosition) -> Result<(), ImpossibleStep> {
        self.check_no_piece_is_falling()?;
        let piece = self.take_next_piece_at(position)?;
        self.pieces_spawned += 1;
        self.set_piece(piece, Spin::None);
        Ok(())
    }

    fn hold_and_spawn_at(&mut self, position: PiecePosition) -> Result<(), ImpossibleStep> {
        let put_aside = self.falling_piece()?;
        if self.has_used_hold {
            return Err(ImpossibleStep::HoldUsed);
        }
        let piece = match self.hold {
            Some(held_kind) => self.piece_with_room(held_kind, position)?,
            None => self.take_next_piece_at(position)?,
        };
        self.hold = Some(put_aside.kind);
        self.has_used_hold = true;
        self.pieces_spawned += 1;
        self.set_piece(piece, Spin::None);
        Ok(())
    }

    fn lock_at(&mut self, lock: LockStep) -> Result<(), ImpossibleStep> {
        let last_seen = self.falling_piece()?;
        let piece = self.piece_with_room(last_seen.kind, lock.position)?;
        if self.board.try_move(piece, Point::DOWN).is_some() {
            return Err(ImpossibleStep::InMidAir);
        }
        let cancelled_rows = u32::from(lock.cancelled_rows);
        if cancelled_rows > self.incoming_garbage.row_count() {
            return Err(ImpossibleStep::NothingToCancel);
        }

        self.set_piece(piece, lock.spin);
        let full_rows = self.add_piece_to_stack().ok_or(ImpossibleStep::NoPiece)?;
        self.erase_rows_that_are_not_kept();
        self.board.remove_rows(full_rows);
        self.phase = Phase::BetweenPieces { cleared_rows: RowSet::default(), ticks_left: 0 };

        let hard_drop_rows = (piece.position.y - last_seen.position.y).max(0) as u32;
        self.add_points(u64::from(self.rules.scoring.hard_drop * hard_drop_rows));
        self.award_points_of_last_lock();
        self.count_cleared_lines(full_rows);
        self.incoming_garbage.cancel(cancelled_rows);
        if let Some(locked) = &mut self.last_locked {
            locked.hard_drop_rows = hard_drop_rows;
            locked.clear.attack = lock.attack.map_or(locked.clear.attack, u32::from);
            self.attack = self.attack.saturating_add(locked.clear.attack);
            let sent_rows = locked.clear.attack.saturating_sub(cancelled_rows);
            self.garbage_sent = self.garbage_sent.saturating_add(sent_rows);
        }
        Ok(())
    }

    fn raise_row(&mut self, hole_column: usize) -> Result<(), ImpossibleStep> {
        self.check_no_piece_is_falling()?;
        self.incoming_garbage.cancel(1);
        self.board.push_garbage_row(hole_column);
        self.erase_rows_that_are_not_kept();
        if matches!(self.goal, Goal::Garbage(_)) {
            let dig = &mut self.dig_garbage;
            dig.rows_on_board = (dig.rows_on_board + 1).min(dig.rows_left).min(HEIGHT as u32);
        }
        Ok(())
    }

    fn erase_rows_that_are_not_kept(&mut self) {
        let hidden_rows = self.imported.map_or(BUFFER_ROWS, |state| state.rules.hidden_rows);
        self.board.erase_rows_above(-hidden_rows);
    }
}
