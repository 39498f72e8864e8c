//! What is said of a game: its last clear, and how it ended.

use std::time::Duration;

use crate::game::{Game, Phase, rules::PanelSet};
use crate::round::Seat;
use crate::store::Placing;
use crate::support::text::{clock, counted};
use crate::view::{Note, Tone};

const LABEL_TIME: Duration = Duration::from_secs(2);

/// For how long the last clear is still named.
fn label_ticks(Seat { game, tally, .. }: &Seat) -> Option<u32> {
    let left = (tally.last_clear_tick + game.rules.ticks_in(LABEL_TIME)).saturating_sub(game.ticks);
    (left > 0 && tally.last_clear.is_some()).then_some(left)
}

/// In play, only some rule sets name their clears.
pub fn label_ticks_left(seat: &Seat) -> Option<u32> {
    label_ticks(seat).filter(|_| seat.game.rules.panels == PanelSet::Technique)
}

/// The name of the last clear, while it is recent.
pub fn of_clear(seat: &Seat) -> Vec<Note> {
    let Some(clear) = label_ticks(seat).and(seat.tally.last_clear) else { return Vec::new() };
    let mut notes = vec![Note::new(clear.name().to_uppercase(), Tone::Good)];
    let combo = format!("combo {}", clear.combo);
    for (holds, words) in
        [(clear.perfect, "perfect clear"), (clear.back_to_back, "back to back"), (clear.combo > 0, &combo)]
    {
        notes.extend(holds.then(|| Note::new(words, Tone::Strong)));
    }
    notes
}

pub fn of(seat: &Seat, standing: Option<&Placing>) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut say = |holds: bool, text: &str, tone: Tone| notes.extend(holds.then(|| Note::new(text, tone)));
    if seat.game.is_over() {
        if let Some(&Placing { rank: Some(rank), ranked, .. }) = standing {
            say(true, &format!("Rank {rank} of {ranked}"), Tone::Good);
            say(rank == 1 && ranked > 1, "New best!", Tone::Good);
        }
        if let Some(reason) = standing.and_then(|standing| standing.why_unranked) {
            say(true, &format!("Not ranked: {reason}"), Tone::Quiet);
        }
        say(seat.game.phase == Phase::Won && !seat.game.mode.has_rival(), "Goal reached", Tone::Strong);
    } else if label_ticks_left(seat).is_some() {
        return of_clear(seat);
    }
    notes
}

/// One line for the shell.
pub fn summary(game: &Game) -> String {
    let score = format!("Score {}, {}, level {}.", game.score, counted(game.lines, "line"), game.level());
    if game.phase == Phase::Won { format!("{score} Goal reached in {}.", clock(game.time())) } else { score }
}
