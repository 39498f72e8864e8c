//! The screen of a match between two humans who share one keyboard.
//!
//! A match is a series of *rounds*, each of one game. Its rules, mode and names are in [`App::match_plan`].

use std::time::Instant;

use super::input_cooldown::InputCooldown;
use super::match_menu::{MatchMenu, MatchMenuItem, MenuResponse};
use super::{finished_round, messages};
use crate::app::hud::{self, MatchHud};
use crate::app::live::{LiveRound, RoundOptions, SaveAs, SwitchReason};
use crate::app::screens::{PlayScreen, Screen, Transition};
use crate::app::{App, KeyContext, MatchPlan};
use crate::config::{Command, KeySet};
use crate::game::Action;
use crate::replay::{Recording, Replay};
use crate::round::{MatchScore, Side, Venue};
use crate::terminal::{KeyCode, KeyEvent};
use crate::view::{self, Canvas, LegendEntry, LocalPlayers, MatchLayout, Scene, Size, Tone};

/// The advice to use the keys that move a piece straight to a wall, in a long form and in a short one for
/// narrow windows. It is for a terminal that reports no releases. That repeats only the last key that was
/// pressed, so the two players cannot both hold a key.
const KEY_REPEAT_ADVICE: [&str; 2] = [
    "Here one player's key ends the other's repeat: use the wall keys.  esc pause",
    "Held keys clash: use the wall keys.",
];

pub struct KeyboardMatchScreen {
    /// The current round, with its clock.
    live_round: LiveRound,
    /// The menu, while it is open. The round is paused for that time.
    menu: Option<MatchMenu>,
    /// Stops a late key for a piece from answering the question that follows a round.
    cooldown: InputCooldown,
}

/// Returns the next round of the match in [`App::match_plan`], with each player's handling settings (such
/// as DAS) from the config. It is a replay that has no inputs yet.
fn new_round(score: MatchScore, app: &App) -> Replay {
    app.config.apply_handling(app.match_plan.new_round(Venue::Keyboard, score))
}

impl KeyboardMatchScreen {
    /// Starts the first round of the match in [`App::match_plan`].
    pub fn new(app: &mut App) -> KeyboardMatchScreen {
        let first_round = new_round(app.match_plan.initial_score(), app);
        let mut live_round = LiveRound::new(Recording::new(first_round), RoundOptions::NORMAL_GAME, app);
        live_round.start(Instant::now(), app);
        KeyboardMatchScreen { live_round, menu: None, cooldown: InputCooldown::default() }
    }

    /// Continues a saved round and its match. The round is paused at first.
    pub fn resume(recording: Recording, app: &mut App) -> KeyboardMatchScreen {
        if let Some(human_match) = &recording.replay.human_match {
            app.match_plan = MatchPlan::from_saved_round(&recording.replay, human_match);
        }
        let live_round = LiveRound::new(recording, RoundOptions::NORMAL_GAME, app);
        let mut screen = KeyboardMatchScreen { live_round, menu: None, cooldown: InputCooldown::default() };
        // This opens the pause menu, unless the round is already over.
        screen.pause_for_interruption(app);
        screen
    }

    fn is_round_over(&self) -> bool {
        self.live_round.round().is_over()
    }

    fn start_next_round(&mut self, now: Instant, app: &mut App) {
        let score = self.live_round.recording.match_score().for_next_round();
        self.live_round.switch_to(new_round(score, app), SwitchReason::Restart, app);
        self.live_round.start(now, app);
    }

    fn open_menu(&mut self, selected: MatchMenuItem, app: &mut App) {
        self.live_round.stop(app);
        self.menu = Some(MatchMenu::new(KeySet::TwoPlayers, selected));
    }

    fn close_menu(&mut self, now: Instant, app: &mut App) {
        self.menu = None;
        if !self.is_round_over() {
            self.live_round.start(now, app);
        }
    }

    /// Handles a key press during a round, if it has not been used to move a piece.
    fn handle_key_in_round(&mut self, event: KeyEvent, app: &mut App) {
        // A piece key gets here during the countdown. It must not act as a command that has the same key.
        if self.live_round.is_piece_key(event.key, app) {
            return;
        }
        match app.command_for(event.key) {
            // The quit key is next to the left player's keys and is easily hit by accident, so it only asks.
            Some(Command::Quit) => self.open_menu(MatchMenuItem::Quit, app),
            Some(Command::Pause) => self.open_menu(MatchMenuItem::Resume, app),
            _ => {}
        }
    }

    /// Handles a key press while the screen asks whether to play another round.
    fn handle_key_after_round(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if self.live_round.is_piece_key(event.key, app) && self.cooldown.absorb_key(event.received_at) {
            return Transition::Stay;
        }
        let command = app.command_for(event.key);
        if matches!(event.key.code, KeyCode::Char('y') | KeyCode::Enter) {
            self.start_next_round(event.received_at, app);
        } else if event.key.code == KeyCode::Char('n') || command == Some(Command::Quit) {
            return Transition::Quit;
        } else if command == Some(Command::Pause) {
            self.open_menu(MatchMenuItem::Resume, app);
        } else if let Some(command) = command {
            // This opens the round's replay or its review, and ignores any other command.
            return finished_round::handle_command(command, &self.live_round.recording, app);
        }
        Transition::Stay
    }

    /// Returns the keys to list beside a player's board.
    fn panel_legend(&self, side: Side, app: &App) -> Vec<LegendEntry> {
        if !self.is_round_over() {
            hud::keys::two_player_legend(side, self.live_round.game().rules, app)
        } else if side == Side::First {
            finished_round::key_legend(app)
        } else {
            Vec::new()
        }
    }

    fn draw_menu(&self, menu: &MatchMenu, canvas: &mut Canvas) {
        let layout = MatchLayout::fit(canvas.area(), self.live_round.game().rules, LocalPlayers::Both);
        let left_board = layout.sides[Side::First as usize].board.board_area;
        if self.is_round_over() {
            let note_about_leaving = None;
            menu.draw(canvas, left_board, "MENU", note_about_leaving);
        } else {
            menu.draw(canvas, left_board, "PAUSED", Some("A round that you leave can be resumed."));
        }
    }

    fn draw_footer(&self, match_hud: &MatchHud, canvas: &mut Canvas, app: &App) {
        let has_wall_keys = self.live_round.game().rules.allows(Action::ToLeftWall);
        if let Some(result) = match_hud.result_message() {
            view::draw_yes_no_question(canvas, &result, match_hud.continue_prompt());
        } else if let Some(message) = match_hud.points_needed_message() {
            // In this mode the higher score wins. One player has finished, and the other can still overtake.
            view::draw_footer(canvas, &[&message], Tone::Plain);
        } else if has_wall_keys && !app.key_tracker.keyboard_support.reports_releases {
            view::draw_footer(canvas, &KEY_REPEAT_ADVICE, Tone::Dim);
        } else {
            view::draw_footer(canvas, &["esc pause"], Tone::Dim);
        }
    }
}

impl Screen for KeyboardMatchScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if let Some(menu) = &mut self.menu {
            return match menu.handle_key(event, app) {
                MenuResponse::Close => {
                    self.close_menu(event.received_at, app);
                    Transition::Stay
                }
                MenuResponse::GoToMainMenu => PlayScreen::go_to_main_menu(),
                // The menu stays open, and has decided what the main loop does next.
                MenuResponse::Forward(transition) => transition,
            };
        }
        let was_taken_by_round = self.live_round.handle_key(event, app);
        if was_taken_by_round || !event.is_press() {
            Transition::Stay
        } else if self.is_round_over() {
            self.handle_key_after_round(event, app)
        } else {
            self.handle_key_in_round(event, app);
            Transition::Stay
        }
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let Recording { replay, round } = &self.live_round.recording;
        // The HUD is `None` only for a round with one player, which this screen never has.
        let Some(mut match_hud) = MatchHud::new(replay, round) else { return };
        match_hud.local_players = LocalPlayers::Both;

        let is_paused = self.menu.is_some() && !round.is_over();
        let high_score_ranking = None;
        // A scene is everything that is shown of one player's game.
        let first_scene = Scene {
            is_board_hidden: is_paused,
            banner: self.live_round.banner(),
            ..hud::scene(round, high_score_ranking, &app.appearance())
        };
        let second_scene = match_hud.second_scene(&first_scene, app.appearance());
        let mut scenes = [first_scene, second_scene];
        for (side, scene) in Side::BOTH.into_iter().zip(&mut scenes) {
            // The usual statistics give way to the list of keys. Only the DAS meter of the NES rules stays,
            // which shows how close a held move key is to repeating.
            scene.stats = Vec::from_iter(hud::das_meter(&round[side], app));
            scene.panel_legend = self.panel_legend(side, app);
        }
        match_hud.draw(scenes, canvas);
        // This warns only if the rules depend on how long keys are held, and the terminal cannot tell.
        hud::draw_key_release_warning(round, canvas, app);
        match &self.menu {
            Some(menu) => self.draw_menu(menu, canvas),
            None => self.draw_footer(&match_hud, canvas, app),
        }
    }

    /// Chooses the two players' key bindings during play, and the keys of a menu at other times.
    fn key_context(&self) -> KeyContext {
        if self.menu.is_none() && !self.is_round_over() { KeyContext::PlayForTwo } else { KeyContext::Menu }
    }

    fn min_size(&self) -> Size {
        LocalPlayers::Both.min_window_size()
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Transition {
        if !self.is_round_over() {
            self.cooldown.restart(now);
        }
        self.live_round.advance(now, app);
        Transition::Stay
    }

    fn wake_at(&self, app: &App) -> Option<Instant> {
        let passed_best_tick = None;
        self.live_round.wake_at(hud::ticks_until_redraw(
            self.live_round.round(),
            passed_best_tick,
            &app.appearance(),
        ))
    }

    fn pause_for_interruption(&mut self, app: &mut App) {
        if self.menu.is_none() && !self.is_round_over() {
            self.open_menu(MatchMenuItem::Resume, app);
        }
    }

    fn close(&mut self, app: &mut App) {
        // An unfinished round that is saved as quit can be resumed. The summary is printed on exit.
        self.live_round.finish(SaveAs::Quit, app);
        app.exit_report.summary = messages::final_score(&self.live_round.recording);
    }
}
