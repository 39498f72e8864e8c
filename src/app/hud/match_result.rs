//! The text that reports how a round between two players stands or has ended.
//!
//! A *round* is one game for each player. A *match* is a series of rounds, and goes to whoever wins a set
//! number of them. If only player one ([`Side::First`]) sits at this terminal, the text addresses them as
//! "you". Otherwise it uses both names.
//!
//! These are methods of [`MatchHud`], which holds what is shown around the two boards. Its `outcome` is
//! `None` until the round is over, and its `score_before_round` is `None` if no score of rounds won is shown.

use super::match_hud::MatchHud;
use super::result_display::{GameResult, yes_no_prompt};
use super::stats::pieces_per_second;
use crate::game::{Phase, RankedBy};
use crate::round::{Outcome, Player, Side};
use crate::support::text::with_commas;
use crate::view::{Callout, CardLine, LocalPlayers, Note, Tone};

impl MatchHud<'_> {
    fn is_match_over(&self) -> bool {
        self.score_before_round.is_some_and(|score| score.after_round(self.outcome).winner().is_some())
    }

    /// Returns the word for what this round's result decides.
    fn match_or_round(&self) -> &'static str {
        // An imported match does not record how many wins it was played to.
        let is_imported = self.players[0].game.is_imported();
        if self.is_match_over() && !is_imported { "match" } else { "round" }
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
        if self.is_match_over() { "Play again" } else { "Next round" }
    }

    /// In a race for the higher score, one game can end while the other player plays on to beat its score.
    /// This returns the player whose game has ended, or `None` in any other situation.
    pub(super) fn player_who_finished_first(&self) -> Option<Side> {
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

    /// Returns the result to show beside a player's board, or `None` while there is none yet.
    pub(super) fn result_callout(&self, side: Side) -> Option<Callout> {
        let Some(outcome) = self.outcome else { return self.early_ending_callout(side) };
        let contest = self.match_or_round().to_uppercase();
        let note = if outcome == Outcome::Drawn {
            Note::new("DRAW", Tone::Strong)
        } else if outcome == Outcome::Won(side) {
            Note::new(format!("{contest} WON"), Tone::Good)
        } else if self.players[side as usize].has_forfeited {
            Note::new("FORFEIT", Tone::Bad)
        } else {
            Note::new(format!("{contest} LOST"), Tone::Bad)
        };
        Some(Callout { note, is_badge: true, is_headline: false })
    }

    /// Returns the call-out for an imported game that has ended before the other. Each was timed on its own
    /// player's computer, so they can end a moment apart.
    fn early_ending_callout(&self, side: Side) -> Option<Callout> {
        let game = &self.players[side as usize].game;
        let note = match game.phase {
            Phase::Won => Note::new("WON", Tone::Good),
            Phase::Lost => Note::new("LOST", Tone::Bad),
            Phase::Falling(_) | Phase::BetweenPieces { .. } => return None,
        };
        game.is_imported().then_some(Callout { note, is_badge: true, is_headline: false })
    }

    /// Returns whether someone at this terminal has just won the match.
    pub fn is_celebrated(&self) -> bool {
        let has_local_winner =
            self.outcome == Some(Outcome::Won(Side::First)) || !self.has_one_local_player();
        self.is_match_over() && has_local_winner
    }

    /// Returns what the card after the round says, with no keys, or `None` if the round is not over.
    pub fn result(&self) -> Option<GameResult> {
        let prompt = yes_no_prompt(&self.result_message()?, self.continue_prompt());
        let (title, tone) = self.result_title()?;

        let mut lines = Vec::new();
        if let Some(score) = self.score_before_round.map(|score| score.after_round(self.outcome)) {
            let [first_wins, second_wins] = score.rounds_won;
            let [first_name, second_name] = &self.names;
            lines.push(CardLine::Number(Note::new(format!("{first_wins} : {second_wins}"), tone)));
            let caption = format!("{first_name} : {second_name}, first to {}", score.first_to);
            lines.extend([CardLine::Detail(Note::new(caption, Tone::Dim)), CardLine::Gap]);
        }
        lines.extend(self.comparisons().map(|text| CardLine::Detail(Note::new(text, Tone::Plain))));
        let forfeiting_sides =
            Side::BOTH.into_iter().filter(|&side| self.players[side as usize].has_forfeited);
        for side in forfeiting_sides {
            lines.push(CardLine::Detail(Note::new(
                format!("Forfeit by {}", self.names[side as usize]),
                Tone::Bad,
            )));
        }
        Some(GameResult { title, tone, lines, prompt, keys: Vec::new() })
    }

    /// Returns the title and the colour of the card after the round.
    fn result_title(&self) -> Option<(String, Tone)> {
        let Outcome::Won(winner) = self.outcome? else { return Some(("DRAW".to_owned(), Tone::Accent)) };
        let contest = self.match_or_round().to_uppercase();
        let winning_tone = if self.is_match_over() { Tone::Gold } else { Tone::Good };
        Some(if !self.has_one_local_player() {
            (format!("{} WINS THE {contest}", self.names[winner as usize].to_uppercase()), winning_tone)
        } else if winner == Side::First {
            (format!("{contest} WON"), winning_tone)
        } else {
            (format!("{contest} LOST"), Tone::Bad)
        })
    }

    /// Returns two lines that compare how the players did in the round, with the first player's number first.
    fn comparisons(&self) -> [String; 2] {
        let compare = |label: &str, value_of: &dyn Fn(&Player) -> String| {
            let [first, second] = self.players.map(value_of);
            format!("{label}  {first} : {second}")
        };
        let mode = self.players[0].game.mode;
        let achievement = if mode.is_versus() {
            compare("Garbage sent", &|player| player.game.garbage_sent.to_string())
        } else if mode.ranked_by == RankedBy::Score {
            compare("Score", &|player| with_commas(player.game.score))
        } else {
            compare("Lines left", &|player| player.game.remaining_to_goal().unwrap_or(0).to_string())
        };
        [achievement, compare("Pieces per second", &pieces_per_second)]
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
