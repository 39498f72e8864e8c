//! Tests of the parts that screens are built from.

use super::*;
use crate::game::Point;
use crate::view::tests::{appearance_with, default_appearance, lines_on};
use crate::view::{Canvas, Click, ColourDepth, Note, Size, Theme, Tone, legend};

fn draw(width: i32, height: i32, draw_part: impl FnOnce(&mut Canvas)) -> Canvas {
    let mut canvas = Canvas::new(Size::new(width, height), default_appearance());
    draw_part(&mut canvas);
    assert_eq!(canvas.overlap_log.overlaps, [""; 0]);
    canvas
}

fn numbered_rows(count: usize) -> Vec<Row> {
    (0..count).map(|number| Row::label(number.to_string())).collect()
}

#[test]
fn a_list_scrolls_only_when_the_selection_nears_its_edge() {
    let scroll_position = ScrollPosition::default();
    let first_row_with = |selected: usize| {
        let canvas = draw(6, 5, |canvas| {
            List::new(numbered_rows(20))
                .with_selection(selected, &scroll_position)
                .draw(canvas, canvas.area());
        });
        lines_on(&canvas).remove(0)
    };
    assert_eq!(first_row_with(3), " 0");
    assert_eq!(first_row_with(10), " 7   ↑");
    assert_eq!(first_row_with(8), " 7   ↑");
    assert_eq!(first_row_with(7), " 6   ↑");
    assert_eq!(first_row_with(19), " 15  ↑");
}

#[test]
fn a_click_on_a_list_counts_only_the_rows_that_can_be_selected() {
    let value = Row::adjustable(Note::new("Level", Tone::Plain), Note::new("4", Tone::Plain), true);
    let rows = vec![Row::heading("GROUP"), Row::label("first"), Row::blank(), value];
    let canvas = draw(20, 4, |canvas| {
        List::new(rows).with_id(7).draw(canvas, canvas.area());
    });
    assert_eq!(lines_on(&canvas)[3], " Level        ‹ 4 ›");
    assert_eq!(canvas.click_at(Point::new(1, 0)), None);
    assert_eq!(canvas.click_at(Point::new(1, 3)), Some(&Click::Row { list: 7, index: 1 }));
    assert_eq!(canvas.click_at(Point::new(14, 3)), Some(&Click::Key("left".to_owned())));
    assert_eq!(canvas.click_at(Point::new(18, 3)), Some(&Click::Key("right".to_owned())));
}

#[test]
fn a_narrow_list_leaves_out_optional_columns_and_then_shortens_the_flexible_one() {
    let columns = [Column::flexible(""), Column::left("").optional(), Column::right("")];
    let row_in = |width: i32| {
        let cells = ["modern sprint", "2 Dec", "1:02.41"].map(|text| Note::new(text, Tone::Plain));
        let canvas = draw(width, 1, |canvas| {
            List::new(vec![Row::Item(cells.into())]).with_columns(&columns).draw(canvas, canvas.area());
        });
        lines_on(&canvas).remove(0)
    };
    assert_eq!(row_in(32), " modern sprint   2 Dec  1:02.41");
    assert_eq!(row_in(26), " modern sprint    1:02.41");
    assert_eq!(row_in(20), " modern s…  1:02.41");
}

#[test]
fn a_notice_has_its_own_rows_between_the_body_and_the_keys() {
    let canvas = draw(30, 24, |canvas| {
        canvas.notice = Some(Note::new("This notice is too long for a single row.", Tone::Plain));
        let body = Page::new("Title", legend(&[("esc", "back")])).draw(canvas);
        canvas.draw_line(body.last_row(), 0, "end of the body", canvas.tone_style(Tone::Plain));
    });
    assert_eq!(
        lines_on(&canvas)[20..],
        ["end of the body", "This notice is too long for a", "single row.", "esc back"]
    );
    assert_eq!(canvas.notice, None);
}

#[test]
fn large_digits_are_refused_if_they_do_not_fit_or_cannot_be_shown() {
    let canvas = draw(15, 3, |_| {});
    let width_of = |text: &str, canvas: &Canvas| {
        BigText::fit(text, DigitSize::Double, canvas.area(), canvas).map(|big| big.width)
    };
    assert_eq!(width_of("2480", &canvas), Some(15));
    assert_eq!(width_of("24800", &canvas), None);
    assert_eq!(width_of("1 s", &canvas), None);
    assert_eq!(
        width_of("1", &Canvas::new(canvas.size, appearance_with(Theme::Ascii, ColourDepth::Full))),
        None
    );
}

#[test]
fn a_small_card_keeps_its_sentences_and_keys_and_loses_its_details() {
    let card = Card {
        title: "RESULT".to_owned(),
        tone: Tone::Gold,
        lines: vec![
            CardLine::Number(Note::new("48", Tone::Gold)),
            CardLine::Detail(Note::new("a detail", Tone::Dim)),
            CardLine::Gap,
            CardLine::Text(Note::new("Again?", Tone::Strong)),
            CardLine::Keys(legend(&[("y", "yes")])),
        ],
    };
    let canvas = draw(12, 5, |canvas| {
        card.draw(canvas, canvas.area());
    });
    assert_eq!(
        lines_on(&canvas),
        ["╭─ RESULT ─╮", "│    48    │", "│  Again?  │", "│  y yes   │", "╰──────────╯"]
    );
}

fn chart_of(values: &[f64], min_range: f64) -> Vec<String> {
    let chart = Chart {
        lines: Vec::new(),
        points: (0..).zip(values).map(|(x, &y)| ChartPoint { x: f64::from(x), y }).collect(),
        markers: Vec::new(),
        unit: 1.0,
        can_start_at_half_step: false,
        min_range,
        format_value: &|value| format!("{value}"),
        end_labels: ["first".to_owned(), "last".to_owned()],
        caption: None,
    };
    lines_on(&draw(20, 6, |canvas| chart.draw(canvas, canvas.area())))
}

#[test]
fn a_chart_has_round_labels_and_puts_each_point_beside_its_value() {
    let expected = ["40 ┤               •", "   │", "20 ┤        •", "   │", " 0 ┤•", "    first       last"];
    assert_eq!(chart_of(&[1.0, 20.0, 39.0], 1.0), expected);
}

#[test]
fn a_small_difference_looks_small_on_a_chart() {
    let lines = chart_of(&[69.0, 70.0], 20.0);
    assert_eq!(lines[0], "70 ┤•              •");
}
