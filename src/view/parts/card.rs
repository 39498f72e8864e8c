//! A framed message in the middle of an area, such as the result of a game.
//!
//! ```text
//! ╭─────────── NEW BEST ───────────╮
//! │         ▀▀█ █ █ █▀█ █▀█        │
//! │          ▀█ ▀▀█ █▀█ █ █        │
//! │         ▀▀▀   ▀ ▀▀▀ ▀▀▀        │
//! │     360 above your old best    │
//! │                                │
//! │   v review   w watch   esc menu│
//! ╰────────────────────────────────╯
//! ```
//!
//! In a small area the card first loses its empty rows, then its large digits, and then its details.

use super::{BigText, DigitSize};
use crate::support::text::wrap;
use crate::view::legend::{RowAlignment, draw_key_row, key_row_width, split_into_key_rows};
use crate::view::{Canvas, LegendEntry, Note, Rect, Size, Tone, text_width, truncate};

/// The empty columns inside each side of the frame, if the area has room for them.
const PADDING_COLUMNS: i32 = 2;
/// The width at which text is wrapped in a wide area.
const MAX_TEXT_COLUMNS: i32 = 56;
/// The least width of a card whose text is wrapped so that it does not touch the frame.
const MIN_COLUMNS_FOR_MARGINS: i32 = 34;
/// The width at which a list of keys goes on in another row.
const MAX_KEY_ROW_COLUMNS: i32 = 42;
/// The least size of an area in which the number on a card has double size.
const MIN_AREA_FOR_DOUBLE_DIGITS: Size = Size::new(80, 40);

pub enum CardLine {
    /// A sentence that is always shown. It is wrapped and centred.
    Text(Note),
    /// A sentence that a small card leaves out, starting with the last one.
    Detail(Note),
    /// A number in large digits, or in ordinary bold if those do not fit.
    Number(Note),
    Keys(Vec<LegendEntry>),
    /// An empty row.
    Gap,
}

pub struct Card {
    /// The text in the top of the frame, which may be empty.
    pub title: String,
    /// The colour of the frame and of the badge behind the title.
    pub tone: Tone,
    pub lines: Vec<CardLine>,
}

/// What a card keeps of the things that it can do without.
#[derive(Clone, Copy)]
struct Extras {
    has_gaps: bool,
    has_large_digits: bool,
    detail_count: usize,
}

/// One or more rows of a card that has been laid out.
enum CardRow<'a> {
    Text(String, Tone),
    Big(BigText<'a>, Tone),
    Keys(&'a [LegendEntry]),
}

impl CardRow<'_> {
    fn size(&self) -> Size {
        match self {
            CardRow::Text(text, _) => Size::new(text_width(text), 1),
            CardRow::Big(big, _) => Size::new(big.width, big.size.rows()),
            CardRow::Keys(entries) => Size::new(key_row_width(entries), 1),
        }
    }
}

impl Card {
    /// Draws the card in the middle of `area`, and returns the part of the area that it covers. It erases
    /// what is behind it, which must not be text.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) -> Rect {
        let rows = self.fit_rows(area.inset(1, 1), canvas);
        let frame = self.frame_around(&rows, area);
        let mut free = frame.inset(1, 1);

        canvas.erase(frame);
        canvas.draw_box(frame, canvas.line_style(self.tone));
        if !self.title.is_empty() {
            let badge = format!(" {} ", truncate(&self.title, free.width - text_width("  ")));
            canvas.draw_centred(frame, 0, &badge, canvas.appearance.filled_style(self.tone));
        }
        for row in &rows {
            if row.size().height > free.height {
                break;
            }
            match row {
                CardRow::Text(text, tone) => canvas.draw_centred(free, 0, text, canvas.tone_style(*tone)),
                CardRow::Big(big, tone) => big.draw_centred(canvas, free, *tone),
                CardRow::Keys(entries) => draw_key_row(canvas, free, entries, RowAlignment::Centre),
            }
            free = free.skip_rows(row.size().height);
        }
        frame
    }

    /// Returns the part of `area` that [`Card::draw`] would cover.
    pub fn area_in(&self, area: Rect, canvas: &Canvas) -> Rect {
        self.frame_around(&self.fit_rows(area.inset(1, 1), canvas), area)
    }

    fn frame_around(&self, rows: &[CardRow], area: Rect) -> Rect {
        let inside_frame = area.inset(1, 1);
        let content_width = rows.iter().map(|row| row.size().width).fold(text_width(&self.title), i32::max);
        let content_height: i32 = rows.iter().map(|row| row.size().height).sum();
        let inner_width = (content_width + 2 * PADDING_COLUMNS).min(inside_frame.width);
        inside_frame.centred(Size::new(inner_width, content_height.min(inside_frame.height))).inset(-1, -1)
    }

    /// Lays the lines out with as many extras as fit in `area`.
    fn fit_rows(&self, area: Rect, canvas: &Canvas) -> Vec<CardRow<'_>> {
        let detail_count = self.lines.iter().filter(|line| matches!(line, CardLine::Detail(_))).count();
        let mut extras = Extras { has_gaps: true, has_large_digits: true, detail_count };
        loop {
            let rows = self.lay_out(extras, area, canvas);
            if rows.iter().map(|row| row.size().height).sum::<i32>() <= area.height {
                return rows;
            }
            if extras.has_gaps {
                extras.has_gaps = false;
            } else if extras.has_large_digits {
                extras.has_large_digits = false;
            } else if extras.detail_count > 0 {
                extras.detail_count -= 1;
            } else {
                return rows;
            }
        }
    }

    fn lay_out(&self, extras: Extras, area: Rect, canvas: &Canvas) -> Vec<CardRow<'_>> {
        let margin_columns = if area.width >= MIN_COLUMNS_FOR_MARGINS { 1 } else { 0 };
        let text_columns = (area.width - 2 * margin_columns).min(MAX_TEXT_COLUMNS);
        let wrapped = |note: &Note| -> Vec<CardRow> {
            let lines = wrap(&note.text, text_columns as usize);
            lines.into_iter().map(|line| CardRow::Text(line, note.tone)).collect()
        };
        let is_spacious = area.size().is_at_least(MIN_AREA_FOR_DOUBLE_DIGITS);
        let max_digit_size = if is_spacious { DigitSize::Double } else { DigitSize::Normal };

        let mut rows = Vec::new();
        let mut details_left = extras.detail_count;
        for line in &self.lines {
            match line {
                CardLine::Text(note) => rows.extend(wrapped(note)),
                CardLine::Detail(note) => {
                    if details_left > 0 {
                        details_left -= 1;
                        rows.extend(wrapped(note));
                    }
                }
                CardLine::Number(note) => {
                    let big = BigText::fit(&note.text, max_digit_size, area, canvas);
                    match big.filter(|_| extras.has_large_digits) {
                        Some(big) => rows.push(CardRow::Big(big, note.tone)),
                        None => rows.extend(wrapped(note)),
                    }
                }
                CardLine::Keys(entries) => {
                    rows.extend(
                        split_into_key_rows(entries, text_columns.min(MAX_KEY_ROW_COLUMNS))
                            .into_iter()
                            .map(CardRow::Keys),
                    );
                }
                CardLine::Gap => {
                    if extras.has_gaps {
                        rows.push(CardRow::Text(String::new(), Tone::Plain));
                    }
                }
            }
        }
        rows
    }
}
