//! Tests of the pace and the splits of a game, of the time that it lost, and of the sentence about that.

use std::ops::RangeInclusive;

use crate::coach::sample_games::{Script, review_with_misdrops};
use crate::coach::timing::GameTiming;
use crate::coach::{GameAnalysis, TimeLossCause};
use crate::game::Action;
use crate::replay::{self, Replay};
use crate::store::Weakness;

const PIECE_TICKS: u32 = 50;
/// These keys take an O to the left wall with three more presses than it needs.
const FOUR_TAPS: [&str; 4] = ["left"; 4];

fn analyse(replay: &Replay, misdrops: &[RangeInclusive<usize>]) -> GameAnalysis {
    GameAnalysis::with_best_run(replay, &review_with_misdrops(replay, misdrops), &[])
}

/// Returns the ticks lost to pauses, finesse faults, misdrops and spare pieces.
fn lost_ticks(analysis: &GameAnalysis) -> [u32; 4] {
    use TimeLossCause::{FinesseFaults, Misdrops, Pauses, SparePieces};
    [Pauses, FinesseFaults, Misdrops, SparePieces]
        .map(|cause| analysis.speed.as_ref().unwrap().losses.lost_ticks(cause))
}

fn steady(piece_count: usize) -> Script {
    Script::default().flat(piece_count, PIECE_TICKS)
}

#[test]
fn a_flawless_sprint_is_limited_by_its_pace() {
    let analysis = analyse(&steady(20).to_sprint(), &[]);
    assert_eq!(lost_ticks(&analysis), [0; 4]);
    assert_eq!(analysis.summary, "You wasted almost no time, so what limits you is your pace of 2.00 PPS.");
}

#[test]
fn a_pause_costs_its_excess_over_the_usual_wait() {
    let analysis = analyse(&steady(5).wait(300).flat(15, PIECE_TICKS).to_sprint(), &[]);
    assert_eq!(lost_ticks(&analysis), [300, 0, 0, 0]);
    assert_eq!(analysis.summary, "A pause at piece 6 cost the most time: 3.0 s, or 23% of the game.");
}

#[test]
fn a_short_stop_is_a_pause_only_for_a_fast_player() {
    let pauses_at = |piece_ticks: u32| {
        let script = Script::default().flat(5, piece_ticks).wait(30).flat(15, piece_ticks);
        GameTiming::measure(&script.to_sprint()).pauses
    };
    assert_eq!(pauses_at(15), [5]);
    assert!(pauses_at(PIECE_TICKS).is_empty());
}

#[test]
fn a_long_soft_drop_is_not_a_pause() {
    let script = Script::default().tower(3, 10).event("+down").wait(80).piece(&[], 5).event("-down");
    let timing = GameTiming::measure(&script.to_sprint());
    assert!(timing.pauses.is_empty());
    assert_eq!(timing.slow_pieces, [3]);
}

#[test]
fn each_extra_key_costs_the_usual_time_between_keys() {
    let script =
        (0..4).fold(Script::default(), |script, _| script.piece(&FOUR_TAPS, 65).flat(4, PIECE_TICKS));
    let analysis = analyse(&script.to_sprint(), &[]);
    assert_eq!(lost_ticks(&analysis), [0, 60, 0, 0]);
    assert_eq!(analysis.summary, "Your 12 finesse faults cost the most time: 0.6 s, or 5% of the game.");
}

#[test]
fn a_fault_has_the_keys_since_the_hold_and_shows_a_held_key_as_a_move_to_the_wall() {
    let script = Script::default().event("right").event("hold").event("+left").wait(100).event("-left");
    let timing = GameTiming::measure(&script.piece(&["right", "left"], 20).flat(1, 20).to_sprint());
    let fault = timing.pieces[0].fault.as_ref().unwrap();
    assert_eq!(fault.pressed, [Action::ToLeftWall, Action::Right, Action::Left]);
    assert_eq!(fault.shorter, [Action::ToLeftWall]);
    assert_eq!(timing.hold_count(), 1);
}

#[test]
fn a_misdrop_costs_only_the_time_by_which_its_repair_was_slower() {
    let replay = steady(5).flat(5, 80).flat(10, PIECE_TICKS).to_sprint();
    let analysis = analyse(&replay, &[4..=9]);
    assert_eq!(lost_ticks(&analysis), [0, 0, 150, 0]);
    assert_eq!(analysis.summary, "The misdrop at piece 5 cost the most time: 1.5 s, or 13% of the game.");
    let repair = &analysis.speed.as_ref().unwrap().losses.repairs[0];
    assert_eq!((repair.later_piece_count(), repair.ticks, repair.is_complete), (5, 400, true));

    // A second misdrop during the repair does not count its pieces again.
    assert_eq!(lost_ticks(&analyse(&replay, &[4..=8, 6..=9])), [0, 0, 150, 0]);
}

#[test]
fn time_during_a_repair_is_counted_once() {
    // The first pause is a reaction to the misdrop. The second and the extra keys have their own causes.
    let repair =
        steady(4).wait(200).flat(1, PIECE_TICKS).piece(&FOUR_TAPS, 65).flat(4, PIECE_TICKS).wait(100);
    let analysis = analyse(&repair.flat(10, PIECE_TICKS).to_sprint(), &[3..=11]);
    assert_eq!(lost_ticks(&analysis), [100, 15, 200, 0]);
    let pauses = &analysis.speed.as_ref().unwrap().losses.pauses;
    assert_eq!(pauses.iter().map(|pause| pause.after_misdrop).collect::<Vec<_>>(), [Some(3), None]);
}

#[test]
fn pieces_that_are_left_on_the_board_of_a_sprint_are_spare() {
    let spare_pieces = (0..5).fold(steady(19), |script, _| script.piece(&["leftmost"], PIECE_TICKS));
    let analysis = analyse(&spare_pieces.piece(&["rightmost"], PIECE_TICKS).to_sprint(), &[]);
    assert_eq!(lost_ticks(&analysis), [0, 0, 0, 250]);
    assert!(
        analysis.summary.starts_with("Placing 25 pieces where 20 are enough cost"),
        "{}",
        analysis.summary
    );
}

#[test]
fn the_rows_that_an_unrepaired_misdrop_spoils_count_towards_it() {
    // The first piece leaves a gap of one column at the wall, which the next layer covers for good.
    let first_layer = [&["leftmost", "right"][..], &["left"], &["right"], &["rightmost", "left"]];
    let script = first_layer.iter().fold(Script::default(), |script, keys| script.piece(keys, PIECE_TICKS));
    let script = script.piece(&["leftmost"], PIECE_TICKS).flat(30, PIECE_TICKS);
    let replay = script.to_replay("mode sprint\ngoal 2\n");
    let last_piece = replay.play_to_end().first_player().game.pieces_locked as usize - 1;
    let [_, _, blameless, all_spare] = lost_ticks(&analyse(&replay, &[]));
    let [_, _, misdrop, other_spare] = lost_ticks(&analyse(&replay, &[0..=last_piece]));
    assert_eq!(blameless, 0);
    assert_eq!(misdrop, 4 * PIECE_TICKS);
    assert_eq!(misdrop + other_spare, all_spare);
}

#[test]
fn splits_have_their_own_pace_and_the_time_of_the_best_run() {
    let replay = steady(5).flat(15, 25).to_sprint();
    let best_line_ticks = [200, 200, 400, 400, 600, 600, 800, 800];
    let analysis =
        GameAnalysis::with_best_run(&replay, &review_with_misdrops(&replay, &[]), &best_line_ticks);
    let speed = analysis.speed.unwrap();
    let splits: Vec<_> = (speed.splits.iter())
        .map(|split| {
            (split.lines, split.pieces_per_second, split.seconds_behind_best(replay.setup.rules).unwrap())
        })
        .collect();
    assert_eq!(splits, [(2, 2.0, 0.5), (4, 4.0, -0.25), (6, 4.0, -1.0), (8, 4.0, -1.75)]);
    assert!(speed.pace[0] < 2.5);
    assert_eq!(speed.pace[19], 4.0);
}

#[test]
fn a_game_for_points_is_summarised_by_its_mistake_unless_its_time_is_limited() {
    let script = steady(5).wait(300).flat(5, PIECE_TICKS);
    let endless = analyse(&script.to_replay(""), &[2..=2]);
    assert!(endless.summary.starts_with("Your only mistake was piece 3"), "{}", endless.summary);
    assert!(endless.speed.unwrap().splits.is_empty());
    assert!(analyse(&script.to_replay("mode ultra\n"), &[2..=2]).summary.starts_with("A pause at piece 6"));
}

#[test]
fn in_a_dig_race_the_pieces_of_a_repair_that_clear_no_garbage_are_lost_in_full() {
    let replay = Script::default().flat(6, PIECE_TICKS).to_replay("mode dig\ngoal 4\n");
    assert_eq!(lost_ticks(&analyse(&replay, &[1..=4])), [0, 0, 3 * PIECE_TICKS, 0]);
}

#[test]
fn a_repeated_mistake_is_named_only_if_it_cost_more_than_the_worst_single_one() {
    let replay = Script::default().tower(6, PIECE_TICKS).to_replay("");
    let flaw = super::first_verdict(
        replay::parse("modoki replay 1\nrules modern\nqueue OOOO\nrow ....X.....\nrow ....X.....\n")
            .unwrap()
            .setup,
        &[Action::HardDrop],
    )
    .flaw
    .unwrap();
    let summary_with_single_loss = |single_loss: i32| {
        let mut review = review_with_misdrops(&replay, &[0..=0, 2..=2, 4..=4]);
        for (piece, weakness) in [(0, Weakness::Height), (2, Weakness::Holes), (4, Weakness::Holes)] {
            review.verdicts[piece].flaw.insert(flaw.clone()).weakness = weakness;
        }
        review.incidents[0].loss = single_loss;
        GameAnalysis::with_best_run(&replay, &review, &[]).summary
    };
    assert_eq!(
        summary_with_single_loss(900),
        "Making holes cost the most: 2 mistakes, the worst at piece 3."
    );
    assert!(summary_with_single_loss(1100).starts_with("Your biggest mistake was piece 1:"));
}
