//! Tests of the coach's grades, explanations and hints, and the helpers that they share.
//!
//! Tests of single moves draw their board as text, top row first, with `X` for a block and `.` for an empty
//! cell. Tests of whole games review the play of the [`scripted_players`].

mod games;
mod grading;
mod hints;
mod nes;
mod perfect_clear;
mod planned_overhangs;
mod player_speed;
mod reasons;
mod retries;
mod scripted_players;

use super::{Hint, HintRequester, Review, Verdict};
use crate::game::{Action, Setup};
use crate::replay::{Recording, Replay};

/// Reviews a replay to its end.
fn review_recording(replay: &Replay) -> Review {
    let always_continue = |_judged, _total| true;
    super::review(replay, &always_continue).unwrap()
}

/// Starts a game and taps `keys` one after another, with no time passing between them.
fn record_taps(setup: Setup, keys: &[Action]) -> Recording {
    let mut recording = Recording::new(setup);
    for &key in keys {
        recording.tap(key);
    }
    recording
}

/// Starts a game, taps `keys`, reviews the game, and returns the coach's verdict (its grade, reason and
/// advice) on the first piece.
fn first_verdict(setup: Setup, keys: &[Action]) -> Verdict {
    review_recording(&record_taps(setup, keys).replay).verdicts.remove(0)
}

/// Asks for a hint at the end of a recorded game, and lets the search run to completion.
fn hint_at_end(recording: &Recording, requester: HintRequester) -> Option<Hint> {
    let never_stop = || false;
    super::hint(&recording.replay, recording.round.first_player(), requester, &never_stop)
}
