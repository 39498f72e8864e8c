//! What is said of a game: its last clear, and how it ended.

use std::time::Duration;

use crate::game::{Game, Phase, rules::PanelSet};
use crate::round::Seat;
use crate::store::Standing;
use crate::support::text::{clock, counted};
use crate::view::{Note, Tone};

const LABEL_TIME: Duration = Duration::from_secs(2);

/// For how long the last clear is still named.
pub fn label_ticks_left(Seat { game, tally, .. }: &Seat) -> Option<u32> {
    let left = (tally.last_clear_tick + game.rules.ticks_in(LABEL_TIME)).saturating_sub(game.ticks);
    (left > 0 && tally.last_clear.is_some() && game.rules.panels == PanelSet::Technique).then_some(left)
}

pub fn of(seat: &Seat, standing: Option<&Standing>) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut say = |holds: bool, text: &str, tone: Tone| notes.extend(holds.then(|| Note::new(text, tone)));
    if seat.game.is_over() {
        if let Some(&Standing { rank: Some(rank), ranked, .. }) = standing {
            say(true, &format!("Rank {rank} of {ranked}"), Tone::Good);
            say(rank == 1 && ranked > 1, "New best!", Tone::Good);
        }
        if let Some(reason) = standing.and_then(|standing| standing.why_unranked) {
            say(true, &format!("Not ranked: {reason}"), Tone::Quiet);
        }
        let win = if seat.game.mode.has_rival() { "You outlasted it" } else { "Goal reached" };
        say(seat.game.phase == Phase::Won, win, Tone::Strong);
    } else if let Some(clear) = label_ticks_left(seat).and(seat.tally.last_clear) {
        say(true, &clear.name().to_uppercase(), Tone::Good);
        say(clear.perfect, "perfect clear", Tone::Strong);
        say(clear.back_to_back, "back to back", Tone::Strong);
        say(clear.combo > 0, &format!("combo {}", clear.combo), Tone::Strong);
    }
    notes
}

/// One line for the shell.
pub fn summary(game: &Game) -> String {
    let score = format!("Score {}, {}, level {}.", game.score, counted(game.lines, "line"), game.level());
    if game.phase == Phase::Won { format!("{score} Goal reached in {}.", clock(game.time())) } else { score }
}
