//! `modoki stats`, which prints the player's results and how they have changed over time.
//!
//! Games are grouped into *tables*, one for each combination of rules and mode, as for the high scores.
//! A game's *result* is its score, or its time in a *race*, which is a mode that is ranked by time. A *round*
//! is one game of a match.
//!
//! Besides the result, three metrics are tracked: accuracy, speed and finesse. *Accuracy* is a percentage
//! that says how good the placements were. A game has one only after a *review* by the coach, the built-in
//! adviser that judges moves. *Finesse* is the number of unnecessary key presses per 100 pieces. A
//! table of versus games also has the attack per minute and the attack per piece.

use serde::Serialize;

use super::help_text::{ACCURACY_EXPLANATION, FINESSE_EXPLANATION, JSTRIS_SCORE_EXPLANATION};
use super::output::{ProgressLine, print, print_json, print_warning, print_warnings};
use super::{CommandResult, input};
use crate::app::TrendChart;
use crate::app::missing_reviews::redo_outdated_reviews;
use crate::coach::{self, CommonestWeakness, GameHistory, Metric, RoundsAgainst, VersusOpponent};
use crate::game::RankedBy;
use crate::replay::Source;
use crate::round::Opponent;
use crate::store::{CoachHistory, Records, ScoreTable, Store, TableSummary, downsample};
use crate::support::text::percent;
use crate::view::{Appearance, Canvas, Cell, Size};
use crate::{config, terminal};

/// The size of a chart in characters, including its axes.
const CHART_SIZE: Size = Size::new(71, 8);
/// The most values in a series of the JSON output. A longer series is shortened by replacing each group of
/// consecutive values with its median.
const MAX_SERIES_LENGTH: usize = 60;

#[derive(Serialize)]
struct StatsJson<'a> {
    #[serde(rename = "stats")]
    tables: Vec<TableJson<'a>>,
    /// The games of all tables taken together.
    overall: HistoryJson,
    /// The rounds that were won and lost against each bot.
    #[serde(rename = "opponents")]
    bots: Vec<BotJson>,
    /// The rounds that were won and lost against each person.
    #[serde(rename = "friends")]
    people: Vec<PersonJson<'a>>,
    /// The rounds that were won and lost in each mode of another program.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    imported: Vec<SourceJson>,
    /// The kind of mistake that the player makes most often.
    weakness: Option<CommonestWeakness>,
}

#[derive(Serialize)]
struct TableJson<'a> {
    #[serde(flatten)]
    table: ScoreTable<'a>,
    /// The unit of `results`: `score`, or `ticks` (the game's steps of time) for a race.
    unit: &'static str,
    /// The number of games, whether or not they count for the high scores.
    games: u32,
    /// The number of games whose results count, including those without points.
    ranked: usize,
    #[serde(flatten)]
    results: ResultsJson,
    /// For a race, the same results in milliseconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    milliseconds: Option<ResultsJson>,
    #[serde(flatten)]
    history: HistoryJson,
}

#[derive(Serialize)]
struct ResultsJson {
    best: Option<u64>,
    median: Option<u64>,
    /// The results from the oldest game to the newest.
    #[serde(rename = "progress")]
    over_time: Vec<u64>,
}

#[derive(Serialize)]
struct HistoryJson {
    /// The number of games that were started.
    #[serde(rename = "runs")]
    started: u32,
    /// The number of those that the player did not abandon by restarting.
    #[serde(rename = "played")]
    not_restarted: usize,
    /// The number of games that the coach has reviewed.
    reviewed: usize,
    /// The number of those that have no accuracy, because an older method reviewed them and their replay is
    /// gone.
    outdated_reviews: usize,
    /// The number of games that were played to their end. A sprint that ends in a top-out does not count.
    finished: u32,
    /// `finished` as a fraction of `started`, or `None` if there are no games.
    finished_share: Option<f64>,
    accuracy: TrendJson,
    pieces_per_second: TrendJson,
    finesse: TrendJson,
    /// Only a table whose games have a recorded attack has this.
    #[serde(skip_serializing_if = "Option::is_none")]
    attack_per_minute: Option<TrendJson>,
    /// The same tables have this.
    #[serde(skip_serializing_if = "Option::is_none")]
    attack_per_piece: Option<TrendJson>,
}

#[derive(Serialize)]
struct TrendJson {
    /// The mean over the latest games.
    recent: Option<f64>,
    /// The mean over the games just before those.
    earlier: Option<f64>,
    /// The values from the oldest game to the newest.
    over_time: Vec<f64>,
}

#[derive(Serialize)]
struct BotJson {
    opponent: Opponent,
    #[serde(flatten)]
    rounds: RoundsAgainst,
}

#[derive(Serialize)]
struct PersonJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    rounds: RoundsAgainst,
}

#[derive(Serialize)]
struct SourceJson {
    source: Source,
    #[serde(flatten)]
    rounds: RoundsAgainst,
}

/// What is known about the games of one table.
struct TableStats<'a> {
    /// The results that count for the high scores.
    summary: TableSummary<'a>,
    /// The accuracy, speed and finesse from game to game.
    history: GameHistory<'a>,
}

pub fn run(store: &Store, as_json: bool) -> CommandResult {
    // A record is the saved summary of one game.
    let records = input::load_records(store);
    let loaded_reviews = store.coach_history();
    print_warnings(loaded_reviews.warnings);
    let mut reviews = loaded_reviews.value;
    redo_outdated_reviews_with_progress(store, &records, &mut reviews);

    let mut tables = Vec::new();
    for (table, games) in records.by_table() {
        let summary = TableSummary::new(table, &games);
        tables.push(TableStats { summary, history: GameHistory::for_table(table, games, &reviews) });
    }
    let overall = GameHistory::overall(&records, &reviews);
    let weakness = coach::commonest_weakness(&records, &reviews);
    if as_json {
        print_json(&to_json(&tables, &overall, weakness))
    } else {
        print(to_text(&tables, &overall, weakness))
    }
}

fn redo_outdated_reviews_with_progress(store: &Store, records: &Records, reviews: &mut CoachHistory) {
    let progress_line = ProgressLine::new();
    let shown_percent = std::cell::Cell::new(None);
    let result = redo_outdated_reviews(store, records, reviews, &|done, total| {
        let percent = percent(done, total);
        if shown_percent.replace(Some(percent)) != Some(percent) {
            progress_line.show(&format!("Bringing your saved reviews up to date: {percent}%"));
        }
        // The work is never cancelled.
        true
    });
    progress_line.erase();
    if let Err(error) = result {
        print_warning(format!("the review was not saved: {error}"));
    }
}

fn to_json<'a>(
    tables: &[TableStats<'a>],
    overall: &'a GameHistory,
    weakness: Option<CommonestWeakness>,
) -> StatsJson<'a> {
    let mut bots = Vec::new();
    let mut people = Vec::new();
    let mut imported = Vec::new();
    for (opponent, rounds) in overall.results_by_opponent() {
        match opponent {
            VersusOpponent::Bot(opponent) => bots.push(BotJson { opponent, rounds }),
            VersusOpponent::Friend(name) => people.push(PersonJson { name, rounds }),
            VersusOpponent::Imported(source) => imported.push(SourceJson { source, rounds }),
        }
    }
    let tables = tables.iter().map(table_json).collect();
    StatsJson { tables, overall: history_json(overall), bots, people, imported, weakness }
}

fn table_json<'a>(stats: &TableStats<'a>) -> TableJson<'a> {
    let summary = &stats.summary;
    let table = summary.table;
    let is_race = table.ranked_by() == RankedBy::Time;
    let ticks_to_milliseconds = |ticks: u64| table.duration_of(ticks as u32).as_millis() as u64;
    TableJson {
        table,
        unit: if is_race { "ticks" } else { "score" },
        games: summary.game_count,
        ranked: summary.counted_games.len(),
        results: results_json(summary, |result| result),
        milliseconds: is_race.then(|| results_json(summary, ticks_to_milliseconds)),
        history: history_json(&stats.history),
    }
}

fn results_json(summary: &TableSummary, convert_unit: impl Fn(u64) -> u64 + Copy) -> ResultsJson {
    ResultsJson {
        best: summary.best_game_including_zero_scores().map(|game| convert_unit(game.result_value())),
        median: summary.median().map(convert_unit),
        over_time: summary.results_over_time(MAX_SERIES_LENGTH).into_iter().map(convert_unit).collect(),
    }
}

fn history_json(history: &GameHistory) -> HistoryJson {
    let started = history.run_count();
    let finished = history.finished_count();
    let metrics = history.metrics();
    let trend_if_tracked = |metric| metrics.contains(&metric).then(|| trend_json(history, metric));
    HistoryJson {
        started,
        not_restarted: history.played_games().count(),
        reviewed: history.trend(Metric::Accuracy).games.len() + history.outdated_review_count(),
        outdated_reviews: history.outdated_review_count(),
        finished,
        finished_share: (started > 0).then(|| f64::from(finished) / f64::from(started)),
        accuracy: trend_json(history, Metric::Accuracy),
        pieces_per_second: trend_json(history, Metric::Speed),
        finesse: trend_json(history, Metric::Finesse),
        attack_per_minute: trend_if_tracked(Metric::Attack),
        attack_per_piece: trend_if_tracked(Metric::AttackPerPiece),
    }
}

fn trend_json(history: &GameHistory, metric: Metric) -> TrendJson {
    // Speed and attack per piece are counted in hundredths, and attack per minute in tenths.
    let divisor = match metric {
        Metric::AttackPerPiece | Metric::Speed => 100.0,
        Metric::Attack => 10.0,
        Metric::Result | Metric::WinRate | Metric::Accuracy | Metric::Finesse => 1.0,
    };
    let to_float = |value: u64| value as f64 / divisor;
    let trend = history.trend(metric);
    TrendJson {
        recent: trend.recent_mean().map(to_float),
        earlier: trend.earlier_mean().map(to_float),
        over_time: downsample(&trend.values, MAX_SERIES_LENGTH).into_iter().map(to_float).collect(),
    }
}

fn to_text(tables: &[TableStats], overall: &GameHistory, weakness: Option<CommonestWeakness>) -> String {
    // The settings only choose the characters of the charts, so an error in them is ignored.
    let config = config::load().unwrap_or_default().config;
    let appearance = config.appearance(terminal::display_capabilities());
    let mut paragraphs: Vec<String> = tables.iter().map(|table| table_to_text(table, appearance)).collect();

    let mut opponent_lines = Vec::new();
    for (opponent, rounds) in overall.results_by_opponent() {
        opponent_lines
            .push(format!("Rounds against {opponent}: {} won, {} lost", rounds.wins, rounds.losses));
    }
    if !opponent_lines.is_empty() {
        paragraphs.push(opponent_lines.join("\n"));
    }
    if let Some(weakness) = weakness {
        paragraphs.push(weakness.sentence);
    }
    let is_shown = |metric| tables.iter().any(|table| table.history.trend(metric).recent_mean().is_some());
    let mut explanations = Vec::new();
    if is_shown(Metric::Accuracy) {
        explanations.push(ACCURACY_EXPLANATION);
    }
    if is_shown(Metric::Finesse) {
        explanations.push(FINESSE_EXPLANATION);
    }
    if tables.iter().any(|table| table.summary.table.ranks_by_substitute_score()) {
        explanations.push(JSTRIS_SCORE_EXPLANATION);
    }
    if !explanations.is_empty() {
        paragraphs.push(explanations.join("\n"));
    }
    if paragraphs.is_empty() { "No games yet.".to_owned() } else { paragraphs.join("\n\n") }
}

fn table_to_text(stats: &TableStats, appearance: Appearance) -> String {
    let TableStats { summary, history } = stats;
    let mut lines = vec![format!("{}: {}", summary.table.title(), history.totals())];
    if history.trend(Metric::Result).comparison().is_some() || summary.table.ranked_by() == RankedBy::Time {
        lines.push(history.headline());
    }
    lines.extend(history.describe_best_and_median());
    lines.extend(result_chart(history, appearance));
    for metric in [Metric::Attack, Metric::AttackPerPiece, Metric::Accuracy, Metric::Speed, Metric::Finesse] {
        if let Some(mean) = history.trend(metric).recent_mean() {
            lines.push(format!(
                "{} (recent average): {}",
                history.metric_name(metric),
                history.format_value(metric, mean)
            ));
        }
    }
    lines.extend(history.describe_outdated_reviews());
    lines.join("\n")
}

/// Returns the lines of a chart of the results over time. There are none unless two games have a result.
fn result_chart(history: &GameHistory, appearance: Appearance) -> Vec<String> {
    let [first_game, .., last_game] = history.trend(Metric::Result).games[..] else { return Vec::new() };
    let mut canvas = Canvas::new(CHART_SIZE, appearance);
    let area = canvas.area();
    TrendChart::new(history, Metric::Result).draw(
        &mut canvas,
        area,
        [first_game.local_day(), last_game.local_day()],
    );

    let mut lines = Vec::new();
    for row in canvas.packed_cells().chunks(CHART_SIZE.width as usize) {
        let line: String = row.iter().map(|&cell| Cell::unpack(cell).glyph).collect();
        if !line.trim_end().is_empty() {
            lines.push(line.trim_end().to_owned());
        }
    }
    lines
}
