//! Call-outs are the few words beside a board that announce what the player has just achieved, such as
//! `QUAD`.

use super::layout::Scale;
use super::{BigText, Canvas, Note, Rect, text_width, truncate};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Callout {
    pub note: Note,
    /// Whether the text is on a bar of its colour, which marks the greatest achievements.
    pub is_badge: bool,
    /// Whether the text is the name of a clear. Its first word may then be drawn in large letters.
    pub is_headline: bool,
}

/// Draws as many call-outs as fit, from the top of `area`, and returns the part of the area below them.
///
/// A headline gets large letters if that leaves a row for each of the others. Beside a board of double size
/// every headline does, and otherwise only a badge.
pub fn draw_callouts(canvas: &mut Canvas, mut area: Rect, callouts: &[Callout], scale: Scale) -> Rect {
    for (index, callout) in callouts.iter().enumerate().take(area.height.max(0) as usize) {
        let mut text = callout.note.text.as_str();
        let wants_large_letters = callout.is_headline && (callout.is_badge || scale == Scale::Double);
        let (first_word, other_words) = text.split_once(' ').unwrap_or((text, ""));
        let later_callouts = (callouts.len() - index - 1) as i32;
        let (headline_area, _) = area.split_bottom(later_callouts + i32::from(!other_words.is_empty()));

        if wants_large_letters
            && let Some(max_size) = scale.digit_size()
            && let Some(big) = BigText::fit(first_word, max_size, headline_area, canvas)
        {
            big.draw(canvas, area.x, area.y, callout.note.tone);
            area = area.skip_rows(big.size.rows());
            text = other_words;
        }
        if !text.is_empty() {
            draw_in_one_row(canvas, area, text, callout);
            area = area.skip_rows(1);
        }
    }
    area
}

/// Draws `text` in the first row of `area`, in the style of `callout`.
fn draw_in_one_row(canvas: &mut Canvas, area: Rect, text: &str, callout: &Callout) {
    let tone = callout.note.tone;
    let padded = format!(" {text} ");
    let has_padding = callout.is_badge && text_width(&padded) <= area.width;
    let style = if callout.is_badge { canvas.appearance.filled_style(tone) } else { canvas.tone_style(tone) };
    canvas.draw_line(area, 0, &truncate(if has_padding { &padded } else { text }, area.width), style);
}
