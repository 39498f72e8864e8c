//! The screen of a match over a network, on either side.

use std::time::Instant;

use super::match_menu::{MatchItem, MatchMenu};
use super::{AFTERPLAY, invitation, network_view, words};
use crate::app::hud;
use crate::app::live::RemoteMatch;
use crate::app::screens::{Next, Screen, play_key, thinking::start_review, watch::Watch};
use crate::app::{App, KeyUse};
use crate::config::{Command, KeySet, StartLevel};
use crate::game::Piece;
use crate::net::{Admission, Door};
use crate::terminal::{Code, KeyEvent};
use crate::view::{Canvas, SMALLEST, Scene, Seating, Size, Tone};

pub struct NetworkMatch {
    /// A guest has none.
    door: Option<Door>,
    /// None while a host waits.
    game: Option<RemoteMatch>,
    menu: Option<MatchMenu>,
    /// When a round was last seen in play.
    played_until: Option<Instant>,
}

impl NetworkMatch {
    /// Waits for a friend to play the player's plan.
    pub fn host(door: Door, app: &App) -> NetworkMatch {
        door.ring(app.workers.wake.clone());
        NetworkMatch { door: Some(door), game: None, menu: None, played_until: None }
    }

    pub fn guest(admission: Admission, level: Option<u32>, app: &mut App) -> NetworkMatch {
        if level.is_some() && !admission.terms.setup.mode.has_rival() {
            app.notify("A race has the host's level for both.", Tone::Plain);
        }
        let game = Some(RemoteMatch::as_guest(admission, level, app));
        NetworkMatch { door: None, game, menu: None, played_until: None }
    }

    fn answer_door(&mut self, now: Instant, app: &App) {
        while let Some(caller) = self.door.as_ref().and_then(Door::caller) {
            match (caller.newcomer().cloned(), &mut self.game) {
                (Some(friend), game) if game.as_ref().is_none_or(RemoteMatch::is_vacant) => {
                    (self.game, self.menu) = (Some(RemoteMatch::as_host(caller, friend, now, app)), None);
                }
                (None, Some(game)) => game.link.answer(caller, now),
                _ => caller.turn_away(),
            }
        }
    }

    fn command(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let Some(game) = &mut self.game else { return Next::Stay };
        let is_for_play = self.played_until.is_some_and(|until| event.at < until + AFTERPLAY);
        let plays = game.round.as_ref().is_some_and(|round| round.live.control(event.key, app).is_some());
        let has_parted = game.parting.is_some();
        // A screen that covers this one would hide the start of a round.
        let may_look_back =
            game.round.is_some() && (has_parted || game.open_round().is_none() && !game.is_ready);
        let setup = &game.next.replay.setup;
        match (event.key.code, app.command(event.key)) {
            _ if is_for_play && plays => {}
            (Code::Char('y') | Code::Enter, _) if game.may_get_ready() => game.get_ready(event.at, app),
            (Code::Char('y') | Code::Enter, _) if has_parted && self.door.is_some() => self.game = None,
            (Code::Char('y') | Code::Enter, _) if has_parted => return Next::MainMenu,
            (Code::Char('n'), _) if has_parted || game.round.is_some() && game.may_get_ready() => {
                return Next::Quit;
            }
            (_, Some(Command::Quit)) => return Next::Quit,
            (_, Some(Command::Pause)) => {
                self.menu = Some(MatchMenu::new(KeySet::OnePlayer, MatchItem::GoOn));
                self.interrupt(app);
            }
            (_, Some(Command::Watch)) if may_look_back => {
                return Next::Push(Watch::open(game.on_record().sealed(), app));
            }
            (_, Some(Command::Review)) if may_look_back => {
                return Next::push(start_review(game.on_record().sealed(), app));
            }
            _ if game.may_get_ready() && setup.mode.has_rival() => {
                if let Some(sign @ ('+' | '=' | '-')) = event.typed {
                    game.set_level(StartLevel::stepped(setup.level, sign != '-'), app);
                }
            }
            _ => {}
        }
        Next::Stay
    }
}

impl Screen for NetworkMatch {
    fn key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let Some(game) = &mut self.game else {
            return self.door.as_ref().map_or(Next::Stay, |door| invitation::key(door, event, app));
        };
        if let Some(menu) = &mut self.menu {
            let next = menu.key(event, app);
            self.menu.take_if(|_| next.is_none());
            return next.unwrap_or(Next::Stay);
        }
        if let Some(next) = game.round.as_mut().and_then(|round| play_key(&mut round.live, event, app)) {
            return next;
        }
        if event.is_fresh() { self.command(event, app) } else { Next::Stay }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        match (&self.game, &self.door) {
            (Some(game), door) => network_view::draw(game, door.is_some(), self.menu.as_ref(), canvas, app),
            (None, Some(door)) => invitation::draw(door, canvas, app),
            (None, None) => {}
        }
    }

    fn draw_move(&self, canvas: &mut Canvas, from: Piece) {
        if let Some(round) = self.game.as_ref().and_then(RemoteMatch::open_round) {
            Scene::draw_move(canvas, &hud::layout(round.live.round(), canvas), round.live.game(), from);
        }
    }

    fn key_use(&self) -> KeyUse {
        let is_open = self.game.as_ref().and_then(RemoteMatch::open_round).is_some();
        if is_open && self.menu.is_none() { KeyUse::Play } else { KeyUse::Menu }
    }

    fn needs(&self) -> Size {
        if self.game.is_some() { Seating::One.smallest() } else { SMALLEST }
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        self.answer_door(now, app);
        let Some(game) = &mut self.game else { return Next::Stay };
        if game.open_round().is_some() {
            self.played_until = Some(now);
        }
        game.advance(now, app);
        if let (Some(parting), None, Some(_)) = (game.parting, &game.round, &self.door) {
            app.notify(words::parting(parting, &game.friend()), Tone::Plain);
            (self.game, self.menu) = (None, None);
        }
        Next::Stay
    }

    fn never_pauses(&self) -> bool {
        true
    }

    fn after_frame(&mut self) {
        if let Some(game) = &mut self.game {
            game.flush(Instant::now());
        }
    }

    fn wake_at(&self) -> Option<Instant> {
        self.game.as_ref()?.wake_at()
    }

    fn interrupt(&mut self, app: &mut App) {
        if let Some(round) = self.game.as_mut().and_then(|game| game.round.as_mut()) {
            round.live.interrupt(app);
        }
    }

    fn close(&mut self, app: &mut App) {
        if let Some(game) = &mut self.game {
            game.quit(app);
            app.farewell.summary =
                game.round.as_ref().and_then(|round| words::final_score(&round.ledger.settled));
        }
    }
}
