//! The coach's work on stored games. It reads the disk on a task's thread, and only while a screen waits for it.

use jiff::Timestamp;

use super::context::App;
use super::store_handle::PendingStore;
use super::task::Task;
use crate::coach::{self, Card, Mistake, RECENT};
use crate::replay::{GoesOn, Replay};
use crate::store::{Job, KeptReview, Notebook, Record, Records, Store, TrainingLog, Weakness};
use crate::support::text::{counted, percent};
use crate::view::Tone;

/// The most positions of one drill.
const DRILL_LENGTH: usize = 10;
/// Each report of progress redraws a screen that may go through many records.
const PIECES_A_FRAME: u32 = 200;

/// All that is known of the player's games.
pub struct Study {
    store: Store,
    pub records: Records,
    pub notebook: Notebook,
    warnings: Vec<String>,
    /// Reviews that the disk has not been given yet.
    unsaved: Vec<KeptReview>,
}

pub struct DrillPosition {
    pub card: Card,
    pub mistake: Mistake,
}

/// An error also says why a game cannot be coached.
pub fn coached_replay(store: &Store, id: &str) -> Result<Replay, String> {
    let replay = store.replay(id)?;
    coach::check(replay.setup.rules)?;
    Ok(replay)
}

/// Reads the log of training attempts, and returns it with any warning that has not been shown before.
pub fn training_log(store: PendingStore) -> (TrainingLog, Option<String>) {
    let store = store.wait();
    let log = store.training_log();
    (log.value, store.report_once(&log.warnings).pop())
}

fn review_stored(store: &Store, id: &str, goes_on: GoesOn) -> Option<KeptReview> {
    Some(coach::review(&coached_replay(store, id).ok()?, goes_on)?.kept(id))
}

impl Study {
    pub fn read(store: PendingStore) -> Study {
        let store = store.wait();
        let records = store.records().value;
        let notebook = store.notebook();
        let warnings = store.report_once(&notebook.warnings);
        Study { store, records, notebook: notebook.value, warnings, unsaved: Vec::new() }
    }

    fn add(&mut self, review: KeptReview) {
        self.notebook.add(review.clone());
        self.unsaved.push(review);
    }

    /// Saves the new reviews, and tells of damaged files.
    pub fn hand_in(&mut self, app: &mut App) {
        for review in self.unsaved.drain(..) {
            app.store.send(Job::AddReview(review));
        }
        if !self.warnings.is_empty() {
            app.notify(std::mem::take(&mut self.warnings).join(". Also "), Tone::Bad);
        }
    }

    /// The games that could be reviewed, the latest first.
    fn reviewable(&self) -> impl Iterator<Item = &Record> {
        self.records.games.iter().rev().filter(|game| coach::can_review(game) && self.store.is_kept(&game.id))
    }

    /// The games that progress lacks a review of, the latest last.
    pub fn unreviewed(&self) -> Vec<String> {
        let counts = |game: &&Record| coach::shows_progress(game) && !game.is_restart();
        let lacking =
            self.records.games.iter().filter(counts).filter(|game| self.notebook.review_of(game).is_none());
        // The disk is asked last: most games have their review.
        lacking
            .filter(|game| coach::can_review(game) && self.store.is_kept(&game.id))
            .map(|game| game.id.clone())
            .collect()
    }

    /// Restarts and practice too: their mistakes are worth a drill.
    pub fn review_recent(&mut self, goes_on: GoesOn) {
        let lacking = self.reviewable().take(RECENT).filter(|game| self.notebook.review_of(game).is_none());
        let ids = Vec::from_iter(lacking.map(|game| game.id.clone()));
        for (number, id) in (0..).zip(&ids) {
            if let Some(review) = review_stored(&self.store, id, &|done, all| {
                goes_on(number * 100 + percent(done, all), ids.len() as u32 * 100)
            }) {
                self.add(review);
            }
        }
    }

    /// The positions that are due. For one weakness, also its others, since the player has asked for them.
    /// An error says why there are none.
    pub fn deal(&self, weakness: Option<Weakness>, now: Timestamp) -> Result<Vec<DrillPosition>, String> {
        let mut cards = coach::cards(&self.records, &self.notebook);
        cards.retain(|card| weakness.is_none_or(|weakness| card.weakness == weakness));
        cards.sort_by_key(|card| !card.is_due(now));
        let mut exercises = Vec::new();
        for card in cards {
            let replay = coached_replay(&self.store, &card.id).ok();
            let Some(mistake) = replay.and_then(|replay| Mistake::in_replay(&replay, card.piece)) else {
                continue;
            };
            match card.due.filter(|_| weakness.is_none() && !card.is_due(now)) {
                Some(due) if exercises.is_empty() => {
                    return Err(format!("Nothing is due. The next position returns in {}.", wait(now, due)));
                }
                Some(_) => break,
                None => exercises.push(DrillPosition { card, mistake }),
            }
            if exercises.len() == DRILL_LENGTH {
                break;
            }
        }
        match exercises.is_empty() {
            true if self.reviewable().next().is_none() => Err("There is no game to drill yet.".to_owned()),
            true => Err("The coach found no mistakes left to drill in your recent games.".to_owned()),
            false => Ok(exercises),
        }
    }
}

fn wait(now: Timestamp, until: Timestamp) -> String {
    match until.duration_since(now).as_secs().unsigned_abs().div_ceil(60) {
        minutes @ ..60 => counted(minutes, "minute"),
        minutes @ 60..2880 => counted(minutes.div_ceil(60), "hour"),
        minutes => counted(minutes.div_ceil(24 * 60), "day"),
    }
}

/// Reviews games one after another, for as long as it is asked to go on.
pub struct CatchUp {
    /// The latest last.
    waiting: Vec<String>,
    total: usize,
    /// The games whose replay could not be read.
    pub unreadable: u32,
    task: Option<Task<Option<KeptReview>>>,
}

impl CatchUp {
    pub fn new(study: &Study) -> CatchUp {
        let waiting = study.unreviewed();
        CatchUp { total: waiting.len(), waiting, unreadable: 0, task: None }
    }

    pub fn go_on(&mut self, study: &mut Study, app: &mut App) {
        if let Some(answer) = self.task.as_ref().and_then(Task::take_result) {
            self.task = None;
            self.waiting.pop();
            match answer {
                Some(review) => study.add(review),
                None => self.unreadable += 1,
            }
        }
        if let (None, Some(id)) = (&self.task, self.waiting.last().cloned()) {
            let store = study.store.clone();
            self.task = Some(app.workers.start(move |task| {
                review_stored(&store, &id, &|done, all| task.report(done - done % PIECES_A_FRAME, all))
            }));
        }
        study.hand_in(app);
    }

    pub fn is_idle_with_work(&self) -> bool {
        self.task.is_none() && !self.waiting.is_empty()
    }

    /// The game in hand is begun again at the next [`CatchUp::go_on`].
    pub fn pause(&mut self) {
        self.task = None;
    }

    /// None once it is done.
    pub fn backlog(&self) -> Option<ReviewsLeft> {
        let percent = self.task.as_ref().map_or(0, Task::percent);
        self.waiting.last().map(|_| ReviewsLeft {
            done: (self.total - self.waiting.len()) as u32,
            total: self.total as u32,
            percent,
        })
    }
}

pub struct ReviewsLeft {
    pub done: u32,
    pub total: u32,
    /// Of the game in hand.
    pub percent: u32,
}
