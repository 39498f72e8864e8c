//! The rules, on boards drawn as text.

mod classic;
mod console;
mod handling;
mod kicks;
mod modern;
mod modes;
pub mod nes;
mod properties;
mod space;

use strum::VariantArray;

use super::board::row_from_text;
use super::random::{RandomStream, StreamPurpose};
use super::*;
use crate::round::{Event, Player};

pub fn parse_rows(text: &[impl AsRef<str>]) -> Vec<Row> {
    text.iter().map(|row| row_from_text(row.as_ref()).unwrap()).collect()
}

/// Of ten cells, `density` are filled on average.
pub fn random_rows(height: usize, density: usize, dice: &mut RandomStream) -> Vec<Row> {
    (0..height).map(|_| [0; 10].map(|_| (dice.next_below(10) < density).then_some(Block::GREY))).collect()
}

pub fn custom_setup(rules: &'static Rules, queue: &str, rows: &[&str]) -> Setup {
    Setup {
        rules,
        queue: queue.chars().map(|letter| PieceKind::from_letter(letter).unwrap()).collect(),
        rows: parse_rows(rows),
        ..Setup::default()
    }
}

pub fn start_game(rules: &'static Rules, queue: &str, rows: &[&str]) -> Player {
    Player::new(&custom_setup(rules, queue, rows))
}

pub fn seeded_rng(seed: u64) -> RandomStream {
    RandomStream::new(seed, StreamPurpose::Colours)
}

pub fn random_input(dice: &mut RandomStream) -> Input {
    let action = Action::VARIANTS[dice.next_below(Action::VARIANTS.len())];
    [Input::Tap, Input::Tap, Input::Press, Input::Release, Input::Release][dice.next_below(5)](action)
}

/// Rows that lack one or two cells, so that random play clears some.
pub fn random_setup(rules: &'static Rules, seed: u64) -> Setup {
    let mut dice = seeded_rng(seed);
    let (gap, height) = (dice.next_below(9), dice.next_below(12));
    let mut row = [Some(Block::GREY); 10];
    row[gap..=gap + dice.next_below(2)].fill(None);
    Setup { rules, seed, level: 1 + dice.next_below(20) as u32, rows: vec![row; height], ..Setup::default() }
}

pub fn with_random_handling(setup: Setup) -> Setup {
    let mut dice = seeded_rng(!setup.seed);
    let [move_interval, drop_interval] =
        [0; 2].map(|_| Some(std::time::Duration::from_millis([0, 0, 4, 10, 17][dice.next_below(5)])));
    let [delay, drop_guard, das_cut, charged] = [0; 4].map(|_| dice.next_below(4) as u32);
    let aids = HandlingOptions {
        drop_guard_ticks: drop_guard,
        das_cut_ticks: das_cut,
        soft_drop_first: dice.next_below(2) == 0,
        initial_keys: dice.next_below(2) == 0,
    };
    Setup {
        handling_overrides: HandlingOverrides {
            move_delay_ticks: Some(delay),
            move_interval,
            soft_drop_interval: drop_interval,
        },
        handling_options: aids,
        das_charge_ticks: charged,
        ..setup
    }
}

/// A seat is a game with its gates, and tests speak of it as the game.
impl std::ops::Deref for Player {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl Player {
    pub fn send_input(&mut self, input: Input) -> &mut Player {
        self.apply(Event::Key(input));
        self
    }

    pub fn tap(&mut self, taps: impl IntoIterator<Item = Action>) -> &mut Player {
        taps.into_iter().fold(self, |seat, action| seat.send_input(Input::Tap(action)))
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
    /// Does what a hard drop does, but for its points, even under a rule set that has no key for it.
    pub fn drop_and_lock(&mut self) -> LockedPiece {
        while self.fall() {}
        self.lock();
        self.last_locked.unwrap()
    }

    pub fn board_text(&self) -> Vec<String> {
        self.board.to_text()
    }

    pub fn piece_cells(&self) -> [(i32, i32); 4] {
        self.piece().unwrap().sorted_cells().map(|cell| (cell.x, cell.y))
    }

    /// The piece's leftmost column.
    pub fn piece_column(&self) -> i32 {
        self.piece().unwrap().bounds().left
    }

    /// The piece's highest row.
    pub fn piece_row(&self) -> i32 {
        self.piece().unwrap().bounds().top
    }
}
