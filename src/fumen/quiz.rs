//! Parses and writes quizzes, the comments by which a fumen (a string that encodes boards) gives the pieces
//! to play.
//!
//! A quiz has the form `#Q=[hold](current)next`. For example, `#Q=[L](S)IZ` has an L in hold and an S to
//! play now, followed by an I and a Z.
//!
//! People write quizzes by hand. They put spaces between the pieces, use lower case, and add remarks without
//! the `;` that should end the quiz. Since words such as "it" and "so" consist of piece letters, a remark can
//! look like more pieces. The parser accepts what is clear, and reports an error rather than guess:
//!
//! | quiz | queue | remark |
//! |---|---|---|
//! | `#Q=[L](S) I Z` | S, I, Z | |
//! | `#Q=[L](S)IZ find it` | S, I, Z | find it |
//! | `#Q=[L](S)IZ it` | ambiguous | |
//! | `#Q=[L](S) I think` | ambiguous | |

use super::error::QuizError;
use crate::game::{ParsePieceError, PieceKind};

/// The text that marks the start of a quiz.
pub const QUIZ_PREFIX: &str = "#Q=";

/// The pieces that the player is given for one page (one board) of a fumen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quiz {
    pub hold: Option<PieceKind>,
    /// The current piece, followed by the next ones.
    pub queue: Vec<PieceKind>,
}

impl Quiz {
    pub fn is_empty(&self) -> bool {
        self.hold.is_none() && self.queue.is_empty()
    }

    /// Returns the quiz in the form `#Q=[hold](current)next`.
    pub fn to_comment(&self) -> String {
        let hold = PieceKind::letters(self.hold.as_slice());
        let queue = PieceKind::letters(&self.queue);
        let (current, next) = queue.split_at(queue.len().min(1));
        format!("{QUIZ_PREFIX}[{hold}]({current}){next}")
    }

    /// Takes out a piece that has locked, using hold if that is how the player could have reached it. A
    /// piece that they could not have reached is ignored.
    pub fn consume_piece(&mut self, locked: PieceKind) {
        let current = self.queue.first().copied();
        let next = self.queue.get(1).copied();
        if current == Some(locked) {
            self.queue.remove(0);
        } else if self.hold == Some(locked) {
            // The player swapped the current piece, if there is one, for the held one.
            self.hold = current;
            if current.is_some() {
                self.queue.remove(0);
            }
        } else if self.hold.is_none() && next == Some(locked) {
            // The player put the current piece into the empty hold, and played the next.
            self.hold = current;
            self.queue.drain(..2);
        }
        // When the queue runs out, the held piece becomes the current one.
        if self.queue.is_empty() {
            self.queue.extend(self.hold.take());
        }
    }
}

/// A quiz, and the remark that follows its pieces.
pub struct ParsedQuiz<'a> {
    pub quiz: Quiz,
    /// The remark, which is empty if there is none.
    pub remark: &'a str,
}

/// Parses the text between a [`QUIZ_PREFIX`] and the next `;` or the end of the comment.
pub fn parse_quiz(text: &str) -> Result<ParsedQuiz<'_>, QuizError> {
    let (hold_letters, after_hold) = split_bracketed(text, '[', ']').ok_or(QuizError::MissingBrackets)?;
    let (current_letters, after_current) = split_current_piece(after_hold)?;
    let (next_letters, remainder) = split_next_pieces(after_current);

    let hold_pieces = parse_pieces(hold_letters)?;
    if hold_pieces.len() > 1 {
        return Err(QuizError::SeveralHoldPieces);
    }
    let mut queue = parse_pieces(current_letters)?;
    queue.extend(parse_pieces(next_letters)?);

    let is_quiz_upper_case = [hold_letters, current_letters, next_letters].into_iter().all(has_no_lower_case);
    let further_pieces = pieces_in_remainder(remainder, is_quiz_upper_case)?;
    let remark = if further_pieces.is_empty() { remainder.trim_start_matches(',').trim() } else { "" };
    queue.extend(further_pieces);

    Ok(ParsedQuiz { quiz: Quiz { hold: hold_pieces.first().copied(), queue }, remark })
}

/// Returns what is between the brackets at the start of a text, and what follows them. Returns `None` if the
/// text does not start with a pair of these brackets.
fn split_bracketed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    text.trim_start().strip_prefix(open)?.split_once(close)
}

/// Returns what is between the round brackets at the start of a text, and what follows them.
fn split_current_piece(text: &str) -> Result<(&str, &str), QuizError> {
    if let Some(parts) = split_bracketed(text, '(', ')') {
        return Ok(parts);
    }
    // A text that consists only of pieces, as in `#Q=[L]SIZ`, is clear without the brackets.
    if is_only_pieces(text) { Ok(("", text)) } else { Err(QuizError::MissingBrackets) }
}

/// Splits the text after the current piece's closing bracket into the next pieces and the rest. The next
/// pieces are its first word if that cannot be the start of a remark, and are otherwise empty.
fn split_next_pieces(text: &str) -> (&str, &str) {
    let trimmed = text.trim_start();
    let word_length = trimmed.find(|character: char| !character.is_ascii_alphanumeric());
    let (first_word, rest) = trimmed.split_at(word_length.unwrap_or(trimmed.len()));

    let touches_bracket = trimmed.len() == text.len();
    // A single capital is not enough, because it could be the start of "I think".
    let is_several_capital_pieces =
        first_word.len() > 1 && is_only_pieces(first_word) && has_no_lower_case(first_word);
    if touches_bracket || is_several_capital_pieces { (first_word, rest) } else { ("", text) }
}

/// Decides whether the text at the end of a quiz continues the queue or is a remark. Returns its pieces, or
/// none if it is a remark.
///
/// It continues the queue if it consists only of piece letters, which must be capitals if the quiz so far has
/// only capitals. It is a remark if it has other characters too, and its first word is not pieces by that
/// same rule. Anything else is an error.
fn pieces_in_remainder(text: &str, is_quiz_upper_case: bool) -> Result<Vec<PieceKind>, QuizError> {
    let fits_letter_case = |letters: &str| !is_quiz_upper_case || has_no_lower_case(letters);
    let ambiguous = || QuizError::AmbiguousText { text: text.trim().to_owned() };

    if let Ok(pieces) = parse_pieces(text) {
        return if fits_letter_case(text) { Ok(pieces) } else { Err(ambiguous()) };
    }
    let first_word = text.split_whitespace().next().unwrap_or_default();
    let letters: String = first_word.chars().filter(|character| character.is_alphanumeric()).collect();
    let starts_like_pieces = !letters.is_empty() && is_only_pieces(&letters) && fits_letter_case(&letters);
    if starts_like_pieces { Err(ambiguous()) } else { Ok(Vec::new()) }
}

/// Parses piece letters in either case, ignoring white space.
fn parse_pieces(letters: &str) -> Result<Vec<PieceKind>, ParsePieceError> {
    letters.chars().filter(|letter| !letter.is_whitespace()).map(PieceKind::try_from).collect()
}

fn is_only_pieces(text: &str) -> bool {
    parse_pieces(text).is_ok()
}

fn has_no_lower_case(text: &str) -> bool {
    !text.contains(char::is_lowercase)
}
