use super::classic::CLASSIC;
use super::rule_set::{Colouring, Randomizer, Rules, StartRow};
use crate::game::{Action::*, Pivot};

pub const SPACE: Rules = Rules {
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
