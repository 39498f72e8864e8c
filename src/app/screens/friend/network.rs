//! The screen of a network match, for both the host and the guest.
//!
//! [`RemoteMatch`] runs the match against the *peer*, the player at the other machine. This screen passes
//! keys and time to it, accepts the connections that reach a host, and handles the menu. [`network_view`]
//! draws it. Until a guest has joined, the host sees the [`invitation`]: the command for the guest to run.
//!
//! A match is a series of *rounds*, each of one game, which begin when both players have said that they are
//! ready. A round's `live_round` is the local player's game, which takes the keys that control the piece. A
//! player who leaves during a round forfeits it, and the screen stays open until the peer has confirmed that.

use std::time::Instant;

use super::input_cooldown::InputCooldown;
use super::leave_question::{Answer, Exit, LeaveQuestion};
use super::match_menu::{MatchMenu, MenuResponse};
use super::setup::MatchSetupScreen;
use super::{finished_round, invitation, match_help, messages, network_view};
use crate::app::hud::ResultDisplay;
use crate::app::live::{DisconnectReason, MatchPhase, RemoteMatch};
use crate::app::screens::{PlayScreen, Screen, ScreenHelp, Transition};
use crate::app::{App, KeyContext};
use crate::config::{Command, KeySet};
use crate::game::{Action, Game, Setup};
use crate::net::{JoinedHost, Listener};
use crate::round::Side;
use crate::terminal::{Key, KeyCode, KeyEvent};
use crate::view::{Canvas, Click, LocalPlayers, MIN_WINDOW_SIZE, Size, Tone};

enum Role {
    /// The host keeps listening during the match, because the guest may have to reconnect.
    Host(Listener),
    /// The guest keeps the host's address and join code, to join again if the connection is lost.
    Guest { address_and_code: String },
}

pub struct NetworkMatchScreen {
    role: Role,
    /// The match, or `None` while a host is waiting for a guest.
    remote_match: Option<RemoteMatch>,
    /// The menu, while it is open. The round keeps running behind it.
    menu: Option<MatchMenu>,
    /// The question whether to leave, while it is shown. The round keeps running, and takes its keys.
    leave_question: Option<LeaveQuestion>,
    /// A round can end while the player is still pressing keys for the piece. Those keys are ignored for a
    /// moment afterwards, so that none of them answers the question whether to play on.
    cooldown: InputCooldown,
    result_display: ResultDisplay,
    /// Where the player is going once the round that they have left is settled, or `None` unless they have
    /// left one.
    pending_exit: Option<Exit>,
}

impl NetworkMatchScreen {
    /// Creates the screen of a host, who waits for a guest to join the match that the player has set up in
    /// [`App::match_plan`].
    pub fn host(listener: Listener, app: &App) -> NetworkMatchScreen {
        // The listener runs on its own thread, and must wake the main loop when someone connects.
        listener.set_waker(app.workers.wake_loop.clone());
        NetworkMatchScreen::new(Role::Host(listener), None)
    }

    /// Creates the screen of a guest whom a host has accepted. `requested_level` is the start level that the
    /// guest has asked for on the command line, if any.
    pub fn guest(joined: JoinedHost, requested_level: Option<u32>, app: &mut App) -> NetworkMatchScreen {
        if let Some(level) = requested_level {
            let hosts_proposed_game = &joined.terms.setup;
            notify_if_level_is_unavailable(level, hosts_proposed_game, app);
        }
        let role = Role::Guest { address_and_code: joined.address_and_code.clone() };
        let remote_match = RemoteMatch::start_as_guest(joined, requested_level, app);
        NetworkMatchScreen::new(role, Some(remote_match))
    }

    fn new(role: Role, remote_match: Option<RemoteMatch>) -> NetworkMatchScreen {
        NetworkMatchScreen {
            role,
            remote_match,
            menu: None,
            leave_question: None,
            cooldown: InputCooldown::default(),
            result_display: ResultDisplay::default(),
            pending_exit: None,
        }
    }

    /// Answers everyone who has connected to the host since the last call.
    fn accept_connections(&mut self, now: Instant, app: &mut App) {
        let Role::Host(listener) = &self.role else { return };
        while let Some(incoming) = listener.next_incoming_peer() {
            if let Some(guest_name) = incoming.joining_player_name().cloned() {
                // A new guest may take the place of one who has left or has failed to reconnect. Before the
                // first round, a guest whose connection is broken is not waited for either.
                let has_room = self.remote_match.as_ref().is_none_or(RemoteMatch::can_be_replaced);
                let rules = app.match_plan.game.rules;
                if !has_room {
                    incoming.reject();
                } else if incoming.version.has_rules(rules) {
                    self.remote_match = Some(RemoteMatch::start_as_host(incoming, guest_name, now, app));
                    self.menu = None;
                    self.leave_question = None;
                } else {
                    incoming.reject_as_too_old();
                    app.notify(messages::guest_lacks_rules(&guest_name, rules), Tone::Warning);
                }
            } else if let Some(remote_match) = &mut self.remote_match {
                // A request without a name is from a guest who wants to reconnect.
                remote_match.answer_reconnection(incoming, now);
            } else {
                incoming.reject();
            }
        }
    }

    /// Handles a key press that has not been used to move a piece.
    fn handle_command_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if self.is_piece_key(event.key, app) && self.cooldown.absorb_key(event.received_at) {
            return Transition::Stay;
        }
        let Some(remote_match) = &mut self.remote_match else { return Transition::Stay };
        let has_played_a_round = remote_match.phase().latest_round().is_some();

        // These keys answer the question on the screen, which is whether to go on after a
        // disconnection, or else whether the player is ready for the next round.
        let is_yes = matches!(event.key.code, KeyCode::Char('y') | KeyCode::Enter);
        let is_no = event.key.code == KeyCode::Char('n');
        if let MatchPhase::Disconnected { reason, .. } = *remote_match.phase() {
            if is_yes {
                return self.continue_after_disconnection(reason, app);
            } else if is_no {
                return self.leave_or_ask(Exit::Quit, event.received_at, app);
            }
        } else if remote_match.can_declare_ready() {
            // After a round, a hard drop is more likely to be a late key for the piece.
            let is_hard_drop = app.command_for(event.key) == Some(Command::Piece(Action::HardDrop));
            if is_yes || (is_hard_drop && !has_played_a_round) {
                remote_match.declare_ready(event.received_at, app);
                return Transition::Stay;
            } else if is_no && has_played_a_round {
                return self.leave_or_ask(Exit::Quit, event.received_at, app);
            }
        }

        match app.command_for(event.key) {
            Some(Command::Quit) => self.leave_or_ask(Exit::Quit, event.received_at, app),
            Some(Command::Pause) => {
                self.menu = Some(MatchMenu::new(KeySet::OnePlayer));
                // A network round cannot pause, so this only releases the held keys.
                self.pause_for_interruption(app);
                Transition::Stay
            }
            Some(command @ (Command::WatchReplay | Command::ReviewGame))
                if remote_match.can_look_at_last_round() =>
            {
                // These open the last round's replay or the review of its moves. A round has been played, so
                // this returns that round, up to the last tick for which both players' inputs have arrived.
                let last_round = remote_match.confirmed_or_next_round();
                finished_round::handle_command(command, last_round, app)
            }
            _ => {
                self.result_display.handle_key(event);
                change_level_if_asked(remote_match, event);
                Transition::Stay
            }
        }
    }

    /// Does what the screen offers once the peer is gone. A host waits for another guest. A guest joins again
    /// if the connection was lost, and otherwise goes to the main menu.
    fn continue_after_disconnection(&mut self, reason: DisconnectReason, app: &App) -> Transition {
        match &self.role {
            Role::Host(_) => {
                self.remote_match = None;
                Transition::Stay
            }
            Role::Guest { address_and_code } => {
                if reason == DisconnectReason::LinkLost {
                    Transition::push(MatchSetupScreen::joining(address_and_code, app))
                } else {
                    PlayScreen::go_to_main_menu()
                }
            }
        }
    }

    fn follow_menu(&mut self, response: MenuResponse, now: Instant, app: &mut App) -> Transition {
        match response {
            MenuResponse::Close => {
                self.menu = None;
                Transition::Stay
            }
            MenuResponse::Leave(exit) => self.leave(exit, now, app),
            MenuResponse::Forward(transition) => transition,
        }
    }

    fn is_round_in_play(&self) -> bool {
        self.remote_match.as_ref().is_some_and(|remote_match| remote_match.phase().round_in_play().is_some())
    }

    fn is_piece_key(&self, key: Key, app: &App) -> bool {
        let latest_round =
            self.remote_match.as_ref().and_then(|remote_match| remote_match.phase().latest_round());
        latest_round.is_some_and(|round| round.live_round.is_piece_key(key, app))
    }

    fn ask_whether_to_leave(&mut self, exit: Exit, app: &mut App) {
        self.menu = None;
        // A notice would take the question's row.
        app.clear_notice();
        self.leave_question = Some(LeaveQuestion::new(exit, KeySet::OnePlayer, app));
    }

    /// Leaves the match for a key that may have been hit by accident. It asks first during a round, and just
    /// after one unless the match has ended anyway.
    fn leave_or_ask(&mut self, exit: Exit, pressed_at: Instant, app: &mut App) -> Transition {
        let has_match_ended = self.remote_match.as_ref().is_none_or(RemoteMatch::is_disconnected);
        let may_be_playing = self.is_round_in_play() || self.cooldown.is_active(pressed_at);
        if may_be_playing && !has_match_ended {
            self.ask_whether_to_leave(exit, app);
            Transition::Stay
        } else {
            self.leave(exit, pressed_at, app)
        }
    }

    /// Handles a key while the question whether to leave is shown. Returns `None` if the key is also to have
    /// its usual effect.
    fn handle_answer(
        &mut self,
        question: LeaveQuestion,
        event: KeyEvent,
        app: &mut App,
    ) -> Option<Transition> {
        if self.is_round_in_play() && self.is_piece_key(event.key, app) {
            // To play on is to answer no.
            if event.is_press() {
                self.leave_question = None;
            }
            return None;
        }
        let Some(answer) = question.answer(event) else { return Some(Transition::Stay) };
        self.leave_question = None;
        Some(match answer {
            Answer::Leave => self.leave(question.exit, event.received_at, app),
            Answer::Stay => Transition::Stay,
        })
    }

    /// Leaves the match. This screen stays until a round in play is settled.
    fn leave(&mut self, exit: Exit, now: Instant, app: &mut App) -> Transition {
        if let Some(remote_match) = &mut self.remote_match {
            remote_match.leave(now, app);
            self.pending_exit = remote_match.is_settling_round().then_some(exit);
            self.menu = None;
        }
        if self.pending_exit.is_some() { Transition::Stay } else { exit.transition() }
    }
}

/// Tells a guest if they cannot start at `requested_level` in the host's game.
fn notify_if_level_is_unavailable(requested_level: u32, host_setup: &Setup, app: &mut App) {
    let rules = host_setup.rules;
    let nearest_level = rules.nearest_start_level(requested_level);
    // Only in versus mode does each player have their own level. Any other mode is played as a *race*, in
    // which both play the same game side by side.
    if !host_setup.mode.is_versus() {
        app.notify("In a race, you both start at the host's level.", Tone::Plain);
    } else if nearest_level != requested_level {
        let text = format!(
            "The {} rules have no level {requested_level}, so you start at {nearest_level}.",
            rules.title
        );
        app.notify(text, Tone::Plain);
    }
}

/// Raises or lowers the local player's start level, if the key asks for that and the level can be changed.
fn change_level_if_asked(remote_match: &mut RemoteMatch, event: KeyEvent) {
    // After a round, an arrow is more likely to be a late key for the piece.
    let is_in_lobby = matches!(remote_match.phase(), MatchPhase::Lobby(_));
    let is_arrow = |code: KeyCode| is_in_lobby && event.key.code == code;
    // On many keyboards `=` is the `+` key without Shift.
    let is_raising = matches!(event.typed_character, Some('+' | '=')) || is_arrow(KeyCode::Right);
    let is_lowering = event.typed_character == Some('-') || is_arrow(KeyCode::Left);
    if (is_raising || is_lowering) && remote_match.can_change_level() {
        let setup = &remote_match.next_round().replay.setup;
        remote_match.set_level(setup.rules.adjacent_start_level(setup.level, is_raising));
    }
}

impl Screen for NetworkMatchScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if let Some(question) = self.leave_question
            && let Some(transition) = self.handle_answer(question, event, app)
        {
            return transition;
        }
        let Some(remote_match) = &mut self.remote_match else {
            let Role::Host(listener) = &self.role else { return Transition::Stay };
            return invitation::handle_key(listener, event, app);
        };
        if let Some(menu) = &mut self.menu {
            let response = menu.handle_key(event, app);
            // Enter chooses an item on purpose, unless the player also drops pieces with it.
            let may_be_accident = event.key.code != KeyCode::Enter || self.is_piece_key(event.key, app);
            if may_be_accident && let MenuResponse::Leave(exit) = response {
                return self.leave_or_ask(exit, event.received_at, app);
            }
            return self.follow_menu(response, event.received_at, app);
        }
        let was_used_for_piece =
            remote_match.latest_round_mut().is_some_and(|round| round.live_round.handle_key(event, app));
        if !was_used_for_piece && event.is_press() {
            self.handle_command_key(event, app)
        } else {
            Transition::Stay
        }
    }

    fn handle_click(&mut self, click: &Click, app: &mut App) -> Transition {
        let Some(menu) = &mut self.menu else { return Transition::Stay };
        let response = menu.handle_click(click, app);
        self.follow_menu(response, Instant::now(), app)
    }

    /// The invitation leaves the mouse to the terminal, so that the player can select the guest's command.
    fn wants_mouse(&self) -> bool {
        self.remote_match.is_some() && self.key_context() == KeyContext::Menu
    }

    fn help(&self, app: &App) -> Option<ScreenHelp> {
        let Some(remote_match) = &self.remote_match else { return Some(invitation::help()) };
        let is_in_round = remote_match.phase().round_in_play().is_some();
        Some(match_help::for_network(remote_match.next_round().game(), is_in_round, app))
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        if let Some(remote_match) = &self.remote_match {
            network_view::draw(
                remote_match,
                self.menu.as_ref(),
                self.leave_question,
                &self.result_display,
                canvas,
                app,
            );
        } else if let Role::Host(listener) = &self.role {
            invitation::draw(listener, canvas, app);
        }
    }

    fn key_context(&self) -> KeyContext {
        if self.is_round_in_play() && self.menu.is_none() { KeyContext::Play } else { KeyContext::Menu }
    }

    fn game_in_play(&self, side: Side) -> Option<&Game> {
        let round = self.remote_match.as_ref()?.phase().round_in_play()?;
        (side == Side::First && self.menu.is_none()).then(|| round.live_round.game())
    }

    fn is_busy(&self) -> bool {
        // Input is queued while a screen is busy. So keys that are pressed while the round is settled go to
        // the main menu, which comes next.
        self.pending_exit.is_some()
    }

    fn min_size(&self) -> Size {
        // A match shows both players' boards, of which one is local. The invitation needs less room.
        if self.remote_match.is_some() { LocalPlayers::One.min_window_size() } else { MIN_WINDOW_SIZE }
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Transition {
        self.accept_connections(now, app);
        let Some(remote_match) = &mut self.remote_match else { return Transition::Stay };
        if remote_match.phase().round_in_play().is_some() {
            self.cooldown.restart(now);
        }
        let was_disconnected = remote_match.is_disconnected();
        remote_match.advance(now, app);
        if let Some(exit) = self.pending_exit
            && !remote_match.is_settling_round()
        {
            return exit.transition();
        }

        let phase = remote_match.phase();
        if remote_match.is_disconnected() {
            // There is no match to leave any more.
            self.leave_question = None;
        }
        // The previous round is then shown again, which must not look like a new result.
        let has_cancelled_round = matches!(phase, MatchPhase::Disconnected { has_cancelled_round: true, .. });
        if has_cancelled_round && !was_disconnected && phase.latest_round().is_some() {
            app.notify(messages::ROUND_CANCELLED, Tone::Plain);
        }
        let is_round_over = phase.latest_round().is_some() && phase.round_in_play().is_none();
        let is_celebrated = || {
            !has_cancelled_round
                && finished_round::is_celebrated(remote_match.confirmed_or_next_round(), LocalPlayers::One)
        };
        self.result_display.update(is_round_over, now, app, is_celebrated);

        // If a guest leaves before the first round, there is no result to show, and the host waits for
        // another.
        if remote_match.is_host()
            && let MatchPhase::Disconnected { reason, last_round: None, .. } = *remote_match.phase()
        {
            app.notify(messages::describe_disconnection(reason, &remote_match.peer_name()), Tone::Plain);
            self.remote_match = None;
            self.menu = None;
        }
        Transition::Stay
    }

    fn runs_while_covered(&self) -> bool {
        true
    }

    fn after_frame(&mut self) {
        if let Some(remote_match) = &mut self.remote_match {
            // Keys are sent to the peer only after they have been drawn, so that sending delays no frame.
            remote_match.flush(Instant::now());
        }
    }

    fn wake_at(&self, _app: &App) -> Option<Instant> {
        [self.remote_match.as_ref()?.wake_at(), self.result_display.wake_at()].into_iter().flatten().min()
    }

    /// Releases the held keys when the player may be unable to play, as when the terminal loses the focus.
    /// The round keeps running.
    fn pause_for_interruption(&mut self, app: &mut App) {
        self.result_display.stop_confetti();
        if let Some(round) = self.remote_match.as_mut().and_then(RemoteMatch::latest_round_mut) {
            round.live_round.pause_for_interruption(app);
        }
    }

    fn ask_before_quitting(&mut self, app: &mut App) -> bool {
        let is_match_undecided = self.remote_match.as_ref().is_some_and(|remote_match| {
            let has_begun = remote_match.phase().latest_round().is_some();
            let has_winner = remote_match.confirmed_or_next_round().match_score().winner().is_some();
            has_begun && !has_winner && !remote_match.is_disconnected()
        });
        if is_match_undecided {
            self.ask_whether_to_leave(Exit::Quit, app);
        }
        is_match_undecided
    }

    fn close(&mut self, app: &mut App) {
        if let Some(remote_match) = self.remote_match.take() {
            let last_round = remote_match.close(app);
            // This is printed in the shell when the program ends.
            app.exit_report.summary =
                last_round.and_then(|round| messages::final_score(round.confirmed_recording()));
        }
    }
}
