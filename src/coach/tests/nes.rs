//! Tests of hints and reviews under the NES rules, where the timing of the keys limits what a piece can
//! reach.
//!
//! The NES reads its keys once per frame, and one game tick is one frame. A held left or right key builds up
//! a *charge* and then repeats (*DAS*, delayed auto shift). The charge carries over to the next piece if the
//! key stays down, while a fresh press starts from nothing. At level 19 a piece falls a row every two frames,
//! so this often decides whether it can reach a wall.
//!
//! `custom_setup(rules, queue, rows)` starts a game with the given pieces on a board that is drawn top row
//! first. A *quad* is a clear of four lines, and the *well* is the column that is kept empty for it. A *key
//! to hold* is the left or right key that keeps the charge for the next piece. The *turning point* of a lost
//! game is the mistake that a review blames most. A *review* is the coach's grading of each move of a game.
//!
//! A player's *habits* are their speed and their way of using the keys, as measured from the nearby pieces of
//! the game. They limit the placements that the player can reach.
//!
//! A [`Recording`] is a game in progress together with its replay, and `hint_at_end` asks for a hint for its
//! current piece. The `x` and `y` of a [`Placement`] are the piece's leftmost column and its lowest row, both
//! counted from 0 at the bottom left.

use super::{hint_at_end, review_replay};
use crate::coach::habits::PlayerHabits;
use crate::coach::lookahead::LookaheadSearch;
use crate::coach::{GameAnalysis, Hint, HintRequester, hint};
use crate::engine::tests::play_nes_with_das;
use crate::engine::{InputContext, InputSequence, InputStyle, Placement, ShapeTable};
use crate::game::Action::{self, Left, Right};
use crate::game::rules::NES;
use crate::game::tests::{custom_setup, parse_rows};
use crate::game::{Board, Input, Setup, Spin};
use crate::replay::{Playback, Recording};
use crate::round::{Event, Player, Side};
use crate::store::median;

const ROW_WITH_WELL: &str = "XXXXXXXXX.";
/// The orientation of an I piece that stands upright.
const UPRIGHT: u8 = 1;
/// A level at which a piece falls a row every two frames.
const FAST_LEVEL: u32 = 19;

fn start_nes_game(level: u32, queue: &str, rows: &[&str]) -> Recording {
    Recording::new(Setup { level, ..custom_setup(&NES, queue, rows) })
}

fn send_input(recording: &mut Recording, input: Input) {
    recording.apply(Side::First, Event::Key(input));
}

/// The walls at which a hint offers to place an upright I.
#[derive(Debug, PartialEq)]
struct WallsOffered {
    left: bool,
    right: bool,
}

/// Plays four O pieces at level 19, from which the coach measures the player's habits. Then replaces the
/// board with a stack of six rows, and asks for the placements of an I over it.
///
/// Each O gets the same `inputs`, which are pairs of a frame since its spawn and an input.
fn walls_offered_after(inputs: &[(u32, Input)]) -> WallsOffered {
    let mut recording = start_nes_game(FAST_LEVEL, "OOOOI", &[]);
    for piece in 0..4 {
        let has_next_piece_spawned = |recording: &Recording| {
            recording.game().pieces_locked > piece && recording.game().piece().is_some()
        };
        let mut frame = 0;
        while !has_next_piece_spawned(&recording) {
            for &(input_frame, input) in inputs {
                if input_frame == frame {
                    send_input(&mut recording, input);
                }
            }
            recording.tick();
            frame += 1;
        }
    }

    let mut player = recording.round.first_player().clone();
    player.game.board = Board::new(&parse_rows(&[ROW_WITH_WELL; 6]));
    let never_stop = || false;
    // A hint for the command line never uses hold, so every suggestion places the falling piece.
    let offered =
        hint(&recording.replay, &player, HintRequester::CommandLine, &never_stop).unwrap().suggestions;
    let offers_upright_in = |column: u8| {
        let mut placements = offered.iter().map(|advice| advice.recommended_placement());
        placements.any(|placement| placement.orientation == UPRIGHT && placement.x == column)
    };
    WallsOffered { left: offers_upright_in(0), right: offers_upright_in(9) }
}

#[test]
fn a_hint_offers_a_wall_to_a_das_player_only_if_their_key_is_already_charged() {
    assert_eq!(walls_offered_after(&[]), WallsOffered { left: false, right: false });
    let holding_left = [(0, Input::Press(Left))];
    assert_eq!(walls_offered_after(&holding_left), WallsOffered { left: true, right: false });
}

#[test]
fn a_hint_offers_the_walls_that_the_players_own_tapping_speed_reaches() {
    let three_taps = |gap_frames: u32| [0, gap_frames, 2 * gap_frames].map(|frame| (frame, Input::Tap(Left)));
    let slow_gap_frames = 7;
    let fast_gap_frames = 4;
    // The taps on the O pieces only set the player's tapping speed.
    // An upright I needs four taps to reach the right wall, and five to reach the left.
    assert_eq!(walls_offered_after(&three_taps(slow_gap_frames)), WallsOffered { left: false, right: true });
    assert_eq!(walls_offered_after(&three_taps(fast_gap_frames)), WallsOffered { left: true, right: true });
}

/// Returns a board on which an O belongs at the left wall, and the I after it in the well on the right.
fn o_at_left_wall_rows() -> Vec<&'static str> {
    [&["..XXXXXXX."; 2][..], &[ROW_WITH_WELL; 4]].concat()
}

/// Returns the key that `hint` says to hold for the next piece, once this one has been played by `inputs`.
fn key_to_hold_after_inputs(hint: &Hint, inputs: &InputSequence) -> Option<Action> {
    hint.key_to_hold_after(inputs.placement, inputs.das_charge)
}

/// Asks for a hint, and returns the key that it says to hold for the next piece if it is followed exactly.
fn key_to_hold_after_following_hint(recording: &Recording, requester: HintRequester) -> Option<Action> {
    let hint = hint_at_end(recording, requester).unwrap();
    key_to_hold_after_inputs(&hint, &hint.suggestions[0].inputs)
}

#[test]
fn a_hint_names_the_key_that_keeps_the_charge_for_the_next_piece() {
    let recording = start_nes_game(FAST_LEVEL, "OI", &o_at_left_wall_rows());
    assert_eq!(key_to_hold_after_following_hint(&recording, HintRequester::Player), Some(Right));
}

#[test]
fn a_hint_names_no_key_to_hold_if_the_piece_is_placed_elsewhere() {
    let hint = hint_at_end(&start_nes_game(FAST_LEVEL, "OI", &o_at_left_wall_rows()), HintRequester::Player)
        .unwrap();
    for other in &hint.suggestions[1..] {
        assert_eq!(key_to_hold_after_inputs(&hint, &other.inputs), None);
    }
}

#[test]
fn a_hint_names_no_key_to_hold_if_the_player_loses_the_charge_by_tapping() {
    let mut recording = start_nes_game(FAST_LEVEL, "OI", &o_at_left_wall_rows());
    let hint = hint_at_end(&recording, HintRequester::Player).unwrap();
    for input in [Input::Press(Left), Input::Release(Left)].repeat(4) {
        send_input(&mut recording, input);
        recording.tick();
    }

    // Of all the ways to finish the move from here with DAS, take the one to the suggested placement.
    let controller = recording.round.first_player().nes_controller().unwrap().clone();
    let sequences_after_taps =
        InputContext { controller, input_style: InputStyle::DAS }.input_sequences(recording.game());
    let suggested = hint.suggestions[0].recommended_placement();
    let inputs = sequences_after_taps.iter().find(|inputs| inputs.placement == suggested).unwrap();
    assert_eq!(key_to_hold_after_inputs(&hint, inputs), None);
}

#[test]
fn a_hint_names_no_key_to_hold_if_its_own_move_builds_no_charge() {
    // The O belongs straight below where it spawns.
    let rows = [&["XXXX..XXX."; 2][..], &[ROW_WITH_WELL; 4]].concat();
    assert_eq!(
        key_to_hold_after_following_hint(&start_nes_game(FAST_LEVEL, "OI", &rows), HintRequester::Player),
        None
    );
}

#[test]
fn a_hint_names_no_key_to_hold_if_gravity_is_slow_enough_for_a_fresh_press() {
    let slow_level = 9;
    let recording = start_nes_game(slow_level, "OI", &o_at_left_wall_rows());
    assert_eq!(key_to_hold_after_following_hint(&recording, HintRequester::Player), None);
}

#[test]
fn a_hint_names_no_key_to_hold_to_a_player_who_can_only_tap() {
    let recording = start_nes_game(FAST_LEVEL, "OI", &o_at_left_wall_rows());
    assert_eq!(key_to_hold_after_following_hint(&recording, HintRequester::PlayerWhoOnlyTaps), None);
}

/// Whether a player who follows the hints also holds the key that a hint names for the next piece.
#[derive(Clone, Copy, Debug, PartialEq)]
enum NextKeyAdvice {
    Follow,
    Ignore,
}

/// Plays every piece exactly as its hint says, until the game has `target_lines` or is lost.
fn follow_hints(level: u32, seed: u64, target_lines: u32, next_key_advice: NextKeyAdvice) -> Recording {
    let mut recording = Recording::new(Setup { rules: &NES, level, seed, ..Setup::default() });
    while recording.game().lines < target_lines {
        let Some(hint) = hint_at_end(&recording, HintRequester::Player) else { break };
        let sequence = &hint.suggestions[0].inputs;
        for timed_input in &sequence.timed_inputs {
            for _ in recording.round.ticks..timed_input.tick {
                recording.tick();
            }
            send_input(&mut recording, timed_input.input);
        }
        if next_key_advice == NextKeyAdvice::Follow
            && let Some(key) = key_to_hold_after_inputs(&hint, sequence)
        {
            send_input(&mut recording, Input::Press(key));
        }
        while recording.game().piece().is_none() && !recording.game().is_over() {
            recording.tick();
        }
    }
    recording
}

#[test]
fn following_the_hints_builds_for_quads_and_makes_no_mistake_that_a_review_lists() {
    let level = 9;
    let seed = 1;
    let target_lines = 50;
    let recording = follow_hints(level, seed, target_lines, NextKeyAdvice::Ignore);
    assert!(recording.game().lines >= target_lines);
    let percent_of_lines_in_quads = recording.round.first_player().quad_rate_percent();
    assert!(percent_of_lines_in_quads >= 30, "{percent_of_lines_in_quads}");
    let review = review_replay(&recording.replay);
    let mistakes: Vec<String> =
        review.all_mistakes().into_iter().map(|piece| review.describe_move(piece)).collect();
    assert!(mistakes.is_empty(), "{mistakes:?}");
}

#[test]
fn an_i_that_passes_up_a_quad_is_listed_as_a_mistake() {
    let level = 18;
    let mut recording = start_nes_game(level, "ITL", &[ROW_WITH_WELL; 4]);
    send_input(&mut recording, Input::Press(Left));
    while recording.game().pieces_locked == 0 {
        recording.tick();
    }
    let review = review_replay(&recording.replay);
    let first_piece = 0;
    assert_eq!(review.listed_mistakes, [first_piece]);
    assert_eq!(review.describe_move(first_piece), "Piece 1 (I): misses a quad");
}

/// Lets the built-in bot play well at level 18 until it has four lines, which takes at least ten pieces. The
/// keys are then released, and the pieces pile up until the game is lost.
fn game_abandoned_after_four_lines() -> Recording {
    let level = 18;
    let seed = 3;
    let lines = 4;
    let mut recording = play_nes_with_das(level, seed, lines);
    recording.release_keys();
    while !recording.game().is_over() {
        recording.tick();
    }
    recording
}

#[test]
fn pieces_that_never_moved_are_not_listed_and_the_summary_says_where_the_player_stopped() {
    let replay = game_abandoned_after_four_lines().replay;
    let review = review_replay(&replay);
    let first_abandoned = review.first_abandoned_piece.unwrap();
    assert_eq!(review.turning_point, None);
    assert!(review.all_mistakes().iter().all(|&piece| piece < first_abandoned));
    assert_eq!(
        GameAnalysis::with_best_run(&replay, &review, &[]).summary,
        format!("You stopped steering at piece {}, so the stack reached the top.", first_abandoned + 1)
    );
}

#[test]
fn pieces_that_never_moved_are_not_listed_even_if_the_recording_stops_before_the_game_is_lost() {
    let fastest_level = 29;
    let mut recording = start_nes_game(fastest_level, "SZSZO", &[]);
    while recording.game().pieces_locked < 4 {
        recording.tick();
    }
    assert!(review_replay(&recording.replay).all_mistakes().is_empty());
}

#[test]
fn the_inputs_that_a_review_recommends_work_with_the_keys_that_were_down_when_the_piece_spawned() {
    let replay = game_abandoned_after_four_lines().replay;
    for (piece, verdict) in (0..).zip(&review_replay(&replay).verdicts) {
        // Positions that no move could have saved are left out.
        if verdict.was_already_lost {
            continue;
        }
        let at_spawn = Playback::new(&replay).run_until(&replay, |moment| moment.is_at_spawn_of_piece(piece));
        let mut player = at_spawn.round.first_player().clone();
        let sequence = &verdict.advice.inputs;
        for timed_input in &sequence.timed_inputs {
            player.run_ticks(timed_input.tick - player.game.ticks);
            player.send_input(timed_input.input);
        }
        assert_eq!(player.game.pieces_locked, piece + 1);
        // Where several orientations fill the same cells, the coach always names the canonical one.
        let placement = ShapeTable::for_rules(&NES)
            .canonical_placement(&player.game.last_locked.unwrap().piece, Spin::None);
        assert_eq!(placement, verdict.advice.recommended_placement());
    }
}

#[test]
fn a_move_that_blocks_the_spawn_ends_the_game_only_if_the_next_piece_cannot_be_steered_clear() {
    // The T spawns in the columns 4 to 6, so an O on top of this tower overlaps it.
    let start = custom_setup(&NES, "OT", &["......X..."; 18]);
    let player = Player::new(&start);
    let uses_hold = false;
    let piece_index = 0;
    let no_inputs_yet = [];
    let habits = PlayerHabits::estimate_near_piece(
        piece_index,
        &no_inputs_yet,
        &start,
        player.nes_controller(),
        uses_hold,
    );
    // The coach's search over the next few pieces is used here only to try out one placement.
    let lookahead = LookaheadSearch::new(&player.game, &habits).unwrap();
    let ends_game_with_o_from_column = |x: u8| {
        let on_tower = Placement { x, y: 18, ..lookahead.position.falling_piece };
        lookahead.ends_game(&lookahead.effect(on_tower))
    };
    assert!(!ends_game_with_o_from_column(6), "one step to the left frees the T");
    assert!(ends_game_with_o_from_column(5));
}

/// Measures how far a player gets from level 18 by following every hint. Level 19 begins at 130 lines.
#[test]
#[ignore = "it prints benchmark results for the docs"]
fn benchmark_following_nes_hints() {
    const GAME_COUNT: u64 = 40;
    const START_LEVEL: u32 = 18;
    const TARGET_LINES: u32 = 130;
    for next_key_advice in [NextKeyAdvice::Follow, NextKeyAdvice::Ignore] {
        let games: Vec<Recording> = (1..=GAME_COUNT)
            .map(|seed| follow_hints(START_LEVEL, seed, TARGET_LINES, next_key_advice))
            .collect();
        let survivors = games.iter().filter(|recording| recording.game().level() == 19).count();
        let median_score = median(games.iter().map(|recording| recording.game().score).collect()).unwrap();
        println!(
            "{next_key_advice:?} the key for the next piece: \
             {survivors} of {GAME_COUNT} games reach level 19, median score {median_score}"
        );
    }
}
