//! The text that reports how a round between two players stands or has ended.
//!
//! A *round* is one game for each player. A *match* is a series of rounds, and goes to whoever wins a set
//! number of them. If only player one ([`Side::First`]) sits at this terminal, the text addresses them as
//! "you". Otherwise it uses both names.
//!
//! These are methods of [`MatchHud`], which holds what is shown around the two boards. Its `outcome` is
//! `None` until the round is over, and its `score_before_round` is `None` if no score of rounds won is shown.

use super::match_hud::MatchHud;
use crate::game::RankedBy;
use crate::round::{Outcome, Side};
use crate::view::{LocalPlayers, Note, Tone};

impl MatchHud<'_> {
    fn is_match_over(&self) -> bool {
        self.score_before_round.is_some_and(|score| score.after_round(self.outcome).winner().is_some())
    }

    /// Returns the word for what this round's result decides.
    fn match_or_round(&self) -> &'static str {
        if self.is_match_over() { "match" } else { "round" }
    }

    fn has_one_local_player(&self) -> bool {
        self.local_players == LocalPlayers::One
    }

    /// Returns a sentence that says who has won, or `None` if the round is not over.
    pub fn result_message(&self) -> Option<String> {
        let winner = match self.outcome? {
            Outcome::Drawn => return Some("A draw.".to_owned()),
            Outcome::Won(winner) => winner,
        };
        let contest = self.match_or_round();
        Some(if !self.has_one_local_player() {
            format!("{} wins the {contest}.", self.names[winner as usize])
        } else if winner == Side::First {
            format!("You win the {contest}.")
        } else {
            format!("You lose the {contest}.")
        })
    }

    /// Returns the yes-or-no question that is asked after the round.
    pub fn continue_prompt(&self) -> &'static str {
        if self.is_match_over() { "Try Again" } else { "Next round" }
    }

    /// In a race for the higher score, one game can end while the other player plays on to beat its score.
    /// This returns the player whose game has ended, or `None` in any other situation.
    fn player_who_finished_first(&self) -> Option<Side> {
        let is_race_for_score = self.players[0].game.mode.ranked_by == RankedBy::Score;
        if !is_race_for_score || self.outcome.is_some() {
            return None;
        }
        Side::BOTH.into_iter().find(|&side| self.players[side as usize].game.is_over())
    }

    /// Returns a sentence that says how many points the player who is still playing needs to win. Returns
    /// `None` unless one player has finished first and the other has yet to beat their score.
    pub fn points_needed_message(&self) -> Option<String> {
        let finished = self.player_who_finished_first()?;
        let still_playing = finished.other();
        let winning_score = self.players[finished as usize].game.score + 1;
        let points_needed = winning_score.saturating_sub(self.players[still_playing as usize].game.score);
        if points_needed == 0 {
            return None;
        }
        Some(if still_playing == Side::First && self.has_one_local_player() {
            format!("You need {points_needed} more to win.")
        } else {
            format!("{} plays on, and needs {points_needed} more to win.", self.names[still_playing as usize])
        })
    }

    /// Returns the result to show across a player's board, or `None` while they are playing.
    pub(super) fn result_banner(&self, side: Side) -> Option<Note> {
        let Some(outcome) = self.outcome else {
            let has_finished = self.player_who_finished_first() == Some(side);
            return has_finished.then(|| Note::new("FINISHED", Tone::Strong));
        };
        let contest = self.match_or_round().to_uppercase();
        Some(if outcome == Outcome::Drawn {
            Note::new("DRAW", Tone::Strong)
        } else if outcome == Outcome::Won(side) {
            Note::new(format!("{contest} WON"), Tone::Good)
        } else if self.players[side as usize].has_forfeited {
            Note::new("FORFEIT", Tone::Bad)
        } else {
            Note::new(format!("{contest} LOST"), Tone::Bad)
        })
    }

    /// Returns a line to print when the program ends, with the rounds that each player has won in this match
    /// and the matches that they have won so far. Returns `None` if no such score is shown.
    pub fn final_score(&self) -> Option<String> {
        let score = self.score_before_round?.after_round(self.outcome);
        let [first_name, second_name] = &self.names;
        let [first_wins, second_wins] = score.rounds_won;
        let matches_won = match score.matches_won {
            [0, 0] => String::new(),
            [first, second] => format!(", and {first} : {second} in matches"),
        };
        Some(format!("{first_name} {first_wins} : {second_wins} {second_name}{matches_won}."))
    }
}
