//! Tests of the board editor's changes to a position, made without a screen.
//!
//! A position is a [`Setup`], and a [`Draft`] is one that is being edited. `custom_setup(rules, queue, rows)`
//! builds a position from the letters of its queue and the bottom rows of its board. In a row, `.` is an
//! empty cell, `X` a grey block, and a piece's letter a block of that piece. [`CLASSIC`] is this program's
//! default rule set. Unlike [`MODERN`], it has no hold and no hidden rows above the 20 visible ones.
//!
//! A *fumen* is the text format in which players exchange boards, one to a page. A *quiz* is a page's comment
//! that gives the hold and the queue.

use super::brush_stroke::BrushStroke;
use super::draft::Draft;
use super::paste::{PasteError, paste_fumen};
use crate::fumen::export_position;
use crate::game::rules::{CLASSIC, MODERN};
use crate::game::tests::{custom_setup, parse_rows};
use crate::game::{Block, Board, HEIGHT, PieceKind, Point, Setup};
use crate::terminal::Paste;

const BOTTOM_ROW: i32 = HEIGHT - 1;

/// A board of two rows, with a quiz that has L in hold and the queue SIJ.
const FUMEN_WITH_QUIZ: &str = "v115@RhQ4Iei0AeD8BtJeAgWXAFLDmClcJSAVzbSAVG88A4?c88A5dfBA";
/// A link to an empty board that has no piece and no quiz.
const LINK_TO_EMPTY_FUMEN: &str = "see https://example.org/?v115@vhAAgH";
/// A fumen whose first page has three rows and a T piece, but no quiz.
const FUMEN_WITH_T_PIECE: &str = "v115@HhD8FeC8CeH8AeE8JeFLJvhBpoBAAA";
const TRUNCATED_FUMEN: &str = "v115@vhAAg";
const FUMEN_WITH_21_ROWS: &str = "v115@ZeA8UhRQJ";

fn queue_letters(draft: &Draft) -> String {
    PieceKind::letters(&draft.position().queue)
}

fn paste(draft: &mut Draft, text: &str) -> Result<String, PasteError> {
    paste_fumen(draft, Paste::Text(text.to_owned()))
}

#[test]
fn mirroring_swaps_s_with_z_and_j_with_l_and_mirroring_again_undoes_it() {
    let mut draft =
        Draft::new(Setup { hold: Some(PieceKind::J), ..custom_setup(&MODERN, "IOTSZJL", &["SZJLIOTX.."]) });
    // The typed S replaces the I at the front of the queue.
    draft.type_piece('s');

    draft.mirror();
    assert_eq!(queue_letters(&draft), "ZOTZSLJ");
    assert_eq!(draft.hold, Some(PieceKind::L));
    assert_eq!(draft.position().rows, parse_rows(&["..XTOIJLSZ"]));

    // This brings the I back.
    draft.remove_last_typed_piece();
    draft.mirror();
    assert!(!draft.has_changed());
}

#[test]
fn the_held_piece_cycles_through_every_kind_and_then_back_to_none() {
    let mut draft = Draft::new(custom_setup(&MODERN, "T", &[]));
    for kind in PieceKind::ALL {
        draft.cycle_held_piece();
        assert_eq!(draft.position().hold, Some(kind));
    }
    draft.cycle_held_piece();
    assert_eq!(draft.position().hold, None);
}

#[test]
fn no_piece_can_be_put_in_hold_under_rules_without_hold() {
    let mut draft = Draft::new(custom_setup(&CLASSIC, "T", &[]));
    draft.cycle_held_piece();
    assert!(!draft.has_changed());
}

#[test]
fn filling_a_row_paints_every_cell_but_the_gap() {
    let mut draft = Draft::new(custom_setup(&MODERN, "T", &["XXX......."]));
    draft.fill_row_except(Point::new(1, BOTTOM_ROW), Block::from_kind(PieceKind::S));
    assert_eq!(draft.board.to_text_rows(), ["S.SSSSSSSS"]);
}

#[test]
fn a_brush_stroke_has_no_gaps_and_paints_nothing_off_the_board() {
    // This is near the greatest coordinate that a terminal can report.
    const FAR: i32 = 65_000;
    let mut board = Board::new(&[]);
    let mut stroke = BrushStroke::new(Point::new(0, BOTTOM_ROW - 2), Some(Block::GREY));

    // The mouse goes diagonally to the floor and along it through the right wall. It then goes far up, and
    // comes back to a hidden row above the board.
    stroke.extend_to(Point::new(2, BOTTOM_ROW), &mut board);
    stroke.extend_to(Point::new(FAR, BOTTOM_ROW), &mut board);
    stroke.extend_to(Point::new(FAR, -FAR), &mut board);
    stroke.extend_to(Point::new(5, -1), &mut board);

    assert_eq!(board.to_text_rows(), ["X.........", ".X........", "..XXXXXXXX"]);
}

#[test]
fn a_paste_replaces_the_hold_and_the_queue_only_if_its_page_gives_them() {
    let mut draft = Draft::new(custom_setup(&MODERN, "OOOOOO", &[]));
    draft.type_piece('t');

    // The fumens are pasted one after another into the same draft. Only the first sets the held piece. The
    // last has no quiz, so its T becomes the whole queue.
    let pastes = [(FUMEN_WITH_QUIZ, 2, "SIJ"), (LINK_TO_EMPTY_FUMEN, 0, "SIJ"), (FUMEN_WITH_T_PIECE, 3, "T")];
    for (text, stack_height_after, queue_after) in pastes {
        paste(&mut draft, text).unwrap();
        assert_eq!(draft.board.stack().len(), stack_height_after, "{text}");
        assert_eq!(queue_letters(&draft), queue_after, "{text}");
        assert_eq!(draft.hold, Some(PieceKind::L), "{text}");
    }
}

#[test]
fn a_paste_that_fails_says_why_and_changes_nothing() {
    let mut draft = Draft::new(custom_setup(&CLASSIC, "O", &["X........."]));
    let texts_and_reasons = [
        ("hello", "no fumen"),
        (TRUNCATED_FUMEN, "cut short"),
        (FUMEN_WITH_21_ROWS, "has 21 rows, and classic has 20"),
    ];
    for (text, reason) in texts_and_reasons {
        let error = paste(&mut draft, text).unwrap_err();
        assert!(error.to_string().contains(reason), "{text}: {error}");
        assert!(!draft.has_changed(), "{text}");
    }
}

#[test]
fn a_paste_leaves_out_the_held_piece_under_rules_without_hold() {
    let mut draft = Draft::new(custom_setup(&CLASSIC, "O", &["X........."]));
    let message = paste(&mut draft, FUMEN_WITH_QUIZ).unwrap();
    assert!(message.contains("hold is left out"), "{message}");
    assert_eq!(draft.hold, None);
}

#[test]
fn a_copied_position_pastes_back_unchanged() {
    for (hold, queue) in [(None, "T"), (Some(PieceKind::Z), "SIJLOTZZ"), (Some(PieceKind::I), "")] {
        let copied =
            Setup { hold, ..custom_setup(&MODERN, queue, &["IOTSZJLX..", "..........", "XXXXXXXXXX"]) };
        let mut draft =
            Draft::new(Setup { hold: Some(PieceKind::O), ..custom_setup(&MODERN, "OOO", &["X........."]) });
        let copied_fumen = export_position(&copied);
        paste(&mut draft, &copied_fumen).unwrap();
        assert_eq!(draft.position(), copied);
    }
}
