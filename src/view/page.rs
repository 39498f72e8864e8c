//! A framed list that scrolls: menus, scores and help.

use super::{Canvas, Rect, Size, Style, Tone, width_of};
use crate::support::text::wrap;

const LARGEST: Size = Size::new(72, 34);

#[derive(Clone)]
pub struct ListRow {
    pub label: String,
    /// It stands at the right edge.
    pub value: String,
    pub tone: Tone,
}

impl ListRow {
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> ListRow {
        ListRow { label: label.into(), value: value.into(), tone: Tone::Plain }
    }

    pub fn text(label: impl Into<String>, tone: Tone) -> ListRow {
        ListRow { tone, ..ListRow::new(label, "") }
    }

    pub fn blank() -> ListRow {
        ListRow::new("", "")
    }

    /// A sentence in as many rows as it takes on a page in this area.
    pub fn wrapped(text: &str, tone: Tone, area: Rect) -> Vec<ListRow> {
        wrap(text, Page::inside(area).width as usize)
            .into_iter()
            .map(|line| ListRow::text(line, tone))
            .collect()
    }
}

#[derive(Default)]
pub struct Page {
    pub title: &'static str,
    /// These stand above the rows, and do not scroll.
    pub heading: Vec<ListRow>,
    pub rows: Vec<ListRow>,
    /// The row that is kept in view.
    pub selected: Option<usize>,
    /// Sentences under the rows, as far as there is room.
    pub notes: Vec<String>,
    /// In the bottom of the frame. Where there is no room for all, only the last shows.
    pub keys: &'static [&'static str],
}

impl Page {
    pub fn new(title: &'static str, keys: &'static [&'static str]) -> Page {
        Page { title, keys, ..Page::default() }
    }

    pub fn add(&mut self, row: ListRow, is_selected: bool) {
        if is_selected {
            self.selected = Some(self.rows.len());
        }
        self.rows.push(row);
    }

    pub fn area(canvas: &Canvas) -> Rect {
        let Size { width, height } = canvas.size;
        canvas.area().centre(Size::new(width.min(LARGEST.width), height.min(LARGEST.height)))
    }

    /// It has rows to spare for margins.
    pub fn is_roomy(area: Rect) -> bool {
        area.height > 16
    }

    /// Where the heading starts, and all else follows.
    pub fn inside(area: Rect) -> Rect {
        area.inset(2, 1 + i32::from(Page::is_roomy(area)))
    }

    /// Draws the page with a sentence in place of its rows.
    pub fn draw_empty(self, canvas: &mut Canvas, sentence: &str) {
        Page { rows: vec![ListRow::text(sentence, Tone::Plain)], ..self }.draw(canvas, Page::area(canvas));
    }

    /// Gives the area that the rows left free.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let quiet = canvas.tone(Tone::Quiet);
        canvas.fill(area, ' ', Style::PLAIN);
        canvas.frame(area, quiet);
        canvas.centred(area.inset(1, 0), 0, &format!(" {} ", self.title), canvas.tone(Tone::Strong));
        let (all_keys, fits) =
            (self.keys.join("  "), |keys: &&str| width_of(keys) <= Page::inside(area).width);
        if let Some(keys) = self.keys.last().and_then(|&last| [&all_keys, last].into_iter().find(fits)) {
            canvas.centred(area, area.height - 1, &format!(" {keys} "), quiet);
            canvas.has_footer = true;
        }

        let mut list = Page::inside(area);
        let mut notes: Vec<String> =
            self.notes.iter().flat_map(|note| wrap(note, list.width as usize)).collect();
        notes.truncate(list.height as usize / 3 + 1);
        for (row, note) in (list.height - notes.len() as i32..).zip(&notes) {
            canvas.line(list, row, note, quiet);
        }
        list.height -= notes.len() as i32 + i32::from(!notes.is_empty());
        for row in &self.heading {
            draw_row(canvas, list, row, canvas.tone(row.tone));
            list = list.below(1);
        }

        let room = list.height.max(1) as usize;
        let last_first = self.rows.len().saturating_sub(room);
        let first = self.selected.unwrap_or(0).saturating_sub(room / 2).min(last_first);
        canvas.put(area.right() - 1, list.y, if first > 0 { '↑' } else { '│' }, quiet);
        canvas.put(area.right() - 1, list.bottom() - 1, if first < last_first { '↓' } else { '│' }, quiet);
        for (number, row) in self.rows.iter().enumerate().skip(first).take(room) {
            let mut style = canvas.tone(row.tone);
            if self.selected == Some(number) {
                style = Style { reverse: true, ..Style::PLAIN };
                canvas.fill(Rect { height: 1, ..list.inset(-1, 0) }, ' ', style);
            }
            draw_row(canvas, list, row, style);
            list = list.below(1);
        }
        list
    }
}

fn draw_row(canvas: &mut Canvas, area: Rect, row: &ListRow, style: Style) {
    let value_width = width_of(&row.value);
    let label_width = area.width - value_width - value_width.signum();
    canvas.line(Rect { width: label_width, ..area }, 0, &row.label, style);
    if width_of(row.label.trim_end()) > label_width && label_width > 0 && area.height > 0 {
        canvas.put(area.x + label_width - 1, area.y, '…', style);
    }
    canvas.line(Rect { x: area.right() - value_width, ..area }, 0, &row.value, style);
}
