//! Shows the coach's suggestion for the current piece, after the player has pressed the hint key.
//!
//! The coach, which is the built-in adviser, ranks the piece's placements once, on a worker thread. The piece
//! goes on falling and moving, so every frame shows the best of those placements that can still be reached,
//! with the keys that lead there.
//!
//! Under the NES rules a held left or right key repeats only after building up a *charge* (this is *DAS*,
//! delayed auto shift), and the charge carries over to the next piece. A hint may therefore also say which
//! key to hold during the *entry delay*, which is the pause between one piece locking and the next one
//! spawning.

use crate::app::hud::input_advice;
use crate::app::hud::keys;
use crate::app::{App, Task};
use crate::coach::{self, Advice, Hint, HintRequester};
use crate::engine::{InputContext, InputSequence, Placement, ShapeTable, find_keys};
use crate::game::{Game, NesController, Spin};
use crate::replay::Recording;
use crate::view::{Note, Scene, Tile, Tone};

/// A hint that the player has asked for, which may still be being computed.
pub struct RequestedHint {
    /// The number of pieces that had locked when the hint was requested.
    pieces_locked_before: u32,
    state: HintState,
}

enum HintState {
    Computing(Task<Option<Hint>>),
    Ready(Box<Hint>),
    /// The coach found no placement that the player can reach.
    Unavailable,
}

impl RequestedHint {
    /// Starts computing a hint for the current piece of the game in `recording`.
    pub fn request(recording: &Recording, app: &App) -> RequestedHint {
        let replay = recording.replay.clone();
        let player = recording.round.first_player().clone();
        // A terminal that does not report key releases cannot tell that a key is held, which rules out DAS.
        let requester = if app.key_tracker.keyboard_support.expects_releases() {
            HintRequester::Player
        } else {
            HintRequester::PlayerWhoOnlyTaps
        };
        let task = app
            .workers
            .start(move |progress| coach::hint(&replay, &player, requester, &|| progress.is_cancelled()));
        RequestedHint {
            pieces_locked_before: recording.game().pieces_locked,
            state: HintState::Computing(task),
        }
    }

    /// Returns whether the piece that the hint is for has locked.
    fn has_piece_locked(&self, game: &Game) -> bool {
        game.pieces_locked > self.pieces_locked_before
    }

    /// Returns whether the hint should be dropped. It stays through the entry delay after its piece, in order
    /// to say which key to hold for the next one.
    pub fn is_outdated(&self, game: &Game) -> bool {
        let is_entry_delay_over = game.piece().is_some() || game.is_over();
        self.has_piece_locked(game) && is_entry_delay_over
    }

    /// Takes the hint from the worker thread, if that has finished.
    pub fn collect_result(&mut self) {
        if let HintState::Computing(task) = &self.state
            && let Some(result) = task.take_result()
        {
            self.state = match result {
                Some(hint) => HintState::Ready(Box::new(hint)),
                None => HintState::Unavailable,
            };
        }
    }

    /// Adds the hint, if it is ready, to `scene`: the board and the notes (lines of text) beside it in this
    /// frame. `controller` is the state of the emulated NES controller, or `None` under other rules.
    pub fn add_to_scene(&self, scene: &mut Scene, controller: Option<&NesController>, app: &App) {
        let HintState::Ready(hint) = &self.state else { return };
        if self.has_piece_locked(scene.game) {
            add_key_to_hold_now(hint, scene, controller, app);
        } else {
            add_suggested_placement(hint, scene, controller, app);
        }
    }
}

/// Marks the best reachable placement on the board, and replaces the notes with its purpose and its keys.
fn add_suggested_placement(hint: &Hint, scene: &mut Scene, controller: Option<&NesController>, app: &App) {
    let game = scene.game;
    let Some(falling_piece) = game.piece() else { return };
    let Some((advice, inputs)) = best_reachable(hint, game, controller) else { return };

    let suggested_piece = ShapeTable::for_rules(game.rules).to_piece(advice.recommended_placement());
    for cell in suggested_piece.cells() {
        if !falling_piece.cells().contains(&cell) {
            scene.tiles.set(cell, Tile::Hint);
        }
    }
    scene.notes = vec![
        Note::new(format!("Hint: {}", advice.purpose), Tone::Good),
        Note::new(input_advice::describe_input_sequence(&inputs, app), Tone::Strong),
    ];
    if let Some(key) = hint.key_to_hold_after(inputs.placement, inputs.das_charge) {
        let text = format!("Once it locks, hold {} for the next.", keys::key_label_or_action_name(key, app));
        scene.notes.push(Note::new(text, Tone::Strong));
    }
}

/// Returns the best suggestion that the piece can still reach from where it is, and the inputs for it. A hint
/// lists its suggestions best first, each as an [`Advice`]: a placement and its purpose.
fn best_reachable<'a>(
    hint: &'a Hint,
    game: &Game,
    controller: Option<&NesController>,
) -> Option<(&'a Advice, InputSequence)> {
    // Under the NES rules the timing of the keys matters, and one search finds every reachable placement.
    // The input style is the player's way of moving a piece sideways, such as DAS or tapping.
    let timed_sequences = match (controller, hint.input_style) {
        (Some(controller), Some(input_style)) => {
            let input_context = InputContext { controller: controller.clone(), input_style };
            Some(input_context.input_sequences(game))
        }
        _ => None,
    };
    let find_inputs = |placement: Placement| match &timed_sequences {
        Some(sequences) => sequences.iter().find(|inputs| inputs.placement == placement).cloned(),
        None => find_keys(game, placement).map(|keys| InputSequence::untimed(placement, keys)),
    };
    hint.suggestions.iter().find_map(|advice| {
        let inputs = find_inputs(advice.recommended_placement())?;
        Some((advice, inputs))
    })
}

/// Adds a note on the key to hold during the entry delay, if there is one and the player followed the hint.
fn add_key_to_hold_now(hint: &Hint, scene: &mut Scene, controller: Option<&NesController>, app: &App) {
    let Some(controller) = controller else { return };
    let Some(locked) = scene.game.last_locked else { return };
    // The hint lists each placement in one canonical orientation, even if others fill the same cells. The NES
    // rules have no spins.
    let placement = ShapeTable::for_rules(scene.game.rules).canonical_placement(&locked.piece, Spin::None);
    if let Some(key) = hint.key_to_hold_after(placement, controller.das_charge) {
        scene
            .notes
            .push(Note::new(format!("Hold {} now.", keys::key_label_or_action_name(key, app)), Tone::Strong));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Setup;
    use crate::game::rules::NES;

    #[test]
    fn a_hint_lasts_through_the_entry_delay_and_no_longer() {
        // At this high level the first piece soon falls to the floor by itself.
        let mut recording = Recording::new(Setup { rules: &NES, level: 19, ..Setup::default() });
        let hint = RequestedHint { pieces_locked_before: 0, state: HintState::Unavailable };
        let has_second_piece_spawned = |game: &Game| game.pieces_locked > 0 && game.piece().is_some();

        while !has_second_piece_spawned(recording.game()) {
            assert!(!hint.is_outdated(recording.game()), "tick {}", recording.round.ticks);
            recording.tick();
        }
        assert!(hint.is_outdated(recording.game()));
    }
}
