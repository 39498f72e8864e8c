//! The screen on which a game is played.

use std::time::Instant;

use jiff::Timestamp;

use super::clock::Clock;
use super::hands::Hands;
use super::{App, Next, Screen};
use crate::game::{Action, Phase, Rules, Setup};
use crate::keys::{Code, Command, KeyEvent};
use crate::replay::Recording;
use crate::store::{Ending, Job, Record, Table, VERSION};
use crate::text::counted;
use crate::view::{self, Canvas, EFFECT_FRAME, Line, Scene, Size, Tiles, Tone};

/// What the player asked for.
#[derive(Clone, Copy)]
pub struct Choice {
    pub rules: &'static Rules,
    pub level: u32,
    pub seed: Option<u64>,
}

pub struct Play {
    choice: Choice,
    id: String,
    recording: Recording,
    hands: Hands,
    /// None in a pause.
    clock: Option<Clock>,
}

impl Play {
    pub fn new(choice: Choice) -> Play {
        let seed = choice.seed.unwrap_or_else(rand::random);
        Play {
            choice,
            id: format!("{:016x}", rand::random::<u64>()),
            recording: Recording::new(Setup {
                rules: choice.rules,
                level: choice.level,
                seed,
                ..Setup::default()
            }),
            hands: Hands::default(),
            clock: Some(Clock::start(Instant::now())),
        }
    }

    fn table(&self) -> Table {
        Table { rules: self.choice.rules.name.to_owned(), seed: self.choice.seed }
    }

    fn keep(&self, ending: Ending, app: &mut App) {
        let game = &self.recording.game;
        if game.pieces > 0 {
            let record = Record {
                version: VERSION,
                id: self.id.clone(),
                date: Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default(),
                table: self.table(),
                ending,
                score: game.score,
                lines: game.lines,
                level: game.level(),
                pieces: game.pieces,
                ticks: game.ticks,
            };
            app.records.add(record.clone());
            app.keeper.send(Job::Keep(record));
        }
    }

    fn change(&mut self, app: &mut App, change: impl FnOnce(&mut Recording)) {
        if !self.recording.game.is_over() {
            change(&mut self.recording);
            if self.recording.game.is_over() {
                self.keep(Ending::Lost, app);
            }
        }
    }

    fn legend(&self, app: &App) -> Vec<(String, &'static str)> {
        if self.recording.game.is_over() {
            return vec![("y".to_owned(), "again"), ("n".to_owned(), "quit")];
        }
        let rules = self.choice.rules;
        let entries: [(&[Command], &str); 8] = [
            (&[Command::Play(Action::Left), Command::Play(Action::Right)], "move"),
            (&[Command::Turn, Command::Play(Action::Cw)], "turn"),
            (&[Command::Play(Action::Ccw)], "turn back"),
            (&[Command::Play(Action::Down)], "down"),
            (&[Command::Play(Action::Drop)], "drop"),
            (&[Command::Pause], "pause"),
            (&[Command::Restart], "restart"),
            (&[Command::Quit], "quit"),
        ];
        let works = |command: &&Command| !matches!(command, Command::Play(action) if !rules.allows(*action));
        let entry = |(commands, meaning): (&[Command], &'static str)| {
            let keys = commands.iter().filter(works).filter_map(|&command| app.keymap.keys(command).next());
            (
                keys.map(|key| key.label(app.look.abilities.unicode)).collect::<Vec<String>>().join(" "),
                meaning,
            )
        };
        entries.into_iter().map(entry).filter(|(keys, _)| !keys.is_empty()).collect()
    }
}

impl Screen for Play {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let command = app.keymap.command(event.key);
        let over = self.recording.game.is_over();
        if self.clock.is_some() {
            let input =
                self.hands.input(event, command.and_then(|command| command.action(self.choice.rules)));
            self.change(app, |recording| input.into_iter().for_each(|input| recording.input(input)));
            if input.is_some_and(|input| input.action() != Action::Drop)
                && !over
                && !self.choice.rules.plain_look
            {
                return Next::Moved;
            }
        }
        match (event.key.code, command) {
            _ if !event.is_fresh() => {}
            (Code::Char('y'), _) if over => *self = Play::new(self.choice),
            (Code::Char('n'), _) if over => return Next::Quit,
            (_, Some(Command::Quit)) => return Next::Quit,
            (_, Some(Command::Restart)) => {
                if !over {
                    self.keep(Ending::Restarted, app);
                }
                *self = Play::new(self.choice);
            }
            (_, Some(Command::Pause)) if self.clock.is_none() => self.clock = Some(Clock::start(event.at)),
            (_, Some(Command::Pause)) => return self.pause(app),
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let game = &self.recording.game;
        let ranked = app.records.tables().remove(&self.table()).unwrap_or_default();
        let rank = ranked.iter().position(|record| record.id == self.id);
        let paused = self.clock.is_none() && !game.is_over();
        let banner: [Line; 2] = [("PAUSED".to_owned(), Tone::Strong), ("p resumes".to_owned(), Tone::Quiet)];
        let scene = Scene {
            game,
            tiles: if paused { Tiles::EMPTY } else { Tiles::of(game) },
            title: game.rules.name.to_owned(),
            stats: vec![
                ("SCORE", game.score.to_string()),
                ("HIGH SCORE", ranked.first().map_or(0, |best| best.score).max(game.score).to_string()),
                ("LEVEL", game.level().to_string()),
                ("LINES", game.lines.to_string()),
            ],
            legend: self.legend(app),
            notes: rank
                .map(|rank| (format!("Rank {} of {}", rank + 1, ranked.len()), Tone::Good))
                .into_iter()
                .collect(),
            banner: if paused { banner.into() } else { Vec::new() },
        };
        scene.draw(canvas, &app.look);
        if game.is_over() {
            view::draw_prompt(canvas, "GAME OVER. Try Again ? [y/n] ");
        }
    }

    fn draw_move(&self, canvas: &mut Canvas, app: &App) {
        Scene::draw_tiles(canvas, &app.look, &Tiles::of(&self.recording.game));
    }

    fn needs(&self) -> Size {
        Scene::needs(&self.recording.game)
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        let due = self.clock.as_mut().map_or(0, |clock| clock.take_due(now));
        self.change(app, |recording| (0..due).for_each(|_| recording.tick()));
        Next::Stay
    }

    fn wake_at(&self, _: &App) -> Option<Instant> {
        let limit = match self.recording.game.phase {
            Phase::Over => return None,
            Phase::Clearing { .. } => EFFECT_FRAME,
            Phase::Falling(_) => 100,
        };
        Some(self.clock?.deadline(self.recording.game.ticks_until_change(limit)))
    }

    fn pause(&mut self, _: &mut App) -> Next {
        self.clock = None;
        self.hands.let_go().into_iter().for_each(|release| self.recording.input(release));
        Next::Stay
    }

    fn close(&mut self, app: &mut App) {
        let game = &self.recording.game;
        if !game.is_over() {
            self.keep(Ending::Quit, app);
        }
        app.summary =
            Some(format!("Score {}, {}, level {}.", game.score, counted(game.lines, "line"), game.level()));
        app.last_game = Some(self.recording.replay.clone());
    }
}
