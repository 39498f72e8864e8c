//! The brief animations on a board: the trail of a hard drop, the flash of a line clear, and sparks.
//!
//! An effect is worked out afresh for each frame from how many ticks ago its cause happened, so nothing is
//! stored and the game never waits for it. It only replaces empty cells or brightens locked blocks, and so
//! never hides the falling piece or its ghost.
//!
//! Effects advance in *steps* of a few ticks. A frame that a key causes within a step therefore changes
//! nothing but the piece.

#[cfg(test)]
mod tests;

use std::time::Duration;

use super::scatter::scatter;
use super::{Achievement, Tile, TileGrid, Tone, clear_tone, level_tone};
use crate::game::{Game, HEIGHT, Phase, PieceKind, Point, WIDTH};
use crate::round::{Player, RecentClear, RecentHardDrop};

const STEP_DURATION: Duration = Duration::from_millis(40);
/// The steps in which the trail of a hard drop shrinks down to the piece.
const TRAIL_STEPS: u32 = 4;
/// The most rows of a trail.
const MAX_TRAIL_ROWS: u32 = 6;
/// The steps in which the flash of a clear runs from the middle of its rows to the walls.
const FLASH_STEPS: u32 = WIDTH as u32 / 2;
/// The steps for which sparks fly, and for which the frame lights up.
const SPARK_STEPS: u32 = 18;
/// The number of sparks for a new level or for passing the best score.
const MILESTONE_SPARKS: u32 = 24;
/// The sparks that each clear of a combo or of a back-to-back chain adds.
const SPARKS_PER_BONUS: u32 = 4;
const MAX_SPARKS: u32 = 60;

fn spark_count(achievement: Achievement) -> u32 {
    match achievement {
        Achievement::Single => 0,
        Achievement::Double => 5,
        Achievement::Triple => 10,
        Achievement::Difficult => 24,
        Achievement::PerfectClear => MAX_SPARKS,
    }
}

/// Sparks that rise from one row of the board.
struct Sparks {
    /// The tick of their cause, which also decides where they fly.
    tick: u32,
    count: u32,
    start_row: i32,
    /// Their colour, or `None` for the colours of all the pieces.
    tone: Option<Tone>,
}

/// The effects on one player's board at the current tick of their game.
pub struct Effects<'a> {
    player: &'a Player,
    /// The tick at which the player passed their best score in this game, if they have.
    passed_best_tick: Option<u32>,
}

impl<'a> Effects<'a> {
    pub fn new(player: &'a Player, passed_best_tick: Option<u32>) -> Effects<'a> {
        Effects { player, passed_best_tick }
    }

    fn game(&self) -> &'a Game {
        &self.player.game
    }

    fn ticks_per_step(&self) -> u32 {
        self.game().rules.ticks_in(STEP_DURATION)
    }

    /// Returns which step an effect that began at `tick` is in, or `None` once its `step_count` steps are
    /// over. A game's clock stops when the game is over, so that ends every effect too.
    fn step_since(&self, tick: u32, step_count: u32) -> Option<u32> {
        let step = self.game().ticks.checked_sub(tick)? / self.ticks_per_step();
        (step < step_count && !self.game().is_over()).then_some(step)
    }

    /// Returns the number of ticks until an effect next changes, or `None` if none is running.
    pub fn ticks_until_change(&self) -> Option<u32> {
        let highlights = &self.player.stats.highlights;
        let trail = highlights.last_hard_drop.map(|drop| (drop.tick, TRAIL_STEPS));
        let flash = highlights.last_clear.map(|recent| (recent.tick, FLASH_STEPS));
        let sparks = self.sparks().map(|sparks| (sparks.tick, SPARK_STEPS));
        let ticks_until_next_step = |(start_tick, step_count): (u32, u32)| {
            let step = self.step_since(start_tick, step_count)?;
            Some(start_tick + (step + 1) * self.ticks_per_step() - self.game().ticks)
        };
        trail.into_iter().chain(flash).chain(sparks).filter_map(ticks_until_next_step).min()
    }

    /// Returns the colour in which the frame of the board lights up, or `None` if it has its usual look.
    pub fn frame_tone(&self) -> Option<Tone> {
        let is_large = |sparks: &Sparks| sparks.count >= MILESTONE_SPARKS;
        let running = |sparks: &Sparks| self.step_since(sparks.tick, SPARK_STEPS).is_some();
        let latest = self.sparks().filter(is_large).filter(running).last()?;
        Some(latest.tone.unwrap_or(Tone::Gold))
    }

    pub fn add_to(&self, tiles: &mut TileGrid) {
        let highlights = &self.player.stats.highlights;
        if let Some(drop) = &highlights.last_hard_drop {
            self.add_trail(tiles, drop);
        }
        if let Some(recent) = &highlights.last_clear {
            self.add_flash(tiles, recent);
        }
        for sparks in self.sparks() {
            self.add_sparks(tiles, &sparks);
        }
    }

    /// Adds a trail above a piece that has been hard dropped, which shrinks down to it.
    fn add_trail(&self, tiles: &mut TileGrid, drop: &RecentHardDrop) {
        let Some(step) = self.step_since(drop.tick, TRAIL_STEPS) else { return };
        let length = (drop.rows_fallen.min(MAX_TRAIL_ROWS) * (TRAIL_STEPS - step)).div_ceil(TRAIL_STEPS);
        for (cell, block) in drop.piece.blocks() {
            for rows_above in 1..=length as i32 {
                tiles.set_if_empty(Point::new(cell.x, cell.y - rows_above), Tile::Trail(block.colour));
            }
        }
    }

    /// Adds light that runs from the middle of the cleared rows to the walls.
    fn add_flash(&self, tiles: &mut TileGrid, recent: &RecentClear) {
        let Some(step) = self.step_since(recent.tick, FLASH_STEPS) else { return };
        // Under some rules the cleared rows stay empty for a moment. Under others the stack has moved into
        // them.
        let are_rows_empty = matches!(self.game().phase, Phase::BetweenPieces { .. });
        let tone = clear_tone(recent);
        for cell in TileGrid::cells().filter(|cell| recent.rows.contains(cell.y)) {
            // This is 0 for the two middle columns, and 4 for the columns at the walls.
            let distance_from_middle = (2 * cell.x + 1 - WIDTH).unsigned_abs() / 2;
            if distance_from_middle < step {
                continue;
            }
            if !recent.may_flash {
                tiles.set_if_empty(cell, Tile::Streak(tone));
            } else if are_rows_empty {
                tiles.set_if_empty(cell, Tile::Flash(tone));
            } else if let Tile::Locked(block) = tiles.get(cell) {
                tiles.set(cell, Tile::Glowing(block));
            } else {
                tiles.set_if_empty(cell, Tile::Streak(tone));
            }
        }
    }

    /// Returns the sparks of the latest clear, of the latest level and of passing the best score, which may
    /// have ended long ago.
    fn sparks(&self) -> impl Iterator<Item = Sparks> {
        let highlights = &self.player.stats.highlights;
        let from_middle = |tick: u32, tone: Tone| Sparks {
            tick,
            count: MILESTONE_SPARKS,
            start_row: HEIGHT / 2,
            tone: Some(tone),
        };
        let of_level =
            highlights.last_level_up_tick.map(|tick| from_middle(tick, level_tone(self.game().level())));
        let of_best = self.passed_best_tick.map(|tick| from_middle(tick, Tone::Gold));
        let of_clear = highlights.last_clear.map(|recent| {
            let achievement = Achievement::from_clear(&recent);
            let bonus_count = recent.clear.combo + recent.back_to_back_count;
            Sparks {
                tick: recent.tick,
                count: (spark_count(achievement) + SPARKS_PER_BONUS * bonus_count).min(MAX_SPARKS),
                start_row: HEIGHT - recent.stack_height,
                tone: (achievement != Achievement::PerfectClear).then(|| clear_tone(&recent)),
            }
        });
        of_clear.into_iter().chain(of_level).chain(of_best).filter(|sparks| sparks.count > 0)
    }

    fn add_sparks(&self, tiles: &mut TileGrid, sparks: &Sparks) {
        /// The fewest steps that a spark lasts.
        const MIN_STEPS: u32 = SPARK_STEPS / 2;
        /// The most rows that a spark rises, if there are as many sparks as there can be.
        const MAX_RISE_ROWS: u32 = HEIGHT as u32;
        const MIN_RISE_ROWS: u32 = 4;

        let Some(step) = self.step_since(sparks.tick, SPARK_STEPS) else { return };
        let highest_rise = MIN_RISE_ROWS + (MAX_RISE_ROWS - MIN_RISE_ROWS) * sparks.count / MAX_SPARKS;
        for index in 0..sparks.count {
            let [column, rise, extra_steps, variety] = scatter(sparks.tick, index);
            let step_count = MIN_STEPS + extra_steps % (SPARK_STEPS - MIN_STEPS + 1);
            if step >= step_count {
                continue;
            }
            // A spark starts fast, and slows down as it fades.
            let steps_left = step_count - step;
            let total_rise = 1 + rise % highest_rise;
            // The sparks start at slightly different heights, so that they do not form a line.
            let head_start = variety % MIN_RISE_ROWS;
            let rows_risen = head_start + total_rise - total_rise * steps_left.pow(2) / step_count.pow(2);
            let cell = Point::new((column % WIDTH as u32) as i32, sparks.start_row - 1 - rows_risen as i32);

            let piece_tone = Tone::Block(PieceKind::ALL[variety as usize % PieceKind::ALL.len()].colour());
            let is_fading = 3 * steps_left <= step_count;
            tiles.set_if_empty(cell, Tile::Spark { tone: sparks.tone.unwrap_or(piece_tone), is_fading });
        }
    }
}
