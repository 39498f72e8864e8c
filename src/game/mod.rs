//! The rules: no clock, no I/O and no floats. The caller passes time with [`Game::tick`].

pub mod board;
pub mod input;
mod piece;
pub mod random;
pub mod rotation;
pub mod rules;
pub mod scoring;
mod setup;
#[cfg(test)]
pub mod tests;

pub use board::{Block, Board, HEIGHT, Row, RowSet, WIDTH};
pub use input::{Action, Input};
pub use piece::{Colour, Kind, Piece, Point, Sprite};
pub use rules::Rules;
pub use setup::Setup;

use input::{HeldKeys, PendingKey};
use random::Dealer;
use rules::{Gates, MAX_TICKS, TICK_NANOS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Falling(Piece),
    Clearing { rows: RowSet, ticks_left: u32 },
    Over,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub rules: &'static Rules,
    pub board: Board,
    pub phase: Phase,
    pub dealer: Dealer,
    pub ticks: u32,
    pub score: u64,
    pub lines: u32,
    /// How many have locked.
    pub pieces: u32,
    start_level: u32,
    /// Nanoseconds towards the next row.
    fall_counter: u32,
    held: HeldKeys,
    pending: PendingKey,
}

impl Game {
    pub fn new(setup: &Setup) -> Game {
        let mut game = Game {
            rules: setup.rules,
            board: Board::new(&setup.rows),
            phase: Phase::Over,
            dealer: Dealer::new(setup.rules, setup.seed, &setup.queue),
            ticks: 0,
            score: 0,
            lines: 0,
            pieces: 0,
            start_level: setup.level,
            fall_counter: 0,
            held: HeldKeys::default(),
            pending: PendingKey::default(),
        };
        game.next_piece();
        game
    }

    pub fn piece(&self) -> Option<Piece> {
        match self.phase {
            Phase::Falling(piece) => Some(piece),
            _ => None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.phase == Phase::Over
    }

    pub fn level(&self) -> u32 {
        if self.rules.has_levels { self.start_level + self.lines / 10 } else { 1 }
    }

    /// Takes a key, between two ticks.
    pub fn input(&mut self, input: Input) {
        if self.is_over() || !self.rules.allows(input.action()) {
            return;
        }
        match (self.rules.gates, input) {
            (Gates::Timed { .. }, _) => self.pending.offer(input),
            (Gates::Open(_), Input::Tap(action)) => self.act(action),
            (Gates::Open(handling), Input::Press(action)) => {
                self.held.press(action, handling);
                self.act(action);
            }
            (Gates::Open(_), Input::Release(action)) => self.held.release(action),
        }
    }

    /// Runs 10 ms.
    pub fn tick(&mut self) {
        if self.is_over() {
            return;
        }
        self.ticks += 1;
        match self.rules.gates {
            Gates::Open(_) => self.tick_with_open_gates(),
            Gates::Timed { move_interval, rotate_interval } => {
                self.tick_with_timed_gates(move_interval, rotate_interval)
            }
        }
        if self.ticks == MAX_TICKS {
            self.phase = Phase::Over;
        }
    }

    /// How many ticks, up to `limit`, until one moves or locks a piece if no key comes.
    pub fn ticks_until_change(&self, limit: u32) -> u32 {
        let mut ahead = self.clone();
        let changes = |_: &u32| {
            ahead.tick();
            (ahead.piece(), ahead.pieces) != (self.piece(), self.pieces)
        };
        (1..limit).find(changes).unwrap_or(limit)
    }

    fn tick_with_open_gates(&mut self) {
        match self.phase {
            Phase::Clearing { rows, ticks_left: 1 } => self.close_rows(rows),
            Phase::Clearing { rows, ticks_left } => {
                self.phase = Phase::Clearing { rows, ticks_left: ticks_left - 1 }
            }
            _ => self.count_fall(),
        }
        for action in self.held.tick().into_iter().flatten() {
            self.act(action);
        }
    }

    fn tick_with_timed_gates(&mut self, move_interval: u32, rotate_interval: u32) {
        let fall_interval = self.rules.fall_interval(self.level()) / TICK_NANOS;
        let falls = self.ticks.is_multiple_of(fall_interval) || self.pending.action == Some(Action::Down);
        if falls && !self.fall() {
            self.pending.action = None;
            return self.lock();
        }
        let gate_opens = |action: &mut Action| match action {
            Action::Down => false,
            Action::Left | Action::Right => self.ticks.is_multiple_of(move_interval),
            _ => self.ticks.is_multiple_of(rotate_interval),
        };
        if let Some(action) = self.pending.action.take_if(gate_opens) {
            self.act(action);
        }
    }

    fn count_fall(&mut self) {
        let fall_interval = self.rules.fall_interval(self.level());
        self.fall_counter += TICK_NANOS;
        while self.fall_counter >= fall_interval {
            self.fall_counter -= fall_interval;
            if !self.fall() {
                return self.lock();
            }
        }
    }

    /// One row down, if there is room.
    fn fall(&mut self) -> bool {
        let Some(lower) = self.piece().and_then(|piece| self.board.step(piece, Point::DOWN)) else {
            return false;
        };
        self.phase = Phase::Falling(lower);
        true
    }

    fn act(&mut self, action: Action) {
        let Some(piece) = self.piece() else { return };
        if action == Action::Drop {
            self.phase = Phase::Falling(self.board.slide(piece, Point::DOWN));
            self.lock();
        } else if let Some(moved) = self.rules.apply(&self.board, piece, action) {
            if action.step() == Some(Point::DOWN) {
                self.fall_counter = 0;
            }
            self.phase = Phase::Falling(moved);
        }
    }

    fn lock(&mut self) {
        let Some(piece) = self.piece() else { return };
        self.board.lock(&piece, self.rules.hidden_rows);
        let rows = self.board.empty_full_rows();
        let points = u64::from(self.rules.scoring.points(rows.count())) * u64::from(self.level());
        self.score = self.score.saturating_add(points);
        self.lines += rows.count();
        self.pieces += 1;
        if rows.count() > 0 && self.rules.clear_ticks > 0 {
            self.phase = Phase::Clearing { rows, ticks_left: self.rules.clear_ticks };
        } else {
            self.close_rows(rows);
        }
    }

    fn close_rows(&mut self, rows: RowSet) {
        self.board.close(rows);
        self.next_piece();
    }

    fn next_piece(&mut self) {
        let piece = self.dealer.deal();
        self.fall_counter = 0;
        self.phase = if self.board.fits(&piece) { Phase::Falling(piece) } else { Phase::Over };
    }
}
