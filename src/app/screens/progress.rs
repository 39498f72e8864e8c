//! The screen of progress over time: all games, then a table at a time, then the opponents.

use std::collections::BTreeMap;
use std::time::Instant;

use super::list::Sheets;
use super::thinking::start_drill;
use super::wait::Wait;
use super::{Next, Screen};
use crate::app::App;
use crate::app::study::{CatchUp, ReviewsLeft, Study};
use crate::coach::{self, Career, CommonestWeakness, RECENT, RoundsAgainst};
use crate::store::{Table, thinned};
use crate::support::text::counted;
use crate::terminal::{Code, KeyEvent};
use crate::view::{Canvas, ListRow, Page, SCALE_WIDTH, Tone, plot, progress_bar, width_of};

pub struct ProgressScreen {
    study: Study,
    catch_up: CatchUp,
    /// The records stay as they are while it is open, so they are grouped once.
    subjects: Vec<SheetSubject>,
    sheets: Sheets,
}

/// What a sheet is about.
enum SheetSubject {
    AllGames,
    /// Its games, as indices into the records.
    Table(Vec<usize>),
    Opponents,
}

fn subjects(Study { records, notebook, .. }: &Study) -> Vec<SheetSubject> {
    let mut tables: BTreeMap<Table, Vec<usize>> = BTreeMap::new();
    for (index, game) in records.games.iter().enumerate().filter(|(_, game)| coach::shows_progress(game)) {
        tables.entry(game.table()).or_default().push(index);
    }
    // With one table, all games are its games.
    let mut subjects = Vec::from_iter((tables.len() > 1).then_some(SheetSubject::AllGames));
    subjects.extend(tables.into_values().map(SheetSubject::Table));
    if !Career::overall(records, notebook).rounds_against().is_empty() {
        subjects.push(SheetSubject::Opponents);
    }
    subjects
}

impl SheetSubject {
    fn career<'a>(&self, Study { records, notebook, .. }: &'a Study) -> Career<'a> {
        let SheetSubject::Table(indices) = self else { return Career::overall(records, notebook) };
        let runs = Vec::from_iter(indices.iter().map(|&index| &records.games[index]));
        Career::of_table(runs[0].table(), runs, notebook)
    }
}

/// Opens on the sheet of a table, if that has one.
pub fn start_progress(first: Table<'static>, app: &App) -> Wait {
    let store = app.store.after_queued_writes();
    Wait::start("PROGRESS", "Reading your games.", app, move |_| {
        let study = Study::read(store);
        let subjects = subjects(&study);
        let shown = subjects.iter().position(|subject| subject.career(&study).table == Some(first));
        let sheets = Sheets::new(subjects.len(), shown);
        let mut screen = ProgressScreen { catch_up: CatchUp::new(&study), study, subjects, sheets };
        Some(Box::new(|app| {
            screen.study.hand_in(app);
            Next::Replace(Box::new(screen))
        }))
    })
}

fn columns(recent: &str, earlier: &str) -> String {
    format!("{recent:>10}{earlier:>11}")
}

impl ProgressScreen {
    fn weakness(&self) -> Option<CommonestWeakness> {
        coach::commonest_weakness(&self.study.records, &self.study.notebook)
    }

    fn draw_games(&self, career: &Career, mut page: Page, canvas: &mut Canvas) {
        let (area, measures) = (Page::area(canvas), career.measures());
        let (is_roomy, is_wide) = (Page::is_roomy(area), area.width >= 56);
        page.heading = self.sheets.heading(&career.title());
        page.heading.pop();
        page.heading.extend(ListRow::wrapped(&career.headline(), Tone::Plain, area));
        if is_roomy {
            page.heading.push(ListRow::text(career.share_finished(), Tone::Plain));
        }
        let [recent, earlier] = [format!("last {RECENT}"), format!("{RECENT} before")];
        let spans = ListRow::new("", if is_wide { columns(&recent, &earlier) } else { recent });
        page.heading.push(ListRow { tone: Tone::Quiet, ..spans });
        let trends = Vec::from_iter(measures.iter().map(|&measure| career.trend(measure)));
        for (&measure, trend) in measures.iter().zip(&trends) {
            let [recent, earlier] = [trend.recent(), trend.earlier()]
                .map(|mean| mean.map_or("-".to_owned(), |mean| career.spell(measure, mean)));
            page.rows.push(ListRow::new(
                career.name(measure),
                if is_wide { columns(&recent, &earlier) } else { recent },
            ));
        }
        page.selected = Some(self.sheets.selected);
        let free = page.draw(canvas, area).below(1);
        let (measure, trend) = (measures[self.sheets.selected], &trends[self.sheets.selected]);
        if let Some(caption) = career.caption(measure, &trend.games).filter(|_| free.height > 2) {
            canvas.line(free, 0, &caption, canvas.tone(Tone::Quiet));
            let (free, figures) =
                (free.below(1), thinned(&trend.figures, (free.width - SCALE_WIDTH) as usize));
            for (row, line) in (0..).zip(plot(&figures, free.size(), |figure| career.spell(measure, figure)))
            {
                canvas.line(free, row, &line, canvas.look.chart());
            }
        }
    }

    fn draw_opponents(&self, career: &Career, mut page: Page, canvas: &mut Canvas) {
        page.heading = self.sheets.heading("Rounds against");
        page.heading
            .push(ListRow { tone: Tone::Quiet, ..ListRow::new("", format!("{:>4}{:>6}", "won", "lost")) });
        for (opponent, RoundsAgainst { wins, losses }) in career.rounds_against() {
            page.rows.push(ListRow::new(opponent.to_string(), format!("{wins:>4}{losses:>6}")));
        }
        page.selected = Some(self.sheets.selected);
        page.draw(canvas, Page::area(canvas));
    }
}

impl Screen for ProgressScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        if event.is_fresh()
            && event.key.code == Code::Enter
            && let Some(weakness) = self.weakness()
        {
            self.catch_up.pause();
            return Next::push(start_drill(Some(weakness.kind), app));
        }
        let rows = match self.subjects.get(self.sheets.shown) {
            Some(subject @ SheetSubject::Opponents) => subject.career(&self.study).rounds_against().len(),
            Some(subject) => subject.career(&self.study).measures().len(),
            None => 0,
        };
        self.sheets.key(event, rows, app)
    }

    fn draw(&self, canvas: &mut Canvas, _: &App) {
        let mut page = Page::new("PROGRESS", &["arrows choose", "esc back"]);
        if let Some(weakness) = self.weakness() {
            page.notes.push(format!("{} Enter drills it.", weakness.sentence));
            page.keys = &["arrows choose", "enter drill", "esc back"];
        }
        if let Some(ReviewsLeft { done, total, percent }) = self.catch_up.backlog() {
            let words = format!("Reviewing game {} of {total} ", done + 1);
            let bar = progress_bar(
                100 * done + percent,
                100 * total,
                Page::inside(Page::area(canvas)).width - width_of(&words),
            );
            page.notes.insert(0, words + &bar);
        }
        if let games @ 1.. = self.catch_up.unreadable {
            page.notes.push(format!("No review of {}: the replay cannot be read.", counted(games, "game")));
        }
        match self.subjects.get(self.sheets.shown) {
            Some(subject @ SheetSubject::Opponents) => {
                self.draw_opponents(&subject.career(&self.study), page, canvas)
            }
            Some(subject) => self.draw_games(&subject.career(&self.study), page, canvas),
            None => page.draw_empty(canvas, "No games yet."),
        }
    }

    fn advance(&mut self, _: Instant, app: &mut App) -> Next {
        self.catch_up.go_on(&mut self.study, app);
        Next::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        self.catch_up.is_idle_with_work().then(Instant::now)
    }
}
