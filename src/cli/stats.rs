//! `modoki stats`

use serde::Serialize;

use super::output::{CommandResult, print, print_json, warn};
use super::source;
use crate::coach::{self, Career, CommonestWeakness, Measure, Rival, RoundsAgainst};
use crate::game::RankedBy;
use crate::round::Opponent;
use crate::store::{Store, Summary, Table, thinned};
use crate::support::text::counted;
use crate::view::{SCALE_WIDTH, Size, plot, showable};
use crate::{config, terminal};

const PLOT: Size = Size::new(71, 5);
const POINTS: usize = (PLOT.width - SCALE_WIDTH) as usize;

#[derive(Serialize)]
struct StatsJson<'a> {
    stats: Vec<TableStats<'a>>,
    overall: ProgressJson,
    opponents: Vec<OpponentJson>,
    friends: Vec<FriendJson<'a>>,
    weakness: Option<CommonestWeakness>,
}

#[derive(Serialize)]
struct TableStats<'a> {
    #[serde(flatten)]
    table: Table<'a>,
    unit: &'static str,
    games: u32,
    ranked: usize,
    #[serde(flatten)]
    results: Results,
    /// The same again, where the unit is ticks.
    #[serde(skip_serializing_if = "Option::is_none")]
    milliseconds: Option<Results>,
    #[serde(flatten)]
    over_time: ProgressJson,
}

#[derive(Serialize)]
struct Results {
    best: Option<u64>,
    median: Option<u64>,
    progress: Vec<u64>,
}

#[derive(Serialize)]
struct ProgressJson {
    runs: u32,
    played: usize,
    reviewed: usize,
    finished: u32,
    finished_share: Option<f64>,
    accuracy: TrendJson,
    pieces_per_second: TrendJson,
    finesse: TrendJson,
}

#[derive(Serialize)]
struct TrendJson {
    recent: Option<f64>,
    earlier: Option<f64>,
    over_time: Vec<f64>,
}

#[derive(Serialize)]
struct OpponentJson {
    opponent: Opponent,
    #[serde(flatten)]
    rounds: RoundsAgainst,
}

#[derive(Serialize)]
struct FriendJson<'a> {
    name: &'a str,
    #[serde(flatten)]
    rounds: RoundsAgainst,
}

impl ProgressJson {
    fn of(career: &Career) -> ProgressJson {
        let trend = |measure: Measure, parts: f64| {
            let (trend, whole) = (career.trend(measure), |figure: u64| figure as f64 / parts);
            let over_time = thinned(&trend.figures, POINTS).into_iter().map(whole).collect();
            TrendJson { recent: trend.recent().map(whole), earlier: trend.earlier().map(whole), over_time }
        };
        let (runs, finished) = (career.runs(), career.finished());
        ProgressJson {
            runs,
            played: career.played().count(),
            reviewed: career.trend(Measure::Accuracy).games.len(),
            finished,
            finished_share: (runs > 0).then(|| f64::from(finished) / f64::from(runs)),
            accuracy: trend(Measure::Accuracy, 1.0),
            pieces_per_second: trend(Measure::Speed, 100.0),
            finesse: trend(Measure::Finesse, 1.0),
        }
    }
}

pub fn run(store: &Store, as_json: bool) -> CommandResult {
    let records = source::records(store);
    let crate::store::WithWarnings { value: notebook, warnings } = store.notebook();
    warn(warnings);
    let weakness = coach::commonest_weakness(&records, &notebook);
    let tables = records.by_table().into_iter();
    let summaries_and_careers =
        tables.map(|(table, runs)| (Summary::of(table, &runs), Career::of_table(table, runs, &notebook)));
    let all = Career::overall(&records, &notebook);
    if as_json {
        let (mut opponents, mut friends) = (Vec::new(), Vec::new());
        for (rival, rounds) in all.rounds_against() {
            match rival {
                Rival::Bot(opponent) => opponents.push(OpponentJson { opponent, rounds }),
                Rival::Friend(name) => friends.push(FriendJson { name, rounds }),
            }
        }
        let stats = summaries_and_careers.map(|(summary, career)| table_stats(&summary, &career)).collect();
        return print_json(&StatsJson {
            stats,
            overall: ProgressJson::of(&all),
            opponents,
            friends,
            weakness,
        });
    }
    // A mistake in the settings does not keep the figures from being shown.
    let unicode = config::load().unwrap_or_default().config.look(terminal::abilities()).unicode();
    let mut paragraphs =
        Vec::from_iter(summaries_and_careers.map(|(summary, career)| to_text(&summary, &career, unicode)));
    let against = |(rival, RoundsAgainst { wins, losses })| {
        format!("Rounds against {rival}: {wins} won, {losses} lost")
    };
    let rounds = Vec::from_iter(all.rounds_against().into_iter().map(against));
    paragraphs.extend((!rounds.is_empty()).then(|| rounds.join("\n")));
    paragraphs.extend(weakness.map(|weakness| weakness.sentence));
    if paragraphs.is_empty() { print("No games yet.") } else { print(paragraphs.join("\n\n")) }
}

fn table_stats<'a>(summary: &Summary<'a>, over_time: &Career) -> TableStats<'a> {
    let (table, games, ranked) = (summary.table, summary.games, summary.ranked.len());
    let results = |convert: &dyn Fn(u64) -> u64| Results {
        best: summary.best().map(convert),
        median: summary.median().map(convert),
        progress: summary.progress(POINTS).into_iter().map(convert).collect(),
    };
    let is_race = table.ranked_by() == RankedBy::Time;
    TableStats {
        table,
        unit: if is_race { "ticks" } else { "score" },
        games,
        ranked,
        results: results(&|figure| figure),
        milliseconds: is_race.then(|| results(&|ticks| table.time_of(ticks as u32).as_millis() as u64)),
        over_time: ProgressJson::of(over_time),
    }
}

/// The results are those of every run, as in JSON.
fn to_text(summary: &Summary, career: &Career, unicode: bool) -> String {
    let table = summary.table;
    let mut lines = vec![format!("{}: {}", table.title(), counted(summary.games, "game"))];
    if let restarts @ 1.. = career.runs() - career.played().count() as u32 {
        lines[0] += &format!(" (with {})", counted(restarts, "restart"));
    }
    if let Some((best, median)) = summary.best().zip(summary.median()) {
        lines[0] += &format!(", best {}, median {}", table.spell(best), table.spell(median));
    }
    if summary.ranked.len() > 1 {
        for line in plot(&summary.progress(POINTS), PLOT, |figure| table.spell(figure)) {
            lines.push(line.trim_end().chars().map(|glyph| showable(glyph, unicode)).collect());
        }
        lines.extend(career.caption(Measure::Result, &summary.ranked));
    }
    for measure in [Measure::Accuracy, Measure::Speed, Measure::Finesse] {
        if let Some(mean) = career.trend(measure).recent() {
            lines.push(format!("{}, of late: {}", career.name(measure), career.spell(measure, mean)));
        }
    }
    lines.join("\n")
}
