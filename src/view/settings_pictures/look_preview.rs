//! A still picture of a game, which is drawn with the player's display settings.

use crate::game::rules::{MODERN, PanelSet};
use crate::game::{Action, Block, Board, HEIGHT, PieceKind, Point, Rules, WIDTH};
use crate::view::layout::Scale;
use crate::view::piece_panels::{PIECE_HEIGHT_CELLS, draw_piece};
use crate::view::{
    Appearance, BoardPicture, Canvas, Rect, Tile, TileGrid, Tone, draw_panel, first_that_fits,
};

/// The rows or columns that two opposite sides of a frame take together.
const FRAME_EDGES: i32 = 2;
/// The width of the board at half size, without the next pieces.
pub const MIN_PREVIEW_COLUMNS: i32 = WIDTH + FRAME_EDGES;

/// The stack from top to bottom. It has every kind of piece, a line of garbage and a gap for a T.
#[rustfmt::skip]
const STACK: [&str; 7] = [
    "IL........",
    "IL.....S..",
    "ILL....SS.",
    "IOOL.TTTS.",
    "JOOLZZTOO.",
    "JJJLLZZOO.",
    "XXXXXXXXX.",
];
const NEXT_PIECES: [PieceKind; 5] = [PieceKind::I, PieceKind::Z, PieceKind::L, PieceKind::J, PieceKind::S];
/// The fewest rows of the board that keep the falling piece clear of the stack.
const MIN_BOARD_ROWS: i32 = 10;
/// The fewest rows of the board that are worth showing at double size.
const MIN_BOARD_ROWS_AT_DOUBLE_SIZE: i32 = 14;
/// The cells with a sparkle that stands for the effects. Their `y` counts the rows above the floor.
const SPARKLES: [Point; 3] = [Point::new(2, 7), Point::new(6, 8), Point::new(8, 7)];
const LIVE_STATISTICS: [&str; 3] = ["PIECES/S 1.52  FINESSE 3", "PIECES/S 1.52", "1.52"];

/// Draws a board with a stack and a falling piece, and the next pieces beside it if there is room. It leaves
/// out what a game under `rules` would not show.
pub fn draw_look_preview(canvas: &mut Canvas, area: Rect, rules: &Rules) {
    let chosen_appearance = canvas.appearance;
    canvas.appearance = limit_to_rules(chosen_appearance, rules);
    draw_example(canvas, area);
    canvas.appearance = chosen_appearance;
}

fn limit_to_rules(chosen: Appearance, rules: &Rules) -> Appearance {
    let has_full_layout = rules.side_panels != PanelSet::Bare;
    Appearance {
        shows_ghost: chosen.shows_ghost && rules.has_ghost,
        max_previews: chosen.max_previews.min(rules.previews),
        shows_block_edges: chosen.shows_block_edges && has_full_layout,
        shows_grid: chosen.shows_grid && has_full_layout,
        shows_effects: chosen.shows_effects && has_full_layout,
        shows_live_statistics: chosen.shows_live_statistics && has_full_layout,
        ..chosen
    }
}

fn draw_example(canvas: &mut Canvas, area: Rect) {
    // The last row is for the live statistics.
    let board_rows_at = |scale: Scale| {
        let free_rows = area.height - FRAME_EDGES - 1;
        let pairs_of_rows = free_rows / scale.rows(2);
        (2 * pairs_of_rows).min(HEIGHT)
    };
    let fits = |&scale: &Scale| match scale {
        Scale::Double => {
            board_rows_at(scale) >= MIN_BOARD_ROWS_AT_DOUBLE_SIZE && width_with_next(scale) <= area.width
        }
        Scale::Normal | Scale::Half => {
            board_rows_at(scale) >= MIN_BOARD_ROWS && scale.board_area_width() <= area.width
        }
    };
    let Some(scale) = [Scale::Double, Scale::Normal, Scale::Half].into_iter().find(fits) else { return };
    let row_count = board_rows_at(scale);

    let has_room_for_next = width_with_next(scale) <= area.width;
    let width = if has_room_for_next { width_with_next(scale) } else { scale.board_area_width() };
    let height = scale.rows(row_count) + FRAME_EDGES;
    let picture = Rect::new(area.x + (area.width - width) / 2, area.y, width, height);
    let (board_area, next_area) = picture.split_left(scale.board_area_width());

    let appearance = canvas.appearance;
    let tiles = example_tiles(row_count, &appearance);
    BoardPicture { tiles: &tiles, row_count, title: "preview", tone: Tone::Accent }.draw(canvas, board_area);
    if has_room_for_next {
        draw_next_pieces(canvas, next_area.skip_columns(1), scale);
    }
    if appearance.shows_effects {
        for sparkle in SPARKLES {
            let x = board_area.x + scale.columns(sparkle.x + 1);
            let y = board_area.bottom() - 1 - scale.rows(sparkle.y + 1);
            canvas.draw_char(x, y, '✦', canvas.tone_style(Tone::Gold));
        }
    }
    if appearance.shows_live_statistics {
        let row = Rect { y: board_area.bottom(), height: 1, ..board_area };
        canvas.draw_centred(
            row,
            0,
            first_that_fits(&LIVE_STATISTICS, row.width),
            canvas.tone_style(Tone::Plain),
        );
    }
}

/// Returns the width of the board, the next pieces and the empty column between them.
fn width_with_next(scale: Scale) -> i32 {
    scale.board_area_width() + 1 + scale.panel_width()
}

/// Returns the stack, and a T that falls near the top of the lowest `row_count` rows.
fn example_tiles(row_count: i32, appearance: &Appearance) -> TileGrid {
    let mut board = Board::new(&[]);
    for (y, letters) in (HEIGHT - STACK.len() as i32..).zip(STACK) {
        for (x, letter) in (0..).zip(letters.chars()).filter(|&(_, letter)| letter != '.') {
            let block = PieceKind::from_letter(letter).map_or(Block::GREY, Block::from_kind);
            board.set_block(Point::new(x, y), Some(block));
        }
    }

    let spawned = MODERN.spawn_piece(PieceKind::T);
    let rotated = MODERN.apply_action(&board, spawned, Action::Rotate180).map_or(spawned, |(piece, _)| piece);
    let top_row = HEIGHT - row_count + 1;
    let piece = rotated.moved_by(Point::new(0, top_row - rotated.bounds().top));

    let mut tiles = TileGrid::from_board(&board, appearance);
    if appearance.shows_ghost {
        tiles.add_piece(&board.slide_until_blocked(piece, Point::DOWN), |block| Tile::Ghost(block.colour));
    }
    tiles.add_piece(&piece, Tile::Falling);
    tiles
}

/// Draws as many next pieces as the player wants and the area has room for, in a frame.
fn draw_next_pieces(canvas: &mut Canvas, area: Rect, scale: Scale) {
    let gap_rows = scale.rows(1).max(1);
    let rows_per_piece = scale.rows(PIECE_HEIGHT_CELLS) + gap_rows;
    let fitting_count = (area.height - FRAME_EDGES + gap_rows) / rows_per_piece;
    let count = canvas.appearance.max_previews.min(NEXT_PIECES.len()).min(fitting_count as usize);
    if count == 0 {
        return;
    }
    let frame = area.first_rows(count as i32 * rows_per_piece - gap_rows + FRAME_EDGES);
    let mut slot = draw_panel(canvas, frame, "next", Tone::Faint);
    for &kind in &NEXT_PIECES[..count] {
        draw_piece(canvas, slot, scale, &MODERN.spawn_piece(kind));
        slot = slot.skip_rows(rows_per_piece);
    }
}
