//! Editing the board, the hold and the queue of a practice position.

mod draft;
mod pasting;
#[cfg(test)]
mod tests;
mod trail;

use crate::app::{App, hud};
use crate::fumen;
use crate::game::{Block, Board, Game, HEIGHT, Point, Setup, WIDTH};
use crate::terminal::{Button, Code, Gesture, KeyEvent, MouseEvent, Pasted, Stroke};
use crate::view::{Canvas, Easel, KeyHelp, Note, PALETTE, Rect, Scene, Tile, Tiles, Tone, legend};
use draft::Draft;
use trail::{Trail, is_in_field};

pub enum Edited {
    NotYet,
    Cancelled,
    Done(Setup),
}

pub struct Editor {
    draft: Draft,
    cursor: Point,
    /// It would hide the colour of the cell that the mouse has just drawn.
    hides_cursor: bool,
    brush: Block,
    trail: Option<Trail>,
}

impl Editor {
    pub fn new(original: Setup) -> Editor {
        Editor {
            draft: Draft::new(original),
            cursor: Point::new(0, HEIGHT - 1),
            hides_cursor: false,
            brush: Block::GREY,
            trail: None,
        }
    }

    /// None if nothing has changed, or the piece has no room to start.
    pub fn result(&self) -> Option<Setup> {
        self.draft.result()
    }

    /// The brush for an empty cell, and nothing for a filled one.
    fn toggled(&self, cell: Point) -> Option<Block> {
        self.draft.board.is_free(cell).then_some(self.brush)
    }

    pub fn key(&mut self, event: KeyEvent, app: &mut App) -> Edited {
        let Point { x, y } = self.cursor;
        self.hides_cursor &= !event.is_fresh();
        match event.key.code {
            _ if event.stroke == Stroke::Release => {}
            Code::Left => self.cursor.x = (x - 1).rem_euclid(WIDTH),
            Code::Right => self.cursor.x = (x + 1) % WIDTH,
            Code::Up => self.cursor.y = (y - 1).max(0),
            Code::Down => self.cursor.y = (y + 1).min(HEIGHT - 1),
            _ if !event.is_fresh() => {}
            Code::Char(' ') => self.draft.board.set(self.cursor, self.toggled(self.cursor)),
            Code::Char('f') => self.draft.fill_row(self.cursor, Some(self.brush)),
            Code::Char('d') | Code::Delete => self.draft.fill_row(self.cursor, None),
            Code::Char('c') => self.draft.board = Board::new(&[]),
            Code::Char('m') => self.draft.mirror(),
            Code::Char('y') => self.copy(app),
            Code::Char('h') => self.draft.hold_next_kind(),
            Code::Char('x') => self.draft.hold = None,
            Code::Char(digit @ '1'..='8') => self.brush = PALETTE[digit as usize - '1' as usize],
            Code::Char(letter) => self.draft.type_letter(letter),
            Code::Backspace => self.draft.untype(),
            Code::Esc => return Edited::Cancelled,
            Code::Enter if !self.draft.has_changed() => return Edited::Cancelled,
            Code::Enter => match self.result() {
                Some(position) => return Edited::Done(position),
                None => app.notify("The piece has no room to start.", Tone::Bad),
            },
            _ => {}
        }
        Edited::NotYet
    }

    pub fn mouse(&mut self, MouseEvent { gesture, at }: MouseEvent, window: Rect) {
        let easel = Easel::fit(window, self.draft.rules());
        let mut cell = easel.cell_at(at);
        if easel.is_half_size() {
            cell.y += self.cursor.y % 2;
        }
        match gesture {
            Gesture::Press(button) => {
                self.brush = easel.brush_at(at).unwrap_or(self.brush);
                let block = self.toggled(cell).filter(|_| button == Button::Left);
                self.trail = is_in_field(cell).then_some(Trail { block, end: cell });
            }
            Gesture::Drag => {}
            Gesture::Release => self.trail = None,
        }
        if let Some(trail) = &mut self.trail {
            trail.extend_to(cell, &mut self.draft.board);
            if is_in_field(cell) {
                (self.cursor, self.hides_cursor) = (cell, true);
            }
        }
    }

    fn copy(&self, app: &mut App) {
        app.pending_clipboard_text = Some(fumen::export_position(&self.draft.position()));
        app.notify("Copied as a fumen, if your terminal allows that.", Tone::Plain);
    }

    pub fn paste(&mut self, pasted: Pasted, app: &mut App) {
        match pasting::paste_into(&mut self.draft, pasted) {
            Ok(report) => app.notify(report, Tone::Plain),
            Err(cause) => app.notify(format!("Nothing was pasted: {cause}."), Tone::Bad),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, app: &App) {
        let (game, board) = (Game::new(&self.draft.position()), &self.draft.board);
        let easel = Easel::fit(canvas.area(), game.rules);
        let mut scene = Scene::new(&game, Tiles::of_board(board, &app.appearance()));
        if let Some(piece) = game.piece() {
            scene.tiles.add(&piece, Tile::Falling);
        }
        if !self.hides_cursor {
            scene.tiles.set(self.cursor, Tile::Cursor { filled: !board.is_free(self.cursor) });
        }
        // The bare look has no colours and no legend.
        scene.is_bare = false;
        scene.title = "edit".to_owned();
        scene.notes.push(Note::new("Type I O T S Z J L to set the queue:", Tone::Quiet));
        scene.notes.push(Note::new(self.draft.typed() + "_", Tone::Strong));
        if easel.is_half_size() && self.hides_cursor {
            let half = if self.cursor.y % 2 == 0 { "upper" } else { "lower" };
            let [_, upright] = hud::keys::arrows(app);
            scene.notes = vec![Note::new(
                format!("The mouse draws {half} halves; {upright} change that."),
                Tone::Quiet,
            )];
        }
        scene.legend = self.keys_offered();
        scene.draw(canvas, canvas.area());
        easel.draw_palette(canvas, self.brush);
    }

    fn keys_offered(&self) -> Vec<KeyHelp> {
        let [next_hold, no_hold] = if self.draft.has_hold() { ["h", "x"] } else { [""; 2] };
        legend(&[
            ("arrows", "move"),
            ("space", "block"),
            ("mouse", "draw, erase"),
            ("1-8", "colour"),
            ("f", "fill row"),
            ("d", "empty row"),
            ("c", "empty all"),
            ("m", "mirror"),
            (next_hold, "set hold"),
            (no_hold, "empty hold"),
            ("bksp", "untype"),
            ("y", "copy"),
            (if cfg!(unix) { "paste" } else { "" }, "a fumen"),
            ("enter", "play"),
            ("esc", "cancel"),
        ])
    }
}
