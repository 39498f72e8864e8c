//! The review screen, which shows how the coach (the built-in adviser) has graded the moves of one game.
//!
//! Each of its tabs lists some of the game's pieces. Summary, Versus and Speed lead with a sentence, numbers
//! and a chart. Mistakes and Every piece show the player's move with the selected piece beside the coach's
//! move, and Enter on Summary or Versus leads there. Speed has boards of its own. A mistake is a puzzle: the
//! coach's move stays hidden until the player asks for it or has tried that piece again on the retry screen,
//! which Enter opens from the boards.
//!
//! This file holds the state and the keys. A [`GameReport`] holds everything that is known about the game,
//! and [`summary`], [`versus`], [`speed`] and [`moves`] draw the tabs from it.

mod answers;
mod bars;
mod dashboard; // The layout that Summary, Versus and Speed share.
mod delay_boards;
mod delays; // The rows of the Speed tab.
mod help;
mod incidents;
mod move_description;
mod moves;
mod report;
mod speed;
mod summary;
mod tiles;
mod versus;
mod versus_table;

use strum::VariantArray;

use super::coach_analysis::start_review;
use super::comparison::{Comparison, SHOW_KEY, SHOW_KEY_NAME};
use super::history::dates::format_day_and_time;
use super::history::layout::draw_empty_state;
use super::list::{self, ListAction};
use super::retry::RetryScreen;
use super::selection::{NEXT_TAB_HINT, Selection, tab_after_key_or_arrow};
use super::{Screen, ScreenHelp, Transition};
use crate::app::{App, hud};
use crate::config::Command;
use crate::store::ScoreTable;
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind};
use crate::view::{self, Canvas, Click, LegendEntry, Page, Size, TabBar, Tone};
use answers::Answers;
use delay_boards::DelayBoards;
use delays::{Delay, DelayKind, list_delays};
use moves::MoveList;
pub use report::GameReport;
use speed::{SpeedChart, SpeedTab};
use summary::SummaryChart;
use versus::{KeyMoment, VersusTab};

const TITLE: &str = "Review";
const TOO_HIGH_TO_RETRY: &str = "This stack is too high to retry, because pieces spawn lower in modoki.";
const TOO_GOOD_TO_RETRY: &str = "This move leaves nothing to correct, so it cannot be retried.";
const TOO_LATE_TO_RETRY: &str = "No move could save the game here, so this one cannot be retried.";
const ALL_ANSWERS_KEY: KeyCode = KeyCode::Char('a');
const CHART_KEY: KeyCode = KeyCode::Char('c');
const OTHER_PLAYER_KEY: KeyCode = KeyCode::Char('o');
const PREVIOUS_PIECE_KEY: KeyCode = KeyCode::Char(',');
const NEXT_PIECE_KEY: KeyCode = KeyCode::Char('.');

#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
enum Tab {
    Summary,
    Mistakes,
    Versus,
    Speed,
    EveryPiece,
}

impl Tab {
    /// Returns whether the review of a game has this tab.
    fn applies_to(self, report: &GameReport) -> bool {
        match self {
            Tab::Summary | Tab::Mistakes | Tab::EveryPiece => true,
            Tab::Versus => report.analysis.versus.is_some(),
            Tab::Speed => report.speed().is_some(),
        }
    }

    /// Returns whether the tab shows the player's move beside the coach's.
    fn shows_boards(self) -> bool {
        match self {
            Tab::Mistakes | Tab::EveryPiece => true,
            Tab::Summary | Tab::Versus | Tab::Speed => false,
        }
    }
}

/// The pieces that one tab lists, and which of them is selected.
struct ListedPieces {
    /// The index in the game of the piece in each row, counted from 0.
    pieces: Vec<usize>,
    selection: Selection,
}

pub struct ReviewScreen {
    report: GameReport,
    /// The tabs that this game has.
    tabs: Vec<Tab>,
    tab: Tab,
    /// The list of each tab, indexed by [`Tab`].
    lists: Vec<ListedPieces>,
    /// The boards of the selected piece. It is `None` if the tab shows no boards or lists no pieces.
    comparison: Option<Comparison>,
    answers: Answers,
    summary_chart: SummaryChart,
    /// The rows of the Versus tab.
    key_moments: Vec<KeyMoment>,
    /// The rows of the Speed tab.
    delays: Vec<Delay>,
    /// The boards of the selected delay. It is `None` unless the player has opened them on the Speed tab.
    delay_boards: Option<DelayBoards>,
    speed_chart: SpeedChart,
    /// Whether a notice says why the selected piece cannot be retried. It must not stay for another piece.
    has_notice_about_piece: bool,
}

impl ReviewScreen {
    pub fn new(report: GameReport) -> ReviewScreen {
        let round = report.analysis.versus.as_ref().filter(|_| report.piece_count() > 0);
        let key_moments = round.map_or(Vec::new(), |round| versus::key_moments(&report, round));
        let delays = report.speed().map_or(Vec::new(), list_delays);
        let list_for = |tab: &Tab| {
            let pieces = match tab {
                Tab::Summary => summary::important_moments(&report),
                Tab::Mistakes => report.mistakes.clone(),
                Tab::Versus => key_moments.iter().map(|moment| moment.piece).collect(),
                Tab::Speed => delays.iter().map(|delay| delay.piece).collect(),
                Tab::EveryPiece => (0..report.piece_count()).collect(),
            };
            ListedPieces { pieces, selection: Selection::default() }
        };
        let lists = Tab::VARIANTS.iter().map(list_for).collect();
        ReviewScreen {
            answers: Answers::new(&report),
            tabs: Tab::VARIANTS.iter().copied().filter(|tab| tab.applies_to(&report)).collect(),
            report,
            key_moments,
            delays,
            delay_boards: None,
            speed_chart: SpeedChart::Pace,
            tab: Tab::Summary,
            lists,
            comparison: None,
            summary_chart: SummaryChart::StackHeight,
            has_notice_about_piece: false,
        }
    }

    fn list(&self) -> &ListedPieces {
        &self.lists[self.tab as usize]
    }

    fn selected_piece(&self) -> Option<usize> {
        let list = self.list();
        list.pieces.get(list.selection.index).copied()
    }

    /// Returns the position of the current tab in the tab bar.
    fn tab_index(&self) -> usize {
        self.tabs.iter().position(|&tab| tab == self.tab).unwrap_or(0)
    }

    fn selected_delay(&self) -> Option<&Delay> {
        self.delays.get(self.list().selection.index).filter(|_| self.tab == Tab::Speed)
    }

    /// Returns whether the boards of a misdrop are open on the Speed tab.
    fn shows_misdrop_boards(&self) -> bool {
        let is_misdrop = |delay: &Delay| matches!(delay.kind, DelayKind::Misdrop(_));
        self.delay_boards.is_some() && self.selected_delay().is_some_and(is_misdrop)
    }

    /// Shows the boards of the selected delay. On another tab than Speed, it closes them.
    fn open_delay_boards(&mut self) {
        self.delay_boards = self.selected_delay().map(|delay| DelayBoards::new(&self.report, delay));
    }

    fn has_other_player(&self) -> bool {
        self.report.timeline.replay.human_match.is_some()
    }

    /// Rebuilds the boards, after the tab or the selection has changed.
    fn update_boards(&mut self) {
        if self.delay_boards.is_some() {
            self.open_delay_boards();
        }
        let shown_piece = self.selected_piece().filter(|_| self.tab.shows_boards());
        self.comparison = shown_piece.map(|piece| {
            let verdict = self.report.review.verdicts[piece].clone();
            Comparison::new(self.report.game_before(piece), verdict, self.answers.for_piece(piece))
        });
    }

    fn open_tab(&mut self, tab: Tab) {
        // A game without pieces has no tabs.
        if self.report.piece_count() > 0 && self.tabs.contains(&tab) {
            self.tab = tab;
            self.update_boards();
        }
    }

    /// Opens `tab` with a piece selected. Returns `false`, and does nothing, if that tab does not list the
    /// piece.
    fn show_piece_in(&mut self, tab: Tab, piece: usize) -> bool {
        let list = &mut self.lists[tab as usize];
        let Some(row) = list.pieces.iter().position(|&listed| listed == piece) else { return false };
        list.selection.index = row;
        self.open_tab(tab);
        true
    }

    /// Opens a tab that shows the boards of a piece.
    fn show_boards(&mut self, piece: usize) {
        if !self.show_piece_in(Tab::Mistakes, piece) {
            self.show_piece_in(Tab::EveryPiece, piece);
        }
    }

    /// Shows the coach's answer for the selected piece or, if that is shown already, the next move of its
    /// plan.
    fn show_answer(&mut self) {
        if let Some(comparison) = &mut self.comparison {
            comparison.show_more_of_answer();
        } else if let Some(piece) = self.selected_piece() {
            self.answers.for_piece(piece).reveal();
            self.show_boards(piece);
        }
    }

    /// Does what Enter does: it shows the boards of the selected piece. If those are shown already, it opens
    /// the retry screen, or says why there is no retry.
    fn activate_selection(&mut self, app: &mut App) -> Transition {
        let Some(piece) = self.selected_piece() else { return Transition::Stay };
        if self.tab == Tab::Speed && !self.shows_misdrop_boards() {
            self.open_delay_boards();
            return Transition::Stay;
        }
        if !self.tab.shows_boards() {
            self.show_boards(piece);
            return Transition::Stay;
        }
        if !self.report.can_retry(piece) {
            let was_already_lost = self.report.review.verdicts[piece].was_already_lost;
            let reason = if was_already_lost { TOO_LATE_TO_RETRY } else { TOO_GOOD_TO_RETRY };
            self.has_notice_about_piece = true;
            return Transition::stay_with_notice(reason, app);
        }
        let mistake = self.report.position_to_retry(piece);
        if !mistake.can_be_retried() {
            self.has_notice_about_piece = true;
            app.notify(TOO_HIGH_TO_RETRY, Tone::Warning);
            return Transition::Stay;
        }
        Transition::push(RetryScreen::new(mistake, self.answers.for_piece(piece), app))
    }

    fn clear_notice_about_piece(&mut self, app: &mut App) {
        if std::mem::take(&mut self.has_notice_about_piece) {
            app.clear_notice();
        }
    }

    /// Replaces this screen with the review of the other player, if the game was between two people.
    fn review_other_player(&self, app: &App) -> Transition {
        match self.report.timeline.replay.with_players_swapped() {
            Some(replay) => Transition::replace(start_review(replay, app)),
            None => Transition::Stay,
        }
    }

    /// Handles the press of a key that means nothing to a list.
    fn handle_other_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if app.command_for(event.key) == Some(Command::Quit) {
            return list::handle_back_or_quit(event, app);
        }
        match event.key.code {
            SHOW_KEY => self.show_answer(),
            ALL_ANSWERS_KEY if self.tab.shows_boards() => self.answers.reveal_all(),
            KeyCode::Backspace => {
                if let Some(comparison) = &mut self.comparison {
                    comparison.step_back_in_plan();
                }
            }
            CHART_KEY if self.tab == Tab::Summary => self.summary_chart = self.summary_chart.other(),
            CHART_KEY if self.tab == Tab::Speed => self.speed_chart = self.speed_chart.other(),
            KeyCode::Esc if self.delay_boards.is_some() => self.delay_boards = None,
            OTHER_PLAYER_KEY => return self.review_other_player(app),
            _ => return list::handle_back_or_quit(event, app),
        }
        Transition::Stay
    }

    /// Returns the piece that `event` leads to, if it is one of the keys that step through the game.
    fn adjacent_piece(&self, event: KeyEvent) -> Option<usize> {
        if event.kind == KeyEventKind::Release {
            return None;
        }
        match event.key.code {
            PREVIOUS_PIECE_KEY => Some(self.selected_piece()?.saturating_sub(1)),
            NEXT_PIECE_KEY => Some(self.selected_piece()? + 1),
            _ => None,
        }
    }

    /// Returns the text for the header, which says whose game it is, or where and when it was played.
    fn context(&self, app: &App) -> String {
        let replay = &self.report.timeline.replay;
        if let Some(human_match) = &replay.human_match {
            // In a match between two people, the first is the one who is reviewed.
            let [reviewed_name, other_name] = &human_match.names;
            return match &replay.origin {
                Some(origin) => format!("{reviewed_name} vs {other_name}, {}", origin.title()),
                None => format!("{reviewed_name}'s moves against {other_name}"),
            };
        }
        let title = ScoreTable::for_game(replay).title();
        let Some(record) = &self.report.baseline.own_record else { return title };
        format!("{title}, {}", format_day_and_time(record.date, &(app.local_time)()))
    }

    fn legend(&self, app: &App) -> Vec<LegendEntry> {
        let mut entries = Vec::new();
        // This is the only sign that the other player can be reviewed, so a narrow window must keep it.
        if self.has_other_player() {
            entries.push(("o", "other player"));
        }
        if let Some(piece) = self.selected_piece() {
            entries.push(("↑↓", "choose"));
            if self.delay_boards.is_some() {
                if self.shows_misdrop_boards() {
                    entries.push(("enter", "open the mistake"));
                }
            } else if !self.tab.shows_boards() {
                entries.push(("enter", "show it"));
            } else if self.report.can_retry(piece) {
                entries.push(("enter", "try it"));
            }
            if self.comparison.as_ref().is_some_and(Comparison::is_answer_hidden) {
                entries.push((SHOW_KEY_NAME, "answer"));
            } else if self.comparison.as_ref().is_some_and(Comparison::has_later_placements) {
                entries.push((SHOW_KEY_NAME, "what follows"));
            }
        }
        if self.report.piece_count() > 0 {
            entries.push(NEXT_TAB_HINT);
            if self.tab == Tab::Summary || (self.tab == Tab::Speed && self.delay_boards.is_none()) {
                entries.push(("c", "other chart"));
            }
        }
        hud::keys::screen_legend(&entries, app)
    }

    /// Returns the tab that says more about one of the Summary's tiles.
    fn tab_behind_tile(&self, index: usize) -> Tab {
        if index >= tiles::FIRST_SPEED_TILE {
            Tab::Speed
        } else if index == tiles::RESULT_TILE && self.tabs.contains(&Tab::Versus) {
            Tab::Versus
        } else {
            Tab::Mistakes
        }
    }

    fn tab_bar(&self) -> TabBar {
        let title_of = |tab: &Tab| match tab {
            Tab::Summary => "Summary".to_owned(),
            Tab::Mistakes => format!("Mistakes {}", self.report.mistakes.len()),
            Tab::Versus => "Versus".to_owned(),
            Tab::Speed => "Speed".to_owned(),
            Tab::EveryPiece => "Every piece".to_owned(),
        };
        TabBar::new(self.tabs.iter().map(title_of), self.tab_index())
    }
}

impl Screen for ReviewScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if event.is_press() {
            self.clear_notice_about_piece(app);
        }
        if let Some(index) = tab_after_key_or_arrow(event, self.tab_index(), self.tabs.len()) {
            self.open_tab(self.tabs[index]);
            return Transition::Stay;
        }
        if let Some(piece) = self.adjacent_piece(event) {
            self.show_piece_in(Tab::EveryPiece, piece);
            return Transition::Stay;
        }
        let row_before = self.list().selection.index;
        let list = &mut self.lists[self.tab as usize];
        let action = list.selection.handle_key(event, list.pieces.len());
        if self.list().selection.index != row_before {
            self.update_boards();
        }
        match action {
            ListAction::Enter => self.activate_selection(app),
            ListAction::OtherKey => self.handle_other_key(event, app),
            ListAction::Left | ListAction::Right | ListAction::NothingToDo => Transition::Stay,
        }
    }

    fn handle_click(&mut self, click: &Click, app: &mut App) -> Transition {
        self.clear_notice_about_piece(app);
        match *click {
            Click::Tab(index) => self.open_tab(self.tabs[index]),
            Click::Row { list: dashboard::TABLE_ID, .. } => {}
            Click::Row { index, .. } => {
                if self.lists[self.tab as usize].selection.handle_click(index) == ListAction::Enter {
                    return self.activate_selection(app);
                }
                self.update_boards();
            }
            Click::StatTile(index) => {
                if self.tab == Tab::Summary {
                    self.open_tab(self.tab_behind_tile(index));
                }
            }
            Click::Key(_) => {}
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let page = Page::new(TITLE, self.legend(app)).with_context(self.context(app));
        let report = &self.report;
        if report.piece_count() == 0 {
            let body = page.draw(canvas);
            let was_defeated = report.analysis.defeat.is_some();
            let detail =
                if was_defeated { &report.analysis.summary } else { "No pieces were placed in this game." };
            draw_empty_state(canvas, body, "There is nothing to review.", detail);
            return;
        }
        let body = page.with_tabs(self.tab_bar()).draw(canvas);
        let ListedPieces { pieces, selection } = self.list();
        match self.tab {
            Tab::Summary => summary::draw(canvas, body, report, self.summary_chart, selection),
            Tab::Versus => {
                let Some(round) = &report.analysis.versus else { return };
                VersusTab { report, round, moments: &self.key_moments, selection }.draw(canvas, body);
            }
            Tab::Speed => {
                let Some(speed) = report.speed() else { return };
                let tab = SpeedTab { report, speed, delays: &self.delays, selection };
                match &self.delay_boards {
                    Some(boards) => boards.draw(canvas, body, &tab, app),
                    None => tab.draw(canvas, body, self.speed_chart),
                }
            }
            Tab::Mistakes | Tab::EveryPiece => match &self.comparison {
                Some(comparison) => {
                    MoveList { report, pieces, selection, comparison }.draw(canvas, body, app)
                }
                None => moves::draw_no_mistakes(canvas, body),
            },
        }
    }

    fn help(&self, _app: &App) -> Option<ScreenHelp> {
        Some(help::review_help(&self.report))
    }

    fn min_size(&self) -> Size {
        let has_boards = self.comparison.is_some() || self.delay_boards.is_some();
        if has_boards { view::MIN_COMPARISON_SIZE } else { view::MIN_WINDOW_SIZE }
    }
}
