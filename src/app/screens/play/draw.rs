//! Draws the play screen: a game that is running or over, or a paused game with its menu.
//!
//! A [`Scene`] is everything that is shown of the player's board and the panels around it. [`hud`] (the
//! head-up display) builds the parts that all screens with a game share, and this module adds the hint, the
//! legend of keys and the prompts.
//!
//! A *round* is the player's game together with the bot's, if there is one. A *match* is a series of rounds.
//! A [`LiveRound`] runs a round in real time, and its [`Recording`] holds the round and its replay so far.

use super::hint::RequestedHint;
use crate::app::App;
use crate::app::hud::{self, MatchHud, keys};
use crate::app::live::{LiveRound, available_opponent};
use crate::config::Command;
use crate::game::{Action, Game};
use crate::replay::Recording;
use crate::round::{MatchScore, Side};
use crate::view::{self, Canvas, LegendEntry, Note, Scene, StatKind, Tone, legend};

/// Draws a game that is counting down, running or over. `match_score` is the score of a match against a bot
/// before this round.
pub fn draw_game(
    live_round: &LiveRound,
    match_score: MatchScore,
    hint: Option<&RequestedHint>,
    canvas: &mut Canvas,
    app: &App,
) {
    let mut scene = base_scene(&live_round.recording, app);
    // The banner is a box in the middle of the board, which shows the countdown.
    scene.banner = live_round.banner();
    if let Some(hint) = hint {
        // Under the NES rules, the keys that a hint suggests depend on which buttons are down and on the DAS
        // charge.
        hint.add_to_scene(&mut scene, live_round.round().first_player().nes_controller(), app);
    }
    let match_hud = match_hud(live_round, match_score, app);
    if match_hud.is_some() && live_round.game().is_over() {
        // With two boards, the legend normally takes the window's last row. That row is now needed to ask
        // whether to play on, so the legend moves to the side panel.
        scene.panel_legend = key_legend(live_round.game(), app);
    } else {
        scene.legend = key_legend(live_round.game(), app);
    }
    hud::draw(scene, match_hud.as_ref(), canvas);
    hud::draw_key_release_warning(live_round.round(), canvas, app);

    if let Some(match_hud) = &match_hud
        && let Some(result) = match_hud.result_message()
    {
        view::draw_yes_no_question(canvas, &result, match_hud.continue_prompt());
    } else {
        // Once the game is over, this asks whether to play again. Until then it draws nothing.
        let message_if_won = "YOU WIN!";
        view::draw_try_again_prompt(canvas, live_round.game().phase, message_if_won);
    }
}

/// Returns the names and the score of a match against a bot, or `None` for a game with no opponent.
pub fn match_hud<'a>(live_round: &'a LiveRound, match_score: MatchScore, app: &App) -> Option<MatchHud<'a>> {
    let replay = &live_round.recording.replay;
    let mut match_hud = MatchHud::new(replay, live_round.round())?;
    // If the replay names an external bot that cannot be started, a built-in bot is standing in for it.
    let actual_opponent = available_opponent(replay.opponent?, app);
    match_hud.names[Side::Second as usize] = actual_opponent.to_string();
    match_hud.score_before_round = Some(match_score);
    Some(match_hud)
}

/// Returns the parts that are the same with and without the menu: the board, the statistics, and the *notes*,
/// which are short messages below the statistics.
fn base_scene<'a>(recording: &'a Recording, app: &App) -> Scene<'a> {
    let player = recording.round.first_player();
    let high_score_ranking = app.store.ranking(&recording.replay);
    let mut scene = hud::scene(&recording.round, Some(&high_score_ranking), &app.appearance());

    // The DAS meter shows how close a held key is to repeating. It is useless in a terminal that does not
    // report key releases, because no key counts as held there.
    if hud::das_meter(player, app).is_none() {
        scene.stats.retain(|stat| stat.kind != StatKind::Das);
    }
    // In practice mode, a finesse fault is answered by showing the fewest keys that would have placed the
    // piece.
    let is_practice = recording.replay.setup.mode.is_practice;
    if is_practice && let Some(shortest_moves) = player.stats.optimal_keys_after_fault {
        let shortest_inputs = [shortest_moves, &[Action::HardDrop]].concat();
        scene.notes.push(Note::new("Fewer keys:", Tone::Bad));
        scene.notes.push(Note::new(keys::describe_actions(&shortest_inputs, app), Tone::Strong));
    }
    scene
}

/// Returns the keys to list on screen. After the game, `review` opens an analysis of its mistakes and `watch`
/// plays its replay. In practice mode, `edit` opens the board editor.
fn key_legend(game: &Game, app: &App) -> Vec<LegendEntry> {
    let key_for = |command: Command| keys::key_label(&[command], app);
    if game.is_over() {
        return legend(&[
            ("y", "again"),
            ("n", "quit"),
            (&key_for(Command::ReviewGame), "review"),
            (&key_for(Command::WatchReplay), "watch"),
            ("esc", "menu"),
        ]);
    }
    let mut entries = keys::piece_legend(game, app);
    let is_practice = game.mode.is_practice;
    if is_practice {
        let undo_and_redo_keys = keys::key_label(&[Command::Undo, Command::Redo], app);
        entries
            .extend(legend(&[(&undo_and_redo_keys, "undo, redo"), (&key_for(Command::EditBoard), "edit")]));
    }
    entries.extend(legend(&[
        (&key_for(Command::ShowHint), "hint"),
        (&key_for(Command::Restart), "restart"),
        (&key_for(Command::Pause), "pause, menu"),
        (&key_for(Command::Quit), "quit"),
    ]));
    entries
}
