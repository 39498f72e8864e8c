//! A network match: all the rounds (single games) that the local player plays against one *peer* (the player
//! at the other machine), from the moment that they are connected until one of them leaves.
//!
//! [`RemoteMatch`] owns the *link* (the connection, with its retransmission), and moves through the stages of
//! [`MatchPhase`] in response to the local player and to the link's events. If the connection breaks, the
//! link tries to reconnect by itself, and the clock is stopped for that *outage*.
//!
//! A player gets ready by sending their *terms*: the rules and mode, their own start level and key handling,
//! and the level at which they expect the other to start. A round begins only when each has seen the other's
//! level.
//!
//! A player who leaves sends `Quit`, and then reads on until the peer answers, so that both sides save the
//! same inputs. [`Goodbye`] tracks that exchange.

use std::time::{Duration, Instant};

use super::goodbye::Goodbye;
use super::match_phase::{DisconnectReason, MatchPhase, Readiness};
use super::remote_round::{LOCAL, PEER, RemoteRound};
use crate::app::{App, MatchPlan};
use crate::net::{
    IncomingPeer, JoinedHost, Link, LinkError, LinkEvent, MatchTerms, Outage, Payload, ProtocolViolation,
};
use crate::replay::{Recording, Replay};
use crate::round::{MatchScore, PlayerName, Side, Venue};
use crate::view::Tone;

/// The time from drawing the frame that shows the effect of a key press until that press is sent to the peer.
///
/// It gives the terminal a head start. On a machine with few cores, the terminal would otherwise have to
/// compete with the network for a processor, and the player would see their own key later.
const SEND_DELAY_AFTER_FRAME: Duration = Duration::from_micros(200);

/// One side of a network match.
pub struct RemoteMatch {
    link: Link,
    phase: MatchPhase,
    /// The rules, mode, names and start levels of the match. The local player is its first player, whoever
    /// hosts, so `game.level` is the local player's level and `second_level` is the peer's.
    plan: MatchPlan,
    /// The player who hosts, and whose random seed every round uses.
    host: Side,
    /// The next round as this side proposes it. The peer's key handling, and for a guest the host's seed, are
    /// only filled in when the round begins.
    next_round: Recording,
    /// The time until which [`RemoteMatch::flush`] holds new events back, or `None` if it holds none.
    send_delayed_until: Option<Instant>,
}

/// Returns a round of `plan` that has not begun, as a replay with no events and with the local player's key
/// handling. `score` is the score of the match before it.
fn propose_round(plan: &MatchPlan, host: Side, score: MatchScore, app: &App) -> Replay {
    let mut replay = app.config.apply_handling(plan.new_round(Venue::Network, score));
    if let Some(human_match) = &mut replay.human_match {
        human_match.host = host;
    }
    replay
}

/// Creating and inspecting a match.
impl RemoteMatch {
    /// Accepts a `guest` who has asked to join, for the match that the local player has set up.
    pub fn start_as_host(
        guest: IncomingPeer,
        guest_name: PlayerName,
        now: Instant,
        app: &App,
    ) -> RemoteMatch {
        let names = [app.match_plan.name(LOCAL), guest_name];
        let plan = MatchPlan { names, ..app.match_plan.clone() };
        let host = LOCAL;
        let first_round = propose_round(&plan, host, plan.initial_score(), app);
        let terms = plan.terms_for_round(&first_round);
        let link = Link::new_as_host(guest, terms, app.workers.wake_loop.clone(), now);
        RemoteMatch::new(link, plan, host, app)
    }

    /// Starts the match of a host who has accepted us. `requested_level` is the start level that the local
    /// player has asked for, if any.
    pub fn start_as_guest(joined: JoinedHost, requested_level: Option<u32>, app: &App) -> RemoteMatch {
        let plan = app.match_plan.adapted_to_host(&joined.terms, requested_level);
        let link = Link::new_as_guest(joined, app.workers.wake_loop.clone(), Instant::now());
        let host = PEER;
        RemoteMatch::new(link, plan, host, app)
    }

    fn new(link: Link, plan: MatchPlan, host: Side, app: &App) -> RemoteMatch {
        let next_round = Recording::new(propose_round(&plan, host, plan.initial_score(), app));
        let phase = MatchPhase::Lobby(Readiness::Neither);
        RemoteMatch { link, phase, plan, host, next_round, send_delayed_until: None }
    }

    pub fn phase(&self) -> &MatchPhase {
        &self.phase
    }

    /// Returns the round that is in play or was played last, so that the screen can pass keys to it.
    pub fn latest_round_mut(&mut self) -> Option<&mut RemoteRound> {
        self.phase.latest_round_mut()
    }

    /// Returns the next round as this side proposes it.
    pub fn next_round(&self) -> &Recording {
        &self.next_round
    }

    /// Returns the *confirmed* part of the latest round, which ends at the last tick for which both sides
    /// have sent their inputs. Before the first round, it returns the proposed one.
    pub fn confirmed_or_next_round(&self) -> &Recording {
        self.phase.latest_round().map_or(&self.next_round, RemoteRound::confirmed_recording)
    }

    pub fn is_host(&self) -> bool {
        self.host == LOCAL
    }

    pub fn peer_name(&self) -> PlayerName {
        self.plan.name(PEER)
    }

    /// Returns the outage in progress, or `None` if the connection works or is gone for good.
    pub fn outage(&self) -> Option<Outage> {
        self.link.outage
    }

    /// Returns the connection's last measured round-trip time, or `None` if there is no current measurement.
    pub fn round_trip_time(&self) -> Option<Duration> {
        let is_disconnected = matches!(self.phase, MatchPhase::Disconnected { .. });
        if is_disconnected || self.outage().is_some() { None } else { self.link.round_trip_time }
    }

    pub fn is_local_player_ready(&self) -> bool {
        matches!(self.phase.readiness(), Some(Readiness::LocalPlayer))
    }

    /// Returns whether the peer is ready for a round at the local player's current level.
    pub fn is_peer_ready(&self) -> bool {
        self.acceptable_peer_terms().is_some()
    }

    /// Returns the terms of a peer who is ready, unless they expect the local player at another level.
    fn acceptable_peer_terms(&self) -> Option<&MatchTerms> {
        let Some(Readiness::Peer(terms)) = self.phase.readiness() else { return None };
        self.expects_local_level(terms).then_some(terms)
    }

    fn expects_local_level(&self, peer_terms: &MatchTerms) -> bool {
        peer_terms.opponent_level == self.plan.game.level
    }

    /// Returns whether the local player can get ready at the moment.
    pub fn can_declare_ready(&self) -> bool {
        let is_waiting_for_round = self.phase.readiness().is_some();
        is_waiting_for_round && !self.is_local_player_ready() && self.outage().is_none()
    }

    /// Returns whether the local player can change their start level. Only versus allows that. In any other
    /// mode the two race each other, and both play at the host's level.
    pub fn can_change_level(&self) -> bool {
        self.can_declare_ready() && self.plan.game.mode.is_versus()
    }

    /// Returns whether the last round's replay, or the analysis of its mistakes, may be opened. They may not
    /// while the local player is ready, because they would hide the start of the next round.
    pub fn can_look_at_last_round(&self) -> bool {
        match &self.phase {
            MatchPhase::BetweenRounds { .. } => !self.is_local_player_ready(),
            MatchPhase::Disconnected { last_round, .. } => last_round.is_some(),
            MatchPhase::Lobby(_) | MatchPhase::Playing(_) | MatchPhase::Leaving { .. } => false,
        }
    }

    /// Returns whether a host may drop this match for a new guest. Before the first round nothing is at
    /// stake, so a peer whose connection has broken is not waited for.
    pub fn can_be_replaced(&self) -> bool {
        match self.phase {
            MatchPhase::Disconnected { .. } => true,
            MatchPhase::Lobby(_) => self.outage().is_some(),
            MatchPhase::Playing(_) | MatchPhase::BetweenRounds { .. } | MatchPhase::Leaving { .. } => false,
        }
    }
}

/// Agreeing on the next round.
impl RemoteMatch {
    /// Sets the local player's start level for the rounds to come.
    pub fn set_level(&mut self, level: u32, app: &App) {
        // The peer's level is pinned first, because by default it follows the local one.
        self.plan.second_level = Some(self.plan.effective_second_level());
        self.plan.game.level = level;
        self.propose_next_round(app);
    }

    /// Builds the next round again from the plan and the score. That also draws a new random seed.
    fn propose_next_round(&mut self, app: &App) {
        let score = self.confirmed_or_next_round().match_score().for_next_round();
        self.next_round = Recording::new(propose_round(&self.plan, self.host, score, app));
    }

    /// Tells the peer that the local player is ready, and begins the round if the peer is ready too.
    pub fn declare_ready(&mut self, now: Instant, app: &mut App) {
        let terms = self.plan.terms_for_round(&self.next_round.replay);
        self.link.send(Payload::Ready(Box::new(terms)));
        if let Some(peer_terms) = self.acceptable_peer_terms().cloned() {
            // The peer starts its countdown when our message arrives, so ours is timed to match.
            let one_way_delay = self.link.round_trip_time.unwrap_or_default() / 2;
            self.begin_round(&peer_terms, now + one_way_delay, app);
        } else {
            // A peer who was ready for another level stops being ready when it receives our terms.
            self.phase.set_readiness(Readiness::LocalPlayer);
        }
    }

    /// Begins the round if both players are now ready and agree on the levels. If the peer has not seen the
    /// local player's level yet, the local player stays ready and waits for the peer's next terms.
    fn handle_peer_ready(
        &mut self,
        peer_terms: Box<MatchTerms>,
        now: Instant,
        app: &mut App,
    ) -> Result<(), ProtocolViolation> {
        if !peer_terms.has_same_rules_mode_and_goal(&self.next_round.replay.setup) {
            return Err(ProtocolViolation::DifferentGame);
        }
        let peer_level = peer_terms.setup.level;
        let has_peer_changed_level = peer_level != self.plan.effective_second_level();
        self.plan.second_level = Some(peer_level);

        if self.is_local_player_ready() && has_peer_changed_level {
            // The local player has not agreed to that level, and must get ready again.
            self.phase.set_readiness(Readiness::Neither);
            app.notify(format!("{} has chosen level {peer_level}.", self.peer_name()), Tone::Strong);
        }
        if !self.is_local_player_ready() {
            // This draws a new seed. It must not happen while the local player is ready, because the peer has
            // then been sent the old one.
            self.propose_next_round(app);
            self.phase.set_readiness(Readiness::Peer(peer_terms));
        } else if self.expects_local_level(&peer_terms) {
            self.begin_round(&peer_terms, now, app);
        }
        Ok(())
    }

    fn begin_round(&mut self, peer_terms: &MatchTerms, countdown_starts_at: Instant, app: &mut App) {
        let mut replay = self.next_round.replay.clone();
        if self.host == PEER {
            replay.setup.seed = peer_terms.setup.seed;
        }
        // The peer plays with their own key handling, but with their own start level only in versus.
        // `with_player_setup` applies that rule.
        let requested_player_setup = peer_terms.setup.player_setup();
        let peer_game_setup = replay.setup.with_player_setup(requested_player_setup);
        if let Some(human_match) = &mut replay.human_match {
            human_match.second_setup = peer_game_setup.player_setup();
        }
        let mut round = Box::new(RemoteRound::new(replay, app));
        // During an outage, the countdown starts when the link has reconnected.
        if self.outage().is_none() {
            round.start_countdown(countdown_starts_at);
        }
        self.phase = MatchPhase::Playing(round);
    }
}

/// The steps of the main loop.
impl RemoteMatch {
    /// Answers a guest who asks the host to continue this match on a new connection.
    pub fn answer_reconnection(&mut self, guest: IncomingPeer, now: Instant) {
        self.link.answer_reconnection(guest, now);
    }

    /// Handles all that has arrived from the peer, and runs the local board up to `now`.
    pub fn advance(&mut self, now: Instant, app: &mut App) {
        if let MatchPhase::Leaving { round, goodbye } = &mut self.phase {
            // This looks for the answer to our `Quit`, and passes the peer's last inputs to the round.
            goodbye.poll(&mut self.link, Some(round), now);
            return;
        }
        // The link goes first. If this process was suspended, the link reports an outage, which stops the
        // clock before the missed time can be played.
        while let Some(event) = self.link.poll(now) {
            if let Err(violation) = self.handle_link_event(event, now, app) {
                self.disconnect(DisconnectReason::ProtocolViolation(violation), now, app);
            }
            self.finish_round_if_decided(app);
        }
        // The winner is found from the inputs that both sides have sent. Even if nothing has arrived, those
        // that we have sent since the last call may have decided the round.
        self.finish_round_if_decided(app);

        if let MatchPhase::Playing(round) = &mut self.phase {
            round.advance(now, app);
            if round.is_peer_too_far_behind() {
                self.link.drop_connection(LinkError::PeerTooFarBehind, now);
            }
        }
    }

    fn handle_link_event(
        &mut self,
        event: LinkEvent,
        now: Instant,
        app: &mut App,
    ) -> Result<(), ProtocolViolation> {
        match event {
            LinkEvent::Received(payload) => self.handle_payload(payload, now, app)?,
            LinkEvent::Acknowledged(sequence_number) => {
                if let MatchPhase::Playing(round) = &mut self.phase {
                    round.handle_acknowledgement(sequence_number)?;
                }
            }
            // An outage has begun.
            LinkEvent::Broken => {
                if let MatchPhase::Playing(round) = &mut self.phase {
                    round.stop(&mut self.link, app);
                }
            }
            LinkEvent::Reconnected => {
                if let MatchPhase::Playing(round) = &mut self.phase {
                    round.start_countdown(now);
                }
            }
            // The outage could not be ended by reconnecting.
            LinkEvent::Lost => self.disconnect(DisconnectReason::LinkLost, now, app),
        }
        Ok(())
    }

    fn handle_payload(
        &mut self,
        payload: Payload,
        now: Instant,
        app: &mut App,
    ) -> Result<(), ProtocolViolation> {
        if payload == Payload::Quit {
            self.disconnect(DisconnectReason::PeerQuit, now, app);
            Ok(())
        } else if let MatchPhase::Playing(round) = &mut self.phase {
            round.handle_peer_payload(&payload)
        } else if let Payload::Ready(peer_terms) = payload {
            self.handle_peer_ready(peer_terms, now, app)
        } else {
            // This belongs to the last round. The peer played on until it too knew that the round was over.
            Ok(())
        }
    }

    fn finish_round_if_decided(&mut self, app: &mut App) {
        match self.phase.take() {
            MatchPhase::Playing(mut round) if round.is_decided() => {
                round.finish(app);
                self.phase = MatchPhase::BetweenRounds { last_round: round, readiness: Readiness::Neither };
                self.propose_next_round(app);
            }
            unchanged => self.phase = unchanged,
        }
    }

    /// Sends what has happened since the last call. Call it after each frame, so that a key shows on the
    /// local screen before it is sent.
    pub fn flush(&mut self, now: Instant) {
        match &mut self.phase {
            MatchPhase::Playing(round) => {
                if round.has_unreported_events() {
                    let send_at = *self.send_delayed_until.get_or_insert(now + SEND_DELAY_AFTER_FRAME);
                    // The whole link is held back. The peer must not get the acknowledgement of an attack
                    // before the event that adds its rows to our board.
                    if now < send_at {
                        return;
                    }
                }
                // This queues the local board's new events and its tick on the link.
                round.report_progress(&mut self.link);
                self.link.flush(now);
            }
            MatchPhase::Lobby(_) | MatchPhase::BetweenRounds { .. } => self.link.flush(now),
            // Nothing more is sent in these phases.
            MatchPhase::Leaving { .. } | MatchPhase::Disconnected { .. } => {}
        }
        self.send_delayed_until = None;
    }

    /// Returns when the match must next be advanced and flushed, or `None` if it has nothing more to do.
    pub fn wake_at(&self) -> Option<Instant> {
        if self.send_delayed_until.is_some() {
            return self.send_delayed_until;
        }
        match &self.phase {
            MatchPhase::Playing(round) => [round.wake_at(), self.link.wake_at()].into_iter().flatten().min(),
            MatchPhase::Lobby(_) | MatchPhase::BetweenRounds { .. } => self.link.wake_at(),
            MatchPhase::Leaving { goodbye, .. } => goodbye.deadline(),
            MatchPhase::Disconnected { .. } => None,
        }
    }
}

/// Ending a match.
impl RemoteMatch {
    /// Ends the match because the peer is gone, and saves the round in play, if there is one. The peer
    /// forfeits that round unless the link was lost, which leaves it without a winner.
    fn disconnect(&mut self, reason: DisconnectReason, now: Instant, app: &mut App) {
        if let MatchPhase::Playing(round) = &mut self.phase {
            match reason {
                DisconnectReason::PeerQuit | DisconnectReason::ProtocolViolation(_) => {
                    round.forfeit(&[PEER], &mut self.link, app);
                }
                DisconnectReason::LinkLost => round.abandon(&mut self.link, app),
            }
        }
        if reason == DisconnectReason::PeerQuit {
            // The peer is waiting for this answer to its `Quit`.
            self.link.send(Payload::QuitAcknowledged);
        }
        self.link.close(now);

        let last_round = self.phase.take().into_latest_round();
        self.phase = MatchPhase::Disconnected { reason, last_round };
    }

    /// Quits the round in play, and moves to [`MatchPhase::Leaving`]. It does nothing in any other phase.
    ///
    /// Keep advancing the match until [`RemoteMatch::is_awaiting_goodbye`] is `false`, and then close it.
    pub fn leave_round(&mut self, now: Instant, app: &mut App) {
        self.phase = match self.phase.take() {
            MatchPhase::Playing(mut round) => {
                round.stop(&mut self.link, app);
                MatchPhase::Leaving { round, goodbye: Goodbye::send(&mut self.link, now) }
            }
            unchanged => unchanged,
        };
    }

    /// Returns whether the local player has quit a round, and the peer has yet to confirm that.
    pub fn is_awaiting_goodbye(&self) -> bool {
        matches!(self.phase, MatchPhase::Leaving { goodbye, .. } if goodbye.is_awaiting_answer())
    }

    /// Leaves the match, which forfeits a round in play. Returns the last round as it was saved, if any
    /// began.
    ///
    /// While the main loop runs, a round in play must first be left with [`RemoteMatch::leave_round`].
    /// Otherwise this blocks until the peer answers, which is only acceptable during the program's shutdown.
    pub fn close(mut self, app: &mut App) -> Option<Box<RemoteRound>> {
        self.leave_round(Instant::now(), app);
        match &mut self.phase {
            MatchPhase::Leaving { round, goodbye } => {
                goodbye.wait(&mut self.link, Some(round));
                goodbye.end_round(round, &mut self.link, app);
            }
            MatchPhase::Lobby(_) | MatchPhase::BetweenRounds { .. } => quit_outside_round(self.link, app),
            // `Playing` cannot occur, because `leave_round` has turned it into `Leaving`.
            MatchPhase::Playing(_) | MatchPhase::Disconnected { .. } => {}
        }
        self.phase.into_latest_round()
    }
}

/// Tells the peer that the local player has left, and keeps the connection open until it has answered. No
/// result depends on the answer, so unless the program is ending, the wait is left to a worker thread.
fn quit_outside_round(mut link: Link, app: &App) {
    let mut goodbye = Goodbye::send(&mut link, Instant::now());
    let mut wait_for_answer = move || {
        let round_in_play = None;
        goodbye.wait(&mut link, round_in_play);
    };
    if app.is_exiting() {
        wait_for_answer();
    } else {
        // The returned task is dropped, but the wait does not check for cancellation and so runs to its end.
        app.workers.start(move |_| wait_for_answer());
    }
}
