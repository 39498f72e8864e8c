use super::classic::CLASSIC;
use super::rule_set::{Gating, PanelSet, Randomizer, Rules, StartRow, ticks_as_nanos};
use crate::game::{Action::*, Intervals, Pivot};

pub const CONSOLE: Rules = Rules {
    name: "console",
    revision: 1,
    summary: "the bare game: every key waits for its tick",
    randomizer: Randomizer::Uniform,
    pivot: Pivot::TwoStateBar,
    start: StartRow::Sprite(0),
    actions: &[Left, Right, Down, Ccw],
    main_turn: Ccw,
    gating: Gating::Timed(Intervals { moves: 15, rotations: 15 }),
    fall_intervals: &ticks_as_nanos(CLASSIC.tick_nanos, [30]),
    lines_a_level: None,
    previews: 0,
    ghost: false,
    clear_ticks: 0,
    panels: PanelSet::Bare,
    ..CLASSIC
};
