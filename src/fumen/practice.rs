//! Turns a page of a fumen (a string that encodes pages of boards) into the setup of a practice game.

use super::FumenError;
use super::document::{FumenDocument, FumenPage};
use super::quiz::Quiz;
use crate::game::mode::PRACTICE;
use crate::game::rules::MODERN;
use crate::game::{Board, PieceKind, Row, Setup};

/// Parses a fumen, and returns a practice game that starts from its first page.
pub fn parse_practice_setup(fumen: &str) -> Result<Setup, FumenError> {
    let first_page = FumenDocument::parse(fumen)?.page(0);
    first_page.to_practice_setup()
}

impl FumenPage {
    /// Returns a practice game under the modern rules that starts from this page's board.
    ///
    /// If the page's comment has a [`Quiz`], which gives a hold piece and a queue, the game starts with
    /// those. Otherwise it starts with the piece that the page shows in play, if any. Random pieces follow.
    ///
    /// Fails if the quiz is malformed, or if the first piece has no room to spawn.
    pub fn to_practice_setup(&self) -> Result<Setup, FumenError> {
        let pieces = match self.comment.quiz()? {
            Some(quiz) => quiz.clone(),
            None => Quiz { hold: None, queue: self.piece.iter().map(|piece| piece.kind).collect() },
        };
        let queue = ensure_first_piece_can_spawn(&self.rows, pieces.queue)?;
        Ok(Setup {
            rules: &MODERN,
            mode: &PRACTICE,
            rows: self.rows.clone(),
            hold: pieces.hold,
            queue: queue.into(),
            ..Setup::default()
        })
    }
}

/// Returns a queue with which the first piece has room to spawn, whatever the random seed is. This matters
/// because practice mode empties the board when a piece has no room.
///
/// A queue that has pieces is returned unchanged if its first one fits. An empty queue leaves the first piece
/// to chance, so it stays empty only if every kind fits. Otherwise it gets one piece that does.
fn ensure_first_piece_can_spawn(rows: &[Row], queue: Vec<PieceKind>) -> Result<Vec<PieceKind>, FumenError> {
    let board = Board::new(rows);
    let can_spawn = |kind: PieceKind| board.fits(&MODERN.spawn_piece(kind));
    if let Some(&kind) = queue.first() {
        return if can_spawn(kind) { Ok(queue) } else { Err(FumenError::NoRoomForFirstPiece { kind }) };
    }
    if PieceKind::ALL.into_iter().all(can_spawn) {
        return Ok(queue);
    }
    let fitting_kind = PieceKind::ALL.into_iter().find(|&kind| can_spawn(kind));
    Ok(vec![fitting_kind.ok_or(FumenError::NoRoomForAnyPiece)?])
}
