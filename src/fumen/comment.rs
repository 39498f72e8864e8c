//! A comment stands until a page sets another, and meanwhile its quiz loses each piece that locks.

use std::collections::VecDeque;
use std::sync::Arc;

use super::quiz::{Quiz, QuizPart, read_part};
use crate::game::Kind;

#[derive(Clone, Default)]
pub struct Comment {
    /// Each takes over when the one before it has run out.
    quizzes: VecDeque<Quiz>,
    /// Why its quiz cannot be read. That is then left among the words.
    fault: Option<String>,
    /// All but the quizzes. It may hold control codes.
    pub words: Arc<str>,
}

impl Comment {
    pub fn read(text: &str) -> Comment {
        let (mut quizzes, mut lines) = (VecDeque::new(), Vec::new());
        let (mut rest, mut fault) = (text, None);
        loop {
            let (part, after) = rest.split_once(';').unwrap_or((rest, ""));
            let QuizPart { quiz, words } = match read_part(part) {
                Some(Ok(quiz_part)) => quiz_part,
                // Behind a quiz with pieces it is only words.
                Some(Err(cause)) if quizzes.is_empty() => {
                    fault = Some(cause);
                    break;
                }
                _ => break,
            };
            if !quiz.is_empty() {
                quizzes.push_back(quiz);
            }
            lines.push(words);
            rest = after;
        }
        lines.push(rest.trim());
        lines.retain(|line| !line.is_empty());
        Comment { quizzes, fault, words: lines.join("\n").into() }
    }

    /// The pieces that are left. A quiz that is not clear is refused.
    pub fn quiz(&self) -> Result<Option<&Quiz>, String> {
        self.fault.clone().map_or(Ok(self.quizzes.front()), Err)
    }

    pub fn spend(&mut self, locked: Kind) {
        let Some(quiz) = self.quizzes.front_mut() else { return };
        quiz.spend(locked);
        if quiz.is_empty() {
            self.quizzes.pop_front();
        }
    }
}
