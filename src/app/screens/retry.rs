//! Playing the position of a mistake again, and hearing whether that was better.

use std::time::Instant;

use super::{Next, Screen, list};
use crate::app::hud::keys;
use crate::app::live::{Begins, LiveRound, Policy};
use crate::app::{App, KeyUse, Task};
use crate::coach::{Mistake, Verdict};
use crate::config::Command;
use crate::engine::Shapes;
use crate::game::Game;
use crate::replay::Recording;
use crate::terminal::{Code, KeyEvent};
use crate::view::{self, Canvas, Figure, Note, PAIR_SMALLEST, Scene, Size, Tile, Tiles, Tone, legend};

enum State {
    Playing,
    Judging(Task<Option<Verdict>>),
    Judged(Verdict),
}

pub struct Retry {
    mistakes: Vec<Mistake>,
    shown: usize,
    live: LiveRound,
    state: State,
    /// Which of the positions went better than in their game.
    bettered: Vec<bool>,
}

fn set_up(mistake: &Mistake, app: &mut App) -> LiveRound {
    let policy = Policy { begins: Begins::WithAKey, is_kept: false, ..Policy::PLAY };
    let recording = Recording::new(app.config.tuned(mistake.before.position(mistake.seed)));
    let mut live = LiveRound::new(recording, policy, app);
    live.start(Instant::now(), app);
    live
}

/// The board of a game twice: with the place that was played, and with the best.
pub fn both_boards(Game { rules, board, .. }: &Game, verdict: &Verdict, app: &App) -> [Tiles; 2] {
    [verdict.played, verdict.best].map(|place| {
        let mut tiles = Tiles::of_board(board, &app.look()).greyed();
        tiles.add(&Shapes::of(rules).piece(place), Tile::Falling);
        tiles
    })
}

impl Retry {
    /// There must be at least one mistake.
    pub fn new(mistakes: Vec<Mistake>, app: &mut App) -> Retry {
        let (live, bettered) = (set_up(&mistakes[0], app), vec![false; mistakes.len()]);
        Retry { mistakes, shown: 0, live, state: State::Playing, bettered }
    }

    fn deal(&mut self, shown: usize, app: &mut App) {
        (self.shown, self.live, self.state) = (shown, set_up(&self.mistakes[shown], app), State::Playing);
    }

    fn judge_if_locked(&mut self, app: &mut App) {
        if let Some(locked) = self.live.game().last_locked {
            let mut mistake = self.mistakes[self.shown].clone();
            mistake.uses_hold |= self.live.game().hold.is_some();
            self.state = State::Judging(app.workers.start(move |_| mistake.judge(&locked)));
            self.live.stop(app);
        }
    }

    fn comments(&self, verdict: &Verdict) -> Vec<Note> {
        let mistake = &self.mistakes[self.shown];
        let mut notes = vec![match verdict.played {
            same if same == mistake.verdict.played => Note::new("The same place as in the game.", Tone::Bad),
            best if best == verdict.best => Note::new("Better: the coach's own move.", Tone::Good),
            _ if verdict.is_sound() => Note::new("Better: as good as the coach's move.", Tone::Good),
            _ if !mistake.is_bettered_by(verdict) => Note::new("No better than in the game.", Tone::Bad),
            _ => Note::new("Better than in the game, but there is more to be had.", Tone::Good),
        }];
        if let Some(reason) = verdict.reason.as_ref().filter(|_| !verdict.is_sound()) {
            notes.push(Note::new(format!("Yours: {reason}."), Tone::Plain));
        }
        notes
    }

    fn is_last(&self) -> bool {
        self.shown + 1 == self.mistakes.len()
    }
}

impl Screen for Retry {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        if matches!(self.state, State::Playing) && self.live.key(event, app) {
            self.judge_if_locked(app);
            return Next::Stay;
        }
        match (&self.state, event.key.code, app.command(event.key)) {
            _ if !event.is_fresh() => {}
            (State::Judged(_), Code::Enter, _) if self.is_last() => return Next::Back,
            (State::Judged(_), Code::Enter, _) => self.deal(self.shown + 1, app),
            (.., Some(Command::Restart)) => self.deal(self.shown, app),
            _ => return list::leave(event, app),
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let (game, again) = (self.live.game(), keys::label(&[Command::Restart], app));
        if let State::Judged(verdict) = &self.state {
            let next = if self.is_last() { "done" } else { "next" };
            let legend = legend(&[(&again, "again"), ("enter", next), ("esc", "back")]);
            let [yours, best] = both_boards(&self.mistakes[self.shown].before, verdict, app);
            let boards = [("yours", yours), ("coach", best)];
            return view::draw_pair(canvas, game.rules, &boards, &self.comments(verdict), &legend);
        }
        let mut scene = Scene::new(game, Tiles::of(game, &app.look()));
        scene.title = "retry".to_owned();
        scene.stats.push(Figure::Position.of(format!("{}/{}", self.shown + 1, self.mistakes.len())));
        scene.notes.push(Note::new("Find a better place for this piece.", Tone::Plain));
        scene.legend = keys::of_play(game, app);
        scene.legend.extend(legend(&[(&again, "again"), ("esc", "back")]));
        scene.draw(canvas, canvas.area());
    }

    fn key_use(&self) -> KeyUse {
        if matches!(self.state, State::Playing) { KeyUse::Play } else { KeyUse::Menu }
    }

    fn needs(&self) -> Size {
        PAIR_SMALLEST
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        if let State::Playing = self.state {
            self.live.advance(now, app);
            self.judge_if_locked(app);
        } else if let State::Judging(task) = &self.state
            && let Some(verdict) = task.answer().flatten()
        {
            self.bettered[self.shown] |= self.mistakes[self.shown].is_bettered_by(&verdict);
            self.state = State::Judged(verdict);
        }
        Next::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        self.live.wake_at(None)
    }

    fn interrupt(&mut self, app: &mut App) {
        self.live.interrupt(app);
    }

    fn close(&mut self, app: &mut App) {
        let (better, tried) = (self.bettered.iter().filter(|&&better| better).count(), self.shown + 1);
        if self.mistakes.len() > 1 {
            app.farewell.summary = Some(format!("Better than in the game: {better} of {tried}."));
        }
    }
}
