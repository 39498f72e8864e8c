//! Who plays a seat, and the controller that presses a bot's keys in real time.

use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::app::{App, Task, Workers};
use crate::engine::tbp::{BotLink, Guest};
use crate::engine::{Pilot, Placement, Strength};
use crate::game::{Game, Input};
use crate::replay::Recording;
use crate::round::{Event, Opponent, Side};
use crate::support::sync::lock;

/// Another program's time for each piece, and the part of it in which it thinks.
const PROGRAM_PACE: Duration = Duration::from_millis(500);
const PROGRAM_THINKING: Duration = Duration::from_millis(100);

pub enum Player {
    Keyboard,
    Bot(Strength),
    /// Our bot under rules that sample keys. It needs no controller, since it thinks between two frames.
    DasBot,
    /// Another program, by its command line.
    Program(String),
}

/// Who really has the second seat. A file never names a command, and without one our strongest bot
/// stands in for another program.
pub fn seated(opponent: Opponent, app: &App) -> Opponent {
    match opponent {
        Opponent::Program if app.opponent_command.is_none() => Opponent::Bot(Opponent::STRONGEST),
        _ => opponent,
    }
}

impl Player {
    pub fn opposing(opponent: Opponent, app: &App) -> Player {
        match seated(opponent, app) {
            Opponent::Bot(number) => Player::Bot(Strength::numbered(number)),
            Opponent::Program => Player::Program(app.opponent_command.clone().unwrap_or_default()),
        }
    }
}

enum Brain {
    Own(Strength),
    Guest { process: Guest, link: Arc<Mutex<BotLink>> },
}

/// Places in the order of a bot's liking, or why it forfeits.
type BotAnswer = Result<Vec<Placement>, String>;

pub struct BotController {
    pub side: Side,
    pub pace: Duration,
    brain: Brain,
    /// Until another program has said that it is ready.
    greeting: Option<Task<Result<(), String>>>,
    pilot: Pilot,
    thought: Option<Task<BotAnswer>>,
}

impl BotController {
    /// None for a player who needs none. An error is why its program could not be started.
    pub fn new(side: Side, player: &Player, workers: &Workers) -> Result<Option<BotController>, String> {
        let (pace, brain, greeting) = match player {
            Player::Keyboard | Player::DasBot => return Ok(None),
            &Player::Bot(strength) => (strength.pace, Brain::Own(strength), None),
            Player::Program(command) => {
                let (process, link) = Guest::launch(command)?;
                let link = Arc::new(Mutex::new(link));
                let greeted = link.clone();
                let greeting = workers.start(move |_| lock(&greeted).greet().map_err(String::from));
                (PROGRAM_PACE, Brain::Guest { process, link }, Some(greeting))
            }
        };
        Ok(Some(BotController { side, pace, brain, greeting, pilot: Pilot::default(), thought: None }))
    }

    /// An error is why it will never be ready.
    pub fn hear_greeting(&mut self) -> Result<(), String> {
        if let Some(answer) = self.greeting.as_ref().and_then(Task::take_result) {
            answer?;
            self.greeting = None;
        }
        Ok(())
    }

    pub fn is_ready(&self) -> bool {
        self.greeting.is_none()
    }

    /// Another program takes a moment to leave, on the thread that this gives.
    pub fn dismiss(self) -> Option<JoinHandle<()>> {
        let Brain::Guest { process, .. } = self.brain else { return None };
        Some(thread::spawn(|| drop(process)))
    }

    /// Presses the keys that are due. An error is why the bot forfeits.
    pub fn drive(&mut self, recording: &mut Recording, workers: &Workers) -> Result<(), String> {
        if let Some(plan) = self.thought.as_ref().and_then(Task::take_result) {
            self.thought = None;
            self.pilot.follow(plan?);
        }
        while let Some(key) = self.pilot.key(&recording.round[self.side].game, self.pace) {
            recording.apply(self.side, Event::Key(Input::Tap(key)));
        }
        // One question at a time, so that a bot that hangs is found out even though its pieces fall.
        let game = &recording.round[self.side].game;
        if self.thought.is_none() && self.pilot.notices_new_piece(game) {
            self.thought = Some(self.think(game.clone(), workers));
        }
        Ok(())
    }

    fn think(&self, game: Game, workers: &Workers) -> Task<BotAnswer> {
        match &self.brain {
            &Brain::Own(own) => workers.start(move |task| Ok(own.plan(&game, &|| task.is_cancelled()))),
            Brain::Guest { link, .. } => {
                let link = link.clone();
                workers.start(move |_| {
                    let mut link = lock(&link);
                    link.tell(&game)?;
                    thread::sleep(PROGRAM_THINKING);
                    link.ask(&game).map_err(String::from)
                })
            }
        }
    }

    /// None while it thinks, since its answer wakes the loop.
    pub fn ticks_until_key(&self, recording: &Recording) -> Option<u32> {
        self.pilot.ticks_until_key(&recording.round[self.side].game)
    }
}
