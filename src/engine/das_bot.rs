//! The bot that the player watches on the demo screen under the NES rules, which read the keys once a frame.
//!
//! Like most people, it moves pieces only with DAS, the auto-repeat of a held left or right key. A new press
//! resets the counter behind that repeat, the DAS *charge*, except during the entry delay between two pieces.
//! So the bot plans twice for each piece: when the previous one locks, to guess which key to hold through the
//! entry delay, and when the piece spawns, to choose its inputs.
//!
//! A [`Player`] is a game together with the state of its keys, and one tick of it is one frame. A
//! [`Position`] is what the engine's search sees of a game.

use std::collections::VecDeque;

use super::frame_search::InputContext;
use super::input_sequence::{InputSequence, InputStyle, TimedInput};
use super::position::Position;
use super::sequence_ranking::rank_input_sequences;
use crate::game::{Action, Game, Input, NesController};
use crate::round::{Event, Player};

const SHIFT_KEYS: [Action; 2] = [Action::Left, Action::Right];

/// The state of the bot. It plans on the caller's thread, between two frames, because a plan that arrived a
/// frame late could not move the piece as far.
#[derive(Default)]
pub struct DasBot {
    /// The number of spawns plus the number of locks when the bot last planned. It plans again whenever this
    /// sum changes.
    spawns_and_locks_seen: u32,
    /// The inputs that are still to be made, in order.
    planned_inputs: VecDeque<TimedInput>,
}

impl DasBot {
    /// Returns the next press or release that is due. Call it until it returns `None` before running a frame.
    /// It is always `None` under other rules than the NES's.
    pub fn next_input(&mut self, player: &Player) -> Option<Input> {
        let game = &player.game;
        let controller = player.nes_controller()?;
        let spawns_and_locks = game.pieces_spawned + game.pieces_locked;
        if self.spawns_and_locks_seen != spawns_and_locks {
            self.spawns_and_locks_seen = spawns_and_locks;
            if game.piece().is_some() {
                self.plan_falling_piece(game, controller);
            } else {
                self.plan_entry_delay(player);
            }
        }
        if self.planned_inputs.front()?.tick > game.ticks {
            return None;
        }
        self.planned_inputs.pop_front().map(|due| due.input)
    }

    /// Returns the number of ticks, at least 1, until the next planned input, or `None` if there is none.
    pub fn ticks_until_input(&self, game: &Game) -> Option<u32> {
        self.planned_inputs.front().map(|next| next.tick.saturating_sub(game.ticks).max(1))
    }

    fn plan_falling_piece(&mut self, game: &Game, controller: &NesController) {
        let sequences = das_sequences(game, controller.clone());
        let best = Position::from_game(game).and_then(|position| best_sequence(game, position, sequences));
        self.planned_inputs = match best {
            Some(sequence) => sequence.timed_inputs.into(),
            None => VecDeque::new(),
        };
    }

    /// Plans to press, at once, the key that the next piece will probably need.
    fn plan_entry_delay(&mut self, player: &Player) {
        let mut at_spawn = player.clone();
        skip_entry_delay(&mut at_spawn);
        if let Some(key) = predict_sequence(&at_spawn).as_ref().and_then(first_shift_key) {
            self.planned_inputs.push_back(TimedInput { tick: player.game.ticks, input: Input::Press(key) });
        }
    }
}

/// Returns the key that the player should hold through the entry delay, after `sequence` has locked the
/// falling piece. This is for hints.
///
/// The next piece's placement is only a guess, so this returns `None` unless that placement is out of reach
/// without the held key.
pub fn key_to_hold_after(player: &Player, sequence: &InputSequence) -> Option<Action> {
    let mut future = player.clone();
    for timed in &sequence.timed_inputs {
        for _ in future.game.ticks..timed.tick {
            future.tick();
        }
        future.apply(Event::Key(timed.input));
    }
    skip_entry_delay(&mut future);

    let predicted = predict_sequence(&future)?;
    // An input sequence ends with every key released, so `future` holds none.
    let without_held_key = das_sequences(&future.game, future.nes_controller()?.clone());
    let is_reachable_anyway = without_held_key.iter().any(|other| other.placement == predicted.placement);
    if is_reachable_anyway { None } else { first_shift_key(&predicted) }
}

/// Runs a game until its next piece has spawned, or it is over.
fn skip_entry_delay(player: &mut Player) {
    while player.game.piece().is_none() && !player.game.is_over() {
        player.tick();
    }
}

/// Returns the best input sequence for a piece that has just spawned, if the player could have held either
/// left or right through the entry delay.
fn predict_sequence(player: &Player) -> Option<InputSequence> {
    let game = &player.game;
    let mut position = Position::from_game(game)?;
    // The key must be chosen before this piece spawns, when the piece after it is not in the preview yet.
    position.queue.clear();
    let das_charge = player.nes_controller()?.das_charge;
    let sequences = SHIFT_KEYS
        .into_iter()
        .flat_map(|key| das_sequences(game, NesController::with_key_held(key, das_charge)));
    best_sequence(game, position, sequences.collect())
}

/// Returns the input sequences that DAS allows for the falling piece, given the state of the controller.
fn das_sequences(game: &Game, controller: NesController) -> Vec<InputSequence> {
    InputContext { controller, input_style: InputStyle::DAS }.input_sequences(game)
}

fn best_sequence(game: &Game, position: Position, sequences: Vec<InputSequence>) -> Option<InputSequence> {
    let best_placement = *rank_input_sequences(game, position, InputStyle::DAS, &sequences).first()?;
    sequences.into_iter().find(|sequence| sequence.placement == best_placement)
}

fn first_shift_key(sequence: &InputSequence) -> Option<Action> {
    sequence.keys.iter().copied().find(|key| SHIFT_KEYS.contains(key))
}
