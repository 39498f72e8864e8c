//! Checks that the engine (the search for moves behind the bots and hints) has a model of the game that
//! agrees with the game itself, under every rule set.
//!
//! Each test runs on random boards. A placement is a position in which a piece can lock, and a kick is an
//! offset that a piece tries when it has no room to rotate in place.

use std::collections::{BTreeMap, HashSet};

use super::falling_piece_placements;
use crate::engine::movegen::generate_placements;
use crate::engine::{SearchNode, ShapeTable, Stack, find_keys};
use crate::game::kicks::PieceKicks;
use crate::game::rules::{LEAGUE, MODERN};
use crate::game::spin::{FullSpinKick, ImmobileSpins};
use crate::game::tests::{random_rows, seeded_rng, start_game};
use crate::game::{
    Action, Board, Game, HEIGHT, KickTable, LockedPiece, PieceKind, Point, Rules, Setup, Spin, SpinRule,
};

/// The furthest that a kick may move a piece along either axis, in cells. The engine applies a kick by
/// shifting a bitboard, and supports only short shifts.
const MAX_KICK_CELLS: i32 = 3;

/// Kicks that are unlike those of any real game: they are as long as is allowed, some go far down before they
/// try anything near, and the lists differ in length. There is a list for each starting orientation, and each
/// kick is (right, up).
const UNUSUAL_KICKS: PieceKicks = PieceKicks {
    clockwise: [&[(0, -3), (1, 3), (-1, 0)], &[(1, -3), (-3, 0), (0, 1)], &[], &[(-1, -3), (2, 3)]],
    counter_clockwise: [&[(1, 0)], &[(2, 3), (0, -1), (-1, -2)], &[(0, -2), (3, 1), (0, 3)], &[(-2, -3)]],
    rotate_180: [&[(0, 1), (1, 1), (-1, 1)], &[(1, -3), (1, 2)], &[(0, -1), (-1, -1)], &[(-1, 3), (0, 2)]],
};

/// A rule set that shows up any assumption that the engine makes about the kicks. The kick that turns a mini
/// T-spin into a full one is usually the last of its list, but here it is the first.
static UNUSUAL_RULES: Rules = Rules {
    name: "unusual",
    kicks: KickTable { i_piece: UNUSUAL_KICKS, other_pieces: UNUSUAL_KICKS },
    spin_rule: SpinRule::ThreeCorners {
        full_spin_kick: FullSpinKick { number: 1, only_from_flat: false },
        immobile: ImmobileSpins::None,
    },
    ..MODERN
};

/// [`UNUSUAL_RULES`] with the spins of `league`. The first kick is used far more often than the last, so this
/// has many cases in which it matters whether the T was flat.
static UNUSUAL_ALL_SPIN_RULES: Rules = Rules {
    name: "unusual-all-spin",
    spin_rule: SpinRule::ThreeCorners {
        full_spin_kick: FullSpinKick { number: 1, only_from_flat: true },
        immobile: ImmobileSpins::AllPieces,
    },
    ..UNUSUAL_RULES
};

/// Returns every rule set, including the old revisions and the variants that replays may need, and the
/// unusual ones.
fn rule_sets() -> impl Iterator<Item = &'static Rules> {
    Rules::REGISTERED
        .iter()
        .chain(Rules::TETRIO_VARIANTS)
        .copied()
        .chain([&UNUSUAL_RULES, &UNUSUAL_ALL_SPIN_RULES])
}

/// Returns games on random boards, with their seeds. Half have a T, and most pieces have already been moved.
fn random_games(rules: &'static Rules) -> impl Iterator<Item = (u64, Game)> {
    // Rule sets with kicks have far more cases to cover.
    let seeds = if rules.kicks == KickTable::NONE { 0..100 } else { 0..300 };
    seeds.filter_map(move |seed| {
        let mut random = seeded_rng(seed);
        // Some rules keep blocks in hidden rows above the visible board, so some stacks reach into those.
        let max_height = HEIGHT + rules.hidden_rows / 4;
        let height = random.next_below(max_height as usize + 1);
        let mean_blocks_per_row = 2 + random.next_below(5);
        let rows = random_rows(height, mean_blocks_per_row, &mut random);
        let kind = if seed % 2 == 0 {
            PieceKind::T
        } else {
            PieceKind::ALL[random.next_below(PieceKind::ALL.len())]
        };
        let mut game = Game::new(&Setup { rules, rows, queue: [kind].into(), ..Setup::default() });
        let key_count = [0, 4, 8][random.next_below(3)];
        let keys = [Action::Left, Action::RotateCw, Action::SoftDrop, Action::ToFloor, Action::Rotate180];
        for _ in 0..key_count {
            game.perform(keys[random.next_below(keys.len())]);
        }
        let has_room = game.board.fits(&game.piece()?);
        has_room.then_some((seed, game))
    })
}

/// Returns the cells of every placement with its best spin, found by trying each key in the real game.
fn search_with_keys(start: &Game) -> BTreeMap<[Point; 4], Spin> {
    let mut best_spins = BTreeMap::new();
    let mut seen = HashSet::new();
    let mut unexplored = vec![start.clone()];
    while let Some(game) = unexplored.pop() {
        let locked = game.clone().drop_and_lock();
        let best_spin = best_spins.entry(locked.piece.sorted_cells()).or_insert(Spin::None);
        *best_spin = locked.clear.spin.max(*best_spin);
        for key in [
            Action::Left,
            Action::Right,
            Action::SoftDrop,
            Action::RotateCw,
            Action::RotateCcw,
            Action::Rotate180,
        ] {
            let mut next = game.clone();
            next.perform(key);
            // `spin` is what the piece would score if it locked now, which depends on how it got there.
            if seen.insert((next.piece(), next.spin)) {
                unexplored.push(next);
            }
        }
    }
    best_spins
}

/// Plays an input sequence that ends in a hard drop, even under a rule set that has no key for that.
fn play_keys(game: &mut Game, keys: &[Action]) -> LockedPiece {
    let (last, moves) = keys.split_last().unwrap();
    assert_eq!(*last, Action::HardDrop);
    for &key in moves {
        game.perform(key);
    }
    game.drop_and_lock()
}

#[test]
fn no_kick_is_longer_than_the_engine_supports() {
    for rules in rule_sets() {
        for piece_kicks in [rules.kicks.i_piece, rules.kicks.other_pieces] {
            let lists = [piece_kicks.clockwise, piece_kicks.counter_clockwise, piece_kicks.rotate_180];
            for (right, up) in lists.as_flattened().concat() {
                assert!(right.abs().max(up.abs()) <= MAX_KICK_CELLS, "{}: ({right}, {up})", rules.name);
            }
        }
    }
}

#[test]
fn the_move_generator_lists_each_placement_that_keys_can_reach_once_with_its_best_spin() {
    for rules in rule_sets() {
        let shapes = ShapeTable::for_rules(rules);
        for (seed, game) in random_games(rules) {
            let expected = search_with_keys(&game);
            let found = falling_piece_placements(shapes, &game);
            let spins_by_cells: BTreeMap<_, _> = found
                .iter()
                .map(|&placement| (shapes.to_piece(placement).sorted_cells(), placement.spin))
                .collect();
            assert_eq!(spins_by_cells, expected, "{} seed {seed}", rules.name);
            assert_eq!(found.len(), expected.len(), "{} seed {seed}", rules.name);
        }
    }
}

#[test]
fn the_keys_for_a_placement_lock_the_piece_there_with_the_result_that_the_engine_predicts() {
    for rules in rule_sets() {
        let shapes = ShapeTable::for_rules(rules);
        let mut spins_seen = HashSet::new();
        let mut kinds_that_spun = HashSet::new();
        for (seed, start) in random_games(rules) {
            // Every spin is checked, and the other placements in two of the ten columns.
            let mut sample = falling_piece_placements(shapes, &start);
            sample.retain(|placement| placement.spin != Spin::None || placement.x % 5 == 0);
            for placement in sample {
                let case = format!("{} seed {seed}: {placement:?}", rules.name);
                let mut game = start.clone();
                let locked = play_keys(&mut game, &find_keys(&start, placement).unwrap());
                // Where two orientations fill the same cells, as with an S, this picks the one that the
                // engine lists.
                let locked_placement = shapes.canonical_placement(&locked.piece, locked.clear.spin);
                assert_eq!(locked_placement, placement, "{case}");
                spins_seen.insert(placement.spin);
                if placement.spin != Spin::None {
                    kinds_that_spun.insert(placement.kind);
                }

                // The engine models neither rows that start out full, nor the loss of cells that lock above
                // the hidden rows. The game's y is 0 in the top visible row, and negative above it.
                let loses_cells = locked.piece.bounds().top < -rules.hidden_rows;
                if !loses_cells && start.board.full_rows().count() == 0 {
                    let mut engine_state = SearchNode::from_game(&start);
                    let predicted_clear = engine_state.place(shapes, placement);
                    assert_eq!(predicted_clear, locked.clear, "{case}");
                    assert_eq!(
                        engine_state.stack.columns,
                        Stack::from_board(&game.board_after_clear()).columns,
                        "{case}"
                    );
                }
            }
        }
        // The three kinds are no spin, a mini and a full spin.
        let expected_kinds_of_spin = if rules.spin_rule.has_t_spins() { 3 } else { 1 };
        assert_eq!(spins_seen.len(), expected_kinds_of_spin, "{}", rules.name);
        let kinds_that_can_spin = PieceKind::ALL.into_iter().filter(|&kind| rules.spin_rule.can_spin(kind));
        assert_eq!(kinds_that_spun, kinds_that_can_spin.collect(), "{}", rules.name);
    }
}

/// A piece can only be immobile without having spun if it has spawned so, or garbage has closed in on it.
#[test]
fn a_piece_that_starts_immobile_spins_there_only_if_it_can_rotate_back_into_its_place() {
    // The S can rotate 180 into the same cells. The J fits in no other orientation.
    let cases =
        [("S", ["XXXX..XXXX", "XXX..XXXXX"], Spin::Mini), ("J", ["XXX.XXXXXX", "XXX...XXXX"], Spin::None)];
    for (letter, slot, expected_spin) in cases {
        let mut game = start_game(&LEAGUE, letter, &[]).game;
        game.perform(Action::ToFloor);
        game.board = start_game(&LEAGUE, letter, &["XXXXXXXXX.", slot[0], slot[1]]).game.board;
        let found = falling_piece_placements(ShapeTable::for_rules(&LEAGUE), &game);
        let spins: Vec<Spin> = found.iter().map(|placement| placement.spin).collect();
        assert_eq!(spins, [expected_spin], "{letter}");
        assert_eq!(search_with_keys(&game).into_values().collect::<Vec<_>>(), spins, "{letter}");
    }
}

#[test]
fn the_engine_knows_which_rows_are_garbage_after_lines_have_been_cleared() {
    let shapes = ShapeTable::for_rules(&LEAGUE);
    // The first quad clears the player's own rows. The second has one row of garbage, and earns the bonus.
    let rows = [&["LLLLLLLLL."; 4][..], &["JJJJJJJJ.J"; 3], &["XXXXXXXX.X"; 2]].concat();
    let mut game = start_game(&LEAGUE, "II", &rows).game;
    let mut node = SearchNode::from_game(&game);
    let mut attacks = Vec::new();
    for steps_back in 0..2 {
        let keys = [
            &[Action::RotateCw, Action::ToRightWall][..],
            &vec![Action::Left; steps_back],
            &[Action::HardDrop],
        ];
        let locked = play_keys(&mut game, &keys.concat());
        let placement = shapes.canonical_placement(&locked.piece, locked.clear.spin);
        assert_eq!(node.place(shapes, placement), locked.clear);
        assert_eq!(node.garbage_row_mask, SearchNode::from_game(&game).garbage_row_mask);
        attacks.push(locked.clear.attack);
    }
    // The second quad is back to back and a combo: (4 + 1) * 1.25, rounded down, and then the bonus.
    assert_eq!(attacks, [4, 6 + 1]);
}

/// Above a low stack, the move generator saves time by searching only the lowest rows. Giving it the height
/// of the whole board as that of the stack makes it search every row.
#[test]
fn leaving_out_the_rows_above_a_low_stack_does_not_change_the_placements() {
    const BOARDS_PER_HEIGHT: usize = 100;

    let mut random = seeded_rng(0);
    for rules in rule_sets() {
        let shapes = ShapeTable::for_rules(rules);
        for height in 0..HEIGHT as usize {
            for _ in 0..BOARDS_PER_HEIGHT {
                let mean_blocks_per_row = 2 + random.next_below(6);
                let board = Board::new(&random_rows(height, mean_blocks_per_row, &mut random));
                let blocks = Stack::from_board(&board).bitboard();
                for spawn in shapes.spawns {
                    let placements_for_height = |stack_height: usize| {
                        let mut placements = Vec::new();
                        generate_placements(shapes, &blocks, stack_height, spawn, Some(&mut placements));
                        placements
                    };
                    let expected = placements_for_height(HEIGHT as usize);
                    assert_eq!(placements_for_height(height), expected, "{} {spawn:?}", rules.name);
                }
            }
        }
    }
}
