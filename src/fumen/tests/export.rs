//! Tests of writing games and positions as fumens, the strings that encode pages of boards.
//!
//! `export` writes a game with a page for each piece. `export_position` writes one page, whose comment holds
//! the hold piece and the queue. `parse_practice_setup` reads a fumen's first page as the start of a game.
//!
//! Some games are given as the lines of a replay file, in which `row` adds a row to the initial board,
//! `queue` fixes the first pieces, and `0 drop` is a hard drop at the start of the game.

use super::{decode_pages, rows_to_text};
use crate::fumen::encoding::{PageAction, PageFlags};
use crate::fumen::field::Field;
use crate::fumen::{export, export_position, parse_practice_setup};
use crate::game::mode::{DIG, ENDLESS, PRACTICE};
use crate::game::srs_location::SrsLocation;
use crate::game::tests::random_setup;
use crate::game::{PieceKind, Setup};
use crate::replay::Replay;
use crate::replay::tests::{parse_lines, random_recording, rules_and_seeds};

/// The `y` of a fumen's top row in the game's coordinates, which count down from the top visible row.
const TOP_FUMEN_ROW: i32 = -3;

/// Exports the game with these replay lines, and returns the board of each page as text.
fn exported_boards(replay_lines: &str) -> Vec<Vec<String>> {
    let fumen = export(&parse_lines(replay_lines));
    decode_pages(&fumen).iter().map(|page| rows_to_text(&page.rows)).collect()
}

#[test]
fn a_board_is_written_exactly_as_another_encoder_writes_it() {
    // These were made with the npm package tetris-fumen.
    for fumen in ["v115@vhAAgH", "v115@HhD8FeC8CeH8AeE8JeAgH"] {
        assert_eq!(export(&Replay::from(parse_practice_setup(fumen).unwrap())), fumen);
    }
}

#[test]
fn a_position_with_hold_and_queue_is_written_exactly_as_another_encoder_writes_it() {
    // These were made with the npm package tetris-fumen. The second has no pieces, and so no comment.
    for fumen in ["v115@RhQ4Iei0AeD8BtJeAgWXAFLDmClcJSAVzbSAVG88A4c88A5dfBA", "v115@vhAAgH"] {
        assert_eq!(export_position(&parse_practice_setup(fumen).unwrap()), fumen);
    }
}

#[test]
fn an_exported_game_has_a_page_for_each_piece_and_ends_on_the_final_board() {
    const SEEDS_PER_RULE_SET: u64 = 30;
    // Each step is either a tick or a random key.
    const RANDOM_STEPS_PER_GAME: usize = 4000;
    for (rules, seed) in rules_and_seeds(SEEDS_PER_RULE_SET) {
        let setup = match seed % 3 {
            // Dig mode adds garbage rows of its own, so it needs none from the setup.
            0 => Setup { mode: &DIG, rows: Vec::new(), ..random_setup(rules, seed) },
            1 => Setup { mode: &ENDLESS, ..random_setup(rules, seed) },
            _ => Setup { mode: &PRACTICE, ..random_setup(rules, seed) },
        };
        let replay = random_recording(setup, RANDOM_STEPS_PER_GAME).replay;
        let final_game = replay.play_to_end().first_player().game.clone();

        let pages = decode_pages(&export(&replay));

        let last_page = pages.last().unwrap();
        let piece_count = final_game.pieces_locked as usize;
        // An extra page without a piece shows the final board if no piece has locked, or if that board is not
        // just the result of locking the last piece, for example because garbage has risen since.
        let has_extra_board_page = pages.len() == piece_count + 1 && last_page.piece.is_none();
        assert!(pages.len() == piece_count || has_extra_board_page);

        for (page, played_move) in pages.iter().zip(replay.played_pieces()) {
            // Practice mode empties the board during a move if a piece from hold has no room.
            let was_board_emptied = final_game.mode.is_practice && page.rows.is_empty();
            assert!(
                was_board_emptied || rows_to_text(&page.rows) == played_move.game_before.stack_rows_as_text()
            );

            // The cells are sorted from the top. A piece that sticks out of the fumen is left out.
            // `SrsLocation` is how a page stores its piece: a kind, an orientation and a position.
            let locked_cells = played_move.locked_piece.piece.sorted_cells();
            let fits_in_fumen = locked_cells[0].y >= TOP_FUMEN_ROW;
            assert_eq!(page.piece.map(SrsLocation::sorted_cells), fits_in_fumen.then_some(locked_cells));
        }

        // A `Field` is a fumen's form of a board. An action without flags locks its piece and clears lines.
        let lock_last_piece = PageAction { piece: last_page.piece, flags: PageFlags::default() };
        let final_field = Field::from_rows(&last_page.rows).after_action(lock_last_piece);
        // Converting to a practice setup is a way to get the board with any line clear in progress completed.
        let unused_seed = 0;
        let final_rows = final_game.to_practice_setup(unused_seed).rows;
        assert_eq!(final_field, Field::from_rows(&final_rows), "{} {seed}", rules.name);
    }
}

#[test]
fn cells_that_the_game_loses_above_its_top_are_not_on_the_last_page() {
    // Under the `space` rules, a cell that locks above the 20 rows of the board disappears.
    let tower_height = 19;
    let tower = "row ...XXXX...\n".repeat(tower_height);
    let boards = exported_boards(&format!("rules space\nqueue T\n{tower}0 drop"));
    // The first page has the T. The second is added to show that its top cell has gone.
    assert_eq!(boards.len(), 2);
    assert_eq!(boards[1].len(), 20);
    assert_eq!(boards[1][0], "...TTT....");
}

#[test]
fn a_page_shows_the_empty_board_if_a_hold_emptied_it() {
    // The tower reaches one row above the visible board, where pieces spawn. The T has room beside it but the
    // I has not. Practice mode then empties the board instead of ending the game.
    let tower_height = 21;
    let tower = "row ......X...\n".repeat(tower_height);
    let boards = exported_boards(&format!("rules modern\nmode practice\nqueue TI\n{tower}0 hold\n0 drop"));
    assert_eq!(boards, [Vec::<String>::new()]);
}

#[test]
fn a_full_row_that_no_piece_has_cleared_is_exported_with_the_no_lock_flag() {
    // The flag keeps a viewer from clearing the row. Without it, the last three digits would be `AgH`.
    assert_eq!(export(&parse_lines("row XXXXXXXXXX")), "v115@bhJ8JeAgl");
}

#[test]
fn a_queue_that_is_too_long_for_a_comment_is_cut_to_4000_pieces() {
    let setup =
        Setup { hold: Some(PieceKind::I), queue: vec![PieceKind::T; 5000].into(), ..Setup::default() };
    let imported = parse_practice_setup(&export_position(&setup)).unwrap();
    assert_eq!(imported.hold, setup.hold);
    // A comment holds at most 4,095 characters, some of which go to the brackets around the pieces.
    assert_eq!(*imported.queue, setup.queue[..4000]);
}
