//! Editing the board and the queue of a practice position.

use crate::app::App;
use crate::game::{Block, Board, Game, HEIGHT, Kind, Point, Setup, WIDTH};
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::{Canvas, Note, Scene, Tile, Tiles, Tone, legend};

const LONGEST_TYPED: usize = 100;
const GREY: Option<Block> = Some(Block::GREY);

pub enum Edited {
    NotYet,
    Cancelled,
    Done(Setup),
}

pub struct Editor {
    original: Setup,
    board: Board,
    /// Takes the place of the queue's first pieces.
    typed: Vec<Kind>,
    cursor: Point,
}

impl Editor {
    pub fn new(original: Setup) -> Editor {
        let (board, cursor) = (Board::new(&original.rows), Point::new(0, HEIGHT - 1));
        Editor { original, board, typed: Vec::new(), cursor }
    }

    fn position(&self) -> Setup {
        let queue =
            self.typed.iter().chain(self.original.queue.iter().skip(self.typed.len())).copied().collect();
        Setup { rows: self.board.stack().to_vec(), queue, ..self.original.clone() }
    }

    /// None if nothing has changed, or the piece has no room to start.
    pub fn result(&self) -> Option<Setup> {
        Some(self.position())
            .filter(|position| *position != self.original && Game::starts_on_its_board(position))
    }

    fn fill_row(&mut self, block: Option<Block>) {
        for x in 0..WIDTH {
            self.board.set(Point { x, ..self.cursor }, block.filter(|_| x != self.cursor.x));
        }
    }

    pub fn key(&mut self, event: KeyEvent, app: &mut App) -> Edited {
        let Point { x, y } = self.cursor;
        match event.key.code {
            _ if event.stroke == Stroke::Release => {}
            Code::Left => self.cursor.x = (x - 1).rem_euclid(WIDTH),
            Code::Right => self.cursor.x = (x + 1) % WIDTH,
            Code::Up => self.cursor.y = (y - 1).max(0),
            Code::Down => self.cursor.y = (y + 1).min(HEIGHT - 1),
            _ if !event.is_fresh() => {}
            Code::Char(' ') if self.board.is_free(self.cursor) => self.board.set(self.cursor, GREY),
            Code::Char(' ') => self.board.set(self.cursor, None),
            Code::Char('f') => self.fill_row(GREY),
            Code::Char('d') | Code::Delete => self.fill_row(None),
            Code::Char('c') => self.board = Board::new(&[]),
            Code::Char(c) if self.typed.len() < LONGEST_TYPED => self.typed.extend(Kind::from_letter(c)),
            Code::Backspace => _ = self.typed.pop(),
            Code::Esc => return Edited::Cancelled,
            Code::Enter if self.position() == self.original => return Edited::Cancelled,
            Code::Enter => match self.result() {
                Some(position) => return Edited::Done(position),
                None => app.notify("The piece has no room to start.", Tone::Bad),
            },
            _ => {}
        }
        Edited::NotYet
    }

    pub fn draw(&self, canvas: &mut Canvas, app: &App) {
        let game = Game::new(&self.position());
        let mut scene = Scene::new(&game, Tiles::of_board(&self.board, &app.look()));
        if let Some(piece) = game.piece() {
            scene.tiles.add(&piece, Tile::Falling);
        }
        scene.tiles.set(self.cursor, Tile::Cursor { filled: !self.board.is_free(self.cursor) });
        let typed: String = self.typed.iter().map(|kind| kind.letter()).collect();
        scene.title = "edit".to_owned();
        scene.notes.push(Note::new("Type I O T S Z J L to set the queue:", Tone::Quiet));
        scene.notes.push(Note::new(typed + "_", Tone::Strong));
        scene.legend = legend(&[
            ("arrows", "move"),
            ("space", "block"),
            ("f", "fill row"),
            ("d", "empty row"),
            ("c", "empty all"),
            ("bksp", "untype"),
            ("enter", "play"),
            ("esc", "cancel"),
        ]);
        scene.draw(canvas, canvas.area());
    }
}
