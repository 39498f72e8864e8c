//! Tests of the rules of the game, and helpers that the tests of other modules use too.
//!
//! A test describes a board as rows of text, from the top down, with the last row on the floor. `.` is an
//! empty cell, `X` is a grey block, and another letter is a block of that piece. A queue is a word of piece
//! letters. Positions are `(column, row)`, where `(0, 0)` is the top left visible cell.
//!
//! Tests play through a [`Player`], which is a game together with the state of its keys.
//!
//! `classic` (this program's plain default), `console`, `league`, `modern`, `nes` and `space` each test the
//! rule set of that name. `nes_recorded_games` compares whole games with another implementation of the NES
//! rules, and `properties` tests what must hold under every rule set.

mod classic;
mod console;
mod handling;
mod kicks;
pub mod league;
mod modern;
mod modes;
pub mod nes;
mod nes_recorded_games;
mod properties;
mod space;

use std::time::Duration;

use strum::VariantArray;

use super::board::row_from_text;
use super::random::{RandomStream, StreamPurpose};
use super::*;
use crate::round::{Event, Player};

pub fn parse_rows(text: &[impl AsRef<str>]) -> Vec<Row> {
    text.iter().map(|row| row_from_text(row.as_ref()).unwrap()).collect()
}

/// Returns the setup of a game that starts with these rows on the board, and with these pieces before random
/// ones.
pub fn custom_setup(rules: &'static Rules, queue: &str, rows: &[&str]) -> Setup {
    Setup {
        rules,
        queue: queue.chars().map(|letter| PieceKind::from_letter(letter).unwrap()).collect(),
        rows: parse_rows(rows),
        ..Setup::default()
    }
}

/// Starts a game from a [`custom_setup`].
pub fn start_game(rules: &'static Rules, queue: &str, rows: &[&str]) -> Player {
    Player::new(&custom_setup(rules, queue, rows))
}

/// Returns random numbers for a test. They are independent of the pieces of a game with the same seed.
pub fn seeded_rng(seed: u64) -> RandomStream {
    // A seed gives a separate stream of numbers for each purpose. Any but the stream of pieces would do.
    RandomStream::new(seed, StreamPurpose::Colours)
}

/// Returns rows in which, on average, `blocks_per_row` of the ten cells are filled.
pub fn random_rows(height: usize, blocks_per_row: usize, rng: &mut RandomStream) -> Vec<Row> {
    let mut random_cell = || (rng.next_below(WIDTH as usize) < blocks_per_row).then_some(Block::GREY);
    (0..height).map(|_| std::array::from_fn(|_| random_cell())).collect()
}

/// Returns a random input. A tap is a key that acts once and is not held. Only one input in five is a press,
/// so that few keys are held at a time.
pub fn random_input(rng: &mut RandomStream) -> Input {
    let action = Action::VARIANTS[rng.next_below(Action::VARIANTS.len())];
    match rng.next_below(5) {
        0 | 1 => Input::Tap(action),
        2 => Input::Press(action),
        _ => Input::Release(action),
    }
}

/// Returns a setup at a random level whose rows lack only one or two cells, so that random play clears some.
pub fn random_setup(rules: &'static Rules, seed: u64) -> Setup {
    const MAX_GAP_COLUMNS: usize = 2;
    const MAX_STACK_ROWS: usize = 11;
    const MAX_START_LEVEL: usize = 20;

    let mut rng = seeded_rng(seed);
    let gap_start = rng.next_below(WIDTH as usize - MAX_GAP_COLUMNS + 1);
    let height = rng.next_below(MAX_STACK_ROWS + 1);
    let gap_last = gap_start + rng.next_below(MAX_GAP_COLUMNS);
    let level = 1 + rng.next_below(MAX_START_LEVEL) as u32;

    let mut row = [Some(Block::GREY); WIDTH as usize];
    row[gap_start..=gap_last].fill(None);
    Setup { rules, seed, level, rows: vec![row; height], ..Setup::default() }
}

/// Returns `setup` with random settings for held keys. They are extreme ones, such as very short delays.
pub fn with_random_handling(setup: Setup) -> Setup {
    const INTERVALS_MS: [u64; 5] = [0, 0, 4, 10, 17];
    const MAX_DELAY_TICKS: usize = 3;
    let random_interval = |rng: &mut RandomStream| {
        let interval_ms = INTERVALS_MS[rng.next_below(INTERVALS_MS.len())];
        Some(Duration::from_millis(interval_ms))
    };
    let random_ticks = |rng: &mut RandomStream| rng.next_below(MAX_DELAY_TICKS + 1) as u32;
    let random_flag = |rng: &mut RandomStream| rng.next_below(2) == 0;

    // The seed is inverted to get other numbers than `random_setup` has used.
    let rng = &mut seeded_rng(!setup.seed);
    let repeat_timing_overrides = RepeatTimingOverrides {
        move_interval: random_interval(rng),
        soft_drop_interval: random_interval(rng),
        move_delay_ticks: Some(random_ticks(rng)),
    };
    // A hard drop is ignored for this long after a piece has locked by itself.
    let drop_guard_ticks = random_ticks(rng);
    let das_cut_ticks = random_ticks(rng);
    // A move key has already been held for this long when the game starts.
    let das_charge_ticks = random_ticks(rng);
    let handling_options = HandlingOptions {
        drop_guard_ticks,
        das_cut_ticks,
        soft_drop_before_shift: random_flag(rng),
        applies_held_keys_on_spawn: random_flag(rng),
    };
    Setup { repeat_timing_overrides, handling_options, das_charge_ticks, ..setup }
}

/// Lets tests read a player's game directly, as in `player.score`.
impl std::ops::Deref for Player {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

/// Each of these returns the player, so that calls can be chained.
impl Player {
    pub fn send_input(&mut self, input: Input) -> &mut Player {
        self.apply(Event::Key(input));
        self
    }

    /// Taps each key in turn, without letting any time pass.
    pub fn tap(&mut self, actions: impl IntoIterator<Item = Action>) -> &mut Player {
        for action in actions {
            self.send_input(Input::Tap(action));
        }
        self
    }

    pub fn press(&mut self, action: Action) -> &mut Player {
        self.send_input(Input::Press(action))
    }

    pub fn release(&mut self, action: Action) -> &mut Player {
        self.send_input(Input::Release(action))
    }

    pub fn run_ticks(&mut self, ticks: u32) -> &mut Player {
        for _ in 0..ticks {
            self.tick();
        }
        self
    }
}

impl Game {
    /// Works like a hard drop, but earns no points for the drop, and also works under rules that have no hard
    /// drop.
    pub fn drop_and_lock(&mut self) -> LockedPiece {
        // Each call moves the piece down by one row, until it has no room.
        while self.fall() {}
        self.lock();
        self.last_locked.unwrap()
    }

    pub fn stack_rows_as_text(&self) -> Vec<String> {
        self.board.to_text_rows()
    }

    /// Returns the positions of the falling piece's cells, from the top row down and from left to right.
    pub fn piece_cells(&self) -> [(i32, i32); 4] {
        self.piece().unwrap().sorted_cells().map(|cell| (cell.x, cell.y))
    }

    /// Returns the position of the leftmost cell in the top row of the falling piece.
    pub fn top_left_cell(&self) -> (i32, i32) {
        self.piece_cells()[0]
    }

    /// Returns the leftmost column of the falling piece.
    pub fn piece_column(&self) -> i32 {
        self.piece().unwrap().bounds().left
    }

    /// Returns the top row of the falling piece.
    pub fn piece_row(&self) -> i32 {
        self.piece().unwrap().bounds().top
    }

    /// Returns the number of clockwise quarter rotations of the falling piece.
    pub fn piece_orientation(&self) -> u8 {
        self.piece().unwrap().orientation
    }
}
