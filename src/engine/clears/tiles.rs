//! The shapes that pieces leave in the rows of a clear. Rows that go before a piece comes may split it.

use std::array::from_fn;

use super::field::{MAX_HEIGHT, cells_of};
use super::pattern::bits;
use crate::engine::{Placement, Shapes};
use crate::game::rules::RulesCache;
use crate::game::{Kind, Spin};

const HEIGHTS: usize = MAX_HEIGHT as usize + 1;

/// It starts in column 0.
pub struct Imprint {
    /// Its row is the lowest that it has a cell in.
    pub placement: Placement,
    /// Its cells in each of four columns, a bit a row.
    pub columns: [u8; 4],
    /// The rows that split it, and so must go first.
    pub gaps: u8,
    /// The whole piece on the floor, as a field holds it.
    pub cells: u128,
    /// Pairs of rows, a bit each: those of which the first goes before the second, and the same pairs turned round.
    pub needs: u64,
    pub rules_out: u64,
}

/// Up to 64 tiles, of which those that fit are found all at once.
pub struct Batch {
    pub tiles: Vec<Imprint>,
    /// For each of four columns, by its empty cells: the tiles that have room there, as bits.
    with_room: [Vec<u64>; 4],
    /// By a set of kinds.
    of_kinds: Vec<u64>,
}

fn pairs(first: u8, second: u8) -> u64 {
    bits(first).map(|row| u64::from(second) << (MAX_HEIGHT as usize * row)).sum()
}

impl Imprint {
    /// A piece that is spread over these rows.
    fn new(shapes: &Shapes, piece: Placement, rows: u8) -> Imprint {
        let (ys, mut columns) = (Vec::from_iter(bits(rows)), [0; 4]);
        for cell in shapes.shape(piece).cells {
            columns[cell.x as usize] |= 1 << ys[cell.y as usize];
        }
        let gaps = (ys[0]..ys[ys.len() - 1]).map(|y| 1 << y).sum::<u8>() & !rows;
        let (placement, cells) = (Placement { y: ys[0] as u8, ..piece }, cells_of(shapes, piece));
        Imprint { placement, columns, gaps, cells, needs: pairs(gaps, rows), rules_out: pairs(rows, gaps) }
    }
}

impl Batch {
    fn new(tiles: Vec<Imprint>, height: u32) -> Batch {
        let those = |holds: &dyn Fn(&Imprint) -> bool| {
            tiles.iter().rfold(0, |set, tile| set << 1 | u64::from(holds(tile)))
        };
        let sets = |bits: u32| 0..=u8::MAX >> (u8::BITS - bits);
        let with_room =
            from_fn(|x| sets(height).map(|empty| those(&|tile| tile.columns[x] & !empty == 0)).collect());
        let of_kinds = sets(Kind::ALL.len() as u32)
            .map(|kinds| those(&|tile| kinds >> tile.placement.kind as u8 & 1 == 1))
            .collect();
        Batch { tiles, with_room, of_kinds }
    }

    /// The tiles of some kinds that have room in four columns, as bits.
    #[inline(always)]
    pub fn fitting(&self, empty: [u8; 4], kinds: u8) -> u64 {
        (0..4).fold(self.of_kinds[usize::from(kinds)], |tiles, x| {
            tiles & self.with_room[x][usize::from(empty[x])]
        })
    }
}

/// For each row of a clear, the tiles whose first column starts there. The least split come first: they are the likeliest to be built.
pub fn batches(shapes: &Shapes, height: u32) -> &'static [Vec<Batch>] {
    static BY_HEIGHT: [RulesCache<Vec<Vec<Batch>>>; HEIGHTS] = [const { RulesCache::new() }; _];
    BY_HEIGHT[height as usize].get_or_init(shapes.rules, || {
        let mut by_row = Vec::from_iter((0..height).map(|_| Vec::new()));
        for kind in Kind::ALL {
            for orientation in 0..shapes.motion(kind).distinct as u8 {
                let piece = Placement { kind, orientation, x: 0, y: 0, spin: Spin::None };
                let suits = |rows: &u8| rows.count_ones() == u32::from(shapes.shape(piece).height);
                for rows in (1..=u8::MAX >> (MAX_HEIGHT - height)).filter(suits) {
                    let tile = Imprint::new(shapes, piece, rows);
                    by_row[tile.columns[0].trailing_zeros() as usize].push(tile);
                }
            }
        }
        by_row.into_iter().map(|tiles| in_batches(tiles, height)).collect()
    })
}

fn in_batches(mut tiles: Vec<Imprint>, height: u32) -> Vec<Batch> {
    tiles.sort_by_key(|tile| (tile.gaps.count_ones(), tile.cells.ilog2()));
    let mut batches = Vec::new();
    while !tiles.is_empty() {
        batches.push(Batch::new(tiles.drain(..tiles.len().min(u64::BITS as usize)).collect(), height));
    }
    batches
}
