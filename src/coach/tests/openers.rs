//! Plans that look like a mess on the way: openers, and a 4-wide.

use super::reviewed;
use crate::coach::blueprint::{Blueprint, Built};
use crate::coach::effect::Effect;
use crate::coach::{Grade, book};
use crate::engine::tests::play;
use crate::engine::{Budget, Placement, Position, Search, Shapes};
use crate::game::Setup;
use crate::game::mode::{ENDLESS, SPRINT, VERSUS};
use crate::game::rules::MODERN;
use crate::game::tests::rows_of;
use crate::replay::Recording;

fn effects(recording: &Recording) -> Vec<Effect> {
    let (shapes, position) = (Shapes::of(&MODERN), Position::of(recording.game()).unwrap());
    let places = Search::new(shapes, &position, Budget::nodes(0)).first_moves();
    places.into_iter().map(|place| Effect::of(shapes, &position.node, place)).collect()
}

fn after(recording: &Recording, place: Placement) -> Recording {
    let mut next = recording.clone();
    play(&mut next, place);
    next
}

/// Games that build it, from the first seeds that allow that.
fn built(blueprint: &Blueprint, start: impl Fn(u64) -> Setup, count: usize) -> Vec<Recording> {
    let build = |seed| {
        let mut recording = Recording::new(start(seed));
        let (node, queue) =
            (Position::of(recording.game()).unwrap().node, recording.game().pieces_to_come(16));
        for effect in blueprint.finish(
            Built::default(),
            &node,
            Some(&queue),
            crate::coach::blueprint::Technique::TucksAndSpins,
        )? {
            play(&mut recording, effect.placement);
        }
        Some(recording)
    };
    let built = Vec::from_iter((0..5000).filter_map(build).take(count));
    assert_eq!(built.len(), count, "{blueprint:?}");
    built
}

#[test]
fn every_way_to_build_an_opener_is_book_up_to_its_pay_off() {
    for (opener, spins) in book::BOOK.iter().zip([&[2][..], &[2, 3], &[2], &[]]) {
        for blueprint in opener.blueprints.iter().chain(&opener.mirrored().blueprints) {
            let pay_offs = blueprint.parts.iter().map(|part| part.spin_rows).filter(|&rows| rows > 0);
            assert_eq!(Vec::from_iter(pay_offs), spins, "{}", opener.name);
            let start = |seed: u64| Setup {
                rules: &MODERN,
                mode: [&VERSUS, &ENDLESS, &SPRINT][seed as usize % 3],
                seed,
                ..Setup::default()
            };
            for recording in built(blueprint, start, 3) {
                let review = reviewed(&recording.replay);
                assert!(
                    review.verdicts.iter().all(|verdict| verdict.grade == Grade::Book),
                    "{}",
                    opener.name
                );
                assert_eq!((review.accuracy(), review.listed), (Some(100), vec![]));
            }
        }
    }
}

#[test]
fn an_openers_overhangs_need_no_book_once_its_spins_are_ready() {
    let mut raised = book::BOOK[1].blueprints[0].clone();
    raised.parts.retain(|part| part.spin_rows == 0);
    // On a floor of garbage no opener is looked for.
    for part in &mut raised.parts {
        part.cells = part.cells.with_rows(1);
    }
    let rows = rows_of(&["XX.XXXXXXX"]);
    let start = |seed| Setup { rules: &MODERN, seed, rows: rows.clone(), ..Setup::default() };
    for recording in built(&raised, start, 5) {
        assert_eq!(reviewed(&recording.replay).listed, [0; 0]);
    }
}

/// The longest combo that the pieces allow, up to so many.
fn combo(recording: &Recording, most: u32) -> Recording {
    let clearing = effects(recording).into_iter().filter(|effect| effect.clear.rows == 1 && most > 0);
    let ends = clearing.map(|effect| combo(&after(recording, effect.placement), most - 1));
    ends.max_by_key(|end| end.game().pieces).unwrap_or(recording.clone())
}

#[test]
fn no_move_of_a_four_wide_is_listed() {
    let mut played = 0;
    for seed in 0..12 {
        let rows = rows_of(&["......XXX."]);
        let mut recording =
            Recording::new(Setup { rules: &MODERN, mode: &VERSUS, seed, rows, ..Setup::default() });
        let keeps_well = |effect: &Effect| effect.cells.0[6..] == [0; 4] && effect.covered.count() == 0;
        let roughness = |effect: &Effect| {
            let heights = effect.after.stack.heights();
            heights[..6].windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum::<u32>()
                + u32::from(effect.placement.y)
        };
        while let Some(effect) = effects(&recording).into_iter().filter(keeps_well).min_by_key(roughness)
            && recording.game().pieces < 20
        {
            play(&mut recording, effect.placement);
        }
        if recording.game().pieces == 20 {
            let end = combo(&recording, 5);
            played += usize::from(end.game().pieces == 25);
            assert_eq!(reviewed(&end.replay).listed, [0; 0], "{seed}");
        }
    }
    assert!(played >= 3, "{played}");
}
