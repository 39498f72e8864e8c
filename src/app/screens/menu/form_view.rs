//! Draws a [`GameForm`]: its columns, and under them the name of the chosen game, the player's best result in
//! it, and sentences about it.

use super::form::{FormColumn, FormKind, GameForm, OptionRow, solo_modes};
use super::{MenuList, remembered_choice};
use crate::app::screens::game_option::{GameOption, describe_bot_manner};
use crate::app::screens::selection::Selection;
use crate::app::{App, GameChoice};
use crate::game::{RankedBy, Rules};
use crate::round::Opponent;
use crate::store::ScoreTable;
use crate::support::text::{with_commas, wrap};
use crate::view::{Canvas, Note, Rect, Row, TabBar, Tone, draw_notes, notes_height, text_width, truncate};

/// The least width of an area that shows all columns. A narrower one shows them one at a time, as tabs.
const MIN_COLUMNS_SIDE_BY_SIDE: i32 = 46;
/// The share of the form's width that a column of rules or modes takes, in percent.
const RADIO_COLUMN_PERCENT: i32 = 29;
/// The greatest width of the column of options, which keeps each value close to its label.
const MAX_OPTIONS_COLUMNS: i32 = 33;
/// The rows that the headings and the longest column take.
const COLUMN_ROWS: i32 = 8;
/// The rows that the columns leave for the description, however short the area is.
const MIN_DESCRIPTION_ROWS: i32 = 3;
/// The least height of a description that starts with an empty row and the name of the game.
const MIN_ROWS_FOR_TITLE: i32 = 5;
/// The least width of a description that may have an overview of all choices under it.
const MIN_COLUMNS_FOR_OVERVIEW: i32 = 60;
/// The rows that the longest sentences about a game take at that width.
const SENTENCE_ROWS_ABOVE_OVERVIEW: i32 = 4;
/// The width of the names in the overview.
const OVERVIEW_NAME_COLUMNS: i32 = 13;
/// The least width of a column of options that has room for the name of a strength beside its number.
const MIN_COLUMNS_FOR_STRENGTH_NAME: i32 = 33;
/// The least width of a column of options that has room for the full labels of the two levels.
const MIN_COLUMNS_FOR_FULL_LABELS: i32 = 24;

/// Draws `form` in `area`. Without `has_focus` it is only a preview, in which no row has the selection bar.
pub fn draw_form(form: &GameForm, has_focus: bool, canvas: &mut Canvas, area: Rect, app: &App) {
    let (columns_area, below) = area.split_top(COLUMN_ROWS.min(area.height - MIN_DESCRIPTION_ROWS));
    if area.width >= MIN_COLUMNS_SIDE_BY_SIDE {
        draw_all_columns(form, has_focus, canvas, columns_area, app);
    } else {
        let titles = form.columns().iter().map(|&column| heading(column));
        TabBar::new(titles, form.column_index()).draw(canvas, columns_area.first_rows(1));
        draw_column(form, form.column, has_focus, canvas, columns_area.skip_rows(1), app);
    }
    draw_description(form, has_focus, canvas, below.inset(1, 0), app);
}

fn heading(column: FormColumn) -> &'static str {
    match column {
        FormColumn::Rules => "RULES",
        FormColumn::Mode => "MODE",
        FormColumn::Options => "OPTIONS",
    }
}

fn draw_all_columns(form: &GameForm, has_focus: bool, canvas: &mut Canvas, area: Rect, app: &App) {
    let mut free = area;
    for &column in form.columns() {
        let width = match column {
            FormColumn::Rules | FormColumn::Mode => area.width * RADIO_COLUMN_PERCENT / 100 - 1,
            FormColumn::Options => MAX_OPTIONS_COLUMNS,
        };
        let (column_area, rest) = free.split_left(width);
        canvas.draw_line(column_area.inset(1, 0), 0, heading(column), canvas.tone_style(Tone::Dim));
        draw_column(form, column, has_focus && column == form.column, canvas, column_area.skip_rows(1), app);
        free = rest.skip_columns(1);
    }
}

fn draw_column(
    form: &GameForm,
    column: FormColumn,
    has_focus: bool,
    canvas: &mut Canvas,
    area: Rect,
    app: &App,
) {
    let (_, selected) = form.row_count_and_selection(column);
    let radio_row = |index: usize, title: &str, can_play: bool| {
        let mark = match (can_play, index == selected) {
            (false, _) => '✗',
            (true, true) => '●',
            (true, false) => '○',
        };
        Row::Item(vec![Note::new(format!("{mark} {title}"), if can_play { Tone::Plain } else { Tone::Dim })])
    };
    let rows = match column {
        FormColumn::Rules => (Rules::ALL.iter().enumerate())
            .map(|(index, rules)| radio_row(index, rules.title, form.can_play_under(rules)))
            .collect(),
        FormColumn::Mode => {
            solo_modes().iter().enumerate().map(|(index, mode)| radio_row(index, mode.title, true)).collect()
        }
        FormColumn::Options => option_rows(form, has_focus, area.width, app),
    };
    let id = MenuList::FormColumn(column).id();
    Selection::at(selected).list(rows).with_focus(has_focus).with_id(id).draw(canvas, area);
}

/// Returns the label of an option in a column that is `width` wide.
fn option_label(option: GameOption, width: i32) -> &'static str {
    let is_narrow = width < MIN_COLUMNS_FOR_FULL_LABELS;
    if is_narrow && option == GameOption::Level {
        "Level"
    } else if is_narrow && option == GameOption::Opponent {
        "Computer"
    } else {
        option.label()
    }
}

fn option_rows(form: &GameForm, has_focus: bool, width: i32, app: &App) -> Vec<Row> {
    let mut rows = Vec::new();
    for row in form.option_rows() {
        match row {
            OptionRow::Value(option) if form.has_effect(option) => {
                let label = Note::new(option_label(option, width), Tone::Plain);
                let text = match (option, form.choice.opponent) {
                    (GameOption::Opponent, Opponent::Bot(strength))
                        if width < MIN_COLUMNS_FOR_STRENGTH_NAME =>
                    {
                        strength.to_string()
                    }
                    _ => option.value_text(form.choice),
                };
                let value = Note::new(text, Tone::Strong);
                rows.push(Row::adjustable(label, value, has_focus && row == form.option_row));
            }
            OptionRow::Value(option) => {
                let shows_arrows = false;
                let label = Note::new(option_label(option, width), Tone::Dim);
                rows.push(Row::adjustable(label, Note::new("none", Tone::Dim), shows_arrows));
            }
            OptionRow::Start => rows.extend([Row::blank(), Row::label("▸ Start")]),
            OptionRow::MakeDefault if remembered_choice::is_default(form.choice, app) => {
                rows.push(Row::Item(vec![Note::new("✓ Your default", Tone::Good)]));
            }
            OptionRow::MakeDefault => rows.push(Row::label("○ Make default")),
        }
    }
    rows
}

fn draw_description(form: &GameForm, has_focus: bool, canvas: &mut Canvas, mut area: Rect, app: &App) {
    if area.height >= MIN_ROWS_FOR_TITLE {
        draw_title(form, canvas, area.skip_rows(1).first_rows(1), app);
        area = area.skip_rows(2);
    }
    draw_overview(form, canvas, area.skip_rows(SENTENCE_ROWS_ABOVE_OVERVIEW + 1));

    // Sentences after the first are left out if they do not fit whole, and the first is cut short.
    let mut notes = sentences(form, has_focus, app);
    while notes.len() > 1 && notes_height(&notes, area.width) > area.height {
        notes.pop();
    }
    let (above_last_row, last_row) = area.split_bottom(1);
    if let [note] = notes.as_slice()
        && notes_height(&notes, area.width) > area.height
    {
        let lines = wrap(&note.text, area.width.max(1) as usize);
        let rest = lines[above_last_row.height as usize..].join(" ");
        draw_notes(canvas, above_last_row, &notes);
        canvas.draw_line(last_row, 0, &truncate(&rest, area.width), canvas.tone_style(note.tone));
    } else {
        draw_notes(canvas, area, &notes);
    }
}

/// Draws every choice of one column with its sentence, so that they can be compared, if they all fit in
/// `area`.
fn draw_overview(form: &GameForm, canvas: &mut Canvas, area: Rect) {
    let mut choices: Vec<(String, String)> = Vec::new();
    if form.kind == FormKind::Computer {
        for strength in Opponent::MIN_BOT_STRENGTH..=Opponent::MAX_BOT_STRENGTH {
            let choice = GameChoice { opponent: Opponent::Bot(strength), ..form.choice };
            choices.push((GameOption::Opponent.value_text(choice), describe_bot_manner(strength)));
        }
    } else if form.column == FormColumn::Rules {
        choices.extend(Rules::ALL.map(|rules| (rules.title.to_owned(), rules.summary.to_owned())));
    } else {
        choices.extend(solo_modes().iter().map(|mode| (mode.title.to_owned(), mode.summary.to_owned())));
    }

    let (rule, mut free) = area.split_top(1);
    let sentences: Vec<Note> = choices.iter().map(|(_, sentence)| Note::new(sentence, Tone::Dim)).collect();
    if area.width < MIN_COLUMNS_FOR_OVERVIEW
        || notes_height(&sentences, area.width - OVERVIEW_NAME_COLUMNS) > free.height
    {
        return;
    }
    canvas.fill(rule, '─', canvas.line_style(Tone::Faint));
    for ((name, _), sentence) in choices.iter().zip(sentences) {
        canvas.draw_line(free, 0, name, canvas.tone_style(Tone::Plain));
        let below = draw_notes(canvas, free.skip_columns(OVERVIEW_NAME_COLUMNS), &[sentence]);
        free = free.skip_rows(below.y - free.y);
    }
}

/// Draws the name of the chosen game in `row`, and the player's best result at its right if there is room.
fn draw_title(form: &GameForm, canvas: &mut Canvas, row: Rect, app: &App) {
    const BEST_LABEL: &str = "  Your best ";
    let title = form.choice.title();
    canvas.draw_line(row, 0, &truncate(&title, row.width), canvas.tone_style(Tone::Strong));

    let Some(best) = &best_result(form.choice, app) else { return };
    let (before_best, best_area) = row.skip_columns(text_width(&title)).split_right(text_width(best));
    if before_best.width >= text_width(BEST_LABEL) {
        canvas.draw_right_aligned(before_best, 0, BEST_LABEL, canvas.tone_style(Tone::Dim));
        canvas.draw_line(best_area, 0, best, canvas.tone_style(Tone::Gold));
    }
}

/// Returns the player's best score or time in games like `choice`, or `None` if they have none.
fn best_result(choice: GameChoice, app: &App) -> Option<String> {
    let table = ScoreTable::without_human_opponent(&choice.new_game_with_chosen_rules());
    let no_game_id = "";
    let best_game = app.store.records().ranking(table, no_game_id).best_other_game?;
    Some(match table.ranked_by() {
        RankedBy::Time => best_game.format_result(),
        RankedBy::Score | RankedBy::Nothing => with_commas(best_game.score),
    })
}

/// Returns the sentences under the columns. The one about the row that has the focus comes first.
fn sentences(form: &GameForm, has_focus: bool, app: &App) -> Vec<Note> {
    let choice = form.choice;
    let about_rules = GameOption::Rules.description(choice);
    let about_mode = GameOption::Mode.description(choice);
    let texts = match form.focused_row() {
        Some(OptionRow::Value(option)) => vec![option.description(choice)],
        Some(OptionRow::MakeDefault) => vec![default_description(choice, app)],
        None if has_focus && form.column == FormColumn::Rules => vec![about_rules, about_mode],
        Some(OptionRow::Start) | None => vec![about_mode, about_rules],
    };
    let tones = [Tone::Plain, Tone::Dim];
    let mut notes: Vec<Note> =
        texts.into_iter().zip(tones).map(|(text, tone)| Note::new(text, tone)).collect();
    if form.kind == FormKind::Computer {
        notes.truncate(1);
        notes.push(Note::new("You cannot play the computer under rules with ✗.", Tone::Dim));
    }
    notes
}

fn default_description(choice: GameChoice, app: &App) -> String {
    let sentence = if remembered_choice::is_default(choice, app) {
        "This is the game that starts when you open modoki."
    } else {
        "Make this the game that starts when you open modoki."
    };
    match choice.mode.default_goal_size().filter(|_| choice.goal.is_some()) {
        Some(usual_goal) => format!("{sentence} It will have the usual goal of {usual_goal} lines."),
        None => sentence.to_owned(),
    }
}
