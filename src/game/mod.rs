//! The rules: no clock, no I/O and no floats. The caller passes time with [`Game::tick`].

pub mod board;
pub mod garbage;
pub mod input;
pub mod location;
pub mod lock;
pub mod mode;
mod piece;
pub mod random;
pub mod rotation;
pub mod rules;
pub mod scoring;
mod setup;
#[cfg(test)]
pub mod tests;

pub use board::{Block, Board, HEIGHT, Row, RowSet, WIDTH};
pub use input::{Action, Handling, Input, Intervals, Tuning};
pub use lock::Locking;
pub use mode::{Goal, Mode};
pub use piece::{Colour, Kind, Piece, Point, Sprite};
pub use rotation::Pivot;
pub use rules::Rules;
pub use scoring::{Clear, Scoring, Spin, Streak};
pub use setup::{MAX_OPPONENT, Setup};

use garbage::{Dig, Incoming};
use input::{HeldKeys, PendingKey};
use lock::LockCounter;
use random::Dealer;
use rules::{Gating, MAX_LEVEL, MAX_TICKS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Falling(Piece),
    Clearing { rows: RowSet, ticks_left: u32 },
    Lost,
    Won,
}

/// A piece as it locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locked {
    pub piece: Piece,
    pub clear: Clear,
    /// Nothing was over it, and nothing in the way of moves and turns at the top.
    pub in_the_open: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    pub board: Board,
    pub phase: Phase,
    pub dealer: Dealer,
    pub hold: Option<Kind>,
    /// Hold has been used since the last lock.
    pub has_held: bool,
    pub ticks: u32,
    pub score: u64,
    pub lines: u32,
    pub attack: u32,
    /// How many have locked.
    pub pieces: u32,
    pub streak: Streak,
    pub last_locked: Option<Locked>,
    /// What the piece would lock as where it is.
    pub spin: Spin,
    pub dig: Dig,
    pub incoming: Incoming,
    /// Attack that has not crossed to a rival yet.
    pub outgoing: u32,
    start_level: u32,
    /// Nanoseconds towards the next row.
    fall_counter: u32,
    lock_counter: LockCounter,
    held: HeldKeys,
    pending: PendingKey,
}

impl Game {
    pub fn new(setup: &Setup) -> Game {
        let mut game = Game {
            rules: setup.rules,
            mode: setup.mode,
            board: Board::new(&setup.rows),
            phase: Phase::Lost,
            dealer: Dealer::new(setup),
            hold: setup.hold.filter(|_| setup.rules.allows(Action::Hold)),
            has_held: false,
            ticks: 0,
            score: 0,
            lines: 0,
            attack: 0,
            pieces: 0,
            streak: setup.streak,
            last_locked: None,
            spin: Spin::None,
            incoming: Incoming::default(),
            outgoing: 0,
            start_level: setup.level,
            fall_counter: 0,
            lock_counter: LockCounter::NEW,
            held: HeldKeys::new(
                if let Gating::Open(own) = setup.rules.gating {
                    own.tuned(setup.tuning)
                } else {
                    Handling::default()
                },
                setup.charged,
            ),
            pending: PendingKey::default(),
            dig: Dig::new(setup.seed, if let Goal::Garbage(rows) = setup.mode.goal { rows } else { 0 }),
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
        matches!(self.phase, Phase::Lost | Phase::Won)
    }

    pub fn time(&self) -> std::time::Duration {
        self.rules.time_of(self.ticks)
    }

    pub fn level(&self) -> u32 {
        match self.rules.lines_a_level {
            None => self.rules.first_level,
            Some(lines) if self.mode.level_rises => self.start_level + self.lines / lines,
            Some(_) => self.start_level,
        }
    }

    /// The lines, rows or ticks that the goal still asks for.
    pub fn to_go(&self) -> Option<u32> {
        match self.mode.goal {
            Goal::None | Goal::Outlast => None,
            Goal::Lines(lines) => Some(lines.saturating_sub(self.lines)),
            Goal::Time(time) => Some(self.rules.ticks_in(time).saturating_sub(self.ticks)),
            Goal::Garbage(_) => Some(self.dig.left),
        }
    }

    /// This moment as the start of a practice game that deals the same pieces. The piece starts afresh.
    pub fn position(&self, seed: u64) -> Setup {
        let mut board = self.board.clone();
        if let Phase::Clearing { rows, .. } = self.phase {
            board.close(rows);
        }
        Setup {
            rules: self.rules,
            mode: &mode::PRACTICE,
            level: self.level().min(MAX_LEVEL),
            seed,
            queue: self.piece().map(|piece| piece.kind).into_iter().chain(self.dealer.settled()).collect(),
            skip: self.dealer.drawn,
            hold: self.hold,
            streak: self.streak,
            rows: board.stack().to_vec(),
            ..Setup::default()
        }
    }

    /// Takes a key, between two ticks.
    pub fn input(&mut self, input: Input) {
        if self.is_over() || !self.rules.allows(input.action()) {
            return;
        }
        match (self.rules.gating, input) {
            (Gating::Timed(_), _) => self.pending.offer(input),
            (Gating::Open(_), Input::Tap(action)) => self.act(action),
            (Gating::Open(_), Input::Press(action)) => {
                self.held.press(action);
                self.act(action);
            }
            (Gating::Open(_), Input::Release(action)) => self.held.release(action),
        }
        self.slide();
    }

    /// Runs 10 ms.
    pub fn tick(&mut self) {
        if self.is_over() {
            return;
        }
        self.ticks += 1;
        match self.rules.gating {
            Gating::Open(_) => self.tick_with_open_gates(),
            Gating::Timed(every) => self.tick_with_timed_gates(every.moves, every.rotations),
        }
        if self.to_go() == Some(0) && !self.is_over() {
            self.win();
        } else if self.ticks == MAX_TICKS {
            self.phase = Phase::Lost;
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
            _ if self.mode.sandbox => {}
            _ => self.count_fall(),
        }
        for action in self.held.tick().into_iter().flatten() {
            self.act(action);
        }
        self.slide();
        self.count_lock();
    }

    fn tick_with_timed_gates(&mut self, move_interval: u32, rotate_interval: u32) {
        let fall_interval = self.rules.fall_interval(self.level()) / self.rules.tick_nanos;
        let is_due = self.ticks.is_multiple_of(fall_interval) && !self.mode.sandbox;
        if (is_due || self.pending.action == Some(Action::Down)) && !self.fall() {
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
        self.fall_counter += self.rules.tick_nanos;
        while self.fall_counter >= fall_interval {
            self.fall_counter -= fall_interval;
            match (self.fall(), self.rules.locking) {
                (true, _) => {}
                (false, Locking::WhenBlocked) => return self.lock(),
                (false, Locking::Delay { .. }) => self.fall_counter %= fall_interval,
            }
        }
    }

    fn count_lock(&mut self) {
        let (Locking::Delay { ticks, restarts }, Some(piece)) = (self.rules.locking, self.piece()) else {
            return;
        };
        let resting = self.board.step(piece, Point::DOWN).is_none();
        if self.lock_counter.tick(resting, ticks, restarts) {
            while self.fall() {}
            self.lock();
            self.slide();
        }
    }

    /// One row down, if there is room.
    fn fall(&mut self) -> bool {
        let lower = self.piece().and_then(|piece| self.board.step(piece, Point::DOWN));
        lower.inspect(|&lower| self.place(lower, Spin::None)).is_some()
    }

    fn place(&mut self, piece: Piece, spin: Spin) {
        (self.phase, self.spin) = (Phase::Falling(piece), spin);
        self.lock_counter.follow(&piece);
    }

    /// Held keys with an interval of 0 take the piece as far as it goes, whenever it can move.
    fn slide(&mut self) {
        let mut before = None;
        while self.held.sliding().next().is_some() && before != self.piece() {
            before = self.piece();
            self.held.sliding().for_each(|action| self.act(action));
        }
    }

    fn act(&mut self, action: Action) {
        let Some(piece) = self.piece() else { return };
        match action {
            Action::Drop => {
                while self.fall() {
                    self.earn(self.rules.scoring.hard_drop.into());
                }
                self.lock();
            }
            Action::Hold if self.has_held => {}
            Action::Hold => {
                let next = self
                    .hold
                    .replace(piece.kind)
                    .map_or_else(|| self.dealer.deal(), |kind| self.rules.new_piece(kind));
                self.start(next);
                self.has_held = true;
            }
            _ => {
                let Some((moved, spin)) = self.rules.apply(&self.board, piece, action) else { return };
                let rows = moved.position.y - piece.position.y;
                if action.step() == Some(Point::DOWN) {
                    self.fall_counter = 0;
                    self.earn(u64::from(self.rules.scoring.soft_drop) * rows as u64);
                } else {
                    self.lock_counter.restart(rows < 0);
                }
                self.place(moved, spin);
            }
        }
    }

    fn earn(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    fn lock(&mut self) {
        let Some(piece) = self.piece() else { return };
        let in_the_open = self.board.is_in_the_open(&piece);
        self.board.lock(&piece, self.rules.hidden_rows);
        let rows = self.board.empty_full_rows();
        let clear = self.rules.scoring.clear(
            &mut self.streak,
            rows.count(),
            self.spin,
            self.board.stack().is_empty(),
        );
        self.earn(u64::from(clear.points) * u64::from(self.level()));
        self.lines += clear.rows;
        self.attack += clear.attack;
        self.outgoing += self.incoming.cancel(clear.attack);
        self.pieces += 1;
        self.dig.count(rows);
        (self.has_held, self.last_locked) = (false, Some(Locked { piece, clear, in_the_open }));
        self.phase = Phase::Clearing { rows, ticks_left: self.rules.clear_ticks };

        let locked_out = self.rules.hidden_rows > 0 && clear.rows == 0 && piece.bounds().1.y < 0;
        if self.to_go() == Some(0) {
            self.win();
        } else if locked_out || clear.rows == 0 && !self.incoming.rise(&mut self.board) {
            self.top_out(None);
        } else if clear.rows == 0 || self.rules.clear_ticks == 0 {
            self.close_rows(rows);
        }
    }

    fn close_rows(&mut self, rows: RowSet) {
        self.board.close(rows);
        self.next_piece();
    }

    fn next_piece(&mut self) {
        self.dig.refill(&mut self.board);
        let piece = self.dealer.deal();
        self.start(piece);
    }

    fn start(&mut self, piece: Piece) {
        (self.fall_counter, self.lock_counter) = (0, LockCounter::NEW);
        if !self.board.fits(&piece) {
            return self.top_out(Some(piece));
        }
        self.place(piece, Spin::None);
        if self.rules.drops_at_start {
            self.fall();
        }
    }

    /// `blocked` is the piece that had no room to start.
    fn top_out(&mut self, blocked: Option<Piece>) {
        self.phase = Phase::Lost;
        if self.mode.sandbox {
            self.board = Board::new(&[]);
            let piece = blocked.unwrap_or_else(|| self.dealer.deal());
            self.start(piece);
        }
    }

    fn win(&mut self) {
        if let Phase::Clearing { rows, .. } = self.phase {
            self.board.close(rows);
        }
        self.phase = Phase::Won;
    }
}
