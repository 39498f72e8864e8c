//! Tests of reviewing a game of which only the pages of a fumen are known.

use std::fs;

use crate::coach::{FumenReplay, review};
use crate::fumen::{self, FumenDocument};
use crate::game::random::{RandomStream, StreamPurpose};
use crate::game::{Phase, PieceKind, Spin};
use crate::replay::{self, Replay};

const GOLDEN_DIR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden");

fn golden_replay(name: &str) -> Replay {
    replay::parse(&fs::read_to_string(format!("{GOLDEN_DIR}/{name}.replay")).unwrap()).unwrap()
}

/// Returns the replay of a game under the modern rules with this header, in which each key is pressed at
/// once.
fn modern_game(header: &str, keys: &str) -> Replay {
    let events: String = keys.split_whitespace().map(|key| format!("0 {key}\n")).collect();
    replay::parse(&format!("modoki replay 2\nrules modern\n{header}\n{events}")).unwrap()
}

fn through_fumen(replay: &Replay) -> FumenReplay {
    FumenReplay::new(&FumenDocument::parse(&fumen::export(replay)).unwrap()).unwrap()
}

/// Describes each move by the board before it, its piece and the lines that it clears.
fn moves(replay: &Replay) -> Vec<String> {
    let mut descriptions = Vec::new();
    for played in replay.played_pieces() {
        let locked = played.locked_piece;
        // A piece that spawns inside the stack ends the game, and is not a move that could be judged.
        if played.game_before.board.fits(&locked.piece) {
            let board = played.game_before.board.to_text_rows();
            descriptions.push(format!("{board:?} {:?} {}", locked.piece.sorted_cells(), locked.clear.lines));
        }
    }
    descriptions
}

#[test]
fn the_export_of_every_golden_replay_gives_back_its_moves() {
    let mut replay_count = 0;
    for entry in fs::read_dir(GOLDEN_DIR).unwrap() {
        let file_name = entry.unwrap().file_name().into_string().unwrap();
        let Some(name) = file_name.strip_suffix(".replay") else { continue };
        let original = golden_replay(name);
        let untimed = through_fumen(&original).replay;
        assert!(original.has_timing() && !untimed.has_timing());
        assert_eq!(moves(&untimed), moves(&original), "{name}");
        replay_count += 1;
    }
    assert!(replay_count > 20);
}

#[test]
fn the_rules_and_the_mode_are_guessed_from_the_moves() {
    for (name, assumed) in [
        ("modern-sprint", "Modern Sprint"),
        ("modern-dig", "Modern Dig"),
        ("modern-practice", "Modern Endless"),
        ("modern-versus-network", "Modern Versus"),
    ] {
        let sentence = through_fumen(&golden_replay(name)).describe_assumptions();
        assert_eq!(sentence, format!("This fumen is judged as {assumed}, without hold."), "{name}");
    }
}

#[test]
fn a_long_game_without_bags_or_spins_is_judged_with_one_preview() {
    let five_squares = "leftmost drop left left drop drop right right drop rightmost drop ";
    let original = modern_game(&format!("queue {}", "O".repeat(35)), &five_squares.repeat(7));
    assert_eq!(through_fumen(&original).replay.setup.rules.name, "classic");
}

#[test]
fn spins_of_other_pieces_than_the_t_show_the_league_rules() {
    let slots = "row XXXXX..XXX\nrow XXXX..XXXX\n".repeat(2);
    let two_s_spins = "cw floor cw drop ".repeat(2);
    let untimed = through_fumen(&modern_game(&format!("queue SS\n{slots}"), &two_s_spins)).replay;
    assert_eq!(untimed.setup.rules.name, "league");
    assert!(untimed.played_pieces().all(|played| played.locked_piece.clear.spin == Spin::Mini));
}

#[test]
fn a_game_ends_as_the_original_did() {
    let final_phase =
        |original: &Replay| through_fumen(original).replay.play_to_end().first_player().game.phase;
    assert_eq!(final_phase(&golden_replay("modern-sprint")), Phase::Won);
    assert_eq!(final_phase(&golden_replay("modern-dig-won")), Phase::Won);
    assert_eq!(final_phase(&modern_game("", &"drop ".repeat(20))), Phase::Lost);
    assert!(matches!(final_phase(&modern_game("", "drop")), Phase::BetweenPieces { .. }));
}

#[test]
fn a_piece_in_a_t_slot_counts_as_a_t_spin() {
    let original = modern_game("queue T\nrow XXXX......\nrow XXX...XXXX\nrow XXXX.XXXXX", "cw floor cw drop");
    let clear = through_fumen(&original).replay.played_pieces().next().unwrap().locked_piece.clear;
    assert_eq!((clear.spin, clear.lines), (Spin::Full, 2));
}

#[test]
fn the_coach_sees_no_piece_that_the_fumen_does_not_show() {
    let original = modern_game("queue OIOJLTSZ", &"leftmost drop rightmost drop ".repeat(4));
    let untimed = through_fumen(&original).replay;
    let visible: Vec<String> = untimed
        .played_pieces()
        .map(|played| PieceKind::letters(&played.game_before.visible_pieces(true)))
        .collect();
    assert_eq!(visible, ["OIOJLT", "IOJLTS", "OJLTSZ", "JLTSZ", "LTSZ", "TSZ", "SZ", "Z"]);

    let review = review(&untimed, &|_done, _total| true).unwrap();
    for (verdict, visible) in review.verdicts.iter().zip(visible) {
        let advised: Vec<PieceKind> =
            verdict.advice.placements.iter().map(|placement| placement.kind).collect();
        assert!(
            visible.starts_with(&PieceKind::letters(&advised)),
            "{advised:?} is not the start of {visible}"
        );
    }
}

#[test]
fn no_gravity_keeps_the_coach_from_the_far_side_of_a_high_stack() {
    let stack = "row .XXXXXXXXX\n".repeat(17);
    let original = modern_game(&format!("level 20\nqueue I\n{stack}"), "leftmost drop");
    let review = review(&through_fumen(&original).replay, &|_done, _total| true).unwrap();
    assert_eq!(review.all_mistakes(), [0]);
    assert_eq!(review.verdicts[0].advice.recommended_placement().x, 0);
    assert_eq!(review.habits[0].pace.reaction_ticks + review.habits[0].pace.key_gap_ticks, 0);
}

#[test]
fn a_fumen_with_a_changed_digit_is_refused_or_plays_all_of_its_moves() {
    const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let mut random = RandomStream::new(1, StreamPurpose::Pieces);
    let mut game_count = 0;
    for name in ["modern-dig-won", "modern-versus-network", "classic-endless"] {
        let intact = fumen::export(&golden_replay(name)).into_bytes();
        for _ in 0..200 {
            let mut changed = intact.clone();
            changed[random.next_below(intact.len())] = DIGITS[random.next_below(DIGITS.len())];
            let Ok(document) = FumenDocument::parse(str::from_utf8(&changed).unwrap()) else { continue };
            let Ok(game) = FumenReplay::new(&document) else { continue };
            assert_eq!(game.replay.played_pieces().count(), document.read_game().unwrap().moves.len());
            game_count += 1;
        }
    }
    assert!(game_count > 10, "{game_count}");
}
