//! Chooses and formats the statistics that are shown beside a board, such as the score and the time.

use std::time::Duration;

use crate::game::rules::PanelSet;
use crate::game::{Game, Goal, Pad, RankedBy, Rules};
use crate::round::Seat;
use crate::store::{Placing, Record};
use crate::support::text::{clock, counted, per_second, ratio};
use crate::view::{Figure, Stat, progress_bar};

/// A running clock shows tenths of a second.
const CLOCK_RESOLUTION: Duration = Duration::from_millis(100);

/// The width in columns of the bar in [`das_meter`].
const DAS_METER_WIDTH: i32 = 8;

/// Returns the first tick after `tick` at which a running clock shows another time.
pub fn next_clock_tick(rules: &Rules, tick: u32) -> u32 {
    let tenths_shown = (rules.time_of(tick).as_nanos() / CLOCK_RESOLUTION.as_nanos()) as u32;
    let next_change = CLOCK_RESOLUTION * (tenths_shown + 1);
    next_change.as_nanos().div_ceil(rules.tick_nanos.into()) as u32
}

/// Returns whether the game is of a kind whose players care about technique. They are shown their speed, their
/// wasted key presses, and the keys that move a piece all the way to a wall.
pub fn shows_technique(game: &Game) -> bool {
    game.mode.timed || game.mode.sandbox || game.rules.panels == PanelSet::Technique
}

/// Returns the statistics of a game for one player. The most important come first, because a small window leaves
/// out the last. `ranking` compares the game with the saved ones, and is `None` for a game that is only watched.
pub fn solo_stats(player: &Seat, ranking: Option<&Placing>) -> Vec<Stat> {
    let game = &player.game;
    let mut stats = main_stats(game, ranking);
    if game.rules.panels == PanelSet::Counts {
        add_nes_stats(&mut stats, player);
    }
    if shows_technique(game) && !game.mode.sandbox {
        stats.push(Figure::Speed.of(pieces_per_second(player)));
    }
    if game.mode.timed || game.mode.sandbox {
        stats.push(Figure::KeysAPiece.of(ratio(player.tally.keys.into(), game.pieces.into())));
    }
    if shows_technique(game) {
        stats.extend(finesse_faults(player));
    }
    if game.mode.timed
        && let Some(best) = personal_best(ranking)
    {
        stats.push(Figure::Best.of(best.result()));
        stats.push(lead_over_best(player, best));
    }
    stats
}

fn personal_best(ranking: Option<&Placing>) -> Option<&Record> {
    ranking?.best.as_ref()
}

/// Returns the statistics that the game's mode is about.
fn main_stats(game: &Game, ranking: Option<&Placing>) -> Vec<Stat> {
    let time = Figure::Time.of(clock_text(game, game.ticks, game.is_over()));
    let score = Figure::Score.of(game.score);
    let level = Figure::Level.of(game.level());
    let lines = if let Goal::Lines(goal) = game.goal {
        Figure::Lines.of(format!("{}/{goal}", game.lines))
    } else if let Goal::Garbage(_) = game.goal {
        Figure::RowsLeft.of(game.dig.left)
    } else {
        Figure::Lines.of(game.lines)
    };
    match game.mode.ranked_by {
        RankedBy::Time => vec![time, lines],
        RankedBy::Score => {
            if game.mode.timed {
                vec![time, score, lines]
            } else if ranking.is_some() {
                let best_saved_score = personal_best(ranking).map_or(0, |best| best.score);
                vec![score, Figure::HighScore.of(best_saved_score.max(game.score)), level, lines]
            } else {
                vec![score, level, lines]
            }
        }
        RankedBy::Nothing => vec![score, lines, Figure::Pieces.of(game.pieces)],
    }
}

/// Adds what players of the NES game watch in every mode. That includes the *drought*, which is the number of
/// pieces since the last I piece.
fn add_nes_stats(stats: &mut Vec<Stat>, player: &Seat) {
    let game = &player.game;
    for required in [Figure::Score.of(game.score), Figure::Level.of(game.level())] {
        if !stats.iter().any(|stat| stat.figure == required.figure) {
            stats.push(required);
        }
    }
    stats.push(Figure::Drought.of(player.tally.since_an_i));
    stats.extend(das_meter(player));
    stats.push(Figure::Quads.of(quad_rate(player)));
    // The high score matters less than these, so it moves to the end. The sort keeps the order of the rest.
    stats.sort_by_key(|stat| stat.figure == Figure::HighScore);
}

/// Returns how far the player is ahead of or behind their `best` game: in seconds in a race, otherwise in points.
fn lead_over_best(player: &Seat, best: &Record) -> Stat {
    let game = &player.game;
    let lead = player.tally.lead_over(&best.splits, game.mode.ranked_by).unwrap_or(0);
    let distance = lead.unsigned_abs();
    let text = if game.mode.ranked_by == RankedBy::Time {
        format!("{:.2} s", game.rules.time_of(distance as u32).as_secs_f64())
    } else {
        distance.to_string()
    };
    if lead < 0 { Figure::Behind.of(text) } else { Figure::Ahead.of(text) }
}

/// Returns the player's speed up to the last lock, so that the number does not change while a piece falls.
pub fn pieces_per_second(player: &Seat) -> String {
    per_second(player.game.pieces, player.game.rules.time_of(player.tally.last_lock_tick))
}

/// Returns the number of *finesse faults*: pieces that were placed with more keys than necessary. It is `None`
/// under rules for which those are not counted.
pub fn finesse_faults(player: &Seat) -> Option<Stat> {
    player.game.rules.has_instant_keys().then(|| Figure::Finesse.of(counted(player.tally.faults, "fault")))
}

/// Returns the percentage of the player's lines that were cleared four at a time.
pub fn quad_rate(player: &Seat) -> String {
    format!("{}%", player.quad_share())
}

/// Returns a bar that shows the *DAS charge*, the counter that makes a held move key repeat when it is full.
/// Only the NES rules have that counter, so this is `None` under all others.
pub fn das_meter(player: &Seat) -> Option<Stat> {
    let charge = player.pad()?.charge;
    let bar = progress_bar(charge, Pad::FULL_CHARGE, DAS_METER_WIDTH);
    Some(Figure::Das.of(format!("{bar}{charge:>3}")))
}

/// Formats the time after `ticks`. A stopped clock shows hundredths of a second. A running one shows tenths, and
/// counts down if the game has a time limit.
pub fn clock_text(game: &Game, ticks: u32, has_stopped: bool) -> String {
    let elapsed = game.rules.time_of(ticks);
    if has_stopped {
        return clock(elapsed);
    }
    let time_to_show = if let Goal::Time(limit) = game.goal {
        // This rounds up, so that the clock shows zero only when the time is up.
        let tenths_left = limit.saturating_sub(elapsed).as_nanos().div_ceil(CLOCK_RESOLUTION.as_nanos());
        CLOCK_RESOLUTION * tenths_left as u32
    } else {
        elapsed
    };
    let mut text = clock(time_to_show);
    // Removing the last digit turns hundredths into tenths.
    text.pop();
    text
}
