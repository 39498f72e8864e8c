//! The `space` rule set: like `classic`, but each cell of a piece has its own colour, the pieces come purely
//! at random, and they rotate only clockwise, within their whole 4x4 box. [`Rules`] explains each field.

use super::classic::CLASSIC;
use super::rule_set::{Colouring, Randomizer, Rules, StartRow};
use crate::game::Action::*;
use crate::game::Pivot;

pub static SPACE: Rules = Rules {
    name: "space",
    revision: 1,
    summary: "pieces of many colours that turn as a box",
    randomizer: Randomizer::Uniform,
    pivot: Pivot::WholeBox,
    start: StartRow::LowestCells(0),
    actions: &[Left, Right, Down, Drop, Cw, Leftmost, Rightmost, Floor],
    ghost: false,
    colouring: Colouring::Mixed,
    ..CLASSIC
};
