//! A try as it is played: its live round, its keys, undo, and what is remembered of it.

use std::time::Instant;

use jiff::Timestamp;

use crate::app::App;
use crate::app::live::{Begins, LiveRound, Policy};
use crate::coach::training::{Deal, Exercise, Guidance, Standing, Stock, Subject, TryState};
use crate::config::Command;
use crate::engine::Shapes;
use crate::game::Action;
use crate::replay::{Recording, Replay};
use crate::store::{Job, TrainingLog, Try};
use crate::terminal::{Code, KeyEvent};

/// What a key asks of the screen around the try.
pub enum Wish {
    Stay,
    NextLesson,
    Back,
    Quit,
}

/// The start of a piece, which undo goes back to.
#[derive(Clone)]
struct Moment {
    replay: Replay,
    standing: Standing,
}

pub struct Attempt {
    pub live: LiveRound,
    pub standing: Standing,
    /// How the try before ended, where the next comes without a pause.
    pub last: Option<Standing>,
    pub guidance: Guidance,
    pub shows_way: bool,
    /// How it stood at the first undo or hint, which is how it counts.
    pub before_help: Option<Standing>,
    deal: Deal,
    /// For each piece so far, and the falling one if the try is open.
    moments: Vec<Moment>,
    is_counted: bool,
}

/// Nothing falls here, so there is nothing to pause.
fn go_live(recording: Recording, app: &mut App) -> LiveRound {
    let policy = Policy { begins: Begins::AtOnce, is_kept: false, may_pause: false, ..Policy::PLAY };
    let mut live = LiveRound::new(recording, policy, app);
    live.start(Instant::now(), app);
    live
}

impl Attempt {
    pub fn first(exercise: &Exercise, log: &TrainingLog, app: &mut App) -> Attempt {
        Attempt::of(exercise.first_deal(rand::random(), log), exercise, log, app)
    }

    fn new(exercise: &Exercise, log: &TrainingLog, app: &mut App) -> Attempt {
        Attempt::of(exercise.deal(rand::random(), log), exercise, log, app)
    }

    fn of(deal: Deal, exercise: &Exercise, log: &TrainingLog, app: &mut App) -> Attempt {
        let recording = Recording::new(app.config.tuned(deal.setup.clone()));
        let standing = exercise.standing(&deal, &recording);
        let moments = vec![Moment { replay: recording.replay.clone(), standing: standing.clone() }];
        let fades = matches!(exercise.subject, Subject::Opener(_));
        let guidance = if fades { Guidance::after(log.tries(&exercise.id)) } else { Guidance::Colours };
        let live = go_live(recording, app);
        Attempt {
            live,
            standing,
            last: None,
            guidance,
            shows_way: false,
            before_help: None,
            deal,
            moments,
            is_counted: false,
        }
    }

    pub fn is_open(&self) -> bool {
        self.standing.outcome == TryState::Open
    }

    /// One that hold could bring.
    pub fn has_another_piece(&self, exercise: &Exercise) -> bool {
        exercise.stock(&self.live.recording) != Stock::Left(0) || self.live.game().hold.is_some()
    }

    pub fn key(
        &mut self,
        event: KeyEvent,
        exercise: &Exercise,
        log: &mut TrainingLog,
        app: &mut App,
    ) -> Wish {
        let (command, pieces) = (app.command(event.key), self.live.game().pieces);
        if command == Some(Command::Play(Action::Hold)) && !self.has_another_piece(exercise) {
            return Wish::Stay;
        }
        if self.is_open() && self.live.key(event, app) {
            if self.live.game().pieces > pieces {
                self.follow_piece(exercise, log, app);
            }
            return Wish::Stay;
        }
        match (event.key.code, command, self.standing.outcome) {
            _ if !event.is_fresh() => {}
            (Code::Enter, _, TryState::Solved) if matches!(exercise.subject, Subject::Lesson(_)) => {
                return Wish::NextLesson;
            }
            (Code::Enter, _, TryState::Solved) if self.before_help.is_none() => {
                *self = Attempt::new(exercise, log, app)
            }
            (Code::Enter, _, TryState::Solved | TryState::Failed) => {
                *self = Attempt::of(self.deal.clone(), exercise, log, app)
            }
            (_, Some(Command::Restart), _) => {
                if self.moments.len() > 1 {
                    self.count(exercise, log, app);
                }
                *self = Attempt::new(exercise, log, app);
            }
            (_, Some(Command::Undo), _) => self.undo(exercise, app),
            (_, Some(Command::Hint), outcome @ (TryState::Open | TryState::Failed)) => {
                if outcome == TryState::Failed {
                    self.undo(exercise, app);
                }
                self.take_help();
                self.shows_way = outcome == TryState::Failed || !self.shows_way;
            }
            (_, Some(Command::Pause), _) => return Wish::Back,
            (_, Some(Command::Quit), _) => return Wish::Quit,
            _ => {}
        }
        Wish::Stay
    }

    fn follow_piece(&mut self, exercise: &Exercise, log: &mut TrainingLog, app: &mut App) {
        let standing = exercise.standing(&self.deal, &self.live.recording);
        let earlier = std::mem::replace(&mut self.standing, standing);
        match self.standing.outcome {
            TryState::Open => {
                self.keep_to(&earlier);
                if let Some(position) = exercise.refilled(&self.live.recording) {
                    self.live = go_live(Recording::new(app.config.tuned(position)), app);
                }
                exercise.take_last_from_hold(&mut self.live.recording);
                self.moments.push(Moment {
                    replay: self.live.recording.replay.clone(),
                    standing: self.standing.clone(),
                });
            }
            outcome if matches!(exercise.subject, Subject::Finesse) => {
                self.count(exercise, log, app);
                // A fault is dealt again, and only the first try at it counts.
                let is_again = outcome == TryState::Failed;
                let deal = if is_again { self.deal.clone() } else { exercise.deal(rand::random(), log) };
                if !is_again && self.before_help.is_some() {
                    self.standing.words = "Right, but with a hint it does not count.".to_owned();
                }
                *self = Attempt {
                    last: Some(self.standing.clone()),
                    is_counted: is_again,
                    ..Attempt::of(deal, exercise, log, app)
                };
            }
            outcome => {
                self.count(exercise, log, app);
                self.live.stop(app);
                if outcome == TryState::Failed {
                    self.guidance = Guidance::Colours;
                    // The outline stays, to show what was wanted, unless rows have gone from under it.
                    let has_cleared = self.live.game().last_locked.is_some_and(|it| it.clear.rows > 0);
                    if self.standing.outline.is_empty() && !has_cleared {
                        self.standing.outline = earlier.outline;
                    }
                }
            }
        }
    }

    /// A player who follows a solution goes on seeing that one, though the solver may now find another first.
    fn keep_to(&mut self, earlier: &Standing) {
        let game = self.live.game();
        if let ([shown, later @ ..], Some(locked)) = (&earlier.way[..], game.last_locked)
            && !later.is_empty()
            && Shapes::of(game.rules).piece(*shown).place() == locked.piece.place()
        {
            self.standing.way = later.to_vec();
        }
    }

    /// Takes back a hold if there has been one since the last piece, and else that piece.
    fn undo(&mut self, exercise: &Exercise, app: &mut App) {
        let has_held = self.live.game().has_held && exercise.stock(&self.live.recording) != Stock::Overdrawn;
        if self.is_open() && !has_held {
            if self.moments.len() == 1 {
                return;
            }
            self.moments.pop();
        }
        self.take_help();
        if let Some(Moment { replay, standing }) = self.moments.last().cloned() {
            (self.live, self.standing) = (go_live(Recording::new(replay), app), standing);
        }
    }

    fn take_help(&mut self) {
        self.before_help.get_or_insert_with(|| self.standing.clone());
    }

    fn entry(&self, exercise: &Exercise) -> Try {
        exercise.entry(&self.deal, self.before_help.as_ref().unwrap_or(&self.standing), Timestamp::now())
    }

    /// Each try is remembered once, when it first ends or is given up.
    fn count(&mut self, exercise: &Exercise, log: &mut TrainingLog, app: &App) {
        if !std::mem::replace(&mut self.is_counted, true) {
            let entry = self.entry(exercise);
            app.store.send(Job::AddTry(entry.clone()));
            log.add(entry);
        }
    }

    /// Leaving is no failure, but a combo that has passed its goal is not lost by it.
    pub fn leave(&mut self, exercise: &Exercise, log: &mut TrainingLog, app: &App) {
        if self.entry(exercise).solved {
            self.count(exercise, log, app);
        }
    }
}
