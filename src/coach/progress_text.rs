//! The sentences that describe a player's progress, on the History screen and in the `stats` command.
//!
//! They are made from a [`GameHistory`], which is a set of the player's games, and from the [`Comparison`] of
//! its latest games with earlier ones.

use std::cmp::Ordering;

use super::progress::{Comparison, GameHistory, Metric, VersusOpponent};
use crate::game::Mode;
use crate::game::mode::VERSUS;
use crate::store::{Ending, Record, TableSummary, median};
use crate::support::names;
use crate::support::text::{count_with_noun, with_commas};

impl GameHistory<'_> {
    /// Returns the one sentence that best says how the player is doing.
    pub fn headline(&self) -> String {
        if self.played_games().next().is_none() {
            return "Play a game to its end without restarting, and it will be charted here.".to_owned();
        }
        if self.table.is_none() {
            return self.describe_overall_trend();
        }
        if let Some(rounds) = self.describe_rounds() {
            return rounds;
        }
        match self.trend(Metric::Result).comparison() {
            Some(comparison) => self.describe_results(comparison),
            None => self.describe_lack_of_results(),
        }
    }

    /// Says how many rounds against opponents the player has won. Returns `None` if none has been decided.
    pub fn describe_rounds(&self) -> Option<String> {
        let results = self.results_by_opponent();
        let wins: u32 = results.values().map(|rounds| rounds.wins).sum();
        let losses: u32 = results.values().map(|rounds| rounds.losses).sum();
        if wins + losses == 0 {
            return None;
        }
        let rounds = count_with_noun(wins + losses, "round");
        let opponents: Vec<&VersusOpponent> = results.keys().collect();
        // The players of imported matches are not counted one by one.
        let is_count_known =
            !opponents.iter().any(|opponent| matches!(opponent, VersusOpponent::Imported(_)));
        Some(if let [only_opponent] = opponents[..] {
            format!("You have won {wins} of {rounds} against {only_opponent}.")
        } else if is_count_known {
            format!("You have won {wins} of {rounds} against {} opponents.", opponents.len())
        } else {
            format!("You have won {wins} of {rounds}.")
        })
    }

    fn describe_results(&self, comparison: Comparison) -> String {
        let noun = if self.is_race() { "time" } else { "score" };
        let Some(earlier) = comparison.earlier else {
            let result = self.format_value(Metric::Result, comparison.recent);
            let advice = match self.source() {
                Some(_) => "Import more games to see a trend.",
                None => "Play again to see if you can beat it.",
            };
            return format!("Your first {noun} is {result}. {advice}");
        };
        let difference = self.format_difference(comparison.recent.abs_diff(earlier));
        let [lower, higher] = if self.is_race() { ["faster", "slower"] } else { ["lower", "higher"] };
        let relation = match comparison.direction() {
            Ordering::Less => format!("{difference} {lower} than"),
            Ordering::Greater => format!("{difference} {higher} than"),
            Ordering::Equal => "about the same as".to_owned(),
        };
        match comparison.game_count {
            1 => format!("Your last {noun} was {relation} the previous one."),
            count => format!("Your last {count} {noun}s averaged {relation} the previous {count}."),
        }
    }

    /// Formats the difference between two results, which is in ticks in a race.
    fn format_difference(&self, difference: u64) -> String {
        match self.table.filter(|_| self.is_race()) {
            Some(table) => format!("{:.1} s", table.duration_of(difference as u32).as_secs_f64()),
            None if difference == 1 => "1 point".to_owned(),
            None => format!("{} points", with_commas(difference)),
        }
    }

    fn describe_lack_of_results(&self) -> String {
        let has_reached_goal = self.played_games().any(|game| game.ending == Ending::Won);
        let is_versus = self.table.is_some_and(|table| table.mode == VERSUS.name);
        if is_versus && !has_reached_goal {
            "You have not won a round yet.".to_owned()
        } else if self.is_race() && !has_reached_goal {
            let most_lines = self.played_games().map(|game| game.lines).max().unwrap_or(0);
            format!(
                "You have not reached the goal yet. Your best try cleared {}.",
                count_with_noun(most_lines, "line")
            )
        } else {
            "None of these games counts for the best scores, so none has a result here.".to_owned()
        }
    }

    /// Describes games of different modes, whose results cannot be compared. It uses their accuracy, or their
    /// speed if too few have been reviewed.
    fn describe_overall_trend(&self) -> String {
        for (metric, name, unit, noun) in [
            (Metric::Accuracy, "accuracy", "", "reviewed game"),
            (Metric::Speed, "speed", " pieces per second", "game"),
        ] {
            let Some(comparison) = self.trend(metric).comparison() else { continue };
            let Some(earlier) = comparison.earlier else { continue };
            let earlier = self.format_value(metric, earlier);
            let change = match comparison.direction() {
                Ordering::Less => format!("down from {earlier}"),
                Ordering::Greater => format!("up from {earlier}"),
                Ordering::Equal => "as before".to_owned(),
            };
            let recent = self.format_value(metric, comparison.recent);
            return format!(
                "Your {name} was {recent}{unit} in {}, {change}.",
                latest_games(comparison, noun)
            );
        }
        "Play a few more games to see how your play is changing.".to_owned()
    }

    /// Says how many games there are and how they ended, as in "35 games (32 completed, 3 lost)."
    pub fn totals(&self) -> String {
        format!("{} ({}).", count_with_noun(self.run_count(), "game"), self.count_endings())
    }

    /// Gives the best and the median result, as in "Best 1:00.74, typical 1:09.72." A single result has no
    /// median. Returns `None` if no game has a result.
    pub fn describe_best_and_median(&self) -> Option<String> {
        // The high scores use the same summary, so both give the same numbers.
        let summary = TableSummary::new(self.table?, &self.runs);
        let best = self.format_value(Metric::Result, summary.best()?);
        let results = summary.typical_results();
        if results.len() < 2 {
            return Some(format!("Best {best}."));
        }
        Some(format!("Best {best}, typical {}.", self.format_value(Metric::Result, median(results)?)))
    }

    /// Lists the number of games with each ending, as in "32 completed, 3 lost".
    fn count_endings(&self) -> String {
        let has_opponent = |game: &&Record| game.opponent.is_some() || game.human_opponent.is_some();
        let word_for_success = if self.runs.iter().all(has_opponent) {
            "won"
        } else if self.runs.iter().copied().all(is_endless_solo_game) {
            "finished"
        } else {
            "completed"
        };
        let endings = [
            (Ending::Won, word_for_success),
            (Ending::Lost, "lost"),
            (Ending::Drawn, "drawn"),
            (Ending::Quit, "unfinished"),
            (Ending::Restarted, "restarted"),
        ];
        let mut counts = Vec::new();
        for (ending, word) in endings {
            let count = self.runs.iter().filter(|game| counted_ending(game) == ending).count();
            if count == self.runs.len() {
                return if count == 1 { word.to_owned() } else { format!("all {word}") };
            }
            if count > 0 {
                counts.push(format!("{count} {word}"));
            }
        }
        counts.join(", ")
    }

    /// Says how many games have no accuracy because an older method reviewed them, if there are any.
    pub fn describe_outdated_reviews(&self) -> Option<String> {
        let count = self.outdated_review_count();
        let games = count_with_noun(count as u64, "game");
        (count > 0).then(|| format!("Accuracy leaves out {games} that only an older modoki has graded."))
    }

    /// Says in one line what `metric` measures, and which games its `comparison` covers. Without a comparison
    /// it says which games would have the metric.
    pub fn explain(&self, metric: Metric, comparison: Option<Comparison>) -> String {
        let Some(comparison) = comparison else {
            let explanation = match metric {
                Metric::Result if self.source().is_some() => "Only a game that reached its goal has a time.",
                Metric::Result if self.is_race() => {
                    "To set a time, reach the goal without hints. Games against a friend do not count."
                }
                Metric::Result => "To set a score, play without hints. Games against a friend do not count.",
                Metric::WinRate => "The win rate is the share of your rounds that you won.",
                Metric::Attack => "Attack per minute counts the lines of garbage that your clears make.",
                Metric::AttackPerPiece => "Attack per piece is the garbage that you make with each piece.",
                Metric::Accuracy => {
                    "Accuracy compares your moves with the coach's, once it has reviewed a game."
                }
                Metric::Speed => "Speed is the number of pieces that you place per second.",
                Metric::Finesse => "Extra keys are needless key presses, counted per 100 pieces.",
            };
            return explanation.to_owned();
        };
        let games = |noun| latest_games(comparison, noun);
        let average = if comparison.game_count == 1 { "The" } else { "The average" };
        match metric {
            Metric::Result if self.is_race() => {
                format!("{average} time of {}. Lower is better.", games("completed game"))
            }
            Metric::Result if self.source().is_some_and(|source| !source.has_own_score()) => {
                format!("{average} score of {}, by modoki's rules and not the site's.", games("game"))
            }
            Metric::Result => format!("{average} score of {}. Higher is better.", games("game")),
            Metric::WinRate => format!("Your win rate in {}. A dot at the top is a win.", games("round")),
            Metric::Attack => {
                format!("Attack per minute in {}, counted before cancelling.", games("round"))
            }
            Metric::AttackPerPiece => {
                format!("Attack per piece in {}. Higher is more efficient.", games("round"))
            }
            Metric::Accuracy => {
                format!("How close your moves came to the coach's in {}.", games("reviewed game"))
            }
            Metric::Speed => format!("Pieces placed per second in {}. Higher is faster.", games("game")),
            Metric::Finesse => {
                format!("Needless key presses per 100 pieces in {}. Lower is better.", games("game"))
            }
        }
    }
}

fn is_endless_solo_game(game: &Record) -> bool {
    game.human_opponent.is_none() && names::find(&game.mode).is_some_and(Mode::is_endless)
}

/// Returns the ending under which `game` is counted. An endless game can end only by topping out, so that
/// counts as playing it to its end, and not as a loss.
fn counted_ending(game: &Record) -> Ending {
    if game.was_ended_by_restart() {
        Ending::Restarted
    } else if game.ending == Ending::Lost && is_endless_solo_game(game) {
        Ending::Won
    } else {
        game.ending
    }
}

/// Names the recent games of a comparison, as "your last game" or "your last 10 games".
fn latest_games(comparison: Comparison, noun: &str) -> String {
    match comparison.game_count {
        1 => format!("your last {noun}"),
        count => format!("your last {count} {noun}s"),
    }
}
