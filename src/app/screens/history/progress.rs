//! The Progress tab, which shows how the player's results have changed over time.
//!
//! It shows one [`Subject`] at a time: all games, those of one high-score table, or the rounds against each
//! opponent. Up and Down change the subject, and Left and Right change the measure that is charted. A note
//! names the category of mistake that the coach (which grades the moves of saved games) has found most often,
//! which is called the player's *weakness*. Enter starts a *drill* of it, in which the player retries such
//! mistakes.
//!
//! The saved games are read on a worker thread when the tab is first shown. It does not wait for every game
//! to have a *review*, the coach's grading of its moves, as [`ReviewBacklog`] makes the missing ones
//! meanwhile.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::backlog::{BacklogProgress, ReviewBacklog};
use super::layout::{MODE_LIST_ID, draw_mode_list, draw_no_games};
use super::progress_report::Report;
use super::{
    EMPTY_TAB_KEYS, IMPORT_HELP, IMPORTED, LOADING_MESSAGE, NEXT_CHOICE_KEY, NEXT_MODE_HINT, TYPICAL, Tab,
};
use crate::app::player_history::PlayerHistory;
use crate::app::screens::list::{self, ListAction};
use crate::app::screens::selection::{NEXT_TAB_HINT, Selection};
use crate::app::screens::{ScreenHelp, Term, Transition, start_drill, terms};
use crate::app::{App, Task};
use crate::coach::{self, CommonestWeakness, GameHistory};
use crate::store::{Record, ScoreTable};
use crate::support::names::adjacent_index;
use crate::support::text::count_with_noun;
use crate::terminal::KeyEvent;
use crate::view::{
    Canvas, Click, Note, Rect, Tone, draw_notes, draw_progress_bar, first_that_fits, notes_height,
    text_width, truncate,
};

/// The progress bar has one step for each per cent of each game's review.
const BAR_STEPS_PER_GAME: u32 = 100;
/// The rows that the notes at the bottom of the tab must leave for the report.
const MIN_REPORT_ROWS: i32 = 9;

const ARROWS: Term = Term {
    name: "▲ ▼",
    meaning: "A tile has the average of up to 10 recent games. The arrow compares it with as many \
        earlier games.",
};

const ATTACK_PER_PIECE: Term = Term {
    name: "APP",
    meaning: "Attack per piece: the lines of garbage that you make, divided by the pieces that you place.",
};

/// A set of games that the tab can report on.
struct Subject {
    title: String,
    game_count: usize,
    kind: SubjectKind,
}

enum SubjectKind {
    AllGames,
    /// The games of one high-score table.
    Table {
        /// The indices of those games in the list of records, the oldest first. There is at least one.
        record_indices: Vec<usize>,
    },
    Opponents,
}

impl Subject {
    /// Returns the subjects that `history` has something to show about.
    fn all(history: &PlayerHistory) -> Vec<Subject> {
        let mut indices_by_table: BTreeMap<ScoreTable, Vec<usize>> = BTreeMap::new();
        for (index, game) in history.records.games.iter().enumerate() {
            if coach::counts_towards_progress(game) {
                indices_by_table.entry(game.score_table()).or_default().push(index);
            }
        }
        let overall = GameHistory::overall(&history.records, &history.coach_history);

        let mut subjects = Vec::new();
        // With only one table, a report on all games would repeat that table's.
        if indices_by_table.len() > 1 {
            let game_count = overall.run_count() as usize;
            subjects.push(Subject { title: "all modes".to_owned(), game_count, kind: SubjectKind::AllGames });
        }
        for (table, record_indices) in indices_by_table {
            let game_count = record_indices.len();
            subjects.push(Subject {
                title: table.title(),
                game_count,
                kind: SubjectKind::Table { record_indices },
            });
        }
        let results_by_opponent = overall.results_by_opponent();
        if !results_by_opponent.is_empty() {
            let game_count =
                results_by_opponent.values().map(|rounds| (rounds.wins + rounds.losses) as usize).sum();
            subjects.push(Subject {
                title: "all opponents".to_owned(),
                game_count,
                kind: SubjectKind::Opponents,
            });
        }
        subjects
    }

    /// Returns the index of the latest record of a table, or `None` for any other subject.
    fn latest_record_index(&self) -> Option<usize> {
        match &self.kind {
            SubjectKind::Table { record_indices } => record_indices.last().copied(),
            SubjectKind::AllGames | SubjectKind::Opponents => None,
        }
    }

    fn report(&self, history: &PlayerHistory) -> Report {
        let overall = || GameHistory::overall(&history.records, &history.coach_history);
        match &self.kind {
            SubjectKind::AllGames => Report::on_games(&overall()),
            SubjectKind::Opponents => Report::on_opponents(&overall()),
            SubjectKind::Table { record_indices } => {
                let games: Vec<&Record> =
                    record_indices.iter().map(|&index| &history.records.games[index]).collect();
                Report::on_games(&GameHistory::for_table(
                    games[0].score_table(),
                    games,
                    &history.coach_history,
                ))
            }
        }
    }
}

/// What the tab shows about one subject. Making it goes through every game, so a worker thread does that.
struct Analysis {
    subject_title: String,
    report: Report,
    weakness: Option<CommonestWeakness>,
}

impl Analysis {
    fn new(subject: &Subject, history: &PlayerHistory) -> Analysis {
        Analysis {
            subject_title: subject.title.clone(),
            report: subject.report(history),
            weakness: coach::commonest_weakness(&history.records, &history.coach_history),
        }
    }
}

/// The saved games, and what has been worked out from them.
struct LoadedHistory {
    /// The thread that makes the next analysis shares this, and no review can be added to it meanwhile.
    history: Arc<PlayerHistory>,
    backlog: ReviewBacklog,
    subjects: Vec<Arc<Subject>>,
    /// The subject that the player has chosen.
    selection: Selection,
    /// The analysis that is shown, or `None` if there are no games. It stays until the next one is ready.
    analysis: Option<Analysis>,
    next_analysis: Option<Task<Analysis>>,
    /// Whether the subject or the reviews have changed since the latest analysis was started.
    is_analysis_outdated: bool,
}

impl LoadedHistory {
    /// Selects the subject with the title `preferred_title`, or else the table that was played last. This
    /// reads the disk, so it must run on a worker thread.
    fn new(history: PlayerHistory, preferred_title: &str) -> LoadedHistory {
        let subjects = Subject::all(&history);
        let preferred_index = subjects.iter().position(|subject| subject.title == preferred_title);
        let last_played_index =
            (0..subjects.len()).max_by_key(|&index| subjects[index].latest_record_index());
        let index = preferred_index.or(last_played_index);
        LoadedHistory {
            backlog: ReviewBacklog::new(&history),
            selection: Selection::at(index.unwrap_or(0)),
            analysis: index.map(|index| Analysis::new(&subjects[index], &history)),
            next_analysis: None,
            is_analysis_outdated: false,
            history: Arc::new(history),
            subjects: subjects.into_iter().map(Arc::new).collect(),
        }
    }

    fn subject(&self) -> Option<&Arc<Subject>> {
        self.subjects.get(self.selection.index)
    }

    fn weakness(&self) -> Option<&CommonestWeakness> {
        self.analysis.as_ref()?.weakness.as_ref()
    }

    /// Changes to the subject with this title, if there is one.
    fn show_subject(&mut self, title: &str) {
        if let Some(index) = self.subjects.iter().position(|subject| subject.title == title) {
            self.is_analysis_outdated |= index != self.selection.index;
            self.selection.index = index;
        }
    }

    /// Collects the analysis or the review that has finished, and starts whatever is due next.
    fn advance(&mut self, app: &mut App) {
        if let Some(task) = &self.next_analysis {
            let Some(analysis) = task.take_result() else { return };
            self.analysis = Some(analysis);
            self.next_analysis = None;
        }
        if let Some(history) = Arc::get_mut(&mut self.history) {
            let has_review_finished = self.backlog.advance(history, app);
            self.is_analysis_outdated |= has_review_finished;
        }
        if std::mem::take(&mut self.is_analysis_outdated)
            && let Some(subject) = self.subject().cloned()
        {
            let history = self.history.clone();
            self.next_analysis = Some(app.workers.start_urgent(move || Analysis::new(&subject, &history)));
        }
    }

    fn has_work_to_start(&self) -> bool {
        self.next_analysis.is_none() && (self.is_analysis_outdated || self.backlog.is_ready_to_start_review())
    }

    /// Draws the notes at the bottom of `area` that there is room for, and returns the rest of the area.
    fn draw_footnotes(&self, canvas: &mut Canvas, mut area: Rect) -> Rect {
        if let Some(progress) = self.backlog.progress() {
            let (rest, row) = area.split_bottom(1);
            draw_backlog(canvas, row.inset(1, 0), &progress);
            area = rest;
        }
        let mut notes = Vec::new();
        if self.backlog.unreadable_count > 0 {
            let games = count_with_noun(self.backlog.unreadable_count, "game");
            notes.push(Note::new(format!("The coach could not read the replay of {games}."), Tone::Warning));
        }
        if let Some(weakness) = self.weakness() {
            let short_sentence = weakness.short_sentence();
            let sentence = first_that_fits(&[&weakness.sentence, &short_sentence], area.inset(1, 0).width);
            notes.push(Note::new(sentence, Tone::Plain));
        }
        let rows = notes_height(&notes, area.inset(1, 0).width);
        if area.height - rows < MIN_REPORT_ROWS {
            return area;
        }
        let (rest, notes_area) = area.split_bottom(rows);
        draw_notes(canvas, notes_area.inset(1, 0), &notes);
        rest
    }
}

enum Content {
    NotLoaded,
    Loading(Task<LoadedHistory>),
    Loaded(Box<LoadedHistory>),
}

pub struct ProgressTab {
    content: Content,
    /// The title of the subject to show once the games have been read.
    preferred_title: String,
    /// The position of the selected measure in the report. A report with fewer measures selects its last.
    measure_index: usize,
}

impl ProgressTab {
    /// Opens on the table with the title `preferred_title`, or on the one that was played last if that has no
    /// games.
    pub fn new(preferred_title: String) -> ProgressTab {
        ProgressTab { content: Content::NotLoaded, preferred_title, measure_index: 0 }
    }

    /// Returns the title of the subject that is shown, or `None` if there is none yet.
    pub fn table_title(&self) -> Option<&str> {
        let Content::Loaded(loaded) = &self.content else { return None };
        loaded.subject().map(|subject| subject.title.as_str())
    }

    /// Changes to the table with this title, if it has games.
    pub fn show_table(&mut self, title: &str) {
        title.clone_into(&mut self.preferred_title);
        if let Content::Loaded(loaded) = &mut self.content {
            loaded.show_subject(title);
        }
    }

    /// Cancels the review that is running. It starts again when the tab is next advanced.
    pub fn pause_reviews(&mut self) {
        if let Content::Loaded(loaded) = &mut self.content {
            loaded.backlog.cancel_current_review();
        }
    }

    /// Stops all background work, and has the games read again when the tab is next advanced.
    pub fn unload(&mut self) {
        if let Some(title) = self.table_title() {
            self.preferred_title = title.to_owned();
        }
        self.content = Content::NotLoaded;
    }

    pub fn has_work_to_start(&self) -> bool {
        match &self.content {
            Content::NotLoaded => true,
            Content::Loading(_) => false,
            Content::Loaded(loaded) => loaded.has_work_to_start(),
        }
    }

    pub fn advance(&mut self, app: &mut App) {
        if matches!(self.content, Content::NotLoaded) {
            // The latest game may have only just ended, so the worker waits until it has been saved.
            let pending_store = app.store.after_queued_writes();
            let title = self.preferred_title.clone();
            let task = app
                .workers
                .start_urgent(move || LoadedHistory::new(PlayerHistory::load(pending_store), &title));
            self.content = Content::Loading(task);
        }
        if let Content::Loading(task) = &self.content
            && let Some(mut loaded) = task.take_result()
        {
            loaded.show_subject(&self.preferred_title);
            self.content = Content::Loaded(Box::new(loaded));
        }
        if let Content::Loaded(loaded) = &mut self.content {
            loaded.advance(app);
        }
    }

    pub fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let Content::Loaded(loaded) = &mut self.content else { return list::handle_back_or_quit(event, app) };
        let subject_count = loaded.subjects.len();
        let previous_index = loaded.selection.index;
        let action = loaded.selection.handle_key(event, subject_count);
        match action {
            ListAction::NothingToDo => {}
            ListAction::Left | ListAction::Right => {
                if let Some(analysis) = &mut loaded.analysis {
                    analysis.report.step(&mut self.measure_index, action == ListAction::Right);
                }
            }
            ListAction::Enter => {
                if let Some(weakness) = loaded.weakness() {
                    return Transition::push(start_drill(Some(weakness.kind), app));
                }
            }
            ListAction::OtherKey if event.key.code == NEXT_CHOICE_KEY => {
                loaded.selection.index = adjacent_index(previous_index, subject_count, true);
            }
            ListAction::OtherKey => return list::handle_back_or_quit(event, app),
        }
        loaded.is_analysis_outdated |= loaded.selection.index != previous_index;
        Transition::Stay
    }

    pub fn handle_click(&mut self, click: &Click) {
        let Content::Loaded(loaded) = &mut self.content else { return };
        match *click {
            Click::StatTile(index) => self.measure_index = index,
            Click::Row { list: MODE_LIST_ID, index } => {
                loaded.selection.index = index;
                loaded.is_analysis_outdated = true;
            }
            Click::Row { .. } | Click::Key(_) | Click::Tab(_) => {}
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, app: &App) {
        let Content::Loaded(loaded) = &self.content else {
            let body = Tab::Progress.page(&EMPTY_TAB_KEYS, None, app).draw(canvas);
            draw_notes(canvas, body.inset(1, 0), &[Note::new(LOADING_MESSAGE, Tone::Dim)]);
            return;
        };
        let Some(Analysis { subject_title, report, weakness }) = &loaded.analysis else {
            let body = Tab::Progress.page(&EMPTY_TAB_KEYS, None, app).draw(canvas);
            let advice = "Play a few games in any mode but Practice, and this tab will chart your scores, \
                speed and accuracy.";
            draw_no_games(canvas, body, "No games yet", advice);
            return;
        };

        let mut keys = Vec::from_iter(report.arrow_key_hint().map(|hint| ("←→", hint)));
        if loaded.subjects.len() > 1 {
            keys.push(NEXT_MODE_HINT);
        }
        if weakness.is_some() {
            keys.push(("enter", "drill"));
        }
        keys.push(NEXT_TAB_HINT);
        let body = Tab::Progress.page(&keys, Some(subject_title), app).draw(canvas);

        let subjects = loaded.subjects.iter().map(|subject| (subject.title.as_str(), subject.game_count));
        let main_area = draw_mode_list(canvas, body, subjects, &loaded.selection);
        let report_area = loaded.draw_footnotes(canvas, main_area);
        report.draw(canvas, report_area, self.measure_index, &(app.local_time)());
    }
}

/// Draws how far the reviews in the background have got.
fn draw_backlog(canvas: &mut Canvas, row: Rect, progress: &BacklogProgress) {
    let label = format!("Reviewing game {} of {}", progress.games_done + 1, progress.game_count);
    canvas.draw_line(row, 0, &truncate(&label, row.width), canvas.tone_style(Tone::Dim));
    let steps_done = BAR_STEPS_PER_GAME * progress.games_done + progress.current_game_percent;
    let step_count = BAR_STEPS_PER_GAME * progress.game_count;
    let bar_area = row.skip_columns(text_width(&label) + 1);
    draw_progress_bar(canvas, bar_area, steps_done.into(), step_count.into(), Tone::Accent);
}

pub fn help() -> ScreenHelp {
    let summary = "How your play has changed over time. In the chart, each dot is one game, and the line is \
        the average of the games around it.";
    let keys = [
        ("←→", "choose the measure to chart"),
        ("m ↑↓", "change the rules and mode"),
        ("enter", "drill your most common mistake"),
        IMPORT_HELP,
        ("tab", "go to the next tab"),
        ("esc", "go back"),
    ];
    let drill =
        Term { name: "Drill", meaning: "Try positions from your own games again, to find a better move." };
    ScreenHelp::new(Tab::Progress.title(), summary, &keys).with_terms(&[
        ARROWS,
        TYPICAL,
        terms::ACCURACY,
        terms::APM,
        ATTACK_PER_PIECE,
        terms::FINESSE,
        drill,
        IMPORTED,
    ])
}
