//! The one live round, which play, retry and the demo all run.
//!
//! The caller passes the time, and the [`App`] with the library that it saves to.

use std::time::{Duration, Instant};

use super::bot::{BotController, Player};
use super::clock::Clock;
use crate::app::{App, REFUSED};
use crate::game::{Game, Input};
use crate::replay::{Recording, Replay};
use crate::round::{Event, Round, Side};
use crate::store::{self, Ending, Job};
use crate::terminal::{Key, KeyEvent};
use crate::view::Tone;

const FIRST_COUNT: u32 = 3;
/// Holding a move for longer than this before the start adds nothing to its charge.
const LONGEST_CHARGE: Duration = Duration::from_secs(1);
const LONGEST_SLEEP: Duration = Duration::from_secs(1);
/// With the longest sleep and the disk's time, a crash loses well under five seconds.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(3);

fn call_off(cause: &str, app: &mut App) {
    app.fail(REFUSED, format!("no match, since the other bot is not ready: {cause}"));
}

fn count_time(app: &App) -> Duration {
    app.config.countdown.0 / FIRST_COUNT
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Begins {
    AtOnce,
    /// Only timed modes have one.
    AfterCountdown,
    /// The clock waits for a key that plays, after a pause too.
    WithAKey,
}

pub struct Policy {
    /// Who plays the first seat. The replay says who has the second.
    pub player: Player,
    pub begins: Begins,
    pub is_kept: bool,
    /// Without it an interruption only lets go of the keys.
    pub may_pause: bool,
}

impl Policy {
    /// A game of the player's own. Other policies are written as their differences from it.
    pub const PLAY: Policy =
        Policy { player: Player::Keyboard, begins: Begins::AfterCountdown, is_kept: true, may_pause: true };
}

#[derive(Clone, Copy)]
enum Timing {
    Stopped,
    AwaitingBots,
    Countdown { steps_left: u32, next_step: Instant },
    Running(Clock),
}

pub struct LiveRound {
    pub recording: Recording,
    policy: Policy,
    timing: Timing,
    bots: Vec<BotController>,
    /// The tick of the last checkpoint. Once there is one, the game stays on record whatever is undone.
    saved_at: Option<u32>,
    is_finished: bool,
}

impl LiveRound {
    /// It stands still until [`LiveRound::start`].
    pub fn new(game: impl Into<Recording>, policy: Policy, app: &mut App) -> LiveRound {
        let (recording, timing) = (game.into(), Timing::Stopped);
        let mut live =
            LiveRound { recording, policy, timing, bots: vec![], saved_at: None, is_finished: false };
        live.seat_players(app);
        live
    }

    /// Gives this round up for another, with the clock as it is. Gives back the old one.
    pub fn switch_to(&mut self, replay: Replay, unfinished: Ending, app: &mut App) -> Replay {
        self.finish(unfinished, app);
        let old = std::mem::replace(&mut self.recording, Recording::new(replay));
        self.seat_players(app);
        old.replay
    }

    /// As [`LiveRound::switch_to`], to a board that is the player's own work, and so is saved before any piece.
    pub fn switch_to_board(&mut self, mut board: Replay, unfinished: Ending, app: &mut App) -> Replay {
        board.id = Some(store::new_id());
        // One such board takes the place of another, or each would be a game on record.
        if self.is_saved_board() {
            (board.id, self.is_finished) = (self.recording.replay.id.clone(), true);
        }
        let old = self.switch_to(board, unfinished, app);
        self.checkpoint(app);
        old
    }

    /// It is on record though no piece has been placed.
    pub fn is_saved_board(&self) -> bool {
        self.is_worth_saving() && self.game().pieces == 0
    }

    fn seat_players(&mut self, app: &mut App) {
        let Recording { replay, round } = &mut self.recording;
        // A game that comes with an id is on record already, or is to be.
        (self.saved_at, self.is_finished) = (replay.id.as_ref().map(|_| replay.end), round.is_over());
        if self.policy.is_kept {
            replay.id.get_or_insert_with(store::new_id);
        }
        let opposing =
            replay.opponent.filter(|_| !round.is_over()).map(|opponent| Player::opposing(opponent, app));
        for (side, player) in Side::BOTH.into_iter().zip([&self.policy.player].into_iter().chain(&opposing)) {
            match BotController::new(side, player, &app.workers) {
                Ok(bot) => self.bots.extend(bot),
                Err(cause) => call_off(&cause, app),
            }
        }
    }

    /// A program that is not ready to play, and never will be, makes no match rather than a win.
    fn are_bots_ready(&mut self, app: &mut App) -> bool {
        self.bots.iter_mut().all(|bot| bot.is_ready().inspect_err(|cause| call_off(cause, app)) == Ok(true))
    }

    pub fn round(&self) -> &Round {
        &self.recording.round
    }

    /// The first seat's game.
    pub fn game(&self) -> &Game {
        self.recording.game()
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self.timing, Timing::Stopped)
    }

    pub fn awaits_bots(&self) -> bool {
        matches!(self.timing, Timing::AwaitingBots)
    }

    pub fn is_running(&self) -> bool {
        matches!(self.timing, Timing::Running(_))
    }

    /// The number that shows, during a countdown.
    pub fn countdown(&self) -> Option<u32> {
        if let Timing::Countdown { steps_left, .. } = self.timing { Some(steps_left) } else { None }
    }

    pub fn set_pace(&mut self, side: Side, pace: Duration) {
        if let Some(bot) = self.bots.iter_mut().find(|bot| bot.side == side) {
            bot.pace = pace;
        }
    }

    /// Begins the round, or ends its pause.
    pub fn start(&mut self, now: Instant, app: &mut App) {
        let are_ready = self.are_bots_ready(app);
        match self.policy.begins {
            _ if !are_ready => self.timing = Timing::AwaitingBots,
            Begins::AfterCountdown if self.game().mode.timed && !self.recording.has_begun() => {
                self.timing = Timing::Countdown { steps_left: FIRST_COUNT, next_step: now + count_time(app) }
            }
            Begins::WithAKey => self.stop(app),
            _ => self.run(now, app),
        }
    }

    /// Starts the clock. Moves that are held already act at once, as charged as they are, and after a
    /// countdown so do a turn and hold.
    fn run(&mut self, now: Instant, app: &mut App) {
        let (rules, aids) = (self.game().rules, self.recording.replay.setup.aids);
        let keyboard = app.keys.keyboard;
        let action_of = |key: Key| app.config.keys.command_on(key, keyboard)?.action(rules);
        let takes_initial_keys =
            self.countdown().is_some() || aids.initial_keys && !self.recording.has_begun();
        let held = match takes_initial_keys && rules.has_instant_keys() {
            true => app.keys.give_to_first_piece(action_of),
            false => app.keys.carry_over(),
        };
        self.timing = Timing::Running(Clock::start(rules, now));
        if let Some(since) = app.keys.moving_since().filter(|_| !self.recording.has_begun()) {
            let replay = &mut self.recording.replay;
            replay.setup.charged = Clock::start(rules, since).take_due(now.min(since + LONGEST_CHARGE));
            self.recording.round = Round::new(&replay.setup);
        }
        for action in held {
            self.recording.apply(Side::First, Event::Key(Input::Press(action)));
        }
        self.drive_bots_and_save(app);
    }

    /// Stops the clock, with no key held and the game saved.
    pub fn stop(&mut self, app: &mut App) {
        self.timing = Timing::Stopped;
        self.let_go(app);
    }

    /// The player may not be looking.
    pub fn interrupt(&mut self, app: &mut App) {
        if self.policy.may_pause { self.stop(app) } else { self.let_go(app) }
    }

    fn let_go(&mut self, app: &mut App) {
        app.keys.detach();
        self.recording.let_go();
        self.checkpoint(app);
    }

    /// Gives a key to the first seat. False if it did not play there, and so is free for the screen.
    pub fn key(&mut self, event: KeyEvent, app: &mut App) -> bool {
        let action = app.command(event.key).and_then(|command| command.action(self.game().rules));
        let Some(input) = app.keys.input(event, action) else { return false };
        if self.is_stopped() && self.policy.begins == Begins::WithAKey {
            self.timing = Timing::Running(Clock::start(self.game().rules, event.at));
        }
        let is_played = self.is_running() && !self.round().is_over();
        if is_played {
            self.recording.apply(Side::First, Event::Key(input));
            self.drive_bots_and_save(app);
        }
        is_played
    }

    /// Runs every tick that is due by `now`.
    pub fn advance(&mut self, now: Instant, app: &mut App) {
        if self.are_bots_ready(app) && self.awaits_bots() {
            self.start(now, app);
        }
        while let Timing::Countdown { steps_left, next_step } = &mut self.timing
            && let due = *next_step
            && due <= now
        {
            (*steps_left, *next_step) = (*steps_left - 1, due + count_time(app));
            if *steps_left == 0 {
                self.run(due, app);
            }
        }
        let (Timing::Running(clock), false) = (&mut self.timing, self.is_finished) else { return };
        for _ in 0..clock.take_due(now) {
            self.recording.tick();
            self.drive_bots_and_save(app);
        }
        // With no tick due, a bot's answer may still have come.
        self.drive_bots_and_save(app);
    }

    /// Follows every change of the round.
    fn drive_bots_and_save(&mut self, app: &mut App) {
        for bot in &mut self.bots {
            if let Err(cause) = bot.drive(&mut self.recording, &app.workers) {
                self.recording.apply(bot.side, Event::Forfeit);
                let message = format!("The other bot forfeits: {cause}.");
                app.farewell.troubles.push(message.clone());
                app.notify(message, Tone::Bad);
            }
        }
        let (ticks, every) = (self.game().ticks, self.game().rules.ticks_in(CHECKPOINT_EVERY));
        if self.round().is_over() {
            self.finish(Ending::Quit, app);
        } else if self.saved_at.is_none_or(|saved_at| ticks.abs_diff(saved_at) >= every) {
            self.checkpoint(app);
        }
    }

    /// When a piece next moves or a bot presses a key, or after `frame` ticks if that is sooner.
    pub fn wake_at(&self, frame: Option<u32>) -> Option<Instant> {
        match self.timing {
            Timing::Countdown { next_step, .. } => Some(next_step),
            Timing::Running(clock) if !self.round().is_over() => {
                let keys = self.bots.iter().filter_map(|bot| bot.ticks_until_key(&self.recording));
                let limit = keys.chain(frame).fold(self.game().rules.ticks_in(LONGEST_SLEEP), u32::min);
                Some(clock.deadline(self.round().ticks_until_change(limit)))
            }
            _ => None,
        }
    }

    pub fn is_worth_saving(&self) -> bool {
        self.policy.is_kept && (self.game().pieces > 0 || self.saved_at.is_some())
    }

    fn checkpoint(&mut self, app: &App) {
        if self.is_worth_saving() && !self.round().is_over() {
            self.saved_at = Some(self.game().ticks);
            app.library.send(Job::Checkpoint(self.recording.replay.clone()));
        }
    }

    /// Ends the bots and records the round, once. `unfinished` is its ending if it is not over.
    pub fn finish(&mut self, unfinished: Ending, app: &mut App) {
        self.recording.let_go();
        app.farewell.leaving.retain(|guest| !guest.is_finished());
        app.farewell.leaving.extend(self.bots.drain(..).filter_map(BotController::dismiss));
        app.library.note_last_game(&self.recording);
        if self.is_worth_saving() && !self.is_finished {
            app.library.keep(&self.recording, unfinished, app.config.replay_limit.0);
        }
        self.is_finished = true;
    }
}
