//! Feeds randomly changed files to the readers, and changed imported replays to our own parser.
//!
//! Nothing may panic, no message may hold a control code, and every game that is accepted must be saved, read
//! again and played to its end. The short tests always run. Each long one runs for ten minutes, or for
//! `MODOKI_FUZZ_SECONDS`, and also changes the small files in `MODOKI_REAL_GAMES` if that is set:
//!
//! ```sh
//! cargo test fuzz::long -- --ignored --nocapture
//! ```

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};
use std::{env, fs};

use serde_json::{Value, json};

use super::formats::tiny_files;
use super::mutation::{self, for_each_object, one_in, pick};
use super::{first_game, samples};
use crate::coach;
use crate::game::random::RandomStream;
use crate::game::tests::seeded_rng;
use crate::import::{self, ImportError};
use crate::replay::{self, Replay};
use crate::round::Side;
use crate::support::text::is_control_code;

const SHORT_TRIAL_COUNT: u64 = 150;
const DEFAULT_LONG_SECONDS: u64 = 600;
const MAX_REAL_FILE_BYTES: u64 = 140_000;
/// A replay can end so late that playing it would take most of a run.
const MAX_PLAYED_TICKS: u32 = 200_000;
/// A review is slow, so a long run reviews only one in this many of the short games that are accepted.
const GAMES_PER_REVIEW: usize = 150;
const MAX_REVIEWED_PIECES: u32 = 30;

/// The files that a run starts from.
struct Originals {
    tetrio: Vec<Value>,
    jstris: Vec<Value>,
    replays: Vec<String>,
}

/// Makes one input, checks it, and returns its game if that was accepted.
type Trial = fn(&Originals, &mut RandomStream) -> Option<Replay>;

impl Originals {
    fn new(other_files: Vec<Value>) -> Originals {
        let samples = [samples::match_json(), samples::solo_json(), samples::jstris_game().to_json()];
        let own_files = [tiny_files(), samples.to_vec()].concat();
        let replays = own_files.iter().map(|file| first_game(file).unwrap().to_string()).collect();
        let (jstris, tetrio) =
            own_files.into_iter().chain(other_files).partition(|file| file["d"].is_string());
        Originals { tetrio, jstris, replays }
    }
}

/// Returns the small replays in the folder of real files, as JSON.
fn real_files() -> Vec<Value> {
    let Some(folder) = env::var_os("MODOKI_REAL_GAMES") else { return Vec::new() };
    let paths = import::list_files(&[folder.into()]).into_iter().flatten();
    let small_paths = paths.filter(|path| fs::metadata(path).unwrap().len() <= MAX_REAL_FILE_BYTES);
    let texts = small_paths.filter_map(|path| fs::read_to_string(path).ok());
    let to_json = |text: String| {
        let decompressed =
            || String::from_utf16(&lz_str::decompress_from_encoded_uri_component(text.trim())?).ok();
        serde_json::from_str(&text).ok().or_else(|| serde_json::from_str(&decompressed()?).ok())
    };
    texts.filter(|text| import::looks_importable(text)).filter_map(to_json).collect()
}

fn check_message(message: &str) {
    assert!(!message.chars().any(is_control_code), "{message:?}");
}

/// Reads a file, and returns its first game or the reason why that is refused.
fn read_and_check(text: &str, random: &mut RandomStream) -> Result<Replay, ImportError> {
    let file = import::read(text).inspect_err(|error| check_message(&error.to_string()))?;
    let replay = file.replay(0, pick(&Side::BOTH, random)).map_err(|error| {
        check_message(&error.to_string());
        error.cause
    })?;
    let parsed = replay::parse(&replay.to_string()).unwrap();
    assert!(parsed == replay);
    assert!(parsed.play_to_end().is_over());
    Ok(replay)
}

/// Changes a TETR.IO file to agree with the playback in the respect that `mismatch` names, so that a changed
/// game can be accepted. Returns `false` if it cannot.
fn correct_mismatch(file: &mut Value, mismatch: &str) -> bool {
    if mismatch.contains("final board") {
        for_each_object(file, &mut |members| drop(members.remove("board")));
        return true;
    }
    let totals =
        [("pieces", "piecesplaced"), ("lines", "lines"), ("garbage", "cleared"), ("attack", "attack")];
    let numbers: Vec<u64> = mismatch.split(' ').filter_map(|word| word.parse().ok()).collect();
    let total = totals.into_iter().find(|(name, _)| mismatch.contains(name));
    let (Some((_, key)), &[recorded, played]) = (total, numbers.as_slice()) else { return false };
    let mut is_corrected = false;
    for_each_object(file, &mut |members| {
        // The totals in a `full` event are those of the start of the game.
        let is_final = !members.contains_key("gameoverreason") || !members["gameoverreason"].is_null();
        let Some(stats) = members.get_mut("stats").filter(|_| is_final && !is_corrected) else { return };
        for_each_object(stats, &mut |totals| {
            if totals.get(key) == Some(&json!(recorded)) {
                totals.insert(key.to_owned(), json!(played));
                is_corrected = true;
            }
        });
    });
    is_corrected
}

fn tetrio_trial(originals: &Originals, random: &mut RandomStream) -> Option<Replay> {
    const MAX_CORRECTIONS: usize = 9;
    let mut file = mutation::tetrio_file(&originals.tetrio, random);
    if one_in(10, random) {
        return read_and_check(&mutation::mutate_bytes(&file.to_string(), random), random).ok();
    }
    for _ in 0..=MAX_CORRECTIONS {
        match read_and_check(&file.to_string(), random) {
            Ok(replay) => return Some(replay),
            Err(ImportError::Mismatch(mismatch)) if correct_mismatch(&mut file, &mismatch) => {}
            Err(_) => break,
        }
    }
    None
}

fn jstris_trial(originals: &Originals, random: &mut RandomStream) -> Option<Replay> {
    let mut text = mutation::jstris_file(&originals.jstris, random).to_string();
    if one_in(4, random) {
        text = lz_str::compress_to_encoded_uri_component(text.as_str());
    }
    if one_in(5, random) {
        text = mutation::mutate_bytes(&text, random);
    }
    read_and_check(&text, random).ok()
}

fn replay_trial(originals: &Originals, random: &mut RandomStream) -> Option<Replay> {
    let text = mutation::mutate_replay(&pick(&originals.replays, random), random);
    let parsed = replay::parse(&text).inspect_err(|error| check_message(&error.to_string()));
    let replay = parsed.ok().filter(|replay| replay.end_tick <= MAX_PLAYED_TICKS)?;
    assert!(replay::parse(&replay.to_string()).unwrap() == replay);
    assert!(replay.played_pieces().count() as u32 <= replay.play_to_end().first_player().game.pieces_locked);
    Some(replay)
}

fn run_short(trial: Trial) {
    let originals = Originals::new(Vec::new());
    let accepted_count =
        (0..SHORT_TRIAL_COUNT).filter_map(|seed| trial(&originals, &mut seeded_rng(seed))).count();
    // The changes must be mild enough for some games to pass, and strong enough for others to fail.
    assert!((10..SHORT_TRIAL_COUNT as usize - 10).contains(&accepted_count), "{accepted_count}");
}

/// Reviews a game if it is short and the coach supports it. Returns whether it did.
fn review_if_short(replay: &Replay) -> bool {
    let is_short = replay.play_to_end().first_player().game.pieces_locked <= MAX_REVIEWED_PIECES;
    is_short
        && coach::check_rules_are_supported(replay.setup.rules).is_ok()
        && coach::review(replay, &|_, _| true).is_some()
}

fn run_long(name: &str, trial: Trial) {
    let seconds = env::var("MODOKI_FUZZ_SECONDS").map_or(DEFAULT_LONG_SECONDS, |text| text.parse().unwrap());
    let originals = Originals::new(real_files());
    let deadline = Instant::now() + Duration::from_secs(seconds);
    let mut trial_count = 0;
    let mut accepted_count = 0;
    let mut review_count = 0;
    let mut failed_seeds = Vec::new();
    while Instant::now() < deadline {
        let mut random = seeded_rng(trial_count);
        let run_trial = AssertUnwindSafe(|| {
            let Some(replay) = trial(&originals, &mut random) else { return };
            accepted_count += 1;
            review_count += u32::from(one_in(GAMES_PER_REVIEW, &mut random) && review_if_short(&replay));
        });
        if panic::catch_unwind(run_trial).is_err() {
            failed_seeds.push(trial_count);
        }
        trial_count += 1;
    }
    println!("{name}: {trial_count} inputs, {accepted_count} accepted, {review_count} reviewed");
    assert!(failed_seeds.is_empty(), "these seeds failed: {failed_seeds:?}");
}

#[test]
fn changed_tetrio_files_are_refused_or_play_to_their_end() {
    run_short(tetrio_trial);
}

#[test]
fn changed_jstris_files_are_refused_or_play_to_their_end() {
    run_short(jstris_trial);
}

#[test]
fn changed_imported_replays_never_cause_a_panic() {
    run_short(replay_trial);
}

#[test]
#[ignore = "runs for ten minutes"]
fn long_run_of_tetrio_files() {
    run_long("TETR.IO", tetrio_trial);
}

#[test]
#[ignore = "runs for ten minutes"]
fn long_run_of_jstris_files() {
    run_long("Jstris", jstris_trial);
}

#[test]
#[ignore = "runs for ten minutes"]
fn long_run_of_imported_replays() {
    run_long("imported replays", replay_trial);
}
