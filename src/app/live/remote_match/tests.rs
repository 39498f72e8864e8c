//! Tests of whole network matches in a [`Simulation`]: first single situations, and then seeded random
//! matches over a network that delays, falls silent and breaks.

use std::time::Duration;

use super::simulation::{GUEST, HOST, Machine, Simulation, attacking_moves};
use crate::app::live::{DisconnectReason, MatchPhase};
use crate::game::random::RandomStream;
use crate::game::rules::{LEAGUE, MODERN};
use crate::game::tests::seeded_rng;
use crate::game::{Action, Rules};
use crate::net::{Payload, ProtocolVersion};
use crate::replay::Replay;
use crate::round::{Event, Outcome, Side};

const SECOND: Duration = Duration::from_secs(1);

/// A silence that outlasts every timeout.
const FOR_EVER: Duration = Duration::from_secs(3600);

/// Enough hard drops to fill a board.
const TOP_OUT: [Action; 30] = [Action::HardDrop; 30];

const HOST_WINS: Option<Outcome> = Some(Outcome::Won(Side::First));
const GUEST_WINS: Option<Outcome> = Some(Outcome::Won(Side::Second));
const UNFINISHED: Option<Outcome> = None;

fn connect(version: ProtocolVersion, one_way_delay_ms: usize) -> Simulation {
    let seed = 0;
    let mut simulation = Simulation::new(version, &MODERN, one_way_delay_ms..=one_way_delay_ms, seed);
    simulation.run_for(SECOND);
    simulation
}

/// Starts a round, in which both players know that the host has placed a piece.
fn round_in_progress(version: ProtocolVersion) -> Simulation {
    let mut simulation = connect(version, 50);
    simulation.start_round();
    simulation.machines[HOST].tap(&[Action::HardDrop]);
    simulation.run_for(SECOND);
    simulation
}

/// Ends the match, and returns the outcomes of the rounds that the host and the guest have saved.
fn saved_outcomes(mut simulation: Simulation) -> [Vec<Option<Outcome>>; 2] {
    simulation.run_until_disconnected();
    let outcome = |replay: &Replay| replay.play_to_end().outcome();
    simulation.machines.map(|machine| machine.saved_rounds.iter().map(outcome).collect())
}

#[test]
fn an_offer_that_crossed_a_change_of_level_cannot_be_accepted_later() {
    let mut simulation = connect(ProtocolVersion::LATEST, 100);
    for player in [HOST, GUEST] {
        simulation.machines[player].remote_match.set_level(2);
        simulation.declare_ready(player);
    }
    simulation.run_for(SECOND);
    simulation.machines[HOST].remote_match.set_level(1);
    simulation.declare_ready(HOST);
    simulation.run_for(5 * SECOND);
    assert!(simulation.machines.iter().all(|machine| machine.remote_match.phase().round_in_play().is_none()));

    simulation.declare_ready(GUEST);
    simulation.run_until_both(Machine::is_playing);
    let level = |machine: &Machine| machine.remote_match.confirmed_or_next_round().replay.setup.level;
    assert_eq!(simulation.machines.each_ref().map(level), [1, 2]);
}

/// Has both players play the same opening, the guest 40 ms after the host, up to its first attack. Returns
/// the rows of that attack, and the rows that then wait on each board.
fn garbage_after_equal_attacks(version: ProtocolVersion, one_way_delay_ms: usize) -> (u32, [u32; 2]) {
    let mut simulation = connect(version, one_way_delay_ms);
    simulation.start_round();
    let game =
        |machine: &Machine| machine.remote_match.phase().round_in_play().unwrap().live_round.game().clone();
    let mut moves = attacking_moves().into_iter();
    while game(&simulation.machines[HOST]).attack == 0 {
        let keys = moves.next().unwrap();
        simulation.machines[HOST].tap(&keys);
        simulation.run_for(Duration::from_millis(40));
        simulation.machines[GUEST].tap(&keys);
        simulation.run_for(Duration::from_millis(300));
    }
    // The acknowledgements that follow must not disqualify either player.
    simulation.run_for(3 * SECOND);
    let games = simulation.machines.each_ref().map(game);
    (games[HOST].attack, games.map(|game| game.incoming_garbage.row_count()))
}

#[test]
fn equal_attacks_cancel_whatever_the_delay() {
    for one_way_delay_ms in [0, 10, 60, 140] {
        let (_, waiting_rows) = garbage_after_equal_attacks(ProtocolVersion::Second, one_way_delay_ms);
        assert_eq!(waiting_rows, [0, 0], "{one_way_delay_ms} ms");
    }
}

#[test]
fn in_the_first_version_of_the_protocol_attacks_that_cross_both_arrive() {
    let (attack_rows, waiting_rows) = garbage_after_equal_attacks(ProtocolVersion::First, 60);
    assert_eq!(waiting_rows, [attack_rows, attack_rows]);
}

#[test]
fn a_quit_that_is_answered_is_a_forfeit_on_both_sides_and_two_at_once_are_a_draw() {
    for version in [ProtocolVersion::First, ProtocolVersion::Second] {
        for (quitters, expected) in
            [([HOST].as_slice(), GUEST_WINS), (&[GUEST], HOST_WINS), (&[HOST, GUEST], Some(Outcome::Drawn))]
        {
            let mut simulation = round_in_progress(version);
            quitters.iter().for_each(|&player| simulation.quit(player));
            assert_eq!(saved_outcomes(simulation), [[expected], [expected]]);
        }
    }
}

#[test]
fn a_quit_that_never_arrives_leaves_the_round_unfinished_on_both_sides() {
    for version in [ProtocolVersion::First, ProtocolVersion::Second] {
        let mut simulation = round_in_progress(version);
        simulation.network.fall_silent_for(FOR_EVER);
        simulation.run_for(SECOND);
        simulation.quit(HOST);
        assert_eq!(saved_outcomes(simulation), [[UNFINISHED], [UNFINISHED]]);
    }
}

#[test]
fn a_quit_that_arrives_after_its_sender_has_stopped_waiting_leaves_the_round_unfinished_on_both_sides() {
    let mut simulation = round_in_progress(ProtocolVersion::Second);
    simulation.network.fall_silent_for(Duration::from_millis(2500));
    simulation.quit(HOST);
    simulation.run_until_disconnected();
    assert!(simulation.network.has_delivered(&Payload::Quit, GUEST));
    assert_eq!(saved_outcomes(simulation), [[UNFINISHED], [UNFINISHED]]);
}

#[test]
fn both_sides_save_the_same_outcome_whenever_a_player_quits_while_the_other_is_suspended() {
    for suspension_ms in (500..7000).step_by(500) {
        for quit_after_ms in (0..suspension_ms).step_by(400) {
            let mut simulation = round_in_progress(ProtocolVersion::Second);
            simulation.suspend(GUEST, Duration::from_millis(suspension_ms));
            simulation.run_for(Duration::from_millis(quit_after_ms));
            simulation.quit(HOST);
            let [host_outcomes, guest_outcomes] = saved_outcomes(simulation);
            assert_eq!(host_outcomes, guest_outcomes, "a quit after {quit_after_ms} of {suspension_ms} ms");
        }
    }
}

#[test]
fn a_quit_whose_answer_is_lost_leaves_the_round_unfinished_on_both_sides_if_the_other_direction_works() {
    // Two seconds into the silence, the link would give the connection up before the answer is overdue.
    for silence_before_quit in [Duration::ZERO, 2 * SECOND] {
        let mut simulation = round_in_progress(ProtocolVersion::Second);
        simulation.network.stop_delivering_to(HOST);
        simulation.run_for(silence_before_quit);
        simulation.quit(HOST);
        assert_eq!(saved_outcomes(simulation), [[UNFINISHED], [UNFINISHED]]);
    }
}

#[test]
fn a_connection_that_is_cut_and_restored_during_the_goodbye_does_not_change_the_forfeit() {
    for quitter in [HOST, GUEST] {
        for cut_after_ms in (0..200).step_by(20) {
            let mut simulation = round_in_progress(ProtocolVersion::Second);
            simulation.quit(quitter);
            simulation.run_for(Duration::from_millis(cut_after_ms));
            simulation.network.cut();
            let expected = if quitter == HOST { GUEST_WINS } else { HOST_WINS };
            assert_eq!(saved_outcomes(simulation), [[expected], [expected]], "a cut after {cut_after_ms} ms");
        }
    }
}

#[test]
fn a_round_that_is_left_during_its_countdown_has_no_result() {
    for quitter in [HOST, GUEST] {
        let mut simulation = round_in_progress(ProtocolVersion::LATEST);
        simulation.machines[GUEST].tap(&TOP_OUT);
        simulation.run_for(SECOND);
        simulation.declare_ready(HOST);
        simulation.declare_ready(GUEST);
        simulation.run_for(SECOND);
        simulation.quit(quitter);
        simulation.run_until_disconnected();

        let score =
            |machine: &Machine| machine.remote_match.confirmed_or_next_round().match_score().rounds_won;
        assert_eq!(simulation.machines.each_ref().map(score), [[1, 0], [0, 1]]);
        assert_eq!(saved_outcomes(simulation), [[HOST_WINS], [HOST_WINS]]);
    }
}

/// A match in which the players and the network act at random.
struct RandomMatch {
    simulation: Simulation,
    rng: RandomStream,
    moves: Vec<Vec<Action>>,
    /// Each round whose countdown each machine has started, as its seed and the levels of host and guest.
    started_rounds: [Vec<(u64, [u32; 2])>; 2],
}

impl RandomMatch {
    /// The number of steps after which a player quits, unless the match has ended by then.
    const MAX_STEPS: usize = 3000;

    fn play(version: ProtocolVersion, rules: &'static Rules, seed: u64) -> RandomMatch {
        let mut rng = seeded_rng(seed);
        let min_delay_ms = rng.next_below(200);
        let max_delay_ms = min_delay_ms + rng.next_below(300);
        let mut random_match = RandomMatch {
            simulation: Simulation::new(version, rules, min_delay_ms..=max_delay_ms, seed),
            rng,
            moves: attacking_moves(),
            started_rounds: Default::default(),
        };
        for _ in 0..random_match.rng.next_below(RandomMatch::MAX_STEPS) {
            random_match.cause_failures(1500);
            random_match.step();
        }
        // Failures are made likely around the end, where the two sides are most easily left in disagreement.
        let first_quitter = random_match.rng.next_below(2);
        random_match.cause_failures(8);
        while !random_match.simulation.machines.iter().all(|machine| machine.remote_match.is_disconnected()) {
            random_match.cause_failures(200);
            random_match.quit_unless_suspended(first_quitter);
            if random_match.happens_once_in(100) {
                random_match.quit_unless_suspended(1 - first_quitter);
            }
            random_match.step();
        }
        random_match.simulation.run_until_disconnected();
        random_match
    }

    fn happens_once_in(&mut self, steps: usize) -> bool {
        self.rng.next_below(steps) == 0
    }

    fn quit_unless_suspended(&mut self, player: usize) {
        if !self.simulation.machines[player].is_suspended() {
            self.simulation.quit(player);
        }
    }

    /// Causes a cut and a silence once in `rarity` calls each. A suspended program and a permanent failure
    /// are rarer.
    fn cause_failures(&mut self, rarity: usize) {
        if self.happens_once_in(rarity) {
            self.simulation.network.cut();
        }
        if self.happens_once_in(rarity) {
            let silence = Duration::from_millis(self.rng.next_below(4000) as u64);
            self.simulation.network.fall_silent_for(silence);
        }
        if self.happens_once_in(2 * rarity) {
            let suspension = Duration::from_millis(self.rng.next_below(5000) as u64);
            self.simulation.suspend(self.rng.next_below(2), suspension);
        }
        if self.happens_once_in(10 * rarity) {
            self.simulation.network.fall_silent_for(FOR_EVER);
        }
    }

    fn step(&mut self) {
        for player in [HOST, GUEST] {
            self.act(player);
            self.note_started_round(player);
        }
        self.simulation.step();
        for player in [HOST, GUEST] {
            self.note_started_round(player);
        }
    }

    fn act(&mut self, player: usize) {
        if self.simulation.machines[player].is_suspended() || !self.happens_once_in(12) {
            return;
        }
        let machine = &mut self.simulation.machines[player];
        if machine.is_playing() {
            const GOOD_PIECES: usize = 30;
            let game = machine.remote_match.phase().round_in_play().unwrap().live_round.game();
            let good_move = self.moves[..GOOD_PIECES].get(game.pieces_locked as usize);
            machine.tap(good_move.map_or(&[Action::HardDrop], Vec::as_slice));
        } else if machine.remote_match.can_declare_ready() {
            if self.rng.next_below(2) == 0 {
                machine.remote_match.set_level(1 + self.rng.next_below(2) as u32);
            } else {
                self.simulation.declare_ready(player);
            }
        }
    }

    fn note_started_round(&mut self, player: usize) {
        let remote_match = &self.simulation.machines[player].remote_match;
        let Some(round) = remote_match.phase().round_in_play() else { return };
        // Every round before this one was decided, and has therefore been saved.
        if self.started_rounds[player].len() > self.simulation.machines[player].saved_rounds.len() {
            return;
        }
        let replay = &round.confirmed_recording().replay;
        let mut levels = [replay.setup.level, replay.human_match.as_ref().unwrap().second_setup.level];
        if player == GUEST {
            levels.reverse();
        }
        self.started_rounds[player].push((replay.setup.seed, levels));
    }

    /// Returns whether each side has received the last that the other had to say about how the match ended.
    fn was_end_fully_delivered(&self) -> bool {
        let network = &self.simulation.network;
        let was_confirmed_to = |player| network.has_delivered(&Payload::QuitConfirmed, player);
        let was_answered_by = |player| network.has_delivered(&Payload::QuitAcknowledged, 1 - player);
        [HOST, GUEST].into_iter().all(was_confirmed_to)
            || [HOST, GUEST].into_iter().any(|player| was_confirmed_to(player) && was_answered_by(player))
    }
}

/// How often each situation has occurred in the random matches, which shows that the checks were reached.
#[derive(Debug, Default)]
struct Coverage {
    rounds_decided_on_both_sides: u32,
    rounds_with_garbage: u32,
    forfeits_on_both_sides: u32,
    rounds_unfinished_on_both_sides: u32,
    /// The last rounds of which only one side knows the outcome, because the link failed at the wrong moment.
    outcomes_known_to_one_side: u32,
}

fn has_forfeit(replay: &Replay) -> bool {
    replay.events.iter().any(|timed| timed.event == Event::Forfeit)
}

fn check_random_match(version: ProtocolVersion, rules: &'static Rules, seed: u64, coverage: &mut Coverage) {
    let played = RandomMatch::play(version, rules, seed);
    let context = format!("version {version}, {}, seed {seed}", rules.name);
    let machines = &played.simulation.machines;
    let network = &played.simulation.network;

    for (player, machine) in machines.iter().enumerate() {
        let MatchPhase::Disconnected { reason, .. } = machine.remote_match.phase() else { unreachable!() };
        assert!(!matches!(reason, DisconnectReason::ProtocolViolation(_)), "{context}: {reason:?}");
        // A quit that never arrives is a forfeit for nobody.
        let has_any_quit_arrived =
            [HOST, GUEST].iter().any(|&end| network.has_delivered(&Payload::Quit, end));
        assert!(has_any_quit_arrived || !machine.saved_rounds.iter().any(has_forfeit), "{context}");
        // Nor is one whose sender is known to have saved the round as unfinished.
        let was_quit_taken_back = network.has_delivered(&Payload::QuitUnconfirmed, player);
        assert!(!was_quit_taken_back || !machine.saved_rounds.iter().any(has_forfeit), "{context}");
        // A round that one side has saved was started by the other.
        assert!(machine.saved_rounds.len() <= played.started_rounds[1 - player].len(), "{context}");
    }
    let [host_starts, guest_starts] = &played.started_rounds;
    assert!(host_starts.iter().zip(guest_starts).all(|(host, guest)| host == guest), "{context}");
    assert!(host_starts.len().abs_diff(guest_starts.len()) <= 1, "{context}");

    let round_count = machines.iter().map(|machine| machine.saved_rounds.len()).max().unwrap();
    for index in 0..round_count {
        let replays = machines.each_ref().map(|machine| machine.saved_rounds.get(index));
        let rounds = replays.map(|replay| replay.map(Replay::play_to_end));
        let outcomes = rounds.each_ref().map(|round| round.as_ref().and_then(|round| round.outcome()));
        match outcomes {
            [Some(_), Some(_)] => {
                assert!(rounds[HOST] == rounds[GUEST], "{context}: round {index} differs");
                let replay = replays[HOST].unwrap();
                let has_garbage = replay.events.iter().any(|timed| matches!(timed.event, Event::Garbage(_)));
                coverage.rounds_decided_on_both_sides += 1;
                coverage.rounds_with_garbage += u32::from(has_garbage);
                coverage.forfeits_on_both_sides += u32::from(has_forfeit(replay));
            }
            [None, None] => coverage.rounds_unfinished_on_both_sides += 1,
            [Some(_), None] | [None, Some(_)] => {
                assert!(index + 1 == round_count && !played.was_end_fully_delivered(), "{context}");
                coverage.outcomes_known_to_one_side += 1;
            }
        }
    }
}

#[test]
fn in_random_matches_both_sides_start_the_same_rounds_and_save_the_same_outcomes() {
    let mut coverage = Coverage::default();
    for seed in 0..150 {
        let version = if seed % 5 == 0 { ProtocolVersion::First } else { ProtocolVersion::Second };
        check_random_match(version, &MODERN, seed, &mut coverage);
    }
    assert!(coverage.rounds_with_garbage >= 20, "{coverage:?}");
    assert!(coverage.forfeits_on_both_sides >= 10, "{coverage:?}");
    assert!(coverage.rounds_unfinished_on_both_sides >= 10, "{coverage:?}");
}

#[test]
fn in_random_league_matches_both_sides_start_the_same_rounds_and_save_the_same_outcomes() {
    let mut coverage = Coverage::default();
    for seed in 0..50 {
        check_random_match(ProtocolVersion::LATEST, &LEAGUE, seed, &mut coverage);
    }
    assert!(coverage.rounds_with_garbage >= 5, "{coverage:?}");
}

#[test]
#[ignore = "a benchmark"]
fn benchmark_network_simulation() {
    const MATCH_COUNT: u64 = 20_000;
    let mut coverage = Coverage::default();
    for seed in 0..MATCH_COUNT {
        let rules = if seed % 2 == 0 { &MODERN } else { &LEAGUE };
        check_random_match(ProtocolVersion::LATEST, rules, seed, &mut coverage);
    }
    println!("{MATCH_COUNT} simulated matches: {coverage:?}");
}
