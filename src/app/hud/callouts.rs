//! Chooses the call-outs beside a board, which announce the latest clear, a new level or a new best score,
//! and warn of a high stack. Under rules with a surge, they also show the back-to-back chain while it lasts.

use std::time::Duration;

use crate::game::{Game, Spin};
use crate::round::{Player, RecentClear};
use crate::support::text::with_commas;
use crate::view::{Achievement, Callout, Note, Tone, clear_tone, is_in_danger, level_tone};

/// How long a call-out is shown.
const CALLOUT_DURATION: Duration = Duration::from_secs(2);

fn plain(text: impl Into<String>, tone: Tone) -> Callout {
    Callout { note: Note::new(text, tone), is_badge: false, is_headline: false }
}

fn badge(text: impl Into<String>, tone: Tone) -> Callout {
    Callout { note: Note::new(text, tone), is_badge: true, is_headline: false }
}

/// Returns for how many more ticks something that happened at `tick` is announced, or `None` if it no longer
/// is.
fn ticks_left(player: &Player, tick: u32) -> Option<u32> {
    let expires_at_tick = tick + player.game.rules.ticks_in(CALLOUT_DURATION);
    let ticks_left = expires_at_tick.saturating_sub(player.game.ticks);
    (ticks_left > 0).then_some(ticks_left)
}

/// Returns the number of ticks until one of the player's call-outs disappears, or `None` if there is none.
pub fn ticks_until_callouts_change(player: &Player, passed_best_tick: Option<u32>) -> Option<u32> {
    let highlights = &player.stats.highlights;
    let event_ticks =
        [highlights.last_clear.map(|recent| recent.tick), highlights.last_level_up_tick, passed_best_tick];
    event_ticks.into_iter().flatten().filter_map(|tick| ticks_left(player, tick)).min()
}

/// Returns the call-outs to show now. The most important come first, because a small window leaves out the
/// last. `passed_best_tick` is the tick at which the player passed their best score, if they have.
pub fn callouts(player: &Player, passed_best_tick: Option<u32>) -> Vec<Callout> {
    let game = &player.game;
    let highlights = &player.stats.highlights;
    let is_recent = |tick: u32| ticks_left(player, tick).is_some();

    // The chain comes first, so that it stays in one place while the others come and go.
    let mut callouts = Vec::from_iter(chain_callout(game));
    if passed_best_tick.is_some_and(is_recent) {
        callouts.push(badge("NEW BEST", Tone::Gold));
    }
    if highlights.last_level_up_tick.is_some_and(is_recent) {
        callouts.push(badge(format!("LEVEL {}", game.level()), level_tone(game.level())));
    }
    if let Some(recent) = highlights.last_clear.filter(|recent| is_recent(recent.tick)) {
        callouts.extend(clear_callouts(&recent, game));
    }
    if is_in_danger(game) {
        callouts.push(plain("DANGER: TOO HIGH", Tone::Bad));
    }
    callouts
}

/// Returns whether the length of a back-to-back chain matters under the game's rules, and so is always shown.
fn shows_chain(game: &Game) -> bool {
    game.rules.attack.surge().is_some()
}

/// Returns the number of back-to-back clears in the current chain, with the surge that it has stored. It is
/// `None` if there have been none, or the rules have no surge.
fn chain_callout(game: &Game) -> Option<Callout> {
    // The first clear of a chain is not itself back to back.
    let back_to_back_count = game.streak.difficult_clears.saturating_sub(1);
    if back_to_back_count == 0 || !shows_chain(game) {
        return None;
    }
    Some(match game.stored_surge_rows() {
        0 => plain(format!("B2B ×{back_to_back_count}"), Tone::Gold),
        rows => badge(format!("B2B ×{back_to_back_count} SURGE {rows}"), Tone::Gold),
    })
}

/// Returns whether a clear has broken a chain that had stored a surge.
fn has_sent_surge(recent: &RecentClear, game: &Game) -> bool {
    let stored_rows =
        game.rules.attack.surge().map_or(0, |surge| surge.stored_rows(recent.clear.broken_chain));
    stored_rows > 0 && game.has_surge()
}

/// Returns the name of a clear, its reward and its bonuses. In versus the reward is the garbage that it sent.
fn clear_callouts(recent: &RecentClear, game: &Game) -> Vec<Callout> {
    let is_versus = game.mode.is_versus();
    let clear = recent.clear;
    let tone = clear_tone(recent);
    let mut callouts = Vec::new();
    if clear.is_perfect_clear {
        callouts.push(badge("PERFECT CLEAR", Tone::Gold));
    }
    if has_sent_surge(recent, game) {
        callouts.push(badge(if is_versus { "SURGE SENT" } else { "SURGE" }, Tone::Gold));
    }
    callouts.push(Callout {
        note: Note::new(clear.title().to_uppercase(), tone),
        is_badge: Achievement::from_clear(recent) >= Achievement::Difficult,
        is_headline: clear.spin != Spin::Mini,
    });
    // The points of an imported game's clear follow our rules, and so need not agree with its score.
    let shows_points = !is_versus && !game.is_imported();
    if is_versus && clear.attack > 0 {
        callouts.push(plain(format!("+{} garbage", clear.attack), tone));
    } else if shows_points && recent.points > 0 {
        callouts.push(plain(format!("+{}", with_commas(recent.points)), tone));
    }

    if !shows_chain(game) {
        match recent.back_to_back_count {
            0 => {}
            1 => callouts.push(plain("BACK-TO-BACK", Tone::Gold)),
            count => callouts.push(plain(format!("BACK-TO-BACK ×{count}"), Tone::Gold)),
        }
    }
    if clear.combo > 0 {
        callouts.push(plain(format!("COMBO ×{}", clear.combo), Tone::Warning));
    }
    callouts
}
