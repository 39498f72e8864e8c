//! The screen of two people at one keyboard.

use std::time::Instant;

use super::afterplay::Afterplay;
use super::match_menu::{MatchItem, MatchMenu};
use super::{look_back, words};
use crate::app::hud::{self, Rivals};
use crate::app::live::{Fate, LiveRound, Policy, Switch};
use crate::app::screens::{Next, Screen};
use crate::app::{App, KeyUse, MatchPlan};
use crate::config::{Command, KeySet};
use crate::game::Action;
use crate::replay::Recording;
use crate::round::{Side, Venue};
use crate::terminal::{Code, KeyEvent};
use crate::view::{self, Canvas, Court, Scene, Seating, Size, Tone};

const ABOUT_REPEATS: [&str; 2] = [
    "Here one player's key ends the other's repeat: use the wall keys.  esc pause",
    "Held keys clash: use the wall keys.",
];

pub struct KeyboardMatch {
    live: LiveRound,
    menu: Option<MatchMenu>,
    afterplay: Afterplay,
}

impl KeyboardMatch {
    /// Starts the first round of the player's plan.
    pub fn new(app: &mut App) -> KeyboardMatch {
        let first = app.config.tuned(app.match_plan.round(Venue::Keyboard, app.match_plan.series()));
        let (now, mut live) = (Instant::now(), LiveRound::new(Recording::new(first), Policy::PLAY, app));
        live.start(now, app);
        KeyboardMatch { live, menu: None, afterplay: Afterplay::default() }
    }

    pub fn paused(recording: Recording, app: &mut App) -> KeyboardMatch {
        if let Some(people) = &recording.replay.people {
            app.match_plan = MatchPlan::of(&recording.replay, people);
        }
        let live = LiveRound::new(recording, Policy::PLAY, app);
        let mut screen = KeyboardMatch { live, menu: None, afterplay: Afterplay::default() };
        screen.interrupt(app);
        screen
    }

    fn next_round(&mut self, now: Instant, app: &mut App) {
        let series = self.live.recording.series_after().going_on();
        let next = app.config.tuned(app.match_plan.round(Venue::Keyboard, series));
        self.live.switch_to(next, Switch::Restart, app);
        self.live.start(now, app);
    }

    fn open_menu(&mut self, first: MatchItem, app: &mut App) {
        self.live.stop(app);
        self.menu = Some(MatchMenu::new(KeySet::TwoPlayers, first));
    }

    fn command(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let (recording, is_over) = (&self.live.recording, self.live.round().is_over());
        let plays = self.live.control(event.key, app).is_some();
        match (event.key.code, app.command(event.key)) {
            _ if plays && (!is_over || self.afterplay.swallows(event.at)) => {}
            (Code::Char('y') | Code::Enter, _) if is_over => self.next_round(event.at, app),
            (Code::Char('n'), _) | (_, Some(Command::Quit)) if is_over => return Next::Quit,
            // It lies beside the left player's keys, so it asks first.
            (_, Some(Command::Quit)) => self.open_menu(MatchItem::Quit, app),
            (_, Some(Command::Pause)) => self.open_menu(MatchItem::GoOn, app),
            (_, Some(command)) if is_over => return look_back::open(command, recording, app),
            _ => {}
        }
        Next::Stay
    }
}

fn draw_footer(rivals: &Rivals, canvas: &mut Canvas, app: &App) {
    match (rivals.verdict(), rivals.chase()) {
        (Some(verdict), _) => view::draw_question(canvas, &verdict, rivals.what_next()),
        (None, Some(chase)) => view::draw_footer(canvas, &[&chase], Tone::Plain),
        _ if app.keys.keyboard.reports_releases || !rivals.seats[0].game.rules.allows(Action::Leftmost) => {
            view::draw_footer(canvas, &["esc pause"], Tone::Quiet)
        }
        _ => view::draw_footer(canvas, &ABOUT_REPEATS, Tone::Quiet),
    }
}

impl Screen for KeyboardMatch {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        if let Some(menu) = &mut self.menu {
            return menu.key(event, app).unwrap_or_else(|| {
                self.menu = None;
                if !self.live.round().is_over() {
                    self.live.start(event.at, app);
                }
                Next::Stay
            });
        }
        if self.live.key(event, app) || !event.is_fresh() { Next::Stay } else { self.command(event, app) }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let Recording { replay, round } = &self.live.recording;
        let Some(mut rivals) = Rivals::of(replay, round) else { return };
        rivals.seating = Seating::Both;
        let banner = self.live.banner();
        let hidden = self.menu.is_some() && !round.is_over();
        let first = Scene { hidden, banner, ..hud::scene(round, None, &app.appearance()) };
        let second = rivals.second_scene(&first, app.appearance());
        let mut scenes = [first, second];
        for (side, scene) in Side::BOTH.into_iter().zip(&mut scenes) {
            scene.stats = Vec::from_iter(hud::charge(&round[side], app));
            scene.own_keys = match side {
                Side::First if round.is_over() => look_back::keys_offered(app),
                _ if round.is_over() => Vec::new(),
                _ => hud::keys::of_seat(side, replay.setup.rules, app),
            };
        }
        rivals.draw(scenes, canvas);
        hud::draw_caveat(round, canvas, app);
        let board = Court::fit(canvas.area(), replay.setup.rules, Seating::Both).seats[0].wall;
        match &self.menu {
            Some(menu) if round.is_over() => menu.draw(canvas, board, "MENU", ""),
            Some(menu) => menu.draw(canvas, board, "PAUSED", "A round that you leave can be resumed."),
            None => draw_footer(&rivals, canvas, app),
        }
    }

    fn key_use(&self) -> KeyUse {
        if self.menu.is_none() && !self.live.round().is_over() { KeyUse::PlayForTwo } else { KeyUse::Menu }
    }

    fn min_size(&self) -> Size {
        Seating::Both.smallest()
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        if !self.live.round().is_over() {
            self.afterplay.saw_play(now);
        }
        self.live.advance(now, app);
        Next::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        self.live.wake_at(hud::next_frame(self.live.round()))
    }

    fn interrupt(&mut self, app: &mut App) {
        if self.menu.is_none() && !self.live.round().is_over() {
            self.open_menu(MatchItem::GoOn, app);
        }
    }

    fn close(&mut self, app: &mut App) {
        self.live.finish(Fate::Left, app);
        app.exit_report.summary = words::final_score(&self.live.recording);
    }
}
