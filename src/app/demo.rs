//! The screen on which the bot plays.

use std::time::Instant;

use super::clock::Clock;
use super::driver::Driver;
use super::hud::{self, CLOCK_TICKS};
use super::list;
use super::session::Choice;
use super::{App, Next, Screen};
use crate::engine::Level;
use crate::game::Phase;
use crate::replay::Recording;
use crate::round::Side;
use crate::support::text::per_second;
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::{self, Canvas, Size, Tone, legend};

/// Milliseconds for each piece.
const PACES: [u64; 6] = [1000, 660, 400, 250, 120, 50];
const FIRST_PACE: usize = 2;

pub struct Demo {
    choice: Choice,
    recording: Recording,
    /// The player's, and in a match the rival's.
    drivers: Vec<Driver>,
    pace: usize,
    /// None in a pause.
    clock: Option<Clock>,
}

impl Demo {
    pub fn new(choice: Choice, app: &App) -> Demo {
        let recording = Recording::new(choice.replay());
        let drivers = [
            Some(Driver::own(
                Side::First,
                Level::strongest(std::time::Duration::from_millis(PACES[FIRST_PACE])),
            )),
            Driver::rival(&recording, app),
        ];
        Demo {
            choice,
            recording,
            drivers: drivers.into_iter().flatten().collect(),
            pace: FIRST_PACE,
            clock: Some(Clock::start(choice.rules, Instant::now())),
        }
    }
}

impl Screen for Demo {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let is_over = self.recording.game().is_over();
        match event.key.code {
            _ if event.stroke == Stroke::Release => {}
            Code::Up => self.pace = (self.pace + 1).min(PACES.len() - 1),
            Code::Down => self.pace = self.pace.saturating_sub(1),
            _ if !event.is_fresh() => {}
            Code::Char('y') if is_over => *self = Demo { pace: self.pace, ..Demo::new(self.choice, app) },
            Code::Char('n') if is_over => return Next::Quit,
            Code::Char(' ' | 'p') => {
                self.clock = self.clock.xor(Some(Clock::start(self.choice.rules, event.at)))
            }
            _ => return list::leave_by(event, app),
        }
        self.drivers[0].pace = std::time::Duration::from_millis(PACES[self.pace]);
        self.advance(event.at, app)
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let Recording { round, replay } = &self.recording;
        let mut scene = hud::onlookers_scene(round, &app.look);
        scene.stats.retain(|(name, _)| *name != "FINESSE");
        scene.notes.push((
            format!(
                "The bot plays {} pieces a second.",
                per_second(1, std::time::Duration::from_millis(PACES[self.pace]))
            ),
            Tone::Quiet,
        ));
        scene.legend = legend(&[
            (list::arrows(app).1, "pace"),
            ("space", if self.clock.is_some() { "pause" } else { "go on" }),
            ("esc", "leave"),
        ]);
        hud::draw(scene, round, replay, canvas, &app.look);
        if round.first().game.is_over() {
            view::draw_prompt(
                canvas,
                if round.first().game.phase == Phase::Won { "IT WINS!" } else { "GAME OVER." },
            );
        }
    }

    fn needs(&self) -> Size {
        hud::needs(&self.recording.round)
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        let Some(due) = self.clock.as_mut().map(|clock| clock.take_due(now)) else { return Next::Stay };
        for tick in 0..=due {
            if tick > 0 {
                self.recording.tick();
            }
            let forfeit =
                self.drivers.iter_mut().find_map(|driver| driver.drive(&mut self.recording, app).err());
            if let Some(cause) = forfeit {
                self.drivers.truncate(1);
                self.recording.apply(crate::round::Side::Second, crate::round::Event::Forfeit);
                app.tell_of_forfeit(&cause);
            }
        }
        Next::Stay
    }

    fn wake_at(&self, _: &App) -> Option<Instant> {
        let ticks = self
            .drivers
            .iter()
            .fold(CLOCK_TICKS, |limit, driver| driver.ticks_until_change(&self.recording, limit));
        self.clock.filter(|_| !self.recording.game().is_over()).map(|clock| clock.deadline(ticks))
    }

    fn pause(&mut self, _: &mut App) -> Next {
        self.clock = None;
        Next::Stay
    }

    fn close(&mut self, app: &mut App) {
        app.last_game = Some(self.recording.sealed());
    }
}
