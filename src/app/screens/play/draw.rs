//! Draws the play screen: a game that is running or over, or a paused game with its menu.
//!
//! A [`Scene`] is everything that is shown of the player's board and the panels around it. [`hud`] (the
//! head-up display) builds the parts that all screens with a game share, and this module adds the hint, the
//! legend of keys and the prompts.
//!
//! A *round* is the player's game together with the bot's, if there is one. A *match* is a series of rounds.

use super::hint::RequestedHint;
use super::menu::PauseMenu;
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
    live: &LiveRound,
    match_score: MatchScore,
    hint: Option<&RequestedHint>,
    canvas: &mut Canvas,
    app: &App,
) {
    let mut scene = base_scene(&live.recording, app);
    scene.banner = live.banner();
    if let Some(hint) = hint {
        hint.add_to_scene(&mut scene, live.round().first_player().nes_controller(), app);
    }
    let match_hud = match_hud(live, match_score, app);
    if match_hud.is_some() && live.game().is_over() {
        // With two boards the legend would go in the last row, but the question whether to play on is there.
        // So it goes in the side panel.
        scene.panel_legend = key_legend(live.game(), app);
    } else {
        scene.legend = key_legend(live.game(), app);
    }
    hud::draw(scene, match_hud.as_ref(), canvas);
    hud::draw_key_release_warning(live.round(), canvas, app);

    if let Some(match_hud) = &match_hud
        && let Some(result) = match_hud.result_message()
    {
        view::draw_question(canvas, &result, match_hud.continue_prompt());
    } else {
        // Once the game is over, this asks whether to play again. Until then it draws nothing.
        let message_if_won = "YOU WIN!";
        view::draw_try_again_prompt(canvas, live.game().phase, message_if_won);
    }
}

/// Draws the menu over a game whose board and pieces are hidden, so that the player cannot plan in a pause.
pub fn draw_paused_game(
    live: &LiveRound,
    match_score: MatchScore,
    menu: &PauseMenu,
    canvas: &mut Canvas,
    app: &App,
) {
    let [left_right, up_down] = keys::arrow_labels(app);
    let mut scene = base_scene(&live.recording, app);
    scene.is_board_hidden = true;
    scene.legend =
        legend(&[(up_down, "choose"), (left_right, "change"), ("enter", "select"), ("esc", "back")]);
    hud::draw(scene, match_hud(live, match_score, app).as_ref(), canvas);

    let layout = hud::layout(live.round(), canvas);
    let menu_area = Scene::menu_area(live.game(), &layout, canvas.area());
    menu.draw(canvas, menu_area, app);
}

/// Returns the names and the score of a match against a bot, or `None` for a game with no opponent.
pub fn match_hud<'a>(live: &'a LiveRound, match_score: MatchScore, app: &App) -> Option<MatchHud<'a>> {
    let replay = &live.recording.replay;
    let mut match_hud = MatchHud::new(replay, live.round())?;
    // If the replay names an external bot that cannot be started, a built-in bot is standing in for it.
    let actual_opponent = available_opponent(replay.opponent?, app);
    match_hud.names[Side::Second as usize] = actual_opponent.to_string();
    match_hud.score_before_round = Some(match_score);
    Some(match_hud)
}

/// Returns the board, the statistics and the notes, which are the same with and without the menu.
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

fn key_legend(game: &Game, app: &App) -> Vec<LegendEntry> {
    let key_for = |command: Command| keys::key_label(&[command], app);
    if game.is_over() {
        return legend(&[
            ("y", "again"),
            ("n", "quit"),
            (&key_for(Command::Review), "review"),
            (&key_for(Command::Watch), "watch"),
            ("esc", "menu"),
        ]);
    }
    let mut entries = keys::piece_legend(game, app);
    let is_practice = game.mode.is_practice;
    if is_practice {
        let undo_and_redo_keys = keys::key_label(&[Command::Undo, Command::Redo], app);
        entries.extend(legend(&[(&undo_and_redo_keys, "undo, redo"), (&key_for(Command::Edit), "edit")]));
    }
    entries.extend(legend(&[
        (&key_for(Command::Hint), "hint"),
        (&key_for(Command::Restart), "restart"),
        (&key_for(Command::Pause), "pause, menu"),
        (&key_for(Command::Quit), "quit"),
    ]));
    entries
}
