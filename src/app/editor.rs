//! Editing the board and the queue of a practice position.

use super::{App, hud};
use crate::game::{Block, Board, Game, HEIGHT, Kind, Point, Setup, WIDTH};
use crate::round::Round;
use crate::store::Standing;
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::{Canvas, Look, Tile, Tiles, Tone, legend};

const LONGEST_TYPED: usize = 100;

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
        Editor {
            board: Board::new(&original.rows),
            original,
            typed: Vec::new(),
            cursor: Point::new(0, HEIGHT - 1),
        }
    }

    fn position(&self) -> Setup {
        let queue =
            self.typed.iter().chain(self.original.queue.iter().skip(self.typed.len())).copied().collect();
        Setup { rows: self.board.stack().to_vec(), queue, ..self.original.clone() }
    }

    fn fill_row(&mut self, block: Option<Block>) {
        (0..WIDTH)
            .for_each(|x| self.board.set(Point { x, ..self.cursor }, block.filter(|_| x != self.cursor.x)));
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
            Code::Char(' ') => {
                self.board.set(self.cursor, self.board.is_free(self.cursor).then_some(Block::GREY))
            }
            Code::Char('f') => self.fill_row(Some(Block::GREY)),
            Code::Char('d') | Code::Delete => self.fill_row(None),
            Code::Char('c') => self.board = Board::new(&[]),
            Code::Char(letter) if self.typed.len() < LONGEST_TYPED => {
                self.typed.extend(Kind::from_letter(letter))
            }
            Code::Backspace => _ = self.typed.pop(),
            Code::Esc => return Edited::Cancelled,
            Code::Enter if self.position() == self.original => return Edited::Cancelled,
            // Practice would empty a board on which the piece cannot start.
            Code::Enter if Game::new(&self.position()).board == self.board => {
                return Edited::Done(self.position());
            }
            Code::Enter => app.notify("The piece has no room to start.".to_owned(), Tone::Bad),
            _ => {}
        }
        Edited::NotYet
    }

    pub fn draw(&self, canvas: &mut Canvas, app: &App) {
        let round = Round::new(&self.position());
        let mut game = round.first().game.clone();
        game.board = self.board.clone();
        let mut scene = hud::scene(&round, &Standing::default(), &app.look);
        scene.tiles = Tiles::of(&game, &Look { ghost: false, ..app.look });
        scene.tiles.set(self.cursor, Tile::Cursor { filled: !self.board.is_free(self.cursor) });
        let typed: String = self.typed.iter().map(|kind| kind.letter()).collect();
        (scene.title, scene.stats) = ("edit".to_owned(), Vec::new());
        scene.notes = vec![
            ("Type I O T S Z J L to set the queue:".to_owned(), Tone::Quiet),
            (typed + "_", Tone::Strong),
        ];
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
        scene.draw(canvas, &app.look, canvas.area());
    }
}
