//! Draws the list of exercises, with a tab for each section and a description of the selected row.

use super::exercise_list::{CourseProgress, ExerciseList};
use super::{introduction, preview, wording};
use crate::app::App;
use crate::app::hud::keys::screen_legend;
use crate::app::screens;
use crate::app::screens::ScreenHelp;
use crate::app::screens::selection::NEXT_TAB_HINT;
use crate::coach::training::{Exercise, ExerciseIndex, Term, heading_above, recommend};
use crate::store::TrainingLog;
use crate::view::{
    Canvas, Column, Importance, Note, Page, Paragraph, Rect, Row, TabBar, Tone, draw_paragraph_column,
    draw_progress_bar, text_width,
};

/// A row has a mark, such as a check mark, and a title.
const COLUMNS: [Column; 2] = [Column::left(""), Column::flexible("")];
/// The width of the list beside the description, which suits the longest title of the course.
const LIST_COLUMNS: i32 = 30;
const GAP_COLUMNS: i32 = 2;
/// The least width of a page that has the description beside the list, and not under it.
const MIN_COLUMNS_FOR_PANE: i32 = 58;
/// The rows of a description that is under the list.
const SUMMARY_ROWS: i32 = 3;
/// The least height of a body that has empty rows between its parts.
const MIN_ROWS_FOR_GAPS: i32 = 14;
/// The width at which the help on the custom tab is wrapped in a wide window.
const MAX_TEXT_COLUMNS: i32 = 80;

/// Returns the title of the page, which is the name of the menu's entry that leads to the tab.
pub fn page_title(is_on_course_tab: bool) -> &'static str {
    if is_on_course_tab { "Course" } else { "Training" }
}

pub fn draw(list: &ExerciseList, log: &TrainingLog, canvas: &mut Canvas, app: &App) {
    let mut keys = vec![("↑↓", "choose"), ("enter", "start"), NEXT_TAB_HINT];
    if list.exercises().is_empty() {
        keys = vec![NEXT_TAB_HINT];
    }
    let tabs = TabBar::new(list.sections.iter().map(|section| section.title), list.current_tab);
    let title = page_title(list.is_on_course_tab());
    let mut body = Page::new(title, screen_legend(&keys, app)).with_tabs(tabs).draw(canvas);
    let gap_rows = i32::from(body.height >= MIN_ROWS_FOR_GAPS);

    if list.exercises().is_empty() {
        draw_custom_tab_help(list, canvas, body.skip_rows(gap_rows));
        return;
    }
    if list.is_on_course_tab() {
        draw_course_progress(list.course_progress(log), canvas, body.inset(1, 0));
        body = body.skip_rows(1);
    }
    body = body.skip_rows(gap_rows);

    let suggested = recommend(&list.sections, log);
    let is_suggested = |exercise: usize| suggested == ExerciseIndex { section: list.current_tab, exercise };
    let list_area = if body.width >= MIN_COLUMNS_FOR_PANE {
        let (list_area, rest) = body.split_left(LIST_COLUMNS);
        let pane = rest.skip_columns(GAP_COLUMNS);
        match list.selected_exercise() {
            Some(exercise) => {
                let is_selected_suggested = list.selected_index().is_some_and(is_suggested);
                preview::draw_exercise(canvas, pane, exercise, is_selected_suggested, log);
            }
            None => preview::draw_introduction(canvas, pane),
        }
        list_area
    } else {
        let (list_area, below) = body.split_bottom(SUMMARY_ROWS + gap_rows);
        let summary = list.selected_exercise().map_or(introduction::SUMMARY, |exercise| exercise.summary);
        let paragraph = Paragraph::plain(summary, Tone::Dim, Importance::Essential);
        draw_paragraph_column(canvas, below.inset(1, 0).skip_rows(gap_rows), &[paragraph]);
        list_area
    };

    let mut rows = Vec::new();
    if list.is_on_course_tab() {
        rows.push(Row::Item(vec![Note::new("★", Tone::Gold), Note::new(introduction::TITLE, Tone::Plain)]));
    }
    for (index, exercise) in list.exercises().iter().enumerate() {
        rows.extend(heading_above(exercise).map(Row::heading));
        rows.push(exercise_row(exercise, is_suggested(index), log));
    }
    list.selection.list(rows).with_columns(&COLUMNS).draw(canvas, list_area);
}

fn exercise_row(exercise: &Exercise, is_suggested: bool, log: &TrainingLog) -> Row {
    let is_solved = exercise.was_ever_solved(log);
    // A lesson is done once it has been solved, but the other exercises are meant to be repeated.
    let mark = if is_suggested && !(is_solved && exercise.is_lesson()) {
        Note::new("▸", Tone::Accent)
    } else if is_solved {
        Note::new("✓", Tone::Good)
    } else if exercise.is_half_done(log) {
        Note::new("●", Tone::Warning)
    } else {
        Note::new("○", Tone::Dim)
    };
    Row::Item(vec![mark, Note::new(&exercise.title, Tone::Plain)])
}

/// Draws how many lessons are done, and a bar, in the first row of `area`.
fn draw_course_progress(progress: CourseProgress, canvas: &mut Canvas, area: Rect) {
    let CourseProgress { lessons_done, lesson_count } = progress;
    let tone = if progress.is_complete() { Tone::Gold } else { Tone::Good };
    let mut label = format!("{lessons_done} of {lesson_count} lessons done");
    if text_width(&label) > area.width {
        label = format!("{lessons_done} of {lesson_count} done");
    }
    let label_tone = if lessons_done == 0 { Tone::Dim } else { tone };
    canvas.draw_line(area, 0, &label, canvas.tone_style(label_tone));
    let bar_area = area.skip_columns(text_width(&label) + GAP_COLUMNS);
    draw_progress_bar(canvas, bar_area, lessons_done as u64, lesson_count as u64, tone);
}

/// Explains how to get an exercise on to the custom tab, while it has none.
fn draw_custom_tab_help(list: &ExerciseList, canvas: &mut Canvas, body: Rect) {
    let with_heading = |heading: &str, text: &str, importance| {
        let sentences = vec![vec![Note::new(heading, Tone::Strong)], vec![Note::new(text, Tone::Plain)]];
        Paragraph::new(sentences, importance)
    };
    let mut paragraphs = Vec::new();
    if let Some(note) = &list.rejected_board_note {
        paragraphs.push(Paragraph::plain(note, Tone::Warning, Importance::Essential));
    }
    paragraphs.extend([
        with_heading(
            "From a practice game",
            "Open Training from the menu of a game in practice mode. Its board then appears here, for you to \
             empty.",
            Importance::Important,
        ),
        wording::definitions(&[Term::Fumen], Importance::Useful),
        with_heading(
            "From a fumen",
            "Run \"modoki train FILE\" in your shell. A fumen of one page is a board to empty, and one of \
             several pages is an opener to build.",
            Importance::Important,
        ),
        with_heading(
            "From a lesson file",
            "The same command plays a lesson that you or a friend have written.",
            Importance::Useful,
        ),
    ]);
    let (text_area, _) = body.inset(1, 0).split_left(MAX_TEXT_COLUMNS);
    draw_paragraph_column(canvas, text_area, &paragraphs);
}

pub fn help(list: &ExerciseList, app: &App) -> ScreenHelp {
    let summary = "Learn the game in the course, then practise on the other tabs. Pieces wait for you here. \
                   ✓ marks what you have solved, ● a lesson that is half done, and ▸ what to do next.";
    let keys = [
        ("↑↓", "choose an exercise"),
        ("enter", "start it"),
        ("tab ←→", "go to the next or the previous tab"),
        ("esc", "go back"),
    ];
    let terms = match list.selected_exercise() {
        Some(exercise) => wording::terms_for_help(exercise, app),
        None if list.is_on_custom_tab() => {
            [Term::Opener, Term::Fumen].map(screens::Term::from_glossary).into()
        }
        None => Vec::new(),
    };
    ScreenHelp::new(page_title(list.is_on_course_tab()), summary, &keys).with_terms(&terms)
}
