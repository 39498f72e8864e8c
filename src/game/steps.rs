//! The steps that change a [`Game`]. They do not decide when they are taken. That is the job of the
//! [`Gates`](super::Gates), the timers that let gravity and the keys act on certain ticks.
//!
//! An imported game is instead told what happens to it, as [`imported`](super::imported) describes.
//!
//! Every piece goes through the same cycle:
//!
//! ```text
//!   spawn --> move, rotate and fall --> lock --> clear lines, or let garbage rise --> spawn
//! ```
//!
//! *Garbage* is grey rows that an opponent has sent. To *top out* is to lose because the stack has reached
//! the top.

use super::lock::{LockCounter, LockRule};
use super::{Action, BUFFER_ROWS, Board, Game, LockFacts, LockedPiece, Phase, Piece, Point, RowSet, Spin};

/// Moving the falling piece.
impl Game {
    /// Performs an action at once, as far as the rules and the board allow it.
    pub fn perform(&mut self, action: Action) {
        if !self.rules.allows(action) {
            return;
        }
        let Some(piece) = self.piece() else { return };
        if action == Action::HardDrop {
            self.hard_drop();
        } else if action == Action::Hold {
            self.swap_with_hold(piece);
        } else {
            self.move_or_rotate(piece, action);
        }
    }

    fn hard_drop(&mut self) {
        let points_per_row = u64::from(self.rules.scoring.hard_drop);
        let mut rows_fallen = 0;
        while self.fall() {
            self.add_points(points_per_row);
            rows_fallen += 1;
        }
        self.lock();
        if let Some(locked) = &mut self.last_locked {
            locked.hard_drop_rows = rows_fallen;
        }
    }

    fn swap_with_hold(&mut self, piece: Piece) {
        if self.has_used_hold {
            return;
        }
        let next_piece = match self.hold.replace(piece.kind) {
            Some(held_kind) => self.rules.spawn_piece(held_kind),
            None => self.queue.take_next(),
        };
        self.spawn(next_piece);
        self.has_used_hold = true;
    }

    fn move_or_rotate(&mut self, piece: Piece, action: Action) {
        let Some((moved, spin)) = self.rules.apply_action(&self.board, piece, action) else { return };
        let rows_down = moved.position.y - piece.position.y;
        let is_soft_drop = action.direction() == Some(Point::DOWN);
        if is_soft_drop {
            // Gravity's wait for the next row starts again.
            self.fall_progress_nanos = 0;
            let points_per_row = u64::from(self.rules.scoring.soft_drop);
            self.add_points(points_per_row * rows_down as u64);
        } else {
            // A move or a rotation restarts the lock delay. Kicks that lift the piece are also counted, and
            // too many force it to lock, because they could otherwise keep it in the air for ever.
            if rows_down < 0 {
                self.lock_counter.count_lift();
            }
            self.lock_counter.restart();
        }
        self.set_piece(moved, spin);
    }

    /// Moves the piece down by one row. Returns `false` if it has no room, or there is no piece.
    pub(super) fn fall(&mut self) -> bool {
        let Some(piece) = self.piece() else { return false };
        let Some(lower) = self.board.try_move(piece, Point::DOWN) else { return false };
        self.set_piece(lower, Spin::None);
        true
    }

    /// Moves the piece sideways along the stack, until it is blocked or could fall. The whole slide restarts
    /// the lock delay only once. Returns `false` if it cannot move at all.
    pub(super) fn slide_until_unsupported(&mut self, direction: Point) -> bool {
        let Some(piece) = self.piece() else { return false };
        let Some(mut piece) = self.board.try_move(piece, direction) else { return false };
        while self.board.try_move(piece, Point::DOWN).is_none()
            && let Some(moved) = self.board.try_move(piece, direction)
        {
            piece = moved;
        }
        self.lock_counter.restart();
        self.set_piece(piece, Spin::None);
        true
    }

    /// Makes `piece` the falling piece. `spin` is what it would score if it locked there.
    pub(super) fn set_piece(&mut self, piece: Piece, spin: Spin) {
        self.phase = Phase::Falling(piece);
        self.spin = spin;
        // A piece that is lower than ever before gets a fresh lock delay.
        self.lock_counter.update_position(&piece);
    }

    /// Counts one tick of the lock delay, and returns whether the piece must lock now.
    pub(super) fn tick_lock_delay(&mut self) -> bool {
        if self.piece().is_none() || self.mode.locks_only_on_hard_drop {
            return false;
        }
        match self.rules.lock_rule {
            // Such a piece locks when gravity cannot move it, and has no lock delay.
            LockRule::WhenBlocked => false,
            LockRule::Delay { ticks: delay_ticks, restarts: max_restarts } => {
                self.lock_counter.tick(self.is_resting(), delay_ticks, max_restarts)
            }
        }
    }
}

/// Locking a piece, and clearing lines.
impl Game {
    /// Locks the piece where it is, and scores it. The NES rules spread the steps below over several ticks,
    /// so their gates call them one by one instead of calling this.
    pub(super) fn lock(&mut self) {
        let Some(full_rows) = self.add_piece_to_stack() else { return };
        // The emptied rows stay as a gap until `remove_cleared_rows` moves the stack down.
        self.board.erase_rows(full_rows);
        // The score comes first, so that a clear which raises the level is scored at the old level.
        self.score_last_lock();
        self.count_cleared_lines(full_rows);
        self.win_if_goal_is_reached();

        let has_clear_delay = full_rows.count() > 0 && self.rules.line_clear_delay_ticks > 0;
        if !has_clear_delay {
            self.finish_lock();
        }
    }

    /// Adds the falling piece to the stack, and records what it achieves. Returns the rows that are now full,
    /// or `None` if there is no falling piece.
    pub(super) fn add_piece_to_stack(&mut self) -> Option<RowSet> {
        let piece = self.piece()?;
        // Finesse can be judged only if the stack was not in the piece's way.
        let was_unobstructed = self.board.is_unobstructed(&piece);
        self.board.add_piece(&piece, self.rules.hidden_rows);

        let full_rows = self.board.full_rows();
        let facts = LockFacts {
            kind: piece.kind,
            lines: full_rows.count(),
            spin: self.spin,
            empties_board: self.board.has_only_full_rows(),
            clears_garbage: full_rows.count() > 0 && self.board.count_full_garbage_rows() > 0,
        };
        let mut clear = self.rules.score_lock(&mut self.streak, facts);
        // Under some rule sets a clear sends garbage only in versus mode, or sends more as a round of versus
        // goes on. `score_lock` knows neither the mode nor the time.
        if self.mode.is_versus() {
            clear.attack = self.rules.attack.attacks_in_versus(&clear, self.time()).iter().sum();
        }

        self.pieces_locked += 1;
        self.has_used_hold = false;
        self.last_locked = Some(LockedPiece {
            piece,
            clear,
            was_unobstructed,
            cleared_rows: full_rows,
            hard_drop_rows: 0,
            points_scored: 0,
        });
        self.phase =
            Phase::BetweenPieces { cleared_rows: full_rows, ticks_left: self.rules.line_clear_delay_ticks };
        Some(full_rows)
    }

    /// Awards the points of the last lock, and sends its attack.
    pub(super) fn score_last_lock(&mut self) {
        self.award_points_of_last_lock();
        if let Some(locked) = self.last_locked {
            self.send_attack(&locked.clear);
        }
    }

    /// Awards the points of the last lock at the current level.
    pub(super) fn award_points_of_last_lock(&mut self) {
        let level_multiplier = self.level() + 1 - self.rules.first_level;
        let Some(locked) = &mut self.last_locked else { return };
        let points = u64::from(locked.clear.points) * u64::from(level_multiplier);
        locked.points_scored = points;
        self.add_points(points);
    }

    pub(super) fn add_points(&mut self, points: u64) {
        self.score = self.score.saturating_add(points);
    }

    pub(super) fn count_cleared_lines(&mut self, cleared_rows: RowSet) {
        self.lines += cleared_rows.count();
        // This tracks the goal of the dig mode, which is to clear a supply of garbage rows.
        self.dig_garbage.count_cleared(cleared_rows);
    }

    /// Counts one tick of the pause in which cleared rows are shown. The next piece spawns on its last tick.
    pub(super) fn tick_clear_delay(&mut self) {
        let Phase::BetweenPieces { ticks_left, .. } = &mut self.phase else { return };
        if *ticks_left == 1 {
            self.spawn_next_piece();
        } else {
            *ticks_left -= 1;
        }
    }

    /// Continues the game after a lock. If that lock cleared no lines, waiting garbage rises before the next
    /// piece.
    pub(super) fn finish_lock(&mut self) {
        if self.is_over() {
            return;
        }
        let Some(locked) = self.last_locked else { return };
        if locked.clear.lines == 0 {
            // Locking wholly above the visible board loses the game. The exception is rules with no hidden
            // rows there, under which such blocks vanish.
            let is_above_visible_rows = locked.piece.bounds().bottom < 0;
            if is_above_visible_rows && self.rules.hidden_rows > 0 && self.rules.top_out.has_lock_out {
                self.top_out(None);
                return;
            }
            let had_room = self.incoming_garbage.rise(&mut self.board, self.rules.hidden_rows, self.ticks);
            if !had_room {
                self.top_out(None);
                return;
            }
        }
        self.spawn_next_piece();
    }

    fn remove_cleared_rows(&mut self) {
        if let Phase::BetweenPieces { cleared_rows, .. } = self.phase {
            self.board.remove_rows(cleared_rows);
        }
    }
}

/// Spawning a piece, and ending the game.
impl Game {
    pub(super) fn spawn_next_piece(&mut self) {
        self.remove_cleared_rows();
        // This does nothing except in the dig mode, whose goal is to clear a supply of garbage rows.
        self.dig_garbage.refill(&mut self.board);
        let piece = self.queue.take_next();
        self.spawn(piece);
    }

    pub(super) fn spawn(&mut self, piece: Piece) {
        self.fall_progress_nanos = 0;
        self.lock_counter = LockCounter::NEW;
        let Some(piece) = self.spawn_position(piece) else {
            self.top_out(Some(piece));
            return;
        };
        self.pieces_spawned += 1;
        self.set_piece(piece, Spin::None);
        if self.rules.drops_on_spawn {
            self.fall();
        }
    }

    /// Returns a new piece where it appears, or `None` if it has no room.
    fn spawn_position(&self, piece: Piece) -> Option<Piece> {
        if self.board.fits(&piece) || self.rules.can_spawn_overlapping {
            return Some(piece);
        }
        let has_just_cleared = self.streak.consecutive_clears > 0;
        if !self.rules.top_out.has_clutch || !has_just_cleared {
            return None;
        }
        let mut raised = (1..BUFFER_ROWS).map(|rows| piece.moved_by(Point::new(0, -rows)));
        raised.find(|piece| self.board.fits(piece))
    }

    /// Loses the game. `blocked_piece` is the piece that had no room to spawn, if that was the cause. A
    /// practice game instead empties the board, and continues with that piece or else with the next.
    pub(super) fn top_out(&mut self, blocked_piece: Option<Piece>) {
        self.phase = Phase::Lost;
        if self.mode.is_practice {
            self.board = Board::new(&[]);
            let piece = blocked_piece.unwrap_or_else(|| self.queue.take_next());
            self.spawn(piece);
        }
    }

    pub(super) fn win_if_goal_is_reached(&mut self) {
        if self.remaining_to_goal() == Some(0) && !self.is_over() {
            self.remove_cleared_rows();
            self.phase = Phase::Won;
        }
    }
}
