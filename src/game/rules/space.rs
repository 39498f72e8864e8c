//! The rule set named `space`, in which each cell of a piece has its own colour and the pieces come purely at
//! random. They rotate only clockwise, around the centre of the 4x4 box that holds their cells.
//!
//! [`Rules`] explains each field. Those that are not set here come from [`CLASSIC`], which is this program's
//! default rule set and not the NES game.

use super::classic::CLASSIC;
use super::rule_set::{Colouring, Randomiser, Rules, SpawnRow};
use crate::game::Action::*;
use crate::game::Pivot;

pub static SPACE: Rules = Rules {
    name: "space",
    // Replays name this version of the rule set, so a change to how it plays needs a new one.
    revision: 1,
    title: "Space",
    summary: "Multicoloured pieces come in a random order. They only rotate right, and nothing shows \
              where they will land.",
    randomiser: Randomiser::Uniform,
    pivot: Pivot::WholeSprite,
    // A piece spawns with its lowest cells in row 0, the top visible row.
    spawn_row: SpawnRow::LowestCells(0),
    actions: &[Left, Right, SoftDrop, HardDrop, RotateCw, ToLeftWall, ToRightWall, ToFloor],
    has_ghost: false,
    colouring: Colouring::Mixed,
    ..CLASSIC
};
