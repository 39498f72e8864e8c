//! Draws a network match in each of its phases. The local player's board is on the left, and the board of the
//! *peer* (the player at the other machine) is on the right. The bottom row says what happens next.
//!
//! An *outage* is a time in which the connection is broken and both sides are trying to restore it. A match
//! is a series of *rounds*, each of one game, and the *lobby* is the phase before the first. A *scene* is all
//! that is drawn of one player's game, and a *recording* is the state of a round together with its replay.
//! The local player is always [`Side::First`]. The *next round* is the one that this machine proposes to play
//! next, which exists in every phase and gives the match's rules, mode and levels.

use std::time::Instant;

use super::match_menu::MatchMenu;
use super::{finished_round, messages};
use crate::app::App;
use crate::app::hud::{self, MatchHud};
use crate::app::live::{DisconnectReason, MatchPhase, RemoteMatch};
use crate::config::Command;
use crate::game::Action;
use crate::net::Outage;
use crate::round::Side;
use crate::view::{self, Canvas, LegendEntry, LocalPlayers, MatchLayout, Note, Tone, legend};

/// The panel beside the board is too narrow for the keys of these actions, so they are listed in the bottom
/// row.
const ACTIONS_IN_FOOTER: [Action; 4] =
    [Action::RotateCcw, Action::Rotate180, Action::ToLeftWall, Action::ToFloor];

pub fn draw(remote_match: &RemoteMatch, menu: Option<&MatchMenu>, canvas: &mut Canvas, app: &App) {
    let round_in_play = remote_match.phase().round_in_play();
    let recording = match round_in_play {
        Some(round) => &round.live_round.recording,
        // This is the last round, up to the last tick for which both players' inputs have arrived. If no
        // round has begun, it is the next one.
        None => remote_match.confirmed_or_next_round(),
    };
    // This is `None` only for a one-player round, which a match never has.
    let Some(mut match_hud) = MatchHud::new(&recording.replay, &recording.round) else { return };
    if let Some(round) = round_in_play {
        // The live recording has only the local board. The other comes from the peer's reports.
        match_hud.players[Side::Second as usize] = round.peer_state();
    }
    match_hud.round_trip_time = remote_match.round_trip_time();

    let high_score_ranking = None;
    let mut local_scene = hud::scene(&recording.round, high_score_ranking, &app.appearance());
    // The panel beside the board needs its room for the legend (the list of keys). So its only statistic is
    // the bar that shows the DAS charge, which only the NES rules have.
    local_scene.stats = Vec::from_iter(hud::das_meter(recording.round.first_player(), app));
    local_scene.is_board_hidden = are_pieces_hidden(remote_match);
    local_scene.panel_legend = panel_legend(remote_match, app);
    let mut peer_scene = match_hud.second_scene(&local_scene, app.appearance());
    local_scene.banner = banner(remote_match, Side::First);
    peer_scene.banner = banner(remote_match, Side::Second);

    match_hud.draw([local_scene, peer_scene], canvas);
    // This draws only if the rules depend on held keys and the terminal does not report key releases.
    hud::draw_key_release_warning(&recording.round, canvas, app);
    draw_footer(remote_match, &match_hud, canvas, app);
    if let Some(menu) = menu {
        // The menu covers the peer's board, because the local one keeps running.
        let layout = MatchLayout::fit(canvas.area(), recording.game().rules, LocalPlayers::One);
        let peer_board = layout.sides[Side::Second as usize].board.board_area;
        menu.draw(canvas, peer_board, "MENU", note_about_leaving(remote_match));
    }
}

/// The pieces are hidden while a round waits to start or continue, so that neither player can plan ahead.
fn are_pieces_hidden(remote_match: &RemoteMatch) -> bool {
    match remote_match.phase() {
        MatchPhase::Lobby(_) => true,
        // `Leaving` is a round that the local player has quit, until the peer has confirmed that.
        MatchPhase::Playing(_) | MatchPhase::Leaving { .. } => remote_match.outage().is_some(),
        MatchPhase::BetweenRounds { .. } => false,
        // If no round had begun, the boards show the start of the first one, as they do in the lobby.
        MatchPhase::Disconnected { last_round, .. } => last_round.is_none(),
    }
}

/// Returns the text to show across a player's board, if any. Once a round has a result,
/// [`MatchHud::draw`] shows that instead.
fn banner(remote_match: &RemoteMatch, side: Side) -> Option<Note> {
    if let Some(countdown) = remote_match.phase().round_in_play().and_then(|round| round.live_round.banner())
    {
        return Some(countdown);
    }
    if let MatchPhase::Disconnected { reason, .. } = *remote_match.phase() {
        return (reason == DisconnectReason::LinkLost).then(|| Note::new("LINK LOST", Tone::Bad));
    }
    let is_local_player = side == Side::First;
    let is_ready =
        if is_local_player { remote_match.is_local_player_ready() } else { remote_match.is_peer_ready() };
    if remote_match.outage().is_some() {
        Some(Note::new("STOPPED", Tone::Bad))
    } else if is_ready {
        Some(Note::new("READY", Tone::Good))
    } else if matches!(remote_match.phase(), MatchPhase::Lobby(_)) {
        Some(Note::new(if is_local_player { "PRESS ENTER" } else { "NOT READY" }, Tone::Strong))
    } else {
        None
    }
}

fn note_about_leaving(remote_match: &RemoteMatch) -> Option<&'static str> {
    remote_match.phase().round_in_play()?;
    Some(if remote_match.outage().is_some() {
        "The link is broken. To leave ends the round with no winner."
    } else {
        "The round goes on. To leave is to forfeit it."
    })
}

/// Returns the keys to list in the panel beside the local board.
fn panel_legend(remote_match: &RemoteMatch, app: &App) -> Vec<LegendEntry> {
    let mut keys = if remote_match.can_look_at_last_round() {
        // These keys open the last round's replay and the review of its mistakes.
        finished_round::key_legend(app)
    } else {
        hud::keys::piece_legend_without(&ACTIONS_IN_FOOTER, remote_match.next_round().game(), app)
    };
    if remote_match.can_change_level() {
        keys.extend(legend(&[("- +", "level")]));
    }
    keys
}

fn draw_footer(remote_match: &RemoteMatch, match_hud: &MatchHud, canvas: &mut Canvas, app: &App) {
    if let MatchPhase::Disconnected { reason, .. } = *remote_match.phase() {
        draw_disconnection_prompt(remote_match, reason, canvas);
    } else if let Some(outage) = remote_match.outage() {
        draw_outage(remote_match, outage, canvas);
    } else if remote_match.phase().round_in_play().is_some() {
        // In a race for score in which one game has ended, this says how many points the other needs to win.
        match match_hud.points_needed_message() {
            Some(message) => view::draw_footer(canvas, &[&message], Tone::Plain),
            None => draw_footer_keys(remote_match, canvas, app),
        }
    } else if remote_match.is_local_player_ready() {
        view::draw_footer(canvas, &[&format!("Waiting for {}.", remote_match.peer_name())], Tone::Plain);
    } else if let Some(result) = match_hud.result_message() {
        let status = if remote_match.is_peer_ready() {
            format!("{} is ready.", remote_match.peer_name())
        } else {
            result
        };
        // This is text such as " at level 5 against 9", or nothing if the players' start levels are equal.
        let levels = messages::start_levels_suffix(&remote_match.next_round().replay);
        view::draw_yes_no_question(canvas, &status, &format!("{}{levels}", match_hud.continue_prompt()));
    } else {
        draw_lobby_prompt(remote_match, canvas);
    }
}

/// Draws the keys that are not in the panel.
fn draw_footer_keys(remote_match: &RemoteMatch, canvas: &mut Canvas, app: &App) {
    let game = remote_match.next_round().game();
    let keys_in_panel = hud::keys::piece_legend_without(&ACTIONS_IN_FOOTER, game, app);
    let is_in_panel =
        |key: &LegendEntry| keys_in_panel.iter().any(|listed| listed.description == key.description);
    let mut keys = hud::keys::piece_legend(game, app);
    keys.retain(|key| !is_in_panel(key));
    let quit_key = hud::keys::key_label(&[Command::Quit], app);
    keys.extend(legend(&[("esc", "menu"), (&quit_key, "forfeit")]));
    view::draw_legend_in_last_row(canvas, &keys);
}

fn draw_disconnection_prompt(remote_match: &RemoteMatch, reason: DisconnectReason, canvas: &mut Canvas) {
    let mut status = messages::describe_disconnection(reason, &remote_match.peer_name());
    let round = &remote_match.confirmed_or_next_round().round;
    // An unfinished round is saved only if a piece was placed in it.
    if !round.is_over() && round.has_human_placed_piece() {
        status += " The round is kept.";
    }
    let question = if remote_match.is_host() {
        "Wait for a friend"
    } else if reason == DisconnectReason::LinkLost {
        "Join again"
    } else {
        "Play alone"
    };
    view::draw_yes_no_question(canvas, &status, question);
}

fn draw_outage(remote_match: &RemoteMatch, outage: Outage, canvas: &mut Canvas) {
    let time_left = outage.deadline.saturating_duration_since(Instant::now());
    // The seconds are rounded up, so that the countdown ends on 1.
    let seconds_left = time_left.as_secs() + 1;
    let cause = messages::describe_outage(outage.cause, &remote_match.peer_name());
    let long_text = format!("{cause} Waiting {seconds_left} s more.");
    let short_text = format!("Waiting {seconds_left} s for it to mend.");
    // The footer shows the first wording that fits.
    view::draw_footer(canvas, &[&long_text, &short_text], Tone::Bad);
}

/// Draws the invitation to begin the first round, with as much about the game as fits.
fn draw_lobby_prompt(remote_match: &RemoteMatch, canvas: &mut Canvas) {
    let peer = remote_match.peer_name();
    let game = remote_match.next_round().game();
    let how_to_win = messages::how_to_win(game);
    let prompt =
        format!("Press Enter to play{}.", messages::start_levels_suffix(&remote_match.next_round().replay));
    let wordings = [
        format!("{peer} is here. {} {}: {how_to_win} {prompt}", game.rules.name, game.mode.name),
        format!("{peer} is here. {how_to_win} {prompt}"),
        format!("{peer} is here. {prompt}"),
        prompt,
    ];
    let longest_first = wordings.each_ref().map(String::as_str);
    view::draw_footer(canvas, &longest_first, Tone::Strong);
}
