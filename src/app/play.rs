//! The screen on which a game is played.

use std::time::{Duration, Instant};

use super::clock::Clock;
use super::hands::Hands;
use super::hud::{self, CLOCK_TICKS, LABEL_TICKS};
use super::menu::{Chosen, Menu};
use super::session::{Choice, Session};
use super::{App, Next, Screen};
use crate::config::Command;
use crate::game::{Game, Input, Phase};
use crate::keys::{Code, KeyEvent};
use crate::replay::Recording;
use crate::store::Ending;
use crate::view::{self, Canvas, EFFECT_FRAME, Legend, Scene, Tiles, Tone};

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
}

pub struct Play {
    session: Session,
    state: State,
    hands: Hands,
}

impl Play {
    pub fn new(choice: Choice, app: &mut App) -> Play {
        let now = Instant::now();
        let mut play = Play {
            session: Session::new(choice, app),
            state: State::Running(Clock::start(now)),
            hands: Hands::default(),
        };
        play.go_on(now, app);
        play
    }

    fn game(&self) -> &Game {
        self.session.game()
    }

    fn restart(&mut self, choice: Choice, now: Instant, app: &mut App) {
        self.session.leave(Ending::Restarted, app);
        self.session = Session::new(choice, app);
        self.go_on(now, app);
    }

    /// Starts the game, or ends its pause.
    fn go_on(&mut self, now: Instant, app: &mut App) {
        let replay = &self.session.recording.replay;
        if self.game().mode.timed && replay.end == 0 && replay.inputs.is_empty() {
            self.state = State::Countdown { steps_left: COUNTDOWN_STEPS, next_step: now + COUNTDOWN_STEP };
            self.session.follow_records(app);
        } else {
            self.run(now, app);
        }
    }

    /// Starts the clock. Moves that are held already act at once, as charged as they are.
    fn run(&mut self, now: Instant, app: &mut App) {
        self.state = State::Running(Clock::start(now));
        let (presses, charged) = self.hands.carry_over(now);
        self.session.change(app, |recording| {
            if recording.replay.end == 0 && recording.replay.inputs.is_empty() && charged > 0 {
                recording.replay.setup.charged = charged;
                *recording = Recording::new(recording.replay.setup.clone());
            }
            presses.into_iter().for_each(|press| recording.input(press));
        });
    }

    fn press(&mut self, input: Input, app: &mut App) -> Next {
        let panels = |game: &Game| (game.score, game.pieces, game.has_held, game.is_over());
        let before = panels(self.game());
        self.session.change(app, |recording| recording.input(input));
        if panels(self.game()) == before && !self.game().is_over() { Next::Moved } else { Next::Stay }
    }

    fn command(&mut self, event: KeyEvent, command: Option<Command>, app: &mut App) -> Next {
        let is_over = self.game().is_over();
        match (event.key.code, command) {
            (Code::Char('y'), _) if is_over => self.restart(self.session.choice, event.at, app),
            (Code::Char('n'), _) if is_over => return Next::Quit,
            (_, Some(Command::Quit)) => return Next::Quit,
            (_, Some(Command::Restart)) => self.restart(self.session.choice, event.at, app),
            (_, Some(Command::Pause)) => self.open_menu(),
            _ => {}
        }
        Next::Stay
    }

    fn open_menu(&mut self) {
        for release in self.hands.let_go() {
            if matches!(self.state, State::Running(_)) {
                self.session.recording.input(release);
            }
        }
        if !matches!(self.state, State::Menu(_)) {
            self.state = State::Menu(Menu::new(self.session.choice, self.game().is_over()));
        }
    }

    fn legend(&self, app: &App) -> Legend {
        if self.game().is_over() {
            return [("y", "again"), ("n", "quit"), ("esc", "menu")]
                .map(|(key, meaning)| (key.to_owned(), meaning))
                .into();
        }
        let commands = hud::legend(
            &[(&[Command::Restart], "restart"), (&[Command::Pause], "pause"), (&[Command::Quit], "quit")],
            app,
        );
        [hud::keys_of_play(self.game(), app), commands].concat()
    }

    /// Ticks until the screen changes though no piece moves.
    fn next_frame(&self) -> u32 {
        let (round, game) = (&self.session.recording.round, self.game());
        let label_ends = round
            .last_clear
            .and_then(|(_, tick)| (tick + LABEL_TICKS).checked_sub(game.ticks))
            .filter(|&ticks| ticks > 0);
        let clock_moves = game.mode.timed.then(|| CLOCK_TICKS - game.ticks % CLOCK_TICKS);
        let effect_moves = matches!(game.phase, Phase::Clearing { .. }).then_some(EFFECT_FRAME);
        [label_ends, clock_moves, effect_moves].into_iter().flatten().fold(LONGEST_SLEEP, u32::min)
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
        let command = app.config.keymap.command(event.key);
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
        let (game, area) = (self.game(), canvas.area());
        let mut scene = hud::scene(&self.session.recording.round, &self.session.standing, app);
        scene.legend = self.legend(app);
        match self.state {
            State::Countdown { steps_left, .. } => {
                scene.banner = Some((steps_left.to_string(), Tone::Strong))
            }
            State::Menu(_) => (scene.hidden, scene.legend) = (true, Menu::legend(app)),
            State::Running(_) => {}
        }
        scene.draw(canvas, &app.look, area);
        match &self.state {
            State::Menu(menu) => menu.draw(canvas, app, Scene::menu_area(game, area)),
            _ if game.is_over() => {
                view::draw_prompt(canvas, if game.phase == Phase::Won { "YOU WIN!" } else { "GAME OVER." })
            }
            _ => {}
        }
    }

    fn draw_move(&self, canvas: &mut Canvas, app: &App) {
        Scene::draw_tiles(canvas, &app.look, canvas.area(), self.game(), &Tiles::of(self.game(), &app.look));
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
        let due = if let State::Running(clock) = &mut self.state { clock.take_due(now) } else { 0 };
        self.session.change(app, |recording| (0..due).for_each(|_| recording.tick()));
        Next::Stay
    }

    fn wake_at(&self, _: &App) -> Option<Instant> {
        match self.state {
            State::Countdown { next_step, .. } => Some(next_step),
            State::Running(clock) if !self.game().is_over() => {
                Some(clock.deadline(self.game().ticks_until_change(self.next_frame())))
            }
            _ => None,
        }
    }

    fn pause(&mut self, _: &mut App) -> Next {
        if self.game().is_over() {
            self.hands.let_go();
        } else {
            self.open_menu();
        }
        Next::Stay
    }

    fn close(&mut self, app: &mut App) {
        self.pause(app);
        self.session.leave(Ending::Quit, app);
        app.summary = Some(hud::summary(self.game()));
        app.last_game = Some(self.session.recording.replay.clone());
    }
}
