//! What all screens share.

use std::sync::mpsc::Sender;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::choice::Choice;
use super::keyboard::{KeyTracker, KeyUse};
use super::library::Library;
use super::match_plan::MatchPlan;
use super::task::Workers;
use crate::config::{self, Binding, Change, Command, Config};
use crate::store::{Job, Report};
use crate::terminal::{self, Key};
use crate::view::{Abilities, Look, Note, Tone};

/// The exit status of a command that could not be carried out.
pub const REFUSED: u8 = 2;
pub const NOTICE_TIME: Duration = Duration::from_secs(8);

/// A message over the screen.
pub(super) struct Notice {
    note: Note,
    since: Instant,
    /// It speaks to someone who is playing, and would be in the way anywhere else.
    is_for_play: bool,
}

/// What is left for the shell.
#[derive(Default)]
pub struct Farewell {
    /// Once it is set, the program ends.
    pub status: Option<u8>,
    pub summary: Option<String>,
    pub troubles: Vec<String>,
    /// Each waits for another program to leave, and kills one that stays.
    pub leaving: Vec<JoinHandle<()>>,
}

/// The state that outlives a screen. The disk is reached through its library, and threads through its workers.
pub struct App {
    pub config: Config,
    /// What the player chose last, which a restart plays again.
    pub choice: Choice,
    /// The same for a match between people.
    pub match_plan: MatchPlan,
    /// Starts the other program of a match.
    pub opponent_command: Option<String>,
    pub keys: KeyTracker,
    pub library: Library,
    pub workers: Workers,
    pub tells_of_waiting_game: bool,
    /// It goes to the terminal with the next frame.
    pub for_clipboard: Option<String>,
    pub farewell: Farewell,
    abilities: Abilities,
    pub(super) notice: Option<Notice>,
}

impl App {
    pub fn new(config: Config, abilities: Abilities, disk: Sender<Job>, workers: Workers) -> App {
        App {
            choice: Choice::from(&config),
            match_plan: MatchPlan::from(&config),
            config,
            opponent_command: None,
            keys: KeyTracker::new(terminal::keyboard()),
            library: Library::new(disk),
            workers,
            tells_of_waiting_game: false,
            for_clipboard: None,
            farewell: Farewell::default(),
            abilities,
            notice: None,
        }
    }

    pub fn look(&self) -> Look {
        self.config.look(self.abilities)
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        self.config.keys.command_on(key, self.keys.keyboard)
    }

    /// Saves the change at once. Gives what [`Config::apply`] does.
    pub fn change_config(&mut self, change: Change) -> Option<&'static Binding> {
        let other = self.config.apply(&change);
        self.library.send(Job::SaveSettings(Box::new(move || Ok(config::save(&config::path(), &change)?))));
        other
    }

    pub fn notify(&mut self, text: impl Into<String>, tone: Tone) {
        self.notice = Some(Notice { note: Note::new(text, tone), since: Instant::now(), is_for_play: false });
    }

    pub fn notify_in_play(&mut self, text: impl Into<String>, tone: Tone) {
        self.notice = Some(Notice { note: Note::new(text, tone), since: Instant::now(), is_for_play: true });
    }

    /// What shows over a screen that uses keys in this way.
    pub fn current_notice(&self, key_use: KeyUse) -> Option<&Note> {
        let notice = self.notice.as_ref().filter(|notice| notice.since.elapsed() < NOTICE_TIME)?;
        (!notice.is_for_play || key_use.is_play()).then_some(&notice.note)
    }

    /// The first reason to end gives the exit status.
    pub fn exit(&mut self, status: u8) {
        self.farewell.status.get_or_insert(status);
    }

    pub fn fail(&mut self, status: u8, cause: String) {
        self.farewell.troubles.push(cause);
        self.exit(status);
    }

    pub fn hear(&mut self, report: Report) {
        match report {
            Report::Loaded { records, is_game_waiting } => {
                self.library.add_earlier(records);
                if is_game_waiting && self.tells_of_waiting_game && self.notice.is_none() {
                    self.notify_in_play("A game is waiting: modoki resume", Tone::Quiet);
                }
            }
            Report::Trouble(text) => self.notify(text, Tone::Bad),
        }
    }
}
