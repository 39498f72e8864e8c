//! Text as a lesson. The lines that give its position are those of a replay, and are read as such.

use super::goal::Objective;
use super::lesson::{Lesson, Word};
use super::trial::{TryState, moves_of, start_on};
use crate::coach::effect::Cells;
use crate::game::board::row_from_text;
use crate::game::{Action, Game, HEIGHT, Point, Setup};
use crate::replay::{self, Recording, meaningful_lines};
use crate::support::names;
use crate::support::text::{Remark, quoted};

const VERSION: u64 = 1;
const MOST_LINES: usize = 1000;
const LONGEST_TITLE: usize = 30;
const MOST_SAID: usize = 300;
const MOST_PIECES: usize = 100;
const MOST_KEYS: usize = 2000;
const POSITION_LINES: [&str; 5] = ["row", "queue", "hold", "combo", "back-to-back"];
const MARK: char = '*';

pub struct File {
    pub title: String,
    pub words: Vec<Word>,
    pub lesson: Lesson,
    /// The lines that set the task, however they were spaced. Better words or keys leave it as it is.
    pub essence: String,
}

/// Each value that a later check may find fault with comes with its line.
#[derive(Default)]
struct LessonLines {
    title: Option<String>,
    words: Vec<Word>,
    said: usize,
    goals: Vec<(usize, Objective)>,
    pieces: Option<(usize, String)>,
    keys: Vec<(usize, Action)>,
    rows: Vec<(usize, String)>,
    queue_line: Option<usize>,
    essence: String,
}

fn before_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// It says that it is one, of whatever version.
pub fn is_lesson(text: &str) -> bool {
    replay::version_word(text, "lesson").is_some()
}

pub fn read(text: &str) -> Result<File, Remark> {
    let mut lines = meaningful_lines(text);
    let first = lines.next().map_or(1, |(number, _)| number);
    match replay::version_word(text, "lesson").and_then(|version| version.parse::<u64>().ok()) {
        Some(VERSION) => {}
        Some(newer) if newer > VERSION => {
            return Err(Remark::new(
                first,
                format!("lesson version {newer} is newer than this modoki, which reads version {VERSION}"),
            ));
        }
        _ => {
            return Err(Remark::new(
                first,
                "not a lesson or a fumen: a lesson starts with `modoki lesson 1`",
            ));
        }
    }
    // The other lines stay empty there, so that a mistake keeps its number.
    let (mut draft, mut position) = (LessonLines::default(), vec![String::new(); MOST_LINES]);
    position[0] = "modoki replay 1".to_owned();
    for (number, line) in lines {
        let kept = position
            .get_mut(number - 1)
            .ok_or(Remark::new(number, format!("a lesson has at most {MOST_LINES} lines")))?;
        let (name, value) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
        draft.take(number, name, value.trim()).map_err(|cause| Remark::new(number, cause))?;
        if POSITION_LINES.iter().any(|known| known.eq_ignore_ascii_case(name)) {
            *kept = if name.eq_ignore_ascii_case("row") { line.replace(MARK, ".") } else { line.to_owned() };
        }
    }
    let Setup { rows, queue, hold, streak, .. } = replay::parse(&position.join("\n"))?.setup;
    draft.finish(first, Setup { queue, hold, streak, ..start_on(&rows, 0) })
}

impl LessonLines {
    fn take(&mut self, line: usize, name: &str, text: &str) -> Result<(), String> {
        let (lower, value) = (name.to_ascii_lowercase(), before_comment(text));
        if !["say", "keys"].contains(&lower.as_str()) {
            self.essence.extend(format!("{lower}{value};").to_lowercase().split_whitespace());
        }
        match lower.as_str() {
            "title" | "say" | "goal" | "pieces" | "keys" if text.is_empty() => {
                return Err(format!("`{lower}` needs a value"));
            }
            "title" if self.title.is_some() => return Err("`title` is already given".to_owned()),
            "title" if text.chars().count() > LONGEST_TITLE => {
                return Err(format!("a title has at most {LONGEST_TITLE} characters"));
            }
            "title" => self.title = Some(text.to_owned()),
            "say" => {
                self.said += text.chars().count();
                if self.said > MOST_SAID {
                    return Err(format!("a lesson says at most {MOST_SAID} characters in all"));
                }
                self.words.extend((!self.words.is_empty()).then(|| Word::Text(" ".to_owned())));
                self.words.extend(Word::read_all(text)?);
            }
            "goal" => self.goals.push((line, value.parse()?)),
            "pieces" if self.pieces.is_some() => return Err("`pieces` is already given".to_owned()),
            "pieces" => self.pieces = Some((line, value.to_owned())),
            "keys" => {
                for word in value.split_whitespace() {
                    if self.keys.len() == MOST_KEYS {
                        return Err(format!("a solution has at most {MOST_KEYS} keys"));
                    }
                    self.keys.push((line, names::read("action", word)?));
                }
            }
            "row" if self.rows.len() == HEIGHT as usize => {
                return Err(format!("a lesson has at most {HEIGHT} rows"));
            }
            "row" if row_from_text(&value.replace(MARK, ".")).is_err() => {
                return Err(format!(
                    "a row is 10 of `.`, `{MARK}`, `X` or a piece's letter, not {}",
                    quoted(value)
                ));
            }
            "row" => self.rows.push((line, value.to_owned())),
            "queue" => self.queue_line = Some(line),
            known if POSITION_LINES.contains(&known) => {}
            _ => {
                let known = format!("title, say, goal, pieces, keys, {}", POSITION_LINES.join(", "));
                return Err(format!("unknown line {}: use one of {known}", quoted(name)));
            }
        }
        Ok(())
    }

    /// The cells marked with a star.
    fn marks(&self, setup: &Setup) -> Result<Cells, Remark> {
        let mut points = Vec::new();
        for (y, ((line, text), row)) in
            (HEIGHT - self.rows.len() as i32..).zip(self.rows.iter().zip(&setup.rows))
        {
            if !row.contains(&None) {
                return Err(Remark::new(*line, "this row is full already"));
            }
            points.extend(text.match_indices(MARK).map(|(x, _)| Point::new(x as i32, y)));
        }
        match self.goals.iter().find(|(_, goal)| *goal == Objective::Fill) {
            Some((line, _)) if points.is_empty() => {
                Err(Remark::new(*line, format!("`goal fill` needs cells marked `{MARK}` in a row")))
            }
            _ => Ok(Cells::at(points)),
        }
    }

    fn pieces(&self, setup: &Setup) -> Result<u32, Remark> {
        let given = setup.pieces_given() as u32;
        let Some((line, word)) = &self.pieces else { return Ok(given) };
        let refusal = || {
            Remark::new(
                *line,
                format!("`pieces` must be from 1 to the {given} that the lesson has, not {}", quoted(word)),
            )
        };
        word.parse().ok().filter(|pieces| (1..=given).contains(pieces)).ok_or_else(refusal)
    }

    /// `first` is the heading's line, which is blamed for what is missing.
    fn finish(self, first: usize, setup: Setup) -> Result<File, Remark> {
        let missing = |name: &str| Remark::new(first, format!("the lesson needs a `{name}` line"));
        let (title, queue_line) =
            (self.title.clone().ok_or(missing("title"))?, self.queue_line.ok_or(missing("queue"))?);
        let goals = Vec::from_iter(self.goals.iter().map(|&(_, goal)| goal));
        let (marks, pieces) = (self.marks(&setup)?, self.pieces(&setup)?);
        if goals.is_empty() {
            return Err(missing("goal"));
        } else if setup.queue.len() > MOST_PIECES {
            return Err(Remark::new(
                queue_line,
                format!("a lesson's queue has at most {MOST_PIECES} pieces"),
            ));
        } else if !Game::starts_on_its_board(&setup) {
            return Err(Remark::new(queue_line, "the stack leaves the first piece no room to start"));
        }
        let goes_by_steps =
            !self.keys.iter().any(|(_, key)| matches!(key, Action::Leftmost | Action::Rightmost));
        let mut lesson = Lesson { setup, goals, marks, pieces, solution: Vec::new(), goes_by_steps };
        lesson.solution = moves_of(&self.play_keys(&lesson)?.replay);
        Ok(File { title, words: self.words, lesson, essence: self.essence })
    }

    /// The author's keys must solve it, if there are any.
    fn play_keys(&self, lesson: &Lesson) -> Result<Recording, Remark> {
        let mut recording = Recording::new(lesson.setup.clone());
        let standing = |recording: &Recording| lesson.standing(recording, &moves_of(&recording.replay));
        let mut now = standing(&recording);
        if let (TryState::Failed, Some(line)) = (now.outcome, self.queue_line) {
            return Err(Remark::new(line, format!("the lesson cannot be solved. {}", now.words)));
        }
        for &(line, key) in &self.keys {
            if now.outcome != TryState::Open {
                return Err(Remark::new(
                    line,
                    format!("these keys come after the lesson has ended with: {}", now.words),
                ));
            }
            if key == Action::Hold && recording.game().hold.is_none() && recording.undealt() == Some(0) {
                return Err(Remark::new(line, "these keys hold the last piece, and no other is left"));
            }
            recording.tap(key);
            if key == Action::Drop {
                now = standing(&recording);
                recording.take_last_from_hold();
            }
        }
        match self.keys.last() {
            Some(&(line, _)) if now.outcome != TryState::Solved => {
                let keys = Vec::from_iter(now.keys.iter().map(|key| format!(" {key}"))).concat();
                Err(Remark::new(line, format!("the keys do not solve the lesson. {}{keys}", now.words)))
            }
            _ => Ok(recording),
        }
    }
}
