//! Which queues can build one tiling. It walks the tree of the unsolved ones, so those that begin alike share the work.

use super::field::Field;
use super::pattern::bits;
use super::queues::{Branch, NO_PIECE, Queues};
use super::tiler::Laid;
use crate::engine::bits::ROW_BITS;
use crate::engine::{Placement, Shapes, rows_gone};

/// Each set of a tiling's pieces has an entry in a table.
pub const MOST_TILES: usize = 10;

/// The field with some set of the tiles in it. Sets of tiles are bits.
#[derive(Clone, Copy, Default)]
struct PartlyBuilt {
    field: Field,
    /// The rows of the tiling that have gone.
    gone: u8,
    /// The tiles that have been tried as the next, and those of them that can be.
    tried: u16,
    possible: u16,
    /// Which tiling all this holds for.
    tiling: u64,
}

/// One way to have played the pieces so far.
#[derive(Clone, Copy)]
struct PlayOrder {
    placed: u16,
    held: u8,
    /// The way of which it is the next step.
    from: u32,
}

/// A queue by its branch, and how it clears the field.
pub struct Found {
    pub branch: Branch,
    pub placements: Vec<Placement>,
}

pub struct Builder<'a> {
    shapes: &'a Shapes,
    queues: &'a Queues,
    uses_hold: bool,
    field: Field,
    laid: Vec<Laid>,
    /// The tiles of each kind.
    of_kind: [u16; NO_PIECE + 1],
    tiling: u64,
    stages: Vec<PartlyBuilt>,
    /// Those of each branch on the way from the root, one after the other.
    ways: Vec<PlayOrder>,
    places: Vec<Placement>,
    pub first_found: Option<Found>,
}

impl<'a> Builder<'a> {
    pub fn new(shapes: &'a Shapes, queues: &'a Queues, uses_hold: bool, field: Field) -> Builder<'a> {
        let stages = vec![PartlyBuilt::default(); 1 << field.pieces_needed()];
        Builder {
            shapes,
            queues,
            uses_hold,
            field,
            laid: Vec::new(),
            of_kind: Default::default(),
            tiling: 0,
            stages,
            ways: Vec::new(),
            places: Vec::new(),
            first_found: None,
        }
    }

    /// Settles the queues of a branch that can build a tiling.
    pub fn build(&mut self, laid: &[Laid], branch: Branch, held: usize) {
        self.of_kind = Default::default();
        self.tiling += 1;
        for (number, Laid { tile, .. }) in laid.iter().enumerate() {
            self.of_kind[tile.placement.kind as usize] |= 1 << number;
        }
        laid.clone_into(&mut self.laid);
        self.stages[0] = PartlyBuilt { field: self.field, tiling: self.tiling, ..PartlyBuilt::default() };
        self.ways.clear();
        self.ways.push(PlayOrder { placed: 0, held: held as u8, from: 0 });
        self.walk(branch, 0);
    }

    /// The branch's ways are those from `first` on.
    fn walk(&mut self, branch: Branch, first: usize) {
        let end = self.ways.len();
        for kind in bits(self.queues.open(branch)) {
            for from in first..end {
                let held = usize::from(self.ways[from].held);
                if self.uses_hold && held == NO_PIECE {
                    self.ways.push(PlayOrder { placed: 0, held: kind as u8, from: from as u32 });
                    continue;
                }
                self.play(from, kind, held, end);
                if self.uses_hold && held != kind {
                    self.play(from, held, kind, end);
                }
            }
            if self.ways.len() > end {
                let child = self.queues.child(branch, kind);
                if !self.queues.is_leaf(child) {
                    self.walk(child, end);
                } else if self.first_found.is_none() {
                    self.first_found = Some(Found { branch: child, placements: self.placements(end) });
                }
                if self.queues.is_leaf(child) || self.queues.open(child) == 0 {
                    self.queues.settle(branch, kind);
                }
                self.ways.truncate(end);
            }
        }
    }

    /// Adds a way for each tile of a kind that can come next, unless it is among those from `first` on.
    #[inline(always)]
    fn play(&mut self, from: usize, kind: usize, held: usize, first: usize) {
        let before = self.ways[from].placed;
        let (stage, wanted) = (&self.stages[usize::from(before)], self.of_kind[kind] & !before);
        for tile in bits(wanted & !stage.tried) {
            self.try_tile(before, tile);
        }
        for tile in bits(wanted & self.stages[usize::from(before)].possible) {
            let placed = before | 1 << tile;
            if self.ways[first..].iter().all(|way| way.placed != placed) {
                self.ways.push(PlayOrder { placed, held: held as u8, from: from as u32 });
            }
        }
    }

    fn placement(&self, placed: u16, tile: usize) -> Placement {
        let Laid { tile, x } = self.laid[tile];
        let gone_below = self.stages[usize::from(placed)].gone & ((1 << tile.placement.y) - 1);
        Placement { x, y: tile.placement.y - gone_below.count_ones() as u8, ..tile.placement }
    }

    /// Finds out whether a tile can come next, and if so what stage follows.
    fn try_tile(&mut self, placed: u16, number: usize) {
        self.stages[usize::from(placed)].tried |= 1 << number;
        let (PartlyBuilt { field, gone, .. }, tile) =
            (self.stages[usize::from(placed)], self.laid[number].tile);
        let placement = self.placement(placed, number);
        let cells = tile.cells << (ROW_BITS as u8 * placement.y + placement.x);
        if tile.gaps & !gone != 0 || !field.carries(cells) {
            return;
        }
        if field.shadow() & cells != 0 {
            field.list_places(self.shapes, placement.kind, &mut self.places);
            if !self.places.contains(&placement) {
                return;
            }
        }
        self.stages[usize::from(placed)].possible |= 1 << number;
        let next = &mut self.stages[usize::from(placed | 1 << number)];
        if next.tiling != self.tiling {
            let (field, full) = field.with(cells);
            let gone = rows_gone(gone.into(), full.into()) as u8;
            *next = PartlyBuilt { field, gone, tiling: self.tiling, tried: 0, possible: 0 };
        }
    }

    /// The steps that led to a way, in order.
    fn placements(&self, last: usize) -> Vec<Placement> {
        let (mut placements, mut way) = (Vec::new(), self.ways[last]);
        while way.placed != 0 {
            let before = self.ways[way.from as usize];
            placements.insert(
                0,
                self.placement(before.placed, (way.placed ^ before.placed).trailing_zeros() as usize),
            );
            way = before;
        }
        placements
    }
}
