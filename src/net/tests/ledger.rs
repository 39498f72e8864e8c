use std::collections::VecDeque;

use crate::game::mode::{DIG, ENDLESS, SPRINT, VERSUS};
use crate::game::random::Stream;
use crate::game::rules::{CLASSIC, MODERN, SPACE};
use crate::game::tests::{any_handling, any_input, any_setup, dice, setup};
use crate::game::{Action, Input, Setup};
use crate::net::{Foul, Ledger, Said};
use crate::replay::tests::between_people;
use crate::replay::{Replay, parse};
use crate::round::{Event, Outcome, Seat, Side, Venue};

/// An honest side, which plays at random.
struct Player {
    seat: Seat,
    tick: u32,
    ledger: Ledger,
    on_the_way: VecDeque<Said>,
}

impl Player {
    fn new(replay: Replay) -> Player {
        let (seat, charged) = (Seat::new(&replay.setup), replay.setup.charged);
        let mut player = Player { seat, tick: 0, ledger: Ledger::new(replay), on_the_way: VecDeque::new() };
        player.say(Said::Go { charged });
        player
    }

    fn say(&mut self, said: Said) {
        self.ledger.enter_own(&said, 0);
        self.on_the_way.push_back(said);
    }

    fn play(&mut self, event: Event) {
        if self.seat.heeds(event) {
            self.seat.apply(event);
            self.say(Said::Played { tick: self.tick, event });
        }
    }

    fn step(&mut self, other: &mut Player, dice: &mut Stream) {
        match dice.below(20) {
            0..3 => self.play(Event::Key(any_input(dice))),
            3 => self.say(Said::At(self.tick)),
            4 => {
                for said in other.on_the_way.drain(..dice.below(other.on_the_way.len() + 1)) {
                    self.ledger.enter_theirs(&said, self.tick).unwrap();
                }
                if let Some(garbage) = self.seat.garbage_from(&self.ledger.account(Side::Second).seat) {
                    self.play(garbage);
                }
            }
            _ => {
                self.seat.tick();
                self.tick += 1;
            }
        }
    }
}

#[test]
fn both_sides_keep_the_same_round_however_late_the_lines_come() {
    let mut with_garbage = 0;
    for seed in 0..240 {
        let mode = [&VERSUS, &VERSUS, &VERSUS, &SPRINT, &DIG, &ENDLESS][seed as usize % 6];
        let rules = [&MODERN, &CLASSIC, &SPACE, &MODERN, &CLASSIC][seed as usize % 5];
        let first = any_handling(Setup { mode, ..any_setup(rules, seed) });
        let replay = between_people(first, any_handling(any_setup(rules, !seed)).personal(), Venue::Network);
        let (mut guest, mut host) = (Player::new(replay.for_other_seat().unwrap()), Player::new(replay));
        let mut dice = dice(seed);
        while !(host.ledger.settled.round.is_over() && guest.ledger.settled.round.is_over()) {
            host.step(&mut guest, &mut dice);
            guest.step(&mut host, &mut dice);
        }
        let [hosts, guests] =
            [&host, &guest].map(|side| parse(&side.ledger.settled.sealed().to_string()).unwrap());
        assert_eq!(hosts.play(), host.ledger.settled.round, "seed {seed}");
        assert_eq!(guests.for_other_seat().unwrap().play(), hosts.play(), "seed {seed}");
        with_garbage += u32::from(hosts.to_string().contains("garbage"));
    }
    assert!(with_garbage >= 10, "{with_garbage}");
}

fn tap(tick: u32, action: Action) -> Said {
    Said::Played { tick, event: Event::Key(Input::Tap(action)) }
}

fn garbage(tick: u32, rows: u8) -> Said {
    Said::Played { tick, event: Event::Garbage(rows) }
}

/// The own side has sent four rows with its line 3, and the other's clock runs.
fn after_a_quad() -> Ledger {
    let versus = Setup { mode: &VERSUS, ..setup(&MODERN, "I", &["XXXXXXXXX."; 5]) };
    let mut ledger = Ledger::new(between_people(versus.clone(), versus.personal(), Venue::Network));
    for (line, action) in (1..).zip([Action::Cw, Action::Rightmost, Action::Drop]) {
        ledger.enter_own(&tap(10, action), line);
    }
    ledger.enter_theirs(&Said::At(20), 20).unwrap();
    ledger
}

#[test]
fn a_side_fouls_only_by_what_it_has_sent() {
    for (said, judged) in [
        (Said::At(19), Err(Foul::TicksBack)),
        (tap(19, Action::Drop), Err(Foul::TicksBack)),
        (Said::Go { charged: 0 }, Err(Foul::TicksBack)),
        (tap(20, Action::Drop), Ok(())),
        (Said::At(1020), Ok(())),
        (Said::At(1021), Err(Foul::TicksAhead)),
        (tap(u32::MAX, Action::Drop), Err(Foul::TicksAhead)),
        (garbage(20, 4), Ok(())),
        (garbage(20, 5), Err(Foul::GarbageNotSent)),
    ] {
        assert_eq!(after_a_quad().enter_theirs(&said, 20), judged, "{said}");
    }
}

#[test]
fn garbage_is_owed_once_its_line_is_acknowledged_and_not_before() {
    let mut ledger = after_a_quad();
    assert_eq!(ledger.acknowledged(2), Ok(()));
    ledger.enter_theirs(&garbage(21, 3), 20).unwrap();
    assert_eq!(ledger.acknowledged(3), Err(Foul::GarbageNotTaken));
    ledger.enter_theirs(&garbage(22, 1), 20).unwrap();
    assert_eq!(ledger.acknowledged(3), Ok(()));
}

#[test]
fn the_earlier_top_out_loses_whichever_is_heard_of_first_and_the_same_tick_is_a_draw() {
    for (their_tick, outcome) in
        [(29, Outcome::Won(Side::First)), (30, Outcome::Drawn), (31, Outcome::Won(Side::Second))]
    {
        let mut ledger = after_a_quad();
        for _ in 0..30 {
            ledger.enter_own(&tap(30, Action::Drop), 4);
        }
        ledger.enter_own(&Said::At(90), 5);
        for _ in 0..30 {
            ledger.enter_theirs(&tap(their_tick, Action::Drop), 90).unwrap();
        }
        assert_eq!(ledger.settled.round.is_over(), their_tick == 31);
        ledger.enter_theirs(&Said::At(40), 90).unwrap();
        let round = &ledger.settled.round;
        assert_eq!((round.outcome(), round.ticks), (Some(outcome), their_tick.min(30)));
    }
}

#[test]
fn an_abandoned_round_has_no_winner_and_keeps_all_that_was_played_here() {
    let mut ledger = after_a_quad();
    for _ in 0..30 {
        ledger.enter_own(&tap(50, Action::Drop), 4);
    }
    ledger.abandon();
    let round = parse(&ledger.settled.sealed().to_string()).unwrap().play();
    assert!(round.first().game.is_over() && round.outcome().is_none());
}
