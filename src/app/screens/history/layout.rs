//! Draws what surrounds or replaces the content of a tab: the list of modes in a wide window, and the card
//! that an empty tab shows.

use crate::app::screens::selection::Selection;
use crate::view::{Canvas, Card, CardLine, Column, Note, Rect, Row, Tone, draw_panel};

/// The id by which a click names the list of modes.
pub const MODE_LIST_ID: usize = 1;
/// The least width of a page's body that has room for the list of modes beside its main content.
const MIN_COLUMNS_FOR_MODE_LIST: i32 = 118;
/// The empty columns between a pane and the main content.
pub const PANE_GAP_COLUMNS: i32 = 1;
const MODE_LIST_COLUMNS: i32 = 41;
/// The height of a card with one row of text.
const MIN_CARD_ROWS: i32 = 3;
const HOW_TO_IMPORT: &str =
    "If you play on TETR.IO or Jstris, download a replay there and drop the file here, or press i.";

/// Draws the list of modes at the left of `area` if that is wide enough, and returns the rest of the area.
/// Each of the `modes` is a title with a number of games.
pub fn draw_mode_list<'a>(
    canvas: &mut Canvas,
    area: Rect,
    modes: impl Iterator<Item = (&'a str, usize)>,
    selection: &Selection,
) -> Rect {
    const COLUMNS: [Column; 2] = [Column::flexible("MODE"), Column::right("GAMES")];
    if area.width < MIN_COLUMNS_FOR_MODE_LIST {
        return area;
    }
    let (pane, rest) = area.split_left(MODE_LIST_COLUMNS);
    let inside = draw_panel(canvas, pane, "", Tone::Faint);
    let to_row = |(title, game_count): (&str, usize)| {
        Row::Item(vec![Note::new(title, Tone::Plain), Note::new(game_count.to_string(), Tone::Dim)])
    };
    let list = selection.list(modes.map(to_row).collect());
    list.with_columns(&COLUMNS).with_id(MODE_LIST_ID).draw(canvas, inside);
    rest.skip_columns(PANE_GAP_COLUMNS)
}

/// Draws a card that says what is missing from `area`, and what the player can do to fill it.
pub fn draw_empty_state(canvas: &mut Canvas, area: Rect, what_is_missing: &str, what_to_do: &str) {
    draw_empty_card(canvas, area, what_is_missing, &[Note::new(what_to_do, Tone::Plain)]);
}

/// Works like [`draw_empty_state`] for a tab that has no games at all, and also says how to import some.
pub fn draw_no_games(canvas: &mut Canvas, area: Rect, what_is_missing: &str, what_to_do: &str) {
    let advice = [Note::new(what_to_do, Tone::Plain), Note::new(HOW_TO_IMPORT, Tone::Accent)];
    draw_empty_card(canvas, area, what_is_missing, &advice);
}

fn draw_empty_card(canvas: &mut Canvas, area: Rect, what_is_missing: &str, advice: &[Note]) {
    if area.height < MIN_CARD_ROWS {
        return;
    }
    let mut lines =
        vec![CardLine::Gap, CardLine::Text(Note::new(what_is_missing, Tone::Strong)), CardLine::Gap];
    for note in advice {
        lines.extend([CardLine::Text(note.clone()), CardLine::Gap]);
    }
    Card { title: String::new(), tone: Tone::Faint, lines }.draw(canvas, area);
}
