use super::*;
use crate::game::mode::*;
use crate::game::rules::{CLASSIC, MODERN};
use Action::*;

fn game(rules: &'static Rules, mode: &'static Mode, queue: &str, rows: &[&str]) -> Player {
    Player::new(&Setup { mode, ..custom_setup(rules, queue, rows) })
}

#[test]
fn a_goal_of_lines_is_won_at_the_lock_and_a_sprint_keeps_its_speed() {
    for (mode, lines, level) in [(&SPRINT, 40, 1), (&DAILY, 40, 1), (&MARATHON, 150, 16)] {
        let mut game = game(&CLASSIC, mode, "O", &["XXXX..XXXX"]);
        game.game.lines = lines - 1;
        game.run_ticks(7).tap([HardDrop]).run_ticks(30);
        assert_eq!(
            (game.phase, game.ticks, game.level(), game.board_text().len()),
            (Phase::Won, 7, level, 1)
        );
    }
}

#[test]
fn ultra_is_won_after_two_minutes() {
    let mut game = game(&MODERN, &ULTRA, "", &[]);
    assert!(!game.run_ticks(11_999).is_over());
    assert_eq!((game.run_ticks(9).phase, game.ticks), (Phase::Won, 12_000));
}

#[test]
fn dig_shows_at_most_ten_of_eighteen_rows_and_counts_only_those() {
    let mut game = game(&MODERN, &DIG, &"I".repeat(18), &[]);
    for left in (1..=18).rev() {
        let garbage: Vec<String> = game.board_text().into_iter().filter(|row| row.contains('X')).collect();
        assert_eq!((garbage.len() as u32, game.remaining_to_goal()), (left.min(10), Some(left)));
        assert!(garbage.windows(2).all(|pair| pair[0] != pair[1]));
        game.game.board = Board::new(&game.board.stack()[game.board_text().len() - garbage.len()..]);
        game.tap([RotateCw, ToLeftWall]).tap(vec![Right; garbage[0].find('.').unwrap()]).tap([HardDrop]);
    }
    assert_eq!(game.phase, Phase::Won);
}

#[test]
fn practice_has_no_gravity_and_no_end() {
    for rules in Rules::ALL {
        let mut game = game(rules, &PRACTICE, "", &[]);
        assert_eq!(game.piece(), game.run_ticks(3000).piece());
        for _ in 0..120 {
            game.tap([HardDrop]).press(SoftDrop).run_ticks(45).release(SoftDrop).run_ticks(40);
        }
        assert!(!game.is_over() && game.pieces_locked >= 100, "{}", rules.name);
    }
}
