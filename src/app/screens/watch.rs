//! The screen on which a replay is watched.

use std::time::{Duration, Instant};

use super::play::Play;
use super::wait::Wait;
use super::{Next, Screen, list};
use crate::app::live::Clock;
use crate::app::{App, hud};
use crate::game::{Game, Input};
use crate::replay::{self, Playback, Replay, Timeline};
use crate::round::Side;
use crate::support::text::clock;
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::{Canvas, Rect, Size, Style, Tone, legend, progress_bar, width_of};

/// Each is twice the one before, so speed number n plays 2 to the n quarters of a tick in a tick.
const SPEEDS: [&str; 7] = ["1/4x", "1/2x", "1x", "2x", "4x", "8x", "16x"];
const REAL_TIME: usize = 2;
const SEEK: Duration = Duration::from_secs(5);
const FRAME: Duration = Duration::from_millis(20);
/// How long a key shows after it was pressed, and how many do.
const KEY_TIME: Duration = Duration::from_millis(300);
const KEYS_SHOWN: usize = 5;
/// The part of the status line that they get, if the window is at least twice as wide.
const KEYS_WIDTH: i32 = 26;
/// A key that is held is looked for among so many events.
const RECENT_EVENTS: usize = 200;

pub struct Watch {
    timeline: Timeline,
    shown: Playback,
    speed: usize,
    /// None in a pause.
    clock: Option<Clock>,
    /// Quarters of a tick that are due but make no whole one yet.
    quarters: u32,
    may_take_over: bool,
}

impl Watch {
    pub fn open(replay: Replay, app: &mut App) -> Box<dyn Screen> {
        Wait::for_replay(replay, app, Timeline::new, |timeline, _| Watch::new(timeline))
    }

    /// Over a match, which taking over would end.
    pub fn only(replay: Replay, app: &mut App) -> Box<dyn Screen> {
        Wait::for_replay(replay, app, Timeline::new, |timeline, _| Watch {
            may_take_over: false,
            ..Watch::new(timeline)
        })
    }

    fn new(timeline: Timeline) -> Watch {
        let shown = Playback::new(&timeline.replay);
        let clock = Some(Clock::start(shown.game().rules, Instant::now()));
        Watch { timeline, shown, speed: REAL_TIME, clock, quarters: 0, may_take_over: true }
    }

    fn is_at_end(&self) -> bool {
        let end = self.timeline.end();
        (self.shown.round.ticks, self.shown.played) == (end.round.ticks, end.played)
    }

    fn step_piece(&mut self, forward: bool) {
        let pieces = self.shown.game().pieces;
        self.shown = self.timeline.at_piece(if forward { pieces + 1 } else { pieces.saturating_sub(1) });
        self.clock = None;
    }

    /// Between people, shows the same moment from the other seat.
    fn change_seats(&mut self) {
        if let Some(other) = self.timeline.replay.for_other_seat() {
            self.timeline = Timeline::new(other, &|_, _| true);
            self.shown = self.timeline.at_tick(self.shown.round.ticks);
        }
    }

    fn keys_pressed(&self, app: &App) -> String {
        let (game, played) = (self.shown.game(), self.shown.played);
        let events = &self.timeline.replay.events[played.saturating_sub(RECENT_EVENTS)..played];
        let is_recent = |tick: u32| tick + game.rules.ticks_in(KEY_TIME) > self.shown.round.ticks;
        let mut recent = Vec::new();
        for timed in events.iter().filter(|timed| is_recent(timed.tick)) {
            if let Some(Input::Tap(action) | Input::Press(action)) = timed.key_of(Side::First) {
                recent.push(action);
            }
        }
        let mut actions = replay::held(events, Side::First);
        actions.retain(|action| !recent.contains(action));
        actions.extend(&recent[recent.len().saturating_sub(KEYS_SHOWN)..]);
        let keys: Vec<String> = actions.into_iter().map(|action| hud::keys::name(action, app)).collect();
        format!("Keys: {}", keys.join(" "))
    }

    /// The keys are here, far from the names of clears, which would be read as more of them.
    fn draw_status_line(&self, canvas: &mut Canvas, app: &App) {
        let (now, end, rules) = (&self.shown.round, &self.timeline.end().round, self.shown.game().rules);
        let row = canvas.area().below(canvas.size.height - 1);
        let state = match self.clock {
            _ if self.is_at_end() => "end",
            None => "paused",
            Some(_) => "playing",
        };
        let times = format!(" {} / {} ", clock(rules.time_of(now.ticks)), clock(rules.time_of(end.ticks)));
        let keys_width = if row.width >= 2 * KEYS_WIDTH { KEYS_WIDTH } else { 0 };
        let has_room = row.width - keys_width >= 50;
        let words = format!(" {state:7} {:>4}{}", SPEEDS[self.speed], if has_room { &times } else { " " });
        let bar = progress_bar(now.ticks, end.ticks, row.width - keys_width - width_of(&words) - 1);
        canvas.has_footer = true;
        canvas.fill(row, ' ', Style::PLAIN);
        canvas.line(row, 0, &words, Style::PLAIN);
        canvas.text(width_of(&words), row.y, &bar, canvas.tone(Tone::Quiet));
        canvas.line(
            Rect { x: row.width - keys_width, width: keys_width, ..row },
            0,
            &self.keys_pressed(app),
            Style::PLAIN,
        );
    }
}

impl Screen for Watch {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let (timeline, game, seed) = (&self.timeline, self.shown.game(), self.timeline.replay.setup.seed);
        let (rules, ticks, length) = (game.rules, self.shown.round.ticks, timeline.end().round.ticks);
        match event.key.code {
            _ if event.stroke == Stroke::Release => {}
            Code::Left | Code::Right if event.key.shift => self.step_piece(event.key.code == Code::Right),
            Code::Char(key @ (',' | '.')) => self.step_piece(key == '.'),
            Code::Left => self.shown = timeline.at_tick(ticks.saturating_sub(rules.ticks_in(SEEK))),
            Code::Right => self.shown = timeline.at_tick(ticks + rules.ticks_in(SEEK)),
            Code::Home => self.shown = timeline.at_piece(0),
            Code::End => self.shown = timeline.end().clone(),
            Code::Char(n @ '0'..='9') => self.shown = timeline.at_tick(length * (n as u32 - '0' as u32) / 10),
            Code::Up => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Code::Down => self.speed = self.speed.saturating_sub(1),
            _ if !event.is_fresh() => {}
            Code::Char(' ' | 'p') if self.clock.is_some() => self.clock = None,
            Code::Char(' ' | 'p') => {
                if self.is_at_end() {
                    self.shown = timeline.at_piece(0);
                }
                self.clock = Some(Clock::start(rules, event.at));
            }
            Code::Tab => self.change_seats(),
            Code::Enter if !self.may_take_over => {}
            Code::Enter => match game.position(seed) {
                position if Game::starts_on_its_board(&position) => {
                    return Play::go_to_practice(position);
                }
                _ => app.notify("No piece has room to start here: go back a piece or two.", Tone::Bad),
            },
            _ => return list::leave(event, app),
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let (round, [sideways, upright]) = (&self.shown.round, hud::keys::arrows(app));
        let mut scene = hud::scene(round, None, &app.appearance());
        let ending = if round.is_over() { std::mem::take(&mut scene.notes) } else { Vec::new() };
        scene.notes = ending.into_iter().chain(hud::clear_notes(round.first())).collect();
        // Between two boards there is room for short words only.
        let [seek, piece, digits, take_over] = match round.second() {
            Some(_) => ["seek", "piece", "", "try"],
            None => ["5 seconds", "a piece", "0-9", "take over"],
        };
        let pause = if self.clock.is_some() { "pause" } else { "play" };
        scene.legend = legend(&[("space", pause), (sideways, seek), (", .", piece), (digits, "jump")]);
        let tab = if self.timeline.replay.people.is_some() { "tab" } else { "" };
        scene.legend.extend(legend(&[
            (upright, "speed"),
            (if self.may_take_over { "enter" } else { "" }, take_over),
            (tab, "swap"),
            ("esc", "back"),
        ]));
        if round.second().is_some() {
            // The last row is taken.
            scene.own_keys = std::mem::take(&mut scene.legend);
        }
        hud::draw(scene, hud::Rivals::of(&self.timeline.replay, round).as_ref(), canvas);
        self.draw_status_line(canvas, app);
    }

    fn min_size(&self) -> Size {
        hud::needs(&self.shown.round)
    }

    fn advance(&mut self, now: Instant, _: &mut App) -> Next {
        let Some(clock) = &mut self.clock else { return Next::Stay };
        self.quarters += clock.take_due(now) << self.speed;
        if self.quarters >= 4 {
            let (replay, tick) = (&self.timeline.replay, self.shown.round.ticks + self.quarters / 4);
            self.shown = self.shown.clone().run(replay, |playback| playback.is_at_tick(replay, tick));
            self.quarters %= 4;
        }
        if self.is_at_end() {
            self.clock = None;
        }
        Next::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        Some(self.clock?.deadline(self.shown.game().rules.ticks_in(FRAME)))
    }

    fn interrupt(&mut self, _: &mut App) {
        self.clock = None;
    }
}
