//! Works out the result and the statistics of each round of an imported match, and of the whole match.

use std::time::Duration;

use jiff::Timestamp;

use crate::game::Game;
use crate::import::{GameError, ImportedFile};
use crate::replay::{Replay, Source};
use crate::round::{Outcome, Side};
use crate::support::text::{per_minute, per_second};

/// What one player did, in one round or in several.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pieces: u32,
    attack: u32,
    pub length: Duration,
}

impl Totals {
    pub fn pieces_per_second(self) -> String {
        per_second(self.pieces, self.length)
    }

    pub fn attack_per_minute(self) -> String {
        per_minute(self.attack, self.length)
    }

    fn add(&mut self, other: Totals) {
        self.pieces = self.pieces.saturating_add(other.pieces);
        self.attack = self.attack.saturating_add(other.attack);
        self.length += other.length;
    }
}

/// A round that can be played back. Its arrays are indexed by [`Side`].
pub struct RoundSummary {
    /// This is `None` after a draw.
    pub winner: Option<Side>,
    /// The rounds that each player has won, including this one.
    pub rounds_won: [u32; 2],
    pub totals: [Totals; 2],
    pub final_games: [Game; 2],
}

/// The rounds of a match. Its arrays are indexed by [`Side`].
#[derive(Default)]
pub struct MatchSummary {
    /// Each round, or the reason why it is refused.
    pub rounds: Vec<Result<RoundSummary, GameError>>,
    /// The rounds that each player has won, up to the last that is not refused.
    pub rounds_won: [u32; 2],
    /// The totals of the rounds that are not refused.
    pub totals: [Totals; 2],
    /// Where the match was played, or `None` if every round is refused.
    pub source: Option<Source>,
    pub date: Option<Timestamp>,
}

impl MatchSummary {
    /// Plays every round of `file`, which must be a match.
    pub fn new(file: &ImportedFile) -> MatchSummary {
        let mut summary = MatchSummary::default();
        for game in file.games() {
            let round = game.as_ref().map(|replay| summary.add_round(replay)).map_err(GameError::clone);
            summary.rounds.push(round);
        }
        summary
    }

    /// Adds a round to the score and the totals, and returns its own summary.
    fn add_round(&mut self, replay: &Replay) -> RoundSummary {
        let round = replay.play_to_end();
        let origin = replay.origin.as_ref();
        self.source = origin.map(|origin| origin.source);
        self.date = origin.and_then(|origin| origin.date);

        let winner = round.outcome().and_then(Outcome::winner);
        let totals = Side::BOTH.map(|side| Totals {
            pieces: round[side].game.pieces_locked,
            attack: round[side].game.attack,
            length: origin.map_or(Duration::ZERO, |origin| origin.player(side).length),
        });
        // The replay's own score also counts the earlier rounds that are refused.
        let recorded_wins = replay.human_match.as_ref().map_or([0; 2], |humans| humans.score.rounds_won);
        for side in Side::BOTH {
            let index = side as usize;
            let wins_before = self.rounds_won[index].max(recorded_wins[index]);
            self.rounds_won[index] = wins_before + u32::from(winner == Some(side));
            self.totals[index].add(totals[index]);
        }
        let final_games = Side::BOTH.map(|side| round[side].game.clone());
        RoundSummary { winner, rounds_won: self.rounds_won, totals, final_games }
    }

    /// Returns whether [`MatchSummary::rounds_won`] is the final score, which it is unless the last round is
    /// refused.
    pub fn has_final_score(&self) -> bool {
        self.rounds.last().is_some_and(Result::is_ok)
    }
}
