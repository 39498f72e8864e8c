//! Tests that a screen on which nothing moves sends nothing to the terminal.

use std::time::Duration;

use crate::home::TestHome;
use crate::keys::{HARD_DROP, PAUSE};
use crate::modes::{KeyReporting, SEEDED_SPRINT_ARGS, play_winning_sprint};
use crate::pty_session::PtySession;

/// How long the output must have stopped. It is longer than any step of a clock, an effect or a falling
/// piece.
const SILENCE: Duration = Duration::from_millis(1500);

/// One of the characters that confetti is made of. Nothing else on the screen of a game uses it.
const CONFETTI: char = '•';

fn is_silent(terminal: &PtySession) -> bool {
    terminal.last_output_at.elapsed() >= SILENCE
}

#[test]
fn a_paused_game_sends_no_output() {
    let home = TestHome::new();
    // The pause interrupts a running clock and the effect of a hard drop.
    let mut terminal = home.start_game(SEEDED_SPRINT_ARGS);
    terminal.wait_for_countdown_to_end().send_all(&[HARD_DROP, PAUSE]).wait_for_text("PAUSED");
    terminal.wait_until("the output to stop", |terminal| {
        is_silent(terminal) && terminal.text().contains("PAUSED")
    });
    terminal.quit();
}

#[test]
fn a_result_card_sends_no_output_once_its_confetti_has_fallen() {
    let home = TestHome::new();
    let mut terminal = home.start_game(SEEDED_SPRINT_ARGS);
    terminal.wait_for_countdown_to_end();
    play_winning_sprint(&mut terminal, KeyReporting::Taps);

    terminal.wait_until("confetti", |terminal| terminal.raw_output_text().contains(CONFETTI));
    terminal.wait_until("the output to stop", |terminal| {
        is_silent(terminal) && !terminal.text().contains(CONFETTI)
    });
    terminal.wait_for_text("YOU WIN!").quit();
}
