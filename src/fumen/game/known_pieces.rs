//! Works out what is known of the hold and the queue at each move of a fumen.
//!
//! A quiz gives them. Without one, a fumen only shows the order in which the pieces were played, and that is
//! taken as the queue, without hold. The player may have had more choice than that, but not less: each of
//! the next few pieces that they played was in hold or in the previews, and could be played in that order.
//! So the coach never recommends a move that the player could not have made.

use super::{FumenMove, PieceSource, ShownMove};
use crate::fumen::comment::Comment;
use crate::fumen::quiz::Quiz;
use crate::game::PieceKind;
use crate::replay::MovePosition;

/// The most pieces that are noted after the current one. They fill the previews, and let a retry of the move
/// go on with the same pieces.
const MAX_NEXT_PIECES: usize = 14;

/// Gives each move its hold and its queue, and says what they were taken from.
pub fn add_to_moves(shown_moves: &[ShownMove]) -> (Vec<FumenMove>, PieceSource) {
    let (quizzes, source) = match quiz_before_each(shown_moves) {
        Ok(quizzes) if quizzes.iter().any(Option::is_some) => (quizzes, PieceSource::Quiz),
        Ok(no_quizzes) => (no_quizzes, PieceSource::OrderOfPlay),
        Err(page_number) => (vec![None; shown_moves.len()], PieceSource::QuizContradicted { page_number }),
    };
    let played_kinds: Vec<PieceKind> = shown_moves.iter().map(|shown| shown.piece.kind).collect();
    // As in any other game, hold is only expected of a player who uses it.
    let uses_hold = quizzes
        .iter()
        .zip(&played_kinds)
        .any(|(quiz, &kind)| quiz.as_ref().is_some_and(|quiz| quiz.hold.is_some() || quiz.queue[0] != kind));

    let mut moves = Vec::new();
    for (index, (shown, quiz)) in shown_moves.iter().zip(&quizzes).enumerate() {
        let hold = quiz.as_ref().and_then(|quiz| quiz.hold);
        let queue = quiz.as_ref().map_or(&played_kinds[index..], |quiz| &quiz.queue);
        let next: Vec<PieceKind> = queue[1..].iter().copied().take(MAX_NEXT_PIECES).collect();
        let is_spare_piece_known = quiz.is_some() && (hold.is_some() || !next.is_empty());
        let position = MovePosition {
            rows: shown.rows.clone(),
            risen_rows: shown.risen_rows,
            hold,
            current: queue[0],
            next,
            allows_hold: uses_hold && is_spare_piece_known,
        };
        moves.push(FumenMove { position, piece: shown.piece, lines: shown.lines });
    }
    (moves, source)
}

/// Returns the start of the quiz that applies to each move, if one does. Its queue is never empty. Fails with
/// the number of the first page whose piece is not one that its quiz allows.
fn quiz_before_each(shown_moves: &[ShownMove]) -> Result<Vec<Option<Quiz>>, usize> {
    let mut quizzes = Vec::new();
    let mut comment = Comment::default();
    for shown in shown_moves {
        if let Some(new_quiz) = &shown.new_quiz {
            comment = new_quiz.clone();
        }
        let quiz = comment.quiz().ok().flatten().map(start_of);
        if quiz.as_ref().is_some_and(|quiz| !can_play(quiz, shown.piece.kind)) {
            return Err(shown.page_number);
        }
        quizzes.push(quiz);
        comment.consume_piece(shown.piece.kind);
    }
    Ok(quizzes)
}

/// Returns the hold and the first pieces of a quiz. If it only has a piece in hold, that is the current one.
fn start_of(quiz: &Quiz) -> Quiz {
    if quiz.queue.is_empty() {
        return Quiz { hold: None, queue: quiz.hold.into_iter().collect() };
    }
    Quiz { hold: quiz.hold, queue: quiz.queue.iter().copied().take(1 + MAX_NEXT_PIECES).collect() }
}

/// Returns whether `kind` is the current piece of a quiz, or the one that hold would bring.
fn can_play(quiz: &Quiz, kind: PieceKind) -> bool {
    let spare_piece = quiz.hold.or(quiz.queue.get(1).copied());
    quiz.queue[0] == kind || spare_piece == Some(kind)
}
