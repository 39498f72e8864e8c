//! The words of a replay's lines as values.

use std::str::SplitWhitespace;
use std::time::Duration;

use super::TimedEvent;
use crate::game::rules::{MAX_TICKS, USUAL_TICK};
use crate::game::{Action, Input, Rules, Setup};
use crate::round::{Event, Side};
use crate::support::names;
use crate::support::text::{quoted, whole_number};

pub const MAX_HANDLING: u32 = 1000;
const LONGEST_ID: usize = 64;

/// Ticks, or milliseconds as in `17ms`.
fn interval(what: &str, word: &str) -> Result<Duration, String> {
    match word.to_ascii_lowercase().strip_suffix("ms") {
        Some(millis) => Ok(Duration::from_millis(whole_number(what, millis, 0..=MAX_HANDLING)?.into())),
        None => Ok(USUAL_TICK * whole_number(what, word, 0..=MAX_HANDLING)?),
    }
}

pub fn rule_set(word: &str) -> Result<&'static Rules, String> {
    let (name, revision) = word.split_once('/').unwrap_or((word, "1"));
    let latest: &Rules = names::read("rules", name)?;
    revision.parse().ok().and_then(|revision| Rules::find(name, Some(revision))).ok_or_else(|| {
        let known = format!("{}/{}", latest.name, latest.revision);
        format!("unknown revision {}: this modoki knows {known}", quoted(word))
    })
}

pub fn game_id(word: &str) -> Result<String, String> {
    let is_valid = word.len() <= LONGEST_ID && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let refusal = format!("an id is up to {LONGEST_ID} letters, digits and hyphens, not {}", quoted(word));
    if is_valid { Ok(word.to_ascii_lowercase()) } else { Err(refusal) }
}

/// Sets what a line of handling says. False if no such line has that name.
pub fn read_handling(setup: &mut Setup, name: &str, value: Result<&str, String>) -> Result<bool, String> {
    let up_to = |most: u32| whole_number(name, value.clone()?, 0..=most).map_err(String::from);
    match name {
        "das" => setup.tuning.move_delay = Some(up_to(MAX_HANDLING)?),
        "arr" => setup.tuning.move_interval = Some(interval(name, value?)?),
        "soft-drop" => setup.tuning.drop_interval = Some(interval(name, value?)?),
        "das-cut" => setup.aids.das_cut = up_to(MAX_HANDLING)?,
        "drop-guard" => setup.aids.drop_guard = up_to(MAX_HANDLING)?,
        "soft-drop-first" => setup.aids.soft_drop_first = up_to(1)? == 1,
        "initial-keys" => setup.aids.initial_keys = up_to(1)? == 1,
        "charged" => setup.charged = up_to(MAX_HANDLING)?,
        _ => return Ok(false),
    }
    Ok(true)
}

impl TimedEvent {
    /// Reads a line's tick, and takes the words of its event.
    pub fn read(tick: &str, words: &mut SplitWhitespace) -> Result<TimedEvent, String> {
        let tick = whole_number("a tick", tick, 0..=MAX_TICKS)?;
        let (mut side, mut word) = (Side::First, words.next());
        if word.is_some_and(|word| word.eq_ignore_ascii_case("rival")) {
            (side, word) = (Side::Second, words.next());
        }
        let word = word.ok_or("a tick needs an action after it")?;
        let key =
            |stroke: fn(Action) -> Input, name: &str| names::read("action", name).map(stroke).map(Event::Key);
        let event = match word.as_bytes()[0] {
            b'+' => key(Input::Press, &word[1..])?,
            b'-' => key(Input::Release, &word[1..])?,
            _ if word.eq_ignore_ascii_case("garbage") => {
                Event::Garbage(whole_number("garbage", words.next().unwrap_or_default(), 1..=u8::MAX)?)
            }
            _ if word.eq_ignore_ascii_case("forfeit") => Event::Forfeit,
            _ if word.eq_ignore_ascii_case("gone") => Event::Gone,
            _ => key(Input::Tap, word)?,
        };
        Ok(TimedEvent { tick, side, event })
    }
}
