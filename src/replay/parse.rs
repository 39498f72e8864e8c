//! Text as a replay.

use std::ops::RangeInclusive;
use std::str::SplitWhitespace;

use super::claim::Claim;
use super::values::{game_id, read_handling, rule_set};
use super::{Mark, Replay, TimedEvent, VERSION};
use crate::game::board::row_from_text;
use crate::game::mode::MAX_GOAL;
use crate::game::rules::MAX_TICKS;
use crate::game::setup::{MAX_COMBO, MAX_QUEUE, MAX_SKIP};
use crate::game::{HEIGHT, Kind, Setup};
use crate::round::{Event, Name, Opponent, People, Series, Side, Venue};
use crate::support::names;
use crate::support::text::{Remark, quoted, whole_number};

/// Ten times what a day of fast play writes.
pub const MAX_BYTES: u64 = 256 << 20;
const MAX_MATCHES: u32 = 1_000_000;
/// Besides those that start with `rival`, only a round between people has these.
const LINES_OF_PEOPLE: [&str; 5] = ["seat", "first-to", "name", "wins", "matches"];

/// The lines that hold more than a comment, each with its number.
pub fn meaningful_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_meaningful = |line: &str| line.trim_start().starts_with(|first: char| first != '#');
    (1..).zip(text.lines()).filter(move |(_, line)| is_meaningful(line))
}

fn words_before_comment(line: &str) -> SplitWhitespace<'_> {
    line.split_once('#').map_or(line, |(before, _)| before).split_whitespace()
}

/// The word after `modoki FORMAT`, if a text starts so.
pub fn version_word<'a>(text: &'a str, format: &str) -> Option<&'a str> {
    let mut words = words_before_comment(meaningful_lines(text).next()?.1);
    let is_heading =
        words.next()?.eq_ignore_ascii_case("modoki") && words.next()?.eq_ignore_ascii_case(format);
    is_heading.then(|| words.next().unwrap_or_default())
}

/// The version that a text's first line gives, if that is a replay's.
pub fn stated_version(text: &str) -> Option<u64> {
    version_word(text, "replay")?.parse().ok()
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
            _ if !has_started => {
                // The format and its version.
                words.nth(1);
                check_version(stated_version(content))
            }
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

#[derive(Default)]
struct Parser {
    replay: Replay,
    /// The name and line of each setting so far.
    seen: Vec<(String, usize)>,
    first_rival_line: Option<usize>,
    /// The first event that is no key.
    first_people_line: Option<usize>,
    /// Each seat's line and word. What is allowed depends on the rules, which may come later.
    levels: [Option<(usize, String)>; 2],
    venue: Option<Venue>,
    is_guest: bool,
    names: [Name; 2],
    series: Series,
    /// For the second seat's handling.
    second: Setup,
}

impl Parser {
    fn last_tick(&self) -> u32 {
        self.replay.events.last().map_or(0, |last| last.tick)
    }

    fn lines_of(&self, name: &str) -> impl Iterator<Item = usize> {
        self.seen.iter().filter(move |(seen, _)| seen == name).map(|&(_, line)| line)
    }

    fn input(&mut self, tick: &str, words: &mut SplitWhitespace, line: usize) -> Result<(), String> {
        let (timed, last) = (TimedEvent::read(tick, words)?, self.last_tick());
        if timed.tick < last {
            return Err(format!("tick {} comes after tick {last}, but ticks never decrease", timed.tick));
        }
        if timed.side == Side::Second {
            self.first_rival_line.get_or_insert(line);
        }
        if !matches!(timed.event, Event::Key(_)) {
            self.first_people_line.get_or_insert(line);
        }
        self.replay.events.push(timed);
        Ok(())
    }

    fn setting(&mut self, written: &str, words: &mut SplitWhitespace, line: usize) -> Result<(), String> {
        let (mut name, mut side) = (written.to_ascii_lowercase(), Side::First);
        if name == "rival" {
            (name, side) =
                (format!("rival {}", words.next().unwrap_or_default().to_ascii_lowercase()), Side::Second);
        }
        if let Some(first) = self.lines_of(&name).next().filter(|_| name != "row") {
            return Err(format!("`{name}` is already given on line {first}"));
        }
        let value = words.next().ok_or_else(|| format!("{} needs a value", quoted(&name)));
        let count =
            |range: RangeInclusive<u32>| whole_number(&name, value.clone()?, range).map_err(String::from);
        let setup = if side == Side::First { &mut self.replay.setup } else { &mut self.second };
        match name.trim_start_matches("rival ") {
            handling if read_handling(setup, handling, value.clone())? => {}
            "level" => self.levels[side as usize] = Some((line, value?.to_owned())),
            "name" => {
                self.names[side as usize] =
                    Name::new(&Vec::from_iter([value?].into_iter().chain(words)).join(" "))
            }
            "wins" => self.series.wins[side as usize] = count(0..=Series::LONGEST - 1)?,
            "matches" => self.series.matches[side as usize] = count(0..=MAX_MATCHES)?,
            _ if side == Side::Second => {
                return Err(format!(
                    "unknown line {}: a rival has a name, a level and handling",
                    quoted(&name)
                ));
            }
            "rules" => setup.rules = rule_set(value?)?,
            "mode" => setup.mode = names::read("mode", value?)?,
            "goal" => setup.goal = Some(count(1..=MAX_GOAL)?),
            "opponent" => self.replay.opponent = Some(count(0..=Opponent::STRONGEST)?.into()),
            "people" => self.venue = Some(names::read("way to meet", value?)?),
            "seat" => self.is_guest = count(0..=1)? == 1,
            "first-to" => self.series.first_to = count(1..=Series::LONGEST)?,
            "seed" => setup.seed = whole_number("seed", value?, 0..=u64::MAX)?,
            "queue" => {
                let letters = value?.chars().chain(words.flat_map(str::chars));
                setup.queue = letters.take(MAX_QUEUE + 1).map(Kind::try_from).collect::<Result<_, _>>()?;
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
            "phase" => setup.frame_offset = count(0..=3)?,
            "skip" => setup.skip = count(0..=MAX_SKIP)?,
            "hold" => {
                let letter: char = value?.parse().map_err(|_| "`hold` takes one piece's letter")?;
                setup.hold = Some(Kind::try_from(letter)?);
            }
            "combo" => setup.streak.clears = count(0..=MAX_COMBO)?,
            "back-to-back" => setup.streak.back_to_back = count(0..=1)? == 1,
            "id" => self.replay.id = Some(game_id(value?)?),
            "mark" => {
                return names::read("mark", value?).map(|mark| self.replay.mark(mark)).map_err(String::from);
            }
            "result" => self.replay.claim = Claim::read([value?].into_iter().chain(words))?,
            "end" => self.replay.end = count(0..=MAX_TICKS)?,
            _ => {
                return Err(format!("unknown line {}: expected a setting or `TICK ACTION`", quoted(written)));
            }
        }
        self.seen.push((name, line));
        Ok(())
    }

    /// Checks that the lines of a match fit the kind that it is, if it is one.
    fn check_seats(&self) -> Result<(), Remark> {
        let Setup { rules, mode, .. } = self.replay.setup;
        let in_line = |name: &str, cause: String| Remark::new(self.lines_of(name).next().unwrap_or(1), cause);
        let refuse =
            |line: Option<usize>, cause: &str| line.map_or(Ok(()), |line| Err(Remark::new(line, cause)));
        let opponent_line = self.lines_of("opponent").next();
        if self.venue.is_some() {
            let at_fault = if mode.sandbox { "mode" } else { "rules" };
            mode.check_for_people(rules).map_err(|cause| in_line(at_fault, cause.to_string()))?;
            return refuse(opponent_line, "a round between people has no `opponent`");
        }
        let is_of_people = |name: &str| name.starts_with("rival ") || LINES_OF_PEOPLE.contains(&name);
        let people_line = self.seen.iter().find(|(name, _)| is_of_people(name)).map(|&(_, line)| line);
        refuse(people_line.or(self.first_people_line), "this needs `people keyboard` or `people network`")?;
        mode.check(rules).map_err(|cause| in_line("mode", cause.to_string()))?;
        refuse(
            self.first_rival_line.or(opponent_line).filter(|_| !mode.has_rival()),
            "only `mode versus` has a rival",
        )
    }

    fn level_of(&self, side: Side) -> Result<Option<u32>, Remark> {
        let Some((line, word)) = &self.levels[side as usize] else { return Ok(None) };
        let level = whole_number("level", word, self.replay.setup.rules.start_levels());
        level.map(Some).map_err(|cause| Remark::new(*line, cause))
    }

    /// Checks what depends on several lines, which may come in any order.
    fn finish(mut self) -> Result<Replay, Remark> {
        self.check_seats()?;
        let setup = &self.replay.setup;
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
        let level = self.level_of(Side::First)?.unwrap_or(setup.rules.first_level);
        self.second.level = self.level_of(Side::Second)?.unwrap_or(level);
        let mut replay = Replay { end: end.max(last), ..self.replay };
        (replay.setup.goal, replay.setup.level) = (replay.setup.mode.unusual_goal(replay.setup.goal), level);
        if let Some(venue) = self.venue {
            let host = if self.is_guest { Side::Second } else { Side::First };
            let names = [self.names[0].or("player"), Name::of_friend(self.names[1].as_str())];
            let second = replay.setup.with(self.second.personal()).personal();
            replay.people = Some(People { venue, host, names, second, series: self.series });
        } else if replay.setup.mode.has_rival() {
            replay.opponent.get_or_insert(Opponent::Bot(1));
            let forfeit = TimedEvent { tick: replay.end, side: Side::Second, event: Event::Forfeit };
            replay.events.extend(replay.marks.contains(&Mark::Forfeit).then_some(forfeit));
        }
        replay.marks.retain(|&mark| mark != Mark::Forfeit);
        Ok(replay)
    }
}
