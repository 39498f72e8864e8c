//! Tests of the layout, of the tiles (what the cells of a board show) and of the canvas (the grid of
//! characters that a frame is drawn on). Tests in other modules also take their display settings from here.
//!
//! A [`Scene`] is everything that is drawn of one game: its board, and the *panels* on either side of it. The
//! [`Scale`] is the size at which the board's cells are drawn. The colour depths `Full`, `Basic` and `Mono`
//! are 256 colours, 16 colours and none.

use std::collections::HashSet;
use std::ops::Range;

use strum::VariantArray;

use super::board::draw_cells;
use super::glyphs::first_that_fits;
use super::layout::Scale;
use super::*;
use crate::game::rules::{CLASSIC, MODERN, NES};
use crate::game::tests::start_game;
use crate::game::{Block, BlockColour, Game, PieceKind, Point, Rules};

/// Returns the default display settings on a terminal with 256 colours and Unicode.
pub fn default_appearance() -> Appearance {
    appearance_with(Theme::Default, ColourDepth::Full)
}

pub fn appearance_with(theme: Theme, depth: ColourDepth) -> Appearance {
    let capabilities =
        DisplayCapabilities { colour_depth: depth, unicode: true, background: Background::Dark };
    Appearance {
        capabilities,
        theme,
        shows_block_edges: true,
        shows_ghost: true,
        shows_grid: true,
        max_previews: 5,
        shows_effects: true,
        shows_live_statistics: false,
    }
}

/// Returns the display settings for every theme at each of the given colour depths.
fn every_theme_at(depths: &[ColourDepth]) -> Vec<Appearance> {
    let mut appearances = Vec::new();
    for &theme in Theme::VARIANTS {
        appearances.extend(depths.iter().map(|&depth| appearance_with(theme, depth)));
    }
    appearances
}

/// Returns every window size with one of the given widths and one of the given heights.
fn window_sizes(widths: Range<i32>, heights: Range<i32>) -> impl Iterator<Item = Size> {
    widths.flat_map(move |width| heights.clone().map(move |height| Size::new(width, height)))
}

/// Returns the characters of a canvas, with its rows joined and without their styles.
fn text_on(canvas: &Canvas) -> String {
    canvas.cells().iter().map(|cell| cell.glyph).collect()
}

/// Returns the characters in each row of a canvas, without the spaces at its end.
pub fn lines_on(canvas: &Canvas) -> Vec<String> {
    let width = canvas.size.width as usize;
    let mut lines = vec![String::new(); canvas.size.height as usize];
    for (index, cell) in canvas.cells().into_iter().enumerate() {
        let line = &mut lines[index / width];
        if let Some(cluster) = canvas.variable_clusters().get(&index) {
            line.push_str(cluster);
        } else if cell.glyph != Cell::WIDE_CONTINUATION {
            line.push(cell.glyph);
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned()).collect()
}

fn game_on_empty_board(rules: &'static Rules) -> Game {
    let queue = "";
    let stack_rows = [];
    start_game(rules, queue, &stack_rows).game
}

fn draw_scene(scene: &Scene, window: Size) -> Canvas {
    let mut canvas = Canvas::new(window, default_appearance());
    let area = canvas.area();
    scene.draw(&mut canvas, area);
    canvas
}

#[test]
fn the_board_and_its_panels_fit_in_every_window_down_to_the_smallest() {
    for rules in Rules::ALL {
        let widths = MIN_WINDOW_SIZE.width..130;
        let heights = MIN_WINDOW_SIZE.height..60;
        for window in window_sizes(widths, heights) {
            let layout = Layout::fit(Rect::new(0, 0, window.width, window.height), rules);
            let case = format!("{} in {window:?}", rules.name);
            let min_panel_width = layout.scale.panel_width();

            let board_area = layout.board_area;
            assert!(board_area.x >= 0 && board_area.y >= 0 && board_area.bottom() <= window.height, "{case}");
            let right = layout.right_panel;
            assert!(right.width >= min_panel_width && right.right() <= window.width, "{case}");
            if let Some(left) = layout.left_panel {
                assert!(left.x >= 0 && left.width >= min_panel_width, "{case}");
            }
        }
    }
}

#[test]
fn the_scale_follows_the_size_of_the_window() {
    let scale_in = |window: Size| Layout::fit(Rect::new(0, 0, window.width, window.height), &MODERN).scale;
    assert_eq!(scale_in(Size { width: 120, height: 50 }), Scale::Double);
    assert_eq!(scale_in(Size { width: 80, height: 23 }), Scale::Normal);
    // This is exactly the size of a normal board with one panel.
    assert_eq!(scale_in(Size { width: 34, height: 23 }), Scale::Normal);
    assert_eq!(scale_in(Size { width: 80, height: 12 }), Scale::Half);
}

/// Returns the tiles that show each of `blocks`, both locked and falling.
fn locked_and_falling_tiles(blocks: &[Block]) -> Vec<Tile> {
    blocks.iter().flat_map(|&block| [Tile::Locked(block), Tile::Falling(block)]).collect()
}

#[test]
fn the_seven_pieces_look_different_in_every_theme_with_colour_and_in_the_patterns_theme_without() {
    let mut appearances = every_theme_at(&[ColourDepth::Full, ColourDepth::Basic]);
    // This theme gives each kind of piece its own pattern of characters in place of a colour.
    appearances.push(appearance_with(Theme::Patterns, ColourDepth::Mono));

    for appearance in appearances.into_iter().flat_map(on_every_background) {
        for to_tile in [Tile::Locked, Tile::Falling] {
            let mut tiles = PieceKind::ALL.map(Block::from_kind).map(to_tile).to_vec();
            tiles.extend([Tile::Ghost(BlockColour::Red), Tile::GridDot]);
            let distinct: HashSet<String> =
                tiles.iter().map(|&tile| format!("{:?}", appearance.tile_text(tile))).collect();
            assert_eq!(distinct.len(), tiles.len(), "{appearance:?}");
        }
    }
}

fn on_every_background(appearance: Appearance) -> [Appearance; 3] {
    [Background::Dark, Background::Light, Background::Unknown].map(|background| Appearance {
        capabilities: DisplayCapabilities { background, ..appearance.capabilities },
        ..appearance
    })
}

/// Returns the contrast ratio of two relative luminances, as WCAG defines it.
fn contrast(first: f32, second: f32) -> f32 {
    (first.max(second) + 0.05) / (first.min(second) + 0.05)
}

#[test]
fn text_is_legible_on_the_terminals_background_and_on_both_if_that_is_unknown() {
    const MIN_CONTRAST: f32 = 2.95;
    let mut tones = vec![Tone::Dim, Tone::Accent, Tone::Good, Tone::Bad, Tone::Warning, Tone::Gold];
    tones.extend(BlockColour::VARIANTS.iter().copied().map(Tone::Block));

    for appearance in every_theme_at(&[ColourDepth::Full]).into_iter().flat_map(on_every_background) {
        let background_luminances: &[f32] = match appearance.capabilities.background {
            Background::Dark => &[0.0],
            Background::Light => &[1.0],
            Background::Unknown => &[0.0, 1.0],
        };
        for &tone in &tones {
            let TerminalColour::Indexed(colour) = appearance.tone_style(tone).fg else {
                panic!("{tone:?} has no colour");
            };
            for &background in background_luminances {
                let ratio = contrast(colours::luminance(colour), background);
                assert!(ratio >= MIN_CONTRAST, "{tone:?} has a contrast of {ratio} in {appearance:?}");
            }
        }
    }
}

#[test]
fn blocks_have_edges_only_if_they_are_wanted_and_the_terminal_and_theme_can_show_them() {
    let has_edges = |appearance: Appearance| appearance.tile_text(Tile::Locked(Block::GREY)).style.underline;
    assert!(has_edges(default_appearance()));
    assert!(!has_edges(Appearance { shows_block_edges: false, ..default_appearance() }));
    assert!(!has_edges(appearance_with(Theme::Default, ColourDepth::Basic)));
    assert!(!has_edges(appearance_with(Theme::Default, ColourDepth::Mono)));
    assert!(!has_edges(appearance_with(Theme::Ascii, ColourDepth::Full)));
}

/// Draws one tile and describes what a player can recognise it by. That is its characters alone, except at
/// half size, where shapes are too small and the style counts too.
fn describe_tile(tile: Tile, appearance: Appearance, scale: Scale) -> String {
    let largest_tile_size = Size::new(4, 2);
    let mut canvas = Canvas::new(largest_tile_size, appearance);
    let origin = Point::new(0, 0);
    draw_cells(&mut canvas, scale, origin, [origin].into_iter(), |_| tile);
    match scale {
        Scale::Half => format!("{:?}", canvas.cells()[0]),
        Scale::Normal | Scale::Double => text_on(&canvas),
    }
}

#[test]
fn the_ghost_and_a_hint_look_different_from_each_other_and_from_blocks_in_every_theme_and_scale() {
    // A hint marks the cells where the program suggests placing the piece. Grey blocks belong to no piece.
    let mut other_tiles = locked_and_falling_tiles(&PieceKind::ALL.map(Block::from_kind));
    other_tiles.extend(locked_and_falling_tiles(&[Block::GREY]));
    other_tiles.push(Tile::GridDot);

    for appearance in every_theme_at(&[ColourDepth::Full, ColourDepth::Basic, ColourDepth::Mono]) {
        for scale in [Scale::Half, Scale::Normal, Scale::Double] {
            let case = format!("{appearance:?} at {scale:?}");
            let ghost = describe_tile(Tile::Ghost(BlockColour::Red), appearance, scale);
            let hint = describe_tile(Tile::Hint, appearance, scale);
            assert_ne!(ghost, hint, "{case}");
            for &tile in &other_tiles {
                let other = describe_tile(tile, appearance, scale);
                assert_ne!(ghost, other, "{case}");
                assert_ne!(hint, other, "{case}");
            }
        }
    }
}

#[test]
fn the_ghost_and_a_hint_are_ascii_characters_only_in_the_ascii_theme() {
    for appearance in every_theme_at(&[ColourDepth::Full, ColourDepth::Basic, ColourDepth::Mono]) {
        for tile in [Tile::Ghost(BlockColour::Red), Tile::Hint] {
            let is_ascii = appearance.tile_text(tile).glyphs.is_ascii();
            assert_eq!(is_ascii, appearance.theme == Theme::Ascii, "{tile:?} in {appearance:?}");
        }
    }
}

/// Returns how many cells of the game's board show `tile`.
fn count_tiles(game: &Game, appearance: Appearance, tile: Tile) -> usize {
    let tiles = TileGrid::from_game(game, &appearance);
    TileGrid::cells().filter(|&cell| tiles.get(cell) == tile).count()
}

#[test]
fn the_ghost_and_the_grid_can_be_switched_off() {
    // An O piece is falling towards the gap in the only row.
    let queue = "O";
    let stack_rows = ["XXXX..XXXX"];
    let player = start_game(&CLASSIC, queue, &stack_rows);
    let all_on = default_appearance();
    let all_off = Appearance { shows_ghost: false, shows_grid: false, ..all_on };

    assert_eq!(count_tiles(&player.game, all_on, Tile::Ghost(BlockColour::Yellow)), 4);
    assert_eq!(count_tiles(&player.game, all_off, Tile::Ghost(BlockColour::Yellow)), 0);

    // Of the 200 cells, 8 hold blocks, 4 the piece and 4 its ghost.
    assert_eq!(count_tiles(&player.game, all_on, Tile::GridDot), 184);
    assert_eq!(count_tiles(&player.game, all_off, Tile::GridDot), 0);
}

/// Returns a canvas of one row of 8 columns, on which these are drawn: two control codes, a wide character, a
/// combining accent, a narrow letter and two more wide characters, of which the last does not fit.
fn canvas_with_awkward_text(theme: Theme) -> Canvas {
    let mut canvas = Canvas::new(Size::new(8, 1), appearance_with(theme, ColourDepth::Full));
    canvas.draw_text(0, 0, "\x1b\u{9b}日\u{301}é本語", Style::PLAIN);
    canvas
}

#[test]
fn control_codes_are_replaced_and_wide_characters_take_two_columns() {
    // `\0` is the placeholder in the second column of a wide character.
    assert_eq!(text_on(&canvas_with_awkward_text(Theme::Default)), "??日\0é本\0 ");
}

#[test]
fn the_ascii_theme_replaces_a_character_in_every_column_that_it_would_take() {
    assert_eq!(text_on(&canvas_with_awkward_text(Theme::Ascii)), "??????? ");
}

#[test]
fn overwriting_either_half_of_a_wide_character_erases_the_other() {
    let text_after_overwriting = |x: i32| {
        let mut canvas = canvas_with_awkward_text(Theme::Default);
        canvas.draw_char(x, 0, 'x', Style::PLAIN);
        text_on(&canvas)
    };
    // The first wide character is in columns 2 and 3.
    assert_eq!(text_after_overwriting(2), "??x é本\0 ");
    assert_eq!(text_after_overwriting(3), "?? xé本\0 ");
}

#[test]
fn statistics_are_left_out_so_that_every_note_fits() {
    let game = game_on_empty_board(&NES);
    let mut scene = Scene::new(&game, TileGrid::BLANK);
    scene.stats = vec![StatKind::Score.with_value(0); 8];
    // Notes are the short messages below the statistics.
    scene.notes = ["a", "b", "c", "d", "last"].map(|text| Note::new(text, Tone::Plain)).into();
    let widths = MIN_WINDOW_SIZE.width..90;
    // In the shorter of these windows, the statistics and the notes do not all fit.
    let heights = 14..30;
    for window in window_sizes(widths, heights) {
        assert!(text_on(&draw_scene(&scene, window)).contains("last"), "{window:?}");
    }
}

#[test]
fn the_first_wording_that_fits_is_chosen_or_else_the_last() {
    let wordings = ["page 1/12", "1 of 12", "1/2"];
    for (width, expected) in [(9, "page 1/12"), (8, "1 of 12"), (3, "1/2"), (2, "1/2")] {
        assert_eq!(first_that_fits(&wordings, width), expected);
    }
}

#[test]
fn waiting_garbage_is_shown_in_one_segment_for_each_attack() {
    let mut game = game_on_empty_board(&MODERN);
    let hole_column = 0;
    for attack_rows in [4, 1, 2] {
        game.receive_attack(attack_rows, hole_column);
    }
    game.incoming_garbage.cancel(1);

    // The board and one panel fill this window exactly, so the left border is in its first column.
    let window = Size::new(34, 23);
    let canvas = draw_scene(&Scene::new(&game, TileGrid::from_game(&game, &default_appearance())), window);
    let left_border: String = canvas.cells().chunks(window.width as usize).map(|row| row[0].glyph).collect();
    assert!(left_border.ends_with("││▆█▆▆██╰"), "{left_border}");
}
