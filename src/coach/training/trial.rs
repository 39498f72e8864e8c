//! A try as it is dealt, and how it stands after a piece.

use crate::coach::effect::{Cells, Effect};
use crate::coach::review::placement_of;
use crate::engine::{Node, Placement, Shapes};
use crate::game::mode::TRAINING;
use crate::game::rules::MODERN;
use crate::game::{Action, Block, Point, Row, Setup};
use crate::replay::Replay;

#[derive(Clone)]
pub struct Deal {
    pub setup: Setup,
    /// In finesse, the place that is asked for.
    pub target: Option<Placement>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TryState {
    #[default]
    Open,
    Solved,
    Failed,
}

#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub outcome: TryState,
    /// What is left to do, or how it ended.
    pub words: String,
    /// They belong after those words.
    pub keys: Vec<Action>,
    /// The cells that are still to be filled.
    pub outline: Vec<(Point, Block)>,
    /// The next move of a solution, and for a perfect clear the later ones. Empty if none is known.
    pub way: Vec<Placement>,
    pub combo: Option<u32>,
}

/// The pieces that an exercise has besides the falling one and the one in hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stock {
    Endless,
    Left(usize),
    /// The game has dealt one that is none of the exercise's.
    Overdrawn,
}

impl From<Setup> for Deal {
    fn from(setup: Setup) -> Deal {
        Deal { setup, target: None }
    }
}

impl Standing {
    pub fn new(outcome: TryState, words: impl Into<String>) -> Standing {
        Standing { outcome, words: words.into(), ..Standing::default() }
    }
}

/// A game in which nothing hurries the player.
pub fn start_on(rows: &[Row], seed: u64) -> Setup {
    Setup { rules: &MODERN, mode: &TRAINING, seed, rows: rows.to_vec(), ..Setup::default() }
}

pub fn outline_of(cells: Cells, block: Block) -> impl Iterator<Item = (Point, Block)> {
    cells.points().map(move |point| (point, block))
}

/// What each piece of a try did.
pub fn moves_of(replay: &Replay) -> Vec<Effect> {
    let shapes = Shapes::of(&MODERN);
    replay
        .moves()
        .map(|it| Effect::of(shapes, &Node::of(&it.before), placement_of(&it.before, &it.locked)))
        .collect()
}
