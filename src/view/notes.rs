//! Notes are the short messages that screens show beside a board or on top of it. This file defines them and
//! draws a list of them as wrapped text.

use super::{Canvas, Rect, Tone};
use crate::support::text::wrap;

/// A message for the player. Its tone decides its colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub text: String,
    pub tone: Tone,
}

impl Note {
    pub fn new(text: impl Into<String>, tone: Tone) -> Note {
        Note { text: text.into(), tone }
    }
}

/// Returns the number of rows that [`draw_notes`] needs in an area that is `width` columns wide.
pub fn notes_height(notes: &[Note], width: i32) -> i32 {
    let line_count: usize = notes.iter().map(|note| wrap(&note.text, width.max(1) as usize).len()).sum();
    line_count as i32
}

/// Draws notes from the top of `area`, each starting in a new row and wrapped to the area's width. Rows that
/// do not fit are left out. Returns the part of the area below the notes.
pub fn draw_notes(canvas: &mut Canvas, mut area: Rect, notes: &[Note]) -> Rect {
    for note in notes {
        for line in wrap(&note.text, area.width.max(1) as usize) {
            canvas.draw_line(area, 0, &line, canvas.tone_style(note.tone));
            area = area.skip_rows(1);
        }
    }
    area
}
