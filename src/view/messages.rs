//! Draws the messages that any screen may need: a header, a footer, a yes-or-no question, a temporary notice,
//! a page of plain text, and the warning that the window is too small.
//!
//! A [`Tone`] is the role of a text, such as a success or a warning, and decides its colour. A [`Note`] is a
//! text with a tone.

use std::slice;

use super::glyphs::first_that_fits;
use super::notes::draw_notes;
use super::{Canvas, Note, Rect, Size, Style, Tone, text_width};
use crate::game::Point;
use crate::support::text::wrap;

/// The most rows that a notice may cover.
const MAX_NOTICE_ROWS: i32 = 3;
/// The least height of a window in which paragraphs are separated by empty rows.
const MIN_ROWS_FOR_PARAGRAPH_GAPS: i32 = 17;

/// Draws an `outcome` and a `question` in the last row, as in `GAME OVER. Try Again ? [y/n]`, and puts the
/// cursor after them. A narrow window leaves out the `question`.
pub fn draw_yes_no_question(canvas: &mut Canvas, outcome: &str, question: &str) {
    let row = canvas.area().last_row();
    // The last column is kept for the cursor.
    let max_width = row.width - 1;
    let long = format!("{outcome} {question} ? [y/n] ");
    let short = format!("{outcome} [y/n] ");
    let text = first_that_fits(&[&long, &short], max_width);

    canvas.erase(row);
    canvas.draw_text(0, row.y, text, Style::PLAIN.bold());
    // This keeps `draw_notice` from covering the question.
    canvas.has_footer = true;
    canvas.cursor = Some(Point::new(text_width(text).min(max_width), row.y));
}

/// Replaces the last row with the first of `wordings` that fits. List them from the longest to the shortest.
pub fn draw_footer(canvas: &mut Canvas, wordings: &[&str], tone: Tone) {
    replace_row(canvas, canvas.size.height - 1, wordings, tone);
    canvas.has_footer = true;
}

/// Replaces the first row with the first of `wordings` that fits. List them from the longest to the shortest.
pub fn draw_header(canvas: &mut Canvas, wordings: &[&str], tone: Tone) {
    replace_row(canvas, 0, wordings, tone);
}

fn replace_row(canvas: &mut Canvas, y: i32, wordings: &[&str], tone: Tone) {
    let row = Rect { y, height: 1, ..canvas.area() };
    canvas.erase(row);
    canvas.draw_centred(row, 0, first_that_fits(wordings, row.width), canvas.tone_style(tone));
}

/// Draws a temporary message over what the screen has drawn. It covers the last rows, or the first rows if
/// there is a footer that must stay visible.
pub fn draw_notice(canvas: &mut Canvas, notice: &Note) {
    let lines = wrap(&notice.text, canvas.size.width as usize);
    let height = (lines.len() as i32).min(MAX_NOTICE_ROWS);
    let y = if canvas.has_footer { 0 } else { canvas.size.height - height };
    let area = Rect { y, height, ..canvas.area() };
    canvas.erase(area);
    for (row, line) in (0..).zip(&lines) {
        canvas.draw_centred(area, row, line, canvas.tone_style(notice.tone));
    }
}

/// Draws paragraphs across the whole window, for text that the player may want to copy. There is no border,
/// because the mouse would select it along with the text.
pub fn draw_paragraphs(canvas: &mut Canvas, paragraphs: &[Note]) {
    let gap_rows = if canvas.size.height >= MIN_ROWS_FOR_PARAGRAPH_GAPS { 1 } else { 0 };
    let mut free = canvas.area();
    for paragraph in paragraphs {
        free = draw_notes(canvas, free.skip_rows(gap_rows), slice::from_ref(paragraph));
    }
}

/// Says that the window must have at least the size `needed`, and whether the game is paused meanwhile,
/// which a network match never is. The message gets shorter as the window gets smaller.
pub fn draw_too_small(canvas: &mut Canvas, needed: Size, is_paused: bool) {
    let size_text = format!("{}x{}", needed.width, needed.height);
    let state = if is_paused { "Paused" } else { "Not paused" };
    let long = format!("{state}. The window needs to be {size_text} or more.");
    let short = format!("{state}: needs {size_text}");

    let width = canvas.size.width as usize;
    let rows_for = |message: &str| wrap(message, width).len() as i32;
    let fits = |message: &&String| rows_for(message) <= canvas.size.height;
    let message = [&long, &short].into_iter().find(fits).unwrap_or(&size_text);
    for (y, line) in (0..).zip(wrap(message, width)) {
        canvas.draw_text(0, y, &line, Style::PLAIN);
    }
}
