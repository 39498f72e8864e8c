//! Extracts as much of a game as possible from a journal that was cut short or damaged.
//!
//! A journal is the replay file of a game in progress: a header with the setup, then a line for each key
//! press. A crash usually just leaves the last line incomplete, and that line is dropped. If other lines
//! cannot be read, there are two ways to go on:
//!
//! 1. Skip the bad lines and keep the rest.
//! 2. Keep only what comes before the first bad line.
//!
//! The first saves more, but without a lost key press the later pieces may land in the wrong places. That
//! shows if the game then ends before its key presses do, and in that case the second way is used.

use super::journal::TICK_COMMENT_PREFIX;
use crate::game::rules::MAX_TICKS;
use crate::replay::ParseError;
use crate::replay::{self, Playback, Replay};
use crate::round::Event;
use crate::support::error::LineError;

/// The largest number of bad lines that are skipped. Each one means parsing the whole journal again.
const MAX_SKIPPED_LINES: usize = 20;
/// The replacement for a damaged first line. Its number is the format version, and 1 suits every journal,
/// because the parser accepts the lines of later versions whichever version is declared.
const VALID_FIRST_LINE: &str = "modoki replay 1";
/// The starts of the header lines that every journal has. If one is lost, the parser falls back on a default,
/// and the key presses would then play a different game.
const REQUIRED_LINE_PREFIXES: [&str; 4] = ["rules ", "mode ", "level ", "seed "];

/// What could be extracted from a journal.
pub struct Salvage {
    /// The game, or `None` if too much of it was lost.
    pub replay: Option<Replay>,
    /// The error in the first line that could not be read, if any. An incomplete last line does not count.
    pub damage: Option<LineError<ParseError>>,
}

/// Extracts the game from the text of a journal. Returns `None` if a newer release wrote the journal, which
/// should then be left for that release to recover.
pub fn salvage(text: &str) -> Option<Salvage> {
    if replay::stated_version(text).is_some_and(|version| version > u64::from(replay::FORMAT_VERSION)) {
        return None;
    }
    let complete_lines = text.rfind('\n').map_or("", |last_newline| &text[..last_newline]);
    let lines: Vec<&str> = complete_lines.split('\n').collect();
    Some(match parse_journal(&lines) {
        Ok(replay) => Salvage { replay: Some(replay), damage: None },
        Err(damage) => Salvage { replay: repair(lines), damage: Some(damage) },
    })
}

/// Extracts the game from a journal that has bad lines.
fn repair(mut lines: Vec<&str>) -> Option<Replay> {
    // The first line is replaced in case it is damaged, because nothing can be parsed without it.
    lines[0] = VALID_FIRST_LINE;
    let first_bad_index = blank_out_bad_lines(&mut lines);

    let mut replay = parse_journal(&lines).ok().filter(plays_all_events);
    if replay.is_none() {
        lines.truncate(first_bad_index);
        replay = parse_journal(&lines).ok();
    }

    let has_line = |prefix: &str| lines.iter().any(|line| line.starts_with(prefix));
    if !REQUIRED_LINE_PREFIXES.into_iter().all(has_line) {
        return None;
    }
    replay
}

/// Replaces the lines that cannot be parsed with empty ones. Returns the index of the first of them, or the
/// number of lines if there were none.
fn blank_out_bad_lines(lines: &mut [&str]) -> usize {
    let mut first_bad_index = lines.len();
    for _ in 0..MAX_SKIPPED_LINES {
        let Err(error) = parse_journal(lines) else { break };
        // The parser counts lines from 1.
        let index = error.line - 1;
        lines[index] = "";
        first_bad_index = first_bad_index.min(index);
    }
    first_bad_index
}

/// Returns whether the game lasts long enough for all of its events, such as key presses, to be played.
fn plays_all_events(replay: &Replay) -> bool {
    let never_stop_early = |_: &Playback| false;
    let end = Playback::new(replay).run_until(replay, never_stop_early);
    end.events_played == replay.events.len()
}

/// Parses a journal as a replay. Each write to a journal ends with a comment such as `# tick 20`. The game is
/// extended to the tick in the last of those, since pieces keep falling after the last key press.
fn parse_journal(lines: &[&str]) -> Result<Replay, LineError<ParseError>> {
    let mut replay = replay::parse(&lines.join("\n"))?;
    let last_tick: Option<u32> =
        lines.iter().rev().find_map(|line| line.strip_prefix(TICK_COMMENT_PREFIX)?.parse().ok());
    // A tick beyond the longest possible game can only come from damage, so it is ignored.
    if let Some(tick) = last_tick
        && tick <= MAX_TICKS
    {
        replay.end_tick = replay.end_tick.max(tick);
    }

    // If the opponent was a bot that gave up, the file says so without a tick, because that always ends the
    // game. The parser has put the event at the end tick, so it must follow if that was extended above.
    if let Some(last_event) = replay.events.last_mut()
        && last_event.event == Event::Forfeit
    {
        last_event.tick = replay.end_tick;
    }
    Ok(replay)
}
