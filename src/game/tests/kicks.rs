//! Each kick of each turn, forced by a board that has room for it and for none before it.

use super::*;
use crate::game::rules::MODERN;

/// Right and up, for J L S T Z and for I, spelled out for both directions.
const TABLE: [(u8, Action, &str, &str); 12] = [
    (0, Action::RotateCw, "-1,0 -1,1 0,-2 -1,-2", "-2,0 1,0 -2,-1 1,2"),
    (1, Action::RotateCcw, "1,0 1,-1 0,2 1,2", "2,0 -1,0 2,1 -1,-2"),
    (1, Action::RotateCw, "1,0 1,-1 0,2 1,2", "-1,0 2,0 -1,2 2,-1"),
    (2, Action::RotateCcw, "-1,0 -1,1 0,-2 -1,-2", "1,0 -2,0 1,-2 -2,1"),
    (2, Action::RotateCw, "1,0 1,1 0,-2 1,-2", "2,0 -1,0 2,1 -1,-2"),
    (3, Action::RotateCcw, "-1,0 -1,-1 0,2 -1,2", "-2,0 1,0 -2,-1 1,2"),
    (3, Action::RotateCw, "-1,0 -1,-1 0,2 -1,2", "1,0 -2,0 1,-2 -2,1"),
    (0, Action::RotateCcw, "1,0 1,1 0,-2 1,-2", "-1,0 2,0 -1,2 2,-1"),
    (0, Action::Rotate180, "0,1", "0,1"),
    (2, Action::Rotate180, "0,-1", "0,-1"),
    (1, Action::Rotate180, "1,0", "1,0"),
    (3, Action::Rotate180, "-1,0", "-1,0"),
];

#[test]
fn each_kick_is_forced_by_a_board() {
    let mut unforced = Vec::new();
    for (from, action, offsets, bar_offsets) in TABLE {
        for letter in ["I", "T", "S", "Z", "J", "L"] {
            let mut open = start_game(&MODERN, letter, &[]);
            let piece =
                open.tap([Action::SoftDrop; 10]).tap(vec![Action::RotateCw; from.into()]).piece().unwrap();
            let turned = open.clone().tap([action]).piece().unwrap();
            let offsets = if letter == "I" { bar_offsets } else { offsets };
            let kicked = |offset: &str| {
                let (x, up) = offset.split_once(',')?;
                Some(turned.moved_by(Point::new(x.parse().unwrap(), -up.parse::<i32>().unwrap())))
            };
            let tries: Vec<Piece> =
                [turned].into_iter().chain(offsets.split(' ').filter_map(kicked)).collect();
            for (kick, target) in tries.iter().enumerate() {
                // Later kicks are left open where they can be, so that the order shows too.
                let mut game = open.clone();
                let is_needed = |cell: &Point| piece.cells().contains(cell) || target.cells().contains(cell);
                let blockers = tries[..kick].iter().flat_map(Piece::cells).filter(|cell| !is_needed(cell));
                for cell in blockers {
                    game.game.board.set_block(cell, Some(Block::GREY));
                }
                if tries[..kick].iter().any(|earlier| game.board.fits(earlier)) {
                    unforced.push(letter);
                } else {
                    let found = game.tap([action]).piece();
                    assert_eq!(found, Some(*target), "{letter} {from} {action:?} kick {kick}");
                }
            }
        }
    }
    let holds = unforced.iter().all(|&letter| letter == "T");
    assert!(holds, "only a T has kicks that no board needs: {unforced:?}");
}
