//! Every way to fill a field with tiles. The lowest empty cell of the leftmost open column is always covered
//! next, so each way is met once.

use std::ops::ControlFlow;

use super::field::{Field, MAX_HEIGHT};
use super::pattern::bits;
use super::supply::Supply;
use super::tiles::{Batch, Imprint, batches};
use crate::engine::Shapes;

#[derive(Clone, Copy)]
pub struct Laid {
    pub tile: &'static Imprint,
    pub x: u8,
}

/// What the tiles so far have left.
#[derive(Clone, Copy)]
pub struct Rest {
    /// As [`Field::empty_by_columns`] gives them.
    empty: u128,
    /// The pieces used, as the [`Supply`] numbers them.
    collection: usize,
    /// What [`Imprint::needs`] of them all.
    row_order: u64,
}

pub struct Tiler<'a> {
    batches: &'static [Vec<Batch>],
    supply: &'a Supply,
    pub laid: Vec<Laid>,
}

impl Rest {
    pub fn of(field: Field) -> Rest {
        Rest { empty: field.empty_by_columns(), collection: 0, row_order: 0 }
    }
}

impl Tiler<'_> {
    pub fn new<'a>(shapes: &Shapes, field: Field, supply: &'a Supply) -> Tiler<'a> {
        Tiler { batches: batches(shapes, field.height), supply, laid: Vec::new() }
    }

    /// Tells of each way to lay so many more tiles, until it is told to stop.
    pub fn lay(
        &mut self,
        rest: Rest,
        count: usize,
        found: &mut impl FnMut(&[Laid], Rest) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        if count == 0 {
            return found(&self.laid, rest);
        }
        let cell = rest.empty.trailing_zeros();
        let (x, y) = (cell / MAX_HEIGHT, cell % MAX_HEIGHT);
        let columns = ((rest.empty >> (x * MAX_HEIGHT)) as u32).to_le_bytes();
        for batch in &self.batches[y as usize] {
            for number in bits(batch.fitting(columns, self.supply.kinds_for(rest.collection))) {
                let tile = &batch.tiles[number];
                // Two rows cannot each go before the other.
                if rest.row_order & tile.rules_out != 0 {
                    continue;
                }
                let empty = rest.empty ^ u128::from(u32::from_le_bytes(tile.columns)) << (x * MAX_HEIGHT);
                let collection = self.supply.with(rest.collection, tile.placement.kind);
                self.laid.push(Laid { tile, x: x as u8 });
                let flow = self.lay(
                    Rest { empty, collection, row_order: rest.row_order | tile.needs },
                    count - 1,
                    found,
                );
                self.laid.pop();
                flow?;
            }
        }
        ControlFlow::Continue(())
    }
}
