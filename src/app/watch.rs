//! The screen on which a replay is watched.

use std::time::Instant;

use super::clock::Clock;
use super::list;
use super::session::Session;
use super::{App, Next, Play, Screen, hud};
use crate::game::{Action, Input};
use crate::replay::{self, Playback, Replay, Timeline};
use crate::round::Side;
use crate::store::Store;
use crate::support::text::clock;
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::{Canvas, Line, Size, Style, Tone, legend, progress_bar, width_of};

/// In quarters of real time.
const SPEEDS: [(u32, &str); 7] =
    [(1, "1/4x"), (2, "1/2x"), (4, "1x"), (8, "2x"), (16, "4x"), (32, "8x"), (64, "16x")];
const REAL_TIME: usize = 2;
const SEEK: std::time::Duration = std::time::Duration::from_secs(5);
const FRAME_TICKS: u32 = 2;
/// How long a key shows after it was pressed.
const KEY_TICKS: u32 = 30;
/// A key that is held is looked for among so many inputs.
const RECENT_INPUTS: usize = 200;

pub struct Watch {
    timeline: Timeline,
    shown: Playback,
    speed: usize,
    /// None in a pause.
    clock: Option<Clock>,
    /// Quarters of a tick that are due but make no whole one yet.
    quarters: u32,
}

impl Watch {
    pub fn new(replay: Replay) -> Watch {
        let timeline = Timeline::new(replay);
        Watch {
            shown: Playback::new(&timeline.replay),
            speed: REAL_TIME,
            clock: Some(Clock::start(timeline.replay.setup.rules, Instant::now())),
            timeline,
            quarters: 0,
        }
    }

    /// Watches a game on record, or says why it cannot.
    pub fn open(id: &str, app: &mut App) -> Next {
        match Store::open().replay(id) {
            Ok(replay) => return Next::Push(Box::new(Watch::new(replay))),
            Err(cause) => app.notify(cause, Tone::Bad),
        }
        Next::Stay
    }

    fn length(&self) -> u32 {
        self.timeline.end().game().ticks
    }

    fn is_at_end(&self) -> bool {
        self.shown.game().ticks == self.length() && self.shown.played == self.timeline.end().played
    }

    fn step_piece(&mut self, forward: bool) {
        let pieces = self.shown.game().pieces;
        self.shown = self.timeline.at_piece(if forward { pieces + 1 } else { pieces.saturating_sub(1) });
        self.clock = None;
    }

    fn keys_pressed(&self, app: &App) -> Line {
        let inputs =
            &self.timeline.replay.events[self.shown.played.saturating_sub(RECENT_INPUTS)..self.shown.played];
        let is_recent = |timed: &&replay::TimedEvent| {
            timed.side == Side::First
                && timed.tick + KEY_TICKS > self.shown.game().ticks
                && !matches!(timed.event, crate::round::Event::Key(Input::Release(_)))
        };
        let recent: Vec<Action> = inputs
            .iter()
            .filter(is_recent)
            .filter_map(|timed| {
                if let crate::round::Event::Key(input) = timed.event { Some(input.action()) } else { None }
            })
            .collect();
        let held = replay::held(inputs, Side::First).into_iter().filter(|action| !recent.contains(action));
        let keys: Vec<String> = held
            .chain(recent[recent.len().saturating_sub(5)..].iter().copied())
            .map(|action| hud::key_name(action, app))
            .collect();
        (format!("Keys: {}", keys.join(" ")), Tone::Plain)
    }
}

impl Screen for Watch {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let ticks = self.shown.game().ticks;
        match event.key.code {
            _ if event.stroke == Stroke::Release => {}
            Code::Left | Code::Right if event.key.shift => self.step_piece(event.key.code == Code::Right),
            Code::Char(key @ (',' | '.')) => self.step_piece(key == '.'),
            Code::Left => {
                self.shown =
                    self.timeline.at_tick(ticks.saturating_sub(self.shown.game().rules.ticks_in(SEEK)))
            }
            Code::Right => self.shown = self.timeline.at_tick(ticks + self.shown.game().rules.ticks_in(SEEK)),
            Code::Home => self.shown = self.timeline.at_piece(0),
            Code::End => self.shown = self.timeline.end().clone(),
            Code::Char(digit @ '0'..='9') => {
                self.shown = self.timeline.at_tick(self.length() * (digit as u32 - '0' as u32) / 10)
            }
            Code::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Code::Down => self.speed = self.speed.saturating_sub(1),
            _ if !event.is_fresh() => {}
            Code::Char(' ' | 'p') if self.clock.is_some() => self.clock = None,
            Code::Char(' ' | 'p') => {
                if self.is_at_end() {
                    self.shown = self.timeline.at_piece(0);
                }
                self.clock = Some(Clock::start(self.shown.game().rules, event.at));
            }
            Code::Enter => {
                let position = self.shown.game().position(self.timeline.replay.setup.seed);
                return Next::Replace(Box::new(|app| {
                    Ok(Box::new(Play::of(Session::start(position, app), app)))
                }));
            }
            _ => return list::leave_by(event, app),
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let (area, ticks) = (canvas.area(), self.shown.game().ticks);
        let mut scene = hud::onlookers_scene(&self.shown.round, &app.look);
        scene.notes.insert(0, self.keys_pressed(app));
        let (sideways, upright) = list::arrows(app);
        let pause = if self.clock.is_some() { "pause" } else { "play" };
        scene.legend = match self.shown.round.second() {
            // Between two boards there is room for short words only.
            Some(_) => legend(&[
                ("space", pause),
                (sideways, "seek"),
                (", .", "piece"),
                (upright, "speed"),
                ("enter", "try"),
                ("esc", "back"),
            ]),
            None => legend(&[
                ("space", pause),
                (sideways, "5 seconds"),
                (", .", "a piece"),
                ("0-9", "jump"),
                (upright, "speed"),
                ("enter", "take over"),
                ("esc", "back"),
            ]),
        };
        hud::draw(scene, &self.shown.round, &self.timeline.replay, canvas, &app.look);

        let state = if self.is_at_end() {
            "end"
        } else if self.clock.is_none() {
            "paused"
        } else {
            "playing"
        };
        let times =
            format!(" {} / {} ", clock(self.shown.game().time()), clock(self.timeline.end().game().time()));
        let start =
            format!(" {state:7} {:>4}{}", SPEEDS[self.speed].1, if area.width >= 50 { &times } else { " " });
        let row = area.below(area.height - 1);
        canvas.fill(row, ' ', Style::PLAIN);
        canvas.line(row, 0, &start, Style::PLAIN);
        canvas.text(
            width_of(&start),
            row.y,
            &progress_bar(ticks, self.length(), area.width - width_of(&start) - 1),
            app.look.tone(Tone::Quiet),
        );
    }

    fn needs(&self) -> Size {
        hud::needs(&self.shown.round)
    }

    fn advance(&mut self, now: Instant, _: &mut App) -> Next {
        if let Some(due) = self.clock.as_mut().map(|clock| clock.take_due(now)) {
            self.quarters += due * SPEEDS[self.speed].0;
            if self.quarters >= 4 {
                let (replay, tick) = (&self.timeline.replay, self.shown.game().ticks + self.quarters / 4);
                self.shown = self.shown.clone().run(replay, |playback| playback.is_at_tick(replay, tick));
                self.quarters %= 4;
            }
        }
        self.clock = self.clock.filter(|_| !self.is_at_end());
        Next::Stay
    }

    fn wake_at(&self, _: &App) -> Option<Instant> {
        Some(self.clock?.deadline(FRAME_TICKS))
    }

    fn pause(&mut self, _: &mut App) -> Next {
        self.clock = None;
        Next::Stay
    }
}
