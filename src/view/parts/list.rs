//! A scrolling list whose rows are laid out in columns.
//!
//! ```text
//!  #  Score   Date              ↑    The headings are optional. An arrow shows
//!  2  3,120   2 Dec                  that there are more rows in that direction.
//! ▐3  2,480   today      latest ▌    The selected row is a bar in the accent colour.
//!  4  1,900   1 Dec             ↓
//! ```

use std::cell::Cell;

use crate::view::{Canvas, Click, Note, Rect, Style, Tone, text_width, truncate};

/// The empty columns at each end of a row. The right one holds the scroll arrows.
const MARGIN_COLUMNS: i32 = 1;
/// The empty columns between two columns of the list.
const GAP_COLUMNS: i32 = 2;
/// Optional columns are left out before the flexible column gets narrower than this.
const MIN_FLEXIBLE_COLUMNS: i32 = 16;
/// A list has no room to keep a row visible beyond the selected one unless it is this high.
const MIN_ROWS_FOR_LOOK_AHEAD: usize = 5;
/// A text between these two shows that Left and Right change it, and both can be clicked.
const LEFT_ARROW: &str = "‹ ";
const RIGHT_ARROW: &str = " ›";

/// The columns of a list that has a label at the left of each row and a value at the right.
const LABEL_AND_VALUE: [Column; 2] = [Column::flexible(""), Column::right("")];

/// How one column of a list is laid out. It is as wide as its widest text, unless it is flexible.
#[derive(Clone, Copy)]
pub struct Column {
    /// The text above the column. If no column has a heading, the list has no row for them.
    heading: &'static str,
    is_right_aligned: bool,
    /// Whether the column takes the width that the others leave, and cuts its text short to fit.
    is_flexible: bool,
    /// Whether a narrow list leaves the column out. The last such column goes first.
    is_optional: bool,
}

impl Column {
    pub const fn left(heading: &'static str) -> Column {
        Column { heading, is_right_aligned: false, is_flexible: false, is_optional: false }
    }

    pub const fn right(heading: &'static str) -> Column {
        Column { is_right_aligned: true, ..Column::left(heading) }
    }

    /// Creates the column that takes the width which the others leave. A list has at most one.
    pub const fn flexible(heading: &'static str) -> Column {
        Column { is_flexible: true, ..Column::left(heading) }
    }

    /// Lets a narrow list leave this column out.
    pub const fn optional(self) -> Column {
        Column { is_optional: true, ..self }
    }
}

/// One row of a list.
#[derive(Clone)]
pub enum Row {
    /// A row that can be selected, with a text for each column. It may have fewer texts than there are
    /// columns.
    Item(Vec<Note>),
    /// A text across all columns, such as the name of a group. The selection skips it.
    Text(Note),
}

impl Row {
    /// Creates an item that has only a label.
    pub fn label(label: impl Into<String>) -> Row {
        Row::Item(vec![Note::new(label, Tone::Plain)])
    }

    /// Creates an item whose value Left and Right change. While it `has_focus`, the value reads `‹ value ›`.
    /// Otherwise it is padded, so that it stays in the same columns.
    pub fn adjustable(label: Note, value: Note, has_focus: bool) -> Row {
        let text = if has_focus {
            format!("{LEFT_ARROW}{}{RIGHT_ARROW}", value.text)
        } else {
            format!("  {}  ", value.text)
        };
        Row::Item(vec![label, Note::new(text, value.tone)])
    }

    /// Creates the dim name of a group of items.
    pub fn heading(text: impl Into<String>) -> Row {
        Row::Text(Note::new(text, Tone::Dim))
    }

    pub fn blank() -> Row {
        Row::heading("")
    }

    fn cells(&self) -> Option<&[Note]> {
        match self {
            Row::Item(cells) => Some(cells),
            Row::Text(_) => None,
        }
    }
}

/// The index of the first visible row of a list. A screen keeps it between frames, and drawing updates it, so
/// that the list scrolls only when the selection would leave it.
#[derive(Clone, Default)]
pub struct ScrollPosition(Cell<usize>);

pub struct List<'a> {
    rows: Vec<Row>,
    columns: &'a [Column],
    /// The index of the selected item. Rows of text are not counted.
    selected: Option<usize>,
    scroll_position: Option<&'a ScrollPosition>,
    has_focus: bool,
    id: usize,
}

impl<'a> List<'a> {
    /// Creates a list with a label at the left of each row and a value at the right, and with no selection.
    pub fn new(rows: Vec<Row>) -> List<'a> {
        List {
            rows,
            columns: &LABEL_AND_VALUE,
            selected: None,
            scroll_position: None,
            has_focus: true,
            id: 0,
        }
    }

    pub fn with_columns(self, columns: &'a [Column]) -> List<'a> {
        List { columns, ..self }
    }

    /// Selects the item with the index `selected`, which does not count rows of text, and scrolls it into
    /// view.
    pub fn with_selection(self, selected: usize, scroll_position: &'a ScrollPosition) -> List<'a> {
        List { selected: Some(selected), scroll_position: Some(scroll_position), ..self }
    }

    /// Says whether the arrow keys act on this list. If they do not, its selection is coloured text and not a
    /// bar.
    pub fn with_focus(self, has_focus: bool) -> List<'a> {
        List { has_focus, ..self }
    }

    /// Sets the number by which a [`Click::Row`] names this list, for a screen that has several. It is 0 by
    /// default.
    pub fn with_id(self, id: usize) -> List<'a> {
        List { id, ..self }
    }

    /// Returns the width that the flexible column has in a list that is `list_width` wide, so that the caller
    /// can choose texts that fit. It is 0 if there is no such column.
    pub fn flexible_column_width(&self, list_width: i32) -> i32 {
        let widths = self.column_widths(list_width - 2 * MARGIN_COLUMNS);
        let index = self.columns.iter().position(|column| column.is_flexible);
        index.and_then(|index| widths[index]).unwrap_or(0)
    }

    /// Draws as many rows as fit in `area`, and returns the part of the area below them.
    pub fn draw(&self, canvas: &mut Canvas, mut area: Rect) -> Rect {
        let widths = self.column_widths(area.width - 2 * MARGIN_COLUMNS);
        let has_headings = self.columns.iter().any(|column| !column.heading.is_empty());
        if has_headings && area.height > 1 {
            let headings: Vec<Note> =
                self.columns.iter().map(|column| Note::new(column.heading, Tone::Dim)).collect();
            self.draw_cells(canvas, area.first_rows(1), &headings, &widths, None);
            area = area.skip_rows(1);
        }

        let visible_rows = area.height.max(0) as usize;
        let first_row = self.scroll_to_selection(visible_rows);
        let mut item_index = self.rows[..first_row].iter().filter_map(Row::cells).count();
        let mut free = area;
        for row in self.rows.iter().skip(first_row).take(visible_rows) {
            let (row_area, below) = free.split_top(1);
            match row {
                Row::Item(cells) => {
                    self.draw_item(canvas, row_area, item_index, cells, &widths);
                    item_index += 1;
                }
                Row::Text(note) => {
                    let text_area = row_area.inset(MARGIN_COLUMNS, 0);
                    let text = truncate(&note.text, text_area.width);
                    canvas.draw_line(text_area, 0, &text, canvas.tone_style(note.tone));
                }
            }
            free = below;
        }

        if visible_rows > 0 && first_row > 0 {
            canvas.draw_char(area.right() - 1, area.y, '↑', canvas.tone_style(Tone::Dim));
        }
        if visible_rows > 0 && first_row + visible_rows < self.rows.len() {
            canvas.draw_char(area.right() - 1, area.bottom() - 1, '↓', canvas.tone_style(Tone::Dim));
        }
        free
    }

    /// Returns the index of the first row to show, and remembers it. The list scrolls as little as possible,
    /// but keeps one row visible on each side of the selection, such as the heading above it.
    fn scroll_to_selection(&self, visible_rows: usize) -> usize {
        let Some(scroll_position) = self.scroll_position else { return 0 };
        let mut item_rows = (0..self.rows.len()).filter(|&index| self.rows[index].cells().is_some());
        let selected_row = item_rows.nth(self.selected.unwrap_or(0)).unwrap_or(0);
        let look_ahead = if visible_rows >= MIN_ROWS_FOR_LOOK_AHEAD { 1 } else { 0 };

        let lowest = (selected_row + look_ahead + 1).saturating_sub(visible_rows);
        let highest = selected_row.saturating_sub(look_ahead);
        let last_page = self.rows.len().saturating_sub(visible_rows);
        let first_row = scroll_position.0.get().max(lowest).min(highest).min(last_page);
        scroll_position.0.set(first_row);
        first_row
    }

    /// Returns the width of each column in a list that is `available_columns` wide, or `None` for one that is
    /// left out.
    fn column_widths(&self, available_columns: i32) -> Vec<Option<i32>> {
        let mut widths: Vec<Option<i32>> = Vec::new();
        for (index, column) in self.columns.iter().enumerate() {
            let cells = self.rows.iter().filter_map(|row| row.cells()?.get(index));
            let widest = cells.map(|cell| text_width(&cell.text)).fold(text_width(column.heading), i32::max);
            let width = if column.is_flexible { widest.min(MIN_FLEXIBLE_COLUMNS) } else { widest };
            widths.push((widest > 0).then_some(width));
        }
        let spare_columns = |widths: &[Option<i32>]| {
            let with_gaps: i32 = widths.iter().flatten().map(|width| width + GAP_COLUMNS).sum();
            available_columns + GAP_COLUMNS - with_gaps
        };

        for (index, column) in self.columns.iter().enumerate().rev() {
            if column.is_optional && spare_columns(&widths) < 0 {
                widths[index] = None;
            }
        }
        let spare = spare_columns(&widths);
        if let Some(index) = self.columns.iter().position(|column| column.is_flexible)
            && let Some(width) = &mut widths[index]
        {
            // However long the other columns are, they leave the flexible one a third of the list.
            let min_width = (*width).min(available_columns / 3);
            *width = (*width + spare).max(min_width);
        }
        widths
    }

    fn draw_item(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        index: usize,
        cells: &[Note],
        widths: &[Option<i32>],
    ) {
        canvas.add_click_target(area, Click::Row { list: self.id, index });
        let mut style = None;
        if self.selected == Some(index) {
            if self.has_focus {
                let bar_style = canvas.appearance.filled_style(Tone::Accent);
                canvas.fill(area, ' ', bar_style);
                style = Some(bar_style);
            } else {
                style = Some(canvas.tone_style(Tone::Accent));
            }
        }
        self.draw_cells(canvas, area, cells, widths, style);
    }

    /// Draws the texts of one row. `style` replaces their own tones, if it is given.
    fn draw_cells(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        cells: &[Note],
        widths: &[Option<i32>],
        style: Option<Style>,
    ) {
        let mut free = area.inset(MARGIN_COLUMNS, 0);
        for (index, (cell, column)) in cells.iter().zip(self.columns).enumerate() {
            let Some(width) = widths[index] else { continue };
            // A flexible column also takes the room of the columns after it, if this row has nothing for
            // them.
            let takes_rest = column.is_flexible && cells[index + 1..].iter().all(|cell| cell.text.is_empty());
            let (column_area, rest) = free.split_left(if takes_rest { free.width } else { width });
            let text = truncate(&cell.text, column_area.width);
            let (_, right_aligned) = column_area.split_right(text_width(&text));
            let text_area = if column.is_right_aligned { right_aligned } else { column_area };
            canvas.draw_line(text_area, 0, &text, style.unwrap_or(canvas.tone_style(cell.tone)));
            add_arrow_targets(canvas, Rect { width: text_width(&text), ..text_area }, &text);
            free = rest.skip_columns(GAP_COLUMNS);
        }
    }
}

/// Makes the arrows of a value such as `‹ 40 ›` act as Left and Right when they are clicked.
fn add_arrow_targets(canvas: &mut Canvas, text_area: Rect, text: &str) {
    if text.starts_with(LEFT_ARROW) && text.ends_with(RIGHT_ARROW) {
        let (left_arrow, _) = text_area.split_left(text_width(LEFT_ARROW));
        let (_, right_arrow) = text_area.split_right(text_width(RIGHT_ARROW));
        canvas.add_click_target(left_arrow, Click::Key("left".to_owned()));
        canvas.add_click_target(right_arrow, Click::Key("right".to_owned()));
    }
}
