//! A chart with lines, single points and labelled axes.
//!
//! ```text
//! 1:30 ┤ •⠢⢄⡀  •
//!      │     ⠈⠑⠒⠤⢄⣀  •
//! 1:10 ┤    •      ⠉⠉⠒⠒⠤⠤
//!       2 Dec    ▲    today
//! ```
//!
//! The vertical axis is labelled with round values. Under the chart are the labels of its two ends, and
//! either markers or a caption.

use super::braille::{DOT_COLUMNS_PER_CHARACTER, DOT_ROWS_PER_CHARACTER, DotGrid};
use crate::game::Point;
use crate::view::{Canvas, Rect, Size, Tone, text_width};

/// The smallest area in which a chart can be read. Nothing is drawn in a smaller one.
const MIN_SIZE: Size = Size::new(20, 4);
/// The fewest rows from one label of the vertical axis to the next.
const MIN_ROWS_PER_LABEL: i32 = 2;
/// The most steps between labels on the vertical axis.
const MAX_STEPS: i32 = 6;
/// The columns between the labels and the plot: a space and the axis.
const AXIS_COLUMNS: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChartPoint {
    pub x: f64,
    pub y: f64,
}

/// A triangle under the chart, which points at something that happened at `x`.
pub struct ChartMarker {
    pub x: f64,
    pub tone: Tone,
    /// Whether the marker is on a coloured background, and has a dotted line above it.
    pub is_selected: bool,
}

pub struct ChartLine {
    /// The points of the line, from left to right.
    pub points: Vec<ChartPoint>,
    pub tone: Tone,
    /// Whether each point is drawn as a letter, with no line between them.
    pub is_dotted: bool,
}

impl ChartLine {
    /// Creates an unbroken line in the accent colour.
    pub fn new(points: Vec<ChartPoint>) -> ChartLine {
        ChartLine { points, tone: Tone::Accent, is_dotted: false }
    }

    /// Draws a sample and the name of each line at the right of `row`, unless they do not fit.
    pub fn draw_key(canvas: &mut Canvas, row: Rect, named_lines: &[(&ChartLine, &str)]) {
        let entry =
            |&(line, name): &(&ChartLine, &str)| (format!("   {} {name}", line.sample(canvas)), line.tone);
        let entries: Vec<(String, Tone)> = named_lines.iter().map(entry).collect();
        let width = entries.iter().map(|(text, _)| text_width(text)).sum();
        if width > row.width {
            return;
        }
        let (_, mut free) = row.split_right(width);
        for (text, tone) in entries {
            canvas.draw_line(free, 0, &text, canvas.line_style(tone));
            free = free.skip_columns(text_width(&text));
        }
    }

    fn sample(&self, canvas: &Canvas) -> &'static str {
        if self.is_dotted { "oo" } else { unbroken_line_sample(canvas) }
    }
}

fn unbroken_line_sample(canvas: &Canvas) -> &'static str {
    if canvas.appearance.allows_all_glyphs() { "⠒⠒" } else { ".." }
}

pub struct Chart<'a> {
    /// Where two lines meet, the later one is shown.
    pub lines: Vec<ChartLine>,
    /// The points that are each drawn as a dot, such as single games, from left to right.
    pub points: Vec<ChartPoint>,
    /// Where two markers fall in one column, the later one is shown.
    pub markers: Vec<ChartMarker>,
    /// The smallest step between two labels of the vertical axis, such as 1 for a count. Every label is a
    /// multiple of it. It must be above zero.
    pub unit: f64,
    /// Whether the lowest label may be halfway between two multiples of the step, as in 0.5, 1.5 and 2.5.
    /// That lets the values fill more of a short chart.
    pub can_start_at_half_step: bool,
    /// The least range of values that the vertical axis covers, so that a small difference looks small.
    pub min_range: f64,
    /// Writes a label of the vertical axis.
    pub format_value: &'a dyn Fn(f64) -> String,
    /// The labels of the left and the right end of the horizontal axis.
    pub end_labels: [String; 2],
    /// The names of the dots and of the line, which are shown between those labels if there is room.
    pub caption: Option<[&'a str; 2]>,
}

/// The values on the vertical axis: `step_count + 1` labels, from `lowest` upwards.
struct Axis {
    lowest: f64,
    step: f64,
    step_count: i32,
}

impl Chart<'_> {
    /// Returns whether an area is large enough for a chart.
    pub fn fits_in(area: Rect) -> bool {
        area.size().is_at_least(MIN_SIZE)
    }

    /// Draws the chart in `area`, unless that is too small or the chart has no points at all.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        if !Chart::fits_in(area) || self.all_points().next().is_none() {
            return;
        }
        let (above_labels, label_row) = area.split_bottom(1);
        let axis = self.choose_axis(above_labels.height);
        // The labels must be evenly spaced, so the rows that are left over at the top are not used.
        let rows_per_step = (above_labels.height - 1) / axis.step_count;
        let labelled_rows = above_labels.last_rows(rows_per_step * axis.step_count + 1);
        let plot = self.draw_vertical_axis(canvas, labelled_rows, &axis);

        for marker in self.markers.iter().filter(|marker| marker.is_selected) {
            let column = Rect { x: self.column_of(marker, plot), width: 1, ..plot };
            canvas.fill(column, '┊', canvas.line_style(marker.tone));
        }
        let dot_of = |point: &ChartPoint| self.dot_of(point, plot, &axis);
        let draw_points = |canvas: &mut Canvas, points: &[ChartPoint], glyph: char, tone: Tone| {
            for dot in points.iter().map(dot_of) {
                let x = plot.x + dot.x / DOT_COLUMNS_PER_CHARACTER;
                let y = plot.y + dot.y / DOT_ROWS_PER_CHARACTER;
                canvas.draw_char(x, y, glyph, canvas.tone_style(tone));
            }
        };
        let mut dots = DotGrid::new(plot);
        for line in &self.lines {
            if line.is_dotted {
                draw_points(canvas, &line.points, 'o', line.tone);
                continue;
            }
            for pair in line.points.windows(2) {
                dots.add_line(dot_of(&pair[0]), dot_of(&pair[1]), line.tone);
            }
        }
        dots.draw(canvas);
        draw_points(canvas, &self.points, '•', Tone::Plain);
        self.draw_horizontal_labels(canvas, Rect { x: plot.x, width: plot.width, ..label_row });
    }

    fn series(&self) -> impl Iterator<Item = &Vec<ChartPoint>> {
        self.lines.iter().map(|line| &line.points).chain([&self.points])
    }

    fn all_points(&self) -> impl Iterator<Item = &ChartPoint> {
        self.series().flatten()
    }

    /// Returns the lowest and the highest of one coordinate of all points.
    fn bounds(&self, coordinate: fn(&ChartPoint) -> f64) -> [f64; 2] {
        let lowest = self.all_points().map(coordinate).fold(f64::INFINITY, f64::min);
        let highest = self.all_points().map(coordinate).fold(f64::NEG_INFINITY, f64::max);
        [lowest, highest]
    }

    /// Chooses the smallest round step for which the labels cover all values and fit in `rows`.
    fn choose_axis(&self, rows: i32) -> Axis {
        let [lowest_value, highest_value] = self.bounds(|point| point.y);
        // The range grows downwards first, so that a percentage does not pass 100, but never below zero.
        let lowest_value = (highest_value - self.min_range).max(0.0).min(lowest_value);
        let highest_value = highest_value.max(lowest_value + self.min_range);
        let max_step_count = ((rows - 1) / MIN_ROWS_PER_LABEL).clamp(2, MAX_STEPS);

        let mut power_of_ten = self.unit;
        loop {
            for step in [1.0, 2.0, 5.0].map(|factor| factor * power_of_ten) {
                // Half of one of the first steps would not be a multiple of the unit.
                let allows_half_step = self.can_start_at_half_step && power_of_ten > self.unit;
                for alignment in [step].into_iter().chain(allows_half_step.then_some(step / 2.0)) {
                    let lowest = (lowest_value / alignment).floor() * alignment;
                    let step_count = (((highest_value - lowest) / step).ceil() as i32).max(1);
                    if step_count <= max_step_count {
                        return Axis { lowest, step, step_count };
                    }
                }
            }
            power_of_ten *= 10.0;
        }
    }

    /// Draws the axis and its labels at the left of `area`, and returns the area for the plot.
    fn draw_vertical_axis(&self, canvas: &mut Canvas, area: Rect, axis: &Axis) -> Rect {
        let value_at = |step_index: i32| axis.lowest + f64::from(step_index) * axis.step;
        let labels: Vec<String> = (0..=axis.step_count).map(value_at).map(self.format_value).collect();
        let label_width = labels.iter().map(|label| text_width(label)).max().unwrap_or(0);
        let (label_area, rest) = area.split_left(label_width.min(area.width / 2));
        let plot = rest.skip_columns(AXIS_COLUMNS);

        let style = canvas.tone_style(Tone::Dim);
        canvas.fill(Rect { x: plot.x - 1, width: 1, ..area }, '│', style);
        let rows_per_step = (area.height - 1) / axis.step_count;
        for (step_index, label) in (0..).zip(&labels) {
            let row = area.height - 1 - step_index * rows_per_step;
            canvas.draw_right_aligned(label_area, row, label, style);
            canvas.draw_char(plot.x - 1, area.y + row, '┤', style);
        }
        plot
    }

    /// Returns the dot at which a point is plotted. The lowest and the highest label are each in the middle
    /// of their row.
    fn dot_of(&self, point: &ChartPoint, plot: Rect, axis: &Axis) -> Point {
        let fraction_up = (point.y - axis.lowest) / (axis.step * f64::from(axis.step_count));
        let dots_between_labels = f64::from((plot.height - 1) * DOT_ROWS_PER_CHARACTER);
        let dots_down = ((1.0 - fraction_up) * dots_between_labels).round() as i32;
        Point::new(self.dot_column_of(point.x, plot.width), dots_down + DOT_ROWS_PER_CHARACTER / 2)
    }

    /// Returns the column of the window that a marker is in.
    fn column_of(&self, marker: &ChartMarker, plot: Rect) -> i32 {
        plot.x + self.dot_column_of(marker.x, plot.width) / DOT_COLUMNS_PER_CHARACTER
    }

    fn dot_column_of(&self, x: f64, plot_columns: i32) -> i32 {
        let [first_x, last_x] = self.x_bounds();
        // A single point goes in the middle.
        let fraction =
            if last_x > first_x { ((x - first_x) / (last_x - first_x)).clamp(0.0, 1.0) } else { 0.5 };
        (fraction * f64::from(plot_columns * DOT_COLUMNS_PER_CHARACTER - 1)).round() as i32
    }

    /// Returns the `x` of the leftmost and the rightmost point. Each series is in order, so only its ends
    /// matter.
    fn x_bounds(&self) -> [f64; 2] {
        let firsts = self.series().filter_map(|points| points.first());
        let lasts = self.series().filter_map(|points| points.last());
        [
            firsts.map(|point| point.x).fold(f64::INFINITY, f64::min),
            lasts.map(|point| point.x).fold(f64::NEG_INFINITY, f64::max),
        ]
    }

    /// Draws the markers, and those of the labels and the caption that no marker is in the way of.
    fn draw_horizontal_labels(&self, canvas: &mut Canvas, row: Rect) {
        let mut marked_columns = Vec::new();
        for marker in &self.markers {
            let x = self.column_of(marker, row);
            let style = if marker.is_selected {
                canvas.appearance.filled_style(marker.tone)
            } else {
                canvas.line_style(marker.tone)
            };
            canvas.draw_char(x, row.y, '▲', style);
            marked_columns.push(x);
        }
        let is_free = |area: Rect| !marked_columns.iter().any(|x| (area.x - 1..=area.right()).contains(x));

        let [left_label, right_label] = &self.end_labels;
        let (left_area, rest) = row.split_left(text_width(left_label));
        let (middle, right_area) = rest.split_right(text_width(right_label));
        if middle.width < 1 {
            return;
        }
        for (area, label) in [(left_area, left_label), (right_area, right_label)] {
            if is_free(area) {
                canvas.draw_line(area, 0, label, canvas.tone_style(Tone::Dim));
            }
        }
        if is_free(middle) {
            self.draw_caption(canvas, middle.inset(2, 0));
        }
    }

    fn draw_caption(&self, canvas: &mut Canvas, area: Rect) {
        let Some([points_name, line_name]) = self.caption else { return };
        let line_sample = unbroken_line_sample(canvas);
        let points_text = format!(" {points_name}   ");
        let line_text = format!(" {line_name}");
        let spans = [
            ("•", Tone::Plain),
            (&points_text, Tone::Dim),
            (line_sample, Tone::Accent),
            (&line_text, Tone::Dim),
        ];
        let width = spans.iter().map(|(text, _)| text_width(text)).sum();
        if width > area.width {
            return;
        }
        let mut x = area.centred(Size::new(width, 1)).x;
        for (text, tone) in spans {
            canvas.draw_text(x, area.y, text, canvas.line_style(tone));
            x += text_width(text);
        }
    }
}
