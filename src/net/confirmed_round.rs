//! The confirmed round: the version of a network round that decides the winner and is saved.
//!
//! The board under a player's keys runs in real time and never waits for the network, so the two machines
//! always see slightly different situations. Each therefore also keeps a [`Ledger`], which is built only from
//! the payloads that the two sides have sent. Both machines get the same payloads, so they get the same round,
//! however late each one arrives.
//!
//! Time is counted in ticks, the steps of the game's clock. Each side reports its events in order, and
//! regularly reports the tick that it has reached. The round is confirmed up to the earlier of those ticks:
//!
//! ```text
//!   tick              0                 100         130
//!   local board       |--e----e-----e----|---e---e---|     reported up to tick 130
//!   remote board      |----e-----e-------|                 reported up to tick 100
//!   confirmed round   |--e-e--e--e--e----|                 (e is an event)
//! ```
//!
//! The two local events after tick 100 wait until the remote player has reported as far. If the local player
//! topped out (lost by filling the board) in tick 120, nobody has won yet, because the remote player may still
//! turn out to have topped out in tick 110.
//!
//! # Checking the remote player
//!
//! An attack adds rows of *garbage* to the opponent's board. The receiving side chooses the tick in which they
//! arrive, and reports that as an event of its own board. To keep it honest, the confirmed round checks that
//! it takes no more garbage than was sent, and that it has taken an attack by the time it acknowledges the
//! payload that caused it. It also checks that the remote clock neither goes back nor runs far ahead.

use std::collections::VecDeque;
use std::time::Duration;

use super::message::Said;
use crate::game::{Game, Setup};
use crate::replay::{Recording, Replay, TimedEvent};
use crate::round::{Event, Seat, Side};

/// How far the remote clock may be ahead of the local one. Two honest clocks stay well within this, because
/// the connection is dropped and both stop when they are a few seconds apart.
const MAX_REMOTE_LEAD: Duration = Duration::from_secs(10);

/// The player at this machine, who is always the first player of the round that this machine saves.
const LOCAL: Side = Side::First;

/// The player at the other machine.
const REMOTE: Side = Side::Second;

/// Something that the remote player's program did which an unmodified one never does. The remote player
/// forfeits the round.
///
/// It does not implement `Display`, because the match screen words each violation itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foul {
    /// It reported a tick earlier than one that it had reported before, or restarted its clock during play.
    TicksBack,
    /// It reported a tick more than [`MAX_REMOTE_LEAD`] ahead of the local clock.
    TicksAhead,
    /// It acknowledged an attack without adding the garbage to its board.
    GarbageNotTaken,
    /// It added more garbage to its board than the local player has sent.
    GarbageNotSent,
    /// It proposed a round with different rules, or a different mode or goal, from those of the match.
    OtherGame,
}

/// One player's board, played as far as that player has reported. It may be ahead of the confirmed round.
pub struct Account {
    /// The setup that the board starts from.
    setup: Setup,
    /// The player's game after all the reported events.
    pub seat: Seat,
    /// The latest tick that the player has reported. All the player's events of earlier ticks are known, but
    /// more may follow in this one.
    pub reached: u32,
    /// The number of ticks for which a move key had been held when the player's clock started, which count
    /// towards the delay before it repeats (DAS). It is `None` until the clock has started.
    pub charged: Option<u32>,
    /// Whether the player has reported any tick or event.
    has_reported_a_tick: bool,
    /// The reported events that are not part of the confirmed round yet, in order.
    unconfirmed_events: VecDeque<TimedEvent>,
}

impl Account {
    fn new(setup: Setup) -> Account {
        Account {
            seat: Seat::new(&setup),
            setup,
            reached: 0,
            charged: None,
            has_reported_a_tick: false,
            unconfirmed_events: VecDeque::new(),
        }
    }

    fn has_clock_started(&self) -> bool {
        self.charged.is_some()
    }

    /// Sets the board up again with the DAS charge, which is only known when the countdown ends.
    fn start_clock(&mut self, das_charge_ticks: u32) {
        self.seat = Seat::new(&Setup { charged: das_charge_ticks, ..self.setup.clone() });
        self.charged = Some(das_charge_ticks);
    }

    /// Runs the board's clock up to `tick`.
    fn advance_to(&mut self, tick: u32) {
        for _ in self.reached..tick {
            self.seat.tick();
        }
        self.reached = tick;
        self.has_reported_a_tick = true;
        // A player who reports ticks has a running clock, whether or not it was announced. Otherwise a
        // player could avoid the check on garbage by never announcing it.
        if self.charged.is_none() {
            self.charged = Some(0);
        }
    }
}

/// A local attack whose garbage the remote player may not have taken yet.
struct PendingAttack {
    /// The sequence number of the local payload that caused the attack.
    sequence_number: u64,
    /// The total number of garbage rows sent in this round, up to and including this attack.
    total_rows_sent: u32,
}

/// A network round as both machines agree on it. See the [module's documentation](self).
pub struct Ledger {
    /// The round and its replay, up to the last tick that both players have reported.
    pub settled: Recording,
    /// Both boards as far as they have been reported, indexed by player.
    boards: [Account; 2],
    /// The local attacks that have still to be checked, oldest first.
    pending_attacks: VecDeque<PendingAttack>,
}

impl Ledger {
    /// Starts a round from a `replay` that has both players' settings and no events.
    pub fn new(replay: Replay) -> Ledger {
        let local_setup = replay.setup.clone();
        let remote_player_settings = match &replay.people {
            Some(players) => players.second,
            None => local_setup.personal(),
        };
        let remote_setup = local_setup.with(remote_player_settings);
        Ledger {
            settled: Recording::new(replay),
            boards: [Account::new(local_setup), Account::new(remote_setup)],
            pending_attacks: VecDeque::new(),
        }
    }

    /// Returns a player's board as far as it has been reported. The local player is [`Side::First`].
    pub fn account(&self, player: Side) -> &Account {
        &self.boards[player as usize]
    }

    fn local_game(&self) -> &Game {
        &self.account(LOCAL).seat.game
    }

    /// Returns the total number of garbage rows that the local player has sent. It is 0 in a race, where
    /// attacks have no effect on the opponent.
    fn total_rows_sent(&self) -> u32 {
        let game = self.local_game();
        if game.mode.has_rival() { game.outgoing } else { 0 }
    }

    /// Records a payload that the local player has sent with the given `sequence_number`.
    pub fn enter_own(&mut self, payload: &Said, sequence_number: u64) {
        let rows_sent_before = self.total_rows_sent();
        self.record(LOCAL, payload);
        let total_rows_sent = self.total_rows_sent();
        if total_rows_sent > rows_sent_before {
            self.pending_attacks.push_back(PendingAttack { sequence_number, total_rows_sent });
        }
    }

    /// Records a payload from the remote player, unless it violates the protocol.
    ///
    /// `local_tick` is the tick of the local player's real-time clock, which the remote clock is compared with.
    pub fn enter_theirs(&mut self, payload: &Said, local_tick: u32) -> Result<(), Foul> {
        self.check_remote_payload(payload, local_tick)?;
        self.record(REMOTE, payload);
        Ok(())
    }

    fn check_remote_payload(&self, payload: &Said, local_tick: u32) -> Result<(), Foul> {
        match *payload {
            Said::Go { .. } => {
                if self.account(REMOTE).has_reported_a_tick {
                    return Err(Foul::TicksBack);
                }
            }
            Said::Played { tick, event } => {
                self.check_remote_tick(tick, local_tick)?;
                if let Event::Garbage(rows) = event {
                    self.check_remote_garbage(rows)?;
                }
            }
            Said::At(tick) => self.check_remote_tick(tick, local_tick)?,
            Said::Ready(_) | Said::Quit | Said::Bye => {}
        }
        Ok(())
    }

    /// Checks that the remote clock has not gone back and is not too far ahead. The second limit also bounds
    /// the number of ticks that one payload can make this machine simulate.
    fn check_remote_tick(&self, remote_tick: u32, local_tick: u32) -> Result<(), Foul> {
        if remote_tick < self.account(REMOTE).reached {
            return Err(Foul::TicksBack);
        }
        let max_lead_ticks = self.local_game().rules.ticks_in(MAX_REMOTE_LEAD);
        if remote_tick > local_tick + max_lead_ticks {
            return Err(Foul::TicksAhead);
        }
        Ok(())
    }

    /// Checks that the local player has sent enough garbage for the remote board to take `rows` more.
    fn check_remote_garbage(&self, rows: u8) -> Result<(), Foul> {
        let total_rows_taken = self.account(REMOTE).seat.received + u32::from(rows);
        if total_rows_taken > self.total_rows_sent() {
            return Err(Foul::GarbageNotSent);
        }
        Ok(())
    }

    /// Checks that the remote board has taken the garbage of every attack that the remote player has now
    /// acknowledged, which are those in the local payloads up to `sequence_number`.
    ///
    /// An honest program reports the garbage before it sends the acknowledgement, so no allowance for network
    /// delay is needed.
    pub fn acknowledged(&mut self, sequence_number: u64) -> Result<(), Foul> {
        let remote_board = self.account(REMOTE);
        let can_take_garbage = remote_board.has_clock_started() && !remote_board.seat.game.is_over();
        if !can_take_garbage {
            return Ok(());
        }
        let total_rows_taken = remote_board.seat.received;
        self.pending_attacks.retain(|attack| attack.total_rows_sent > total_rows_taken);
        if let Some(oldest_attack) = self.pending_attacks.front()
            && oldest_attack.sequence_number <= sequence_number
        {
            return Err(Foul::GarbageNotTaken);
        }
        Ok(())
    }

    /// Applies a payload to its sender's board, and confirms the round as far as both players have reported.
    fn record(&mut self, sender: Side, payload: &Said) {
        let board = &mut self.boards[sender as usize];
        match *payload {
            Said::Go { charged: das_charge_ticks } => {
                board.start_clock(das_charge_ticks);
                self.settled.charge(sender, das_charge_ticks);
            }
            Said::Played { tick, event } => {
                board.advance_to(tick);
                board.seat.apply(event);
                board.unconfirmed_events.push_back(TimedEvent { tick, side: sender, event });
            }
            Said::At(tick) => board.advance_to(tick),
            Said::Ready(_) | Said::Quit | Said::Bye => {}
        }
        let tick_reported_by_both = self.account(LOCAL).reached.min(self.account(REMOTE).reached);
        self.confirm_until(tick_reported_by_both);
    }

    /// Plays the confirmed round until it reaches `tick` or is over. The events of `tick` itself are not
    /// applied, because more of them may still be reported.
    fn confirm_until(&mut self, tick: u32) {
        while self.settled.round.ticks < tick && !self.settled.round.is_over() {
            self.apply_events_of_current_tick();
            self.settled.tick();
        }
    }

    /// Moves both players' events of the confirmed round's current tick into that round.
    fn apply_events_of_current_tick(&mut self) {
        let current_tick = self.settled.round.ticks;
        for board in &mut self.boards {
            let due_count = board.unconfirmed_events.partition_point(|event| event.tick <= current_tick);
            for timed_event in board.unconfirmed_events.drain(..due_count) {
                self.settled.apply(timed_event.side, timed_event.event);
            }
        }
    }

    /// Ends the round with a forfeit by each of `players`, in the last tick that both players have reported.
    /// It has no effect on a round that is already over.
    pub fn forfeit(&mut self, players: &[Side]) {
        self.apply_events_of_current_tick();
        for &player in players {
            self.settled.apply(player, Event::Forfeit);
        }
        self.settled.round.close_tick();
    }

    /// Ends the round without a winner, because the connection is gone.
    ///
    /// The remote board stops at the last confirmed tick. The local board's unconfirmed events are still
    /// added, so that the saved round has all that the local player did.
    pub fn abandon(&mut self) {
        self.apply_events_of_current_tick();
        self.settled.apply(REMOTE, Event::Gone);
        self.confirm_until(self.account(LOCAL).reached);
        self.apply_events_of_current_tick();
    }
}
