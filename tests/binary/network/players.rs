//! Starts real games as the host (called ann) and the guest (called bo) of a network match, and drives them
//! together. A *round* is one game of a match, and a [`MatchPlayer`] is one running `modoki` process on a
//! pseudo-terminal.

use std::net::SocketAddr;

use serde_json::Value;

use super::proxy::{NetworkConditions, Proxy};
use crate::keys::*;
use crate::match_player::MatchPlayer;
use crate::pty_session::PtySession;

/// The code that a guest must give in order to join the host.
pub const JOIN_CODE: &str = "red-fox";

/// The random seed that gives the pieces for [`attacking_moves`].
pub const ATTACK_SEED: &str = "5";

/// The default key for rotating a piece by 180 degrees.
const ROTATE_180: &str = "a";

/// The number of pieces that [`attacking_moves`] places.
const ATTACK_PIECE_COUNT: usize = 30;

/// A number of hard drops in the middle of the board that is sure to lose a round.
const DROPS_TO_LOSE: usize = 30;

/// Returns one string of keys for each piece of an opening that clears lines, and so sends garbage rows to
/// the opponent. It is the start of a recorded game, and only works with [`ATTACK_SEED`].
pub fn attacking_moves() -> Vec<String> {
    let mut keys = String::new();
    for line in include_str!("../../golden/modern-versus.replay").lines() {
        // An input of the first player is a line such as `120 left`.
        let Some((_tick, action)) = line.split_once(' ') else { continue };
        keys += match action {
            "left" => LEFT,
            "right" => RIGHT,
            "down" => DOWN,
            // With Shift, an arrow key moves the piece as far as it can go.
            "leftmost" => SHIFT_LEFT,
            "rightmost" => SHIFT_RIGHT,
            "floor" => SHIFT_DOWN,
            "cw" => ROTATE_CLOCKWISE,
            "ccw" => ROTATE_COUNTER_CLOCKWISE,
            "180" => ROTATE_180,
            "hold" => HOLD,
            "drop" => HARD_DROP,
            // The other lines are the file's header, or inputs of the opponent such as `65 rival drop`.
            _ => continue,
        };
    }
    keys.split_inclusive(HARD_DROP).take(ATTACK_PIECE_COUNT).map(str::to_owned).collect()
}

impl MatchPlayer {
    /// Starts a host on a free port.
    pub fn host(flags: &[&str]) -> MatchPlayer {
        let args = ["host", "--listen", "127.0.0.1:0", "--code", JOIN_CODE, "--name", "ann"];
        MatchPlayer::run(&[&args, flags].concat())
    }

    pub fn guest(host_address: SocketAddr, flags: &[&str]) -> MatchPlayer {
        MatchPlayer::run(&[&["join", &host_address.to_string(), JOIN_CODE, "--name", "bo"], flags].concat())
    }

    /// Returns the `modoki join ADDRESS CODE` command that a waiting host shows.
    pub fn join_command(&mut self) -> String {
        // "c copy" is in the key legend, which is drawn below the command.
        let screen = self.terminal.wait_for_text("c copy").text();
        screen.lines().find(|line| line.contains("modoki join")).unwrap().trim().to_owned()
    }

    /// Returns the address on which a waiting host listens.
    pub fn address(&mut self) -> SocketAddr {
        self.join_command().split(' ').nth(2).unwrap().parse().unwrap()
    }

    /// Drops enough pieces in the middle of the board to lose the round.
    pub fn lose_round(&mut self) -> &mut PtySession {
        self.terminal.send(&HARD_DROP.repeat(DROPS_TO_LOSE))
    }

    pub fn drop_one_piece(&mut self) {
        self.terminal.send(HARD_DROP).wait_until_input_is_read();
    }
}

/// A host and a guest, connected through a proxy that can imitate a poor network.
pub struct ConnectedPlayers {
    pub host: MatchPlayer,
    pub guest: MatchPlayer,
    pub proxy: Proxy,
}

impl ConnectedPlayers {
    /// Starts both games, and waits until each has seen the other.
    pub fn connect(
        host_flags: &[&str],
        guest_flags: &[&str],
        conditions: NetworkConditions,
    ) -> ConnectedPlayers {
        let mut host = MatchPlayer::host(host_flags);
        let proxy = Proxy::start(host.address(), conditions);
        let guest = MatchPlayer::guest(proxy.address, guest_flags);
        let mut players = ConnectedPlayers { host, guest, proxy };
        // Each screen announces the other player, as in "bo is here."
        players.wait_for_text("is here");
        players
    }

    /// Connects both games over a perfect network, and starts the first round.
    pub fn in_first_round(host_flags: &[&str]) -> ConnectedPlayers {
        let mut players = ConnectedPlayers::connect(host_flags, &[], NetworkConditions::default());
        players.start_round();
        players
    }

    /// Returns the host and then the guest.
    pub fn both(&mut self) -> [&mut MatchPlayer; 2] {
        [&mut self.host, &mut self.guest]
    }

    /// Waits until `text` is on both screens.
    #[track_caller]
    pub fn wait_for_text(&mut self, text: &str) -> &mut ConnectedPlayers {
        self.host.terminal.wait_for_text(text);
        self.guest.terminal.wait_for_text(text);
        self
    }

    /// Waits until both screens say that the host has won. `contest` is "round" or "match".
    #[track_caller]
    pub fn wait_for_host_to_win(&mut self, contest: &str) {
        self.host.terminal.wait_for_text(&format!("You win the {contest}."));
        self.guest.terminal.wait_for_text(&format!("You lose the {contest}."));
    }

    pub fn wait_through_countdown(&mut self) {
        for player in self.both() {
            player.terminal.wait_for_countdown();
        }
        for player in self.both() {
            player.terminal.wait_until_no_countdown();
        }
    }

    /// Makes both players ready, and waits until the round is running.
    pub fn start_round(&mut self) {
        for player in self.both() {
            player.terminal.send(ENTER);
        }
        self.wait_through_countdown();
    }

    /// Quits the host and then the guest, and asserts that both have restored their terminal's settings and
    /// saved the same rounds.
    ///
    /// `modoki verify --json` plays a saved round again and reports how it went. This returns its report on
    /// each of the host's rounds, in which player 0 is the host and 1 is the guest.
    pub fn quit_and_compare_rounds(&mut self) -> Vec<Value> {
        self.host.terminal.quit().assert_restored();
        self.guest.terminal.wait_for_text("ann has left").quit().assert_restored();

        let host_rounds = self.host.verify_rounds();
        let guest_rounds = self.guest.verify_rounds();
        assert_eq!(host_rounds.len(), guest_rounds.len());
        for (host_round, guest_round) in host_rounds.iter().zip(&guest_rounds) {
            for field in ["players", "winner", "ticks"] {
                assert_eq!(host_round[field], guest_round[field], "{field}");
            }
        }
        host_rounds
    }
}
