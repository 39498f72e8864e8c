//! Implements JavaScript's `escape` and `unescape` functions.
//!
//! A fumen (a string that encodes pages of boards) can only store printable ASCII in its comments, and the
//! web editor that defined the format uses these functions for everything else. They look like the percent
//! encoding of a link, but they encode UTF-16 code units instead of UTF-8 bytes: `é` is `%E9`, and `あ` is
//! `%u3042`.

/// The characters besides ASCII letters and digits that `escape` leaves as they are.
const UNESCAPED_PUNCTUATION: &[u8] = b"@*_+-./";
/// The number of hexadecimal digits in an escape such as `%E9`.
const SHORT_ESCAPE_DIGITS: usize = 2;
/// The number of hexadecimal digits in an escape such as `%u3042`.
const LONG_ESCAPE_DIGITS: usize = 4;

/// Escapes a text, so that the result is printable ASCII.
pub fn escape(text: &str) -> String {
    text.encode_utf16().map(escape_code_unit).collect()
}

fn escape_code_unit(code_unit: u16) -> String {
    let Ok(byte) = u8::try_from(code_unit) else { return format!("%u{code_unit:04X}") };
    if byte.is_ascii_alphanumeric() || UNESCAPED_PUNCTUATION.contains(&byte) {
        char::from(byte).to_string()
    } else {
        format!("%{byte:02X}")
    }
}

/// Reverses [`escape`]. A `%` that does not start a valid escape stands for itself, and code units that are
/// not valid UTF-16 become the replacement character.
pub fn unescape(text: &str) -> String {
    let mut parts = text.split('%');
    let before_first_percent = parts.next().unwrap_or_default();
    let mut code_units: Vec<u16> = before_first_percent.encode_utf16().collect();
    for after_percent in parts {
        let code_unit_and_rest = match after_percent.strip_prefix('u') {
            Some(after_u) => split_hexadecimal(after_u, LONG_ESCAPE_DIGITS),
            None => split_hexadecimal(after_percent, SHORT_ESCAPE_DIGITS),
        };
        let (code_unit, plain_text) = code_unit_and_rest.unwrap_or((u16::from(b'%'), after_percent));
        code_units.push(code_unit);
        code_units.extend(plain_text.encode_utf16());
    }
    String::from_utf16_lossy(&code_units)
}

/// Parses this many hexadecimal digits at the start of a text, and returns their value and the text after
/// them. Returns `None` if the text does not start with that many.
fn split_hexadecimal(text: &str, digit_count: usize) -> Option<(u16, &str)> {
    let (digits, rest) = text.split_at_checked(digit_count)?;
    // `from_str_radix` would accept a leading plus sign.
    if digits.starts_with('+') {
        return None;
    }
    let value = u16::from_str_radix(digits, 16).ok()?;
    Some((value, rest))
}
