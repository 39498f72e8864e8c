//! Lists the tilings of a perfect clear's field: the ways to cover its empty cells exactly with tiles.
//!
//! A [`Tile`] is the shape that one piece takes up, which earlier line clears may have split. The search is a
//! depth-first exact cover. It always covers the *anchor* next, which is the lowest empty cell of the
//! leftmost column that has one. Only a tile whose own first cell in that order lands there can cover it, so
//! each tiling comes up exactly once.
//!
//! ```text
//! X . . . .      X a . . .      X Z Z a .
//! X . . . .  ->  X J . . .  ->  X J Z Z .      a marks the anchor
//! X a . . .      X J J J .      X J J J .
//! ```
//!
//! Two tests cut the search short. Some unsolved queue must offer all the pieces used so far, and the tiles
//! must not require two rows to each be cleared before the other.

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
pub struct PlacedTile {
    pub tile: &'static Tile,
    /// The leftmost column that it covers.
    pub x: u8,
}

/// What the tiles of a partial tiling mean for the rest of it.
#[derive(Clone, Copy)]
pub struct TilingState {
    /// The cells that are still to be covered, in the layout of [`Field::empty_cells_by_column`].
    empty_cells: u128,
    /// The pieces that have been used, as the [`PieceSupply`] numbers them.
    used_pieces: usize,
    /// The union of the tiles' [`Tile::required_row_order`].
    required_row_order: u64,
}

impl TilingState {
    /// Returns the state before any tile has been placed.
    pub fn new(field: Field) -> TilingState {
        TilingState {
            empty_cells: field.empty_cells_by_column(),
            used_pieces: NO_PIECES_USED,
            required_row_order: 0,
        }
    }
}

pub struct Tiler<'a> {
    tiles_by_anchor_row: &'static [Vec<TileBatch>],
    supply: &'a PieceSupply,
    /// The tiles of the current partial tiling. A caller may set them to resume from a state that it has
    /// saved.
    pub placed_tiles: Vec<PlacedTile>,
}

impl<'a> Tiler<'a> {
    pub fn new(shapes: &ShapeTable, field: Field, supply: &'a PieceSupply) -> Tiler<'a> {
        Tiler {
            tiles_by_anchor_row: tiles_by_anchor_row(shapes, field.height),
            supply,
            placed_tiles: Vec::new(),
        }
    }

    /// Calls `visit` for each way to add `tile_count` more tiles, until it returns a break. It gets all the
    /// tiles that have been placed, and the state after them.
    pub fn for_each_extension(
        &mut self,
        state: TilingState,
        tile_count: usize,
        visit: &mut impl FnMut(&[PlacedTile], TilingState) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if tile_count == 0 {
            return visit(&self.placed_tiles, state);
        }
        let anchor = state.empty_cells.trailing_zeros();
        let anchor_x = anchor / BITS_PER_COLUMN;
        let anchor_y = anchor % BITS_PER_COLUMN;
        // These are the four columns from the anchor on. Any past the right wall have no empty cells.
        let nearby_empty_cells = ((state.empty_cells >> (anchor_x * BITS_PER_COLUMN)) as u32).to_le_bytes();

        for batch in &self.tiles_by_anchor_row[anchor_y as usize] {
            let available_kinds = self.supply.available_kinds(state.used_pieces);
            for tile_index in set_bits(batch.fitting_tiles(nearby_empty_cells, available_kinds)) {
                let tile = &batch.tiles[tile_index];
                if state.required_row_order & tile.conflicting_row_order != 0 {
                    continue;
                }
                let tile_cells = u128::from(u32::from_le_bytes(tile.columns)) << (anchor_x * BITS_PER_COLUMN);
                let next_state = TilingState {
                    empty_cells: state.empty_cells ^ tile_cells,
                    used_pieces: self.supply.add_piece(state.used_pieces, tile.placement.kind),
                    required_row_order: state.required_row_order | tile.required_row_order,
                };
                self.placed_tiles.push(PlacedTile { tile, x: anchor_x as u8 });
                let flow = self.for_each_extension(next_state, tile_count - 1, visit);
                self.placed_tiles.pop();
                flow?;
            }
        }
        ControlFlow::Continue(())
    }
}
