//! Finds the large digits in which the game shows a score or a clock. They are three rows of half blocks:
//!
//! ```text
//! █▀█ ▄ ▀▀█ ▀▀█
//! █ █ ▄  ▀█   █
//! ▀▀▀   ▀▀▀   ▀.20
//! ```

const ROW_COUNT: usize = 3;

const DIGITS: [[&str; ROW_COUNT]; 10] = [
    ["█▀█", "█ █", "▀▀▀"],
    ["▄█ ", " █ ", "▀▀▀"],
    ["▀▀█", "█▀▀", "▀▀▀"],
    ["▀▀█", " ▀█", "▀▀▀"],
    ["█ █", "▀▀█", "  ▀"],
    ["█▀▀", "▀▀█", "▀▀▀"],
    ["█▀▀", "█▀█", "▀▀▀"],
    ["▀▀█", "  █", "  ▀"],
    ["█▀█", "█▀█", "▀▀▀"],
    ["█▀█", "▀▀█", "▀▀▀"],
];

fn picture_of(character: char) -> [&'static str; ROW_COUNT] {
    match character {
        ':' => ["▄", "▄", " "],
        ' ' => ["", "", ""],
        _ => DIGITS[character.to_digit(10).unwrap() as usize],
    }
}

/// Returns whether `screen` shows `text`, which consists of digits, colons and spaces, in large digits. A
/// point and the digits after it are expected in ordinary characters, as in the clock beside a board.
pub fn shows_large_digits(screen: &str, text: &str) -> bool {
    let (whole, fraction) = text.split_at(text.find('.').unwrap_or(text.len()));
    let mut expected_rows: [String; ROW_COUNT] = std::array::from_fn(|row| {
        whole.chars().map(|character| picture_of(character)[row]).collect::<Vec<_>>().join(" ")
    });
    expected_rows[ROW_COUNT - 1] += fraction;

    let lines: Vec<&str> = screen.lines().collect();
    lines.windows(ROW_COUNT).any(|rows| {
        (0..rows[0].chars().count()).any(|column| {
            rows.iter().zip(&expected_rows).all(|(row, expected)| has_text_at(row, column, expected))
        })
    })
}

fn has_text_at(row: &str, column: usize, text: &str) -> bool {
    let from_column: String = row.chars().skip(column).collect();
    // A row of the screen may lack its trailing spaces.
    from_column.starts_with(text.trim_end())
}
