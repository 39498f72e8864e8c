//! Tests of the coach, which gives hints and *reviews* a game by grading and explaining each of its moves.
//!
//! This file has the helpers that the tests share. A [`Setup`] is what a game starts from, such as its rules,
//! board and queue. A [`Replay`] is a setup and the inputs that followed, and a [`Recording`] is a game in
//! progress together with its replay.
//!
//! Tests of single moves draw their board as text, top row first, with `X` for a block and `.` for an empty
//! cell. Tests of whole games review the play of the simulated players in [`scripted_players`].

mod defeats; // The statistics of a round of versus, and why it was lost.
mod fumen_replay;
mod games; // Reviews of whole games.
mod grading; // The rules that give a move its grade.
mod hindsight; // Moves that are judged by what followed them.
mod hints;
mod incidents;
mod league; // Hints and reviews under rules in which every piece can spin.
mod nes; // Hints and reviews under the NES rules.
mod perfect_clear;
mod planned_overhangs; // Openers and other techniques that look like mistakes on the way.
mod player_speed; // Advising only the moves that the player is fast enough to make.
mod progress;
mod reasons; // The words that explain a grade.
mod retries; // Second attempts at a position in which the player made a mistake.
mod review_benchmark;
mod scripted_players;
mod time_losses; // The pace and the splits of a game, and where it lost time.

use super::{Hint, HintRequester, Review, Verdict};
use crate::game::{Action, Setup};
use crate::replay::{Recording, Replay};

/// Reviews a replay to its end.
fn review_replay(replay: &Replay) -> Review {
    let ignore_progress_and_continue = |_done, _total| true;
    super::review(replay, &ignore_progress_and_continue).unwrap()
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
    review_replay(&record_taps(setup, keys).replay).verdicts.remove(0)
}

/// Asks for a hint at the end of a recorded one-player game, and lets the search run to completion.
/// `requester` says who asks: a player who can hold keys down, one who can only tap, or the command line.
fn hint_at_end(recording: &Recording, requester: HintRequester) -> Option<Hint> {
    let never_stop = || false;
    let only_player = recording.round.first_player();
    super::hint(&recording.replay, only_player, requester, &never_stop)
}

/// Returns whether the `purpose` of a recommended move says that it makes holes or leaves an overhang.
fn admits_covering_cells(purpose: &str) -> bool {
    let words: Vec<&str> = purpose.split([' ', ',']).collect();
    let makes_holes = words
        .windows(3)
        .any(|phrase| matches!(phrase, ["makes" | "making", count, "hole" | "holes"] if *count != "no"));
    makes_holes || purpose.starts_with("leaves an overhang")
}
