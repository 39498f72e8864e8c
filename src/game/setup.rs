//! [`Setup`], which holds everything that decides how a game goes, apart from the player's inputs.
//!
//! Most games start on an empty board with random pieces. Practice and training can start from a *custom
//! position*, which has blocks on the board, a fixed queue of pieces or a piece in hold.

use std::sync::Arc;

use super::mode::ENDLESS;
use super::rules::CLASSIC;
use super::{
    ClearStreak, Goal, HEIGHT, HandlingOptions, Mode, PieceKind, RepeatTimingOverrides, Row, Rules,
    VersusRevision,
};

// These are the largest values that a replay file may give.
pub const MAX_QUEUE_LENGTH: usize = 100_000;
pub const MAX_SKIPPED_PIECES: u32 = 10_000_000;
pub const MAX_COMBO: u32 = 1_000_000;

/// The number of pieces in a *bag*, which holds each kind once.
const BAG_SIZE: u32 = PieceKind::ALL.len() as u32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: &'static Rules,
    pub mode: &'static Mode,
    /// The number of lines (or, in the dig mode, of garbage rows) to clear in a mode that is played for the
    /// shortest time. It is `None` if the player has kept the mode's default.
    pub custom_goal: Option<u32>,
    /// The revision of the versus mode. A game in any other mode has [`VersusRevision::First`].
    pub versus_revision: VersusRevision,
    /// The level at the start.
    pub level: u32,
    pub seed: u64,
    /// The player's own timing for held keys.
    pub repeat_timing_overrides: RepeatTimingOverrides,
    /// The optional help with the keys that the player has switched on, such as ignoring a hard drop that
    /// comes just after a piece has locked by itself.
    pub handling_options: HandlingOptions,
    /// The number of ticks for which a move key was already held when the game started. They count towards
    /// the delay before that key repeats (DAS, or delayed auto shift).
    pub das_charge_ticks: u32,
    /// The value, from 0 to 3, of the NES console's frame counter when the game starts. Under the `nes` rules
    /// the line clear animation only steps on every fourth frame, so its length depends on that counter.
    pub initial_frame_counter: u32,
    /// Fixed pieces that come before the random ones.
    pub queue: Arc<[PieceKind]>,
    /// The number of random pieces that are discarded at the start. With it, a position from the middle of a
    /// game continues with that game's pieces.
    pub skipped_pieces: u32,
    pub hold: Option<PieceKind>,
    /// The combo and the back-to-back chain that are under way at the start.
    pub streak: ClearStreak,
    /// The blocks on the board at the start, from the top row down. The last row lies on the floor.
    pub rows: Vec<Row>,
}

/// The fields of a [`Setup`] that can differ between the two players of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayerSetup {
    pub level: u32,
    pub repeat_timing_overrides: RepeatTimingOverrides,
    pub handling_options: HandlingOptions,
    pub das_charge_ticks: u32,
}

/// The default is an endless game under `classic`, this program's own plain rule set.
impl Default for Setup {
    fn default() -> Setup {
        Setup {
            rules: &CLASSIC,
            mode: &ENDLESS,
            custom_goal: None,
            versus_revision: VersusRevision::First,
            level: CLASSIC.first_level,
            seed: 0,
            repeat_timing_overrides: RepeatTimingOverrides::default(),
            handling_options: HandlingOptions::default(),
            das_charge_ticks: 0,
            initial_frame_counter: 0,
            queue: Arc::default(),
            skipped_pieces: 0,
            hold: None,
            streak: ClearStreak::default(),
            rows: Vec::new(),
        }
    }
}

impl Setup {
    /// Returns the setup of a new game on an empty board, under the latest revision of its mode.
    pub fn new(rules: &'static Rules, mode: &'static Mode, seed: u64) -> Setup {
        let versus_revision = if mode.is_versus() { VersusRevision::LATEST } else { VersusRevision::First };
        Setup { rules, mode, versus_revision, level: rules.first_level, seed, ..Setup::default() }
    }

    pub fn player_setup(&self) -> PlayerSetup {
        PlayerSetup {
            level: self.level,
            repeat_timing_overrides: self.repeat_timing_overrides,
            handling_options: self.handling_options,
            das_charge_ticks: self.das_charge_ticks,
        }
    }

    /// Returns the same game with another player's settings. Their level is only used in versus. In any other
    /// mode the two compete for the better time or score, which is only fair from the same level.
    pub fn with_player_setup(&self, player: PlayerSetup) -> Setup {
        Setup {
            level: if self.mode.is_versus() { player.level } else { self.level },
            repeat_timing_overrides: player.repeat_timing_overrides,
            handling_options: player.handling_options,
            das_charge_ticks: player.das_charge_ticks,
            ..self.clone()
        }
    }

    /// Returns the mode's goal, with the size that the player has chosen.
    pub fn goal(&self) -> Goal {
        match self.mode.goal {
            Goal::Lines(default_lines) => Goal::Lines(self.custom_goal.unwrap_or(default_lines)),
            Goal::Garbage(default_rows) => Goal::Garbage(self.custom_goal.unwrap_or(default_rows)),
            fixed_goal @ (Goal::None | Goal::Time(_) | Goal::OutlastOpponent) => fixed_goal,
        }
    }

    /// Reduces every value to what a replay file may give. A setup that is taken from the middle of a very
    /// long game can exceed those limits, and could then not be loaded again.
    pub(super) fn clamped_to_file_limits(mut self) -> Setup {
        if self.skipped_pieces > MAX_SKIPPED_PIECES {
            // The pieces that follow will differ, but the next bag still starts after as many of them. One
            // whole bag is added because a count of zero would no longer mark the setup as from mid-game.
            self.skipped_pieces = self.skipped_pieces % BAG_SIZE + BAG_SIZE;
        }
        self.level = self.rules.nearest_start_level(self.level);
        self.streak.consecutive_clears = self.streak.consecutive_clears.min(MAX_COMBO);
        self.streak.difficult_clears = self.streak.difficult_clears.min(MAX_COMBO);
        if self.queue.len() > MAX_QUEUE_LENGTH {
            self.queue = self.queue[..MAX_QUEUE_LENGTH].into();
        }
        // The hidden rows are those above the visible board that can hold blocks.
        let max_rows = (HEIGHT + self.rules.hidden_rows) as usize;
        let excess_rows = self.rows.len().saturating_sub(max_rows);
        self.rows.drain(..excess_rows);
        self
    }

    /// Returns the number of pieces that the setup fixes, in its queue and in hold.
    pub fn given_piece_count(&self) -> usize {
        self.queue.len() + usize::from(self.hold.is_some())
    }

    pub fn has_custom_position(&self) -> bool {
        let has_custom_pieces = self.given_piece_count() > 0 || self.skipped_pieces > 0;
        has_custom_pieces || !self.rows.is_empty() || self.streak != ClearStreak::default()
    }
}
