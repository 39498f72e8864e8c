//! The tiles of the Summary tab and the Speed tab. Each shows one number, and what to compare it with.

use std::cmp::Ordering;

use super::report::GameReport;
use crate::coach::{GameSpeed, TimeLossCause};
use crate::game::{Action, Phase, RankedBy};
use crate::round::{Outcome, Side};
use crate::support::text::{
    count_with_noun, format_clock, format_ratio, per_minute, per_second, percent, with_commas,
};
use crate::view::{Note, StatTile, Tone};

/// The saved speed of a game is in hundredths of a piece per second.
const HUNDREDTHS: u128 = 100;

/// The index among the [`summary_tiles`] of the one for what the game was played for.
pub const RESULT_TILE: usize = 0;
/// The index of the first of the [`summary_tiles`] that is about speed or technique.
pub const FIRST_SPEED_TILE: usize = 2;

pub fn summary_tiles(report: &GameReport) -> Vec<StatTile> {
    if report.speed().is_none() {
        let game = report.final_game();
        let lines = tile("LINES", game.lines, dim(count_with_noun(game.pieces_locked, "piece")));
        return vec![lines, accuracy_tile(report), quads_tile(report)];
    }
    let technique =
        if report.rules().scoring.is_dominated_by_quads() { quads_tile(report) } else { keys_tile(report) };
    vec![result_tile(report), accuracy_tile(report), speed_tile(report), technique]
}

pub fn speed_tiles(report: &GameReport, speed: &GameSpeed) -> Vec<StatTile> {
    let has_hold = report.rules().allows(Action::Hold);
    let hold_or_pauses = if has_hold { hold_tile(report, speed) } else { pauses_tile(report, speed) };
    let mut tiles = vec![speed_tile(report), hold_or_pauses, keys_tile(report)];
    // Finesse faults are not counted under rules that poll the keys at intervals, as the NES does.
    if report.rules().applies_keys_on_arrival() {
        tiles.push(finesse_tile(report, speed));
    }
    tiles
}

fn tile(label: &str, value: impl ToString, remark: Note) -> StatTile {
    StatTile { label: label.to_owned(), value: value.to_string(), unit: "", remark }
}

fn dim(text: impl Into<String>) -> Note {
    Note::new(text, Tone::Dim)
}

/// Returns the tile for what the game was played for.
fn result_tile(report: &GameReport) -> StatTile {
    let game = report.final_game();
    if game.mode.is_versus() {
        return attack_tile(report);
    }
    let lines = count_with_noun(game.lines, "line");
    let round = &report.timeline.end().round;
    let has_opponent = report.timeline.replay.human_match.is_some();
    let remark = if has_opponent {
        match round.outcome_including_single_player() {
            Some(Outcome::Won(Side::First)) => Note::new("you won", Tone::Gold),
            Some(Outcome::Won(Side::Second)) => dim("you lost"),
            Some(Outcome::Drawn) => dim("a draw"),
            None => dim("unfinished"),
        }
    } else {
        compare_with_best(report).unwrap_or(dim(lines))
    };

    if game.mode.ranked_by != RankedBy::Time {
        let origin = report.timeline.replay.origin.as_ref();
        let is_score_ours = origin.is_some_and(|origin| !origin.source.has_own_score());
        StatTile {
            unit: if is_score_ours { "by modoki" } else { "" },
            ..tile("SCORE", with_commas(game.score), remark)
        }
    } else if game.phase == Phase::Won {
        tile("TIME", format_clock(game.time()), remark)
    } else {
        tile("LINES", game.lines, if has_opponent { remark } else { dim("goal not reached") })
    }
}

/// Returns the tile of a versus game. Its attack includes the lines that cancelled garbage, as APM does.
fn attack_tile(report: &GameReport) -> StatTile {
    let game = report.final_game();
    let length = report.timeline.replay.imported_length().unwrap_or(game.time());
    let rate = per_minute(game.attack, length);
    let remark = match report.timeline.end().round.outcome_including_single_player() {
        Some(Outcome::Won(Side::First)) => Note::new(format!("{rate} APM, won"), Tone::Gold),
        Some(Outcome::Won(Side::Second)) => dim(format!("{rate} APM, lost")),
        Some(Outcome::Drawn) => dim(format!("{rate} APM, drawn")),
        None => dim(format!("{rate} APM so far")),
    };
    tile("ATTACK", game.attack, remark)
}

/// Compares the result with the player's best other game, if there is one.
fn compare_with_best(report: &GameReport) -> Option<Note> {
    let best = report.baseline.best_other_game.as_ref()?;
    let own_rank_key = report.baseline.own_record.as_ref().and_then(|record| record.rank_key());
    // A lower key is better, and a game that does not count for the best scores has none.
    let is_best = own_rank_key.is_some() && own_rank_key < best.rank_key();
    if is_best {
        return Some(Note::new("★ your best", Tone::Gold));
    }
    let is_race = report.final_game().mode.ranked_by == RankedBy::Time;
    let best_result = if is_race { format_clock(best.time()) } else { with_commas(best.score) };
    Some(dim(format!("best {best_result}")))
}

/// Returns a remark such as `▲ usually 91%`, for a `value` that is better the higher it is.
fn compare_with_usual(value: u64, usual: u64, usual_text: &str) -> Note {
    match value.cmp(&usual) {
        Ordering::Greater => Note::new(format!("▲ usually {usual_text}"), Tone::Good),
        Ordering::Equal => dim("as usual"),
        Ordering::Less => Note::new(format!("▼ usually {usual_text}"), Tone::Warning),
    }
}

fn accuracy_tile(report: &GameReport) -> StatTile {
    let Some(accuracy) = report.review.accuracy() else {
        return tile("ACCURACY", "-", dim("no move counts"));
    };
    let remark = match report.baseline.usual_accuracy {
        Some(usual) => compare_with_usual(accuracy.into(), usual, &format!("{usual}%")),
        None => dim(count_with_noun(report.mistakes.len() as u64, "mistake")),
    };
    tile("ACCURACY", format!("{accuracy}%"), remark)
}

fn speed_tile(report: &GameReport) -> StatTile {
    let game = report.final_game();
    let speed = per_second(game.pieces_locked, game.time());
    // The comparison uses the digits that are shown, so that it never contradicts them.
    let shown_hundredths: u64 = speed.replace('.', "").parse().unwrap_or(0);
    let remark = match report.baseline.usual_speed {
        Some(usual) => compare_with_usual(shown_hundredths, usual, &format_ratio(usual.into(), HUNDREDTHS)),
        None => dim(count_with_noun(game.pieces_locked, "piece")),
    };
    tile("PIECES/S", speed, remark)
}

fn keys_tile(report: &GameReport) -> StatTile {
    let stats = &report.review.final_state.stats;
    let per_piece = |keys: u32| format_ratio(keys.into(), report.piece_count() as u128);
    let remark = if !report.rules().applies_keys_on_arrival() {
        dim(count_with_noun(stats.key_presses, "key"))
    } else if stats.finesse_faults == 0 {
        Note::new("none wasted", Tone::Good)
    } else {
        dim(format!("only {} needed", per_piece(stats.key_presses.saturating_sub(stats.finesse_faults))))
    };
    tile("KEYS/PIECE", per_piece(stats.key_presses), remark)
}

fn quads_tile(report: &GameReport) -> StatTile {
    let player = &report.review.final_state;
    let remark = dim(format!("of {}", count_with_noun(player.game.lines, "line")));
    tile("IN QUADS", format!("{}%", player.quad_rate_percent()), remark)
}

fn hold_tile(report: &GameReport, speed: &GameSpeed) -> StatTile {
    let holds = speed.timing.hold_count();
    let share = percent(holds, report.final_game().pieces_locked);
    tile("HOLDS", holds, dim(format!("{share}% of pieces")))
}

fn pauses_tile(report: &GameReport, speed: &GameSpeed) -> StatTile {
    let pause_count = speed.losses.own_pauses().count();
    let remark = if pause_count == 0 {
        Note::new("no long waits", Tone::Good)
    } else {
        Note::new(
            format!("cost {}", report.format_ticks(speed.losses.lost_ticks(TimeLossCause::Pauses))),
            Tone::Warning,
        )
    };
    tile("PAUSES", pause_count, remark)
}

fn finesse_tile(report: &GameReport, speed: &GameSpeed) -> StatTile {
    let faulty_pieces = speed.losses.faults.len();
    let remark = if faulty_pieces == 0 {
        Note::new("perfect", Tone::Good)
    } else {
        dim(format!("on {}", count_with_noun(faulty_pieces as u64, "piece")))
    };
    tile("FINESSE FAULTS", report.review.final_state.stats.finesse_faults, remark)
}
