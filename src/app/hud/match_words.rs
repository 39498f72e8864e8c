//! What is said of any match: who has won, what comes next, and the score.

use super::rivals::Rivals;
use crate::game::RankedBy;
use crate::round::{Outcome, Side};
use crate::view::{Note, Seating, Tone};

impl Rivals<'_> {
    fn is_match_over(&self) -> bool {
        self.series.is_some_and(|series| series.after(self.outcome).winner().is_some())
    }

    fn prize(&self) -> &'static str {
        if self.is_match_over() { "match" } else { "round" }
    }

    /// None while the round is open.
    pub fn verdict(&self) -> Option<String> {
        Some(match self.outcome? {
            Outcome::Drawn => "A draw.".to_owned(),
            Outcome::Won(Side::First) if self.seating == Seating::One => {
                format!("You win the {}.", self.prize())
            }
            Outcome::Won(_) if self.seating == Seating::One => format!("You lose the {}.", self.prize()),
            Outcome::Won(side) => format!("{} wins the {}.", self.names[side as usize], self.prize()),
        })
    }

    pub fn what_next(&self) -> &'static str {
        if self.is_match_over() { "Try Again" } else { "Next round" }
    }

    /// In an open race for score, the side whose game has ended.
    fn side_to_beat(&self) -> Option<Side> {
        let is_open_race = self.outcome.is_none() && self.seats[0].game.mode.ranked_by == RankedBy::Score;
        Side::BOTH.into_iter().find(|&side| is_open_race && self.seats[side as usize].game.is_over())
    }

    /// What the one who plays on still has to do.
    pub fn chase(&self) -> Option<String> {
        let side = self.side_to_beat()?;
        let [ended, playing] = [side, side.other()].map(|side| self.seats[side as usize].game.score);
        let who = match side.other() {
            Side::First if self.seating == Seating::One => "You need".to_owned(),
            other => format!("{} plays on, and needs", self.names[other as usize]),
        };
        Some(format!("{who} {} more to win.", (ended + 1).checked_sub(playing).filter(|&more| more > 0)?))
    }

    pub(super) fn banner(&self, side: Side) -> Option<Note> {
        let prize = self.prize().to_uppercase();
        Some(match self.outcome {
            None if self.side_to_beat() == Some(side) => Note::new("FINISHED", Tone::Strong),
            None => return None,
            Some(Outcome::Drawn) => Note::new("DRAW", Tone::Strong),
            Some(Outcome::Won(winner)) if winner == side => Note::new(format!("{prize} WON"), Tone::Good),
            Some(_) if self.seats[side as usize].has_forfeited => Note::new("FORFEIT", Tone::Bad),
            Some(_) => Note::new(format!("{prize} LOST"), Tone::Bad),
        })
    }

    /// One line for the shell.
    pub fn final_score(&self) -> Option<String> {
        let ([first, second], series) = (&self.names, self.series?.after(self.outcome));
        let matches = match series.matches {
            [0, 0] => String::new(),
            [won, lost] => format!(", and {won} : {lost} in matches"),
        };
        Some(format!("{first} {} : {} {second}{matches}.", series.wins[0], series.wins[1]))
    }
}
