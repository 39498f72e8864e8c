//! The layout that the Summary, Versus and Speed tabs share.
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
//! The Versus tab has a table in place of the tiles. A small window leaves out the explanation first, then
//! the chart, and then the tiles.

use std::ops::RangeInclusive;

use super::versus_table::{draw_table, table_rows};
use crate::coach::VersusRound;
use crate::view::{
    Canvas, Chart, ChartLine, ChartMarker, ChartPoint, Note, Rect, Size, StatTile, Tone, draw_notes,
    draw_stat_tiles, notes_height, text_width, truncate,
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

/// The least width of an area that has a side panel, and the limits of that panel's width.
const MIN_COLUMNS_FOR_SIDE_PANEL: i32 = 66;
const SIDE_PANEL_COLUMNS: RangeInclusive<i32> = 34..=52;

/// The number by which a click names a list that is only a table, and whose rows cannot be selected.
pub const TABLE_ID: usize = 1;

/// A line chart with one value for each piece of the game.
pub struct PerPieceChart {
    pub title: &'static str,
    pub values: Vec<f64>,
    /// Whether a point that stands for several pieces is the highest of their values, and not their mean.
    pub shows_peaks: bool,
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

/// The main numbers of a tab.
pub enum Figures<'a> {
    Tiles(Vec<StatTile>),
    /// The table that compares the two players of a round.
    Players(&'a VersusRound),
}

pub struct Dashboard<'a> {
    pub headline: String,
    pub explanation: Option<String>,
    pub figures: Figures<'a>,
    /// The number of rows that the list would like.
    pub list_rows: i32,
    /// The rows of the list for which the explanation and the gap under the chart are given up.
    pub essential_list_rows: i32,
}

/// The parts of a dashboard that its tab draws.
pub struct DashboardAreas {
    /// This is `None` if there is no room for a chart.
    pub chart: Option<Rect>,
    pub list: Rect,
}

impl Dashboard<'_> {
    /// Draws the sentences and the figures, and divides the rest of `area`.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> DashboardAreas {
        let gap_rows = if area.height >= MIN_ROWS_FOR_GAPS { 1 } else { 0 };
        let min_list_rows = self.list_rows.min(MIN_LIST_ROWS);
        let essential_list_rows = self.essential_list_rows.max(min_list_rows);
        let text_area = area.skip_rows(gap_rows).inset(1, 0);
        let notes = self.notes(area, essential_list_rows);
        let mut free = draw_notes(canvas, text_area, &notes).inset(-1, 0);
        match &self.figures {
            Figures::Tiles(tiles) => {
                if free.height >= TILE_ROWS + min_list_rows {
                    free = draw_stat_tiles(canvas, free.skip_rows(gap_rows), tiles, None).skip_rows(gap_rows);
                }
            }
            Figures::Players(round) => {
                // A table has no frame, so it gets an empty row below and then above as soon as they fit.
                let spare_rows = free.height - table_rows(area.width) - MIN_CHART_ROWS - essential_list_rows;
                let gap_above = if spare_rows > 1 { 1 } else { 0 };
                let gap_below = if spare_rows > 0 { 1 } else { 0 };
                free = draw_table(canvas, free.skip_rows(gap_above), round).skip_rows(gap_below);
            }
        }

        // An empty row separates the chart from the list, unless the chart is short of rows.
        let rows_above_list = if free.height > MIN_CHART_ROWS + essential_list_rows { 1 } else { 0 };
        let max_list_rows = (free.height - MIN_CHART_ROWS - rows_above_list).min(free.height / 2);
        let list_rows = self.list_rows.min(max_list_rows).max(essential_list_rows);
        let (chart_area, below_chart) = free.split_bottom(list_rows + rows_above_list);
        if chart_area.height < MIN_SQUEEZED_CHART_ROWS {
            return DashboardAreas { chart: None, list: free };
        }
        DashboardAreas { chart: Some(chart_area), list: below_chart.skip_rows(rows_above_list) }
    }

    /// Returns those of the two sentences that a dashboard in `area` has room for.
    fn notes(&self, area: Rect, essential_list_rows: i32) -> Vec<Note> {
        let figure_rows = match self.figures {
            Figures::Tiles(_) => TILE_ROWS,
            Figures::Players(_) => table_rows(area.width),
        };
        let leaves_room_for =
            |notes: &[Note], rows: i32| notes_height(notes, area.inset(1, 0).width) + rows <= area.height;
        let mut notes = vec![Note::new(&self.headline, Tone::Strong)];
        notes.extend(self.explanation.iter().map(|explanation| Note::new(explanation, Tone::Dim)));
        let other_rows = figure_rows + MIN_CHART_ROWS + essential_list_rows;
        if !area.size().is_at_least(MIN_AREA_FOR_EXPLANATION) || !leaves_room_for(&notes, other_rows) {
            notes.truncate(1);
        }
        // The Summary has the same headline as the table's tab, so the table matters more.
        if matches!(self.figures, Figures::Players(_)) && !leaves_room_for(&notes, figure_rows) {
            notes.clear();
        }
        notes
    }
}

/// Returns the left part of `area`, and a panel to its right if the area is wide enough for one.
pub fn split_off_side_panel(area: Rect) -> (Rect, Option<Rect>) {
    if area.width < MIN_COLUMNS_FOR_SIDE_PANEL {
        return (area, None);
    }
    let columns = (area.width * 2 / 5).clamp(*SIDE_PANEL_COLUMNS.start(), *SIDE_PANEL_COLUMNS.end());
    let (left, panel) = area.split_right(columns);
    (left, Some(panel.skip_columns(1).inset(1, 0)))
}

impl PerPieceChart {
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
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
            lines: vec![ChartLine::new(line)],
            markers,
            unit: self.unit,
            can_start_at_half_step: self.unit < 1.0,
            min_range: self.min_range,
            format_value: &self.format_value,
            end_labels: ["piece 1".to_owned(), self.values.len().to_string()],
            caption: None,
        };
        chart.draw(canvas, plot_area);
    }

    /// Returns the points of the line. A game of more than `max_points` pieces would fill the chart with
    /// dots, so each of its points stands for a run of pieces.
    fn line(&self, max_points: usize) -> Vec<ChartPoint> {
        let pieces_per_point = self.values.len().div_ceil(max_points).max(1);
        let runs = self.values.chunks(pieces_per_point);
        // The points are spread from the first piece to the last, so that the markers line up with them.
        let spacing = self.values.len().saturating_sub(1) as f64 / runs.len().saturating_sub(1).max(1) as f64;
        let to_point = |(index, run): (usize, &[f64])| ChartPoint {
            x: index as f64 * spacing,
            y: if self.shows_peaks {
                run.iter().copied().fold(0.0, f64::max)
            } else {
                run.iter().sum::<f64>() / run.len() as f64
            },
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
            shows_peaks: true,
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
