//! Draws each stage of the import screen.

use std::cell::Cell;

use super::candidates::Candidate;
use super::own_name::{REMEMBER_NAME_HINT, own_name};
use super::{ImportScreen, Stage, TITLE};
use crate::app::App;
use crate::app::hud::keys::{help_key_label, screen_legend};
use crate::app::screens::loading::draw_progress;
use crate::app::screens::selection::Selection;
use crate::import::looks_importable;
use crate::store::{ImportFailure, ImportSummary};
use crate::support::text::{count_with_noun, printable, with_commas, wrap};
use crate::view::{
    Canvas, Note, Page, Rect, Row, Tone, draw_notes, draw_panel, first_that_fits, legend, notes_height,
    text_width, truncate,
};

/// Longer lines of text would be hard to follow.
const MAX_TEXT_COLUMNS: i32 = 96;
const MAX_NAME_LIST_COLUMNS: i32 = 44;
/// The least height of a page's body that has empty rows between its parts.
const MIN_ROWS_FOR_GAPS: i32 = 16;
/// The rows of the field, with its frame.
const FIELD_ROWS: i32 = 3;
const FIELD_TITLE: &str = "File, folder or Jstris text";
const FIELD_EXAMPLE: &str = "~/Downloads";
/// The columns by which a reason is indented under the name of its file.
const REASON_INDENT: &str = "  ";

/// The requests to fill in the field, from the longest wording to the shortest.
const PROMPTS: [&str; 3] = [
    "Drop files or a folder on this window, or type or paste a path.",
    "Drop, type or paste a path.",
    "Give a path.",
];

/// Each site, with how to get a replay from it at length and in brief.
const INSTRUCTIONS: [(&str, &str, &str); 2] = [
    (
        "TETR.IO",
        "Open a replay or the results of a match, and download the replay. A game is a .ttr file, and a match \
         is a .ttrm file.",
        "TETR.IO: download a replay.",
    ),
    (
        "Jstris",
        "Open a replay and copy its data, the long text that starts with N4Ig. Paste it here, or save it in a \
         text file.",
        "Jstris: paste a replay's data.",
    ),
];

pub fn draw(screen: &ImportScreen, canvas: &mut Canvas, app: &App) {
    match &screen.stage {
        Stage::Entering => draw_entry(screen, canvas, app),
        Stage::Importing(job) => {
            let keys = legend(&[(&help_key_label(app), "help"), ("esc", "stop")]);
            let body = Page::new(TITLE, keys).draw(canvas);
            draw_progress(canvas, body, "Importing your games.", job.percent());
        }
        Stage::AskingForPlayer { candidates, selection } => {
            draw_question(&screen.summary, candidates, selection, canvas, app);
        }
        Stage::Finished { was_stopped, first_failure_line } => {
            draw_summary(screen, *was_stopped, first_failure_line, canvas, app);
        }
    }
}

/// Returns the part of a page's body that is for text, and the number of empty rows between its parts.
fn text_area(body: Rect) -> (Rect, i32) {
    let gap_rows = if body.height >= MIN_ROWS_FOR_GAPS { 1 } else { 0 };
    let (area, _) = body.inset(1, 0).split_left(MAX_TEXT_COLUMNS);
    (area, gap_rows)
}

fn draw_entry(screen: &ImportScreen, canvas: &mut Canvas, app: &App) {
    let keys = if screen.field.text.is_empty() {
        screen_legend(&[("enter", "import")], app)
    } else {
        legend(&[("delete", "clear"), ("enter", "import"), ("esc", "back")])
    };
    let body = Page::new(TITLE, keys).with_context("games from TETR.IO and Jstris").draw(canvas);
    let (area, gap_rows) = text_area(body);

    let prompt = Note::new(first_that_fits(&PROMPTS, area.width), Tone::Strong);
    let (frame, mut free) = draw_notes(canvas, area, &[prompt]).skip_rows(gap_rows).split_top(FIELD_ROWS);
    let inside = draw_panel(canvas, frame.inset(-1, 0), FIELD_TITLE, Tone::Accent);
    draw_field(screen, canvas, inside.inset(1, 0));

    let note_under_field = match &screen.entry_error {
        Some(error) => Some(Note::new(error, Tone::Bad)),
        None => (gap_rows > 0).then(|| {
            Note::new(
                format!("Only your side of a match is added. Your name is {}.", own_name(app)),
                Tone::Dim,
            )
        }),
    };
    free = draw_notes(canvas, free, note_under_field.as_slice());
    draw_instructions(canvas, free.skip_rows(gap_rows));
}

fn draw_field(screen: &ImportScreen, canvas: &mut Canvas, row: Rect) {
    let text = &screen.field.text;
    if looks_importable(text) {
        let length = with_commas(text.trim().len() as u64);
        let description = match screen.entry_error {
            Some(_) => Note::new(format!("A text of {length} characters"), Tone::Plain),
            None => Note::new(format!("✓ A replay of {length} characters"), Tone::Good),
        };
        canvas.draw_line(
            row,
            0,
            &truncate(&description.text, row.width),
            canvas.tone_style(description.tone),
        );
        return;
    }
    canvas.draw_line(row, 0, &screen.field.visible_text(row.width as usize), canvas.tone_style(Tone::Strong));
    let example = format!("for example {FIELD_EXAMPLE}");
    let example_area = row.skip_columns(text_width("_ "));
    if text.is_empty() && text_width(&example) <= example_area.width {
        canvas.draw_line(example_area, 0, &example, canvas.tone_style(Tone::Dim));
    }
}

/// Explains how to get a replay from each site, at whichever length fits in `area`.
fn draw_instructions(canvas: &mut Canvas, area: Rect) {
    let mut at_length = Vec::new();
    for (site, instruction, _) in INSTRUCTIONS {
        at_length.push(Note::new(format!("From {site}"), Tone::Accent));
        at_length.push(Note::new(instruction, Tone::Plain));
        at_length.push(Note::new("", Tone::Plain));
    }
    at_length.push(Note::new("A game is added only once. Nothing connects to either site.", Tone::Dim));
    let in_brief = INSTRUCTIONS.map(|(_, _, instruction)| Note::new(instruction, Tone::Plain));
    let fits = |notes: &&[Note]| notes_height(notes, area.width) <= area.height;
    if let Some(notes) = [&at_length[..], &in_brief[..]].into_iter().find(fits) {
        draw_notes(canvas, area, notes);
    }
}

fn draw_question(
    summary: &ImportSummary,
    candidates: &[Candidate],
    selection: &Selection,
    canvas: &mut Canvas,
    app: &App,
) {
    let keys =
        legend(&[("↑↓", "choose"), ("enter", "import"), (&help_key_label(app), "help"), ("esc", "skip")]);
    let (area, gap_rows) = text_area(Page::new(TITLE, keys).draw(canvas));
    let mut notes = vec![Note::new("Which player are you?", Tone::Strong)];
    if gap_rows > 0 {
        let unmatched =
            summary.failures.iter().filter(|failure| matches!(failure.cause, ImportFailure::Player(_)));
        let matches = count_with_noun(unmatched.count() as u64, "match");
        let reason = format!("Nobody is called {} in {matches}.", own_name(app));
        notes.push(Note::new(reason, Tone::Dim));
    }
    let below_question = draw_notes(canvas, area, &notes).skip_rows(gap_rows);

    let to_row = |candidate: &Candidate| {
        let matches = Note::new(count_with_noun(candidate.paths.len() as u64, "match"), Tone::Dim);
        Row::Item(vec![Note::new(candidate.name.as_str(), Tone::Plain), matches])
    };
    let rows = candidates.iter().map(to_row).chain([Row::label("None of these")]).collect();
    let (list_area, _) = below_question.inset(-1, 0).split_left(MAX_NAME_LIST_COLUMNS);
    selection.list(rows).draw(canvas, list_area);
}

fn draw_summary(
    screen: &ImportScreen,
    was_stopped: bool,
    first_failure_line: &Cell<usize>,
    canvas: &mut Canvas,
    app: &App,
) {
    let summary = &screen.summary;
    let has_new_games = !summary.added_ids.is_empty();
    let keys = [
        ("enter", if has_new_games { "show the games" } else { "done" }),
        if screen.unsaved_name.is_some() { REMEMBER_NAME_HINT } else { ("", "") },
        (if summary.failures.len() > 1 { "↑↓" } else { "" }, "scroll"),
    ];
    let (area, gap_rows) = text_area(Page::new(TITLE, screen_legend(&keys, app)).draw(canvas));

    let mut notes = vec![Note::new(summary.to_text(), if has_new_games { Tone::Good } else { Tone::Strong })];
    if was_stopped {
        notes.push(Note::new("You stopped the import, so some files may not have been read.", Tone::Warning));
    }
    let mut free = draw_notes(canvas, area, &notes).skip_rows(gap_rows);
    if let Some(name) = screen.unsaved_name.as_ref().filter(|_| gap_rows > 0) {
        let offer = format!("Press r to save {name} as your name, and not be asked again.");
        free = draw_notes(canvas, free, &[Note::new(offer, Tone::Plain)]).skip_rows(gap_rows);
    }
    draw_failures(summary, first_failure_line, canvas, free);
}

/// Draws as much of the list of failures as fits, starting at `first_line`, which is first brought into
/// range.
fn draw_failures(summary: &ImportSummary, first_line: &Cell<usize>, canvas: &mut Canvas, area: Rect) {
    let reason_columns = (area.width - text_width(REASON_INDENT)).max(1) as usize;
    let mut lines = Vec::new();
    let mut previous_path = None;
    for failure in &summary.failures {
        // The refused rounds of a match are listed together.
        if previous_path.replace(&failure.path) != Some(&failure.path) {
            let file_name = failure.path.file_name().unwrap_or(failure.path.as_os_str()).to_string_lossy();
            lines.push(Note::new(format!("✗ {}", printable(&file_name)), Tone::Bad));
        }
        let reason = printable(&failure.cause.to_string());
        for line in wrap(&reason, reason_columns) {
            lines.push(Note::new(format!("{REASON_INDENT}{line}"), Tone::Plain));
        }
    }

    let row_count = area.height.max(0) as usize;
    first_line.set(first_line.get().min(lines.len().saturating_sub(row_count)));
    for (row, line) in (0..area.height).zip(&lines[first_line.get()..]) {
        canvas.draw_line(area, row, &truncate(&line.text, area.width), canvas.tone_style(line.tone));
    }
    if row_count > 0 && first_line.get() > 0 {
        canvas.draw_char(area.right(), area.y, '↑', canvas.tone_style(Tone::Dim));
    }
    if row_count > 0 && first_line.get() + row_count < lines.len() {
        canvas.draw_char(area.right(), area.bottom() - 1, '↓', canvas.tone_style(Tone::Dim));
    }
}
