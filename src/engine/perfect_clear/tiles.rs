//! Tiles, the shapes that pieces take up in the field of a perfect clear (the rows to be cleared), and a fast
//! way to find those that fit.
//!
//! The solver draws a whole solution on the field as it was at the start, with every row still in place. If a
//! line is cleared before a piece is placed across it, that piece appears split in the drawing:
//!
//! ```text
//! row 2    . T .
//! row 1    - - -     a gap row, which is cleared before the T is placed
//! row 0    T T T
//! ```
//!
//! So a [`Tile`] is a piece in one orientation, spread over a particular choice of rows. The solver looks for
//! a *tiling*, a set of tiles that fills the field's empty cells, and for an order in which to play it.
//!
//! A field has at most 8 rows ([`MAX_HEIGHT`]), which count up from the floor. A *row mask* is a `u8` with
//! bit `y` for row `y`.

use std::array;

use super::bit_set::set_bits;
use super::field::{MAX_HEIGHT, piece_cells};
use crate::engine::{Placement, ShapeTable};
use crate::game::rules::RulesCache;
use crate::game::{PieceKind, Spin};

/// The width of the widest piece, in columns.
const MAX_TILE_WIDTH: usize = 4;
/// The most tiles in a [`TileBatch`], which uses one bit of a `u64` for each.
const MAX_BATCH_SIZE: usize = u64::BITS as usize;

/// A piece spread over certain rows. Its columns count from its own left edge, so it can be tried at any
/// column of the field.
pub struct Tile {
    /// The piece's kind and orientation. Its `y` is the lowest row in which the tile has a cell.
    pub placement: Placement,
    /// A row mask of the tile's cells in each of its columns, from left to right.
    pub columns: [u8; MAX_TILE_WIDTH],
    /// A row mask of the rows that split the tile. They must be cleared before the piece can be placed.
    pub gap_rows: u8,
    /// The unsplit piece in the bottom left corner of a field, with bit `10 * y + x` for each cell.
    pub unsplit_cells: u128,
    /// The order of line clears that the tile requires: each of its gap rows before each of its own rows.
    /// See [`row_pairs`] for the format.
    pub required_row_order: u64,
    /// The same pairs, each with its two rows swapped. This tile cannot be combined with one that requires
    /// any of these.
    pub conflicting_row_order: u64,
}

/// Returns a set of ordered pairs of rows, in which bit `8 * a + b` says that row `a` is cleared before row
/// `b`. It holds every pair of a row from the row mask `earlier_rows` with one from `later_rows`.
fn row_pairs(earlier_rows: u8, later_rows: u8) -> u64 {
    const BITS_PER_EARLIER_ROW: usize = MAX_HEIGHT as usize;
    let pairs_with_earlier_row = |row: usize| u64::from(later_rows) << (BITS_PER_EARLIER_ROW * row);
    set_bits(earlier_rows).map(pairs_with_earlier_row).sum()
}

impl Tile {
    /// Spreads a piece, given at the origin, over a row mask that has as many rows as the piece is high.
    fn new(shapes: &ShapeTable, piece: Placement, rows: u8) -> Tile {
        let row_numbers: Vec<usize> = set_bits(rows).collect();
        let mut columns = [0; MAX_TILE_WIDTH];
        for cell in shapes.shape(piece).cells {
            let field_row = row_numbers[cell.y as usize];
            columns[cell.x as usize] |= 1 << field_row;
        }
        let lowest_row = row_numbers[0];
        let highest_row = row_numbers[row_numbers.len() - 1];
        let spanned_rows: u8 = (lowest_row..=highest_row).map(|y| 1 << y).sum();
        let gap_rows = spanned_rows & !rows;
        Tile {
            placement: Placement { y: lowest_row as u8, ..piece },
            columns,
            gap_rows,
            unsplit_cells: piece_cells(shapes, piece),
            required_row_order: row_pairs(gap_rows, rows),
            conflicting_row_order: row_pairs(rows, gap_rows),
        }
    }

    /// Returns the row of the tile's *anchor*, which is the lowest cell of its leftmost column.
    fn anchor_row(&self) -> usize {
        self.columns[0].trailing_zeros() as usize
    }

    /// Returns whether the tile's cells in its column `x` all lie in the row mask `empty_cells`.
    fn has_room(&self, x: usize, empty_cells: u8) -> bool {
        self.columns[x] & !empty_cells == 0
    }

    /// Returns whether the tile's kind is in `kinds`, which has a bit per kind.
    fn is_one_of(&self, kinds: u8) -> bool {
        let kind_bit = 1 << self.placement.kind as u8;
        kinds & kind_bit != 0
    }
}

/// Up to 64 tiles, with lookup tables that test them all at once. In those, a `u64` is a set of the tiles.
pub struct TileBatch {
    pub tiles: Vec<Tile>,
    /// For each column of a tile, and each row mask of empty cells: the tiles that have room in that column.
    tiles_by_empty_cells: [Vec<u64>; MAX_TILE_WIDTH],
    /// For each set of piece kinds, with a bit per kind: the tiles of those kinds.
    tiles_by_kinds: Vec<u64>,
}

impl TileBatch {
    fn new(tiles: Vec<Tile>, field_height: u32) -> TileBatch {
        let tiles_by_empty_cells = array::from_fn(|x| {
            let tiles_with_room =
                |empty_cells: u8| set_of_tiles_where(&tiles, |tile| tile.has_room(x, empty_cells));
            all_masks(field_height).map(tiles_with_room).collect()
        });
        let tiles_of_kinds = |kinds: u8| set_of_tiles_where(&tiles, |tile| tile.is_one_of(kinds));
        let tiles_by_kinds = all_masks(PieceKind::ALL.len() as u32).map(tiles_of_kinds).collect();
        TileBatch { tiles, tiles_by_empty_cells, tiles_by_kinds }
    }

    /// Returns the set of tiles that are of one of the `kinds` and lie wholly on empty cells. `empty_cells`
    /// has a row mask for each column, starting with the one in which the tiles would start.
    #[inline(always)]
    pub fn fitting_tiles(&self, empty_cells: [u8; MAX_TILE_WIDTH], kinds: u8) -> u64 {
        (0..MAX_TILE_WIDTH).fold(self.tiles_by_kinds[usize::from(kinds)], |tiles, x| {
            tiles & self.tiles_by_empty_cells[x][usize::from(empty_cells[x])]
        })
    }
}

/// Returns the set of the tiles that satisfy `predicate`, with bit `i` for `tiles[i]`.
fn set_of_tiles_where(tiles: &[Tile], predicate: impl Fn(&Tile) -> bool) -> u64 {
    tiles.iter().rfold(0, |set, tile| (set << 1) | u64::from(predicate(tile)))
}

/// Returns every value that the lowest `bit_count` bits of a byte can have, in increasing order.
fn all_masks(bit_count: u32) -> impl Iterator<Item = u8> {
    0..=u8::MAX >> (u8::BITS - bit_count)
}

/// Returns all tiles for a field of this height, grouped by the row of their anchor (the lowest cell of their
/// leftmost column). They are built once for each height and rule set.
pub fn tiles_by_anchor_row(shapes: &ShapeTable, field_height: u32) -> &'static [Vec<TileBatch>] {
    static CACHE_BY_HEIGHT: [RulesCache<Vec<Vec<TileBatch>>>; MAX_HEIGHT as usize + 1] =
        [const { RulesCache::new() }; _];
    CACHE_BY_HEIGHT[field_height as usize].get_or_init(shapes.rules, || {
        let mut by_anchor_row: Vec<Vec<Tile>> = (0..field_height).map(|_| Vec::new()).collect();
        for tile in all_tiles(shapes, field_height) {
            by_anchor_row[tile.anchor_row()].push(tile);
        }
        by_anchor_row.into_iter().map(|tiles| sort_into_batches(tiles, field_height)).collect()
    })
}

fn all_tiles(shapes: &ShapeTable, field_height: u32) -> Vec<Tile> {
    let mut tiles = Vec::new();
    for kind in PieceKind::ALL {
        for orientation in 0..shapes.movement(kind).distinct_orientations as u8 {
            let piece = Placement { kind, orientation, x: 0, y: 0, spin: Spin::None };
            let piece_height = u32::from(shapes.shape(piece).height);
            for rows in all_masks(field_height).filter(|rows| rows.count_ones() == piece_height) {
                tiles.push(Tile::new(shapes, piece, rows));
            }
        }
    }
    tiles
}

/// Sorts tiles into the order in which the solver tries them, and divides them into batches.
///
/// The tiles with the fewest gap rows come first, and among those the flattest. They put the fewest demands
/// on the order of the pieces, so tilings made of them are the likeliest to be playable with a given queue.
/// The sorting decides which solution is found first and how soon, but not which queues are solvable.
fn sort_into_batches(mut tiles: Vec<Tile>, field_height: u32) -> Vec<TileBatch> {
    tiles.sort_by_key(|tile| {
        // Higher rows have higher bits, so this is smaller for a flatter piece.
        let highest_cell_bit = tile.unsplit_cells.ilog2();
        (tile.gap_rows.count_ones(), highest_cell_bit)
    });
    let mut batches = Vec::new();
    while !tiles.is_empty() {
        let batch_size = tiles.len().min(MAX_BATCH_SIZE);
        batches.push(TileBatch::new(tiles.drain(..batch_size).collect(), field_height));
    }
    batches
}
