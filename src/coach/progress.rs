//! How a player's games have gone over time.

use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

use serde::Serialize;
use strum::VariantArray;

use crate::game::{Goal, Mode, RankedBy, Rules};
use crate::round::Opponent;
use crate::store::{Ending, Notebook, Record, Records, Table, Weakness, median};
use crate::support::names;
use crate::support::text::{counted, printable};

/// So many of the latest games are recent.
pub const RECENT: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
pub enum Measure {
    /// The score or the time, within one table.
    Result,
    Accuracy,
    /// In hundredths of a piece a second.
    Speed,
    /// Faults in 100 pieces.
    Finesse,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct RoundsAgainst {
    pub wins: u32,
    pub losses: u32,
}

/// Whom rounds were played against.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rival<'a> {
    Bot(Opponent),
    Friend(&'a str),
}

impl Display for Rival<'_> {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        match self {
            Rival::Bot(opponent) => opponent.fmt(out),
            Rival::Friend(name) => out.write_str(&printable(name)),
        }
    }
}

/// The games of one table, or of all.
pub struct Career<'a> {
    pub table: Option<Table<'a>>,
    /// Oldest first, with the restarts.
    runs: Vec<&'a Record>,
    notebook: &'a Notebook,
}

/// One measure of each game that has it, oldest first.
pub struct Trend<'a> {
    pub games: Vec<&'a Record>,
    pub figures: Vec<u64>,
    /// A long game says more about the player than a short one.
    weighs_pieces: bool,
}

/// Its rules have a coach, and it has a piece to look at.
pub fn can_review(game: &Record) -> bool {
    game.pieces > 0 && names::find(&game.rules).is_some_and(Rules::has_coach)
}

fn has_finesse(rules: &str) -> bool {
    names::find(rules).is_some_and(Rules::has_instant_keys)
}

/// Practice has undo and no clock, so it says nothing of how someone plays.
pub fn shows_progress(game: &Record) -> bool {
    game.table().ranked_by() != RankedBy::Nothing
}

/// It reached its goal, or its end where it has no goal of its own or is a round with a friend.
fn is_finished(game: &Record) -> bool {
    let has_no_goal = |mode: &Mode| matches!(mode.goal, Goal::None | Goal::Outlast);
    game.ending == Ending::Won
        || game.friend.is_some() && matches!(game.ending, Ending::Lost | Ending::Drawn)
        || game.ending == Ending::Lost && names::find(&game.mode).is_some_and(has_no_goal)
}

impl<'a> Career<'a> {
    /// Of all games but practice.
    pub fn overall(records: &'a Records, notebook: &'a Notebook) -> Career<'a> {
        Career {
            table: None,
            runs: records.games.iter().filter(|game| shows_progress(game)).collect(),
            notebook,
        }
    }

    /// `runs` are the table's, oldest first.
    pub fn of_table(table: Table<'a>, runs: Vec<&'a Record>, notebook: &'a Notebook) -> Career<'a> {
        Career { table: Some(table), runs, notebook }
    }

    /// Oldest first. A restart is a run, but no game played.
    pub fn played(&self) -> impl DoubleEndedIterator<Item = &'a Record> {
        self.runs.iter().copied().filter(|game| !game.is_restart())
    }

    pub fn runs(&self) -> u32 {
        self.runs.len() as u32
    }

    pub fn finished(&self) -> u32 {
        self.runs.iter().filter(|game| is_finished(game)).count() as u32
    }

    /// The rounds won and lost against each bot and each name.
    pub fn rounds_against(&self) -> BTreeMap<Rival<'a>, RoundsAgainst> {
        let mut all: BTreeMap<Rival, RoundsAgainst> = BTreeMap::new();
        for game in self.runs.iter().filter(|game| is_finished(game)) {
            if let Some(rival) = game.opponent.map(Rival::Bot).or(game.friend.as_deref().map(Rival::Friend)) {
                let rounds = all.entry(rival).or_default();
                rounds.wins += u32::from(game.ending == Ending::Won);
                rounds.losses += u32::from(game.ending == Ending::Lost);
            }
        }
        all
    }

    fn figure(&self, measure: Measure, game: &Record) -> Option<u64> {
        let pieces = u128::from(game.pieces);
        let rounded = |amount: u128, per: u128| u64::try_from((amount + per / 2).checked_div(per)?).ok();
        match measure {
            Measure::Result => self.table.and(game.merit()).map(|_| game.figure()),
            Measure::Accuracy => self.notebook.review_of(game)?.accuracy.map(u64::from),
            Measure::Speed if pieces > 0 => rounded(100 * 1000 * pieces, game.time().as_millis()),
            Measure::Finesse if game.keys > 0 && has_finesse(&game.rules) => {
                rounded(100 * u128::from(game.faults), pieces)
            }
            Measure::Speed | Measure::Finesse => None,
        }
    }

    pub fn trend(&self, measure: Measure) -> Trend<'a> {
        let (games, figures) =
            self.played().filter_map(|game| Some((game, self.figure(measure, game)?))).unzip();
        Trend { games, figures, weighs_pieces: measure != Measure::Result }
    }

    /// Results compare only within a table, and some rules have no finesse.
    pub fn measures(&self) -> Vec<Measure> {
        let applies = |measure: &Measure| match measure {
            Measure::Result => self.table.is_some(),
            Measure::Finesse => self.table.is_none_or(|table| has_finesse(table.rules)),
            Measure::Accuracy | Measure::Speed => true,
        };
        Measure::VARIANTS.iter().copied().filter(applies).collect()
    }

    pub fn name(&self, measure: Measure) -> &'static str {
        match measure {
            Measure::Result if self.is_race() => "Time",
            Measure::Result => "Score",
            Measure::Accuracy => "Accuracy",
            Measure::Speed => "Pieces a second",
            Measure::Finesse => "Finesse faults in 100 pieces",
        }
    }

    fn is_race(&self) -> bool {
        self.table.is_some_and(|table| table.ranked_by() == RankedBy::Time)
    }

    pub fn spell(&self, measure: Measure, figure: u64) -> String {
        match (measure, self.table) {
            (Measure::Result, Some(table)) => table.spell(figure),
            (Measure::Accuracy, _) => format!("{figure}%"),
            (Measure::Speed, _) => format!("{}.{:02}", figure / 100, figure % 100),
            _ => figure.to_string(),
        }
    }

    /// What a plot of these games shows.
    pub fn caption(&self, measure: Measure, games: &[&Record]) -> Option<String> {
        let is_lower_better = measure == Measure::Finesse || measure == Measure::Result && self.is_race();
        let [first, last] = [games.first()?, games.last()?].map(|game| game.local_day());
        let days = if first == last { first } else { format!("{first} to {last}") };
        let name = if measure == Measure::Finesse { "Finesse faults" } else { self.name(measure) };
        Some(format!("{name}{}, {days}", if is_lower_better { " (lower is better)" } else { "" }))
    }

    pub fn title(&self) -> String {
        self.table.map_or("All games".to_owned(), |table| table.title())
    }

    /// The games played, and within a table the best, the median and the rounds.
    pub fn headline(&self) -> String {
        let mut words = counted(self.played().count() as u64, "game");
        let best = self.runs.iter().filter(|game| game.merit().is_some()).min_by_key(|game| game.merit());
        if let Some((best, median)) = best.zip(median(self.trend(Measure::Result).figures)) {
            words += &format!(", best {}, median {}", best.result(), self.spell(Measure::Result, median));
        }
        if let Some(RoundsAgainst { wins, losses }) =
            self.table.and_then(|_| self.rounds_against().into_values().next())
        {
            words += &format!(", {wins} won and {losses} lost");
        }
        words
    }

    pub fn share_finished(&self) -> String {
        let (finished, runs) = (self.finished(), self.runs());
        let percent = (100 * u64::from(finished) + u64::from(runs) / 2) / u64::from(runs.max(1));
        format!("{finished} of {} finished ({percent}%)", counted(runs, "run"))
    }
}

impl Trend<'_> {
    /// The mean of the recent games.
    pub fn recent(&self) -> Option<u64> {
        self.mean_before(0)
    }

    /// The mean of as many games before them.
    pub fn earlier(&self) -> Option<u64> {
        self.mean_before(RECENT)
    }

    fn mean_before(&self, skipped: usize) -> Option<u64> {
        let (mut sum, mut weights) = (0_u128, 0_u128);
        for (game, &figure) in self.games.iter().zip(&self.figures).rev().skip(skipped).take(RECENT) {
            let weight = if self.weighs_pieces { game.pieces.into() } else { 1 };
            (sum, weights) = (sum + weight * u128::from(figure), weights + weight);
        }
        Some((sum + weights / 2).checked_div(weights)? as u64)
    }
}

/// The commonest kind among the mistakes that the reviews of recent games list.
#[derive(Serialize)]
pub struct CommonestWeakness {
    pub kind: Weakness,
    pub sentence: String,
}

pub fn commonest_weakness(records: &Records, notebook: &Notebook) -> Option<CommonestWeakness> {
    let reviews = Vec::from_iter(notebook.latest_reviews(records).take(RECENT));
    let mistakes = || reviews.iter().flat_map(|review| &review.mistakes);
    let count = |kind: Weakness| mistakes().filter(|mistake| mistake.weakness == kind).count();
    let kind = Weakness::VARIANTS.iter().rev().copied().max_by_key(|&kind| count(kind))?;
    let habit = match kind {
        Weakness::Holes => "covering cells",
        Weakness::Well => "blocking the well",
        Weakness::Digging => "leaving holes buried",
        Weakness::Height => "building too high",
        Weakness::Surface => "leaving the next pieces no good place",
        Weakness::Chances => "passing up quads and spins",
    };
    let (count, all) = (count(kind), mistakes().count());
    let games = if reviews.len() == 1 { "game".to_owned() } else { format!("{} games", reviews.len()) };
    let sentence = format!(
        "Your commonest weakness is {habit}: {count} of {} in your last {games}.",
        counted(all as u64, "big mistake")
    );
    (count > 0).then_some(CommonestWeakness { kind, sentence })
}
