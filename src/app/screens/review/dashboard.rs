//! The layout that the Summary tab and the Speed tab share.
//!
//! ```text
//!  One sentence about the game.
//!  A line that explains a term.
//! ╭── tile ──╮╭── tile ──╮╭── tile ──╮
//! ╰──────────╯╰──────────╯╰──────────╯
//!  Title of the chart      ▲ markers
//!  10 ┤    ⢀⠔⠒⠢⡀
//!   0 ┤⠤⠒⠉⠁    ⠈⠒⠤
//!        ▲    ▲
//!  a list of pieces
//! ```
//!
//! A small window leaves out the explanation first, then the chart, and then the tiles.

use crate::view::{
    Canvas, Chart, ChartMarker, ChartPoint, Note, Rect, Size, StatTile, Tone, draw_notes, draw_stat_tiles,
    text_width, truncate,
};

/// The rows that the list keeps, however little is then left for the other parts.
const MIN_LIST_ROWS: i32 = 2;
/// The rows of a readable chart, including its title and the labels under it.
const MIN_CHART_ROWS: i32 = 7;
/// The rows of a chart, with its title and labels, below which it is not drawn at all.
const MIN_SQUEEZED_CHART_ROWS: i32 = 5;
/// The rows that the tiles take, with or without their frames.
const TILE_ROWS: i32 = 4;
/// The smallest area that has the line which explains a term.
const MIN_AREA_FOR_EXPLANATION: Size = Size::new(60, 16);
/// The least height of an area that has empty rows between its parts.
const MIN_ROWS_FOR_GAPS: i32 = 24;
/// The longest game in whose chart each piece has a dot of its own.
const MAX_PIECES_WITH_DOTS: usize = 10;

/// A line chart with one value for each piece of the game.
pub struct PerPieceChart {
    pub title: &'static str,
    pub values: Vec<f64>,
    /// The smallest step between two labels of the vertical axis.
    pub unit: f64,
    /// The least range of values that the vertical axis covers.
    pub min_range: f64,
    pub format_value: fn(f64) -> String,
    /// The index of each piece that has a marker, with its colour. The most important comes first.
    pub marked_pieces: Vec<(usize, Tone)>,
    /// The index of the piece whose marker stands out.
    pub selected_piece: Option<usize>,
    /// What the markers stand for.
    pub marker_meaning: &'static str,
}

pub struct Dashboard {
    pub headline: String,
    pub explanation: String,
    pub tiles: Vec<StatTile>,
    pub chart: PerPieceChart,
    /// The number of rows that the list would like.
    pub list_rows: i32,
}

impl Dashboard {
    /// Draws everything but the list, and returns the area for that.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let gap_rows = if area.height >= MIN_ROWS_FOR_GAPS { 1 } else { 0 };
        let mut notes = vec![Note::new(&self.headline, Tone::Strong)];
        if area.size().is_at_least(MIN_AREA_FOR_EXPLANATION) {
            notes.push(Note::new(&self.explanation, Tone::Dim));
        }
        let mut free = draw_notes(canvas, area.skip_rows(gap_rows).inset(1, 0), &notes).inset(-1, 0);
        let min_list_rows = self.list_rows.min(MIN_LIST_ROWS);
        if free.height >= TILE_ROWS + min_list_rows {
            free = draw_stat_tiles(canvas, free.skip_rows(gap_rows), &self.tiles, None).skip_rows(gap_rows);
        }

        // An empty row separates the chart from the list, unless the chart is short of rows.
        let rows_above_list = if free.height > MIN_CHART_ROWS + min_list_rows { 1 } else { 0 };
        let max_list_rows = (free.height - MIN_CHART_ROWS - rows_above_list).min(free.height / 2);
        let list_rows = self.list_rows.min(max_list_rows).max(min_list_rows);
        let (chart_area, below_chart) = free.split_bottom(list_rows + rows_above_list);
        if chart_area.height < MIN_SQUEEZED_CHART_ROWS {
            return free;
        }
        self.chart.draw(canvas, chart_area.inset(1, 0));
        below_chart.skip_rows(rows_above_list)
    }
}

impl PerPieceChart {
    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (title_row, plot_area) = area.split_top(1);
        let dim = canvas.tone_style(Tone::Dim);
        canvas.draw_line(title_row, 0, &truncate(self.title, title_row.width), dim);
        let marker_key = format!("  ▲ {}", self.marker_meaning);
        if !self.marked_pieces.is_empty()
            && text_width(self.title) + text_width(&marker_key) <= title_row.width
        {
            canvas.draw_right_aligned(title_row, 0, &marker_key, dim);
        }

        let to_marker = |&(piece, tone): &(usize, Tone)| ChartMarker {
            x: piece as f64,
            tone,
            is_selected: self.selected_piece == Some(piece),
        };
        // Of two markers in one column the later is shown, so the selected one goes last.
        let mut markers: Vec<ChartMarker> = self.marked_pieces.iter().rev().map(to_marker).collect();
        markers.sort_by_key(|marker| marker.is_selected);
        let line = self.line(plot_area.width.max(1) as usize);
        let chart = Chart {
            points: if self.values.len() <= MAX_PIECES_WITH_DOTS { line.clone() } else { Vec::new() },
            line,
            markers,
            unit: self.unit,
            min_range: self.min_range,
            format_value: &self.format_value,
            end_labels: ["piece 1".to_owned(), self.values.len().to_string()],
            caption: None,
        };
        chart.draw(canvas, plot_area);
    }

    /// Returns the points of the line. A game of more than `max_points` pieces would fill the chart with
    /// dots, so each of its points is the highest value in a run of pieces.
    fn line(&self, max_points: usize) -> Vec<ChartPoint> {
        let pieces_per_point = self.values.len().div_ceil(max_points).max(1);
        let runs = self.values.chunks(pieces_per_point);
        // The points are spread from the first piece to the last, so that the markers line up with them.
        let spacing = self.values.len().saturating_sub(1) as f64 / runs.len().saturating_sub(1).max(1) as f64;
        let to_point = |(index, run): (usize, &[f64])| ChartPoint {
            x: index as f64 * spacing,
            y: run.iter().copied().fold(0.0, f64::max),
        };
        runs.enumerate().map(to_point).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_line_of_a_long_game_keeps_its_peak_and_spans_every_piece() {
        let mut values = vec![2.0; 5000];
        values[2501] = 18.0;
        let chart = PerPieceChart {
            title: "",
            values,
            unit: 1.0,
            min_range: 1.0,
            format_value: |value| value.to_string(),
            marked_pieces: Vec::new(),
            selected_piece: None,
            marker_meaning: "",
        };
        let line = chart.line(100);
        assert_eq!(line.len(), 100);
        assert_eq!(line[50].y, 18.0);
        assert_eq!(line[0].x, 0.0);
        assert_eq!(line[99].x.round(), 4999.0);
    }
}
