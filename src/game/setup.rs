//! Everything that decides a game but its inputs.

use std::sync::Arc;

use super::mode::ENDLESS;
use super::rules::CLASSIC;
use super::{Goal, HEIGHT, HandlingOptions, HandlingOverrides, Mode, PieceKind, Row, Rules, Streak};

pub const MAX_QUEUE_LENGTH: usize = 100_000;
pub const MAX_SKIPPED_PIECES: u32 = 10_000_000;
pub const MAX_COMBO: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    /// Lines or rows in place of [`Mode::default_goal_size`]. Never that number itself.
    pub custom_goal: Option<u32>,
    pub level: u32,
    pub seed: u64,
    pub handling_overrides: HandlingOverrides,
    pub handling_options: HandlingOptions,
    /// How many ticks a move pressed at tick 0 has been held already.
    pub das_charge_ticks: u32,
    /// The console's count of frames at tick 0, from 0 to 3, by which `nes` times a clear.
    pub frame_offset: u32,
    /// Dealt before the seed's pieces.
    pub queue: Arc<[PieceKind]>,
    /// How many of the seed's pieces are passed over.
    pub skipped_pieces: u32,
    pub hold: Option<PieceKind>,
    pub streak: Streak,
    /// The start board, top first, the last on the floor.
    pub rows: Vec<Row>,
}

/// The part of a setup that each of two people has for themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerSetup {
    pub level: u32,
    pub handling_overrides: HandlingOverrides,
    pub handling_options: HandlingOptions,
    pub das_charge_ticks: u32,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup {
            rules: &CLASSIC,
            mode: &ENDLESS,
            custom_goal: None,
            level: CLASSIC.first_level,
            seed: 0,
            handling_overrides: HandlingOverrides::default(),
            handling_options: HandlingOptions::default(),
            das_charge_ticks: 0,
            frame_offset: 0,
            queue: Arc::default(),
            skipped_pieces: 0,
            hold: None,
            streak: Streak::default(),
            rows: Vec::new(),
        }
    }
}

impl Setup {
    pub fn player_setup(&self) -> PlayerSetup {
        PlayerSetup {
            level: self.level,
            handling_overrides: self.handling_overrides,
            handling_options: self.handling_options,
            das_charge_ticks: self.das_charge_ticks,
        }
    }

    /// The same game for another player. A race has one start level for both.
    pub fn for_player(
        &self,
        PlayerSetup { level, handling_overrides: tuning, handling_options: aids, das_charge_ticks: charged }: PlayerSetup,
    ) -> Setup {
        let level = if self.mode.is_versus() { level } else { self.level };
        Setup {
            level,
            handling_overrides: tuning,
            handling_options: aids,
            das_charge_ticks: charged,
            ..self.clone()
        }
    }

    pub fn goal(&self) -> Goal {
        match (self.mode.goal, self.custom_goal) {
            (Goal::Lines(_), Some(lines)) => Goal::Lines(lines),
            (Goal::Garbage(_), Some(rows)) => Goal::Garbage(rows),
            (usual, _) => usual,
        }
    }

    /// Within what a file may say, though a game can go beyond that.
    pub(super) fn within_limits(mut self) -> Setup {
        const BAG: u32 = PieceKind::ALL.len() as u32;
        if self.skipped_pieces > MAX_SKIPPED_PIECES {
            // Other pieces come then, but their bags start where the game's would have.
            self.skipped_pieces = self.skipped_pieces % BAG + BAG;
        }
        self.level = self.rules.nearest_start_level(self.level);
        self.streak.consecutive_clears = self.streak.consecutive_clears.min(MAX_COMBO);
        self.queue = self.queue[..self.queue.len().min(MAX_QUEUE_LENGTH)].into();
        self.rows.drain(..self.rows.len().saturating_sub((HEIGHT + self.rules.hidden_rows) as usize));
        self
    }

    /// How many pieces it names, in hold and in the queue.
    pub fn given_piece_count(&self) -> usize {
        self.queue.len() + usize::from(self.hold.is_some())
    }

    /// It starts from a position that someone chose.
    pub fn has_custom_position(&self) -> bool {
        let has_pieces = self.given_piece_count() > 0 || self.skipped_pieces > 0;
        has_pieces || !self.rows.is_empty() || self.streak != Streak::default()
    }
}
