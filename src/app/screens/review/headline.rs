//! Chooses the one sentence with which the Summary tab and the Speed tab each begin.

use strum::VariantArray;

use super::report::GameReport;
use crate::coach::{Grade, describe_weakness};
use crate::game::RankedBy;
use crate::store::Weakness;
use crate::support::text::{count_with_noun, percent};

/// The least share of a race's time that pauses must have cost for the summary to be about them.
const MIN_NOTABLE_PAUSE_PERCENT: u32 = 10;
/// The fewest mistakes of one category that make it a habit worth naming.
const MIN_MISTAKES_FOR_HABIT: usize = 2;

/// Returns the most useful thing to say about a game in which at least one piece was placed. That is the
/// first of these that applies: the move that lost it, the pauses of a race, a repeated kind of mistake, the
/// worst mistake, and praise.
pub fn summary_headline(report: &GameReport) -> String {
    if let Some(piece) = report.review.turning_point {
        return format!("The game turned at {}.", describe_piece(report, piece));
    }
    let is_race = report.final_game().mode.ranked_by == RankedBy::Time;
    if is_race && percent_lost_to_pauses(report) >= MIN_NOTABLE_PAUSE_PERCENT {
        return describe_pauses(report);
    }
    if let Some(sentence) = describe_habit(report) {
        return sentence;
    }
    match report.mistakes[..] {
        [] => describe_clean_game(report),
        [only] => format!("Your only mistake was {}.", describe_piece(report, only)),
        [worst, ..] => format!("Your biggest mistake was {}.", describe_piece(report, worst)),
    }
}

/// Returns the most useful thing to say about the player's speed.
pub fn speed_headline(report: &GameReport) -> String {
    if !report.timing.pauses.is_empty() {
        return describe_pauses(report);
    }
    let faults = report.review.final_state.stats.finesse_faults;
    if !report.rules().applies_keys_on_arrival() {
        "You made no pauses.".to_owned()
    } else if faults == 0 {
        "You made no pauses and wasted no keys.".to_owned()
    } else {
        format!("You made no pauses, but pressed {} more than you needed.", count_with_noun(faults, "key"))
    }
}

/// Describes a move, as in "piece 26: your S piece makes two holes".
fn describe_piece(report: &GameReport, piece: usize) -> String {
    let verdict = &report.review.verdicts[piece];
    let reason = verdict.reason().unwrap_or_default();
    format!("piece {}: your {} piece {reason}", piece + 1, verdict.played_move.kind)
}

fn percent_lost_to_pauses(report: &GameReport) -> u32 {
    percent(report.timing.ticks_lost_to_pauses, report.final_game().ticks)
}

fn describe_pauses(report: &GameReport) -> String {
    let pauses = count_with_noun(report.timing.pauses.len() as u64, "pause");
    let cost = report.format_ticks(report.timing.ticks_lost_to_pauses);
    match percent_lost_to_pauses(report) {
        0 => format!("You lost only {cost} to {pauses}."),
        share => format!("You lost {cost} to {pauses}, which is {share}% of your time."),
    }
}

/// Names the most common category of mistake, if it was repeated.
fn describe_habit(report: &GameReport) -> Option<String> {
    let flaws = report.mistakes.iter().filter_map(|&piece| report.review.verdicts[piece].flaw.as_ref());
    let occurrences = |weakness: Weakness| flaws.clone().filter(|flaw| flaw.weakness == weakness).count();
    // `max_by_key` returns the last of equal elements, so reversing lets the earlier variant win a tie.
    let weakness = Weakness::VARIANTS.iter().rev().copied().max_by_key(|&weakness| occurrences(weakness))?;
    let count = occurrences(weakness);
    (count >= MIN_MISTAKES_FOR_HABIT).then(|| {
        let total = report.mistakes.len();
        format!("Your most common mistake was {} ({count} of {total}).", describe_weakness(weakness))
    })
}

fn describe_clean_game(report: &GameReport) -> String {
    if let Some(piece) = report.review.missed_perfect_clear() {
        return format!("You made no mistakes, but piece {} missed a chance to empty the board.", piece + 1);
    }
    let verdicts = &report.review.verdicts;
    if verdicts.iter().any(|verdict| verdict.was_already_lost) {
        return "You made no mistakes while the game could still be saved.".to_owned();
    }
    let best_count = verdicts.iter().filter(|verdict| verdict.grade == Grade::Best).count();
    if best_count == verdicts.len() {
        "Perfect! The coach found no better move for any piece.".to_owned()
    } else if best_count == 0 {
        "Well played! You made no mistakes.".to_owned()
    } else {
        format!(
            "Well played! You made no mistakes, and found the best move {best_count} of {} times.",
            verdicts.len()
        )
    }
}
