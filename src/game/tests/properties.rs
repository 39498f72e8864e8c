//! Tests of what must hold under every rule set, and of the order in which a seed gives its pieces.
//!
//! [`Rules::REGISTERED`] lists all the rule sets. Of those, [`CLASSIC`] (this program's default) draws its
//! pieces from bags of seven. [`SPACE`] draws each piece independently, and gives each cell a random colour.

use super::*;
use crate::game::Action::{RotateCcw, RotateCw, ToFloor, ToLeftWall, ToRightWall};
use crate::game::random::PieceQueue;
use crate::game::rules::{CLASSIC, MAX_LEVEL, SPACE};

const ARBITRARY_SEED: u64 = 7;

/// Counts the blocks on the board, leaving out any lines that are being cleared.
fn count_blocks(game: &Game) -> u32 {
    game.board_after_clear().stack().as_flattened().iter().filter(|cell| cell.is_some()).count() as u32
}

fn does_piece_overlap(game: &Game) -> bool {
    game.piece().is_some_and(|piece| !game.board.fits(&piece))
}

/// Checks that the falling piece does not overlap the stack `after` one input or tick.
fn assert_no_new_overlap(before: &Game, after: &Game, case: &str) {
    // Under the NES rules a piece may spawn overlapping, and stay so for a while.
    let may_overlap =
        after.rules.can_spawn_overlapping && (before.piece().is_none() || does_piece_overlap(before));
    assert!(may_overlap || !does_piece_overlap(after), "{case}");
}

/// Checks that in one input or tick, blocks only come from a lock, and only go with a cleared line.
fn assert_blocks_are_conserved(before: &Game, after: &Game, case: &str) {
    let new_locks = after.pieces_locked - before.pieces_locked;
    let cleared_lines = if new_locks > 0 { after.last_locked.unwrap().clear.lines } else { 0 };
    let added_blocks = 4 * new_locks;
    let removed_blocks = WIDTH as u32 * cleared_lines;
    let expected_blocks = count_blocks(before) + added_blocks - removed_blocks;

    // Under rules that keep no rows above the visible ones, cells that lock up there vanish. A piece may have
    // such cells if the top of its 4x4 box is above row 0, the top visible row.
    let may_lose_blocks =
        after.rules.hidden_rows == 0 && before.piece().is_some_and(|piece| piece.position.y < 0);
    if may_lose_blocks {
        assert!(count_blocks(after) <= expected_blocks, "{case}");
    } else {
        assert_eq!(count_blocks(after), expected_blocks, "{case}");
    }
}

#[test]
fn random_inputs_never_cause_an_overlap_or_create_or_lose_a_block() {
    for &rules in Rules::REGISTERED {
        let mut total_lines = 0;
        for seed in 0..150 {
            let case = format!("{}, seed {seed}", rules.name);
            let mut player = Player::new(&random_setup(rules, seed));
            let mut rng = seeded_rng(seed);
            while !player.is_over() {
                let before = player.game.clone();
                let is_input_step = rng.next_below(3) == 0;
                if is_input_step {
                    player.send_input(random_input(&mut rng));
                } else {
                    player.tick();
                }
                assert_no_new_overlap(&before, &player, &case);
                assert_blocks_are_conserved(&before, &player, &case);
            }
            total_lines += player.lines;
        }
        assert!(total_lines > 0, "no line clear was tested under {}", rules.name);
    }
}

/// Returns each piece kind in each orientation, against each wall and on the floor of an empty board.
fn pieces_at_the_edges(rules: &Rules) -> Vec<Piece> {
    let board = Board::new(&[]);
    let perform = |piece, action| {
        let (moved, _spin) = rules.apply_action(&board, piece, action).unwrap();
        moved
    };
    let mut pieces = Vec::new();
    for kind in PieceKind::ALL {
        let mut piece = rules.spawn_piece(kind);
        for _ in 0..4 {
            pieces.extend([ToLeftWall, ToRightWall, ToFloor].map(|action| perform(piece, action)));
            piece = perform(piece, RotateCw);
        }
    }
    pieces
}

#[test]
fn at_a_wall_or_the_floor_a_piece_rotates_in_place_if_it_can_and_otherwise_only_with_a_kick() {
    let board = Board::new(&[]);
    let is_inside_walls =
        |piece: Piece| piece.cells().iter().all(|cell| (0..WIDTH).contains(&cell.x) && cell.y < HEIGHT);
    for &rules in Rules::REGISTERED {
        // A kick is an offset that a piece tries if it has no room to rotate in place.
        let has_kicks = rules.kicks != KickTable::NONE;
        for action in [RotateCw, RotateCcw] {
            let mut blocked_count = 0;
            for piece in pieces_at_the_edges(rules) {
                let in_place = rules.pivot.rotate(piece, action.rotation().unwrap());
                let result = rules.apply_action(&board, piece, action).map(|(rotated, _spin)| rotated);
                if is_inside_walls(in_place) {
                    assert_eq!(result, Some(in_place));
                } else {
                    blocked_count += 1;
                    // A kick changes the position, so only the sprite (the cells within the piece's box) is
                    // compared.
                    assert_eq!(result.map(|rotated| rotated.sprite), has_kicks.then_some(in_place.sprite));
                }
            }
            assert!(blocked_count > 10, "too few blocked rotations were tested under {}", rules.name);
        }
    }
}

#[test]
fn no_level_is_slower_than_the_one_before_or_infinitely_fast() {
    for &rules in Rules::REGISTERED {
        // `MAX_LEVEL` is only the highest start level, and a game can go on to higher ones.
        let intervals: Vec<u32> = (1..=MAX_LEVEL + 1).map(|level| rules.fall_interval_nanos(level)).collect();
        assert!(intervals.is_sorted_by(|lower_level, higher_level| lower_level >= higher_level));
        assert!(!intervals.contains(&0));
    }
}

/// Returns the letters of a game's first `count` pieces.
fn piece_letters(rules: &'static Rules, seed: u64, count: usize) -> String {
    let mut queue = PieceQueue::new(&Setup { rules, seed, ..Setup::default() });
    (0..count).map(|_| queue.take_next().kind.letter()).collect()
}

fn has_each_kind_in_every_seven(letters: &str) -> bool {
    letters.as_bytes().chunks(7).all(|bag| b"IOTSZJL".iter().all(|letter| bag.contains(letter)))
}

#[test]
fn the_bag_randomiser_gives_each_kind_once_in_every_seven_pieces() {
    let piece_count = 700;
    assert!(has_each_kind_in_every_seven(&piece_letters(&CLASSIC, ARBITRARY_SEED, piece_count)));
}

#[test]
fn the_uniform_randomiser_has_no_bags_and_gives_each_kind_about_equally_often() {
    let piece_count = 7000;
    let letters = piece_letters(&SPACE, ARBITRARY_SEED, piece_count);
    assert!(!has_each_kind_in_every_seven(&letters[..700]));
    for letter in "IOTSZJL".chars() {
        assert!((900..1100).contains(&letters.matches(letter).count()), "{letter}");
    }
}

/// Replays store only the seed, so these values must never change.
#[test]
fn a_seed_gives_the_same_pieces_and_colours_as_in_every_release() {
    use BlockColour::{Blue, Cyan, Green, Red};
    let seed = 42;
    let piece_count = 14;
    assert_eq!(piece_letters(&CLASSIC, seed, piece_count), "JOLSZTIZOLSJTI");
    assert_eq!(piece_letters(&SPACE, u64::MAX, piece_count), "TLLOZTLSZJTZLI");
    let first_piece = PieceQueue::new(&Setup { rules: &SPACE, seed, ..Setup::default() }).take_next();
    assert_eq!(first_piece.sprite.colours, [Cyan, Red, Green, Blue]);
}
