use super::*;
use crate::game::rules::SPACE;
use Action::*;

#[test]
fn a_piece_starts_with_its_lowest_cells_in_row_zero() {
    assert_eq!(start_game(&SPACE, "T", &[]).piece_cells(), [(4, -1), (3, 0), (4, 0), (5, 0)]);
    assert_eq!(start_game(&SPACE, "I", &[]).piece_cells(), [(3, 0), (4, 0), (5, 0), (6, 0)]);
}

#[test]
fn a_turn_turns_the_whole_box_and_only_clockwise() {
    let mut game = start_game(&SPACE, "T", &[]);
    assert_eq!(game.tap([RotateCw]).piece_cells(), [(4, -2), (4, -1), (5, -1), (4, 0)]);
    assert_eq!(game.tap([RotateCw, RotateCcw]).piece_cells(), [(4, -1), (5, -1), (6, -1), (5, 0)]);
}

#[test]
fn colours_turn_with_their_cells_and_stay_when_rows_close() {
    let mut game = start_game(&SPACE, "O", &["XXXX..XXXX"]);
    let [top_left, _, bottom_left, _] = game.piece().unwrap().sprite.colours;
    assert_ne!(top_left, bottom_left);
    game.tap([RotateCw, HardDrop]).run_ticks(20);
    assert_eq!(
        [4, 5].map(|x| game.board.block_at(Point::new(x, 19)).unwrap().colour),
        [bottom_left, top_left]
    );
}
