//! Tells the perfect-clear solver which pieces it may still use while it divides the rows to be cleared into
//! piece shapes.
//!
//! The solver works on many queues of pieces at once, and a queue is *unsolved* until a perfect clear has
//! been found for it. A division into shapes is only useful if some unsolved queue has all of its pieces.
//! Their order is checked later, so this file deals in *multisets*, which are counts of the pieces of each
//! kind. A table, computed once, gives for each multiset the kinds that can be added to it such that some
//! unsolved queue still has all of the pieces.
//!
//! A multiset is stored as its index in that table, a mixed-radix number with one digit for each kind. If the
//! queues can bring at most two I, one O and two T, then the digits have 3, 2 and 3 possible values. So their
//! place values are 1, 3 and 6, and the multiset {I, T, T} has the index 1 + 6 + 6. Adding a piece is then
//! just adding its place value.
//!
//! The queues come from a [`QueueTree`]. Each of its nodes is a *prefix*, the first few pieces of some
//! queues, and a leaf is a prefix with as many pieces as a perfect clear can draw on.

use super::bit_set::set_bits;
use super::queue_tree::{KIND_INDEX_COUNT, KindCounts, QueuePrefix, QueueTree};
use crate::game::PieceKind;

/// The index of the empty multiset.
pub const NO_PIECES_USED: usize = 0;

/// The top bit of a table entry, above the seven bits for the kinds. It is set once the entries for that
/// multiset's subsets are filled in, so that the work is not repeated.
const VISITED: u8 = 1 << PieceKind::ALL.len();

pub struct PieceSupply {
    /// For each kind, what one piece of it adds to the index of a multiset. After the seven kinds comes an
    /// extra entry, 0, for an empty hold or the end of a queue.
    place_values: [usize; KIND_INDEX_COUNT],
    /// For each multiset, the kinds that can be added to it, with a bit per kind, and the [`VISITED`] flag.
    table: Vec<u8>,
}

impl PieceSupply {
    /// Returns the supply of the pieces that follow `prefix` in the unsolved queues, together with the piece
    /// in hold. `held_kind` is an index into [`PieceKind::ALL`], or
    /// [`EMPTY_HOLD`](super::queue_tree::EMPTY_HOLD).
    pub fn new(queues: &QueueTree, prefix: QueuePrefix, held_kind: usize) -> PieceSupply {
        let mut max_counts = queues.max_remaining_pieces(prefix);
        max_counts[held_kind] += 1;
        let mut place_values = [0; KIND_INDEX_COUNT];
        let mut multiset_count = 1;
        for kind in 0..PieceKind::ALL.len() {
            place_values[kind] = multiset_count;
            multiset_count *= usize::from(max_counts[kind]) + 1;
        }

        let mut supply = PieceSupply { place_values, table: vec![0; multiset_count] };
        let mut counts = KindCounts::default();
        counts[held_kind] += 1;
        supply.record_queues(queues, prefix, &mut counts, place_values[held_kind]);
        supply
    }

    /// Returns the kinds that can be added to a multiset, with a bit per kind.
    #[inline(always)]
    pub fn available_kinds(&self, multiset: usize) -> u8 {
        self.table[multiset] & !VISITED
    }

    /// Returns the multiset with one more piece, which must be of an available kind.
    #[inline(always)]
    pub fn add_piece(&self, multiset: usize, kind: PieceKind) -> usize {
        multiset + self.place_values[kind as usize]
    }

    /// Enters the pieces of each unsolved queue with this prefix in the table. `counts` holds the piece in
    /// hold and those on the path down the tree so far, and `multiset` is the index of the same pieces.
    fn record_queues(
        &mut self,
        queues: &QueueTree,
        prefix: QueuePrefix,
        counts: &mut KindCounts,
        multiset: usize,
    ) {
        if queues.is_leaf(prefix) {
            if !self.is_visited(multiset) {
                self.record_subsets(counts, multiset);
            }
            return;
        }
        let next_kinds_in_unsolved_queues = queues.unsolved_kinds(prefix);
        for kind in set_bits(next_kinds_in_unsolved_queues) {
            counts[kind] += 1;
            self.record_queues(
                queues,
                queues.child(prefix, kind),
                counts,
                multiset + self.place_values[kind],
            );
            counts[kind] -= 1;
        }
    }

    /// Marks in every subset of a multiset that the missing kinds can be added to it. `counts` holds the
    /// pieces of that multiset, and `multiset` is its index.
    fn record_subsets(&mut self, counts: &mut KindCounts, multiset: usize) {
        self.table[multiset] |= VISITED;
        for kind in 0..PieceKind::ALL.len() {
            if counts[kind] == 0 {
                continue;
            }
            let subset = multiset - self.place_values[kind];
            self.table[subset] |= 1 << kind;
            if !self.is_visited(subset) {
                counts[kind] -= 1;
                self.record_subsets(counts, subset);
                counts[kind] += 1;
            }
        }
    }

    #[inline(always)]
    fn is_visited(&self, multiset: usize) -> bool {
        self.table[multiset] & VISITED != 0
    }
}
