//! The picture that stands for an exercise in the list. Unlike the start of an attempt, it needs no search
//! and has nothing random in it.

use super::attempt::outline_cells;
use super::combo;
use super::exercise::{Exercise, ExerciseKind};
use crate::game::{Block, Board, HEIGHT, PieceKind, Point, WIDTH};

/// The rows of the endless well that the picture of the combo exercise shows.
const COMBO_PICTURE_ROWS: usize = 4;

pub struct ExercisePicture {
    pub board: Board,
    /// The cells that the player is to fill, each with the block that belongs there.
    pub marks: Vec<(Point, Block)>,
    /// The piece that is shown above the board's blocks, if the picture has one.
    pub piece: Option<PieceKind>,
}

impl ExercisePicture {
    /// Returns the number of rows, counted from the floor, that have all the blocks and marks.
    pub fn height(&self) -> i32 {
        let highest_mark = self.marks.iter().map(|(cell, _)| HEIGHT - cell.y).max().unwrap_or(0);
        highest_mark.max(self.board.stack().len() as i32)
    }
}

impl Exercise {
    pub fn picture(&self) -> ExercisePicture {
        let mut picture = ExercisePicture { board: Board::new(&[]), marks: Vec::new(), piece: None };
        match &self.kind {
            ExerciseKind::Lesson(lesson) => {
                picture.board = Board::new(&lesson.setup.rows);
                picture.marks = outline_cells(lesson.marks, Block::GREY).collect();
                picture.piece = lesson.setup.queue.first().copied();
            }
            ExerciseKind::Opener(exercise) => {
                picture.board = Board::new(&exercise.starting_rows);
                let pieces =
                    exercise.opener.variations.iter().take(1).flat_map(|variation| &variation.pieces);
                for planned in pieces.filter(|planned| planned.bag == 0) {
                    for cell in planned.cells.points().filter(|cell| cell.y >= 0) {
                        picture.board.set_block(cell, Some(Block::from_kind(planned.kind)));
                    }
                }
            }
            ExerciseKind::PerfectClear(exercise) => {
                picture.board = Board::new(exercise.rows());
                let top_row = HEIGHT - exercise.height as i32;
                let cells = (top_row..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| Point::new(x, y)));
                let empty_cells = cells.filter(|&cell| picture.board.is_free(cell));
                picture.marks = empty_cells.map(|cell| (cell, Block::GREY)).collect();
            }
            ExerciseKind::Finesse => {
                // This is a T that lies flat, one column from the right wall.
                let floor = HEIGHT - 1;
                let cells = [(6, floor), (7, floor), (8, floor), (7, floor - 1)];
                picture.marks = cells.map(|(x, y)| (Point::new(x, y), Block::from_kind(PieceKind::T))).into();
                picture.piece = Some(PieceKind::T);
            }
            ExerciseKind::Combo => {
                let rows = combo::starting_rows();
                picture.board = Board::new(&rows[rows.len() - COMBO_PICTURE_ROWS..]);
                picture.piece = Some(PieceKind::J);
            }
        }
        picture
    }
}
