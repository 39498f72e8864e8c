//! Tests that effects show what happened, stay out of the player's way and come to an end.

use super::*;
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::tests::{random_input, random_setup, seeded_rng, start_game};
use crate::game::{Action, BlockColour, Input, Rules};
use crate::round::Event;
use crate::view::tests::default_appearance;
use crate::view::{Appearance, Scene};

const GAP_FOR_O: &str = "XXXX..XXXX";
const GAP_FOR_I: &str = "XXXXXXXXX.";
/// A line that is never cleared, so that no clear is a perfect one.
const BOTTOM_LINE: &str = "X.X.X.X.XX";

fn tap(player: &mut Player, actions: &[Action]) {
    for &action in actions {
        player.apply(Event::Key(Input::Tap(action)));
    }
}

fn tiles_of(player: &Player, shows_effects: bool) -> Vec<Tile> {
    let scene = Scene::for_player(player, None, &Appearance { shows_effects, ..default_appearance() });
    TileGrid::cells().map(|cell| scene.tiles.get(cell)).collect()
}

fn is_flash(tile: &Tile) -> bool {
    matches!(tile, Tile::Flash(_) | Tile::Glowing(_))
}

#[test]
fn a_hard_drop_leaves_a_trail_and_a_clear_flashes_unless_effects_are_off() {
    let mut player = start_game(&CLASSIC, "OO", &[GAP_FOR_O]);
    tap(&mut player, &[Action::HardDrop]);
    assert_eq!(tiles_of(&player, true).iter().filter(|tile| is_flash(tile)).count(), WIDTH as usize);
    assert!(!tiles_of(&player, false).iter().any(is_flash));

    while player.game.piece().is_none() {
        player.tick();
    }
    tap(&mut player, &[Action::HardDrop]);
    assert!(tiles_of(&player, true).contains(&Tile::Trail(BlockColour::Yellow)));
    assert!(!tiles_of(&player, false).contains(&Tile::Trail(BlockColour::Yellow)));
}

#[test]
fn more_lines_make_more_sparks_and_only_a_quad_lights_up_the_frame() {
    let mut spark_counts = Vec::new();
    for lines in 1..=4 {
        let rows = [vec![GAP_FOR_I; lines], vec![BOTTOM_LINE]].concat();
        let mut player = start_game(&MODERN, "I", &rows);
        tap(&mut player, &[Action::RotateCw, Action::ToRightWall, Action::HardDrop]);
        assert_eq!(Effects::new(&player, None).frame_tone().is_some(), lines == 4);

        let mut count = 0;
        while Effects::new(&player, None).ticks_until_change().is_some() {
            count += tiles_of(&player, true).iter().filter(|tile| matches!(tile, Tile::Spark { .. })).count();
            player.tick();
        }
        spark_counts.push(count);
    }
    assert!(spark_counts.is_sorted_by(|fewer, more| fewer < more), "{spark_counts:?}");
}

#[test]
fn clears_in_quick_succession_flash_at_most_three_times_a_second() {
    let mut player = start_game(&MODERN, "OOOOOOOO", &[[GAP_FOR_O; 16].as_slice(), &[BOTTOM_LINE]].concat());
    let mut flash_count = 0;
    for _ in 0..8 {
        tap(&mut player, &[Action::HardDrop]);
        flash_count += usize::from(tiles_of(&player, true).iter().any(is_flash));
        for _ in 0..12 {
            player.tick();
        }
    }
    assert_eq!(player.game.lines, 16);
    assert_eq!(flash_count, 3);
}

#[test]
fn in_random_play_effects_hide_nothing_and_change_only_when_they_say_so() {
    let mut effect_frame_count = 0;
    for (seed, rules) in (0..24).zip(Rules::ALL.into_iter().cycle()) {
        let mut random = seeded_rng(seed);
        let mut player = Player::new(&random_setup(rules, seed));
        for _ in 0..400 {
            if random.next_below(4) == 0 {
                player.apply(Event::Key(random_input(&mut random)));
            }
            let plain = tiles_of(&player, false);
            let with_effects = tiles_of(&player, true);
            effect_frame_count += usize::from(plain != with_effects);
            for (plain_tile, tile) in plain.iter().zip(&with_effects) {
                match *plain_tile {
                    Tile::Falling(_) | Tile::Ghost(_) => assert_eq!(tile, plain_tile),
                    Tile::Locked(block) => {
                        assert!([Tile::Locked(block), Tile::Glowing(block)].contains(tile))
                    }
                    _ => {}
                }
            }

            let is_change_due = Effects::new(&player, None).ticks_until_change() == Some(1);
            let board_before = player.game.board.clone();
            player.tick();
            // The NES wipes cleared rows off the board, which only shows with effects. The game reports that
            // change itself.
            let is_game_unchanged = tiles_of(&player, false) == plain
                && player.game.board == board_before
                && !player.game.is_over();
            let has_new_cause = player.stats.highlights.last_level_up_tick == Some(player.game.ticks);
            if is_game_unchanged
                && !is_change_due
                && !has_new_cause
                && player.stats.last_lock_tick != player.game.ticks
            {
                assert_eq!(tiles_of(&player, true), with_effects, "{} with seed {seed}", rules.name);
            }
        }
    }
    assert!(effect_frame_count > 100, "{effect_frame_count}");
}
