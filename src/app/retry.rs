//! Playing the position of a mistake again, and hearing whether that was better.

use std::time::Instant;

use super::clock::Clock;
use super::hands::Hands;
use super::list;
use super::review::tiles_with;
use super::task::Task;
use super::{App, Next, Screen, hud};
use crate::coach::review::{Mistake, Verdict};
use crate::config::Command;
use crate::game::{Action, Input, Setup};
use crate::round::Round;
use crate::store::Standing;
use crate::terminal::{Code, KeyEvent};
use crate::view::{self, Canvas, Line, PAIR_SMALLEST, Size, Tone, legend};

const LONGEST_SLEEP: u32 = 100;

enum State {
    /// No clock runs until a key comes.
    Playing(Option<Clock>),
    Judging(Task<Option<Verdict>>),
    Judged(Verdict),
}

pub struct Retry {
    mistakes: Vec<Mistake>,
    shown: usize,
    round: Round,
    hands: Hands,
    state: State,
    /// Which of the positions went better than in their game.
    bettered: Vec<bool>,
}

fn round_of(mistake: &Mistake, app: &App) -> Round {
    Round::new(&Setup {
        tuning: app.config.tuning(mistake.before.rules),
        ..mistake.before.position(mistake.seed)
    })
}

impl Retry {
    /// Of at least one mistake.
    pub fn new(mistakes: Vec<Mistake>, app: &App) -> Retry {
        let (round, bettered) = (round_of(&mistakes[0], app), vec![false; mistakes.len()]);
        Retry { mistakes, shown: 0, round, hands: Hands::default(), state: State::Playing(None), bettered }
    }

    fn deal(&mut self, shown: usize, app: &App) {
        (self.shown, self.round) = (shown, round_of(&self.mistakes[shown], app));
        (self.hands, self.state) = (Hands::default(), State::Playing(None));
    }

    fn judge_if_locked(&mut self, app: &App) {
        if let (State::Playing(_), Some(locked)) = (&self.state, self.round.first().game.last_locked) {
            let mistake = Mistake {
                uses_hold: self.mistakes[self.shown].uses_hold || self.round.first().game.hold.is_some(),
                ..self.mistakes[self.shown].clone()
            };
            self.state = State::Judging(Task::start(app, move |_| mistake.judge(&locked)));
        }
    }

    fn comments(&self, verdict: &Verdict) -> Vec<Line> {
        let mistake = &self.mistakes[self.shown];
        let (words, tone) = match () {
            () if verdict.played == mistake.verdict.played => ("The same place as in the game.", Tone::Bad),
            () if verdict.played == verdict.best => ("Better: the coach's own move.", Tone::Good),
            () if verdict.is_sound() => ("Better: as good as the coach's move.", Tone::Good),
            () if mistake.is_bettered_by(verdict) => {
                ("Better than in the game, but there is more to be had.", Tone::Good)
            }
            () => ("No better than in the game.", Tone::Bad),
        };
        let reason = verdict
            .reason
            .as_ref()
            .filter(|_| !verdict.is_sound())
            .map(|reason| (format!("Yours: {reason}."), Tone::Plain));
        [(words.to_owned(), tone)].into_iter().chain(reason).collect()
    }

    fn is_last(&self) -> bool {
        self.shown + 1 == self.mistakes.len()
    }
}

impl Screen for Retry {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let command = app.config.keys.command(event.key);
        if let State::Playing(clock) = &mut self.state
            && let Some(input) = self
                .hands
                .input(event, command.and_then(|command| command.action(self.round.first().game.rules)))
        {
            clock.get_or_insert(Clock::start(self.round.first().game.rules, event.at));
            self.round.apply(crate::round::Side::First, crate::round::Event::Key(input));
            self.judge_if_locked(app);
            return Next::Stay;
        }
        match (event.key.code, command) {
            _ if !event.is_fresh() => {}
            (Code::Enter, _) if matches!(self.state, State::Judged(_)) && self.is_last() => {
                return Next::Back;
            }
            (Code::Enter, _) if matches!(self.state, State::Judged(_)) => self.deal(self.shown + 1, app),
            (_, Some(Command::Restart)) => self.deal(self.shown, app),
            _ => {
                return list::leave_by(event, app);
            }
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let mistake = &self.mistakes[self.shown];
        let again = hud::legend(&[(&[Command::Restart], "again")], app);
        if let State::Judged(verdict) = &self.state {
            let boards = [("yours", verdict.played), ("coach", verdict.best)]
                .map(|(title, place)| (title, tiles_with(mistake, place, &app.look)));
            let keys =
                [again, legend(&[("enter", if self.is_last() { "done" } else { "next" }), ("esc", "back")])]
                    .concat();
            return view::draw_pair(
                canvas,
                &app.look,
                mistake.before.rules,
                &boards,
                &self.comments(verdict),
                &keys,
            );
        }
        let mut scene = hud::scene(&self.round, &Standing::default(), &app.look);
        (scene.title, scene.stats) =
            ("retry".to_owned(), vec![("POSITION", format!("{}/{}", self.shown + 1, self.mistakes.len()))]);
        scene.notes = vec![("Find a better place for this piece.".to_owned(), Tone::Plain)];
        scene.legend =
            [hud::keys_of_play(&self.round.first().game, app), again, legend(&[("esc", "back")])].concat();
        scene.draw(canvas, &app.look, canvas.area());
    }

    fn needs(&self) -> Size {
        PAIR_SMALLEST
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        match &mut self.state {
            State::Playing(Some(clock)) => {
                (0..clock.take_due(now)).for_each(|_| self.round.tick());
                self.judge_if_locked(app);
            }
            State::Judging(task) => {
                if let Some(verdict) = task.answer().flatten() {
                    self.bettered[self.shown] |= self.mistakes[self.shown].is_bettered_by(&verdict);
                    self.state = State::Judged(verdict);
                }
            }
            _ => {}
        }
        Next::Stay
    }

    fn wake_at(&self, _: &App) -> Option<Instant> {
        let State::Playing(Some(clock)) = self.state else { return None };
        Some(clock.deadline(self.round.first().ticks_until_change(LONGEST_SLEEP)))
    }

    fn pause(&mut self, _: &mut App) -> Next {
        if let State::Playing(clock) = &mut self.state {
            (*clock, self.hands) = (None, Hands::default());
            <Action as strum::VariantArray>::VARIANTS.iter().copied().for_each(|action| {
                self.round.apply(crate::round::Side::First, crate::round::Event::Key(Input::Release(action)))
            });
        }
        Next::Stay
    }

    fn close(&mut self, app: &mut App) {
        if self.mistakes.len() > 1 {
            app.summary = Some(format!(
                "Better than in the game: {} of {}.",
                self.bettered.iter().filter(|&&better| better).count(),
                self.shown + 1
            ));
        }
    }
}
