use super::*;
use crate::game::mode::*;
use crate::game::rules::{CLASSIC, MODERN};
use Action::*;

fn game(rules: &'static Rules, mode: &'static Mode, queue: &str, rows: &[&str]) -> Seat {
    Seat::new(&Setup { mode, ..setup(rules, queue, rows) })
}

#[test]
fn a_goal_of_lines_is_won_at_the_lock_and_a_sprint_keeps_its_speed() {
    for (mode, lines, level) in [(&SPRINT, 40, 1), (&DAILY, 40, 1), (&MARATHON, 150, 16)] {
        let mut game = game(&CLASSIC, mode, "O", &["XXXX..XXXX"]);
        game.game.lines = lines - 1;
        game.wait(7).play([Drop]).wait(30);
        assert_eq!((game.phase, game.ticks, game.level(), game.rows().len()), (Phase::Won, 7, level, 1));
    }
}

#[test]
fn ultra_is_won_after_two_minutes() {
    let mut game = game(&MODERN, &ULTRA, "", &[]);
    assert!(!game.wait(11_999).is_over());
    assert_eq!((game.wait(9).phase, game.ticks), (Phase::Won, 12_000));
}

#[test]
fn dig_shows_at_most_ten_of_eighteen_rows_and_counts_only_those() {
    let mut game = game(&MODERN, &DIG, &"I".repeat(18), &[]);
    for left in (1..=18).rev() {
        let garbage: Vec<String> = game.rows().into_iter().filter(|row| row.contains('X')).collect();
        assert_eq!((garbage.len() as u32, game.to_go()), (left.min(10), Some(left)));
        assert!(garbage.windows(2).all(|pair| pair[0] != pair[1]));
        game.game.board = Board::new(&game.board.stack()[game.rows().len() - garbage.len()..]);
        game.play([Cw, Leftmost]).play(vec![Right; garbage[0].find('.').unwrap()]).play([Drop]);
    }
    assert_eq!(game.phase, Phase::Won);
}

#[test]
fn practice_has_no_gravity_and_no_end() {
    for rules in Rules::ALL {
        let mut game = game(rules, &PRACTICE, "", &[]);
        assert_eq!(game.piece(), game.wait(3000).piece());
        for _ in 0..120 {
            game.play([Drop]).press(Down).wait(45).release(Down).wait(40);
        }
        assert!(!game.is_over() && game.pieces >= 100, "{}", rules.name);
    }
}
