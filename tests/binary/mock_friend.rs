//! A real game against a mock that misbehaves.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

use serde_json::{Value, json};

use crate::friends::{CODE, Player, SEED, attack_keys};
use crate::pty_session::HARD_DROP;

/// The other side, line by line.
struct Mock {
    stream: BufReader<TcpStream>,
    said: u32,
}

impl Mock {
    fn on(stream: TcpStream) -> Mock {
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        Mock { stream: BufReader::new(stream), said: 0 }
    }

    fn call(host: SocketAddr, first_bytes: &str) -> Mock {
        let mut mock = Mock::on(TcpStream::connect(host).unwrap());
        mock.write(first_bytes);
        mock
    }

    /// False once the game has hung up.
    fn write(&mut self, text: &str) -> bool {
        self.stream.get_mut().write_all(text.as_bytes()).is_ok()
    }

    fn say(&mut self, text: &str) -> bool {
        self.said += 1;
        self.write(&format!("{} {text}\n", self.said))
    }

    /// Empty once the game has hung up.
    fn line(&mut self) -> String {
        let mut line = String::new();
        if let Err(error) = self.stream.read_line(&mut line) {
            assert_eq!(error.kind(), ErrorKind::ConnectionReset, "the game neither spoke nor hung up");
        }
        line.trim_end().to_owned()
    }

    /// False once the game has hung up.
    fn answer_a_ping(&mut self) -> bool {
        while !["ping", ""].contains(&self.line().as_str()) {}
        self.write("pong\n")
    }

    /// Answers pings until a line holds these words.
    fn listen_for(&mut self, words: &str) {
        loop {
            match self.line().as_str() {
                "" => panic!("the game hung up before {words}"),
                "ping" => _ = self.write("pong\n"),
                line if line.contains(words) => return,
                _ => {}
            }
        }
    }
}

struct Bout {
    host: Player,
    mock: Mock,
}

impl Bout {
    /// A round in which the host has placed a piece, and the mock has said that it is at tick 300.
    fn begin(name: &str, first_keys: &str) -> Bout {
        let mut host = Player::host(&["--seed", SEED]);
        let mut mock = Mock::call(host.address(), &format!("modoki 1 join {CODE} {name}\n"));
        let welcome = mock.line();
        mock.say(&format!("ready {}", welcome.splitn(5, ' ').last().unwrap()));
        host.window.wait_for_text("is here").send("\r");
        mock.listen_for(" go ");
        mock.say("go 0");
        host.window.send(first_keys);
        mock.listen_for(" drop");
        let mut bout = Bout { host, mock };
        bout.mock.say("at 300");
        bout.mock.write("ping\n");
        bout.mock.listen_for("pong");
        bout
    }

    /// Waits for the words, leaves, and gives the round's winner and how it ended for the host.
    #[track_caller]
    fn end_with(mut self, words: &str) -> Value {
        self.host.window.wait_for_text(words);
        assert!(self.host.window.peak_memory_kib() < 64 * 1024);
        self.host.window.quit().assert_restored();
        let round = self.host.rounds().remove(0);
        assert!(round["pieces"].as_u64() > Some(0));
        json!([round["winner"], self.host.records()[0]["ending"]])
    }
}

fn unfinished() -> Value {
    json!([null, "quit"])
}

fn won() -> Value {
    json!([0, "won"])
}

#[test]
fn silence_stops_the_round_and_is_no_forfeit() {
    assert_eq!(Bout::begin("bo", HARD_DROP).end_with("Nothing comes from bo. Waiting"), unfinished());
}

#[test]
fn nonsense_breaks_the_link() {
    for nonsense in ["I win\n", "9 at 400\n", "4 400 forfeit\n", "\x1b[2J\n"] {
        let mut bout = Bout::begin("bo", HARD_DROP);
        bout.mock.write(nonsense);
        assert_eq!(bout.end_with("bo's game sends nonsense."), unfinished());
    }
}

#[test]
fn an_endless_line_is_hung_up_on() {
    let mut bout = Bout::begin("bo", HARD_DROP);
    while bout.mock.write(&"7".repeat(1 << 16)) {}
    assert_eq!(bout.end_with("bo's game sends nonsense."), unfinished());
}

#[test]
fn a_flood_is_hung_up_on() {
    let mut bout = Bout::begin("bo", HARD_DROP);
    while bout.mock.say("300 left") {}
    assert_eq!(bout.end_with("bo's game sends too much."), unfinished());
}

#[test]
fn ticks_that_run_ahead_or_back_and_garbage_that_nobody_sent_forfeit() {
    for (line, cause) in [
        ("at 4000000000", "its clock ran ahead"),
        ("299 drop", "its clock went back"),
        ("300 garbage 1", "it made up"),
    ] {
        let mut bout = Bout::begin("bo", HARD_DROP);
        bout.mock.say(line);
        assert_eq!(bout.end_with(&format!("bo's game forfeits: {cause}")), won());
    }
}

#[test]
fn garbage_that_is_acknowledged_and_never_taken_forfeits() {
    let keys = attack_keys();
    let mut bout = Bout::begin("bo", &keys[0]);
    bout.host.window.send(&keys[1..].concat()).wait_until_input_is_read();
    let (mut pings, mut drops) = (0, 1);
    loop {
        let line = bout.mock.line();
        assert_ne!(line, "");
        pings += usize::from(line == "ping");
        drops += usize::from(line.ends_with(" drop"));
        if line == "ping" && drops == keys.len() {
            break;
        }
    }
    bout.mock.write(&"pong\n".repeat(pings));
    assert_eq!(bout.end_with("bo's game forfeits: it took no garbage."), won());
}

#[test]
fn a_side_that_talks_and_stops_reading_breaks_the_link() {
    let mut bout = Bout::begin("bo", HARD_DROP);
    let mut tick = 300;
    bout.host.window.wait_until("the break", |window| {
        tick += 1;
        bout.mock.say(&format!("at {tick}"));
        window.text().contains("STOPPED")
    });
    assert_eq!(bout.end_with("bo's game does not listen."), unfinished());
}

#[test]
fn a_side_that_answers_and_does_not_play_has_fallen_behind() {
    let mut bout = Bout::begin("bo", HARD_DROP);
    while bout.mock.answer_a_ping() {}
    assert_eq!(bout.end_with("bo's game has fallen behind."), unfinished());
}

#[test]
fn two_who_quit_at_once_draw() {
    let Bout { mut host, mut mock } = Bout::begin("bo", HARD_DROP);
    host.window.send("q");
    mock.listen_for(" quit");
    mock.say("quit");
    assert_eq!(host.window.wait_for_exit(), 0);
    assert_eq!(host.records()[0]["ending"], "drawn");
}

#[test]
fn a_side_that_is_ready_for_another_game_is_parted_from() {
    let mut host = Player::host(&[]);
    let mut mock = Mock::call(host.address(), &format!("modoki 1 join {CODE} bo\n"));
    let terms = mock.line().replace("mode versus", "mode endless");
    mock.say(&format!("ready {}", terms.splitn(5, ' ').last().unwrap()));
    host.window.wait_for_text("it changed the rules").wait_for_text("WAITING FOR A FRIEND");
}

#[test]
fn one_who_vanishes_before_the_first_round_does_not_hold_the_seat() {
    let mut host = Player::host(&[]);
    let address = host.address();
    let mock = Mock::call(address, &format!("modoki 1 join {CODE} cy\n"));
    host.window.wait_for_text("cy is here");
    drop(mock);
    host.window.wait_for_text("STOPPED");
    let _guest = Player::guest(address, &[]);
    host.window.wait_for_text("bo is here");
}

#[test]
fn a_name_is_only_text() {
    let mut bout = Bout::begin("\x1b]0;x\x07../\u{9b}bo and a great deal more", HARD_DROP);
    bout.mock.say("quit");
    let window = bout.host.window.wait_for_text("0x..bo and a gre has left.");
    assert!(!window.output.contains(&7) && !String::from_utf8_lossy(&window.output).contains('\u{9b}'));
    assert_eq!(bout.end_with("FORFEIT"), won());
}

#[test]
fn no_stranger_holds_the_seat_or_shuts_the_friend_out() {
    let mut host = Player::host(&[]);
    let address = host.address();
    let mut silent = Vec::from_iter((0..100).map(|_| Mock::call(address, "modoki 1 jo")));
    let mut guessers =
        Vec::from_iter((0..20).map(|n| Mock::call(address, &format!("modoki 1 join guess-{n} eve\n"))));
    for (first_bytes, answer) in [
        ("GET / HTTP/1.1\r\n", ""),
        (&"x".repeat(5000), ""),
        ("modoki 2 hello\n", "modoki 1 refused version"),
        ("modoki 1 back 1234\n", "modoki 1 refused over"),
    ] {
        assert_eq!(Mock::call(address, first_bytes).line(), answer);
    }
    let mut guest = Player::guest(address, &[]);
    guest.window.wait_for_text("ann is here");
    assert!(guessers.iter_mut().all(|guesser| guesser.line() == "modoki 1 refused code"));
    assert_eq!(silent[0].stream.read(&mut [0]).ok(), Some(0));
    assert_eq!(Mock::call(address, &format!("modoki 1 join {CODE} cy\n")).line(), "modoki 1 refused full");
    assert_eq!(Mock::call(address, "modoki 1 back 1234\n").line(), "modoki 1 refused over");
    host.window.wait_for_text("bo is here").send("\r");
    guest.window.wait_for_text("READY");
}

#[test]
fn a_guest_is_told_what_is_wrong_with_a_host() {
    for (answer, sentence) in [
        ("modoki 2 hello\n", "version 2 of the protocol, and this modoki version 1: update yours"),
        (
            "modoki 1 welcome 2a modoki replay 3;rules \x1b[2Jchess\n",
            r"cannot play the host's game (unknown rules `\u{1b}",
        ),
        ("SSH-2.0-OpenSSH\r\n", "is not modoki: check the address"),
    ] {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut guest = Player::guest(listener.local_addr().unwrap(), &[]);
        let mut mock = Mock::on(listener.accept().unwrap().0);
        assert_eq!(mock.line(), "modoki 1 join red-fox bo");
        mock.write(answer);
        assert_eq!(guest.window.wait_for_exit(), 2);
        assert!(String::from_utf8_lossy(&guest.window.output).contains(sentence), "{}", guest.window.text());
    }
}
