//! Simulated players of adjustable style and skill, whose games the tests give to the *coach*, the part of
//! the program that grades moves.
//!
//! They choose their moves with a simple heuristic that shares no scoring with the coach, and they do not
//! look at the previews. So if the coach ranks them correctly, that is evidence that its grades mean
//! something.
//!
//! They play in real time, measured in *ticks*, the fixed time steps of the game (usually 10 ms). A *misdrop*
//! is a piece that lands one column from where the player meant it to. A *quad* is a clear of four lines, and
//! a *well* is the column that is kept empty for it.

use crate::engine::{Placement, Position, Search, SearchBudget, SearchNode, ShapeTable, find_keys};
use crate::game::random::RandomStream;
use crate::game::tests::seeded_rng;
use crate::game::{Action, Game, PieceKind, Point, Setup, Spin};
use crate::replay::Recording;

/// The way in which a scripted player stacks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Keeps the stack flat and clears lines whenever it can.
    Flat,
    /// Stacks for quads, with the well in this column, counted from 0 on the left.
    Well(usize),
    /// Plays the built-in bot's moves, which include T-spins and slides under overhangs.
    Engine,
}

/// The style, skill and speed of a simulated player.
#[derive(Clone, Copy, Debug)]
pub struct ScriptedPlayer {
    pub style: Style,
    /// The percentage of pieces that it misdrops.
    pub misdrop_percent: usize,
    /// The percentage of pieces for which it takes its second or third choice.
    pub careless_percent: usize,
    pub uses_hold: bool,
    /// The number of ticks from a piece's spawn to its first key.
    pub reaction_ticks: u32,
    /// The number of ticks between two keys.
    pub key_gap_ticks: u32,
    /// The number of ticks from a piece's spawn to its hard drop, as long as gravity is slow.
    pub ticks_per_piece: u32,
}

/// A player that stacks for quads on the right, makes no errors, and places about one piece per second.
pub const CAREFUL_PLAYER: ScriptedPlayer = ScriptedPlayer {
    style: Style::Well(9),
    misdrop_percent: 0,
    careless_percent: 0,
    uses_hold: true,
    reaction_ticks: 25,
    key_gap_ticks: 8,
    ticks_per_piece: 100,
};

/// A game that a scripted player has played.
pub struct ScriptedGame {
    pub recording: Recording,
    /// The indices of the pieces that were misdropped, counted from 0.
    pub misdropped_pieces: Vec<usize>,
}

/// One of the moves that a scripted player chooses from.
struct Candidate {
    placement: Placement,
    /// The keys that make the move. The last is the hard drop.
    keys: Vec<Action>,
}

impl ScriptedPlayer {
    /// Plays until the game is over or `max_pieces` have locked. Gravity acts between the keys, and may spoil
    /// a move.
    pub fn play(&self, setup: Setup, max_pieces: u32) -> ScriptedGame {
        let mut random = seeded_rng(setup.seed);
        let mut recording = Recording::new(setup);
        let mut misdropped_pieces = Vec::new();
        while recording.game().pieces_locked < max_pieces && !recording.game().is_over() {
            let mut keys = self.choose_keys(recording.game(), &mut random);
            if random.next_below(100) < self.misdrop_percent {
                let stray_key = [Action::Left, Action::Right][random.next_below(2)];
                let before_hard_drop = keys.len() - 1;
                keys.insert(before_hard_drop, stray_key);
                misdropped_pieces.push(recording.game().pieces_locked as usize);
            }
            self.tap_in_real_time(&mut recording, &keys);
            while recording.game().piece().is_none() && !recording.game().is_over() {
                recording.tick();
            }
        }
        ScriptedGame { recording, misdropped_pieces }
    }

    /// Taps `keys` at this player's speed, and stops early if the piece locks.
    fn tap_in_real_time(&self, recording: &mut Recording, keys: &[Action]) {
        /// If a piece would fall this many rows in `ticks_per_piece`, the player hard-drops it without
        /// waiting for that time to pass.
        const HURRIED_FALL_ROWS: u8 = 9;

        let at_spawn = recording.game().clone();
        let can_take_time = at_spawn.rows_fallen_in(self.ticks_per_piece) < HURRIED_FALL_ROWS;
        let is_same_piece = |game: &Game| game.pieces_locked == at_spawn.pieces_locked && !game.is_over();
        for (key_index, &key) in keys.iter().enumerate() {
            let mut ticks_after_spawn = self.reaction_ticks + key_index as u32 * self.key_gap_ticks;
            if key == Action::HardDrop && can_take_time {
                ticks_after_spawn = ticks_after_spawn.max(self.ticks_per_piece);
            }
            while recording.game().ticks < at_spawn.ticks + ticks_after_spawn
                && is_same_piece(recording.game())
            {
                recording.tick();
            }
            if is_same_piece(recording.game()) {
                recording.tap(key);
            }
        }
    }

    /// Chooses a move for the falling piece and returns its keys, the last of which is the hard drop.
    fn choose_keys(&self, game: &Game, random: &mut RandomStream) -> Vec<Action> {
        let shapes = ShapeTable::for_rules(game.rules);
        let position = Position::from_game(game).unwrap();
        let is_careless = random.next_below(100) < self.careless_percent;
        // Rank 0 is the player's first choice.
        let rank = if is_careless { 1 + random.next_below(2) } else { 0 };

        if self.style == Style::Engine {
            let never_stop = || false;
            let boards_to_evaluate = 5000;
            let ranked = Search::new(shapes, &position, SearchBudget::from_nodes(boards_to_evaluate))
                .run(&never_stop)
                .placements();
            let keys = ranked.get(rank).and_then(|&placement| find_keys(game, placement));
            // If there is no such choice, or no keys reach it, the piece is dropped where it is.
            return keys.unwrap_or(vec![Action::HardDrop]);
        }

        let mut candidates = straight_drops(game, self.uses_hold);
        candidates.sort_by_cached_key(|candidate| {
            let cost = self.heuristic_cost(shapes, &position.root_node, candidate.placement);
            (cost, candidate.placement, candidate.keys.len())
        });
        candidates.dedup_by_key(|candidate| candidate.placement);
        candidates.swap_remove(rank.min(candidates.len() - 1)).keys
    }

    /// Scores `placement` on the board `before`. Lower is better. The weights only need to give plausible
    /// play.
    fn heuristic_cost(&self, shapes: &ShapeTable, before: &SearchNode, placement: Placement) -> i32 {
        const COST_PER_COVERED_CELL: i32 = 80;
        const COST_PER_ROW_OF_LANDING_HEIGHT: i32 = 3;
        const QUAD_REWARD: i32 = 100;
        const BLOCK_IN_WELL_COST: i32 = 45;
        const REWARD_PER_LINE: i32 = 12;
        /// From this height a player who stacks for quads gives up the well and plays flat.
        const UNSAFE_HEIGHT: usize = 12;

        let mut after = *before;
        let clear = after.place(shapes, placement);
        let mut heights = after.stack.column_heights().to_vec();
        let rows_above_floor = i32::from(placement.y);
        let landing_cost = COST_PER_ROW_OF_LANDING_HEIGHT * rows_above_floor;
        let mut cost = COST_PER_COVERED_CELL * after.stack.count_covered_cells() as i32 + landing_cost;

        let is_safe = before.stack.height < UNSAFE_HEIGHT && before.stack.count_covered_cells() == 0;
        if is_safe && let Style::Well(well_column) = self.style {
            // The well is taken out of `heights`, so that it does not count as an uneven surface.
            let well_height = heights.remove(well_column);
            let well_height_before_clear = well_height + clear.lines;
            let puts_block_in_well = well_height_before_clear > before.stack.column_heights()[well_column];
            if clear.lines == 4 && placement.kind == PieceKind::I {
                cost -= QUAD_REWARD;
            } else if puts_block_in_well {
                cost += BLOCK_IN_WELL_COST;
            }
        } else {
            // In flat play the landing height is charged a second time.
            cost += landing_cost - REWARD_PER_LINE * clear.lines as i32;
        }
        cost + roughness_cost(&heights)
    }
}

/// Returns the cost of the steps between neighbouring columns. It grows with each row of a step, and also
/// quadratically up to four rows.
fn roughness_cost(heights: &[u32]) -> i32 {
    const COST_PER_ROW: i32 = 3;
    const MAX_SQUARED_ROWS: i32 = 4;
    let steps = heights.windows(2).map(|pair| pair[0].abs_diff(pair[1]) as i32);
    steps.map(|rows| COST_PER_ROW * rows + rows.min(MAX_SQUARED_ROWS).pow(2)).sum()
}

/// Lists the moves that consist of an optional hold, rotations, sideways taps and the hard drop, in that
/// order. The same placement may appear more than once.
fn straight_drops(game: &Game, uses_hold: bool) -> Vec<Candidate> {
    use Action::{HardDrop, Hold, Left, Right, RotateCcw, RotateCw};

    let mut hold_options: Vec<&[Action]> = vec![&[]];
    if uses_hold && game.rules.allows(Hold) {
        hold_options.push(&[Hold]);
    }
    let counter_clockwise: &[Action] =
        if game.rules.allows(RotateCcw) { &[RotateCcw] } else { &[RotateCw, RotateCw, RotateCw] };
    let rotation_options: [&[Action]; 4] = [&[], &[RotateCw], counter_clockwise, &[RotateCw, RotateCw]];

    let mut candidates = Vec::new();
    for hold in hold_options {
        for rotations in rotation_options {
            for columns_to_right in [0_i32, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5] {
                let direction = if columns_to_right < 0 { Left } else { Right };
                let taps = vec![direction; columns_to_right.unsigned_abs() as usize];
                let mut keys = [hold, rotations, &taps].concat();
                if let Some(placement) = landing_after(game, &keys) {
                    keys.push(HardDrop);
                    candidates.push(Candidate { placement, keys });
                }
            }
        }
    }
    candidates
}

/// Returns where a hard drop after `keys` would put the piece, or `None` if the keys leave no falling piece.
fn landing_after(game: &Game, keys: &[Action]) -> Option<Placement> {
    let mut game = game.clone();
    for &key in keys {
        game.perform(key);
    }
    let landed = game.board.slide_until_blocked(game.piece()?, Point::DOWN);
    Some(ShapeTable::for_rules(game.rules).canonical_placement(&landed, Spin::None))
}
