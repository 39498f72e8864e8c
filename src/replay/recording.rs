//! A round in play, and the replay that gives it.

use super::claim::Claim;
use super::{GoesOn, Playback, Replay, TimedEvent, held};
use crate::game::{Action, Game, Input};
use crate::round::{Event, Round, Series, Side, Venue};

#[derive(Clone)]
pub struct Recording {
    pub replay: Replay,
    pub round: Round,
}

impl Recording {
    /// Goes on from the end of a replay, with no key held.
    pub fn new(replay: impl Into<Replay>) -> Recording {
        Recording::from_moment(replay.into(), |_| false)
    }

    /// As [`Recording::new`]. `goes_on` hears how many ticks of how many are done, and may stop it early.
    pub fn with_progress(replay: Replay, goes_on: GoesOn) -> Recording {
        const TICKS_BETWEEN_REPORTS: u32 = 1 << 14;
        let end = replay.end;
        let stops = |ticks: u32| ticks.is_multiple_of(TICKS_BETWEEN_REPORTS) && !goes_on(ticks, end);
        Recording::from_moment(replay, |moment| stops(moment.round.ticks))
    }

    /// Goes on from a moment of a replay, with no key held. What came after is forgotten.
    pub fn from_moment(mut replay: Replay, until: impl Fn(&Playback) -> bool) -> Recording {
        let Playback { round, played } = Playback::new(&replay).run(&replay, until);
        replay.events.truncate(played);
        (replay.end, replay.claim) = (round.ticks, Claim::default());
        let mut recording = Recording { replay, round };
        recording.let_go();
        recording
    }

    /// The first seat's game.
    pub fn game(&self) -> &Game {
        &self.round.first().game
    }

    pub fn has_begun(&self) -> bool {
        self.replay.end > 0 || !self.replay.events.is_empty()
    }

    /// How many of the setup's queue have not been dealt yet. None once a piece from beyond it has.
    pub fn undealt(&self) -> Option<usize> {
        let (setup, game) = (&self.replay.setup, self.game());
        let held = usize::from(game.hold.is_some() && setup.hold.is_none());
        setup.queue.len().checked_sub(game.pieces as usize + held + 1)
    }

    /// For a game that is to use only its setup's pieces: once the queue has run out, the last is in hold.
    pub fn take_last_from_hold(&mut self) {
        if self.undealt().is_none() {
            self.tap(Action::Hold);
        }
    }

    /// Before the round has begun: a move that a seat presses at tick 0 has been held for so many ticks.
    pub fn charge(&mut self, side: Side, ticks: u32) {
        let Replay { setup, people, .. } = &mut self.replay;
        match (side, people) {
            (Side::Second, Some(people)) => {
                people.second.charged = ticks;
                self.round.reset_player(side, &setup.with(people.second));
            }
            (_, Some(_)) => {
                setup.charged = ticks;
                self.round.reset_player(side, setup);
            }
            (_, None) => {
                setup.charged = ticks;
                self.round = Round::new(setup);
            }
        }
    }

    pub fn tick(&mut self) {
        self.round.close_tick();
        self.round.tick();
        self.replay.end = self.round.ticks;
        self.cross_garbage();
    }

    /// Without two people it takes only keys and a bot's forfeit: the file has no line for any other event.
    pub fn apply(&mut self, side: Side, event: Event) {
        let is_of_any_round = matches!((side, event), (_, Event::Key(_)) | (Side::Second, Event::Forfeit));
        debug_assert!(is_of_any_round || self.replay.people.is_some());
        if !self.round.is_over() && self.round[side].heeds(event) {
            self.replay.events.push(TimedEvent { tick: self.round.ticks, side, event });
            self.round.apply(side, event);
            self.cross_garbage();
        }
    }

    /// For the first seat.
    pub fn tap(&mut self, action: Action) {
        self.apply(Side::First, Event::Key(Input::Tap(action)));
    }

    /// At one keyboard garbage arrives in the tick in which it is sent.
    fn cross_garbage(&mut self) {
        if self.replay.venue() == Some(Venue::Keyboard) {
            for side in Side::BOTH {
                if let Some(garbage) = self.round[side].garbage_from(&self.round[side.other()]) {
                    self.apply(side, garbage);
                }
            }
        }
    }

    /// Releases every key that is down, and leaves the piece where it is.
    pub fn let_go(&mut self) {
        for side in Side::BOTH {
            let mut actions = held(&self.replay.events, side);
            // The key in charge goes last, or another would take over and move the piece. Under timed
            // gates that is the earliest, and else the latest.
            if self.game().rules.has_instant_keys() {
                actions.reverse();
            }
            for action in actions {
                self.apply(side, Event::Key(Input::Release(action)));
            }
        }
    }

    /// How a match between people stands with this round counted.
    pub fn series_after(&self) -> Series {
        self.replay
            .people
            .as_ref()
            .map(|people| people.series)
            .unwrap_or_default()
            .after(self.round.outcome())
    }

    /// The replay with its result.
    pub fn sealed(&self) -> Replay {
        Replay { claim: Claim::of(&self.round), ..self.replay.clone() }
    }
}
