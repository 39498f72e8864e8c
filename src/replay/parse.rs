//! Text as a replay.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::{FromStr, SplitWhitespace};
use std::time::Duration;

use super::claim::Claim;
use super::{Mark, Replay, TimedEvent, VERSION};
use crate::game::board::row_from_text;
use crate::game::mode::MAX_GOAL;
use crate::game::rules::{MAX_LEVEL, MAX_TICKS, USUAL_TICK};
use crate::game::setup::{MAX_COMBO, MAX_QUEUE, MAX_SKIP};
use crate::game::{Action, HEIGHT, Input, Kind, Rules};
use crate::round::{Event, Opponent, Side};
use crate::support::names;
use crate::support::text::{Remark, quoted};

/// Ten times what a day of fast play writes.
pub const MAX_BYTES: u64 = 256 << 20;
const MAX_HANDLING: u32 = 1000;
const LONGEST_ID: usize = 64;

/// The lines that hold more than a comment, each with its number.
pub fn meaningful_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_meaningful = |line: &str| line.trim_start().starts_with(|first: char| first != '#');
    (1..).zip(text.lines()).filter(move |(_, line)| is_meaningful(line))
}

fn words_before_comment(line: &str) -> SplitWhitespace<'_> {
    line.split_once('#').map_or(line, |(before, _)| before).split_whitespace()
}

/// The number in `modoki replay 1`.
fn version_in(first: &str, words: &mut SplitWhitespace) -> Option<u64> {
    let is_heading = first.eq_ignore_ascii_case("modoki") && words.next()?.eq_ignore_ascii_case("replay");
    if is_heading { words.next()?.parse().ok() } else { None }
}

/// The version that a text's first line gives, if that is a replay's.
pub fn stated_version(text: &str) -> Option<u64> {
    let mut words = words_before_comment(meaningful_lines(text).next()?.1);
    version_in(words.next()?, &mut words)
}

/// It says that it is one, of whatever version.
pub fn is_replay(text: &str) -> bool {
    stated_version(text).is_some()
}

pub fn parse(text: &str) -> Result<Replay, Remark> {
    let (mut parser, mut has_started) = (Parser::default(), false);
    for (line, content) in meaningful_lines(text) {
        let mut words = words_before_comment(content);
        let Some(first) = words.next() else { continue };
        let read = match first.as_bytes()[0] {
            _ if !has_started => check_version(version_in(first, &mut words)),
            b'0'..=b'9' | b'-' => parser.input(first, &mut words, line),
            _ => parser.setting(first, &mut words, line),
        };
        read.map_err(|cause| Remark::new(line, cause))?;
        if let Some(extra) = words.next() {
            return Err(Remark::new(line, format!("unexpected {}", quoted(extra))));
        }
        has_started = true;
    }
    if !has_started {
        return Err(Remark::new(1, "empty: a replay starts with `modoki replay 1`"));
    }
    parser.finish()
}

fn check_version(stated: Option<u64>) -> Result<(), String> {
    match stated {
        Some(version) if (1..=u64::from(VERSION)).contains(&version) => Ok(()),
        Some(version) if version > u64::from(VERSION) => Err(format!(
            "replay version {version} is newer than this modoki, which reads up to version {VERSION}"
        )),
        _ => Err("not a replay: the first line must be such as `modoki replay 1`".to_owned()),
    }
}

fn number<T: FromStr + Ord + Display>(what: &str, word: &str, range: RangeInclusive<T>) -> Result<T, String> {
    let (min, max) = (range.start(), range.end());
    let refusal = || format!("{what} must be a whole number from {min} to {max}, not {}", quoted(word));
    word.parse().ok().filter(|value| range.contains(value)).ok_or_else(refusal)
}

/// Ticks, or milliseconds as in `17ms`.
fn interval(what: &str, word: &str) -> Result<Duration, String> {
    match word.to_ascii_lowercase().strip_suffix("ms") {
        Some(millis) => Ok(Duration::from_millis(number(what, millis, 0..=MAX_HANDLING)?.into())),
        None => Ok(USUAL_TICK * number(what, word, 0..=MAX_HANDLING)?),
    }
}

fn rules(word: &str) -> Result<&'static Rules, String> {
    let (name, revision) = word.split_once('/').unwrap_or((word, "1"));
    let rules: &Rules = names::read("rules", name)?;
    if revision.parse() != Ok(rules.revision) {
        let known = format!("{}/{}", rules.name, rules.revision);
        return Err(format!("unknown revision {}: this modoki knows {known}", quoted(word)));
    }
    Ok(rules)
}

fn id(word: &str) -> Result<String, String> {
    let is_valid = word.len() <= LONGEST_ID && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    let refusal = format!("an id is up to {LONGEST_ID} letters, digits and hyphens, not {}", quoted(word));
    if is_valid { Ok(word.to_ascii_lowercase()) } else { Err(refusal) }
}

fn kind(letter: char) -> Result<Kind, String> {
    Kind::try_from(letter).map_err(|advice| format!("{} is no piece: {advice}", quoted(&letter.to_string())))
}

#[derive(Default)]
struct Parser {
    replay: Replay,
    /// The name and line of each setting so far.
    seen: Vec<(String, usize)>,
    first_rival_line: Option<usize>,
    /// Its line and word. What is allowed depends on the rules, which may come later.
    level: Option<(usize, String)>,
}

impl Parser {
    fn last_tick(&self) -> u32 {
        self.replay.events.last().map_or(0, |last| last.tick)
    }

    fn lines_of(&self, name: &str) -> impl Iterator<Item = usize> {
        self.seen.iter().filter(move |(seen, _)| seen == name).map(|&(_, line)| line)
    }

    fn input(&mut self, tick: &str, words: &mut SplitWhitespace, line: usize) -> Result<(), String> {
        let (tick, last) = (number("a tick", tick, 0..=MAX_TICKS)?, self.last_tick());
        if tick < last {
            return Err(format!("tick {tick} comes after tick {last}, but ticks never decrease"));
        }
        let (mut side, mut word) = (Side::First, words.next());
        if word.is_some_and(|word| word.eq_ignore_ascii_case("rival")) {
            (side, word) = (Side::Second, words.next());
            self.first_rival_line.get_or_insert(line);
        }
        let word = word.ok_or("a tick needs an action after it")?;
        let (stroke, name): (fn(Action) -> Input, &str) = match word.as_bytes()[0] {
            b'+' => (Input::Press, &word[1..]),
            b'-' => (Input::Release, &word[1..]),
            _ => (Input::Tap, word),
        };
        let action = names::read("action", name)?;
        self.replay.events.push(TimedEvent { tick, side, event: Event::Key(stroke(action)) });
        Ok(())
    }

    fn setting(&mut self, written: &str, words: &mut SplitWhitespace, line: usize) -> Result<(), String> {
        let name = written.to_ascii_lowercase();
        if let Some(first) = self.lines_of(&name).next().filter(|_| name != "row") {
            return Err(format!("`{name}` is already given on line {first}"));
        }
        let value = words.next().ok_or_else(|| format!("{} needs a value", quoted(&name)));
        let count = |range: RangeInclusive<u32>| number(&name, value.clone()?, range);
        let setup = &mut self.replay.setup;
        match name.as_str() {
            "rules" => setup.rules = rules(value?)?,
            "mode" => setup.mode = names::read("mode", value?)?,
            "goal" => setup.goal = Some(count(1..=MAX_GOAL)?),
            "opponent" => self.replay.opponent = Some(count(0..=Opponent::STRONGEST)?.into()),
            "das" => setup.tuning.move_delay = Some(count(0..=MAX_HANDLING)?),
            "arr" => setup.tuning.move_interval = Some(interval(&name, value?)?),
            "soft-drop" => setup.tuning.drop_interval = Some(interval(&name, value?)?),
            "das-cut" => setup.aids.das_cut = count(0..=MAX_HANDLING)?,
            "drop-guard" => setup.aids.drop_guard = count(0..=MAX_HANDLING)?,
            "soft-drop-first" => setup.aids.soft_drop_first = count(0..=1)? == 1,
            "initial-keys" => setup.aids.initial_keys = count(0..=1)? == 1,
            "charged" => setup.charged = count(0..=MAX_HANDLING)?,
            "level" => self.level = Some((line, value?.to_owned())),
            "seed" => setup.seed = number("seed", value?, 0..=u64::MAX)?,
            "queue" => {
                let letters = value?.chars().chain(words.flat_map(str::chars));
                setup.queue = letters.take(MAX_QUEUE + 1).map(kind).collect::<Result<_, _>>()?;
                if setup.queue.len() > MAX_QUEUE {
                    return Err(format!("a queue holds at most {MAX_QUEUE} pieces"));
                }
            }
            "row" => {
                setup.rows.push(row_from_text(value?)?);
                if setup.rows.len() > 2 * HEIGHT as usize {
                    return Err("too many rows for any board".to_owned());
                }
            }
            "skip" => setup.skip = count(0..=MAX_SKIP)?,
            "hold" => {
                setup.hold = Some(kind(value?.parse().map_err(|_| "`hold` takes one piece's letter")?)?)
            }
            "combo" => setup.streak.clears = count(0..=MAX_COMBO)?,
            "back-to-back" => setup.streak.back_to_back = count(0..=1)? == 1,
            "id" => self.replay.id = Some(id(value?)?),
            "mark" => return names::read("mark", value?).map(|mark| self.replay.mark(mark)),
            "result" => self.replay.claim = Claim::read([value?].into_iter().chain(words))?,
            "end" => self.replay.end = count(0..=MAX_TICKS)?,
            _ => {
                return Err(format!("unknown line {}: expected a setting or `TICK ACTION`", quoted(written)));
            }
        }
        self.seen.push((name, line));
        Ok(())
    }

    /// Checks what depends on several lines, which may come in any order.
    fn finish(self) -> Result<Replay, Remark> {
        let setup = &self.replay.setup;
        let mode_line = self.lines_of("mode").next().unwrap_or(1);
        setup.mode.check(setup.rules).map_err(|cause| Remark::new(mode_line, cause))?;
        let rival_line = self.first_rival_line.or(self.lines_of("opponent").next());
        if let Some(line) = rival_line.filter(|_| !setup.mode.has_rival()) {
            return Err(Remark::new(line, "only `mode versus` has a rival"));
        }
        if let Some(line) = self.lines_of("goal").next().filter(|_| setup.mode.usual_goal().is_none()) {
            return Err(Remark::new(line, "only `mode sprint` and `mode dig` take a goal"));
        }
        let room = (HEIGHT + setup.rules.hidden_rows) as usize;
        if let Some(line) = self.lines_of("row").nth(room) {
            return Err(Remark::new(line, format!("too many rows: a {} board has {room}", setup.rules.name)));
        }
        let (end, last) = (self.replay.end, self.last_tick());
        if let Some(line) = self.lines_of("end").next().filter(|_| end < last) {
            return Err(Remark::new(line, format!("end {end} is before the last action, at tick {last}")));
        }
        let mut replay = Replay { end: end.max(last), ..self.replay };
        replay.setup.goal = replay.setup.mode.unusual_goal(replay.setup.goal);
        replay.setup.level = replay.setup.rules.first_level;
        if let Some((line, word)) = self.level {
            let level = number("level", &word, replay.setup.level..=MAX_LEVEL);
            replay.setup.level = level.map_err(|cause| Remark::new(line, cause))?;
        }
        if replay.setup.mode.has_rival() {
            replay.opponent.get_or_insert(Opponent::Bot(1));
            let forfeit = TimedEvent { tick: replay.end, side: Side::Second, event: Event::Forfeit };
            replay.events.extend(replay.marks.contains(&Mark::Forfeit).then_some(forfeit));
        }
        replay.marks.retain(|&mark| mark != Mark::Forfeit);
        Ok(replay)
    }
}
