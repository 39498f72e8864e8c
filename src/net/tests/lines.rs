//! What is typed and what is sent, as text.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::net::SocketAddr;

use super::terms;
use crate::game::tests::{any_handling, dice};
use crate::game::{Action, Input, Setup};
use crate::net::address::ways_to;
use crate::net::code::{Token, WORDS};
use crate::net::connection::{LONGEST_LINE, read_line};
use crate::net::greeting::{Denial, Foreign, Greeting, Reply};
use crate::net::message::Message;
use crate::net::*;
use crate::round::{Event, Name};
use crate::support::text::is_code;

fn code(text: &str) -> JoinCode {
    text.parse().unwrap()
}

#[test]
fn a_fresh_code_holds_forty_bits_even_without_its_dashes() {
    let words = BTreeSet::from_iter(WORDS.split_whitespace());
    assert_eq!((words.len(), WORDS.split_whitespace().count()), (256, 256));
    for word in &words {
        assert!(word.bytes().all(|letter| letter.is_ascii_lowercase()), "{word}");
        assert_eq!(words.iter().filter(|other| other.starts_with(word)).count(), 1, "{word}");
    }
    let fresh = JoinCode::fresh();
    assert_eq!(fresh.to_string().split('-').filter(|word| words.contains(word)).count(), 5);
    assert_ne!(fresh, JoinCode::fresh());
}

#[test]
fn a_code_is_the_same_in_any_case_and_with_any_gaps() {
    for typed in ["RED-Fox", "red fox", " redfox. ", "red_fox"] {
        assert_eq!(code(typed), code("red-fox"));
    }
    assert_ne!(code("red-fix"), code("red-fox"));
    assert!(["", "--", &"a".repeat(65)].iter().all(|typed| typed.parse::<JoinCode>().is_err()));
}

#[test]
fn an_address_is_a_name_or_either_kind_of_number_with_or_without_a_port() {
    for (typed, read) in [
        ("box.local", "box.local:26635"),
        ("10.0.0.7:80", "10.0.0.7:80"),
        ("::1", "[::1]:26635"),
        ("[fd00::7]", "[fd00::7]:26635"),
        ("[::1]:9", "[::1]:9"),
        (":0", ":0"),
        ("4000", ":4000"),
    ] {
        assert_eq!(typed.parse::<Address>().unwrap().to_string(), read);
    }
    for (typed, cause) in [
        ("box:70000", "0 to 65535"),
        ("box:", "0 to 65535"),
        ("a\x1b[2J", r"\u{1b}"),
        (":80", "give the address"),
    ] {
        assert!(Address::of_host(typed).unwrap_err().contains(cause), "{typed}");
    }
}

#[test]
fn the_address_shown_first_is_that_of_the_local_network() {
    let shown = |bound: &str, own: &str| {
        let ways = ways_to(bound.parse().unwrap(), own.split(' ').map(|ip| ip.parse().unwrap()));
        Vec::from_iter(ways.iter().map(SocketAddr::to_string)).join(" ")
    };
    let own = "127.0.0.1 fe80::1 fd00::7 172.17.0.1 169.254.0.9 192.168.1.7";
    assert_eq!(shown("[::]:9", own), "192.168.1.7:9 172.17.0.1:9 [fd00::7]:9");
    assert_eq!(shown("0.0.0.0:9", own), "192.168.1.7:9 172.17.0.1:9");
    assert_eq!(shown("127.0.0.1:9", own), "127.0.0.1:9");
    assert_eq!(shown("[::]:9", "::1"), "127.0.0.1:9");
}

fn messages() -> Vec<Message> {
    let terms = Terms { setup: Setup { charged: 0, ..any_handling(terms().setup) }, ..terms() };
    let all = [
        Said::Ready(Box::new(terms)),
        Said::Go { charged: 12 },
        Said::Played { tick: 40, event: Event::Key(Input::Press(Action::Half)) },
        Said::Played { tick: 41, event: Event::Garbage(4) },
        Said::At(50),
        Said::Quit,
        Said::Bye,
    ];
    let numbered = (1..).zip(all).map(|(number, said)| Message::Numbered(number, said));
    numbered.chain([Message::Ping, Message::Pong]).collect()
}

fn greetings() -> [Greeting; 2] {
    [
        Greeting::Join { code: code("red-fox"), name: Name::new("Bo Ek") },
        Greeting::Back(Token::read("2a").unwrap()),
    ]
}

fn replies() -> [Reply; 3] {
    let welcome = Reply::Welcome { token: Token::read("2a").unwrap(), terms: Box::new(terms()) };
    [welcome, Reply::Again, Reply::Refused(Denial::Full)]
}

#[test]
fn every_line_reads_back_as_it_was_written() {
    for message in messages() {
        assert_eq!(Message::read(&message.to_string()), Some(message));
    }
    for greeting in greetings() {
        assert_eq!(Greeting::read(&greeting.to_string()), Ok(greeting));
    }
    for reply in replies() {
        assert_eq!(Reply::read(&reply.to_string()), Ok(reply));
    }
    assert_eq!(Reply::read("modoki 2 who knows what"), Err(Foreign::Version(2)));
}

#[test]
fn no_line_speaks_for_the_other_board_or_claims_an_end() {
    for line in
        ["1 5 rival drop", "1 5 forfeit", "1 5 gone", "1 5 drop drop", "1 go 9999", "1 at -1", "won", ""]
    {
        assert_eq!(Message::read(line), None, "{line}");
    }
}

#[test]
fn terms_bring_no_board_no_control_code_and_no_game_that_makes_no_match() {
    let plain = terms().to_string();
    assert_eq!(Terms::read(&format!("{plain};queue IIII;row XXXXXXXXX.;5 drop;rival wins 1")).ok(), None);
    assert_eq!(Terms::read(&format!("{plain};queue IIII;row XXXXXXXXX.;charged 9")), Ok(terms()));
    let named = Terms::read(&plain.replace("Ann Lee", "\x1b[2J/etc/passwd and more")).unwrap();
    assert_eq!(named.name.as_str(), "2Jetcpasswd and");
    for (old, new, cause) in [("modern", "console", "one player"), ("versus", "practice", "no winner")] {
        assert!(Terms::read(&plain.replace(old, new)).unwrap_err().contains(cause));
    }
}

#[test]
fn a_line_past_the_limit_is_refused_without_reading_on() {
    let longest = "a".repeat(LONGEST_LINE as usize - 1);
    assert_eq!(read_line(&mut format!("{longest}\n").as_bytes()), Ok(longest));
    assert_eq!(read_line(&mut std::io::BufReader::new(std::io::repeat(b'a'))), Err(Trouble::Nonsense));
    assert_eq!(read_line(&mut &b"\xff\n"[..]), Err(Trouble::Nonsense));
    assert_eq!(read_line(&mut &b"1 at 5"[..]), Err(Trouble::Closed));
}

/// 1 if the line can be read.
fn check_written<T: Display + PartialEq>(line: &str, read: fn(&str) -> Option<T>) -> u32 {
    let Some(meaning) = read(line) else { return 0 };
    let written = meaning.to_string();
    assert!(read(&written) == Some(meaning) && !written.contains(is_code), "{line:?}");
    1
}

#[test]
fn a_garbled_line_is_refused_or_reads_as_one_that_could_have_been_written() {
    let mut lines = Vec::from_iter(messages().iter().map(ToString::to_string));
    lines.extend(
        greetings().map(|line| line.to_string()).into_iter().chain(replies().map(|line| line.to_string())),
    );
    let (mut dice, mut accepted) = (dice(1), 0);
    for line in lines.iter().cycle().take(20_000) {
        let mut garbled = line.clone();
        let at = dice.below(line.len());
        let put = ["", " ", ";", "#", "9", "99999999999", "-", "\x1b", "\r", "é", "rival "][dice.below(11)];
        garbled.replace_range(at..line.len().min(at + dice.below(4)), put);
        accepted += check_written(&garbled, Message::read)
            + check_written(&garbled, |line| Greeting::read(line).ok())
            + check_written(&garbled, |line| Reply::read(line).ok());
    }
    assert!(accepted > 1000);
}
