//! Who plays a seat, and the controller that presses a bot's keys in real time.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::app::{Task, Workers};
use crate::engine::tbp::{Guest, Link};
use crate::engine::{Pilot, Placement, Strength};
use crate::game::{Game, Input};
use crate::replay::Recording;
use crate::round::{Event, Opponent, Side};

/// Another program's time for each piece, and the part of it in which it thinks.
pub const PROGRAM_PACE: Duration = Duration::from_millis(500);
const PROGRAM_THINKING: Duration = Duration::from_millis(100);

pub enum Player {
    Keyboard,
    Bot(Strength),
    /// Another program, by its command line.
    Program(String),
}

impl Player {
    /// A file never names a command: without one, our strongest bot stands in for another program.
    pub fn opposing(opponent: Opponent, command: Option<&str>) -> Player {
        match (opponent, command) {
            (Opponent::Bot(number), _) => Player::Bot(Strength::numbered(number)),
            (Opponent::Program, Some(command)) => Player::Program(command.to_owned()),
            (Opponent::Program, None) => Player::Bot(Strength::numbered(Opponent::STRONGEST)),
        }
    }
}

enum Brain {
    Own(Strength),
    /// Another program, or why it could not be started.
    Guest(Result<(Guest, Arc<Mutex<Link>>), String>),
}

/// Places in the order of a bot's liking, or why it forfeits.
type Plan = Result<Vec<Placement>, String>;

pub struct BotController {
    pub side: Side,
    pub pace: Duration,
    brain: Brain,
    pilot: Pilot,
    thought: Option<Task<Plan>>,
}

impl BotController {
    /// None for a player who is no bot.
    pub fn new(side: Side, player: &Player) -> Option<BotController> {
        let (pace, brain) = match player {
            Player::Keyboard => return None,
            &Player::Bot(strength) => (strength.pace, Brain::Own(strength)),
            Player::Program(command) => {
                let guest = Guest::launch(command).map(|(process, link)| (process, Arc::new(link.into())));
                (PROGRAM_PACE, Brain::Guest(guest))
            }
        };
        Some(BotController { side, pace, brain, pilot: Pilot::default(), thought: None })
    }

    /// Presses the keys that are due. An error is why the bot forfeits.
    pub fn drive(&mut self, recording: &mut Recording, workers: &Workers) -> Result<(), String> {
        if let Some(plan) = self.thought.as_ref().and_then(Task::answer) {
            self.thought = None;
            self.pilot.follow(plan?);
        }
        while let Some(key) = self.pilot.key(&recording.round[self.side].game, self.pace) {
            recording.apply(self.side, Event::Key(Input::Tap(key)));
        }
        // One question at a time, so that a bot that hangs is found out even though its pieces fall.
        let game = &recording.round[self.side].game;
        if self.thought.is_none() && self.pilot.notices_new_piece(game) {
            self.thought = Some(self.think(game.clone(), workers)?);
        }
        Ok(())
    }

    fn think(&self, game: Game, workers: &Workers) -> Result<Task<Plan>, String> {
        Ok(match &self.brain {
            &Brain::Own(own) => workers.start(move |task| Ok(own.plan(&game, &|| task.is_abandoned()))),
            Brain::Guest(guest) => {
                let link = guest.as_ref()?.1.clone();
                workers.start(move |_| {
                    let mut link = link.lock().unwrap_or_else(PoisonError::into_inner);
                    link.tell(&game)?;
                    thread::sleep(PROGRAM_THINKING);
                    Ok(vec![link.ask(&game)?])
                })
            }
        })
    }

    /// None while it thinks, since its answer wakes the loop.
    pub fn ticks_until_key(&self, recording: &Recording) -> Option<u32> {
        self.pilot.ticks_until_key(&recording.round[self.side].game)
    }
}
