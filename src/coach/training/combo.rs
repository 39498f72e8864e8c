//! Training combos: a well of four columns whose walls never run out.

use super::trial::{Standing, TryState, start_on};
use crate::coach::blueprint::{places, without_played};
use crate::engine::{Node, Placement, Shapes};
use crate::game::board::EMPTY_ROW;
use crate::game::mode::TRAINING;
use crate::game::rules::MODERN;
use crate::game::{Block, Game, Kind, Row, Setup};
use crate::replay::Recording;

/// A try that gets so far is solved, and every deal allows it.
pub const GOAL: u32 = 10;
const WELL: std::ops::Range<usize> = 3..7;
const WALL_HEIGHT: usize = 14;
/// Each piece adds four blocks to the well and its row takes four, so these stay for ever.
const BLOCKS_IN_WELL: usize = 3;
const TRIES: u64 = 1000;

fn with_walls(rows: &[Row]) -> Vec<Row> {
    let mut wall = [Some(Block::GREY); EMPTY_ROW.len()];
    wall[WELL].fill(None);
    [&vec![wall; WALL_HEIGHT.saturating_sub(rows.len())], rows].concat()
}

/// The longest run of clears that a queue allows, whose first two pieces are at hand. The last is left in hold.
fn longest(node: &Node, queue: &[Kind]) -> Vec<Placement> {
    let mut best = Vec::new();
    for &kind in queue.iter().take(2).filter(|_| queue.len() > 1) {
        let rest = without_played(queue, kind).unwrap_or_default();
        for place in places(node, kind) {
            let mut after = *node;
            if best.len() < rest.len() && after.place(Shapes::of(&MODERN), place).0.rows > 0 {
                let line = [vec![place], longest(&after, &rest)].concat();
                best = if line.len() > best.len() { line } else { best };
            }
        }
    }
    best
}

/// As far as the goal lies from the start, where the first clear is no combo yet.
fn way(game: &Game) -> Vec<Placement> {
    longest(&Node::of(game), &game.pieces_to_come(GOAL as usize + 2))
}

pub fn deal(seed: u64) -> Setup {
    let mut rows = with_walls(&[]);
    rows[WALL_HEIGHT - 1][WELL][..BLOCKS_IN_WELL].fill(Some(Block::GREY));
    let mut fresh = (0..TRIES).map(|number| start_on(&rows, seed.wrapping_add(number)));
    fresh.find(|setup| way(&Game::new(setup)).len() > GOAL as usize).unwrap_or_else(|| start_on(&rows, seed))
}

pub fn refilled(recording: &Recording) -> Setup {
    let position = recording.game().position(recording.replay.setup.seed);
    Setup { mode: &TRAINING, rows: with_walls(&position.rows), ..position }
}

pub fn standing(recording: &Recording) -> Standing {
    let (game, start) = (recording.game(), &recording.replay.setup);
    let combo = game.streak.clears.max(start.streak.clears).saturating_sub(1);
    let standing = if game.pieces == 0 || game.streak.clears > 0 {
        let words = if game.streak.clears == 0 {
            "Clear a row with every piece.".to_owned()
        } else {
            format!("Combo {combo}")
        };
        Standing { way: Vec::from_iter(way(game).first().copied()), ..Standing::new(TryState::Open, words) }
    } else {
        let cause = if way(&Game::new(start)).is_empty() {
            "Neither piece could clear a row."
        } else {
            "There was a way to go on."
        };
        Standing::new(
            if combo >= GOAL { TryState::Solved } else { TryState::Failed },
            format!("The combo ends at {combo}. {cause}"),
        )
    };
    Standing { combo: Some(combo), ..standing }
}
