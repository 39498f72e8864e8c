//! Lets a bot play a game in real time, either alone or as one side of a match.
//!
//! A bot is either built in or *external*: another program, which is run as a child process. Both kinds only
//! choose a *placement*, the position in which the piece should lock. For each new piece, [`BotController`]
//! asks for that on a worker thread, and then presses the keys that lead there, spread over the time that the
//! bot is meant to take. The game's clock does not wait, so the piece falls while the bot thinks.

use std::thread::JoinHandle;
use std::time::Duration;

use super::external_bot::ExternalBot;
use crate::app::{App, Task, Workers};
use crate::engine::tbp::BotError;
use crate::engine::{BuiltInBot, KeyScheduler, Placement};
use crate::game::{Game, Input};
use crate::replay::Recording;
use crate::round::{Event, Opponent, Side};

/// The time that an external bot takes to play each piece.
const EXTERNAL_BOT_TIME_PER_PIECE: Duration = Duration::from_millis(500);

/// Who controls one side's pieces.
pub enum PieceController {
    /// A human at this keyboard.
    Keyboard,
    /// The built-in bot.
    Bot(BuiltInBot),
    /// A second built-in bot, for the NES rules. Those read the keys only once per tick, so it moves pieces
    /// by holding a key until it repeats (DAS, or delayed auto shift). It decides fast enough to run on the
    /// main loop, so it has no [`BotController`].
    DasBot,
    /// Another program, which is started with this shell command.
    ExternalBot { command: String },
}

/// Returns the opponent that can actually play when `opponent` is asked for.
///
/// A saved game does not store an external bot's command. If such a game is resumed and the command line
/// gives none either, the strongest built-in bot takes over.
pub fn available_opponent(opponent: Opponent, app: &App) -> Opponent {
    if opponent == Opponent::ExternalBot && app.opponent_command.is_none() {
        Opponent::Bot(Opponent::MAX_BOT_STRENGTH)
    } else {
        opponent
    }
}

impl PieceController {
    /// Returns the bot that plays for `opponent`, or for its substitute (see [`available_opponent`]).
    pub fn from_opponent(opponent: Opponent, app: &App) -> PieceController {
        match available_opponent(opponent, app) {
            Opponent::Bot(strength) => PieceController::Bot(BuiltInBot::opponent(strength)),
            Opponent::ExternalBot => {
                PieceController::ExternalBot { command: app.opponent_command.clone().unwrap_or_default() }
            }
        }
    }
}

/// The bot that chooses a controller's placements.
enum Bot {
    BuiltIn(BuiltInBot),
    External(ExternalBot),
}

/// A bot's *plan*, which is its placements for one piece with the best first, or the failure for which it
/// forfeits. A plan has several placements because gravity may put the best out of reach.
pub type PlanResult = Result<Vec<Placement>, BotError>;

/// Asks a bot for placements, and presses the keys for them.
pub struct BotController {
    /// The side that the bot plays.
    pub side: Side,
    /// The time from a piece's spawn until the bot should lock it.
    pub time_per_piece: Duration,
    bot: Bot,
    /// Turns the placements for the current piece into keys, and decides when each is due.
    key_scheduler: KeyScheduler,
    /// The request for placements that the bot is working on, if there is one.
    pending_plan: Option<Task<PlanResult>>,
}

impl BotController {
    /// Creates the controller for `player`, and starts its program if it is an external bot. Returns `None`
    /// for a player who needs no controller.
    pub fn new(side: Side, player: &PieceController, workers: &Workers) -> Option<BotController> {
        let bot = match player {
            PieceController::Keyboard | PieceController::DasBot => return None,
            PieceController::Bot(built_in) => Bot::BuiltIn(*built_in),
            PieceController::ExternalBot { command } => {
                Bot::External(ExternalBot::start(command.clone(), workers))
            }
        };
        let time_per_piece = match &bot {
            Bot::BuiltIn(built_in) => built_in.time_per_piece,
            Bot::External(_) => EXTERNAL_BOT_TIME_PER_PIECE,
        };
        Some(BotController {
            side,
            time_per_piece,
            bot,
            key_scheduler: KeyScheduler::default(),
            pending_plan: None,
        })
    }

    /// Updates [`BotController::is_ready`] if an external bot has finished starting. An error means that the
    /// bot failed to start, and will never be ready.
    pub fn poll_startup(&mut self) -> Result<(), BotError> {
        match &mut self.bot {
            Bot::BuiltIn(_) => Ok(()),
            Bot::External(external) => external.poll_startup(),
        }
    }

    /// Returns whether the bot can play, which an external bot cannot until it has started.
    pub fn is_ready(&self) -> bool {
        match &self.bot {
            Bot::BuiltIn(_) => true,
            Bot::External(external) => external.is_ready(),
        }
    }

    /// Stops the bot. For an external bot, this returns a thread that ends when its process has ended.
    pub fn shut_down(self) -> Option<JoinHandle<()>> {
        match self.bot {
            Bot::BuiltIn(_) => None,
            Bot::External(external) => Some(external.shut_down()),
        }
    }

    /// Collects the bot's answer if it has arrived, presses the keys that are due, and asks about the next
    /// piece if one has spawned. `recording` holds the players' games, and records the keys. After an error
    /// the caller must make the bot forfeit.
    pub fn update(&mut self, recording: &mut Recording, workers: &Workers) -> Result<(), BotError> {
        if !self.is_ready() {
            return Ok(());
        }
        if let Some(plan) = self.pending_plan.as_ref().and_then(Task::take_result) {
            self.pending_plan = None;
            self.key_scheduler.set_plan(plan?);
        }
        while let Some(action) =
            self.key_scheduler.next_key(&recording.round[self.side].game, self.time_per_piece)
        {
            recording.apply(self.side, Event::Key(Input::Tap(action)));
        }
        // An external bot that hangs must forfeit when its request times out. Replacing the request would
        // discard that timeout, so a pending one is kept even if gravity has locked its piece.
        let game = &recording.round[self.side].game;
        if self.pending_plan.is_none() && self.key_scheduler.begin_piece_if_new(game) {
            self.pending_plan = self.request_plan(game.clone(), workers);
        }
        Ok(())
    }

    /// Asks the bot where to place the falling piece. Returns `None` if the bot is not ready.
    fn request_plan(&self, game: Game, workers: &Workers) -> Option<Task<PlanResult>> {
        match &self.bot {
            &Bot::BuiltIn(built_in) => Some(workers.start(move |task_progress| {
                let should_stop = || task_progress.is_cancelled();
                Ok(built_in.plan(&game, &should_stop))
            })),
            Bot::External(external) => external.request_plan(game, workers),
        }
    }

    /// Returns the number of ticks (steps of the game's clock) until the bot's next key. Returns `None` while
    /// it is thinking, when no timer is needed because its answer wakes the main loop.
    pub fn ticks_until_key(&self, recording: &Recording) -> Option<u32> {
        self.key_scheduler.ticks_until_key(&recording.round[self.side].game)
    }
}
