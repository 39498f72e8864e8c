//! The screen that steps through the pages of a fumen.

use std::cell::Cell;

use super::play::Play;
use super::{Next, Screen, list};
use crate::app::{App, hud};
use crate::fumen::{Diagram, Document};
use crate::game::{Block, Board, Setup};
use crate::support::text::printable;
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::{Canvas, Slide, Tile, Tiles, Tone, legend};

/// How far Page Up and Page Down scroll a comment.
const LINES_A_LEAP: usize = 10;
/// Each digit goes to the start of one such part of the fumen.
const PARTS: usize = 10;

pub struct Pages {
    document: Document,
    index: usize,
    shown: Diagram,
    /// Lines of the comment that are above the top.
    scrolled: usize,
    /// Only drawing finds out how many there can be.
    furthest: Cell<usize>,
}

impl Pages {
    pub fn new(document: Document) -> Pages {
        Pages { shown: document.page(0), document, index: 0, scrolled: 0, furthest: Cell::new(0) }
    }

    fn turn_to(&mut self, index: usize) {
        let index = index.min(self.document.page_count - 1);
        if index != self.index {
            (self.index, self.shown) = (index, self.document.page(index));
            self.scrolled = 0;
        }
    }

    fn tiles(&self, app: &App) -> Tiles {
        let mut tiles = Tiles::of_board(&Board::new(&self.shown.rows), &app.appearance());
        if let Some(piece) = self.shown.piece {
            for cell in piece.place().into_iter().filter(|&cell| !Board::is_wall(cell)) {
                tiles.set(cell, Tile::Placed(Block::of(piece.kind)));
            }
        }
        tiles
    }
}

/// Its lines stay, and any other control code is spelled out.
fn readable(words: &str) -> String {
    words.lines().map(|line| printable(&line.replace('\t', " "))).collect::<Vec<String>>().join("\n")
}

impl Screen for Pages {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let (count, scrolled) = (self.document.page_count, self.scrolled.min(self.furthest.get()));
        match event.key.code {
            _ if event.stroke == Stroke::Release => {}
            Code::Left | Code::Char(',') => self.turn_to(self.index.saturating_sub(1)),
            Code::Right | Code::Char('.') => self.turn_to(self.index + 1),
            Code::Home => self.turn_to(0),
            Code::End => self.turn_to(count - 1),
            Code::Char(digit @ '0'..='9') => self.turn_to(count * (digit as usize - '0' as usize) / PARTS),
            Code::Up => self.scrolled = scrolled.saturating_sub(1),
            Code::Down => self.scrolled = scrolled + 1,
            Code::PageUp => self.scrolled = scrolled.saturating_sub(LINES_A_LEAP),
            Code::PageDown => self.scrolled = scrolled + LINES_A_LEAP,
            Code::Enter if event.is_fresh() => match self.shown.position() {
                Ok(position) => {
                    return Play::go_to_practice(Setup { seed: rand::random(), ..position });
                }
                Err(cause) => app.notify(format!("This page cannot be played: {cause}."), Tone::Bad),
            },
            _ => return list::leave(event, app),
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let [sideways, upright] = hud::keys::arrows(app);
        let [step, ends, digits] =
            if self.document.page_count > 1 { [sideways, "home end", "0-9"] } else { [""; 3] };
        let quiz = self.shown.comment.quiz().unwrap_or(None);
        let slide = Slide {
            tiles: self.tiles(app),
            number: self.index + 1,
            count: self.document.page_count,
            hold: quiz.and_then(|quiz| quiz.hold),
            queue: quiz.map_or(&[], |quiz| &quiz.queue),
            words: readable(&self.shown.comment.words),
            scroll_keys: upright,
            legend: legend(&[
                (step, "page"),
                (ends, "first, last"),
                (digits, "jump"),
                ("enter", "take over"),
                ("esc", "back"),
            ]),
        };
        self.furthest.set(slide.draw(canvas, self.scrolled));
    }
}
