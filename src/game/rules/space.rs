//! The `space` rule set: like `classic`, but each cell of a piece has its own colour, the pieces come purely
//! at random, and they rotate only clockwise, within their whole 4x4 box. [`Rules`] explains each field.

use super::classic::CLASSIC;
use super::rule_set::{Colouring, Randomiser, Rules, SpawnRow};
use crate::game::Action::*;
use crate::game::Pivot;

pub static SPACE: Rules = Rules {
    name: "space",
    revision: 1,
    summary: "pieces of many colours that turn as a box",
    randomiser: Randomiser::Uniform,
    pivot: Pivot::WholeBox,
    // A piece spawns with its lowest cells in row 0, the top visible row.
    spawn_row: SpawnRow::LowestCells(0),
    actions: &[Left, Right, SoftDrop, HardDrop, RotateCw, ToLeftWall, ToRightWall, ToFloor],
    has_ghost: false,
    colouring: Colouring::Mixed,
    ..CLASSIC
};
