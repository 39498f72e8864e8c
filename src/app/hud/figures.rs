//! The figures beside a game.

use std::time::Duration;

use crate::game::rules::PanelSet;
use crate::game::{Game, Goal, Pad, RankedBy, Rules};
use crate::round::Seat;
use crate::store::Placing;
use crate::support::text::{clock, counted, per_second, ratio};
use crate::view::Figure::*;
use crate::view::{Stat, progress_bar};

const CLOCK_STEP: Duration = Duration::from_millis(100);

/// The first tick after this one at which a running clock, which shows tenths, has moved.
pub fn next_clock_tick(rules: &Rules, tick: u32) -> u32 {
    let next_tenth = CLOCK_STEP * (rules.time_of(tick).as_nanos() / CLOCK_STEP.as_nanos() + 1) as u32;
    next_tenth.as_nanos().div_ceil(rules.tick_nanos.into()) as u32
}

/// Whether the player is taken to care about speed, finesse and the keys that go to a wall.
pub fn shows_technique(game: &Game) -> bool {
    game.mode.timed || game.mode.sandbox || game.rules.panels == PanelSet::Technique
}

/// The most important come first, since a small window drops the last.
pub fn of(seat: &Seat, standing: Option<&Placing>) -> Vec<Stat> {
    let Seat { game, tally, .. } = seat;
    let (mode, best) = (game.mode, standing.and_then(|standing| standing.best.as_ref()));
    let time = Time.of(time(game, game.ticks, game.is_over()));
    let lines = match game.goal {
        Goal::Lines(goal) => Lines.of(format!("{}/{goal}", game.lines)),
        Goal::Garbage(_) => RowsLeft.of(game.dig.left),
        _ => Lines.of(game.lines),
    };
    let score = Score.of(game.score);
    let high_score = HighScore.of(best.map_or(0, |best| best.score).max(game.score));
    let mut stats = match mode.ranked_by {
        RankedBy::Time => vec![time, lines],
        RankedBy::Score if mode.timed => vec![time, score, lines],
        RankedBy::Score if standing.is_some() => vec![score, high_score, Level.of(game.level()), lines],
        RankedBy::Score => vec![score, Level.of(game.level()), lines],
        RankedBy::Nothing => vec![score, lines, Pieces.of(game.pieces)],
    };
    if game.rules.panels == PanelSet::Counts {
        for wanted in [Score.of(game.score), Level.of(game.level())] {
            if stats.iter().all(|stat| stat.figure != wanted.figure) {
                stats.push(wanted);
            }
        }
        stats.push(Drought.of(tally.since_an_i));
        stats.extend(charge(seat));
        stats.push(Quads.of(quad_share(seat)));
        stats.sort_by_key(|stat| stat.figure == HighScore);
    }
    if shows_technique(game) && !mode.sandbox {
        stats.push(Speed.of(speed(seat)));
    }
    if mode.timed || mode.sandbox {
        stats.push(KeysAPiece.of(ratio(tally.keys.into(), game.pieces.into())));
    }
    stats.extend(finesse(seat).filter(|_| shows_technique(game)));
    if let Some(best) = best.filter(|_| mode.timed) {
        let lead = tally.lead_over(&best.splits, mode.ranked_by).unwrap_or(0);
        let seconds = game.rules.time_of(lead.unsigned_abs() as u32).as_secs_f64();
        let is_race = mode.ranked_by == RankedBy::Time;
        let amount = if is_race { format!("{seconds:.2} s") } else { lead.unsigned_abs().to_string() };
        stats.extend([Best.of(best.result()), if lead < 0 { Behind } else { Ahead }.of(amount)]);
    }
    stats
}

pub fn speed(Seat { game, tally, .. }: &Seat) -> String {
    per_second(game.pieces, game.rules.time_of(tally.last_lock_tick))
}

pub fn finesse(seat: &Seat) -> Option<Stat> {
    seat.game.rules.has_instant_keys().then(|| Finesse.of(counted(seat.tally.faults, "fault")))
}

pub fn quad_share(seat: &Seat) -> String {
    format!("{}%", seat.quad_share())
}

/// None unless the rules sample keys.
pub fn charge(seat: &Seat) -> Option<Stat> {
    const WIDTH: i32 = 8;
    let charge = seat.pad()?.charge;
    Some(Das.of(format!("{}{charge:>3}", progress_bar(charge, Pad::FULL_CHARGE, WIDTH))))
}

/// A clock that runs shows tenths, and what is left if the game has a limit.
pub fn time(game: &Game, ticks: u32, has_stopped: bool) -> String {
    if has_stopped {
        return clock(game.rules.time_of(ticks));
    }
    let time = game.rules.time_of(ticks);
    let shown = match game.goal {
        Goal::Time(limit) => {
            CLOCK_STEP * limit.saturating_sub(time).as_nanos().div_ceil(CLOCK_STEP.as_nanos()) as u32
        }
        _ => time,
    };
    let mut hundredths = clock(shown);
    hundredths.pop();
    hundredths
}
