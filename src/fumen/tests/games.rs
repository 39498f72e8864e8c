//! Tests of reading the pages of a fumen as the moves of a game.
//!
//! A page is drawn as its rows from the top, separated by spaces. Capital letters are its blocks, and small
//! letters are its piece in play.

use strum::VariantArray;

use super::rows_to_text;
use crate::fumen::game::read_pages;
use crate::fumen::read::RawPage;
use crate::fumen::{FumenGame, NotAGame, PieceSource};
use crate::game::board::row_from_text;
use crate::game::srs_location::{Orientation, SrsLocation};
use crate::game::{Board, HEIGHT, PieceKind, Point, Row, WIDTH};

fn page(drawing: &str) -> RawPage {
    let lines: Vec<&str> = drawing.split_whitespace().collect();
    let mut cells = Vec::new();
    let mut kind = None;
    for (y, line) in (HEIGHT - lines.len() as i32..).zip(&lines) {
        for (x, letter) in (0..).zip(line.chars()).filter(|(_, letter)| letter.is_lowercase()) {
            cells.push(Point::new(x, y));
            kind = PieceKind::from_letter(letter);
        }
    }
    let without_piece = |line: &&str| row_from_text(&line.replace(char::is_lowercase, ".")).unwrap();
    let rows: Vec<Row> = lines.iter().map(without_piece).collect();
    RawPage {
        rows: Board::new(&rows).stack().to_vec(),
        piece: kind.map(|kind| locate(kind, &cells)),
        locks_piece: true,
        new_comment: None,
    }
}

fn locate(kind: PieceKind, cells: &[Point]) -> SrsLocation {
    let at_centre = |cell: &Point| {
        let located = |&orientation| SrsLocation { kind, orientation, x: cell.x, y: HEIGHT - 1 - cell.y };
        Orientation::VARIANTS.iter().map(located).find(|location| location.sorted_cells() == cells)
    };
    cells.iter().find_map(at_centre).unwrap()
}

fn unlocked(drawing: &str) -> RawPage {
    RawPage { locks_piece: false, ..page(drawing) }
}

fn commented(drawing: &str, comment: &str) -> RawPage {
    RawPage { new_comment: Some(comment.to_owned()), ..page(drawing) }
}

fn try_read<const N: usize>(pages: [RawPage; N]) -> Result<FumenGame, NotAGame> {
    read_pages(pages.into_iter(), N)
}

fn read<const N: usize>(pages: [RawPage; N]) -> FumenGame {
    try_read(pages).unwrap()
}

fn refusal<const N: usize>(pages: [RawPage; N]) -> String {
    try_read(pages).err().unwrap().to_string()
}

/// Describes each move by its piece, and the column and the height of the first of its cells.
fn moves(game: &FumenGame) -> Vec<String> {
    let describe = |piece: SrsLocation| {
        let cell = piece.sorted_cells()[0];
        format!("{} {} {}", piece.kind, cell.x, HEIGHT - cell.y)
    };
    game.moves.iter().map(|shown| describe(shown.piece)).collect()
}

/// Describes the pieces of each move as a quiz does, with a `*` if hold may be used.
fn known_pieces(game: &FumenGame) -> Vec<String> {
    let mut descriptions = Vec::new();
    for position in game.moves.iter().map(|shown| &shown.position) {
        let hold = PieceKind::letters(position.hold.as_slice());
        let next = PieceKind::letters(&position.next);
        let mark = if position.allows_hold { "*" } else { "" };
        descriptions.push(format!("[{hold}]({}){next}{mark}", position.current));
    }
    descriptions
}

fn risen_rows(game: &FumenGame) -> Vec<u32> {
    game.moves.iter().map(|shown| shown.position.risen_rows).collect()
}

/// Returns the pages of an I, an L and an O, with this comment on the first.
fn three_moves(comment: &str) -> [RawPage; 3] {
    [commented("iiii......", comment), page("......l... IIIIlll..."), page("......L.oo IIIILLL.oo")]
}

#[test]
fn without_a_quiz_the_queue_is_the_order_of_play_and_hold_is_not_assumed() {
    let game = read(three_moves("My game"));
    assert_eq!(moves(&game), ["I 0 1", "L 6 2", "O 8 2"]);
    assert_eq!(known_pieces(&game), ["[](I)LO", "[](L)O", "[](O)"]);
    assert_eq!(game.piece_source, PieceSource::OrderOfPlay);
}

#[test]
fn a_quiz_gives_the_hold_and_the_queue() {
    let game = read(three_moves("#Q=[](O)ILTS"));
    assert_eq!(known_pieces(&game), ["[](O)ILTS*", "[O](L)TS*", "[O](T)S*"]);
    assert_eq!(game.piece_source, PieceSource::Quiz);
}

#[test]
fn hold_is_not_expected_of_a_player_who_follows_a_quiz_without_it() {
    assert_eq!(known_pieces(&read(three_moves("#Q=[](I)LOT"))), ["[](I)LOT", "[](L)OT", "[](O)T"]);
}

#[test]
fn the_order_of_play_takes_over_when_a_quiz_runs_out() {
    assert_eq!(known_pieces(&read(three_moves("#Q=[I](L)"))), ["[I](L)*", "[](L)", "[](O)"]);
}

#[test]
fn a_later_quiz_replaces_the_first_but_a_remark_does_not() {
    let [first, second, third] = three_moves("#Q=[](I)LO");
    let second = RawPage { new_comment: Some("#Q=[O](L)SZ".to_owned()), ..second };
    let third = RawPage { new_comment: Some("Now from hold".to_owned()), ..third };
    assert_eq!(known_pieces(&read([first, second, third])), ["[](I)LO*", "[O](L)SZ*", "[O](S)Z*"]);
}

#[test]
fn a_quiz_that_the_moves_do_not_follow_is_not_used() {
    let game = read(three_moves("#Q=[](I)SZLO"));
    assert_eq!(known_pieces(&game), ["[](I)LO", "[](L)O", "[](O)"]);
    assert_eq!(game.piece_source, PieceSource::QuizContradicted { page_number: 2 });
}

#[test]
fn drawn_pieces_are_moves_whatever_their_colours() {
    let game = read([
        commented("IIII......", "#Q=[](I)LOT"),
        page("......L... XXXXLLL..."),
        page("......X.XX XXXXXXX.XX"),
    ]);
    assert_eq!(moves(&game), ["I 0 1", "L 6 2", "O 8 2"]);
    assert_eq!(known_pieces(&game), ["[](I)LOT", "[](L)OT", "[](O)T"]);
}

#[test]
fn a_drawn_piece_is_found_whether_or_not_the_page_still_shows_its_lines() {
    let start = "XXXXXXX... XXXXXXXX.X";
    let shown_then_cleared = read([page(start), page("XXXXXXXTTT XXXXXXXXTX"), page(""), page("IIII......")]);
    assert_eq!(moves(&shown_then_cleared), ["T 7 2", "I 0 1"]);
    assert_eq!(shown_then_cleared.moves[0].lines, 2);

    let already_cleared = read([page("XXXXXXXX.."), page("........OO")]);
    assert_eq!(moves(&already_cleared), ["O 8 2"]);
}

#[test]
fn cleared_lines_may_stay_on_the_later_pages() {
    let game = read([
        unlocked("XXXXXX...."),
        unlocked("XXXXXXIIII"),
        unlocked("OO........ OO........ XXXXXXIIII"),
        page("OO........ OOiiii.... XXXXXXIIII"),
    ]);
    assert_eq!(moves(&game), ["I 6 1", "O 0 2", "I 2 1"]);
}

#[test]
fn pages_that_change_nothing_are_not_moves() {
    let game = read([
        commented("", "Title"),
        page("XXXXX....."),
        unlocked(".....iiii. .......... XXXXX....."),
        page("XXXXXiiii."),
        commented("XXXXXiiii.", "The same move again"),
        commented("XXXXXIIII.", "Only a comment"),
        page("oo........ oo........ XXXXXIIII."),
        page(""),
    ]);
    assert_eq!(moves(&game), ["I 5 1", "O 0 3"]);
    assert_eq!(rows_to_text(&game.moves[0].position.rows), ["XXXXX....."]);
}

#[test]
fn garbage_rises_between_moves_even_with_several_holes() {
    let game = read([
        page("iiii......"),
        page("IIII...... XXXX.XXXXX"),
        page("........oo IIII....oo XXXX.XXXXX X..XXXXXXX"),
        page("........OO IIIIIIIIOO XXXX.XXXXX X..XXXXXXX XXXXXXXXX."),
        page("iiii....OO XXXX.XXXXX X..XXXXXXX XXXXXXXXX."),
    ]);
    assert_eq!(moves(&game), ["I 0 1", "O 8 4", "I 4 3", "I 0 4"]);
    assert_eq!(risen_rows(&game), [0, 2, 0, 1]);
}

#[test]
fn a_piece_can_be_drawn_into_garbage_that_is_new_on_the_same_page() {
    let game = read([page("iiii......"), page("IIII....LL XXXXXXXXXL XXXXXXXXXL")]);
    assert_eq!(moves(&game), ["I 0 1", "L 8 3"]);
    assert_eq!(risen_rows(&game), [0, 2]);
    assert_eq!(game.moves[1].lines, 2);
}

/// Returns the drawing of a column of grey blocks at the left wall.
fn tower(height: usize) -> String {
    "X......... ".repeat(height)
}

#[test]
fn blocks_above_the_visible_rows_may_vanish() {
    let upright_i = "i......... ".repeat(4);
    let next_page = format!("{} X....iiii.", tower(19));
    let game = read([page(&(upright_i + &tower(18))), page(&next_page)]);
    assert_eq!(moves(&game), ["I 0 22", "I 5 1"]);
}

#[test]
fn blocks_that_come_back_into_the_field_after_a_clear_are_not_a_move() {
    let quad = "iXXXXXXXXX ".repeat(4) + &tower(19);
    let with_hidden_blocks = "OO........ OO........ ".to_owned() + &tower(19);
    let game = read([page(&quad), page(&with_hidden_blocks)]);
    assert_eq!(moves(&game), ["I 0 23"]);
}

#[test]
fn only_a_stack_that_has_reached_the_top_may_be_emptied() {
    let on_tower = |height| page(&format!("iiii...... {}", tower(height)));
    assert_eq!(moves(&read([on_tower(18), page("iiii......")])), ["I 0 19", "I 0 1"]);
    assert_eq!(
        refusal([on_tower(5), page("iiii......")]),
        "the fumen is not a game: on page 2, blocks of the previous page are missing, or have moved"
    );
}

#[test]
fn a_page_that_does_not_continue_the_game_is_named_with_the_cause() {
    let floor_i = page("iiii......").piece.unwrap();
    let with_piece = |piece| RawPage { piece: Some(piece), ..page("IIII......") };
    let cases = [
        (page("....oo.... ....oo.... IIII......"), "the O is in mid-air"),
        (page("....OO.... ....OO.... IIII......"), "the O is in mid-air"),
        (with_piece(floor_i), "the I overlaps other blocks"),
        (with_piece(SrsLocation { x: WIDTH - 1, ..floor_i }), "the I is partly outside the board"),
        (page("......L.OO IIIILLL.OO"), "2 pieces are added at once, so their order is unknown"),
        (page("IIII..XX.."), "the new blocks are neither a piece nor grey rows of garbage"),
        (page("......IIII"), "blocks of the previous page are missing, or have moved"),
        (
            commented("IIII......", "#Q=[IO](T)"),
            "the fumen's piece queue `#Q=[IO](T)` is not valid: only one piece can be held",
        ),
    ];
    for (third_page, cause) in cases {
        let message = refusal([page(""), page("iiii......"), third_page]);
        assert_eq!(message, format!("the fumen is not a game: on page 3, {cause}"));
    }
}

#[test]
fn a_single_board_is_not_a_game() {
    assert_eq!(refusal([page("IIII......")]), "the fumen is not a game: no move follows the board on page 1");
}
