//! The board on which the player moves the pieces of one attempt, which is a practice game without gravity.

use std::time::Instant;

use crate::app::App;
use crate::app::live::{ClockStart, LiveRound, RoundOptions};
use crate::coach::{Mistake, RetryAttempt};
use crate::game::Setup;
use crate::game::mode::TRAINING;
use crate::replay::Recording;

/// A practice game, and the coach's judgement of the pieces that have locked in it.
pub struct PracticeBoard {
    pub live_round: LiveRound,
    pub attempt: RetryAttempt,
    /// Whether hold had been used for the falling piece at the last look. The game forgets that at the lock.
    has_pressed_hold: bool,
}

impl PracticeBoard {
    /// Starts a practice game at the position of the mistake. Its clock waits for the player's first key.
    pub fn start(mistake: &Mistake, app: &mut App) -> PracticeBoard {
        let options = RoundOptions {
            clock_start: ClockStart::OnFirstKey,
            is_saved: false,
            ..RoundOptions::NORMAL_GAME
        };
        // In training mode a piece that rests on the stack does not lock while the player thinks.
        let setup = Setup { mode: &TRAINING, ..mistake.to_practice_setup() };
        // Handling is the player's settings for how keys behave, such as DAS.
        let empty_replay = app.config.apply_handling(setup);
        let mut live_round = LiveRound::new(Recording::new(empty_replay), options, app);
        live_round.start(Instant::now(), app);
        PracticeBoard { live_round, attempt: RetryAttempt::new(mistake), has_pressed_hold: false }
    }

    /// Has the coach judge a piece that has just locked. It must be called after every change to the game.
    pub fn judge_new_lock(&mut self) {
        let game = self.live_round.game();
        let has_new_lock = game.pieces_locked as usize > self.attempt.moves.len();
        if has_new_lock && let Some(locked) = &game.last_locked {
            self.attempt.place(locked, self.has_pressed_hold);
        }
        self.has_pressed_hold = game.has_used_hold;
    }

    /// Returns whether a piece has had no room to spawn, as can happen to one that comes out of hold. A
    /// practice game then empties its board, where a real game would be over.
    pub fn has_topped_out(&self) -> bool {
        let game = self.live_round.game();
        let is_board_empty = game.board.stack().is_empty();
        game.piece().is_some() && is_board_empty && !self.attempt.position().board.stack().is_empty()
    }
}
