//! Text on its way in from files and out to people.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use super::error::{FileError, LineError};

/// A file as editors save it (UTF-8 or UTF-16, a BOM, any line ending) as plain lines.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if !text.contains(['\r', '\x1a']) {
        return text;
    }
    text.trim_end_matches('\x1a').replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
}

/// A terminal would obey it, or reorder the text around it.
pub fn is_code(c: char) -> bool {
    c.is_control() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Text with its control codes spelled out, so that a terminal cannot obey them.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if is_code(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// `file: cause`, safe to print.
pub fn in_file(path: &Path, cause: impl Display) -> String {
    FileError::<String>::new(path, cause.to_string()).to_string()
}

/// What there is to say about a line of a file.
#[derive(Debug, PartialEq, Eq)]
pub struct Remark {
    pub line: usize,
    pub cause: String,
}

impl Remark {
    pub fn new(line: usize, cause: impl Into<String>) -> Remark {
        Remark { line, cause: cause.into() }
    }

    /// `file:line: cause`, safe to print.
    pub fn in_file(&self, path: &Path) -> String {
        LineError::<&str>::new(self.line, self.cause.as_str()).in_file(path).to_string()
    }
}

/// A word from a file, cut short enough for a message.
pub fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = word.chars().take(LONGEST).collect();
    format!("`{}{}`", printable(&start), if start.len() < word.len() { "..." } else { "" })
}

/// A word that should be a whole number within a range is something else.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} must be a whole number from {min} to {max}, not {}", quoted(.word))]
pub struct NumberError {
    /// What the number stands for, such as "level".
    what: String,
    word: String,
    min: String,
    max: String,
}

// TRANSITIONAL: remove when no caller returns `Result<_, String>`.
impl From<NumberError> for String {
    fn from(error: NumberError) -> String {
        error.to_string()
    }
}

/// Parses a whole number within a range. `what` names the number in the error message.
pub fn whole_number<T: FromStr + Ord + Display>(
    what: &str,
    word: &str,
    range: RangeInclusive<T>,
) -> Result<T, NumberError> {
    match word.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(NumberError {
            what: what.to_owned(),
            word: word.to_owned(),
            min: range.start().to_string(),
            max: range.end().to_string(),
        }),
    }
}

/// The cause of an error as a sentence of its own. One that begins with an address keeps its letters.
pub fn sentence(cause: &str) -> String {
    match cause.split_once(' ') {
        Some((word, _)) if word.bytes().all(|byte| byte.is_ascii_lowercase()) && !word.is_empty() => {
            format!("{}{}.", cause[..1].to_uppercase(), &cause[1..])
        }
        _ => format!("{cause}."),
    }
}

/// 32-bit FNV-1a, in hexadecimal. It is stored, so it can never change.
pub fn fingerprint(text: &str) -> String {
    let mix = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", text.bytes().fold(0x811c_9dc5, mix))
}

/// "1 line", "2 lines".
pub fn counted(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A quotient to two places; 0 if there is nothing to divide by.
pub fn ratio(amount: u128, per: u128) -> String {
    format!("{:.2}", if per == 0 { 0.0 } else { amount as f64 / per as f64 })
}

/// Rounded down, so that only what is done is 100.
pub fn percent(done: u32, total: u32) -> u32 {
    (u64::from(done) * 100 / u64::from(total.max(1))) as u32
}

pub fn per_second(count: u32, time: Duration) -> String {
    ratio((Duration::from_secs(1) * count).as_nanos(), time.as_nanos())
}

/// To one place, or none from 100 on, so that it stays within four columns.
pub fn per_minute(count: u32, time: Duration) -> String {
    let rate = if time.is_zero() { 0.0 } else { f64::from(count) * 60.0 / time.as_secs_f64() };
    format!("{rate:.*}", usize::from(rate < 99.95))
}

/// A time as `1:05.20`, with hours if there are any.
pub fn clock(time: Duration) -> String {
    let (seconds, hundredths) = (time.as_secs(), time.subsec_millis() / 10);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes}:{seconds:02}.{hundredths:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}.{hundredths:02}"),
    }
}

/// Lines of at most `width` columns, broken between words.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(Cow::into_owned).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_read_alike_however_they_were_saved() {
        for bytes in
            [&b"a\nb"[..], b"\xEF\xBB\xBFa\r\nb", b"a\rb", b"\xFF\xFEa\0\n\0b\0", b"\xFE\xFF\0a\0\n\0b"]
        {
            assert_eq!(decode(bytes), "a\nb");
        }
    }

    #[test]
    fn control_codes_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}é"), r"a\u{1b}[2J\u{9b}\u{202e}é");
    }

    #[test]
    fn clocks_show_hours_only_when_there_are_some() {
        assert_eq!([65_200, 3_600_010].map(Duration::from_millis).map(clock), ["1:05.20", "1:00:00.01"]);
    }
}
