//! The screen that steps through the pages of a fumen, showing each page's board beside its comment.
//!
//! A *fumen* is the text format in which players exchange boards. Each of its pages has a board, and may have
//! a piece and a comment. The screen is opened by giving a fumen to `modoki watch`. Enter starts a practice
//! game from the current page, `v` reviews the pages as the moves of a game, and Esc ends the
//! program.

use std::cell::Cell;

use super::coach_analysis::start_fumen_review;
use super::play::PlayScreen;
use super::{Screen, ScreenHelp, Transition, list, terms};
use crate::app::{App, hud};
use crate::fumen::{FumenDocument, FumenPage};
use crate::game::{Block, Board, Setup};
use crate::support::text::printable;
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind};
use crate::view::{Canvas, FumenPageView, LegendEntry, Tile, TileGrid, Tone};

/// The number of lines by which Page Up and Page Down scroll the comment.
const LONG_SCROLL_LINES: usize = 10;
const REVIEW_KEY: KeyCode = KeyCode::Char('v');

pub struct FumenViewerScreen {
    document: FumenDocument,
    /// The index of the current page, counted from 0.
    page_index: usize,
    /// The current page, which is held here so that it is not decoded again for every frame.
    page: FumenPage,
    /// The number of lines by which the comment is scrolled down. It may exceed `max_scroll_lines`, and is
    /// limited to that wherever it is used.
    scroll_lines: usize,
    /// The number of lines by which the comment can be scrolled. It depends on how the text wraps, so it is
    /// set by each drawing.
    max_scroll_lines: Cell<usize>,
}

impl FumenViewerScreen {
    pub fn new(document: FumenDocument) -> FumenViewerScreen {
        let page_index = 0;
        let page = document.page(page_index);
        FumenViewerScreen { document, page_index, page, scroll_lines: 0, max_scroll_lines: Cell::new(0) }
    }

    /// Shows the page with this index, or the last page if the index is beyond it.
    fn go_to_page(&mut self, index: usize) {
        let index = index.min(self.document.page_count - 1);
        if index != self.page_index {
            self.page_index = index;
            self.page = self.document.page(index);
            self.scroll_lines = 0;
        }
    }

    /// Closes this screen and starts a practice game from the current page, or says why that cannot be done.
    fn practise_current_page(&self, app: &mut App) -> Transition {
        match self.page.to_practice_setup() {
            // The seed chooses the pieces that follow any which the page gives.
            Ok(position) => PlayScreen::go_to_practice(Setup { seed: rand::random(), ..position }),
            Err(cause) => {
                app.notify(format!("This page cannot be played: {cause}."), Tone::Bad);
                Transition::Stay
            }
        }
    }

    /// Returns the board of the current page, with the page's piece highlighted.
    fn board_tiles(&self, app: &App) -> TileGrid {
        let mut tiles = TileGrid::from_board(&Board::new(&self.page.rows), &app.appearance());
        if let Some(piece) = self.page.piece {
            // A fumen may put its piece partly outside the board.
            let cells_on_board = piece.sorted_cells().into_iter().filter(|&cell| !Board::is_wall(cell));
            for cell in cells_on_board {
                tiles.set(cell, Tile::Highlighted(Block::from_kind(piece.kind)));
            }
        }
        tiles
    }

    fn key_legend(&self, app: &App) -> Vec<LegendEntry> {
        let page_keys = if self.document.page_count > 1 { "←→" } else { "" };
        let jump_keys = if self.document.page_count > 1 { "0-9" } else { "" };
        let review_key = if self.document.page_count > 1 { "v" } else { "" };
        hud::keys::screen_legend(
            &[(page_keys, "page"), ("enter", "play from here"), (review_key, "review"), (jump_keys, "jump")],
            app,
        )
    }
}

/// Makes a comment safe to draw. Line breaks stay, tabs become spaces, and other control codes are escaped.
fn escape_comment(comment: &str) -> String {
    let lines: Vec<String> = comment.lines().map(|line| printable(&line.replace('\t', " "))).collect();
    lines.join("\n")
}

impl Screen for FumenViewerScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if event.kind == KeyEventKind::Release {
            return Transition::Stay;
        }
        let page_count = self.document.page_count;
        let scroll_lines = self.scroll_lines.min(self.max_scroll_lines.get());
        match event.key.code {
            KeyCode::Left | KeyCode::Char(',') => self.go_to_page(self.page_index.saturating_sub(1)),
            KeyCode::Right | KeyCode::Char('.') => self.go_to_page(self.page_index + 1),
            KeyCode::Home => self.go_to_page(0),
            KeyCode::End => self.go_to_page(page_count - 1),
            KeyCode::Char(digit @ '0'..='9') => {
                // A digit jumps to that many tenths of the way through the pages.
                let tenths = digit as usize - '0' as usize;
                self.go_to_page(page_count * tenths / 10);
            }
            KeyCode::Up => self.scroll_lines = scroll_lines.saturating_sub(1),
            KeyCode::Down => self.scroll_lines = scroll_lines + 1,
            KeyCode::PageUp => self.scroll_lines = scroll_lines.saturating_sub(LONG_SCROLL_LINES),
            KeyCode::PageDown => self.scroll_lines = scroll_lines + LONG_SCROLL_LINES,
            KeyCode::Enter if event.is_press() => return self.practise_current_page(app),
            REVIEW_KEY if event.is_press() => {
                return Transition::push(start_fumen_review(self.document.clone(), app));
            }
            // This is the program's only open screen, so going back with Esc also ends the program.
            _ => return list::handle_back_or_quit(event, app),
        }
        Transition::Stay
    }

    fn help(&self, _app: &App) -> Option<ScreenHelp> {
        let summary = "Each page of a fumen is a board, often with a comment. The piece that a page places \
            is marked with brackets. You can play on from any page, as a practice game.";
        let keys = [
            ("←→", "previous or next page"),
            (", .", "previous or next page"),
            ("home end", "first or last page"),
            ("0-9", "jump: 5 goes halfway"),
            ("↑↓", "scroll the comment"),
            ("pageup pagedown", "scroll it by ten lines"),
            ("enter", "play from this page"),
            ("v", "review the pages as a game"),
            ("esc", "close the fumen"),
        ];
        Some(ScreenHelp::new("Fumen", summary, &keys).with_terms(&[terms::FUMEN, terms::HOLD]))
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        // A quiz is a part of a comment that gives the held piece and the queue. An invalid one is not shown.
        let quiz = self.page.comment.quiz().unwrap_or(None);
        let view = FumenPageView {
            tiles: self.board_tiles(app),
            page_number: self.page_index + 1,
            page_count: self.document.page_count,
            hold: quiz.and_then(|quiz| quiz.hold),
            queue: quiz.map_or(&[], |quiz| &quiz.queue),
            text: escape_comment(&self.page.comment.text),
            legend: self.key_legend(app),
        };
        let max_scroll_lines = view.draw(canvas, self.scroll_lines);
        self.max_scroll_lines.set(max_scroll_lines);
    }
}
