//! Plays whole games under the `nes` rules, and compares them with *traces*: frame-by-frame recordings of the
//! same inputs in meta_nestris, an independent and frame-exact reimplementation of the NES game.
//!
//! A trace's `inputs` are runs such as `LA*3`, which holds the buttons Left and A for three frames. Each of
//! its `locks` is `[frame, piece, orientation, x, y]`. If another piece spawns after the lock, the list goes
//! on with `[frame, score, lines, level, DAS counter]` at that spawn. The DAS counter, which
//! this game calls the DAS charge, times the repeats of a held move. `x` and `y` are the position of the
//! piece's *pivot*, the cell that it rotates around. The traces are in `tests/golden/nes.json`.

use serde_json::{Value, json};

use super::nes::{from_json, nes_reference_table, pivot_position};
use super::*;
use crate::game::rules::NES;

/// The letter that traces use for each button of the controller.
const BUTTONS: [(char, Action); 5] = [
    ('L', Action::Left),
    ('R', Action::Right),
    ('D', Action::SoftDrop),
    ('A', Action::RotateCw),
    ('B', Action::RotateCcw),
];

/// The traces give the DAS counter as 15 where this game has 16. Either makes the move repeat on the next
/// frame.
const MAX_TRACED_DAS_CHARGE: u32 = 15;

/// A game that is being played from a trace's inputs.
struct TracedGame {
    /// The game together with the state of its keys. In tests it dereferences to the game, whose ticks are
    /// NES frames.
    player: Player,
    /// The locks so far, in the form in which a trace lists them.
    locks: Vec<Vec<Value>>,
}

impl TracedGame {
    fn play(trace: &Value) -> TracedGame {
        let queue = trace["pieces"].as_str().unwrap();
        let empty_board = [];
        let setup = Setup {
            level: from_json(&trace["start_level"]),
            // A trace's `phase` is the console's frame counter at the start. The length of a line clear
            // depends on that counter.
            initial_frame_counter: from_json(&trace["phase"]),
            ..custom_setup(&NES, queue, &empty_board)
        };
        let mut game = TracedGame { player: Player::new(&setup), locks: Vec::new() };
        for run in trace["inputs"].as_str().unwrap().split(' ') {
            let (held_buttons, frame_count) = run.split_once('*').unwrap();
            for (letter, action) in BUTTONS {
                let input =
                    if held_buttons.contains(letter) { Input::Press(action) } else { Input::Release(action) };
                game.player.send_input(input);
            }
            for _ in 0..frame_count.parse().unwrap() {
                game.run_frame();
            }
        }
        game
    }

    fn run_frame(&mut self) {
        // There is no falling piece between a lock and the next spawn.
        let piece_before = self.player.piece();
        let locks_before = self.player.pieces_locked;
        self.player.tick();

        if self.player.pieces_locked > locks_before {
            self.record_lock(self.player.ticks, self.player.last_locked.unwrap().piece);
        } else if let Some(piece) = piece_before {
            // The piece that loses the game locks one frame before the game ends, and `pieces_locked` does
            // not count it.
            if self.player.is_over() {
                self.record_lock(self.player.ticks - 1, piece);
            }
        } else if self.player.piece().is_some() {
            self.record_spawn();
        }
    }

    fn record_lock(&mut self, frame: u32, piece: Piece) {
        // This game numbers four orientations for every piece, but a trace numbers only those that differ.
        let distinct_orientations = match piece.kind {
            PieceKind::O => 1,
            PieceKind::I | PieceKind::S | PieceKind::Z => 2,
            PieceKind::T | PieceKind::J | PieceKind::L => 4,
        };
        let orientation = piece.orientation % distinct_orientations;
        let pivot = pivot_position(piece);
        self.locks.push(vec![
            json!(frame),
            json!(piece.kind),
            json!(orientation),
            json!(pivot.x),
            json!(pivot.y),
        ]);
    }

    fn record_spawn(&mut self) {
        let player = &self.player;
        let das_charge = player.nes_controller().unwrap().das_charge.min(MAX_TRACED_DAS_CHARGE);
        let values = [player.ticks, player.score as u32, player.lines, player.level(), das_charge];
        self.locks.last_mut().unwrap().extend(values.map(Value::from));
    }

    /// Returns the state at the last frame, in the form of a trace's `end`.
    fn final_state(&self) -> Value {
        let player = &self.player;
        let mut board = player.board.clone();
        if player.piece().is_none() && !player.is_over() {
            // The console adds a locked piece to its board some frames later than this game does, so the
            // piece is erased for the comparison.
            for cell in player.last_locked.unwrap().piece.cells() {
                board.set_block(cell, None);
            }
        }
        let draw_cell = |x, y| if board.is_free(Point::new(x, y)) { '.' } else { 'X' };
        let draw_row = |y| (0..WIDTH).map(|x| draw_cell(x, y)).collect();
        let rows: Vec<String> = (0..HEIGHT).map(draw_row).collect();
        json!({
            "frame": player.ticks,
            "over": player.is_over(),
            "score": player.score,
            "lines": player.lines,
            "level": player.level(),
            "board": rows,
        })
    }
}

#[test]
fn every_lock_and_the_final_state_of_seven_games_match_their_traces() {
    let traces: Vec<Value> = from_json(&nes_reference_table("traces"));
    assert_eq!(traces.len(), 7);
    for trace in traces {
        let name = &trace["name"];
        let game = TracedGame::play(&trace);
        let expected_locks: Vec<Vec<Value>> = from_json(&trace["locks"]);
        for (lock, expected) in game.locks.iter().zip(&expected_locks) {
            assert_eq!(lock, expected, "{name}");
        }
        assert_eq!(game.locks.len(), expected_locks.len(), "{name}");
        assert_eq!(game.final_state(), trace["end"], "{name}");
    }
}
