//! The fewest keys that bring a piece over its place.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::OnceLock;

use crate::game::{Action, Board, Kind, Locked, Piece, Point, Rules, Spin};

/// A key held to the wall counts as one, like `leftmost` and `rightmost`.
pub const JUDGED_KEYS: [Action; 7] = {
    use Action::*;
    [Cw, Ccw, Half, Leftmost, Rightmost, Left, Right]
};

type Table = HashMap<[Point; 4], Vec<Action>>;
static TABLES: [OnceLock<Table>; Rules::ALL.len()] = [const { OnceLock::new() }; _];

/// Its cells, whatever row it is in.
fn columns_and_shape(piece: &Piece) -> [Point; 4] {
    let place = piece.place();
    place.map(|cell| Point::new(cell.x, cell.y - place[0].y))
}

fn table(rules: &Rules) -> Table {
    let board = Board::new(&[]);
    let mut table = Table::new();
    let mut seen: HashSet<Piece> = HashSet::new();
    let mut queue: VecDeque<(Piece, Vec<Action>)> =
        Kind::ALL.map(|kind| (rules.new_piece(kind), Vec::new())).into();
    while let Some((piece, keys)) = queue.pop_front() {
        for action in JUDGED_KEYS.into_iter().filter(|&action| rules.allows(action)) {
            let moved = rules
                .apply(&board, piece, action)
                .map(|(moved, _)| Piece { position: Point { y: 0, ..moved.position }, ..moved });
            queue.extend(
                moved
                    .filter(|&moved| seen.insert(moved))
                    .map(|moved| (moved, [&keys[..], &[action]].concat())),
            );
        }
        table.entry(columns_and_shape(&piece)).or_insert(keys);
    }
    table
}

/// None for tucks and spins, and with the stack so high that it is in the way.
pub fn fewest_keys(rules: &Rules, locked: &Locked) -> Option<&'static [Action]> {
    if !rules.has_instant_keys() || !locked.in_the_open || locked.clear.spin != Spin::None {
        return None;
    }

    TABLES[rules.number()]
        .get_or_init(|| table(rules))
        .get(&columns_and_shape(&locked.piece))
        .map(Vec::as_slice)
}
