//! Tests the *kicks* of the modern rules (SRS, with rotation by 180 degrees added) and of the league rules
//! (SRS+): the offsets that a piece tries, in order, if it cannot rotate in place.
//!
//! For each kick, the test fills just the cells that block all the earlier ones, and checks where the piece
//! ends up.

use std::collections::BTreeSet;

use super::*;
use crate::game::Action::{Rotate180, RotateCcw, RotateCw, SoftDrop};
use crate::game::rules::{LEAGUE, MODERN};

/// The expected kicks, written independently of a rule set's own table. The columns are the orientation
/// before the rotation (in clockwise quarter rotations from the spawn), the rotation, the kicks of J, L, S, T
/// and Z, and the kicks of I. Each kick is `right,up`.
type ExpectedKicks = [(u8, Action, &'static str, &'static str); 12];

const LEAGUE_KICKS: ExpectedKicks = [
    (0, RotateCw, "-1,0 -1,1 0,-2 -1,-2", "1,0 -2,0 -2,-1 1,2"),
    (1, RotateCcw, "1,0 1,-1 0,2 1,2", "-1,0 2,0 -1,-2 2,1"),
    (1, RotateCw, "1,0 1,-1 0,2 1,2", "-1,0 2,0 -1,2 2,-1"),
    (2, RotateCcw, "-1,0 -1,1 0,-2 -1,-2", "-2,0 1,0 -2,1 1,-2"),
    (2, RotateCw, "1,0 1,1 0,-2 1,-2", "2,0 -1,0 2,1 -1,-2"),
    (3, RotateCcw, "-1,0 -1,-1 0,2 -1,2", "1,0 -2,0 1,2 -2,-1"),
    (3, RotateCw, "-1,0 -1,-1 0,2 -1,2", "1,0 -2,0 1,-2 -2,1"),
    (0, RotateCcw, "1,0 1,1 0,-2 1,-2", "-1,0 2,0 2,-1 -1,2"),
    (0, Rotate180, "0,1 1,1 -1,1 1,0 -1,0", "0,1"),
    (2, Rotate180, "0,-1 -1,-1 1,-1 -1,0 1,0", "0,-1"),
    (1, Rotate180, "1,0 1,2 1,1 0,2 0,1", "1,0"),
    (3, Rotate180, "-1,0 -1,2 -1,1 0,2 0,1", "-1,0"),
];

const MODERN_KICKS: ExpectedKicks = [
    (0, RotateCw, "-1,0 -1,1 0,-2 -1,-2", "-2,0 1,0 -2,-1 1,2"),
    (1, RotateCcw, "1,0 1,-1 0,2 1,2", "2,0 -1,0 2,1 -1,-2"),
    (1, RotateCw, "1,0 1,-1 0,2 1,2", "-1,0 2,0 -1,2 2,-1"),
    (2, RotateCcw, "-1,0 -1,1 0,-2 -1,-2", "1,0 -2,0 1,-2 -2,1"),
    (2, RotateCw, "1,0 1,1 0,-2 1,-2", "2,0 -1,0 2,1 -1,-2"),
    (3, RotateCcw, "-1,0 -1,-1 0,2 -1,2", "-2,0 1,0 -2,-1 1,2"),
    (3, RotateCw, "-1,0 -1,-1 0,2 -1,2", "1,0 -2,0 1,-2 -2,1"),
    (0, RotateCcw, "1,0 1,1 0,-2 1,-2", "-1,0 2,0 -1,2 2,-1"),
    (0, Rotate180, "0,1", "0,1"),
    (2, Rotate180, "0,-1", "0,-1"),
    (1, Rotate180, "1,0", "1,0"),
    (3, Rotate180, "-1,0", "-1,0"),
];

/// Converts kicks from the table to offsets on the board, where y grows downwards.
fn parse_kicks(text: &str) -> impl Iterator<Item = Point> {
    text.split(' ').map(|kick| {
        let (right, up) = kick.split_once(',').unwrap();
        Point::new(right.parse().unwrap(), -up.parse::<i32>().unwrap())
    })
}

/// Fills the cells of the `earlier` positions, except those that the falling piece and the `target` need.
/// Later kicks are left open where possible, so that a wrong order would show. Returns whether all the
/// `earlier` positions are blocked.
fn block_earlier_positions(player: &mut Player, earlier: &[Piece], target: &Piece) -> bool {
    let needed_cells = [player.piece().unwrap().cells(), target.cells()].concat();
    for cell in earlier.iter().flat_map(Piece::cells) {
        if !needed_cells.contains(&cell) {
            player.game.board.set_block(cell, Some(Block::GREY));
        }
    }
    !earlier.iter().any(|position| player.game.board.fits(position))
}

/// Checks that each kick is used when all the earlier ones are blocked. Returns the letters of the pieces
/// that have a kick which no board can force.
fn check_kicks(rules: &'static Rules, expected_kicks: ExpectedKicks) -> BTreeSet<&'static str> {
    let mut pieces_with_unused_kicks = BTreeSet::new();
    for (orientation, rotation, jlstz_kicks, i_kicks) in expected_kicks {
        for letter in ["I", "T", "S", "Z", "J", "L"] {
            // This starts a `Player`, a game that takes key taps, with this piece first and no blocks on the
            // board.
            let mut in_mid_air = start_game(rules, letter, &[]);
            in_mid_air.tap([SoftDrop; 10]).tap(vec![RotateCw; orientation.into()]);

            let rotated_in_place = in_mid_air.clone().tap([rotation]).piece().unwrap();
            let kicks = parse_kicks(if letter == "I" { i_kicks } else { jlstz_kicks });
            // Kick 0 is the rotation in place.
            let mut positions = vec![rotated_in_place];
            positions.extend(kicks.map(|offset| rotated_in_place.moved_by(offset)));
            let offsets =
                rules.kicks.offsets(rotated_in_place.kind, orientation, rotation.rotation().unwrap());
            assert_eq!(
                offsets.map(|offset| rotated_in_place.moved_by(offset)).collect::<Vec<_>>(),
                positions
            );

            for (kick_number, target) in positions.iter().enumerate() {
                let case = format!("{letter} in orientation {orientation}, {rotation:?}, kick {kick_number}");
                let mut player = in_mid_air.clone();
                if block_earlier_positions(&mut player, &positions[..kick_number], target) {
                    assert_eq!(player.tap([rotation]).piece(), Some(*target), "{case}");
                } else {
                    // An earlier position lies wholly within the cells that must stay empty, so it cannot be
                    // blocked.
                    pieces_with_unused_kicks.insert(letter);
                }
            }
        }
    }
    pieces_with_unused_kicks
}

#[test]
fn each_modern_kick_is_used_when_all_the_earlier_ones_are_blocked() {
    assert_eq!(check_kicks(&MODERN, MODERN_KICKS), ["T"].into());
}

#[test]
fn each_league_kick_is_used_when_all_the_earlier_ones_are_blocked() {
    // Some of the many kicks of a 180 overlap the piece and each other too much to be forced.
    assert_eq!(check_kicks(&LEAGUE, LEAGUE_KICKS), ["J", "L", "S", "T", "Z"].into());
}
