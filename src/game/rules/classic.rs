//! The plain game. The other rule sets are written as their differences from it.

use std::time::Duration;

use super::rule_set::{
    Colouring, Gating, MAX_LEVEL, PanelSet, Randomizer, Rules, StartRow, USUAL_TICK_NANOS, ticks_as_nanos,
};
use crate::game::Action::*;
use crate::game::{Handling, Locking, Pivot, Scoring};

const HANDLING: Handling = Handling {
    move_delay: 15,
    move_interval: Duration::from_millis(40),
    drop_interval: Duration::from_millis(30),
    rotate_interval: Some(Duration::from_millis(250)),
};

pub const CLASSIC: Rules = Rules {
    name: "classic",
    revision: 1,
    format_version: 1,
    summary: "the plain game, with a ghost and a preview",
    tick_nanos: USUAL_TICK_NANOS,
    randomizer: Randomizer::Bags,
    pivot: Pivot::Centre,
    kicks: false,
    spins: false,
    start: StartRow::TopCells(0),
    drops_at_start: false,
    may_start_blocked: false,
    actions: &[Left, Right, Down, Drop, Cw, Ccw, Leftmost, Rightmost, Floor],
    main_turn: Cw,
    gating: Gating::Open(HANDLING),
    fall_intervals: &ticks_as_nanos(USUAL_TICK_NANOS, [30, 26, 22, 19, 16, 14, 12, 10, 9, 8, 7, 6, 5, 4, 3]),
    locking: Locking::WhenBlocked,
    first_level: 1,
    highest_start: MAX_LEVEL,
    lines_a_level: Some(10),
    first_rises: &[],
    scoring: Scoring::by_rows([0, 10, 40, 90, 160]),
    previews: 1,
    ghost: true,
    hidden_rows: 0,
    clear_ticks: 20,
    colouring: Colouring::ByKind,
    panels: PanelSet::Plain,
};
