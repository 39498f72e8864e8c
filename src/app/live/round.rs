//! The one live round, which play, matches, retry and the demo all run.
//!
//! The caller passes the time, and the [`App`] with the store that it saves to.

use std::time::{Duration, Instant};

use super::bot::{BotController, Player};
use super::clock::Clock;
use super::saver::{Fate, Saver, Switch};
use crate::app::keyboard::Control;
use crate::app::{App, ERROR_STATUS};
use crate::config::{Config, KeySet};
use crate::engine::DasPilot;
use crate::game::{Game, Input};
use crate::replay::{Recording, Replay};
use crate::round::{Event, Round, Side, Venue};
use crate::store;
use crate::terminal::{Key, KeyEvent, Keyboard};
use crate::view::{Note, Tone};

const FIRST_COUNT: u32 = 3;
/// Holding a move for longer than this before the start adds nothing to its charge.
const LONGEST_CHARGE: Duration = Duration::from_secs(1);
const LONGEST_SLEEP: Duration = Duration::from_secs(1);

/// A program that never gets ready makes no match, rather than a win.
fn call_off(cause: &str, app: &mut App) {
    app.fail(ERROR_STATUS, format!("no match, since the other bot is not ready: {cause}"));
}

/// What a key does in a round, if it plays a piece there.
fn control_of(key: Key, replay: &Replay, config: &Config, keyboard: Keyboard) -> Option<Control> {
    let set = if replay.venue() == Some(Venue::Keyboard) { KeySet::TwoPlayers } else { KeySet::OnePlayer };
    let command = config.keymap(set).command_on(key, keyboard)?;
    Some(Control { side: command.side(), action: command.action(replay.setup.rules)? })
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Begins {
    AtOnce,
    /// Timed modes have one. Two people have one in any mode, and after a pause too.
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
    Countdown { steps_left: u32, step: Duration, next_step: Instant },
    Running(Clock),
}

pub struct LiveRound {
    pub recording: Recording,
    policy: Policy,
    timing: Timing,
    bots: Vec<BotController>,
    /// For a first seat that is [`Player::DasBot`].
    das_pilot: Option<DasPilot>,
    saver: Saver,
}

impl LiveRound {
    /// It stands still until [`LiveRound::start`].
    pub fn new(recording: Recording, policy: Policy, app: &mut App) -> LiveRound {
        let saver = Saver::new(policy.is_kept, &recording);
        let mut live =
            LiveRound { recording, policy, timing: Timing::Stopped, bots: vec![], das_pilot: None, saver };
        live.seat_players(app);
        live
    }

    /// Leaves this round for a new one, with the clock as it is. Gives back the old one, and its fate.
    pub fn switch_to(&mut self, mut next: Replay, switch: Switch, app: &mut App) -> (Replay, Fate) {
        let fate = self.saver.fate(&self.recording, &next.setup, switch);
        let keeps_board = self.saver.keeps_board(&self.recording, &next.setup, switch);
        next.id = keeps_board.then(store::new_id);
        match fate {
            Fate::Replaced => next.id = self.recording.replay.id.clone(),
            _ => self.finish(fate, app),
        }
        let old = std::mem::replace(&mut self.recording, Recording::new(next));
        self.saver = Saver::new(self.policy.is_kept, &self.recording);
        self.seat_players(app);
        if keeps_board {
            self.saver.checkpoint(&self.recording, app);
        }
        (old.replay, fate)
    }

    fn seat_players(&mut self, app: &mut App) {
        let Recording { replay, round } = &mut self.recording;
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

    fn are_bots_ready(&self) -> bool {
        self.bots.iter().all(BotController::is_ready)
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

    pub fn is_running(&self) -> bool {
        matches!(self.timing, Timing::Running(_))
    }

    /// What shows over the board while the clock is about to start.
    pub fn banner(&self) -> Option<Note> {
        match self.timing {
            Timing::Countdown { steps_left, .. } => Some(Note::new(steps_left.to_string(), Tone::Strong)),
            Timing::AwaitingBots => Some(Note::new("bot starting", Tone::Quiet)),
            Timing::Stopped | Timing::Running(_) => None,
        }
    }

    pub fn set_pace(&mut self, side: Side, pace: Duration) {
        if let Some(bot) = self.bots.iter_mut().find(|bot| bot.side == side) {
            bot.pace = pace;
        }
    }

    /// Begins the round, or ends its pause.
    pub fn start(&mut self, now: Instant, app: &mut App) {
        let has_countdown =
            self.recording.replay.people.is_some() || self.game().mode.timed && !self.recording.has_begun();
        match self.policy.begins {
            _ if !self.are_bots_ready() => self.timing = Timing::AwaitingBots,
            Begins::AfterCountdown if has_countdown => self.count_down(now, app.config.countdown.0),
            Begins::WithAKey => self.stop(app),
            _ => self.run(now, app),
        }
    }

    pub fn count_down(&mut self, now: Instant, length: Duration) {
        let step = length / FIRST_COUNT;
        self.timing = Timing::Countdown { steps_left: FIRST_COUNT, step, next_step: now + step };
    }

    /// Starts the clock. Moves that are held already act at once, as charged as they are, and after a
    /// countdown so do a turn and hold.
    fn run(&mut self, now: Instant, app: &mut App) {
        let (replay, keyboard) = (&self.recording.replay, app.keys.keyboard);
        let (rules, is_start) = (replay.setup.rules, !self.recording.has_begun());
        let has_counted_down = matches!(self.timing, Timing::Countdown { .. });
        let takes_initial_keys = is_start && (has_counted_down || replay.setup.aids.initial_keys);
        let held = match takes_initial_keys && rules.has_instant_keys() {
            true => app.keys.give_to_first_piece(|key| control_of(key, replay, &app.config, keyboard)),
            false => app.keys.carry_over(),
        };
        self.timing = Timing::Running(Clock::start(rules, now));
        // A pause has let go of its keys, so it starts afresh.
        self.das_pilot = matches!(self.policy.player, Player::DasBot).then(DasPilot::default);
        for side in Side::BOTH {
            if let Some(since) = app.keys.moving_since(side).filter(|_| is_start && rules.has_instant_keys())
            {
                self.recording
                    .charge(side, Clock::start(rules, since).take_due(now.min(since + LONGEST_CHARGE)));
            }
        }
        for Control { side, action } in held {
            self.recording.apply(side, Event::Key(Input::Press(action)));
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
        self.saver.checkpoint(&self.recording, app);
    }

    pub fn control(&self, key: Key, app: &App) -> Option<Control> {
        control_of(key, &self.recording.replay, &app.config, app.keys.keyboard)
    }

    /// Gives a key to its seat. False if it did not play there, and so is free for the screen.
    pub fn key(&mut self, event: KeyEvent, app: &mut App) -> bool {
        let Some((side, input)) = app.keys.input(event, self.control(event.key, app)) else { return false };
        if self.is_stopped() && self.policy.begins == Begins::WithAKey {
            self.timing = Timing::Running(Clock::start(self.game().rules, event.at));
        }
        let is_played = self.is_running() && !self.round().is_over();
        if is_played {
            self.recording.apply(side, Event::Key(input));
            self.drive_bots_and_save(app);
        }
        is_played
    }

    /// Runs every tick that is due by `now`.
    pub fn advance(&mut self, now: Instant, app: &mut App) {
        for bot in &mut self.bots {
            if let Err(cause) = bot.hear_greeting() {
                call_off(&cause, app);
            }
        }
        if matches!(self.timing, Timing::AwaitingBots) && self.are_bots_ready() {
            self.start(now, app);
        }
        while let Timing::Countdown { steps_left, step, next_step } = &mut self.timing
            && let due = *next_step
            && due <= now
        {
            (*steps_left, *next_step) = (*steps_left - 1, due + *step);
            if *steps_left == 0 {
                self.run(due, app);
            }
        }
        let (Timing::Running(clock), false) = (&mut self.timing, self.saver.is_finished) else { return };
        for _ in 0..clock.take_due(now) {
            self.recording.tick();
            self.drive_bots_and_save(app);
        }
        // With no tick due, a bot's answer may still have come.
        self.drive_bots_and_save(app);
    }

    /// Follows every change of the round.
    fn drive_bots_and_save(&mut self, app: &mut App) {
        while let Some(input) =
            self.das_pilot.as_mut().and_then(|pilot| pilot.input(self.recording.round.first()))
        {
            self.recording.apply(Side::First, Event::Key(input));
        }
        for bot in &mut self.bots {
            if let Err(cause) = bot.drive(&mut self.recording, &app.workers) {
                self.recording.apply(bot.side, Event::Forfeit);
                let message = format!("The other bot forfeits: {cause}.");
                app.exit_report.errors.push(message.clone());
                app.notify(message, Tone::Bad);
            }
        }
        if self.round().is_over() {
            self.finish(Fate::Left, app);
        } else {
            self.saver.checkpoint_if_due(&self.recording, app);
        }
    }

    /// When a piece next moves or a bot presses a key, or after `frame` ticks if that is sooner.
    pub fn wake_at(&self, frame: Option<u32>) -> Option<Instant> {
        match self.timing {
            Timing::Countdown { next_step, .. } => Some(next_step),
            Timing::Running(clock) if !self.round().is_over() => {
                let keys = self.bots.iter().filter_map(|bot| bot.ticks_until_key(&self.recording));
                let input = self.das_pilot.as_ref().and_then(|pilot| pilot.ticks_until_input(self.game()));
                let limit =
                    keys.chain(input).chain(frame).fold(self.game().rules.ticks_in(LONGEST_SLEEP), u32::min);
                Some(clock.deadline(self.round().ticks_until_change(limit)))
            }
            _ => None,
        }
    }

    /// Ends the bots and records the round, once. Its fate matters only if it is not over.
    pub fn finish(&mut self, fate: Fate, app: &mut App) {
        self.recording.let_go();
        self.recording.round.close_tick();
        app.exit_report.bot_shutdowns.retain(|guest| !guest.is_finished());
        app.exit_report.bot_shutdowns.extend(self.bots.drain(..).filter_map(BotController::dismiss));
        self.saver.finish(&self.recording, fate, app);
    }
}
