//! The pages of a fumen as an opener. A page adds pieces to an earlier one, as its piece or as coloured cells.

use strum::VariantArray;

use super::opening::OpenerExercise;
use crate::coach::blueprint::{Blueprint, MOST_PARTS};
use crate::coach::book::Opener;
use crate::coach::effect::Cells;
use crate::engine::{Shapes, Stack, rows_gone};
use crate::fumen::{Diagram, Document};
use crate::game::location::{Facing, Location};
use crate::game::rules::MODERN;
use crate::game::{Block, Board, HEIGHT, Kind, Point, Row, WIDTH};

const MOST_PAGES: usize = 200;
/// That one page may add in colours. More could be told apart in too many ways.
const MOST_OF_A_KIND: usize = 8;
/// Higher up, a piece would have no room to come in.
const MOST_ROWS: usize = 16;

/// What the pages so far have led to.
#[derive(Clone)]
struct Stage {
    blueprint: Blueprint,
    board: Board,
    /// The rows of the first board that have gone, a bit each.
    gone: u64,
}

fn points() -> impl Iterator<Item = Point> {
    (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Point::new(x, y)))
}

/// Cells of one colour, in reading order, as whole pieces. Just four are one piece, though full rows may split it.
fn as_pieces(kind: Kind, cells: &[Point]) -> Option<Vec<Cells>> {
    match cells.len() {
        4 => Some(vec![Cells::at(cells.iter().copied())]),
        count if count > 4 * MOST_OF_A_KIND || !count.is_multiple_of(4) => None,
        _ => unsplit_pieces(kind, cells),
    }
}

fn unsplit_pieces(kind: Kind, cells: &[Point]) -> Option<Vec<Cells>> {
    if cells.is_empty() {
        return Some(Vec::new());
    }
    let distinct = Shapes::of(&MODERN).motion(kind).distinct;
    Facing::VARIANTS[..distinct].iter().find_map(|&orientation| {
        let shape = Location { kind, orientation, x: 0, y: 0 }.place();
        let piece = shape.map(|cell| cell + Point::new(cells[0].x - shape[0].x, cells[0].y - shape[0].y));
        let rest = Vec::from_iter(cells.iter().copied().filter(|cell| !piece.contains(cell)));
        let mut pieces =
            unsplit_pieces(kind, Some(&rest).filter(|rest| rest.len() + piece.len() == cells.len())?)?;
        pieces.push(Cells::at(piece));
        Some(pieces)
    })
}

impl Stage {
    /// The pieces that a page has beyond this board. None unless it has all of the board too, in its colours or grey.
    fn added_by(&self, page: &Board) -> Option<Vec<(Kind, Cells)>> {
        let mut added: [Vec<Point>; Kind::ALL.len()] = Default::default();
        for point in points() {
            match (self.board.block(point), page.block(point)) {
                (None, Some(block)) => added[block.kind? as usize].push(point),
                (Some(_), Some(Block::GREY)) => {}
                (before, now) if before == now => {}
                _ => return None,
            }
        }
        let mut pieces = Vec::new();
        for (kind, cells) in Kind::ALL.into_iter().zip(added) {
            pieces.extend(as_pieces(kind, &cells)?.into_iter().map(|cells| (kind, cells)));
        }
        Some(pieces)
    }

    fn with(mut self, start: &Stack, pieces: &[(Kind, Cells)]) -> Stage {
        for &(kind, cells) in pieces {
            for point in cells.points() {
                self.board.set(point, Some(Block::of(kind)));
            }
        }
        let spread = Vec::from_iter(pieces.iter().map(|&(kind, cells)| (kind, cells.with_rows(self.gone))));
        self.blueprint.add(start, &spread, self.blueprint.parts.len() / Kind::ALL.len());
        self
    }

    fn cleared(mut self) -> Stage {
        self.gone = rows_gone(self.gone, Stack::of(&self.board).clear());
        self.board.close_full_rows();
        self
    }
}

/// The first page's grey cells, if the rest are pieces to be built, and else all of it.
fn first_board(page: &Diagram) -> Vec<Row> {
    let grey =
        Vec::from_iter(page.rows.iter().map(|row| row.map(|cell| cell.filter(|block| block.kind.is_none()))));
    let stage = Stage { blueprint: Blueprint::default(), board: Board::new(&grey), gone: 0 };
    let is_to_be_built = page.piece.is_none() && stage.added_by(&Board::new(&page.rows)).is_some();
    if is_to_be_built { stage.board.stack().to_vec() } else { page.rows.clone() }
}

/// Adds the stages that a page leads to. It goes on from the fullest that it can, so one that starts over is another way to build.
fn read_page(page: &Diagram, start: &Stack, stages: &mut Vec<Stage>) -> Result<(), String> {
    let (board, piece) = (Board::new(&page.rows), page.piece.map(|piece| (piece.kind, piece.place())));
    let is_too_high = |cell: Point| cell.y < HEIGHT - MOST_ROWS as i32;
    if page.rows.len() > MOST_ROWS || piece.is_some_and(|(_, cells)| cells.into_iter().any(is_too_high)) {
        return Err(format!("an opener is at most {MOST_ROWS} rows high"));
    }
    let continued = stages.iter().filter_map(|stage| Some((stage, stage.added_by(&board)?)));
    let (stage, pieces) = continued
        .max_by_key(|(stage, _)| stage.blueprint.parts.len())
        .ok_or("it is not an earlier page with whole pieces added in their colours")?;
    if stage.blueprint.parts.len() + pieces.len() + usize::from(piece.is_some()) > MOST_PARTS {
        return Err(format!("an opener has at most {MOST_PARTS} pieces"));
    }
    let mut stage = stage.clone().with(start, &pieces);
    if let Some((kind, cells)) = piece {
        if !cells.into_iter().all(|cell| board.is_free(cell)) {
            return Err(format!("its {kind} has no room where it stands"));
        }
        stages.push(stage.clone());
        stage = stage.with(start, &[(kind, Cells::at(cells))]);
    }
    stages.extend([stage.clone(), stage.cleared()]);
    Ok(())
}

pub fn opening(document: &Document) -> Result<OpenerExercise, String> {
    if document.page_count > MOST_PAGES {
        return Err(format!(
            "an opener has at most {MOST_PAGES} pages, and this fumen has {}",
            document.page_count
        ));
    }
    let rows = first_board(&document.page(0));
    let board = Board::new(&rows);
    let (start, mut stages) =
        (Stack::of(&board), vec![Stage { blueprint: Blueprint::default(), board, gone: 0 }]);
    for index in 0..document.page_count {
        read_page(&document.page(index), &start, &mut stages)
            .map_err(|cause| format!("page {} of the fumen: {cause}", index + 1))?;
    }
    let most = stages.iter().map(|stage| stage.blueprint.parts.len()).fold(0, usize::max);
    let mut blueprints =
        Vec::from_iter(stages.into_iter().map(|stage| stage.blueprint).filter(|it| it.parts.len() == most));
    blueprints.dedup();
    let opening =
        OpenerExercise { opener: Opener { name: "your", blueprints, ends_in_perfect_clear: false }, rows };
    match opening.own_order() {
        _ if most == 0 => Err("the pages of the fumen place no piece".to_owned()),
        Some(_) => Ok(opening),
        None => Err("the pieces of the fumen cannot be played into their places, in any order".to_owned()),
    }
}
