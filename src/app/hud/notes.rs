//! The short messages beside a board, which name the last line clear or say how the game ended. Each is a
//! [`Note`]: a text, and a [`Tone`] that decides its colour.

use std::time::Duration;

use crate::game::rules::PanelSet;
use crate::game::{Game, Phase};
use crate::round::Player;
use crate::store::Ranking;
use crate::support::text::{count_with_noun, format_clock};
use crate::view::{Note, Tone};

/// How long the notes about a line clear are shown.
const CLEAR_NOTE_DURATION: Duration = Duration::from_secs(2);

/// Returns for how many more ticks the last line clear counts as recent, or `None` if there is no recent
/// clear.
fn ticks_left_of_recent_clear(player: &Player) -> Option<u32> {
    // Return `None` if no line has been cleared yet, because `last_clear_tick` then means nothing.
    player.stats.last_clear?;
    let expires_at_tick = player.stats.last_clear_tick + player.game.rules.ticks_in(CLEAR_NOTE_DURATION);
    let ticks_left = expires_at_tick.saturating_sub(player.game.ticks);
    (ticks_left > 0).then_some(ticks_left)
}

/// Returns for how many more ticks [`side_notes`] describes the last line clear, or `None` if it does not.
/// It describes clears only under the rule sets whose panels are [`PanelSet::Technique`], which also show the
/// player's speed and finesse faults.
pub fn ticks_until_clear_notes_disappear(player: &Player) -> Option<u32> {
    if player.game.rules.side_panels == PanelSet::Technique {
        ticks_left_of_recent_clear(player)
    } else {
        None
    }
}

/// Returns the name of the last line clear and of its bonuses, or nothing if that clear is not recent.
pub fn notes_on_last_clear(player: &Player) -> Vec<Note> {
    if ticks_left_of_recent_clear(player).is_none() {
        return Vec::new();
    }
    let Some(clear) = player.stats.last_clear else { return Vec::new() };
    let mut notes = vec![Note::new(clear.name().to_uppercase(), Tone::Good)];
    if clear.is_perfect_clear {
        notes.push(Note::new("perfect clear", Tone::Strong));
    }
    if clear.back_to_back {
        notes.push(Note::new("back to back", Tone::Strong));
    }
    if clear.combo > 0 {
        notes.push(Note::new(format!("combo {}", clear.combo), Tone::Strong));
    }
    notes
}

/// Returns the notes to show beside a player's board. `ranking` is the game's place among the high scores, or
/// `None` if that is not to be shown.
pub fn side_notes(player: &Player, ranking: Option<&Ranking>) -> Vec<Note> {
    if player.game.is_over() {
        game_over_notes(&player.game, ranking)
    } else if ticks_until_clear_notes_disappear(player).is_some() {
        notes_on_last_clear(player)
    } else {
        Vec::new()
    }
}

fn game_over_notes(game: &Game, ranking: Option<&Ranking>) -> Vec<Note> {
    let mut notes = Vec::new();
    if let Some(ranking) = ranking {
        if let Some(rank) = ranking.rank {
            notes.push(Note::new(format!("Rank {rank} of {}", ranking.ranked_game_count), Tone::Good));
            if rank == 1 && ranking.ranked_game_count > 1 {
                notes.push(Note::new("New best!", Tone::Good));
            }
        }
        if let Some(reason) = ranking.why_unranked {
            notes.push(Note::new(format!("Not ranked: {reason}"), Tone::Dim));
        }
    }
    // In versus mode a game is won by outlasting the opponent, and not by reaching a goal.
    if game.phase == Phase::Won && !game.mode.is_versus() {
        notes.push(Note::new("Goal reached", Tone::Strong));
    }
    notes
}

/// Returns the line about the last game that is printed when the program ends.
pub fn game_summary(game: &Game) -> String {
    let score =
        format!("Score {}, {}, level {}.", game.score, count_with_noun(game.lines, "line"), game.level());
    if game.phase == Phase::Won {
        format!("{score} Goal reached in {}.", format_clock(game.time()))
    } else {
        score
    }
}
