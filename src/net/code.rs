//! The two secrets of a match: the code that lets a friend in, and the token that lets them back.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use rand::seq::IndexedRandom;

/// 256 words, so each is 8 bits.
pub(super) const WORDS: &str = include_str!("code_words.txt");
const WORDS_IN_A_CODE: usize = 5;
const MOST_LETTERS: usize = 64;

/// Words in lower case, joined by dashes.
#[derive(Clone, Debug)]
pub struct JoinCode(String);

impl JoinCode {
    pub fn fresh() -> JoinCode {
        let (words, mut dice) = (Vec::from_iter(WORDS.split_whitespace()), rand::rng());
        let chosen = (0..WORDS_IN_A_CODE).filter_map(|_| words.choose(&mut dice).copied());
        JoinCode(Vec::from_iter(chosen).join("-"))
    }
}

/// A code that was said aloud may be typed with any gaps between its words, or none.
impl PartialEq for JoinCode {
    fn eq(&self, other: &JoinCode) -> bool {
        self.0.replace('-', "") == other.0.replace('-', "")
    }
}

impl FromStr for JoinCode {
    type Err = String;

    fn from_str(text: &str) -> Result<JoinCode, String> {
        let lower = text.to_lowercase();
        let words = lower.split(|glyph: char| !glyph.is_alphanumeric()).filter(|word| !word.is_empty());
        let code = Vec::from_iter(words).join("-");
        match code.chars().count() {
            1..=MOST_LETTERS => Ok(JoinCode(code)),
            _ => Err(format!("a code has 1 to {MOST_LETTERS} letters, digits and dashes")),
        }
    }
}

impl Display for JoinCode {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token(u128);

impl Token {
    pub fn fresh() -> Token {
        Token(rand::random())
    }

    pub fn read(word: &str) -> Option<Token> {
        u128::from_str_radix(word, 16).ok().map(Token)
    }
}

impl Display for Token {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "{:032x}", self.0)
    }
}
