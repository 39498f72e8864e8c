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

/// Returns whether all of `note` fits in `area` when it is wrapped.
pub fn fits_in_footer(note: &Note, area: Rect) -> bool {
    wrap(&note.text, area.width as usize).len() as i32 <= area.height
}

/// Draws the footer from the bottom of `area` upwards: the keys, above them the message, and above that the
/// notice. If there are too few rows for all three, the keys give way first, and then the message.
pub fn draw_footer_rows(
    canvas: &mut Canvas,
    area: Rect,
    notice: Option<Note>,
    message: Option<&FooterMessage>,
    keys: &[LegendEntry],
) {
    let mut lines: Vec<Note> = Vec::new();
    for note in notice.into_iter().chain(message.map(|message| message.to_note(area.width))) {
        if fits_in_footer(&note, area.skip_rows(lines.len() as i32)) {
            lines.extend(
                wrap(&note.text, area.width as usize).into_iter().map(|line| Note::new(line, note.tone)),
            );
        } else if (lines.len() as i32) < area.height {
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

/// Draws the canvas's notice in `below_board`, unless a card that covers `card_area` is in the way.
pub fn draw_notice_beside_card(canvas: &mut Canvas, below_board: Rect, card_area: Rect) {
    let notice = canvas.notice.take();
    let below_card = below_board.skip_rows((card_area.bottom() - below_board.y).max(0));
    draw_footer_rows(canvas, below_card, notice, None, &[]);
}
