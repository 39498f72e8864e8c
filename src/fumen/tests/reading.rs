//! Tests of decoding fumens (strings that encode pages of boards), and of opening them as practice games.
//!
//! A fumen is a version prefix such as `v115@`, followed by base-64 digits ([`DIGITS`]). Each page has a
//! board, and may have a piece in play and a comment. `error_message` returns why a fumen cannot be opened.

use serde_json::{Value, json};

use super::{T_SPIN_FUMEN, decode_pages, error_message, rows_to_text};
use crate::fumen::encoding::DIGITS;
use crate::fumen::{FumenDocument, export, parse_practice_setup};
use crate::game::board::EMPTY_ROW;
use crate::game::rules::MODERN;
use crate::game::srs_location::SrsLocation;
use crate::game::tests::seeded_rng;
use crate::game::{Block, Game, HEIGHT, PieceKind, Setup};
use crate::replay::Replay;

/// Returns a piece's cells as the golden files (the expected results in `tests/golden`) give them: sorted, as
/// `[x, y]` with `y` upwards from the floor. A [`SrsLocation`] is a piece's kind, orientation and position.
fn cells_from_floor(piece: SrsLocation) -> [[i32; 2]; 4] {
    let mut cells = piece.sorted_cells().map(|cell| [cell.x, HEIGHT - 1 - cell.y]);
    cells.sort();
    cells
}

#[test]
fn fumens_from_another_encoder_decode_to_the_same_pages() {
    // Both files were made with the npm package tetris-fumen.
    let golden_files = [
        include_str!("../../../tests/golden/fumen.json"),
        include_str!("../../../tests/golden/fumen-unusual.json"),
    ];
    for file in golden_files {
        for case in serde_json::from_str::<Vec<Value>>(file).unwrap() {
            let pages = decode_pages(case["fumen"].as_str().unwrap());
            let expected_pages = case["pages"].as_array().unwrap();
            assert_eq!(pages.len(), expected_pages.len());
            for (page, expected) in pages.iter().zip(expected_pages) {
                assert_eq!(json!(rows_to_text(&page.rows)), expected["board"]);
                assert_eq!(json!(page.piece.map(cells_from_floor)), expected["piece"]["cells"]);
            }
        }
    }
}

#[test]
fn a_damaged_fumen_is_rejected_with_its_cause() {
    let without_last_digit = &T_SPIN_FUMEN[..T_SPIN_FUMEN.len() - 1];
    for (fumen, message_part) in [
        // The cells of this board have a number that stands for no kind of block.
        ("v115@vDAgH", "unknown colour"),
        ("v115@", "cut short"),
        ("v100@7eAA4G", "only v115 and v110"),
        ("v115@vh*", "`*`"),
        // The message names the damaged page, which is the last of three.
        (without_last_digit, "page 3"),
    ] {
        assert!(error_message(fumen).contains(message_part), "{fumen}");
    }
}

#[test]
fn a_corrupted_digit_never_causes_a_panic() {
    const SEED: u64 = 1;
    const ATTEMPTS: usize = 5000;
    let prefix_length = "v115@".len();
    let digit_count = T_SPIN_FUMEN.len() - prefix_length;
    let mut random = seeded_rng(SEED);
    let mut rejected = 0;
    for _ in 0..ATTEMPTS {
        let mut bytes = T_SPIN_FUMEN.as_bytes().to_vec();
        let new_digit = DIGITS[random.next_below(DIGITS.len())];
        bytes[prefix_length + random.next_below(digit_count)] = new_digit;
        if parse_practice_setup(str::from_utf8(&bytes).unwrap()).is_err() {
            rejected += 1;
        }
    }
    // The format has no checksum, so some changes just give another valid fumen.
    assert!((1000..ATTEMPTS).contains(&rejected), "{rejected} of {ATTEMPTS} were rejected");
}

#[test]
fn jumping_to_a_page_of_a_long_fumen_gives_the_same_as_decoding_in_order() {
    const PAGES_PER_GROUP: usize = 64;
    const GROUP_COUNT: usize = 40;
    const FIRST_POSITION_DIGIT_VALUE: usize = 10;
    let first_page_with_comment_x = "v115@vhAAgWBAYBAAA";
    // Each of these pages is three digits that place a T piece. The middle one chooses its position, which
    // changes on every second page.
    let t_placement = |page: usize| {
        let position_digit = char::from(DIGITS[FIRST_POSITION_DIGIT_VALUE + page / 2]);
        format!("1{position_digit}A")
    };
    let t_placements: String = (0..PAGES_PER_GROUP).map(t_placement).collect();
    // `vh/` says that the next 64 pages store no changes to the board. They store no comment either, so each
    // inherits the first page's.
    let group = format!("vh/{t_placements}");
    let fumen = first_page_with_comment_x.to_owned() + &group.repeat(GROUP_COUNT);

    let document = FumenDocument::parse(&fumen).unwrap();

    assert_eq!(document.page_count, 1 + GROUP_COUNT * PAGES_PER_GROUP);
    for (index, expected) in decode_pages(&fumen).into_iter().enumerate() {
        // A document saves its decoder's state every 1024 pages. These pages are at such a point, just after
        // one, between two, and just before one.
        if [0, 1, 500, 1023].contains(&(index % 1024)) {
            let page = document.page(index);
            assert_eq!(page.rows, expected.rows);
            assert_eq!(page.piece, expected.piece);
            assert_eq!(&*page.comment.text, "x");
        }
    }
    // An index past the end gives the last page.
    let last_page = document.page(document.page_count - 1);
    assert_eq!(document.page(usize::MAX).piece, last_page.piece);
}

#[test]
fn a_practice_game_starts_with_the_piece_of_the_first_page() {
    assert_eq!(*parse_practice_setup(T_SPIN_FUMEN).unwrap().queue, [PieceKind::T]);
}

/// The height of a stack that reaches the lower of the two rows in which pieces spawn.
const SPAWN_ROW_HEIGHT: usize = 21;

/// Returns a fumen with no piece, whose only block is in this column of the lower spawn row.
fn fumen_with_block_in_spawn_row(column: usize) -> String {
    let mut rows = vec![EMPTY_ROW; SPAWN_ROW_HEIGHT];
    rows[0][column] = Some(Block::GREY);
    // The game has no moves, so only its board is exported, and not its queue.
    let setup = Setup { rules: &MODERN, rows, queue: [PieceKind::O].into(), ..Setup::default() };
    export(&Replay::from(setup))
}

#[test]
fn a_tall_stack_is_not_emptied_by_the_first_piece_whatever_the_seed() {
    // Practice mode empties the board if a piece has no room to spawn. So if a random first piece might not
    // fit, opening the fumen puts one that does in the queue. Pieces spawn in columns 3 to 6, so with the
    // block in column 0 every piece fits and the queue stays empty.
    for column in [0, 3, 6] {
        let setup = parse_practice_setup(&fumen_with_block_in_spawn_row(column)).unwrap();
        assert_eq!(setup.queue.is_empty(), column == 0);
        for seed in 0..50 {
            let game = Game::new(&Setup { seed, ..setup.clone() });
            assert_eq!(game.board.stack().len(), SPAWN_ROW_HEIGHT);
        }
    }
}

#[test]
fn a_stack_that_leaves_the_first_piece_no_room_to_spawn_is_rejected() {
    // Every piece kind spawns with a cell in column 4.
    assert!(error_message(&fumen_with_block_in_spawn_row(4)).contains("no room for any piece"));
    // This page has a block in column 6 of the spawn row, and an I piece.
    assert!(error_message("v115@ZeA8UhRQJ").contains("no room for its first piece, I,"));
}
