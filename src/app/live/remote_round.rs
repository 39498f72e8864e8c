//! A round against a friend on another machine: the own board in real time, and what is told of it.

use std::time::{Duration, Instant};

use super::round::{LiveRound, Policy};
use super::saver::{Fate, Saver};
use crate::app::App;
use crate::game::Game;
use crate::net::{Ledger, Link, Said};
use crate::replay::{Recording, Replay};
use crate::round::{Event, Side};
use crate::store;

/// The same for both, whatever their settings say.
const COUNTDOWN: Duration = Duration::from_millis(2100);
const TELL_EVERY: Duration = Duration::from_millis(100);
/// While a piece falls by itself, so that the other side sees it fall.
const TELL_MOVES_EVERY: Duration = Duration::from_millis(40);
const FURTHEST_BEHIND: Duration = Duration::from_secs(4);

pub struct RemoteRound {
    /// Its second seat is empty, so it never waits for the other side and never ends by itself.
    pub live: LiveRound,
    pub ledger: Ledger,
    /// Keeps the ledger's round.
    saver: Saver,
    has_started: bool,
    events_told: usize,
    /// It has been decided or given up, and is on record.
    pub is_closed: bool,
}

impl RemoteRound {
    pub fn new(replay: Replay, app: &mut App) -> RemoteRound {
        let mut own = Recording::new(replay.clone());
        // Past the recording, whose events are all told to the friend.
        own.round.apply(Side::Second, Event::Gone);
        let live = LiveRound::new(own, Policy { is_kept: false, may_pause: false, ..Policy::PLAY }, app);
        let mut ledger = Ledger::new(replay);
        let saver = Saver::new(true, &ledger.settled);
        // Only now, since a saver takes a game that has an id for one that is on record already.
        ledger.settled.replay.id = Some(store::new_id());
        RemoteRound { live, ledger, saver, has_started: false, events_told: 0, is_closed: false }
    }

    /// How long the own clock has run beyond what is known of a side.
    fn lead_over(&self, side: Side) -> Duration {
        let ticks = self.live.round().ticks.saturating_sub(self.ledger.account(side).reached);
        self.live.game().rules.time_of(ticks)
    }

    pub fn is_friend_far_behind(&self) -> bool {
        self.live.is_running() && self.lead_over(Side::Second) > FURTHEST_BEHIND
    }

    /// The side that is ahead waits for the other to catch up.
    pub fn count_down(&mut self, from: Instant) {
        self.live.count_down(from + self.lead_over(Side::Second), COUNTDOWN);
    }

    pub fn stop(&mut self, link: &mut Link, app: &mut App) {
        self.live.stop(app);
        self.tell(link, Duration::ZERO);
        self.saver.checkpoint(&self.ledger.settled, app);
    }

    pub fn advance(&mut self, now: Instant, app: &mut App) {
        self.live.advance(now, app);
        self.has_started |= self.live.is_running();
        let (own, theirs) = (&mut self.live.recording, &self.ledger.account(Side::Second).seat);
        while let Some(garbage) = own.round.first().garbage_from(theirs)
            && self.has_started
            && own.round.first().heeds(garbage)
        {
            own.apply(Side::First, garbage);
        }
        self.saver.checkpoint_if_due(&self.ledger.settled, app);
    }

    pub fn has_untold_events(&self) -> bool {
        self.events_told < self.live.recording.replay.events.len()
    }

    pub fn tell_news(&mut self, link: &mut Link) {
        self.tell(link, TELL_EVERY);
    }

    /// Says every event, and the tick too if it matters or has not been said for `quiet_for`.
    fn tell(&mut self, link: &mut Link, quiet_for: Duration) {
        let charged = self.live.recording.replay.setup.charged;
        if self.has_started && self.ledger.account(Side::First).charged != Some(charged) {
            self.say(Said::Go { charged }, link);
        }
        while let Some(&timed) = self.live.recording.replay.events.get(self.events_told) {
            self.events_told += 1;
            self.say(Said::Played { tick: timed.tick, event: timed.event }, link);
        }
        let (game, told) = (self.live.game(), &self.ledger.account(Side::First).seat.game);
        let stakes = |game: &Game| (game.outgoing, game.is_over());
        let untold = self.lead_over(Side::First);
        let has_moved = game.piece() != told.piece() && untold >= TELL_MOVES_EVERY;
        if !untold.is_zero() && (untold >= quiet_for || has_moved || stakes(game) != stakes(told)) {
            self.say(Said::At(self.live.round().ticks), link);
        }
    }

    fn say(&mut self, said: Said, link: &mut Link) {
        let line = link.say(said.clone());
        self.ledger.enter_own(&said, line);
    }

    /// Records the round as the ledger has it.
    pub fn close(&mut self, app: &mut App) {
        self.live.stop(app);
        self.saver.finish(&self.ledger.settled, Fate::Left, app);
        self.is_closed = true;
    }

    pub fn wake_at(&self) -> Option<Instant> {
        if self.ledger.settled.round.is_over() {
            return Some(Instant::now());
        }
        let until_told = TELL_EVERY.saturating_sub(self.lead_over(Side::First));
        self.live.wake_at(Some(self.live.game().rules.ticks_in(until_told).max(1)))
    }
}
