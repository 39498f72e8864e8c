//! Benchmarks of a network match: the delay from a key to each screen, the traffic, and the cost of waiting.
//!
//! Each player is the real program in a pseudo-terminal, a [`PtySession`]. Its `read` waits briefly for
//! output, and returns whether any came. The *guest* joins the *host* through a proxy, which can delay the
//! traffic and counts its bytes.
//!
//! Run the benchmarks one at a time, in a release build:
//!
//! ```text
//! cargo test --release benchmark_network -- --ignored --nocapture --test-threads 1
//! ```

use std::ops::Range;
use std::time::{Duration, Instant};
use std::{fs, thread};

use super::players::ConnectedPlayers;
use super::proxy::{Direction, NetworkConditions};
use crate::keys::{ENABLE_KEY_RELEASES, LEFT, RIGHT, kitty};
use crate::match_player::MatchPlayer;
use crate::pty_session::PtySession;

/// The number of keys from which each median is taken.
const KEY_COUNT: usize = 200;

/// Where the other player's board is on a screen of 80 by 24.
const OPPONENT_BOARD_ROWS: Range<u16> = 0..22;
const OPPONENT_BOARD_COLUMNS: Range<u16> = 59..79;

fn alternating_moves() -> impl Iterator<Item = &'static str> {
    [LEFT, RIGHT].into_iter().cycle().take(KEY_COUNT)
}

fn median_ms(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1000.0
}

fn read_pending_output(terminal: &mut PtySession) {
    while terminal.read() {}
}

fn time_from_key_to_own_screen(terminal: &mut PtySession, key: &str) -> Duration {
    read_pending_output(terminal);
    let sent_at = Instant::now();
    terminal.send(key);
    while !terminal.read() {}
    terminal.last_output_at - sent_at
}

/// Returns the background colour of each character of the other player's board. Blocks are drawn as
/// background colours, so these change when the piece moves.
fn opponent_board_colours(terminal: &PtySession) -> Vec<vt100::Color> {
    let positions =
        OPPONENT_BOARD_ROWS.flat_map(|row| OPPONENT_BOARD_COLUMNS.map(move |column| (row, column)));
    positions.map(|(row, column)| terminal.screen().cell(row, column).unwrap().bgcolor()).collect()
}

fn time_from_hosts_key_to_guests_screen(players: &mut ConnectedPlayers, key: &str) -> Duration {
    for player in players.both() {
        read_pending_output(&mut player.terminal);
    }
    let board_before = opponent_board_colours(&players.guest.terminal);
    let sent_at = Instant::now();
    players.host.terminal.send(key);
    while opponent_board_colours(&players.guest.terminal) == board_before {
        players.guest.terminal.read();
    }
    players.guest.terminal.last_output_at - sent_at
}

/// Shows whether a slow network delays a player's own keys, by comparing with a game that has no network.
#[test]
#[ignore = "a benchmark"]
fn benchmark_network_key_to_own_screen() {
    let slow_network =
        NetworkConditions { delay: Duration::from_millis(300), ..NetworkConditions::default() };
    let host_flags = &[];
    let guest_flags = &[];
    let mut players = ConnectedPlayers::connect(host_flags, guest_flags, slow_network);
    players.start_round();
    let mut solo_player = MatchPlayer::run(&["--rules", "modern"]);
    // The score panel appears when the game has started.
    solo_player.terminal.wait_for_text("SCORE");

    let mut match_times = Vec::new();
    let mut solo_times = Vec::new();
    for key in alternating_moves() {
        read_pending_output(&mut players.guest.terminal);
        match_times.push(time_from_key_to_own_screen(&mut players.host.terminal, key));
        solo_times.push(time_from_key_to_own_screen(&mut solo_player.terminal, key));
    }
    let match_ms = median_ms(match_times);
    let solo_ms = median_ms(solo_times);
    println!(
        "own screen: {match_ms:.3} ms in a match, {solo_ms:.3} ms alone, {:.2} times",
        match_ms / solo_ms
    );
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_network_key_to_other_screen() {
    let host_flags = &[];
    let mut players = ConnectedPlayers::in_first_round(host_flags);
    let times: Vec<Duration> =
        alternating_moves().map(|key| time_from_hosts_key_to_guests_screen(&mut players, key)).collect();
    let longest = *times.iter().max().unwrap();
    println!("other screen: at worst {longest:.2?}, median {:.2} ms", median_ms(times));
}

/// Measures the traffic while both players press and release 20 keys per second.
#[test]
#[ignore = "a benchmark"]
fn benchmark_network_traffic() {
    const DURATION: Duration = Duration::from_secs(10);
    const KEY_EVENT_INTERVAL: Duration = Duration::from_millis(25);
    // Releases need the kitty keyboard protocol.
    let key_events = [kitty::LEFT_PRESS, kitty::LEFT_RELEASE, kitty::RIGHT_PRESS, kitty::RIGHT_RELEASE];
    let directions = [Direction::ToHost, Direction::ToGuest];

    let host_flags = &["--level", "5"];
    let mut players = ConnectedPlayers::in_first_round(host_flags);
    // The game treats keys as held only once it has seen a release, so this sends a harmless one.
    for player in players.both() {
        player.terminal.send(ENABLE_KEY_RELEASES);
    }
    let bytes_before = directions.map(|direction| players.proxy.bytes_sent(direction));
    let started_at = Instant::now();
    let mut next_event_at = started_at;
    for key_event in key_events.into_iter().cycle().take_while(|_| started_at.elapsed() < DURATION) {
        thread::sleep(next_event_at.saturating_duration_since(Instant::now()));
        next_event_at += KEY_EVENT_INTERVAL;
        for player in players.both() {
            player.terminal.send(key_event).read();
        }
    }
    // A match is a series of games, called rounds. The score is the number of rounds that each player has
    // won.
    assert!(players.host.terminal.shows_score(0, 0), "the round should still be running");

    let [to_host, to_guest] = directions.map(|direction| {
        let bytes_during_run = players.proxy.bytes_sent(direction) - bytes_before[direction as usize];
        bytes_during_run / DURATION.as_secs()
    });
    println!("bytes per second: {to_host} to the host, {to_guest} to the guest");
}

/// Returns how often the threads of a program have been given the processor, according to Linux.
fn count_wake_ups(terminal: &PtySession) -> u64 {
    let mut total = 0;
    for thread in terminal.proc_path("task").read_dir().unwrap().flatten() {
        let schedstat = fs::read_to_string(thread.path().join("schedstat")).unwrap();
        // The third field is the number of times that the thread has run.
        let time_slices: u64 = schedstat.split_whitespace().nth(2).unwrap().parse().unwrap();
        total += time_slices;
    }
    total
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_network_waiting_for_a_guest() {
    let flags = &[];
    let mut host = MatchPlayer::host(flags);
    host.terminal.wait_for_text("Waiting for a friend");
    // The work of starting up is not counted.
    thread::sleep(Duration::from_secs(1));
    let wake_ups_before = count_wake_ups(&host.terminal);
    thread::sleep(Duration::from_secs(10));
    println!("wake-ups in 10 s of waiting: {}", count_wake_ups(&host.terminal) - wake_ups_before);
}
