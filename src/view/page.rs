//! A framed list that scrolls: menus, scores and help.

use super::{Canvas, Look, Rect, Size, Style, Tone, width_of};
use crate::support::text::wrap;

const LARGEST: Size = Size::new(72, 34);

#[derive(Clone)]
pub struct Row {
    pub label: String,
    /// At the right edge.
    pub value: String,
    pub tone: Tone,
}

impl Row {
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> Row {
        Row { label: label.into(), value: value.into(), tone: Tone::Plain }
    }

    pub fn text(label: impl Into<String>, tone: Tone) -> Row {
        Row { tone, ..Row::new(label, "") }
    }
}

#[derive(Default)]
pub struct Page {
    pub title: String,
    /// Above the rows, and does not scroll.
    pub heading: Vec<Row>,
    pub rows: Vec<Row>,
    /// The row that is kept in view.
    pub selected: Option<usize>,
    /// Sentences under the rows, as far as there is room.
    pub notes: Vec<String>,
    /// The keys, in the bottom of the frame.
    pub keys: &'static str,
}

impl Page {
    pub fn area(canvas: &Canvas) -> Rect {
        canvas
            .area()
            .centre(Size::new(canvas.size.width.min(LARGEST.width), canvas.size.height.min(LARGEST.height)))
    }

    /// Gives the area that the rows left free.
    pub fn draw(&self, canvas: &mut Canvas, look: &Look, area: Rect) -> Rect {
        let quiet = look.tone(Tone::Quiet);
        canvas.fill(area, ' ', Style::PLAIN);
        canvas.frame(area, quiet);
        canvas.centred(area.inset(1, 0), 0, &format!(" {} ", self.title), look.tone(Tone::Strong));
        let keys = [self.keys, self.keys.rsplit("  ").next().unwrap_or_default()];
        if let Some(keys) = keys.into_iter().find(|keys| !keys.is_empty() && width_of(keys) <= area.width - 4)
        {
            canvas.centred(area, area.height - 1, &format!(" {keys} "), quiet);
        }

        let mut list = area.inset(2, 1 + i32::from(area.height > 16));
        let notes: Vec<String> = self
            .notes
            .iter()
            .flat_map(|note| wrap(note, list.width as usize))
            .take(list.height as usize / 3 + 1)
            .collect();
        for (row, note) in (list.height - notes.len() as i32..).zip(&notes) {
            canvas.line(list, row, note, quiet);
        }
        list.height -= notes.len() as i32 + i32::from(!notes.is_empty());
        for row in &self.heading {
            draw_row(canvas, list, row, look.tone(row.tone));
            list = list.below(1);
        }

        let room = list.height.max(1) as usize;
        let first =
            self.selected.unwrap_or(0).saturating_sub(room / 2).min(self.rows.len().saturating_sub(room));
        for (more, y, arrow) in
            [(first > 0, list.y, '↑'), (first + room < self.rows.len(), list.bottom() - 1, '↓')]
        {
            canvas.put(area.right() - 1, y, if more { arrow } else { '│' }, quiet);
        }
        for (number, row) in self.rows.iter().enumerate().skip(first).take(room) {
            let is_selected = self.selected == Some(number);
            let style =
                if is_selected { Style { reverse: true, ..Style::PLAIN } } else { look.tone(row.tone) };
            if is_selected {
                canvas.fill(Rect { height: 1, ..list.inset(-1, 0) }, ' ', style);
            }
            draw_row(canvas, list, row, style);
            list = list.below(1);
        }
        list
    }
}

fn draw_row(canvas: &mut Canvas, area: Rect, row: &Row, style: Style) {
    let value_width = width_of(&row.value);
    canvas.line(
        Rect { width: area.width - value_width - value_width.signum(), ..area },
        0,
        &row.label,
        style,
    );
    canvas.line(Rect { x: area.right() - value_width, ..area }, 0, &row.value, style);
}
