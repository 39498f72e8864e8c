//! Call-outs are the few words beside a board that announce what the player has just achieved, such as
//! `QUAD`.

use super::{Canvas, Note, Rect, text_width, truncate};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Callout {
    pub note: Note,
    /// Whether the text is on a bar of its colour, which marks the greatest achievements.
    pub is_badge: bool,
}

/// Draws one call-out in each row from the top of `area`, and returns the part of the area below them.
pub fn draw_callouts(canvas: &mut Canvas, mut area: Rect, callouts: &[Callout]) -> Rect {
    for Callout { note, is_badge } in callouts {
        let padded = format!(" {} ", note.text);
        let has_padding = *is_badge && text_width(&padded) <= area.width;
        let text = truncate(if has_padding { &padded } else { &note.text }, area.width);
        let style =
            if *is_badge { canvas.appearance.filled_style(note.tone) } else { canvas.tone_style(note.tone) };
        canvas.draw_line(area, 0, &text, style);
        area = area.skip_rows(1);
    }
    area
}
