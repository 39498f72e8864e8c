//! The fewest keys that bring a piece over its place.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::game::rules::RulesCache;
use crate::game::{Action, Board, LockedPiece, Piece, PieceKind, Point, Rules, Spin};

/// A key held to the wall counts as one, like `leftmost` and `rightmost`.
pub const FINESSE_KEYS: [Action; 7] = {
    use Action::*;
    [RotateCw, RotateCcw, Rotate180, ToLeftWall, ToRightWall, Left, Right]
};

type KeysByPlace = HashMap<[Point; 4], Vec<Action>>;
static FEWEST_WITH_180: RulesCache<KeysByPlace> = RulesCache::new();
static FEWEST_WITHOUT_180: RulesCache<KeysByPlace> = RulesCache::new();

/// The cells of a piece, whatever row it is in.
fn columns_and_shape(piece: &Piece) -> [Point; 4] {
    let place = piece.sorted_cells();
    place.map(|cell| Point::new(cell.x, cell.y - place[0].y))
}

/// Searches breadth first on an empty board, so the first keys to reach a place are the fewest.
fn search(rules: &Rules, with_180: bool) -> KeysByPlace {
    let (board, mut fewest, mut seen) = (Board::new(&[]), KeysByPlace::new(), HashSet::new());
    let mut queue = VecDeque::from(PieceKind::ALL.map(|kind| (rules.spawn_piece(kind), Vec::new())));
    let is_used = |&action: &Action| rules.allows(action) && (with_180 || action != Action::Rotate180);
    while let Some((piece, keys)) = queue.pop_front() {
        for action in FINESSE_KEYS.into_iter().filter(is_used) {
            let Some((mut moved, _)) = rules.apply_action(&board, piece, action) else { continue };
            moved.position.y = 0;
            if seen.insert(moved) {
                queue.push_back((moved, [&keys[..], &[action]].concat()));
            }
        }
        fewest.entry(columns_and_shape(&piece)).or_insert(keys);
    }
    fewest
}

/// None for tucks and spins, and with the stack so high that it is in the way. Many players do not
/// use the 180, so it counts only for a piece on which it was used.
pub fn shortest_input_sequence(
    rules: &'static Rules,
    locked: &LockedPiece,
    used_180: bool,
) -> Option<&'static [Action]> {
    if !rules.has_immediate_keys() || !locked.was_unobstructed || locked.clear.spin != Spin::None {
        return None;
    }
    let cache = if used_180 { &FEWEST_WITH_180 } else { &FEWEST_WITHOUT_180 };
    let fewest = cache.get_or_init(rules, || search(rules, used_180));
    fewest.get(&columns_and_shape(&locked.piece)).map(Vec::as_slice)
}
