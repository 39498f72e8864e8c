//! Shows the result of a game or a round: its card, the confetti of a celebration, and the board without the
//! card.

use std::time::Instant;

use crate::app::App;
use crate::terminal::{Key, KeyEvent};
use crate::view::{
    CONFETTI_STEP, CONFETTI_STEP_COUNT, Card, CardLine, FooterMessage, LegendEntry, Note, Rect, ResultCard,
    Scene, Tone, legend,
};

/// What is to be said about a game or a round that has ended.
pub struct GameResult {
    /// The text in the top of the card.
    pub title: String,
    /// The colour of the card.
    pub tone: Tone,
    /// What the card shows above the prompt.
    pub lines: Vec<CardLine>,
    /// The sentence that says what happens next, such as `GAME OVER. Try Again ? [y/n]`.
    pub prompt: String,
    /// The keys that act on the result, apart from those in the prompt and the one that hides the card.
    pub keys: Vec<LegendEntry>,
}

/// Returns a prompt such as `GAME OVER. Try Again ? [y/n]`.
pub fn yes_no_prompt(outcome: &str, question: &str) -> String {
    format!("{outcome} {question} ? [y/n]")
}

/// The state of the display of a result. A screen keeps one for as long as it is open.
#[derive(Default)]
pub struct ResultDisplay {
    has_ended: bool,
    is_card_hidden: bool,
    /// The key that hides and shows the card.
    toggle_key: Option<Key>,
    /// When the confetti began to fall, or `None` if none is falling.
    confetti_started_at: Option<Instant>,
    confetti_step: u32,
}

impl ResultDisplay {
    /// Updates the display. It must be called after everything that may have ended the game or started
    /// another. `is_celebrated` is asked once, when the game ends.
    pub fn update(&mut self, is_over: bool, now: Instant, app: &App, is_celebrated: impl FnOnce() -> bool) {
        if !is_over {
            *self = ResultDisplay::default();
            return;
        }
        self.toggle_key = app.result_card_key();
        if !self.has_ended {
            self.has_ended = true;
            self.confetti_started_at = (app.appearance().shows_effects && is_celebrated()).then_some(now);
        }
        if let Some(started_at) = self.confetti_started_at {
            self.confetti_step = now.duration_since(started_at).div_duration_f32(CONFETTI_STEP) as u32;
            if self.confetti_step >= CONFETTI_STEP_COUNT {
                self.stop_confetti();
            }
        }
    }

    /// Ends a celebration early, as when a menu opens over it.
    pub fn stop_confetti(&mut self) {
        self.confetti_started_at = None;
    }

    /// Returns when the confetti next moves, or `None` if there is none.
    pub fn wake_at(&self) -> Option<Instant> {
        Some(self.confetti_started_at? + CONFETTI_STEP * (self.confetti_step + 1))
    }

    /// Hides the card or shows it again if this is the key for that and the game has ended. Returns whether
    /// it did.
    pub fn handle_key(&mut self, event: KeyEvent) -> bool {
        let is_toggle = self.has_ended && event.is_press() && Some(event.key) == self.toggle_key;
        if is_toggle {
            self.is_card_hidden = !self.is_card_hidden;
            self.stop_confetti();
        }
        is_toggle
    }

    /// Adds `result` to a scene that will be drawn in `area`. While the card is hidden, and in the bare
    /// layout, which has none, the prompt goes under the board instead.
    pub fn add_to_scene(&self, result: GameResult, scene: &mut Scene, area: Rect) {
        let GameResult { title, tone, mut lines, prompt, keys } = result;
        let toggle_key = self.toggle_key.map(Key::name).unwrap_or_default();
        if scene.is_bare_in(area) {
            scene.footer_message = Some(FooterMessage::new([prompt], Tone::Strong));
            scene.legend = keys;
        } else if self.is_card_hidden {
            scene.footer_message =
                Some(FooterMessage::new([format!("{prompt}   {toggle_key} result"), prompt], Tone::Strong));
            scene.legend = keys;
        } else {
            let keys = [keys, legend(&[(&toggle_key, "see the board")])].concat();
            lines.extend([CardLine::Gap, CardLine::Text(Note::new(prompt, Tone::Strong)), CardLine::Gap]);
            lines.push(CardLine::Keys(keys));
            lines.insert(0, CardLine::Gap);
            let confetti_step = self.confetti_started_at.map(|_| self.confetti_step);
            scene.result = Some(ResultCard { card: Card { title, tone, lines }, confetti_step });
        }
    }
}
