//! A benchmark of how much the game writes to the terminal during play, which matters over a slow connection.
//!
//! The demo stands in for a fast player. Its bot places 2.5 pieces per second with ordinary key presses, and
//! clears quads and T-spins, which have the largest effects.

use std::time::{Duration, Instant};

use crate::home::TestHome;

const MEASURED_TIME: Duration = Duration::from_secs(30);

#[test]
#[ignore = "this is a benchmark"]
fn benchmark_output_rate() {
    let games =
        ["--rules classic --mode endless", "--rules modern --mode sprint", "--rules modern --mode versus"];
    for (columns, rows) in [(80, 24), (170, 50)] {
        for game in games {
            let args: Vec<&str> = ["demo", "--seed", "1"].into_iter().chain(game.split(' ')).collect();
            let home = TestHome::new();
            let mut terminal = home.launch_with_size(&args, columns, rows);
            let start = Instant::now();
            // The demo may reach its goal, or lose, before the time is up.
            while start.elapsed() < MEASURED_TIME && !terminal.text().contains("[y/n]") {
                terminal.read();
            }
            let seconds = start.elapsed().as_secs_f64();
            let kilobytes_per_second = terminal.output.len() as f64 / 1000.0 / seconds;
            println!("{columns}x{rows} {game}: {kilobytes_per_second:.1} kB per second for {seconds:.0} s");
            terminal.quit();
        }
    }
}
