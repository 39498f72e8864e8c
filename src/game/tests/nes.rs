//! Held to `tests/golden/nes.json`: tables and games that meta_nestris computed.

use serde_json::Value;

use super::*;
use crate::game::random::PieceQueue;
use crate::game::rotation::PIVOT_CELL;
use crate::game::rules::NES;
use Action::*;

pub fn nes_reference_table(name: &str) -> Value {
    serde_json::from_str::<Value>(include_str!("../../../tests/golden/nes.json")).unwrap()[name].clone()
}

fn numbers<T: serde::de::DeserializeOwned>(value: &Value) -> T {
    serde_json::from_value(value.clone()).unwrap()
}

fn at_level(level: u32, queue: &str, rows: &[&str]) -> Player {
    Player::new(&Setup { level, ..custom_setup(&NES, queue, rows) })
}

/// Past the wait of the first piece, with the counters of a new one.
fn second_piece(level: u32, queue: &str, rows: &[&str]) -> Player {
    let mut seat = at_level(level, &format!("O{queue}"), &[]);
    seat.press(SoftDrop).until(|seat| seat.pieces_locked == 1);
    seat.release(SoftDrop).until(|seat| seat.piece().is_some());
    (seat.game.board, seat.game.score) = (Board::new(&parse_rows(rows)), 0);
    seat
}

impl Player {
    /// Gives the frames that it took.
    fn until(&mut self, holds: impl Fn(&Player) -> bool) -> u32 {
        (1..10_000).find(|_| holds(self.run_ticks(1))).expect("it never came")
    }

    fn frames_of_change(&mut self, frames: u32, figure: fn(&Game) -> i32) -> Vec<u32> {
        (1..=frames).filter(|_| figure(self) != figure(self.run_ticks(1))).collect()
    }

    fn pivot(piece: Piece) -> Point {
        piece.position + PIVOT_CELL
    }
}

/// A tower under column 5, on which a T that points down rests with its pivot in this row.
fn tower(pivot_row: usize) -> Vec<&'static str> {
    vec![".....X...."; 18 - pivot_row]
}

#[test]
fn ticks_come_at_the_consoles_frame_rate() {
    assert_eq!(NES.ticks_in(std::time::Duration::from_secs(10_000)), 600_988);
}

#[test]
fn every_level_falls_at_its_rate_and_the_first_piece_on_frame_97() {
    let first_fall: u32 = numbers(&nes_reference_table("first_piece")["frame_of_first_fall_with_no_keys"]);
    for (level, frames) in
        (0..).zip(numbers::<Vec<u32>>(&nes_reference_table("gravity")["frames_per_row_levels_0_to_30"]))
    {
        let falls = at_level(level, "T", &[]).frames_of_change(first_fall + 2 * frames, Game::piece_row);
        assert_eq!(falls, [0, 1, 2].map(|row| first_fall + row * frames), "level {level}");
    }
}

#[test]
fn the_first_new_level_comes_by_the_start_and_then_one_every_ten_lines() {
    for (start, first) in (0..)
        .zip(numbers::<[u32; 30]>(&nes_reference_table("first_transition")["lines_by_start_level_0_to_29"]))
    {
        let mut seat = at_level(start, "", &[]);
        for (lines, risen) in [(0, 0), (first - 1, 0), (first, 1), (first + 9, 1), (first + 10, 2)] {
            seat.game.lines = lines;
            assert_eq!(seat.level(), start + risen, "{lines} lines from level {start}");
        }
    }
}

#[test]
fn the_entry_delay_goes_by_the_row_of_the_pivot() {
    for (row, frames) in
        numbers::<[u32; 20]>(&nes_reference_table("entry_delay")["frames"]).into_iter().enumerate()
    {
        let mut seat = at_level(29, "I", &vec![".....X...."; 19 - row]);
        seat.until(|seat| seat.pieces_locked == 1);
        assert_eq!(Player::pivot(seat.last_locked.unwrap().piece).y, row as i32);
        assert_eq!(seat.until(|seat| seat.piece().is_some()), frames, "row {row}");
    }
}

#[test]
fn a_clear_waits_for_the_count_of_frames() {
    for [row, count, frames] in numbers::<Vec<[u32; 3]>>(&nes_reference_table("clear_delay")["rows"]) {
        let rows = [vec!["XXX....XXX"], vec![".....X...."; 19 - row as usize]].concat();
        let lock_frame = 97 + row;
        let phase = (count + 4 - lock_frame % 4) % 4;
        let mut seat =
            Player::new(&Setup { level: 29, frame_offset: phase, ..custom_setup(&NES, "I", &rows) });
        assert_eq!(seat.until(|seat| seat.pieces_locked == 1), lock_frame);
        assert_eq!(seat.until(|seat| seat.lines == 1), frames - 5, "row {row}, count {count}");
        assert_eq!(seat.until(|seat| seat.piece().is_some()), 5);
    }
}

#[test]
fn a_row_is_wiped_from_its_middle_and_scores_at_the_level_that_it_brings() {
    let mut seat = at_level(9, "I", &["XXX....XXX"]);
    seat.game.lines = 99;
    seat.until(|seat| seat.pieces_locked == 1);
    seat.until(|seat| seat.board_text() != ["XXXIIIIXXX"]);
    for row in ["XXXI..IXXX", "XXX....XXX", "XX......XX", "X........X"] {
        assert_eq!((seat.board_text(), seat.score), (vec![row.to_owned()], 0));
        assert_eq!(seat.until(|seat| seat.board_text() != [row]), 4);
    }
    assert_eq!((seat.board_text().len(), seat.level(), seat.score), (0, 10, 40 * 11));
}

#[test]
fn a_soft_drop_scores_with_the_consoles_decimal_bug() {
    for [before, rows, after] in numbers::<Vec<[u64; 3]>>(&nes_reference_table("pushdown")["rows"]) {
        let mut seat = at_level(0, "T", &tower(rows as usize));
        seat.game.score = before;
        seat.press(SoftDrop).until(|seat| seat.pieces_locked == 1);
        let delay = seat.clone().until(|seat| seat.piece().is_some());
        assert_eq!(seat.until(|seat| seat.score != before), delay - 4);
        assert_eq!(seat.score, after, "{rows} rows from {before}");
    }
}

#[test]
fn pieces_follow_each_other_as_often_as_on_the_console() {
    let randomizer = nes_reference_table("randomizer");
    let (order, shares) = (randomizer["order"].as_str().unwrap(), &randomizer["in_32nds_previous_by_next"]);
    let mut dealer = PieceQueue::new(&Setup { rules: &NES, seed: 7, ..Setup::default() });
    let dealt = Vec::from_iter((0..700_000).map(|_| order.find(dealer.take_next().kind.letter()).unwrap()));
    let mut counts = [[0.0; 7]; 7];
    for pair in dealt.windows(2) {
        counts[pair[0]][pair[1]] += 1.0;
    }
    for (counts, shares) in counts.iter().zip(numbers::<[[f64; 7]; 7]>(shares)) {
        for (count, share) in counts.iter().zip(shares) {
            // Four standard deviations; the nearest wrong share is 1 away.
            assert!((32.0 * count / counts.iter().sum::<f64>() - share).abs() < 0.16, "{counts:?}");
        }
    }
}

#[test]
fn a_position_goes_on_with_the_pieces_of_its_game() {
    for seed in 0..50 {
        let mut seat = Player::new(&Setup { level: 29, seed, ..custom_setup(&NES, "OT", &[]) });
        seat.until(|seat| seat.pieces_locked == 3 && seat.piece().is_some());
        assert_eq!(Game::new(&seat.to_practice_setup(seed)).upcoming_pieces(50), seat.upcoming_pieces(50));
    }
}

#[test]
fn a_clear_that_is_being_wiped_when_time_is_up_counts() {
    let mut seat =
        Player::new(&Setup { level: 29, mode: &mode::ULTRA, ..custom_setup(&NES, "I", &["XXX....XXX"]) });
    seat.until(|seat| seat.pieces_locked == 1);
    seat.game.ticks += seat.remaining_to_goal().unwrap() - 1;
    assert_eq!(
        (seat.run_ticks(1).phase, seat.lines, seat.score, seat.board_text().len()),
        (Phase::Won, 1, 1200, 0)
    );
}

#[test]
fn a_flood_of_moves_loses_no_turn_and_does_not_reach_the_next_piece() {
    let mut seat = second_piece(29, "TT", &tower(2));
    seat.tap([Left, Right].repeat(20)).tap([RotateCw]).run_ticks(1);
    assert_eq!(seat.piece().unwrap().orientation, 1);
    let mut seat = second_piece(29, "OT", &[]);
    seat.run_ticks(18).tap([Left; 20]).until(|seat| seat.pieces_locked == 2 && seat.piece().is_some());
    assert!(seat.frames_of_change(10, Game::piece_column).is_empty());
}

/// Whether an I gets to a wall over a flat stack, turned on its first frame.
fn reaches_wall(level: u32, height: usize, direction: Action, input: &Value) -> bool {
    let mut seat = at_level(level, "OI", &[]);
    if let Some(charge) = input["das_counter"].as_u64() {
        // A press, and the frames after it, leave the charge. The wall makes it full.
        seat.press(direction).run_ticks(if charge == 16 { 60 } else { 17 }).release(direction);
    }
    seat.press(SoftDrop).until(|seat| seat.pieces_locked == 1);
    seat.release(SoftDrop);
    if input["das_counter"].is_u64() {
        seat.press(direction);
    }
    seat.until(|seat| seat.piece().is_some());
    seat.game.board = Board::new(&parse_rows(&vec!["XXXXXXXXX."; height]));
    seat.tap([RotateCw]);
    let mut timeline = input["timeline"].as_str().unwrap_or_default().chars().cycle();
    while seat.pieces_locked == 1 && !seat.is_over() {
        match timeline.next() {
            Some('X') => seat.tap([direction]),
            Some(_) => &mut seat,
            None => seat.press(direction),
        }
        .run_ticks(1);
    }
    let bounds = seat.last_locked.unwrap().piece.bounds();
    (bounds.left, bounds.right) == if direction == Left { (0, 0) } else { (9, 9) }
}

#[test]
fn each_way_of_moving_gets_over_the_stacks_that_it_does_on_the_console() {
    for input in nes_reference_table("reach")["rows"].as_array().unwrap() {
        for level in [18, 19, 29] {
            let highest = [Left, Right].map(|direction| {
                (0..=18)
                    .rfind(|&height| reaches_wall(level, height, direction, input))
                    .map_or(-1, |it| it as i32)
            });
            assert_eq!(
                highest,
                numbers::<[i32; 2]>(&input[format!("level{level}")]),
                "{level} {}",
                input["input"]
            );
        }
    }
}

/// Each lock as the file lists it, and the game at its last frame.
fn play_trace(trace: &Value) -> (Vec<Value>, Player) {
    let (level, phase) = (numbers(&trace["start_level"]), numbers(&trace["phase"]));
    let mut seat = Player::new(&Setup {
        level,
        frame_offset: phase,
        ..custom_setup(&NES, trace["pieces"].as_str().unwrap(), &[])
    });
    let mut locks: Vec<Vec<Value>> = Vec::new();
    for (keys, frames) in trace["inputs"].as_str().unwrap().split(' ').map(|run| run.split_once('*').unwrap())
    {
        for (letter, key) in [('L', Left), ('R', Right), ('D', SoftDrop), ('A', RotateCw), ('B', RotateCcw)] {
            seat.send_input(if keys.contains(letter) { Input::Press(key) } else { Input::Release(key) });
        }
        for _ in 0..frames.parse().unwrap() {
            let (before, pieces) = (seat.piece(), seat.pieces_locked);
            seat.tick();
            let locked =
                seat.last_locked.filter(|_| seat.pieces_locked > pieces).map(|it| (seat.ticks, it.piece));
            if let Some((frame, piece)) =
                locked.or(before.filter(|_| seat.is_over()).map(|it| (seat.ticks - 1, it)))
            {
                let states = [2, 1, 4, 2, 2, 4, 4][piece.kind as usize];
                let Point { x, y } = Player::pivot(piece);
                let letter = piece.kind.to_string();
                locks.push(vec![
                    frame.into(),
                    letter.into(),
                    (piece.orientation % states).into(),
                    x.into(),
                    y.into(),
                ]);
            } else if before.is_none() && seat.piece().is_some() {
                let charge = seat.controller().unwrap().das_charge.min(15);
                let figures = [seat.ticks, seat.score as u32, seat.lines, seat.level(), charge];
                locks.last_mut().unwrap().extend(figures.map(Value::from));
            }
        }
    }
    (locks.into_iter().map(Value::from).collect(), seat)
}

#[test]
fn every_lock_of_seven_games_is_the_consoles() {
    let traces = nes_reference_table("traces");
    assert_eq!(traces.as_array().unwrap().len(), 7);
    for trace in traces.as_array().unwrap() {
        let ((locks, mut seat), expected) = (play_trace(trace), trace["locks"].as_array().unwrap());
        for (lock, expected) in locks.iter().zip(expected) {
            assert_eq!(lock, expected, "{}", trace["name"]);
        }
        assert_eq!(locks.len(), expected.len(), "{}", trace["name"]);
        if seat.piece().is_none() && !seat.is_over() {
            // The console draws a piece that has locked for some frames before it counts among the blocks.
            for cell in seat.last_locked.unwrap().piece.cells() {
                seat.game.board.set_block(cell, None);
            }
        }
        let mut board = vec![".".repeat(10); 20 - seat.board_text().len()];
        board.extend(seat.board_text().iter().map(|row| row.replace(|cell| cell != '.', "X")));
        let end = serde_json::json!({
            "frame": seat.ticks, "over": seat.is_over(), "score": seat.score, "lines": seat.lines,
            "level": seat.level(), "board": board,
        });
        assert_eq!(end, trace["end"], "{}", trace["name"]);
    }
}

#[test]
fn each_piece_has_the_consoles_states() {
    let states = |queue: &str| {
        let mut seat = at_level(0, queue, &[]);
        let drawn = |game: &Game| {
            let row = |y| {
                String::from_iter(
                    (3..7).map(|x| if game.piece_cells().contains(&(x, y)) { 'X' } else { '.' }),
                )
            };
            Vec::from_iter((-2..2).map(row)).join("/")
        };
        [0; 4].map(|_| (drawn(&seat), seat.tap([RotateCw]).run_ticks(2)).0)
    };
    let [flat, upright] = ["..../..../XXXX/....", "..X./..X./..X./..X."];
    assert_eq!(states("I"), [flat, upright, flat, upright]);
    let [flat, upright] = ["..../..../..XX/.XX.", "..../..X./..XX/...X"];
    assert_eq!(states("S"), [flat, upright, flat, upright]);
    let [flat, upright] = ["..../..../.XX./..XX", "..../...X/..XX/..X."];
    assert_eq!(states("Z"), [flat, upright, flat, upright]);
    assert_eq!(states("O"), ["..../..../.XX./.XX."; 4]);
    assert_eq!(
        states("T"),
        ["..../..../.XXX/..X.", "..../..X./.XX./..X.", "..../..X./.XXX/....", "..../..X./..XX/..X."]
    );
    assert_eq!(
        states("J"),
        ["..../..../.XXX/...X", "..../..X./..X./.XX.", "..../.X../.XXX/....", "..../..XX/..X./..X."]
    );
    assert_eq!(
        states("L"),
        ["..../..../.XXX/.X..", "..../.XX./..X./..X.", "..../...X/.XXX/....", "..../..X./..X./..XX"]
    );
}

#[test]
fn a_held_move_steps_on_frames_1_17_23_and_a_press_counts_though_it_is_released_at_once() {
    assert_eq!(at_level(0, "T", &[]).press(Left).frames_of_change(60, Game::piece_column), [1, 17, 23, 29]);
    assert_eq!(at_level(0, "T", &[]).press(Left).release(Left).frames_of_change(60, Game::piece_column), [1]);
}

#[test]
fn taps_take_a_frame_each_with_a_free_one_between_and_keep_their_order() {
    assert_eq!(at_level(0, "T", &[]).tap([Left; 3]).frames_of_change(60, Game::piece_column), [1, 3, 5]);
    let mut seat = at_level(0, "T", &[]);
    assert_eq!(seat.tap([Right, Right, Left, SoftDrop]).frames_of_change(60, Game::piece_column), [1, 3, 4]);
    assert_eq!((seat.piece_column(), seat.piece_row()), (5, 2), "the tap of Down, and then gravity");
}

#[test]
fn a_tap_of_down_drops_a_row_its_repeats_prolong_it_and_another_key_ends_it() {
    assert_eq!(second_piece(0, "T", &[]).tap([SoftDrop]).frames_of_change(40, Game::piece_row), [3]);
    assert_eq!(
        second_piece(0, "T", &[])
            .tap([SoftDrop])
            .run_ticks(1)
            .tap([RotateCw])
            .frames_of_change(40, Game::piece_row),
        [1]
    );
    let mut seat = second_piece(0, "TT", &tower(9));
    while seat.pieces_locked == 1 {
        seat.tap([SoftDrop]).run_ticks(2);
    }
    seat.until(|seat| seat.piece().is_some());
    assert_eq!(seat.score, 9);
    assert_eq!(seat.tap([SoftDrop]).frames_of_change(40, Game::piece_row), [3]);
}

#[test]
fn a_piece_that_starts_on_a_block_can_escape_and_else_ends_the_game_a_frame_after_it_locks() {
    let rows = [vec!["......X..."], vec!["......X..."; 19]].concat();
    let mut seat = second_piece(29, "T", &rows);
    assert!(!seat.clone().tap([Left]).run_ticks(10).is_over());
    assert!(!seat.run_ticks(1).is_over() && seat.run_ticks(1).is_over());
}
