//! The fewest keys that bring a piece over its place.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::OnceLock;

use crate::game::{Action, Board, Kind, Locked, Piece, Point, Rules, Spin};

/// A key held to the wall counts as one, like `leftmost` and `rightmost`.
pub const JUDGED_KEYS: [Action; 7] = {
    use Action::*;
    [Cw, Ccw, Half, Leftmost, Rightmost, Left, Right]
};

type KeysByPlace = HashMap<[Point; 4], Vec<Action>>;
static FEWEST: [OnceLock<KeysByPlace>; Rules::ALL.len()] = [const { OnceLock::new() }; _];

/// The cells of a piece, whatever row it is in.
fn columns_and_shape(piece: &Piece) -> [Point; 4] {
    let place = piece.place();
    place.map(|cell| Point::new(cell.x, cell.y - place[0].y))
}

/// Searches breadth first on an empty board, so the first keys to reach a place are the fewest.
fn search(rules: &Rules) -> KeysByPlace {
    let (board, mut fewest, mut seen) = (Board::new(&[]), KeysByPlace::new(), HashSet::new());
    let mut queue = VecDeque::from(Kind::ALL.map(|kind| (rules.new_piece(kind), Vec::new())));
    while let Some((piece, keys)) = queue.pop_front() {
        for action in JUDGED_KEYS.into_iter().filter(|&action| rules.allows(action)) {
            let Some((mut moved, _)) = rules.apply(&board, piece, action) else { continue };
            moved.position.y = 0;
            if seen.insert(moved) {
                queue.push_back((moved, [&keys[..], &[action]].concat()));
            }
        }
        fewest.entry(columns_and_shape(&piece)).or_insert(keys);
    }
    fewest
}

/// None for tucks and spins, and with the stack so high that it is in the way.
pub fn fewest_keys(rules: &Rules, locked: &Locked) -> Option<&'static [Action]> {
    if !rules.has_instant_keys() || !locked.in_the_open || locked.clear.spin != Spin::None {
        return None;
    }
    let fewest = FEWEST[rules.number()].get_or_init(|| search(rules));
    fewest.get(&columns_and_shape(&locked.piece)).map(Vec::as_slice)
}
