//! The bare layout of the game's screen: a thick border, a board and a score. It is used by the rule set
//! called `console`, which is the most minimal one.
//!
//! Unlike the usual layout, it has a fixed size, position and colours, and it shows no next piece.
//!
//! ```text
//!   ++++++++++++++++++++++++    SCORE:     100
//!   ++                    ++
//!   ++        ████        ++    other statistics
//!   ++▒▒▒▒    ████      ▒▒++    notes
//!   ++++++++++++++++++++++++
//!   ← → move   ↑ rotate   esc menu
//! ```

use super::colours::{basic, palette};
use super::{
    Canvas, ColourDepth, Rect, RowAlignment, Scene, Size, Stat, StatKind, Style, Theme, Tile, TileGrid,
    draw_key_row, draw_notes, text_width,
};
use crate::game::{HEIGHT, WIDTH};

const MIN_SIZE: Size = Size::new(44, 23);
/// The width of a cell of the board. A cell is one row high.
const CELL_COLUMNS: i32 = 2;
/// The area of the board together with its border, which is one cell thick.
const BOARD_AREA: Rect = Rect::new(2, 1, CELL_COLUMNS * (WIDTH + 2), HEIGHT + 2);
/// The column where the text beside the board starts.
const TEXT_X: i32 = 30;
/// The width of a statistic: its label, a colon, and its value aligned to the right.
const STAT_COLUMNS: usize = 14;
/// The empty columns between a message and the keys after it.
const MESSAGE_GAP_COLUMNS: i32 = 3;

/// How one kind of area, such as the border, looks on each kind of terminal.
struct Fill {
    /// The background colour on a terminal that has the palette of 256 colours.
    palette_index: u8,
    /// The background colour on a terminal that has only the 16 basic colours.
    basic_index: u8,
    /// The character that is used where colour cannot be relied on.
    glyph: char,
}

const BORDER_FILL: Fill = Fill { palette_index: palette::GREY, basic_index: basic::LIGHT_GREY, glyph: '+' };
const FALLING_FILL: Fill = Fill { palette_index: palette::DEEP_BLUE, basic_index: basic::BLUE, glyph: '█' };
const LOCKED_FILL: Fill =
    Fill { palette_index: palette::DEEP_GREEN, basic_index: basic::GREEN, glyph: '▒' };
const EMPTY_FILL: Fill = Fill { palette_index: palette::BLACK, basic_index: basic::BLACK, glyph: ' ' };

impl Fill {
    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let appearance = canvas.appearance;
        // The patterns theme is for players who want characters in place of colours.
        let needs_glyph =
            appearance.capabilities.colour_depth == ColourDepth::Mono || appearance.theme == Theme::Patterns;
        let glyph = if needs_glyph { self.glyph } else { ' ' };
        let background = appearance.best_colour(self.palette_index, self.basic_index);
        canvas.fill(area, glyph, Style::bg(background));
    }
}

/// Returns whether `area` is large enough for the bare layout.
pub fn fits_in(area: Rect) -> bool {
    area.size().is_at_least(MIN_SIZE)
}

/// Returns the area of the cells inside the border.
fn playfield() -> Rect {
    BOARD_AREA.inset(CELL_COLUMNS, 1)
}

/// Draws the board, and beside it the score, the other statistics and the notes. The keys are in the row
/// under the board, or in the row above it if `area` has none there.
pub fn draw(canvas: &mut Canvas, area: Rect, scene: &Scene) {
    let game = scene.game;
    BORDER_FILL.draw(canvas, BOARD_AREA);
    draw_playfield(canvas, scene.visible_tiles());
    scene.draw_banner(canvas, playfield());
    draw_stat(canvas, BOARD_AREA.y, &StatKind::Score.with_value(game.score));

    let mut y = BOARD_AREA.y + 2;
    // The default mode, which has no goal, shows no statistic but the score.
    if !game.mode.is_endless() {
        for stat in scene.stats.iter().filter(|stat| stat.kind != StatKind::Score) {
            draw_stat(canvas, y, stat);
            y += 1;
        }
    }
    let text_area = Rect::new(TEXT_X, y, area.right() - TEXT_X, BOARD_AREA.bottom() - y);
    let below_notes = draw_notes(canvas, text_area, &scene.notes);
    let notice = canvas.notice.take();
    draw_notes(canvas, below_notes.skip_rows(1), notice.as_slice());

    let key_row_y = if area.bottom() > BOARD_AREA.bottom() { BOARD_AREA.bottom() } else { 0 };
    let mut key_row = Rect { y: key_row_y, height: 1, ..area.skip_columns(BOARD_AREA.x) };
    if let Some(message) = &scene.footer_message {
        let note = message.to_note(key_row.width);
        canvas.draw_line(key_row, 0, &note.text, canvas.tone_style(note.tone));
        key_row = key_row.skip_columns(text_width(&note.text) + MESSAGE_GAP_COLUMNS);
    }
    draw_key_row(canvas, key_row, &scene.legend, RowAlignment::Left);
}

fn draw_playfield(canvas: &mut Canvas, tiles: &TileGrid) {
    let playfield = playfield();
    // The grid also has rows above the playfield, which this layout does not show.
    for cell in TileGrid::cells().filter(|cell| cell.y >= 0) {
        let tile = tiles.get(cell);
        let fill = if matches!(tile, Tile::Falling(_)) {
            FALLING_FILL
        } else if matches!(tile, Tile::Locked(_)) {
            LOCKED_FILL
        } else {
            // This layout leaves out all other tiles, such as the ghost piece.
            EMPTY_FILL
        };
        let area = Rect::new(playfield.x + CELL_COLUMNS * cell.x, playfield.y + cell.y, CELL_COLUMNS, 1);
        fill.draw(canvas, area);
    }
}

fn draw_stat(canvas: &mut Canvas, y: i32, stat: &Stat) {
    let label: &str = stat.kind.into();
    let value_width = STAT_COLUMNS.saturating_sub(label.len() + ":".len());
    canvas.draw_text(TEXT_X, y, &format!("{label}:{:>value_width$}", stat.value), Style::PLAIN);
}
