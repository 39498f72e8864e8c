//! A mistake from a reviewed game, packaged so that the player can try its position again.
//!
//! A *review* grades each move of a finished game, and the result for one move is its [`Verdict`].
//!
//! The retry screen and the *drills* (practice sessions of past mistakes) let the player play the position
//! once more, without gravity. A [`RetryAttempt`](super::RetryAttempt) judges each such attempt.

use super::advice::Advice;
use super::game_moves::{GameMoves, JudgedPiece};
use super::habits::PlayerHabits;
use super::reach::reachable_placements;
use super::verdict::Verdict;
use crate::engine::{InputSequence, Placement};
use crate::game::{Game, HEIGHT, Setup};
use crate::replay::Replay;

/// The height in rows of the highest stack over which a new piece can move and rotate freely.
const MAX_HEIGHT_CLEAR_OF_SPAWN: usize = HEIGHT as usize - 4;

/// A move that could have been better, with the position in which it was made.
#[derive(Clone)]
pub struct Mistake {
    /// The game at the moment when the piece spawned.
    pub game_before: Game,
    /// The seed of the game's randomiser, with which a retry gets the same pieces.
    pub seed: u64,
    /// The player's speed, use of hold and way of moving pieces at that point. They limit the moves that
    /// count as reachable.
    pub habits: PlayerHabits,
    /// The verdict on the move that was made in the game.
    pub verdict: Verdict,
}

impl Mistake {
    /// Rebuilds a mistake that an earlier review found, without reviewing the whole game again.
    /// `piece_number` is counted from 1. Returns `None` if there is no such piece, its move is no mistake, or
    /// it cannot be [retried](Mistake::can_be_retried).
    pub fn in_replay(replay: &Replay, piece_number: u32) -> Option<Mistake> {
        let piece_index = piece_number.checked_sub(1)? as usize;
        let played = replay.played_pieces().nth(piece_index)?;
        let always_continue = |_done, _total| true;
        let game_moves = GameMoves::read(replay, &always_continue)?;
        let JudgedPiece { verdict, habits, .. } = game_moves.judge(piece_index, &played)?;
        if !verdict.is_mistake() {
            return None;
        }
        let mistake = Mistake { game_before: played.game_before, seed: replay.setup.seed, habits, verdict };
        mistake.can_be_retried().then_some(mistake)
    }

    /// Returns the setup of a practice game that starts at this position, and has the same pieces.
    pub fn to_practice_setup(&self) -> Setup {
        self.game_before.to_practice_setup(self.seed)
    }

    /// Returns whether the position can be played here. The piece of an imported game may have spawned
    /// elsewhere than ours does, so on a high stack ours may have no room, or no way to the coach's
    /// placement.
    pub fn can_be_retried(&self) -> bool {
        !self.is_our_spawn_obstructed()
            || self.inputs_in_retry(self.verdict.advice.recommended_placement()).is_some()
    }

    /// Returns whether the stack is so high that it matters where an imported game's piece spawned.
    fn is_our_spawn_obstructed(&self) -> bool {
        self.game_before.is_imported() && self.game_before.board.stack().len() > MAX_HEIGHT_CLEAR_OF_SPAWN
    }

    /// Returns the keys that play `placement` in a retry, or `None` if there are none or the retry cannot
    /// start.
    fn inputs_in_retry(&self, placement: Placement) -> Option<InputSequence> {
        let setup = self.to_practice_setup();
        if !Game::can_start_from(&setup) {
            return None;
        }
        let reachable = reachable_placements(&Game::new(&setup), &self.habits.pace, self.habits.uses_hold);
        reachable.into_iter().find(|inputs| inputs.placement == placement)
    }

    /// Returns the coach's answer to the position, with the keys that play it in a retry.
    pub fn answer(&self) -> Advice {
        let mut advice = self.verdict.advice.clone();
        // From another spawn position, the same keys may kick the piece to another place.
        if self.is_our_spawn_obstructed()
            && let Some(inputs) = self.inputs_in_retry(advice.recommended_placement())
        {
            advice.inputs = inputs;
        }
        advice
    }
}
