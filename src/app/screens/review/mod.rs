//! The review screen, which shows how the coach (the built-in adviser) has graded the moves of one game.
//!
//! It opens on an overview, with a chart of how the game went and a list of its *key moments*: the worst
//! mistakes, and a missed chance of a perfect clear (emptying the board) if there was one. Enter shows the
//! selected piece beside the coach's move, and from there the arrows step through the key moments or through
//! every piece. Enter on a bad move opens the retry screen, on which the player tries that piece again.
//!
//! The screen is opened by `modoki review`, by the review key after a game, from the list of games, or from
//! the Coach page of the pause menu. Esc leads from a piece to the overview, and from there closes the
//! screen.

mod overview;

use super::coach_analysis::start_review;
use super::comparison::Comparison;
use super::list::{self, ListAction};
use super::retry::RetryScreen;
use super::{Screen, Transition};
use crate::app::{App, hud};
use crate::coach::{Grade, Mistake, Review, Verdict};
use crate::replay::Timeline;
use crate::support::names::adjacent_index;
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind};
use crate::view::{self, Canvas, Note, Size, Tone, legend};
use overview::Overview;

/// The number of pieces that Page Up and Page Down skip. It is the number of rows that they skip in a list.
const PIECES_PER_PAGE_KEY: usize = list::ROWS_PER_PAGE;

/// What the screen shows.
enum View {
    Overview,
    Piece(Box<PieceView>),
}

/// One move of the game, beside the coach's.
struct PieceView {
    /// The index of the piece in the game, counted from 0.
    piece_index: usize,
    /// The two boards. The coach's move starts a *plan* for the next few pieces, which Up and Down step
    /// through.
    comparison: Comparison,
}

pub struct ReviewScreen {
    /// The coach's findings, which include a *verdict* (a grade, and the coach's own move) for each piece.
    review: Review,
    /// The game's replay, from which the board at any piece can be rebuilt.
    timeline: Timeline,
    /// The index of the piece of each key moment.
    key_moments: Vec<usize>,
    /// The selected row of the overview, which has a row for each key moment and then a last row, "Every
    /// piece". While a piece is shown, this decides whether Left and Right step through key moments or all
    /// pieces.
    selected_row: usize,
    view: View,
}

/// Returns the style in which a grade is shown: green, bold or red.
fn grade_tone(grade: Grade) -> Tone {
    match grade {
        // As in chess, a book move is one that follows a known opener.
        Grade::Best | Grade::Good | Grade::Book => Tone::Good,
        Grade::Inaccuracy => Tone::Strong,
        Grade::Mistake | Grade::Blunder => Tone::Bad,
    }
}

/// Returns whether a move is an inaccuracy or worse, in a position that the best move would have survived.
fn can_retry(verdict: &Verdict) -> bool {
    // Grades are ordered from the best to the worst.
    verdict.grade >= Grade::Inaccuracy && !verdict.was_already_lost
}

impl ReviewScreen {
    pub fn new(review: Review, timeline: Timeline) -> ReviewScreen {
        let key_moments = review.key_moments();
        ReviewScreen { review, timeline, key_moments, selected_row: 0, view: View::Overview }
    }

    /// Returns the index of the overview's last row, which leads to every piece.
    fn every_piece_row(&self) -> usize {
        self.key_moments.len()
    }

    fn is_browsing_every_piece(&self) -> bool {
        self.selected_row == self.every_piece_row()
    }

    /// Shows the piece with this index. In a game in which no piece was placed, it does nothing.
    fn show_piece(&mut self, piece_index: usize) {
        let Some(verdict) = self.review.verdicts.get(piece_index) else { return };
        let game_before = self.timeline.at_piece(piece_index as u32).game().clone();
        let comparison = Comparison::new(game_before, verdict.clone());
        self.view = View::Piece(Box::new(PieceView { piece_index, comparison }));
    }

    /// Shows the next key moment if `forward` is true, or else the previous one, wrapping around at the ends.
    fn show_adjacent_key_moment(&mut self, forward: bool) {
        self.selected_row = adjacent_index(self.selected_row, self.key_moments.len(), forward);
        self.show_piece(self.key_moments[self.selected_row]);
    }

    fn last_piece_index(&self) -> usize {
        self.review.verdicts.len() - 1
    }

    /// Shows the piece with this index, or the last piece if it is beyond that. From then on, Left and Right
    /// step through every piece.
    fn browse_to_piece(&mut self, piece_index: usize) {
        self.selected_row = self.every_piece_row();
        self.show_piece(piece_index.min(self.last_piece_index()));
    }

    /// Opens the retry screen for the piece that is shown, if its move was bad enough for that.
    fn retry_shown_piece(&self, app: &mut App) -> Transition {
        let View::Piece(shown) = &self.view else { return Transition::Stay };
        if !can_retry(&shown.comparison.verdict) {
            return Transition::Stay;
        }
        let mistake = Mistake {
            game_before: shown.comparison.game_before.clone(),
            // With the game's seed, the same pieces follow in the retry.
            seed: self.timeline.replay.setup.seed,
            // The coach compares the retry only with moves that this player could make, judging by their
            // habits: how fast they were, and which keys they used.
            habits: self.review.habits[shown.piece_index].clone(),
            verdict: shown.comparison.verdict.clone(),
        };
        Transition::push(RetryScreen::new(mistake, app))
    }

    /// Replaces this screen with the review of the other player, if the game was between two people.
    fn review_other_player(&self, app: &App) -> Transition {
        match self.timeline.replay.with_players_swapped() {
            Some(replay) => {
                let loading_screen = start_review(replay, app);
                Transition::replace(loading_screen)
            }
            None => Transition::Stay,
        }
    }

    fn handle_overview_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        let row_count = self.every_piece_row() + 1;
        match list::navigate(event, &mut self.selected_row, row_count) {
            ListAction::Enter => {
                let piece_index =
                    if self.is_browsing_every_piece() { 0 } else { self.key_moments[self.selected_row] };
                self.show_piece(piece_index);
                Transition::Stay
            }
            ListAction::OtherKey if event.key.code == KeyCode::Tab => self.review_other_player(app),
            ListAction::OtherKey => list::handle_back_or_quit(event, app),
            ListAction::Left | ListAction::Right | ListAction::NothingToDo => Transition::Stay,
        }
    }

    fn handle_piece_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if event.kind == KeyEventKind::Release {
            return Transition::Stay;
        }
        let is_browsing_key_moments = !self.is_browsing_every_piece();
        let View::Piece(shown) = &mut self.view else { return Transition::Stay };
        let piece_index = shown.piece_index;
        match event.key.code {
            KeyCode::Up => shown.comparison.step_back_in_plan(),
            KeyCode::Down => shown.comparison.step_forward_in_plan(),
            KeyCode::Left | KeyCode::Right if is_browsing_key_moments => {
                let forward = event.key.code == KeyCode::Right;
                self.show_adjacent_key_moment(forward);
            }
            KeyCode::Left | KeyCode::Char(',') => self.browse_to_piece(piece_index.saturating_sub(1)),
            KeyCode::Right | KeyCode::Char('.') => self.browse_to_piece(piece_index + 1),
            KeyCode::PageUp => self.browse_to_piece(piece_index.saturating_sub(PIECES_PER_PAGE_KEY)),
            KeyCode::PageDown => self.browse_to_piece(piece_index + PIECES_PER_PAGE_KEY),
            KeyCode::Home => self.browse_to_piece(0),
            KeyCode::End => self.browse_to_piece(self.last_piece_index()),
            KeyCode::Enter if event.is_press() => return self.retry_shown_piece(app),
            KeyCode::Esc if event.is_press() => self.view = View::Overview,
            _ => return list::handle_back_or_quit(event, app),
        }
        Transition::Stay
    }

    fn draw_piece(&self, shown: &PieceView, canvas: &mut Canvas, app: &App) {
        let verdict = &shown.comparison.verdict;
        let counter = if self.is_browsing_every_piece() {
            format!("{} of {}", shown.piece_index + 1, self.review.verdicts.len())
        } else {
            format!("{} of {}", self.selected_row + 1, self.key_moments.len())
        };
        let grade_label = self.review.grade_label(shown.piece_index);
        let text_beside_boards = vec![
            Note::new(format!("{counter}: {grade_label}"), grade_tone(verdict.grade)),
            Note::new(self.review.describe_move(shown.piece_index), Tone::Strong),
        ];

        let [left_right, up_down] = hud::keys::arrow_labels(app);
        let mut key_help = if self.is_browsing_every_piece() {
            vec![(left_right, "pieces"), (up_down, "what follows")]
        } else {
            vec![(left_right, "mistakes"), (up_down, "what follows"), (", .", "pieces")]
        };
        if can_retry(verdict) {
            key_help.push(("enter", "try it"));
        }
        key_help.push(("esc", "back"));
        shown.comparison.draw(canvas, text_beside_boards, legend(&key_help), app);
    }
}

impl Screen for ReviewScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        match self.view {
            View::Overview => self.handle_overview_key(event, app),
            View::Piece(_) => self.handle_piece_key(event, app),
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        match &self.view {
            View::Overview => {
                let overview = Overview {
                    review: &self.review,
                    replay: &self.timeline.replay,
                    key_moments: &self.key_moments,
                    selected_row: self.selected_row,
                };
                overview.draw(canvas);
            }
            View::Piece(shown) => self.draw_piece(shown, canvas, app),
        }
    }

    fn min_size(&self) -> Size {
        match self.view {
            View::Overview => view::MIN_WINDOW_SIZE,
            View::Piece(_) => view::MIN_COMPARISON_SIZE,
        }
    }
}
