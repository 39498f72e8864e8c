//! Finds the queues that can build a tiling, which is a division of a perfect clear's *field*, the rows to be
//! cleared, into piece shapes.
//!
//! A tiling says where each piece goes, but not when. One of its shapes, or *tiles*, can be placed next if
//!
//! - its *gap rows*, which run between its cells and split it, have been cleared,
//! - it rests on the floor or on a block, and
//! - the piece can be steered there.
//!
//! All of that depends only on which tiles are in place, not on the order in which they came. So it is worked
//! out once for each set of tiles, when it is first needed, and remembered in a [`Stage`].
//!
//! The queues to be tried are in a [`QueueTree`], which has a node for each *prefix*, or first few pieces,
//! and a leaf for each whole queue. A queue is *solved* once it is known to build some tiling.
//!
//! The search walks that tree depth first, so that queues with the same prefix share the work. Hold, and
//! tiles of the same kind, give the player choices. The search therefore keeps a list of every [`PlayState`]
//! that the pieces so far can lead to. For a tiling of a J and an L that rests on it, and the queue L, J:
//!
//! ```text
//! next piece    states after it
//! L             nothing placed, L held
//! J             J placed, L held          (the L has no support yet, so it cannot be placed instead)
//! end of queue  J and L placed
//! ```
//!
//! A branch is abandoned when its list is empty. A leaf that is reached has all tiles placed, and is solved.
//!
//! A set of tiles is a `u16` with a bit for each. A piece kind is an index into the list of all kinds. One
//! further index, [`EMPTY_HOLD`], stands for no piece. It has no tiles, and so is never placed. It also marks
//! the end of a queue: swapping it into hold brings out the last piece, so that this can be placed.

use super::bit_set::set_bits;
use super::field::{CELLS_PER_ROW, Field};
use super::queue_tree::{EMPTY_HOLD, KIND_INDEX_COUNT, QueuePrefix, QueueTree};
use super::tiler::PositionedTile;
use crate::engine::{Placement, ShapeTable, merge_cleared_row_masks};

/// The most pieces in a tiling. The table of stages has an entry for every subset of them.
pub const MAX_TILED_PIECES: usize = 10;

/// What is known about the field when a certain set of tiles is in place.
#[derive(Clone, Copy, Default)]
struct Stage {
    /// The field with those tiles, and without the lines that they have cleared.
    field: Field,
    /// Those lines, with bit `y` for row `y` of the original field.
    cleared_rows: u8,
    /// The tiles that have been tested as the next one to place.
    tested_tiles: u16,
    /// The tested tiles that can be placed next.
    placeable_tiles: u16,
    /// The tiling that this entry is about. Entries of earlier tilings are overwritten when they are needed,
    /// which saves clearing the whole table each time.
    tiling_id: u64,
}

/// One outcome of playing the pieces of a prefix.
#[derive(Clone, Copy)]
struct PlayState {
    placed_tiles: u16,
    held_kind: u8,
    /// The index in [`BuildOrderSearch::states`] of the state one piece earlier.
    parent_index: u32,
}

/// A queue, and the moves with which it clears the field.
pub struct SolvedQueue {
    /// The queue's leaf in the [`QueueTree`].
    pub leaf: QueuePrefix,
    pub placements: Vec<Placement>,
}

/// The search, with buffers that are reused for all tilings of one field.
pub struct BuildOrderSearch<'a> {
    shapes: &'a ShapeTable,
    queues: &'a QueueTree,
    uses_hold: bool,
    field: Field,
    /// The current tiling.
    tiles: Vec<PositionedTile>,
    /// For each kind, the set of its tiles in the current tiling.
    tiles_by_kind: [u16; KIND_INDEX_COUNT],
    /// The number of tilings so far, which identifies the current one.
    tiling_id: u64,
    /// The stages, indexed by the set of tiles that are in place.
    stages: Vec<Stage>,
    /// A stack of the lists of states for each prefix from the start of the walk to the current one.
    states: Vec<PlayState>,
    /// Space for the output of the move generator.
    placement_buffer: Vec<Placement>,
    /// The first queue that this search has solved, with any tiling.
    pub first_solved: Option<SolvedQueue>,
}

impl<'a> BuildOrderSearch<'a> {
    pub fn new(
        shapes: &'a ShapeTable,
        queues: &'a QueueTree,
        uses_hold: bool,
        field: Field,
    ) -> BuildOrderSearch<'a> {
        BuildOrderSearch {
            shapes,
            queues,
            uses_hold,
            field,
            tiles: Vec::new(),
            tiles_by_kind: Default::default(),
            tiling_id: 0,
            stages: vec![Stage::default(); 1 << field.pieces_needed()],
            states: Vec::new(),
            placement_buffer: Vec::new(),
            first_solved: None,
        }
    }

    /// Marks as solved each queue that can build a tiling from the pieces after `prefix`, starting with
    /// `held_kind` in hold.
    ///
    /// The pieces of `prefix` have been played before this search, so apart from the one in hold they are
    /// already part of the field. The prefix is usually empty. But if a perfect clear takes too many pieces
    /// to tile at once, the solver first tries every placement of the first few, and tiles only what remains.
    pub fn solve_queues_with(&mut self, tiling: &[PositionedTile], prefix: QueuePrefix, held_kind: usize) {
        self.tiles_by_kind = Default::default();
        self.tiling_id += 1;
        for (tile_index, positioned) in tiling.iter().enumerate() {
            let kind = positioned.tile.placement.kind as usize;
            self.tiles_by_kind[kind] |= 1 << tile_index;
        }
        tiling.clone_into(&mut self.tiles);
        self.stages[0] = Stage { field: self.field, tiling_id: self.tiling_id, ..Stage::default() };
        self.states.clear();
        self.states.push(PlayState { placed_tiles: 0, held_kind: held_kind as u8, parent_index: 0 });
        let states_start = 0;
        self.walk(prefix, states_start);
    }

    /// Searches the unsolved queues with this prefix. Its states are those from `states_start` to the top of
    /// the stack, and the stack is the same again afterwards.
    fn walk(&mut self, prefix: QueuePrefix, states_start: usize) {
        let child_states_start = self.states.len();
        // These are the kinds that come next in at least one unsolved queue.
        for kind in set_bits(self.queues.unsolved_kinds(prefix)) {
            for parent_index in states_start..child_states_start {
                self.push_states_after_piece(parent_index, kind, child_states_start);
            }
            let can_continue = self.states.len() > child_states_start;
            if can_continue {
                let child = self.queues.child(prefix, kind);
                if !self.queues.is_leaf(child) {
                    self.walk(child, child_states_start);
                } else if self.first_solved.is_none() {
                    let placements = self.placements_leading_to(child_states_start);
                    self.first_solved = Some(SolvedQueue { leaf: child, placements });
                }
                if self.queues.is_leaf(child) || self.queues.is_solved(child) {
                    // This marks every queue in which `kind` follows `prefix`. The tree is shared between
                    // threads and stores its marks in atomics, so it need not be mutable.
                    self.queues.mark_solved(prefix, kind);
                }
                self.states.truncate(child_states_start);
            }
        }
    }

    /// Pushes the states that can follow the one at `parent_index` when a piece of this kind comes from the
    /// queue. The new list of states begins at `list_start`.
    #[inline(always)]
    fn push_states_after_piece(&mut self, parent_index: usize, kind: usize, list_start: usize) {
        let held_kind = usize::from(self.states[parent_index].held_kind);
        if self.uses_hold && held_kind == EMPTY_HOLD {
            // The very first piece always goes into hold. That loses no option, since it can come straight
            // out.
            self.states.push(PlayState {
                placed_tiles: 0,
                held_kind: kind as u8,
                parent_index: parent_index as u32,
            });
            return;
        }
        self.push_states_after_placing(parent_index, kind, held_kind, list_start);
        if self.uses_hold && held_kind != kind {
            // Swapping places the held piece, and keeps the new one.
            self.push_states_after_placing(parent_index, held_kind, kind, list_start);
        }
    }

    /// Pushes a state for each tile of `placed_kind` that can be placed next, unless the list that begins at
    /// `list_start` has that state already.
    #[inline(always)]
    fn push_states_after_placing(
        &mut self,
        parent_index: usize,
        placed_kind: usize,
        held_kind: usize,
        list_start: usize,
    ) {
        let tiles_before = self.states[parent_index].placed_tiles;
        let candidate_tiles = self.tiles_by_kind[placed_kind] & !tiles_before;
        let untested_tiles = candidate_tiles & !self.stage(tiles_before).tested_tiles;
        for tile_index in set_bits(untested_tiles) {
            self.test_tile(tiles_before, tile_index);
        }
        let placeable_tiles = candidate_tiles & self.stage(tiles_before).placeable_tiles;
        for tile_index in set_bits(placeable_tiles) {
            let placed_tiles = tiles_before | (1 << tile_index);
            // States of one prefix with the same tiles have the same piece left over in hold.
            let is_new = self.states[list_start..].iter().all(|state| state.placed_tiles != placed_tiles);
            if is_new {
                self.states.push(PlayState {
                    placed_tiles,
                    held_kind: held_kind as u8,
                    parent_index: parent_index as u32,
                });
            }
        }
    }

    /// Records whether a tile can be placed once `placed_tiles` are in place. If so, it also sets up the
    /// stage that follows.
    fn test_tile(&mut self, placed_tiles: u16, tile_index: usize) {
        self.stage_mut(placed_tiles).tested_tiles |= 1 << tile_index;
        let Stage { field, cleared_rows, .. } = *self.stage(placed_tiles);
        let tile = self.tiles[tile_index].tile;
        let placement = self.placement_for_tile(placed_tiles, tile_index);
        // A set of cells has one bit for each, row by row from the bottom left of the field. The tile's
        // `unsplit_cells` are its shape without the gap rows, placed in that corner.
        let bit_offset = CELLS_PER_ROW as u8 * placement.y + placement.x;
        let cells = tile.unsplit_cells << bit_offset;

        let is_still_split = tile.gap_rows & !cleared_rows != 0;
        if is_still_split || !field.can_support(cells) {
            return;
        }
        // A piece with nothing above it can be dropped straight in, which saves running the move generator.
        let is_under_overhang = field.cells_under_blocks() & cells != 0;
        if is_under_overhang {
            field.list_placements(self.shapes, placement.kind, &mut self.placement_buffer);
            if !self.placement_buffer.contains(&placement) {
                return;
            }
        }
        self.stage_mut(placed_tiles).placeable_tiles |= 1 << tile_index;

        let tiling_id = self.tiling_id;
        let next_stage = self.stage_mut(placed_tiles | (1 << tile_index));
        if next_stage.tiling_id != tiling_id {
            let filled = field.fill(cells);
            // The new clears are numbered as rows of the current field. Merging renumbers them as original
            // rows.
            let all_cleared_rows = merge_cleared_row_masks(cleared_rows.into(), filled.cleared_rows.into());
            *next_stage = Stage {
                field: filled.field,
                cleared_rows: all_cleared_rows as u8,
                tested_tiles: 0,
                placeable_tiles: 0,
                tiling_id,
            };
        }
    }

    /// Returns where the piece for a tile locks once `placed_tiles` are in place. That is lower than the tile
    /// by the number of lines that have been cleared under it.
    fn placement_for_tile(&self, placed_tiles: u16, tile_index: usize) -> Placement {
        let PositionedTile { tile, x } = self.tiles[tile_index];
        let rows_below = (1 << tile.placement.y) - 1;
        let cleared_rows_below = self.stage(placed_tiles).cleared_rows & rows_below;
        let lines_cleared_below = cleared_rows_below.count_ones() as u8;
        Placement { x, y: tile.placement.y - lines_cleared_below, ..tile.placement }
    }

    /// Returns the moves that led to the state at `state_index`, in the order in which they were played.
    fn placements_leading_to(&self, state_index: usize) -> Vec<Placement> {
        let mut placements = Vec::new();
        let mut state = self.states[state_index];
        while state.placed_tiles != 0 {
            let parent = self.states[state.parent_index as usize];
            let newest_tile_bit = state.placed_tiles ^ parent.placed_tiles;
            let newest_tile_index = newest_tile_bit.trailing_zeros() as usize;
            placements.push(self.placement_for_tile(parent.placed_tiles, newest_tile_index));
            state = parent;
        }
        placements.reverse();
        placements
    }

    #[inline(always)]
    fn stage(&self, placed_tiles: u16) -> &Stage {
        &self.stages[usize::from(placed_tiles)]
    }

    #[inline(always)]
    fn stage_mut(&mut self, placed_tiles: u16) -> &mut Stage {
        &mut self.stages[usize::from(placed_tiles)]
    }
}
