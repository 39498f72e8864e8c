//! The screen on which a game is played: which key goes to the round, the menu or the editor.

mod draw;
mod editor;
mod hint;
mod menu;

use std::time::Instant;

use super::friend::KeyboardMatch;
use super::thinking::start_review;
use super::wait::Wait;
use super::watch::Watch;
use super::{Next, Screen};
use crate::app::live::{Fate, History, LiveRound, Policy, Switch, seated};
use crate::app::{App, KeyUse, NOTICE_DURATION, hud};
use crate::coach;
use crate::config::Command::{self, Edit, Pause, Quit, Redo, Restart, Review, Undo};
use crate::game::Setup;
use crate::replay::{Mark, Recording, Replay};
use crate::round::{Outcome, Series, Side};
use crate::store::{Ending, Record};
use crate::terminal::{Code, KeyEvent, MouseEvent, Pasted};
use crate::view::{Canvas, Rect, Size, Tone};
use editor::{Edited, Editor};
use hint::AskedHint;
use menu::{Chosen, Menu};

/// What lies over a stopped round and takes the keys.
enum Overlay {
    Menu(Menu),
    Editor(Box<Editor>),
}

pub struct Play {
    live: LiveRound,
    overlay: Option<Overlay>,
    /// Against a bot, how the match stood before this round.
    series: Series,
    history: History,
    hint: Option<AskedHint>,
    /// When the player was told what a hint would cost.
    warned_of_hint: Option<Instant>,
}

impl Play {
    /// Starts a game that has not begun, with the player's handling.
    pub fn new(game: Replay, app: &mut App) -> Play {
        let mut play = Play::stopped(Recording::new(app.config.tuned(game)), app);
        play.warn_of_level(app);
        play.live.start(Instant::now(), app);
        play
    }

    /// Goes on with a game, from a pause.
    pub fn resume(replay: Replay, app: &mut App) -> Box<dyn Screen> {
        match replay.people {
            Some(_) => Wait::for_replay(replay, app, Recording::with_progress, KeyboardMatch::paused),
            None => Wait::for_replay(replay, app, Recording::with_progress, Play::paused),
        }
    }

    /// Closes every screen, and opens the menu over a game that has not begun.
    pub fn go_to_main_menu() -> Next {
        Next::replace_all(|app| {
            let new_game = app.config.tuned(app.choice.new_game());
            Play::paused(Recording::new(new_game), app)
        })
    }

    /// Closes every screen, and starts a practice game from a position.
    pub fn go_to_practice(position: Setup) -> Next {
        Next::replace_all(|app| {
            let game = Replay::from(position);
            app.choice.follow(&game);
            Play::new(game, app)
        })
    }

    fn paused(recording: Recording, app: &mut App) -> Play {
        app.choice.follow(&recording.replay);
        let opponent = seated(app.choice.opponent, app);
        if opponent != app.choice.opponent {
            app.choice.opponent = opponent;
            let number = u32::from(opponent);
            app.notify(
                format!("Opponent {number} stands in for the other bot; see --opponent-command."),
                Tone::Plain,
            );
        }
        let mut play = Play::stopped(recording, app);
        let recording = &mut play.live.recording;
        if recording.game().mode.timed && recording.has_begun() && !recording.round.is_over() {
            recording.replay.mark(Mark::Interrupted);
        }
        play.interrupt(app);
        play
    }

    fn stopped(recording: Recording, app: &mut App) -> Play {
        let live = LiveRound::new(recording, Policy::PLAY, app);
        Play {
            live,
            overlay: None,
            series: Series::first_to(app.choice.first_to),
            history: History::default(),
            hint: None,
            warned_of_hint: None,
        }
    }

    /// Starts what the player has chosen.
    fn restart(&mut self, is_same_choice: bool, now: Instant, app: &mut App) {
        // Or a restart would dodge every loss.
        let given_up = (self.live.game().pieces > 0).then_some(Outcome::Won(Side::Second));
        self.series = match is_same_choice {
            true => self.series.after(self.live.round().outcome().or(given_up)).going_on(),
            false => Series::first_to(app.choice.first_to),
        };
        let last = &self.live.recording.replay;
        let replay =
            app.config.tuned(if is_same_choice { app.choice.again(last) } else { app.choice.new_game() });
        if let (_, Fate::Resumable) = self.live.switch_to(replay, Switch::Restart, app) {
            app.notify_in_play("The game that you left is kept: resume it from the menu.", Tone::Quiet);
        }
        (self.history, self.hint, self.warned_of_hint) = (History::default(), None, None);
        self.go_on(now, app);
    }

    fn warn_of_level(&self, app: &mut App) {
        let Setup { rules, mode, level, .. } = self.live.recording.replay.setup;
        if rules.is_too_high_to_rank(level) && !mode.sandbox {
            app.notify_in_play(
                format!("A start above level {} is no faster, and is not ranked.", rules.fastest_level()),
                Tone::Quiet,
            );
        }
    }

    fn go_on(&mut self, now: Instant, app: &mut App) {
        self.overlay = None;
        self.live.start(now, app);
    }

    fn open(&mut self, overlay: Overlay, app: &mut App) {
        self.live.stop(app);
        self.overlay = Some(overlay);
    }

    fn menu(&self, app: &App) -> Overlay {
        Overlay::Menu(Menu::new(app.choice, &self.live.recording))
    }

    /// Brings the hint and the history up to date with a game that had so many pieces before.
    fn follow_round(&mut self, pieces_before: u32) {
        if self.live.game().pieces > pieces_before {
            self.history.forget_undone();
        }
        self.hint.take_if(|hint| hint.is_outdated(self.live.game()));
        if let Some(hint) = &mut self.hint {
            hint.collect_answer();
        }
    }

    /// In a timed game that could still rank, the first press only warns: it may be a slip.
    fn ask_for_hint(&mut self, now: Instant, app: &mut App) {
        let could_rank = Record::of(&self.live.recording, Ending::Quit, Default::default()).could_rank();
        let was_warned = self.warned_of_hint.is_some_and(|then| now - then < NOTICE_DURATION);
        let replay = &mut self.live.recording.replay;
        if could_rank && replay.setup.mode.timed && !was_warned {
            self.warned_of_hint = Some(now);
            let key = hud::keys::label(&[Command::Hint], app);
            return app.notify_in_play(format!("Not ranked with a hint. Press {key} again."), Tone::Strong);
        }
        if could_rank {
            app.notify_in_play("With a hint, this game is not ranked.", Tone::Quiet);
        }
        replay.mark(Mark::Hints);
        self.hint = Some(AskedHint::ask(&self.live.recording, app));
    }

    fn play_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let pieces = self.live.game().pieces;
        if !self.live.key(event, app) {
            return if event.is_fresh() { self.command(event, app) } else { Next::Stay };
        }
        self.follow_round(pieces);
        Next::Stay
    }

    fn command(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let (recording, command) = (&self.live.recording, app.command(event.key));
        let game = recording.game();
        let (is_over, is_practice) = (game.is_over(), game.mode.sandbox);
        if matches!(command, Some(Undo | Redo | Edit)) {
            self.hint = None;
        }
        match (event.key.code, command) {
            (Code::Char('y'), _) if is_over => self.restart(true, event.at, app),
            (Code::Char('n'), _) if is_over => return Next::Quit,
            (_, Some(Quit)) => return Next::Quit,
            (_, Some(Restart)) => self.restart(true, event.at, app),
            (_, Some(Pause)) => self.open(self.menu(app), app),
            (_, Some(Command::Watch)) if is_over => return Next::Push(Watch::open(recording.sealed(), app)),
            (_, Some(Review | Command::Hint)) if !game.rules.has_coach() => {
                app.notify(coach::refusal(game.rules), Tone::Plain)
            }
            (_, Some(Review)) if is_over => return Next::push(start_review(recording.sealed(), app)),
            (_, Some(Command::Hint)) if game.piece().is_some() && self.live.is_running() => {
                self.ask_for_hint(event.at, app)
            }
            (_, Some(Undo)) if is_practice => self.history.undo(&mut self.live, app),
            (_, Some(Redo)) if is_practice => self.history.redo(&mut self.live, app),
            (_, Some(Edit)) if is_practice => {
                let editor = Editor::new(game.position(recording.replay.setup.seed));
                self.open(Overlay::Editor(Box::new(editor)), app);
            }
            _ => {}
        }
        Next::Stay
    }
}

impl Screen for Play {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        match &mut self.overlay {
            None => return self.play_key(event, app),
            Some(Overlay::Menu(menu)) => match menu.key(event, app) {
                Chosen::Resume => self.go_on(event.at, app),
                Chosen::Start(choice) => {
                    let is_same = std::mem::replace(&mut app.choice, choice.suited()) == choice;
                    self.restart(is_same, event.at, app);
                }
                Chosen::Next(next) => return next,
            },
            Some(Overlay::Editor(editor)) => match editor.key(event, app) {
                Edited::NotYet => {}
                Edited::Cancelled => self.go_on(event.at, app),
                Edited::Done(position) => {
                    self.history.edit(&mut self.live, app.config.tuned(position), app);
                    self.go_on(event.at, app);
                }
            },
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        match &self.overlay {
            None => draw::playing(&self.live, self.series, self.hint.as_ref(), canvas, app),
            Some(Overlay::Menu(menu)) => draw::paused(&self.live, self.series, menu, canvas, app),
            Some(Overlay::Editor(editor)) => editor.draw(canvas, app),
        }
    }

    fn key_use(&self) -> KeyUse {
        if self.overlay.is_none() && !self.live.round().is_over() { KeyUse::Play } else { KeyUse::Menu }
    }

    fn wants_mouse(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Editor(_)))
    }

    fn handle_mouse(&mut self, event: MouseEvent, window: Rect) {
        if let Some(Overlay::Editor(editor)) = &mut self.overlay {
            editor.mouse(event, window);
        }
    }

    fn handle_paste(&mut self, pasted: Pasted, app: &mut App) {
        if let Some(Overlay::Editor(editor)) = &mut self.overlay {
            editor.paste(pasted, app);
        }
    }

    fn min_size(&self) -> Size {
        hud::needs(self.live.round())
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        let pieces = self.live.game().pieces;
        self.live.advance(now, app);
        self.follow_round(pieces);
        Next::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        self.live.wake_at(hud::next_frame(self.live.round()))
    }

    fn interrupt(&mut self, app: &mut App) {
        if self.overlay.is_none() {
            self.live.interrupt(app);
            self.overlay = (self.live.is_stopped() && !self.live.round().is_over()).then(|| self.menu(app));
        }
    }

    fn close(&mut self, app: &mut App) {
        if let Some(Overlay::Editor(editor)) = &self.overlay
            && let Some(position) = editor.result()
        {
            self.history.edit(&mut self.live, app.config.tuned(position), app);
        }
        self.live.finish(Fate::Left, app);
        let score = draw::rivals(&self.live, self.series, app).and_then(|rivals| rivals.final_score());
        app.exit_report.summary = Some(score.unwrap_or_else(|| hud::summary(self.live.game())));
    }
}
