//! State in, a canvas of cells out. Nothing here has a side effect.

mod canvas;
mod layout;
mod look;
mod page;
mod pair;
mod panels;
mod plain;
mod plot;
mod scene;
#[cfg(test)]
mod tests;
mod well;

pub use canvas::{Canvas, Cell, Ink, Rect, Size, Style, showable, width_of};
pub use layout::SMALLEST;
pub use look::{Abilities, Depth, Look, Theme, Tile, Tone};
pub use page::{Page, Row};
pub use pair::{PAIR_SMALLEST, draw_pair, halves};
pub use panels::{Legend, Stat, legend};
pub use plot::{SCALE_WIDTH, bars, plot, progress_bar};
pub use scene::Scene;
pub use well::{EFFECT_FRAME, Tiles};

use crate::support::text::wrap;

pub type Line = (String, Tone);

/// A question in the last row, from column 0, with the cursor after it.
pub fn draw_prompt(canvas: &mut Canvas, outcome: &str) {
    let y = canvas.size.height - 1;
    let forms = [format!("{outcome} Try Again ? [y/n] "), format!("{outcome} [y/n] ")];
    let question = forms.iter().find(|form| width_of(form) < canvas.size.width).unwrap_or(&forms[1]);
    canvas.fill(canvas.area().below(y), ' ', Style::PLAIN);
    canvas.text(0, y, question, Style::PLAIN.bold());
    canvas.cursor = Some(crate::game::Point::new(width_of(question).min(canvas.size.width - 1), y));
}

/// A message in the last rows, or in the first if a prompt has the last.
pub fn draw_notice(canvas: &mut Canvas, look: &Look, (text, tone): &Line) {
    let lines = wrap(text, canvas.size.width as usize);
    let height = (lines.len() as i32).min(3);
    let y = if canvas.cursor.is_some() { 0 } else { canvas.size.height - height };
    let area = Rect { y, height, ..canvas.area() };
    canvas.fill(area, ' ', Style::PLAIN);
    for (row, line) in (0..).zip(&lines) {
        canvas.centred(area, row, line, look.tone(*tone));
    }
}

pub fn draw_too_small(canvas: &mut Canvas, needed: Size) {
    let wanted = format!("{}x{}", needed.width, needed.height);
    let messages = [
        format!("Paused. The window needs to be {wanted} or more."),
        format!("Paused: needs {wanted}"),
        wanted,
    ];
    let wrapped = messages.map(|message| wrap(&message, canvas.size.width as usize));
    let lines = wrapped.iter().find(|lines| lines.len() as i32 <= canvas.size.height).unwrap_or(&wrapped[2]);
    for (y, line) in (0..).zip(lines) {
        canvas.text(0, y, line, Style::PLAIN);
    }
}
