//! Statistics on how a player's games have gone over time, for the History screen and the `stats` command.
//!
//! A [`Record`] is the saved summary of one game. A [`GameHistory`] is a view of the records, either of all
//! games or of one high-score [`ScoreTable`], which groups the games that have the same rules, mode and goal.
//! For each [`Metric`] it gives a [`Trend`].
//!
//! The *coach* is the built-in adviser, and its *review* of a game grades each placement.
//!
//! A *run* is any game that was started. A run that the player abandoned by restarting counts as a run, but
//! not as a game *played*. A *finesse fault* is a key press beyond the fewest that would have placed a piece.
//! A *round* is one game of a versus match, and a *race* is a mode that is ranked by time.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use serde::Serialize;
use strum::VariantArray;

use crate::game::{Goal, Mode, RankedBy, Rules};
use crate::replay::Source;
use crate::round::Opponent;
use crate::store::{CoachHistory, Ending, Record, Records, ScoreTable};
use crate::support::names;
use crate::support::text::printable;

/// The number of latest games that count as recent.
pub const RECENT_GAME_COUNT: usize = 10;

/// Two means count as equal if they differ by less than this percentage of the earlier one.
const MIN_NOTABLE_CHANGE_PERCENT: u128 = 1;

/// A quantity that is tracked from game to game. Its values are whole numbers, in the units given here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Metric {
    /// What the table ranks its games by: the score, or in a race the time in game ticks.
    Result,
    /// 100 for a round that was won, and 0 for any other, so that the mean is a percentage. It takes the
    /// place of the result in a table of imported matches.
    WinRate,
    /// Tenths of a line of attack per minute. Only a versus game has it.
    Attack,
    /// Hundredths of a line of attack per piece. Only a versus game has it.
    AttackPerPiece,
    /// How close the placements came to the coach's choices, as a percentage. Only a game that has been
    /// reviewed by the current method has it, because each method has its own scale.
    Accuracy,
    /// Hundredths of a piece per second.
    Speed,
    /// Finesse faults per 100 pieces.
    Finesse,
}

/// The numbers of rounds that the player has won and lost against one opponent.
#[derive(Clone, Copy, Default, Serialize)]
pub struct RoundsAgainst {
    pub wins: u32,
    pub losses: u32,
}

/// An opponent in a versus game.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum VersusOpponent<'a> {
    /// One of the built-in bots, or an external bot program.
    Bot(Opponent),
    /// Another person, identified by their name.
    Friend(&'a str),
    /// Everyone who was played in one mode of another program. There can be very many, each met only once.
    Imported(Source),
}

impl<'a> VersusOpponent<'a> {
    /// Returns the opponent in `game`, or `None` if it was played alone.
    fn from_record(game: &'a Record) -> Option<VersusOpponent<'a>> {
        if let Some(source) = game.source {
            return game.human_opponent.is_some().then_some(VersusOpponent::Imported(source));
        }
        match game.opponent {
            Some(bot) => Some(VersusOpponent::Bot(bot)),
            None => game.human_opponent.as_deref().map(VersusOpponent::Friend),
        }
    }
}

impl Display for VersusOpponent<'_> {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        match self {
            VersusOpponent::Bot(bot) => bot.fmt(formatter),
            VersusOpponent::Friend(name) => formatter.write_str(&printable(name)),
            VersusOpponent::Imported(source) => write!(formatter, "{} players", source.title()),
        }
    }
}

/// Returns whether the coach can review `game`: it supports the rules, and at least one piece was placed.
pub fn is_reviewable_game(game: &Record) -> bool {
    game.pieces > 0 && names::find(&game.rules).is_some_and(Rules::has_coach)
}

/// Returns whether `game` counts towards the player's progress. A mode that is not ranked, such as practice
/// with its undo, says nothing about how well someone plays.
pub fn counts_towards_progress(game: &Record) -> bool {
    game.score_table().ranked_by() != RankedBy::Nothing
}

/// Returns whether finesse faults are counted under the rule set named `rules_name`. They are counted only if
/// a key acts as soon as it is pressed, rather than on a later tick as under the NES rules. The result is
/// `false` if there is no rule set of that name.
fn counts_finesse_faults(rules_name: &str) -> bool {
    names::find(rules_name).is_some_and(Rules::applies_keys_on_arrival)
}

/// Returns whether `game` was played to its proper end. A win always is one, and in a solo game it means that
/// the mode's goal was reached.
fn is_finished(game: &Record) -> bool {
    match game.ending {
        Ending::Won => true,
        Ending::Lost => is_finished_by_losing(game),
        Ending::Drawn => game.human_opponent.is_some(),
        Ending::Quit | Ending::Restarted => false,
    }
}

/// Returns whether topping out is a proper end for `game`. It is in a round against another person, and in a
/// mode that has no goal besides surviving.
fn is_finished_by_losing(game: &Record) -> bool {
    let is_about_surviving = |mode: &Mode| matches!(mode.goal, Goal::None | Goal::OutlastOpponent);
    game.human_opponent.is_some() || names::find(&game.mode).is_some_and(is_about_surviving)
}

/// Divides and rounds to the nearest whole number. Returns `None` if `divisor` is zero or the result is too
/// large.
fn divide_rounded(dividend: u128, divisor: u128) -> Option<u64> {
    let quotient = (dividend + divisor / 2).checked_div(divisor)?;
    u64::try_from(quotient).ok()
}

/// The history of a player's games, either in one high-score table or in all of them.
pub struct GameHistory<'a> {
    /// The table that the games belong to, or `None` for all games.
    pub table: Option<ScoreTable<'a>>,
    /// The runs, oldest first.
    pub(super) runs: Vec<&'a Record>,
    /// The saved reviews, which supply the accuracy of each game.
    coach_history: &'a CoachHistory,
}

impl<'a> GameHistory<'a> {
    /// Creates the history of all games that count towards progress.
    pub fn overall(records: &'a Records, coach_history: &'a CoachHistory) -> GameHistory<'a> {
        let runs = records.games.iter().filter(|game| counts_towards_progress(game)).collect();
        GameHistory { table: None, runs, coach_history }
    }

    /// Creates the history of one table. `runs` must be that table's runs, oldest first.
    pub fn for_table(
        table: ScoreTable<'a>,
        runs: Vec<&'a Record>,
        coach_history: &'a CoachHistory,
    ) -> GameHistory<'a> {
        GameHistory { table: Some(table), runs, coach_history }
    }

    /// Returns the runs that were not abandoned by a restart, oldest first.
    pub fn played_games(&self) -> impl DoubleEndedIterator<Item = &'a Record> {
        self.runs.iter().copied().filter(|game| !game.was_ended_by_restart())
    }

    /// Returns the number of runs, including those that were abandoned by a restart.
    pub fn run_count(&self) -> u32 {
        self.runs.len() as u32
    }

    /// Returns the number of runs that were played to their proper end.
    pub fn finished_count(&self) -> u32 {
        self.runs.iter().filter(|game| is_finished(game)).count() as u32
    }

    /// Returns the number of games played that have no accuracy because an older method reviewed them.
    pub fn outdated_review_count(&self) -> usize {
        self.played_games().filter(|game| self.coach_history.has_outdated_review(game)).count()
    }

    /// Counts the finished rounds that the player has won and lost against each opponent.
    pub fn results_by_opponent(&self) -> BTreeMap<VersusOpponent<'a>, RoundsAgainst> {
        let mut by_opponent: BTreeMap<VersusOpponent, RoundsAgainst> = BTreeMap::new();
        for game in self.runs.iter().filter(|game| is_finished(game)) {
            let Some(opponent) = VersusOpponent::from_record(game) else { continue };
            let rounds = by_opponent.entry(opponent).or_default();
            match game.ending {
                Ending::Won => rounds.wins += 1,
                Ending::Lost => rounds.losses += 1,
                Ending::Drawn | Ending::Quit | Ending::Restarted => {}
            }
        }
        by_opponent
    }

    /// Returns the value of `metric` in `game`, or `None` if the game does not have one.
    fn value_in_game(&self, metric: Metric, game: &Record) -> Option<u64> {
        const MILLISECONDS_PER_SECOND: u128 = 1000;
        const MILLISECONDS_PER_MINUTE: u128 = 60 * MILLISECONDS_PER_SECOND;
        let pieces = u128::from(game.pieces);
        match metric {
            Metric::Result => {
                // A game has no such key if, for example, it used hints or is a race that was not completed.
                let is_eligible_for_high_scores = game.rank_key_including_zero_scores().is_some();
                let is_ranked = self.table.is_some() && is_eligible_for_high_scores;
                is_ranked.then(|| game.result_value())
            }
            Metric::WinRate => Some(if game.ending == Ending::Won { 100 } else { 0 }),
            Metric::Attack => divide_rounded(
                10 * u128::from(game.attack?) * MILLISECONDS_PER_MINUTE,
                game.time().as_millis(),
            ),
            Metric::AttackPerPiece => divide_rounded(100 * u128::from(game.attack?), pieces),
            Metric::Accuracy => self.coach_history.review_of(game)?.accuracy.map(u64::from),
            Metric::Speed => {
                if pieces == 0 {
                    return None;
                }
                divide_rounded(100 * pieces * MILLISECONDS_PER_SECOND, game.time().as_millis())
            }
            Metric::Finesse => {
                let has_key_presses = game.keys > 0;
                if !has_key_presses || !counts_finesse_faults(&game.rules) {
                    return None;
                }
                divide_rounded(100 * u128::from(game.faults), pieces)
            }
        }
    }

    /// Returns the values of `metric` over the games played.
    pub fn trend(&self, metric: Metric) -> Trend<'a> {
        let weighting = match metric {
            Metric::Result | Metric::WinRate => Weighting::Equal,
            Metric::Attack => Weighting::ByTime,
            Metric::AttackPerPiece | Metric::Accuracy | Metric::Speed | Metric::Finesse => {
                Weighting::ByPieces
            }
        };
        let mut trend = Trend { games: Vec::new(), values: Vec::new(), weighting };
        for game in self.played_games() {
            if let Some(value) = self.value_in_game(metric, game) {
                trend.games.push(game);
                trend.values.push(value);
            }
        }
        trend
    }

    /// Returns the metrics that make sense for these games. Results and attack can only be compared within
    /// one table, and some rule sets do not count finesse faults.
    pub fn metrics(&self) -> Vec<Metric> {
        let is_imported_match = self.source().is_some_and(Source::is_match);
        let applies = |metric: &Metric| match metric {
            Metric::Result => self.table.is_some() && !is_imported_match,
            Metric::WinRate => is_imported_match,
            Metric::Attack | Metric::AttackPerPiece => {
                self.table.is_some() && self.played_games().any(|game| game.attack.is_some())
            }
            Metric::Finesse => self.table.is_none_or(|table| counts_finesse_faults(table.rules)),
            Metric::Accuracy | Metric::Speed => true,
        };
        Metric::VARIANTS.iter().copied().filter(applies).collect()
    }

    /// Returns where these games were played, if they are those of one imported table.
    pub fn source(&self) -> Option<Source> {
        self.table?.source
    }

    /// Returns whether these games are ranked by their time rather than their score.
    pub fn is_race(&self) -> bool {
        self.table.is_some_and(|table| table.ranked_by() == RankedBy::Time)
    }

    /// Returns the name under which `metric` is shown.
    pub fn metric_name(&self, metric: Metric) -> &'static str {
        match metric {
            Metric::Result if self.is_race() => "Time",
            Metric::Result => "Score",
            Metric::WinRate => "Win rate",
            Metric::Attack => "Attack per minute",
            Metric::AttackPerPiece => "Attack per piece",
            Metric::Accuracy => "Accuracy",
            Metric::Speed => "Pieces per second",
            Metric::Finesse => "Finesse faults per 100 pieces",
        }
    }

    /// Formats a value of `metric` for display.
    pub fn format_value(&self, metric: Metric, value: u64) -> String {
        match metric {
            Metric::Result => match self.table {
                Some(table) => table.format_result_with_commas(value),
                None => value.to_string(),
            },
            Metric::WinRate | Metric::Accuracy => format!("{value}%"),
            Metric::Attack => format!("{}.{}", value / 10, value % 10),
            Metric::AttackPerPiece | Metric::Speed => format!("{}.{:02}", value / 100, value % 100),
            Metric::Finesse => value.to_string(),
        }
    }

    /// Returns whether a lower value of `metric` is the better one.
    pub fn is_lower_better(&self, metric: Metric) -> bool {
        match metric {
            Metric::Result => self.is_race(),
            Metric::Finesse => true,
            Metric::WinRate | Metric::Attack | Metric::AttackPerPiece | Metric::Accuracy | Metric::Speed => {
                false
            }
        }
    }
}

/// The mean of one [`Metric`] over the latest games, beside its mean over as many games before those.
#[derive(Clone, Copy)]
pub struct Comparison {
    /// The number of games in each mean.
    pub game_count: usize,
    pub recent: u64,
    /// This is `None` if there is only one game.
    pub earlier: Option<u64>,
}

impl Comparison {
    /// Returns how the recent mean compares with the earlier one. A very small change counts as none.
    pub fn direction(self) -> Ordering {
        let earlier = self.earlier.unwrap_or(self.recent);
        let change = u128::from(self.recent.abs_diff(earlier));
        let is_notable = 100 * change >= MIN_NOTABLE_CHANGE_PERCENT * u128::from(earlier);
        if is_notable { self.recent.cmp(&earlier) } else { Ordering::Equal }
    }
}

/// How much each game counts in a mean. A long game says more about a rate than a short one.
#[derive(Clone, Copy)]
enum Weighting {
    Equal,
    ByPieces,
    /// The mean over the rounds of a match is then the rate of the whole match.
    ByTime,
}

/// The values of one [`Metric`] over time.
pub struct Trend<'a> {
    /// The games that have a value, oldest first.
    pub games: Vec<&'a Record>,
    /// The value in each of those games.
    pub values: Vec<u64>,
    weighting: Weighting,
}

impl Trend<'_> {
    /// Returns the mean of the [`RECENT_GAME_COUNT`] latest games, or `None` if there are no games.
    pub fn recent_mean(&self) -> Option<u64> {
        self.mean_skipping_latest(0, RECENT_GAME_COUNT)
    }

    /// Returns the mean of the [`RECENT_GAME_COUNT`] games before the recent ones, or `None` if there are
    /// none.
    pub fn earlier_mean(&self) -> Option<u64> {
        self.mean_skipping_latest(RECENT_GAME_COUNT, RECENT_GAME_COUNT)
    }

    /// Compares the [`RECENT_GAME_COUNT`] latest games with as many before them. If there are too few for
    /// that, it compares the later half of the games with the earlier. Returns `None` if there are no games.
    pub fn comparison(&self) -> Option<Comparison> {
        let game_count = (self.games.len() / 2).clamp(1, RECENT_GAME_COUNT);
        Some(Comparison {
            game_count,
            recent: self.mean_skipping_latest(0, game_count)?,
            earlier: self.mean_skipping_latest(game_count, game_count),
        })
    }

    fn mean_skipping_latest(&self, skipped_games: usize, game_count: usize) -> Option<u64> {
        let latest_first = self.games.iter().zip(&self.values).rev();
        let mut weighted_sum: u128 = 0;
        let mut total_weight: u128 = 0;
        for (game, &value) in latest_first.skip(skipped_games).take(game_count) {
            let weight = match self.weighting {
                Weighting::Equal => 1,
                Weighting::ByPieces => game.pieces.into(),
                Weighting::ByTime => game.time().as_millis(),
            };
            weighted_sum += weight * u128::from(value);
            total_weight += weight;
        }
        divide_rounded(weighted_sum, total_weight)
    }
}
