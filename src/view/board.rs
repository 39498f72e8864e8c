//! Draws a board's tiles, and the border around them, on the canvas (the grid of characters to be shown).
//!
//! A *tile* is what one cell of the board shows, such as a block or the ghost. The *playfield* is the 10 by
//! 20 cells inside the border. Its top row has y = 0. Some rules spawn pieces above it, in *spawn rows*,
//! whose y is negative.
//!
//! A [`Layout`] says where on the canvas the board is, and at which [`Scale`]. A cell takes two columns by
//! one row of characters at normal size, four by two at double size, and one by half a row at half size.

use super::canvas::{HEAVY_BOX, THIN_BOX};
use super::layout::Scale;
use super::{Canvas, Layout, Rect, Style, TITLE_MARGIN_COLUMNS, Tile, TileGrid, Tone, text_width};
use crate::game::Point;
use crate::support::text::wrap;

/// Draws the tile that `tile_at` returns for each of `cells`, which are in the coordinates of a board.
/// `origin` is the position on the canvas of the cell at 0, 0.
///
/// At half size, an even row shares its characters with the row below it. Drawing a cell then also draws the
/// other cell of its character, so `tile_at` must accept that one too.
pub fn draw_cells(
    canvas: &mut Canvas,
    scale: Scale,
    origin: Point,
    cells: impl Iterator<Item = Point>,
    tile_at: impl Fn(Point) -> Tile,
) {
    let to_canvas = |cell: Point| origin + Point::new(scale.columns(cell.x), scale.rows(cell.y));
    for cell in cells {
        match scale {
            Scale::Half => {
                let upper = Point::new(cell.x, cell.y - cell.y.rem_euclid(2));
                let lower = upper + Point::DOWN;
                let character = canvas.appearance.half_size_character(tile_at(upper), tile_at(lower));
                let position = to_canvas(upper);
                canvas.draw_char(position.x, position.y, character.glyph, character.style);
            }
            Scale::Normal => {
                let text = canvas.appearance.tile_text(tile_at(cell));
                let position = to_canvas(cell);
                canvas.draw_picture(position.x, position.y, text.glyphs, text.style);
            }
            Scale::Double => draw_double_size_tile(canvas, to_canvas(cell), tile_at(cell)),
        }
    }
}

fn draw_double_size_tile(canvas: &mut Canvas, top_left: Point, tile: Tile) {
    let Point { x, y } = top_left;
    let text = canvas.appearance.tile_text(tile);
    if let Some([upper_row, lower_row]) = canvas.appearance.double_size_shape(tile) {
        canvas.draw_picture(x, y, upper_row, Style { underline: false, ..text.style });
        canvas.draw_picture(x, y + 1, lower_row, text.style);
    } else {
        // Only some tiles, such as the ghost, have a special drawing for this size. The others repeat their
        // normal text two by two.
        let second_copy_x = x + Scale::Normal.columns(1);
        for y in [y, y + 1] {
            canvas.draw_picture(x, y, text.glyphs, text.style);
            canvas.draw_picture(second_copy_x, y, text.glyphs, text.style);
        }
    }
}

/// Draws the playfield, and the rows above it that the layout shows. Draw the border first, because
/// [`draw_border`] erases those rows.
pub fn draw_tiles(canvas: &mut Canvas, layout: &Layout, tiles: &TileGrid) {
    let playfield = layout.playfield();
    let origin = Point::new(playfield.x, playfield.y);
    let visible_cells = TileGrid::cells().filter(|cell| cell.y >= -layout.spawn_rows);
    draw_cells(canvas, layout.scale, origin, visible_cells, |cell| tiles.get(cell));
}

/// Draws the border around a board, with the first of `titles` that fits.
///
/// Normally the title is in the top of the border. If pieces spawn above the playfield, the border is open at
/// the top and the title is in the floor.
pub fn draw_border(canvas: &mut Canvas, layout: &Layout, titles: &[&str]) {
    draw_styled_border(canvas, layout, titles, Border::thin(Tone::Dim));
}

/// How the border of a board looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Border {
    pub tone: Tone,
    /// Whether it is drawn with thick lines, which stand out even without colour.
    pub is_heavy: bool,
}

impl Border {
    pub fn thin(tone: Tone) -> Border {
        Border { tone, is_heavy: false }
    }

    pub fn heavy(tone: Tone) -> Border {
        Border { tone, is_heavy: true }
    }
}

/// Works like [`draw_border`], for a border that is not simply grey.
pub fn draw_styled_border(canvas: &mut Canvas, layout: &Layout, titles: &[&str], border: Border) {
    let board_area = layout.board_area;
    let style = canvas.line_style(border.tone);
    let is_open_at_top = layout.spawn_rows > 0;

    canvas.draw_box_with(if border.is_heavy { &HEAVY_BOX } else { &THIN_BOX }, board_area, style);
    if is_open_at_top {
        canvas.erase(Rect { height: layout.scale.rows(layout.spawn_rows), ..board_area });
    }
    if let Some(title) = choose_title(titles, board_area.width - TITLE_MARGIN_COLUMNS) {
        canvas.draw_centred(layout.title_row(), 0, &format!(" {title} "), style);
    }
}

/// Returns the first title that is not empty and fits in `max_width` columns. If none does, the first is cut
/// short. That happens to a player's name, which has no shorter form.
fn choose_title(titles: &[&str], max_width: i32) -> Option<String> {
    if let Some(&title) = titles.iter().find(|title| !title.is_empty() && text_width(title) <= max_width) {
        return Some(title.to_owned());
    }
    let lines_of_first_title = wrap(titles.first()?, max_width as usize);
    lines_of_first_title.into_iter().next()
}
