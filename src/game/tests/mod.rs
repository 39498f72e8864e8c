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
use super::random::{Purpose, Stream};
use super::*;
use crate::round::{Event, Seat};

pub fn rows_of(text: &[impl AsRef<str>]) -> Vec<Row> {
    text.iter().map(|row| row_from_text(row.as_ref()).unwrap()).collect()
}

/// Of ten cells, `density` are filled on average.
pub fn any_rows(height: usize, density: usize, dice: &mut Stream) -> Vec<Row> {
    (0..height).map(|_| [0; 10].map(|_| (dice.below(10) < density).then_some(Block::GREY))).collect()
}

pub fn setup(rules: &'static Rules, queue: &str, rows: &[&str]) -> Setup {
    Setup {
        rules,
        queue: queue.chars().map(|letter| Kind::from_letter(letter).unwrap()).collect(),
        rows: rows_of(rows),
        ..Setup::default()
    }
}

pub fn start(rules: &'static Rules, queue: &str, rows: &[&str]) -> Seat {
    Seat::new(&setup(rules, queue, rows))
}

pub fn dice(seed: u64) -> Stream {
    Stream::new(seed, Purpose::Colours)
}

pub fn any_input(dice: &mut Stream) -> Input {
    let action = Action::VARIANTS[dice.below(Action::VARIANTS.len())];
    [Input::Tap, Input::Tap, Input::Press, Input::Release, Input::Release][dice.below(5)](action)
}

/// Rows that lack one or two cells, so that random play clears some.
pub fn any_setup(rules: &'static Rules, seed: u64) -> Setup {
    let mut dice = dice(seed);
    let (gap, height) = (dice.below(9), dice.below(12));
    let mut row = [Some(Block::GREY); 10];
    row[gap..=gap + dice.below(2)].fill(None);
    Setup { rules, seed, level: 1 + dice.below(20) as u32, rows: vec![row; height], ..Setup::default() }
}

pub fn any_handling(setup: Setup) -> Setup {
    let mut dice = dice(!setup.seed);
    let [move_interval, drop_interval] =
        [0; 2].map(|_| Some(std::time::Duration::from_millis([0, 0, 4, 10, 17][dice.below(5)])));
    let [delay, drop_guard, das_cut, charged] = [0; 4].map(|_| dice.below(4) as u32);
    let aids =
        Aids { drop_guard, das_cut, soft_drop_first: dice.below(2) == 0, initial_keys: dice.below(2) == 0 };
    Setup { tuning: Tuning { move_delay: Some(delay), move_interval, drop_interval }, aids, charged, ..setup }
}

/// A seat is a game with its gates, and tests speak of it as the game.
impl std::ops::Deref for Seat {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl Seat {
    pub fn input(&mut self, input: Input) -> &mut Seat {
        self.apply(Event::Key(input));
        self
    }

    pub fn play(&mut self, taps: impl IntoIterator<Item = Action>) -> &mut Seat {
        taps.into_iter().fold(self, |seat, action| seat.input(Input::Tap(action)))
    }

    pub fn press(&mut self, action: Action) -> &mut Seat {
        self.input(Input::Press(action))
    }

    pub fn release(&mut self, action: Action) -> &mut Seat {
        self.input(Input::Release(action))
    }

    pub fn wait(&mut self, ticks: u32) -> &mut Seat {
        for _ in 0..ticks {
            self.tick();
        }
        self
    }
}

impl Game {
    /// Does what a hard drop does, but for its points, even under a rule set that has no key for it.
    pub fn drop_and_lock(&mut self) -> Locked {
        while self.fall() {}
        self.lock();
        self.last_locked.unwrap()
    }

    pub fn rows(&self) -> Vec<String> {
        self.board.to_text()
    }

    pub fn cells(&self) -> [(i32, i32); 4] {
        self.piece().unwrap().place().map(|cell| (cell.x, cell.y))
    }

    /// The piece's leftmost column.
    pub fn column(&self) -> i32 {
        self.piece().unwrap().bounds().left
    }

    /// The piece's highest row.
    pub fn row(&self) -> i32 {
        self.piece().unwrap().bounds().top
    }
}
