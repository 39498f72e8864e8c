//! *Finesse* is the skill of moving each piece to its place with the fewest key presses. This file works out
//! those shortest input sequences, so that the keys which a player has wasted can be counted.
//!
//! A sequence brings a piece to the right columns and orientation. The drop at the end is not part of it.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::game::rules::RulesCache;
use crate::game::{Action, Board, LockedPiece, Piece, PieceKind, Point, Rules, Spin};

/// The actions that finesse counts. A key that is held until the piece reaches the wall counts as one press.
/// Among equally short sequences, the one whose actions come first in this list is preferred.
pub const FINESSE_KEYS: [Action; 7] = [
    Action::RotateCw,
    Action::RotateCcw,
    Action::Rotate180,
    Action::ToLeftWall,
    Action::ToRightWall,
    Action::Left,
    Action::Right,
];

/// The cells of a piece, moved up or down so that its top is in row 0. All the positions that a piece passes
/// through as it drops have the same target. Each kind of piece has its own shape, so a target also implies
/// the kind.
type Target = [Point; 4];

type ShortestSequences = HashMap<Target, Vec<Action>>;

// Each cache holds one table for each rule set, which is computed when it is first needed.
static SEQUENCES_WITH_180: RulesCache<ShortestSequences> = RulesCache::new();
static SEQUENCES_WITHOUT_180: RulesCache<ShortestSequences> = RulesCache::new();

fn target_of(piece: &Piece) -> Target {
    // The cells are sorted row by row from the top.
    let cells = piece.sorted_cells();
    let top_row = cells[0].y;
    cells.map(|cell| Point::new(cell.x, cell.y - top_row))
}

/// Finds the shortest sequence to every target of every piece kind, by a breadth-first search on an empty
/// board.
fn find_shortest_sequences(rules: &Rules, allows_180: bool) -> ShortestSequences {
    let is_available = |&action: &Action| rules.allows(action) && (allows_180 || action != Action::Rotate180);
    let empty_board = Board::new(&[]);
    let mut sequences = ShortestSequences::new();
    let mut visited = HashSet::new();
    let mut frontier = VecDeque::from(PieceKind::ALL.map(|kind| (rules.spawn_piece(kind), Vec::new())));

    while let Some((piece, sequence)) = frontier.pop_front() {
        for action in FINESSE_KEYS.into_iter().filter(is_available) {
            // An action for which the piece has no room is skipped.
            let Some((mut moved, _spin)) = rules.apply_action(&empty_board, piece, action) else { continue };
            // A rotation can move a piece up or down, but its height does not matter here.
            moved.position.y = 0;
            if visited.insert(moved) {
                let mut longer_sequence = sequence.clone();
                longer_sequence.push(action);
                frontier.push_back((moved, longer_sequence));
            }
        }
        sequences.entry(target_of(&piece)).or_insert(sequence);
    }
    sequences
}

/// Returns the shortest input sequence for a piece that has locked.
///
/// It is `None` where finesse is not judged:
///
/// - under rules that poll the keys at intervals, as the NES does, instead of applying each as it arrives;
/// - if the piece locked under a block, or the stack reached the rows in which pieces spawn;
/// - for a spin.
///
/// Many players never rotate by 180 degrees, so that key is only considered if `used_180` says that the
/// player used it on this piece.
pub fn shortest_input_sequence(
    rules: &'static Rules,
    locked: &LockedPiece,
    used_180: bool,
) -> Option<&'static [Action]> {
    if !rules.applies_keys_on_arrival() || !locked.was_unobstructed || locked.clear.spin != Spin::None {
        return None;
    }
    let cache = if used_180 { &SEQUENCES_WITH_180 } else { &SEQUENCES_WITHOUT_180 };
    let sequences = cache.get_or_init(rules, || find_shortest_sequences(rules, used_180));
    sequences.get(&target_of(&locked.piece)).map(Vec::as_slice)
}
