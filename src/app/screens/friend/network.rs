//! The screen of a match over a network, on either side.

use std::time::Instant;

use super::match_menu::{MatchItem, MatchMenu};
use super::setup::MatchSetup;
use super::{afterplay::Afterplay, invitation, look_back, network_view, words};
use crate::app::live::{DisconnectReason, RemoteMatch};
use crate::app::screens::{Next, Play, Screen};
use crate::app::{App, KeyUse};
use crate::config::{Command, KeySet};
use crate::game::Setup;
use crate::net::{Admission, Door};
use crate::terminal::{Code, KeyEvent};
use crate::view::{Canvas, SMALLEST, Seating, Size, Tone};

enum Role {
    Host(Door),
    /// With the address and code, for another call.
    Guest(String),
}

pub struct NetworkMatch {
    role: Role,
    /// None while a host waits.
    remote: Option<RemoteMatch>,
    menu: Option<MatchMenu>,
    afterplay: Afterplay,
}

impl NetworkMatch {
    /// Waits for a friend to play the player's plan.
    pub fn host(door: Door, app: &App) -> NetworkMatch {
        door.wake_with(app.workers.wake_loop.clone());
        NetworkMatch { role: Role::Host(door), remote: None, menu: None, afterplay: Afterplay::default() }
    }

    pub fn guest(admission: Admission, level: Option<u32>, app: &mut App) -> NetworkMatch {
        let Setup { rules, mode, .. } = admission.terms.setup;
        match level.map(|level| (level, rules.start_level_near(level))) {
            Some(_) if !mode.has_rival() => app.notify("A race has the host's level for both.", Tone::Plain),
            Some((asked, nearest)) if asked != nearest => app.notify(
                format!("{} rules have no level {asked}: you start at {nearest}.", rules.name),
                Tone::Plain,
            ),
            _ => {}
        }
        let role = Role::Guest(admission.line.clone());
        let remote = Some(RemoteMatch::as_guest(admission, level, app));
        NetworkMatch { role, remote, menu: None, afterplay: Afterplay::default() }
    }

    fn answer_door(&mut self, now: Instant, app: &App) {
        let Role::Host(door) = &self.role else { return };
        while let Some(caller) = door.caller() {
            match (caller.newcomer().cloned(), &mut self.remote) {
                (Some(friend), remote) if remote.as_ref().is_none_or(RemoteMatch::is_vacant) => {
                    (self.remote, self.menu) = (Some(RemoteMatch::as_host(caller, friend, now, app)), None);
                }
                (None, Some(remote)) => remote.link.answer(caller, now),
                _ => caller.turn_away(),
            }
        }
    }

    fn command(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let Some(remote) = &mut self.remote else { return Next::Stay };

        let plays = remote.round.as_ref().is_some_and(|round| round.live.control(event.key, app).is_some());
        let has_parted = remote.parting.is_some();
        // A screen that covers this one would hide the start of a round.
        let may_look_back =
            remote.round.is_some() && (has_parted || remote.open_round().is_none() && !remote.is_ready);
        let setup = &remote.next.replay.setup;
        match (event.key.code, app.command(event.key)) {
            _ if plays && self.afterplay.swallows(event.at) => {}
            (Code::Char('y') | Code::Enter, _) if remote.may_get_ready() => remote.get_ready(event.at, app),
            (Code::Char('y') | Code::Enter, _) if has_parted => match &self.role {
                Role::Host(_) => self.remote = None,
                Role::Guest(line) if remote.parting == Some(DisconnectReason::Lost) => {
                    return Next::push(MatchSetup::calling(line, app));
                }
                Role::Guest(_) => return Play::go_to_main_menu(),
            },
            (Code::Char('n'), _) if has_parted || remote.round.is_some() && remote.may_get_ready() => {
                return Next::Quit;
            }
            (_, Some(Command::Quit)) => return Next::Quit,
            (_, Some(Command::Pause)) => {
                self.menu = Some(MatchMenu::new(KeySet::OnePlayer, MatchItem::GoOn));
                self.interrupt(app);
            }
            (_, Some(command @ (Command::Watch | Command::Review))) if may_look_back => {
                return look_back::open(command, remote.on_record(), app);
            }
            _ if remote.may_get_ready() && setup.mode.has_rival() => {
                if let Some(sign @ ('+' | '=' | '-')) = event.typed {
                    remote.set_level(setup.rules.start_level_beside(setup.level, sign != '-'), app);
                }
            }
            _ => {}
        }
        Next::Stay
    }
}

impl Screen for NetworkMatch {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Next {
        let Some(remote) = &mut self.remote else {
            let Role::Host(door) = &self.role else { return Next::Stay };
            return invitation::key(door, event, app);
        };
        if let Some(menu) = &mut self.menu {
            if let Some(next) = menu.key(event, app) {
                return next;
            }
            self.menu = None;
            return Next::Stay;
        }
        if remote.round.as_mut().is_some_and(|round| round.live.key(event, app)) {
            return Next::Stay;
        }
        if event.is_fresh() { self.command(event, app) } else { Next::Stay }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        match (&self.remote, &self.role) {
            (Some(remote), role) => {
                network_view::draw(remote, matches!(role, Role::Host(_)), self.menu.as_ref(), canvas, app)
            }
            (None, Role::Host(door)) => invitation::draw(door, canvas, app),
            (None, Role::Guest(_)) => {}
        }
    }

    fn key_use(&self) -> KeyUse {
        let is_open = self.remote.as_ref().and_then(RemoteMatch::open_round).is_some();
        if is_open && self.menu.is_none() { KeyUse::Play } else { KeyUse::Menu }
    }

    fn min_size(&self) -> Size {
        if self.remote.is_some() { Seating::One.smallest() } else { SMALLEST }
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Next {
        self.answer_door(now, app);
        let Some(remote) = &mut self.remote else { return Next::Stay };
        if remote.open_round().is_some() {
            self.afterplay.saw_play(now);
        }
        remote.advance(now, app);
        if let (Some(parting), None, Role::Host(_)) = (remote.parting, &remote.round, &self.role) {
            app.notify(words::parting(parting, &remote.friend()), Tone::Plain);
            (self.remote, self.menu) = (None, None);
        }
        Next::Stay
    }

    fn never_pauses(&self) -> bool {
        true
    }

    fn after_frame(&mut self) {
        if let Some(remote) = &mut self.remote {
            remote.flush(Instant::now());
        }
    }

    fn wake_at(&self) -> Option<Instant> {
        self.remote.as_ref()?.wake_at()
    }

    fn interrupt(&mut self, app: &mut App) {
        if let Some(round) = self.remote.as_mut().and_then(|remote| remote.round.as_mut()) {
            round.live.interrupt(app);
        }
    }

    fn close(&mut self, app: &mut App) {
        if let Some(remote) = &mut self.remote {
            remote.quit(app);
            app.exit_report.summary =
                remote.round.as_ref().and_then(|round| words::final_score(&round.ledger.settled));
        }
    }
}
