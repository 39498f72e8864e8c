//! How a piece turns.

use super::{Board, Kind, Piece, Point, SPRITE_SIZE, Spin};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Clockwise = 1,
    Half = 2,
    CounterClockwise = 3,
}

/// What a sprite turns within.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pivot {
    /// I within the 4x4, O not at all, the others within the top left 3x3.
    Centre,
    /// As `Centre`, but I has two states: upright in column 1, where it starts, and flat in row 1.
    TwoStateBar,
    /// The whole 4x4, in which every shape but I sits one row lower.
    WholeBox,
    /// Around the cell at [`PIVOT_CELL`], from which a new piece hangs down. I, S and Z have two states.
    Cell,
}

pub const PIVOT_CELL: Point = Point::new(2, 2);

impl Pivot {
    pub fn start_cells(self, kind: Kind) -> [Point; 4] {
        kind.shape().map(|cell| match (self, kind) {
            (Pivot::TwoStateBar, Kind::I) => Point::new(cell.y, cell.x),
            (Pivot::WholeBox, _) if kind != Kind::I => cell + Point::DOWN,
            (Pivot::Cell, Kind::I) => cell + Point::DOWN,
            (Pivot::Cell, Kind::T | Kind::J | Kind::L) => Point::new(3 - cell.x, 3 - cell.y),
            (Pivot::Cell, Kind::O) => cell + Point::new(0, 2),
            (Pivot::Cell, _) => cell + Point::new(1, 2),
            _ => cell,
        })
    }

    fn clockwise(self, Piece { kind, orientation, .. }: Piece, cell: Point) -> Point {
        let (is_flat, twice_pivot) = (orientation.is_multiple_of(2), 2 * PIVOT_CELL.x);
        match (self, kind) {
            // Their one upright state is a turn back from the flat one.
            (Pivot::Cell, Kind::S | Kind::Z) if is_flat => Point::new(cell.y, twice_pivot - cell.x),
            (Pivot::Cell, Kind::I) => Point::new(cell.y, cell.x),
            (Pivot::Cell, Kind::O) => cell,
            (Pivot::Cell, _) => Point::new(twice_pivot - cell.y, cell.x),
            (Pivot::TwoStateBar, Kind::I) => Point::new(cell.y, cell.x),
            (Pivot::WholeBox, _) | (_, Kind::I) => Point::new(SPRITE_SIZE - 1 - cell.y, cell.x),
            (_, Kind::O) => cell,
            _ => Point::new(2 - cell.y, cell.x),
        }
    }

    /// The piece turned where it is, room or not.
    pub fn turn(self, mut piece: Piece, turn: Turn) -> Piece {
        for _ in 0..turn as u8 {
            piece.sprite.cells = piece.sprite.cells.map(|cell| self.clockwise(piece, cell));
            piece.orientation = (piece.orientation + 1) % 4;
        }
        piece
    }
}

/// Right and up, for the clockwise turn out of each orientation. The turn back negates them.
const KICKS: [[(i32, i32); 4]; 4] = [
    [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(1, 0), (1, -1), (0, 2), (1, 2)],
    [(1, 0), (1, 1), (0, -2), (1, -2)],
    [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const BAR_KICKS: [[(i32, i32); 4]; 4] = [
    [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(1, 0), (-2, 0), (1, -2), (-2, 1)],
];
const HALF_TURN_KICKS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
/// Counting the turn in place as 0. A spin that took it is always full.
pub const LAST_KICK: usize = 4;

/// The steps that a turn tries in order, the first being none.
#[inline]
pub fn kicks(kind: Kind, orientation: u8, turn: Turn) -> impl Iterator<Item = Point> {
    let (table, from) = (if kind == Kind::I { &BAR_KICKS } else { &KICKS }, usize::from(orientation));
    let (offsets, sign): (&[(i32, i32)], i32) = match turn {
        Turn::Clockwise => (&table[from], 1),
        Turn::CounterClockwise => (&table[(from + 3) % 4], -1),
        Turn::Half => (&HALF_TURN_KICKS[from..=from], 1),
    };
    [(0, 0)].iter().chain(offsets).map(move |&(right, up)| Point::new(sign * right, -sign * up))
}

/// The cells diagonal to a T's centre in its sprite, the two on its pointing side first.
#[inline]
pub fn corners(orientation: u8) -> [Point; 4] {
    const CLOCKWISE: [Point; 4] = [Point::new(0, 0), Point::new(2, 0), Point::new(2, 2), Point::new(0, 2)];
    [0, 1, 2, 3].map(|corner| CLOCKWISE[(corner + usize::from(orientation)) % 4])
}

/// What a piece that has just turned, by this kick, would lock as.
pub fn spin(board: &Board, piece: &Piece, kick: usize) -> Spin {
    let filled = corners(piece.orientation).map(|corner| !board.is_free(piece.position + corner));
    match filled.iter().filter(|&&filled| filled).count() {
        _ if piece.kind != Kind::T => Spin::None,
        0..3 => Spin::None,
        _ if filled[0] && filled[1] || kick == LAST_KICK => Spin::Full,
        _ => Spin::Mini,
    }
}
