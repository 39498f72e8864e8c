//! Interprets the comment on a page of a fumen, which is a string that encodes pages of boards.
//!
//! A comment can start with quizzes, separated by `;`, each of which gives the pieces to play in the form
//! `#Q=[hold](current)next`. The rest is text for the reader:
//!
//! ```text
//! #Q=[](T)IOSZ;#Q=[](L);Well done
//! ```
//!
//! A comment applies to all the following pages until one sets another. Meanwhile each piece that locks is
//! taken out of the first quiz, and when that is empty the next quiz takes over.

use std::collections::VecDeque;
use std::sync::Arc;

use super::FumenError;
use super::quiz::{QUIZ_PREFIX, Quiz, parse_quiz};
use crate::game::PieceKind;

/// The comment that applies to a page.
#[derive(Clone, Default)]
pub struct Comment {
    /// The quizzes that still have pieces. The first is the current one.
    quizzes: VecDeque<Quiz>,
    /// Why the comment's first quiz cannot be parsed, if it cannot. That quiz is then left in the text.
    quiz_error: Option<FumenError>,
    /// The text of the comment without its quizzes. It is not safe to print, as it may hold control codes.
    pub text: Arc<str>,
}

impl Comment {
    /// Splits a comment into its quizzes and its text. An invalid quiz is only reported by
    /// [`Comment::quiz`], so that the page can still be shown.
    pub fn parse(comment: &str) -> Comment {
        let mut quizzes = VecDeque::new();
        let mut quiz_error = None;
        let mut text_lines = Vec::new();
        let mut unparsed = comment;
        while unparsed.starts_with(QUIZ_PREFIX) {
            let (section, later_sections) = unparsed.split_once(';').unwrap_or((unparsed, ""));
            match parse_quiz(&section[QUIZ_PREFIX.len()..]) {
                Ok(parsed) => {
                    if !parsed.quiz.is_empty() {
                        quizzes.push_back(parsed.quiz);
                    }
                    // A remark is prose that follows a quiz's pieces without a `;` in between.
                    text_lines.push(parsed.remark);
                    unparsed = later_sections;
                }
                Err(cause) => {
                    // If an earlier quiz has pieces to play, an invalid one after it is just text.
                    if quizzes.is_empty() {
                        quiz_error = Some(FumenError::InvalidQuiz { text: section.to_owned(), cause });
                    }
                    break;
                }
            }
        }
        text_lines.push(unparsed.trim());
        text_lines.retain(|line| !line.is_empty());
        Comment { quizzes, quiz_error, text: text_lines.join("\n").into() }
    }

    /// Returns the pieces that are left in the current quiz, or `None` if there is no quiz or all have been
    /// used up. Fails if the comment's quiz could not be parsed.
    pub fn quiz(&self) -> Result<Option<&Quiz>, FumenError> {
        match &self.quiz_error {
            Some(error) => Err(error.clone()),
            None => Ok(self.quizzes.front()),
        }
    }

    /// Takes a piece that has locked out of the current quiz.
    pub fn consume_piece(&mut self, locked: PieceKind) {
        let Some(quiz) = self.quizzes.front_mut() else { return };
        quiz.consume_piece(locked);
        if quiz.is_empty() {
            self.quizzes.pop_front();
        }
    }
}
