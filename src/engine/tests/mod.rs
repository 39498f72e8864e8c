//! The engine's tests, and helpers with which any test can have the engine play a game. The engine is the
//! search for moves behind the bots and the hints.
//!
//! Boards are drawn as text, top row first, with `X` for a block. A placement is a position in which a piece
//! can lock. A [`Player`] is a game with the state of its keys, and dereferences to that game. A
//! [`Recording`] is a game that also logs its inputs as a replay.

mod against_game; // The engine's model of the game is compared with the game itself.
mod built_in_bots;
mod input_sequences; // Key presses that are timed to the frame, as the NES rules need.
mod league_strength;
mod movegen;
mod search;

use super::{
    BuiltInBot, DasBot, KeyScheduler, Placement, Position, Search, SearchBudget, ShapeTable, find_keys,
};
use crate::game::rules::NES;
use crate::game::{Game, Phase, Setup};
use crate::replay::Recording;
use crate::round::{Event, Player, Side};

/// A board on which a T can be rotated under the overhang for a T-spin double.
pub const T_SPIN_DOUBLE_SLOT: [&str; 3] = ["XXXX......", "XXX...XXXX", "XXXX.XXXXX"];

/// A size of search, in boards evaluated, that plays well and is quick enough for tests.
const SMALL_BUDGET: SearchBudget = SearchBudget::from_nodes(5000);

/// Lists the placements of the falling piece, without those that hold would allow. `shapes` describes how the
/// pieces move under the game's rules.
fn falling_piece_placements(shapes: &ShapeTable, game: &Game) -> Vec<Placement> {
    let position = Position { can_hold_now: false, ..Position::from_game(game).unwrap() };
    // A search looks several pieces ahead. Its first placements are the choices for the first of them.
    Search::new(shapes, &position, SMALL_BUDGET).first_placements()
}

/// Taps the keys for a placement, and then waits until the next piece has spawned.
pub fn play_placement(recording: &mut Recording, placement: Placement) {
    for key in find_keys(recording.game(), placement).unwrap() {
        recording.tap(key);
    }
    while matches!(recording.game().phase, Phase::BetweenPieces { .. }) {
        recording.tick();
    }
}

/// Has a bot play alone at its own pace, with the clock running, until it has placed `piece_count` pieces or
/// the game is over. Each piece falls for `thinking_ticks` before the bot presses a key.
pub fn play_in_real_time(setup: &Setup, bot: &BuiltInBot, thinking_ticks: u32, piece_count: u32) -> Player {
    let mut player = Player::new(setup);
    // The scheduler turns the bot's plan (its placements for one piece, best first) into timed key presses.
    let mut scheduler = KeyScheduler::default();
    let never_cancel_search = || false;
    while !player.is_over() && player.pieces_locked < piece_count {
        let is_new_piece = scheduler.begin_piece_if_new(&player);
        if is_new_piece {
            scheduler.set_plan(bot.plan(&player, &never_cancel_search));
            player.run_ticks(thinking_ticks);
        }
        match scheduler.next_key(&player, bot.time_per_piece) {
            Some(key) => player.tap([key]),
            None => player.run_ticks(1),
        };
    }
    player
}

/// Has a [`DasBot`] play under the NES rules until `line_count` lines are cleared or the game is over. That
/// bot moves pieces only with DAS, the auto-repeat of a held key.
pub fn play_nes_with_das(start_level: u32, seed: u64, line_count: u32) -> Recording {
    let mut recording = Recording::new(Setup { rules: &NES, level: start_level, seed, ..Setup::default() });
    let mut bot = DasBot::default();
    while recording.game().lines < line_count && !recording.game().is_over() {
        match bot.next_input(recording.round.first_player()) {
            Some(input) => recording.apply(Side::First, Event::Key(input)),
            None => recording.tick(),
        }
    }
    recording
}
