//! The benchmarks of a match over a network. Run them one at a time, in a release build.

use std::ops::Range;
use std::thread;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::friends::{Friends, Player, SEED, attack_keys};
use crate::home::RECORDS_FILE;
use crate::proxy::Weather;
use crate::pty_session::{ENABLE_KEY_RELEASES, HARD_DROP, LEFT, PtySession, RIGHT};

const TAPS: usize = 200;
const OTHER_BOARD: Range<u16> = 59..79;

fn settle(window: &mut PtySession) {
    while window.read() {}
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

fn key_to_own_screen(window: &mut PtySession, key: &str) -> Duration {
    settle(window);
    let sent = Instant::now();
    window.send(key);
    while !window.read() {}
    window.drawn_at - sent
}

fn key_to_other_screen(Friends { host, guest, .. }: &mut Friends, key: &str) -> Duration {
    let blocks = |window: &PtySession| {
        let cells = (0..22).flat_map(|row| OTHER_BOARD.map(move |column| (row, column)));
        Vec::from_iter(cells.map(|(row, column)| window.screen().cell(row, column).unwrap().bgcolor()))
    };
    settle(&mut host.window);
    settle(&mut guest.window);
    let (before, sent) = (blocks(&guest.window), Instant::now());
    host.window.send(key);
    while blocks(&guest.window) == before {
        guest.window.read();
    }
    guest.window.drawn_at - sent
}

fn taps() -> impl Iterator<Item = &'static str> {
    [LEFT, RIGHT].into_iter().cycle().take(TAPS)
}

#[test]
#[ignore = "a benchmark"]
fn figures_of_a_match_keys() {
    let mut slow =
        Friends::meet(&[], &[], Weather { delay: Duration::from_millis(300), ..Weather::default() });
    slow.start_round();
    let mut alone = Player::run(&["--rules", "modern"]);
    alone.window.wait_for_text("SCORE");
    let (mut in_match, mut by_oneself) = (Vec::new(), Vec::new());
    for key in taps() {
        settle(&mut slow.guest.window);
        in_match.push(key_to_own_screen(&mut slow.host.window, key));
        by_oneself.push(key_to_own_screen(&mut alone.window, key));
    }
    let (in_match, by_oneself) = (median_ms(in_match), median_ms(by_oneself));
    println!("own screen: {in_match:.3} ms, alone {by_oneself:.3} ms, {:.2} times", in_match / by_oneself);
    drop((slow, alone));

    let mut near = Friends::meet(&[], &[], Weather::default());
    near.start_round();
    let times = Vec::from_iter(taps().map(|key| key_to_other_screen(&mut near, key)));
    println!(
        "other screen: at worst {:.2?}, median {:.2} ms",
        times.iter().max().unwrap(),
        median_ms(times.clone())
    );
}

#[test]
#[ignore = "a benchmark"]
fn figures_of_a_match_traffic() {
    const SECONDS: u64 = 10;
    let mut friends = Friends::meet(&["--level", "5"], &[], Weather::default());
    friends.start_round();
    let (before, start) = (friends.proxy.bytes(), Instant::now());
    let strokes = ["\x1b[1;1:1D", "\x1b[1;1:3D", "\x1b[1;1:1C", "\x1b[1;1:3C"];
    for (number, stroke) in (0..).zip([ENABLE_KEY_RELEASES].into_iter().chain(strokes.into_iter().cycle())) {
        if start.elapsed().as_secs() >= SECONDS {
            break;
        }
        thread::sleep((start + number * Duration::from_millis(25)).saturating_duration_since(Instant::now()));
        for player in [&mut friends.host, &mut friends.guest] {
            player.window.send(stroke).read();
        }
    }
    assert!(friends.host.window.text().contains("0 : 0"));
    let rates = [0, 1].map(|way| (friends.proxy.bytes()[way] - before[way]) / SECONDS);
    println!("bytes a second, to the host and to the guest: {rates:?}");
}

#[test]
#[ignore = "a benchmark"]
fn figures_of_a_match_waiting() {
    let mut host = Player::host(&[]);
    host.address();
    let wake_ups = || -> u64 {
        let threads = host.window.proc_path("task").read_dir().unwrap().flatten();
        let counts = threads.map(|thread| std::fs::read_to_string(thread.path().join("schedstat")).unwrap());
        counts.map(|line| line.split_whitespace().nth(2).unwrap().parse::<u64>().unwrap()).sum()
    };
    thread::sleep(Duration::from_secs(1));
    let before = wake_ups();
    thread::sleep(Duration::from_secs(10));
    println!("wake-ups in 10 s of waiting: {}", wake_ups() - before);
}

/// Takes the next step of a script, whatever the screen asks for.
fn play_on(player: &mut Player, script: &mut Vec<String>, dice: &mut Xoshiro256PlusPlus) {
    settle(&mut player.window);
    let text = player.window.text();
    if text.contains("[y/n]") || text.contains("is here") {
        *script = attack_keys().into_iter().take(dice.random_range(15..30)).rev().collect();
        player.window.send("y");
    } else if !player.window.counts_down() && !text.contains("Waiting") && dice.random_bool(0.3) {
        player.window.send(&script.pop().unwrap_or(HARD_DROP.repeat(3)));
    }
}

struct Evening {
    rounds: Vec<Value>,
    cuts: usize,
}

/// [`Friends::part`] fails unless both files of every round agree.
fn play_rounds(count: usize, seed: u64) -> Evening {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let longest = Duration::from_millis(25 * (seed + 1));
    let weather = Weather { delay: longest / 2, jitter: longest / 2, splits_writes: true, seed };
    let mode = ["versus", "versus", "versus", "endless"][seed as usize % 4];
    let mut friends = Friends::meet(&["--seed", SEED, "--mode", mode], &[], weather);
    let (mut scripts, mut cuts) = ([Vec::new(), Vec::new()], 0);
    let is_done =
        |player: &Player| player.home.path(RECORDS_FILE).exists() && player.records().len() >= count;
    while !(is_done(&friends.host) && is_done(&friends.guest)) {
        for (player, script) in [&mut friends.host, &mut friends.guest].into_iter().zip(&mut scripts) {
            play_on(player, script, &mut dice);
        }
        if dice.random_ratio(1, 400) {
            friends.proxy.cut();
            thread::sleep(Duration::from_millis(dice.random_range(0..1000)));
            friends.proxy.mend();
            cuts += 1;
        }
    }
    for player in [&mut friends.host, &mut friends.guest] {
        player.window.wait_until_gone(" s more.");
    }
    Evening { rounds: friends.part().into_iter().take(count).collect(), cuts }
}

#[test]
#[ignore = "a benchmark"]
fn figures_of_a_match_agreement() {
    let pairs = Vec::from_iter((0..20).map(|seed| thread::spawn(move || play_rounds(10, seed))));
    let evenings = Vec::from_iter(pairs.into_iter().map(|pair| pair.join().unwrap()));
    let rounds = Vec::from_iter(evenings.iter().flat_map(|evening| &evening.rounds));
    let count = |holds: &dyn Fn(&Value) -> bool| rounds.iter().filter(|round| holds(round)).count();
    println!(
        "{} rounds agree, through {} cuts: {} over, {} won by the host, {} with garbage on a board",
        rounds.len(),
        evenings.iter().map(|evening| evening.cuts).sum::<usize>(),
        count(&|round| round["over"] == true),
        count(&|round| round["winner"] == 0),
        count(&|round| round["players"].to_string().contains('X')),
    );
}
