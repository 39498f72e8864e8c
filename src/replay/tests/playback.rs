//! Tests of seeking in a replay, and of continuing a game from a moment of it.
//!
//! A [`Replay`] is the setup of a game and its inputs. A [`Recording`] is a game that adds to its replay as
//! it is played, and a [`Playback`] is a moment in the playing back of one. In both, `round` is the whole
//! state of the game. A [`Timeline`] keeps snapshots of a playback so that it can seek quickly.
//!
//! [`random_recording`] plays for a number of steps, each of which is a random key or a tick (the game's
//! fixed time step). The tests use practice mode where they need a long game, because it cannot be lost.

use super::{parse_lines, random_recording, rules_and_seeds};
use crate::game::mode::PRACTICE;
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::tests::{random_setup, with_random_handling};
use crate::game::{Action, Input, PieceKind, Rules, Setup};
use crate::replay::{Playback, Recording, Replay, Timeline, keys_held_after, parse};
use crate::round::{Event, Side};

fn assert_releasing_keys_changes_nothing(mut recording: Recording) {
    let game_before = recording.game().clone();
    recording.release_keys();
    assert_eq!(recording.game(), &game_before);
}

#[test]
fn releasing_all_keys_does_not_move_the_piece() {
    const SEED_COUNT: u64 = 100;
    const STEPS: usize = 150;
    for (rules, seed) in rules_and_seeds(SEED_COUNT) {
        let setup = with_random_handling(random_setup(rules, seed));
        assert_releasing_keys_changes_nothing(random_recording(setup, STEPS));
    }
}

#[test]
fn releasing_left_and_right_together_does_not_move_the_piece() {
    const TICKS_AFTER_EACH_PRESS: u32 = 20;
    // While both keys are held, only one acts. If that one were released first, the other would start to act,
    // and with a key repeat interval of 0 (`arr 0` in a replay file) would at once move the piece to
    // the wall.
    let mut recording = Recording::new(parse_lines("arr 0"));
    for action in [Action::Left, Action::Right] {
        recording.apply(Side::First, Event::Key(Input::Press(action)));
        for _ in 0..TICKS_AFTER_EACH_PRESS {
            recording.tick();
        }
    }
    assert_releasing_keys_changes_nothing(recording);
}

#[test]
fn seeking_gives_the_same_round_as_playing_from_the_start() {
    const SEED: u64 = 3;
    const STEPS: usize = 20_000;
    // Each seek to a piece is followed by a seek to a tick. This arbitrary factor gives the tick.
    const PIECES_TO_TICKS_FACTOR: u32 = 150;
    let replay = random_recording(Setup { mode: &PRACTICE, ..random_setup(&CLASSIC, SEED) }, STEPS).replay;
    let always_continue = |_ticks_played, _total_ticks| true;
    let timeline = Timeline::new(replay.clone(), &always_continue);
    // These are counts of locked pieces. 60 makes the timeline seek backwards, and 500 is past the end.
    for pieces in [0, 1, 7, 40, 99, 60, 500] {
        let played_to_piece =
            Playback::new(&replay).run_until(&replay, |moment| moment.is_at_spawn_of_piece(pieces));
        assert_eq!(timeline.at_piece(pieces).round, played_to_piece.round);

        let tick = pieces * PIECES_TO_TICKS_FACTOR;
        let played_to_tick =
            Playback::new(&replay).run_until(&replay, |moment| moment.is_at_tick(&replay, tick));
        assert_eq!(timeline.at_tick(tick).round, played_to_tick.round);
    }
    assert_eq!(timeline.end().round, replay.play_to_end());
}

#[test]
fn a_game_resumed_at_any_piece_has_no_held_keys_and_replays_the_same() {
    const SEED: u64 = 4;
    const STEPS: usize = 5000;
    let setup = Setup { mode: &PRACTICE, ..random_setup(&MODERN, SEED) };
    // Like a saved file, this replay states its final score and board, which resuming makes out of date.
    let replay = random_recording(setup, STEPS).to_replay_with_result();
    for pieces in 0..20 {
        let resumed =
            Recording::from_playback_until(replay.clone(), |moment| moment.is_at_spawn_of_piece(pieces));
        assert_eq!(resumed.game().pieces_locked, pieces);
        assert_eq!(keys_held_after(&resumed.replay.events, Side::First), []);
        assert_eq!(resumed.replay.play_to_end(), resumed.round);
    }
}

#[test]
fn a_saved_practice_position_continues_with_the_pieces_of_the_game_that_it_was_taken_from() {
    const SEED: u64 = 5;
    const PIECES_TO_COMPARE: usize = 50;
    for rules in Rules::ALL {
        let setup = Setup { mode: &PRACTICE, queue: [PieceKind::O; 30].into(), ..random_setup(rules, SEED) };
        // The game starts with the 30 O pieces of `queue`, and goes on with random ones. The position is
        // saved at the start, among the O pieces and after them.
        for steps in [0, 500, 9000] {
            let mut original = random_recording(setup.clone(), steps).game().clone();
            let saved_position = Replay::from(original.to_practice_setup(SEED)).to_string();
            let mut restored = parse(&saved_position).unwrap().play_to_end().first_player().game.clone();

            assert_eq!(restored.stack_rows_as_text(), original.stack_rows_as_text());
            assert_eq!(restored.hold, original.hold);
            assert_eq!(restored.streak, original.streak, "the combo and the back-to-back state");
            for _ in 0..PIECES_TO_COMPARE {
                assert_eq!(
                    restored.queue.take_next().kind,
                    original.queue.take_next().kind,
                    "{} {steps}",
                    rules.name
                );
            }
        }
    }
}
