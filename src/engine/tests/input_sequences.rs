//! Checks the timed input sequences that the engine finds under rules that read the keys once per frame, as
//! the NES rules do.
//!
//! DAS is the auto-repeat of a held left or right key, and its *charge* is the counter that times the repeat.
//! A *tuck* is a shift or rotation after the piece has landed. One tick of the game is one frame.
//!
//! A sequence takes the falling piece to one *placement*, the position in which it locks. Its `timed_inputs`
//! are the exact presses and releases. Its `keys` summarise them without timing: the rotations, one shift for
//! each column, any tuck, and the drop. An I, O, S or Z can fill the same cells in several orientations, so
//! [`ShapeTable::canonical_placement`] converts a piece to the one that the engine lists.

use serde::Deserialize;

use crate::engine::{InputContext, InputSequence, InputStyle, ShapeTable};
use crate::game::mode::{ENDLESS, PRACTICE};
use crate::game::random::RandomStream;
use crate::game::rules::NES;
use crate::game::tests::{custom_setup, nes, random_input, random_rows, seeded_rng};
use crate::game::{Action, Game, NesController, Point, Rules, Setup, Spin};
use crate::round::Player;

/// Returns the sequences for a player who uses only DAS.
fn das_sequences(game: &Game, controller: NesController) -> Vec<InputSequence> {
    InputContext { controller, input_style: InputStyle::DAS }.input_sequences(game)
}

/// Returns a game on a random board and level, in which random keys have been pressed and may still be down.
fn random_game_in_progress(rules: &'static Rules, seed: u64, random: &mut RandomStream) -> Player {
    const MAX_STACK_HEIGHT: usize = 16;
    const MAX_LEVEL: usize = 29;
    const MAX_INPUT_COUNT: usize = 79;
    const MAX_TICKS_BETWEEN_INPUTS: usize = 2;

    let stack_height = random.next_below(MAX_STACK_HEIGHT + 1);
    let mean_blocks_per_row = 4;
    let rows = random_rows(stack_height, mean_blocks_per_row, random);
    // One game in three is in practice mode, which has no gravity.
    let mode = [&ENDLESS, &ENDLESS, &PRACTICE][random.next_below(3)];
    let level = random.next_below(MAX_LEVEL + 1) as u32;
    let mut player = Player::new(&Setup { rules, mode, level, seed, rows, ..Setup::default() });
    for _ in 0..random.next_below(MAX_INPUT_COUNT + 1) {
        player.send_input(random_input(random));
        player.run_ticks(random.next_below(MAX_TICKS_BETWEEN_INPUTS + 1) as u32);
    }
    player
}

fn assert_sequence_locks_at_its_placement(start: &Player, sequence: &InputSequence, seed: u64) {
    let mut player = start.clone();
    for timed in &sequence.timed_inputs {
        player.run_ticks(timed.tick - player.ticks);
        player.send_input(timed.input);
    }
    assert_eq!(player.pieces_locked, start.pieces_locked + 1, "seed {seed}");
    let locked_piece = player.last_locked.unwrap().piece;
    let placement = ShapeTable::for_rules(start.rules).canonical_placement(&locked_piece, Spin::None);
    assert_eq!(placement, sequence.placement, "seed {seed}");
}

#[test]
fn a_sequence_locks_its_piece_at_its_placement_whatever_keys_were_down() {
    /// On an open board even the O has this many placements, and every other piece has more. A piece with
    /// fewer is hindered by the stack or by gravity.
    const FEWEST_UNHINDERED_PLACEMENTS: usize = 9;

    for &rules in Rules::REGISTERED.iter().filter(|rules| rules.samples_keys_per_tick()) {
        let mut tuck_count = 0;
        let mut hindered_game_count = 0;
        for seed in 0..200 {
            let mut random = seeded_rng(seed);
            let start = random_game_in_progress(rules, seed, &mut random);
            let tap_interval_frames = [None, Some(2), Some(7)][random.next_below(3)];
            // A player who does not tap must use DAS. Half of those who tap use it as well.
            let uses_das = tap_interval_frames.is_none() || seed % 2 == 0;
            let input_style = InputStyle { uses_das, tap_interval_frames, can_tuck: true };
            let controller = start.nes_controller().unwrap().clone();
            let sequences = InputContext { controller, input_style }.input_sequences(&start);
            for sequence in &sequences {
                assert_sequence_locks_at_its_placement(&start, sequence, seed);
            }

            // `ToFloor` lands the piece without locking it, which a summary only does before a tuck.
            tuck_count +=
                sequences.iter().filter(|sequence| sequence.keys.contains(&Action::ToFloor)).count();
            if (1..FEWEST_UNHINDERED_PLACEMENTS).contains(&sequences.len()) {
                hindered_game_count += 1;
            }
        }
        // The random games must include the hard cases for the test to mean something.
        assert!(tuck_count > 50, "{tuck_count}");
        assert!(hindered_game_count > 3, "{hindered_game_count}");
    }
}

#[test]
fn over_a_low_stack_the_keys_that_summarise_a_sequence_work_one_after_the_other() {
    // The keys are applied without gravity, which makes no difference while the stack is low.
    for letter in ["I", "O", "T", "S", "Z", "J", "L"] {
        let game = Game::new(&custom_setup(&NES, letter, &["XXX.......", "X........X", "X.XXXXXX.X"]));
        for sequence in das_sequences(&game, NesController::default()) {
            let mut piece = game.piece().unwrap();
            for &key in &sequence.keys {
                piece = if matches!(key, Action::ToFloor | Action::SoftDrop) {
                    game.board.slide_until_blocked(piece, Point::DOWN)
                } else {
                    let (moved, _spin) =
                        NES.apply_action(&game.board, piece, key).expect("the key is blocked");
                    moved
                };
            }
            assert_eq!(
                ShapeTable::for_rules(&NES).canonical_placement(&piece, Spin::None),
                sequence.placement,
                "{:?}",
                sequence.keys
            );
        }
    }
}

#[test]
fn only_the_sequence_that_drops_straight_down_asks_to_release_a_held_key() {
    let game = Game::new(&custom_setup(&NES, "O", &[]));
    let mut sequences = das_sequences(
        &game,
        // Left is down as the piece spawns, so the piece moves left unless the key is released.
        NesController::with_key_held(Action::Left, NesController::DAS_CHARGE_AFTER_REPEAT),
    );
    sequences.retain(|sequence| sequence.key_to_release().is_some());
    assert_eq!(sequences.len(), 1);
    assert_eq!(sequences[0].key_to_release(), Some(Action::Left));
    assert_eq!(sequences[0].keys, [Action::SoftDrop]);
}

#[test]
fn no_sequence_asks_to_release_a_key_if_none_is_held() {
    let game = Game::new(&custom_setup(&NES, "O", &[]));
    let sequences = das_sequences(&game, NesController::default());
    assert!(sequences.iter().all(|sequence| sequence.key_to_release().is_none()));
}

/// The reference values for one way of moving a piece. They were measured on meta_nestris, an independent
/// implementation of the NES game.
#[derive(Deserialize)]
struct ReferenceReach {
    #[serde(rename = "input")]
    description: String,
    /// The repeating pattern of a player who taps, with `X` for a frame with a tap and `.` for one without.
    /// It is `None` for DAS.
    #[serde(rename = "timeline")]
    tap_pattern: Option<String>,
    /// The DAS charge of a key that is already held when the piece spawns, or `None` if none is.
    #[serde(rename = "das_counter")]
    das_charge: Option<u32>,
    /// At each of these levels, the highest flat stack over which an upright I gets to the left wall and to
    /// the right wall, or -1 if it never does.
    level18: [i32; 2],
    level19: [i32; 2],
    level29: [i32; 2],
}

impl ReferenceReach {
    /// Returns the engine's counterpart to one of the reference values. `direction` is left or right.
    fn highest_passable_stack(&self, level: u32, direction: Action) -> i32 {
        const UPRIGHT: u8 = 1;
        const HIGHEST_TRIED_STACK: usize = 18;

        let tap_interval_frames = self.tap_pattern.as_ref().map(|frames| frames.len() as u32);
        let controller = match self.das_charge {
            Some(das_charge) => NesController::with_key_held(direction, das_charge),
            None => NesController::default(),
        };
        let context = InputContext {
            controller,
            input_style: InputStyle {
                uses_das: self.tap_pattern.is_none(),
                tap_interval_frames,
                can_tuck: false,
            },
        };
        let wall_column = if direction == Action::Left { 0 } else { 9 };
        let is_at_wall = |sequence: &InputSequence| {
            sequence.placement.orientation == UPRIGHT && sequence.placement.x == wall_column
        };
        let is_passable = |&height: &usize| {
            // The last column is empty, so that the rows are not full lines.
            let rows = vec!["XXXXXXXXX."; height];
            let game = Game::new(&Setup { level, ..custom_setup(&NES, "I", &rows) });
            context.input_sequences(&game).iter().any(is_at_wall)
        };
        (0..=HIGHEST_TRIED_STACK).rfind(is_passable).map_or(-1, |height| height as i32)
    }
}

#[test]
fn an_i_reaches_the_walls_over_the_same_stacks_as_in_the_reference_implementation() {
    // This is the `reach` table of `tests/golden/nes.json`. Each of its rows is one `ReferenceReach`.
    let reach_table = nes::nes_reference_table("reach");
    let mut references: Vec<ReferenceReach> = serde_json::from_value(reach_table["rows"].clone()).unwrap();
    // The engine only models taps at an even pace, whose pattern has a single tap.
    references.retain(|reference| {
        reference.tap_pattern.as_ref().is_none_or(|frames| frames.matches('X').count() <= 1)
    });
    assert_eq!(references.len(), 8);
    for reference in references {
        for (level, expected) in [(18, reference.level18), (19, reference.level19), (29, reference.level29)] {
            let heights =
                [Action::Left, Action::Right].map(|key| reference.highest_passable_stack(level, key));
            assert_eq!(heights, expected, "level {level}, {}", reference.description);
        }
    }
}
