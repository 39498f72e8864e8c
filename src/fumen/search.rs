//! Finds a fumen (a string that encodes pages of boards) in a link or among other text.
//!
//! The start is easy to find, because it is a version such as `v115@`. The end is not. Chat programs and
//! editors break a long fumen into several lines, and the letters of any prose that follows are valid base-64
//! digits too:
//!
//! ```text
//! Try v115@HhD8FeC8CeH8Ae
//! E8JeFLJvhBpoBAAA
//! Good luck
//! ```
//!
//! So the text is decoded, and the fumen is taken to end at the last line break that is also the end of a
//! page. Here that is the end of the second line.

use percent_encoding::percent_decode_str;

use super::encoding::digit_value;
use super::read::PageReader;

/// The letters that can come before the version number. They tell the web editor how to show the fumen.
const VERSION_LETTERS: [char; 6] = ['v', 'm', 'd', 'V', 'M', 'D'];
/// The characters that end a fumen in a link or a quotation.
const TERMINATORS: [char; 6] = ['&', '#', '"', '\'', ')', '>'];
/// The length in bytes above which a word is taken for a part of a fumen rather than for prose.
const MAX_PROSE_WORD_LENGTH: usize = 20;
const BYTE_ORDER_MARK: char = '\u{feff}';

/// Returns the fumen in a text or a link, from its version on and without white space. Returns `None` if
/// nothing in the text starts like a fumen.
///
/// The result may be damaged or of an unsupported version, which parsing it will report.
pub fn find(text: &str) -> Option<String> {
    let from_start = &text[find_start(text)?..];
    let up_to_terminator = from_start.split(TERMINATORS).next()?;
    let percent_decoded = percent_decode_str(up_to_terminator).decode_utf8_lossy();
    let (version, data) = percent_decoded.split_once('@')?;
    Some(extract_intact_fumen(version, data).unwrap_or_else(|| extract_damaged_fumen(version, data)))
}

/// Returns the byte offset at which the fumen in a text starts.
///
/// The first fumen of version 115 is preferred, then the first of version 110. Failing both, any version from
/// 100 to 199 is found, so that the user can be told that it is not supported.
pub fn find_start(text: &str) -> Option<usize> {
    let mut first_version_110 = None;
    let mut first_unsupported = None;
    for (start, _) in text.match_indices(VERSION_LETTERS) {
        let after_letter = &text.as_bytes()[start + 1..];
        let Some((number, after_number)) = after_letter.split_first_chunk::<3>() else { break };
        // In a link the `@` may be percent-encoded.
        let has_at_sign = after_number.starts_with(b"@") || after_number.starts_with(b"%40");
        if !has_at_sign {
            continue;
        }
        match number {
            b"115" => return Some(start),
            b"110" => first_version_110 = first_version_110.or(Some(start)),
            [b'1', b'0'..=b'9', b'0'..=b'9'] => first_unsupported = first_unsupported.or(Some(start)),
            _ => {}
        }
    }
    first_version_110.or(first_unsupported)
}

/// Splits a text at white space. A stray byte order mark counts as white space, as it does in the JavaScript
/// programs that read fumens.
fn split_words(text: &str) -> impl Iterator<Item = &str> {
    let is_separator = |character: char| character.is_whitespace() || character == BYTE_ORDER_MARK;
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// All the text that could belong to a fumen, and the places where the fumen could end.
struct Candidate {
    /// The version, then the words that consist only of base-64 digits, joined together.
    fumen: String,
    /// The offsets in `fumen` of the end of the first word and of the end of each line, in ascending order.
    possible_ends: Vec<usize>,
    /// Whether `fumen` takes in every word of the text.
    covers_whole_text: bool,
}

impl Candidate {
    /// Collects the words of `data`, the text after the `@`, up to the first that cannot be part of a fumen.
    fn collect(version: &str, data: &str) -> Candidate {
        let mut fumen = format!("{version}@");
        let mut possible_ends = Vec::new();
        for line in data.lines() {
            for word in split_words(line) {
                // The web editor inserts a `?` at regular intervals, which carries no data.
                let digits = word.replace('?', "");
                if !digits.chars().all(|character| digit_value(character).is_some()) {
                    return Candidate { fumen, possible_ends, covers_whole_text: false };
                }
                fumen.push_str(&digits);
                // Prose can follow on the same line, as in "v115@vhAAgH is my board".
                if possible_ends.is_empty() {
                    possible_ends.push(fumen.len());
                }
            }
            possible_ends.push(fumen.len());
        }
        Candidate { fumen, possible_ends, covers_whole_text: true }
    }
}

/// Returns the longest fumen at the start of the text that consists of whole pages and ends at a plausible
/// place. Returns `None` if there is none.
fn extract_intact_fumen(version: &str, data: &str) -> Option<String> {
    let candidate = Candidate::collect(version, data);
    let mut reader = PageReader::new(&candidate.fumen).ok()?;
    let mut fumen_length = None;
    while let Some(Ok(_page)) = reader.next() {
        let page_end = candidate.fumen.len() - reader.digits_left();
        let is_end_of_text = candidate.covers_whole_text && reader.digits_left() == 0;
        let is_possible_end = candidate.possible_ends.binary_search(&page_end).is_ok();
        // A page stores its board, the *field*, as runs of cells, and the reader tolerates a run that goes
        // past the last cell. Almost any prose decodes to a page with such an overrun. So after one, the end
        // of a page is accepted only if no text is left over.
        if is_end_of_text || (is_possible_end && !reader.has_overrun_field()) {
            fumen_length = Some(page_end);
        }
    }
    Some(candidate.fumen[..fumen_length?].to_owned())
}

/// Returns the words that seem to belong to a fumen that cannot be decoded. Prose is left out, so that the
/// error from parsing the result is about the damage and not about the prose.
fn extract_damaged_fumen(version: &str, data: &str) -> String {
    let mut words = split_words(data);
    let first_word = words.next().unwrap_or_default();
    // A long word with `:` or `@` is a link or another fumen.
    let continues_fumen =
        |word: &&str| word.len() > MAX_PROSE_WORD_LENGTH && word.is_ascii() && !word.contains([':', '@']);
    let continuation: String = words.take_while(continues_fumen).collect();
    format!("{version}@{first_word}{continuation}")
}
