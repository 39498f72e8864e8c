//! A frame with a title in its top edge.

use crate::view::{Canvas, Rect, Tone, truncate};

/// The columns of a frame that its title cannot use: a corner and a space at each end.
pub const TITLE_MARGIN_COLUMNS: i32 = 4;
/// The rows that the top and the bottom of a frame take together.
pub const FRAME_ROWS: i32 = 2;

/// Draws a frame in the outermost rows and columns of `area`, and returns the area inside it. `title` may be
/// empty. The title of a [`Tone::Faint`] frame is dim, so that it can still be read.
pub fn draw_panel(canvas: &mut Canvas, area: Rect, title: &str, tone: Tone) -> Rect {
    canvas.draw_box(area, canvas.line_style(tone));
    if !title.is_empty() {
        let title_tone = if tone == Tone::Faint { Tone::Dim } else { tone };
        let title = truncate(title, area.width - TITLE_MARGIN_COLUMNS);
        canvas.draw_centred(area, 0, &format!(" {title} "), canvas.line_style(title_tone));
    }
    area.inset(1, 1)
}
