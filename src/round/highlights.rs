//! Remembers the latest moments of a game that the screen reacts to, such as a line clear or a new level.
//!
//! Each is stored with the tick at which it happened. An effect is then a function of the game's own clock,
//! so it looks the same in a replay and stands still in a pause.

use std::time::Duration;

use crate::game::{Clear, Game, LockedPiece, Piece, RowSet};

/// The least time between two flashes, so that there are never more than three in a second.
const MIN_TIME_BETWEEN_FLASHES: Duration = Duration::from_millis(350);

/// A line clear, or a spin that cleared no lines.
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
        });
    }

    /// Notes that the game has counted `new_lines` more lines, which may have raised its level. Under the NES
    /// rules that happens some ticks after the piece has locked, and only then are the points of the clear
    /// known.
    pub(super) fn add_counted_lines(&mut self, game: &Game, new_lines: u32) {
        // The progress starts again from 0 at each level.
        let is_new_level = game.level_progress().is_some_and(|progress| progress.lines_done < new_lines);
        if is_new_level {
            self.last_level_up_tick = Some(game.ticks);
        }
        if let Some(recent) = &mut self.last_clear
            && let Some(locked) = &game.last_locked
        {
            recent.points = locked.points_scored;
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::game::tests::custom_setup;
    use crate::game::{Rules, Setup};
    use crate::round::Player;

    #[test]
    fn under_every_rule_set_each_clear_has_its_points_and_exactly_the_new_levels_are_noted() {
        for rules in Rules::ALL.into_iter().filter(|rules| rules.lines_per_level.is_some()) {
            // Each O piece falls into the gap by itself, and clears two lines.
            let setup = custom_setup(rules, "OOOOOOO", &["XXXX..XXXX"; 14]);
            let mut player = Player::new(&Setup { level: rules.first_level, ..setup });
            let mut level_up_count = 0;
            while player.game.lines < 14 {
                assert!(!player.game.is_over(), "{}", rules.name);
                let before = player.game.clone();
                player.tick();
                let highlights = &player.stats.highlights;
                let is_noted = highlights.last_level_up_tick == Some(player.game.ticks);
                assert_eq!(is_noted, player.game.level() > before.level(), "{}", rules.name);
                level_up_count += u32::from(is_noted);
                if player.game.lines > before.lines {
                    assert_eq!(highlights.last_clear.unwrap().points, player.game.score - before.score);
                }
            }
            assert_eq!(level_up_count, 1, "{}", rules.name);
        }
    }
}
