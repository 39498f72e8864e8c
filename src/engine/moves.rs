//! Every place where a piece can lock, found for all its positions and orientations at once.

use super::bits::{Bitboard, Lanes, ROW_BITS, Shift, WORD_ROWS};
use super::motion::Motion;
use super::shapes::{Placement, Shapes};
use crate::game::board::SKY;
use crate::game::{HEIGHT, Spin};

const ROWS: usize = (HEIGHT + SKY) as usize;

/// Where to put the places that are found, unless they are only to be counted.
type List<'a> = Option<&'a mut Vec<Placement>>;

/// Counts each distinct set of cells once, with the best spin that it can lock as; none if `start` has no room.
///
/// Every size of flood is inlined here for each processor, which is why there is only this one way in.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub fn find_places(shapes: &Shapes, field: &Bitboard, height: usize, start: Placement, list: List) -> u32 {
    let motion = shapes.motion(start.kind);
    // A low stack is searched in fewer words.
    let has_headroom = height + motion.headroom_rows <= usize::from(start.y);
    match (height + motion.headroom_rows).div_ceil(WORD_ROWS) {
        ..=2 if has_headroom => Flood::<2>::from_above(motion, field, height).finish(start, list),
        3 if has_headroom => Flood::<3>::from_above(motion, field, height).finish(start, list),
        _ => Flood::<7>::from_start(motion, field, start).finish(start, list),
    }
}

/// Lists a place for each bit of one word of a [`Bitboard`], whose lowest cell is that of `first`.
fn list_places(list: &mut Vec<Placement>, first: Placement, mut bits: u64) {
    while bits != 0 {
        let bit = bits.trailing_zeros() as u8;
        list.push(Placement { x: bit % ROW_BITS as u8, y: first.y + bit / ROW_BITS as u8, ..first });
        bits &= bits - 1;
    }
}

/// Where all four cells are free.
#[inline(always)]
fn room<const WORDS: usize>(motion: &Motion, field: &Bitboard) -> Lanes<WORDS> {
    let filled = Lanes::all(field);
    let mut blocked = Lanes::EMPTY;
    for cell in &motion.from_cells {
        blocked = blocked | filled.moved(cell);
    }
    !blocked & Lanes::from_fn(|_, lane| motion.columns[lane])
}

struct Flood<'a, const WORDS: usize> {
    motion: &'a Motion,
    field: &'a Bitboard,
    room: Lanes<WORDS>,
    reached: Lanes<WORDS>,
    /// Turns have been tried from these, or need not be.
    turned_from: Lanes<WORDS>,
    /// Reached by a turn, and by one whose kick makes a spin full.
    turned_into: Lanes<WORDS>,
    kicked_into: Lanes<WORDS>,
}

impl<'a, const WORDS: usize> Flood<'a, WORDS> {
    /// Starts from everything that a straight drop reaches.
    #[inline(always)]
    fn from_above(motion: &'a Motion, field: &'a Bitboard, height: usize) -> Self {
        Flood {
            motion,
            field,
            room: room(motion, field),
            reached: room(motion, &field.shadow(WORDS)),
            turned_from: !Lanes::all(&Bitboard::lowest_rows(height + motion.rotation_reach_rows)),
            turned_into: Lanes::EMPTY,
            kicked_into: Lanes::EMPTY,
        }
    }

    #[inline(always)]
    fn from_start(motion: &'a Motion, field: &'a Bitboard, start: Placement) -> Self {
        let under_ceiling =
            motion.heights.map(|height| Bitboard::lowest_rows(ROWS + 1 - usize::from(height)));
        let room = room(motion, field) & Lanes::from_fn(|word, lane| under_ceiling[lane].0[word]);
        let mut position = Bitboard::EMPTY;
        position.add_row(start.y.into(), 1 << start.x);
        let is_start = |lane: usize| lane == usize::from(start.orientation);
        let reached = room & Lanes::from_fn(|word, lane| if is_start(lane) { position.0[word] } else { 0 });
        let if_spun = |least: Spin| if start.spin >= least { reached } else { Lanes::EMPTY };
        let (turned_into, kicked_into) = (if_spun(Spin::Mini), if_spun(Spin::Full));
        Flood { motion, field, room, reached, turned_from: Lanes::EMPTY, turned_into, kicked_into }
    }

    /// Where a turn would be a spin, and where a full one whatever its kick.
    #[inline(always)]
    fn slots(&self) -> (Lanes<WORDS>, Lanes<WORDS>) {
        let Some([a, b, c, d]) = &self.motion.from_corners else { return (Lanes::EMPTY, Lanes::EMPTY) };
        // Past a wall, the floor or the ceiling nothing is free. No piece rests near the top of the words in use.
        let free = !Lanes::all(self.field) & Lanes::all(&Bitboard::lowest_rows(ROWS));
        let [a, b, c, d] = [!free.moved(a), !free.moved(b), !free.moved(c), !free.moved(d)];
        ((a & b & (c | d)) | (c & d & (a | b)), a & b)
    }

    /// Moves left, right and down, until nothing new comes.
    #[inline(always)]
    fn spread(&mut self) {
        let [left, right, down] =
            [Shift::new([(-1, 0); 4]), Shift::new([(1, 0); 4]), Shift::new([(0, -1); 4])];
        loop {
            let moved = self.reached.moved(&left) | self.reached.moved(&right) | self.reached.moved(&down);
            let new = moved & self.room & !self.reached;
            if new.is_empty() {
                break;
            }
            self.reached = self.reached | new;
        }
    }

    /// Tries every turn from the places that are new, and says whether that reached anything.
    #[inline(always)]
    fn turn(&mut self) -> bool {
        let (from, before) = (self.reached & !self.turned_from, self.reached);
        self.turned_from = self.turned_from | from;
        for turning in &self.motion.turns {
            let room = self.room.turned(turning.quarters);
            let mut unplaced = from;
            let mut arrived = Lanes::EMPTY;
            for kick in &turning.kicks {
                let placed = unplaced.moved(&kick.forward) & room;
                unplaced = unplaced & !room.moved(&kick.back);
                arrived = arrived | placed;
                if kick.makes_spin_full {
                    self.kicked_into = self.kicked_into | placed.turned(4 - turning.quarters);
                }
            }
            self.turned_into = self.turned_into | arrived.turned(4 - turning.quarters);
        }
        self.reached = self.reached | self.turned_into;
        !(self.reached & !before).is_empty()
    }

    /// What has been reached, in any orientation with the same cells.
    #[inline(always)]
    fn merged(&self) -> Lanes<WORDS> {
        let halves =
            if self.motion.distinct <= 2 { self.reached | self.reached.turned(2) } else { self.reached };
        if self.motion.distinct == 1 { halves | halves.turned(1) } else { halves }
    }

    #[inline(always)]
    fn finish(mut self, start: Placement, mut list: List) -> u32 {
        let resting = self.room & !self.room.moved(&Shift::new([(0, 1); 4]));
        let (slots, full_slots) = self.slots();
        let has_slots = !(slots & resting).is_empty();
        // Most boards need few turns or none: the flood stops once no resting place is left to find.
        loop {
            self.spread();
            if !has_slots && (resting & !self.merged()).is_empty() || !self.turn() {
                break;
            }
        }
        let found = resting & self.merged();
        let spins = found & slots & self.turned_into;
        let full = spins & (full_slots | self.kicked_into);
        let by_spin = [(Spin::None, found & !spins), (Spin::Mini, spins & !full), (Spin::Full, full)];
        let mut count = 0;
        for (spin, places) in &by_spin[..if has_slots { 3 } else { 1 }] {
            for (word, lanes) in places.0.iter().enumerate() {
                for (orientation, &bits) in (0..).zip(&lanes[..self.motion.distinct]) {
                    count += bits.count_ones();
                    if let Some(list) = list.as_mut().filter(|_| bits != 0) {
                        let y = (word * WORD_ROWS) as u8;
                        list_places(list, Placement { orientation, y, spin: *spin, ..start }, bits);
                    }
                }
            }
        }
        count
    }
}
