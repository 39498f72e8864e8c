//! What the board editor adds to the usual view of a game: a palette of brushes, and the means to find out
//! which cell or brush is under the mouse.
//!
//! A brush is the block that the player paints cells with. The palette is at the bottom of a side panel:
//!
//! ```text
//! BRUSH T             the name of the selected brush
//! ████████████████    a swatch in the colour of each brush
//! 1 2 3 4 5 6 7 8     the key that selects it
//! ```

use super::board::draw_cells;
use super::layout::Scale;
use super::{Canvas, Layout, Rect, Style, Tile, Tone};
use crate::game::{Block, PieceKind, Point, Rules};

/// The brushes, in the order of the keys 1 to 8 that select them.
pub const PALETTE: [Block; 8] = [
    Block::from_kind(PieceKind::I),
    Block::from_kind(PieceKind::O),
    Block::from_kind(PieceKind::T),
    Block::from_kind(PieceKind::S),
    Block::from_kind(PieceKind::Z),
    Block::from_kind(PieceKind::J),
    Block::from_kind(PieceKind::L),
    Block::GREY,
];
const BRUSH_COUNT: i32 = PALETTE.len() as i32;
/// The height of the part of the palette that can be clicked: the swatches and their keys.
const PALETTE_ROWS: i32 = 2;

/// The positions of the editor's board and palette.
pub struct EditorView {
    layout: Layout,
    /// The area of the swatches and their keys.
    palette: Rect,
    /// The scale of the swatches: normal (two columns each) if that fits in the panel, and otherwise half
    /// (one column each).
    swatch_scale: Scale,
}

impl EditorView {
    /// Lays the editor out in `area`. The board is where a game under the same rules has it.
    pub fn fit(area: Rect, rules: &Rules) -> EditorView {
        let layout = Layout::fit(area, rules);
        // A narrow window has no room for a left panel.
        let panel = layout.left_panel.unwrap_or(layout.right_panel);
        let swatch_scale =
            if panel.width >= Scale::Normal.columns(BRUSH_COUNT) { Scale::Normal } else { Scale::Half };
        let palette = Rect { width: swatch_scale.columns(BRUSH_COUNT), ..panel.last_rows(PALETTE_ROWS) };
        EditorView { layout, palette, swatch_scale }
    }

    /// Returns whether the board is at half size. Each character then shows two cells, one above the other,
    /// and the mouse cannot tell them apart.
    pub fn is_half_size(&self) -> bool {
        self.layout.scale == Scale::Half
    }

    /// Returns the coordinates of the board's cell at a position in the window. They are outside the board if
    /// the position is. At half size, this is the upper of the two cells there.
    pub fn cell_at(&self, position: Point) -> Point {
        let playfield = self.layout.playfield();
        let columns_per_cell = self.layout.scale.columns(1);
        // Heights are counted in half rows, because a cell at half size is half a row high. Cells are square,
        // and half a row is about as high as a column is wide.
        let half_rows_per_cell = columns_per_cell;
        let columns_from_left = position.x - playfield.x;
        let half_rows_from_top = 2 * (position.y - playfield.y);
        Point::new(
            columns_from_left.div_euclid(columns_per_cell),
            half_rows_from_top.div_euclid(half_rows_per_cell),
        )
    }

    /// Returns the brush whose swatch or key is at a position in the window, if there is one.
    pub fn brush_at(&self, position: Point) -> Option<Block> {
        if !self.palette.contains(position) {
            return None;
        }
        let index = (position.x - self.palette.x) / self.swatch_scale.columns(1);
        Some(PALETTE[index as usize])
    }

    /// Returns the layout for the board's scene, in which the panel ends above the palette and its title.
    pub fn layout_above_palette(&self) -> Layout {
        let mut layout = self.layout;
        let panel = layout.left_panel.as_mut().unwrap_or(&mut layout.right_panel);
        panel.height -= PALETTE_ROWS + 1;
        layout
    }

    /// Draws the palette at the bottom of the board's side panel.
    pub fn draw_palette(&self, canvas: &mut Canvas, selected_brush: Block) {
        // Skipping a negative number of rows extends the area upwards.
        let with_title_row = self.palette.skip_rows(-1);
        let name = selected_brush.kind.map_or("grey".to_owned(), |kind| kind.to_string());
        canvas.draw_text(
            with_title_row.x,
            with_title_row.y,
            &format!("BRUSH {name}"),
            canvas.tone_style(Tone::Dim),
        );

        // The swatches are drawn like a row of locked blocks on a board.
        let origin = Point::new(self.palette.x, self.palette.y);
        let cells = (0..BRUSH_COUNT).map(|x| Point::new(x, 0));
        draw_cells(canvas, self.swatch_scale, origin, cells, |cell| Tile::Locked(PALETTE[cell.x as usize]));

        let swatch_width = self.swatch_scale.columns(1) as usize;
        for (index, brush) in (0..).zip(PALETTE) {
            let x = origin.x + self.swatch_scale.columns(index);
            let key = format!("{:<swatch_width$}", index + 1);
            let style = Style { reverse: brush == selected_brush, ..Style::PLAIN };
            canvas.draw_text(x, origin.y + 1, &key, style);
        }
    }
}
