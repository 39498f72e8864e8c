//! A replay as text.

use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use super::{Mark, Replay, TimedEvent};
use crate::game::board::row_to_text;
use crate::game::rules::USUAL_TICK;
use crate::game::{Aids, Kind, Personal, Setup};
use crate::round::{Event, People, Side};

fn is_whole_ticks(time: Duration) -> bool {
    time.as_nanos().is_multiple_of(USUAL_TICK.as_nanos())
}

fn interval(time: Duration) -> String {
    let millis = time.as_millis();
    if is_whole_ticks(time) { (millis / USUAL_TICK.as_millis()).to_string() } else { format!("{millis}ms") }
}

/// A line's name, and its value unless the line is left out.
type HeadingLine = (&'static str, Option<String>);

fn unless_zero(number: u32) -> Option<String> {
    (number > 0).then(|| number.to_string())
}

fn handling_lines(Personal { tuning, aids, charged, .. }: Personal) -> [HeadingLine; 8] {
    [
        ("das", tuning.move_delay.map(|ticks| ticks.to_string())),
        ("arr", tuning.move_interval.map(interval)),
        ("soft-drop", tuning.drop_interval.map(interval)),
        ("das-cut", unless_zero(aids.das_cut)),
        ("drop-guard", unless_zero(aids.drop_guard)),
        ("soft-drop-first", unless_zero(aids.soft_drop_first.into())),
        ("initial-keys", unless_zero(aids.initial_keys.into())),
        ("charged", unless_zero(charged)),
    ]
}

fn player_lines(people: &People, side: Side) -> [HeadingLine; 3] {
    [
        ("name", Some(people.name(side).to_string())),
        ("wins", unless_zero(people.series.wins[side as usize])),
        ("matches", unless_zero(people.series.matches[side as usize])),
    ]
}

fn written(prefix: &str, lines: impl IntoIterator<Item = HeadingLine>) -> String {
    lines.into_iter().filter_map(|(name, value)| Some(format!("{prefix}{name} {}\n", value?))).collect()
}

fn people_lines(people: &People) -> String {
    let shared = [
        ("people", Some(<&str>::from(people.venue).to_owned())),
        ("seat", Some(people.number_of(Side::First).to_string())),
        ("first-to", Some(people.series.first_to.to_string())),
    ];
    let level = [("level", Some(people.second.level.to_string()))];
    let second =
        player_lines(people, Side::Second).into_iter().chain(level).chain(handling_lines(people.second));
    written("", shared.into_iter().chain(player_lines(people, Side::First))) + &written("rival ", second)
}

impl Replay {
    fn oldest_version(&self) -> u32 {
        let Setup { rules, tuning, aids, goal, frame_offset, .. } = self.setup;
        let counts_in_ticks =
            [tuning.move_interval, tuning.drop_interval].into_iter().flatten().all(is_whole_ticks);
        let of_lines = match self.people {
            _ if frame_offset > 0 => 4,
            Some(_) => 3,
            None if counts_in_ticks && aids == Aids::default() && goal.is_none() => 1,
            None => 2,
        };
        rules.format_version.max(of_lines)
    }

    /// The lines that cannot change once the game has begun.
    pub fn heading(&self) -> String {
        let setup = &self.setup;
        let game = [
            ("modoki replay", Some(self.oldest_version().to_string())),
            ("id", self.id.clone()),
            ("rules", Some(format!("{}/{}", setup.rules.name, setup.rules.revision))),
            ("mode", Some(setup.mode.name.to_owned())),
            ("goal", setup.goal.map(|count| count.to_string())),
            ("level", Some(setup.level.to_string())),
            ("seed", Some(setup.seed.to_string())),
            ("opponent", self.opponent.map(|opponent| u32::from(opponent).to_string())),
        ];
        let position = [
            ("phase", unless_zero(setup.frame_offset)),
            ("queue", Some(Kind::letters(&setup.queue)).filter(|queue| !queue.is_empty())),
            ("skip", unless_zero(setup.skip)),
            ("hold", setup.hold.map(|kind| kind.letter().to_string())),
            ("combo", unless_zero(setup.streak.clears)),
            ("back-to-back", unless_zero(setup.streak.back_to_back.into())),
        ];
        let rows = setup.rows.iter().map(|row| ("row", Some(row_to_text(row))));
        let all = game.into_iter().chain(handling_lines(setup.personal())).chain(position).chain(rows);
        written("", all) + &self.people.as_ref().map(people_lines).unwrap_or_default()
    }

    /// A bot's forfeit has no tick, since version 1 marks it.
    fn is_marked(&self, timed: &TimedEvent) -> bool {
        timed.event == Event::Forfeit && self.people.is_none()
    }

    pub fn line_of(&self, timed: &TimedEvent) -> String {
        if self.is_marked(timed) { Mark::Forfeit.to_string() } else { timed.to_string() }
    }
}

impl Display for Replay {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        out.write_str(&self.heading())?;
        for mark in &self.marks {
            writeln!(out, "{mark}")?;
        }
        let (marked, keys) = self.events.iter().partition::<Vec<&_>, _>(|timed| self.is_marked(timed));
        for timed in marked.into_iter().chain(keys) {
            writeln!(out, "{}", self.line_of(timed))?;
        }
        writeln!(out, "end {}", self.end)?;
        if self.claim == Default::default() { Ok(()) } else { writeln!(out, "{}", self.claim) }
    }
}

impl Display for Mark {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        write!(out, "mark {}", <&str>::from(self))
    }
}

impl Display for TimedEvent {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let (tick, side) = (self.tick, if self.side == Side::Second { "rival " } else { "" });
        match self.event {
            Event::Key(input) => write!(out, "{tick} {side}{input}"),
            Event::Garbage(rows) => write!(out, "{tick} {side}garbage {rows}"),
            Event::Forfeit => write!(out, "{tick} {side}forfeit"),
            Event::Gone => write!(out, "{tick} {side}gone"),
        }
    }
}
