//! Decompresses the text that the JavaScript library LZ-string makes with `compressToEncodedURIComponent`.
//!
//! The crates for this format cannot limit their output, and a small text can stand for gigabytes.
//!
//! The format is a variant of LZW. Each character of the text holds six bits of a stream of *codes*. Codes 0
//! and 1 are followed by a new character of 8 or 16 bits, and code 2 ends the stream. Any other code repeats
//! an entry of the dictionary. The dictionary gains an entry for each new character, and one for each output
//! together with the first character of the next. A code has as many bits as the highest possible one needs.

use std::ops::Range;

use super::bit_reader::BitReader;
use crate::import::ImportError;
use crate::support::text::quoted;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-";
const BITS_PER_CHARACTER: usize = 6;

const NEW_8_BIT_CHARACTER: u32 = 0;
const NEW_16_BIT_CHARACTER: u32 = 1;
const END_OF_STREAM: u32 = 2;
/// The code of the first entry of the dictionary.
const FIRST_ENTRY: usize = 3;

/// Decompresses `text`. It fails as soon as the output has more than `max_length` characters.
pub fn decompress(text: &str, max_length: u64) -> Result<String, ImportError> {
    let values = six_bit_values(text)?;
    let mut bits = BitReader::new(&values, BITS_PER_CHARACTER);
    let mut output: Vec<u16> = Vec::new();
    // An entry is always a part of the output so far, so the dictionary holds only where that part is.
    let mut dictionary: Vec<Range<usize>> = Vec::new();
    let mut previous: Option<Range<usize>> = None;

    loop {
        // The highest code is that of the entry which this step adds, or at first the end of the stream.
        let highest_code =
            if previous.is_some() { FIRST_ENTRY + dictionary.len() } else { END_OF_STREAM as usize };
        let code = bits.read_reversed(highest_code.ilog2() + 1).ok_or(ImportError::Truncated)?;
        let start = output.len();
        match code {
            END_OF_STREAM => return Ok(String::from_utf16_lossy(&output)),
            NEW_8_BIT_CHARACTER | NEW_16_BIT_CHARACTER => {
                let bit_count = if code == NEW_8_BIT_CHARACTER { 8 } else { 16 };
                output.push(bits.read_reversed(bit_count).ok_or(ImportError::Truncated)? as u16);
                dictionary.push(start..start + 1);
            }
            _ => repeat_entry(code as usize - FIRST_ENTRY, &dictionary, previous.clone(), &mut output)?,
        }
        if output.len() as u64 > max_length {
            return Err(ImportError::TooLarge { max_bytes: max_length });
        }
        dictionary.extend(previous.map(|previous| previous.start..start + 1));
        previous = Some(start..output.len());
    }
}

/// Appends the entry with this index to the output. `previous` is the part that the last code added.
fn repeat_entry(
    index: usize,
    dictionary: &[Range<usize>],
    previous: Option<Range<usize>>,
    output: &mut Vec<u16>,
) -> Result<(), ImportError> {
    if let Some(entry) = dictionary.get(index) {
        output.extend_from_within(entry.clone());
        return Ok(());
    }
    // A code can stand for the entry that it is about to add, which then ends with its own first character.
    let Some(previous) = previous.filter(|_| index == dictionary.len()) else {
        return Err(ImportError::damaged("the text cannot be decompressed; copy it again"));
    };
    output.extend_from_within(previous.clone());
    output.push(output[previous.start]);
    Ok(())
}

/// Returns the value of each character. The text may have been wrapped into several lines.
fn six_bit_values(text: &str) -> Result<Vec<u8>, ImportError> {
    let mut values = Vec::new();
    for character in text.trim().chars().filter(|&character| character != '\n' && character != '\r') {
        // A plus sign that has passed through a web address can have become a space.
        let character = if character == ' ' { '+' } else { character };
        let Some(value) = ALPHABET.iter().position(|&letter| char::from(letter) == character) else {
            let shown = quoted(&character.to_string());
            return Err(ImportError::damaged(format!("the text of a Jstris replay cannot contain {shown}")));
        };
        values.push(value as u8);
    }
    Ok(values)
}
