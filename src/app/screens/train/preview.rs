//! The pane beside the list of exercises, which describes the selected one in words and with a picture.

use super::{introduction, wording};
use crate::coach::training::{Exercise, ExerciseKind, ExercisePicture, Guidance};
use crate::game::rules::MODERN;
use crate::game::{HEIGHT, Point};
use crate::store::TrainingLog;
use crate::view::{
    Appearance, BoardPicture, Canvas, FRAME_ROWS, Importance, Note, Paragraph, PieceChart, Rect, Tile,
    TileGrid, Tone, draw_paragraph_column,
};

/// The rows that a picture has above its blocks: two for a piece, and an empty one under that.
const ROWS_FOR_PIECE: i32 = 3;
/// The least number of rows in a picture.
const MIN_PICTURE_ROWS: i32 = 4;
/// The width of a picture at normal size. A smaller one has no room for a long title.
const NORMAL_PICTURE_COLUMNS: i32 = 22;
/// The most rows of the pane that are kept for a picture if some text then has to be left out.
const MAX_ROWS_KEPT_FOR_PICTURE: i32 = 8;
/// The least height of a pane that has a picture.
const MIN_ROWS_FOR_PICTURE: i32 = 14;
/// The width at which text is wrapped in a wide pane.
const MAX_TEXT_COLUMNS: i32 = 80;
/// The width of two pictures side by side at double size.
const MAX_PICTURE_COLUMNS: i32 = 86;

fn heading(title: &str, summary: &str) -> Paragraph {
    let sentences = vec![vec![Note::new(title, Tone::Strong)], vec![Note::new(summary, Tone::Plain)]];
    Paragraph::new(sentences, Importance::Essential)
}

/// Draws `paragraphs` at the top of the pane, and returns the area that is left for a picture, which would
/// like to be `picture_rows` high.
fn draw_text(canvas: &mut Canvas, pane: Rect, paragraphs: &[Paragraph], picture_rows: i32) -> Rect {
    let has_picture = pane.height >= MIN_ROWS_FOR_PICTURE;
    let kept_rows = if has_picture { picture_rows.min(MAX_ROWS_KEPT_FOR_PICTURE) } else { 0 };
    let (text_area, _) = pane.skip_columns(1).split_left(MAX_TEXT_COLUMNS);
    let below_text = draw_paragraph_column(canvas, text_area.first_rows(pane.height - kept_rows), paragraphs);
    let used_rows = (below_text.y - pane.y).min(pane.height - kept_rows);
    // The pictures stay under the text, even if the pane is much wider.
    let (picture_area, _) = pane.skip_rows(used_rows).split_left(MAX_PICTURE_COLUMNS);
    picture_area
}

pub fn draw_introduction(canvas: &mut Canvas, pane: Rect) {
    let below_text = draw_text(
        canvas,
        pane,
        &[heading(introduction::TITLE, introduction::SUMMARY)],
        MAX_ROWS_KEPT_FOR_PICTURE,
    );
    PieceChart::WITH_LETTERS.draw_large(canvas, below_text.skip_rows(1));
}

/// Describes `exercise`. `is_suggested` says whether it is the one that the player should do next.
pub fn draw_exercise(
    canvas: &mut Canvas,
    pane: Rect,
    exercise: &Exercise,
    is_suggested: bool,
    log: &TrainingLog,
) {
    let mut title_and_summary = heading(&exercise.title, exercise.summary);
    if is_suggested {
        title_and_summary.sentences[0].push(Note::new("  ▸ do this next", Tone::Accent));
    }
    let mut paragraphs = vec![title_and_summary];
    paragraphs.push(wording::definitions(exercise.terms, Importance::Useful));
    if exercise.course.is_none() && !log.attempts(&exercise.id).is_empty() {
        paragraphs.push(results(exercise, log));
    }
    paragraphs.extend(wording::rules_note(exercise, Importance::Optional));

    let picture_area =
        draw_text(canvas, pane, &paragraphs, picture_rows(exercise, ROWS_FOR_PIECE) + FRAME_ROWS);
    draw_pictures(canvas, picture_area, exercise, log);
}

fn results(exercise: &Exercise, log: &TrainingLog) -> Paragraph {
    let mut text = wording::recent_results(exercise, log);
    if matches!(exercise.kind, ExerciseKind::Opener(_)) {
        text += match Guidance::for_next_attempt(log.attempts(&exercise.id)) {
            Guidance::Colours => "",
            Guidance::Silhouette => " Now you get only its outline.",
            Guidance::Nothing => " Now you build it from memory.",
        };
    }
    let tone = if exercise.was_ever_solved(log) { Tone::Good } else { Tone::Dim };
    Paragraph::plain(text, tone, Importance::Important)
}

/// Returns how many rows the pictures of `exercise` need, if they give `rows_for_piece` to a piece.
fn picture_rows(exercise: &Exercise, rows_for_piece: i32) -> i32 {
    let rows_needed = |board: &Exercise| {
        let picture = board.picture();
        picture.height() + if picture.piece.is_some() { rows_for_piece } else { 0 }
    };
    rows_needed(exercise).max(rows_needed(exercise.first_board())).clamp(MIN_PICTURE_ROWS, HEIGHT)
}

/// Draws the board of `exercise`, or both side by side if it has two. A solved board has a check mark.
fn draw_pictures(canvas: &mut Canvas, area: Rect, exercise: &Exercise, log: &TrainingLog) {
    // It is better to leave the piece out than to shrink the pictures.
    let free_rows = area.height - FRAME_ROWS;
    let mut wanted_rows = picture_rows(exercise, ROWS_FOR_PIECE);
    if area.width >= MAX_PICTURE_COLUMNS {
        // At double size each of the board's rows takes two, and the pictures grow to fill the pane.
        wanted_rows = wanted_rows.max(free_rows / 2).min(HEIGHT);
    }
    let is_normal_size = area.width >= 2 * NORMAL_PICTURE_COLUMNS && free_rows >= picture_rows(exercise, 0);
    // At half size, a picture must have an even number of rows.
    let row_count = if is_normal_size { wanted_rows.min(free_rows) } else { wanted_rows + wanted_rows % 2 };
    let titles = if is_normal_size { ["1: guided", "2: on your own"] } else { ["1", "2"] };
    let boards = match exercise.guided_board.as_deref() {
        Some(guided_board) => vec![(guided_board, titles[0]), (exercise, titles[1])],
        None => vec![(exercise, "")],
    };

    for (&(board, title), slot) in boards.iter().zip(area.split_evenly(boards.len())) {
        let is_solved = exercise.is_lesson() && (exercise.was_ever_solved(log) || board.was_ever_solved(log));
        let title = if is_solved { format!("✓ {title}") } else { title.to_owned() };
        let tiles = picture_tiles(&board.picture(), row_count, &canvas.appearance);
        let tone = if is_solved { Tone::Good } else { Tone::Faint };
        BoardPicture { tiles: &tiles, row_count, title: title.trim_end(), tone }.draw(canvas, slot);
    }
}

/// Returns the tiles of a picture of which the lowest `row_count` rows are shown. Its piece is at their top.
fn picture_tiles(picture: &ExercisePicture, row_count: i32, appearance: &Appearance) -> TileGrid {
    let mut tiles = TileGrid::from_board(&picture.board, appearance);
    for &(cell, block) in &picture.marks {
        tiles.set(cell, Tile::Outline(block));
    }
    if let Some(kind) = picture.piece
        && picture.height() + ROWS_FOR_PIECE <= row_count
    {
        let piece = MODERN.spawn_piece(kind);
        let rows_down = HEIGHT - row_count - piece.bounds().top;
        tiles.add_piece(&piece.moved_by(Point::new(0, rows_down)), Tile::Falling);
    }
    tiles
}
