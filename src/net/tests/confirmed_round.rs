//! Tests of the [`ConfirmedRound`], the copy of a round (one game of a network match) that is built only from
//! the payloads (the numbered messages) that both players have sent. The payloads are passed in directly,
//! without a network: `record_local` takes one that this machine sent, with its sequence number, and
//! `record_remote` one that it received, with the current tick of its own clock. On each machine the local
//! player is [`Side::First`].
//!
//! Time is counted in ticks, the 10 ms steps of the game's clock. Garbage is the rows that one player's
//! attack adds to the other's board, and to top out is to lose by filling the board.

use std::collections::VecDeque;

use crate::game::mode::{DIG, ENDLESS, SPRINT, VERSUS};
use crate::game::random::RandomStream;
use crate::game::rules::{CLASSIC, LEAGUE, MODERN, SPACE};
use crate::game::tests::{custom_setup, random_input, random_setup, seeded_rng, with_random_handling};
use crate::game::{Action, Input, Setup, VersusRevision};
use crate::net::{ConfirmedRound, Payload, ProtocolViolation};
use crate::replay::tests::human_match_replay;
use crate::replay::{self, Replay};
use crate::round::{Event, Outcome, Player, Side, Venue};

/// One machine of a match, with a player who presses random keys and follows the protocol.
struct SimulatedMachine {
    /// The player's own game, on which their keys act at once. It does not wait for the other machine.
    live_board: Player,
    /// The tick that `live_board` has reached.
    tick: u32,
    confirmed: ConfirmedRound,
    /// The payloads that this machine has sent and the other has not received yet.
    in_flight: VecDeque<Payload>,
}

impl SimulatedMachine {
    /// Starts the round of `replay`, as its first player.
    fn start(replay: Replay) -> SimulatedMachine {
        // A player's first payload says how far they charged DAS during the countdown.
        let das_charge_ticks = replay.setup.das_charge_ticks;
        let mut machine = SimulatedMachine {
            live_board: Player::new(&replay.setup),
            tick: 0,
            confirmed: ConfirmedRound::new(replay),
            in_flight: VecDeque::new(),
        };
        machine.send(Payload::Started { das_charge_ticks });
        machine
    }

    fn send(&mut self, payload: Payload) {
        // A sequence number only serves to acknowledge that a payload has arrived, which this simulation
        // never does.
        let sequence_number = 0;
        self.confirmed.record_local(&payload, sequence_number);
        self.in_flight.push_back(payload);
    }

    /// Applies an event to the live board and sends it, unless the board ignores it.
    fn play(&mut self, event: Event) {
        if self.live_board.accepts(event) {
            self.live_board.apply(event);
            self.send(Payload::Event { tick: self.tick, event });
        }
    }

    /// Receives a random number of the payloads that `sender` has in flight, and adds the garbage of any new
    /// attacks in them to the live board.
    fn receive_some(&mut self, sender: &mut SimulatedMachine, rng: &mut RandomStream) {
        let count = rng.next_below(sender.in_flight.len() + 1);
        for payload in sender.in_flight.drain(..count) {
            self.confirmed.record_remote(&payload, self.tick).unwrap();
        }
        // This is the sender's board after all its payloads so far, even those that are not confirmed yet.
        let remote_board = self.confirmed.reported_board(Side::Second).player.clone();
        while let Some(garbage_event) = self.live_board.garbage_from(&remote_board)
            && self.live_board.accepts(garbage_event)
        {
            self.play(garbage_event);
        }
    }

    /// Does one thing at random: presses a key, reports the tick, receives from `peer`, or (mostly) runs a
    /// tick.
    fn take_random_step(&mut self, peer: &mut SimulatedMachine, rng: &mut RandomStream) {
        match rng.next_below(20) {
            0..3 => self.play(Event::Key(random_input(rng))),
            3 => self.send(Payload::ReachedTick(self.tick)),
            4 => self.receive_some(peer, rng),
            _ => {
                self.live_board.tick();
                self.tick += 1;
            }
        }
    }

    fn is_round_over(&self) -> bool {
        self.confirmed.recording.round.is_over()
    }
}

/// Returns the round's replay as it would be read back from the saved file, which also states the result.
fn saved_replay(confirmed: &ConfirmedRound) -> Replay {
    let file_text = confirmed.recording.to_replay_with_result().to_string();
    replay::parse(&file_text).unwrap()
}

/// Returns the host's replay of a round that has not begun. The seed chooses the mode, the rules, the board,
/// and each player's level and key handling.
fn random_unstarted_replay(seed: u64) -> Replay {
    // Versus is listed three times because it is the only mode with attacks. The two lists have lengths with
    // no common factor, so that every mode meets every rule set. `CLASSIC` is this program's default rule
    // set, and `SPACE` is a variant of it that only rotates clockwise.
    let modes = [&VERSUS, &VERSUS, &VERSUS, &SPRINT, &DIG, &ENDLESS];
    let rule_sets = [&MODERN, &CLASSIC, &SPACE, &LEAGUE, &MODERN, &CLASSIC, &LEAGUE];
    let mode = modes[seed as usize % modes.len()];
    let rules = rule_sets[seed as usize % rule_sets.len()];
    let uses_second_revision = mode.is_versus() && seed.is_multiple_of(2);
    let versus_revision = if uses_second_revision { VersusRevision::Second } else { VersusRevision::First };
    let host_setup = with_random_handling(Setup { mode, versus_revision, ..random_setup(rules, seed) });
    // Inverting the bits gives a seed that no host in these tests uses.
    let guest_seed = !seed;
    let guest_settings = with_random_handling(random_setup(rules, guest_seed)).player_setup();
    human_match_replay(host_setup, guest_settings, Venue::Network)
}

#[test]
fn both_machines_save_the_same_round_however_late_the_payloads_arrive() {
    const ROUND_COUNT: u64 = 240;
    let mut rounds_with_garbage = 0;
    for seed in 0..ROUND_COUNT {
        let replay = random_unstarted_replay(seed);
        let mut guest = SimulatedMachine::start(replay.with_players_swapped().unwrap());
        let mut host = SimulatedMachine::start(replay);
        let mut rng = seeded_rng(seed);
        while !(host.is_round_over() && guest.is_round_over()) {
            host.take_random_step(&mut guest, &mut rng);
            guest.take_random_step(&mut host, &mut rng);
        }

        let host_replay = saved_replay(&host.confirmed);
        // Each machine saves its own player as the first, so the guest's players are swapped to compare them.
        let swapped_guest_replay = saved_replay(&guest.confirmed).with_players_swapped().unwrap();
        assert_eq!(host_replay.play_to_end(), host.confirmed.recording.round, "seed {seed}");
        assert_eq!(swapped_guest_replay.play_to_end(), host_replay.play_to_end(), "seed {seed}");
        // A replay file has a `garbage` line for each time that a board receives some.
        if host_replay.to_string().contains("garbage") {
            rounds_with_garbage += 1;
        }
    }
    // Garbage is the only way in which one board affects the other, so enough rounds must have some.
    assert!(rounds_with_garbage >= 10, "{rounds_with_garbage}");
}

/// The sequence number of the local hard drop that attacks in [`round_after_a_local_attack`].
const ATTACK_SEQUENCE_NUMBER: u64 = 3;

/// The tick in which the local player attacks in [`round_after_a_local_attack`].
const ATTACK_TICK: u32 = 10;

/// The number of garbage rows that the attack sends.
const ATTACK_ROWS: u8 = 4;

/// The tick that the local clock and the remote player have reached in [`round_after_a_local_attack`].
const CURRENT_TICK: u32 = 20;

/// A number of hard drops that is certain to fill a board.
const DROPS_TO_TOP_OUT: usize = 30;

fn key_tap(tick: u32, action: Action) -> Payload {
    Payload::Event { tick, event: Event::Key(Input::Tap(action)) }
}

fn garbage_taken(tick: u32, rows: u8) -> Payload {
    Payload::Event { tick, event: Event::Garbage(rows) }
}

/// Returns a versus round in which the local player has attacked by clearing four lines. The remote player
/// has reported [`CURRENT_TICK`], and has not taken the garbage yet.
fn round_after_a_local_attack() -> ConfirmedRound {
    // The first piece is an I, and five rows are full except for the right column.
    let versus_revision = VersusRevision::LATEST;
    let versus = Setup { mode: &VERSUS, versus_revision, ..custom_setup(&MODERN, "I", &["XXXXXXXXX."; 5]) };
    let mut confirmed =
        ConfirmedRound::new(human_match_replay(versus.clone(), versus.player_setup(), Venue::Network));
    confirmed.record_local(&key_tap(ATTACK_TICK, Action::RotateCw), ATTACK_SEQUENCE_NUMBER - 2);
    confirmed.record_local(&key_tap(ATTACK_TICK, Action::ToRightWall), ATTACK_SEQUENCE_NUMBER - 1);
    confirmed.record_local(&key_tap(ATTACK_TICK, Action::HardDrop), ATTACK_SEQUENCE_NUMBER);
    confirmed.record_remote(&Payload::ReachedTick(CURRENT_TICK), CURRENT_TICK).unwrap();
    confirmed
}

/// Makes the local player top out in `tick`. The drops can share a sequence number, since only the numbers of
/// attacks are checked, and none of them attacks.
fn top_out_locally(confirmed: &mut ConfirmedRound, tick: u32) {
    for _ in 0..DROPS_TO_TOP_OUT {
        confirmed.record_local(&key_tap(tick, Action::HardDrop), ATTACK_SEQUENCE_NUMBER + 1);
    }
}

#[test]
fn a_remote_payload_with_an_impossible_tick_or_too_much_garbage_is_a_violation() {
    // The remote clock may be 10 s ahead, which is 1,000 ticks.
    let latest_allowed_tick = CURRENT_TICK + 1000;
    for (payload, expected) in [
        (Payload::ReachedTick(CURRENT_TICK - 1), Err(ProtocolViolation::TickWentBack)),
        (key_tap(CURRENT_TICK - 1, Action::HardDrop), Err(ProtocolViolation::TickWentBack)),
        // Starting the clock again would take it back to tick 0.
        (Payload::Started { das_charge_ticks: 0 }, Err(ProtocolViolation::TickWentBack)),
        (key_tap(CURRENT_TICK, Action::HardDrop), Ok(())),
        (Payload::ReachedTick(latest_allowed_tick), Ok(())),
        (Payload::ReachedTick(latest_allowed_tick + 1), Err(ProtocolViolation::TickTooFarAhead)),
        (key_tap(u32::MAX, Action::HardDrop), Err(ProtocolViolation::TickTooFarAhead)),
        (garbage_taken(CURRENT_TICK, ATTACK_ROWS), Ok(())),
        (garbage_taken(CURRENT_TICK, ATTACK_ROWS + 1), Err(ProtocolViolation::GarbageNotSent)),
    ] {
        let mut confirmed = round_after_a_local_attack();
        assert_eq!(confirmed.record_remote(&payload, CURRENT_TICK), expected, "{payload}");
    }
}

#[test]
fn all_the_garbage_of_an_attack_must_be_taken_once_it_is_acknowledged_and_not_before() {
    let mut confirmed = round_after_a_local_attack();
    // To acknowledge a sequence number is to report having received the payloads up to that one.
    assert_eq!(confirmed.check_acknowledgement(ATTACK_SEQUENCE_NUMBER - 1), Ok(()));

    let rows_held_back = 1;
    let too_few_rows = ATTACK_ROWS - rows_held_back;
    confirmed.record_remote(&garbage_taken(CURRENT_TICK + 1, too_few_rows), CURRENT_TICK).unwrap();
    assert_eq!(
        confirmed.check_acknowledgement(ATTACK_SEQUENCE_NUMBER),
        Err(ProtocolViolation::GarbageNotTaken)
    );

    confirmed.record_remote(&garbage_taken(CURRENT_TICK + 2, rows_held_back), CURRENT_TICK).unwrap();
    assert_eq!(confirmed.check_acknowledgement(ATTACK_SEQUENCE_NUMBER), Ok(()));
}

#[test]
fn garbage_that_a_crossing_attack_has_cancelled_need_not_be_taken_and_must_not_be() {
    let mut confirmed = round_after_a_local_attack();
    // The remote player makes the same attack before ours has reached them.
    for action in [Action::RotateCw, Action::ToRightWall, Action::HardDrop] {
        confirmed.record_remote(&key_tap(CURRENT_TICK, action), CURRENT_TICK).unwrap();
    }
    assert_eq!(confirmed.check_acknowledgement(ATTACK_SEQUENCE_NUMBER), Ok(()));
    let result = confirmed.record_remote(&garbage_taken(CURRENT_TICK, 1), CURRENT_TICK);
    assert_eq!(result, Err(ProtocolViolation::GarbageNotSent));
}

#[test]
fn the_earlier_top_out_loses_even_if_it_is_reported_later_and_the_same_tick_is_a_draw() {
    const LOCAL_TOP_OUT_TICK: u32 = 30;
    const LOCAL_CLOCK_TICK: u32 = 90;
    for (remote_top_out_tick, expected_outcome) in [
        (LOCAL_TOP_OUT_TICK - 1, Outcome::Won(Side::First)),
        (LOCAL_TOP_OUT_TICK, Outcome::Drawn),
        (LOCAL_TOP_OUT_TICK + 1, Outcome::Won(Side::Second)),
    ] {
        let mut confirmed = round_after_a_local_attack();
        top_out_locally(&mut confirmed, LOCAL_TOP_OUT_TICK);
        confirmed.record_local(&Payload::ReachedTick(LOCAL_CLOCK_TICK), ATTACK_SEQUENCE_NUMBER + 2);
        for _ in 0..DROPS_TO_TOP_OUT {
            confirmed
                .record_remote(&key_tap(remote_top_out_tick, Action::HardDrop), LOCAL_CLOCK_TICK)
                .unwrap();
        }
        // A tick is only confirmed once both players have reported a later one. The remote player has
        // reported nothing after their own top-out, so the round is only over if the local top-out came
        // before that.
        assert_eq!(confirmed.recording.round.is_over(), remote_top_out_tick > LOCAL_TOP_OUT_TICK);

        let tick_after_both_top_outs = LOCAL_TOP_OUT_TICK + 10;
        confirmed.record_remote(&Payload::ReachedTick(tick_after_both_top_outs), LOCAL_CLOCK_TICK).unwrap();
        let round = &confirmed.recording.round;
        assert_eq!(round.outcome(), Some(expected_outcome));
        assert_eq!(round.ticks, remote_top_out_tick.min(LOCAL_TOP_OUT_TICK));
    }
}

#[test]
fn an_abandoned_round_has_no_winner_and_includes_the_unconfirmed_local_events() {
    let mut confirmed = round_after_a_local_attack();
    let unconfirmed_tick = CURRENT_TICK + 30;
    top_out_locally(&mut confirmed, unconfirmed_tick);
    // A round is abandoned when the connection is lost.
    confirmed.abandon();

    let round = saved_replay(&confirmed).play_to_end();
    assert!(round.first_player().game.is_over());
    assert_eq!(round.outcome(), None);
}
