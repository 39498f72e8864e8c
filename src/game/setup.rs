//! Everything that decides a game but its inputs.

use std::sync::Arc;

use super::mode::ENDLESS;
use super::rules::CLASSIC;
use super::{Aids, Goal, HEIGHT, Kind, Mode, Row, Rules, Streak, Tuning};

pub const MAX_QUEUE: usize = 100_000;
pub const MAX_SKIP: u32 = 10_000_000;
pub const MAX_COMBO: u32 = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    /// Lines or rows in place of [`Mode::usual_goal`]. Never that number itself.
    pub goal: Option<u32>,
    pub level: u32,
    pub seed: u64,
    pub tuning: Tuning,
    pub aids: Aids,
    /// How many ticks a move pressed at tick 0 has been held already.
    pub charged: u32,
    /// The console's count of frames at tick 0, from 0 to 3, by which `nes` times a clear.
    pub frame_offset: u32,
    /// Dealt before the seed's pieces.
    pub queue: Arc<[Kind]>,
    /// How many of the seed's pieces are passed over.
    pub skip: u32,
    pub hold: Option<Kind>,
    pub streak: Streak,
    /// The start board, top first, the last on the floor.
    pub rows: Vec<Row>,
}

/// The part of a setup that each of two people has for themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Personal {
    pub level: u32,
    pub tuning: Tuning,
    pub aids: Aids,
    pub charged: u32,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup {
            rules: &CLASSIC,
            mode: &ENDLESS,
            goal: None,
            level: CLASSIC.first_level,
            seed: 0,
            tuning: Tuning::default(),
            aids: Aids::default(),
            charged: 0,
            frame_offset: 0,
            queue: Arc::default(),
            skip: 0,
            hold: None,
            streak: Streak::default(),
            rows: Vec::new(),
        }
    }
}

impl Setup {
    pub fn personal(&self) -> Personal {
        Personal { level: self.level, tuning: self.tuning, aids: self.aids, charged: self.charged }
    }

    /// The same game for another player. A race has one start level for both.
    pub fn with(&self, Personal { level, tuning, aids, charged }: Personal) -> Setup {
        let level = if self.mode.has_rival() { level } else { self.level };
        Setup { level, tuning, aids, charged, ..self.clone() }
    }

    pub fn goal(&self) -> Goal {
        match (self.mode.goal, self.goal) {
            (Goal::Lines(_), Some(lines)) => Goal::Lines(lines),
            (Goal::Garbage(_), Some(rows)) => Goal::Garbage(rows),
            (usual, _) => usual,
        }
    }

    /// Within what a file may say, though a game can go beyond that.
    pub(super) fn within_limits(mut self) -> Setup {
        const BAG: u32 = Kind::ALL.len() as u32;
        if self.skip > MAX_SKIP {
            // Other pieces come then, but their bags start where the game's would have.
            self.skip = self.skip % BAG + BAG;
        }
        self.level = self.rules.start_level_near(self.level);
        self.streak.clears = self.streak.clears.min(MAX_COMBO);
        self.queue = self.queue[..self.queue.len().min(MAX_QUEUE)].into();
        self.rows.drain(..self.rows.len().saturating_sub((HEIGHT + self.rules.hidden_rows) as usize));
        self
    }

    /// How many pieces it names, in hold and in the queue.
    pub fn pieces_given(&self) -> usize {
        self.queue.len() + usize::from(self.hold.is_some())
    }

    /// It starts from a position that someone chose.
    pub fn is_custom(&self) -> bool {
        let has_pieces = self.pieces_given() > 0 || self.skip > 0;
        has_pieces || !self.rows.is_empty() || self.streak != Streak::default()
    }
}
