//! Chooses and formats the statistics that are shown beside a board, such as the score and the time.

use std::time::Duration;

use crate::game::rules::PanelSet;
use crate::game::{Game, Goal, NesController, RankedBy, Rules};
use crate::round::Player;
use crate::store::{Ranking, Record};
use crate::support::text::{count_with_noun, format_clock, format_ratio, per_second};
use crate::view::{Stat, StatKind, progress_bar};

/// A running clock shows tenths of a second.
const CLOCK_RESOLUTION: Duration = Duration::from_millis(100);

/// The width in columns of the bar that [`das_meter`] returns.
const DAS_METER_WIDTH: i32 = 8;

/// Returns the first tick after `tick` at which a running clock shows another time.
pub fn next_clock_tick(rules: &Rules, tick: u32) -> u32 {
    let elapsed = rules.duration_of(tick);
    let tenths_shown = (elapsed.as_nanos() / CLOCK_RESOLUTION.as_nanos()) as u32;
    let next_change = CLOCK_RESOLUTION * (tenths_shown + 1);
    let tick_nanos = u128::from(rules.tick_nanos);
    next_change.as_nanos().div_ceil(tick_nanos) as u32
}

/// Returns whether the game is of a kind whose players care about technique. They are shown their finesse
/// faults and, except in practice mode, their speed. The help on the keys then also lists those that move a
/// piece all the way to a wall.
///
/// That is so in the modes that show a clock, in practice mode, and in every mode under a rule set whose side
/// panels are [`PanelSet::Technique`].
pub fn shows_technique_stats(game: &Game) -> bool {
    game.mode.is_timed || game.mode.is_practice || game.rules.side_panels == PanelSet::Technique
}

/// Returns the statistics of a game for one player. The most important come first, because a small window
/// leaves out the last. `ranking` compares the game with the saved ones. It is `None` for a game that is only
/// watched, which is shown without a high score or a personal best.
pub fn solo_stats(player: &Player, ranking: Option<&Ranking>) -> Vec<Stat> {
    let game = &player.game;
    let mut stats = main_stats(game, ranking);
    if game.rules.side_panels == PanelSet::Nes {
        add_nes_stats(&mut stats, player);
    }
    if shows_technique_stats(game) && !game.mode.is_practice {
        stats.push(StatKind::Speed.with_value(pieces_per_second(player)));
    }
    if game.mode.is_timed || game.mode.is_practice {
        let keys_per_piece = format_ratio(player.stats.key_presses.into(), game.pieces_locked.into());
        stats.push(StatKind::KeysPerPiece.with_value(keys_per_piece));
    }
    if shows_technique_stats(game) {
        stats.extend(finesse_faults(player));
    }
    if game.mode.is_timed
        && let Some(best) = personal_best(ranking)
    {
        stats.push(StatKind::Best.with_value(best.format_result()));
        stats.push(lead_over_best(player, best));
    }
    stats
}

/// Returns the saved result of the best game to compare this one with, if there is one.
fn personal_best(ranking: Option<&Ranking>) -> Option<&Record> {
    ranking?.best_other_game.as_ref()
}

/// Returns the statistics that the game's mode is about.
fn main_stats(game: &Game, ranking: Option<&Ranking>) -> Vec<Stat> {
    let time = || StatKind::Time.with_value(clock_text(game, game.ticks, game.is_over()));
    let score = StatKind::Score.with_value(game.score);
    let level = StatKind::Level.with_value(game.level());
    let lines = if let Goal::Lines(goal) = game.goal {
        StatKind::Lines.with_value(format!("{}/{goal}", game.lines))
    } else if let Goal::Garbage(_) = game.goal {
        // The goal is to dig through rows of garbage, so other lines do not count.
        StatKind::RowsLeft.with_value(game.dig_garbage.rows_left)
    } else {
        StatKind::Lines.with_value(game.lines)
    };
    match game.mode.ranked_by {
        RankedBy::Time => vec![time(), lines],
        RankedBy::Score => {
            if game.mode.is_timed {
                vec![time(), score, lines]
            } else if ranking.is_some() {
                let best_saved_score = personal_best(ranking).map_or(0, |best| best.score);
                vec![score, StatKind::HighScore.with_value(best_saved_score.max(game.score)), level, lines]
            } else {
                vec![score, level, lines]
            }
        }
        RankedBy::Nothing => vec![score, lines, StatKind::Pieces.with_value(game.pieces_locked)],
    }
}

/// Adds what players of the NES game watch in every mode. That includes the *drought*, which is the number of
/// pieces since the last I piece.
fn add_nes_stats(stats: &mut Vec<Stat>, player: &Player) {
    let game = &player.game;
    for required in [StatKind::Score.with_value(game.score), StatKind::Level.with_value(game.level())] {
        if !stats.iter().any(|stat| stat.kind == required.kind) {
            stats.push(required);
        }
    }
    stats.push(StatKind::Drought.with_value(player.stats.pieces_since_last_i));
    stats.extend(das_meter(player));
    stats.push(StatKind::Quads.with_value(quad_rate(player)));
    // The high score matters less than these, so it moves to the end. The sort keeps the order of the rest.
    stats.sort_by_key(|stat| stat.kind == StatKind::HighScore);
}

/// Returns how far the player is ahead of or behind their `best` game at the same stage. That is in seconds
/// if the mode is ranked by time, and otherwise in points.
fn lead_over_best(player: &Player, best: &Record) -> Stat {
    let game = &player.game;
    // The splits are the best game's time at each line, or its score at regular times. The lead is in ticks
    // or in points. It counts as 0 before the first split, and beyond the best game's last.
    let lead = player.stats.lead_over(&best.splits, game.mode.ranked_by).unwrap_or(0);
    let distance = lead.unsigned_abs();
    let text = if game.mode.ranked_by == RankedBy::Time {
        let time_apart = game.rules.duration_of(distance as u32);
        format!("{:.2} s", time_apart.as_secs_f64())
    } else {
        distance.to_string()
    };
    if lead < 0 { StatKind::Behind.with_value(text) } else { StatKind::Ahead.with_value(text) }
}

/// Returns the player's speed up to the last lock, so that the number does not change while a piece falls.
pub fn pieces_per_second(player: &Player) -> String {
    per_second(player.game.pieces_locked, player.game.rules.duration_of(player.stats.last_lock_tick))
}

/// Returns the number of *finesse faults*, which are key presses beyond the fewest that were needed. It is
/// `None` under rules in which a key press waits for a tick before it acts, because faults are not counted
/// under those.
pub fn finesse_faults(player: &Player) -> Option<Stat> {
    if !player.game.rules.applies_keys_on_arrival() {
        return None;
    }
    Some(StatKind::Finesse.with_value(count_with_noun(player.stats.finesse_faults, "fault")))
}

/// Returns the percentage of the player's lines that were cleared four at a time.
pub fn quad_rate(player: &Player) -> String {
    format!("{}%", player.quad_rate_percent())
}

/// Returns a bar that shows the *DAS charge*, the counter that makes a held move key repeat when it is full.
/// Only the NES rules have that counter, so this is `None` under all others.
pub fn das_meter(player: &Player) -> Option<Stat> {
    let charge = player.nes_controller()?.das_charge;
    let bar = progress_bar(charge, NesController::FULL_DAS_CHARGE, DAS_METER_WIDTH);
    Some(StatKind::Das.with_value(format!("{bar}{charge:>3}")))
}

/// Formats the time after `ticks`. A stopped clock shows hundredths of a second. A running one shows tenths,
/// and counts down if the game has a time limit.
pub fn clock_text(game: &Game, ticks: u32, has_stopped: bool) -> String {
    let elapsed = game.rules.duration_of(ticks);
    if has_stopped {
        return format_clock(elapsed);
    }
    let time_to_show = if let Goal::Time(limit) = game.goal {
        // This rounds up, so that the clock shows zero only when the time is up.
        let tenths_left = limit.saturating_sub(elapsed).as_nanos().div_ceil(CLOCK_RESOLUTION.as_nanos());
        CLOCK_RESOLUTION * tenths_left as u32
    } else {
        elapsed
    };
    let mut text = format_clock(time_to_show);
    // Removing the last digit turns hundredths into tenths.
    text.pop();
    text
}
