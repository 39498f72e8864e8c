//! The queues of a pattern as a prefix tree, which records the queues that have been solved.
//!
//! A *pattern* is a set of queues of pieces. It has a [`Slot`] for each position in them, which *draws* its
//! piece from a set of kinds. Consecutive slots may share a set, and then no kind is drawn from it twice. A
//! slot's `earlier_draws` counts the slots before it that share its set.
//!
//! A queue is *solved* once a perfect clear has been found for it. A queue's *index* is its position in the
//! pattern's list of queues, which has the same order as the leaves below.
//!
//! Each node is a [`QueuePrefix`], the first few pieces of some queues. This is the tree for the pattern
//! `T,[SZO]p2`, which is a T and then two different pieces out of S, Z and O:
//!
//! ```text
//! depth 0                 (root)
//! depth 1                   T
//!                .----------+----------.
//! depth 2        TO         TS         TZ          indices 0 to 2
//!              .-+-.      .-+-.      .-+-.
//! depth 3     TOS  TOZ   TSO  TSZ   TZO  TZS       indices 0 to 5; these are the leaves
//! ```
//!
//! All prefixes of one depth have the same number of children, so the tree needs no pointers. It stores one
//! byte for each inner node: the set of children under which every queue is solved. A search skips those.
//!
//! A piece kind is an index into [`PieceKind::ALL`] here, or [`NO_PIECE`]. A set of kinds has a bit for each.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU8, AtomicU32};

use super::bit_set::set_bits;
use super::pattern::{Pattern, Slot};
use crate::game::PieceKind;

/// The kind index after those of the seven real kinds. Nothing of this kind can be placed.
const NO_PIECE: usize = PieceKind::ALL.len();
/// The kind index of what is in hold before it has been used.
pub const EMPTY_HOLD: usize = NO_PIECE;
/// The kind index of the unknown piece that follows the last one of a queue.
const END_OF_QUEUE: usize = NO_PIECE;
/// The number of kind indices, including [`NO_PIECE`].
pub const KIND_INDEX_COUNT: usize = NO_PIECE + 1;

/// A number of pieces for each kind index.
pub type KindCounts = [u8; KIND_INDEX_COUNT];

/// A node of the tree, which stands for all queues that begin with the same pieces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct QueuePrefix {
    /// The number of those pieces.
    depth: u8,
    /// The node's position among those of its depth, from left to right.
    index: u32,
    /// The set of kinds that can come next.
    next_kinds: u8,
}

/// The inner nodes of one depth.
struct Level {
    /// The part of the pattern that gives the piece after a prefix of this depth.
    slot: Slot,
    children_per_prefix: u32,
    /// For each prefix, the set of next kinds after which no unsolved queue is left.
    solved_kinds: Vec<AtomicU8>,
}

/// The tree. Threads share it without a lock: queues only ever become solved, so an outdated view of it can
/// cause some needless work, but never a wrong answer.
pub struct QueueTree {
    levels: Vec<Level>,
    /// The number of queues that each leaf stands for. They differ only in pieces beyond the depth of the
    /// tree, which the perfect clear cannot use.
    queues_per_leaf: u32,
    solved_queue_count: AtomicU32,
}

impl QueueTree {
    /// Builds the tree of the first `depth` pieces of a pattern's queues, with none solved.
    ///
    /// The depth may be one more than the queues are long. The extra piece is then [`END_OF_QUEUE`], which
    /// cannot be placed but can be swapped for the piece in hold.
    pub fn new(pattern: &Pattern, depth: usize) -> QueueTree {
        let slot_past_the_end = Slot { kinds: 1 << END_OF_QUEUE, earlier_draws: 0 };
        let mut levels = Vec::new();
        let mut prefix_count = 1;
        for slot in pattern.slots.iter().copied().chain([slot_past_the_end]).take(depth) {
            let solved_kinds = (0..prefix_count).map(|_| AtomicU8::new(0)).collect();
            levels.push(Level { slot, children_per_prefix: slot.choice_count(), solved_kinds });
            prefix_count *= slot.choice_count();
        }
        QueueTree {
            levels,
            queues_per_leaf: pattern.queue_count() / prefix_count,
            solved_queue_count: AtomicU32::new(0),
        }
    }

    pub fn root(&self) -> QueuePrefix {
        QueuePrefix { depth: 0, index: 0, next_kinds: self.levels[0].slot.kinds }
    }

    #[inline(always)]
    pub fn is_leaf(&self, prefix: QueuePrefix) -> bool {
        usize::from(prefix.depth) == self.levels.len()
    }

    /// Returns the prefix that is one piece of this kind longer.
    #[inline(always)]
    pub fn child(&self, prefix: QueuePrefix, kind: usize) -> QueuePrefix {
        let depth = usize::from(prefix.depth);
        let lower_kinds = (1 << kind) - 1;
        let earlier_siblings = (prefix.next_kinds & lower_kinds).count_ones();
        // If the next slot draws from the same set of kinds, this kind is no longer in it.
        let undrawn_kinds = prefix.next_kinds ^ (1 << kind);
        let next_kinds =
            self.levels.get(depth + 1).map_or(0, |level| level.slot.possible_kinds(undrawn_kinds));
        let index = prefix.index * self.levels[depth].children_per_prefix + earlier_siblings;
        QueuePrefix { depth: prefix.depth + 1, index, next_kinds }
    }

    /// Returns the set of next kinds that lead to an unsolved queue. The prefix must not be a leaf.
    #[inline(always)]
    pub fn unsolved_kinds(&self, prefix: QueuePrefix) -> u8 {
        prefix.next_kinds & !self.solved_kinds(prefix).load(Relaxed)
    }

    /// Returns whether every queue with this prefix is solved. The prefix must not be a leaf.
    #[inline(always)]
    pub fn is_solved(&self, prefix: QueuePrefix) -> bool {
        self.unsolved_kinds(prefix) == 0
    }

    /// Records that every queue is solved that has this prefix and then a piece of this kind. The record is
    /// atomic, so a shared reference is enough.
    pub fn mark_solved(&self, prefix: QueuePrefix, kind: usize) {
        let solved_before = self.solved_kinds(prefix).fetch_or(1 << kind, Relaxed);
        let is_newly_solved = (solved_before >> kind) & 1 == 0;
        // Queues are counted at their leaves, which are marked before the nodes above them.
        let is_child_a_leaf = usize::from(prefix.depth) + 1 == self.levels.len();
        if is_newly_solved && is_child_a_leaf {
            self.solved_queue_count.fetch_add(self.queues_per_leaf, Relaxed);
        }
    }

    #[inline(always)]
    fn solved_kinds(&self, prefix: QueuePrefix) -> &AtomicU8 {
        &self.levels[usize::from(prefix.depth)].solved_kinds[prefix.index as usize]
    }

    /// Returns for each kind an upper bound on how many pieces of it can come after this prefix.
    pub fn max_remaining_pieces(&self, prefix: QueuePrefix) -> KindCounts {
        let mut counts = KindCounts::default();
        for (distance, level) in self.levels[prefix.depth.into()..].iter().enumerate() {
            // Slots that draw from the same set bring each of its kinds at most once between them.
            let is_first_draw_from_set = distance == 0 || level.slot.earlier_draws == 0;
            if is_first_draw_from_set {
                for kind in set_bits(level.slot.kinds) {
                    counts[kind] += 1;
                }
            }
        }
        counts
    }

    pub fn solved_queue_count(&self) -> u32 {
        self.solved_queue_count.load(Relaxed)
    }

    /// Returns the index of the first of the queues that a leaf stands for.
    pub fn first_queue_index(&self, leaf: QueuePrefix) -> u32 {
        leaf.index * self.queues_per_leaf
    }

    /// Returns the indices of the first `max_count` queues that are not solved, in order.
    pub fn unsolved_queue_indices(&self, max_count: usize) -> Vec<u32> {
        let mut indices = Vec::new();
        let mut unvisited = vec![self.root()];
        while indices.len() < max_count
            && let Some(prefix) = unvisited.pop()
        {
            if self.is_leaf(prefix) {
                let first_index = self.first_queue_index(prefix);
                let leaf_indices = first_index..first_index + self.queues_per_leaf;
                indices.extend(leaf_indices.take(max_count - indices.len()));
            } else {
                // The children go on the stack in reverse, so that the first one is visited first.
                let kinds: Vec<usize> = set_bits(self.unsolved_kinds(prefix)).collect();
                unvisited.extend(kinds.into_iter().rev().map(|kind| self.child(prefix, kind)));
            }
        }
        indices
    }
}
