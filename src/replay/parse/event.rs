//! Parses the event lines of a replay file. The network protocol sends events in the same form.
//!
//! An event line starts with a tick, which is the time in the game's fixed time steps. If the word `rival`
//! follows, the event belongs to the second player.
//!
//! | line | meaning |
//! |---|---|
//! | `12 left` | The key for the action `left` is tapped: it acts once, and is not held. |
//! | `12 +left` | The key is pressed and held. |
//! | `12 -left` | The key is released. |
//! | `12 garbage 4` | The player receives an attack of 4 garbage rows. |
//! | `12 forfeit` | The player gives up. |
//! | `12 gone` | The player has disconnected. |
//!
//! An imported game also has [steps](crate::replay::step_text).

use std::str::SplitWhitespace;

use crate::game::rules::MAX_TICKS;
use crate::game::{Action, Input};
use crate::replay::step_text::parse_step;
use crate::replay::{ParseError, TimedEvent};
use crate::round::{Event, Side};
use crate::support::names;
use crate::support::text::parse_number_in_range;

impl TimedEvent {
    /// Parses an event line, given its first word and an iterator over the others. Any words after the event
    /// are left in the iterator.
    pub fn parse(tick_word: &str, words: &mut SplitWhitespace) -> Result<TimedEvent, ParseError> {
        // The first argument of `parse_number_in_range` is what an error message calls the value.
        let tick = parse_number_in_range("a tick", tick_word, 0..=MAX_TICKS)?;
        let mut side = Side::First;
        let mut event_word = words.next().ok_or(ParseError::MissingAction)?;
        if event_word.eq_ignore_ascii_case("rival") {
            side = Side::Second;
            event_word = words.next().ok_or(ParseError::MissingAction)?;
        }

        let event = if event_word.eq_ignore_ascii_case("garbage") {
            let rows_word = words.next().unwrap_or_default();
            Event::Garbage(parse_number_in_range("garbage", rows_word, 1..=u8::MAX)?)
        } else if event_word.eq_ignore_ascii_case("forfeit") {
            Event::Forfeit
        } else if event_word.eq_ignore_ascii_case("gone") {
            Event::Disconnected
        } else if let Some(step) = parse_step(event_word, words)? {
            Event::Step(step)
        } else {
            Event::Key(parse_key_input(event_word)?)
        };
        Ok(TimedEvent { tick, side, event })
    }
}

/// Parses `ACTION`, `+ACTION` or `-ACTION`.
fn parse_key_input(word: &str) -> Result<Input, ParseError> {
    if let Some(name) = word.strip_prefix('+') {
        Ok(Input::Press(parse_action(name)?))
    } else if let Some(name) = word.strip_prefix('-') {
        Ok(Input::Release(parse_action(name)?))
    } else {
        Ok(Input::Tap(parse_action(word)?))
    }
}

fn parse_action(name: &str) -> Result<Action, ParseError> {
    let noun_for_errors = "action";
    Ok(names::parse(noun_for_errors, name)?)
}
