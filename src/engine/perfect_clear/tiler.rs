//! Lists the tilings of a perfect clear's field, the rows to be cleared: the ways to cover its empty cells
//! exactly with tiles.
//!
//! A [`Tile`] is the cells that one piece takes up in the field as it was at the start, with every row in
//! place. If a piece is placed across a row that has already been cleared, its tile has a gap there. Such a
//! tile requires the gap's row to be cleared before its own rows.
//!
//! The search is a depth-first exact cover. It always covers the *anchor* next, which is the lowest empty
//! cell of the leftmost column that has one. A tile can only cover it with the lowest cell of its own
//! leftmost column, so each tiling comes up exactly once.
//!
//! ```text
//! X . . . .      X a . . .      X Z Z a .
//! X . . . .  ->  X J . . .  ->  X J Z Z .      a marks the anchor
//! X a . . .      X J J J .      X J J J .
//! ```
//!
//! The solver works on many queues of pieces at once. A partial tiling is abandoned unless some queue that
//! has no solution yet contains all of its pieces, which the [`PieceSupply`] knows. It is also abandoned if
//! its tiles require two rows to each be cleared before the other.

use std::ops::ControlFlow;

use super::bit_set::set_bits;
use super::field::{Field, MAX_HEIGHT};
use super::piece_supply::{NO_PIECES_USED, PieceSupply};
use super::tiles::{Tile, TileBatch, tiles_by_anchor_row};
use crate::engine::ShapeTable;

/// The number of bits for each column in [`TilingState::empty_cells`].
const BITS_PER_COLUMN: u32 = MAX_HEIGHT;

/// A tile at its position in a tiling.
#[derive(Clone, Copy)]
pub struct PositionedTile {
    pub tile: &'static Tile,
    /// The leftmost column that it covers.
    pub x: u8,
}

/// What the tiles of a partial tiling mean for the rest of it.
#[derive(Clone, Copy)]
pub struct TilingState {
    /// The cells that are still to be covered, with a byte for each column and a bit for each row.
    empty_cells: u128,
    /// How many pieces of each kind have been used. The [`PieceSupply`] packs those counts into one number.
    used_pieces: usize,
    /// The pairs of rows of which the first must be cleared before the second, with a bit for each pair. It
    /// is the union of the tiles' [`Tile::required_row_order`].
    required_row_order: u64,
}

impl TilingState {
    /// Returns the state before any tile has been added.
    pub fn new(field: Field) -> TilingState {
        TilingState {
            empty_cells: field.empty_cells_by_column(),
            used_pieces: NO_PIECES_USED,
            required_row_order: 0,
        }
    }
}

/// The search for the tilings of one field.
pub struct Tiler<'a> {
    /// For each row, the tiles that can cover an anchor there. They are grouped in batches, each of which
    /// can tell with a few bitwise operations which of its tiles fit.
    tiles_by_anchor_row: &'static [Vec<TileBatch>],
    supply: &'a PieceSupply,
    /// The tiles that have been added so far. A caller may set them to resume from a state that it has saved.
    pub partial_tiling: Vec<PositionedTile>,
}

impl<'a> Tiler<'a> {
    pub fn new(shapes: &ShapeTable, field: Field, supply: &'a PieceSupply) -> Tiler<'a> {
        Tiler {
            tiles_by_anchor_row: tiles_by_anchor_row(shapes, field.height),
            supply,
            partial_tiling: Vec::new(),
        }
    }

    /// Calls `visit` for each way to add `tile_count` more tiles, until it returns a break. It gets all the
    /// tiles that have been added, and the state after them.
    pub fn for_each_extension(
        &mut self,
        state: TilingState,
        tile_count: usize,
        visit: &mut impl FnMut(&[PositionedTile], TilingState) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if tile_count == 0 {
            return visit(&self.partial_tiling, state);
        }
        let anchor = state.empty_cells.trailing_zeros();
        let anchor_x = anchor / BITS_PER_COLUMN;
        let anchor_y = anchor % BITS_PER_COLUMN;
        let anchor_column_offset = anchor_x * BITS_PER_COLUMN;
        // These are the four columns from the anchor on. Any past the right wall have no empty cells.
        let four_columns = (state.empty_cells >> anchor_column_offset) as u32;
        let nearby_empty_cells = four_columns.to_le_bytes();

        for batch in &self.tiles_by_anchor_row[anchor_y as usize] {
            let available_kinds = self.supply.available_kinds(state.used_pieces);
            for tile_index in set_bits(batch.fitting_tiles(nearby_empty_cells, available_kinds)) {
                let tile = &batch.tiles[tile_index];
                let contradicts_row_order = state.required_row_order & tile.conflicting_row_order != 0;
                if contradicts_row_order {
                    continue;
                }
                let cells_at_left_wall = u32::from_le_bytes(tile.columns);
                let tile_cells = u128::from(cells_at_left_wall) << anchor_column_offset;
                let next_state = TilingState {
                    empty_cells: state.empty_cells ^ tile_cells,
                    used_pieces: self.supply.add_piece(state.used_pieces, tile.placement.kind),
                    required_row_order: state.required_row_order | tile.required_row_order,
                };
                self.partial_tiling.push(PositionedTile { tile, x: anchor_x as u8 });
                let flow = self.for_each_extension(next_state, tile_count - 1, visit);
                self.partial_tiling.pop();
                flow?;
            }
        }
        ControlFlow::Continue(())
    }
}
