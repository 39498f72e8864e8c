//! Where a fumen starts and ends among other text.

use percent_encoding::percent_decode_str;

use super::field::digit_value;
use super::read::pages;

/// What ends a fumen in a link or a quotation.
const CLOSERS: [char; 6] = ['&', '#', '"', '\'', ')', '>'];
/// Letters in a row beyond which they are hardly a word of prose.
const LONGEST_WORD: usize = 20;

/// The fumen in a string or a link, from its version on and without white space.
pub fn find(text: &str) -> Option<String> {
    let rest = text[start_of_fumen(text)?..].split(CLOSERS).next()?;
    let rest = percent_decode_str(rest).decode_utf8_lossy();
    let (version, data) = rest.split_once('@')?;
    Some(whole_fumen(version, data).unwrap_or_else(|| damaged_fumen(version, data)))
}

/// Where the first v115 starts; failing that a v110, then a version that will be refused by name.
pub fn start_of_fumen(text: &str) -> Option<usize> {
    let (mut older, mut unknown) = (None, None);
    for (start, _) in text.match_indices(['v', 'm', 'd', 'V', 'M', 'D']) {
        let Some((version, after)) = text.as_bytes()[start + 1..].split_first_chunk() else { break };
        match version {
            _ if !after.starts_with(b"@") && !after.starts_with(b"%40") => {}
            b"115" => return Some(start),
            b"110" => older = older.or(Some(start)),
            [b'1', b'0'..=b'9', b'0'..=b'9'] => unknown = unknown.or(Some(start)),
            _ => {}
        }
    }
    older.or(unknown)
}

/// A stray BOM counts as white space, as it does in JavaScript.
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || c == '\u{feff}').filter(|word| !word.is_empty())
}

/// White space may part a fumen or end it, and the letters of any prose after it are valid base 64.
/// So the fumen is taken to be the most lines that decode to whole pages, or else its first word.
fn whole_fumen(version: &str, data: &str) -> Option<String> {
    let mut fumen = format!("{version}@");
    let mut possible_lengths = Vec::new();
    let mut is_all_digits = true;
    'lines: for line in data.lines() {
        for word in words(line) {
            let digits = word.replace('?', "");
            if !digits.chars().all(|letter| digit_value(letter).is_some()) {
                is_all_digits = false;
                break 'lines;
            }
            fumen.push_str(&digits);
            if possible_lengths.is_empty() {
                possible_lengths.push(fumen.len());
            }
        }
        possible_lengths.push(fumen.len());
    }
    let mut length = None;
    for page in pages(&fumen).ok()?.map_while(Result::ok) {
        let end = fumen.len() - page.digits_after;
        // Almost any prose decodes to a page if its last run may pass the field's end, so such a page
        // counts only when nothing is left over.
        let is_all = is_all_digits && page.digits_after == 0;
        if is_all || !page.has_overrun && possible_lengths.binary_search(&end).is_ok() {
            length = Some(end);
        }
    }
    fumen.truncate(length?);
    Some(fumen)
}

/// What looks like part of it, so that reading it names its own fault and not one of the prose.
fn damaged_fumen(version: &str, data: &str) -> String {
    let mut words = words(data);
    let first = words.next().unwrap_or_default();
    let is_part = |word: &&str| word.len() > LONGEST_WORD && word.is_ascii() && !word.contains([':', '@']);
    let rest: String = words.take_while(is_part).collect();
    format!("{version}@{first}{rest}")
}
