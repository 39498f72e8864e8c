//! Test data that several modules share, and small helpers for checking text and boards.

// Much of this module is used only by the tests on a pseudo-terminal, which run on Linux alone.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

use serde_json::Value;

/// The replay of a won sprint (a race to clear 40 lines) under the `modern` rules with seed 1.
/// It takes 37.20 seconds and scores 8642.
pub const SPRINT_REPLAY: &str = include_str!("../golden/modern-sprint.replay");

/// The byte order mark that some Windows editors put at the start of a UTF-8 file.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// The number of columns of the board.
pub const BOARD_WIDTH: u16 = 10;

/// The number of visible rows of the board.
pub const BOARD_HEIGHT: u16 = 20;

/// Returns `text` as a Windows editor might save it: with a byte order mark and CRLF line endings.
pub fn as_windows_text(text: &str) -> String {
    format!("{BYTE_ORDER_MARK}{}", text.replace('\n', "\r\n"))
}

/// Asserts that `text` contains `expected`, and prints both if it does not.
#[track_caller]
pub fn assert_contains(text: &str, expected: &str) {
    assert!(text.contains(expected), "expected {expected:?} in:\n{text}");
}

/// Asserts that `text` does not contain `unwanted`, and prints both if it does.
#[track_caller]
pub fn assert_not_contains(text: &str, unwanted: &str) {
    assert!(!text.contains(unwanted), "did not expect {unwanted:?} in:\n{text}");
}

/// Returns the elements of a JSON value, which must be an array.
#[track_caller]
pub fn json_array(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// Returns what fills one cell of a board that `modoki verify --json` has printed: a piece's letter,
/// `X` for a grey block, or `.` for nothing.
///
/// `cell` is a `[column, row]` pair that counts from 0 at the top left of the 10 by 20 visible cells.
pub fn board_cell(board: &Value, cell: &Value) -> char {
    let column = cell[0].as_u64().unwrap() as usize;
    let row = cell[1].as_u64().unwrap() as usize;
    // The JSON has one string for each row, top first, but leaves out the empty rows above the stack.
    let rows = json_array(board);
    let index_in_json = row + rows.len() - usize::from(BOARD_HEIGHT);
    let row_text = rows[index_in_json].as_str().unwrap();
    row_text.chars().nth(column).unwrap()
}

/// A made-up line of the records file, in which the program keeps the result of every game.
#[derive(Clone, Copy)]
pub struct GameRecord {
    /// The version of the line's format.
    pub version: u32,
    /// The game's id. A game that was resumed has several lines with the same id, and only the last counts.
    pub id: u32,
    /// The name of the rule set, such as `classic`, which is this program's own default.
    pub rules: &'static str,
    pub mode: &'static str,
    /// The strength of the bot that the game was played against, or `None` for a solo game.
    pub opponent: Option<u32>,
    /// How the game ended: `lost`, `won`, `restarted`, or `quit` for a game that can be resumed.
    pub ending: &'static str,
    pub score: u32,
    pub lines: u32,
    /// The level at the end of the game.
    pub level: u32,
    pub pieces: u32,
    /// The length of the game in ticks of 10 ms.
    pub ticks: u32,
}

impl GameRecord {
    /// Returns the record of a lost game under the default rules and mode.
    pub fn with_id_and_score(id: u32, score: u32) -> GameRecord {
        GameRecord {
            version: 1,
            id,
            rules: "classic",
            mode: "endless",
            opponent: None,
            ending: "lost",
            score,
            lines: 4,
            level: 1,
            pieces: 30,
            ticks: 900,
        }
    }

    /// Returns the record as one line of JSON, including the newline.
    pub fn to_line(self) -> String {
        let GameRecord { version, id, rules, mode, opponent, ending, score, lines, level, pieces, ticks } =
            self;
        let opponent_field = match opponent {
            Some(strength) => format!(r#""opponent":{strength},"#),
            None => String::new(),
        };
        let identity = format!(r#""version":{version},"id":"{id}","date":"2026-01-02T03:04:05Z""#);
        let setup = format!(r#""rules":"{rules}","mode":"{mode}",{opponent_field}"ending":"{ending}""#);
        let result =
            format!(r#""score":{score},"lines":{lines},"level":{level},"pieces":{pieces},"ticks":{ticks}"#);
        format!("{{{identity},{setup},{result}}}\n")
    }
}

/// Returns the text of a records file that holds these games, oldest first.
pub fn records_text(games: impl IntoIterator<Item = GameRecord>) -> String {
    games.into_iter().map(GameRecord::to_line).collect()
}
