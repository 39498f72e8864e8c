//! Two boards side by side.

use super::layout::{Layout, SMALLEST, Scale};
use super::panels::Panels;
use super::well::{Tiles, draw_tiles, draw_wall};
use super::{Canvas, KeyHelp, Note, Rect, Size};
use crate::game::Rules;

pub const PAIR_SMALLEST: Size = Size::new(2 * SMALLEST.width, SMALLEST.height);
/// A board at normal size with one panel, and with two.
const NARROW: i32 = 34;
const WIDE: i32 = 60;
/// Two boards at double size with their panels.
const DOUBLE: Size = Size::new(172, 47);
const WORDS: i32 = 30;

/// The player's part of a window and the rival's, which come out at the same scale.
pub fn halves(area: Rect) -> [Rect; 2] {
    let (size, rival) = match area.width {
        _ if area.size().holds(DOUBLE) => (area.size(), area.width / 2),
        width if width >= 2 * NARROW => (Size::new(width.min(WIDE + NARROW), area.height), NARROW),
        width => (Size::new(width, SMALLEST.height), width / 2),
    };
    let area = area.centre(size);
    [Rect { width: area.width - rival, ..area }, Rect { x: area.right() - rival, width: rival, ..area }]
}

/// Draws two boards with their titles, and a column of words beside them.
pub fn draw_pair(
    canvas: &mut Canvas,
    rules: &Rules,
    boards: &[(&str, Tiles); 2],
    notes: &[Note],
    legend: &[KeyHelp],
) {
    let area = canvas.area();
    let width = if area.width >= 2 * NARROW { NARROW } else { SMALLEST.width };
    let mut layout = Layout::fit(Rect { width, ..area }, rules);
    let pitch = layout.wall.width + 1;
    let width = area.width.min(2 * pitch + 1 + WORDS);
    layout.wall.x = (area.width - width) / 2;
    let words = Rect { x: layout.wall.x + 2 * pitch + 1, width: width - 2 * pitch - 1, ..layout.wall }
        .below(layout.scale.rows(1));
    for (title, tiles) in boards {
        draw_wall(canvas, &layout, &[title]);
        draw_tiles(canvas, &layout, tiles, Tiles::cells());
        layout.wall.x += pitch;
    }
    let mut panels = Panels { canvas, scale: Scale::Normal };
    let keys = words.below(words.height - legend.len() as i32);
    let mut rest = Rect { height: keys.y - words.y, ..words };
    for note in notes {
        rest = panels.notes(rest, std::slice::from_ref(note)).below(layout.scale.rows(1));
    }
    panels.legend(keys, legend);
}
