use super::*;
use crate::game::mode::PRACTICE;
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::tests::{any_handling, any_input, any_setup, dice};
use crate::game::{Action, Input, Kind, Mode, Personal, Rules, Setup};
use crate::round::{Event, Name, People, Series, Side, Venue};

const SAMPLE: &str = "modoki replay 1\n# Two rows wait for an O.\nrules classic\nseed 42\nqueue OT\nrow XXXXXXXX..\n\
    row XXXXXXXX..\n0 right\n0 right\n3 +right\n40 -right\n41 drop\nend 100\n";

pub fn between_people(setup: Setup, second: Personal, venue: Venue) -> Replay {
    let (names, series) = (["ann", "bo"].map(Name::new), Series::default());
    let second = setup.with(second).personal();
    Replay {
        setup,
        people: Some(People { venue, host: Side::First, names, second, series }),
        ..Replay::default()
    }
}

pub fn any_recording(start: impl Into<Replay>, steps: usize) -> Recording {
    let mut recording = Recording::new(start);
    let mut dice = dice(recording.replay.setup.seed);
    for _ in 0..steps {
        match dice.below(8) {
            0 => recording.apply(Side::First, Event::Key(any_input(&mut dice))),
            1 if recording.round.second().is_some() => {
                recording.apply(Side::Second, Event::Key(any_input(&mut dice)))
            }
            _ => recording.tick(),
        }
    }
    recording
}

#[test]
fn a_recorded_game_replays_the_same() {
    for (rules, seed) in Rules::ALL.into_iter().flat_map(|rules| (0..60).map(move |seed| (rules, seed))) {
        let mode =
            Mode::ALL.into_iter().cycle().skip(seed as usize).find(|it| it.check(rules).is_ok()).unwrap();
        let setup = any_handling(Setup { mode, ..any_setup(rules, seed) });
        let recording = any_recording(setup, seed as usize * 40);
        let read = parse(&recording.sealed().to_string()).unwrap();
        assert_eq!((&read, read.claim.check(&recording.round)), (&recording.sealed(), Ok(())));
        assert_eq!(read.play(), recording.round, "{} {seed}", rules.name);
    }
}

#[test]
fn a_round_at_one_keyboard_replays_the_same_and_mirrored_from_the_other_seat() {
    for (rules, seed) in Rules::ALL.into_iter().flat_map(|rules| (0..40).map(move |seed| (rules, seed))) {
        let mode = Mode::ALL[seed as usize % Mode::ALL.len()];
        if mode.check_for_people(rules).is_err() {
            continue;
        }
        let setup = any_handling(Setup { mode, ..any_setup(rules, seed) });
        let start = between_people(setup, any_handling(any_setup(rules, !seed)).personal(), Venue::Keyboard);
        let mut recording = any_recording(start, seed as usize * 100);
        recording.round.close_tick();
        let (text, round) = (recording.sealed().to_string(), &recording.round);
        let read = parse(&text).unwrap();
        assert!(text.starts_with(&format!("modoki replay {}\n", rules.format_version.max(3))));
        assert_eq!((&read, &read.play()), (&recording.sealed(), round), "{} {seed}", rules.name);
        let mirrored = read.for_other_seat().unwrap().play();
        assert_eq!(
            (&mirrored[Side::Second], &mirrored[Side::First]),
            (&round[Side::First], &round[Side::Second])
        );
    }
}

#[test]
fn case_spacing_and_comments_change_nothing() {
    let untidy =
        format!("\n# first\n{}", SAMPLE.to_uppercase().replace(' ', " \t ").replace('\n', " # note\n\n"));
    assert_eq!(parse(&untidy), parse(SAMPLE));
    assert_eq!(parse(SAMPLE).unwrap().play().first().game.score, 40);
}

#[test]
fn every_line_but_the_first_has_a_default() {
    assert_eq!(parse("modoki replay 1"), Ok(Replay::default()));
    assert_eq!(parse("modoki replay 1\n7 left").unwrap().end, 7);
}

#[test]
fn a_file_has_version_2_only_if_it_has_a_line_that_version_1_lacks() {
    let version = |line| {
        parse(&format!("modoki replay 2\n{line}")).unwrap().to_string().lines().next().unwrap().to_owned()
    };
    for line in [
        "mode dig\ngoal 9",
        "arr 17ms",
        "soft-drop 4MS",
        "das-cut 1",
        "drop-guard 10",
        "soft-drop-first 1",
        "initial-keys 1",
    ] {
        assert_eq!(version(line), "modoki replay 2", "{line}");
    }
    assert_eq!(
        version("das 8\narr 20ms\nsoft-drop 0\ndrop-guard 0\nmode sprint\ngoal 40"),
        "modoki replay 1"
    );
}

#[test]
fn letting_go_of_the_keys_moves_no_piece() {
    let mut both = Recording::new(parse("modoki replay 1\narr 0").unwrap());
    for action in [Action::Left, Action::Right] {
        both.apply(Side::First, Event::Key(Input::Press(action)));
        (0..20).for_each(|_| both.tick());
    }
    let setups =
        Rules::ALL.into_iter().flat_map(|rules| (0..100).map(|seed| any_handling(any_setup(rules, seed))));
    for mut recording in setups.map(|setup| any_recording(setup, 150)).chain([both]) {
        let before = recording.game().clone();
        recording.let_go();
        assert_eq!(recording.game(), &before);
    }
}

#[test]
fn a_mistake_names_its_line_and_cause() {
    let mistakes = [
        ("rules chess", 2, "unknown rules `chess`"),
        ("rules classic/2", 2, "unknown revision"),
        ("mode fast", 2, "`fast`"),
        ("mode versus", 2, "needs modern rules"),
        ("3 rival drop", 2, "only `mode versus`"),
        ("people pigeon", 2, "`pigeon`"),
        ("people network\nrules console", 3, "one player"),
        ("people network\nseat 2", 3, "from 0 to 1"),
        ("3 garbage 4", 2, "people"),
        ("rival level 4", 2, "people"),
        ("arr 1.5ms", 2, "whole number"),
        ("mode daily\ngoal 20", 3, "take a goal"),
        ("mode dig\ngoal 0", 3, "from 1 to 1000"),
        ("level 0", 2, "from 1 to 1000"),
        ("seed -1", 2, "whole number"),
        ("seed 1\n\nseed 2", 4, "already given on line 2"),
        ("queue IQ", 2, "`Q` is no piece"),
        ("row XXX", 2, "a row is 10"),
        (&"row X.........\n".repeat(21), 22, "too many rows"),
        ("5 left\n4 left", 3, "never decrease"),
        ("5 jump", 2, "unknown action `jump`"),
        ("5", 2, "needs an action"),
        ("5 left left", 2, "unexpected `left`"),
        ("end 4\n5 left", 2, "before the last action"),
        ("end 100000001", 2, "to 100000000"),
        ("\x1b[2J", 2, r"`\u{1b}[2J`"),
    ];
    for (text, line, cause) in mistakes {
        let error = parse(&format!("modoki replay 1\n{text}")).unwrap_err();
        let holds = error.line == line && error.cause.contains(cause) && !error.cause.contains('\x1b');
        assert!(holds, "{text}: {error:?}");
    }
    assert!(parse("modoki replay 5").unwrap_err().cause.contains("version 5 is newer"));
    assert!(parse("").unwrap_err().cause.contains("empty"));
}

#[test]
fn a_seek_gives_what_playing_from_the_start_gives() {
    let replay = any_recording(Setup { mode: &PRACTICE, ..any_setup(&CLASSIC, 3) }, 20_000).replay;
    let timeline = Timeline::new(replay.clone(), &|_, _| true);
    for n in [0, 1, 7, 40, 99, 60, 500] {
        let found = timeline.at_piece(n).round;
        assert_eq!(found, Playback::new(&replay).run(&replay, |at| at.is_at_piece(n)).round);
        let found = timeline.at_tick(n * 150).round;
        assert_eq!(found, Playback::new(&replay).run(&replay, |at| at.is_at_tick(&replay, n * 150)).round);
    }
    assert_eq!(timeline.end().round, replay.play());
}

#[test]
fn a_game_resumed_at_any_piece_holds_no_key_and_replays_the_same() {
    let replay = any_recording(Setup { mode: &PRACTICE, ..any_setup(&MODERN, 4) }, 5000).sealed();
    for pieces in 0..20 {
        let recording = Recording::from_moment(replay.clone(), |at| at.is_at_piece(pieces));
        assert_eq!((recording.game().pieces, held(&recording.replay.events, Side::First)), (pieces, vec![]));
        assert_eq!(recording.replay.play(), recording.round);
    }
}

#[test]
fn a_position_deals_the_pieces_that_its_game_would_have() {
    for rules in Rules::ALL {
        let setup = Setup { mode: &PRACTICE, queue: [Kind::O; 30].into(), ..any_setup(rules, 5) };
        for steps in [0, 500, 9000] {
            let mut game = any_recording(setup.clone(), steps).game().clone();
            let mut taken =
                parse(&Replay::from(game.position(5)).to_string()).unwrap().play().first().game.clone();
            assert_eq!((taken.rows(), taken.hold, taken.streak), (game.rows(), game.hold, game.streak));
            let holds = (0..50).all(|_| game.dealer.deal().kind == taken.dealer.deal().kind);
            assert!(holds, "{} {steps}", rules.name);
        }
    }
}

#[test]
fn a_position_taken_from_a_game_at_any_limit_reads_back() {
    let rows = |row: &str, count| format!("row {row}\n").repeat(count);
    let games = [
        "skip 10000000".to_owned(),
        format!(
            "rules modern\nlevel 1000\ncombo 1000000\nqueue I\n{}0 drop",
            rows("XXX....XXX", 1) + &rows("XXXXXXXXXX", 9)
        ),
        format!("rules modern\nhold T\nqueue {}\n0 hold", "I".repeat(100_000)),
        format!("mode dig\n{}", rows("X.........", 20)),
    ];
    for game in games {
        let position =
            Replay::from(parse(&format!("modoki replay 1\n{game}")).unwrap().play().first().position(0));
        assert_eq!(parse(&position.to_string()), Ok(position));
    }
}

#[test]
fn a_file_with_any_byte_changed_is_refused_or_played_without_a_panic() {
    let text = any_recording(any_setup(&MODERN, 1), 300).sealed().to_string();
    let mut dice = dice(2);
    let told = (0..3000).filter(|_| {
        let mut bytes = text.clone().into_bytes();
        bytes[dice.below(text.len())] = dice.below(256) as u8;
        !parse(&String::from_utf8_lossy(&bytes))
            .is_ok_and(|replay| replay.claim.check(&replay.play()).is_ok())
    });
    assert!(told.count() > 2800);
}

#[test]
fn a_phase_is_read_and_written_in_version_4() {
    let replay = parse("modoki replay 1\nrules nes\nphase 3").unwrap();
    assert_eq!((replay.setup.frame_offset, replay.setup.level), (3, 0));
    assert!(replay.to_string().starts_with("modoki replay 4\n") && parse(&replay.to_string()) == Ok(replay));
    assert!(parse("modoki replay 4\nphase 4").unwrap_err().cause.contains("from 0 to 3"));
    assert!(parse("modoki replay 4\nlevel 30\nrules nes").unwrap_err().cause.contains("from 0 to 29"));
}
