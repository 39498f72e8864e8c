//! The page that comes before the course's first lesson. It shows the seven pieces with their letters, and
//! says how training differs from the default game.

use crate::app::App;
use crate::app::hud::keys::screen_legend;
use crate::app::screens::ScreenHelp;
use crate::view::{
    Canvas, Importance, Note, Page, Paragraph, PieceChart, Rect, Size, Tone, draw_paragraph_column,
    paragraphs_height,
};

pub const TITLE: &str = "Meet the pieces";
/// The sentence that describes the page in the list.
pub const SUMMARY: &str =
    "There are seven pieces of four blocks each. Every one is named after the letter that it looks like.";

/// The width at which the text is wrapped in a wide window.
const MAX_TEXT_COLUMNS: i32 = 84;
/// The rows that the pieces may take even if the text is then cut short. Two rows of small pieces fit in
/// them.
const MIN_CHART_ROWS: i32 = 4;

fn paragraphs() -> [Paragraph; 4] {
    let with_heading = |heading: &str, text: &str, importance| {
        Paragraph::new(vec![vec![Note::new(heading, Tone::Gold), Note::new(text, Tone::Plain)]], importance)
    };
    [
        Paragraph::plain(
            format!("{SUMMARY} S and Z are mirror images, and so are J and L."),
            Tone::Plain,
            Importance::Useful,
        ),
        with_heading(
            "The game: ",
            "Fit the pieces together. A full row disappears, and you lose if the blocks reach the top.",
            Importance::Useful,
        ),
        with_heading("No hurry: ", "In the course, a piece waits until you drop it.", Importance::Optional),
        with_heading(
            "The rules: ",
            "The course uses the Modern rules. The default game, Classic, has no hold (putting a piece \
             aside) and no wall kicks (a jump that lets a piece rotate in a tight spot). To play with those, \
             choose Modern under New game in the menu.",
            Importance::Important,
        ),
    ]
}

pub fn draw(canvas: &mut Canvas, app: &App) {
    let body = Page::new(TITLE, screen_legend(&[("enter", "first lesson")], app)).draw(canvas);
    let text_width = (body.width - 2).min(MAX_TEXT_COLUMNS);
    let paragraphs = paragraphs();
    let spare_rows = body.height - paragraphs_height(&paragraphs, text_width);

    // The spare rows are shared between the chart and the margin above it.
    let top_margin = (spare_rows - MIN_CHART_ROWS).max(0) / 4;
    let chart_rows = (spare_rows - top_margin - 1).max(MIN_CHART_ROWS);
    let below_chart =
        PieceChart::WITH_LETTERS.draw_large(canvas, body.skip_rows(top_margin).first_rows(chart_rows));

    let rest = body.skip_rows(below_chart.y - body.y);
    let text_area = Rect { y: rest.y, ..rest.centred(Size::new(text_width, rest.height)) };
    draw_paragraph_column(canvas, text_area, &paragraphs);
}

pub fn help() -> ScreenHelp {
    ScreenHelp::new(TITLE, SUMMARY, &[("enter", "start the first lesson"), ("esc", "back to the list")])
}
