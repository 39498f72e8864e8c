//! The figures that are kept about a seat's player.

use std::time::Duration;

use super::finesse::{JUDGED_KEYS, fewest_keys};
use crate::game::{Action, Clear, Game, Goal, Input, Kind, Locked, RankedBy};

/// A game against the clock notes its score this often.
const SPLIT_TIME: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Taps and presses, up to the last lock.
    pub keys: u32,
    pub last_lock_tick: u32,
    /// Keys beyond the fewest.
    pub faults: u32,
    /// What would have done, if the last piece was a fault.
    pub shorter_keys: Option<&'static [Action]>,
    /// The last clear or spin that scored.
    pub last_clear: Option<Clear>,
    pub last_clear_tick: u32,
    /// For racing a best: the tick of each line towards the goal, or the score at regular ticks.
    pub splits: Vec<u64>,
    /// How many of each kind have started, and how many since the last I.
    pub dealt: [u32; Kind::ALL.len()],
    pub since_an_i: u32,
    /// The lines that went in quads.
    pub quad_lines: u32,
    starts_counted: u32,
    lines_counted: u32,
    pieces_counted: u32,
    keys_so_far: u32,
    judged_keys: u32,
    used_180: bool,
}

impl Tally {
    /// Takes note of a key, before the game acts on it.
    pub(super) fn count_key(&mut self, game: &Game, input: Input) {
        let action = input.action();
        if !matches!(input, Input::Release(_)) && game.rules.allows(action) {
            self.keys_so_far += 1;
            self.judged_keys += u32::from(JUDGED_KEYS.contains(&action) && game.piece().is_some());
            self.used_180 |= action == Action::Half;
            if action == Action::Hold && !game.has_held {
                (self.judged_keys, self.used_180) = (0, false);
            }
        }
    }

    /// Takes note of what a key or a tick has done to the game.
    pub(super) fn follow(&mut self, game: &Game) {
        if game.pieces_started > self.starts_counted
            && let Some(piece) = game.piece()
        {
            self.starts_counted = game.pieces_started;
            self.dealt[piece.kind as usize] += 1;
            self.since_an_i = if piece.kind == Kind::I { 0 } else { self.since_an_i + 1 };
        }
        if let rows @ 4.. = game.lines - self.lines_counted {
            self.quad_lines += rows;
        }
        self.lines_counted = game.lines;
        if let Some(locked) = game.last_locked.as_ref().filter(|_| game.pieces > self.pieces_counted) {
            self.count_piece(game, locked);
        }
        if let (Goal::Lines(goal) | Goal::Garbage(goal), RankedBy::Time) = (game.goal, game.mode.ranked_by) {
            self.splits.resize((goal - game.to_go().unwrap_or(goal)) as usize, game.ticks.into());
        }
        let is_timed = matches!(game.goal, Goal::Time(_));
        if is_timed && self.splits.len() < (game.ticks / game.rules.ticks_in(SPLIT_TIME)) as usize {
            self.splits.push(game.score);
        }
    }

    fn count_piece(&mut self, game: &Game, locked: &Locked) {
        let used = std::mem::take(&mut self.judged_keys) as usize;
        let fewest = fewest_keys(game.rules, locked, std::mem::take(&mut self.used_180));
        self.shorter_keys = fewest.filter(|fewest| fewest.len() < used);
        self.faults += self.shorter_keys.map_or(0, |fewest| used - fewest.len()) as u32;
        (self.pieces_counted, self.keys, self.last_lock_tick) = (game.pieces, self.keys_so_far, game.ticks);
        if locked.clear.points > 0 {
            (self.last_clear, self.last_clear_tick) = (Some(locked.clear), game.ticks);
        }
    }

    /// How many ticks or points ahead of a game with these splits, at the last split.
    pub fn lead_over(&self, splits: &[u64], ranked_by: RankedBy) -> Option<i64> {
        let (ours, theirs) = (*self.splits.last()?, *splits.get(self.splits.len() - 1)?);
        let lead = (ours as i64).saturating_sub(theirs as i64);
        Some(if ranked_by == RankedBy::Time { -lead } else { lead })
    }
}
