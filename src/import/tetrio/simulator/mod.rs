//! Plays one player's game as TETR.IO does, frame by frame, and writes down each step.
//!
//! A key event has a *subframe*, the fraction of its frame that had passed. Before the key acts, the time up
//! to that moment passes: first for the held move keys, and then for gravity and the lock delay.
//!
//! This file runs the clock. The rules are in [`keys`], [`falling`], [`locking`] and [`spawning`].

mod falling;
mod keys;
mod locking;
mod spawning;

use jiff::Timestamp;

use super::attack::{AttackCalculator, MiniQuad, Streak};
use super::ending::Ending;
use super::events::{Event, IncomingAttack, TimedEvent};
use super::falling_piece::FallingPiece;
use super::garbage::Garbage;
use super::gravity::Gravity;
use super::options::Options;
use super::shift::AutoShift;
use super::{FRAMES_PER_SECOND, frames_to_time, random};
use crate::game::garbage::MAX_WAITING_ROWS;
use crate::game::imported::{ImpossibleStep, Step};
use crate::game::{Action, Board};
use crate::import::ImportError;
use crate::import::game_log::{GameLog, PlayedGame};
use crate::import::piece_supply::PieceSupply;

/// What decides how a game plays, besides its options and its events.
#[derive(Clone, Copy)]
pub struct Conditions {
    /// The date of the game, on which some rules of garbage depend. Without one, the latest rules apply.
    pub date: Option<Timestamp>,
    pub is_match: bool,
    pub allows_180: bool,
    pub mini_quad: MiniQuad,
}

/// The totals of the playback so far.
#[derive(Default)]
pub struct PlayedTotals {
    pub pieces: u32,
    pub lines: u32,
    /// The number of rows of garbage that were cleared.
    pub garbage_rows: u32,
    pub attack: u32,
    pub score: u32,
    /// The number of mini spins that cleared four lines.
    pub mini_quads: u32,
}

pub struct Simulator<'a> {
    options: &'a Options,
    conditions: Conditions,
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

    /// The limit that the game has exceeded, which also ends it.
    exceeded_limit: Option<ImportError>,

    log: GameLog,
    /// The gravity that the log last stated, in microseconds per row.
    logged_gravity: Option<u32>,
}

impl<'a> Simulator<'a> {
    pub fn new(options: &'a Options, conditions: Conditions) -> Simulator<'a> {
        Simulator {
            options,
            conditions,
            board: Board::new(&[]),
            totals: PlayedTotals::default(),
            pieces: PieceSupply::new(random::bags(options.seed, options.avoids_szo_start)),
            falling: None,
            gravity: Gravity::new(&options.movement),
            garbage: Garbage::new(&options.garbage, options.seed, conditions.date),
            attack: AttackCalculator {
                options: &options.attack,
                multiplier: options.attack.multiplier,
                mini_quad: conditions.mini_quad,
            },
            streak: Streak::NONE,
            frame: 0,
            subframe: 0.0,
            auto_shift: AutoShift::new(options.handling),
            held_keys: Vec::new(),
            is_against_wall: false,
            safe_lock_counter: 0,
            exceeded_limit: None,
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
        }
        self.run_until_frame(ending.frame);
        // The file does not say how much of its last frame was played. A piece can have locked in the rest.
        if self.totals.pieces < ending.totals.pieces {
            self.run_until_frame(ending.frame + 1);
        }
        self.exceeded_limit.take().map_or(Ok(()), Err)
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
            if self.is_against_wall {
                break;
            }
        }
        self.fall(frames);
        self.log_position();
    }

    fn log_position(&mut self) {
        if let Some(falling) = &self.falling {
            self.log.add_move(&falling.as_shown(&self.board));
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
