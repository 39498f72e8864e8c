use super::reason::Effect;
use super::review::{Grade, review};
use crate::engine::tests::{SLOT, go_on, own_game, places, play};
use crate::engine::{Placement, Position, Shapes};
use crate::game::Action;
use crate::game::mode::{ENDLESS, SPRINT};
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::tests::start;

#[test]
fn reasons_are_true_of_the_board() {
    use Action::*;
    let reason = |queue, rows: &[&str], played: &[Action], better: &[Action]| {
        let (game, shapes) = (start(&MODERN, queue, rows), Shapes::of(&MODERN));
        let [played, better] = [played, better].map(|keys| {
            let locked = game.clone().play([keys, &[Drop]].concat()).last_locked.unwrap();
            let place = shapes.canonical(&locked.piece, locked.clear.spin);
            Effect::of(shapes, &Position::of(&game).unwrap().node, place)
        });
        played.fault(&better)
    };
    assert_eq!(reason("T", &[], &[Half], &[]).unwrap(), "covers two cells");
    assert_eq!(reason("T", &SLOT, &[Rightmost], &[Cw, Floor, Cw]).unwrap(), "a spin double was there");
    assert_eq!(reason("O", &[".XXXXXXXX."; 4], &[Leftmost], &[]).unwrap(), "blocks the well");
    let found = reason("O", &["XX........", "X........."], &[Leftmost], &[Rightmost]).unwrap();
    assert_eq!(found, "piles two blocks over a hole");
    let found = reason("I", &["XXX....XXX", "XXXX.XXXXX"], &[], &[Leftmost]);
    assert_eq!(found, None, "what it covers goes with the row");
}

#[test]
fn the_engines_own_games_come_out_nearly_clean_and_a_planted_hole_is_found() {
    for (rules, mode, seed) in [(&MODERN, &ENDLESS, 1), (&MODERN, &SPRINT, 2), (&CLASSIC, &ENDLESS, 3)] {
        let clean = review(&own_game(rules, mode, seed, 60).replay, &|_, _| true).unwrap();
        assert!(clean.accuracy >= Some(90), "{seed}");
        assert!(clean.mistakes.iter().all(|mistake| mistake.verdict.grade() != Grade::Blunder), "{seed}");

        let mut recording = own_game(rules, mode, seed, 25);
        let (game, shapes) = (recording.game(), Shapes::of(rules));
        let covers =
            |place: &Placement| Effect::of(shapes, &Position::of(game).unwrap().node, *place).sealed >= 1;
        let hole = places(shapes, game).into_iter().find(covers).unwrap();
        play(&mut recording, hole);
        go_on(&mut recording, 50);
        let worst = &review(&recording.replay, &|_, _| true).unwrap().mistakes[0];
        assert_eq!((worst.before.pieces, worst.verdict.played), (25, hole), "{seed}");
    }
}
