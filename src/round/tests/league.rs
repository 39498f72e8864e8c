//! Tests of how a round delivers the garbage of the `league` rules, under which one clear can make several
//! attacks, and garbage waits before it can rise.

use crate::game::Action::{HardDrop, Hold};
use crate::game::mode::VERSUS;
use crate::game::rules::{LEAGUE, MODERN};
use crate::game::tests::custom_setup;
use crate::game::{ClearStreak, Input, Rules, Setup, VersusRevision};
use crate::replay::tests::human_match_replay;
use crate::replay::{self, Recording, Replay};
use crate::round::Side::{First, Second};
use crate::round::*;

const DROP: Event = Event::Key(Input::Tap(HardDrop));
/// The sizes of the three attacks of the surge in [`surge_setup`].
const SURGE_PARTS: [u32; 3] = [2, 2, 3];

/// Returns a round in which dropping the first piece clears a single, and so sends a surge of seven rows.
fn surge_setup() -> Setup {
    Setup {
        mode: &VERSUS,
        versus_revision: VersusRevision::LATEST,
        streak: ClearStreak { consecutive_clears: 0, difficult_clears: 8 },
        ..custom_setup(&LEAGUE, "IO", &["LLL....LLL", "LLLLLLLLL."])
    }
}

/// Gives `receiver` all that is due from `sender`, as a machine in a network match does.
fn deliver(sender: &Player, receiver: &mut Player) {
    while let Some(garbage) = receiver.garbage_from(sender) {
        receiver.apply(garbage);
    }
}

/// Checks that the surge waits as three attacks, and rises with a hole for each.
fn check_surge_rises_in_three_parts(mut receiver: Player) {
    assert_eq!(receiver.incoming_garbage.attack_sizes(), SURGE_PARTS);
    // The piece must not clear a line.
    receiver.run_ticks(LEAGUE.garbage.wait_ticks).tap([Hold, HardDrop]);
    let rows = receiver.stack_rows_as_text();
    let garbage_rows: Vec<&String> = rows.iter().filter(|row| row.contains('X')).collect();
    let run_lengths: Vec<u32> = garbage_rows.chunk_by(PartialEq::eq).map(|run| run.len() as u32).collect();
    assert_eq!(run_lengths, SURGE_PARTS, "{rows:?}");
}

#[test]
fn against_a_bot_and_at_one_keyboard_a_surge_arrives_in_three_parts_and_is_saved_so() {
    let setup = surge_setup();
    let against_bot = Replay { opponent: Some(Opponent::Bot(1)), ..Replay::from(setup.clone()) };
    let at_one_keyboard = human_match_replay(setup.clone(), setup.player_setup(), Venue::Keyboard);
    for replay in [against_bot, at_one_keyboard] {
        let mut recording = Recording::new(replay);
        recording.apply(First, DROP);
        check_surge_rises_in_three_parts(recording.round[Second].clone());

        let saved = replay::parse(&recording.replay.to_string()).unwrap();
        check_surge_rises_in_three_parts(saved.play_to_end()[Second].clone());
    }
}

#[test]
fn over_a_network_a_surge_arrives_in_three_parts() {
    let mut sender = Player::new(&surge_setup());
    let mut receiver = sender.clone();
    sender.apply(DROP);
    deliver(&sender, &mut receiver);
    check_surge_rises_in_three_parts(receiver);
}

#[test]
fn an_attack_that_crosses_a_surge_cancels_its_first_parts() {
    let mut sender = Player::new(&surge_setup());
    let mut receiver = sender.clone();
    sender.apply(DROP);
    receiver.game.garbage_sent = 3;
    deliver(&sender, &mut receiver);
    assert_eq!(receiver.incoming_garbage.attack_sizes(), [1, 3]);
}

#[test]
fn the_attacks_of_two_clears_that_are_delivered_together_stay_separate_only_under_league() {
    let attack_sizes = |rules: &'static Rules| {
        let setup = Setup { mode: &VERSUS, ..custom_setup(rules, "OO", &["LLLL..LLLL"; 5]) };
        let mut receiver = Player::new(&setup);
        deliver(Player::new(&setup).tap([HardDrop; 2]), &mut receiver);
        receiver.incoming_garbage.attack_sizes()
    };
    assert_eq!(attack_sizes(&LEAGUE), [1, 1]);
    assert_eq!(attack_sizes(&MODERN), [2]);
}

#[test]
fn the_round_looks_different_on_the_tick_when_waiting_garbage_can_rise() {
    let mut round = Round::new(&surge_setup());
    round.apply(First, DROP);
    // At level 1 a piece takes 100 ticks to fall by a row.
    assert_eq!(round.ticks_until_change(90), LEAGUE.garbage.wait_ticks);
}
