//! Formats numbers, times and messages for the user to read.

use std::time::Duration;

/// Turns an error message into a sentence, by capitalising it and adding a full stop.
///
/// The message is capitalised only if it has several words and the first is all lower-case letters, so that
/// a host name or an address at its start keeps its spelling.
pub fn to_sentence(message: &str) -> String {
    let is_plain_word = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let starts_with_plain_word = message.split_once(' ').is_some_and(|(first, _)| is_plain_word(first));
    if !starts_with_plain_word {
        return format!("{message}.");
    }
    format!("{}.", capitalise(message))
}

/// Returns a text with a capital first letter.
pub fn capitalise(text: &str) -> String {
    let mut characters = text.chars();
    let first_letter = characters.next().into_iter().flat_map(char::to_uppercase);
    first_letter.chain(characters).collect()
}

/// Formats a count with a noun in the singular or the plural, such as "1 line" or "2 matches".
pub fn count_with_noun(count: impl Into<u64>, noun: &str) -> String {
    let count = count.into();
    let plural_ending = if count == 1 {
        ""
    } else if noun.ends_with("ch") {
        "es"
    } else {
        "s"
    };
    format!("{count} {noun}{plural_ending}")
}

/// Formats a quotient with two decimal places. A denominator of zero gives `0.00`.
pub fn format_ratio(numerator: u128, denominator: u128) -> String {
    let quotient = if denominator == 0 { 0.0 } else { numerator as f64 / denominator as f64 };
    format!("{quotient:.2}")
}

/// Returns `part` as a percentage of `total`. It is rounded down, so that only the whole is 100. A total of
/// zero counts as one.
pub fn percent(part: u32, total: u32) -> u32 {
    (u64::from(part) * 100 / u64::from(total.max(1))) as u32
}

/// Formats the rate per second of `count` events in `time`, with two decimal places.
pub fn per_second(count: u32, time: Duration) -> String {
    let nanos_per_second = Duration::from_secs(1).as_nanos();
    format_ratio(u128::from(count) * nanos_per_second, time.as_nanos())
}

/// Formats the rate per minute of `count` events in `time`. The result has one decimal place, or none from
/// 100 upwards, so that it fits in four columns.
pub fn per_minute(count: u32, time: Duration) -> String {
    const LOWEST_RATE_THAT_ROUNDS_TO_100: f64 = 99.95;
    let rate = if time.is_zero() { 0.0 } else { f64::from(count) * 60.0 / time.as_secs_f64() };
    if rate < LOWEST_RATE_THAT_ROUNDS_TO_100 { format!("{rate:.1}") } else { format!("{rate:.0}") }
}

/// Formats a duration to a hundredth of a second, as `1:05.20`, or as `1:00:05.20` from one hour upwards.
pub fn format_clock(time: Duration) -> String {
    let hours = time.as_secs() / 3600;
    let minutes = time.as_secs() / 60 % 60;
    let seconds = time.as_secs() % 60;
    let hundredths = time.subsec_millis() / 10;
    if hours == 0 {
        format!("{minutes}:{seconds:02}.{hundredths:02}")
    } else {
        format!("{hours}:{minutes:02}:{seconds:02}.{hundredths:02}")
    }
}

/// Writes a number with a comma before each group of three digits, as in `2,480`.
pub fn with_commas(number: impl Into<u64>) -> String {
    const DIGITS_PER_GROUP: usize = 3;
    let mut text = number.into().to_string();
    let mut group_start = text.len();
    while group_start > DIGITS_PER_GROUP {
        group_start -= DIGITS_PER_GROUP;
        text.insert(group_start, ',');
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_separate_groups_of_three_digits() {
        assert_eq!([0_u32, 999, 1000, 1_234_567].map(with_commas), ["0", "999", "1,000", "1,234,567"]);
    }

    #[test]
    fn a_duration_shows_hours_only_from_one_hour_upwards() {
        assert_eq!(format_clock(Duration::from_millis(65_200)), "1:05.20");
        assert_eq!(format_clock(Duration::from_millis(3_600_010)), "1:00:00.01");
    }
}
