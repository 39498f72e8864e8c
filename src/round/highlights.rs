//! Remembers the latest moments of a game that the screen reacts to, such as a line clear or a new level.
//!
//! Each is stored with the tick at which it happened. An effect is then a function of the game's own clock,
//! so it looks the same in a replay and stands still in a pause.

use std::time::Duration;

use crate::game::{Clear, Game, LockedPiece, Piece, RowSet};

/// The least time between two flashes, so that there are never more than three in a second.
const MIN_TIME_BETWEEN_FLASHES: Duration = Duration::from_millis(350);

/// A line clear, or a T-spin that cleared no lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecentClear {
    pub tick: u32,
    pub clear: Clear,
    /// The rows that were cleared, where they were before the stack moved down.
    pub rows: RowSet,
    /// The height of the stack, in rows, just after the piece locked.
    pub stack_height: i32,
    /// The points that it scored, with the level's multiplier.
    pub points: u64,
    /// The number of back-to-back clears in a row, including this one. It is 0 if this one is not
    /// back-to-back.
    pub back_to_back_count: u32,
    /// Whether enough time has passed since the last flash for this clear to have one.
    pub may_flash: bool,
    /// The number of pieces that had locked, including the one that made this clear.
    piece_number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecentHardDrop {
    pub tick: u32,
    /// The piece where it landed.
    pub piece: Piece,
    pub rows_fallen: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Highlights {
    pub last_clear: Option<RecentClear>,
    /// The hard drop of the last piece, or `None` if that piece locked in another way or cleared lines.
    pub last_hard_drop: Option<RecentHardDrop>,
    pub last_level_up_tick: Option<u32>,
    last_flash_tick: Option<u32>,
    /// The number of back-to-back clears in the current chain.
    back_to_back_count: u32,
    /// The game's level at the last update, or `None` before the first.
    level: Option<u32>,
}

impl Highlights {
    /// Notes a piece that has just locked.
    pub(super) fn add_lock(&mut self, game: &Game, locked: &LockedPiece) {
        let clear = locked.clear;
        let tick = game.ticks;
        // After a clear, the piece is no longer where it landed.
        let shows_drop = locked.hard_drop_rows > 0 && clear.lines == 0;
        self.last_hard_drop = shows_drop.then_some(RecentHardDrop {
            tick,
            piece: locked.piece,
            rows_fallen: locked.hard_drop_rows,
        });
        if clear.points == 0 {
            return;
        }

        if clear.lines > 0 {
            self.back_to_back_count = if clear.back_to_back { self.back_to_back_count + 1 } else { 0 };
        }
        let min_ticks_between_flashes = game.rules.ticks_in(MIN_TIME_BETWEEN_FLASHES);
        let may_flash = self.last_flash_tick.is_none_or(|last| tick - last >= min_ticks_between_flashes);
        if may_flash {
            self.last_flash_tick = Some(tick);
        }
        self.last_clear = Some(RecentClear {
            tick,
            clear,
            rows: locked.cleared_rows,
            stack_height: game.board.stack().len() as i32,
            points: locked.points_scored,
            back_to_back_count: if clear.back_to_back { self.back_to_back_count } else { 0 },
            may_flash,
            piece_number: game.pieces_locked,
        });
    }

    /// Notes the game's level, and the points of its last clear. Under the NES rules both change some ticks
    /// after the piece has locked.
    pub(super) fn update(&mut self, game: &Game) {
        let level = game.level();
        if self.level.replace(level).is_some_and(|previous| level > previous) {
            self.last_level_up_tick = Some(game.ticks);
        }
        if let Some(recent) = &mut self.last_clear
            && recent.piece_number == game.pieces_locked
            && let Some(locked) = &game.last_locked
        {
            recent.points = locked.points_scored;
        }
    }
}
