use super::*;
use crate::game::random::PieceQueue;
use crate::game::rules::{CLASSIC, MAX_LEVEL, SPACE};

fn blocks(game: &Game) -> u32 {
    game.board_after_clear().stack().iter().flatten().flatten().count() as u32
}

fn dealt(rules: &'static Rules, seed: u64, count: usize) -> String {
    let mut dealer = PieceQueue::new(&Setup { rules, seed, ..Setup::default() });
    (0..count).map(|_| dealer.take_next().kind.letter()).collect()
}

#[test]
fn under_any_inputs_nothing_overlaps_and_cells_are_conserved() {
    for &rules in Rules::REGISTERED {
        let mut lines = 0;
        for seed in 0..150 {
            let (mut game, mut dice) = (Player::new(&random_setup(rules, seed)), seeded_rng(seed));
            while !game.is_over() {
                let before = game.clone();
                if dice.next_below(3) == 0 {
                    game.send_input(random_input(&mut dice));
                } else {
                    game.tick();
                }
                let fits = |game: &Game| game.piece().is_none_or(|piece| game.board.fits(&piece));
                let may_overlap = rules.can_spawn_blocked && (before.piece().is_none() || !fits(&before));
                assert!(fits(&game) || may_overlap, "{} {seed}", rules.name);
                let cleared = game
                    .last_locked
                    .filter(|_| game.pieces_locked > before.pieces_locked)
                    .map_or(0, |it| it.clear.lines);
                let expected =
                    blocks(&before) + 4 * (game.pieces_locked - before.pieces_locked) - 10 * cleared;
                let may_vanish =
                    rules.hidden_rows == 0 && before.piece().is_some_and(|piece| piece.position.y < 0);
                let holds = blocks(&game) == expected || may_vanish && blocks(&game) < expected;
                assert!(holds, "{} {seed}", rules.name);
            }
            lines += game.lines;
        }
        assert!(lines > 0, "{} never cleared a row", rules.name);
    }
}

#[test]
fn at_the_walls_and_the_floor_a_turn_is_made_in_place_if_it_can_be_and_else_kicked_or_refused() {
    use Action::*;
    let board = Board::new(&[]);
    let is_inside = |piece: Piece| piece.cells().iter().all(|cell| (0..10).contains(&cell.x) && cell.y < 20);
    for (rules, turn) in Rules::REGISTERED.iter().flat_map(|&rules| [(rules, RotateCw), (rules, RotateCcw)]) {
        let (apply, mut blocked) =
            (|piece, action| rules.apply_action(&board, piece, action).map(|to| to.0), 0);
        for (kind, turns) in
            PieceKind::ALL.into_iter().flat_map(|kind| (0..4).map(move |turns| (kind, turns)))
        {
            for edge in [ToLeftWall, ToRightWall, ToFloor] {
                let keys = [vec![RotateCw; turns], vec![edge]].concat();
                let piece = keys.iter().fold(rules.spawn_piece(kind), |at, &key| apply(at, key).unwrap());
                let (in_place, turned) =
                    (rules.pivot.rotate(piece, turn.rotation().unwrap()), apply(piece, turn));
                blocked += u32::from(!is_inside(in_place));
                if is_inside(in_place) {
                    assert_eq!(turned, Some(in_place));
                } else {
                    let has_kicks = rules.kicks != KickTable::NONE;
                    assert_eq!(turned.map(|to| to.sprite), has_kicks.then_some(in_place.sprite));
                }
            }
        }
        assert!(blocked > 10, "{}", rules.name);
    }
}

#[test]
fn no_level_is_slower_than_the_one_before_or_has_no_interval() {
    for &rules in Rules::REGISTERED {
        let intervals = Vec::from_iter((1..=MAX_LEVEL + 1).map(|level| rules.fall_interval_nanos(level)));
        assert!(intervals.is_sorted_by(|slower, faster| slower >= faster) && !intervals.contains(&0));
    }
}

#[test]
fn bags_hold_each_piece_once_and_a_uniform_deal_does_not() {
    let is_bagged = |letters: String| {
        letters.as_bytes().chunks(7).all(|bag| b"IOTSZJL".iter().all(|letter| bag.contains(letter)))
    };
    assert!(is_bagged(dealt(&CLASSIC, 7, 700)));
    assert!(!is_bagged(dealt(&SPACE, 7, 700)));
    let many = dealt(&SPACE, 7, 7000);
    assert!("IOTSZJL".chars().all(|letter| (900..1100).contains(&many.matches(letter).count())));
}

#[test]
fn seeds_deal_the_same_for_ever() {
    assert_eq!(dealt(&CLASSIC, 42, 14), "JOLSZTIZOLSJTI");
    assert_eq!(dealt(&SPACE, u64::MAX, 14), "TLLOZTLSZJTZLI");
    let first = PieceQueue::new(&Setup { rules: &SPACE, seed: 42, ..Setup::default() }).take_next();
    assert_eq!(
        first.sprite.colours,
        [BlockColour::Cyan, BlockColour::Red, BlockColour::Green, BlockColour::Blue]
    );
}
