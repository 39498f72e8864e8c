//! The screen on which the bot plays.

use std::time::{Duration, Instant};

use super::{Next, Screen, list};
use crate::app::choice::Choice;
use crate::app::live::{Begins, Fate, LiveRound, Player, Policy};
use crate::app::{App, hud};
use crate::engine::Strength;
use crate::replay::{Recording, Replay};
use crate::round::Side;
use crate::support::text::per_second;
use crate::terminal::{Code, KeyEvent, Stroke};
use crate::view::{self, Canvas, Figure, Note, Size, Tone, legend};

/// Milliseconds for each piece.
const PACES: [u64; 6] = [1000, 660, 400, 250, 120, 50];
const FIRST_PACE: usize = 2;

pub struct Demo {
    choice: Choice,
    live: LiveRound,
    /// Which of the [`PACES`] it plays at.
    pace: usize,
}

impl Demo {
    pub fn new(choice: Choice, app: &mut App) -> Demo {
        let player = match choice.rules.samples_keys() {
            true => Player::DasBot,
            false => Player::Bot(Strength::strongest(Duration::from_millis(PACES[FIRST_PACE]))),
        };
        let policy = Policy { player, begins: Begins::AtOnce, is_kept: false, ..Policy::PLAY };
        let recording = Recording::new(Replay { marks: Vec::new(), ..choice.new_game() });
        let mut live = LiveRound::new(recording, policy, app);
        live.start(Instant::now(), app);
        Demo { choice, live, pace: FIRST_PACE }
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(PACES[self.pace])
    }
}

impl Screen for Demo {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let is_over = self.live.round().is_over();
        match event.key.code {
            _ if event.stroke == Stroke::Release => {}
            Code::Up => self.pace = (self.pace + 1).min(PACES.len() - 1),
            Code::Down => self.pace = self.pace.saturating_sub(1),
            _ if !event.is_fresh() => {}
            Code::Char('y') if is_over => self.live = Demo::new(self.choice, app).live,
            Code::Char('n') if is_over => return Next::Back,
            Code::Char(' ' | 'p') if self.live.is_stopped() => self.live.start(event.at, app),
            Code::Char(' ' | 'p') => self.live.stop(app),
            _ => return list::leave(event, app),
        }
        self.live.set_pace(Side::First, self.pace());
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let Recording { round, replay } = &self.live.recording;
        let mut scene = hud::scene(round, None, &app.appearance());
        scene.stats.retain(|stat| stat.figure != Figure::Finesse);
        let (pace, upright) = match replay.setup.rules.samples_keys() {
            true => ("The bot plays on DAS alone.".to_owned(), ""),
            false => (
                format!("The bot plays {} pieces a second.", per_second(1, self.pace())),
                hud::keys::arrows(app)[1],
            ),
        };
        scene.notes.push(Note::new(pace, Tone::Quiet));
        let pause = if self.live.is_stopped() { "go on" } else { "pause" };
        scene.legend = legend(&[(upright, "pace"), ("space", pause), ("esc", "leave")]);
        let mut rivals = hud::Rivals::of(replay, round);
        if let Some(rivals) = &mut rivals {
            rivals.names[0] = "demo".to_owned();
        }
        hud::draw(scene, rivals.as_ref(), canvas);
        view::draw_prompt(canvas, self.live.game().phase, "IT WINS!");
    }

    fn min_size(&self) -> Size {
        hud::needs(self.live.round())
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        self.live.advance(now, app);
        Next::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        self.live.wake_at(hud::next_frame(self.live.round()))
    }

    fn interrupt(&mut self, app: &mut App) {
        self.live.interrupt(app);
    }

    fn close(&mut self, app: &mut App) {
        self.live.finish(Fate::Left, app);
    }
}
