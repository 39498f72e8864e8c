//! Draws the screen on which a match between two humans is set up: its rows, a picture of the two boards, and
//! an explanation of the selected row.

use super::MatchKind;
use super::setup::{JOIN_FIELD_ID, MatchSetupScreen};
use super::setup_row::SetupRow;
use crate::app::App;
use crate::app::hud::keys::screen_legend;
use crate::game::board::row_from_text;
use crate::game::{self, Board, Goal};
use crate::round::Side;
use crate::view::{
    BoardPicture, Canvas, Click, LegendEntry, List, Note, PLAYER_TONES, Page, Rect, Row, TileGrid, Tone,
    draw_notes, draw_panel, legend, notes_height, text_width, truncate,
};

/// The least and the greatest width of the list beside the pictures.
const MIN_LIST_COLUMNS: i32 = 31;
const MAX_LIST_COLUMNS: i32 = 42;
/// The least width in which both pictures fit.
const MIN_PICTURES_COLUMNS: i32 = 26;
/// The width of both pictures at normal size, with the gap before them.
const NORMAL_PICTURES_COLUMNS: i32 = 45;
/// The columns of a row that neither its label nor its text can use.
const ROW_PADDING_COLUMNS: i32 = 8;
/// The rows that are kept for the explanation, so that the rest does not move when it changes.
const EXPLANATION_ROWS: i32 = 3;
/// The greatest height of the list and the pictures, which is that of a picture at double size and a gap.
const MAX_CONTENT_ROWS: i32 = 2 * TALL_PICTURE_ROWS + 3;
/// The least height of a body that has empty rows between its parts.
const MIN_ROWS_FOR_GAPS: i32 = 16;
const JOIN_FIELD_ROWS: i32 = 3;
const JOIN_EXAMPLE: &str = "for example: modoki join 192.168.1.7 red-fox";
const JOIN_STEPS: [&str; 3] = [
    "1. Your friend opens Versus and hosts a match.",
    "2. They send you the line that they then see.",
    "3. You enter it above.",
];

/// The numbers of a board's rows that its picture shows: normally, under the field for joining, and at double
/// size.
const PICTURE_ROWS: i32 = 14;
const SHORT_PICTURE_ROWS: i32 = 10;
const TALL_PICTURE_ROWS: i32 = 16;
/// The parts of the two pictures, each from its top row down.
const FALLING_PIECE: [&str; 2] = ["....T.....", "...TTT...."];
const STACKS: [&[&str]; 2] = [
    &["J.........", "JJJ..SS...", "OOZZSSLLL.", "OOIZZTLOO.", "LLIJTTTOO."],
    &[".......L..", "ZZ...LLLOO", ".ZZIIII.OO"],
];
const GARBAGE: [&str; 3] = ["XXXXXX.XXX", "XXXXXX.XXX", "XX.XXXXXXX"];

pub fn draw(screen: &MatchSetupScreen, canvas: &mut Canvas, app: &App) {
    let mut body = Page::new(screen.kind.title(), key_legend(screen, app)).draw(canvas);
    let gap_rows = if body.height >= MIN_ROWS_FOR_GAPS { 1 } else { 0 };
    if screen.kind == MatchKind::Join {
        let (field_area, rest) = body.split_top(JOIN_FIELD_ROWS);
        draw_join_field(screen, canvas, field_area);
        body = rest.skip_rows(gap_rows);
    }

    let status = [status_note(screen, app)];
    let wanted_rows = notes_height(&status, body.inset(1, 0).width).max(EXPLANATION_ROWS);
    // An error matters more than the list, which keeps only one row if that is necessary.
    let max_rows = if screen.error_message.is_some() { body.height - 1 } else { body.height / 2 };
    let content_rows = (body.height - wanted_rows.min(max_rows)).min(MAX_CONTENT_ROWS);
    // A high window has as much room above the content as under its explanation.
    let spare_rows = (body.height - content_rows - wanted_rows).max(0);
    let top_margin = if screen.kind == MatchKind::Join { 0 } else { spare_rows / 2 };
    let (content, status_area) = body.skip_rows(top_margin).split_top(content_rows);
    draw_notes(canvas, status_area.inset(1, 0), &status);

    let min_list_columns = min_list_width(screen, app);
    let has_pictures = content.width >= min_list_columns + MIN_PICTURES_COLUMNS;
    let columns_beside_pictures =
        (content.width - NORMAL_PICTURES_COLUMNS).min(MAX_LIST_COLUMNS).max(min_list_columns);
    let (list_area, picture_area) =
        content.split_left(if has_pictures { columns_beside_pictures } else { content.width });
    let below_list = draw_list(screen, canvas, list_area, app);
    if screen.kind == MatchKind::Join {
        draw_join_steps(canvas, below_list.skip_rows(1).inset(1, 0));
    }
    if has_pictures {
        draw_pictures(screen.kind, canvas, picture_area.skip_columns(1), app);
    }
}

/// Returns the width that the list needs in order to show the names and the address in full.
fn min_list_width(screen: &MatchSetupScreen, app: &App) -> i32 {
    let rows = screen.listed_rows(app);
    let texts = rows.iter().filter_map(|&row| text_value(screen, row, app));
    let edited_columns =
        screen.edited_text.as_ref().map_or(0, |field| text_width(&field.text) + text_width("_"));
    let text_columns = texts.map(|note| text_width(&note.text)).fold(edited_columns, i32::max);
    (widest_label(screen, app) + text_columns + ROW_PADDING_COLUMNS).max(MIN_LIST_COLUMNS)
}

fn widest_label(screen: &MatchSetupScreen, app: &App) -> i32 {
    screen.listed_rows(app).iter().map(|row| text_width(row.label())).max().unwrap_or(0)
}

/// Returns the value of a row that holds a text, or `None` for any other row.
fn text_value(screen: &MatchSetupScreen, row: SetupRow, app: &App) -> Option<Note> {
    if let SetupRow::Name(side) = row {
        Some(Note::new(app.match_plan.name(side).as_str(), PLAYER_TONES[side as usize]))
    } else if row == SetupRow::ListenAddress {
        let address = &screen.listen_address;
        let text = if address.host.is_empty() { address.port.to_string() } else { address.to_string() };
        Some(Note::new(text, Tone::Strong))
    } else {
        None
    }
}

fn key_legend(screen: &MatchSetupScreen, app: &App) -> Vec<LegendEntry> {
    if screen.is_joining() {
        return legend(&[("esc", "cancel")]);
    }
    if screen.edited_text.is_some() {
        return legend(&[("delete", "clear"), ("enter", "done"), ("esc", "cancel")]);
    }
    let row_keys: &[(&str, &str)] = match screen.selected {
        SetupRow::PlayAtKeyboard | SetupRow::Host => &[("enter", "start")],
        SetupRow::Join => &[("enter", "join"), ("delete", "clear")],
        SetupRow::Rules
        | SetupRow::Mode
        | SetupRow::Goal
        | SetupRow::RoundsToWin
        | SetupRow::SharedLevel
        | SetupRow::Level(_) => &[("←→", "change"), ("enter", "done")],
        SetupRow::Name(_) | SetupRow::ListenAddress => &[("enter", "edit")],
        SetupRow::Keys => &[("enter", "open")],
    };
    screen_legend(&[&[("↑↓", "choose")], row_keys].concat(), app)
}

fn status_note(screen: &MatchSetupScreen, app: &App) -> Note {
    if screen.is_joining() {
        Note::new("Connecting to your friend…", Tone::Accent)
    } else if let Some(message) = &screen.error_message {
        Note::new(message, Tone::Bad)
    } else {
        Note::new(screen.selected.explanation(&app.match_plan), Tone::Dim)
    }
}

fn draw_join_field(screen: &MatchSetupScreen, canvas: &mut Canvas, area: Rect) {
    let has_focus = screen.selected == SetupRow::Join;
    let frame_tone = if has_focus { Tone::Accent } else { Tone::Faint };
    let inside = draw_panel(canvas, area, SetupRow::Join.label(), frame_tone).inset(1, 0);
    canvas.add_click_target(area, Click::Row { list: JOIN_FIELD_ID, index: 0 });

    let field = &screen.join_field;
    let text = if has_focus {
        field.visible_text(inside.width as usize)
    } else {
        truncate(&field.text, inside.width).into_owned()
    };
    canvas.draw_line(inside, 0, &text, canvas.tone_style(Tone::Strong));
    let example_area = inside.skip_columns(text_width("_ "));
    if field.text.is_empty() && text_width(JOIN_EXAMPLE) <= example_area.width {
        canvas.draw_line(example_area, 0, JOIN_EXAMPLE, canvas.tone_style(Tone::Dim));
    }
}

/// Draws the steps of joining a match, if they all fit.
fn draw_join_steps(canvas: &mut Canvas, mut area: Rect) {
    let steps = JOIN_STEPS.map(|step| Note::new(step, Tone::Plain));
    if notes_height(&steps, area.width) + steps.len() as i32 > area.height {
        return;
    }
    for step in steps {
        area = draw_notes(canvas, area, &[step]).skip_rows(1);
    }
}

/// Draws the rows, and returns the part of `area` below them.
fn draw_list(screen: &MatchSetupScreen, canvas: &mut Canvas, area: Rect, app: &App) -> Rect {
    let listed_rows = screen.listed_rows(app);
    let mut rows = Vec::new();
    for &row in &listed_rows {
        if row.starts_group() && !rows.is_empty() {
            rows.push(Row::blank());
        }
        rows.push(list_row(screen, row, area.width, app));
    }
    let mut list = List::new(rows);
    if let Some(index) = listed_rows.iter().position(|&row| row == screen.selected) {
        list = list.with_selection(index, &screen.scroll_position);
    }
    list.draw(canvas, area)
}

/// Returns `row` as it is drawn in a list that is `list_width` columns wide.
fn list_row(screen: &MatchSetupScreen, row: SetupRow, list_width: i32, app: &App) -> Row {
    let is_selected = row == screen.selected;
    let label = Note::new(row.label(), Tone::Plain);
    // Arrows are only for a value that Left and Right change.
    let has_arrows = false;
    if is_selected && let Some(field) = &screen.edited_text {
        let field_width = list_width - widest_label(screen, app) - ROW_PADDING_COLUMNS;
        let text = field.visible_text(field_width.max(1) as usize);
        return Row::Item(vec![label, Note::new(format!("{text}  "), Tone::Strong)]);
    }
    if let Some(value) = row.adjustable_value(&app.match_plan) {
        Row::adjustable(label, Note::new(value, Tone::Strong), is_selected)
    } else if let Some(text) = text_value(screen, row, app) {
        Row::adjustable(label, text, has_arrows)
    } else if row == SetupRow::start_of(screen.kind) {
        Row::Item(vec![Note::new(row.label(), Tone::Strong)])
    } else {
        Row::Item(vec![label])
    }
}

/// Draws two boards with the players' names, which show what the chosen mode looks like.
fn draw_pictures(kind: MatchKind, canvas: &mut Canvas, area: Rect, app: &App) {
    let plan = &app.match_plan;
    let row_count = if area.height >= MAX_CONTENT_ROWS {
        TALL_PICTURE_ROWS
    } else if kind == MatchKind::Join {
        SHORT_PICTURE_ROWS
    } else {
        PICTURE_ROWS
    };
    for (side, half) in Side::BOTH.into_iter().zip(area.split_evenly(Side::BOTH.len())) {
        let is_attacked = plan.game.mode.is_versus() && side == Side::Second;
        let has_garbage = is_attacked || matches!(plan.game.mode.goal, Goal::Garbage(_));
        let is_name_known = side == Side::First || kind == MatchKind::OneKeyboard;
        let name = plan.name(side);
        let picture = BoardPicture {
            tiles: &TileGrid::from_board(&example_board(side, has_garbage, row_count), &canvas.appearance),
            row_count,
            title: if is_name_known { name.as_str() } else { "your friend" },
            tone: PLAYER_TONES[side as usize],
        };
        picture.draw(canvas, half);
    }
}

fn example_board(side: Side, has_garbage: bool, row_count: i32) -> Board {
    let garbage: &[&str] = if has_garbage { &GARBAGE } else { &[] };
    let stack = [STACKS[side as usize], garbage].concat();
    let empty_row_count = row_count as usize - 1 - FALLING_PIECE.len() - stack.len();
    let top_down = [&FALLING_PIECE[..], &vec![".........."; empty_row_count], &stack].concat();
    let parse = |text: &&str| row_from_text(text).expect("the example's rows are valid");
    let rows: Vec<game::Row> = top_down.iter().map(parse).collect();
    Board::new(&rows)
}
