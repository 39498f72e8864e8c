//! Tests of the text of the network protocol: the handshake lines, the messages that follow them, and the
//! terms (the proposed game and the sender's settings) that some of those carry. They open no socket.
//!
//! Events and terms are written as the lines of a replay file, which for terms are joined with `;`. In that
//! format `rival` means the second player, who is here the receiver. A tick is one step of the game's clock.

use std::fmt::Display;
use std::io::{self, BufReader};

use super::sample_terms;
use crate::game::tests::{seeded_rng, with_random_handling};
use crate::game::{Action, Input, Setup};
use crate::net::connection::{MAX_LINE_BYTES, read_limited_line};
use crate::net::handshake::{HandshakeError, HandshakeLine, RejectReason, Reply, Request, SessionToken};
use crate::net::message::Message;
use crate::net::terms::TermsError;
use crate::net::{LinkError, MatchTerms, Payload, ProtocolVersion};
use crate::replay::ParseError;
use crate::round::{Event, PlayerName};
use crate::support::text::is_control_code;

/// Returns one message of each kind.
fn sample_messages() -> Vec<Message> {
    // The DAS charge is how long a move key has already been held when the game starts. It is sent in
    // `Payload::Started`, so it is the one part of the random key handling that terms would not preserve.
    let setup = Setup { das_charge_ticks: 0, ..with_random_handling(sample_terms().setup) };
    let payloads = [
        Payload::Ready(Box::new(MatchTerms { setup, ..sample_terms() })),
        Payload::Started { das_charge_ticks: 12 },
        Payload::Event { tick: 40, event: Event::Key(Input::Press(Action::Rotate180)) },
        Payload::Event { tick: 41, event: Event::Garbage(4) },
        Payload::ReachedTick(50),
        Payload::Quit,
        Payload::QuitAcknowledged,
        Payload::QuitConfirmed,
        Payload::QuitUnconfirmed,
    ];
    let numbered =
        (1..).zip(payloads).map(|(sequence_number, payload)| Message::Numbered { sequence_number, payload });
    numbered.chain([Message::Ping, Message::Pong]).collect()
}

/// Returns a token, which the host gives to the guest so that the guest can reconnect. Its text is a
/// hexadecimal number.
fn sample_token() -> SessionToken {
    SessionToken::parse("2a").unwrap()
}

/// Returns one handshake request of each kind.
fn sample_requests() -> [HandshakeLine<Request>; 2] {
    let password = "red-fox".parse().unwrap();
    let join = Request::Join { code: password, name: PlayerName::new("Bo Ek") };
    [join, Request::Reconnect(sample_token())]
        .map(|content| HandshakeLine { version: ProtocolVersion::First, content })
}

/// Returns one handshake reply of each kind.
fn sample_replies() -> [HandshakeLine<Reply>; 3] {
    let welcome = Reply::Welcome { token: sample_token(), terms: Box::new(sample_terms()) };
    [welcome, Reply::Reconnected, Reply::Rejected(RejectReason::MatchFull)]
        .map(|content| HandshakeLine { version: ProtocolVersion::Second, content })
}

#[test]
fn every_kind_of_line_is_parsed_back_to_the_value_that_was_written() {
    for message in sample_messages() {
        assert_eq!(Message::parse(&message.to_string()), Some(message));
    }
    for request in sample_requests() {
        assert_eq!(HandshakeLine::<Request>::parse(&request.to_string()), Ok(request));
    }
    for reply in sample_replies() {
        assert_eq!(HandshakeLine::<Reply>::parse(&reply.to_string()), Ok(reply));
    }
}

#[test]
fn another_protocol_version_is_recognised_whatever_follows_it() {
    // A handshake line starts with the program's name and the version of its protocol, which is 1 to 3.
    let expected = HandshakeError::VersionMismatch { peer_version: 4 };
    assert_eq!(HandshakeLine::<Reply>::parse("modoki 4 who knows what"), Err(expected));
}

#[test]
fn invalid_messages_are_rejected() {
    // The first number of a line is its sequence number. In an event, the second is its tick, and `drop`
    // is a hard drop. `go N` starts the game with a DAS charge of N, and `at N` reports reaching tick N.
    for (line, problem) in [
        ("1 5 rival drop", "a key on the receiver's board"),
        ("1 5 forfeit", "an event that ends the game"),
        ("1 5 gone", "a disconnection, which only a saved replay may have"),
        ("1 5 drop drop", "an extra word"),
        ("1 go 9999", "a start with a greater DAS charge than a replay allows"),
        ("1 at -1", "a negative tick"),
        ("won", "an unknown word"),
        ("", "an empty line"),
    ] {
        assert_eq!(Message::parse(line), None, "{problem}");
    }
}

#[test]
fn terms_that_contain_an_event_are_rejected() {
    // The event is `5 drop`, a hard drop on tick 5. The other added lines are valid settings: the first
    // pieces, a row of the starting board, and the number of rounds that the receiver has won.
    let text = format!("{};queue IIII;row XXXXXXXXX.;5 drop;rival wins 1", sample_terms());
    assert!(MatchTerms::parse(&text).is_err());
}

#[test]
fn a_prepared_queue_a_prepared_board_and_a_held_key_are_dropped_from_terms() {
    // `charged 9` says that a move key has been held for 9 ticks at the start.
    let text = format!("{};queue IIII;row XXXXXXXXX.;charged 9", sample_terms());
    assert_eq!(MatchTerms::parse(&text), Ok(sample_terms()));
}

#[test]
fn a_name_in_terms_loses_its_unsafe_characters_and_is_cut_to_length() {
    let sample_name = "Ann Lee";
    let text = sample_terms().to_string().replace(sample_name, "\x1b[2J/etc/passwd and more");
    assert_eq!(MatchTerms::parse(&text).unwrap().name.as_str(), "2Jetcpasswd and");
}

#[test]
fn terms_with_rules_or_a_mode_that_two_players_cannot_play_are_rejected() {
    // The sample terms have the `modern` rules and the `versus` mode. The `console` rules are for one player
    // only, and the `practice` mode has no result by which to compare two players.
    for (valid_word, replacement, part_of_message) in
        [("modern", "console", "one player"), ("versus", "practice", "no winner")]
    {
        let text = sample_terms().to_string().replace(valid_word, replacement);
        let message = MatchTerms::parse(&text).unwrap_err().to_string();
        assert!(message.contains(part_of_message), "{message}");
    }
}

#[test]
fn terms_may_have_the_league_rules_but_not_a_variant_for_imported_games() {
    let league_terms = sample_terms().to_string().replace("modern/1", "league/1");
    assert_eq!(MatchTerms::parse(&league_terms).unwrap().setup.rules.name, "league");

    for spins in ["t-spins", "all-mini", "all-mini+"] {
        let error = MatchTerms::parse(&format!("{league_terms};tetrio {spins}")).unwrap_err();
        assert_eq!(error, TermsError::InvalidHeader(ParseError::VariantNeedsPractice), "{spins}");

        // The header of an imported match may have the line, so it is valid as a replay but not as terms.
        let imported_header = format!(
            "modoki replay 6;rules league/1;tetrio {spins};mode versus;seed 0;people imported;\
             source tetrio-league"
        );
        assert_eq!(MatchTerms::parse(&imported_header).unwrap_err(), TermsError::TetrioVariant, "{spins}");
    }
}

#[test]
fn a_line_of_the_greatest_length_is_read() {
    // The line ending takes the last byte.
    let longest = "a".repeat(MAX_LINE_BYTES as usize - 1);
    assert_eq!(read_limited_line(&mut format!("{longest}\n").as_bytes()), Ok(longest));
}

#[test]
fn an_endless_line_is_rejected_without_being_read_to_its_end() {
    let mut endless_line = BufReader::new(io::repeat(b'a'));
    assert_eq!(read_limited_line(&mut endless_line), Err(LinkError::InvalidMessage));
}

#[test]
fn a_line_that_is_not_utf8_is_rejected() {
    assert_eq!(read_limited_line(&mut b"\xff\n".as_slice()), Err(LinkError::InvalidMessage));
}

#[test]
fn a_line_without_its_ending_means_that_the_connection_was_closed() {
    assert_eq!(read_limited_line(&mut b"1 at 5".as_slice()), Err(LinkError::Closed));
}

/// Returns whether `parse` accepts `line`. If it does, asserts that the value survives being written and
/// parsed again, and that it is written without control codes.
fn check_round_trip_if_accepted<T: Display + PartialEq>(line: &str, parse: fn(&str) -> Option<T>) -> bool {
    let Some(value) = parse(line) else { return false };
    let written = value.to_string();
    assert!(parse(&written) == Some(value), "{line:?}");
    assert!(!written.contains(is_control_code), "{line:?}");
    true
}

#[test]
fn a_randomly_corrupted_line_is_rejected_or_parsed_as_a_valid_value() {
    const ATTEMPTS: usize = 20_000;
    const MAX_BYTES_REMOVED: usize = 3;
    const SEED: u64 = 1;
    const INSERTIONS: [&str; 11] = ["", " ", ";", "#", "9", "99999999999", "-", "\x1b", "\r", "é", "rival "];

    let mut valid_lines: Vec<String> = sample_messages().iter().map(Message::to_string).collect();
    valid_lines.extend(sample_requests().iter().map(ToString::to_string));
    valid_lines.extend(sample_replies().iter().map(ToString::to_string));

    let mut rng = seeded_rng(SEED);
    let mut accepted_count = 0;
    for valid_line in valid_lines.iter().cycle().take(ATTEMPTS) {
        let start = rng.next_below(valid_line.len());
        let insertion = INSERTIONS[rng.next_below(INSERTIONS.len())];
        let bytes_to_remove = rng.next_below(MAX_BYTES_REMOVED + 1);
        let end = valid_line.len().min(start + bytes_to_remove);
        let mut corrupted = valid_line.clone();
        corrupted.replace_range(start..end, insertion);

        let is_message = check_round_trip_if_accepted(&corrupted, Message::parse);
        let is_request =
            check_round_trip_if_accepted(&corrupted, |line| HandshakeLine::<Request>::parse(line).ok());
        let is_reply =
            check_round_trip_if_accepted(&corrupted, |line| HandshakeLine::<Reply>::parse(line).ok());
        if is_message || is_request || is_reply {
            accepted_count += 1;
        }
    }
    // The test would prove little if nearly every line were rejected.
    assert!(accepted_count > 1000, "{accepted_count}");
}
