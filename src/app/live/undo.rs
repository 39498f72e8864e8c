//! Undo and redo in practice mode, for both placed pieces and edits of the board.
//!
//! No snapshots of the board are stored. A game is its *replay*, the starting position and every input since,
//! so a piece is undone by playing the replay again up to that piece. An edit starts a new game from the
//! edited position. Once all of that game's pieces are undone, one more undo returns to the game before the
//! edit.
//!
//! A [`LiveRound`] runs the current game in real time. Its [`Recording`] is the game's state together with
//! its replay so far.

use super::round::LiveRound;
use super::saver::SwitchReason;
use crate::app::App;
use crate::replay::{Recording, Replay};

/// What can be undone and redone in one practice session. The current game's own pieces are not listed here,
/// because they are in the replay of the [`LiveRound`] that runs it.
#[derive(Default)]
pub struct UndoHistory {
    /// The games that edits have replaced, with the latest last.
    games_before_edits: Vec<Replay>,
    /// The steps that have been undone, with the latest last.
    redo_stack: Vec<UndoneStep>,
}

/// A step that has been undone, with the game as it was before the undo.
enum UndoneStep {
    Piece(Replay),
    Edit(Replay),
}

impl UndoHistory {
    /// Replaces the current game with one that starts from `edited_position`, as a step that can be undone.
    /// That position is given as a replay with no inputs.
    pub fn edit(&mut self, live_round: &mut LiveRound, edited_position: Replay, app: &mut App) {
        let game_before_edit = swap_game(live_round, edited_position, app);
        self.games_before_edits.push(game_before_edit);
        self.forget_undone();
    }

    /// Takes back the last piece or, if the current game has none, the last edit.
    pub fn undo(&mut self, live_round: &mut LiveRound, app: &mut App) {
        let placed_pieces = live_round.game().pieces_locked;
        if placed_pieces > 0 {
            let game_before_undo = live_round.recording.replay.clone();
            let pieces_to_keep = placed_pieces - 1;
            live_round.recording = Recording::from_playback_until(game_before_undo.clone(), |playback| {
                playback.is_at_spawn_of_piece(pieces_to_keep)
            });
            self.redo_stack.push(UndoneStep::Piece(game_before_undo));
        } else if let Some(game_before_edit) = self.games_before_edits.pop() {
            let edited_game = swap_game(live_round, game_before_edit, app);
            self.redo_stack.push(UndoneStep::Edit(edited_game));
        }
    }

    /// Repeats the step that was undone last, if there is one.
    pub fn redo(&mut self, live_round: &mut LiveRound, app: &mut App) {
        match self.redo_stack.pop() {
            Some(UndoneStep::Piece(game_before_undo)) => {
                // A game is saved under its id. The current id is kept, because the one in `game_before_undo`
                // is out of date if an edit has been undone and redone since, which can assign a new one.
                let id = live_round.recording.replay.id.clone();
                live_round.recording = Recording::new(Replay { id, ..game_before_undo });
            }
            Some(UndoneStep::Edit(edited_game)) => {
                let game_before_edit = swap_game(live_round, edited_game, app);
                self.games_before_edits.push(game_before_edit);
            }
            None => {}
        }
    }

    /// Discards the steps that could be redone. Call it when a piece is placed, since they no longer apply.
    pub fn forget_undone(&mut self) {
        self.redo_stack.clear();
    }
}

/// Makes `new_game` the current game, and returns the one that it replaces.
fn swap_game(live_round: &mut LiveRound, new_game: Replay, app: &mut App) -> Replay {
    // A restart plays the rules and mode in `game_choice`. An edit can change the rules, so it is updated.
    app.game_choice.update_from_replay(&new_game);
    let (replaced_game, _how_it_was_saved) = live_round.switch_to(new_game, SwitchReason::Edit, app);
    replaced_game
}
