//! Tests of a real game against a mock of the other player's program (the *peer*) that breaks the protocol.
//!
//! A *round* is one game of a match, and its *terms* are the rules, mode and so on that the host proposes.
//! The host is called ann, and the guest is usually called bo.
//!
//! The messages used here are `ready TERMS`, `go 0` (my clock has started, with no DAS charged), `at TICK`
//! (my clock has reached this tick), `TICK ACTION` (this happened on my board) and `quit`. `send_message`
//! puts the next sequence number in front of each, and `send_raw` does not. A `pong` answers a `ping`, and
//! acknowledges all that came before that ping. The mock's methods that send return `false` once the game has
//! closed the connection.
//!
//! The first line on a connection starts with the program's name and the protocol's version, as in
//! `modoki 1 join CODE NAME`. The host answers `welcome`, or `refused` and a reason.

use std::net::TcpListener;

use serde_json::Value;

use super::mock_peer::MockPeer;
use super::players::{ATTACK_SEED, JOIN_CODE, attacking_moves};
use crate::home::EXIT_BAD_INPUT;
use crate::keys::{ENTER, ESC, HARD_DROP, QUIT, YES};
use crate::match_player::MatchPlayer;
use crate::steps::MAIN_MENU;

/// No peer may make the game use this much memory.
const MEMORY_LIMIT_KIB: u64 = 64 * 1024;

/// The number by which `modoki verify --json` names the host as the winner of a saved round.
const HOST: usize = 0;

/// The tick that the mock has reported by the time that [`RoundAgainstMock::start`] returns.
const MOCK_TICK: u32 = 300;

/// A running round between a real host and a mock guest. The host has placed a piece, so the round will be
/// saved.
struct RoundAgainstMock {
    host: MatchPlayer,
    peer: MockPeer,
}

impl RoundAgainstMock {
    fn start() -> RoundAgainstMock {
        RoundAgainstMock::start_with("bo", HARD_DROP)
    }

    fn start_with(guest_name: &str, keys_for_first_piece: &str) -> RoundAgainstMock {
        // This seed gives the pieces with which the keys of `attacking_moves` send garbage.
        let mut host = MatchPlayer::host(&["--seed", ATTACK_SEED]);
        let mut peer = MockPeer::join(host.address(), guest_name);
        let terms = peer.read_terms();
        peer.send_message(&format!("ready {terms}"));
        // Enter makes the host ready too, which starts the round.
        host.terminal.wait_for_text("is here").send(ENTER);
        peer.wait_for(" go ");
        peer.send_message("go 0");

        host.terminal.send(keys_for_first_piece);
        peer.wait_for(" drop");
        peer.send_message(&format!("at {MOCK_TICK}"));
        // The answer to this shows that the host has read everything so far.
        peer.send_raw("ping\n");
        peer.wait_for("pong");
        RoundAgainstMock { host, peer }
    }

    /// Waits for the host to show `message`, quits it, and checks how the round was saved. `winner` is what
    /// `modoki verify` finds in the round's replay, and `ending` is from the round's *record*, the line of
    /// JSON that holds its result.
    #[track_caller]
    fn assert_saved_as(mut self, message: &str, winner: Value, ending: &str) {
        self.host.terminal.wait_for_text(message);
        assert!(self.host.terminal.peak_memory_kib() < MEMORY_LIMIT_KIB);
        self.host.terminal.quit().assert_restored();

        let round = &self.host.verify_rounds()[0];
        assert!(round["pieces"].as_u64() > Some(0));
        assert_eq!(round["winner"], winner);
        assert_eq!(self.host.records()[0]["ending"], ending);
    }

    #[track_caller]
    fn assert_stopped_without_winner(self, message: &str) {
        self.assert_saved_as(message, Value::Null, "quit");
    }

    #[track_caller]
    fn assert_host_wins(self, message: &str) {
        self.assert_saved_as(message, Value::from(HOST), "won");
    }
}

#[test]
fn a_silent_peer_stops_the_round_and_does_not_forfeit() {
    RoundAgainstMock::start().assert_stopped_without_winner("bo's game is not answering. Waiting");
}

#[test]
fn an_invalid_line_breaks_the_connection() {
    // The mock has sent three messages, so the next sequence number is 4.
    let wrong_sequence_number = "9 at 400\n";
    // A forfeit is an event in replays, but no peer may send one.
    let forbidden_event = "4 400 forfeit\n";
    for invalid_line in ["I win\n", "\x1b[2J\n", wrong_sequence_number, forbidden_event] {
        let mut round = RoundAgainstMock::start();
        round.peer.send_raw(invalid_line);
        round.assert_stopped_without_winner("bo's game sent an invalid message.");
    }
}

#[test]
fn an_endless_line_breaks_the_connection() {
    let mut round = RoundAgainstMock::start();
    let chunk_without_newline = "7".repeat(64 * 1024);
    while round.peer.send_raw(&chunk_without_newline) {}
    round.assert_stopped_without_winner("bo's game sent an invalid message.");
}

#[test]
fn a_flood_of_valid_messages_breaks_the_connection() {
    let mut round = RoundAgainstMock::start();
    while round.peer.send_message(&format!("{MOCK_TICK} left")) {}
    round.assert_stopped_without_winner("bo's game sent too many messages.");
}

#[test]
fn a_peer_forfeits_if_its_clock_jumps_or_it_takes_garbage_that_was_never_sent() {
    let cases = [
        ("at 4000000000".to_owned(), "its clock ran ahead"),
        (format!("{} drop", MOCK_TICK - 1), "its clock ran backwards"),
        (format!("{MOCK_TICK} garbage 1"), "it reported garbage"),
    ];
    for (message, reason) in cases {
        let mut round = RoundAgainstMock::start();
        round.peer.send_message(&message);
        round.assert_host_wins(&format!("bo's game is disqualified: {reason}"));
    }
}

#[test]
fn a_peer_forfeits_if_it_acknowledges_an_attack_without_taking_the_garbage() {
    let moves = attacking_moves();
    let mut round = RoundAgainstMock::start_with("bo", &moves[0]);
    round.host.terminal.send(&moves[1..].concat()).wait_until_input_is_read();

    // Read up to the first ping after the host's last piece, and only then answer all the pings.
    let mut pieces_seen = 1;
    let mut unanswered_pings = 0;
    loop {
        let line = round.peer.read_line().expect("the host should stay connected");
        if line.ends_with(" drop") {
            pieces_seen += 1;
        } else if line == "ping" {
            unanswered_pings += 1;
            if pieces_seen == moves.len() {
                break;
            }
        }
    }
    round.peer.send_raw(&"pong\n".repeat(unanswered_pings));
    round.assert_host_wins("bo's game is disqualified: it ignored your garbage.");
}

#[test]
fn a_peer_that_keeps_sending_but_never_answers_a_ping_breaks_the_connection() {
    let mut round = RoundAgainstMock::start();
    let mut tick = MOCK_TICK;
    round.host.terminal.wait_until("the round to stop", |terminal| {
        tick += 1;
        round.peer.send_message(&format!("at {tick}"));
        terminal.text().contains("STOPPED")
    });
    round.assert_stopped_without_winner("bo's game is not receiving messages.");
}

#[test]
fn a_peer_that_answers_pings_but_whose_clock_stands_still_breaks_the_connection() {
    let mut round = RoundAgainstMock::start();
    while round.peer.answer_next_ping() {}
    round.assert_stopped_without_winner("bo's game has fallen behind.");
}

#[test]
fn the_round_is_a_draw_if_both_quit_at_the_same_time() {
    let RoundAgainstMock { mut host, mut peer } = RoundAgainstMock::start();
    host.terminal.send(QUIT).wait_for_text("Quit and lose this round?").send(YES);
    peer.wait_for(" quit");
    peer.send_message("quit");
    assert_eq!(host.terminal.wait_for_exit(), 0);
    assert_eq!(host.records()[0]["ending"], "drawn");
}

#[test]
fn leaving_for_the_main_menu_leaves_the_round_unfinished_if_the_peer_never_answers() {
    let RoundAgainstMock { mut host, mut peer } = RoundAgainstMock::start();
    host.terminal.send(ESC).wait_for_text("The round goes on.").choose("Main menu");
    peer.wait_for(" quit");
    host.terminal.wait_for_text(MAIN_MENU).quit();
    assert_eq!(host.records()[0]["ending"], "quit");
}

#[test]
fn a_peer_that_gets_ready_for_a_different_game_is_disconnected() {
    let mut host = MatchPlayer::host(&[]);
    let mut peer = MockPeer::join(host.address(), "bo");
    let other_terms = peer.read_terms().replace("mode versus", "mode endless");
    peer.send_message(&format!("ready {other_terms}"));
    host.terminal.wait_for_text("it changed the rules").wait_for_text("Waiting for a friend");
}

#[test]
fn a_guest_who_vanishes_before_the_first_round_can_be_replaced_by_another() {
    let mut host = MatchPlayer::host(&[]);
    let address = host.address();
    let first_guest = MockPeer::join(address, "cy");
    host.terminal.wait_for_text("cy is here");
    drop(first_guest);
    host.terminal.wait_for_text("RECONNECTING");

    let _second_guest = MatchPlayer::guest(address, &[]);
    host.terminal.wait_for_text("bo is here");
}

#[test]
fn control_codes_in_a_peers_name_never_reach_the_terminal() {
    let name = "\x1b]0;x\x07../\u{9b}bo and a great deal more";
    let mut round = RoundAgainstMock::start_with(name, HARD_DROP);
    round.peer.send_message("quit");
    // The name keeps only its harmless characters, and is cut to 16 columns.
    let output = round.host.terminal.wait_for_text("0x..bo and a gre has left.").raw_output_text();
    assert!(!output.contains(['\x07', '\u{9b}']));
    round.assert_host_wins("Forfeit by");
}

#[test]
fn connections_from_strangers_do_not_keep_the_real_guest_out() {
    // This is more than the 64 that the host keeps open, so it closes the oldest.
    const UNFINISHED_REQUEST_COUNT: usize = 100;
    const WRONG_CODE_COUNT: usize = 20;
    let overlong_line = "x".repeat(5000);
    let mut host = MatchPlayer::host(&[]);
    let address = host.address();
    // The reply is `None` if the host closes the connection without a word.
    let reply_to = |first_text: &str| MockPeer::connect(address, first_text).read_line();

    let half_a_join_request = "modoki 1 jo";
    let mut unfinished_requests: Vec<MockPeer> =
        (0..UNFINISHED_REQUEST_COUNT).map(|_| MockPeer::connect(address, half_a_join_request)).collect();
    let wrong_codes: Vec<MockPeer> = (0..WRONG_CODE_COUNT)
        .map(|number| MockPeer::connect(address, &format!("modoki 1 join guess-{number} eve\n")))
        .collect();
    // `back` asks to reconnect to a match, and gives that match's secret token. `over` means that there is
    // no such match.
    let reconnection_with_wrong_token = "modoki 1 back 1234\n";
    assert_eq!(reply_to("GET / HTTP/1.1\r\n"), None);
    assert_eq!(reply_to(&overlong_line), None);
    assert_eq!(reply_to("modoki 4 hello\n").unwrap(), "modoki 3 refused version");
    assert_eq!(reply_to(reconnection_with_wrong_token).unwrap(), "modoki 1 refused over");

    let mut guest = MatchPlayer::guest(address, &[]);
    guest.terminal.wait_for_text("ann is here");
    for mut stranger in wrong_codes {
        assert_eq!(stranger.read_line().unwrap(), "modoki 1 refused code");
    }
    assert_eq!(unfinished_requests[0].read_line(), None);
    assert_eq!(MockPeer::join(address, "cy").read_line().unwrap(), "modoki 1 refused full");
    assert_eq!(reply_to(reconnection_with_wrong_token).unwrap(), "modoki 1 refused over");

    host.terminal.wait_for_text("bo is here").send(ENTER);
    guest.terminal.wait_for_text("READY");
}

#[test]
fn a_host_of_a_league_match_turns_away_an_older_guest_says_why_and_keeps_waiting() {
    let mut host = MatchPlayer::host(&["--rules", "league"]);
    let address = host.address();
    for (version, name) in [(1, "cy"), (2, "di")] {
        let mut old_guest =
            MockPeer::connect(address, &format!("modoki {version} join {JOIN_CODE} {name}\n"));
        assert_eq!(old_guest.read_line().unwrap(), "modoki 3 refused version");
        host.terminal
            .wait_for_text(&format!("{name} cannot join: their modoki is too old for League rules."));
    }
    let mut guest = MatchPlayer::guest(address, &[]);
    guest.terminal.wait_for_text("ann is here").wait_for_text("League versus");
}

#[test]
fn a_guest_whom_an_older_host_refuses_asks_again_in_version_1() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut guest = MatchPlayer::guest(listener.local_addr().unwrap(), &[]);
    let mut first_connection = MockPeer::new(listener.accept().unwrap().0);
    assert_eq!(first_connection.read_line().unwrap(), format!("modoki 3 join {JOIN_CODE} bo"));
    first_connection.send_raw("modoki 1 refused version\n");

    let mut mock_host = MockPeer::new(listener.accept().unwrap().0);
    assert_eq!(mock_host.read_line().unwrap(), format!("modoki 1 join {JOIN_CODE} bo"));
    mock_host
        .send_raw("modoki 1 welcome 2a modoki replay 3;rules modern;mode versus;people network;name ann\n");
    guest.terminal.wait_for_text("ann has an older modoki").send(ENTER);
    // The guest's own terms must be ones that the older host can read.
    mock_host.wait_for("1 ready modoki replay 3;");
}

#[test]
fn a_guest_explains_what_is_wrong_with_the_hosts_reply() {
    let cases = [
        ("modoki 4 hello\n", "version 4 of the network protocol, but you use version 3: update your modoki"),
        // A welcome has a token for reconnecting, and then the terms, written as the lines of a replay.
        (
            "modoki 1 welcome 2a modoki replay 3;rules \x1b[2Jchess\n",
            r"cannot play the host's game (unknown rules `\u{1b}",
        ),
        ("SSH-2.0-OpenSSH\r\n", "is not modoki: check the address"),
    ];
    for (reply, explanation) in cases {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut guest = MatchPlayer::guest(listener.local_addr().unwrap(), &[]);
        let mut mock_host = MockPeer::new(listener.accept().unwrap().0);
        assert_eq!(mock_host.read_line().unwrap(), format!("modoki 3 join {JOIN_CODE} bo"));
        mock_host.send_raw(reply);
        assert_eq!(guest.terminal.wait_for_exit(), EXIT_BAD_INPUT);
        assert!(guest.terminal.raw_output_text().contains(explanation), "{}", guest.terminal.text());
    }
}
