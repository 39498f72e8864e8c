//! Tests of the statistics of a round of versus, and of the cause that is given for losing it.

use std::ops::RangeInclusive;

use super::review_replay;
use crate::coach::sample_games::{FLOOR, Script, review_with_misdrops, round_lost_to_spike};
use crate::coach::{DefeatCause, GameAnalysis, VersusRound};
use crate::game::imported::Step;
use crate::import;
use crate::replay::{self, Replay};
use crate::round::{Event, Side};

fn analyse(replay: &Replay, misdrops: &[RangeInclusive<usize>]) -> GameAnalysis {
    GameAnalysis::with_best_run(replay, &review_with_misdrops(replay, misdrops), &[])
}

/// Returns the rows of the spike, the other garbage, the misdrops and the high stack.
fn final_rows(analysis: &GameAnalysis) -> [u32; 4] {
    analysis.defeat.as_ref().unwrap().final_stack.as_ref().unwrap().parts().map(|(_, rows)| rows)
}

fn imported_round() -> Replay {
    let file = import::read(include_str!("../../../tests/data/import/match.ttrm")).unwrap();
    file.replay(0, Side::First).unwrap()
}

#[test]
fn a_spike_is_named_with_its_lines() {
    let analysis = analyse(&round_lost_to_spike(), &[]);
    assert_eq!(analysis.summary, "You lost to a spike of 22 lines at 0:06, with your stack at 2 rows.");
    assert_eq!(final_rows(&analysis), [22, 0, 0, 0]);
}

#[test]
fn a_faster_opponent_with_small_attacks_outpaces_the_player() {
    let opponent = Script::for_opponent().flat(150, 20);
    let analysis = analyse(&Script::default().flat(30, 100).against(opponent).to_bot_round(FLOOR), &[]);
    assert_eq!(analysis.defeat.unwrap().cause, DefeatCause::Outpaced);
    assert!(analysis.summary.contains("with 1.00 pieces per second to 4.96"), "{}", analysis.summary);
}

#[test]
fn garbage_that_builds_up_is_not_called_outpacing_if_the_player_kept_up() {
    let script = (0..7).fold(Script::default(), |script, _| script.wait(400).event("garbage 3").flat(1, 20));
    let analysis = analyse(&script.to_network_round(), &[]);
    assert_eq!(analysis.defeat.unwrap().cause, DefeatCause::UnclearedGarbage);
    assert!(analysis.summary.ends_with("rose, and you cleared 0 of them."), "{}", analysis.summary);
}

#[test]
fn a_tower_is_blamed_on_its_misdrops_or_else_on_its_height() {
    let replay = Script::default().tower(11, 50).to_bot_round("");
    let blameless = analyse(&replay, &[]);
    assert_eq!(blameless.summary, "You lost by stacking too high: you had built 22 of your last 22 rows.");

    let misdropped = analyse(&replay, &[3..=6, 7..=10, 0..=1]);
    assert!(
        misdropped.summary.starts_with("You lost to 2 misdrops, the worst at piece 4"),
        "{}",
        misdropped.summary
    );
    assert_eq!(final_rows(&misdropped), [0, 0, 16, 2]);
}

#[test]
fn a_small_misdrop_is_not_blamed_for_a_large_spike() {
    let analysis = analyse(&round_lost_to_spike(), &[1..=3]);
    assert!(matches!(analysis.defeat.unwrap().cause, DefeatCause::Spike(_)));
}

#[test]
fn a_round_that_was_lost_without_a_clear_mistake_gets_a_cause() {
    let replay = replay::parse(include_str!("../../../tests/data/lost-without-a-reason.replay")).unwrap();
    let analysis = GameAnalysis::with_best_run(&replay, &review_replay(&replay), &[]);
    assert!(analysis.summary.starts_with("You lost to a spike of 10 lines"), "{}", analysis.summary);
}

#[test]
fn giving_up_and_losing_the_connection_are_causes() {
    let start = || Script::default().flat(2, 100);
    let forfeit = analyse(&start().event("forfeit").to_network_round(), &[]);
    assert_eq!(forfeit.summary, "You lost by giving up at 0:02, with your stack at 2 rows.");

    let disconnection = analyse(&start().event("gone").to_network_round(), &[]);
    assert_eq!(disconnection.summary, "You were disconnected at 0:02, so the round has no winner.");

    let opponent_gone =
        analyse(&start().against(Script::for_opponent().wait(100).event("gone")).to_network_round(), &[]);
    assert!(opponent_gone.defeat.is_none());
    assert_eq!(
        opponent_gone.versus.unwrap().caveat().unwrap(),
        "Nothing is known about the game of Bo after 0:01."
    );
}

#[test]
fn an_imported_round_that_ends_with_a_low_stack_is_not_called_a_top_out() {
    let mut replay = imported_round();
    replay.events.retain(|event| event.tick < 100);
    let last_event = *replay.events.last().unwrap();
    for (side, step) in [(Side::First, Step::Lose), (Side::Second, Step::Win)] {
        replay.events.push(replay::TimedEvent { side, event: Event::Step(step), ..last_event });
    }
    assert_eq!(analyse(&replay, &[]).defeat.unwrap().cause, DefeatCause::EndedEarly);
}

#[test]
fn garbage_is_followed_from_its_arrival_until_it_is_cancelled_or_rises() {
    // The fifth piece empties the board, and its attack cancels the first three rows.
    let script = Script::default().flat(4, 50).event("garbage 3").flat(1, 50).event("garbage 4").flat(1, 50);
    let round = VersusRound::measure(&script.event("garbage 2").to_network_round()).unwrap();
    let player = &round[Side::First];
    let garbage =
        [player.garbage_received, player.garbage_cancelled, player.garbage_risen(), player.garbage_waiting];
    assert_eq!(garbage, [9, 3, 4, 2]);
    assert_eq!(player.boards.iter().map(|board| board.height).collect::<Vec<u32>>(), [2, 2, 2, 2, 0, 6]);
    assert_eq!(player.pieces_per_second(), 2.0);
    assert_eq!(player.attack_per_minute(), f64::from(player.attack) * 20.0);
}

#[test]
fn the_garbage_that_is_left_on_each_board_is_what_rose_and_was_not_cleared() {
    let bot_round = replay::parse(include_str!("../../../tests/data/lost-without-a-reason.replay")).unwrap();
    for replay in [bot_round, imported_round()] {
        let round = VersusRound::measure(&replay).unwrap();
        let end = replay.play_to_end();
        for side in Side::BOTH {
            let player = &round[side];
            let board = end[side].game.board_after_clear();
            let grey_rows =
                board.stack().iter().filter(|row| crate::game::board::is_garbage_row(row)).count();
            assert_eq!(player.garbage_risen() - player.garbage_cleared, grey_rows as u32);
        }
        assert!(Side::BOTH.iter().any(|&side| round[side].garbage_risen() > 0));
    }
}

#[test]
fn a_won_round_names_the_result_and_the_mistake() {
    let replay =
        Script::default().flat(3, 100).against(Script::for_opponent().tower(11, 30)).to_bot_round("");
    let analysis = analyse(&replay, &[1..=1]);
    assert!(analysis.defeat.is_none());
    assert!(
        analysis.summary.starts_with("You won with 0.0 APM to 0.0; your only mistake was piece 2"),
        "{}",
        analysis.summary
    );
}

#[test]
fn a_player_who_pressed_no_key_is_not_said_to_have_been_outpaced() {
    let opponent = Script::for_opponent().flat(15, 20);
    let replay = Script::default().against(opponent).until(6000).to_bot_round("");
    assert_eq!(analyse(&replay, &[]).summary, "You lost without pressing any key.");
}
