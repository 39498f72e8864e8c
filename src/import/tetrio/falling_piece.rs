//! How TETR.IO moves, rotates and lowers the falling piece.
//!
//! Its *height* is a fractional number of rows above the floor, and the top row of its box is the whole part
//! of that. The small offsets below are those that TETR.IO uses to keep a height from being a whole number.
//! They decide on which frame a piece enters a new row, and so where a fast player's piece ends up.

use crate::game::rotation::Rotation;
use crate::game::{Board, HEIGHT, Piece, PieceKind, Point, Rules, Spin};

const SPAWN_HEIGHT: f64 = 22.04;
/// Heights are rounded to multiples of this.
const HEIGHT_RESOLUTION: f64 = 1e-6;
const HEIGHT_STEPS_PER_ROW: f64 = 1e6;
/// A kick starts from this far below the top of the row that the piece is in.
const KICK_DEPTH: f64 = 0.1;
/// A piece may rotate this many times more than it has lock resets before TETR.IO starts to push it down.
const FREE_EXTRA_ROTATIONS: u32 = 15;
const MAX_COUNTED_ROTATIONS: u32 = 63;

pub struct FallingPiece {
    /// The piece in the cells that it covers now.
    pub piece: Piece,
    height: f64,
    /// The lowest row that the top of the box has reached.
    lowest_row: f64,
    /// The spin that the piece would lock as.
    pub spin: Spin,
    /// The frames for which the piece has rested since the last lock reset.
    pub lock_timer: f64,
    /// The moves and rotations since the piece reached its lowest row.
    resets_used: u32,
    /// The rotations since the piece reached its lowest row.
    recent_rotations: u32,
    total_rotations: u32,
    /// The number of moves and rotations that may reset the lock timer.
    max_resets: u32,
}

/// Returns the piece in the rows that it covers at this height.
fn at_height(piece: Piece, height: f64) -> Piece {
    Piece { position: Point::new(piece.position.x, HEIGHT - 1 - height.floor() as i32), ..piece }
}

fn is_whole(number: f64) -> bool {
    number.fract() == 0.0
}

impl FallingPiece {
    /// Returns a new piece at the top, whether or not it has room there.
    pub fn new(kind: PieceKind, rules: &Rules, max_resets: u32) -> FallingPiece {
        FallingPiece {
            piece: at_height(rules.spawn_piece(kind), SPAWN_HEIGHT),
            height: SPAWN_HEIGHT,
            lowest_row: SPAWN_HEIGHT.floor(),
            spin: Spin::None,
            lock_timer: 0.0,
            resets_used: 0,
            recent_rotations: 0,
            total_rotations: 0,
            max_resets,
        }
    }

    fn set_height(&mut self, height: f64) {
        self.height = height;
        self.piece = at_height(self.piece, height);
    }

    fn fits_at(&self, board: &Board, height: f64) -> bool {
        board.fits(&at_height(self.piece, height))
    }

    /// Raises a new piece until it has room, or would leave the top of the board.
    pub fn raise_until_it_fits(&mut self, board: &Board) {
        while !board.fits(&self.piece) && !self.piece.cells().into_iter().any(Board::is_wall) {
            self.set_height(self.height + 1.0);
            self.lowest_row += 1.0;
        }
    }

    /// Returns the piece where it is shown. It spawns partly above the rows that are drawn, and leaves those
    /// within two frames, so until then it is shown one row lower if it has room there.
    pub fn as_shown(&self, board: &Board) -> Piece {
        let is_in_spawn_row = self.height >= SPAWN_HEIGHT.floor();
        board.try_move(self.piece, Point::DOWN).filter(|_| is_in_spawn_row).unwrap_or(self.piece)
    }

    pub fn is_resting(&self, board: &Board) -> bool {
        !self.fits_at(board, self.height - 1.0)
    }

    pub fn is_out_of_resets(&self) -> bool {
        self.resets_used >= self.max_resets
    }

    /// Returns by how many the recent rotations exceed those that are free.
    pub fn excess_rotations(&self) -> u32 {
        self.recent_rotations.saturating_sub(self.max_resets.saturating_add(FREE_EXTRA_ROTATIONS))
    }

    /// Lowers the piece by at most one row. Returns `false`, and changes nothing, if it is resting.
    pub fn descend(&mut self, board: &Board, rows: f64) -> bool {
        let mut lower = ((self.height - rows) * HEIGHT_STEPS_PER_ROW).round() / HEIGHT_STEPS_PER_ROW;
        if is_whole(lower) {
            lower -= HEIGHT_RESOLUTION;
        }
        let mut one_row_down = self.height - 1.0;
        if is_whole(one_row_down) {
            one_row_down += 2.0 * HEIGHT_RESOLUTION;
        }
        if !self.fits_at(board, lower) || !self.fits_at(board, one_row_down) {
            return false;
        }
        self.set_height(lower);
        self.spin = Spin::None;
        if lower < self.lowest_row {
            self.lowest_row = lower.floor();
            self.resets_used = 0;
            self.recent_rotations = 0;
        }
        true
    }

    /// Lowers the piece until it rests, and returns the number of rows.
    pub fn drop_to_floor(&mut self, board: &Board) -> u32 {
        let mut rows = 0;
        while self.descend(board, 1.0) {
            rows += 1;
        }
        rows
    }

    /// Moves the piece by one column. With `stays_on_stack` it then drops to the floor. Returns `false` if it
    /// is blocked.
    pub fn shift(&mut self, board: &Board, offset: Point, stays_on_stack: bool) -> bool {
        let Some(moved) = board.try_move(self.piece, offset) else { return false };
        self.piece = moved;
        self.resets_used += 1;
        self.spin = Spin::None;
        if stays_on_stack {
            self.drop_to_floor(board);
        }
        self.reset_lock_timer();
        true
    }

    /// Rotates the piece in place, or else with the first kick that has room. Returns `false` if none has.
    pub fn rotate(&mut self, board: &Board, rules: &Rules, rotation: Rotation) -> bool {
        let rotated = rules.pivot.rotate(self.piece, rotation);
        let has_rotated_too_often =
            self.total_rotations > self.max_resets.saturating_add(FREE_EXTRA_ROTATIONS);
        let kick_start = if has_rotated_too_often { self.height } else { self.height.ceil() - KICK_DEPTH };

        let offsets = rules.kicks.offsets(self.piece.kind, self.piece.orientation, rotation);
        for (kick_number, offset) in offsets.enumerate() {
            // An offset counts rows downwards.
            let height = if kick_number == 0 { self.height } else { kick_start - f64::from(offset.y) };
            let kicked = at_height(rotated.moved_by(offset), height);
            if !board.fits(&kicked) {
                continue;
            }
            self.piece = kicked;
            self.height = height;
            self.spin = rules.spin_rule.classify(board, &kicked, rotation, kick_number);
            self.resets_used += 1;
            self.recent_rotations = (self.recent_rotations + 1).min(MAX_COUNTED_ROTATIONS);
            self.total_rotations += 1;
            self.reset_lock_timer();
            return true;
        }
        false
    }

    fn reset_lock_timer(&mut self) {
        if !self.is_out_of_resets() {
            self.lock_timer = 0.0;
        }
    }
}
