//! Plays one player's game as TETR.IO does, frame by frame, and writes down each step.
//!
//! A key event has a *subframe*, the fraction of its frame that had passed. Before the key acts, the time up
//! to that moment passes: first for the held move keys, and then for gravity and the lock delay.

use jiff::Timestamp;

use super::attack::{AttackCalculator, MiniQuad, Streak};
use super::ending::Ending;
use super::events::{Event, IncomingAttack, KeyEvent, TimedEvent};
use super::falling_piece::FallingPiece;
use super::garbage::Garbage;
use super::gravity::Gravity;
use super::options::{INSTANT_SOFT_DROP, InitialKey, Objective, Options};
use super::shift::{AutoShift, Direction};
use super::{FRAMES_PER_SECOND, frames_to_time, random, score};
use crate::game::garbage::MAX_WAITING_ROWS;
use crate::game::imported::{ImpossibleStep, LockStep, PiecePosition, Step};
use crate::game::rotation::Rotation;
use crate::game::{Action, BUFFER_ROWS, Board, Input, LockFacts, PieceKind};
use crate::import::ImportError;
use crate::import::game_log::{GameLog, PlayedGame};
use crate::import::limits::MAX_PIECES;
use crate::import::piece_supply::PieceSupply;

/// Above this many rows per frame, a piece is on the stack at all times. Players call that 20G.
const INSTANT_GRAVITY: f64 = 20.0;
/// The rows per frame of an instant soft drop.
const INSTANT_SOFT_DROP_SPEED: f64 = 400.0;
/// The least distance of a soft drop in any span of time, as a multiple of the soft drop factor.
const MIN_SOFT_DROP_ROWS: f64 = 0.05;
/// The extra rows per frame that a piece falls for each rotation beyond those that are free.
const STALLING_PENALTY_SPEED: f64 = 0.5;
/// After a piece has locked by itself, hard drops are ignored until time has passed this many times.
const SAFE_LOCK_COUNT: u32 = 7;

/// The totals of the playback so far.
#[derive(Default)]
pub struct PlayedTotals {
    pub pieces: u32,
    pub lines: u32,
    /// The number of rows of garbage that were cleared.
    pub garbage_rows: u32,
    pub attack: u32,
    pub score: u32,
}

/// Whether a piece was hard-dropped, or locked because its lock delay ran out.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LockCause {
    HardDrop,
    Delay,
}

pub struct Simulator<'a> {
    options: &'a Options,
    is_match: bool,
    pub board: Board,
    pub totals: PlayedTotals,
    pieces: PieceSupply,
    /// The falling piece, or `None` once the game is over.
    falling: Option<FallingPiece>,
    gravity: Gravity<'a>,
    garbage: Garbage<'a>,
    attack: AttackCalculator<'a>,
    streak: Streak,

    /// The number of frames that have passed, and the fraction of the next one.
    frame: u32,
    subframe: f64,

    auto_shift: AutoShift,
    /// The keys that are down, apart from the move keys.
    held_keys: Vec<Action>,
    /// Whether the last sideways step was blocked.
    is_against_wall: bool,
    safe_lock_counter: u32,

    log: GameLog,
    /// The gravity that the log last stated, in microseconds per row.
    logged_gravity: Option<u32>,
}

/// Playing the events.
impl<'a> Simulator<'a> {
    pub fn new(
        options: &'a Options,
        date: Option<Timestamp>,
        is_match: bool,
        mini_quad: MiniQuad,
    ) -> Simulator<'a> {
        Simulator {
            options,
            is_match,
            board: Board::new(&[]),
            totals: PlayedTotals::default(),
            pieces: PieceSupply::new(random::bags(options.seed, options.avoids_szo_start)),
            falling: None,
            gravity: Gravity::new(&options.movement),
            garbage: Garbage::new(&options.garbage, options.seed, date),
            attack: AttackCalculator {
                options: &options.attack,
                multiplier: options.attack.multiplier,
                mini_quad,
            },
            streak: Streak::NONE,
            frame: 0,
            subframe: 0.0,
            auto_shift: AutoShift::new(options.handling),
            held_keys: Vec::new(),
            is_against_wall: false,
            safe_lock_counter: 0,
            log: GameLog::default(),
            logged_gravity: None,
        }
    }

    /// Plays the whole game.
    pub fn play(&mut self, events: &[TimedEvent], ending: &Ending) -> Result<(), ImportError> {
        if self.gravity.level > 1 {
            self.log.add_step(Step::Level(self.gravity.level));
        }
        self.spawn_next_piece();
        for timed in events {
            self.run_until_frame(timed.frame);
            if self.falling.is_none() {
                break;
            }
            match &timed.event {
                Event::Key(key) => self.handle_key(key),
                Event::Attack(attack) => self.receive_attack(*attack)?,
                Event::Confirmation { id } => self.garbage.confirm(*id, timed.frame),
            }
            if self.totals.pieces > MAX_PIECES {
                return Err(ImportError::TooManyPieces);
            }
        }
        self.run_until_frame(ending.frame);
        // The file does not say how much of its last frame was played. A piece can have locked in the rest.
        if self.totals.pieces < ending.totals.pieces {
            self.run_until_frame(ending.frame + 1);
        }
        Ok(())
    }

    pub fn into_played_game(mut self, ending: &Ending) -> PlayedGame {
        if let Some(score) = ending.totals.score {
            self.log.add_step(Step::Score(score as u32));
        }
        PlayedGame {
            events: self.log.finish(ending.length, ending.has_won),
            pieces: self.pieces.into_pieces(),
            length: ending.length,
            handling: self.options.handling.to_repeat_timing(),
        }
    }

    fn run_until_frame(&mut self, frame: u32) {
        while self.frame < frame && self.falling.is_some() {
            let rest_of_frame = 1.0 - self.subframe;
            self.frame += 1;
            self.subframe = 0.0;
            self.pass_time(rest_of_frame);

            self.gravity.end_frame(self.frame);
            if f64::from(self.frame) > self.options.attack.multiplier_margin {
                self.attack.multiplier += self.options.attack.multiplier_increase / FRAMES_PER_SECOND;
            }
        }
    }

    /// Lets the held keys and gravity act for the span of time that ends at the current frame and subframe.
    fn pass_time(&mut self, frames: f64) {
        self.log.set_time(frames_to_time(f64::from(self.frame) + self.subframe));
        for _ in 0..self.auto_shift.advance(frames) {
            self.step(self.auto_shift.active);
        }
        self.fall(frames);
        self.log_position();
    }

    fn log_position(&mut self) {
        if let Some(falling) = &self.falling {
            self.log.add_move(&falling.piece);
        }
    }

    fn receive_attack(&mut self, attack: IncomingAttack) -> Result<(), ImportError> {
        let mut rows = self.garbage.receive(attack);
        if self.garbage.waiting_rows() > MAX_WAITING_ROWS {
            return Err(ImpossibleStep::TooMuchGarbage.into());
        }
        while rows > 0 {
            let rows_in_step = u8::try_from(rows).unwrap_or(u8::MAX);
            self.log.add_step(Step::Incoming(rows_in_step));
            rows -= u32::from(rows_in_step);
        }
        Ok(())
    }
}

/// Handling the keys.
impl Simulator<'_> {
    fn handle_key(&mut self, key: &KeyEvent) {
        if key.subframe > self.subframe {
            let frames = key.subframe - self.subframe;
            self.subframe = key.subframe;
            self.pass_time(frames);
        }
        let Some(action) = key.action else { return };
        if self.falling.is_none() {
            return;
        }
        self.log.add_key(if key.is_down { Input::Press(action) } else { Input::Release(action) });

        let direction = match action {
            Action::Left => Some(Direction::Left),
            Action::Right => Some(Direction::Right),
            _ => None,
        };
        match direction {
            Some(direction) if key.is_down => {
                self.auto_shift.press(direction, key.was_held_at_start);
                self.step(direction);
            }
            Some(direction) => self.auto_shift.release(direction),
            None => self.handle_other_key(action, key.is_down),
        }
        self.log_position();
    }

    fn handle_other_key(&mut self, action: Action, is_down: bool) {
        self.held_keys.retain(|&held| held != action);
        if !is_down {
            return;
        }
        self.held_keys.push(action);
        if let Some(rotation) = action.rotation() {
            self.rotate(rotation);
        } else if action == Action::Hold {
            self.hold();
        } else if action == Action::HardDrop {
            self.hard_drop();
        }
    }

    fn is_soft_dropping(&self) -> bool {
        self.held_keys.contains(&Action::SoftDrop)
    }

    /// Returns whether the piece drops to the stack after each step, and as it spawns.
    fn is_at_20g(&self) -> bool {
        let handling = self.options.handling;
        let gravity = self.gravity.rows_per_frame;
        let is_soft_drop_instant = handling.soft_drop_factor == INSTANT_SOFT_DROP
            || gravity * handling.soft_drop_factor > INSTANT_GRAVITY;
        let is_by_soft_drop = self.is_soft_dropping() && handling.prefers_soft_drop && is_soft_drop_instant;
        is_by_soft_drop || (gravity > INSTANT_GRAVITY && self.options.movement.has_instant_gravity)
    }

    fn step(&mut self, direction: Direction) {
        let is_at_20g = self.is_at_20g();
        if let Some(falling) = &mut self.falling {
            self.is_against_wall = !falling.step(&self.board, direction.offset(), is_at_20g);
        }
    }

    fn rotate(&mut self, rotation: Rotation) {
        let is_allowed = rotation != Rotation::By180 || self.options.allows_180;
        if is_allowed
            && let Some(falling) = &mut self.falling
            && falling.rotate(&self.board, self.options.rules, rotation)
            && self.is_against_wall
        {
            self.auto_shift.cut();
        }
    }

    /// Swaps the piece with the one in hold. Returns `false` if hold has already been used in this move.
    fn hold(&mut self) -> bool {
        let Some(falling) = &self.falling else { return false };
        let Some(other_kind) = self.pieces.swap_with_hold(falling.piece.kind) else { return false };
        self.spawn(other_kind, Step::Hold);
        true
    }

    fn hard_drop(&mut self) {
        if self.safe_lock_counter > 0 {
            return;
        }
        let Some(falling) = &mut self.falling else { return };
        let rows = falling.drop_to_floor(&self.board);
        self.add_points(rows * score::HARD_DROP_POINTS_PER_ROW);
        self.lock(LockCause::HardDrop);
    }
}

/// Gravity, locking and spawning.
impl Simulator<'_> {
    /// Returns the rows that the piece would fall in this time if nothing were in its way.
    fn fall_distance(&self, falling: &FallingPiece, frames: f64) -> f64 {
        let factor = self.options.handling.soft_drop_factor;
        let by_gravity = self.gravity.rows_per_frame * frames;
        let distance = if falling.is_out_of_resets() && falling.is_resting(&self.board) {
            INSTANT_GRAVITY
        } else if !self.is_soft_dropping() {
            by_gravity
        } else if factor == INSTANT_SOFT_DROP {
            INSTANT_SOFT_DROP_SPEED * frames
        } else {
            (by_gravity * factor).max(MIN_SOFT_DROP_ROWS * factor)
        };
        distance + STALLING_PENALTY_SPEED * frames * f64::from(falling.excess_rotations())
    }

    fn fall(&mut self, frames: f64) {
        self.safe_lock_counter = self.safe_lock_counter.saturating_sub(1);
        let Some(mut falling) = self.falling.take() else { return };
        let row_before = falling.piece.position.y;

        let mut distance = self.fall_distance(&falling, frames);
        let mut must_lock = false;
        while distance > 0.0 {
            let rows = distance.min(1.0);
            distance -= rows;
            if !falling.descend(&self.board, rows) {
                falling.lock_timer += frames;
                must_lock =
                    falling.lock_timer > self.options.movement.lock_time || falling.is_out_of_resets();
                break;
            }
        }

        if self.is_soft_dropping() {
            self.add_points((falling.piece.position.y - row_before) as u32 * score::SOFT_DROP_POINTS_PER_ROW);
        }
        self.falling = Some(falling);
        if must_lock {
            if self.options.handling.has_safe_lock {
                self.safe_lock_counter = SAFE_LOCK_COUNT;
            }
            self.log_position();
            self.lock(LockCause::Delay);
        }
    }

    fn add_points(&mut self, points: u32) {
        self.totals.score = self.totals.score.saturating_add(points);
    }

    fn lock(&mut self, cause: LockCause) {
        let Some(FallingPiece { piece, spin, .. }) = self.falling.take() else { return };
        self.board.add_piece(&piece, BUFFER_ROWS);
        let garbage_rows = self.board.count_full_garbage_rows();
        let lines = self.board.clear_full_rows().count();
        let empties_board = self.board.stack().is_empty();
        let lock =
            LockFacts { kind: piece.kind, lines, spin, empties_board, clears_garbage: garbage_rows > 0 };
        self.totals.pieces += 1;
        self.totals.lines += lines;
        self.totals.garbage_rows += garbage_rows;

        let streak_before = self.streak;
        self.streak = streak_before.after(&lock, &self.options.attack);
        let mut step =
            LockStep { position: PiecePosition::of(&piece), spin, attack: None, cancelled_rows: 0 };
        if self.is_match && lines > 0 {
            self.send_attacks(&lock, streak_before, &mut step);
        }
        self.log.add_step(Step::Lock(step));
        self.score_lock(&lock);

        let has_reached_objective =
            matches!(self.options.objective, Objective::Lines(goal) if self.totals.lines >= goal);
        if has_reached_objective && !self.is_match {
            return;
        }
        if lines == 0 {
            self.raise_garbage(cause);
        }
        self.spawn_next_piece();
    }

    /// Cancels garbage with the attacks of a line clear, sends the rest, and notes both in the `step`.
    fn send_attacks(&mut self, lock: &LockFacts, streak_before: Streak, step: &mut LockStep) {
        let waiting_before = self.garbage.waiting_rows();
        let mut total_rows: u32 = 0;
        for rows in self.attack.attacks(lock, streak_before, self.streak, &mut self.garbage.generator) {
            self.garbage.attack(rows, self.totals.pieces);
            total_rows = total_rows.saturating_add(rows);
        }
        self.totals.attack = self.totals.attack.saturating_add(total_rows);
        step.attack = Some(total_rows.try_into().unwrap_or(u8::MAX));
        step.cancelled_rows = (waiting_before - self.garbage.waiting_rows()).try_into().unwrap_or(u8::MAX);
    }

    fn score_lock(&mut self, lock: &LockFacts) {
        let level_before = self.gravity.level;
        self.gravity.add_lines(lock.lines);
        // A clear that raises the level is scored at the new level.
        self.add_points(score::points(lock, self.streak).saturating_mul(self.gravity.level.into()));
        self.log.add_step(Step::Score(self.totals.score));
        if self.gravity.level != level_before {
            self.log.add_step(Step::Level(self.gravity.level));
        }
    }

    fn raise_garbage(&mut self, cause: LockCause) {
        let frame = match cause {
            LockCause::HardDrop => f64::from(self.frame),
            LockCause::Delay => f64::from(self.frame) - 1.0,
        };
        for hole_column in self.garbage.take_rising_rows(frame) {
            self.board.push_garbage_row(hole_column);
            self.log.add_step(Step::Rise { hole_column: hole_column as u8 });
        }
    }

    fn spawn_next_piece(&mut self) {
        let microseconds_per_row = self.gravity.microseconds_per_row();
        if self.logged_gravity.replace(microseconds_per_row) != Some(microseconds_per_row) {
            self.log.add_step(Step::Gravity { microseconds_per_row });
        }
        let kind = self.pieces.take_next();
        self.spawn(kind, Step::Spawn);
    }

    /// Spawns a piece, and logs it with `to_step`. If it has no room, the game is over.
    fn spawn(&mut self, kind: PieceKind, to_step: fn(PiecePosition) -> Step) {
        if self.is_against_wall {
            self.auto_shift.cut();
        }
        self.is_against_wall = false;

        let mut falling = FallingPiece::new(kind, self.options.rules, self.options.movement.lock_resets);
        let has_just_cleared = self.streak.combo >= 0;
        if has_just_cleared && self.options.movement.has_clutch {
            falling.raise_until_it_fits(&self.board);
        }
        if !self.board.fits(&falling.piece) {
            self.falling = None;
            return;
        }
        self.log.add_step(to_step(PiecePosition::of(&falling.piece)));
        self.falling = Some(falling);

        let holds_at_once =
            self.options.handling.initial_hold == InitialKey::Hold && self.held_keys.contains(&Action::Hold);
        // A hold spawns the other piece, and the rest of this function then runs for that one.
        if holds_at_once && self.hold() {
            return;
        }
        if self.options.handling.initial_rotation == InitialKey::Hold
            && let Some(rotation) = self.sum_of_held_rotations()
        {
            self.rotate(rotation);
        }
        if self.is_at_20g()
            && let Some(falling) = &mut self.falling
        {
            falling.drop_to_floor(&self.board);
        }
    }

    /// Returns the rotation that all the rotate keys which are down make together, if they make any.
    fn sum_of_held_rotations(&self) -> Option<Rotation> {
        let rotations = self.held_keys.iter().filter_map(|action| action.rotation());
        let quarter_rotations: u8 = rotations.map(|rotation| rotation as u8).sum();
        let all_rotations = [Rotation::Clockwise, Rotation::By180, Rotation::CounterClockwise];
        all_rotations.into_iter().find(|&rotation| rotation as u8 == quarter_rotations % 4)
    }
}
