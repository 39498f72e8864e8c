//! Times opening and importing real TETR.IO and Jstris files, which are not part of the project.
//!
//! ```sh
//! MODOKI_REAL_GAMES=FOLDER MODOKI_PLAYER=NAME cargo test --release benchmark_importing -- --ignored --nocapture
//! ```

use std::path::PathBuf;
use std::time::{Duration, Instant};
use std::{env, fs};

use crate::home::TestHome;

const RUN_COUNT: usize = 5;

/// Returns the median and the longest time of several runs, each in a new home directory.
fn time_runs(run: impl Fn(&TestHome)) -> String {
    let mut times: Vec<Duration> = Vec::new();
    for _ in 0..RUN_COUNT {
        let home = TestHome::new();
        let start = Instant::now();
        run(&home);
        times.push(start.elapsed());
    }
    times.sort();
    format!("median {:.0?}, longest {:.0?}", times[RUN_COUNT / 2], times[RUN_COUNT - 1])
}

#[test]
#[ignore = "a benchmark, which needs a folder of real files"]
fn benchmark_importing() {
    let folder = fs::canonicalize(env::var_os("MODOKI_REAL_GAMES").expect("set MODOKI_REAL_GAMES")).unwrap();
    let player = env::var("MODOKI_PLAYER").expect("set MODOKI_PLAYER to a name in the matches");
    let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let matches = paths.filter(|path| path.extension().is_some_and(|extension| extension == "ttrm"));
    let largest: PathBuf = matches.max_by_key(|path| path.metadata().unwrap().len()).unwrap();
    println!("The largest match has {} bytes.", largest.metadata().unwrap().len());
    let largest = largest.to_str().unwrap();

    let until_list = time_runs(|home| {
        home.launch(&["watch", largest]).wait_for_text("PPS");
    });
    println!("From the start of `watch` to the list of its rounds: {until_list}");
    let verify = time_runs(|home| {
        home.run_json(&["verify", largest, "--player", &player]);
    });
    println!("`verify` of its first round: {verify}");
    let import = time_runs(|home| {
        let output = home.run(&["import", folder.to_str().unwrap(), "--player", &player]);
        assert!(output.stdout.starts_with("Added "), "{output:?}");
    });
    println!("`import` of the folder: {import}");
}
