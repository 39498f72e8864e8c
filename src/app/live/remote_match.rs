//! The rounds that two people play over one link, from the welcome until they part.

use std::thread;
use std::time::{Duration, Instant};

use super::remote_round::RemoteRound;
use crate::app::{App, MatchPlan};
use crate::net::{Admission, Caller, Foul, Link, News, Said, Terms, Trouble};
use crate::replay::{Recording, Replay};
use crate::round::{Name, Series, Side, Venue};
use crate::view::Tone;

/// For the terminal, which on a machine of few cores would wait for a processor while a key is sent.
const HEAD_START: Duration = Duration::from_micros(200);
const LONGEST_GOODBYE: Duration = Duration::from_secs(2);
const WHILE_SAYING_GOODBYE: Duration = Duration::from_millis(2);

/// Why there is no other side any more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DisconnectReason {
    Quit,
    Foul(Foul),
    Lost,
}

pub struct RemoteMatch {
    pub link: Link,
    /// With this side as its first seat, whoever hosts.
    plan: MatchPlan,
    host: Side,
    /// The round to come. It has the friend's handling and the host's seed only once both are ready.
    pub next: Recording,
    pub is_ready: bool,
    friend_ready: Option<Terms>,
    /// In play, or the last one.
    pub round: Option<RemoteRound>,
    pub parting: Option<DisconnectReason>,
}

fn planned(plan: &MatchPlan, host: Side, series: Series, app: &App) -> Replay {
    let mut replay = app.config.tuned(plan.round(Venue::Network, series));
    if let Some(people) = &mut replay.people {
        people.host = host;
    }
    replay
}

impl RemoteMatch {
    pub fn as_host(caller: Caller, friend: Name, now: Instant, app: &App) -> RemoteMatch {
        let plan = MatchPlan { names: [app.match_plan.name(Side::First), friend], ..app.match_plan.clone() };
        let terms = plan.terms(&planned(&plan, Side::First, plan.series(), app));
        RemoteMatch::new(
            Link::welcome(caller, terms, app.workers.wake_loop.clone(), now),
            plan,
            Side::First,
            app,
        )
    }

    /// `level` is the guest's own wish, which counts in versus.
    pub fn as_guest(admission: Admission, level: Option<u32>, app: &App) -> RemoteMatch {
        let plan = app.match_plan.as_guest(&admission.terms, level);
        let link = Link::admitted(admission, app.workers.wake_loop.clone(), Instant::now());
        RemoteMatch::new(link, plan, Side::Second, app)
    }

    fn new(link: Link, plan: MatchPlan, host: Side, app: &App) -> RemoteMatch {
        let next = Recording::new(planned(&plan, host, plan.series(), app));
        RemoteMatch {
            link,
            plan,
            host,
            next,
            is_ready: false,
            friend_ready: None,
            round: None,
            parting: None,
        }
    }

    pub fn friend(&self) -> Name {
        self.plan.name(Side::Second)
    }

    /// For the levels as they now are.
    pub fn is_friend_ready(&self) -> bool {
        self.friend_ready.as_ref().is_some_and(|theirs| theirs.rival_level == self.plan.choice.level)
    }

    pub fn open_round(&self) -> Option<&RemoteRound> {
        self.round.as_ref().filter(|round| !round.is_closed)
    }

    /// The round as both keep it, or before the first the one to come.
    pub fn on_record(&self) -> &Recording {
        self.round.as_ref().map_or(&self.next, |round| &round.ledger.settled)
    }

    /// Whether someone else with the code may take the friend's place.
    pub fn is_vacant(&self) -> bool {
        self.parting.is_some() || self.round.is_none() && self.link.outage.is_some()
    }

    pub fn may_get_ready(&self) -> bool {
        !self.is_ready && self.open_round().is_none() && self.parting.is_none() && self.link.outage.is_none()
    }

    fn plan_next(&mut self, app: &App) {
        let series = self.on_record().series_after().going_on();
        self.next = Recording::new(planned(&self.plan, self.host, series, app));
    }

    /// For the rounds to come.
    pub fn set_level(&mut self, level: u32, app: &App) {
        self.plan.second_level = Some(self.plan.second_level());
        self.plan.choice.level = level;
        self.plan_next(app);
    }

    pub fn get_ready(&mut self, now: Instant, app: &mut App) {
        self.link.say(Said::Ready(Box::new(self.plan.terms(&self.next.replay))));
        self.is_ready = true;
        // The friend starts only when this has reached them.
        self.begin_if_both_ready(now + self.link.round_trip.unwrap_or_default() / 2, app);
    }

    fn begin_if_both_ready(&mut self, from: Instant, app: &mut App) {
        if !self.is_ready {
            return;
        }
        // A friend who was ready for another level stops being so on hearing of this one.
        let has_agreed = self.is_friend_ready();
        let (Some(theirs), true) = (self.friend_ready.take(), has_agreed) else { return };
        let mut replay = self.next.replay.clone();
        if self.host == Side::Second {
            replay.setup.seed = theirs.setup.seed;
        }
        if let Some(people) = &mut replay.people {
            people.second = replay.setup.with(theirs.setup.personal()).personal();
        }
        let round = self.round.insert(RemoteRound::new(replay, app));
        if self.link.outage.is_none() {
            round.count_down(from);
        }
        self.is_ready = false;
    }

    /// The news come first: a break must stop the clock before the ticks of a stall are run.
    pub fn advance(&mut self, now: Instant, app: &mut App) {
        while let Some(news) = self.link.poll(now) {
            if let Err(foul) = self.hear(news, now, app) {
                self.part(DisconnectReason::Foul(foul), now, app);
            }
            self.close_if_decided(app);
        }
        self.close_if_decided(app);
        if let Some(round) = open(&mut self.round) {
            round.advance(now, app);
            if round.is_friend_far_behind() {
                self.link.cut(Trouble::Behind, now);
            }
        }
    }

    fn hear(&mut self, news: News, now: Instant, app: &mut App) -> Result<(), Foul> {
        match (news, open(&mut self.round)) {
            (News::Said(Said::Quit), _) => self.part(DisconnectReason::Quit, now, app),
            (News::Lost, _) => self.part(DisconnectReason::Lost, now, app),
            (News::Said(Said::Ready(terms)), None) => {
                if !terms.is_same_game(&self.next.replay.setup) {
                    return Err(Foul::OtherGame);
                }
                if self.is_ready && terms.setup.level != self.plan.second_level() {
                    self.is_ready = false;
                    app.notify(
                        format!("{} has chosen level {}.", self.friend(), terms.setup.level),
                        Tone::Strong,
                    );
                }
                self.plan.second_level = Some(terms.setup.level);
                // The seed of a round that has been offered must stay.
                if !self.is_ready {
                    self.plan_next(app);
                }
                self.friend_ready = Some(*terms);
                self.begin_if_both_ready(now, app);
            }
            (News::Said(said), Some(round)) => round.ledger.enter_theirs(&said, round.live.round().ticks)?,
            (News::Acknowledged(line), Some(round)) => round.ledger.acknowledged(line)?,
            (News::Broke, Some(round)) => round.stop(&mut self.link, app),
            (News::Mended, Some(round)) => round.count_down(now),
            // The friend played on until they too knew that the round was over.
            (_, None) => {}
        }
        Ok(())
    }

    fn close_if_decided(&mut self, app: &mut App) {
        if let Some(round) = open(&mut self.round).filter(|round| round.ledger.settled.round.is_over()) {
            round.close(app);
            self.plan_next(app);
        }
    }

    /// With nobody to forfeit it, an open round is kept as unfinished.
    fn end_round(&mut self, forfeiting: &[Side], app: &mut App) {
        let Some(round) = open(&mut self.round) else { return };
        round.stop(&mut self.link, app);
        if forfeiting.is_empty() {
            round.ledger.abandon();
        } else {
            round.ledger.forfeit(forfeiting);
        }
        round.close(app);
    }

    fn part(&mut self, parting: DisconnectReason, now: Instant, app: &mut App) {
        self.end_round(if parting == DisconnectReason::Lost { &[] } else { &[Side::Second] }, app);
        if parting == DisconnectReason::Quit {
            self.link.say(Said::Bye);
        }
        self.link.end(now);
        self.parting = Some(parting);
    }

    /// Sends what has happened. It follows the frame, so that a key shows before it is sent.
    pub fn flush(&mut self, now: Instant) {
        if let Some(round) = open(&mut self.round) {
            if round.has_untold_events() {
                thread::sleep(HEAD_START);
            }
            round.tell_news(&mut self.link);
        }
        self.link.flush(now);
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.open_round().and_then(RemoteRound::wake_at).into_iter().chain(self.link.wake_at()).min()
    }

    /// Forfeits an open round. With no connection the friend cannot be told, so it stays open for both.
    pub fn quit(&mut self, app: &mut App) {
        if self.parting.is_some() {
            return;
        }
        if let Some(round) = open(&mut self.round) {
            round.stop(&mut self.link, app);
        }
        self.link.say(Said::Quit);
        self.link.flush(Instant::now());
        if !self.link.is_connected() {
            self.end_round(&[], app);
        } else if self.wait_for_goodbye() == Some(Said::Quit) {
            self.end_round(&Side::BOTH, app);
        } else {
            self.end_round(&[Side::First], app);
        }
    }

    /// Takes in what the friend played until they heard of the quit, and gives their last word.
    fn wait_for_goodbye(&mut self) -> Option<Said> {
        let deadline = Instant::now() + LONGEST_GOODBYE;
        while Instant::now() < deadline {
            match (self.link.poll(Instant::now()), open(&mut self.round)) {
                (Some(News::Said(last @ (Said::Quit | Said::Bye))), _) => return Some(last),
                (Some(News::Said(said)), Some(round)) => {
                    round.ledger.enter_theirs(&said, round.live.round().ticks).ok()?
                }
                (Some(_), _) => {}
                (None, _) if !self.link.is_connected() => break,
                (None, _) => thread::sleep(WHILE_SAYING_GOODBYE),
            }
        }
        None
    }
}

fn open(round: &mut Option<RemoteRound>) -> Option<&mut RemoteRound> {
    round.as_mut().filter(|round| !round.is_closed)
}
