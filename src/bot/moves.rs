//! Every place where a piece can lock, found for all positions of one orientation at once.

use std::array::from_fn;

use super::bits::{Bits, FULL_ROW, Field, ROW_BITS, WORD_ROWS, in_each_row};
use super::shapes::{Placement, Shape, Shapes};
use crate::game::board::SKY;
use crate::game::{HEIGHT, Spin};

const ROWS: usize = (HEIGHT + SKY) as usize;
/// A piece this far over the stack can take any orientation and column before it comes near.
const HEADROOM: usize = 4;
/// A turn from this far over the stack, or further, cannot reach into it.
const TURN_REACH: usize = 2;

/// Places that differ only in position: the bits of one word of a [`Field`].
#[derive(Clone, Copy)]
pub struct Places {
    pub first: Placement,
    pub bits: u64,
}

impl Iterator for Places {
    type Item = Placement;

    #[inline(always)]
    fn next(&mut self) -> Option<Placement> {
        let bit = (self.bits != 0).then(|| self.bits.trailing_zeros() as u8)?;
        self.bits &= self.bits - 1;
        Some(Placement { x: bit % ROW_BITS as u8, y: self.first.y + bit / ROW_BITS as u8, ..self.first })
    }
}

/// Visits each distinct set of cells once, with the best spin that it can lock as. None if `start` has no room.
#[inline(always)]
pub fn find_places(
    shapes: &Shapes,
    field: &Field,
    height: usize,
    start: Placement,
    visit: impl FnMut(Places),
) {
    #[inline(always)]
    fn in_words<const WORDS: usize>(field: &Field) -> Bits<WORDS> {
        Bits(from_fn(|word| field.0[word]))
    }
    let shapes = shapes.orientations(start.kind);
    match (height + HEADROOM).div_ceil(WORD_ROWS) {
        _ if height + HEADROOM > usize::from(start.y) => {
            Flood::from_start(shapes, *field, start).finish(start, visit)
        }
        ..=2 => Flood::<2>::from_above(shapes, in_words(field), height).finish(start, visit),
        3 => Flood::<3>::from_above(shapes, in_words(field), height).finish(start, visit),
        4 => Flood::<4>::from_above(shapes, in_words(field), height).finish(start, visit),
        _ => Flood::from_start(shapes, *field, start).finish(start, visit),
    }
}

pub fn placements(shapes: &Shapes, field: &Field, height: usize, start: Placement) -> Vec<Placement> {
    let mut all = Vec::new();
    find_places(shapes, field, height, start, |places| all.extend(places));
    all
}

/// Where a shape has room.
#[inline(always)]
fn room<const WORDS: usize>(shape: &Shape, filled: Bits<WORDS>) -> Bits<WORDS> {
    let mut blocked = Bits::EMPTY;
    for cell in shape.cells {
        blocked = blocked | filled.shifted(-((cell.y * ROW_BITS + cell.x) & 63));
    }
    (!blocked).in_columns(shape.columns)
}

/// Each array has the positions of one orientation.
struct Flood<'a, const WORDS: usize> {
    shapes: &'a [Shape; 4],
    filled: Bits<WORDS>,
    room: [Bits<WORDS>; 4],
    reached: [Bits<WORDS>; 4],
    /// Turns are tried only from these rows.
    turning_rows: Bits<WORDS>,
    /// Reached by a turn, and by one whose kick makes a spin full.
    turned_into: [Bits<WORDS>; 4],
    kicked_into: [Bits<WORDS>; 4],
}

impl<'a, const WORDS: usize> Flood<'a, WORDS> {
    #[inline(always)]
    fn new(shapes: &'a [Shape; 4], filled: Bits<WORDS>, turning_rows: usize) -> Self {
        let none = [Bits::EMPTY; 4];
        Flood {
            shapes,
            filled,
            room: none,
            reached: none,
            turning_rows: Bits::lowest_rows(turning_rows),
            turned_into: none,
            kicked_into: none,
        }
    }

    /// Starts from everything that a straight drop reaches.
    #[inline(always)]
    fn from_above(shapes: &'a [Shape; 4], filled: Bits<WORDS>, height: usize) -> Self {
        let (mut flood, shadow) = (Flood::new(shapes, filled, height + TURN_REACH), filled.shadow());
        for (orientation, shape) in shapes.iter().enumerate() {
            (flood.room[orientation], flood.reached[orientation]) = match shape.twin == orientation {
                true => (room(shape, filled), room(shape, shadow)),
                false => (flood.room[shape.twin % 4], flood.reached[shape.twin % 4]),
            };
        }
        flood
    }

    #[inline(always)]
    fn from_start(shapes: &'a [Shape; 4], filled: Bits<WORDS>, start: Placement) -> Self {
        let mut flood = Flood::new(shapes, filled, ROWS);
        for (orientation, shape) in shapes.iter().enumerate() {
            flood.room[orientation] =
                room(shape, filled) & Bits::lowest_rows(ROWS + 1 - usize::from(shape.height));
        }
        let (orientation, mut position) = (usize::from(start.orientation), Bits::EMPTY);
        position.add_row(start.y.into(), 1 << start.x);
        flood.reached[orientation] = position & flood.room[orientation];
        if start.spin != Spin::None {
            flood.turned_into[orientation] = position;
            flood.kicked_into[orientation] = if start.spin == Spin::Full { position } else { Bits::EMPTY };
        }
        flood
    }

    #[inline(always)]
    fn resting(&self, orientation: usize) -> Bits<WORDS> {
        self.room[orientation] & !self.room[orientation].shifted(ROW_BITS)
    }

    /// Where a turn would be a spin, and where a full one whatever its kick.
    #[inline(always)]
    fn slots(&self, orientation: usize) -> (Bits<WORDS>, Bits<WORDS>) {
        let Some(corners) = &self.shapes[orientation].corners else { return (Bits::EMPTY, Bits::EMPTY) };
        // Past a wall, the floor or the ceiling nothing is free. Above the words in use the stack is too low to matter.
        let free = !self.filled & Bits::lowest_rows(ROWS);
        let mut filled = [Bits::EMPTY; 4];
        for (filled, corner) in filled.iter_mut().zip(corners) {
            *filled = !free.shifted(-corner.shift).in_columns(corner.columns);
        }
        let [a, b, c, d] = filled;
        (((a & b & (c | d)) | (c & d & (a | b))) & self.resting(orientation), a & b)
    }

    /// Left, right and down, until nothing new comes.
    #[inline(always)]
    fn spread(&mut self, orientation: usize) {
        let (room, mut reached) = (self.room[orientation], self.reached[orientation]);
        loop {
            let sideways =
                Bits(reached.0.map(|word| {
                    word << 1 & in_each_row(FULL_ROW - 1) | word >> 1 & in_each_row(FULL_ROW >> 1)
                }));
            let new = (sideways | reached.shifted(-ROW_BITS)) & room & !reached;
            if new.is_empty() {
                break;
            }
            reached = reached | new;
        }
        self.reached[orientation] = reached;
    }

    #[inline(always)]
    fn turn(&mut self, orientation: usize, from: Bits<WORDS>, notes_spins: bool) {
        for turning in &self.shapes[orientation].turns {
            let (mut unplaced, to) = (from, turning.to % 4);
            for (number, kick) in turning.kicks.iter().enumerate() {
                let arrived = unplaced.in_columns(kick.columns).shifted(kick.shift) & self.room[to];
                unplaced = unplaced & !arrived.shifted(-kick.shift);
                self.reached[to] = self.reached[to] | arrived;
                if notes_spins {
                    self.turned_into[to] = self.turned_into[to] | arrived;
                    if turning.full_spin_kick == Some(number) {
                        self.kicked_into[to] = self.kicked_into[to] | arrived;
                    }
                }
            }
        }
    }

    /// The resting places reached so far, each under the first orientation that has its cells.
    #[inline(always)]
    fn found(&self) -> ([Bits<WORDS>; 4], bool) {
        let (mut found, mut missed) = ([Bits::EMPTY; 4], Bits::EMPTY);
        for orientation in (0..4).rev() {
            let twin = self.shapes[orientation].twin % 4;
            found[twin] = found[twin] | self.reached[orientation];
            if twin == orientation {
                missed = missed | (self.resting(twin) & !found[twin]);
                found[twin] = found[twin] & self.resting(twin);
            }
        }
        (found, missed.is_empty())
    }

    #[inline(always)]
    fn finish(mut self, start: Placement, mut visit: impl FnMut(Places)) {
        let mut slots = [(Bits::EMPTY, Bits::EMPTY); 4];
        let mut has_slots = false;
        if self.shapes[0].corners.is_some() {
            for (orientation, slot) in slots.iter_mut().enumerate() {
                *slot = self.slots(orientation);
                has_slots |= !slot.0.is_empty();
            }
        }
        // Most boards need few turns or none: the flood stops once no resting place is left to find.
        let mut turned_from = [Bits::EMPTY; 4];
        let (mut found, mut is_complete) = self.found();
        while has_slots || !is_complete {
            for orientation in 0..4 {
                self.spread(orientation);
            }
            (found, is_complete) = self.found();
            let before = self.reached;
            if has_slots || !is_complete {
                for (orientation, turned_from) in turned_from.iter_mut().enumerate() {
                    let from = before[orientation] & self.turning_rows & !*turned_from;
                    if !from.is_empty() {
                        self.turn(orientation, from, has_slots);
                        *turned_from = before[orientation];
                    }
                }
            }
            if self.reached == before {
                break;
            }
        }
        for (orientation, (found, (slots, full_slots))) in found.into_iter().zip(slots).enumerate() {
            let spins = found & slots & self.turned_into[orientation];
            let full = spins & (full_slots | self.kicked_into[orientation]);
            let by_spin = [(Spin::None, found & !spins), (Spin::Mini, spins & !full), (Spin::Full, full)];
            for &(spin, places) in &by_spin[..if has_slots { 3 } else { 1 }] {
                for (word, bits) in places.0.into_iter().enumerate() {
                    visit(Places {
                        first: Placement {
                            orientation: orientation as u8,
                            y: (word * WORD_ROWS) as u8,
                            spin,
                            ..start
                        },
                        bits,
                    });
                }
            }
        }
    }
}
