//! The review screen, which shows how the coach (the built-in adviser) has graded the moves of one game.
//!
//! It has four tabs, and each lists some of the game's pieces. Summary and Speed lead with a sentence, tiles
//! and a chart. Mistakes and Every piece show the player's move with the selected piece beside the coach's
//! move. On any tab, Enter on a bad move opens the retry screen, on which the player tries that piece again.
//!
//! This file holds the state and the keys. A [`GameReport`] holds everything that is known about the game,
//! and [`summary`], [`speed`] and [`moves`] draw the tabs from it.

mod dashboard; // The layout that Summary and Speed share.
mod headline;
mod help;
mod move_description;
mod moves;
mod report;
mod speed;
mod summary;
mod tiles;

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
use moves::MoveList;
pub use report::GameReport;
use summary::SummaryChart;

const TITLE: &str = "Review";
const TOO_HIGH_TO_RETRY: &str = "This stack is too high to retry, because pieces spawn lower in modoki.";
const TOO_GOOD_TO_RETRY: &str = "This move leaves nothing to correct, so it cannot be retried.";
const TOO_LATE_TO_RETRY: &str = "No move could save the game here, so this one cannot be retried.";
const CHART_KEY: KeyCode = KeyCode::Char('c');
const OTHER_PLAYER_KEY: KeyCode = KeyCode::Char('o');
const PREVIOUS_PIECE_KEY: KeyCode = KeyCode::Char(',');
const NEXT_PIECE_KEY: KeyCode = KeyCode::Char('.');

#[derive(Clone, Copy, PartialEq, Eq, VariantArray)]
enum Tab {
    Summary,
    Mistakes,
    Speed,
    EveryPiece,
}

impl Tab {
    fn shows_boards(self) -> bool {
        match self {
            Tab::Mistakes | Tab::EveryPiece => true,
            Tab::Summary | Tab::Speed => false,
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
    tab: Tab,
    /// The list of each tab, indexed by [`Tab`].
    lists: Vec<ListedPieces>,
    /// The boards of the selected piece. It is `None` if the tab shows no boards or lists no pieces.
    comparison: Option<Comparison>,
    summary_chart: SummaryChart,
    /// Whether a notice says why the selected piece cannot be retried. It must not stay for another piece.
    has_notice_about_piece: bool,
}

impl ReviewScreen {
    pub fn new(report: GameReport) -> ReviewScreen {
        let list_for = |tab: &Tab| {
            let pieces = match tab {
                Tab::Summary => summary::important_moments(&report),
                Tab::Mistakes => report.mistakes.clone(),
                Tab::Speed => speed::listed_pieces(&report),
                Tab::EveryPiece => (0..report.piece_count()).collect(),
            };
            ListedPieces { pieces, selection: Selection::default() }
        };
        let lists = Tab::VARIANTS.iter().map(list_for).collect();
        ReviewScreen {
            report,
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

    fn has_other_player(&self) -> bool {
        self.report.timeline.replay.human_match.is_some()
    }

    /// Rebuilds the boards, after the tab or the selection has changed.
    fn update_comparison(&mut self) {
        let shown_piece = self.selected_piece().filter(|_| self.tab.shows_boards());
        self.comparison = shown_piece.map(|piece| {
            Comparison::new(self.report.game_before(piece), self.report.review.verdicts[piece].clone())
        });
    }

    fn open_tab(&mut self, tab: Tab) {
        // A game without pieces has no tabs.
        if self.report.piece_count() > 0 {
            self.tab = tab;
            self.update_comparison();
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

    /// Shows the boards of the selected piece or, if they are shown already, the next move of the coach's
    /// plan.
    fn show_answer(&mut self) {
        if let Some(comparison) = &mut self.comparison {
            comparison.cycle_through_plan();
        } else if let Some(piece) = self.selected_piece()
            && !self.show_piece_in(Tab::Mistakes, piece)
        {
            self.show_piece_in(Tab::EveryPiece, piece);
        }
    }

    /// Returns the selected piece if Enter tries it again. The Speed tab is not about placements, so it never
    /// does.
    fn piece_to_retry(&self) -> Option<usize> {
        self.selected_piece().filter(|&piece| self.tab != Tab::Speed && self.report.can_retry(piece))
    }

    /// Does what Enter does: it opens the retry screen for a bad move, and shows the boards of any other. If
    /// those are shown already, it says why there is no retry.
    fn activate_selection(&mut self, app: &mut App) -> Transition {
        if let Some(piece) = self.piece_to_retry() {
            let mistake = self.report.position_to_retry(piece);
            if mistake.can_be_retried() {
                return Transition::push(RetryScreen::new(mistake, app));
            }
            self.has_notice_about_piece = true;
            app.notify(TOO_HIGH_TO_RETRY, Tone::Warning);
            if self.comparison.is_some() {
                return Transition::Stay;
            }
        } else if let Some(comparison) = &self.comparison {
            let reason =
                if comparison.verdict.was_already_lost { TOO_LATE_TO_RETRY } else { TOO_GOOD_TO_RETRY };
            self.has_notice_about_piece = true;
            return Transition::stay_with_notice(reason, app);
        }
        self.show_answer();
        Transition::Stay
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
            KeyCode::Backspace => {
                if let Some(comparison) = &mut self.comparison {
                    comparison.step_back_in_plan();
                }
            }
            CHART_KEY if self.tab == Tab::Summary => self.summary_chart = self.summary_chart.other(),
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
        if self.selected_piece().is_some() {
            entries.push(("↑↓", "choose"));
            if self.piece_to_retry().is_some() {
                entries.push(("enter", "try it"));
            } else if self.comparison.is_none() {
                entries.push(("enter", "show it"));
            }
            if self.comparison.as_ref().is_some_and(Comparison::has_later_placements) {
                entries.push((SHOW_KEY_NAME, "what follows"));
            } else if self.comparison.is_none() && self.piece_to_retry().is_some() {
                entries.push((SHOW_KEY_NAME, "show the answer"));
            }
        }
        if self.report.piece_count() > 0 {
            entries.push(NEXT_TAB_HINT);
            if self.tab == Tab::Summary {
                entries.push(("c", "other chart"));
            }
        }
        hud::keys::screen_legend(&entries, app)
    }

    fn tab_bar(&self) -> TabBar {
        let title_of = |tab: &Tab| match tab {
            Tab::Summary => "Summary".to_owned(),
            Tab::Mistakes => format!("Mistakes {}", self.report.mistakes.len()),
            Tab::Speed => "Speed".to_owned(),
            Tab::EveryPiece => "Every piece".to_owned(),
        };
        TabBar::new(Tab::VARIANTS.iter().map(title_of), self.tab as usize)
    }
}

impl Screen for ReviewScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if event.is_press() {
            self.clear_notice_about_piece(app);
        }
        if let Some(index) = tab_after_key_or_arrow(event, self.tab as usize, Tab::VARIANTS.len()) {
            self.open_tab(Tab::VARIANTS[index]);
            return Transition::Stay;
        }
        if let Some(piece) = self.adjacent_piece(event) {
            self.show_piece_in(Tab::EveryPiece, piece);
            return Transition::Stay;
        }
        let piece_before = self.selected_piece();
        let list = &mut self.lists[self.tab as usize];
        let action = list.selection.handle_key(event, list.pieces.len());
        if self.selected_piece() != piece_before {
            self.update_comparison();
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
            Click::Tab(index) => self.open_tab(Tab::VARIANTS[index]),
            Click::Row { index, .. } => {
                if self.lists[self.tab as usize].selection.handle_click(index) == ListAction::Enter {
                    return self.activate_selection(app);
                }
                self.update_comparison();
            }
            Click::StatTile(index) => {
                if self.tab == Tab::Summary {
                    // The first two tiles are about how well the player did, and the others about how fast.
                    self.open_tab(if index < tiles::FIRST_SPEED_TILE { Tab::Mistakes } else { Tab::Speed });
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
            draw_empty_state(
                canvas,
                body,
                "There is nothing to review.",
                "No pieces were placed in this game.",
            );
            return;
        }
        let body = page.with_tabs(self.tab_bar()).draw(canvas);
        let ListedPieces { pieces, selection } = self.list();
        match self.tab {
            Tab::Summary => summary::draw(canvas, body, report, self.summary_chart, selection),
            Tab::Speed => speed::draw(canvas, body, report, selection),
            Tab::Mistakes | Tab::EveryPiece => match &self.comparison {
                Some(comparison) => {
                    MoveList { report, pieces, selection, comparison }.draw(canvas, body, app)
                }
                None => moves::draw_no_mistakes(canvas, body),
            },
        }
    }

    fn help(&self, _app: &App) -> Option<ScreenHelp> {
        Some(help::review_help(self.has_other_player()))
    }

    fn min_size(&self) -> Size {
        if self.comparison.is_some() { view::MIN_COMPARISON_SIZE } else { view::MIN_WINDOW_SIZE }
    }
}
