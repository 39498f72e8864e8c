use super::draft::Draft;
use super::pasting::paste_into;
use super::trail::Trail;
use crate::fumen::export_position;
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::tests::{rows_of, setup};
use crate::game::{Block, Board, Kind, Point, Setup};
use crate::terminal::Pasted;

fn letters(draft: &Draft) -> String {
    Kind::letters(&draft.position().queue)
}

#[test]
fn a_mirror_swaps_the_pieces_that_have_a_hand_and_a_second_one_undoes_it() {
    let mut draft = Draft::new(Setup { hold: Some(Kind::J), ..setup(&MODERN, "IOTSZJL", &["SZJLIOTX.."]) });
    draft.type_letter('s');
    draft.mirror();
    assert_eq!((letters(&draft).as_str(), draft.hold), ("ZOTZSLJ", Some(Kind::L)));
    assert_eq!(draft.position().rows, rows_of(&["..XTOIJLSZ"]));
    draft.untype();
    draft.mirror();
    assert!(!draft.has_changed());
}

#[test]
fn the_hold_goes_through_every_piece_and_none_but_only_under_rules_that_have_one() {
    let mut draft = Draft::new(setup(&MODERN, "T", &[]));
    for expected in Kind::ALL.map(Some).into_iter().chain([None]) {
        draft.hold_next_kind();
        assert_eq!(draft.position().hold, expected);
    }
    let mut draft = Draft::new(setup(&CLASSIC, "T", &[]));
    draft.hold_next_kind();
    assert!(!draft.has_changed());
}

#[test]
fn a_row_is_filled_in_a_colour_around_its_gap() {
    let mut draft = Draft::new(setup(&MODERN, "T", &["XXX......."]));
    draft.fill_row(Point::new(1, 19), Some(Block::of(Kind::S)));
    assert_eq!(draft.board.to_text(), ["S.SSSSSSSS"]);
}

#[test]
fn a_trail_has_no_gaps_and_stays_in_the_field() {
    let (mut board, mut trail) =
        (Board::new(&[]), Trail { block: Some(Block::GREY), end: Point::new(0, 17) });
    for end in [Point::new(2, 19), Point::new(65_000, 19), Point::new(65_000, -65_000), Point::new(5, -1)] {
        trail.extend_to(end, &mut board);
    }
    assert_eq!(board.to_text(), ["X.........", ".X........", "..XXXXXXXX"]);
}

/// A board with `#Q=[L](S)IJ`.
const QUIZ: &str = "v115@RhQ4Iei0AeD8BtJeAgWXAFLDmClcJSAVzbSAVG88A4?c88A5dfBA";

fn paste(draft: &mut Draft, text: &str) -> Result<String, String> {
    paste_into(draft, Pasted::Text(text.to_owned()))
}

#[test]
fn a_paste_brings_the_pieces_that_its_page_has_and_leaves_the_others() {
    let mut draft = Draft::new(setup(&MODERN, "OOOOOO", &[]));
    draft.type_letter('t');
    for (fumen, rows, queue) in [
        (QUIZ, 2, "SIJ"),
        ("see https://example.org/?v115@vhAAgH", 0, "SIJ"),
        ("v115@HhD8FeC8CeH8AeE8JeFLJvhBpoBAAA", 3, "T"),
    ] {
        paste(&mut draft, fumen).unwrap();
        assert_eq!(
            (draft.board.stack().len(), letters(&draft).as_str(), draft.hold),
            (rows, queue, Some(Kind::L))
        );
    }
}

#[test]
fn a_paste_keeps_to_the_rules_and_one_that_is_refused_changes_nothing() {
    let mut draft = Draft::new(setup(&CLASSIC, "O", &["X........."]));
    for (text, cause) in [
        ("hello", "no fumen"),
        ("v115@vhAAg", "cut short"),
        ("v115@ZeA8UhRQJ", "has 21 rows, and classic has 20"),
    ] {
        assert!(paste(&mut draft, text).unwrap_err().contains(cause) && !draft.has_changed(), "{text}");
    }
    assert!(paste(&mut draft, QUIZ).unwrap().contains("hold is left out") && draft.hold.is_none());
}

#[test]
fn a_copy_pastes_back_as_the_same_position() {
    for (hold, queue) in [(None, "T"), (Some(Kind::Z), "SIJLOTZZ"), (Some(Kind::I), "")] {
        let position = Setup { hold, ..setup(&MODERN, queue, &["IOTSZJLX..", "..........", "XXXXXXXXXX"]) };
        let mut draft = Draft::new(Setup { hold: Some(Kind::O), ..setup(&MODERN, "OOO", &["X........."]) });
        paste(&mut draft, &export_position(&position)).unwrap();
        assert_eq!(draft.position(), position);
    }
}
