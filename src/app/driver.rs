//! A bot at the keys of a game that runs in real time.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use super::App;
use super::task::Task;
use crate::engine::tbp::{Guest, Link};
use crate::engine::{LEVELS, Level, Pilot, Placement};
use crate::game::{Game, Input};
use crate::replay::Recording;
use crate::round::Side;

/// For another program: its pace in ticks, and its time to think.
pub const GUEST_PACE: Duration = Duration::from_millis(500);
const GUEST_THINKING: Duration = Duration::from_millis(100);

enum Brain {
    Own(Level),
    Guest { link: Arc<Mutex<Link>>, _process: Guest },
    Failed(String),
}

pub struct Driver {
    side: Side,
    brain: Brain,
    pub pace: Duration,
    pilot: Pilot,
    thought: Option<Task<Result<Vec<Placement>, String>>>,
}

impl Driver {
    pub fn own(side: Side, level: Level) -> Driver {
        Driver { side, pace: level.pace, brain: Brain::Own(level), pilot: Pilot::default(), thought: None }
    }

    /// The rival of a match that is still open. A file never names a command: without one, the top level stands in.
    pub fn rival(recording: &Recording, app: &App) -> Option<Driver> {
        recording.round.second().filter(|_| !recording.game().is_over())?;
        let level = (u32::from(recording.replay.opponent?) as usize).checked_sub(1);
        let own = Driver::own(Side::Second, LEVELS[level.unwrap_or(LEVELS.len() - 1)]);
        let Some(command) = app.opponent_command.as_ref().filter(|_| level.is_none()) else {
            return Some(own);
        };
        let brain = Guest::launch(command).map_or_else(Brain::Failed, |(_process, link)| Brain::Guest {
            link: Arc::new(Mutex::new(link)),
            _process,
        });
        Some(Driver { brain, pace: GUEST_PACE, ..own })
    }

    fn think(&self, game: Game, app: &App) -> Task<Result<Vec<Placement>, String>> {
        match &self.brain {
            &Brain::Own(level) => {
                Task::start(app, move |work| Ok(level.plan(&game, &|| work.is_abandoned())))
            }
            Brain::Failed(cause) => {
                let cause = cause.clone();
                Task::start(app, |_| Err(cause))
            }
            Brain::Guest { link, .. } => {
                let link = link.clone();
                Task::start(app, move |_| {
                    let mut link = link.lock().unwrap_or_else(PoisonError::into_inner);
                    link.tell(&game)?;
                    thread::sleep(GUEST_THINKING);
                    link.ask(&game).map(|placement| vec![placement])
                })
            }
        }
    }

    /// Presses the keys that are due. An error is why the bot forfeits.
    pub fn drive(&mut self, recording: &mut Recording, app: &App) -> Result<(), String> {
        if let Some(plan) = self.thought.as_ref().and_then(Task::answer) {
            self.thought = None;
            self.pilot.follow(plan?);
        }
        while let Some(key) = self.pilot.key(&recording.round[self.side].game, self.pace) {
            recording.apply(self.side, crate::round::Event::Key(Input::Tap(key)));
        }
        // One question at a time, so that a bot that hangs is found out even though its pieces fall.
        if self.thought.is_none() && self.pilot.notices_new_piece(&recording.round[self.side].game) {
            self.thought = Some(self.think(recording.round[self.side].game.clone(), app));
        }
        Ok(())
    }

    /// Ticks, up to `limit`, until its game changes or it presses a key.
    pub fn ticks_until_change(&self, recording: &Recording, limit: u32) -> u32 {
        let game = &recording.round[self.side].game;
        recording.round[self.side]
            .ticks_until_change(self.pilot.ticks_until_key(game).unwrap_or(limit).min(limit))
    }
}
