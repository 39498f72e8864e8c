//! Makes random changes to files, for the [fuzz tests](super::fuzz).
//!
//! Most changes keep the structure of a file, so that it gets past the parser and into a simulator.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use super::jstris_builder::{AUXILIARY, GARBAGE_BAR, JstrisGame, REPEAT};
use super::tetrio_builder::{Container, TetrioGame, match_file};
use crate::game::random::RandomStream;

#[rustfmt::skip]
const NUMBERS: [f64; 24] = [
    0.0, 1.0, 2.0, 3.0, 9.0, 10.0, 15.0, 21.0, 41.0, 255.0, 256.0, 1000.0, 65_535.0, 0.001, 0.5, 0.999, -1.0,
    -2_147_483_646.0, 2_147_483_647.0, 4_294_967_295.0, 9e15, 1e-300, 1e308, -1e308,
];
#[rustfmt::skip]
const KEYS: [&str; 9] =
    ["moveLeft", "moveRight", "softDrop", "hardDrop", "rotateCW", "rotateCCW", "rotate180", "hold", "chat"];
#[rustfmt::skip]
const WORDS: [&str; 12] = [
    "", "\x1b[2J", "hold", "rng", "all-mini", "lines", "timed", "winner", "end", "full", "interaction", "gb",
];
/// The options and the settings of the handling that change how a game plays.
#[rustfmt::skip]
const SETTINGS: [&str; 39] = [
    "seed", "g", "gincrease", "gmargin", "gravitymay20g", "locktime", "lockresets", "clutch", "levels",
    "startinglevel", "levelspeed", "levelstatic", "levelstaticspeed", "levelgbase", "levelgspeed", "no_szo",
    "b2bchaining", "b2bcharging", "b2bcharge_at", "b2bcharge_base", "allclear_garbage", "allclear_b2b",
    "garbagemultiplier", "garbageincrease", "garbagemargin", "garbagespeed", "garbagecap", "openerphase",
    "messiness_change", "messiness_inner", "objective_count", "allow180",
    "das", "arr", "dcd", "sdf", "safelock", "cancel", "may20g",
];
#[rustfmt::skip]
const REPLAY_LINES: [&str; 16] = [
    "spawn 3 -3 0", "swap 3 -3 0", "move 0 -20 1", "lock 3 18 0 spin=full attack=255",
    "lock 3 18 0 cancels=1", "incoming 255", "rise 9", "gravity 1", "gravity 4294967295", "level 65535",
    "score 4294967295", "win", "lose", "hold", "garbage 4 2", "forfeit",
];

pub fn pick<T: Clone>(items: &[T], random: &mut RandomStream) -> T {
    items[random.next_below(items.len())].clone()
}

/// Returns `true` once in `count` times.
pub fn one_in(count: usize, random: &mut RandomStream) -> bool {
    random.next_below(count) == 0
}

/// Returns the JSON pointer of every value inside `value`.
pub fn pointers(value: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Object(members) => members.iter().map(|(key, child)| (key.clone(), child)).collect(),
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, child)| (index.to_string(), child)).collect()
        }
        _ => Vec::new(),
    };
    let mut all = Vec::new();
    for (key, child) in children {
        all.push(format!("/{key}"));
        all.extend(pointers(child).into_iter().map(|rest| format!("/{key}{rest}")));
    }
    all
}

/// Calls `visit` with every object in `value`.
pub fn for_each_object(value: &mut Value, visit: &mut impl FnMut(&mut serde_json::Map<String, Value>)) {
    match value {
        Value::Object(members) => {
            visit(members);
            members.values_mut().for_each(|child| for_each_object(child, visit));
        }
        Value::Array(items) => items.iter_mut().for_each(|child| for_each_object(child, visit)),
        _ => {}
    }
}

fn random_number(random: &mut RandomStream) -> Value {
    let number = pick(&NUMBERS, random);
    if number.fract() == 0.0 && number.abs() < 1e16 { json!(number as i64) } else { json!(number) }
}

/// Changes one value somewhere inside `value`.
fn mutate_value(value: &mut Value, random: &mut RandomStream) {
    let goes_deeper = !one_in(12, random);
    match value {
        Value::Object(members) if !members.is_empty() => {
            let key = members.keys().nth(random.next_below(members.len())).unwrap().clone();
            if goes_deeper {
                mutate_value(&mut members[&key], random);
            } else {
                members.remove(&key);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            let index = random.next_below(items.len());
            let other_index = random.next_below(items.len());
            match random.next_below(10) {
                0 => drop(items.remove(index)),
                1 => items.insert(other_index, items[index].clone()),
                2 => items.swap(index, other_index),
                _ => mutate_value(&mut items[index], random),
            }
        }
        Value::Number(_) if goes_deeper => *value = random_number(random),
        Value::String(_) if goes_deeper => *value = json!(pick(&[&KEYS[..], &WORDS].concat(), random)),
        _ => {
            *value = pick(&[Value::Null, json!(true), json!(false), json!([]), json!({}), json!("7")], random)
        }
    }
}

/// Gives a setting a random value in all the options and all the handling of a file.
fn mutate_setting(file: &mut Value, random: &mut RandomStream) {
    let choices = [("irs", "hold"), ("ihs", "hold"), ("roundmode", "rng"), ("objective_type", "lines")];
    let (key, value) = if one_in(6, random) {
        let (key, choice) = pick(&choices, random);
        (key, json!(choice))
    } else {
        (pick(&SETTINGS, random), random_number(random))
    };
    for_each_object(file, &mut |members| {
        if members.contains_key("seed") || members.contains_key("das") {
            members.insert(key.to_owned(), value.clone());
        }
    });
}

fn random_tetrio_game(random: &mut RandomStream) -> TetrioGame {
    let mut game = TetrioGame::league(random.next_below(1000) as i64);
    let max_tenths_between_events = pick(&[2, 30, 400], random);
    let mut tenths_of_frames = 0;
    for _ in 0..random.next_below(150) {
        tenths_of_frames += random.next_below(max_tenths_between_events) as u32;
        game = game.at(f64::from(tenths_of_frames) / 10.0);
        game = match random.next_below(20) {
            0 => game.attack_at(tenths_of_frames / 10, random.next_below(12) as u32, 0),
            1..8 => game.release(pick(&KEYS, random)),
            _ => game.press(pick(&KEYS, random)),
        };
    }
    game.ends_with(pick(&["winner", "topout"], random))
}

/// Returns one of the `originals` or a game of random keys, with a few changes.
pub fn tetrio_file(originals: &[Value], random: &mut RandomStream) -> Value {
    let container = pick(&Container::BOTH, random);
    let mut file = match random.next_below(4) {
        0 => random_tetrio_game(random).to_solo_file(container, "custom"),
        1 => match_file(container, &[[random_tetrio_game(random), random_tetrio_game(random).named("bo")]]),
        _ => pick(originals, random),
    };
    for _ in 0..=random.next_below(4) {
        if one_in(2, random) { mutate_setting(&mut file, random) } else { mutate_value(&mut file, random) }
    }
    file
}

fn random_jstris_game(random: &mut RandomStream) -> JstrisGame {
    let mode = pick(&[2, 4, 5, 7, 8], random) << 16;
    let mut game = JstrisGame::new(&random.next_below(1000).to_string(), mode);
    for _ in 0..random.next_below(120) {
        let number = random.next_below(1 << 16) as u32;
        game = match random.next_below(40) {
            0 => game.garbage(number % 21, number % 10),
            1 => game.code(GARBAGE_BAR).bits(number, 5),
            2 => game.code(REPEAT).bits(number, 1),
            3 => game.code(AUXILIARY).bits(0, 4).bits(number, 16).wait(number.into()),
            _ => game.act(pick(&["<", ">", "[", "]", "a", "c", "f", ".", "s", "v", "h"], random)),
        };
    }
    game.header(json!({"softDropId": random.next_below(5)}))
}

/// Returns one of the `originals` with changed actions or a game of random actions, and perhaps other
/// changes.
pub fn jstris_file(originals: &[Value], random: &mut RandomStream) -> Value {
    let mut file =
        if one_in(2, random) { random_jstris_game(random).to_json() } else { pick(originals, random) };
    let mut actions = STANDARD.decode(file["d"].as_str().unwrap()).unwrap();
    if !actions.is_empty() && one_in(2, random) {
        let index = random.next_below(actions.len());
        actions[index] ^= 1 << random.next_below(8);
        // A changed game soon tops out, and has no goal or length that it could match.
        actions.truncate(index + random.next_below(100));
        file["d"] = json!(STANDARD.encode(actions));
        file["c"]["m"] = json!(pick(&[2, 4, 5], random) << 16);
        file["c"]["gameEnd"] = Value::Null;
    }
    if one_in(4, random) {
        mutate_value(&mut file, random);
    }
    file
}

/// Replaces, removes or repeats a few bytes, without regard for the structure.
pub fn mutate_bytes(text: &str, random: &mut RandomStream) -> String {
    let mut bytes = text.as_bytes().to_vec();
    let index = random.next_below(bytes.len());
    match random.next_below(3) {
        0 => bytes[index] = random.next_below(256) as u8,
        1 => drop(bytes.remove(index)),
        _ => bytes.insert(index, pick(text.as_bytes(), random)),
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Changes a few lines of one of our own replays, and may leave out all that follow.
pub fn mutate_replay(text: &str, random: &mut RandomStream) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    for _ in 0..=random.next_below(2) {
        // The header has few of the lines, and would otherwise seldom be chosen.
        let line_count = if one_in(4, random) { lines.len().min(24) } else { lines.len() };
        let index = random.next_below(line_count);
        let mut words: Vec<String> = lines[index].split(' ').map(str::to_owned).collect();
        match random.next_below(5) {
            0 if lines.len() > 1 => drop(lines.remove(index)),
            1 => lines.insert(index, pick(&lines, random)),
            2 => {
                let line = format!("{} {}", words[0], pick(REPLAY_LINES.as_slice(), random));
                lines.splice(index..index, vec![line; pick(&[1, 1, 4, 45], random)]);
            }
            _ => {
                let modes_and_rules = ["nes", "classic", "modern", "dig", "versus", "sprint", "practice"];
                let word_index = random.next_below(words.len());
                words[word_index] = match random.next_below(4) {
                    0 => random_number(random).to_string(),
                    1 => pick(&modes_and_rules, random).to_owned(),
                    _ => (random.next_below(45) as i32 - 24).to_string(),
                };
                lines[index] = words.join(" ");
            }
        }
        // Most changes make a later step impossible.
        if one_in(2, random) {
            lines.truncate(index + 1 + random.next_below(50));
        }
    }
    lines.join("\n") + "\n"
}
