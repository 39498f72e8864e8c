//! `modoki hint`, which lists the placements for the piece that is falling at the end of a replay, best
//! first.
//!
//! The ranking comes from the *coach*, the part of the program that judges moves. It also reports a perfect
//! clear, if the pieces that the player can see allow one. Each of its suggestions is a piece of *advice*: a
//! placement, the keys that play it, the reason for it, and the placements planned for the next pieces.

use std::path::Path;

use serde::Serialize;

use super::output::{print, print_json};
use super::placement_json::{PieceJson, PlacementJson, planned_pieces};
use super::{CommandResult, input};
use crate::coach::{self, Hint, HintRequester};
use crate::game::Game;

#[derive(Serialize)]
struct HintJson {
    placements: Vec<PlacementJson>,
    perfect_clear: Option<PerfectClearJson>,
}

#[derive(Serialize)]
struct PerfectClearJson {
    /// The first placement of the perfect clear. Its keys may start with hold.
    first: PlacementJson,
    /// The placements of the remaining pieces.
    #[serde(rename = "line")]
    later_pieces: Vec<PieceJson>,
}

pub fn run(path: &Path, as_json: bool) -> CommandResult {
    let replay = input::load_replay(path)?;
    let final_state = replay.play_to_end();
    let player = final_state.first_player();
    // The coach does not work under every rule set.
    coach::check_rules_are_supported(player.game.rules)?;
    let never_cancel_search = || false;
    // The requester `CommandLine` leaves out the placements of the held piece. If no piece is falling or it
    // cannot reach any placement, the hint is empty.
    let hint =
        coach::hint(&replay, player, HintRequester::CommandLine, &never_cancel_search).unwrap_or_default();
    if as_json { print_json(&to_json(&player.game, &hint)) } else { print(to_text(&player.game, &hint)) }
}

/// Describes every placement in the hint. Only the best one is given a reason.
fn ranked_placements(game: &Game, hint: &Hint) -> Vec<PlacementJson> {
    let mut placements = Vec::new();
    for advice in &hint.suggestions {
        let timed_inputs = &advice.inputs.timed_inputs;
        let mut placement = PlacementJson::new(game, advice.recommended_placement(), timed_inputs);
        let is_best = placements.is_empty();
        if is_best {
            placement.reason = Some(advice.purpose.clone());
        }
        placements.push(placement);
    }
    placements
}

fn to_json(game: &Game, hint: &Hint) -> HintJson {
    let perfect_clear = hint.perfect_clear.as_ref().map(|advice| PerfectClearJson {
        first: PlacementJson::from_advice(game, advice),
        later_pieces: planned_pieces(game, advice),
    });
    HintJson { placements: ranked_placements(game, hint), perfect_clear }
}

fn to_text(game: &Game, hint: &Hint) -> String {
    if hint.suggestions.is_empty() {
        let message = if game.piece().is_some() {
            "The piece cannot reach any placement."
        } else {
            "No piece is falling at the end of this file."
        };
        return message.to_owned();
    }

    let mut lines = Vec::new();
    // A perfect clear that starts with the falling piece is the first suggestion. One that starts with hold
    // is not among the suggestions at all, so it gets a line of its own.
    if let Some(perfect_clear) = &hint.perfect_clear
        && hint.suggestions.first() != Some(perfect_clear)
    {
        lines.push(format!("With hold: {}", PlacementJson::from_advice(game, perfect_clear).to_text()));
    }
    for (rank, placement) in (1..).zip(ranked_placements(game, hint)) {
        lines.push(format!("{rank:>3}  {}", placement.to_text()));
    }
    lines.join("\n")
}
