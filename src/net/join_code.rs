//! The join code: a short password that the host of a network match shows on screen, and that the guest must
//! send in order to join.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

use rand::seq::IndexedRandom;

/// The words that generated codes are made of, separated by white space. There are 256, so each word of a
/// code adds 8 bits.
pub(super) const WORD_LIST: &str = include_str!("join_code_words.txt");

const WORDS_PER_GENERATED_CODE: usize = 5;

/// The greatest length of a code, including the dashes between its words.
const MAX_CODE_CHARS: usize = 64;

/// A join code, stored as lower-case words joined by dashes, such as `red-fox`.
#[derive(Clone, Debug)]
pub struct JoinCode(String);

/// The error for a text that is too long to be a [`JoinCode`], or that has no letter or digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a join code must have 1 to {MAX_CODE_CHARS} letters, digits and dashes")]
pub struct JoinCodeError;

impl JoinCode {
    /// Generates a code of random words.
    pub fn generate() -> JoinCode {
        let all_words: Vec<&str> = WORD_LIST.split_whitespace().collect();
        let mut rng = rand::rng();
        let chosen_words: Vec<&str> =
            (0..WORDS_PER_GENERATED_CODE).filter_map(|_| all_words.choose(&mut rng).copied()).collect();
        JoinCode(chosen_words.join("-"))
    }
}

impl PartialEq for JoinCode {
    /// Ignores the dashes, because someone who hears a code read aloud cannot tell where its words end.
    fn eq(&self, other: &JoinCode) -> bool {
        self.0.replace('-', "") == other.0.replace('-', "")
    }
}

impl FromStr for JoinCode {
    type Err = JoinCodeError;

    /// Parses a code in any letter case. Every character other than a letter or a digit separates words.
    fn from_str(text: &str) -> Result<JoinCode, JoinCodeError> {
        let lower_case = text.to_lowercase();
        let is_separator = |character: char| !character.is_alphanumeric();
        let words: Vec<&str> = lower_case.split(is_separator).filter(|word| !word.is_empty()).collect();
        let code = words.join("-");
        if code.is_empty() || code.chars().count() > MAX_CODE_CHARS {
            return Err(JoinCodeError);
        }
        Ok(JoinCode(code))
    }
}

impl Display for JoinCode {
    fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
