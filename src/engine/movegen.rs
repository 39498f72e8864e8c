//! The move generator, which finds every placement of a piece: every position in which keys can lock it.
//!
//! A plain search would visit the positions one at a time. This one is a bit-parallel flood fill. It keeps
//! the positions that have been reached as a [`BitboardX4`], which is one bitboard (a set with one bit per
//! cell) for each of the four orientations. One shift then applies a key to all of them. A bitboard is stored
//! as 64-bit *words* of six rows each, and y counts up from the floor.
//!
//! A position is identified by the piece's *corner*, the bottom left cell of the smallest box around it.
//! Here are the corners `c` of an O on a board of six columns, in three steps:
//!
//! ```text
//! blocks         1. free        2. reached     3. placements
//! . . . . . .    c c c c c .    c c c c c .    c c c . . .
//! X X X . . .    . . . c c .    . . . c c .    . . . . . .
//! . . X . . .    . . . c c .    . . . c c .    . . . . c .
//! . . X . . X    c . . c . .    . . . c . .    . . . c . .
//! ```
//!
//! 1. A position is *free* if none of the piece's cells would overlap a block or a wall.
//! 2. From the start, the reached set grows by steps left, right and down, and by rotations, always within
//!    the free set. A rotation that has no room tries each *kick*, an offset from the rule set, in order.
//! 3. A free position is *resting* if the one below it is not free. The resting positions that have been
//!    reached are the placements.
//!
//! Two shortcuts save most of the work. If the piece starts well above a low stack, step 2 begins with every
//! position that a straight drop passes through, and ignores the rows far above the stack. Step 2 also stops
//! as soon as every resting position has been reached, unless a rotation could still turn one into a spin.
//!
//! Under some rules, a piece also spins if a rotation leaves it *immobile*: the positions to its left, to its
//! right, above and below it are not free. Only a rotation can lead into such a position, so these spins need
//! no further search, unless the piece starts in one.
//!
//! Gravity and timing are ignored: the piece may be moved any number of times before it locks.

use super::bitboard::{BITS_PER_ROW, Bitboard, ROWS_PER_WORD, WORDS_PER_BOARD};
use super::bitboard_x4::{BitboardX4, Shift};
use super::movement::{KickShifts, PieceMovement};
use super::shapes::{Placement, ShapeTable};
use crate::game::board::BUFFER_ROWS;
use crate::game::{HEIGHT, SPRITE_SIZE, Spin};

/// The number of rows in which a piece can be: the visible board and the space above it.
const TOTAL_ROWS: usize = (HEIGHT + BUFFER_ROWS) as usize;

/// Finds the placements that a piece can reach from `start`, and returns how many there are. They are also
/// appended to `output`, if that is given.
///
/// Each distinct set of cells counts once, with the best spin that it can lock as. There are none if the
/// piece has no room at `start`. No cell of `blocks` may be in row `stack_height` or above.
#[inline]
pub fn generate_placements(
    shapes: &ShapeTable,
    blocks: &Bitboard,
    stack_height: usize,
    start: Placement,
    output: Option<&mut Vec<Placement>>,
) -> u32 {
    let movement = shapes.movement(start.kind);
    if movement.spins_when_immobile {
        search_fewest_words::<true>(movement, blocks, stack_height, start, output)
    } else {
        search_fewest_words::<false>(movement, blocks, stack_height, start, output)
    }
}

/// Chooses how much of the board is searched.
///
/// `SPINS_WHEN_IMMOBILE` repeats the field of `movement`. It is a constant because the search for other rules
/// takes half as long again if it merely contains the code for such spins.
#[inline(always)]
fn search_fewest_words<const SPINS_WHEN_IMMOBILE: bool>(
    movement: &PieceMovement,
    blocks: &Bitboard,
    stack_height: usize,
    start: Placement,
    output: Option<&mut Vec<Placement>>,
) -> u32 {
    // A piece that starts well above a low stack can get to any column in any orientation. Its fall then need
    // not be searched, and the lowest two or three words of a bitboard are enough. The headroom is the space
    // above the stack that the piece needs for its kicks. To rotate freely at the start, it also needs room
    // for its sprite, the 4x4 box around it.
    let rows_needed = stack_height + movement.headroom_rows;
    let lowest_open_row = rows_needed.max(stack_height + SPRITE_SIZE as usize);
    let starts_in_open_air = usize::from(start.y) >= lowest_open_row;
    let words_needed = rows_needed.div_ceil(ROWS_PER_WORD);
    if starts_in_open_air && words_needed <= 2 {
        search::<2, SPINS_WHEN_IMMOBILE>(movement, blocks, stack_height, start, output)
    } else if starts_in_open_air && words_needed == 3 {
        search::<3, SPINS_WHEN_IMMOBILE>(movement, blocks, stack_height, start, output)
    } else {
        search::<WORDS_PER_BOARD, SPINS_WHEN_IMMOBILE>(movement, blocks, stack_height, start, output)
    }
}

/// Does the work of [`generate_placements`] in the lowest `WORDS` words of the board. Unless that is all of
/// them, the piece must start in open air above the stack.
///
/// The whole algorithm is inlined into this function, which is compiled both with and without AVX2. Counting
/// and listing share it because a second entry point would double that code.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn search<const WORDS: usize, const SPINS_WHEN_IMMOBILE: bool>(
    movement: &PieceMovement,
    blocks: &Bitboard,
    stack_height: usize,
    start: Placement,
    output: Option<&mut Vec<Placement>>,
) -> u32 {
    let searches_whole_board = WORDS == WORDS_PER_BOARD;
    let flood_fill = if searches_whole_board {
        FloodFill::<WORDS>::from_start(movement, blocks, start)
    } else {
        FloodFill::<WORDS>::from_straight_drops(movement, blocks, stack_height)
    };
    flood_fill.run::<SPINS_WHEN_IMMOBILE>(start, output)
}

/// Returns the positions in which a piece is between the walls and overlaps none of the `obstacles`.
#[inline(always)]
fn free_positions<const WORDS: usize>(movement: &PieceMovement, obstacles: &Bitboard) -> BitboardX4<WORDS> {
    let obstacles = BitboardX4::splat(obstacles);
    let mut colliding = BitboardX4::EMPTY;
    // Moving the obstacles by the offset from one of the piece's cells to its corner gives the positions in
    // which that cell hits one.
    for cell_to_corner in &movement.cell_to_corner_shifts {
        colliding = colliding | obstacles.shifted(cell_to_corner);
    }
    let between_walls = BitboardX4::from_fn(|_, orientation| movement.corner_column_masks[orientation]);
    !colliding & between_walls
}

/// The state of the search for one piece's placements. Each [`BitboardX4`] here is a set of positions.
struct FloodFill<'a, const WORDS: usize> {
    movement: &'a PieceMovement,
    blocks: &'a Bitboard,
    free: BitboardX4<WORDS>,
    reached: BitboardX4<WORDS>,
    /// The positions from which rotations have been tried already, or could reach nothing new.
    rotations_tried: BitboardX4<WORDS>,
    /// The positions that can be reached with a rotation as the last move, which a spin requires.
    reached_by_rotation: BitboardX4<WORDS>,
    /// The positions that can be reached with the one kick that turns a mini spin into a full one.
    reached_by_full_spin_kick: BitboardX4<WORDS>,
}

/// The positions that pass the three-corner test for a T-spin, which looks at the four cells that are
/// diagonal to the T's centre.
struct SpinPositions<const WORDS: usize> {
    /// At least three of the four cells are filled, so a rotation into the position is a spin.
    three_filled: BitboardX4<WORDS>,
    /// Both cells on the side to which the T points are filled, so a spin there is full and not a mini.
    front_filled: BitboardX4<WORDS>,
}

impl<'a, const WORDS: usize> FloodFill<'a, WORDS> {
    /// Starts from every position that a piece passes through when it is dropped straight from above the
    /// stack.
    #[inline(always)]
    fn from_straight_drops(movement: &'a PieceMovement, blocks: &'a Bitboard, stack_height: usize) -> Self {
        // A rotation can lower a piece by `rotation_reach_rows`. One that starts at least that far above the
        // stack also ends above it, where every position has been reached already, so it is not tried.
        let near_stack = Bitboard::lowest_rows(stack_height + movement.rotation_reach_rows);
        FloodFill {
            movement,
            blocks,
            free: free_positions(movement, blocks),
            // A straight drop cannot get under a block, so every cell below one counts as an obstacle too.
            reached: free_positions(movement, &blocks.filled_downwards(WORDS)),
            rotations_tried: !BitboardX4::splat(&near_stack),
            reached_by_rotation: BitboardX4::EMPTY,
            reached_by_full_spin_kick: BitboardX4::EMPTY,
        }
    }

    /// Starts from a single position.
    #[inline(always)]
    fn from_start(movement: &'a PieceMovement, blocks: &'a Bitboard, start: Placement) -> Self {
        // In each orientation, these are the corners that keep all of the piece within `TOTAL_ROWS`.
        let under_ceiling = movement
            .heights
            .map(|piece_height| Bitboard::lowest_rows(TOTAL_ROWS + 1 - usize::from(piece_height)));
        let free = free_positions(movement, blocks)
            & BitboardX4::from_fn(|word, orientation| under_ceiling[orientation].words[word]);

        let mut start_corner = Bitboard::EMPTY;
        start_corner.add_to_row(start.y.into(), 1 << start.x);
        let start_position = BitboardX4::from_fn(|word, orientation| {
            if orientation == usize::from(start.orientation) { start_corner.words[word] } else { 0 }
        });
        let reached = free & start_position;

        // A piece that has just spun into its start position keeps that spin if it locks there.
        FloodFill {
            movement,
            blocks,
            free,
            reached,
            rotations_tried: BitboardX4::EMPTY,
            reached_by_rotation: if start.spin >= Spin::Mini { reached } else { BitboardX4::EMPTY },
            reached_by_full_spin_kick: if start.spin >= Spin::Full { reached } else { BitboardX4::EMPTY },
        }
    }

    /// Completes the search. Returns the number of placements, and appends them to `output` if that is given.
    #[inline(always)]
    fn run<const SPINS_WHEN_IMMOBILE: bool>(
        mut self,
        start: Placement,
        output: Option<&mut Vec<Placement>>,
    ) -> u32 {
        let up = Shift::uniform(0, 1);
        let above_free_position = self.free.shifted(&up);
        let resting = self.free & !above_free_position;
        let spin_positions = self.spin_positions();
        let can_spin = !(spin_positions.three_filled & resting).is_empty()
            || (SPINS_WHEN_IMMOBILE && self.starts_immobile());
        // Most boards need few steps and rotations, or none. Unless a rotation could turn a placement into a
        // spin, the search can stop as soon as every resting position has been reached.
        while can_spin || !self.has_reached_all(resting) {
            self.expand_by_steps();
            if !can_spin && self.has_reached_all(resting) {
                break;
            }
            let has_grown = self.expand_by_rotations(can_spin);
            if !has_grown {
                break;
            }
        }

        let placements = resting & self.in_equivalent_orientations(self.reached);
        // Orientations that repeat an earlier one's shape have the same placements again.
        let orientation_count = self.movement.distinct_orientations;
        let placement_count = placements.count_cells(orientation_count);
        let Some(output) = output else { return placement_count };

        let mut spins = placements & spin_positions.three_filled & self.reached_by_rotation;
        let full_spins = spins & (spin_positions.front_filled | self.reached_by_full_spin_kick);
        let mut may_have_spins = can_spin;
        if SPINS_WHEN_IMMOBILE {
            let rotated_into = self.in_equivalent_orientations(self.reached_by_rotation);
            spins = spins | (self.immobile_positions() & rotated_into);
            may_have_spins = !spins.is_empty();
        }
        let by_spin =
            [(Spin::None, placements & !spins), (Spin::Mini, spins & !full_spins), (Spin::Full, full_spins)];
        // Without spins, only the first of those sets has any positions.
        let possible_spin_count = if may_have_spins { by_spin.len() } else { 1 };

        for (spin, positions) in &by_spin[..possible_spin_count] {
            for (word, by_orientation) in positions.words.iter().enumerate() {
                for (orientation, &corners) in (0..).zip(&by_orientation[..orientation_count]) {
                    if corners != 0 {
                        let y = (word * ROWS_PER_WORD) as u8;
                        let template = Placement { orientation, y, spin: *spin, ..start };
                        append_placements(output, template, corners);
                    }
                }
            }
        }
        placement_count
    }

    /// Returns the free positions from which the piece cannot move left, right, up or down.
    #[inline(always)]
    fn immobile_positions(&self) -> BitboardX4<WORDS> {
        // Positions above the last word in use count as not free, but no piece rests next to them.
        let beside_free =
            self.free.shifted(&Shift::uniform(-1, 0)) | self.free.shifted(&Shift::uniform(1, 0));
        let above_or_below_free =
            self.free.shifted(&Shift::uniform(0, 1)) | self.free.shifted(&Shift::uniform(0, -1));
        self.free & !(beside_free | above_or_below_free)
    }

    /// Returns whether the piece starts in a position where it would spin by being immobile, if it rotated
    /// out of it and back. This must be called before the reached set has grown.
    #[inline(always)]
    fn starts_immobile(&self) -> bool {
        // A search of fewer words starts in open air.
        WORDS == WORDS_PER_BOARD && !(self.immobile_positions() & self.reached).is_empty()
    }

    /// Applies the three-corner test to all positions. Both sets are empty unless the piece can make T-spins.
    #[inline(always)]
    fn spin_positions(&self) -> SpinPositions<WORDS> {
        // Each of these shifts leads from one of the four diagonal cells to the position of the T.
        let Some(shifts) = &self.movement.diagonal_shifts else {
            return SpinPositions { three_filled: BitboardX4::EMPTY, front_filled: BitboardX4::EMPTY };
        };
        // Shifting the empty cells, and inverting the result, makes everything outside the board count as
        // filled. So does everything above the last word in use, but no piece rests that high.
        let empty = !BitboardX4::splat(self.blocks) & BitboardX4::splat(&Bitboard::lowest_rows(TOTAL_ROWS));
        let front_left = !empty.shifted(&shifts[0]);
        let front_right = !empty.shifted(&shifts[1]);
        let back_right = !empty.shifted(&shifts[2]);
        let back_left = !empty.shifted(&shifts[3]);

        let front_filled = front_left & front_right;
        let back_filled = back_left & back_right;
        let three_filled =
            (front_filled & (back_left | back_right)) | (back_filled & (front_left | front_right));
        SpinPositions { three_filled, front_filled }
    }

    /// Adds every position that steps to the left, to the right and down can reach.
    #[inline(always)]
    fn expand_by_steps(&mut self) {
        let left = Shift::uniform(-1, 0);
        let right = Shift::uniform(1, 0);
        let down = Shift::uniform(0, -1);
        loop {
            let neighbours =
                self.reached.shifted(&left) | self.reached.shifted(&right) | self.reached.shifted(&down);
            let newly_reached = neighbours & self.free & !self.reached;
            if newly_reached.is_empty() {
                break;
            }
            self.reached = self.reached | newly_reached;
        }
    }

    /// Tries each rotation once from the positions that have not had that yet. Returns whether this reached
    /// any new position. Full-spin kicks are only tracked if the piece `can_spin` somewhere on this board.
    #[inline(always)]
    fn expand_by_rotations(&mut self, can_spin: bool) -> bool {
        let reached_before = self.reached;
        let sources = self.reached & !self.rotations_tried;
        self.rotations_tried = self.rotations_tried | sources;
        for rotation in &self.movement.rotations {
            // A rotation takes a position from the bitboard of one orientation to that of another. To line
            // the two up, `cycle_orientations` stores each bitboard under the orientation that rotates into
            // it. The results of the kicks are in that order too, and `cycle_orientations_back` undoes it.
            let free_after_rotation = self.free.cycle_orientations(rotation.quarter_rotations);
            let destinations = try_kicks(&rotation.kicks, sources, free_after_rotation).destinations;
            self.reached_by_rotation =
                self.reached_by_rotation | destinations.cycle_orientations_back(rotation.quarter_rotations);

            // Few boards allow a spin, so it is faster to repeat some kicks here than to test for the
            // full-spin kick inside `try_kicks`.
            if can_spin && let Some(full_spin_kick) = &rotation.full_spin_kick {
                let index = full_spin_kick.index;
                let earlier_kicks = try_kicks(&rotation.kicks[..index], sources, free_after_rotation);
                let shift = &rotation.kicks[index].to_destination;
                let kicked = earlier_kicks.still_blocked.shifted(shift) & free_after_rotation;
                let applies =
                    BitboardX4::from_fn(|_, orientation| full_spin_kick.by_final_orientation[orientation]);
                self.reached_by_full_spin_kick = self.reached_by_full_spin_kick
                    | (kicked.cycle_orientations_back(rotation.quarter_rotations) & applies);
            }
        }
        self.reached = self.reached | self.reached_by_rotation;
        !(self.reached & !reached_before).is_empty()
    }

    /// Returns whether each of `positions` has been reached, in some orientation that fills the same cells.
    #[inline(always)]
    fn has_reached_all(&self, positions: BitboardX4<WORDS>) -> bool {
        (positions & !self.in_equivalent_orientations(self.reached)).is_empty()
    }

    /// Returns `positions`, shared between orientations that fill the same cells. An I, S or Z looks the same
    /// upside down, and an O looks the same in all four orientations.
    #[inline(always)]
    fn in_equivalent_orientations(&self, positions: BitboardX4<WORDS>) -> BitboardX4<WORDS> {
        let mut merged = positions;
        if self.movement.distinct_orientations <= 2 {
            let upside_down = merged.cycle_orientations(2);
            merged = merged | upside_down;
        }
        if self.movement.distinct_orientations == 1 {
            let on_its_side = merged.cycle_orientations(1);
            merged = merged | on_its_side;
        }
        merged
    }
}

/// The result of trying a list of kicks from a set of positions.
struct KickResults<const WORDS: usize> {
    /// The positions that the kicks lead to.
    destinations: BitboardX4<WORDS>,
    /// The starting positions from which none of the kicks has room.
    still_blocked: BitboardX4<WORDS>,
}

/// Moves each of `sources` by the first of `kicks` that takes it to a `free` position.
#[inline(always)]
fn try_kicks<const WORDS: usize>(
    kicks: &[KickShifts],
    sources: BitboardX4<WORDS>,
    free: BitboardX4<WORDS>,
) -> KickResults<WORDS> {
    let mut destinations = BitboardX4::EMPTY;
    let mut still_blocked = sources;
    for kick in kicks {
        destinations = destinations | (still_blocked.shifted(&kick.to_destination) & free);
        still_blocked = still_blocked & !free.shifted(&kick.to_source);
    }
    KickResults { destinations, still_blocked }
}

/// Appends a placement for each bit of `corners`, which is one word of a bitboard. `template` supplies the
/// kind, orientation and spin, and its `y` is the bottom row of that word.
fn append_placements(output: &mut Vec<Placement>, template: Placement, mut corners: u64) {
    while corners != 0 {
        let bit = corners.trailing_zeros() as u8;
        let x = bit % BITS_PER_ROW as u8;
        let y = template.y + bit / BITS_PER_ROW as u8;
        output.push(Placement { x, y, ..template });
        // This clears the lowest bit that is set.
        corners &= corners - 1;
    }
}
