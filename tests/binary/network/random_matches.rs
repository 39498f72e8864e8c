//! Plays rounds with random timing over a slow network that is cut from time to time, and checks that both
//! sides save the same rounds. One short match runs with the other tests. A benchmark runs many long ones.
//!
//! A *round* is one game of a match. Each saved round has a *record*, which is a line of JSON with its result
//! in the player's [`RECORDS_FILE`].

use std::ops::Range;
use std::thread;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use super::players::{ATTACK_SEED, ConnectedPlayers, attacking_moves};
use super::proxy::NetworkConditions;
use crate::home::RECORDS_FILE;
use crate::keys::{HARD_DROP, YES};
use crate::match_player::MatchPlayer;

/// The chance that a player places a piece each time that the test looks at their screen.
const CHANCE_OF_MOVE: f64 = 0.3;
/// The range for the number of pieces that a player places well in a round, before they start to lose it.
const GOOD_PIECES_PER_ROUND: Range<usize> = 15..30;
/// The number of pieces that a player drops in one move once they have started to lose.
const DROPS_PER_LOSING_MOVE: usize = 3;
/// The longest time for which the connection stays cut.
const MAX_CUT_MS: u64 = 1000;

struct RandomMatch {
    seed: u64,
    round_count: usize,
    /// The connection is cut whenever the two players together have made this many more moves.
    moves_per_cut: usize,
}

struct MatchReport {
    /// What `modoki verify --json` says about each round. Its field `over` is true if the round was played to
    /// its end.
    rounds: Vec<Value>,
    cut_count: usize,
}

/// Looks at a player's screen, and perhaps presses the keys that it asks for. `moves_left` holds the keys for
/// that player's remaining pieces, with the next one last. When they run out, the player drops pieces until
/// they lose. Returns whether the player made a move.
fn take_step(player: &mut MatchPlayer, moves_left: &mut Vec<String>, rng: &mut Xoshiro256PlusPlus) -> bool {
    // This reads all pending output, which brings the screen up to date.
    while player.terminal.read() {}
    let screen = player.terminal.text();
    // "[y/n]" offers the next round, and "NAME is here" the first. "Waiting" shows while the other player is
    // not ready or the connection is cut.
    let is_asked_to_get_ready = screen.contains("[y/n]") || screen.contains("is here");
    let is_playing = !player.terminal.shows_countdown() && !screen.contains("Waiting");
    if is_asked_to_get_ready {
        let piece_count = rng.random_range(GOOD_PIECES_PER_ROUND);
        // These moves clear lines and so send garbage, given the pieces that `ATTACK_SEED` deals.
        *moves_left = attacking_moves().into_iter().take(piece_count).rev().collect();
        player.terminal.send(YES);
    } else if is_playing && rng.random_bool(CHANCE_OF_MOVE) {
        player.terminal.send(&moves_left.pop().unwrap_or(HARD_DROP.repeat(DROPS_PER_LOSING_MOVE)));
        return true;
    }
    false
}

impl RandomMatch {
    /// Connects two players. Higher seeds get a slower network, and every fourth seed plays `endless` mode,
    /// in which the players compete for score.
    fn connect(&self) -> ConnectedPlayers {
        const DELAY_PER_SEED_MS: u64 = 25;
        let max_delay = Duration::from_millis(DELAY_PER_SEED_MS * (self.seed + 1));
        let conditions = NetworkConditions {
            delay: max_delay / 2,
            jitter: max_delay / 2,
            // What is sent in one write arrives in parts of a random size.
            splits_writes: true,
            seed: self.seed,
        };
        let mode = if self.seed % 4 == 3 { "endless" } else { "versus" };
        let host_flags = ["--seed", ATTACK_SEED, "--mode", mode];
        let guest_flags = [];
        ConnectedPlayers::connect(&host_flags, &guest_flags, conditions)
    }

    fn has_saved_all_rounds(&self, player: &MatchPlayer) -> bool {
        player.home.path(RECORDS_FILE).exists() && player.records().len() >= self.round_count
    }

    /// Plays the match, and panics unless both sides have saved the same rounds.
    fn play(&self) -> MatchReport {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut players = self.connect();
        let mut moves_left = [Vec::new(), Vec::new()];
        let mut cut_count = 0;
        let mut moves_since_cut = 0;
        while !self.has_saved_all_rounds(&players.host) || !self.has_saved_all_rounds(&players.guest) {
            for (player, moves_left) in players.both().into_iter().zip(&mut moves_left) {
                let has_moved = take_step(player, moves_left, &mut rng);
                if has_moved {
                    moves_since_cut += 1;
                }
            }
            if moves_since_cut >= self.moves_per_cut {
                players.proxy.cut();
                thread::sleep(Duration::from_millis(rng.random_range(0..MAX_CUT_MS)));
                players.proxy.restore();
                cut_count += 1;
                moves_since_cut = 0;
            }
        }
        // A quit only reaches the other side once the games have reconnected. Until then they show
        // "Waiting N s more."
        for player in players.both() {
            player.terminal.wait_until_gone(" s more.");
        }
        let mut rounds = players.quit_and_compare_rounds();
        // A further round may have begun before the players quit.
        rounds.truncate(self.round_count);
        MatchReport { rounds, cut_count }
    }
}

#[test]
fn both_sides_save_the_same_round_despite_delays_and_cuts() {
    let report = RandomMatch { seed: 0, round_count: 1, moves_per_cut: 20 }.play();
    assert!(report.cut_count > 0, "the round should last long enough for a cut");
    assert_eq!(report.rounds[0]["over"], true);
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_network_agreement() {
    const MATCH_COUNT: u64 = 20;
    let start_match =
        |seed| thread::spawn(move || RandomMatch { seed, round_count: 10, moves_per_cut: 60 }.play());
    let threads: Vec<_> = (0..MATCH_COUNT).map(start_match).collect();
    let reports: Vec<MatchReport> = threads.into_iter().map(|thread| thread.join().unwrap()).collect();

    let rounds: Vec<&Value> = reports.iter().flat_map(|report| &report.rounds).collect();
    let cuts: usize = reports.iter().map(|report| report.cut_count).sum();
    let over = rounds.iter().filter(|round| round["over"] == true).count();
    // In a report, the host is player 0, and `X` in a board is a block of garbage.
    let won_by_host = rounds.iter().filter(|round| round["winner"] == 0).count();
    let with_garbage = rounds.iter().filter(|round| round["players"].to_string().contains('X')).count();
    println!(
        "{} rounds agree, through {cuts} cuts: {over} over, {won_by_host} won by the host, {with_garbage} with garbage",
        rounds.len()
    );
}
