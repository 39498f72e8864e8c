//! A game, and the steps that change it. The gates say when each step is taken.

use std::time::Duration;

use super::board::EMPTY_ROW;
use super::garbage::{DigGarbage, GarbageQueue};
use super::lock::{LockCounter, LockRule};
use super::mode::PRACTICE;
use super::random::PieceQueue;
use super::{Action, Board, Clear, Goal, Mode, Piece, PieceKind, Point, RowSet, Rules, Setup, Spin, Streak};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Falling(Piece),
    /// The rows are those that go, if any do.
    BetweenPieces {
        rows: RowSet,
        ticks_left: u32,
    },
    Lost,
    Won,
}

/// A piece as it locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LockedPiece {
    pub piece: Piece,
    pub clear: Clear,
    /// Nothing was over it, and nothing in the way of moves and turns at the top.
    pub was_unobstructed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    /// The mode's, or the one chosen in its place.
    pub goal: Goal,
    pub board: Board,
    pub phase: Phase,
    pub queue: PieceQueue,
    pub hold: Option<PieceKind>,
    /// Hold has been used since the last lock.
    pub has_used_hold: bool,
    pub ticks: u32,
    pub score: u64,
    pub lines: u32,
    pub attack: u32,
    /// How many pieces have locked.
    pub pieces_locked: u32,
    /// How many have started, those out of hold too.
    pub pieces_spawned: u32,
    pub streak: Streak,
    pub last_locked: Option<LockedPiece>,
    /// What the piece would lock as where it is.
    pub spin: Spin,
    pub dig: DigGarbage,
    pub incoming_garbage: GarbageQueue,
    /// All the attack so far that was left after cancelling, and so is the rival's garbage.
    pub garbage_sent: u32,
    start_level: u32,
    /// Nanoseconds towards the next row.
    pub(super) fall_counter: u32,
    lock_counter: LockCounter,
}

impl Game {
    pub fn new(setup: &Setup) -> Game {
        let mut game = Game {
            rules: setup.rules,
            mode: setup.mode,
            goal: setup.goal(),
            board: Board::new(&setup.rows),
            phase: Phase::Lost,
            queue: PieceQueue::new(setup),
            hold: setup.hold.filter(|_| setup.rules.allows(Action::Hold)),
            has_used_hold: false,
            ticks: 0,
            score: 0,
            lines: 0,
            attack: 0,
            pieces_locked: 0,
            pieces_spawned: 0,
            streak: setup.streak,
            last_locked: None,
            spin: Spin::None,
            incoming_garbage: GarbageQueue::default(),
            garbage_sent: 0,
            start_level: setup.level,
            fall_counter: 0,
            lock_counter: LockCounter::NEW,
            dig: DigGarbage::new(setup.seed, if let Goal::Garbage(rows) = setup.goal() { rows } else { 0 }),
        };
        game.next_piece();
        game
    }

    /// Its first piece has room. Practice would wipe the board if not, at once or when that piece locks.
    pub fn can_start_from(setup: &Setup) -> bool {
        let game = Game::new(setup);
        game.board == Board::new(&setup.rows) && game.piece().is_none_or(|piece| game.board.fits(&piece))
    }

    pub fn piece(&self) -> Option<Piece> {
        match self.phase {
            Phase::Falling(piece) => Some(piece),
            _ => None,
        }
    }

    /// The piece in hold if that is asked for, the falling one, and the previews.
    pub fn visible_pieces(&self, with_hold: bool) -> Vec<PieceKind> {
        let coming = self.piece().into_iter().chain(self.queue.previews().copied());
        self.hold.filter(|_| with_hold).into_iter().chain(coming.map(|piece| piece.kind)).collect()
    }

    /// So many pieces from the one in hold on, whether they show or not.
    pub fn upcoming_pieces(&self, count: usize) -> Vec<PieceKind> {
        let mut dealer = self.queue.clone();
        let coming = self.piece().into_iter().chain(std::iter::repeat_with(|| dealer.take_next()));
        self.hold.into_iter().chain(coming.map(|piece| piece.kind)).take(count).collect()
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Lost | Phase::Won)
    }

    /// In versus even rules with no attack table have it.
    pub fn has_attack(&self) -> bool {
        self.mode.is_versus() || self.rules.attack.has_table()
    }

    pub fn time(&self) -> Duration {
        self.rules.duration_of(self.ticks)
    }

    pub fn level(&self) -> u32 {
        self.rules.level_after(self.start_level, if self.mode.has_level_ups { self.lines } else { 0 })
    }

    /// The ticks that a row takes to fall, rounded down. None where nothing falls.
    pub fn ticks_per_row(&self) -> Option<u32> {
        (!self.mode.is_sandbox).then(|| self.rules.fall_interval_nanos(self.level()) / self.rules.tick_nanos)
    }

    /// The whole rows that gravity takes a new piece down in so many ticks, if nothing is in its way.
    pub fn rows_fallen_in(&self, ticks: u32) -> u8 {
        let nanos = if self.mode.is_sandbox { 0 } else { self.rules.duration_of(ticks).as_nanos() };
        (nanos / u128::from(self.rules.fall_interval_nanos(self.level()))).try_into().unwrap_or(u8::MAX)
    }

    /// The lines, rows or ticks that the goal still asks for.
    pub fn remaining_to_goal(&self) -> Option<u32> {
        match self.goal {
            Goal::None | Goal::Outlast => None,
            Goal::Lines(lines) => Some(lines.saturating_sub(self.lines)),
            Goal::Time(time) => Some(self.rules.ticks_in(time).saturating_sub(self.ticks)),
            Goal::Garbage(_) => Some(self.dig.rows_left),
        }
    }

    /// The board without the gaps that cleared rows leave while they show.
    pub fn board_after_clear(&self) -> Board {
        let mut board = self.board.clone();
        if let Phase::BetweenPieces { rows, .. } = self.phase {
            board.remove_rows(rows);
        }
        board
    }

    /// This moment as the start of a practice game that deals the same pieces. The piece starts afresh.
    pub fn to_practice_setup(&self, seed: u64) -> Setup {
        Setup {
            rules: self.rules,
            mode: &PRACTICE,
            level: self.level(),
            seed,
            queue: self
                .piece()
                .map(|piece| piece.kind)
                .into_iter()
                .chain(self.queue.known_pieces())
                .collect(),
            skipped_pieces: self.queue.drawn_count,
            hold: self.hold,
            streak: self.streak,
            rows: self.board_after_clear().stack().to_vec(),
            ..Setup::default()
        }
        .within_limits()
    }

    pub(super) fn end_if_goal_is_reached(&mut self) {
        if self.remaining_to_goal() == Some(0) && !self.is_over() {
            self.win();
        }
    }

    /// Counts a tick of showing cleared rows. After the last they close, and the next piece comes.
    pub(super) fn count_clear(&mut self) {
        match &mut self.phase {
            Phase::BetweenPieces { ticks_left: 1, .. } => self.next_piece(),
            Phase::BetweenPieces { ticks_left, .. } => *ticks_left -= 1,
            _ => {}
        }
    }

    /// Counts a tick of the lock delay, and says whether it has run out.
    pub(super) fn count_lock_delay(&mut self) -> bool {
        let (LockRule::Delay { ticks, restarts }, Some(_)) = (self.rules.lock_rule, self.piece()) else {
            return false;
        };
        !self.mode.waits_for_drop && self.lock_counter.tick(self.is_resting(), ticks, restarts)
    }

    pub(super) fn is_resting(&self) -> bool {
        self.piece().is_some_and(|piece| self.board.try_move(piece, Point::DOWN).is_none())
    }

    /// As one move, takes the piece sideways for as long as it rests. False if it cannot move.
    pub(super) fn slide_to_an_edge(&mut self, step: Point) -> bool {
        let Some(mut piece) = self.piece().and_then(|piece| self.board.try_move(piece, step)) else {
            return false;
        };
        while let (None, Some(moved)) =
            (self.board.try_move(piece, Point::DOWN), self.board.try_move(piece, step))
        {
            piece = moved;
        }
        self.lock_counter.restart(false);
        self.place(piece, Spin::None);
        true
    }

    /// Takes the piece one row down. False if there is no room.
    pub(super) fn fall(&mut self) -> bool {
        let Some(lower) = self.piece().and_then(|piece| self.board.try_move(piece, Point::DOWN)) else {
            return false;
        };
        self.place(lower, Spin::None);
        true
    }

    pub(super) fn place(&mut self, piece: Piece, spin: Spin) {
        (self.phase, self.spin) = (Phase::Falling(piece), spin);
        self.lock_counter.follow(&piece);
    }

    /// Does at once what a key asks for, as far as the rules and the board allow.
    pub fn perform(&mut self, action: Action) {
        let Some(piece) = self.piece().filter(|_| self.rules.allows(action)) else { return };
        match action {
            Action::HardDrop => {
                while self.fall() {
                    self.earn(self.rules.scoring.hard_drop.into());
                }
                self.lock();
            }
            Action::Hold if self.has_used_hold => {}
            Action::Hold => {
                let next = match self.hold.replace(piece.kind) {
                    Some(kind) => self.rules.spawn_piece(kind),
                    None => self.queue.take_next(),
                };
                self.start(next);
                self.has_used_hold = true;
            }
            _ => {
                let Some((moved, spin)) = self.rules.apply_action(&self.board, piece, action) else { return };
                let rows = moved.position.y - piece.position.y;
                if action.direction() == Some(Point::DOWN) {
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

    /// All of a lock at once. Gates that spread it over several ticks take these steps themselves.
    pub(super) fn lock(&mut self) {
        let Some(rows) = self.freeze() else { return };
        self.board.empty_rows(rows);
        self.score_clear();
        self.count_rows(rows);
        self.end_if_goal_is_reached();
        if rows.count() == 0 || self.rules.clear_ticks == 0 {
            self.finish_lock();
        }
    }

    /// Makes the piece part of the stack, and gives the rows that are then full.
    pub(super) fn freeze(&mut self) -> Option<RowSet> {
        let piece = self.piece()?;
        let in_the_open = self.board.is_unobstructed(&piece);
        self.board.add_piece(&piece, self.rules.hidden_rows);
        let rows = self.board.full_rows();
        let is_perfect = self.board.stack().iter().all(|row| !row.contains(&None) || *row == EMPTY_ROW);
        let mut clear = self.rules.score_lock(&mut self.streak, rows.count(), self.spin, is_perfect);
        if self.mode.is_versus() {
            clear.attack = self.rules.attack.rows_sent_in_versus(&clear);
        }
        self.pieces_locked += 1;
        (self.has_used_hold, self.last_locked) =
            (false, Some(LockedPiece { piece, clear, was_unobstructed: in_the_open }));
        self.phase = Phase::BetweenPieces { rows, ticks_left: self.rules.clear_ticks };
        Some(rows)
    }

    /// Gives the last lock its attack, and its points at the present level.
    pub(super) fn score_clear(&mut self) {
        let Some(LockedPiece { clear, .. }) = self.last_locked else { return };
        self.earn(u64::from(clear.points) * u64::from(self.level() + 1 - self.rules.first_level));
        self.attack += clear.attack;
        self.garbage_sent += self.incoming_garbage.cancel(clear.attack);
    }

    pub(super) fn count_rows(&mut self, rows: RowSet) {
        self.lines += rows.count();
        self.dig.count(rows);
    }

    /// Brings the next piece. After a lock that cleared nothing, waiting garbage rises first.
    pub(super) fn finish_lock(&mut self) {
        let (Some(LockedPiece { piece, clear, .. }), false) = (self.last_locked, self.is_over()) else {
            return;
        };
        if clear.lines > 0 {
            return self.next_piece();
        }
        if self.rules.hidden_rows > 0 && piece.bounds().bottom < 0 {
            return self.top_out(None);
        }
        let had_room = self.incoming_garbage.rise(&mut self.board, self.rules.hidden_rows);
        if had_room { self.next_piece() } else { self.top_out(None) }
    }

    fn close_rows(&mut self) {
        if let Phase::BetweenPieces { rows, .. } = self.phase {
            self.board.remove_rows(rows);
        }
    }

    fn next_piece(&mut self) {
        self.close_rows();
        self.dig.refill(&mut self.board);
        let piece = self.queue.take_next();
        self.start(piece);
    }

    fn start(&mut self, piece: Piece) {
        (self.fall_counter, self.lock_counter) = (0, LockCounter::NEW);
        if !self.board.fits(&piece) && !self.rules.can_spawn_blocked {
            return self.top_out(Some(piece));
        }
        self.pieces_spawned += 1;
        self.place(piece, Spin::None);
        if self.rules.drops_on_spawn {
            self.fall();
        }
    }

    /// `blocked` is the piece that had no room to start.
    pub(super) fn top_out(&mut self, blocked: Option<Piece>) {
        self.phase = Phase::Lost;
        if self.mode.is_sandbox {
            self.board = Board::new(&[]);
            let piece = blocked.unwrap_or_else(|| self.queue.take_next());
            self.start(piece);
        }
    }

    fn win(&mut self) {
        self.close_rows();
        self.phase = Phase::Won;
    }
}
