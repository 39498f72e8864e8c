//! Two real games that play each other.

use std::net::SocketAddr;

use serde_json::Value;

use crate::home::{RECORDS_FILE, TestHome};
use crate::proxy::{Proxy, Weather};
use crate::pty_session::{DOWN, HARD_DROP, LEFT, PtySession, RIGHT, SHIFT_DOWN, SHIFT_LEFT, SHIFT_RIGHT};

pub const CODE: &str = "red-fox";
/// With this seed, [`attack_keys`] clear lines and send garbage.
pub const SEED: &str = "5";

/// The first keys of a player who beat the bot on [`SEED`], piece by piece.
pub fn attack_keys() -> Vec<String> {
    let mut keys = String::new();
    for line in include_str!("../golden/modern-versus.replay").lines() {
        keys += match line.split_once(' ').map(|(_, action)| action) {
            Some("left") => LEFT,
            Some("right") => RIGHT,
            Some("down") => DOWN,
            Some("leftmost") => SHIFT_LEFT,
            Some("rightmost") => SHIFT_RIGHT,
            Some("floor") => SHIFT_DOWN,
            Some("cw") => "x",
            Some("ccw") => "z",
            Some("180") => "a",
            Some("hold") => "c",
            Some("drop") => HARD_DROP,
            _ => "",
        };
    }
    keys.split_inclusive(HARD_DROP).take(30).map(str::to_owned).collect()
}

/// A game and its player's files.
pub struct Player {
    pub window: PtySession,
    pub home: TestHome,
}

impl Player {
    pub fn run(args: &[&str]) -> Player {
        let home = TestHome::new();
        Player { window: home.launch(args), home }
    }

    /// Ann, who waits on a free port.
    pub fn host(flags: &[&str]) -> Player {
        Player::run(&[&["host", "--listen", "127.0.0.1:0", "--code", CODE, "--name", "ann"], flags].concat())
    }

    pub fn guest(host: SocketAddr, flags: &[&str]) -> Player {
        Player::run(&[&["join", &host.to_string(), CODE, "--name", "bo"], flags].concat())
    }

    pub fn address(&mut self) -> SocketAddr {
        self.window.line_to_join().split(' ').nth(2).unwrap().parse().unwrap()
    }

    /// The last line of each id.
    pub fn records(&self) -> Vec<Value> {
        let mut records: Vec<Value> = Vec::new();
        for line in self.home.read(RECORDS_FILE).lines() {
            let record: Value = serde_json::from_str(line).unwrap();
            records.retain(|earlier| earlier["id"] != record["id"]);
            records.push(record);
        }
        records
    }

    /// What `verify --json` says of each round on record.
    pub fn rounds(&self) -> Vec<Value> {
        let verify = |record: &Value| {
            let file = RECORDS_FILE
                .replace("records.jsonl", &format!("replays/{}.replay", record["id"].as_str().unwrap()));
            self.home.run_json(&["verify", &file])
        };
        self.records().iter().map(verify).collect()
    }
}

impl PtySession {
    pub fn line_to_join(&mut self) -> String {
        let text = self.wait_for_text("c copy").text();
        text.lines().find(|line| line.starts_with("modoki join")).unwrap().trim_end().to_owned()
    }

    pub fn counts_down(&self) -> bool {
        let text = self.text();
        ["│  3  │", "│  2  │", "│  1  │"].iter().any(|count| text.contains(count))
    }

    fn until_countdown(&mut self) -> &mut PtySession {
        self.wait_until("a countdown", |window| window.counts_down())
    }

    /// Through a countdown between people.
    pub fn until_play(&mut self) -> &mut PtySession {
        self.until_countdown().wait_until("play", |window| !window.counts_down())
    }
}

pub struct Friends {
    pub host: Player,
    pub guest: Player,
    pub proxy: Proxy,
}

impl Friends {
    pub fn meet(host_flags: &[&str], guest_flags: &[&str], weather: Weather) -> Friends {
        let mut host = Player::host(host_flags);
        let proxy = Proxy::new(host.address(), weather);
        let mut friends = Friends { guest: Player::guest(proxy.address, guest_flags), host, proxy };
        friends.until("is here");
        friends
    }

    #[track_caller]
    pub fn until(&mut self, words: &str) -> &mut Friends {
        self.host.window.wait_for_text(words);
        self.guest.window.wait_for_text(words);
        self
    }

    /// The winner is "ann" or "bo", and the prize "round" or "match".
    #[track_caller]
    pub fn until_won(&mut self, winner: &str, prize: &str) -> &mut Friends {
        for (name, player) in [("ann", &mut self.host), ("bo", &mut self.guest)] {
            player
                .window
                .wait_for_text(&format!("You {} the {prize}.", if name == winner { "win" } else { "lose" }));
        }
        self
    }

    pub fn until_play(&mut self) -> &mut Friends {
        self.host.window.until_countdown();
        self.guest.window.until_countdown();
        for player in [&mut self.host, &mut self.guest] {
            player.window.wait_until("play", |window| !window.counts_down());
        }
        self
    }

    pub fn start_round(&mut self) -> &mut Friends {
        self.host.window.send("\r");
        self.guest.window.send("\r");
        self.until_play()
    }

    /// Both leave. Gives the host's rounds, once it is sure that the guest has the same.
    pub fn part(&mut self) -> Vec<Value> {
        self.host.window.quit().assert_restored();
        self.guest.window.wait_for_text("ann has left").quit().assert_restored();
        let (hosts, guests) = (self.host.rounds(), self.guest.rounds());
        let shared = |rounds: &[Value]| {
            Vec::from_iter(
                rounds.iter().map(|round| ["players", "winner", "ticks"].map(|field| round[field].clone())),
            )
        };
        assert_eq!(shared(&hosts), shared(&guests));
        hosts
    }
}
