//! Plays the actions of a Jstris replay, and writes down each step.
//!
//! In Jstris, garbage can rise while a piece is falling. In our imported games it rises only between pieces,
//! because the coach judges a move on the board on which it began. So each *move* (all that happens to a
//! piece until it locks) is collected first. It is logged at the lock, with its garbage at its start.

use std::time::Duration;

use super::actions::{Action, TimedAction};
use super::header::Header;
use super::{MAX_LENGTH_ERROR, random};
use crate::game::imported::{LockStep, PiecePosition, Step};
use crate::game::rotation::Rotation;
use crate::game::rules::MODERN;
use crate::game::{
    self, BUFFER_ROWS, Board, Goal, Input, Piece, PieceKind, Point, RepeatTimingOverrides, Spin,
};
use crate::import::ImportError;
use crate::import::assemble::GameKind;
use crate::import::game_log::{GameLog, PlayedGame};
use crate::import::limits::MAX_PIECES;
use crate::import::piece_supply::PieceSupply;
use crate::replay::{MAX_HANDLING_VALUE, Source};

/// More rows than this cannot rise during one move without ending the game.
const MAX_ROWS_IN_ONE_MOVE: usize = 40;

/// Something that has happened in the current move.
enum MoveEvent {
    Key(Input),
    /// This piece has come out of hold.
    Swap(PieceKind),
    Position(Piece),
}

/// The move that is being played.
struct Move {
    start_time: Duration,
    /// The piece that spawned. After a hold it is not the one that is falling.
    first_kind: PieceKind,
    /// The hole of each row of garbage that has risen.
    holes: Vec<usize>,
    events: Vec<(Duration, MoveEvent)>,
    piece: Piece,
    spin: Spin,
}

struct Simulator {
    /// The number of rows above the visible board in which blocks are kept.
    hidden_rows: i32,
    soft_drop_extra_rows: u32,
    board: Board,
    pieces: PieceSupply,
    current: Move,
    is_soft_dropping: bool,
    has_topped_out: bool,
    /// Whether a piece has locked inside a block of the hidden row, which our game cannot follow.
    has_locked_inside_block: bool,
    piece_count: u32,
    lines: u32,
    cleared_garbage_rows: u32,
    log: GameLog,
}

/// Plays a game up to its last hard drop, and checks that it ends as a game of its kind must.
pub fn play(header: &Header, actions: &[TimedAction]) -> Result<PlayedGame, ImportError> {
    let kind = header.kind;
    let last_drop = actions.iter().rposition(|timed| timed.action == Action::HardDrop);
    let last_drop = last_drop.ok_or(ImportError::damaged("no piece is placed in it"))?;
    if actions.iter().filter(|timed| timed.action == Action::HardDrop).count() > MAX_PIECES as usize {
        return Err(ImportError::TooManyPieces);
    }

    let mut simulator = Simulator::new(header);
    for (index, timed) in actions[..=last_drop].iter().enumerate() {
        if simulator.has_topped_out || simulator.remaining_to_goal(kind) == Some(0) {
            let piece_number = simulator.piece_count;
            let cause = format!("the playback ends after piece {piece_number}, but the file goes on");
            return Err(ImportError::Mismatch(cause));
        }
        simulator.perform(timed, &actions[index + 1..]);
    }
    if let Some(remaining @ 1..) = simulator.remaining_to_goal(kind) {
        return Err(ImportError::Mismatch(format!(
            "the playback ends {remaining} short of the goal of the race"
        )));
    }
    // This comes last, because a playback that has gone wrong often ends with such a lock.
    if simulator.has_locked_inside_block {
        return Err(ImportError::unsupported("a game in which a piece locks inside a block above the board"));
    }

    let length = actions[last_drop].time;
    let has_won = match kind.mode.goal {
        // A race that misses its goal has been refused.
        Goal::Lines(_) | Goal::Garbage(_) => true,
        Goal::Time(goal) => {
            let has_lasted = header.length.unwrap_or(length) + MAX_LENGTH_ERROR >= goal;
            has_lasted && !simulator.has_topped_out
        }
        Goal::None | Goal::OutlastOpponent => false,
    };
    Ok(PlayedGame {
        events: simulator.log.finish(length, has_won),
        pieces: simulator.pieces.into_pieces(),
        length,
        handling: handling(header, actions),
    })
}

/// Returns our nearest settings for a held move key. A replay does not give the interval between repeats, but
/// shows whether it is zero.
fn handling(header: &Header, actions: &[TimedAction]) -> RepeatTimingOverrides {
    let max_delay = MODERN.duration_of(MAX_HANDLING_VALUE);
    let is_instant = actions.iter().any(|timed| matches!(timed.action, Action::RepeatToWall(_)));
    RepeatTimingOverrides {
        move_delay_ticks: header.das.map(|delay| MODERN.ticks_in(delay.min(max_delay))),
        move_interval: is_instant.then_some(Duration::ZERO),
        soft_drop_interval: None,
    }
}

/// Returns whether a piece has room. In Jstris, nothing above the visible board is in its way.
fn fits(board: &Board, piece: &Piece) -> bool {
    piece.cells().into_iter().all(|cell| !Board::is_wall(cell) && (cell.y < 0 || board.is_free(cell)))
}

/// Returns a new piece with its lowest cells in the top visible row, or one row higher if that is blocked.
fn spawned_piece(board: &Board, kind: PieceKind) -> Piece {
    let above_board = MODERN.spawn_piece(kind);
    let in_top_row = above_board.moved_by(Point::DOWN);
    if fits(board, &in_top_row) { in_top_row } else { above_board }
}

/// Returns where a piece is logged as spawning. Garbage that is logged early can be in its way.
fn spawn_position_with_room(board: &Board, kind: PieceKind) -> PiecePosition {
    let mut piece = spawned_piece(board, kind);
    // This ends, since the board keeps no blocks above its first hidden row.
    while !board.fits(&piece) {
        piece = piece.moved_by(Point::UP);
    }
    PiecePosition::from_piece(&piece)
}

fn move_key(direction: Point) -> game::Action {
    if direction == Point::LEFT { game::Action::Left } else { game::Action::Right }
}

/// Returns whether a move key that has just been pressed goes on to repeat before the piece locks.
fn is_held(direction: Point, later_actions: &[TimedAction]) -> bool {
    for timed in later_actions {
        match timed.action {
            Action::Repeat(repeated) | Action::RepeatToWall(repeated) => return repeated == direction,
            Action::Tap(_) | Action::HardDrop => return false,
            Action::Rotate(_)
            | Action::ToggleSoftDrop
            | Action::Fall
            | Action::Hold
            | Action::Garbage { .. }
            | Action::GarbageBar
            | Action::Idle => {}
        }
    }
    false
}

impl Move {
    fn new(board: &Board, kind: PieceKind, start_time: Duration) -> Move {
        let piece = spawned_piece(board, kind);
        Move { start_time, first_kind: kind, holes: Vec::new(), events: Vec::new(), piece, spin: Spin::None }
    }
}

impl Simulator {
    fn new(header: &Header) -> Simulator {
        let source = header.kind.source;
        let board = Board::new(&[]);
        let mut pieces = PieceSupply::new(random::bags(&header.seed, source, header.version));
        Simulator {
            hidden_rows: source.hidden_rows(),
            soft_drop_extra_rows: header.soft_drop_extra_rows,
            current: Move::new(&board, pieces.take_next(), Duration::ZERO),
            board,
            pieces,
            is_soft_dropping: false,
            has_topped_out: false,
            has_locked_inside_block: false,
            piece_count: 0,
            lines: 0,
            cleared_garbage_rows: 0,
            log: GameLog::default(),
        }
    }

    /// Returns the lines or the rows of garbage that a race still needs, or `None` if the game is no race.
    fn remaining_to_goal(&self, kind: GameKind) -> Option<u32> {
        let done = if kind.source == Source::JstrisCheese { self.cleared_garbage_rows } else { self.lines };
        Some(kind.goal?.saturating_sub(done))
    }

    fn perform(&mut self, timed: &TimedAction, later_actions: &[TimedAction]) {
        let time = timed.time;
        let piece_before = self.current.piece;
        match timed.action {
            Action::Tap(direction) => {
                // A replay has no releases, but the coach needs to know that the player holds keys down.
                let key = move_key(direction);
                if is_held(direction, later_actions) {
                    self.add_key(time, Input::Press(key));
                    self.add_key(time, Input::Release(key));
                } else {
                    self.add_key(time, Input::Tap(key));
                }
                self.move_by(direction, 1);
            }
            Action::Repeat(direction) => self.move_by(direction, 1),
            Action::RepeatToWall(direction) => self.move_by(direction, u32::MAX),
            Action::Rotate(rotation) => self.rotate(rotation, time),
            Action::ToggleSoftDrop => {
                self.is_soft_dropping = !self.is_soft_dropping;
                let to_input = if self.is_soft_dropping { Input::Press } else { Input::Release };
                self.add_key(time, to_input(game::Action::SoftDrop));
            }
            Action::Fall => {
                let extra_rows = if self.is_soft_dropping { self.soft_drop_extra_rows } else { 0 };
                self.move_by(Point::DOWN, 1 + extra_rows);
            }
            Action::Garbage { rows, hole_column } => self.raise_garbage(rows, hole_column),
            Action::GarbageBar | Action::Idle => {}
            Action::Hold => self.hold(time),
            Action::HardDrop => return self.hard_drop(time),
        }
        if self.current.piece != piece_before {
            self.current.events.push((time, MoveEvent::Position(self.current.piece)));
        }
    }

    fn add_key(&mut self, time: Duration, input: Input) {
        self.current.events.push((time, MoveEvent::Key(input)));
    }

    /// Moves the piece by up to `max_cells`, as far as it has room.
    fn move_by(&mut self, direction: Point, max_cells: u32) {
        for _ in 0..max_cells {
            let moved = self.current.piece.moved_by(direction);
            if !fits(&self.board, &moved) {
                return;
            }
            self.current.piece = moved;
            self.current.spin = Spin::None;
        }
    }

    fn rotate(&mut self, rotation: Rotation, time: Duration) {
        let key = match rotation {
            Rotation::Clockwise => game::Action::RotateCw,
            Rotation::CounterClockwise => game::Action::RotateCcw,
            Rotation::By180 => game::Action::Rotate180,
        };
        self.add_key(time, Input::Tap(key));

        let piece = self.current.piece;
        let in_place = MODERN.pivot.rotate(piece, rotation);
        for (kick_number, offset) in MODERN.kicks.offsets(piece.kind, piece.orientation, rotation).enumerate()
        {
            let kicked = in_place.moved_by(offset);
            if fits(&self.board, &kicked) {
                self.current.piece = kicked;
                self.current.spin = MODERN.spin_rule.classify(&self.board, &kicked, rotation, kick_number);
                return;
            }
        }
    }

    fn hold(&mut self, time: Duration) {
        self.add_key(time, Input::Tap(game::Action::Hold));
        let Some(kind) = self.pieces.swap_with_hold(self.current.piece.kind) else { return };
        self.current.piece = spawned_piece(&self.board, kind);
        self.current.spin = Spin::None;
        self.current.events.push((time, MoveEvent::Swap(kind)));
    }

    fn raise_garbage(&mut self, rows: u32, hole_column: usize) {
        for _ in 0..rows {
            self.board.push_garbage_row(hole_column);
            self.board.erase_rows_above(-self.hidden_rows);
            self.current.holes.push(hole_column);
        }
        while !fits(&self.board, &self.current.piece) && self.current.piece.bounds().top > -BUFFER_ROWS {
            self.current.piece = self.current.piece.moved_by(Point::UP);
        }
        self.has_topped_out |= self.current.holes.len() > MAX_ROWS_IN_ONE_MOVE;
    }

    fn hard_drop(&mut self, time: Duration) {
        self.add_key(time, Input::Tap(game::Action::HardDrop));
        self.log_current_move();
        self.move_by(Point::DOWN, u32::MAX);
        let Move { piece, spin, .. } = self.current;
        let position = PiecePosition::from_piece(&piece);
        self.log.add_step(Step::Lock(LockStep { position, spin, attack: None, cancelled_rows: 0 }));

        self.has_locked_inside_block |= !self.board.fits(&piece);
        self.board.add_piece(&piece, self.hidden_rows);
        self.cleared_garbage_rows += self.board.count_full_garbage_rows();
        let lines = self.board.clear_full_rows().count();
        self.lines += lines;
        self.piece_count += 1;

        self.current = Move::new(&self.board, self.pieces.take_next(), time);
        let has_locked_above_board = lines == 0 && piece.bounds().bottom < 0;
        self.has_topped_out = has_locked_above_board || !self.board.fits(&self.current.piece);
    }

    /// Logs all that has happened since the last lock, on the board as it is now.
    fn log_current_move(&mut self) {
        let Simulator { log, board, current, .. } = self;
        log.set_time(current.start_time);
        for &hole_column in &current.holes {
            log.add_step(Step::Rise { hole_column: hole_column as u8 });
        }
        log.add_step(Step::Spawn(spawn_position_with_room(board, current.first_kind)));
        for (time, event) in &current.events {
            log.set_time(*time);
            match event {
                MoveEvent::Key(input) => log.add_key(*input),
                MoveEvent::Swap(kind) => log.add_step(Step::Hold(spawn_position_with_room(board, *kind))),
                MoveEvent::Position(piece) => {
                    if board.fits(piece) {
                        log.add_move(piece);
                    }
                }
            }
        }
    }
}
