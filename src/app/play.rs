//! The screen on which a game is played.

use std::time::{Duration, Instant};

use super::clock::Clock;
use super::driver::Driver;
use super::editor::{Edited, Editor};
use super::hands::Hands;
use super::hint::Hint;
use super::hud::{self, CLOCK_TICKS, LABEL_TICKS};
use super::menu::{Chosen, Menu};
use super::review::ReviewScreen;
use super::session::{Choice, Session};
use super::undo::History;
use super::watch::Watch;
use super::{App, Next, Screen};
use crate::config::Command;
use crate::game::{Game, Input, Phase, Setup};
use crate::replay::{Mark, Recording, Replay};
use crate::round::Round;
use crate::store::Ending;
use crate::terminal::{Code, KeyEvent};
use crate::view::{self, Canvas, EFFECT_FRAME, Legend, Scene, Size, Tiles, Tone};

const COUNTDOWN_STEP: Duration = Duration::from_millis(500);
const COUNTDOWN_STEPS: u32 = 3;
/// The longest sleep, in ticks, of a game in which nothing happens.
const LONGEST_SLEEP: u32 = 100;

enum State {
    Countdown {
        steps_left: u32,
        next_step: Instant,
    },
    /// Also at the prompt, where the clock has nothing left to run.
    Running(Clock),
    Menu(Menu),
    Edit(Box<Editor>),
}

pub struct Play {
    session: Session,
    state: State,
    hands: Hands,
    history: History,
    hint: Option<Hint>,
    rival: Option<Driver>,
}

impl Play {
    pub fn new(choice: Choice, app: &mut App) -> Play {
        Play::of(Session::new(choice, app), app)
    }

    pub fn of(session: Session, app: &mut App) -> Play {
        let (now, rules) = (Instant::now(), session.game().rules);
        let rival = Driver::rival(&session.recording, app);
        let mut play = Play {
            session,
            rival,
            hint: None,
            state: State::Running(Clock::start(rules, now)),
            hands: Hands::default(),
            history: History::default(),
        };
        play.go_on(now, app);
        play
    }

    /// From a pause.
    pub fn resume(replay: Replay, app: &mut App) -> Play {
        let mut play = Play::of(Session::resume(replay, app), app);
        play.pause(app);
        play
    }

    fn game(&self) -> &Game {
        self.session.game()
    }

    fn restart(&mut self, choice: Choice, now: Instant, app: &mut App) {
        self.session.leave(Ending::Restarted, app);
        let setup = &self.session.recording.replay.setup;
        // A position is there to be tried again.
        let position = (setup.is_custom() && choice == self.session.choice)
            .then(|| Setup { charged: 0, ..setup.clone() });
        self.session =
            position.map_or_else(|| Session::new(choice, app), |position| Session::start(position, app));
        (self.history, self.hint, self.rival) =
            (History::default(), None, Driver::rival(&self.session.recording, app));
        self.go_on(now, app);
    }

    /// Starts the game, or ends its pause.
    fn go_on(&mut self, now: Instant, app: &mut App) {
        if self.game().mode.timed && !self.session.recording.has_begun() {
            self.state = State::Countdown { steps_left: COUNTDOWN_STEPS, next_step: now + COUNTDOWN_STEP };
            self.session.change(app, |_, _| ());
        } else {
            self.run(now, app);
        }
    }

    /// Starts the clock. Moves that are held already act at once, as charged as they are.
    fn run(&mut self, now: Instant, app: &mut App) {
        self.state = State::Running(Clock::start(self.game().rules, now));
        let (presses, charged) = self.hands.carry_over(self.game().rules, now);
        self.session.change(app, |recording, _| {
            if !recording.has_begun() && charged > 0 {
                recording.replay.setup.charged = charged;
                recording.round = Round::new(&recording.replay.setup);
            }
            presses.into_iter().for_each(|press| {
                recording.apply(crate::round::Side::First, crate::round::Event::Key(press))
            });
        });
    }

    /// Runs one tick, or a key, and lets the rival answer.
    fn play(&mut self, app: &mut App, change: impl FnOnce(&mut Recording)) {
        let (pieces, mut forfeit) = (self.game().pieces, None);
        self.session.change(app, |recording, app| {
            change(recording);
            forfeit = self.rival.as_mut().and_then(|rival| rival.drive(recording, app).err());
            forfeit
                .iter()
                .for_each(|_| recording.apply(crate::round::Side::Second, crate::round::Event::Forfeit));
        });
        forfeit.into_iter().for_each(|cause| app.tell_of_forfeit(&cause));
        self.rival.take_if(|_| self.session.game().is_over());
        self.hint = self.hint.take().and_then(|hint| hint.follow(self.game()));
        if self.game().pieces > pieces {
            self.history.branch();
        }
    }

    fn press(&mut self, input: Input, app: &mut App) -> Next {
        let panels = |game: &Game| (game.score, game.pieces, game.has_held, game.is_over());
        let before = panels(self.game());
        self.play(app, |recording| {
            recording.apply(crate::round::Side::First, crate::round::Event::Key(input))
        });
        if panels(self.game()) == before && !self.game().is_over() && self.hint.is_none() {
            Next::Moved
        } else {
            Next::Stay
        }
    }

    fn command(&mut self, event: KeyEvent, command: Option<Command>, app: &mut App) -> Next {
        let (is_over, is_practice) = (self.game().is_over(), self.game().mode.sandbox);
        let coach = crate::coach::check(self.game().rules);
        if matches!(command, Some(Command::Undo | Command::Redo | Command::Edit)) {
            self.hint = None;
        }
        match (event.key.code, command) {
            (Code::Char('y'), _) if is_over => self.restart(self.session.choice, event.at, app),
            (Code::Char('n'), _) if is_over => return Next::Quit,
            (_, Some(Command::Quit)) => return Next::Quit,
            (_, Some(Command::Restart)) => self.restart(self.session.choice, event.at, app),
            (_, Some(Command::Pause)) => self.stop(State::Menu(Menu::new(&self.session)), app),
            (_, Some(Command::Watch)) if is_over => {
                return Next::Push(Box::new(Watch::new(self.session.recording.sealed())));
            }
            (_, Some(Command::Review | Command::Hint)) if coach.is_err() => {
                coach.err().into_iter().for_each(|refusal| app.notify(refusal, Tone::Plain))
            }
            (_, Some(Command::Review)) if is_over => {
                return Next::Push(Box::new(ReviewScreen::new(self.session.recording.sealed(), app)));
            }
            (_, Some(Command::Hint))
                if self.game().piece().is_some() && matches!(self.state, State::Running(_)) =>
            {
                self.session.recording.replay.mark(Mark::Hints);
                self.hint = Some(Hint::ask(self.game(), app));
            }
            (_, Some(Command::Undo)) if is_practice => self.history.undo(&mut self.session, app),
            (_, Some(Command::Redo)) if is_practice => self.history.redo(&mut self.session, app),
            (_, Some(Command::Edit)) if is_practice => {
                let position = self.game().position(self.session.recording.replay.setup.seed);
                self.stop(State::Edit(Box::new(Editor::new(position))), app);
            }
            _ => {}
        }
        Next::Stay
    }

    /// Stops the clock, with no key held and the game saved.
    fn stop(&mut self, state: State, app: &App) {
        (self.state, self.hands) = (state, Hands::default());
        self.session.recording.let_go();
        self.session.checkpoint(app);
    }

    fn legend(&self, app: &App) -> Legend {
        if self.game().is_over() {
            let others = hud::legend(&[(&[Command::Review], "review"), (&[Command::Watch], "watch")], app);
            return [
                view::legend(&[("y", "again"), ("n", "quit")]),
                others,
                view::legend(&[("esc", "menu")]),
            ]
            .concat();
        }
        let practice =
            hud::legend(&[(&[Command::Undo, Command::Redo], "undo, redo"), (&[Command::Edit], "edit")], app);
        let commands = hud::legend(
            &[
                (&[Command::Hint], "hint"),
                (&[Command::Restart], "restart"),
                (&[Command::Pause], "pause"),
                (&[Command::Quit], "quit"),
            ],
            app,
        );
        [
            hud::keys_of_play(self.game(), app),
            if self.game().mode.sandbox { practice } else { Legend::new() },
            commands,
        ]
        .concat()
    }

    /// Ticks until the screen changes though no piece moves.
    fn next_frame(&self) -> u32 {
        let (round, game) = (&self.session.recording.round, self.game());
        let label_ends = round
            .first()
            .tally
            .last_clear
            .map(|clear| (clear, round.first().tally.last_clear_tick))
            .and_then(|(_, tick)| (tick + LABEL_TICKS).checked_sub(game.ticks))
            .filter(|&ticks| ticks > 0);
        let clock_moves = game.mode.timed.then(|| CLOCK_TICKS - game.ticks % CLOCK_TICKS);
        let effect_moves = matches!(game.phase, Phase::Clearing { .. }).then_some(EFFECT_FRAME);
        let rival_moves =
            self.rival.as_ref().map(|rival| rival.ticks_until_change(&self.session.recording, CLOCK_TICKS));
        [label_ends, clock_moves, effect_moves, rival_moves]
            .into_iter()
            .flatten()
            .fold(LONGEST_SLEEP, u32::min)
    }
}

impl Screen for Play {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        if let State::Menu(menu) = &mut self.state {
            match menu.key(event, app) {
                Chosen::Resume => self.go_on(event.at, app),
                Chosen::Start(choice) => self.restart(choice, event.at, app),
                Chosen::Next(next) => return next,
            }
            return Next::Stay;
        }
        if let State::Edit(editor) = &mut self.state {
            match editor.key(event, app) {
                Edited::NotYet => return Next::Stay,
                Edited::Cancelled => {}
                Edited::Done(position) => self.history.edit(&mut self.session, position, app),
            }
            self.go_on(event.at, app);
            return Next::Stay;
        }
        let command = app.config.keys.command(event.key);
        let input =
            self.hands.input(event, command.and_then(|command| command.action(self.session.choice.rules)));
        match input {
            Some(input) if matches!(self.state, State::Running(_)) && !self.game().is_over() => {
                self.press(input, app)
            }
            _ if event.is_fresh() => self.command(event, command, app),
            _ => Next::Stay,
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let Recording { round, replay } = &self.session.recording;
        let (game, area) = (self.game(), hud::area(round, canvas));
        let mut scene = hud::scene(round, &self.session.standing, &app.look);
        scene.notes.extend(hud::shorter_keys(round, app));
        scene.notes.extend(
            (game.is_over() && replay.marks.contains(&Mark::Hints))
                .then(|| ("Not ranked: hints".to_owned(), Tone::Quiet)),
        );
        scene.legend = self.legend(app);
        match &self.state {
            State::Edit(editor) => return editor.draw(canvas, app),
            State::Countdown { steps_left, .. } => {
                scene.banner = Some((steps_left.to_string(), Tone::Strong))
            }
            State::Menu(_) => (scene.hidden, scene.legend) = (true, Menu::legend(app)),
            State::Running(_) => self.hint.iter().for_each(|hint| hint.show(&mut scene, app)),
        }
        hud::draw(scene, round, replay, canvas, &app.look);
        match &self.state {
            State::Menu(menu) => menu.draw(canvas, app, Scene::menu_area(game, area)),
            _ if game.is_over() => {
                view::draw_prompt(canvas, if game.phase == Phase::Won { "YOU WIN!" } else { "GAME OVER." })
            }
            _ => {}
        }
    }

    fn draw_move(&self, canvas: &mut Canvas, app: &App) {
        let area = hud::area(&self.session.recording.round, canvas);
        Scene::draw_tiles(canvas, &app.look, area, self.game(), &Tiles::of(self.game(), &app.look));
    }

    fn needs(&self) -> Size {
        hud::needs(&self.session.recording.round)
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        while let State::Countdown { steps_left, next_step } = self.state
            && next_step <= now
        {
            match steps_left {
                1 => self.run(next_step, app),
                _ => {
                    self.state =
                        State::Countdown { steps_left: steps_left - 1, next_step: next_step + COUNTDOWN_STEP }
                }
            }
        }
        let State::Running(clock) = &mut self.state else {
            self.session.change(app, |_, _| ());
            return Next::Stay;
        };
        let due = clock.take_due(now);
        (0..if self.game().is_over() { 0 } else { due }).for_each(|_| self.play(app, Recording::tick));
        // With no tick due, a thought may still have come.
        self.play(app, |_| ());
        Next::Stay
    }

    fn wake_at(&self, _: &App) -> Option<Instant> {
        match self.state {
            State::Countdown { next_step, .. } => Some(next_step),
            State::Running(clock) if !self.game().is_over() => Some(
                clock.deadline(self.session.recording.round.first().ticks_until_change(self.next_frame())),
            ),
            _ => None,
        }
    }

    fn pause(&mut self, app: &mut App) -> Next {
        match self.state {
            _ if self.game().is_over() => self.hands = Hands::default(),
            State::Countdown { .. } | State::Running(_) => {
                self.stop(State::Menu(Menu::new(&self.session)), app)
            }
            State::Menu(_) | State::Edit(_) => {}
        }
        Next::Stay
    }

    fn close(&mut self, app: &mut App) {
        self.rival = None;
        self.session.leave(Ending::Quit, app);
        app.summary = Some(hud::summary(self.game()));
        app.last_game = Some(self.session.recording.sealed());
    }
}
