//! The round that both sides keep. It follows from what the two have said and from nothing else, so it
//! is the same on both machines.

use std::collections::VecDeque;
use std::time::Duration;

use super::message::Said;
use crate::game::Setup;
use crate::replay::{Recording, Replay, TimedEvent};
use crate::round::{Event, Seat, Side};

/// Well beyond the few seconds by which two honest clocks can part before the link counts as broken.
const FURTHEST_AHEAD: Duration = Duration::from_secs(10);
const OWN: Side = Side::First;
const THEIRS: Side = Side::Second;

/// What an honest game never sends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    TicksBack,
    TicksAhead,
    GarbageNotTaken,
    GarbageNotSent,
    OtherGame,
}

/// All that one side has said of its board.
pub struct Account {
    setup: Setup,
    pub seat: Seat,
    /// All before this tick has been said.
    pub reached: u32,
    /// Some once its clock has started.
    pub charged: Option<u32>,
    has_played: bool,
    unsettled: VecDeque<TimedEvent>,
}

impl Account {
    fn new(setup: Setup) -> Account {
        let seat = Seat::new(&setup);
        Account { setup, seat, reached: 0, charged: None, has_played: false, unsettled: VecDeque::new() }
    }

    fn reach(&mut self, tick: u32) {
        for _ in self.reached..tick {
            self.seat.tick();
        }
        (self.reached, self.has_played) = (tick, true);
        self.charged.get_or_insert(0);
    }
}

/// The garbage that the other side must have taken once it acknowledges a line.
struct Debt {
    line: u64,
    rows: u32,
}

pub struct Ledger {
    /// The round up to the last tick of which both sides have said all.
    pub settled: Recording,
    accounts: [Account; 2],
    debts: VecDeque<Debt>,
}

impl Ledger {
    pub fn new(replay: Replay) -> Ledger {
        let own = replay.setup.clone();
        let theirs = own.with(replay.people.as_ref().map_or(own.personal(), |people| people.second));
        let accounts = [Account::new(own), Account::new(theirs)];
        Ledger { settled: Recording::new(replay), accounts, debts: VecDeque::new() }
    }

    pub fn account(&self, side: Side) -> &Account {
        &self.accounts[side as usize]
    }

    pub fn enter_own(&mut self, said: &Said, line: u64) {
        let before = self.account(OWN).seat.game.outgoing;
        self.enter(OWN, said);
        let game = &self.accounts[OWN as usize].seat.game;
        if game.mode.has_rival() && game.outgoing > before {
            self.debts.push_back(Debt { line, rows: game.outgoing });
        }
    }

    /// `own_ticks` stands for real time.
    pub fn enter_theirs(&mut self, said: &Said, own_ticks: u32) -> Result<(), Foul> {
        let (own, theirs) = (&self.account(OWN).seat.game, self.account(THEIRS));
        let sent = if own.mode.has_rival() { own.outgoing } else { 0 };
        match *said {
            Said::Go { .. } if theirs.has_played => Err(Foul::TicksBack),
            Said::At(tick) | Said::Played { tick, .. } if tick < theirs.reached => Err(Foul::TicksBack),
            Said::At(tick) | Said::Played { tick, .. }
                if tick > own_ticks + own.rules.ticks_in(FURTHEST_AHEAD) =>
            {
                Err(Foul::TicksAhead)
            }
            Said::Played { event: Event::Garbage(rows), .. }
                if theirs.seat.received + u32::from(rows) > sent =>
            {
                Err(Foul::GarbageNotSent)
            }
            _ => {
                self.enter(THEIRS, said);
                Ok(())
            }
        }
    }

    /// A board takes no garbage before its clock has started or after its game has ended.
    pub fn acknowledged(&mut self, line: u64) -> Result<(), Foul> {
        let theirs = &self.accounts[THEIRS as usize];
        if theirs.charged.is_none() || theirs.seat.game.is_over() {
            return Ok(());
        }
        self.debts.retain(|debt| debt.rows > theirs.seat.received);
        match self.debts.front() {
            Some(debt) if debt.line <= line => Err(Foul::GarbageNotTaken),
            _ => Ok(()),
        }
    }

    fn enter(&mut self, side: Side, said: &Said) {
        let account = &mut self.accounts[side as usize];
        match *said {
            Said::Go { charged } => {
                account.seat = Seat::new(&Setup { charged, ..account.setup.clone() });
                account.charged = Some(charged);
                self.settled.charge(side, charged);
            }
            Said::Played { tick, event } => {
                account.reach(tick);
                account.seat.apply(event);
                account.unsettled.push_back(TimedEvent { tick, side, event });
            }
            Said::At(tick) => account.reach(tick),
            Said::Ready(_) | Said::Quit | Said::Bye => {}
        }
        self.settle_until(self.account(OWN).reached.min(self.account(THEIRS).reached));
    }

    fn settle_until(&mut self, tick: u32) {
        while self.settled.round.ticks < tick && !self.settled.round.is_over() {
            self.apply_due();
            self.settled.tick();
        }
    }

    fn apply_due(&mut self) {
        let now = self.settled.round.ticks;
        for account in &mut self.accounts {
            let due = account.unsettled.partition_point(|timed| timed.tick <= now);
            for timed in account.unsettled.drain(..due) {
                self.settled.apply(timed.side, timed.event);
            }
        }
    }

    /// Ends the round at the last tick that both have reached, unless it is over by then.
    pub fn forfeit(&mut self, sides: &[Side]) {
        self.apply_due();
        for &side in sides {
            self.settled.apply(side, Event::Forfeit);
        }
        self.settled.round.close_tick();
    }

    /// Leaves the round open, with all that was played on this side.
    pub fn abandon(&mut self) {
        self.apply_due();
        self.settled.apply(THEIRS, Event::Gone);
        self.settle_until(self.account(OWN).reached);
        self.apply_due();
    }
}
