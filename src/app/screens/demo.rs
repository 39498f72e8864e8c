//! The demo screen, on which the player watches the built-in bot play a game that is not saved.
//!
//! It is opened by `modoki demo`, or by Demo on the Coach page of the pause menu. Up and Down change the
//! bot's speed, and Space or `p` pauses. When the game is over, `y` starts another and `n` goes back, as Esc
//! always does.
//!
//! Under the NES rules the speed is fixed. There the bot moves pieces as a person would, by holding a key
//! until it repeats (*DAS*, delayed auto shift).

use std::time::{Duration, Instant};

use super::{Screen, ScreenHelp, Transition, list, terms};
use crate::app::hud::ResultDisplay;
use crate::app::live::{ClockStart, LiveRound, PieceController, RoundOptions, SaveAs};
use crate::app::{App, GameChoice, hud};
use crate::engine::BuiltInBot;
use crate::replay::Recording;
use crate::round::Side;
use crate::support::text::per_second;
use crate::terminal::{KeyCode, KeyEvent, KeyEventKind};
use crate::view::{Canvas, LegendEntry, Note, Size, StatKind, Tone, legend};

/// The time that the bot takes for each piece at each speed, from the slowest to the fastest.
const MILLIS_PER_PIECE: [u64; 6] = [1000, 660, 400, 250, 120, 50];
const DEFAULT_SPEED_INDEX: usize = 2;

pub struct DemoScreen {
    /// The rules, mode and level of the games that the bot plays.
    choice: GameChoice,
    /// The game in progress, with its clock and the bot. Its *round* is the bot's game, on [`Side::First`],
    /// and that of any opponent.
    live_round: LiveRound,
    /// The bot's speed, as an index into [`MILLIS_PER_PIECE`].
    speed_index: usize,
    result_display: ResultDisplay,
}

fn time_per_piece(speed_index: usize) -> Duration {
    Duration::from_millis(MILLIS_PER_PIECE[speed_index])
}

/// Starts a new game, which the bot plays at the default speed.
fn start_game(choice: GameChoice, app: &mut App) -> LiveRound {
    // Only the NES rules sample the keys once per tick. They need a bot of their own, which holds keys down.
    let controller = if choice.rules.samples_keys_per_tick() {
        PieceController::DasBot
    } else {
        PieceController::Bot(BuiltInBot::for_demo(time_per_piece(DEFAULT_SPEED_INDEX)))
    };
    let options = RoundOptions {
        first_player_controller: controller,
        clock_start: ClockStart::Immediately,
        is_saved: false,
        ..RoundOptions::NORMAL_GAME
    };
    // A new game is a replay with no inputs yet. A `Recording` runs the game and adds each input to it.
    let mut replay = choice.new_game();
    // Flags are facts such as "the player chose the seed", which only affect how a saved game is ranked.
    replay.flags.clear();

    let mut live_round = LiveRound::new(Recording::new(replay), options, app);
    live_round.start(Instant::now(), app);
    live_round
}

impl DemoScreen {
    pub fn new(choice: GameChoice, app: &mut App) -> DemoScreen {
        DemoScreen {
            choice,
            live_round: start_game(choice, app),
            speed_index: DEFAULT_SPEED_INDEX,
            result_display: ResultDisplay::default(),
        }
    }

    fn has_adjustable_speed(&self) -> bool {
        !self.live_round.game().rules.samples_keys_per_tick()
    }

    fn set_speed(&mut self, speed_index: usize) {
        self.speed_index = speed_index.min(MILLIS_PER_PIECE.len() - 1);
        self.live_round.set_time_per_piece(Side::First, time_per_piece(self.speed_index));
    }

    /// Handles the keys that act once for each press, and do not repeat while they are held.
    fn handle_press(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if self.result_display.handle_key(event) {
            return Transition::Stay;
        }
        let is_over = self.live_round.round().is_over();
        match event.key.code {
            KeyCode::Char('y') if is_over => {
                self.live_round = start_game(self.choice, app);
                // The new game's bot carries on at the speed that the player has chosen.
                self.set_speed(self.speed_index);
            }
            KeyCode::Char('n') if is_over => return Transition::Back,
            KeyCode::Char(' ' | 'p') => {
                if self.live_round.is_stopped() {
                    self.live_round.start(event.received_at, app);
                } else {
                    self.live_round.stop(app);
                }
            }
            _ => return list::handle_back_or_quit(event, app),
        }
        Transition::Stay
    }

    fn speed_note(&self) -> Note {
        let text = if self.has_adjustable_speed() {
            let pieces_per_second = per_second(1, time_per_piece(self.speed_index));
            format!("The computer is placing {pieces_per_second} pieces per second.")
        } else {
            "The computer moves by holding keys, as NES players do.".to_owned()
        };
        Note::new(text, Tone::Dim)
    }

    fn key_legend(&self, app: &App) -> Vec<LegendEntry> {
        let speed_keys = if self.has_adjustable_speed() { "↑↓" } else { "" };
        let pause_description = if self.live_round.is_stopped() { "resume" } else { "pause" };
        hud::keys::screen_legend(&[(speed_keys, "speed"), ("space", pause_description)], app)
    }
}

impl Screen for DemoScreen {
    fn handle_key(&mut self, event: KeyEvent, app: &mut App) -> Transition {
        if event.kind == KeyEventKind::Release {
            return Transition::Stay;
        }
        if event.key.code == KeyCode::Up {
            self.set_speed(self.speed_index + 1);
        } else if event.key.code == KeyCode::Down {
            self.set_speed(self.speed_index.saturating_sub(1));
        } else if event.is_press() {
            return self.handle_press(event, app);
        }
        Transition::Stay
    }

    fn draw(&self, canvas: &mut Canvas, app: &App) {
        let round = self.live_round.round();
        // The bot's game does not compete in any high-score table.
        let standing = None;
        let mut scene = hud::scene(round, standing, &app.appearance());
        // Finesse counts wasted key presses, which is of no interest for a bot.
        scene.stats.retain(|stat| stat.kind != StatKind::Finesse);
        scene.legend = self.key_legend(app);

        // In the versus mode the bot plays another bot, and there are two boards with names and a score.
        let mut match_hud = hud::MatchHud::new(&self.live_round.recording.replay, round);
        if let Some(match_hud) = &mut match_hud {
            // The first board would otherwise be titled "you".
            match_hud.names[Side::First as usize] = "demo".to_owned();
        } else {
            scene.title = format!("demo: {}", scene.title);
            scene.short_title = "demo";
            scene.notes.push(self.speed_note());
        }
        if round.is_over() {
            let ranking = None;
            let mut result = hud::solo_result(round.first_player(), ranking, "IT WINS!");
            result.keys = legend(&[("esc", "back")]);
            self.result_display.add_to_scene(result, &mut scene, canvas.area());
        }
        hud::draw(scene, match_hud.as_ref(), canvas, canvas.area());
    }

    fn help(&self, _app: &App) -> Option<ScreenHelp> {
        let summary =
            "The computer plays the game that you have chosen, so that you can see how it builds its stack.";
        let speed_keys = if self.has_adjustable_speed() { "↑↓" } else { "" };
        let keys = [(speed_keys, "play faster or slower"), ("space", "pause or resume"), ("esc", "go back")];
        Some(ScreenHelp::new("Demo", summary, &keys).with_terms(&[terms::STACK, terms::QUAD, terms::PPS]))
    }

    fn min_size(&self) -> Size {
        hud::min_size(self.live_round.round())
    }

    fn advance(&mut self, now: Instant, app: &mut App) -> Transition {
        self.live_round.advance(now, app);
        let is_celebrated = || false;
        self.result_display.update(self.live_round.round().is_over(), now, app, is_celebrated);
        Transition::Stay
    }

    /// Returns when the game or its statistics next change, and so [`Screen::advance`] must be called.
    fn wake_at(&self, app: &App) -> Option<Instant> {
        let passed_best_tick = None;
        self.live_round.wake_at(hud::ticks_until_redraw(
            self.live_round.round(),
            passed_best_tick,
            &app.appearance(),
        ))
    }

    /// Pauses the demo when, for example, the terminal loses the focus.
    fn pause_for_interruption(&mut self, app: &mut App) {
        self.live_round.pause_for_interruption(app);
    }

    fn close(&mut self, app: &mut App) {
        // This stops the bots. The demo's game is not saved, so the choice of `SaveAs` has no effect.
        self.live_round.finish(SaveAs::Quit, app);
    }
}
