//! The `nes` rule set: the endless ("type A") game of the NTSC version of the 8-bit NES console.
//!
//! A tick, the step of the game's clock, is one of the console's frames here. The tables in this file are
//! the console's own, apart from the colours. [`Rules`] explains each field.

use super::classic::CLASSIC;
use super::rule_set::{Colouring, DieFace, Gating, PanelSet, Randomiser, Rules, SpawnRow, ticks_as_nanos};
use crate::game::input::Action::*;
use crate::game::piece::BlockColour::{self, *};
use crate::game::piece::PieceKind;
use crate::game::rotation::Pivot;
use crate::game::scoring::Scoring;

/// The length of a frame, at 60.0988 frames per second.
const FRAME_NANOS: u32 = 16_639_267;

/// The frames that a piece takes to fall one row, at each level from 0.
#[rustfmt::skip]
const FRAMES_PER_ROW: [u32; 30] = [
    48, 43, 38, 33, 28, 23, 18, 13, 8, 6,
    5, 5, 5, 4, 4, 4, 3, 3, 3, 2,
    2, 2, 2, 2, 2, 2, 2, 2, 2, 1,
];

/// The lines that it takes to go up a level for the first time, for each start level from 0.
#[rustfmt::skip]
const LINES_TO_FIRST_LEVEL_UP: [u32; 30] = [
    10, 20, 30, 40, 50, 60, 70, 80, 90, 100,
    100, 100, 100, 100, 100, 100, 110, 120, 130, 140,
    150, 160, 170, 180, 190, 200, 200, 200, 200, 200,
];

/// The faces of the die that the console's randomiser rolls. `id` is the number by which the console's code
/// knows the piece.
///
/// The die has a blank eighth face. On that, or on the same piece as last time, it is rolled once more, which
/// makes repeats rare. The second roll plus the previous piece's `id`, modulo 7, is an index into this table.
const PIECES_BY_ROLL: [DieFace; 7] = [
    DieFace { kind: PieceKind::T, id: 2 },
    DieFace { kind: PieceKind::J, id: 7 },
    DieFace { kind: PieceKind::Z, id: 8 },
    DieFace { kind: PieceKind::O, id: 10 },
    DieFace { kind: PieceKind::S, id: 11 },
    DieFace { kind: PieceKind::L, id: 14 },
    DieFace { kind: PieceKind::I, id: 18 },
];

/// The three colours of the pieces at each level, repeating every ten levels. They are ordered so that every
/// piece changes its colour from one level to the next.
const PALETTES: [[BlockColour; 3]; 10] = [
    [Cyan, Blue, Orange],
    [Yellow, Green, Purple],
    [Purple, Cyan, Red],
    [Green, Orange, Blue],
    [Red, Yellow, Cyan],
    [Blue, Purple, Yellow],
    [Orange, Cyan, Green],
    [Purple, Green, Blue],
    [Yellow, Blue, Red],
    [Green, Red, Purple],
];

pub static NES: Rules = Rules {
    name: "nes",
    // This is the version of the gameplay, which replays name. It goes up whenever the gameplay changes.
    revision: 1,
    // Replays and saved results have been able to name this rule set since version 4 of their file formats.
    min_format_version: 4,
    title: "NES",
    summary: "This plays like the 8-bit NES game, with the same speeds and scoring. It has no hold and \
              no hard drop.",
    tick_nanos: FRAME_NANOS,
    randomiser: Randomiser::SecondRoll(&PIECES_BY_ROLL),
    // A piece rotates around one of its cells.
    pivot: Pivot::Cell,
    // A piece spawns with its top cells in row 0, the top visible row.
    spawn_row: SpawnRow::TopCells(0),
    // A piece may spawn overlapping the stack. The game ends only if it still overlaps when it locks.
    can_spawn_overlapping: true,
    actions: &[Left, Right, SoftDrop, RotateCw, RotateCcw],
    // The keys are read once per frame.
    gating: Gating::Nes,
    fall_intervals: &ticks_as_nanos(FRAME_NANOS, FRAMES_PER_ROW),
    first_level: 0,
    max_start_level: 29,
    lines_to_first_level_up: &LINES_TO_FIRST_LEVEL_UP,
    // These are the points for clearing 0 to 4 lines.
    scoring: Scoring::by_lines([0, 40, 100, 300, 1200]),
    has_ghost: false,
    // The length of a line clear varies, so the code for `Gating::Nes` times it and ignores this value.
    line_clear_delay_ticks: 0,
    colouring: Colouring::ByLevel(&PALETTES),
    // These add the rate of four-line clears, the pieces since the last I, piece counts and the DAS charge.
    side_panels: PanelSet::Nes,
    // The rest is as in this program's own default rule set, which has no hold, kicks or spins.
    ..CLASSIC
};
