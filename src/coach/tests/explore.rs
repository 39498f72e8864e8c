// TEMPORARY
use super::scripted_players::*;
use super::*;
use crate::coach::pace::*;
use crate::coach::reach::ways;
use crate::game::mode::*;
use crate::game::rules::*;
use crate::game::tests::setup;
use crate::round::Seat;
#[test]
#[ignore]
fn explore() {
    for line in std::fs::read_to_string("/tmp/w/grades/boards.txt").unwrap().lines() {
        let w: Vec<&str> = line.split(' ').collect();
        let rules = match w[0] {
            "c" => &CLASSIC,
            "m" => &MODERN,
            _ => &NES,
        };
        println!("== {line}");
        let start = setup(rules, w[1], &w[3..]);
        let then: Vec<Action> = w[2]
            .chars()
            .filter_map(|c| match c {
                'D' => Some(Action::Drop),
                'L' => Some(Action::Leftmost),
                'R' => Some(Action::Rightmost),
                'l' => Some(Action::Left),
                'r' => Some(Action::Right),
                'c' => Some(Action::Cw),
                _ => None,
            })
            .collect();
        let pace = Pace {
            reaction: 0,
            gap: 0,
            slide: Some(WallMove::default()),
            uses_180: false,
            uses_soft_drop: true,
        };
        for way in ways(&Seat::new(&start).game, &pace, false) {
            let v = first_verdict(start.clone(), &[&way.keys[..], &then].concat());
            println!(
                "{:?} {:?} {:?} {} {:?} | {:?} {}",
                v.deciding_rule,
                way.keys,
                v.grade,
                v.loss,
                v.reason(),
                v.better.route.keys,
                v.better.purpose
            );
        }
    }
}
#[test]
#[ignore]
fn generate() {
    let mut n = 0;
    for (rules, mode, level) in [
        (&CLASSIC, &ENDLESS, 12),
        (&SPACE, &ENDLESS, 1),
        (&MODERN, &DIG, 1),
        (&MODERN, &ENDLESS, 9),
        (&MODERN, &SPRINT, 1),
        (&CLASSIC, &SPRINT, 1),
    ] {
        for style in [Style::Flat, Style::Well(6), Style::Engine] {
            for (m, c) in [(2, 10), (15, 20)] {
                n += 1;
                let p = ScriptedPlayer { style, misdrop_percent: m, careless_percent: c, ..CAREFUL_PLAYER };
                let g = p.play(Setup { rules, mode, level, seed: n, ..Setup::default() }, 130);
                std::fs::write(format!("/tmp/w/grades/extra/s{n}.replay"), g.recording.replay.to_string())
                    .unwrap();
            }
        }
    }
    for (level, seed) in [(0, 1), (9, 2), (18, 3), (19, 4)] {
        let mut r = crate::engine::tests::on_das(level, seed, 20);
        r.let_go();
        while !r.game().is_over() {
            r.tick();
        }
        std::fs::write(format!("/tmp/w/grades/extra/n{seed}.replay"), r.replay.to_string()).unwrap();
    }
}
