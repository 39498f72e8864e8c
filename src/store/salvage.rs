//! The game in a journal that a crash has cut short, or something else has damaged.

use super::journal::REACHED;
use crate::game::rules::MAX_TICKS;
use crate::replay::{self, Playback, Replay};
use crate::round::Event;
use crate::support::text::Remark;

/// Past so many bad lines the rest is given up.
const MOST_SKIPPED: usize = 20;
/// Every journal has these lines, so if one is missing it was lost, and the keys would play another game.
const ESSENTIAL: [&str; 4] = ["rules ", "mode ", "level ", "seed "];

pub struct Salvage {
    pub replay: Option<Replay>,
    /// The first line that could not be read. A last line that is cut short is no damage.
    pub damage: Option<Remark>,
}

/// None for a journal of a newer modoki, which is that one's to recover.
pub fn salvage(text: &str) -> Option<Salvage> {
    if replay::stated_version(text) > Some(replay::VERSION.into()) {
        return None;
    }
    let whole_lines = text.rfind('\n').map_or("", |end| &text[..end]);
    let mut lines: Vec<&str> = whole_lines.split('\n').collect();
    let damage = match read(&lines) {
        Ok(replay) => return Some(Salvage { replay: Some(replay), damage: None }),
        Err(damage) => damage,
    };
    let first_bad_line = skip_bad_lines(&mut lines);
    // A key that is lost can send the rest astray, which shows if the game then ends before its keys do.
    let plays_out = |all: &Replay| Playback::new(all).run(all, |_| false).played == all.events.len();
    let replay = read(&lines).ok().filter(plays_out).or_else(|| {
        lines.truncate(first_bad_line);
        read(&lines).ok()
    });
    let has_essentials = ESSENTIAL.iter().all(|name| lines.iter().any(|line| line.starts_with(name)));
    Some(Salvage { replay: replay.filter(|_| has_essentials), damage: Some(damage) })
}

/// Mends the first line and empties the others. Gives the index of the first that it emptied.
fn skip_bad_lines(lines: &mut [&str]) -> usize {
    lines[0] = "modoki replay 1";
    let mut first = lines.len();
    for _ in 0..MOST_SKIPPED {
        match read(lines).map_err(|remark| remark.line - 1) {
            Ok(_) => break,
            Err(index) => (lines[index], first) = ("", first.min(index)),
        }
    }
    first
}

/// The game goes on to the last tick that a line tells of.
fn read(lines: &[&str]) -> Result<Replay, Remark> {
    let mut replay = replay::parse(&lines.join("\n"))?;
    let reached = lines.iter().rev().find_map(|line| line.strip_prefix(REACHED)?.parse().ok());
    replay.end = replay.end.max(reached.filter(|&tick| tick <= MAX_TICKS).unwrap_or(0));
    // A bot's forfeit is a mark, with no tick of its own.
    if let Some(forfeit) = replay.events.last_mut().filter(|last| last.event == Event::Forfeit) {
        forfeit.tick = replay.end;
    }
    Ok(replay)
}
