//! [`Document`], a text with headings and tables that is laid out for one width and then scrolled.

use crate::support::text::wrap;
use crate::view::{Canvas, Note, PieceChart, Rect, Tone, text_width, truncate};

/// The empty columns between a name and its meaning in a table.
const GAP_COLUMNS: i32 = 2;
/// A table puts each meaning under its name if it would otherwise be narrower than this.
const MIN_MEANING_COLUMNS: i32 = 24;
/// The least width of the names in a table, so that tables of keys line up with each other.
const MIN_NAME_COLUMNS: i32 = 8;

/// One row on the screen.
enum Line {
    /// Texts, each with the column that it starts in.
    Text(Vec<(i32, Note)>),
    /// The first row of the picture of the seven pieces. Empty lines follow for its other rows.
    Pieces,
}

pub struct Document {
    width: i32,
    lines: Vec<Line>,
}

impl Document {
    pub fn new(width: i32) -> Document {
        Document { width, lines: Vec::new() }
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    /// Adds an empty row, unless the document is empty or already ends in one.
    pub fn add_gap(&mut self) {
        let ends_in_text = matches!(self.lines.last(), Some(Line::Text(texts)) if !texts.is_empty());
        if ends_in_text {
            self.lines.push(Line::Text(Vec::new()));
        }
    }

    pub fn add_paragraph(&mut self, text: &str, tone: Tone) {
        self.add_gap();
        self.add_wrapped(text, 0, tone);
    }

    /// Adds the picture of the seven pieces with their letters, if it fits.
    pub fn add_pieces(&mut self) {
        self.add_gap();
        let height = PieceChart::WITH_LETTERS.height(self.width);
        if height > 0 {
            self.lines.push(Line::Pieces);
            // The last of these is the gap under the picture.
            self.lines.extend((0..height).map(|_| Line::Text(Vec::new())));
        }
    }

    /// Adds a table of names, such as keys, and their meanings. `heading` may be empty. A table without rows
    /// is left out.
    pub fn add_table(&mut self, heading: &str, rows: &[(String, String)]) {
        if rows.is_empty() {
            return;
        }
        self.add_gap();
        if !heading.is_empty() {
            self.add_wrapped(heading, 0, Tone::Dim);
        }
        for (name, meaning) in rows {
            self.add_row(name, meaning, name_columns(rows));
        }
    }

    /// Adds a table whose meanings are long, with an empty row above each.
    pub fn add_spaced_table(&mut self, rows: &[(String, String)]) {
        for (name, meaning) in rows {
            self.add_gap();
            self.add_row(name, meaning, name_columns(rows));
        }
    }

    /// Adds one row of a table, in which the meaning starts after `name_columns`.
    fn add_row(&mut self, name: &str, meaning: &str, name_columns: i32) {
        if self.width - name_columns < MIN_MEANING_COLUMNS {
            self.add_wrapped(name, 0, Tone::Accent);
            self.add_wrapped(meaning, GAP_COLUMNS, Tone::Plain);
            return;
        }
        let first_line = self.lines.len();
        self.add_wrapped(meaning, name_columns, Tone::Plain);
        if let Some(Line::Text(texts)) = self.lines.get_mut(first_line) {
            texts.push((0, Note::new(name, Tone::Accent)));
        }
    }

    fn add_wrapped(&mut self, text: &str, indent: i32, tone: Tone) {
        for line in wrap(text, (self.width - indent).max(1) as usize) {
            self.lines.push(Line::Text(vec![(indent, Note::new(line, tone))]));
        }
    }

    /// Draws as much as fits in `area`, starting with the line that has the index `first_line`.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect, first_line: usize) {
        for (row, line) in (0..area.height).zip(self.lines.iter().skip(first_line)) {
            match line {
                Line::Text(texts) => {
                    for (column, note) in texts {
                        let text_area = area.skip_columns(*column);
                        let text = truncate(&note.text, text_area.width);
                        canvas.draw_line(text_area, row, &text, canvas.tone_style(note.tone));
                    }
                }
                Line::Pieces => {
                    PieceChart::WITH_LETTERS.draw(canvas, area.skip_rows(row));
                }
            }
        }
    }
}

/// Returns the width of a table's names, with the gap after them.
fn name_columns(rows: &[(String, String)]) -> i32 {
    rows.iter().map(|(name, _)| text_width(name)).fold(MIN_NAME_COLUMNS, i32::max) + GAP_COLUMNS
}
