//! Tests that the coach, which gives hints and reviews games, measures a player's speed correctly, and only
//! asks for moves that this speed allows.
//!
//! A [`PlayerPace`] holds that speed in *ticks*, the fixed time steps of the game.

use super::review_replay;
use super::scripted_players::{CAREFUL_PLAYER, ScriptedPlayer};
use crate::coach::pace::{PlayerPace, WallMove};
use crate::coach::reach::reachable_placements;
use crate::coach::review::placement_of;
use crate::engine::Placement;
use crate::game::rules::{CLASSIC, MODERN, SPACE};
use crate::game::tests::{random_rows, seeded_rng};
use crate::game::{Action, Setup};
use crate::round::Player;

#[test]
fn a_players_pace_is_measured_from_their_keys() {
    // This simulated player waits `reaction_ticks` before a piece's first key, and `key_gap_ticks` between
    // keys. Its other traits do not matter here.
    let player = ScriptedPlayer { reaction_ticks: 31, key_gap_ticks: 9, ..CAREFUL_PLAYER };
    let piece_count = 12;
    let review = review_replay(&player.play(Setup::default(), piece_count).recording.replay);
    let expected = PlayerPace {
        reaction_ticks: 31,
        key_gap_ticks: 9,
        // A scripted player only taps, and never takes a piece to the wall with one key.
        wall_move: None,
        uses_180: false,
        uses_soft_drop: false,
    };
    // A review describes how the player was playing at each piece.
    let middle_piece = 6;
    assert_eq!(review.habits[middle_piece].pace, expected);
}

/// Taps `keys` for the first piece of a game, with the given delays before the first key and between the
/// others, and returns where the piece locks. Keys that come after the lock are ignored.
fn placement_after(start: &Player, keys: &[Action], reaction_ticks: u32, gap_ticks: u32) -> Placement {
    let mut player = start.clone();
    for (index, &key) in keys.iter().enumerate() {
        let delay_ticks = if index == 0 { reaction_ticks } else { gap_ticks };
        for _ in 0..delay_ticks {
            if player.game.pieces_locked == 0 {
                player.run_ticks(1);
            }
        }
        if player.game.pieces_locked == 0 {
            player.tap([key]);
        }
    }
    placement_of(&player.game, &player.game.last_locked.unwrap())
}

#[test]
fn every_input_sequence_reaches_its_placement_both_at_the_players_pace_and_instantly() {
    /// The number of placements of an O on an open board, the fewest of any piece. If fewer are reachable,
    /// the position is *hindered*: the stack or gravity keeps the piece from some columns.
    const FEWEST_UNHINDERED_PLACEMENTS: usize = 9;
    const POSITION_COUNT: u64 = 150;

    let mut sequences_with_soft_drop = 0;
    let mut hindered_positions = 0;
    for seed in 0..POSITION_COUNT {
        let mut random = seeded_rng(seed);
        // `CLASSIC` is the plain default, without hold or kicks. In `SPACE`, pieces rotate only clockwise,
        // within their whole 4x4 box. `MODERN` has hold and kicks.
        let rule_sets = [&CLASSIC, &SPACE, &MODERN];
        let rules = rule_sets[random.next_below(rule_sets.len())];
        let level = 1 + random.next_below(18) as u32;
        let stack_height = random.next_below(17);
        let mean_blocks_per_row = 4;
        let rows = random_rows(stack_height, mean_blocks_per_row, &mut random);
        let start = Player::new(&Setup { rules, level, seed, rows, ..Setup::default() });
        let pace = PlayerPace {
            reaction_ticks: random.next_below(60) as u32,
            key_gap_ticks: random.next_below(15) as u32,
            // Every second player has a key that takes a piece to the wall at once.
            wall_move: (seed % 2 == 0).then(WallMove::default),
            uses_180: seed % 3 == 0,
            uses_soft_drop: true,
        };

        let with_hold = true;
        let sequences = reachable_placements(&start.game, &pace, with_hold);
        if sequences.len() < FEWEST_UNHINDERED_PLACEMENTS {
            hindered_positions += 1;
        }
        for sequence in sequences {
            if sequence.keys.contains(&Action::ToFloor) {
                sequences_with_soft_drop += 1;
            }
            let no_delay_ticks = 0;
            let instantly = placement_after(&start, &sequence.keys, no_delay_ticks, no_delay_ticks);
            assert_eq!(instantly, sequence.placement, "seed {seed}: {sequence:?}");
            let at_pace = placement_after(&start, &sequence.keys, pace.reaction_ticks, pace.key_gap_ticks);
            assert_eq!(at_pace, sequence.placement, "seed {seed}: {sequence:?}");
        }
    }
    // The random positions must include enough of the hard cases for the test to mean something.
    assert!(sequences_with_soft_drop > 30, "{sequences_with_soft_drop}");
    assert!(hindered_positions > 10, "{hindered_positions}");
}
