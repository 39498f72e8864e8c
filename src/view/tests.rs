use std::collections::HashSet;

use strum::VariantArray;

use super::layout::{Layout, Scale};
use super::*;
use crate::game::rules::{CLASSIC, MODERN, NES};
use crate::game::tests::start;
use crate::game::{Action, Block, Colour, Game, Kind, Rules};

pub fn usual() -> Look {
    let abilities = Abilities { depth: Depth::Full, unicode: true };
    Look { abilities, theme: Theme::Default, ghost: true, grid: true, previews: 5, effects: true }
}

#[test]
fn the_whole_board_and_a_panel_fit_every_window_down_to_the_smallest() {
    for rules in Rules::ALL {
        for (width, height) in
            (SMALLEST.width..130).flat_map(|width| (SMALLEST.height..60).map(move |height| (width, height)))
        {
            let Layout { wall, left, right, scale, .. } = Layout::fit(Rect::new(0, 0, width, height), rules);
            let panels_fit = right.width >= scale.panel()
                && right.right() <= width
                && left.is_none_or(|left| left.x >= 0 && left.width >= scale.panel());
            let holds = wall.x >= 0 && wall.y >= 0 && wall.bottom() <= height && panels_fit;
            assert!(holds, "{} {width}x{height}", rules.name);
        }
    }
    let scale = |width, height| Layout::fit(Rect::new(0, 0, width, height), &MODERN).scale;
    let found = [scale(120, 50), scale(80, 23), scale(34, 23), scale(80, 12)];
    assert_eq!(found, [Scale::Double, Scale::Normal, Scale::Normal, Scale::Half]);
}

#[test]
fn the_seven_pieces_differ_in_every_theme_and_by_pattern_without_colour() {
    let look = |theme, depth| Look { theme, abilities: Abilities { depth, unicode: true }, ..usual() };
    let looks =
        Theme::VARIANTS.iter().flat_map(|&theme| [Depth::Full, Depth::Basic].map(|depth| look(theme, depth)));
    for look in looks.chain([look(Theme::Patterns, Depth::Mono)]) {
        let blocks =
            Kind::ALL.map(Block::of).into_iter().flat_map(|block| [Tile::Stack(block), Tile::Falling(block)]);
        let tiles = blocks.chain([Tile::Ghost(Colour::Red), Tile::Dot]);
        let found = tiles.map(|tile| format!("{:?}", look.tile(tile))).collect::<HashSet<_>>().len();
        assert_eq!(found, 16, "{look:?}");
    }
}

#[test]
fn ghost_hint_and_blocks_differ_in_every_theme_and_size_and_only_ascii_has_letters() {
    for (&theme, depth) in Theme::VARIANTS
        .iter()
        .flat_map(|it| [Depth::Full, Depth::Basic, Depth::Mono].map(|depth| (it, depth)))
    {
        let look = Look { theme, abilities: Abilities { depth, unicode: true }, ..usual() };
        let shapes = |tile| {
            [
                look.tile(tile).0.to_owned(),
                look.large_tile(tile).0.concat(),
                format!("{:?}", look.halves(tile, tile)),
            ]
        };
        let [ghost, hint] = [Tile::Ghost(Colour::Red), Tile::Hint].map(shapes);
        let blocks = Kind::ALL.map(Block::of).into_iter().chain([Block::GREY]);
        for other in
            blocks.flat_map(|block| [Tile::Stack(block), Tile::Falling(block)]).chain([Tile::Dot]).map(shapes)
        {
            assert!(
                (0..3).all(|size| HashSet::from([&ghost[size], &hint[size], &other[size]]).len() == 3),
                "{look:?}"
            );
        }
        assert_eq!([&ghost[0], &hint[0]].map(|shape| shape.is_ascii()), [theme == Theme::Ascii; 2]);
    }
}

#[test]
fn ghost_grid_and_effects_can_be_switched_off() {
    let mut game = start(&CLASSIC, "O", &["XXXX..XXXX"]);
    let on = usual();
    let off = Look { ghost: false, grid: false, effects: false, ..on };
    let count = |tiles: Tiles, tile| Tiles::cells().filter(|&cell| tiles.get(cell) == tile).count();
    assert_eq!([on, off].map(|look| count(Tiles::of(&game, &look), Tile::Ghost(Colour::Yellow))), [4, 0]);
    assert_eq!([on, off].map(|look| count(Tiles::of(&game, &look), Tile::Dot)), [184, 0]);
    game.play([Action::Drop]);
    assert_eq!([on, off].map(|look| count(Tiles::of(&game, &look), Tile::Cleared)), [10, 0]);
}

#[test]
fn text_takes_its_width_and_never_puts_a_control_code_or_half_a_character_in_a_cell() {
    let shown = |theme, over: Option<i32>| {
        let mut canvas = Canvas::new(Size::new(8, 1), Look { theme, ..usual() });
        canvas.text(0, 0, "\x1b\u{9b}日\u{301}é本語", Style::PLAIN);
        over.into_iter().for_each(|x| canvas.put(x, 0, 'x', Style::PLAIN));
        canvas.cells().iter().map(|cell| cell.glyph).collect::<String>()
    };
    let found = [None, Some(2), Some(3)].map(|over| shown(Theme::Default, over));
    assert_eq!(found, ["??日\0é本\0 ", "??x é本\0 ", "?? xé本\0 "]);
    assert_eq!(shown(Theme::Ascii, None), "??????? ");
}

fn drawn(game: &Game, size: Size) -> Canvas {
    let (mut canvas, area) = (Canvas::new(size, usual()), Rect::new(0, 0, size.width, size.height));
    Scene::new(game, Tiles::of(game, &usual())).draw(&mut canvas, area);
    canvas
}

#[test]
fn figures_give_way_to_the_last_word_of_a_note() {
    let game = start(&NES, "", &[]).game;
    let sizes = (SMALLEST.width..90).flat_map(|width| (14..30).map(move |height| Size::new(width, height)));
    for size in sizes {
        let (mut canvas, mut scene) = (Canvas::new(size, usual()), Scene::new(&game, Tiles::BLANK));
        scene.stats = vec![Stat { figure: Figure::Score, value: "0".to_owned() }; 8];
        scene.notes = ["a", "b", "c", "d", "last"].map(|text| Note::new(text, Tone::Plain)).into();
        scene.draw(&mut canvas, Rect::new(0, 0, size.width, size.height));
        let text = String::from_iter(canvas.cells().iter().map(|cell| cell.glyph));
        assert!(text.contains("last"), "{size:?}");
    }
}

#[test]
fn of_the_ways_to_say_something_the_first_that_fits_is_taken() {
    let taken = [9, 8, 3, 2].map(|width| canvas::fitting(&["page 1/12", "1 of 12", "1/2"], width));
    assert_eq!(taken, ["page 1/12", "1 of 12", "1/2", "1/2"]);
}

#[test]
fn waiting_garbage_shows_on_the_wall_row_for_row() {
    let mut game = start(&MODERN, "", &[]).game;
    game.incoming.add(5, 0);
    let wall = String::from_iter(drawn(&game, Size::new(34, 23)).cells().chunks(34).map(|row| row[0].glyph));
    assert!(wall.ends_with("││█████└"), "{wall}");
}
