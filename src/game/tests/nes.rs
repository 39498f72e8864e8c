//! Tests of the `nes` rules, under which a tick is one *frame* of the NES console.
//!
//! Most expected values come from `tests/golden/nes.json`. They were computed with meta_nestris, an
//! independent and frame-exact reimplementation of the console's game. A piece's *pivot* is the cell that it
//! rotates around.
//!
//! Tests play through a [`Player`], which is a game together with the state of its keys. A *tap* is a key
//! press without a release, which is all that many terminals report. Taps are queued, and each acts as a
//! press that lasts one frame. Rows are numbered from 0 at the top of the board. `Game::piece_row` and
//! `Game::piece_column` give the top row and the leftmost column of the falling piece.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::*;
use crate::game::Action::*;
use crate::game::random::PieceQueue;
use crate::game::rotation::PIVOT_CELL;
use crate::game::rules::NES;

/// The first piece of a game does not fall before this frame.
const FIRST_FALL_FRAME: u32 = 97;
/// The level at which a piece falls one row every 48 frames.
const SLOWEST_LEVEL: u32 = 0;
/// The level at which a piece falls one row on every frame.
const FASTEST_LEVEL: u32 = 29;
/// The points for one line, which are multiplied by the level plus one.
const SINGLE_POINTS: u64 = 40;
/// The frames in one second, rounded.
const FRAMES_IN_A_SECOND: u32 = 60;
/// A time in which gravity does not move a new piece at [`SLOWEST_LEVEL`].
const FRAMES_WITHOUT_A_FALL: u32 = 40;
/// The frame on which a soft drop first moves the piece. It takes one frame to start, and two for each row.
const FIRST_SOFT_DROP_FRAME: u32 = 3;

/// Returns one of the tables in `tests/golden/nes.json`.
pub fn nes_reference_table(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../../../tests/golden/nes.json")).unwrap()[name].clone()
}

pub(super) fn from_json<T: DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

pub(super) fn pivot_position(piece: Piece) -> Point {
    piece.position + PIVOT_CELL
}

/// Starts a game with `rows` at the bottom of the board. The letters in `queue` are its first pieces, and
/// random ones follow.
fn game_at_level(level: u32, queue: &str, rows: &[&str]) -> Player {
    Player::new(&Setup { level, ..custom_setup(&NES, queue, rows) })
}

/// Like [`game_at_level`], but plays an extra piece first, so that the piece under test falls without the
/// long wait of a game's first piece.
fn game_after_one_piece(level: u32, queue: &str, rows: &[&str]) -> Player {
    let mut player = game_at_level(level, &format!("O{queue}"), &[]);
    player.press(SoftDrop).run_until_lock();
    player.release(SoftDrop).run_until_spawn();
    player.game.board = Board::new(&parse_rows(rows));
    player.game.score = 0;
    player
}

/// Returns a tower in column 5 whose top block is in `top_row`.
fn tower_up_to(top_row: usize) -> Vec<&'static str> {
    vec![".....X...."; HEIGHT as usize - top_row]
}

/// Returns a tower on which a T that has not been moved lands with its pivot in `pivot_row`.
fn tower_under_t(pivot_row: usize) -> Vec<&'static str> {
    // The T spawns pointing down, so its stem takes the row between the pivot and the tower.
    tower_up_to(pivot_row + 2)
}

impl Player {
    /// Runs frames until `condition` holds, and returns how many that took. At least one frame is run.
    fn run_until(&mut self, condition: impl Fn(&Player) -> bool) -> u32 {
        (1..10_000).find(|_| condition(self.run_ticks(1))).expect("the condition should hold eventually")
    }

    fn run_until_lock(&mut self) -> u32 {
        let pieces_before = self.pieces_locked;
        self.run_until(|player| player.pieces_locked > pieces_before)
    }

    fn run_until_spawn(&mut self) -> u32 {
        self.run_until(|player| player.piece().is_some())
    }

    /// Runs `frame_count` frames, and returns those on which `value` changes. They are numbered from 1.
    fn frames_that_change(&mut self, value: fn(&Game) -> i32, frame_count: u32) -> Vec<u32> {
        let mut frames = Vec::new();
        for frame in 1..=frame_count {
            let value_before = value(self);
            if value(self.run_ticks(1)) != value_before {
                frames.push(frame);
            }
        }
        frames
    }
}

#[test]
fn ticks_come_at_the_consoles_rate_of_60_0988_per_second() {
    assert_eq!(NES.ticks_in(Duration::from_secs(10_000)), 600_988);
}

#[test]
fn pieces_fall_at_the_consoles_speed_for_each_level() {
    let first_fall: u32 = from_json(&nes_reference_table("first_piece")["frame_of_first_fall_with_no_keys"]);
    let speeds: Vec<u32> = from_json(&nes_reference_table("gravity")["frames_per_row_levels_0_to_30"]);
    for (level, frames_per_row) in (0..).zip(speeds) {
        let expected_falls = [0, 1, 2].map(|row| first_fall + row * frames_per_row);
        let falls = game_at_level(level, "T", &[]).frames_that_change(Game::piece_row, expected_falls[2]);
        assert_eq!(falls, expected_falls, "level {level}");
    }
}

#[test]
fn the_first_level_up_depends_on_the_start_level_and_then_there_is_one_every_ten_lines() {
    let table: [u32; 30] =
        from_json(&nes_reference_table("first_transition")["lines_by_start_level_0_to_29"]);
    for (start_level, threshold) in (0..).zip(table) {
        let mut player = game_at_level(start_level, "", &[]);
        let cases = [(0, 0), (threshold - 1, 0), (threshold, 1), (threshold + 9, 1), (threshold + 10, 2)];
        for (lines, level_ups) in cases {
            player.game.lines = lines;
            assert_eq!(player.level(), start_level + level_ups, "{lines} lines from level {start_level}");
        }
    }
}

#[test]
fn the_delay_before_the_next_piece_depends_on_the_row_in_which_the_pivot_locks() {
    let delays: [u32; 20] = from_json(&nes_reference_table("entry_delay")["frames"]);
    for (row, delay_frames) in delays.into_iter().enumerate() {
        let mut player = game_at_level(FASTEST_LEVEL, "I", &tower_up_to(row + 1));
        player.run_until_lock();
        assert_eq!(pivot_position(player.last_locked.unwrap().piece).y, row as i32);
        assert_eq!(player.run_until_spawn(), delay_frames, "row {row}");
    }
}

#[test]
fn the_length_of_a_line_clear_depends_on_the_consoles_frame_counter() {
    let cases: Vec<[u32; 3]> = from_json(&nes_reference_table("clear_delay")["rows"]);
    for [row, counter_at_lock, frames_until_spawn] in cases {
        let rows = [vec!["XXX....XXX"], tower_up_to(row as usize + 1)].concat();
        // The console counts frames from 0 to 3 over and over, and the line clear animation advances on only
        // one of those four. The counter's initial value is chosen to give `counter_at_lock`.
        let lock_frame = FIRST_FALL_FRAME + row;
        let initial_frame_counter = (counter_at_lock + 4 - lock_frame % 4) % 4;
        let mut player = Player::new(&Setup {
            level: FASTEST_LEVEL,
            initial_frame_counter,
            ..custom_setup(&NES, "I", &rows)
        });

        assert_eq!(player.run_until_lock(), lock_frame);
        let frames_until_line_counts = player.run_until(|player| player.lines == 1);
        let frames_from_line_to_spawn = 5;
        let case = format!("row {row}, counter {counter_at_lock}");
        assert_eq!(frames_until_line_counts, frames_until_spawn - frames_from_line_to_spawn, "{case}");
        assert_eq!(player.run_until_spawn(), frames_from_line_to_spawn);
    }
}

#[test]
fn a_full_row_is_emptied_from_the_middle_and_then_scored_at_the_level_that_it_leads_to() {
    let mut player = game_at_level(9, "I", &["XXX....XXX"]);
    // A game that starts at level 9 reaches level 10 with its hundredth line.
    player.game.lines = 99;
    player.run_until_lock();
    player.run_until(|player| player.stack_rows_as_text() != ["XXXIIIIXXX"]);
    let frames_per_animation_step = 4;
    for row in ["XXXI..IXXX", "XXX....XXX", "XX......XX", "X........X"] {
        assert_eq!(player.stack_rows_as_text(), [row]);
        assert_eq!(player.score, 0);
        assert_eq!(
            player.run_until(|player| player.stack_rows_as_text() != [row]),
            frames_per_animation_step
        );
    }
    assert!(player.stack_rows_as_text().is_empty());
    assert_eq!(player.level(), 10);
    assert_eq!(player.score, SINGLE_POINTS * (10 + 1));
}

#[test]
fn soft_drop_points_are_added_with_the_same_bug_as_on_the_console() {
    // The bug loses some points when a digit of the score carries. "Pushdown" means soft drop.
    let cases: Vec<[u64; 3]> = from_json(&nes_reference_table("pushdown")["rows"]);
    for [score_before, rows_dropped, score_after] in cases {
        let mut player = game_at_level(SLOWEST_LEVEL, "T", &tower_under_t(rows_dropped as usize));
        player.game.score = score_before;
        player.press(SoftDrop).run_until_lock();

        let frames_until_spawn = player.clone().run_until_spawn();
        let frames_until_points = player.run_until(|player| player.score != score_before);
        let frames_from_points_to_spawn = 4;
        assert_eq!(frames_until_points, frames_until_spawn - frames_from_points_to_spawn);
        assert_eq!(player.score, score_after, "{rows_dropped} rows from a score of {score_before}");
    }
}

#[test]
fn each_piece_kind_follows_each_other_kind_as_often_as_on_the_console() {
    // The table gives probabilities in 32nds, with a row for each previous kind and a column for each next
    // one. The tolerance is four standard deviations. A wrong probability would be off by at least one 32nd.
    const TOLERANCE_IN_32NDS: f64 = 0.16;
    let table = nes_reference_table("randomizer");
    let kind_order = table["order"].as_str().unwrap();
    let expected_32nds: [[f64; 7]; 7] = from_json(&table["in_32nds_previous_by_next"]);

    let mut queue = PieceQueue::new(&Setup { rules: &NES, seed: 7, ..Setup::default() });
    let piece_count = 700_000;
    let letters = (0..piece_count).map(|_| queue.take_next().kind.letter());
    let kind_indices: Vec<usize> = letters.map(|letter| kind_order.find(letter).unwrap()).collect();
    let mut counts_by_previous_kind = [[0.0; 7]; 7];
    for pair in kind_indices.windows(2) {
        counts_by_previous_kind[pair[0]][pair[1]] += 1.0;
    }

    for (counts, expected_row) in counts_by_previous_kind.iter().zip(expected_32nds) {
        let total: f64 = counts.iter().sum();
        for (count, expected) in counts.iter().zip(expected_row) {
            assert!((32.0 * count / total - expected).abs() < TOLERANCE_IN_32NDS, "{counts:?}");
        }
    }
}

#[test]
fn a_practice_game_that_branches_off_in_the_middle_of_a_game_gets_the_same_pieces() {
    for seed in 0..50 {
        let mut player = Player::new(&Setup { level: FASTEST_LEVEL, seed, ..custom_setup(&NES, "OT", &[]) });
        player.run_until(|player| player.pieces_locked == 3 && player.piece().is_some());
        let practice_game = Game::new(&player.to_practice_setup(seed));
        let piece_count = 50;
        assert_eq!(practice_game.upcoming_pieces(piece_count), player.upcoming_pieces(piece_count));
    }
}

#[test]
fn a_line_counts_even_if_time_runs_out_during_its_animation() {
    let mut player = Player::new(&Setup {
        level: FASTEST_LEVEL,
        mode: &mode::ULTRA,
        ..custom_setup(&NES, "I", &["XXX....XXX"])
    });
    player.run_until_lock();
    // Ultra is played against a time limit. This skips to its last frame.
    let frames_left = player.remaining_to_goal().unwrap();
    player.game.ticks += frames_left - 1;
    player.run_ticks(1);
    assert_eq!(player.phase, Phase::Won);
    assert_eq!(player.lines, 1);
    assert_eq!(player.score, SINGLE_POINTS * u64::from(FASTEST_LEVEL + 1));
    assert!(player.stack_rows_as_text().is_empty());
}

#[test]
fn many_queued_moves_do_not_delay_a_rotation() {
    // The piece lands on the tower within a few frames, long before all of the moves could have been made.
    let pivot_row = 2;
    let mut player = game_after_one_piece(FASTEST_LEVEL, "TT", &tower_under_t(pivot_row));
    player.tap([Left, Right].repeat(20)).tap([RotateCw]).run_ticks(1);
    assert_eq!(player.piece_orientation(), 1);
}

#[test]
fn queued_moves_do_not_carry_over_to_the_next_piece() {
    let mut player = game_after_one_piece(FASTEST_LEVEL, "OT", &[]);
    // The taps come when the O has just reached the floor, so most of them are still queued when it locks.
    player.run_ticks(18).tap([Left; 20]).run_until_lock();
    player.run_until_spawn();
    let frame_count = 10;
    assert!(player.frames_that_change(Game::piece_column, frame_count).is_empty());
}

/// Returns whether an I, rotated on its first frame, gets to the wall in `direction` over a flat stack.
///
/// `input_style` is a row of the reference table. If it has a `timeline`, the player taps the move key in
/// that repeating rhythm, with `X` for a frame with a tap. Otherwise they hold the key. If it has a
/// `das_counter`, they have held it since before the spawn, and that is the DAS charge: a count of frames
/// that repeats the move on reaching 16, and then goes back to 10.
fn reaches_wall(level: u32, stack_height: usize, direction: Action, input_style: &Value) -> bool {
    let mut player = game_at_level(level, "OI", &[]);
    let das_charge = input_style["das_counter"].as_u64();
    if let Some(charge) = das_charge {
        // The charge carries over from one piece to the next, so the O is used to set it. Holding the key
        // until the wall blocks the O leaves 16, and releasing it just after its first repeat leaves 10.
        let frames_to_hold = if charge == 16 { 60 } else { 17 };
        player.press(direction).run_ticks(frames_to_hold).release(direction);
    }
    player.press(SoftDrop).run_until_lock();
    player.release(SoftDrop);
    if das_charge.is_some() {
        player.press(direction);
    }
    player.run_until_spawn();

    player.game.board = Board::new(&parse_rows(&vec!["XXXXXXXXX."; stack_height]));
    player.tap([RotateCw]);
    let mut tap_rhythm = input_style["timeline"].as_str().map(|timeline| timeline.chars().cycle());
    while player.pieces_locked == 1 && !player.is_over() {
        if let Some(rhythm) = &mut tap_rhythm {
            if rhythm.next() == Some('X') {
                player.tap([direction]);
            }
        } else {
            player.press(direction);
        }
        player.run_ticks(1);
    }

    let wall_column = if direction == Left { 0 } else { WIDTH - 1 };
    player.last_locked.unwrap().piece.cells().iter().all(|cell| cell.x == wall_column)
}

#[test]
fn each_input_style_gets_an_i_over_the_same_stacks_as_on_the_console() {
    for input_style in nes_reference_table("reach")["rows"].as_array().unwrap() {
        for level in [18, 19, 29] {
            // The table has -1 where the piece does not even reach the wall on an empty board.
            let highest_stacks = [Left, Right].map(|direction| {
                let highest = (0..=18).rfind(|&height| reaches_wall(level, height, direction, input_style));
                highest.map_or(-1, |height| height as i32)
            });
            let expected: [i32; 2] = from_json(&input_style[format!("level{level}")]);
            assert_eq!(highest_stacks, expected, "level {level}, {}", input_style["input"]);
        }
    }
}

/// Draws the 4x4 area in which pieces spawn, with `/` between its rows and `X` for the cells of the falling
/// piece.
fn draw_spawn_area(game: &Game) -> String {
    let draw_cell = |x, y| if game.piece_cells().contains(&(x, y)) { 'X' } else { '.' };
    let draw_row = |y| (3..7).map(|x| draw_cell(x, y)).collect();
    // The area begins two rows above the board.
    let rows: Vec<String> = (-2..2).map(draw_row).collect();
    rows.join("/")
}

/// Draws a piece as it spawns, and after each of three clockwise rotations.
fn draw_orientations(letter: &str) -> Vec<String> {
    let mut player = game_at_level(SLOWEST_LEVEL, letter, &[]);
    let mut drawings = Vec::new();
    for _ in 0..4 {
        drawings.push(draw_spawn_area(&player));
        // The key must be up for a frame before another tap of it counts.
        player.tap([RotateCw]).run_ticks(2);
    }
    drawings
}

#[test]
fn each_piece_has_the_same_orientations_as_on_the_console() {
    let cycles = [
        ("O", vec!["..../..../.XX./.XX."]),
        ("I", vec!["..../..../XXXX/....", "..X./..X./..X./..X."]),
        ("S", vec!["..../..../..XX/.XX.", "..../..X./..XX/...X"]),
        ("Z", vec!["..../..../.XX./..XX", "..../...X/..XX/..X."]),
        (
            "T",
            vec!["..../..../.XXX/..X.", "..../..X./.XX./..X.", "..../..X./.XXX/....", "..../..X./..XX/..X."],
        ),
        (
            "J",
            vec!["..../..../.XXX/...X", "..../..X./..X./.XX.", "..../.X../.XXX/....", "..../..XX/..X./..X."],
        ),
        (
            "L",
            vec!["..../..../.XXX/.X..", "..../.XX./..X./..X.", "..../...X/.XXX/....", "..../..X./..X./..XX"],
        ),
    ];
    for (letter, cycle) in cycles {
        assert_eq!(draw_orientations(letter), cycle.repeat(4 / cycle.len()), "{letter}");
    }
}

#[test]
fn a_held_move_acts_on_frame_1_on_frame_17_and_then_on_every_sixth() {
    let mut player = game_at_level(SLOWEST_LEVEL, "T", &[]);
    // After four moves the T is at the wall.
    assert_eq!(
        player.press(Left).frames_that_change(Game::piece_column, FRAMES_IN_A_SECOND),
        [1, 17, 23, 29]
    );
}

#[test]
fn a_press_counts_even_if_it_is_released_before_the_next_frame() {
    let mut player = game_at_level(SLOWEST_LEVEL, "T", &[]);
    assert_eq!(
        player.press(Left).release(Left).frames_that_change(Game::piece_column, FRAMES_IN_A_SECOND),
        [1]
    );
}

#[test]
fn taps_of_the_same_key_act_on_every_second_frame() {
    let mut player = game_at_level(SLOWEST_LEVEL, "T", &[]);
    assert_eq!(player.tap([Left; 3]).frames_that_change(Game::piece_column, FRAMES_IN_A_SECOND), [1, 3, 5]);
}

#[test]
fn taps_of_different_keys_act_in_their_order() {
    let mut player = game_at_level(SLOWEST_LEVEL, "T", &[]);
    player.tap([Right, Right, Left, SoftDrop]);
    assert_eq!(player.frames_that_change(Game::piece_column, FRAMES_IN_A_SECOND), [1, 3, 4]);
    let spawn_column = 4;
    assert_eq!(player.piece_column(), spawn_column + 1);
    // The soft drop accounts for one row, and gravity for the other.
    assert_eq!(player.piece_row(), 2);
}

#[test]
fn a_tap_of_soft_drop_moves_the_piece_down_by_one_row() {
    let mut player = game_after_one_piece(SLOWEST_LEVEL, "T", &[]);
    let falls = player.tap([SoftDrop]).frames_that_change(Game::piece_row, FRAMES_WITHOUT_A_FALL);
    assert_eq!(falls, [FIRST_SOFT_DROP_FRAME]);
}

#[test]
fn another_key_cancels_a_tapped_soft_drop() {
    let mut player = game_after_one_piece(SLOWEST_LEVEL, "T", &[]);
    player.tap([SoftDrop]).run_ticks(1).tap([RotateCw]);
    // The only change is that the rotation raises the piece's top cell.
    assert_eq!(player.frames_that_change(Game::piece_row, FRAMES_WITHOUT_A_FALL), [1]);
}

#[test]
fn repeated_taps_of_soft_drop_score_as_one_continuous_drop() {
    let rows_to_drop = 9;
    let mut player = game_after_one_piece(SLOWEST_LEVEL, "TT", &tower_under_t(rows_to_drop));
    while player.pieces_locked == 1 {
        player.tap([SoftDrop]).run_ticks(2);
    }
    player.run_until_spawn();
    assert_eq!(player.score, rows_to_drop as u64);
    // None of those taps is still queued, so one more moves the next piece by just one row.
    let falls = player.tap([SoftDrop]).frames_that_change(Game::piece_row, FRAMES_WITHOUT_A_FALL);
    assert_eq!(falls, [FIRST_SOFT_DROP_FRAME]);
}

#[test]
fn a_piece_that_spawns_on_a_block_can_escape_and_otherwise_ends_the_game_one_frame_after_it_locks() {
    // The right arm of the T spawns inside this tower, so one move to the left frees it.
    let mut player = game_after_one_piece(FASTEST_LEVEL, "T", &["......X..."; 20]);
    assert!(!player.clone().tap([Left]).run_ticks(10).is_over());

    assert!(!player.run_ticks(1).is_over());
    assert!(player.run_ticks(1).is_over());
}
