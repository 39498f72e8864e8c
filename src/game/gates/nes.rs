//! Keys are read once a frame, as the console reads its pad, and a lock takes many frames.

use crate::game::Action::{self, Left, Right, RotateCcw, RotateCw, SoftDrop};
use crate::game::rotation::PIVOT_CELL;
use crate::game::{Board, Game, HEIGHT, Input, Phase, Piece, RowSet, Rules, Spin, WIDTH};

const REPEAT_FRAMES: u32 = 6;
const FIRST_PIECE_WAIT: u32 = 96;
const SOFT_DROP_FRAMES: u32 = 2;
/// Of moves, and of turns. More would still be moving the piece long after a key that repeats quickly has come up.
const MOST_WAITING_TAPS: usize = 10;
const MOST_TAPPED_ROWS: u32 = 3;

/// Each step of a wipe takes the two middle columns that are left.
const WIPE_STEPS: u32 = WIDTH as u32 / 2;
const WIPE_PITCH: u32 = 4;
/// The least that a wipe adds to the entry delay, up to its last step.
const SHORTEST_WIPE: u32 = 12;
/// From the points to the next piece.
const AFTER_A_LOCK: u32 = 4;
const AFTER_A_WIPE: u32 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Buttons(u16);

impl Buttons {
    fn has(self, key: Action) -> bool {
        self.0 >> key as u16 & 1 == 1
    }

    fn set(&mut self, key: Action, is_in: bool) {
        self.0 = self.0 & !(1 << key as u16) | u16::from(is_in) << key as u16;
    }
}

/// What a frame of control makes of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameResult {
    pub piece: Piece,
    pub locks: bool,
}

/// The keys, and the counters that they and gravity run. The engine plans with a copy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Controller {
    /// Pressed and not released, whether a frame has read them yet or not.
    unreleased: Buttons,
    /// Pressed since the last frame. They count for the next even if they are up again.
    pressed: Buttons,
    /// Moves and turns that have not had their frame yet, oldest first.
    taps: Vec<Action>,
    /// The rows for which taps of Down still hold it.
    tapped_rows: u32,
    /// As the last frame read them.
    sampled: Buttons,
    /// Towards the next step of a held move. It outlasts a release, and a piece.
    pub das_charge: u32,
    /// The frames for which the first piece of a game still hangs.
    wait: u32,
    fall: u32,
    /// Counts from 1 towards the next row of a soft drop; 0 while there is none.
    soft: u32,
    /// The steps of this soft drop, with the one that is blocked.
    pushed: u32,
    /// The piece has locked on top of a block, which the console notices a frame later.
    is_doomed: bool,
}

impl Controller {
    pub const FULL_DAS_CHARGE: u32 = 16;
    /// What a held move leaves after each step but its first.
    pub const DAS_CHARGE_AFTER_REPEAT: u32 = Controller::FULL_DAS_CHARGE - REPEAT_FRAMES;

    /// As a new piece finds it, with a move held since before it came.
    pub fn with_key_held(key: Action, charge: u32) -> Controller {
        let mut held = Buttons::default();
        held.set(key, true);
        Controller { unreleased: held, sampled: held, das_charge: charge, ..Controller::default() }
    }

    pub fn is_down(&self, key: Action) -> bool {
        self.unreleased.has(key)
    }

    /// If so, it must be up for a frame before a press is new.
    pub fn was_down_last_frame(&self, key: Action) -> bool {
        self.sampled.has(key)
    }

    pub fn is_soft_dropping(&self) -> bool {
        self.soft > 0
    }

    pub fn handle_input(&mut self, input: Input) {
        match input {
            Input::Release(key) => self.unreleased.set(key, false),
            Input::Tap(SoftDrop) => self.tapped_rows = MOST_TAPPED_ROWS.min(self.tapped_rows + 1),
            Input::Tap(key) => {
                let alike =
                    self.taps.iter().filter(|tap| tap.rotation().is_some() == key.rotation().is_some());
                if alike.count() < MOST_WAITING_TAPS {
                    self.taps.push(key);
                }
                self.tapped_rows = 0;
            }
            Input::Press(key) => {
                self.unreleased.set(key, true);
                self.pressed.set(key, true);
                self.tapped_rows = 0;
            }
        }
    }

    /// Reads the keys for a frame, and gives those that were up on the frame before.
    fn read(&mut self) -> Buttons {
        let before = self.sampled;
        self.sampled = Buttons(self.unreleased.0 | std::mem::take(&mut self.pressed).0);
        for rivals in [[Left, Right], [RotateCw, RotateCcw]] {
            if let Some(next) = self.taps.iter().position(|tap| rivals.contains(tap))
                && !before.has(self.taps[next])
            {
                self.sampled.set(self.taps.remove(next), true);
            }
        }
        // A tapped drop begins after the taps before it, or it would keep them from moving the piece.
        let may_begin = !before.has(SoftDrop) && self.taps.is_empty() && self.direction().is_none();
        if self.tapped_rows > 0 && (self.soft > 0 || may_begin) {
            self.sampled.set(SoftDrop, true);
        }
        Buttons(self.sampled.0 & !before.0)
    }

    /// Between two pieces keys are read, and do nothing.
    fn idle(&mut self) {
        self.tapped_rows = 0;
        self.read();
    }

    /// Right wins if both are held.
    fn direction(&self) -> Option<Action> {
        [Right, Left].into_iter().find(|&key| self.sampled.has(key))
    }

    /// One frame of a falling piece: it shifts, turns and drops. With no `frames_a_row` there is no gravity.
    pub fn run_frame(
        &mut self,
        rules: &Rules,
        board: &Board,
        mut piece: Piece,
        frames_a_row: Option<u32>,
    ) -> FrameResult {
        if self.is_doomed {
            return FrameResult { piece, locks: true };
        }
        let (new, moved) =
            (self.read(), |piece: Piece, key: Action| Some(rules.apply_action(board, piece, key)?.0));
        self.fall += 1;
        if let Some(direction) = self.shift_due(new) {
            match moved(piece, direction) {
                Some(shifted) => piece = shifted,
                None => self.das_charge = Controller::FULL_DAS_CHARGE,
            }
        }
        if let Some(turn) = [RotateCw, RotateCcw].into_iter().find(|&turn| new.has(turn)) {
            piece = moved(piece, turn).unwrap_or(piece);
        }
        if self.wait > 0 && !new.has(SoftDrop) {
            self.wait -= 1;
            return FrameResult { piece, locks: false };
        }
        self.wait = 0;
        if !self.is_soft_drop_due(new) && frames_a_row.is_none_or(|frames| self.fall < frames) {
            return FrameResult { piece, locks: false };
        }
        self.fall = 0;
        let lower = moved(piece, SoftDrop);
        self.is_doomed = lower.is_none() && !board.fits(&piece);
        FrameResult { piece: lower.unwrap_or(piece), locks: lower.is_none() }
    }

    fn shift_due(&mut self, new: Buttons) -> Option<Action> {
        let direction = self.direction().filter(|_| !self.sampled.has(SoftDrop))?;
        if new.has(Left) || new.has(Right) {
            self.das_charge = 0;
        } else if self.das_charge + 1 >= Controller::FULL_DAS_CHARGE {
            self.das_charge = Controller::DAS_CHARGE_AFTER_REPEAT;
        } else {
            self.das_charge += 1;
            return None;
        }
        Some(direction)
    }

    fn is_soft_drop_due(&mut self, new: Buttons) -> bool {
        let asks_to_drop = self.sampled.has(SoftDrop) && self.direction().is_none();
        match self.soft {
            0 => self.soft = u32::from(asks_to_drop && new.has(SoftDrop)),
            _ if !asks_to_drop => (self.soft, self.pushed) = (0, 0),
            SOFT_DROP_FRAMES => {
                (self.soft, self.pushed) = (1, self.pushed + 1);
                self.tapped_rows = self.tapped_rows.saturating_sub(1);
                return true;
            }
            _ => self.soft += 1,
        }
        false
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NesGates {
    pub pad: Controller,
    frame_offset: u32,
}

impl NesGates {
    pub fn new(frame_offset: u32) -> NesGates {
        NesGates { pad: Controller { wait: FIRST_PIECE_WAIT, ..Controller::default() }, frame_offset }
    }

    pub fn tick(&mut self, game: &mut Game) {
        match game.phase {
            Phase::Falling(_) if self.pad.is_doomed => {
                self.pad.idle();
                (self.pad.is_doomed, self.pad.soft, self.pad.pushed) = (false, 0, 0);
                game.top_out(None);
            }
            Phase::Falling(piece) => {
                let FrameResult { piece, locks } =
                    self.pad.run_frame(game.rules, &game.board, piece, game.ticks_per_row());
                game.place(piece, Spin::None);
                if locks && !self.pad.is_doomed {
                    self.lock(game, piece);
                }
            }
            Phase::BetweenPieces { rows, ticks_left } => self.count_delay(game, rows, ticks_left - 1),
            Phase::Lost | Phase::Won => {}
        }
        // A piece that has locked within a game's time counts, though its points were to come later.
        if let Phase::BetweenPieces { rows, ticks_left } = game.phase
            && game.remaining_to_goal() == Some(0)
            && ticks_left > frames_after_points(rows)
        {
            self.score(game, rows);
        }
    }

    fn lock(&mut self, game: &mut Game, piece: Piece) {
        let Some(rows) = game.freeze() else { return };
        self.pad.taps.clear();
        let mut ticks_left = entry_delay(piece);
        if rows.count() > 0 {
            // A wipe steps on the frames that the console counts as 1, 5, 9 and so on.
            let now = game.ticks + self.frame_offset;
            let last_step = (now + ticks_left + SHORTEST_WIPE - 1).next_multiple_of(WIPE_PITCH) + 1;
            ticks_left = last_step - now + AFTER_A_WIPE;
        }
        game.phase = Phase::BetweenPieces { rows, ticks_left };
    }

    fn count_delay(&mut self, game: &mut Game, rows: RowSet, ticks_left: u32) {
        self.pad.idle();
        game.phase = Phase::BetweenPieces { rows, ticks_left };
        let standing = ticks_left.saturating_sub(AFTER_A_WIPE).div_ceil(WIPE_PITCH).min(WIPE_STEPS) as usize;
        game.board.empty_columns(rows, standing..WIDTH as usize - standing);
        if ticks_left == frames_after_points(rows) {
            self.score(game, rows);
        } else if ticks_left == 0 {
            (self.pad.fall, self.pad.soft) = (0, 0);
            game.finish_lock();
        }
    }

    /// The rows are counted first, since they score at the level that they bring.
    fn score(&mut self, game: &mut Game, rows: RowSet) {
        let soft_dropped = std::mem::take(&mut self.pad.pushed).saturating_sub(1);
        game.score = with_pushdown(game.score, soft_dropped);
        game.count_rows(rows);
        game.score_clear();
    }
}

fn frames_after_points(rows: RowSet) -> u32 {
    if rows.count() > 0 { AFTER_A_WIPE } else { AFTER_A_LOCK }
}

/// 10 frames in the lowest two rows, and 2 more for each four rows above them, up to 18.
fn entry_delay(piece: Piece) -> u32 {
    let height = (HEIGHT - 1 - piece.position.y - PIVOT_CELL.y) as u32;
    10 + 2 * ((height + 2) / 4).min(4)
}

/// The console adds the rows of a soft drop to its decimal digits as if they were binary, and mends that badly.
fn with_pushdown(score: u64, rows: u32) -> u64 {
    let units = score % 10 + u64::from(rows);
    let low = score % 100 / 10 * 10 + if units >= 16 { units - 6 } else { units };
    score / 100 * 100 + if low >= 100 { low / 10 * 10 } else { low }
}
