//! Matches between bots, as fast as they think.

use std::time::{Duration, Instant};

use super::tbp::Link;
use super::{Pilot, Placement, Position, Shapes, Strength, Thinker};
use crate::game::mode::VERSUS;
use crate::game::rules::MODERN;
use crate::game::{Game, Input, Phase, Setup};
use crate::round::Round;
use crate::round::Side;

/// Under the lock delay, so that no piece locks early however fast it falls.
const EQUAL_PACE: Duration = Duration::from_millis(400);
/// A match that is still open after so many pieces each is a draw.
const MOST_PIECES: u32 = 3000;

pub enum Player<'a> {
    Level(&'a Strength),
    /// Ours, with the same time as a guest.
    Timed(&'a mut Thinker),
    Guest(&'a mut Link),
}

pub struct Outcome {
    pub winner: Option<Side>,
    /// Why the loser forfeited, if it did.
    pub forfeit: Option<String>,
    pub round: Round,
}

impl Player<'_> {
    fn pace(&self) -> Duration {
        if let Player::Level(level) = self { level.pace } else { EQUAL_PACE }
    }

    fn plan(&mut self, game: &Game, deadline: Instant) -> Result<Vec<Placement>, String> {
        let left = deadline.saturating_duration_since(Instant::now());
        match self {
            Player::Level(level) => Ok(level.plan(game, &|| false)),
            Player::Timed(thinker) => {
                let ranking = Position::of(game).map(|position| {
                    thinker.think(Shapes::of(game.rules), &position, left, &|| Instant::now() >= deadline)
                });
                Ok(ranking.iter().flat_map(|ranking| &ranking.moves).map(|rated| rated.placement).collect())
            }
            Player::Guest(link) => {
                std::thread::sleep(left);
                link.ask(game).map(|placement| vec![placement])
            }
        }
    }
}

/// A guest is told first and thinks in its own process while the other thinks here, so both get `thinking` at once.
pub fn play_match(mut players: [Player; 2], seed: u64, thinking: Duration) -> Outcome {
    const SIDES: [Side; 2] = [Side::First, Side::Second];
    let mut round = Round::new(&Setup { rules: &MODERN, mode: &VERSUS, seed, ..Setup::default() });
    let mut pilots = [Pilot::default(), Pilot::default()];
    while !round.first().game.is_over() && round.first().game.pieces < MOST_PIECES {
        let waiting: Vec<usize> =
            (0..2).filter(|&seat| pilots[seat].notices_new_piece(&round[SIDES[seat]].game)).collect();
        let mut think = || -> Result<(), (usize, String)> {
            for &seat in &waiting {
                if let Player::Guest(link) = &mut players[seat] {
                    link.tell(&round[SIDES[seat]].game).map_err(|cause| (seat, cause))?;
                }
            }
            let deadline = Instant::now() + thinking;
            waiting.iter().try_for_each(|&seat| {
                players[seat]
                    .plan(&round[SIDES[seat]].game, deadline)
                    .map(|plan| pilots[seat].follow(plan))
                    .map_err(|cause| (seat, cause))
            })
        };
        if let Err((seat, cause)) = think() {
            return Outcome { winner: Some(SIDES[1 - seat]), forfeit: Some(cause), round };
        }
        let pieces = |round: &Round| SIDES.map(|side| round[side].game.pieces);
        let before = pieces(&round);
        // Who moves first within a tick changes from match to match.
        for seat in if seed.is_multiple_of(2) { [0, 1] } else { [1, 0] } {
            while let Some(key) = pilots[seat].key(&round[SIDES[seat]].game, players[seat].pace()) {
                round.apply(SIDES[seat], crate::round::Event::Key(Input::Tap(key)));
            }
        }
        if pieces(&round) == before {
            round.tick();
        }
    }
    let winner = round.first().game.is_over().then_some(if round.first().game.phase == Phase::Won {
        Side::First
    } else {
        Side::Second
    });
    Outcome { winner, forfeit: None, round }
}
