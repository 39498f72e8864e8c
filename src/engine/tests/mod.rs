mod against_game;

use std::time::Duration;

use serde_json::Value;
use strum::VariantArray;

use super::arena::{Contender, play_match};
use super::*;
use crate::game::mode::{DIG, ENDLESS, PRACTICE, SPRINT, VERSUS};
use crate::game::rules::{CLASSIC, MODERN, NES, SPACE};
use crate::game::tests::{any_input, any_rows, dice, setup, start};
use crate::game::{Action, Game, Input, Kind, Mode, Pad, Phase, Point, Rules, Setup, Spin};
use crate::replay::{Playback, Recording, TimedEvent};
use crate::round::{Event, Seat, Side};

pub const SLOT: [&str; 3] = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"];
const SMALL: Budget = Budget::nodes(5000);

pub fn places(shapes: &Shapes, game: &Game) -> Vec<Placement> {
    Search::new(shapes, &Position { may_hold: false, ..Position::of(game).unwrap() }, SMALL).first_moves()
}

pub fn play(recording: &mut Recording, placement: Placement) {
    for key in keys_to(recording.game(), placement).unwrap() {
        recording.tap(key);
    }
    while matches!(recording.game().phase, Phase::BetweenPieces { .. }) {
        recording.tick();
    }
}

fn ranked(game: &Game, budget: Budget) -> Vec<Placement> {
    Search::new(Shapes::of(game.rules), &Position::of(game).unwrap(), budget).run(&|| false).placements()
}

pub fn own_game(rules: &'static Rules, mode: &'static Mode, seed: u64, pieces: u32) -> Recording {
    let mut recording = Recording::new(Setup { rules, mode, seed, ..Setup::default() });
    go_on(&mut recording, pieces);
    recording
}

pub fn go_on(recording: &mut Recording, pieces: u32) {
    while recording.game().pieces < pieces && !recording.game().is_over() {
        play(recording, ranked(recording.game(), SMALL)[0]);
    }
}

#[test]
fn the_counts_of_places_are_those_of_cold_clear_2() {
    let shapes = Shapes::new(&MODERN, false);
    let cases = include_str!("../../../tests/golden/placements.json").replace('#', "X");
    for case in serde_json::from_str::<Vec<Value>>(&cases).unwrap() {
        let rows: Vec<&str> = case["board"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        let places = |letter: &str| places(&shapes, &start(&MODERN, letter, &rows));
        for (letter, count) in case["counts"].as_object().unwrap() {
            assert_eq!(places(letter).len(), *count, "{letter} on {rows:?}");
        }
        for (spin, name) in [(Spin::Mini, "mini"), (Spin::Full, "full")] {
            let found = places("T").iter().filter(|place| place.spin == spin).count();
            assert_eq!(found, case["t_spins"][name], "{rows:?}");
        }
    }
}

#[test]
fn perft_gives_the_known_counts() {
    use Kind::*;
    assert_eq!([perft(&[I, O, L]), perft(&[I, O, L, J, S])], [5266, 3_497_187]);
}

#[test]
fn each_aims_weights_are_written_as_they_are_read() {
    for weights in Aim::VARIANTS.iter().map(|&aim| Weights::of(aim)) {
        assert_eq!(Weights::read(&weights.to_text()).as_ref(), Some(weights));
    }
}

#[test]
fn a_budget_gives_one_answer_on_every_machine() {
    // Retuned weights change this line; nothing else may.
    let found = own_game(&MODERN, &ENDLESS, 1, 40).sealed().claim.to_string();
    assert_eq!(found, "result state=playing ticks=0 score=13221 lines=12 pieces=40 board=d6bc2bf0");
}

#[test]
fn it_knows_nothing_past_the_previews() {
    let with = |later: &str| ranked(&start(&MODERN, &format!("SZOLJI{later}"), &SLOT), SMALL);
    assert_eq!(with("TTTT"), with("OOOO"));
}

#[test]
fn it_takes_a_spin_a_perfect_clear_and_the_last_line_of_a_sprint() {
    let best = |mut game: Seat| game.play(keys_to(&game.clone(), ranked(&game, SMALL)[0]).unwrap()).clone();
    assert_eq!(best(start(&MODERN, "TOSZLJ", &SLOT)).last_locked.unwrap().clear.name(), "spin double");
    assert!(best(start(&MODERN, "SOSZSZ", &["XXXX..XXXX"; 2])).board.stack().is_empty());
    let mut sprint = start(&MODERN, "S", &["XXXX..XXXX"]);
    (sprint.game.mode, sprint.game.goal, sprint.game.lines) = (&SPRINT, SPRINT.goal, 39);
    assert_eq!(best(sprint).phase, Phase::Won);
}

#[test]
fn it_cancels_waiting_garbage_that_would_end_the_game() {
    let mut game = start(&MODERN, "IOSZSZ", &["XXXXXXXXX."; 15]);
    game.game.mode = &VERSUS;
    game.game.incoming.add(8, 0);
    assert_eq!(game.play(keys_to(&game.clone(), ranked(&game, SMALL)[0]).unwrap()).incoming.rows(), 4);
}

#[test]
fn it_plays_for_the_mode() {
    let played = |rules, mode, pieces| own_game(rules, mode, 3, pieces).game().clone();
    for (rules, mode, pieces) in [(&MODERN, &SPRINT, 104), (&CLASSIC, &SPRINT, 110), (&MODERN, &DIG, 70)] {
        assert_eq!(played(rules, mode, pieces).phase, Phase::Won);
    }
    assert!(played(&MODERN, &ENDLESS, 200).attack > 130);
    let classic = played(&CLASSIC, &ENDLESS, 300);
    assert!(classic.score > 18_000 && Stack::of(&classic.board).covered() < 4);
    assert!(!played(&SPACE, &ENDLESS, 100).is_over());
}

#[test]
fn the_bot_clears_lines_under_every_rule_set_whose_keys_act_at_once() {
    for &rules in Rules::REGISTERED.iter().filter(|rules| rules.has_instant_keys()) {
        let recording = own_game(rules, &ENDLESS, 1, 50);
        // Fifty pieces are twenty lines' worth of cells.
        assert!(recording.game().lines >= 10 && !recording.game().is_over(), "{}", rules.name);
    }
}

#[test]
fn a_higher_level_wins_and_the_pilot_keeps_its_pace() {
    for seed in 0..4 {
        let contenders = [&OPPONENTS[5], &OPPONENTS[1]].map(Contender::Opponent);
        let result = play_match(contenders, seed, Duration::ZERO);
        let Game { pieces, ticks, .. } = result.round.first().game;
        assert_eq!(result.winner(), Some(Side::First));
        assert!(pieces.abs_diff(ticks / MODERN.ticks_in(OPPONENTS[5].pace)) <= 1);
    }
}

/// A bot alone in real time, whose plan comes some ticks after each piece.
pub fn flown(setup: &Setup, strength: &Strength, lag: u32, pieces: u32) -> Seat {
    let (mut seat, mut pilot) = (Seat::new(setup), Pilot::default());
    while !seat.is_over() && seat.pieces < pieces {
        if pilot.notices_new_piece(&seat) {
            pilot.follow(strength.plan(&seat, &|| false));
            seat.wait(lag);
        }
        match pilot.key(&seat, strength.pace) {
            Some(key) => seat.play([key]),
            None => seat.wait(1),
        };
    }
    seat
}

fn survivors(rules: &'static Rules, seeds: std::ops::Range<u64>) -> usize {
    let demo = Strength::strongest(Duration::from_millis(400));
    seeds
        .filter(|&seed| {
            !flown(&Setup { rules, seed, level: 10, ..Setup::default() }, &demo, 5, 1000).is_over()
        })
        .count()
}

#[test]
fn with_one_preview_the_bot_survives_a_thousand_pieces_from_level_10() {
    assert_eq!([survivors(&CLASSIC, 0..1), survivors(&SPACE, 0..2)], [1, 2]);
}

#[test]
fn the_search_leaves_out_what_gravity_has_passed() {
    let game = start(&CLASSIC, "O", &["..X......."; 17]);
    let leftmost = |fall| {
        let position = Position { fall, ..Position::of(&game).unwrap() };
        Search::new(Shapes::of(&CLASSIC), &position, SMALL).first_moves().iter().map(|place| place.x).min()
    };
    assert_eq!([leftmost(1), leftmost(2)], [Some(0), Some(3)]);
}

/// The seconds that it lasts, in order.
fn first_opponent_alone(seeds: std::ops::Range<u64>) -> Vec<u64> {
    let alone = |seed| {
        flown(&Setup { rules: &MODERN, mode: &VERSUS, seed, ..Setup::default() }, &OPPONENTS[0], 1, 500)
    };
    let mut seconds = Vec::from_iter(
        seeds.map(alone).inspect(|seat| assert_eq!(seat.attack, 0)).map(|seat| seat.time().as_secs()),
    );
    seconds.sort_unstable();
    seconds
}

#[test]
fn the_first_opponent_sends_nothing_and_tops_out_in_about_two_minutes() {
    let seconds = first_opponent_alone(0..20);
    assert!(seconds[0] >= 80 && (100..=125).contains(&seconds[10]) && seconds[19] <= 150, "{seconds:?}");
}

#[test]
#[ignore = "it prints figures for the manual"]
fn figures_of_the_bots() {
    let seconds = first_opponent_alone(1000..1100);
    println!("opponent 1 alone: {} s, from {} to {}", seconds[50], seconds[0], seconds[99]);
    println!(
        "of 100 survive: classic {}, space {}",
        survivors(&CLASSIC, 1000..1100),
        survivors(&SPACE, 1000..1100)
    );
}

/// Plays an `nes` game as the demo does, until it has so many lines.
pub fn on_das(level: u32, seed: u64, lines: u32) -> Recording {
    let mut recording = Recording::new(Setup { rules: &NES, level, seed, ..Setup::default() });
    let mut pilot = DasPilot::default();
    while recording.game().lines < lines && !recording.game().is_over() {
        match pilot.input(recording.round.first()) {
            Some(input) => recording.apply(Side::First, Event::Key(input)),
            None => recording.tick(),
        }
    }
    recording
}

#[test]
fn on_das_alone_the_demo_gets_from_level_18_to_19() {
    let games = Vec::from_iter((0..10).map(|seed| on_das(18, seed, 130)));
    assert!(games.iter().filter(|game| game.game().level() == 19).count() >= 8);
    let (replay, mut steps) = (&games[0].replay, Vec::new());
    let mut playback = Playback::new(replay);
    let column = |playback: &Playback| playback.game().piece().map(|piece| piece.position.x);
    while let before = column(&playback)
        && playback.step(replay)
    {
        if before.zip(column(&playback)).is_some_and(|(before, now)| before != now) {
            steps.push(playback.round.ticks);
        }
    }
    let is_a_move =
        |timed: &&TimedEvent| matches!(timed.event, Event::Key(Input::Press(Action::Left | Action::Right)));
    assert!(replay.events.iter().filter(is_a_move).count() < steps.len() / 2, "it taps");
    assert!(steps.len() > 500 && steps.windows(2).all(|pair| pair[1] - pair[0] >= 6));
}

#[test]
#[ignore = "it prints figures for the manual"]
fn figures_of_the_demo_on_das() {
    let games = Vec::from_iter((1000..1100).map(|seed| on_das(18, seed, 130).game().clone()));
    let mut scores = Vec::from_iter(games.iter().filter(|game| game.level() == 19).map(|game| game.score));
    scores.sort_unstable();
    println!(
        "of 100 from level 18, {} reach 19, with {} points at the median",
        scores.len(),
        scores[scores.len() / 2]
    );
}

#[test]
fn a_route_locks_its_piece_in_its_place_whatever_keys_were_down() {
    for &rules in Rules::REGISTERED.iter().filter(|rules| rules.samples_keys()) {
        check_routes_against_the_game(rules);
    }
}

fn check_routes_against_the_game(rules: &'static Rules) {
    let (mut tucks, mut cut_off) = (0, 0);
    for seed in 0..200 {
        let mut dice = dice(seed);
        let rows = any_rows(dice.below(17), 4, &mut dice);
        let (mode, level) = ([&ENDLESS, &ENDLESS, &PRACTICE][dice.below(3)], dice.below(30) as u32);
        let mut start = Seat::new(&Setup { rules, mode, level, seed, rows, ..Setup::default() });
        for _ in 0..dice.below(80) {
            start.input(any_input(&mut dice)).wait(dice.below(3) as u32);
        }
        let tap_gap = [None, Some(2), Some(7)][dice.below(3)];
        let fingering = Fingering { uses_das: tap_gap.is_none() || seed % 2 == 0, tap_gap, tucks: true };
        let routes = Reach { pad: start.pad().unwrap().clone(), fingering }.routes(&start);
        cut_off += usize::from((1..9).contains(&routes.len()));
        for route in routes {
            tucks += usize::from(route.keys.contains(&Action::Floor));
            let mut seat = start.clone();
            for TimedInput { tick, input } in route.inputs {
                seat.wait(tick - seat.ticks).input(input);
            }
            assert_eq!(seat.pieces, start.pieces + 1, "{seed}");
            let locked = seat.last_locked.unwrap().piece;
            assert_eq!(Shapes::of(rules).canonical(&locked, Spin::None), route.placement, "{seed}");
        }
    }
    assert!(tucks > 50 && cut_off > 3, "{tucks} {cut_off}");
}

#[test]
fn over_a_low_stack_the_keys_of_a_route_can_be_pressed_one_after_the_other() {
    for kind in "IOTSZJL".chars() {
        let start = Seat::new(&setup(&NES, &kind.to_string(), &["XXX.......", "X........X", "X.XXXXXX.X"]));
        for route in (Reach { pad: Pad::default(), fingering: Fingering::DAS }).routes(&start) {
            let mut piece = start.piece().unwrap();
            for &key in &route.keys {
                piece = match key {
                    Action::Floor | Action::Down => start.board.slide(piece, Point::DOWN),
                    _ => NES.apply(&start.board, piece, key).expect("the key is blocked").0,
                };
            }
            assert_eq!(Shapes::of(&NES).canonical(&piece, Spin::None), route.placement, "{:?}", route.keys);
        }
    }
}

#[test]
fn a_route_lets_go_of_a_held_move_only_if_the_piece_stays_in_its_column() {
    let game = Game::new(&setup(&NES, "O", &[]));
    let letting_go = |pad: Pad| {
        let routes = Reach { pad, fingering: Fingering::DAS }.routes(&game);
        Vec::from_iter(routes.iter().filter_map(|route| Some((route.lets_go_of()?, route.keys.clone()))))
    };
    assert_eq!(
        letting_go(Pad::holding(Action::Left, Pad::RUNNING_CHARGE)),
        [(Action::Left, vec![Action::Down])]
    );
    assert_eq!(letting_go(Pad::default()), []);
}

#[test]
fn routes_get_over_the_stacks_that_the_consoles_table_gives() {
    let (rows, mut checked) = (crate::game::tests::nes::table("reach")["rows"].clone(), 0);
    for input in rows.as_array().unwrap() {
        let timeline = input["timeline"].as_str();
        if timeline.is_some_and(|frames| frames.matches('X').count() > 1) {
            continue;
        }
        let tap_gap = timeline.map(|frames| frames.len() as u32);
        let fingering = Fingering { uses_das: tap_gap.is_none(), tap_gap, tucks: false };
        for level in [18, 19, 29] {
            let highest = [(Action::Left, 0), (Action::Right, 9)].map(|(key, wall)| {
                let pad = input["das_counter"]
                    .as_u64()
                    .map_or(Pad::default(), |charge| Pad::holding(key, charge as u32));
                let reaches = |&height: &usize| {
                    let game = Game::new(&Setup { level, ..setup(&NES, "I", &vec!["XXXXXXXXX."; height]) });
                    let routes = Reach { pad: pad.clone(), fingering }.routes(&game);
                    routes.iter().any(|route| (route.placement.orientation, route.placement.x) == (1, wall))
                };
                (0..=18).rfind(reaches).map_or(-1, |height| height as i64)
            });
            assert_eq!(Value::from(highest), input[format!("level{level}")], "{level} {}", input["input"]);
            checked += 1;
        }
    }
    assert_eq!(checked, 24);
}
