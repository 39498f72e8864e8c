//! Single moves: their grades and reasons, retries and hints.

use super::players::{CLEAN, Script, Style};
use super::reviewed;
use crate::coach::effect::Effect;
use crate::coach::pace::{Habits, Pace, WallMove};
use crate::coach::reach::ways;
use crate::coach::verdict::Judge;
use crate::coach::{Asker, Grade, Hint, Mistake, Verdict, hint};
use crate::engine::tests::{SLOT, on_das, play};
use crate::engine::{Fingering, Placement, Position, Reach, Route, Shapes};
use crate::game::Action::{self, *};
use crate::game::mode::SPRINT;
use crate::game::rules::{CLASSIC, MODERN, NES, SPACE};
use crate::game::tests::{any_rows, dice, rows_of, setup};
use crate::game::{Input, Setup};
use crate::replay::{Playback, Recording};
use crate::round::{Event, Seat, Side};
use crate::store::median;

fn with_keys(setup: Setup, keys: &[Action]) -> Recording {
    let mut recording = Recording::new(setup);
    for &key in keys {
        recording.tap(key);
    }
    recording
}

fn first_verdict(setup: Setup, keys: &[Action]) -> Verdict {
    reviewed(&with_keys(setup, keys).replay).verdicts.remove(0)
}

#[test]
fn the_reason_names_what_matters_most() {
    let well = ["XXXXXXXXX."; 5];
    let shut = [&["XXXX....XX", "XXXXXXXXX."][..], &well].concat();
    let over_a_hole = ["XXXXX.....", "X.XXXXXXX.", "XX.XXXXXX."];
    let tower = [&["....X....."; 2][..], &["XXXXXXX..."; 16]].concat();
    let cases: [(_, _, &[&str], &[Action], _); 7] = [
        (&CLASSIC, "TO", &[], &[Cw, Cw], "covers two cells"),
        (&MODERN, "TOSZLJ", &SLOT, &[Rightmost, Half], "a spin double was there"),
        (&CLASSIC, "OT", &well, &[Rightmost], "blocks the well"),
        (&CLASSIC, "IO", &shut, &[Cw, Leftmost], "misses a move that opens the well"),
        (&CLASSIC, "IO", &over_a_hole, &[Cw, Leftmost, Right], "piles four blocks over a hole"),
        (&CLASSIC, "OT", &tower, &[], "ends the game"),
        (&CLASSIC, "IO", &well[..3], &[Cw, Leftmost, Right], "leaves another gap that only an I fills"),
    ];
    let reasons = cases.map(|(rules, queue, rows, keys, _)| {
        first_verdict(setup(rules, queue, rows), &[keys, &[Drop]].concat()).reason()
    });
    assert_eq!(reasons, cases.map(|case| Some(case.4.to_owned())));
}

#[test]
fn stacking_on_for_a_quad_is_sound_in_a_sprint_too() {
    let rows = ["X.........", "XX.XXXXX..", "XXXXXXXX..", "XXXXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX."];
    let verdict = first_verdict(
        Setup { mode: &SPRINT, ..setup(&MODERN, "LZSTJI", &rows) },
        &[Ccw, Right, Right, Right, Right, Drop],
    );
    assert!(verdict.is_sound(), "{verdict:?}");
}

#[test]
fn an_overhang_is_a_mistake_unless_the_game_shows_that_it_paid_off() {
    let start = || setup(&MODERN, "OIOOOO", &["X........."]);
    let grade = |then: &[Action]| first_verdict(start(), &[&[Leftmost, Drop], then].concat()).grade;
    assert_eq!([grade(&[Left, Floor, Left, Drop]), grade(&[Rightmost, Drop])], [Grade::Good, Grade::Mistake]);
}

#[test]
fn every_way_leads_to_its_place_at_the_players_pace_and_all_at_once() {
    let (mut tucks, mut cut_off) = (0, 0);
    for seed in 0..150 {
        let mut dice = dice(seed);
        let (rules, level) = ([&CLASSIC, &SPACE, &MODERN][dice.below(3)], 1 + dice.below(18) as u32);
        let rows = any_rows(dice.below(17), 4, &mut dice);
        let start = Seat::new(&Setup { rules, level, seed, rows, ..Setup::default() });
        let slide = (seed % 2 == 0).then(WallMove::default);
        let pace = Pace {
            reaction: dice.below(60) as u32,
            gap: dice.below(15) as u32,
            slide,
            uses_180: seed % 3 == 0,
            uses_soft_drop: true,
        };
        let ways = ways(&start, &pace, true);
        cut_off += usize::from(ways.len() < 9);
        for way in ways {
            tucks += usize::from(way.keys.contains(&Floor));
            for (reaction, gap) in [(0, 0), (pace.reaction, pace.gap)] {
                let mut seat = start.clone();
                for (number, &key) in way.keys.iter().enumerate() {
                    for _ in 0..if number == 0 { reaction } else { gap } {
                        seat.wait(u32::from(seat.pieces == 0));
                    }
                    seat.play((seat.pieces == 0).then_some(key));
                }
                let locked = seat.last_locked.unwrap();
                assert_eq!(
                    Shapes::of(rules).canonical(&locked.piece, locked.clear.spin),
                    way.placement,
                    "{seed} {way:?}"
                );
            }
        }
    }
    assert!(tucks > 30 && cut_off > 10, "{tucks} {cut_off}");
}

#[test]
fn a_players_pace_is_read_from_their_keys() {
    let script = Script { reaction: 31, gap: 9, ..CLEAN };
    let review = reviewed(&script.play(Setup::default(), 12).recording.replay);
    assert_eq!(
        review.habits[6].pace,
        Pace { reaction: 31, gap: 9, slide: None, uses_180: false, uses_soft_drop: false }
    );
}

#[test]
fn no_try_that_ends_the_game_is_praised() {
    let rows = [&["....X....."; 4][..], &["XXXXXXXXX."; 16]].concat();
    for start in [setup(&MODERN, "JTOISZ", &rows), setup(&CLASSIC, "JT", &rows[2..])] {
        let review = reviewed(&with_keys(start.clone(), &[Drop]).replay);
        let (before, habits) = (Seat::new(&start), review.habits[0].clone());
        let mistake =
            Mistake { before: before.game.clone(), seed: 0, habits, verdict: review.verdicts[0].clone() };
        let mut outcomes = Vec::new();
        for way in ways(&before, &Pace { reaction: 0, gap: 0, ..mistake.habits.pace }, false) {
            let after = before.clone().play(way.keys).clone();
            let verdict = mistake.judge(&after.last_locked.unwrap()).unwrap();
            assert_eq!(verdict.ends_game, after.is_over());
            outcomes.push([after.is_over(), mistake.is_mended_by(&verdict)]);
        }
        assert!(
            outcomes.contains(&[true, false])
                && outcomes.contains(&[false, true])
                && !outcomes.contains(&[true, true]),
            "{outcomes:?}"
        );
    }
}

#[test]
fn hints_say_what_they_cover_for_and_a_review_finds_no_mistake_in_them() {
    let (mut recording, mut covering) =
        (Recording::new(Setup { rules: &MODERN, seed: 5, ..Setup::default() }), 0);
    for _ in 0..30 {
        let game = recording.game();
        let advice = hint(&recording.replay, recording.round.first(), Asker::Player, &|| false)
            .unwrap()
            .places
            .remove(0);
        let effect = Effect::of(Shapes::of(&MODERN), &Position::of(game).unwrap().node, advice.line[0]);
        assert_eq!(
            effect.covered.count() > 0,
            advice.purpose.starts_with("covers ") || advice.purpose.contains("covering "),
            "{advice:?}"
        );
        covering += effect.covered.count().min(1);
        play(&mut recording, advice.line[0]);
    }
    assert!(covering <= 5 && reviewed(&recording.replay).listed.is_empty(), "{covering}");
}

#[test]
fn a_better_move_that_covers_cells_says_what_for() {
    let script = Script { style: Style::Flat, misdrops: 15, ..CLEAN };
    let (replay, mut covering) = (script.play(Setup { seed: 3, ..Setup::default() }, 60).recording.replay, 0);
    for (played, (verdict, habits)) in replay.moves().zip({
        let review = reviewed(&replay);
        review.verdicts.into_iter().zip(review.habits)
    }) {
        let judge = Judge::new(&played.before, &habits).unwrap();
        if judge.outlook.effect(verdict.better.line[0]).covered.count() > 0 {
            assert!(verdict.better.purpose.contains("cover") || verdict.was_lost, "{verdict:?}");
            covering += 1;
        }
    }
    assert!(covering > 0);
}

#[test]
fn a_skim_that_opens_what_it_covers_is_no_mistake_and_no_better_move_builds_a_tower() {
    let skim =
        first_verdict(setup(&CLASSIC, "JO", &["XXX...XXXX", "XXXXX.XXXX", "XX.XXXXXXX"]), &[Cw, Cw, Drop]);
    assert!(skim.is_sound(), "{skim:?}");
    let tower = [&["....XX...."; 5][..], &["XXXXXXX.X.", "X.XXXXXXX.", "XXXXXXXX.X"]].concat();
    let better = first_verdict(setup(&CLASSIC, "OT", &tower), &[Leftmost, Drop]).better.line[0];
    assert!(better.y < 8, "{better:?}");
}

/// The places that a hint lists for an I at level 19 over six rows, after four Os that were moved like this.
fn walls_offered(moves: &[(u32, Input)]) -> [bool; 2] {
    let rows = ["XXXXXXXXX."; 6];
    let mut recording = Recording::new(Setup { level: 19, ..setup(&NES, "OOOOI", &[]) });
    while recording.game().pieces < 4 {
        let pieces = recording.game().pieces;
        for frame in 0.. {
            for &(_, input) in moves.iter().filter(|&&(due, _)| due == frame) {
                recording.apply(Side::First, Event::Key(input));
            }
            recording.tick();
            if recording.game().pieces > pieces && recording.game().piece().is_some() {
                break;
            }
        }
    }
    let mut seat = recording.round.first().clone();
    seat.game.board = crate::game::Board::new(&rows_of(&rows));
    let places = hint(&recording.replay, &seat, Asker::Program, &|| false).unwrap().places;
    [0, 9].map(|wall| places.iter().any(|advice| (advice.line[0].orientation, advice.line[0].x) == (1, wall)))
}

#[test]
fn an_nes_hint_offers_what_das_or_the_players_own_tapping_reaches() {
    let taps = |gap: u32| [0, gap, 2 * gap].map(|frame| (frame, Input::Tap(Left)));
    assert_eq!(walls_offered(&[]), [false, false], "a fresh press");
    assert_eq!(walls_offered(&[(0, Input::Press(Left))]), [true, false], "a charge from the wall");
    assert_eq!(walls_offered(&taps(7)), [false, true]);
    assert_eq!(walls_offered(&taps(4)), [true, true]);
}

#[test]
fn an_nes_review_finds_a_misdrop_and_its_better_move_can_be_played_from_the_keys_that_were_down() {
    let mut recording = on_das(18, 3, 4);
    recording.let_go();
    while !recording.game().is_over() {
        recording.tick();
    }
    let review = reviewed(&recording.replay);
    assert!(review.turning_point >= Some(10), "{:?}", review.listed);
    for (verdict, piece) in review.verdicts.iter().zip(0..).filter(|(verdict, _)| !verdict.was_lost) {
        let start =
            Playback::new(&recording.replay).run(&recording.replay, |moment| moment.is_at_piece(piece));
        let mut seat = start.round.first().clone();
        for timed in &verdict.better.route.inputs {
            seat.wait(timed.tick - seat.ticks).input(timed.input);
        }
        let locked = Shapes::of(&NES).canonical(&seat.last_locked.unwrap().piece, crate::game::Spin::None);
        assert_eq!((seat.pieces, locked), (piece + 1, verdict.better.line[0]));
    }
}

#[test]
fn an_nes_move_does_not_end_the_game_while_the_next_piece_can_escape() {
    let rows = vec!["......X..."; 18];
    for (x, ends_game) in [(6, false), (5, true)] {
        let seat = Seat::new(&setup(&NES, "OT", &rows));
        let habits = Habits::at(0, &[], &setup(&NES, "", &[]), seat.pad(), false);
        let outlook = Judge::new(&seat, &habits).unwrap().outlook;
        let on_the_tower = Placement { x, y: 18, ..outlook.position.piece };
        assert_eq!(outlook.ends_game(&outlook.effect(on_the_tower)), ends_game, "column {x}");
    }
}

/// An nes game in which each piece goes where its hint says, until it has so many lines or is lost.
fn following_hints(start: Setup, lines: u32, holds_for_the_next: bool) -> Recording {
    let mut recording = Recording::new(Setup { rules: &NES, ..start });
    while recording.game().lines < lines
        && let Some(hint) = hint(&recording.replay, recording.round.first(), Asker::Player, &|| false)
    {
        let route = &hint.places[0].route;
        for timed in &route.inputs {
            for _ in recording.round.ticks..timed.tick {
                recording.tick();
            }
            recording.apply(Side::First, Event::Key(timed.input));
        }
        if let Some(key) = hint.key_after(route.placement, route.charge).filter(|_| holds_for_the_next) {
            recording.apply(Side::First, Event::Key(Input::Press(key)));
        }
        while recording.game().piece().is_none() && !recording.game().is_over() {
            recording.tick();
        }
    }
    recording
}

#[test]
fn an_nes_hint_says_which_key_keeps_the_charge_for_the_next_piece() {
    // The O goes to the left wall, and the I belongs in the well on the right.
    let rows = [&["..XXXXXXX."; 2][..], &["XXXXXXXXX."; 4]].concat();
    let game = |queue: &str, rows: &[&str]| Recording::new(Setup { level: 19, ..setup(&NES, queue, rows) });
    let hint_in = |recording: &Recording| {
        hint(&recording.replay, recording.round.first(), Asker::Player, &|| false).unwrap()
    };
    let key_after = |hint: &Hint, route: &Route| hint.key_after(route.placement, route.charge);
    let after_its_route = |hint: &Hint| key_after(hint, &hint.places[0].route);
    let mut recording = game("OI", &rows);
    let first = hint_in(&recording);
    assert_eq!(after_its_route(&first), Some(Right));
    assert!(first.places[1..].iter().all(|other| key_after(&first, &other.route).is_none()));

    for input in [Input::Press(Left), Input::Release(Left)].repeat(4) {
        recording.apply(Side::First, Event::Key(input));
        recording.tick();
    }
    let pad = recording.round.first().pad().unwrap().clone();
    let routes = Reach { pad, fingering: Fingering::DAS }.routes(recording.game());
    let tapped = routes.iter().find(|route| route.placement == first.places[0].line[0]).unwrap();
    assert_eq!(key_after(&first, tapped), None, "taps have spent the charge");

    let straight_down = [&["XXXX..XXX."; 2][..], &["XXXXXXXXX."; 4]].concat();
    assert_eq!(after_its_route(&hint_in(&game("OI", &straight_down))), None, "no charge is left to keep");
    let slow = Recording::new(Setup { level: 9, ..setup(&NES, "OI", &rows) });
    assert_eq!(after_its_route(&hint_in(&slow)), None, "a fresh press will do");
    let Recording { replay, round } = game("OI", &rows);
    let tapping = hint(&replay, round.first(), Asker::PlayerWhoOnlyTaps, &|| false).unwrap();
    assert_eq!(after_its_route(&tapping), None);
}

#[test]
#[ignore = "it prints figures for the manual"]
fn figures_of_the_hints_on_das() {
    for holds_for_the_next in [true, false] {
        let starts = (1..=40).map(|seed| Setup { level: 18, seed, ..Setup::default() });
        let games = Vec::from_iter(starts.map(|start| following_hints(start, 130, holds_for_the_next)));
        let reached = games.iter().filter(|recording| recording.game().level() == 19).count();
        let score = median(games.iter().map(|recording| recording.game().score).collect()).unwrap();
        println!("holding for the next {holds_for_the_next}: {reached} of 40 reach 19, median {score}");
    }
}

#[test]
fn in_nes_an_i_that_passes_up_a_quad_is_a_mistake_and_hints_build_for_quads() {
    let mut recording = Recording::new(Setup { level: 18, ..setup(&NES, "ITL", &["XXXXXXXXX."; 4]) });
    recording.apply(Side::First, Event::Key(Input::Press(Left)));
    while recording.game().pieces == 0 {
        recording.tick();
    }
    let review = reviewed(&recording.replay);
    assert_eq!((&review.listed[..], review.spell(0)), (&[0][..], "Piece 1 (I): a quad was there".to_owned()));

    let recording = following_hints(Setup { level: 9, seed: 1, ..Setup::default() }, 50, false);
    assert!(recording.game().lines >= 50);
    assert!(recording.round.first().quad_share() >= 30, "{}", recording.round.first().quad_share());
    assert!(reviewed(&recording.replay).listed.is_empty());
}

#[test]
fn an_nes_retry_does_not_praise_a_place_that_gravity_would_have_denied() {
    let mut recording = Recording::new(Setup { level: 19, ..setup(&NES, "OIT", &["XXXXXXXXX."; 11]) });
    while recording.game().pieces < 2 {
        recording.tick();
    }
    let (review, before) = (reviewed(&recording.replay), recording.replay.moves().nth(1).unwrap().before);
    let verdict = Verdict { grade: Grade::Blunder, ..review.verdicts[1].clone() };
    let mistake = Mistake { before, seed: 0, habits: review.habits[1].clone(), verdict };
    let judge = Judge::new(&mistake.before, &mistake.habits).unwrap();
    let quad = judge.verdict_alone(Placement { orientation: 1, x: 9, y: 0, ..judge.outlook.position.piece });
    assert!(quad.is_sound() && !mistake.is_mended_by(&quad));
    assert!(!mistake.is_out_of_reach(&judge.verdict_alone(judge.best())));
}
