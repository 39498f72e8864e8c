//! One round (a single game) of a network match against the *peer*, the player at the other machine.
//!
//! The round exists twice. The *live* round is the board under the local player's keys, which runs in real
//! time and never waits for the network. The *confirmed* round is built only from what the two sides have
//! reported to each other, so it is the same on both machines. It alone decides the winner and is saved.
//!
//! ```text
//!   keys ---> live round --- events, ticks ---+---> sent to the peer
//!                 ^                           v
//!                 +-------- garbage ---- confirmed round <--- the peer's events and ticks
//! ```
//!
//! A *tick* is a step of the game's clock, and *garbage* is the rows that an attack adds to the other board.
//! An *event* is a key or the arrival of garbage. This module only queues its reports on the [`Link`], which
//! is the connection to the peer. The link's owner writes them to the network.

use std::time::{Duration, Instant};

use super::options::RoundOptions;
use super::round::LiveRound;
use super::saver::{SaveAs, Saver};
use crate::app::App;
use crate::net::{ConfirmedRound, Link, Payload, ProtocolViolation};
use crate::replay::{Recording, Replay};
use crate::round::{Event, Player, Side};
use crate::store;

/// The player at this machine.
pub const LOCAL: Side = Side::First;

/// The player at the other machine.
pub const PEER: Side = Side::Second;

/// The length of the countdown. It ignores the players' settings, because both clocks must start together.
const COUNTDOWN_LENGTH: Duration = Duration::from_millis(2100);

/// The longest time for which the local tick goes unreported.
const MAX_TICK_REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// The shorter interval that applies while the piece moves without new input, so that the peer sees it fall.
const MOVING_PIECE_REPORT_INTERVAL: Duration = Duration::from_millis(40);

/// How far the peer's reports may lag behind the local clock before the connection is dropped.
const MAX_PEER_LAG: Duration = Duration::from_secs(4);

/// The live and the confirmed copy of one network round.
pub struct RemoteRound {
    /// The local board. Its second player is marked as disconnected, so this round never ends by itself.
    pub live_round: LiveRound,
    confirmed: ConfirmedRound,
    /// Saves the confirmed round. During play it writes *checkpoints*, from which the round can be recovered
    /// after a crash.
    saver: Saver,
    /// Whether the countdown before the round has ended. It stays `true` if a broken connection stops the
    /// clock.
    has_clock_started: bool,
    /// The number of the live round's events that have been reported to the peer.
    reported_event_count: usize,
}

impl RemoteRound {
    /// Creates a round from a `replay` that has both players' settings and no events. Its clock is stopped.
    pub fn new(replay: Replay, app: &mut App) -> RemoteRound {
        let mut local_recording = Recording::new(replay.clone());
        // The live round must not play the peer's board, so that board is stopped. The event is applied to
        // the round without being recorded, so that it is not sent to the peer.
        local_recording.round.apply(PEER, Event::Disconnected);
        let options = RoundOptions { is_saved: false, can_pause: false, ..RoundOptions::NORMAL_GAME };
        let live = LiveRound::new(local_recording, options, app);

        let mut confirmed = ConfirmedRound::new(replay);
        let is_saving_enabled = true;
        let saver = Saver::new(is_saving_enabled, &confirmed.recording);
        // The id names the round's files. It is set only now, because `Saver::new` takes a round that has an
        // id to be on disk already.
        confirmed.recording.replay.id = Some(store::new_id());
        RemoteRound { live_round: live, confirmed, saver, has_clock_started: false, reported_event_count: 0 }
    }

    /// Returns the round up to the last tick that both sides have reported.
    pub fn confirmed_recording(&self) -> &Recording {
        &self.confirmed.recording
    }

    /// Returns the peer's game as far as the peer has reported it.
    pub fn peer_state(&self) -> &Player {
        &self.confirmed.reported_board(PEER).player
    }

    /// Returns whether both players have reported that their clocks have started.
    pub fn has_begun(&self) -> bool {
        self.confirmed.has_begun()
    }

    /// Returns whether the confirmed round has ended in a win or a draw.
    pub fn is_decided(&self) -> bool {
        self.confirmed.recording.round.is_over()
    }

    /// Returns how far the local clock has run beyond the last tick that `side` has reported.
    fn time_since_last_report(&self, side: Side) -> Duration {
        let reported_tick = self.confirmed.reported_board(side).latest_tick;
        let ticks = self.live_round.round().ticks.saturating_sub(reported_tick);
        self.live_round.game().rules.duration_of(ticks)
    }

    /// Returns whether the local clock is running, and is more than [`MAX_PEER_LAG`] ahead of the peer's.
    pub fn is_peer_too_far_behind(&self) -> bool {
        self.live_round.is_running() && self.time_since_last_report(PEER) > MAX_PEER_LAG
    }

    /// Starts the countdown before the round, or before it continues after a broken connection.
    ///
    /// If the local clock is ahead of the peer's, the countdown is that much longer, which lines them up
    /// again.
    pub fn start_countdown(&mut self, starts_at: Instant) {
        let lead_over_peer = self.time_since_last_report(PEER);
        self.live_round.start_countdown(starts_at + lead_over_peer, COUNTDOWN_LENGTH);
    }

    /// Stops the local clock, reports everything up to the current tick, and saves the round so far.
    pub fn stop(&mut self, link: &mut Link, app: &mut App) {
        self.live_round.stop(app);
        self.report_events(link);
        if !self.time_since_last_report(LOCAL).is_zero() {
            self.report_tick(link);
        }
        self.saver.checkpoint(&self.confirmed.recording, app);
    }

    /// Runs the local board up to `now`, and adds to it the garbage of the peer's new attacks.
    pub fn advance(&mut self, now: Instant, app: &mut App) {
        self.live_round.advance(now, app);
        if self.live_round.is_running() {
            self.has_clock_started = true;
        }
        if self.has_clock_started {
            self.receive_garbage();
        }
        self.saver.checkpoint_if_due(&self.confirmed.recording, app);
    }

    /// Gives the local board the garbage that is due from the peer.
    fn receive_garbage(&mut self) {
        // One event holds one attack, so it may take several. A board whose game is over accepts none.
        while let Some(garbage) = self.live_round.round()[LOCAL].garbage_from(self.peer_state())
            && self.live_round.round()[LOCAL].accepts(garbage)
        {
            self.live_round.recording.apply(LOCAL, garbage);
        }
    }

    /// Adds a report from the peer to the confirmed round, unless it violates the protocol.
    pub fn handle_peer_payload(&mut self, payload: &Payload) -> Result<(), ProtocolViolation> {
        let local_tick = self.live_round.round().ticks;
        self.confirmed.record_remote(payload, local_tick)
    }

    /// Handles the peer's confirmation that it has read our reports up to `sequence_number`. It is a
    /// violation if the peer has not added the garbage of the attacks in those reports to its board.
    pub fn handle_acknowledgement(&mut self, sequence_number: u64) -> Result<(), ProtocolViolation> {
        self.confirmed.check_acknowledgement(sequence_number)
    }

    /// Returns whether a key or garbage has reached the local board since the last report.
    pub fn has_unreported_events(&self) -> bool {
        self.reported_event_count < self.live_round.recording.replay.events.len()
    }

    /// Reports the local board's new events, and its tick if that is due.
    pub fn report_progress(&mut self, link: &mut Link) {
        self.report_events(link);
        if self.is_tick_report_due() {
            self.report_tick(link);
        }
    }

    /// Reports that the clock has started, if it just has, and then every event that the peer lacks.
    fn report_events(&mut self, link: &mut Link) {
        // The report of the start includes the DAS charge, the ticks for which a move key was already held.
        // If the connection breaks before the first tick, the countdown is repeated, and a changed charge
        // must be reported again.
        let das_charge_ticks = self.live_round.recording.replay.setup.das_charge_ticks;
        let is_start_reported =
            self.confirmed.reported_board(LOCAL).das_charge_ticks == Some(das_charge_ticks);
        if self.has_clock_started && !is_start_reported {
            self.report(Payload::Started { das_charge_ticks }, link);
        }
        while let Some(&timed_event) = self.live_round.recording.replay.events.get(self.reported_event_count)
        {
            self.reported_event_count += 1;
            self.report(Payload::Event { tick: timed_event.tick, event: timed_event.event }, link);
        }
    }

    /// Returns whether the peer should be sent the current tick. Gravity and held keys change the board
    /// without any event, and the peer only sees those changes up to the last tick that it has been sent.
    fn is_tick_report_due(&self) -> bool {
        let unreported_time = self.time_since_last_report(LOCAL);
        if unreported_time.is_zero() {
            return false;
        }
        let game = self.live_round.game();
        let reported_game = &self.confirmed.reported_board(LOCAL).player.game;
        let has_attacked = game.garbage_sent != reported_game.garbage_sent;
        let has_just_ended = game.is_over() != reported_game.is_over();
        if has_attacked || has_just_ended {
            return true;
        }
        let has_piece_moved = game.piece() != reported_game.piece();
        let interval = if has_piece_moved { MOVING_PIECE_REPORT_INTERVAL } else { MAX_TICK_REPORT_INTERVAL };
        unreported_time >= interval
    }

    fn report_tick(&mut self, link: &mut Link) {
        self.report(Payload::ReachedTick(self.live_round.round().ticks), link);
    }

    /// Queues a report for the peer, and adds it to the confirmed round.
    fn report(&mut self, payload: Payload, link: &mut Link) {
        let sequence_number = link.send(payload.clone());
        self.confirmed.record_local(&payload, sequence_number);
    }

    /// Ends and saves a round that has been stopped. The `forfeiting_players` lose it, and it is a draw if
    /// that is both. If there are none, it is saved as unfinished. A round that the last reports have decided
    /// keeps that result.
    pub fn end_early(&mut self, forfeiting_players: &[Side], app: &mut App) {
        if forfeiting_players.is_empty() {
            self.confirmed.abandon();
        } else {
            self.confirmed.forfeit(forfeiting_players);
        }
        self.finish(app);
    }

    /// Stops the local clock, saves the confirmed round's replay, and adds the round to the list of games.
    pub fn finish(&mut self, app: &mut App) {
        self.live_round.stop(app);
        // A round that has no result is listed as one that the player quit.
        self.saver.finish(&self.confirmed.recording, SaveAs::Quit, app);
    }

    /// Returns when the local board next changes or a report is due, or `None` while its clock is stopped.
    pub fn wake_at(&self) -> Option<Instant> {
        // Our own last report may have completed the confirmed round. No message from the peer need follow to
        // wake the main loop, so it is woken now to deal with the result.
        if self.is_decided() {
            return Some(Instant::now());
        }
        let time_until_report = MAX_TICK_REPORT_INTERVAL.saturating_sub(self.time_since_last_report(LOCAL));
        // The wait is at least one tick, or the main loop would spin without sleeping.
        let ticks_until_report = self.live_round.game().rules.ticks_in(time_until_report).max(1);
        self.live_round.wake_at(Some(ticks_until_report))
    }
}
