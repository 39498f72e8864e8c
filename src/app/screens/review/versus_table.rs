//! The table of the Versus tab, which compares the two players.
//!
//! A wide area has a row for each player. A narrow one has a row for each statistic instead.

use super::dashboard::TABLE_ID;
use crate::coach::{VersusRound, VersusStatistic};
use crate::round::Side;
use crate::view::{Canvas, Column, List, Note, PLAYER_TONES, Rect, Row, Tone, truncate};

/// The least width of a table that has a row for each player, and of one that has every statistic.
const MIN_COLUMNS_FOR_WIDE_TABLE: i32 = 66;
const MIN_COLUMNS_FOR_ALL_STATISTICS: i32 = 100;
/// The columns of a narrow table that its names cannot use.
const NARROW_LABEL_COLUMNS: i32 = 15;

/// Each statistic with its heading in a wide table, and its label in a narrow one.
const STATISTICS: [(VersusStatistic, &str, &str); 8] = [
    (VersusStatistic::PiecesPerSecond, "PPS", "PPS"),
    (VersusStatistic::AttackPerMinute, "APM", "APM"),
    (VersusStatistic::AttackPerPiece, "Attack/piece", "APP"),
    (VersusStatistic::Received, "Received", "Received"),
    (VersusStatistic::Cancelled, "Cancelled", "Cancelled"),
    (VersusStatistic::Cleared, "Cleared", "Cleared"),
    (VersusStatistic::LargestSpike, "Worst spike", "Spike"),
    (VersusStatistic::Attack, "Total attack", "Attack"),
];
/// The number of those that every table has.
const MAIN_STATISTIC_COUNT: usize = 6;

/// Returns the rows that the table takes in an area of this width, including its headings.
pub fn table_rows(width: i32) -> i32 {
    let row_count = if width >= MIN_COLUMNS_FOR_WIDE_TABLE { Side::BOTH.len() } else { MAIN_STATISTIC_COUNT };
    row_count as i32 + 1
}

/// Draws the table at the top of `area`, and returns the part of the area below it.
pub fn draw_table(canvas: &mut Canvas, area: Rect, round: &VersusRound) -> Rect {
    let value =
        |statistic: VersusStatistic, side: Side| Note::new(statistic.format(&round[side]), Tone::Strong);
    let name =
        |side: Side, width: i32| Note::new(truncate(&round[side].name, width), PLAYER_TONES[side as usize]);
    let count =
        if area.width >= MIN_COLUMNS_FOR_ALL_STATISTICS { STATISTICS.len() } else { MAIN_STATISTIC_COUNT };
    let statistics = &STATISTICS[..count];

    let mut columns = vec![Column::flexible("")];
    let mut rows = Vec::new();
    if area.width >= MIN_COLUMNS_FOR_WIDE_TABLE {
        columns.extend(statistics.iter().map(|&(_, heading, _)| Column::right(heading)));
        for side in Side::BOTH {
            let mut cells = vec![name(side, area.width)];
            cells.extend(statistics.iter().map(|&(statistic, ..)| value(statistic, side)));
            rows.push(Row::Item(cells));
        }
    } else {
        columns.extend([Column::right(""); 2]);
        let [own_name, other_name] =
            Side::BOTH.map(|side| name(side, (area.width - NARROW_LABEL_COLUMNS) / 2));
        rows.push(Row::Item(vec![Note::new("", Tone::Dim), own_name, other_name]));
        for &(statistic, _, label) in statistics {
            let [own_value, other_value] = Side::BOTH.map(|side| value(statistic, side));
            rows.push(Row::Item(vec![Note::new(label, Tone::Dim), own_value, other_value]));
        }
    }
    List::new(rows).with_columns(&columns).with_id(TABLE_ID).draw(canvas, area)
}
