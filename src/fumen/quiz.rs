//! The comment that gives a page its pieces: `#Q=[hold](current)next`, then perhaps `;` or some words.

use crate::game::Kind;
use crate::support::text::quoted;

const QUIZ_MARK: &str = "#Q=";
const WRONG_FORM: &str = "it must read `#Q=[hold](current)next`";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quiz {
    pub hold: Option<Kind>,
    /// The current piece, then the next ones.
    pub queue: Vec<Kind>,
}

/// What stands between two `;` of a comment, if it is a quiz.
pub struct QuizPart<'a> {
    pub quiz: Quiz,
    /// What is said after the pieces.
    pub words: &'a str,
}

impl Quiz {
    pub fn is_empty(&self) -> bool {
        self.hold.is_none() && self.queue.is_empty()
    }

    pub fn to_comment(&self) -> String {
        let (current, next) = self.queue.split_at(self.queue.len().min(1));
        let [hold, current, next] = [self.hold.as_slice(), current, next].map(Kind::letters);
        format!("{QUIZ_MARK}[{hold}]({current}){next}")
    }

    /// Takes out a piece that has locked, by way of hold if need be. One out of reach changes nothing.
    pub fn spend(&mut self, locked: Kind) {
        match (self.hold, &self.queue[..]) {
            (_, &[current, ..]) if current == locked => _ = self.queue.remove(0),
            (Some(held), []) if held == locked => self.hold = None,
            (Some(held), _) if held == locked => self.hold = Some(self.queue.remove(0)),
            (None, &[current, next, ..]) if next == locked => {
                self.hold = Some(current);
                self.queue.drain(..2);
            }
            _ => {}
        }
        // The last piece comes out of hold by itself.
        if self.queue.is_empty() {
            self.queue.extend(self.hold.take());
        }
    }
}

/// None if it is not marked as a quiz.
pub fn read_part(part: &str) -> Option<Result<QuizPart<'_>, String>> {
    let text = part.strip_prefix(QUIZ_MARK)?;
    Some(read_pieces(text).map_err(|cause| format!("the fumen's quiz {}: {cause}", quoted(part))))
}

fn read_pieces(text: &str) -> Result<QuizPart<'_>, String> {
    let (hold, rest) = bracketed(text, '[', ']').ok_or(WRONG_FORM)?;
    let (current, rest) = match bracketed(rest, '(', ')') {
        Some(parts) => parts,
        // Nothing but pieces is clear even without the round brackets.
        None if kinds(rest).is_ok() => ("", rest),
        None => return Err(WRONG_FORM.to_owned()),
    };
    let (next, words) = split_next(rest);
    let held = kinds(hold)?;
    if held.len() > 1 {
        return Err("only one piece can be held".to_owned());
    }
    let is_in_capitals = ![hold, current, next].concat().contains(char::is_lowercase);
    let mut queue = [kinds(current)?, kinds(next)?].concat();
    let further = kinds_among(words, is_in_capitals)?;
    let words = if further.is_empty() { words.trim_start_matches(',').trim() } else { "" };
    queue.extend(further);
    Ok(QuizPart { quiz: Quiz { hold: held.first().copied(), queue }, words })
}

/// What is between the brackets at the start of a text, and what follows them.
fn bracketed(text: &str, open: char, close: char) -> Option<(&str, &str)> {
    text.trim_start().strip_prefix(open)?.split_once(close)
}

/// The letters that can only be meant as the next pieces, and what follows them. They touch the
/// bracket, or are several capital pieces: one alone might be the start of "I think".
fn split_next(text: &str) -> (&str, &str) {
    let trimmed = text.trim_start();
    let end = trimmed.find(|c: char| !c.is_ascii_alphanumeric()).unwrap_or(trimmed.len());
    let (letters, rest) = trimmed.split_at(end);
    let touches = trimmed.len() == text.len();
    let are_capital_pieces =
        letters.len() > 1 && kinds(letters).is_ok() && !letters.contains(char::is_lowercase);
    if touches || are_capital_pieces { (letters, rest) } else { ("", text) }
}

/// Spaces may part a queue, but words such as "it" are spelled with pieces too. So what follows is all
/// pieces, in the quiz's own case, or else prose from its first word on.
fn kinds_among(words: &str, is_in_capitals: bool) -> Result<Vec<Kind>, String> {
    let is_in_case = |text: &str| !is_in_capitals || !text.contains(char::is_lowercase);
    let first_word = words.split_whitespace().next().unwrap_or_default();
    let letters: String = first_word.chars().filter(|c| c.is_alphanumeric()).collect();
    let starts_with_pieces = !letters.is_empty() && kinds(&letters).is_ok() && is_in_case(&letters);
    match kinds(words) {
        Ok(pieces) if is_in_case(words) => Ok(pieces),
        Err(_) if !starts_with_pieces => Ok(Vec::new()),
        _ => Err(format!("{} may be pieces or words; end the pieces with `;`", quoted(words.trim()))),
    }
}

fn kinds(letters: &str) -> Result<Vec<Kind>, String> {
    letters
        .chars()
        .filter(|letter| !letter.is_whitespace())
        .map(|letter| Ok(Kind::try_from(letter)?))
        .collect()
}
