//! The rows under a board, which show a notice, a message or the keys, in that order of priority.

use super::{Canvas, LegendEntry, Note, Rect, RowAlignment, Tone, draw_key_row, first_that_fits, truncate};
use crate::support::text::wrap;

/// A message for the row under a board.
#[derive(Clone)]
pub struct FooterMessage {
    /// The wordings, from the longest to the shortest. The first that fits is shown.
    pub wordings: Vec<String>,
    pub tone: Tone,
}

impl FooterMessage {
    pub fn new(wordings: impl IntoIterator<Item = impl Into<String>>, tone: Tone) -> FooterMessage {
        FooterMessage { wordings: wordings.into_iter().map(Into::into).collect(), tone }
    }

    /// Returns the wording to show in `width` columns, which may still be too long.
    pub(super) fn to_note(&self, width: i32) -> Note {
        let wordings: Vec<&str> = self.wordings.iter().map(String::as_str).collect();
        Note::new(first_that_fits(&wordings, width), self.tone)
    }
}

/// What is to go in the rows under a board.
pub struct Footer<'a> {
    area: Rect,
    notice: Option<Note>,
    message: Option<&'a FooterMessage>,
}

impl<'a> Footer<'a> {
    /// Creates the footer for `area`, which may have no rows, and takes the canvas's notice for it.
    pub fn new(canvas: &mut Canvas, area: Rect, message: Option<&'a FooterMessage>) -> Footer<'a> {
        Footer { area, notice: canvas.notice.take(), message }
    }

    /// Takes out what the footer has no room for, and returns it as notes for a panel that is `panel_columns`
    /// wide. A dim notice stays, and is cut short. It is only a tip, which is not worth the room of the
    /// statistics.
    pub fn take_overflow(&mut self, panel_columns: i32) -> Vec<Note> {
        let area = self.area;
        let mut notes = Vec::new();
        notes.extend(self.notice.take_if(|notice| notice.tone != Tone::Dim && !fits_in(notice, area)));
        let has_row_for_message = area.height > i32::from(self.notice.is_some());
        notes.extend(
            self.message.take_if(|_| !has_row_for_message).map(|message| message.to_note(panel_columns)),
        );
        notes
    }

    /// Draws the footer from the bottom upwards: the `keys`, above them the message, and above that the
    /// notice. If there are too few rows for all three, the keys give way first, and then the message.
    pub fn draw(self, canvas: &mut Canvas, keys: &[LegendEntry]) {
        let area = self.area;
        let mut lines: Vec<Note> = Vec::new();
        for note in self.notice.into_iter().chain(self.message.map(|message| message.to_note(area.width))) {
            let free = area.skip_rows(lines.len() as i32);
            if fits_in(&note, free) {
                let wrapped = wrap(&note.text, area.width as usize);
                lines.extend(wrapped.into_iter().map(|line| Note::new(line, note.tone)));
            } else if free.height > 0 {
                lines.push(Note::new(truncate(&note.text, area.width), note.tone));
            }
        }

        let has_key_row = !keys.is_empty() && (lines.len() as i32) < area.height;
        let (above_keys, key_row) = area.split_bottom(has_key_row.into());
        if has_key_row {
            draw_key_row(canvas, key_row, keys, RowAlignment::Centre);
        }
        let text_area = above_keys.last_rows(lines.len() as i32);
        for (row, line) in (0..).zip(&lines) {
            canvas.draw_centred(text_area, row, &line.text, canvas.tone_style(line.tone));
        }
    }
}

/// Returns whether all of `note` fits in `area` when it is wrapped.
fn fits_in(note: &Note, area: Rect) -> bool {
    wrap(&note.text, area.width as usize).len() as i32 <= area.height
}

/// Draws the canvas's notice in `below_board`, unless a card that covers `card_area` is in the way.
pub fn draw_notice_beside_card(canvas: &mut Canvas, below_board: Rect, card_area: Rect) {
    let below_card = below_board.skip_rows((card_area.bottom() - below_board.y).max(0));
    let no_message = None;
    let no_keys = &[];
    Footer::new(canvas, below_card, no_message).draw(canvas, no_keys);
}
