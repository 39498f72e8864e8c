//! A move beside the coach's, whose next pieces can be stepped through.

use crate::app::App;
use crate::app::hud::keys::spell_route;
use crate::coach::Verdict;
use crate::engine::{Placement, Shapes};
use crate::game::{Board, Game, HEIGHT, Point};
use crate::view::{Canvas, KeyHelp, Note, Pair, Queue, Tile, Tiles, Tone};

pub struct Comparison {
    pub before: Game,
    pub verdict: Verdict,
    /// Which piece of the coach's line shows, from 0.
    step: usize,
}

fn is_covered(board: &Board, cell: Point) -> bool {
    board.is_free(cell) && (cell.y - HEIGHT..cell.y).any(|y| board.block(Point { y, ..cell }).is_some())
}

/// The board with the last of some pieces standing out, and the cells that it covers.
fn board_after(game: &Game, line: &[Placement], app: &App) -> Tiles {
    let (mut board, mut tiles) = (game.board.clone(), Tiles::BLANK);
    for piece in line.iter().map(|&placement| Shapes::of(game.rules).piece(placement)) {
        let before = board.clone();
        board.freeze(&piece, game.rules.hidden_rows);
        let full_rows = board.full_rows();
        board.empty(full_rows);
        tiles = Tiles::of_board_in(game, &before, &app.appearance());
        for cell in Tiles::cells().filter(|&cell| !full_rows.contains(cell.y)) {
            if is_covered(&board, cell) && !is_covered(&before, cell) {
                tiles.set(cell, Tile::Covered);
            }
        }
        tiles.add(&app.appearance().piece_in(game, piece), Tile::Placed);
        board.close(full_rows);
    }
    tiles
}

/// What is left of the pieces that showed, once some are placed.
fn queue_after(game: &Game, line: &[Placement]) -> Queue {
    let next = game.dealer.previews().map(|piece| piece.kind).collect();
    let mut queue = Queue { now: game.piece().map(|piece| piece.kind), hold: game.hold, next };
    for placement in line {
        if queue.now != Some(placement.kind) && std::mem::replace(&mut queue.hold, queue.now).is_none() {
            queue.next.pop_front();
        }
        queue.now = queue.next.pop_front();
    }
    queue
}

impl Comparison {
    pub fn new(before: Game, verdict: Verdict) -> Comparison {
        Comparison { before, verdict, step: 0 }
    }

    pub fn step(&mut self, forward: bool) {
        let last = self.verdict.better.line.len() - 1;
        self.step = if forward { last.min(self.step + 1) } else { self.step.saturating_sub(1) };
    }

    /// `notes` are about the player's move.
    pub fn draw(&self, canvas: &mut Canvas, notes: Vec<Note>, legend: Vec<KeyHelp>, app: &App) {
        let Comparison { before, verdict, step } = self;
        let (better, name) = (&verdict.better, if verdict.is_sound() { "coach" } else { "better" });
        let title = format!("{name}, {} of {}", step + 1, better.line.len());
        let yours = ("yours".to_owned(), board_after(before, &[verdict.played], app));
        let boards = [yours, (title, board_after(before, &better.line[..=*step], app))];

        let (kind, purpose) = (better.line[0].kind, &better.purpose);
        let advice = match better.line[0] == verdict.played {
            true => format!("The coach's move too: it {purpose}."),
            false if verdict.is_sound() => format!("The coach's {kind} {purpose}."),
            false => format!("Better: this {kind} {purpose}."),
        };
        let advice =
            vec![Note::new(advice, Tone::Good), Note::new(spell_route(&better.route, app), Tone::Strong)];
        let mut notes = vec![notes, advice];
        if *step > 0 {
            notes.push(vec![Note::new(
                format!("Then the {} goes here.", better.line[*step].kind),
                Tone::Plain,
            )]);
        }
        let queue = queue_after(before, &better.line[..*step]);
        Pair { rules: before.rules, queue, boards, notes, legend }.draw(canvas);
    }
}
