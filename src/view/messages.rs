//! What is said over any screen.

use super::canvas::fitting;
use super::layout::Scale;
use super::panels::Panels;
use super::{Canvas, KeyHelp, Note, Rect, Size, Style, Tone, width_of};
use crate::game::{Phase, Point};
use crate::support::text::wrap;

/// Once a game is over, asks in the last row whether to try again, with the cursor after that.
pub fn draw_prompt(canvas: &mut Canvas, phase: Phase, win: &str) {
    let (Phase::Won | Phase::Lost) = phase else { return };
    draw_question(canvas, if phase == Phase::Won { win } else { "GAME OVER." }, "Try Again");
}

pub fn draw_question(canvas: &mut Canvas, outcome: &str, question: &str) {
    let y = canvas.size.height - 1;
    let [long, short] = [format!("{outcome} {question} ? [y/n] "), format!("{outcome} [y/n] ")];
    // The last column is for the cursor.
    let question = fitting(&[&long, &short], canvas.size.width - 1);
    canvas.fill(canvas.area().below(y), ' ', Style::PLAIN);
    canvas.text(0, y, question, Style::PLAIN.bold());
    canvas.has_footer = true;
    canvas.cursor = Some(Point::new(width_of(question).min(canvas.size.width - 1), y));
}

/// In the last row, the first of these that fits.
pub fn draw_footer(canvas: &mut Canvas, forms: &[&str], tone: Tone) {
    draw_fitting(canvas, canvas.size.height - 1, forms, tone);
    canvas.has_footer = true;
}

/// As [`draw_footer`], in the first row.
pub fn draw_header(canvas: &mut Canvas, forms: &[&str], tone: Tone) {
    draw_fitting(canvas, 0, forms, tone);
}

fn draw_fitting(canvas: &mut Canvas, y: i32, forms: &[&str], tone: Tone) {
    let row = Rect { y, height: 1, ..canvas.area() };
    canvas.fill(row, ' ', Style::PLAIN);
    canvas.centred(row, 0, fitting(forms, row.width), canvas.tone(tone));
}

/// In the last row, as many as fit.
pub fn draw_key_row(canvas: &mut Canvas, keys: &[KeyHelp]) {
    let row = canvas.area().below(canvas.size.height - 1);
    Panels { canvas, scale: Scale::Normal }.legend_row(row, keys);
}

/// A message in the last rows, or in the first if a prompt or a legend has the last.
pub fn draw_notice(canvas: &mut Canvas, Note { text, tone }: &Note) {
    let lines = wrap(text, canvas.size.width as usize);
    let height = (lines.len() as i32).min(3);
    let y = if canvas.has_footer { 0 } else { canvas.size.height - height };
    let area = Rect { y, height, ..canvas.area() };
    canvas.fill(area, ' ', Style::PLAIN);
    for (row, line) in (0..).zip(&lines) {
        canvas.centred(area, row, line, canvas.tone(*tone));
    }
}

/// A page without a frame, which a mouse would select along with a line that is to be copied.
pub fn draw_paragraphs(canvas: &mut Canvas, paragraphs: &[Note]) {
    let gap = i32::from(canvas.size.height > 16);
    let mut rest = canvas.area();
    for Note { text, tone } in paragraphs {
        rest = rest.below(gap);
        for line in wrap(text, rest.width as usize) {
            canvas.line(rest, 0, &line, canvas.tone(*tone));
            rest = rest.below(1);
        }
    }
}

pub fn draw_too_small(canvas: &mut Canvas, needed: Size, is_paused: bool) {
    let wanted = format!("{}x{}", needed.width, needed.height);
    let state = if is_paused { "Paused" } else { "Not paused" };
    let in_full = format!("{state}. The window needs to be {wanted} or more.");
    let messages = [in_full, format!("{state}: needs {wanted}"), wanted];
    let wrapped = messages.map(|message| wrap(&message, canvas.size.width as usize));
    let lines = wrapped.iter().find(|lines| lines.len() as i32 <= canvas.size.height).unwrap_or(&wrapped[2]);
    for (y, line) in (0..).zip(lines) {
        canvas.text(0, y, line, Style::PLAIN);
    }
}
